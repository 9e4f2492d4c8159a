"""Write records as Parquet, in a schema derived from the model. This needs pyarrow, an optional extra."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, BinaryIO

import msgspec
from msgspec import inspect

from prscrape.errors import PrscrapeError
from prscrape.inputs.extras import need_parquet
from prscrape.model import PullRequest

if TYPE_CHECKING:
    import pyarrow

RECORDS_AT_ONCE = 64
# A row group is held in memory until it is written.
ROW_GROUP_BYTES = 8 * 2**20
ROW_GROUP_ROWS = 4096


def write_records(records: Iterable[PullRequest], binary_file: BinaryIO) -> None:
    """Write the records as a Parquet file. Without pyarrow, raise `PrscrapeError` before reading any."""
    need_parquet()
    import pyarrow as pa

    schema = _schema()
    rows = map(_row, records)
    slices = iter(lambda: list(islice(rows, RECORDS_AT_ONCE)), [])
    try:
        write_batches((pa.RecordBatch.from_pylist(some, schema) for some in slices), schema, binary_file)
    except OverflowError as error:
        raise PrscrapeError("a record has a number that is too large for Parquet") from error


def write_batches(
    batches: Iterable["pyarrow.RecordBatch"], schema: "pyarrow.Schema", binary_file: BinaryIO
) -> None:
    """Write Arrow batches as a Parquet file, in row groups of bounded size."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    remaining = iter(batches)
    with pq.ParquetWriter(binary_file, schema, compression="zstd") as writer:
        for first in remaining:
            writer.write_table(pa.Table.from_batches(_one_row_group(chain([first], remaining)), schema))


def _one_row_group(batches: Iterable["pyarrow.RecordBatch"]) -> Iterator["pyarrow.RecordBatch"]:
    """Yield batches until they fill one row group."""
    size = rows = 0
    for batch in batches:
        yield batch
        size += batch.get_total_buffer_size()
        rows += len(batch)
        if size >= ROW_GROUP_BYTES or rows >= ROW_GROUP_ROWS:
            return


def _row(record: PullRequest) -> dict[str, Any]:
    """Return a record as a dict that fits the schema."""
    row = record.to_dict()
    source = row["page"]["source"]
    if source["fields"] is not None:
        source["fields"] = msgspec.json.encode(source["fields"]).decode()
    return row


@cache
def _schema() -> "pyarrow.Schema":
    import pyarrow as pa

    return pa.schema(list(_arrow_type(inspect.type_info(PullRequest))))


def _arrow_type(kind: inspect.Type) -> "pyarrow.DataType":
    """Return the Arrow type that stores a type of the model."""
    import pyarrow as pa

    match kind:
        case inspect.Metadata():
            return _arrow_type(kind.type)
        case inspect.UnionType(types=(value, inspect.NoneType()) | (inspect.NoneType(), value)):
            return _arrow_type(value)
        case inspect.StructType():
            return pa.struct([(field.encode_name, _arrow_type(field.type)) for field in kind.fields])
        case inspect.ListType():
            return pa.list_(_arrow_type(kind.item_type))
        case inspect.BoolType():
            return pa.bool_()
        case inspect.IntType():
            return pa.int64()
        # The keys in `page.source.fields` are the user's, so in a fixed schema they are JSON text.
        case inspect.StrType() | inspect.LiteralType() | inspect.DictType():
            return pa.string()
    raise TypeError(f"the model has a type with no Parquet column: {kind}")
