"""`clean -f jsonl` and `-f parquet`: a row out for each row in."""

import datetime
import decimal
import json
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

import prscrape
from prscrape.cli import app

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SAVED = Path(__file__).parent / "saved"
DUMP = (Path(__file__).parents[2] / "samples" / "browser-copy-open.txt").read_text("utf-8")
CLEAN = prscrape.clean(DUMP)
SOUP = "A recipe for soup."
TEXTS = [DUMP, SOUP, "", None]
CLEANED = [CLEAN, SOUP, "", None]
STATUSES = ["cleaned", "skipped", "skipped", "skipped"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def clean(arguments, exit_code=0, **options):
    result = CliRunner().invoke(app, ["clean", *arguments.split()], catch_exceptions=False, **options)
    assert result.exit_code == exit_code, result.stderr
    return result


def rows_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def save_lines(rows, name="crawl"):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))


def statuses(rows):
    return [row["prscrape"]["status"] for row in rows]


@pytest.mark.parametrize("jobs", [1, 2])
def test_zstd_to_json_lines(jobs):
    lines = [json.dumps({"id": n, "text": TEXTS[n % 4], "meta": {"n": [n]}}) + "\n" for n in range(400)]
    frames = [zstd.compress("".join(half).encode()) for half in (lines[:150], lines[150:])]
    result = clean(f"-f jsonl -j {jobs}", input=b"".join(frames))
    rows = rows_of(result)
    assert [(row["id"], row["text"], row["meta"]) for row in rows] == [
        (n, CLEANED[n % 4], {"n": [n]}) for n in range(400)
    ]
    assert statuses(rows) == STATUSES * 100
    assert rows[0]["prscrape"]["reason"] is None
    assert rows[1]["prscrape"]["reason"].startswith("not a pull request page")
    assert result.stderr == "prscrape: 100 cleaned, 300 skipped, 0 failed\n"


def test_other_values_keep_their_spelling():
    others = '"a":1.10,"b":123456789012345678901234567890,"doc":{"c":1E5,"page":'
    Path("crawl").write_text(f"{{{others}{json.dumps(DUMP)}}}}}")
    result = clean("crawl -f jsonl --text-field doc.page")
    assert result.stdout.startswith("{" + others)
    assert rows_of(result)[0]["doc"]["page"] == CLEAN


def test_a_broken_row_keeps_its_place_and_its_words():
    Path("crawl").write_text(f'{{"text": "cut\n[1]\n{{"text": {json.dumps(DUMP)}, "id": "\\ud83d"}}\n')
    result = clean("crawl -f jsonl --quiet", exit_code=1)
    rows = rows_of(result)
    assert [row["text"] for row in rows] == ['{"text": "cut', "[1]", CLEAN]
    assert (statuses(rows), rows[2]["id"]) == (["failed", "failed", "cleaned"], "\ud83d")
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == ["crawl, row 1", "crawl, row 2"]


def test_a_row_in_mixed_encodings_says_so():
    row = json.dumps({"text": DUMP + "\nné, caf@@"}, ensure_ascii=False).encode()
    Path("crawl").write_bytes(row.replace(b"@@", b"\xe9"))
    [row] = rows_of(clean("crawl -f jsonl"))
    assert "mixes encodings" in row["prscrape"]["reason"]


def test_files_are_rows_too():
    Path("pr.txt").write_text(DUMP, "utf-16")
    Path("soup.txt").write_text(SOUP)
    rows = rows_of(clean(". gone.txt -f jsonl", exit_code=1))
    assert [(Path(row["path"]).name, row["text"]) for row in rows] == [
        ("pr.txt", CLEAN),
        ("soup.txt", SOUP),
        ("gone.txt", None),
    ]
    assert statuses(rows) == ["cleaned", "skipped", "failed"]


def test_a_crawl_that_is_cut_short_gets_no_extra_row():
    whole = zstd.compress(json.dumps({"text": DUMP}).encode() + b"\n")
    result = clean("-f jsonl", exit_code=1, input=whole + whole[:-9])
    assert statuses(rows_of(result)) == ["cleaned"]
    assert "standard input: the zstd data is cut short" in result.stderr


def test_stored_records_are_refused():
    Path("stored").write_bytes((SAVED / "first-release.json").read_bytes())
    assert "needs the page itself" in clean("stored", exit_code=1).stderr
    assert statuses(rows_of(clean("stored -f jsonl", exit_code=1))) == ["failed"]


