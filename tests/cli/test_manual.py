import re
import runpy
import shlex
import textwrap
from pathlib import Path

import pytest

from prscrape.model import Commit, CommitId, CommitTrailer, PullRequest, Review

DOCS = Path(__file__).parents[2] / "docs"
README = (DOCS.parent / "README.md").read_text("utf-8")
RECIPES = (DOCS / "recipes.md").read_text("utf-8")
COMMANDS = "".join(re.findall(r"```sh\n(.*?)```", RECIPES, re.DOTALL)).splitlines()
SESSION = r"^\$ (.*)\n((?:(?![$`]).*\n)*)"
APPROVAL = Review(state="APPROVED", commit=CommitId("4be1c09"))
SIGNED = Commit(trailers=[CommitTrailer("Signed-off-by", "Ana")])


def test_the_reference_pages_are_up_to_date():
    for path, text in runpy.run_path(str(DOCS / "generate.py"))["pages"]().items():
        assert path.read_text("utf-8") == text, "run: python docs/generate.py"


def test_the_picture_shows_todays_card():
    """Only its words are compared, as the markup depends on the version of Rich."""
    pictures = (DOCS / "card.svg").read_text("utf-8"), runpy.run_path(str(DOCS / "generate.py"))["card"]()
    saved, fresh = ("".join(re.findall(r">([^<\n]*)</text>", svg)).replace("&#160;", "") for svg in pictures)
    assert saved == fresh, "run: python docs/generate.py"
    assert "Cachemaptilesondisk" in saved


@pytest.mark.parametrize("page", [*DOCS.glob("*.md"), *DOCS.parent.glob("*.md")], ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        text = (page.parent / (name or page.name)).read_text("utf-8")
        headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", head).replace(" ", "-") for head in headings]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_recipe_runs(shell, command):
    result = shell(command)
    is_gate = "-e" in command.split() or command.startswith("prscrape checks")
    is_verdict = (is_gate and result.returncode == 4) or (command.startswith("diff") and result.stdout)
    assert result.returncode == 0 or is_verdict, result.stderr
    assert not re.search("Traceback|Error|[1-9] failed", result.stderr)


@pytest.mark.parametrize(("command", "output"), re.findall(SESSION, RECIPES, re.MULTILINE))
def test_a_recipe_shows_real_output(shell, command, output):
    assert shell(command, COLUMNS="80").stdout == output


@pytest.mark.parametrize(
    ("recipe", "facts", "code"),
    [
        ("headRefOid", {"head_ref_oid": "4be1c09aa", "latest_opinionated_reviews": [APPROVAL]}, 0),
        ("headRefOid", {"head_ref_oid": "9921627", "latest_opinionated_reviews": [APPROVAL]}, 4),
        (
            "headRefOid",
            {"head_ref_oid": "4be1c09", "latest_opinionated_reviews": [Review(state="APPROVED")]},
            4,
        ),
        ("headRefOid", {"latest_opinionated_reviews": [Review(state="APPROVED")]}, 4),
        ("Signed-off-by", {"commits": [SIGNED]}, 0),
        ("Signed-off-by", {"commits": [SIGNED, Commit()]}, 4),
    ],
)
def test_a_gate_of_the_recipes_tells_yes_from_no(given, recipe, facts, code):
    (command,) = (command for command in COMMANDS if recipe in command)
    assert given([PullRequest(**facts)], *shlex.split(command)[1:]).exit_code == code


def test_the_actions_step_gives_a_verdict_on_html_only(shell):
    script = textwrap.dedent(re.search(r"run: \|\n(.*?)```", RECIPES, re.DOTALL)[1])
    assert shell(script, PR_URL="pr.html").stdout in ("true\n", "false\n")
    assert shell(script, PR_URL="monday.txt").returncode in (3, 4)


@pytest.mark.parametrize(("command", "output"), re.findall(SESSION, README, re.MULTILINE))
def test_the_readme_shows_real_output(shell, command, output):
    assert shell(command.replace("samples/", "dumps/"), COLUMNS="80").stdout == output


def test_the_readmes_python_runs(monkeypatch, capsys):
    monkeypatch.chdir(DOCS.parent)
    exec(re.search(r"```python\n(.*?)```", README, re.DOTALL)[1], {})
    assert capsys.readouterr().out == "Cache map tiles on disk OPEN ['enhancement']\n"
