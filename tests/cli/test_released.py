"""What version 0.1.0 offered still works, and what was stored with it still opens.

That version wrote `released/surface.json`, which lists its options, names and keys. It is never made again.
"""

import json
from pathlib import Path
from typing import get_args

import pytest
import typer

import prscrape
from prscrape import model
from prscrape.cli import app

RELEASED = Path(__file__).parent / "released"
SURFACE = json.loads((RELEASED / "surface.json").read_text("utf-8"))
EVERY_SHARED_OPTION = "--fields number --require number --unresolved --no-bots -e"


@pytest.mark.parametrize("name", SURFACE["options"])
def test_every_option_takes_what_it_took(name):
    group = typer.main.get_command(app)
    command = group.get_command(None, name) if name else group
    today = {
        spelling: "flag" if option.is_flag else "values" if option.multiple else "value"
        for option in command.params
        if option.param_type_name == "option"
        for spelling in option.opts
    }
    assert SURFACE["options"][name].items() <= today.items()


@pytest.mark.parametrize(
    ("command_line", "code", "printed"),
    [
        ("< monday.txt", 0, '{"schemaVersion":1,"number":231,'),
        (f"view monday.txt -c --json {EVERY_SHARED_OPTION} -q .number", 0, "231\n"),
        (f"list monday.txt pr.html -j 1 --merge {EVERY_SHARED_OPTION} -q '.[].number'", 0, "231\n412\n"),
        (
            "list crawl.jsonl.gz --text-field page -s open -A edda-thornquist -l enhancement -B main"
            " -R larkspur-dev/trailmap -f jsonl --fields number",
            0,
            '{"number":231}\n',
        ),
        (
            "list monday.txt -f csv",
            0,
            "number,title,state,author.login,repository.nameWithOwner,baseRefName,",
        ),
        ("monday.txt -f tsv", 0, "number\ttitle\t"),
        ("monday.txt -f markdown", 0, "# Cache map tiles on disk"),
        ("monday.txt -f table", 0, "Cache map tiles on disk"),
        ("clean --json monday.txt | grep -o 'past 200 MB'", 0, "past 200 MB\n"),
        ("explain --json - < monday.txt", 0, '{"line":1,"class":"chrome","rule":'),
        ("schema --json", 0, '{\n  "$schema"'),
        ("--version", 0, "prscrape "),
        ("gone.txt", 1, ""),
        ("view dumps/classic-list.html", 1, ""),
        ("list gone.txt monday.txt -q length", 1, "1\n"),
        ("view monday.txt pr.html", 2, ""),
        ("checks.html --require labels -q .number", 3, "412\n"),
        ("monday.txt -e -q .isDraft", 4, "false\n"),
    ],
)
def test_a_command_line_gives_what_it_gave(shell, command_line, code, printed):
    result = shell(f"prscrape {command_line}")
    assert (result.returncode, result.stdout[: len(printed)]) == (code, printed)


def test_the_library_has_every_name(desk):
    assert set(SURFACE["library"]) <= set(prscrape.__all__)
    page = (desk / "monday.txt").read_bytes()
    assert [prscrape.parse(data=page)] == list(prscrape.parse_all(data=page.decode()))
    assert "Cache map tiles" in prscrape.clean(data=page)
    assert issubclass(prscrape.NotAPullRequest, prscrape.PrscrapeError)


def test_every_field_keeps_its_name_and_every_enum_its_values():
    for name, fields in SURFACE["fields"].items():
        assert set(fields) <= set(getattr(model, name).__struct_fields__)
    for name, values in SURFACE["enums"].items():
        assert set(values) <= set(get_args(getattr(model, name)))


def test_every_key_can_be_asked_for(given):
    assert given([model.PullRequest()], "--fields", ",".join(SURFACE["keys"])).exit_code == 0