def test_several_pages_as_text_point_to_the_corpus_mode():
    save_lines([{"text": DUMP}] * 2)
    assert "-f jsonl" in clean("crawl", exit_code=1).stderr
    assert "-f jsonl" in clean("crawl crawl", exit_code=2).stderr
    assert "--output" in clean("crawl -f parquet", exit_code=2).stderr


@pytest.mark.parametrize("format", ["jsonl", "parquet"])
def test_a_folder_with_nothing_to_read_leaves_the_output_alone(format):
    Path("empty").mkdir()
    Path("out").write_text("yesterday's")
    assert "no saved pages" in clean(f"empty -f {format} -o out", exit_code=1).stderr
    assert Path("out").read_text() == "yesterday's"


def table(count, text_type="string"):
    columns = {
        "id": pa.array(range(count), pa.uint16()),
        "text": pa.array([TEXTS[n % 4] for n in range(count)], pa.string()).cast(text_type),
        "score": pa.array([0.1] * count, pa.float32()),
        "day": pa.array([datetime.date(2026, 5, 4)] * count, pa.date32()),
        "price": pa.array([decimal.Decimal("1.10")] * count, pa.decimal128(5, 2)),
        "tags": pa.array([[("a", 1)]] * count, pa.map_(pa.string(), pa.int8())),
    }
    return pa.table(columns, metadata={"origin": "a test"})


@pytest.mark.parametrize(
    ("text_type", "jobs"),
    [(pa.string(), 1), (pa.large_string(), 2), (pa.binary(), 1), (pa.dictionary(pa.int32(), pa.string()), 1)],
    ids=str,
)
def test_parquet_to_parquet(text_type, jobs):
    pq.write_table(table(240, text_type), "crawl", row_group_size=70)
    clean(f"crawl -f parquet -o out -j {jobs}")
    before, after = pq.read_table("crawl"), pq.read_table("out")
    assert after.drop_columns("prscrape").schema.equals(before.schema, check_metadata=True)
    assert after.drop_columns(["text", "prscrape"]) == before.drop_columns("text")
    assert after["text"].cast(pa.string()).to_pylist() == CLEANED * 60
    assert statuses(after.to_pylist()) == STATUSES * 60


@pytest.mark.parametrize("text_type", [pa.string(), pa.binary()], ids=str)
def test_parquet_to_json_lines(text_type):
    pq.write_table(table(4, text_type), "crawl")
    rows = rows_of(clean("crawl -f jsonl"))
    assert ([row["text"] for row in rows], statuses(rows)) == (CLEANED, STATUSES)
    assert (rows[3]["id"], rows[3]["day"], rows[3]["price"]) == (3, "2026-05-04", "1.10")


def test_a_nested_column_and_a_second_cleaning():
    docs = [{"n": 1, "page": DUMP}, None, {"n": 3, "page": SOUP}]
    pq.write_table(pa.table({"doc": docs, "prscrape": [1, 2, 3]}), "crawl")
    clean("crawl -f parquet -o out --text-field doc.page")
    rows = pq.read_table("out").to_pylist()
    assert [row["doc"] for row in rows] == [{"n": 1, "page": CLEAN}, *docs[1:]]
    assert statuses(rows) == ["cleaned", "skipped", "skipped"]


def test_a_data_set_of_shards():
    Path("set").mkdir()
    Path("set/README.md").write_text(SOUP)
    pq.write_table(table(0), "set/0.parquet")
    pq.write_table(table(2), "set/1.parquet")
    pq.write_table(table(3).select([5, 4, 3, 2, 1, 0]), "set/2.parquet")
    assert "README.md: not a pull request page" in clean("set -f parquet -o out").stderr
    assert pq.read_table("out")["id"].to_pylist() == [0, 1, 0, 1, 2]


def test_inputs_that_do_not_fit_one_parquet_file():
    pq.write_table(table(2), "first")
    pq.write_table(table(2).set_column(0, "id", [["a", "b"]]), "other")
    save_lines([{"text": DUMP}])
    assert "other: its columns are not those" in clean("first other -f parquet -o out", exit_code=1).stderr
    assert "cannot hold both" in clean("first crawl -f parquet -o out", exit_code=1).stderr
    assert not Path("out").exists()


