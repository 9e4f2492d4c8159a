import json
import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import pytest

import prscrape
from prscrape import batch, errors
from prscrape.batch import Failed, Skipped, read_records
from prscrape.model import PullRequest, Source


def fake_parse_all(data):
    """A record for each line: its number, and the id of the process that parsed it."""
    for line in (data if isinstance(data, str) else data.decode()).splitlines():
        if line == "bug":
            raise KeyError("oops")
        if line == "crash":
            os._exit(3)
        if not line.isdigit():
            raise prscrape.NotAPullRequest(line)
        yield PullRequest(number=int(line), title=str(os.getpid()))


@pytest.fixture(autouse=True)
def _fake_parser(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(batch, "parse_all", fake_parse_all)


@pytest.fixture
def _forked_workers(monkeypatch):
    """Only a forked worker inherits the fake parser."""
    if sys.platform != "linux":
        pytest.skip("needs fork")
    monkeypatch.setattr(multiprocessing, "Process", multiprocessing.get_context("fork").Process)


def crawl(texts):
    Path("crawl").write_text("".join(json.dumps({"text": str(text)}) + "\n" for text in texts))
    return ["crawl"]


def summary(outcomes):
    return [outcome.number if isinstance(outcome, PullRequest) else str(outcome) for outcome in outcomes]


def test_a_bad_input_never_costs_the_others():
    for name, text in {"two": "1\n2", "prose": "prose", "half": "3\nbug", "last": "4"}.items():
        Path(name).write_text(text)
    assert summary(read_records(["two", "gone", "prose", "half", "last"])) == [
        1,
        2,
        "gone: no such file or directory",
        "prose: not a pull request page: it seems to be prose",
        3,
        "half: a bug in prscrape, please report it: KeyError: 'oops'",
        4,
    ]


def test_other_pages_are_skipped_in_a_crawl():
    skipped, failed, record = read_records(crawl(["prose", "bug", 1]))
    assert (type(skipped), type(failed), record.page.source) == (Skipped, Failed, Source("crawl", 3))


@pytest.mark.parametrize(
    ("seems", "is_hinted"), [(errors.SIGN_IN_PAGE, True), (errors.NOT_FOUND_PAGE, True), ("an issue", False)]
)
def test_a_fetched_login_wall_may_be_private(server, seems, is_hinted):
    [failed] = read_records([server.reply("/", seems.encode())])
    assert ("may be private" in failed.reason) == is_hinted


def test_nothing_is_read_before_it_is_asked_for(server):
    outcomes = read_records([server.reply("/1", b"1"), server.reply("/2", b"2")])
    assert next(outcomes).page.source == Source(url=server.url + "/1")
    assert len(server.requests) == 1


@pytest.mark.usefixtures("_forked_workers")
@pytest.mark.parametrize(
    ("pages", "jobs", "workers"), [(100, 2, 0), (500, 1, 0), (500, 2, 2), (500, None, 3)]
)
def test_only_a_large_run_starts_workers(monkeypatch, pages, jobs, workers):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: {0, 1, 2})
    records = list(read_records(crawl(range(pages)), jobs=jobs))
    assert summary(records) == list(range(pages))
    assert len({record.title for record in records} - {str(os.getpid())}) == workers


@pytest.mark.usefixtures("_forked_workers")
def test_a_page_that_kills_its_worker_is_named():
    assert summary(read_records(crawl([*range(300), "crash", 300]), jobs=2)) == [
        *range(300),
        "crawl, row 301: the worker process that was parsing it ended with exit code 3",
        300,
    ]


@pytest.mark.usefixtures("_forked_workers")
def test_closing_the_stream_ends_the_workers():
    outcomes = read_records(crawl(range(1000)), jobs=2)
    next(record for record in outcomes if record.number == 200)
    assert multiprocessing.active_children()
    outcomes.close()
    assert not multiprocessing.active_children()


def test_one_small_file_imports_nothing_heavy():
    Path("page").write_text("Some words")
    script = "import sys, prscrape.batch as batch; list(batch.read_records(['page'])); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert not {"bs4", "email", "gzip", "multiprocessing", "pyarrow", "urllib3", "warcio"} & set(
        modules.split()
    )
