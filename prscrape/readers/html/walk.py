"""One pass over the tree, which turns text nodes into lines.

An element that no selector matches just gives its text, as in a text dump. What a person wrote becomes one
line with a role, and is never walked into, so no markup inside it can match a selector.
"""

import re

from lxml import etree

from prscrape.lines import Dump, Line, Region, Role
from prscrape.readers.html import selectors
from prscrape.readers.html.embedded import read_embedded
from prscrape.readers.html.prose import inline_text, to_markdown
from prscrape.readers.html.tree import Element, text_of
from prscrape.readers.links import avatar_text, role_of_link
from prscrape.wording import BOUNDARY

# What a handler returns: whether the walk goes on into the element.
ENTER, DONE = True, False

_COLOR = re.compile(r"--label-r:\s?(\d+);\s?--label-g:\s?(\d+);\s?--label-b:\s?(\d+)|background-color:\s?#(\w{6})")


class Walk:
    def __init__(self, dump: Dump) -> None:
        self.dump = dump
        self.saw_footer = False
        self._region: Region = ""
        self._region_element: Element | None = None
        self._anchor = ""  # the id of the item that the walk is in
        self._source: str | None = None  # the Markdown of this item's comment, where the page has it
        self._body: Line | None = None
        self._diff_number = ""
        self._menu_threads: list[Element] = []

    def run(self, root: Element) -> None:
        handlers = {group: getattr(self, "_on_" + group) for group in selectors.SELECTORS}
        group_of, by_id, by_test_id = selectors.group_of, selectors.BY_ID, selectors.BY_TEST_ID
        walker = etree.iterwalk(root, events=("start", "end"))
        for event, element in walker:
            if event == "end":
                text = element.tail
                if element is self._region_element:
                    self._region, self._region_element = "", None
            else:
                get = element.get
                group = by_id.get(get("id")) or by_test_id.get(get("data-testid"))
                group = group or group_of(element.tag, get("class"))
                if group and handlers[group](element) is DONE:
                    walker.skip_subtree()
                    continue
                text = element.text
            if text and not text.isspace():
                self._add(text)
        self._add_menu_threads()

    def _add(self, text: str, role: Role = "", href: str = "", title: str = "", exact: str = "") -> bool:
        lines = self.dump.lines
        if words := " ".join(text.split()):
            lines.append(Line(len(lines) + 1, words, text.strip(), role, self._region, href, title, exact))
        return DONE

    def _add_linked(self, element: Element, text: str, role: Role = "") -> bool:
        link = next(element.iter("a"), None)
        link = next(element.iterancestors("a"), element) if link is None else link
        return self._add(text, role, link.get("href", ""), link.get("title") or element.get("title", ""))

    # The document

    def _on_skip(self, element: Element) -> bool:
        return DONE

    def _on_page_title(self, element: Element) -> bool:
        self.dump.title = self.dump.title or " ".join(text_of(element).split())
        return DONE

    def _on_meta(self, element: Element) -> bool:
        name = element.get("name") or element.get("property")
        if name == "og:url":
            self.dump.url = element.get("content", "")
        elif name == "hostname":
            self.dump.host = element.get("content", "")
        return DONE

    def _on_script(self, element: Element) -> bool:
        if element.get("data-target") == selectors.EMBEDDED_DATA:
            self.dump.embedded = read_embedded(element.text or "") or self.dump.embedded
        return DONE

    def _on_footer(self, element: Element) -> bool:
        self.saw_footer = self.saw_footer or "GitHub" in text_of(element)
        return DONE

    # Regions and items

    def _enter_region(self, element: Element, region: Region) -> bool:
        if self._region_element is None:
            self._region, self._region_element = region, element
        return ENTER

    def _on_header(self, element: Element) -> bool:
        return self._enter_region(element, "header")

    def _on_sidebar(self, element: Element) -> bool:
        return self._enter_region(element, "sidebar")

    def _on_merge_box(self, element: Element) -> bool:
        return self._enter_region(element, "merge-box")

    def _on_thread(self, element: Element) -> bool:
        self._add(BOUNDARY, "thread", exact=element.get("data-resolved", ""))
        return ENTER

    def _on_item(self, element: Element) -> bool:
        self._anchor = element.get("id") or (self._anchor if "review-comment" in element.get("class", "") else "")
        self._source, self._body = self.dump.embedded.sources.get(self._anchor), None
        if not self.dump.lines or self.dump.lines[-1].role != "item":
            self._add(BOUNDARY, "item")
        self.dump.lines[-1].href = "#" + self._anchor
        if self._anchor.startswith("issue_"):
            self.dump.lines[-1].title = str(selectors.ROW_STATE(element))
        return ENTER

    # What people wrote

    def _on_body(self, element: Element) -> bool:
        return self._add_body(to_markdown(element) if self._source is None else self._source)

    def _add_body(self, markdown: str) -> bool:
        markdown = markdown.replace("\r\n", "\n").strip("\n").rstrip()
        self._body = Line(len(self.dump.lines) + 1, markdown, markdown, "body", self._region)
        self.dump.lines.append(self._body)
        self._source = None
        return DONE

    def _on_edit_form(self, element: Element) -> bool:
        for textarea in selectors.EDITED_SOURCE(element):
            if self._body is not None:
                if not text_of(textarea).strip():
                    break
                self.dump.lines.remove(self._body) if self.dump.lines[-1] is not self._body else self.dump.lines.pop()
            self._add_body(text_of(textarea))
        return DONE

    def _on_comment_menu(self, element: Element) -> bool:
        for source in selectors.MARKDOWN_SOURCE(element):
            self._source = str(source)
        return DONE

    def _on_title(self, element: Element) -> bool:
        return self._add_linked(element, inline_text(element), "title")

    _on_commit_title = _on_title

    def _on_check_name(self, element: Element) -> bool:
        return self._add_linked(element, text_of(element), "name")

    def _on_code(self, element: Element) -> bool:
        # A commit's subject and its id are both links in <code>. Only the subject has a title.
        if len(element) and element[0].tag == "a" and (element[0].get("title") or len(text_of(element).split()) > 1):
            return self._on_title(element)
        return self._add_linked(element, text_of(element))

    def _on_message(self, element: Element) -> bool:
        return self._add(text_of(element), "message")

    def _on_label(self, element: Element) -> bool:
        color = ""
        if style := _COLOR.search(element.get("style", "")):
            color = (style[4] or "".join(f"{int(part[:3]):02x}" for part in style.groups()[:3])).lower()
        name = element.get("data-name") or text_of(element)
        return self._add(name, "label", element.get("href", ""), element.get("title", ""), color)

    def _on_branch(self, element: Element) -> bool:
        return self._add_linked(element, ":".join(part.strip() for part in text_of(element).split(":")))

    def _on_tooltip(self, element: Element) -> bool:
        if self._region == "sidebar":
            self._add(_own_text(element), "tooltip")
        elif self._region == "header":
            self._add(text_of(element))
        return DONE

    # Diffs

    def _on_file_header(self, element: Element) -> bool:
        if path := element.get("data-path"):
            self._add(path, "file")
            return self._add(" ".join(selectors.FILE_DIFFSTAT(element)[:1]))
        return ENTER

    def _on_file_name(self, element: Element) -> bool:
        return self._add(text_of(next(element.iter("code"), element)), "file")

    def _on_file_tree(self, element: Element) -> bool:
        self.dump.tree_paths = [path.strip() for path in selectors.TREE_PATHS(element)]
        return DONE

    def _on_diff_toolbar(self, element: Element) -> bool:
        self._add(selectors.TOOLBAR_DIFFSTAT(element))
        for entry in selectors.MENU_COMMITS(element):
            oid = entry.get("data-commit") or text_of(next(entry.iter("code"))).strip()
            subject = " ".join(selectors.MENU_COMMIT_SUBJECT(entry).split())
            self._add(subject or oid, "message")
            self._add(oid)
        self._menu_threads = selectors.MENU_THREADS(element)
        return DONE

    def _add_menu_threads(self) -> None:
        """A Files tab's menu has the first comment of threads that its diff does not show."""
        shown = {line.href.partition("#")[2] for line in self.dump.lines if line.role == "time"}
        for entry in self._menu_threads:
            self._anchor = entry.get("href", "").partition("#")[2]
            texts, time = selectors.MENU_THREAD_TEXTS(entry), entry.find(".//relative-time")
            if self._anchor not in shown and len(texts) > 1 and time is not None:
                self._add(BOUNDARY, "thread")
                self._add(text_of(texts[1]), "path")
                self._add(selectors.MENU_THREAD_BADGE(entry))
                self._add(selectors.MENU_THREAD_AUTHOR(entry))
                self._on_time(time)
                self._add_body(text_of(texts[0]).strip())

    def _on_diff_number(self, element: Element) -> bool:
        self._diff_number = element.get("data-line-number") or self._diff_number
        return DONE

    def _on_diff_line(self, element: Element) -> bool:
        classes = element.get("class", "")
        marker = next((mark for name, mark in selectors.DIFF_MARKERS.items() if name in classes), " ")
        code = text_of(element[-1] if len(element) and "blob-code" in element[-1].get("class", "") else element)
        # Before 2018 the marker was part of the text.
        if len(element) and "blob-code-marker" in element[-1].get("class", ""):
            code = marker + code
        lines = self.dump.lines
        lines.append(Line(len(lines) + 1, code, code, "code", exact=self._diff_number))
        return DONE

    # GitHub's own words

    def _on_time(self, element: Element) -> bool:
        words = _own_text(element)
        exact = element.get("datetime", "")
        parent = element.getparent()
        href = "" if parent is None else parent.get("href", "")
        return self._add(words.strip() or exact, "time", href or "#" + self._anchor, exact=exact)

    def _on_avatar(self, element: Element) -> bool:
        alt, parent = element.get("alt", ""), element.getparent()
        if alt.startswith("@") or (alt and "avatar" in element.get("class", "").lower()):
            self._add(avatar_text(alt), "avatar", "" if parent is None else parent.get("href", ""))
        return DONE

    def _on_badge(self, element: Element) -> bool:
        if self._region == "header" and element.get("reviewable_state") == "ready":
            self.dump.is_ready_for_review = True
        return self._add(text_of(element))

    def _on_counter(self, element: Element) -> bool:
        # The text is rounded, and the title is not.
        title, text = element.get("title", ""), text_of(element)
        return self._add(title if title[:1].isdigit() and text.strip() else text)

    def _on_check_icon(self, element: Element) -> bool:
        return self._add(" ".join(selectors.ICON_LABELS(element)[-1:]))

    def _on_suite(self, element: Element) -> bool:
        name, *details = [text for text in element.itertext() if text.strip()] or [""]
        self._add(name, "suite")
        return self._add(next((text for text in details if text.strip().startswith("on:")), ""))

    def _on_heading(self, element: Element) -> bool:
        return self._add(text_of(element), "heading")

    def _on_link(self, element: Element) -> bool:
        href = element.get("href", "")
        role = role_of_link(href)
        if len(element) and not role and not (element.text or "").strip() and element[0].tag != "strong":
            return ENTER
        if len(element) and not role and (element.text or "").strip():
            return ENTER
        return self._add(text_of(element), role, href, element.get("title", ""))


def _own_text(element: Element) -> str:
    """An element's text without its children's, since a saved shadow root is one of them."""
    return (element.text or "") + "".join(child.tail or "" for child in element)