def test_json_lines_to_parquet_with_keys_that_come_late(monkeypatch):
    monkeypatch.setattr("prscrape.outputs.parquet_from_json.SLICE_BYTES", 1)
    save_lines(
        [
            {"text": DUMP, "n": None, "mixed": 1, "meta": {"a": 1}, "bare": {}},
            {"text": SOUP + "\ud83d", "n": 1, "mixed": "two", "meta": {"b": "x"}},
            {"text": None, "n": 0.5, "mixed": [3], "late": True},
        ]
    )
    clean("crawl -f parquet -o out")
    assert pq.read_table("out").drop_columns("prscrape").to_pydict() == {
        "text": [CLEAN, SOUP + "\ufffd", None],
        "n": [None, 1, 0.5],
        "mixed": ["1", "two", "[3]"],
        "meta": [{"a": 1, "b": None}, {"a": None, "b": "x"}, None],
        "bare": ["{}", None, None],
        "late": [None, None, True],
    }


def test_without_pyarrow_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    assert "pip install pyarrow" in clean("-f parquet -o out", exit_code=1, input=DUMP).stderr


SPOKEN = (
    "Trim names #12\nOpen\nada wants to merge 1 commit into main from trim\nConversation\n"
    "@ada\nada commented Mar 3, 2025\nWrite to ada@example.org.\n"
    "@tally\ntally bot commented Mar 4, 2025\nCoverage fell.\n"
)
EVERY_CHOICE = "--no-bots --mask-emails --only-prs"
SPOKEN_CLEAN = prscrape.clean(SPOKEN, no_bots=True, mask_emails=True)


def test_one_page_with_every_choice():
    printed = clean(EVERY_CHOICE, input=SPOKEN).stdout
    assert printed == SPOKEN_CLEAN
    assert ("Write to [email]." in printed, "Coverage" in printed) == (True, False)


def test_one_page_that_is_no_pull_request_can_be_left_out():
    result = clean("--only-prs", input=SOUP)
    assert (result.stdout, "left out: not a pull request page" in result.stderr) == ("", True)
    assert prscrape.clean(SOUP, only_prs=True) == ""


@pytest.mark.parametrize("jobs", [1, 2])
def test_json_lines_with_every_choice(jobs):
    save_lines({"id": n, "text": [SPOKEN, SOUP, None][n % 3]} for n in range(300))
    Path("crawl").write_text(Path("crawl").read_text() + "{broken\n")
    result = clean(f"crawl -f jsonl -j {jobs} {EVERY_CHOICE}", exit_code=1)
    *rows, failed = rows_of(result)
    assert [(row["id"], row["text"]) for row in rows] == [(n, SPOKEN_CLEAN) for n in range(0, 300, 3)]
    assert statuses([failed]) == ["failed"]
    assert "100 cleaned, 200 skipped and left out, 1 failed" in result.stderr


@pytest.mark.parametrize("kind", [pa.string(), pa.binary(), pa.dictionary(pa.int32(), pa.string())], ids=str)
def test_parquet_with_every_choice(kind):
    texts = pa.array([SOUP, SOUP, SPOKEN, None, SPOKEN, SPOKEN]).cast(kind)
    pq.write_table(pa.table({"id": range(6), "text": texts}), "crawl", row_group_size=2)
    clean(f"crawl -f parquet -o out {EVERY_CHOICE}")
    table = pq.read_table("out")
    assert (table["id"].to_pylist(), table["text"].type) == ([2, 4, 5], kind)
    assert table["text"].cast(pa.string()).to_pylist() == [SPOKEN_CLEAN] * 3
    assert [row["id"] for row in rows_of(clean("crawl -f jsonl --only-prs"))] == [2, 4, 5]


@pytest.mark.parametrize(
    "save", [save_lines, lambda rows: pq.write_table(pa.Table.from_pylist(rows), "crawl")]
)
def test_a_corpus_with_no_pull_request_gives_no_rows(save):
    save([{"text": SOUP}])
    clean("crawl -f parquet -o out --only-prs")
    assert (pq.read_table("out").num_rows, clean("crawl -f jsonl --only-prs").stdout) == (0, "")


def test_the_user_is_told_of_rows_whose_addresses_stay():
    save_lines([{"text": SPOKEN}, {"text": SOUP}])
    assert "keep their text, with any e-mail" in clean("crawl -f jsonl --mask-emails").stderr
    assert "keep their text" not in clean("crawl -f jsonl --mask-emails --only-prs").stderr
