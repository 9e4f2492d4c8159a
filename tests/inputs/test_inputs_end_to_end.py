"""Real pages, the real parser and the real command."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

import prscrape
from prscrape.batch import read_records
from prscrape.model import PullRequest

SAMPLES = Path(__file__).parents[2] / "samples"
SAVED = Path(__file__).parent / "saved"
DUMP = (SAMPLES / "browser-copy-open.txt").read_text("utf-8")
HTML = (SAMPLES / "classic-conversation.html").read_text("utf-8")


def run(*arguments, **options):
    command = [sys.executable, "-m", "prscrape", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)


@pytest.mark.parametrize("page", [DUMP, HTML], ids=["text", "html"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_the_same_record_in_any_encoding_packed_or_not(page, encoding):
    saved = page.encode(encoding)
    assert prscrape.parse(saved) == prscrape.parse(gzip.compress(saved)) == prscrape.parse(page)


def test_windows_1252_under_githubs_utf8_meta_tag():
    page = HTML.replace("fix date parsing", "très à côté")
    record = prscrape.parse(page.encode("cp1252", "xmlcharrefreplace"))
    assert record.title.endswith("très à côté")
    assert record == prscrape.parse(page)


def test_chromium_and_wget_saved_the_same_pull_requests():
    names = ["chromium-classic.mhtml.gz", "chromium-react.mhtml.gz", "wget.warc.gz"]
    outcomes = read_records([str(SAVED / name) for name in names])
    records = [outcome.to_dict() for outcome in outcomes if isinstance(outcome, PullRequest)]
    assert [record["number"] for record in records] == [1287, 412, 1287, 412]
    for snapshot, served in zip(records[:2], records[2:], strict=True):
        # A snapshot has no scripts, so it may lack what only their JSON holds, but then it says so.
        differing = {key for key in served if snapshot[key] != served[key]}
        assert differing <= {"page", *snapshot["page"]["missing"]}


def test_rows_that_are_no_pull_requests_are_counted_not_errors():
    result = run("list", SAVED / "wget.warc.gz")
    assert (result.returncode, [pr["page"]["source"]["row"] for pr in json.loads(result.stdout)]) == (
        0,
        [3, 11],
    )
    assert "3 skipped" in result.stderr


def test_a_url(server):
    url = server.reply("/pull/1287", HTML.encode())
    record = json.loads(run(url).stdout)
    assert (record["number"], record["page"]["source"]["url"]) == (1287, url)


def test_workers_print_what_one_process_does_around_a_bad_row(tmp_path):
    rows = [json.dumps({"page": DUMP, "url": f"https://example.test/{n}"}) for n in range(200)]
    rows[150] = rows[150][:99]
    crawl = tmp_path / "crawl"
    crawl.write_text("\n".join(rows))
    alone = run("list", "--text-field", "page", "-j", "1", input=crawl.read_text())
    with crawl.open() as file:
        pooled = run("list", "--text-field", "page", "-j", "2", stdin=file)
    assert (pooled.returncode, pooled.stdout, pooled.stderr) == (1, alone.stdout, alone.stderr)
    assert len(json.loads(pooled.stdout)) == 199
    assert "standard input, row 151: not valid JSON" in pooled.stderr


@pytest.mark.parametrize("command", ["view", "clean"])
def test_a_binary_file_is_refused_by_name(tmp_path, command):
    (tmp_path / "pr.html").write_bytes(b"%PDF-1.7\n")
    result = run(command, "pr.html", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert "pr.html: not a pull request page: it seems to be a binary file (a PDF document)" in result.stderr
