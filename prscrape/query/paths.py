"""Dotted paths such as `labels.name`: which ones exist, and what they select from a JSON record."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from msgspec import inspect

from prscrape.model import PullRequest, Record

_USER_FIELDS_PREFIX = "page.source.fields."  # the keys below it are the user's own


@cache
def known_paths(shape: type[Record] = PullRequest) -> tuple[str, ...]:
    """Return every dotted path that exists in a record of this type."""
    return tuple(_paths_in(inspect.type_info(shape), ""))


def is_known(path: str, shape: type[Record]) -> bool:
    """Decide whether a dotted path exists in a record of this type."""
    if path in shape.__struct_encode_fields__:  # spares the common case the cost of reading the annotations
        return True
    return path in known_paths(shape) or (shape is PullRequest and path.startswith(_USER_FIELDS_PREFIX))


def _paths_in(shape: inspect.Type, prefix: str) -> Iterator[str]:
    match shape:
        case inspect.Metadata(type=inner) | inspect.ListType(item_type=inner):
            yield from _paths_in(inner, prefix)
        case inspect.UnionType(types=alternatives):
            for alternative in alternatives:
                yield from _paths_in(alternative, prefix)
        case inspect.StructType(fields=fields):
            for field in fields:
                yield prefix + field.encode_name
                yield from _paths_in(field.type, f"{prefix}{field.encode_name}.")


def nearest_path(unknown: str, shape: type[Record] = PullRequest) -> str:
    """Return the known path that is most like a misspelt one."""
    from difflib import get_close_matches

    by_lower_case = {path.lower(): path for path in known_paths(shape)}
    (nearest,) = get_close_matches(unknown.lower(), by_lower_case, n=1, cutoff=0)
    return by_lower_case[nearest]


def select(value: Any, paths: Sequence[str]) -> Any:
    """Return a copy of a JSON value with only these paths, in their order and still nested."""
    if value is None or "" in paths:
        return value
    if isinstance(value, list):
        return [select(item, paths) for item in value]
    if not isinstance(value, dict):
        return None
    below: dict[str, list[str]] = {}
    for path in paths:
        key, _, rest = path.partition(".")
        below.setdefault(key, []).append(rest)
    return {key: select(value.get(key), rests) for key, rests in below.items()}


def values_at(value: Any, path: str) -> list[Any]:
    """Return every value at a path. There are several if the path crosses or ends in a list."""
    if isinstance(value, list):
        return [found for item in value for found in values_at(item, path)]
    if value is None or not path:
        return [value]
    key, _, rest = path.partition(".")
    return values_at(value.get(key) if isinstance(value, dict) else None, rest)
