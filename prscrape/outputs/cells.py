"""Convert a record to one row of text cells, for every kind of table."""

from collections.abc import Sequence
from typing import Any

import msgspec

from prscrape.model import Record
from prscrape.outputs.json_text import to_json
from prscrape.query.paths import values_at

# A cell shows an object by the first of these keys that it has: a label's name, an actor's login.
_NAMING_KEYS = ("login", "slug", "nameWithOwner", "name", "path", "oid", "number", "title", "totalCount")


def cells(row: Record, columns: Sequence[str]) -> list[str]:
    """Return the text of each column, given as a dotted path. Several values are joined by `; `."""
    record = msgspec.to_builtins(row)
    return ["; ".join(map(_text, values_at(record, column))) for column in columns]


def _text(value: Any) -> str:
    """Return a value as a cell's text: an object by its name, and anything but a string as JSON."""
    if value is None:
        return ""
    if isinstance(value, dict):
        value = next((value[key] for key in _NAMING_KEYS if value.get(key) is not None), value)
    return value if isinstance(value, str) else to_json(value)
