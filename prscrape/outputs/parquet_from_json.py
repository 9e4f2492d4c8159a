"""Columns and types for lines of JSON. The file is read twice, as any row may bring a new key."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import msgspec
import pyarrow as pa

from prscrape.inputs.json_row import without_surrogates

SLICE_BYTES = 2**20


def schema_of(lines: BinaryIO, last: pa.Field) -> pa.Schema:
    """A key whose values have no type in common becomes a column of strings."""
    types: dict[str, pa.DataType] = {}
    for rows in _slices(lines):
        for key in dict.fromkeys(key for row in rows for key in row if key != last.name):
            types[key] = _widened(types.get(key, pa.null()), [row.get(key) for row in rows])
    # Parquet has no way to store an object without keys.
    columns = [(key, pa.string() if "struct<>" in str(kind) else kind) for key, kind in types.items()]
    return pa.schema([*columns, last])


def batches_of(lines: BinaryIO, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    for rows in _slices(lines):
        columns = [_column([row.get(field.name) for row in rows], field.type) for field in schema]
        yield pa.RecordBatch.from_arrays(columns, schema=schema)


def _widened(kind: pa.DataType, values: list[Any]) -> pa.DataType:
    if kind == pa.string():
        return kind
    try:
        both = [pa.schema([("value", kind)]), pa.schema([("value", pa.array(values).type)])]
        return pa.unify_schemas(both, promote_options="permissive").types[0]
    except (pa.ArrowException, OverflowError):
        return pa.string()


def _column(values: list[Any], kind: pa.DataType) -> pa.Array:
    if kind == pa.string():
        values = [x if isinstance(x, str | None) else msgspec.json.encode(x).decode() for x in values]
    return pa.array(values, kind)


def _slices(lines: BinaryIO) -> Iterator[list[dict[str, Any]]]:
    lines.seek(0)
    while some := lines.readlines(SLICE_BYTES):
        yield list(map(_row, some))


def _row(line: bytes) -> Any:
    try:
        return msgspec.json.decode(line)
    except ValueError:
        return without_surrogates(json.loads(line))
