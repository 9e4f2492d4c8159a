"""The Overview tab. Its sample's record is in `samples/`; these are its other states."""

import re

import pytest
from pages import replaced, sample

from prscrape import clean, parse

PAGE = sample("overview.html")
ITEM = '<div data-item-type="'
END_OF_THE_LIST = "</div></section>\n<footer>"
SUBJECTS = ["Store the harvest date", "Show the age in the list", "Sort undated lots last"]
LISTS = {"comments", "reviews", "reviewThreads", "commits", "timeline"}


def unsure(record):
    return {*record.page.missing, *record.page.partial}


def with_items(change):
    top, _, rest = PAGE.partition(ITEM)
    items, _, end = rest.partition(END_OF_THE_LIST)
    return top + "".join(change([ITEM + item for item in items.split(ITEM)])) + END_OF_THE_LIST + end


def test_only_the_timeline_is_in_doubt_since_events_are_not_shown():
    assert unsure(parse(PAGE)) & LISTS == {"timeline"}


def test_the_newest_comes_last_and_replies_stay_in_order():
    record = parse(PAGE)
    assert [commit.message_headline for commit in record.commits] == SUBJECTS
    assert record.head_ref_oid == record.commits[-1].oid
    assert [comment.author.login for comment in record.comments] == ["germcheck", "noor-halvard"]
    replies = record.review_threads[-1].comments
    assert [reply.author.login for reply in replies] == ["tam-rusanen", "noor-halvard"]
    assert clean(PAGE).index(SUBJECTS[0]) < clean(PAGE).index(SUBJECTS[2])


@pytest.mark.parametrize(
    ("old", "new"), [("sort-desc", "sort-asc"), ("comments: Newest", "comments: Oldest")]
)
def test_a_list_that_has_the_oldest_first_is_not_turned_round(old, new):
    record = parse(replaced(with_items(reversed), old, new))
    assert (record.comments, record.reviews) == (parse(PAGE).comments, parse(PAGE).reviews)


@pytest.mark.parametrize("view", ["Unresolved", "Mine"])
def test_a_filtered_view_is_not_the_whole_conversation(view):
    page = replaced(PAGE, '"true">All', '"false">All').replace(f'"false">{view}', f'"true">{view}')
    assert unsure(parse(page)) >= LISTS


def test_a_list_that_has_not_been_drawn_is_not_empty():
    assert unsure(parse(with_items(lambda items: []))) >= LISTS


@pytest.mark.parametrize("words", ["Load previous comments <span>12</span>", "Show 3 more replies"])
def test_a_button_that_loads_more_puts_the_lists_in_doubt(words):
    record = parse(with_items(lambda items: [*items, f"<button>{words}</button>"]))
    assert unsure(record) >= LISTS
    assert "hidden-items" in [warning.code for warning in record.page.warnings]


@pytest.mark.parametrize(("counter", "is_whole"), [("1/2", True), ("1/3", False)])
def test_the_threads_are_held_against_the_cards_counter(counter, is_whole):
    card = f"""<section data-testid="mini-status"><strong>Comments</strong>
        <span data-testid="mini-status-count">{counter}</span></section><section aria-label="Description">"""
    record = parse(replaced(PAGE, '<section aria-label="Description">', card))
    assert ("reviewThreads" not in unsure(record)) == is_whole


def test_folded_commits_put_only_the_commits_in_doubt():
    folded = '<div data-testid="timeline-commit-group"><details><summary>2 additional commits</summary>'
    folded += "</details></div>"
    record = parse(with_items(lambda items: [*items[:-1], folded]))
    assert unsure(record) & LISTS == {"commits", "timeline"}
    assert (record.head_ref_oid, record.page.hidden_items) == (None, 2)


@pytest.mark.parametrize(
    ("words", "state"), [("requested changes", "CHANGES_REQUESTED"), ("previously approved", "DISMISSED")]
)
def test_a_verdict_stands_beside_the_name(words, state):
    assert parse(replaced(PAGE, "<span>approved", f"<span>{words}")).reviews[-1].state == state


def test_a_label_of_unknown_meaning_leaves_a_thread_neither_open_nor_resolved():
    page = replaced(
        PAGE, "Lines 40 to 41</span></h2>", 'Line 41</span></h2><span data-component="Label">Done</span>'
    )
    assert [thread.is_resolved for thread in parse(page).review_threads] == [True, None]


def test_a_closed_pull_request_from_a_fork():
    page = re.sub(r'(?s)<section aria-label="Recommended action">.*?</section>', "", PAGE)
    page = page.replace("pullMerged", "pullClosed").replace(" and merged ", " and closed ")
    page = replaced(page, ">lot-age<", ">noor-halvard:lot-age<")
    record = parse(replaced(page, "larkfield/seedbank:lot-age", "noor-halvard/seeds:lot-age"))
    assert (record.state, record.closed_at, record.merged_at) == ("CLOSED", "2026-11-18T13:05:52Z", None)
    assert (record.author.login, record.merged_by) == ("noor-halvard", None)
    assert (record.head_ref_name, record.head_repository.name_with_owner) == ("lot-age", "noor-halvard/seeds")


def test_an_open_side_panel_adds_nothing():
    panel = '<div id="docked-side-panel-content">'
    copy = PAGE[PAGE.index('<article id="issuecomment-') :].partition("</article>")[0] + "</article>"
    assert parse(replaced(PAGE, panel, panel + copy)) == parse(PAGE)


