"""Parquet as an input, and records as Parquet."""

import datetime
import decimal
import gzip
import io
import json
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import prscrape
from prscrape.batch import Failed, Skipped, read_records
from prscrape.model import PullRequest, Source
from prscrape.outputs.parquet import write_records

SAMPLES = Path(__file__).parents[2] / "samples"
DUMP = (SAMPLES / "browser-copy-open.txt").read_text("utf-8")
TITLE = prscrape.parse(DUMP).title


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(columns, **options):
    pq.write_table(pa.table(columns), "crawl", row_group_size=2)
    return list(read_records(["crawl"], **options))


def test_a_damaged_row_group_costs_only_itself():
    pq.write_table(pa.table({"text": [DUMP] * 6}), "crawl", row_group_size=2, use_dictionary=False)
    at = pq.read_metadata("crawl").row_group(1).column(0).data_page_offset
    whole = Path("crawl").read_bytes()
    Path("crawl").write_bytes(whole[:at] + b"\xff" * 20 + whole[at + 20 :])
    first, second, failed, *rest = read_records(["crawl"])
    assert [record.page.source.row for record in (first, second, *rest)] == [1, 2, 5, 6]
    assert failed.reason.startswith("rows 3 to 4 are damaged")


def written(records):
    file = io.BytesIO()
    write_records(records, file)
    return pq.read_table(pa.BufferReader(file.getvalue()))


@pytest.mark.parametrize(
    "kind", [pa.string(), pa.large_string(), pa.binary(), pa.dictionary(pa.int32(), pa.string())], ids=str
)
def test_each_row_is_a_page(kind):
    texts = pa.array(["A recipe for soup.", None, "", DUMP]).cast(kind)
    *others, record = read({"text": texts, "url": ["a", "b", "c", "d"]})
    assert [type(other) for other in others] == [Skipped] * 3
    assert (record.title, record.page.source) == (TITLE, Source("crawl", 4, "d"))


def test_the_richest_column_that_a_row_fills():
    records = read({"text": [DUMP, "soup"], "html": [None, DUMP]})
    assert [record.title for record in records] == [TITLE, TITLE]


def test_nested_columns():
    columns = {"doc": [None, {"page": DUMP}], "metadata": [None, {"url": "u", "n": 1}]}
    _, record = read(columns, text_field="doc.page", keep=["metadata.n"])
    assert record.page.source == Source("crawl", 2, "u", {"metadata.n": 1})


def test_kept_values_are_json():
    columns = {
        "text": [DUMP],
        "day": [datetime.date(2026, 5, 4)],
        "nanos": pa.array([1], pa.timestamp("ns")),
        "price": [decimal.Decimal("1.10")],
        "score": [float("nan")],
        "hash": [b"\xff"],
        "big": pa.array([2**64 - 1], pa.uint64()),
    }
    [record] = read(columns, keep=[*list(columns)[1:], "absent"])
    fields = record.page.source.fields
    assert fields.pop("nanos").endswith("00:00:00.000000001")
    assert fields == {
        "day": "2026-05-04",
        "price": "1.10",
        "score": None,
        "hash": "/w==",
        "big": 2**64 - 1,
        "absent": None,
    }


def test_kept_values_of_loose_json_are_json():
    Path("crawl").write_text(json.dumps({"text": DUMP, "id": "a\ud83d", "score": float("nan")}))
    [record] = read_records(["crawl"], keep=["id", "score"])
    assert record.page.source.fields == {"id": "a\ufffd", "score": None}


def test_a_string_that_is_not_utf8_costs_only_its_row():
    failed, record = read({"text": pa.array([b"\xff", DUMP.encode()]).view(pa.string())})
    assert (type(failed), record.title) == (Failed, TITLE)


def test_no_column_of_text():
    [failed] = read({"text": [1], "raw": [DUMP]})
    assert failed.reason.endswith("name the key with `--text-field` (there are: text, raw)")


def test_a_packed_file_and_a_cut_one():
    read({"text": [DUMP]})
    Path("packed").write_bytes(gzip.compress(Path("crawl").read_bytes()))
    Path("cut").write_bytes(Path("crawl").read_bytes()[:-20])
    failed, record = read_records(["cut", "packed"])
    assert str(failed).startswith("cut: the Parquet file is damaged or cut short")
    assert record.title == TITLE


def test_without_pyarrow_the_error_says_what_to_install(monkeypatch):
    read({"text": [DUMP]})
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    [failed] = read_records(["crawl"])
    assert "pip install pyarrow" in failed.reason
    with pytest.raises(prscrape.PrscrapeError, match="pip install pyarrow"):
        write_records([], io.BytesIO())


def test_records_have_the_same_values_as_in_json(monkeypatch):
    monkeypatch.setattr("prscrape.outputs.parquet.RECORDS_AT_ONCE", 3)
    monkeypatch.setattr("prscrape.outputs.parquet.ROW_GROUP_BYTES", 20_000)
    records = list(read_records([str(SAMPLES)], jobs=1))
    assert written(records).to_pylist() == [record.to_dict() for record in records]


def test_the_schema_does_not_depend_on_the_records():
    kept = read({"text": [DUMP], "id": [7]}, keep=["id"])
    assert written([]).schema == written([PullRequest()]).schema == written(kept).schema
    assert written(kept).to_pylist()[0]["page"]["source"]["fields"] == '{"id":7}'
