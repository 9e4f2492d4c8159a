"""Reads the markup of a diff: file headers, lines of code, the file tree and the toolbar."""

import re

from prscrape.readers.html import elements, icons
from prscrape.readers.html.tree import Element, text_of, xpath
from prscrape.readers.html.writer import Writer, as_typed
from prscrape.readers.lines import BOUNDARY
from prscrape.readers.marks import FILE_MODES, NO_NEWLINE, FileMarks

_MENU_COMMITS = xpath(".//a[contains(@class, 'select-menu-item')][.//code]")
_MENU_COMMIT_SUBJECT = xpath("string(.//*[contains(@class, 'text-emphasized')])")
_MENU_THREADS = xpath(".//a[contains(@class, 'js-conversations-menu-item')]")
_MENU_THREAD_AUTHOR = xpath("substring-after(.//img/@alt, '@')")
_MENU_THREAD_BADGE = xpath("string(.//*[contains(@class, 'Label')])")
_MENU_THREAD_TEXTS = xpath(".//*[contains(@class, 'select-menu-item-text')]")  # comment, path
_TOOLBAR_COMMITS = xpath(
    "string(.//*[self::summary or contains(@class, 'select-menu-button')][contains(., 'Changes from')])"
)
_TOOLBAR_DIFFSTAT = xpath("string(.//*[contains(@class, 'diffstat')])")
_HIDES_WHITESPACE = xpath("boolean(.//input[@name='w'][@type='checkbox'][@checked])")
_TREE_FILES = xpath(".//*[@data-tree-entry-type='file'][*/@data-filterable-item-text]")
_TREE_PATH = xpath("string(*[@data-filterable-item-text])")
_REACT_TREE_FILES = xpath("descendant-or-self::li[@role='treeitem'][@id][not(@aria-expanded)][not(.//li)]")
_COMMIT_PICKER = xpath(".//*[@id='changes-selector-button']")
_FILE_TITLE = xpath(
    "string(.//*[contains(@class, 'file-info')]"
    "//*[contains(@href, '#diff-') or contains(@title, '→')]/@title)"
)
_HIDDEN_RENAME = xpath("string(span[@class='sr-only'][contains(., ' renamed to ')])")
_THREAD_PATH = xpath("a[contains(@class, 'file-info')] | *[@class='file-info']/span[@title]")
_IS_OUTDATED = xpath("boolean(ancestor::*[position() < 5][contains(@class, 'outdated-diff-comment-')])")
_THREAD_BUTTONS = xpath("button[contains(@class, 'outdated-comment-label')]")
_NUMBERS_ABOVE = xpath("../preceding-sibling::tr[1]/td[@data-line-number > 0]")
_COMMENT_ANCHORS = xpath(".//*[starts-with(@id, 'r') or starts-with(@id, 'discussion_r')]/@id")
_FILE_ANCHOR = xpath("substring-after(.//a/@href[contains(., '#diff-')], '#diff-')")
_HAS_A_MODE = " or ".join(f"contains(., '{mode} → 1')" for mode in FILE_MODES)
_MODE_CHANGE = xpath(f"string(.//text()[{_HAS_A_MODE}])")
_FILE_DIFFSTAT = xpath(
    ".//*[contains(@class, 'file-info')]/*[contains(@class, 'sr-only')]/text()"
    " | .//*[contains(@class, 'diffstat')]/@aria-label"
)
_NO_NEWLINE_MARKS = re.compile(f"(?i)no-nl-marker|no new ?line|octicon-(?:{'|'.join(icons.NO_NEWLINE)})")
_ARROW = " → "
_WHOLE_CHANGE = ("all commits", "all changes")


def file_header(out: Writer, element: Element) -> bool:
    """Add a changed file's path, diffstat and change of mode. An old thread header has the same class."""
    data_path = element.get("data-path")
    if data_path is None:
        return _thread_header(out, element)
    previous, path = _paths_in_header(element, data_path)
    is_deleted = {"true": True, "false": False}.get(element.get("data-file-deleted", ""))
    _add_file(out, path, FileMarks(previous, is_deleted))
    if diffstats := _FILE_DIFFSTAT(element):
        out.add(diffstats[0])
    out.add(_MODE_CHANGE(element))
    return False


