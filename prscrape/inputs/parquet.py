"""Read Parquet files with a page or a stored record in each row. This needs pyarrow, an optional extra."""

import shutil
import tempfile
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq

from prscrape import stored
from prscrape.errors import PrscrapeError
from prscrape.inputs.dumps import Failed, Unread
from prscrape.inputs.rows import URL_FIELDS, Cell, JsonRow, Table, Wanted, json_safe
from prscrape.model import PullRequest, Source

Path = tuple[str, ...]
Item = Table | JsonRow | Failed

# A row group can be gigabytes, so it is read a slice at a time.
SLICE_BYTES = 4 * 2**20
MAX_SLICE_ROWS = 256
STRINGS = (pa.string(), pa.large_string(), pa.string_view())
BYTES = (pa.binary(), pa.large_binary(), pa.binary_view())
_DAMAGE = (pa.ArrowException, OSError, ValueError)


def read_stream(stream: BinaryIO, file: Source, wanted: Wanted) -> Iterator[Item]:
    """Yield the rows of a piped Parquet file. It is copied to disk first, since its index is at its end."""
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        yield from read_file(copy, file, wanted)


def read_file(stream: BinaryIO, file: Source, wanted: Wanted) -> Iterator[Item]:
    """Yield the contents of a seekable Parquet file: its stored records, or else tables of pages."""
    try:
        parquet = pq.ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
        holds_records = not wanted.text_field and stored.is_record(dict.fromkeys(parquet.schema_arrow.names))
        if holds_records:
            yield from _records(parquet, file, wanted)
        else:
            yield from _tables(parquet, file, wanted)
    except _DAMAGE as error:
        raise PrscrapeError(f"the Parquet file is damaged or cut short: {str(error).strip()}") from error


def _records(parquet: pq.ParquetFile, file: Source, wanted: Wanted) -> Iterator[JsonRow | Failed]:
    """Yield each stored record as a line of JSON, so that it is opened like a record from a JSON file."""
    for piece in _slices(parquet, file, None):
        if isinstance(piece, Unread):
            yield piece
            continue
        for index in range(len(piece.rows)):
            source = Source(file.path, piece.first_row + index)
            try:
                yield JsonRow(source, _as_json(piece.rows.slice(index, 1).to_pylist()[0]), wanted)
            except (ValueError, TypeError) as error:
                yield Failed(source, f"a damaged record: {error}")


def _as_json(record: dict[str, Any]) -> bytes:
    match record:
        case {"page": {"source": {"fields": str(fields)} as source}}:  # The one column of JSON text.
            source["fields"] = msgspec.json.decode(fields)
    return msgspec.json.encode(record)


def _tables(parquet: pq.ParquetFile, file: Source, wanted: Wanted) -> Iterator[Table | Unread]:
    """Yield the file's rows a few at a time, with each row's page, URL and kept fields picked out."""
    schema = parquet.schema_arrow
    empty = pa.RecordBatch.from_pylist([], schema=schema)
    pages = _text_columns(empty, wanted.text_fields)
    if not pages and not wanted.text_field and stored.are_keys_of(schema.names, PullRequest):
        raise PrscrapeError(stored.CUT_DOWN)
    if not pages:
        raise PrscrapeError(wanted.no_text_in_any_row(schema.names))
    urls = _text_columns(empty, URL_FIELDS)
    kept = {name: _path(empty, name) for name in wanted.keep}
    needed = {path[0] for path in (*pages, *urls, *kept.values())}
    columns = None if wanted.all_columns else [name for name in schema.names if name in needed]

    if not parquet.metadata.num_rows:
        yield Table(file, empty, [], [])  # `clean` must still write the columns of an empty file.
    for piece in _slices(parquet, file, columns):
        if isinstance(piece, Unread):
            yield piece
            continue
        first_row, rows = piece
        fields = {name: json_values(column_at(rows, path), len(rows)) for name, path in kept.items()}
        table = Table(file, rows, [], [])
        for index, ((path, page), (_, url)) in enumerate(
            zip(_first_filled(rows, pages), _first_filled(rows, urls), strict=True)
        ):
            own_fields = {name: values[index] for name, values in fields.items()} or None
            source = Source(file.path, first_row + index, url.decode(errors="replace") or None, own_fields)
            table.cells.append(Cell(source, page, path is not None and pages[path], wanted))
            table.columns.append(path)
        yield table


