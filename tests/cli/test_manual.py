import re
import runpy
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
README = (DOCS.parent / "README.md").read_text("utf-8")
RECIPES = "".join((DOCS / name).read_text("utf-8") for name in ("recipes.md", "gates.md"))
COMMANDS = "".join(re.findall(r"```sh\n(.*?)```", RECIPES, re.DOTALL)).splitlines()
SESSION = r"^\$ (.*)\n((?:(?![$`]).*\n)*)"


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
    is_gate = "-e" in command.split() or command.startswith(("prscrape checks", "prscrape gate"))
    is_verdict = (is_gate and result.returncode in (3, 4)) or (command.startswith("diff") and result.stdout)
    assert result.returncode == 0 or is_verdict, result.stderr
    assert not re.search("Traceback|Error|[1-9] failed", result.stderr)


@pytest.mark.parametrize(("command", "output"), re.findall(SESSION, RECIPES, re.MULTILINE))
def test_a_recipe_shows_real_output(shell, command, output):
    assert shell(command, COLUMNS="80").stdout == output


def test_the_actions_step_does_not_count_approvals_by_strangers(shell):
    result = shell(re.search(r"run: (.*)", RECIPES)[1], PR_URL="pr.html")
    assert (result.returncode, result.stderr.count("does not show write access")) == (3, 1)


@pytest.mark.parametrize(("command", "output"), re.findall(SESSION, README, re.MULTILINE))
def test_the_readme_shows_real_output(shell, command, output):
    assert shell(command.replace("samples/", "dumps/"), COLUMNS="80").stdout == output


def test_the_readmes_step_is_one_gate(shell):
    step = re.search(r"- run: (prscrape gate .*)", README)[1]
    result = shell(re.sub(r"\$\{\{.*\}\}", "pr.html", step) + " -q '.[].condition'")
    assert (result.returncode, result.stdout.split()) == (3, ["approvals", "resolved", "no-label"])


def test_the_readmes_python_runs(monkeypatch, capsys):
    monkeypatch.chdir(DOCS.parent)
    exec(re.search(r"```python\n(.*?)```", README, re.DOTALL)[1], {})
    assert capsys.readouterr().out == "Cache map tiles on disk OPEN ['enhancement']\n"
