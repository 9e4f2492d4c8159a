import json

import pytest

import prscrape
from prscrape.model import PullRequest

PR = PullRequest(number=7, title="Fix")


@pytest.mark.parametrize("arguments", [[], ["page.html"], ["--json", "page.html"], ["-"], ["view", "-"]])
def test_view_is_the_default_command(given, arguments):
    assert json.loads(given([PR], *arguments).stdout)["number"] == 7


def test_version_and_help(given):
    assert given([], "--version").stdout == f"prscrape {prscrape.__version__}\n"
    assert "Commands:" in given([], "-h").stdout


@pytest.mark.parametrize(
    ("command_line", "told"),
    [
        ("lst dumps", "Did you mean 'list'?"),
        ("view a.html b.html", "prscrape list"),
        ("view a.html --json number,title", "--fields number,title"),
        ("list --json title dumps", "--fields title"),
        ("--json=number", "--fields number"),
        ("view --fields titel", "Did you mean 'title'?"),
        ("view --require review", "Did you mean 'reviews'?"),
        ("view --require=", "empty field name"),
        ("view -q .[", "--jq: syntax error"),
        ("view -q .number[]", "--jq: Cannot iterate over number"),
        ("view -e", "--exit-status needs --jq"),
        ("view -q . -f csv", "not csv"),
        ("view --json -f csv", "contradict"),
        ("view -f yaml", "markdown"),
        ("list -s draft", "merged"),
        ("list -j 0", "--jobs"),
        ("list -R widgets", "OWNER/NAME"),
    ],
)
def test_wrong_usage_says_what_to_do(given, command_line, told):
    result = given([PR], *command_line.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert told in result.stderr


def test_an_empty_jq_expression_passes_no_gate(given):
    assert given([PR], "-e", "-q", "").exit_code == 2


@pytest.mark.parametrize(("records", "told"), [([PR, PR], "prscrape list"), ([], "no pull request")])
def test_view_needs_exactly_one_pull_request(given, records, told):
    result = given(records, "view", "page.html")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("prscrape: page.html: ")
    assert told in result.stderr


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["view", "-q", ".title, .number, {title}"], 'Fix\n7\n{"title":"Fix"}\n'),
        (["view", "--fields", "title,number", "-q", "keys_unsorted"], '["title","number"]\n'),
        (["list", "-q", "length"], "1\n"),
        (["list", "-f", "jsonl", "-q", ".number"], "7\n"),
        (["list", "-f", "jsonl", "--fields", "title", "--fields", "number"], '{"title":"Fix","number":7}\n'),
        (["view", "-f", "table", "--fields", "number,title"], "number  7\ntitle   Fix\n"),
    ],
)
def test_choosing_what_to_print(given, arguments, printed):
    assert given([PR], *arguments).stdout == printed


def test_a_raw_jq_string_cannot_steer_the_terminal(given):
    assert given([PullRequest(title="a\x1b[2J\tb")], "-q", ".title").stdout == "a␛[2J\tb\n"
