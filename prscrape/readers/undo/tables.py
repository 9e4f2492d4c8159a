"""Converts the HTML tables that a converter left in its Markdown.

GitHub lays out comments and code as tables with no heading row, which Markdown cannot express.
"""

import re

from prscrape.readers.lines import BREAK

_OPENING = r'<table class="(?:d-block|d-table|diff-table)[ "]'
_ANY_TAG = r"<(/?)table[\s>]"
_CODE = "descendant::td[contains(@class, 'blob-code')]"
_COMMENTS = "descendant::td[contains(@class, 'comment-body')]"
_LONGEST = 1_000_000  # characters


def tables_as_markdown(markdown: str) -> str:
    """Replace each HTML table that holds a comment or code with Markdown, and keep the number of lines."""
    parts: list[str] = []
    at = 0
    for start, stop in _table_spans(markdown):
        table = markdown[start:stop]
        converted = _converted(table) if len(table) < _LONGEST else None
        if converted is not None:
            parts += markdown[at:start], converted.replace("\n", BREAK), "\n" * table.count("\n")
            at = stop
    return "".join((*parts, markdown[at:]))


def _table_spans(markdown: str) -> list[tuple[int, int]]:
    """Return the spans of GitHub's tables that start a line and are closed. A span includes nested tables."""
    spans, start, depth = [], 0, 0
    for tag in re.finditer(_ANY_TAG, markdown):
        if depth:
            depth += -1 if tag[1] else 1
            if depth == 0:
                spans.append((start, tag.end()))
        elif markdown.endswith("\n", 0, tag.start()) and re.compile(_OPENING).match(markdown, tag.start()):
            start, depth = tag.start(), 1
    return spans


def _converted(table: str) -> str | None:
    """Return a table as Markdown, or None if it is neither one comment nor plain code.

    A diff with comments between its lines, for example, gives None.
    """
    from prscrape.readers.html.prose import to_markdown
    from prscrape.readers.html.tags import check_limits
    from prscrape.readers.html.tree import parse, text_of, xpath

    check_limits(table.encode())
    root, gave_up = parse(table.encode())
    if root is None or gave_up:
        return None
    if comments := xpath(_COMMENTS)(root):
        return to_markdown(comments[0]) if table.startswith('<table class="d-block') else None
    code = (re.sub(r"[\\|&]", r"\\\g<0>", text_of(cell)).replace("\n", " ") for cell in xpath(_CODE)(root))
    return "\n".join(f"| | | {line} |" for line in code) or None
