"""What the walk writes for the parts of a diff."""

from prscrape.readers.html import page, selectors
from prscrape.readers.html.sheet import Sheet
from prscrape.readers.html.tree import Element, text_of
from prscrape.readers.lines import BOUNDARY


def file_header(sheet: Sheet, element: Element) -> bool:
    path = element.get("data-path")
    if path is None:  # an older thread's head has the same class
        return True
    sheet.add(path, "file")
    for diffstat in selectors.FILE_DIFFSTAT(element)[:1]:
        sheet.add(diffstat)
    return False


def file_name(sheet: Sheet, element: Element) -> None:
    sheet.add(text_of(next(element.iter("code"), element)), "file")


def file_tree(sheet: Sheet, element: Element) -> None:
    sheet.dump.tree_paths = [path.strip() for path in selectors.TREE_PATHS(element)]


def toolbar(sheet: Sheet, element: Element) -> None:
    commits = " ".join(selectors.TOOLBAR_COMMITS(element).split())
    if "all commits" in commits:  # or else the diffstat is not the pull request's
        sheet.add(selectors.TOOLBAR_DIFFSTAT(element))
    sheet.add(commits)
    for entry in selectors.MENU_COMMITS(element):
        oid = entry.get("data-commit") or text_of(next(entry.iter("code")))
        sheet.add(selectors.MENU_COMMIT_SUBJECT(entry).strip() or oid, "message")
        sheet.add(oid)
    sheet.menu_threads = selectors.MENU_THREADS(element)


def add_menu_threads(sheet: Sheet) -> None:
    """The toolbar's menu has the first comment of threads that the diff does not show."""
    shown = {line.anchor for line in sheet.dump.lines} if sheet.menu_threads else set()
    for entry in sheet.menu_threads:
        texts, time = selectors.MENU_THREAD_TEXTS(entry), entry.find(".//relative-time")
        if entry.get("href", "").partition("#")[2] not in shown and len(texts) > 1 and time is not None:
            sheet.add(BOUNDARY, "thread")
            sheet.add(text_of(texts[1]), "path")
            sheet.add(selectors.MENU_THREAD_BADGE(entry))
            sheet.add(selectors.MENU_THREAD_AUTHOR(entry))
            page.time(sheet, time)
            sheet.add_verbatim(text_of(texts[0]).strip(), "body")


def line_number(sheet: Sheet, element: Element) -> None:
    sheet.diff_number = element.get("data-line-number") or sheet.diff_number


def line(sheet: Sheet, element: Element) -> None:
    inner = element[-1] if len(element) else element
    classes = inner.get("class", "")
    code = text_of(inner if selectors.CODE_CLASS in classes else element)
    if selectors.STYLED_MARKER_CLASS in classes:
        cell = element.get("class", "")
        code = next((mark for name, mark in selectors.DIFF_MARKERS.items() if name in cell), " ") + code
    number = sheet.diff_number
    sheet.add_verbatim(code, "code").number_in_file = int(number[:9]) if number.isdecimal() else None
