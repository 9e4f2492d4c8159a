"""The writer, which collects a page's lines during the walk and remembers where in the page the walk is."""

from functools import cached_property

from prscrape.inputs.limit import check_item_count
from prscrape.readers.html.tree import Element, link_of
from prscrape.readers.lines import BOUNDARY, Dump, Line, Region, Role
from prscrape.readers.marks import BylineMarks, Icon, ReviewerMarks

_MOST_WORDS = 1_000_000  # of one text node, between which white space is folded


def as_typed(text: str) -> str:
    """Return text without the markup's line breaks and indents. No-break and double spaces stay."""
    if "\n" not in text:
        return text.strip(" \t\r")
    return " ".join(filter(None, (part.strip(" \t\r") for part in text.split("\n"))))


class Writer:
    """The dump that is being built, and the state that the functions for elements pass to each other."""

    def __init__(self, markup: bytes = b"") -> None:
        self._markup = markup
        self._item_count = 0
        self.dump = Dump("html", [])
        self.lines = self.dump.lines
        self.region: Region = ""
        self.region_element: Element | None = None  # the region ends with it
        self.anchor = ""  # the id of the item that the walk is in, such as `issuecomment-7`
        self.item_ids: set[str] = set()  # the ids of all items so far
        self.source: str | None = None  # the Markdown of this item's comment, where the page has it
        self.body: Line | None = None  # this item's comment, once it is written
        self.diff_number = ""  # of the line of code that comes next
        self.diff_sign = ""  # of that line, where it has a cell of its own
        self.last_code = Line(0, "")
        self.context_row: Element | None = None  # the last row of a diff that gave an unchanged line
        self.is_in_files = False  # below the header of a changed file
        self.commented_line: int | None = None  # the line of that file that the comments here are on
        self.is_in_thread = False  # in a thread between that file's lines
        self.can_push: bool | None = None  # whether this item's icon shows a reviewer with write access
        self.item_icon = ""  # the name of the icon beside this item
        self.commit_icon: Icon | None = None  # of the commit whose id comes next
        self.reviewer_marks: ReviewerMarks | None = None  # for the tooltip that comes next
        self.has_colours = False  # if no review's icon is coloured, a grey one says nothing about access
        self.menu_threads: list[Element] = []
        # The latest item and thread: the element, and the index of its first line.
        self.last_item: tuple[Element | None, int] = None, 0
        self.last_thread: tuple[Element | None, int] = None, 0
        self.entries: list[int] = []  # the first line of each item and commit on Overview
        self.is_newest_first: bool | None = None  # as the heading of that list says
        self.has_footer = False

    @cached_property
    def has_stray_tags(self) -> bool:
        """Whether the markup has more `</div>` than `<div>` tags."""
        return self._markup.count(b"</div") > self._markup.count(b"<div")

    def enter(self, element: Element, region: Region) -> bool:
        """Start a region that ends with this element, unless the walk is in one already."""
        if self.region_element is None:
            self.region, self.region_element = region, element
        return True

    def add(self, text: str, role: Role = "", *, href: str = "", title: str = "") -> Line:
        """Add a line unless it is blank. Return it either way, so that the caller can set more fields."""
        if role == "item":
            self._item_count += 1
            check_item_count(self._item_count)
        lines = self.lines
        words = source = text.strip()
        if "  " in words or not words.isprintable():
            words = " ".join(words.split(None, _MOST_WORDS))
        line = Line(len(lines) + 1, words, source, role, self.region, href, title)
        if words:
            lines.append(line)
        return line

    def add_as_typed(self, text: str, role: Role = "", *, href: str = "", title: str = "") -> Line:
        """Add a name or a title, and keep the spaces that were typed in it."""
        line = self.add(text, role, href=href, title=title)
        line.text = line.source = as_typed(text)
        return line

    def add_linked(self, element: Element, text: str, role: Role = "") -> None:
        """Add a line with the URL and title of the link inside or around an element."""
        link = link_of(element)
        add = self.add if role in ("avatar", "heading", "message") else self.add_as_typed
        add(text, role, href=link.get("href", ""), title=link.get("title") or element.get("title", ""))

    def add_verbatim(self, text: str, role: Role) -> Line:
        """Add a line with its white space unchanged."""
        line = Line(len(self.lines) + 1, text, text, role, self.region)
        self.lines.append(line)
        return line

    def add_unprinted_byline(self, marks: BylineMarks) -> Line:
        """Start a comment or a review for which the page prints no byline."""
        self.body = None
        line = self.add(BOUNDARY, "item")
        line.marks = marks
        return line

    def set_body(self, markdown: str) -> None:
        """Set the current comment's body. A second call, as from its edit form, replaces the first."""
        markdown = markdown.replace("\r\n", "\n").strip("\n").rstrip()
        self.body = self.body or self.add_verbatim("", "body")
        self.body.text = self.body.source = markdown
