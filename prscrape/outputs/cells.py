"""A record as one row of text, for every kind of table."""

from collections.abc import Sequence
from typing import Any

import msgspec

from prscrape.model import Record
from prscrape.outputs.json_text import to_json
from prscrape.query.paths import values_at

# In a cell, an object stands for the first of these that it has: a label is its name, an actor its login.
_NAMING_KEYS = ("login", "slug", "nameWithOwner", "name", "path", "oid", "number", "title", "totalCount")


def cells(row: Record, columns: Sequence[str]) -> list[str]:
    record = msgspec.to_builtins(row)
    return ["; ".join(map(_text, values_at(record, column))) for column in columns]


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, dict):
        value = next((value[key] for key in _NAMING_KEYS if value.get(key) is not None), value)
    return value if isinstance(value, str) else to_json(value)
