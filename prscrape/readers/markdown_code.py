"""Recovers lines of code that a converter wrote as Markdown: as rows of a table, or a paragraph each."""

import re

_SEPARATOR = r"[\s|:-]*+$"
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
_ESCAPE = r"\\([!-/:-@\[-`{-~])|" + "|".join(_ENTITIES)


def is_table(markdown: str) -> bool:
    """Decide whether the Markdown starts with a row of a table."""
    return markdown.lstrip().startswith("|")


def as_code(markdown: str) -> str:
    """Return the code without table frames, Markdown escapes and blank lines.

    GitHub draws code as a table, whose first cells are empty once they have lost their line numbers.
    """
    rows = [row for row in markdown.split("\n") if row.strip()]
    if is_table(markdown):
        rows = [_last_cell(row) for row in rows if "---" not in row or not re.match(_SEPARATOR, row)]
    return re.sub(_ESCAPE, lambda escape: escape[1] or _ENTITIES[escape[0]], "\n".join(rows).strip("\n"))


def _last_cell(row: str) -> str:
    cell = row.lstrip("| ").rstrip()
    return cell if cell.endswith("\\|") else cell.rstrip("| ")