def test_a_comment_that_is_being_edited_gives_its_text_and_a_draft_gives_none():
    body = '<div class="markdown-body safe-html-box__Uwc6Al"><p>All 212 sample lots still load.</p></div>'
    editor = '<fieldset aria-disabled="false"><button>Write</button><textarea>{}</textarea></fieldset>'
    page = replaced(PAGE, body, editor.format("All _213_ load."))
    record = parse(replaced(page, "<button>Write a reply</button>", editor.format("Not sent yet")))
    assert record.comments[0].body == "All _213_ load."
    assert record.review_threads == parse(PAGE).review_threads
    assert record.unattributed == []


def test_a_labels_hidden_description_is_no_part_of_its_name():
    label = """<a href="/larkfield/seedbank/issues?q=label%3Aon-hold"><span>on-hold</span>
        <span class="sr-only">Not this season</span></a>"""
    record = parse(PAGE.replace('<span class="emptyState__116zNc">None yet</span>', label, 1))
    assert [(label.name, label.description) for label in record.labels] == [("on-hold", "Not this season")]
    assert "labels" not in unsure(record)


def test_no_description():
    page = re.sub(
        r'(?s)<div class="markdown-body.*?</ul></div>', "<em>No description provided.</em>", PAGE, count=1
    )
    assert parse(page).body == ""


def test_a_task_keeps_the_list_below_it():
    below = '<div data-testid="tasklist-item-0-1">'
    page = replaced(PAGE, below, f"<ul><li>Old <b>lots</b></li></ul>{below}")
    assert parse(page).body.endswith("- [x] Migration\n  - Old **lots**\n- [ ] Printed labels")


COPY = """Trim names - #12
Open
ada opened Mar 3, 2025
main
ada:trim
+3
-1
Lines changed: 3 additions & 1 deletion
Pull request navigation
Overview
Commits
1
 (1)
Checks
2
 (2)
Files changed
1
 (1)
Names ran over.
Comments
Skip comments
All
Unresolved
Mine
bo commented on Mar 4, 2025
bo
approved
on Mar 4, 2025
Fine by me.
Reviewers
No reviewers
Assignees
No one—assign yourself
Labels
None yet
"""


def test_a_dump_of_an_open_pull_request_has_a_button_between_its_branches():
    labelled = "Base branch:\nmain\nacorn/shelf:main\nChange base branch\nHead branch:\n"
    record = parse(replaced(COPY, "main\n", labelled))
    assert (record.base_ref_name, record.head_ref_name) == ("main", "trim")


def test_a_browsers_copy_gives_its_header_and_sidebar_and_keeps_the_rest():
    record = parse(COPY)
    assert (record.title, record.state, record.author.login) == ("Trim names", "OPEN", "ada")
    assert (record.base_ref_name, record.head_ref_name, record.created_at) == ("main", "trim", "2025-03-03")
    assert (record.commit_count, record.additions, record.labels) == (1, 3, [])
    assert unsure(record) >= LISTS | {"body"}
    assert "labels" not in unsure(record)
    assert (record.comments, record.reviews) == ([], [])
    assert "Names ran over." in record.unattributed[0]
    assert "Fine by me." in record.unattributed[0]


def test_a_description_that_is_not_drawn_takes_no_other_words():
    record = parse(re.sub(r'(?s)(<section aria-label="Description">).*?</section>', r"\1</section>", PAGE))
    assert (record.body, record.unattributed) == (None, [])
    assert record.comments == parse(PAGE).comments


def test_the_parts_are_found_under_other_labels():
    page = replaced(PAGE, 'aria-label="Description"', 'aria-label="Summary" data-hpc="true"')
    for old, button in (("Assignees", "Manage assignees"), ("Development", "Work: Link issues")):
        page = replaced(page, f"<h4><span>{old}</span>", f'<h4><button aria-label="{button}">Other</button>')
        page = replaced(page, f'aria-label="{old}"', 'aria-label="Other"')
    page = replaced(
        page, "3 participants</span></h4>\n<div>", '3 people</span></h4><div class="participants__a1">'
    )
    assert parse(replaced(page, "3 participants", "3 people")) == parse(PAGE)


@pytest.mark.parametrize(
    "status",
    [
        '<span role="img" aria-label="Awaiting requested review from ivo"></span>',
        '<span data-component="Tooltip">ivo: pending</span>',
    ],
)
def test_a_review_that_is_awaited(status):
    heading = "<span>Reviewers</span></h4>\n<div><ul>"
    record = parse(replaced(PAGE, heading, f'{heading}<li><a href="/ivo"><span>ivo</span></a>{status}</li>'))
    assert [request.login for request in record.review_requests] == ["ivo"]
    assert "reviewRequests" not in unsure(record)


def test_the_check_mark_of_the_resolve_button_resolves_nothing():
    page = replaced(PAGE, 'octicon-check-circle"', 'octicon-check"')
    assert [thread.is_resolved for thread in parse(page).review_threads] == [True, False]


def test_a_query_does_not_hide_that_a_thread_is_on_an_earlier_commit():
    page = replaced(PAGE, "#r4557702218", "?new_files_changed=true#r4557702218")
    assert [thread.is_outdated for thread in parse(page).review_threads] == [None, False]
