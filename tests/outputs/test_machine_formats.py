import csv
import io
import json

import pytest
from msgspec.structs import replace

from prscrape.model import PullRequest


def csv_rows(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def test_json_gives_back_the_exact_text_without_raw_controls(pr, viewed):
    pr = replace(pr, title="\x1b[2J\x9b31m\x7f\u202e\u2028 日本語 " + "long " * 100)
    text = viewed(pr, "json")
    assert json.loads(text) == pr.to_dict()
    assert text.removesuffix("\n").isprintable()


@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_list_is_always_an_array(pr, listed, count):
    assert json.loads(listed([pr] * count, "json", ["number"])) == [{"number": 7}] * count


@pytest.mark.parametrize("format", ["json", "jsonl", "csv", "tsv", "markdown"])
def test_a_record_is_written_before_the_next_is_read(pr, listed, capsys, format):
    def records():
        yield pr
        assert "widgets" in capsys.readouterr().out
        yield pr

    assert "widgets" in listed(records(), format)


def test_default_columns(pr, listed):
    assert listed([pr, PullRequest()], "csv").splitlines() == [
        "number,title,state,author.login,repository.nameWithOwner,baseRefName,headRefName,url",
        f"7,{pr.title},OPEN,dependabot,acme/widgets,main,fix_api,{pr.url}",
        ",,,,,,,",
    ]


def test_lists_and_objects_in_cells(pr, viewed):
    fields = ["labels", "labels.color", "author", "author.is_bot", "assignees", "reviewThreads.comments.body"]
    row = ["bug; good first issue", "d73a4a; ", "dependabot", "true", "", "Why?"]
    assert csv_rows(viewed(pr, "csv", fields)) == [fields, row]


def test_csv_survives_commas_quotes_and_line_breaks(pr, viewed):
    body = 'a, "b"\nc'
    assert csv_rows(viewed(replace(pr, body=body), "csv", ["body", "number"]))[1] == [body, "7"]


def test_a_tsv_row_is_one_line(pr, viewed):
    text = viewed(replace(pr, body="a\tb\r\nc\u2028d\\n"), "tsv", ["body", "number"])
    assert text.splitlines() == ["body\tnumber", "a\\tb\\nc\\nd\\\\n\t7"]


@pytest.mark.parametrize("format", ["csv", "tsv"])
@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@SUM(A1)", " =1"])
def test_a_cell_is_never_a_formula(pr, viewed, format, title):
    assert viewed(replace(pr, title=title), format, ["title"]).splitlines()[1] == f"'{title}"


def test_quotes_do_not_smuggle_a_formula_into_tsv(pr, viewed):
    assert viewed(replace(pr, title='"=1+1"'), "tsv", ["title"]).splitlines()[1] == '\'"=1+1"'
