"""Text and Markdown pages that were once misread. `cases/cases.toml` says what each must give."""

import json
import tomllib
from pathlib import Path

import jq
import pytest
from pages import records

from prscrape import NotAPullRequest, clean, parse, parse_all

CASES = Path(__file__).with_name("cases")
TABLE = tomllib.loads((CASES / "cases.toml").read_text("utf-8"))["case"]
THREADS = "def threads: [.reviewThreads[] | [.path, [.comments[] | [.author.login, .body]]]];"


def page(name):
    return (CASES / name).read_bytes()


@pytest.mark.parametrize("case", TABLE, ids=lambda case: case["about"])
def test_a_case_gives_its_value(case):
    [record] = records(page(case["file"]))
    assert jq.first(THREADS + case["jq"], record) == json.loads(case["want"])


def test_backslashes_and_entities_change_nothing():
    assert records(page("backslash-breaks.md")) == records(page("entities.md"))


def test_a_few_rows_selected_from_a_list_are_records():
    assert [(row.number, row.title, row.author.login) for row in parse_all(page("list-rows.txt"))] == [
        (88, "Bump inkwell from 2.1.0 to 2.2.0", "dependabot"),
        (85, "Show slack water", "pim-askew"),
    ]


def test_nothing_but_chrome_is_no_record():
    with pytest.raises(NotAPullRequest, match="only the menus and notices"):
        parse(page("only-boilerplate.txt"))


def test_clean_drops_the_toolbar_of_a_files_tab():
    cleaned = clean(page("files-toolbar.md"))
    assert cleaned.startswith("List the supported harbours #60\n")
    assert "HARBOURS.md (+2 −0)" in cleaned
    assert "Dover\nBrest\nBergen\n" in cleaned
    toolbar = ("Failed to load", "Hide whitespace", "Jump to", "Open in desktop", "Clear filters", "no files")
    assert [words for words in toolbar if words in cleaned] == []


@pytest.mark.parametrize("name", ["copilot-review.txt", "threads-only.txt"])
def test_copilots_doubled_heads_and_changesets_stay_in_their_threads(name):
    record = parse(page(name))
    first = (
        "Medium\nThe number is repeated in the test, and the two can drift apart.\n\n"
        "Suggested change in tide/banner.py\n\n```\n     days = 2\n     days = WARNING_DAYS\n```"
    )
    assert record.comments == []
    assert [
        (thread.path, thread.start_line, thread.line, comment.author.login, comment.body)
        for thread in record.review_threads
        for comment in thread.comments
    ] == [
        ("tide/banner.py", 4, 5, "Copilot", first),
        ("tests/test_banner.py", 9, 11, "Copilot", "Low\nThis passes on any day of neap tide."),
    ]


def test_clean_drops_the_commit_picker_where_files_lost_their_headers():
    cleaned = clean(page("one-commit-picker.md"))
    assert cleaned.endswith("slow-cooling\n\n```\n@@ -0,0 +1,1 @@\nstep = 20\n```\n")


def test_clean_prints_one_of_two_glued_dates():
    cleaned = clean(page("glued-dates.md"))
    assert "pim-askew approved these changes Mar 10, 2025" in cleaned
    assert "2025Mar" not in cleaned


def test_a_tutorial_that_quotes_the_merge_box_is_no_record():
    with pytest.raises(NotAPullRequest):
        parse("You will see:\nPull request successfully merged and closed\nWell done.\n")
