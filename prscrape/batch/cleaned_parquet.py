"""Write cleaned rows as Parquet, and convert cleaned Parquet rows to JSON."""

from collections.abc import Iterable, Iterator
from itertools import chain, compress
from tempfile import TemporaryFile
from typing import BinaryIO

import pyarrow as pa

from prscrape.batch.cleaned_json import NOTE_KEY, json_line
from prscrape.batch.cleaning import CleanedLine, CleanedRows, CleanedTable
from prscrape.errors import PrscrapeError
from prscrape.inputs.decoding import decode
from prscrape.inputs.dumps import source_name
from prscrape.inputs.parquet import Path, as_bytes, column_at, is_of_strings, json_values
from prscrape.model import Source
from prscrape.outputs.parquet import write_batches
from prscrape.outputs.parquet_from_json import batches_of, schema_of

NOTE = pa.field(NOTE_KEY, pa.struct([("status", pa.string()), ("reason", pa.string())]))
ONE_KIND = "one Parquet file cannot hold both the rows of Parquet inputs and others; use -f jsonl"


def write_corpus(rows: Iterable[CleanedRows], binary_file: BinaryIO) -> None:
    """Write the cleaned rows as one Parquet file.

    Parquet inputs keep their schema. Other rows wait in a temporary file until all keys and types are known.
    """
    with TemporaryFile() as lines:
        tables = _tables(rows, lines)
        try:
            if first := next(tables, None):
                schema = _cleaned_batch(first).schema
                write_batches(
                    (_cast_to_schema(one, schema) for one in chain([first], tables)), schema, binary_file
                )
            else:
                schema = schema_of(lines, last=NOTE)
                write_batches(batches_of(lines, schema), schema, binary_file)
        except (pa.ArrowException, OverflowError) as error:
            raise PrscrapeError(f"the rows cannot be written as Parquet: {error}") from error


def json_lines(cleaned: CleanedTable) -> bytes:
    """Return a cleaned table as JSON Lines."""
    batch = _cleaned_batch(cleaned, as_strings=True)
    try:
        columns = [json_values(column, len(batch)) for column in batch.columns]
    except pa.ArrowException as error:
        raise PrscrapeError(f"{_file_name(cleaned)}: a column cannot be written as JSON: {error}") from error
    rows = (dict(zip(batch.schema.names, values, strict=True)) for values in zip(*columns, strict=True))
    return b"".join(map(json_line, rows))


def _tables(rows: Iterable[CleanedRows], lines: BinaryIO) -> Iterator[CleanedTable]:
    """Yield the tables among the rows, and write the other rows to `lines`. Refuse a mix of the two."""
    kinds = set()
    for row in rows:
        # A data set's README.md or a missing shard is reported on stderr, and does not count as a mix.
        if isinstance(row, CleanedTable) or row.status == "cleaned" or row.source.row is not None:
            kinds.add(type(row))
        if len(kinds) > 1:
            raise PrscrapeError(ONE_KIND)
        if isinstance(row, CleanedLine):
            lines.write(row.line)
        else:
            yield row


def _cast_to_schema(cleaned: CleanedTable, schema: pa.Schema) -> pa.RecordBatch:
    """Return the table in the output's schema. Raise `PrscrapeError` if it has other columns."""
    batch = _cleaned_batch(cleaned)
    if batch.schema.equals(schema):
        return batch
    # Shards may differ in the order of their columns, and a column without any value has no type.
    types = dict(zip(batch.schema.names, batch.schema.types, strict=True))
    expected = dict(zip(schema.names, schema.types, strict=True))
    odd = [name for name in expected if types.get(name) not in (expected[name], pa.null())]
    if odd := odd + [name for name in types if name not in expected]:
        raise PrscrapeError(
            f"{_file_name(cleaned)}: its columns are not those of the first input ({', '.join(odd)} differ);"
            " clean it by itself, or use -f jsonl"
        )
    return batch.select(schema.names).cast(schema)


def _file_name(cleaned: CleanedTable) -> str:
    return source_name(Source(cleaned.table.file.path))


def _cleaned_batch(cleaned: CleanedTable, *, as_strings: bool = False) -> pa.RecordBatch:
    """Return the table's rows with their cleaned text and a column of notes. `as_strings` decodes bytes."""
    rows, paths = cleaned.table.rows, cleaned.table.columns
    for path in filter(None, set(paths)):
        old = column_at(rows, path)
        texts = [
            cell.text if cell.text is not None and source == path else text
            for cell, source, text in zip(cleaned.cells, paths, as_bytes(old), strict=True)
        ]
        columns = rows.columns
        index = rows.schema.get_field_index(path[0])
        columns[index] = _replaced(columns[index], path[1:], _column_like(old, texts, as_strings))
        schema = rows.schema.set(index, rows.schema.field(index).with_type(columns[index].type))
        rows = pa.RecordBatch.from_arrays(columns, schema=schema)
    if NOTE_KEY in rows.schema.names:
        rows = rows.drop_columns([NOTE_KEY])
    notes = pa.array([(cell.status, cell.reason) for cell in cleaned.cells], NOTE.type)
    kept = [cleaned.choices.keeps(cell.status) for cell in cleaned.cells]
    return _kept_rows(rows.append_column(NOTE, notes), kept)


def _kept_rows(rows: pa.RecordBatch, kept: list[bool]) -> pa.RecordBatch:
    """Return the rows marked in `kept`.

    Arrow's own filter does not support some types, such as string views.
    """
    if all(kept):
        return rows
    indices = list(compress(range(len(kept)), kept))
    columns = [
        pa.concat_arrays([column[:0], *(column[at : at + 1] for at in indices)]) for column in rows.columns
    ]
    return pa.RecordBatch.from_arrays(columns, schema=rows.schema)


def _column_like(old: pa.Array, texts: list[bytes | None], as_strings: bool) -> pa.Array:
    """Return the texts as a column of the same type as `old`, or as strings if `as_strings` is set."""
    if as_strings and not is_of_strings(old):
        return pa.array([None if text is None else decode(text).text for text in texts], pa.large_string())
    new = pa.array(texts, pa.large_binary())
    if is_of_strings(old):
        new = new.view(pa.large_string())
    if pa.types.is_dictionary(old.type):
        new = new.cast(old.type.value_type)
    return new.cast(old.type)


def _replaced(column: pa.Array, path: Path, new: pa.Array) -> pa.Array:
    """Return the column with the nested field at `path` replaced by `new`."""
    if not path:
        return new
    children = [column.field(index) for index in range(column.type.num_fields)]
    index = column.type.get_field_index(path[0])
    children[index] = _replaced(children[index], path[1:], new)
    fields = [field.with_type(child.type) for field, child in zip(column.type, children, strict=True)]
    return pa.StructArray.from_arrays(children, fields=fields, mask=column.is_null())
