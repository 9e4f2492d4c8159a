"""Gates on the samples, changed in ways that must not earn a pass, or must not cost one."""

from pathlib import Path

import pytest

import prscrape
from prscrape.query.gaps import is_whole

SAMPLES = Path(__file__).parents[2] / "samples"
COUNTER = 'title="{0}" class="Counter">{0}<'
FOLDED = 'data-resolved="true"'


def sample(name, old="", new=""):
    page = (SAMPLES / name).read_text("utf-8")
    assert old in page
    return prscrape.parse(page.replace(old, new))


def result(pr, **conditions):
    [row] = prscrape.gate(pr, **conditions)
    return row.result


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("counter", "expected"), [(9, "fail"), (10, "unknown")])
def test_a_folded_thread_accounts_for_as_many_comments_as_it_states(counter, expected, order):
    conversation = sample("react-conversation.html", FOLDED, f'{FOLDED} data-hidden-comment-ids="71,72,73"')
    checks = sample("classic-checks.html", COUNTER.format(7), COUNTER.format(counter))
    assert [thread.comment_count for thread in conversation.review_threads] == [None, 3, None]
    assert result(prscrape.merge([conversation, checks][::order]), resolved=True) == expected


def test_a_sidebar_that_a_comment_typed_does_not_take_a_label_away():
    page = (SAMPLES / "browser-copy-open.txt").read_text("utf-8")
    typed = "Reviewers\nNo reviews\nAssignees\nNo one assigned\nLabels\nNone yet\nProjects\nNone yet\n"
    selection = prscrape.parse(page[: page.index("Merge info")] + typed)
    assert is_whole(selection.page, "labels")
    assert result(selection, no_labels=["enhancement"]) == "unknown"
    assert result(prscrape.parse(page), labels=["enhancement"]) == "pass"


@pytest.mark.parametrize(("branch", "head"), [("main", "4be1c09"), ("trim", None)])
def test_a_force_push_of_the_base_leaves_the_head_known(branch, head):
    pr = prscrape.parse(
        "Trim it #7\nOpen\nada wants to merge 1 commit into main from trim\n"
        "Conversation 0\nCommits 1\nChecks 0\nFiles changed 1\nConversation\n"
        "@ada\nada commented now\nIt trims.\n\n@ada\nTrim it\n4be1c09\n"
        f"@ada ada force-pushed the {branch} branch from 1111111 to 2222222 now\n"
    )
    assert pr.head_ref_oid == head
