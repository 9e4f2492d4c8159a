import json
import os
from types import SimpleNamespace

import pytest

import prscrape
from prscrape.cli import main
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
        ("status a.html", "No such command or file 'status'. The commands are view, list, threads"),
        ("ls a.html --json", "Did you mean 'list'?"),
        ("--json list a.html", "The command comes first"),
        ("threads a.html b.html", "--merge"),
        ("view --json number,titel", "Did you mean 'title'?"),
        ("checks --fields buckt", "Did you mean 'bucket'?"),
        ("threads --fields title", "no field 'title'"),
        ("threads --path=", "cannot be empty"),
        ("diff --stat --name-only", "contradict"),
        ("view -f parquet", "for list and clean"),
        ("list -f parquet", "needs --output"),
        ("list -f parquet -o out --fields number", "fixed schema"),
        ("list -L 0", "--limit"),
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
        (["a.html", "--json", "number,title"], '{"number":7,"title":"Fix"}\n'),
        (["--json=number"], '{"number":7}\n'),
        (["list", "--json", "author.login", "dumps", "-q", ".[]"], '{"author":null}\n'),
        (["--json", "title.txt", "-q", ".page.source.path"], "title.txt\n"),
        (["list", "-f", "md", "--fields", "number"], "| number |\n| --- |\n| 7 |\n"),
        (["-q", "9007199254740993, [9007199254740993] # exact"], "9007199254740993\n[9007199254740993]\n"),
        (["list", "-f", "jsonl", "-q", ".number"], "7\n"),
        (["list", "-f", "jsonl", "--fields", "title", "--fields", "number"], '{"title":"Fix","number":7}\n'),
        (["view", "-f", "table", "--fields", "number,title"], "number  7\ntitle   Fix\n"),
    ],
)
def test_choosing_what_to_print(given, arguments, printed):
    assert given([PR], *arguments).stdout == printed


def test_a_raw_jq_string_cannot_steer_the_terminal(given):
    assert given([PullRequest(title="a\x1b[2J\tb")], "-q", ".title").stdout == "a␛[2J\tb\n"


def test_a_file_named_like_a_field_is_a_file(shell):
    assert shell("cp monday.txt title; prscrape --json title -q .number").stdout == "231\n"


@pytest.mark.parametrize(
    ("script", "printed"),
    [
        ("prscrape ./checks -q type", "object"),
        (": | prscrape checks 2>&1", "prscrape: standard input"),
        ("prscrape checks checks -q type", "array"),
        ("prscrape checks -q type < checks.html", "array"),
        ("cat checks.html | prscrape checks -q type", "array"),
        ("prscrape checks -h", "Usage: prscrape checks"),
    ],
)
def test_a_commands_name_is_the_command_even_if_a_file_has_it(shell, script, printed):
    assert shell(f"cp checks.html checks; {script}").stdout.startswith(printed)


def test_on_windows_only_inputs_are_expanded(desk, monkeypatch, capsys):
    monkeypatch.chdir(desk)
    monkeypatch.setattr("prscrape.cli.prepare_streams", lambda: None)
    monkeypatch.setattr("prscrape.cli.options.IS_WINDOWS", True)
    monkeypatch.setattr("typer.core.os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setenv("file", "not for jq")
    monkeypatch.setattr(
        "sys.argv", ["prscrape", "list", "*day.txt", "-q", ".[].page.source as $file | $file.path"]
    )
    with pytest.raises(SystemExit):
        main()
    assert capsys.readouterr().out == "monday.txt\ntuesday.txt\n"