class _Slice(NamedTuple):
    """Some neighbouring rows of a Parquet file, and the number of the first."""

    first_row: int
    rows: pa.RecordBatch


def _slices(parquet: pq.ParquetFile, file: Source, columns: list[str] | None) -> Iterator[_Slice | Unread]:
    """Yield the rows a few at a time. After damage, yield `Unread` and go on with the next row group."""
    last_row = 0
    for index in range(parquet.num_row_groups):
        group = parquet.metadata.row_group(index)
        size = min(max(SLICE_BYTES * group.num_rows // max(group.total_byte_size, 1), 1), MAX_SLICE_ROWS)
        next_row, last_row = last_row + 1, last_row + group.num_rows
        try:
            # Use no threads: the workers need the cores, and are forked from this process.
            for rows in parquet.iter_batches(size, row_groups=[index], columns=columns, use_threads=False):
                yield _Slice(next_row, rows)
                next_row += len(rows)
        except _DAMAGE as error:
            yield Unread(file, f"rows {next_row} to {last_row} are damaged: {' '.join(str(error).split())}")


def _text_columns(rows: pa.RecordBatch, names: tuple[str, ...]) -> dict[Path, bool]:
    """Return the paths of the named columns that can hold text: True for strings, False for bytes."""
    found = {}
    for path in (_path(rows, name) for name in names):
        column = column_at(rows, path)
        if column is not None and _value_type(column) in (*STRINGS, *BYTES, pa.null()):
            found[path] = is_of_strings(column)
    return found


def is_of_strings(column: pa.Array) -> bool:
    """Decide whether a column holds strings, plain or dictionary-encoded."""
    return _value_type(column) in STRINGS


def _value_type(column: pa.Array) -> pa.DataType:
    return column.type.value_type if pa.types.is_dictionary(column.type) else column.type


def _first_filled(rows: pa.RecordBatch, paths: dict[Path, bool]) -> list[tuple[Path | None, bytes]]:
    """Return, for each row, the path and the value of the first of these columns that is not empty."""
    first: list[tuple[Path | None, bytes]] = [(None, b"")] * len(rows)
    for path in reversed(paths):
        values = as_bytes(column_at(rows, path))
        first = [(path, value) if value else other for value, other in zip(values, first, strict=True)]
    return first


def _path(rows: pa.RecordBatch, name: str) -> Path:
    """Split a dotted name into field names, unless a column has that very name."""
    return (name,) if name in rows.schema.names else tuple(name.split("."))


def column_at(rows: pa.RecordBatch, path: Path) -> pa.Array | None:
    """Return the column at a path through nested structs, or None if there is none."""
    column = rows.to_struct_array()
    for name in path:
        if not pa.types.is_struct(column.type) or (index := column.type.get_field_index(name)) < 0:
            return None
        column = column.flatten()[index]
    return column


def as_bytes(column: pa.Array) -> list[bytes | None]:
    """Return the values of a text column as bytes, without checking that they are valid UTF-8."""
    values: list[bytes | None] = column.cast(pa.large_binary()).to_pylist()
    return values


def json_values(column: pa.Array | None, count: int) -> list[Any]:
    """Return a column's values in a form that JSON can hold, or `count` nulls if it is absent."""
    if column is None:
        return [None] * count
    try:
        values = column.to_pylist()
    except UnicodeDecodeError:
        values = [value and value.decode(errors="replace") for value in as_bytes(column)]
    except (ValueError, OverflowError):  # Python's times have no nanoseconds, and end in the year 9999.
        values = column.cast(pa.string()).to_pylist()
    return list(json_safe(values))
