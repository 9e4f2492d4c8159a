"""Lines of code that a converter set as Markdown: rows of a table, or a paragraph for each."""

import re

_SEPARATOR = r"[\s|:-]*+$"
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
_ESCAPE = r"\\([!-/:-@\[-`{-~])|" + "|".join(_ENTITIES)


def is_table(markdown: str) -> bool:
    return markdown.lstrip().startswith("|")


def as_code(markdown: str) -> str:
    """GitHub draws code as a table, whose first cells are empty once they have lost their line numbers."""
    rows = [row for row in markdown.split("\n") if row.strip()]
    if is_table(markdown):
        rows = [_last_cell(row) for row in rows if "---" not in row or not re.match(_SEPARATOR, row)]
    return re.sub(_ESCAPE, lambda escape: escape[1] or _ENTITIES[escape[0]], "\n".join(rows).strip("\n"))


def _last_cell(row: str) -> str:
    cell = row.lstrip("| ").rstrip()
    return cell if cell.endswith("\\|") else cell.rstrip("| ")
