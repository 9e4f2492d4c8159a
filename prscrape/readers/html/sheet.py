"""The lines of a page while the walk writes them, and what it must remember on the way."""

from prscrape.readers.html.tree import Element
from prscrape.readers.lines import Dump, Line, Region, Role


class Sheet:
    def __init__(self, dump: Dump) -> None:
        self.dump = dump
        self.region: Region = ""
        self.region_element: Element | None = None
        self.anchor = ""  # the id of the item that the walk is in
        self.source: str | None = None  # the Markdown of this item's comment, where the page has it
        self.body: Line | None = None  # this item's comment, once it is written
        self.diff_number = ""  # of the line of code that comes next
        self.menu_threads: list[Element] = []
        self.has_footer = False

    def add(self, text: str, role: Role = "", *, href: str = "", title: str = "") -> Line:
        """Adds a line, unless it is blank, and returns it for whatever else is known of it."""
        lines = self.dump.lines
        line = Line(len(lines) + 1, " ".join(text.split()), text.strip(), role, self.region, href, title)
        if line.text:
            lines.append(line)
        return line

    def add_linked(self, element: Element, text: str, role: Role = "") -> None:
        """Adds a line with the link inside or around an element."""
        link = next(element.iter("a"), None)
        link = next(element.iterancestors("a"), element) if link is None else link
        self.add(text, role, href=link.get("href", ""), title=link.get("title") or element.get("title", ""))

    def add_verbatim(self, text: str, role: Role) -> Line:
        lines = self.dump.lines
        lines.append(Line(len(lines) + 1, text, text, role, self.region))
        return lines[-1]

    def set_body(self, markdown: str) -> None:
        """Writes the item's comment, over what an earlier element said it is."""
        markdown = markdown.replace("\r\n", "\n").strip("\n").rstrip()
        self.body = self.body or self.add_verbatim("", "body")
        self.body.text = self.body.source = markdown
