"""Records that prscrape wrote are inputs again."""

import gzip
import io
import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from msgspec.structs import replace

import prscrape
from prscrape.batch import Failed, read_records
from prscrape.errors import PrscrapeError
from prscrape.inputs.sources import load_one
from prscrape.model import Source
from prscrape.outputs.parquet import write_records

SAMPLES = Path(__file__).parents[2] / "samples"
RECORDS = list(read_records([str(SAMPLES)], jobs=1))
VALUES = [record.to_dict() for record in RECORDS]
SAVED = Path(__file__).parent / "saved"
FIRST_RELEASE = SAVED / "first-release.json"


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "stored").write_bytes(data if isinstance(data, bytes) else data.encode())
        return list(read_records([str(tmp_path / "stored")]))

    return read


FORMS = {
    "array": lambda values: json.dumps(values, ensure_ascii=False),
    "indented array": lambda values: json.dumps(values, indent=2, sort_keys=True, ensure_ascii=False),
    "two arrays": lambda values: json.dumps(values[:1]) + "\n[]\n" + json.dumps(values[1:]),
    "lines": lambda values: "\n".join(map(json.dumps, values)),
    "indented objects": lambda values: "\r\n".join(json.dumps(value, indent=1) for value in values),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_records_come_back_as_they_were(read, form, encoding):
    saved = FORMS[form](VALUES).encode(encoding)
    assert read(saved) == read(gzip.compress(saved)) == RECORDS


def as_parquet(records, change=lambda table: table):
    written, changed = io.BytesIO(), io.BytesIO()
    write_records(records, written)
    pq.write_table(change(pq.read_table(pa.BufferReader(written.getvalue()))), changed)
    return changed.getvalue()


def test_records_come_back_from_parquet_as_they_were(read):
    source = Source("crawl", 3, None, {"id": 7, "meta": {"dump": ["a"]}})
    records = [*RECORDS, replace(RECORDS[0], page=replace(RECORDS[0].page, source=source))]
    assert read(as_parquet(records)) == read(gzip.compress(as_parquet(records))) == records
    assert read(as_parquet([])) == []


@pytest.mark.parametrize("keys", [["number", "title"], ["schemaVersion", "number", "page"]])
def test_parquet_with_only_some_columns_is_refused(read, keys):
    [failed] = read(as_parquet(RECORDS[:1], lambda table: table.select(keys)))
    assert "all their keys" in failed.reason


def test_a_bad_record_in_parquet_costs_only_itself(read):
    def spoil(table):
        titles = pa.array([b"\xff", RECORDS[1].title.encode()]).view(pa.string())
        return table.set_column(table.schema.get_field_index("title"), "title", titles)

    failed, record = read(as_parquet(RECORDS[:2], spoil))
    assert (failed.source.row, failed.reason[:16], record) == (1, "a damaged record", RECORDS[1])


def values_in(value, path=()):
    """Each scalar, and the length of each list, by its path."""
    if isinstance(value, dict):
        return {at: leaf for key in value for at, leaf in values_in(value[key], (*path, key)).items()}
    if isinstance(value, list):
        return {path: len(value)} | values_in(dict(enumerate(value)), path)
    return {path: value}


@pytest.mark.parametrize(
    ("stored", "as_json"),
    [
        ("release-de1c085.jsonl.gz", "release-de1c085.jsonl.gz"),
        ("release-c3c2456.jsonl.gz", "release-c3c2456.jsonl.gz"),
        ("release-c3c2456.parquet", "release-c3c2456.jsonl.gz"),
    ],
)
def test_what_a_release_stored_opens_whole(stored, as_json):
    """Only `page.missing` and `page.partial` may change, and they can only doubt more."""
    lines = gzip.decompress((SAVED / as_json).read_bytes()).splitlines()
    for line, record in zip(lines, read_records([str(SAVED / stored)]), strict=True):
        old = json.loads(line)
        doubted = old["page"].pop("missing") + old["page"].pop("partial")
        assert values_in(old).items() <= values_in(record.to_dict()).items()
        assert set(doubted) <= {*record.page.missing, *record.page.partial}


def test_an_empty_array_holds_no_records(read):
    assert read("[]\n") == []


def test_keys_that_came_after_the_first_release_are_missing():
    [old] = json.loads(FIRST_RELEASE.read_text("utf-8"))
    [record] = read_records([str(FIRST_RELEASE)])
    later = [key for key in record.to_dict() if key not in old]
    assert {"closed", "reactionGroups"} <= set(later)
    assert record.page.missing == old["page"]["missing"] + later
    assert (record.title, record.page.source.path) == (old["title"], old["page"]["source"]["path"])


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("keys", [["number", "title"], ["schemaVersion", "number", "page"]])
def test_a_record_cut_down_by_fields_is_refused(read, form, keys):
    *_, failed = outcomes = read(FORMS[form]([{key: VALUES[0][key] for key in keys}] * 2))
    assert "without --fields" in failed.reason
    assert not any(isinstance(outcome, prscrape.PullRequest) for outcome in outcomes)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"number": "seven"}, "a damaged record: Expected `int | null`, got `str` - at `$.number`"),
        ({"schemaVersion": 2}, "a record of schemaVersion 2"),
        ({"page": {"tab": "files"}}, "a record without page.source, page.format, page.missing"),
    ],
)
def test_a_bad_record_costs_only_itself(read, change, cause):
    failed, record = read(json.dumps([VALUES[0] | change, VALUES[0]]))
    assert (failed.source.row, record) == (1, RECORDS[0])
    assert failed.reason.startswith(cause)


