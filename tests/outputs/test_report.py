import pytest

from prscrape.batch import Failed, Skipped
from prscrape.cli import report
from prscrape.cli.report import Report
from prscrape.model import Source


def run(outcomes, **options):
    with Report(**options) as told:
        records = list(told.records(outcomes))
        told.sum_up()
    return records


def test_a_short_good_run_is_silent(pr, capsys):
    assert run([pr, pr], progress=True) == [pr, pr]
    assert capsys.readouterr() == ("", "")


def test_failures_are_named_and_skips_only_counted(pr, capsys):
    run([pr, Failed(Source("a\x1b[2J\n.txt"), "empty"), Skipped(Source("crawl.jsonl", 2), "an issue")])
    assert capsys.readouterr().err.splitlines() == [
        "prscrape: a␛[2J .txt: empty",
        "prscrape: 1 parsed, 1 skipped, 1 failed",
    ]


@pytest.fixture
def long_run(monkeypatch):
    monkeypatch.setattr(report, "SECONDS_BEFORE_PROGRESS", 0)
    monkeypatch.setenv("FORCE_COLOR", "1")


@pytest.mark.usefixtures("long_run")
def test_a_long_run_shows_a_bar_and_ends_with_a_count(pr, capsys):
    run([pr, Failed(Source("[/b].txt"), "empty")], progress=True)
    out, err = capsys.readouterr()
    assert out == ""
    assert "━" in err
    assert "prscrape: [/b].txt: empty\n" in err
    assert err.endswith("prscrape: 1 parsed, 0 skipped, 1 failed\n")


@pytest.mark.usefixtures("long_run")
def test_an_interrupted_run_gives_the_cursor_back(pr, capsys):
    def outcomes():
        yield pr
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(outcomes(), progress=True)
    assert "\x1b[?25h" in capsys.readouterr().err


def test_a_folder_without_pages_is_named(capsys):
    run([Skipped(Source("empty"), "no saved pages in this folder")])
    assert "empty: no saved pages in this folder" in capsys.readouterr().err