def _paths_in_header(header: Element, data_path: str) -> tuple[str | None, str]:
    """Return a file's previous path, or None if it was not renamed, and its path.

    The link's text may be shortened, but its title is not. The title wins over `data-path`, which a site
    mirror takes for a URL and rewrites.
    """
    title = _FILE_TITLE(header)
    if title.endswith(_ARROW + data_path):
        return title.removesuffix(_ARROW + data_path), data_path
    if title in ("", data_path) or _links_to(header, data_path):
        return None, data_path
    return _old_and_new(header, title)


def _old_and_new(header: Element, shown: str) -> tuple[str | None, str]:
    """Split `old → new` into two paths, unless the link shows that the arrow is part of one path."""
    previous, arrow, new = shown.rpartition("→")
    if not arrow or _links_to(header, shown):
        return None, shown
    return previous.strip(" \u200e"), new.strip(" \u200e")


def _links_to(header: Element, path: str) -> bool:
    """Decide whether the file header's link is to this path. Its anchor is a SHA-256, until 2020 an MD5."""
    from hashlib import md5, sha256

    hashes = sha256(path.encode()), md5(path.encode(), usedforsecurity=False)
    return _FILE_ANCHOR(header) in (each.hexdigest() for each in hashes)


def _thread_header(out: Writer, element: Element) -> bool:
    """Add the path and the "Outdated" label of a thread from before 2019.

    Such a thread has the markup of a file header, with "Show outdated" before the path or above the thread.
    """
    paths, buttons = _THREAD_PATH(element), _THREAD_BUTTONS(element)
    if not paths or (paths[0].tag == "a" and not buttons and not _IS_OUTDATED(element)):
        return True
    out.add_linked(paths[0], text_of(paths[0]), "path")
    for button in buttons:
        out.add(text_of(button))
    if not buttons and _IS_OUTDATED(element):
        out.add("Outdated")
    return False


def file_name(out: Writer, element: Element) -> None:
    """Add a changed file's path from React's file header."""
    code = next(element.iter("code"), element)
    for icon in code.iter("svg"):
        icon.text = "→"
    # A renamed file's paths may be shortened. They follow in full, for screen readers.
    in_full = as_typed(_HIDDEN_RENAME(code)).replace(" renamed to ", _ARROW, 1)
    shown = in_full or _ARROW.join(map(_visible_text, element.iter("code"))) or _visible_text(element)
    previous, path = _old_and_new(element, shown)
    _add_file(out, path, FileMarks(previous))


def _visible_text(element: Element) -> str:
    return as_typed(as_typed(text_of(element)).removeprefix("\u200e").removesuffix("\u200e"))


def _add_file(out: Writer, path: str, marks: FileMarks) -> None:
    out.is_in_files, out.is_in_thread, out.commented_line = True, False, None
    out.add_verbatim(path, "file").marks = marks


def file_tree(out: Writer, element: Element) -> None:
    """Record the path and the kind of change of each file in the classic file tree."""
    for entry in _TREE_FILES(element):
        out.dump.tree_paths[as_typed(_TREE_PATH(entry))] = icons.CHANGES.get(icons.icon_in(entry))


def react_file_tree(out: Writer, element: Element) -> None:
    """Record the files in React's file tree. A filter or a folded folder may leave some out."""
    for entry in _REACT_TREE_FILES(element):
        out.dump.tree_paths[entry.get("id", "")] = icons.CHANGES.get(icons.icon_in(entry))


def toolbar(out: Writer, element: Element) -> None:
    """Read the Files tab's classic toolbar: diffstat, commits, white-space setting and menu of threads."""
    commits = " ".join(_TOOLBAR_COMMITS(element).split())
    if "all commits" in commits:  # or else the diffstat is not the pull request's
        out.add(_TOOLBAR_DIFFSTAT(element))
    elif commits:
        out.dump.shows_some_commits = True
    out.add(commits)
    for entry in _MENU_COMMITS(element):
        oid = entry.get("data-commit") or text_of(next(entry.iter("code")))
        out.add(_MENU_COMMIT_SUBJECT(entry).strip() or oid, "message")
        out.add(oid)
    out.dump.hides_whitespace |= _HIDES_WHITESPACE(element)
    out.menu_threads = _MENU_THREADS(element)


def react_toolbar(out: Writer, element: Element) -> None:
    """Read the commit picker in React's toolbar, and skip the rest."""
    for button in _COMMIT_PICKER(element):
        commit_picker(out, button)


def commit_picker(out: Writer, button: Element) -> None:
    """Record whether the diff is of only some commits, as the button's label says."""
    label = " ".join(text_of(button).lower().split())
    if label and not label.startswith(_WHOLE_CHANGE):
        out.dump.shows_some_commits = True


