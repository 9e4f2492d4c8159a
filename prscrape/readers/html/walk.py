"""One pass over the tree, which turns text nodes into lines.

An element that no selector matches just gives its text, as in a text dump. What a person wrote becomes one
line with a role, and is never walked into, so no markup inside it can match a selector.
"""

from collections.abc import Callable

from lxml import etree

from prscrape.readers.html import diffs, page
from prscrape.readers.html.selectors import group_of
from prscrape.readers.html.sheet import Sheet
from prscrape.readers.html.tree import Element

# For each group of selectors, what to write. The walk goes on into the element only if that returns True.
_HANDLERS: dict[str, Callable[[Sheet, Element], bool | None]] = {
    "fragment": page.fragment,
    "head": page.head,
    "page-title": page.page_title,
    "meta": page.meta,
    "script": page.script,
    "footer": page.footer,
    "header": page.region("header"),
    "sidebar": page.sidebar_section,
    "load-more": page.load_more,
    "merge-box": page.region("merge-box"),
    "thread": page.thread,
    "item": page.item,
    "body": page.body,
    "edit-form": page.edit_form,
    "comment-menu": page.comment_menu,
    "check-name": page.linked_text("name"),
    "title": page.title,
    "code": page.code,
    "message": page.linked_text("message"),
    "label": page.label,
    "branch": page.branch,
    "tooltip": page.tooltip,
    "time": page.time,
    "avatar": page.avatar,
    "badge": page.badge,
    "counter": page.counter,
    "check-icon": page.check_icon,
    "suite": page.suite,
    "heading": page.linked_text("heading"),
    "link": page.link,
    "file-header": diffs.file_header,
    "file-name": diffs.file_name,
    "file-tree": diffs.file_tree,
    "diff-toolbar": diffs.toolbar,
    "diff-number": diffs.line_number,
    "diff-line": diffs.line,
}


def walk(root: Element, sheet: Sheet) -> None:
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        if event == "start":
            group = group_of(element.tag, element.get("class"))  # type: ignore[arg-type]
            if group and (group == "skip" or not _HANDLERS[group](sheet, element)):
                walker.skip_subtree()
                continue
            text = element.text
        else:
            text = element.tail
            if element is sheet.region_element:
                sheet.region, sheet.region_element = "", None
        if text and not text.isspace():
            sheet.add(text)
    diffs.add_menu_threads(sheet)
