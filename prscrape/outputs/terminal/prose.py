"""Render a body's Markdown for a terminal, much as GitHub shows comments and without losing a word."""

import re
from collections.abc import Iterator
from typing import ClassVar

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.markdown import Heading, Markdown, MarkdownElement, Paragraph, TableElement
from rich.table import Table
from rich.text import Text

from prscrape.model import Page
from prscrape.outputs.markdown.quotation import DEEPEST_NESTING, LONGEST_COMMENT
from prscrape.outputs.safe import printable

# Tags that only lay text out. Anything else in angle brackets, such as `Vec<T>`, is somebody's words.
_LAYOUT_TAG = re.compile(
    r"<!--[^<>]*-->|</?(?:a|b|blockquote|br|code|details|div|em|h\d|hr|i|img|kbd|li|ol|p|picture|pre|source"
    r"|span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|ul)(?:\s[^<>]*)?/?>"
)


def prose(body: str, page: Page) -> RenderableType:
    """Render a body as Markdown, or as plain text if it is very long, deeply nested or from a text dump.

    A text dump's bodies have been rendered once already, so `__init__` and `a*b*c` in them are not emphasis.
    """
    body = printable(body)
    if page.format != "text" and len(body) <= LONGEST_COMMENT:
        rendered = _Markdown(body)
        if all(block.level <= DEEPEST_NESTING for block in rendered.parsed):
            return rendered
    return Text(body)


class _Table(TableElement):
    """A Markdown table that wraps long words instead of cutting them short."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            assert isinstance(table, Table)
            for column in table.columns:
                column.overflow = "fold"  # rich would cut a long word short
            yield table


class _Heading(Heading):
    """A Markdown heading drawn as plain bold text."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        yield Text(self.text.plain, "bold")


class _Markdown(Markdown):
    """Rich's Markdown, changed to keep line breaks and the text in HTML, and to show suggestions as diffs."""

    elements: ClassVar[dict[str, type[MarkdownElement]]] = {
        **Markdown.elements,
        "heading_open": _Heading,
        "html_block": Paragraph,
        "table_open": _Table,
    }

    def __init__(self, markdown: str) -> None:
        # Without hyperlinks a link's target is printed, so that its text cannot disguise it.
        super().__init__(markdown, code_theme="ansi_dark", hyperlinks=False)
        for block in self.parsed:
            if block.type == "html_block":
                block.content = _LAYOUT_TAG.sub("", block.content).strip()
            elif block.type == "fence" and block.info.strip() == "suggestion":
                added = "".join(f"+{code}" for code in block.content.splitlines(keepends=True))
                block.info, block.content = "diff", f"Suggested change\n{added or '(remove these lines)'}"
            for token in block.children or []:
                if token.type == "softbreak":
                    token.type = "hardbreak"
                elif token.type == "html_inline":  # rich would drop it
                    token.type, token.content = "text", _LAYOUT_TAG.sub("", token.content)
                token.content = printable(token.content)  # an entity may have become a control
        self.parsed = [block for block in self.parsed if block.type != "html_block" or block.content]