def add_menu_threads(out: Writer) -> None:
    """Add the threads that the diff does not show. The toolbar's menu has the first comment of each."""
    shown = {line.anchor for line in out.dump.lines} if out.menu_threads else set()
    out.commented_line = None
    for entry in out.menu_threads:
        texts, time = _MENU_THREAD_TEXTS(entry), entry.find(".//relative-time")
        if entry.get("href", "").partition("#")[2] not in shown and len(texts) > 1 and time is not None:
            out.add(BOUNDARY, "thread")
            out.add_as_typed(text_of(texts[1]), "path")
            out.add(_MENU_THREAD_BADGE(entry))
            out.add(_MENU_THREAD_AUTHOR(entry))
            elements.time(out, time)
            out.add_verbatim(text_of(texts[0]).strip(), "body")


def comment_cell(out: Writer, cell: Element) -> bool:
    """Record the line number and the side of the comments in a cell of the diff.

    The cell is below the line that they are on. In a split diff, the left cell is for the old file.
    """
    out.commented_line = None
    numbers = _NUMBERS_ABOVE(cell) if out.is_in_files else []
    if not numbers:
        return True
    number = numbers[-1 if cell.getnext() is None else 0]
    if (digits := number.get("data-line-number")).isdecimal():
        out.commented_line = int(digits[:9])
        is_old = next(number.itersiblings("td", preceding=True), None) is None
        for anchor in _COMMENT_ANCHORS(cell):
            out.dump.comment_sides[str(anchor)] = "LEFT" if is_old else "RIGHT"
    return True


def line_number(out: Writer, element: Element) -> None:
    """Remember the number of the line of code that comes next."""
    out.diff_number = element.get("data-line-number") or out.diff_number


def sign(out: Writer, element: Element) -> None:
    """Remember the sign of the next line of code. Around 2019 the sign had a cell of its own."""
    out.diff_sign = element.get("data-code-marker") or " "


def line(out: Writer, cell: Element) -> None:
    """Add a line of code from the classic diff, with its sign.

    Until 2018 the text began with the sign. Since then, the cell's class gives it.
    """
    inner, has_more = cell, False
    for child in cell:
        if "blob-code-inner" in child.get("class", ""):
            inner = child
        else:
            has_more = True
    classes, code = cell.get("class", ""), text_of(inner)
    lacks_newline = has_more and _has_no_newline_icon(cell)
    if "blob-code-hunk" in classes or (lacks_newline and inner is cell and not code.strip()):
        code = "" if code.strip().endswith("not shown))") else code.strip()
    elif out.diff_sign or "blob-code-marker" in inner.get("class", ""):
        mark = _sign_in(classes)
        code = mark if code == "\n" else mark + code
    _add_code(out, cell, code, lacks_newline)


def react_line(out: Writer, element: Element) -> None:
    """Add a line of code from React's diff, with the sign that its class gives."""
    classes = element.get("class", "")
    code = text_of(next(element.iterchildren("div"), element))
    if "hunk" not in classes and len(element):
        code = _sign_in(classes) + code
    _add_code(
        out, element, code, next(element.iter("svg"), None) is not None and _has_no_newline_icon(element)
    )


def _sign_in(classes: str) -> str:
    """Return the sign that a line's classes give it: `+`, `-` or a space."""
    if "addition" in classes:
        return "+"
    return "-" if "deletion" in classes else " "


def _has_no_newline_icon(element: Element) -> bool:
    """Decide whether a line has the icon for "No newline at end of file"."""
    return any(_NO_NEWLINE_MARKS.search(" ".join(part.values())) for part in element.iter("span", "svg"))


def _add_code(out: Writer, element: Element, code: str, lacks_newline: bool) -> None:
    """Add a line of code with its number. An unchanged line of a split diff is added only once."""
    number = int(out.diff_number[:9]) if out.diff_number.isdecimal() else None
    out.diff_sign = ""
    if code[:1] == " ":
        row = next(element.iterancestors("tr"), None)
        if row is out.context_row and row is not None:  # a split diff has it on both sides
            out.last_code.number_in_file = number
            out.dump.hides_whitespace |= out.last_code.text != code
            return
        out.context_row = row
    if out.is_in_thread:  # the thread that stood between two lines has ended
        out.is_in_thread = False
        out.add(BOUNDARY, "item")
    if code:
        out.last_code = out.add_verbatim(code, "code")
        out.last_code.number_in_file = number
    if lacks_newline:
        out.add_verbatim(NO_NEWLINE, "code").number_in_file = number