@pytest.mark.parametrize("cut", [1, 50])
def test_an_array_that_is_cut_short_gives_its_records_and_an_error(read, cut):
    first, *_, failed = read(json.dumps(VALUES[:2])[:-cut])
    assert first == RECORDS[0]
    assert isinstance(failed, Failed)
    assert "cut short" in failed.reason


def test_an_array_may_be_larger_than_a_page(read, small_limit):
    empty = prscrape.PullRequest()
    assert read(json.dumps([empty.to_dict()] * 200)) == [empty] * 200


def test_an_array_of_pages_is_a_crawl(read):
    page = (SAMPLES / "browser-copy-open.txt").read_text("utf-8")
    [record] = read(json.dumps([{"text": page}], indent=2))
    assert (record.title, record.page.source.row) == (prscrape.parse(page).title, 1)


def test_a_record_is_not_a_page():
    with pytest.raises(PrscrapeError, match="a record that prscrape wrote; this command needs the page"):
        load_one(str(FIRST_RELEASE))


def test_a_checks_tab_that_a_release_stored_has_no_commit_statuses():
    records = read_records([str(SAVED / "release-c3c2456.jsonl.gz")])
    [page] = [pr.page for pr in records if (pr.page.tab, pr.page.format) == ("checks", "html")]
    assert "statusCheckRollup" in page.partial
    assert (page.has_all_check_runs, page.checks_commit) == (True, "f3ea3f8")


def conversation_of_a_release():
    lines = gzip.decompress((SAVED / "release-c3c2456.jsonl.gz").read_bytes()).splitlines()
    records = (json.loads(line) for line in lines)
    values = next(each for each in records if each["page"]["format"] == "html" and each["number"] == 1287)
    assert "reviewThreads" not in prscrape.PullRequest.from_dict(values).page.partial
    return values


def test_a_record_that_a_release_stored_without_bots_may_lack_threads():
    values = conversation_of_a_release()
    values["latestReviews"].append(values["reviews"][0] | {"author": {"login": "lint", "is_bot": True}})
    assert "reviewThreads" in prscrape.PullRequest.from_dict(values).page.partial


def test_a_record_that_a_release_merged_with_text_proves_no_review():
    values = conversation_of_a_release()
    values["reviews"].append(values["reviews"][0] | {"submittedAt": None, "when": "yesterday"})
    partial = prscrape.PullRequest.from_dict(values).page.partial
    assert {"latestOpinionatedReviews", "reviewThreads"} <= set(partial)
