"""What the walk writes for the parts of a diff."""

from prscrape.readers.html import elements
from prscrape.readers.html.tree import Element, text_of, xpath
from prscrape.readers.html.writer import Writer
from prscrape.readers.lines import BOUNDARY

_MENU_COMMITS = xpath(".//a[contains(@class, 'select-menu-item')][.//code]")
_MENU_COMMIT_SUBJECT = xpath("string(.//*[contains(@class, 'text-emphasized')])")
_MENU_THREADS = xpath(".//a[contains(@class, 'js-conversations-menu-item')]")
_MENU_THREAD_AUTHOR = xpath("substring-after(.//img/@alt, '@')")
_MENU_THREAD_BADGE = xpath("string(.//*[contains(@class, 'Label')])")
_MENU_THREAD_TEXTS = xpath(".//*[contains(@class, 'select-menu-item-text')]")  # comment, path
_TOOLBAR_COMMITS = xpath("string(.//*[contains(@class, 'select-menu-button')][contains(., 'Changes from')])")
_TOOLBAR_DIFFSTAT = xpath("string(.//*[contains(@class, 'diffstat')])")
_TREE_PATHS = xpath(".//*[@data-tree-entry-type='file']/*[@data-filterable-item-text]/text()")
_FILE_DIFFSTAT = xpath(
    ".//*[contains(@class, 'file-info')]/*[contains(@class, 'sr-only')]/text()"
    " | .//*[contains(@class, 'diffstat')]/@aria-label"
)
_DIFF_MARKERS = {"blob-code-addition": "+", "blob-code-deletion": "-"}


def file_header(out: Writer, element: Element) -> bool:
    path = element.get("data-path")
    if path is None:  # an older thread's head has the same class
        return True
    out.add(path, "file")
    for diffstat in _FILE_DIFFSTAT(element)[:1]:
        out.add(diffstat)
    return False


def file_name(out: Writer, element: Element) -> None:
    out.add(text_of(next(element.iter("code"), element)), "file")


def file_tree(out: Writer, element: Element) -> None:
    out.dump.tree_paths = [path.strip() for path in _TREE_PATHS(element)]


def toolbar(out: Writer, element: Element) -> None:
    commits = " ".join(_TOOLBAR_COMMITS(element).split())
    if "all commits" in commits:  # or else the diffstat is not the pull request's
        out.add(_TOOLBAR_DIFFSTAT(element))
    out.add(commits)
    for entry in _MENU_COMMITS(element):
        oid = entry.get("data-commit") or text_of(next(entry.iter("code")))
        out.add(_MENU_COMMIT_SUBJECT(entry).strip() or oid, "message")
        out.add(oid)
    out.menu_threads = _MENU_THREADS(element)


def add_menu_threads(out: Writer) -> None:
    """The toolbar's menu has the first comment of threads that the diff does not show."""
    shown = {line.anchor for line in out.dump.lines} if out.menu_threads else set()
    for entry in out.menu_threads:
        texts, time = _MENU_THREAD_TEXTS(entry), entry.find(".//relative-time")
        if entry.get("href", "").partition("#")[2] not in shown and len(texts) > 1 and time is not None:
            out.add(BOUNDARY, "thread")
            out.add(text_of(texts[1]), "path")
            out.add(_MENU_THREAD_BADGE(entry))
            out.add(_MENU_THREAD_AUTHOR(entry))
            elements.time(out, time)
            out.add_verbatim(text_of(texts[0]).strip(), "body")


def line_number(out: Writer, element: Element) -> None:
    out.diff_number = element.get("data-line-number") or out.diff_number


def line(out: Writer, element: Element) -> None:
    inner = element[-1] if len(element) else element
    classes = inner.get("class", "")
    code = text_of(inner if "blob-code-inner" in classes else element)
    if "blob-code-marker" in classes:
        cell = element.get("class", "")
        code = next((mark for name, mark in _DIFF_MARKERS.items() if name in cell), " ") + code
    number = out.diff_number
    out.add_verbatim(code, "code").number_in_file = int(number[:9]) if number.isdecimal() else None
