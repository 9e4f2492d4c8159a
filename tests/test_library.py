"""The library gives what the commands print."""

import json
import pickle
import re
from pathlib import Path

import lxml.html
import msgspec
import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

import prscrape
from prscrape import model
from prscrape.cli import app

ROOT = Path(__file__).parents[1]
CONVERSATION, FILES, CHECKS, CUT_FILES = (
    ROOT / "samples" / f"{name}.html"
    for name in ("react-conversation", "react-files", "classic-checks", "classic-files")
)


def printed(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("command", "page", "call"),
    [
        ("view", CONVERSATION, lambda pr: pr),
        ("gate", CONVERSATION, prscrape.gate),
        (
            "gate --approvals 2 --no-label wip",
            CONVERSATION,
            lambda pr: prscrape.gate(pr, approvals=2, no_labels="wip"),
        ),
        ("threads --no-outdated", CONVERSATION, lambda pr: prscrape.threads(pr, no_outdated=True)),
        ("checks --no-statuses", CHECKS, lambda pr: prscrape.checks(pr, no_statuses=True)),
    ],
)
def test_rows(command, page, call):
    assert msgspec.to_builtins(call(prscrape.parse(page))) == json.loads(printed(*command.split(), page))


@pytest.mark.parametrize(
    ("command", "page", "call"),
    [
        ("view -f md", CONVERSATION, prscrape.markdown),
        ("threads -f md", CONVERSATION, prscrape.digest),
        ("diff -e docs", FILES, lambda pr: prscrape.diff(pr, exclude="docs")),
        ("diff", CUT_FILES, lambda pr: prscrape.diff(pr, partial=True)),
    ],
)
def test_text(command, page, call):
    assert call(prscrape.parse(page)) == printed(*command.split(), page) != ""


def test_rows_come_with_their_verdict_and_doubts():
    pr = prscrape.parse(CHECKS)
    assert (prscrape.checks(pr).result, prscrape.checks(pr, required=True).result) == ("fail", "unknown")
    assert prscrape.threads(pr) == []
    assert "does not show the review threads" in prscrape.threads(pr).doubts[0]


def test_half_a_patch_is_an_error():
    with pytest.raises(prscrape.PrscrapeError, match=r"tests/test_upload\.py: the diff is not on the page"):
        prscrape.diff(prscrape.parse(CUT_FILES))


def test_merge():
    merged = prscrape.merge(map(prscrape.parse, (FILES, CONVERSATION)))
    assert merged.to_dict() == json.loads(printed("view", "--merge", FILES, CONVERSATION))
    for records in ([], [merged, prscrape.parse(ROOT / "samples" / "browser-copy-open.txt")]):
        with pytest.raises(prscrape.PrscrapeError):
            prscrape.merge(records)


@pytest.mark.parametrize("page", sorted((ROOT / "samples").glob("*.html")), ids=lambda page: page.name)
def test_a_tree_gives_what_its_bytes_give(page):
    text = page.read_text("utf-8")
    root = lxml.html.document_fromstring(text)
    for tree in (BeautifulSoup(text, "lxml"), BeautifulSoup(text, "html.parser"), root, root.getroottree()):
        assert list(prscrape.parse_all(tree)) == list(prscrape.parse_all(text))


def test_an_lxml_tree_of_bytes_that_name_no_charset():
    page = re.sub(rb"<meta charset[^>]*>", b"", CONVERSATION.read_bytes()).replace(
        b"</p>", " ñ−🚢</p>".encode()
    )
    assert prscrape.parse(lxml.html.document_fromstring(page)) == prscrape.parse(page)


def test_a_soup_that_lost_indentation_gives_no_patch():
    page = re.sub(r"(diff-text-inner[^>]*>)( {2,})", r"\1\2<span></span>", FILES.read_text("utf-8"))
    assert prscrape.diff(prscrape.parse(page))
    record = prscrape.parse(BeautifulSoup(page, "lxml"))
    assert not any(file.patch for file in record.files)
    with pytest.raises(prscrape.PrscrapeError, match="Beautiful Soup has shrunk"):
        prscrape.diff(record)


@pytest.mark.parametrize("empty", [{"author": ""}, {"paths": [""]}])
def test_an_empty_filter_does_not_hide_every_thread(empty):
    with pytest.raises(ValueError, match="cannot be empty"):
        prscrape.threads(prscrape.parse(CONVERSATION), **empty)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("https://github.com/o/r/pull/7\n", "prscrape.fetch"),
        ("o/r#7", "prscrape.fetch"),
        ("Fix it · Pull Request #7 · o_r.html", "pathlib.Path"),
        ("./checks", "pathlib.Path"),
    ],
)
def test_a_string_that_only_names_a_page(text, advice):
    for function in (prscrape.parse, prscrape.clean):
        with pytest.raises(prscrape.NotAPullRequest, match=advice):
            function(text)


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.html", "such file"), ("pyproject.toml", "not a pull request")]
)
def test_an_error_names_the_file(name, cause):
    with pytest.raises(prscrape.PrscrapeError, match=f"(?i){name}: .*{cause}") as raised:
        prscrape.parse(ROOT / name)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_any_other_type_is_named():
    with pytest.raises(TypeError, match="not NoneType"):
        prscrape.parse(None)


@pytest.mark.parametrize(
    "record", [[], {}, {"number": 7}, {"schemaVersion": 2}, {"schemaVersion": 1, "x": print}]
)
def test_from_dict_takes_whole_records_only(record):
    with pytest.raises(prscrape.PrscrapeError):
        prscrape.PullRequest.from_dict(record)


def test_every_class_of_the_record_is_exported():
    classes = {name for name, it in vars(model).items() if it in model.Record.__subclasses__()}
    assert classes <= {name for name in prscrape.__all__ if getattr(prscrape, name)}


def test_the_manuals_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(re.search(r"```python\n(.*?)```", Path("docs/library.md").read_text("utf-8"), re.DOTALL)[1], {})
    assert capsys.readouterr().out.startswith("Retry uploads")
