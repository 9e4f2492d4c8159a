"""Convert a file of JSON Lines to Arrow batches. It is read twice, since any row may add a key."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import msgspec
import pyarrow as pa

from prscrape.inputs.json_row import without_surrogates

SLICE_BYTES = 2**20


def schema_of(lines: BinaryIO, last: pa.Field) -> pa.Schema:
    """Infer a schema that fits every row, with `last` as its final column.

    A key whose values have no type in common becomes a column of strings.
    """
    types: dict[str, pa.DataType] = {}
    for rows in _slices(lines):
        for key in dict.fromkeys(key for row in rows for key in row if key != last.name):
            types[key] = _widened(types.get(key, pa.null()), [row.get(key) for row in rows])
    # Parquet has no way to store an object without keys.
    columns = [(key, pa.string() if "struct<>" in str(kind) else kind) for key, kind in types.items()]
    return pa.schema([*columns, last])


def batches_of(lines: BinaryIO, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    """Yield the file's rows as batches in the given schema."""
    for rows in _slices(lines):
        columns = [_column([row.get(field.name) for row in rows], field.type) for field in schema]
        yield pa.RecordBatch.from_arrays(columns, schema=schema)


def _widened(kind: pa.DataType, values: list[Any]) -> pa.DataType:
    """Return a type that holds both `kind` and these values, or the string type if there is none."""
    if kind == pa.string():
        return kind
    try:
        both = [pa.schema([("value", kind)]), pa.schema([("value", pa.array(values).type)])]
        return pa.unify_schemas(both, promote_options="permissive").types[0]
    except (pa.ArrowException, OverflowError):
        return pa.string()


def _column(values: list[Any], kind: pa.DataType) -> pa.Array:
    """Build a column of the given type. In a column of strings, other values are stored as JSON."""
    if kind == pa.string():
        values = [x if isinstance(x, str | None) else msgspec.json.encode(x).decode() for x in values]
    return pa.array(values, kind)


def _slices(lines: BinaryIO) -> Iterator[list[dict[str, Any]]]:
    """Parse the file from its start, and yield its rows about a megabyte at a time."""
    lines.seek(0)
    while some := lines.readlines(SLICE_BYTES):
        yield list(map(_row, some))


def _row(line: bytes) -> Any:
    """Parse a line of JSON, even if it has NaN or lone surrogates."""
    try:
        return msgspec.json.decode(line)
    except ValueError:
        return without_surrogates(json.loads(line))
