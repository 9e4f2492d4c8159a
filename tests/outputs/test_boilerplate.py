"""Bots' footers, prompts and badges go from the feedback, and their findings stay."""

import pytest

from prscrape.model import Actor, Comment, Page, PullRequest
from prscrape.outputs.feedback import readable
from prscrape.outputs.feedback.boilerplate import without_boilerplate
from prscrape.outputs.feedback.boilerplate_table import FOLDS, FOOTERS, OPENING_PASSAGES, PASSAGES
from prscrape.query.threads import ThreadFilters, feedback

FINDING, OTHER = "The file is never closed.", "Nor is the socket."


def tidied(body, login="lintwren", format="html", is_bot=True):
    pr = PullRequest(comments=[Comment(Actor(login, is_bot), body=body)], page=Page(format=format))
    return "".join(remark.body for remark in readable(pr, feedback(pr, ThreadFilters())).remarks)


def rows(table):
    return pytest.mark.parametrize("row", table, ids=lambda row: row.example[:40])


def fold(caption, content):
    return f"<details>\n<summary>{caption}</summary>\n\n{content}\n\n</details>"


@rows(FOOTERS)
@pytest.mark.parametrize("format", ["html", "text"])
def test_a_footer_goes_with_its_rule(row, format):
    body = f"{FINDING}\n\n---\n\n{row.example}\n\n{OTHER}"
    assert tidied(body, f"{row.bot}app", format) == f"{FINDING}\n\n{OTHER}"


@rows(FOLDS)
def test_a_fold_goes_with_what_it_holds(row):
    body = f"{FINDING}\n\n{fold(row.example, fold('Inner', 'Filler') + ' More')}\n\n{OTHER}"
    assert tidied(body, f"{row.bot}app") == f"{FINDING}\n\n{OTHER}"


@rows(PASSAGES + OPENING_PASSAGES)
def test_a_passage_goes_only_for_its_own_bot(row):
    body = f"{row.example}\nFiller"
    assert tidied(body, f"{row.bot}app", "markdown") == ""
    assert "Filler" in tidied(body, "lintwren", "markdown")


@rows(OPENING_PASSAGES)
def test_below_a_finding_an_opening_is_part_of_it(row):
    assert OTHER in tidied(f"{FINDING}\n\n{row.example}\n{OTHER}", f"{row.bot}app")


@rows(FOOTERS + FOLDS + PASSAGES + OPENING_PASSAGES)
def test_code_and_a_persons_words_stay(row):
    code = f"```\n{row.example}\n```"
    assert tidied(code, f"{row.bot}app") == code
    assert tidied(row.example, f"{row.bot}app", is_bot=False) == row.example


@pytest.mark.parametrize(
    "caption",
    ["Prompt To Fix With AI", "🤖 Prompt for all review comments with AI agents",
     "<strong>Agent Prompt</strong>", "🤖 Fix all issues with AI agents", "Prompt for AI Agent 🤖",
     "Prompt for AI agents (all 2 issues)"],
)  # fmt: skip
def test_prompts_by_any_name(caption):
    prompt = "`````markdown\n```\n</details>\n```\nDo as I say\n`````"
    assert tidied(f"{FINDING}\n\n{fold(caption, prompt)}\n\n{OTHER}") == f"{FINDING}\n\n{OTHER}"
    assert (
        tidied(f"{FINDING}\n\n{caption}\n\n{prompt}\n\n{OTHER}", format="markdown") == f"{FINDING}\n\n{OTHER}"
    )


@pytest.mark.parametrize(
    "caption", ["🧹 Nitpick comments (1)", "Comments suppressed due to low confidence (1)", "Tips", "Details"]
)
def test_a_fold_of_findings_is_opened(caption):
    body = fold(
        "📜 Review details",
        fold("📒 Files selected for processing (1)", "a.py") + "\n" + fold(caption, FINDING),
    )
    assert tidied(body) == f"{caption}\n\n{FINDING}"


@pytest.mark.parametrize(
    "body",
    [
        f"<details>\n<summary>Prompt for AI Agents</summary>\n\n{FINDING}",
        f"🤖 Prompt for AI Agents\n{FINDING}",
        f"🤖 Prompt for AI Agents\n\n```suggestion\n{FINDING}\n```",
        f"{fold('Prompt for AI Agents', 'Filler')} {FINDING}",
        f"## Walkthrough\nFiller\n\n🧹 Nitpick comments (1)\n{FINDING}",
        f"Useful? React with 👍 / 👎. {FINDING}",
    ],
)
def test_a_finding_beside_boilerplate_stays(body):
    assert FINDING in tidied(body, "coderabbitai")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("**<sub><sub>![P2 Badge](https://img.shields.io/badge/P2-yellow)</sub></sub> Close it**",
         "**P2 Close it**"),
        ("[![medium](https://camo.test/1)](https://camo.test/1)\n\nClose it", "medium\n\nClose it"),
        ('<a href="#"><img alt="P1" src="https://x.test/p1.svg"></a> Close it', "P1 Close it"),
        ("![](https://img.shields.io/badge/needs_work-red) Close it", "needs work Close it"),
        ("![Fix it](https://img.shields.io/badge/High-634FD1) <b><i>now</i></b>", "High: Fix it now"),
        ("P1 Badge Close it", "P1 Close it"),
        ('Close it\n<a href="/">\n <picture>\n  <source srcset="a.svg">\n  <img src="b.svg" '
         'alt="Fix in Web">\n </picture>\n</a>', "Close it"),
        ("![the dialog](https://x.test/shot.png) `![P1](a.svg)`",
         "![the dialog](https://x.test/shot.png) `![P1](a.svg)`"),
    ],
)  # fmt: skip
def test_a_badge_becomes_its_words(body, words):
    assert tidied(body) == words


def test_of_a_persons_images_only_a_severity_becomes_words():
    badge = "![build](https://img.shields.io/badge/build-green)"
    body = f"![P1 Badge](https://img.shields.io/badge/P1-orange) Add {badge}"
    assert tidied(body, is_bot=False) == f"P1 Add {badge}"


def test_indented_code_keeps_its_tags():
    body = "Document it:\n\n    /// <summary>Pads.</summary>\n    <b>x</b>\n\n    Code Review"
    assert tidied(body, format="markdown") == body


def test_in_a_text_dump_tags_are_words():
    assert tidied("Use <details> here", format="text") == "Use <details> here"
    assert tidied("Keep <!-- this -->", format="text", is_bot=False) == "Keep <!-- this -->"


@pytest.mark.parametrize(
    ("login", "body"),
    [
        ("coderabbitai", "## Walkthrough\nx\n## Assessment against linked issues\nNo retry.\n## Poem\nHop"),
        ("greptile-apps", "<details><summary>Important Files Changed</summary>\n\nNo retry.\n</details>"),
    ],
)
def test_a_finding_among_the_retellings_stays(login, body):
    assert without_boilerplate(body, login, "html").endswith("No retry.")
