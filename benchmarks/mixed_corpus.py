"""A corpus of pull requests, other pages, and empty, null and broken rows; and the check on its cleaning."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
from material import other_text

import prscrape

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

KINDS = ("pull request",) * 4 + ("other",) * 13 + ("empty", "null", "broken")
ROWS_IN_A_GROUP = 5000
NOT_UTF8 = b"caf\xe9"


class Row(NamedTuple):
    text: str | None
    cleaned: str | None
    status: str


class MixedCorpus:
    def __init__(self, dumps: list[str]) -> None:
        self._pull_requests = [Row(dump, prscrape.clean(dump), "cleaned") for dump in dumps]
        self._others = [other_text(len(dump)) for dump in dumps]

    def row(self, number: int) -> Row:
        kind, page = KINDS[number * 7 % len(KINDS)], number // len(KINDS) % len(self._others)
        if kind == "pull request":
            return self._pull_requests[page]
        text = {"other": f"{self._others[page]} {number}", "empty": ""}.get(kind)
        return Row(text, text, "failed" if kind == "broken" else "skipped")


def save_lines(corpus: MixedCorpus, count: int, path: Path) -> None:
    with zstd.open(path, "wt", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in _lines(corpus, count))


def check_lines(corpus: MixedCorpus, count: int, _: Path, result: Path) -> None:
    with result.open("rb") as file:
        for number, (before, after) in enumerate(zip(_lines(corpus, count), file, strict=True)):
            row, got = corpus.row(number), json.loads(after)
            want = {"text": before} if row.status == "failed" else json.loads(before) | {"text": row.cleaned}
            # `repr` tells 1 from 1.0, and sees the order of the keys.
            _require(got.pop("prscrape")["status"] == row.status and repr(got) == repr(want), number)


def _lines(corpus: MixedCorpus, count: int) -> Iterator[str]:
    for number in range(count):
        row = corpus.row(number)
        values = {"id": number, "text": row.text, "score": number / 4, "meta": {"tags": ["a", None, True]}}
        line = json.dumps(values, ensure_ascii=False)
        yield line[:20] if row.status == "failed" else line


def save_table(corpus: MixedCorpus, count: int, path: Path) -> None:
    groups = (range(start, min(start + ROWS_IN_A_GROUP, count)) for start in range(0, count, ROWS_IN_A_GROUP))
    with pq.ParquetWriter(path, _table(corpus, range(0), "text").schema) as writer:
        for numbers in groups:
            writer.write_table(_table(corpus, numbers, "text"))


def check_table(corpus: MixedCorpus, count: int, source: Path, result: Path) -> None:
    done, schema = 0, pq.read_schema(source)
    for batch in pq.ParquetFile(result).iter_batches(ROWS_IN_A_GROUP):
        numbers, got = range(done, done + len(batch)), pa.Table.from_batches([batch])
        statuses = [note["status"] for note in got["prscrape"].to_pylist()]
        _require(statuses == [corpus.row(number).status for number in numbers], done)
        got = got.drop_columns("prscrape")
        _require(got.schema == schema and got == _table(corpus, numbers, "cleaned"), done)
        done += len(batch)
    _require(done == count, done)


def _table(corpus: MixedCorpus, numbers: range, which_text: str) -> Any:
    rows = map(corpus.row, numbers)
    texts = [NOT_UTF8 if row.status == "failed" else getattr(row, which_text) for row in rows]
    columns = {
        "id": pa.array(numbers, pa.uint32()),
        "text": pa.array(texts, pa.binary()).view(pa.string()),
        "score": pa.array([number / 4 for number in numbers], pa.float32()),
        "seen": pa.array(numbers, pa.timestamp("ns", "UTC")),
        "tags": pa.array([["a", None]] * len(numbers), pa.list_(pa.string())),
    }
    return pa.table(columns)


def _require(holds: bool, number: int) -> None:
    if not holds:
        raise SystemExit(f"the cleaned corpus is wrong, at or after row {number + 1}")


ROUTES = (
    ("Parquet to Parquet", "parquet", save_table, check_table),
    ("zstd to JSON Lines", "jsonl", save_lines, check_lines),
)
