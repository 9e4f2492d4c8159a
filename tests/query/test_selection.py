import pytest

from prscrape.model import Actor, Comment, Event, Label, Page, PullRequest, Repository, Review, ReviewThread
from prscrape.query.filters import Filters, Verdict
from prscrape.query.gaps import is_whole
from prscrape.query.paths import known_paths, nearest_path, select, values_at
from prscrape.query.trim import without_bots, without_resolved

ANA, BOT = Actor("ana"), Actor("dependabot", is_bot=True)
PR = PullRequest(
    number=7,
    state="MERGED",
    author=BOT,
    base_ref_name="main",
    repository=Repository("Acme/Widgets"),
    labels=[Label("bug"), Label("UI")],
)


def test_selection_keeps_the_order_and_the_nesting():
    chosen = select(PR.to_dict(), ["labels.name", "author.login", "number", "mergedBy.login"])
    assert list(chosen.items()) == [
        ("labels", [{"name": "bug"}, {"name": "UI"}]),
        ("author", {"login": "dependabot"}),
        ("number", 7),
        ("mergedBy", None),
    ]


def test_a_whole_object_includes_its_parts():
    assert select(PR.to_dict(), ["author.login", "author"]) == {"author": PR.to_dict()["author"]}


def test_every_known_path_can_be_looked_up():
    assert "reviewThreads.comments.author.is_bot" in known_paths()
    assert all(isinstance(values_at(PR.to_dict(), path), list) for path in known_paths())


@pytest.mark.parametrize(("typed", "meant"), [("titel", "title"), ("head_ref_name", "headRefName")])
def test_the_nearest_path(typed, meant):
    assert nearest_path(typed) == meant


@pytest.mark.parametrize(
    ("path", "whole"),
    [
        ("labels", False),
        ("labels.name", False),
        ("repository", False),
        ("repository.name", True),
        ("commits", False),
        ("commitCount", True),
    ],
)
def test_a_gap_counts_above_and_below_its_path(path, whole):
    assert is_whole(Page(missing=["labels", "repository.forkCount"], partial=["commits"]), path) is whole


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        (Filters(), True),
        (Filters(state="merged", base="main", repository="acme/widgets"), True),
        (Filters(state="closed"), False),
        (Filters(base="Main"), False),
        *((Filters(author=login), True) for login in ("dependabot", "app/dependabot", "Dependabot[bot]")),
        (Filters(author="ana"), False),
        (Filters(labels=("bug", "ui")), True),
        (Filters(labels=("bug", "docs")), False),
    ],
)
def test_filters(filters, kept):
    assert filters.judge(PR) == Verdict(kept)


def test_a_filter_on_what_the_page_does_not_show_is_undecided():
    pr = PullRequest(state="OPEN", page=Page(missing=["labels", "author"]))
    assert Filters(author="ana", labels=("bug",)).judge(pr) == Verdict(False, ("author", "labels"))
    assert Filters(state="merged", labels=("bug",)).judge(pr) == Verdict(False)


def test_only_threads_known_to_be_resolved_are_left_out():
    pr = PullRequest(review_threads=[ReviewThread(is_resolved=known) for known in (True, False, None)])
    assert [thread.is_resolved for thread in without_resolved(pr).review_threads] == [False, None]


def test_bots_are_left_out_but_their_verdicts_stand():
    objection = Review(BOT, state="CHANGES_REQUESTED")
    mixed, unloaded = ReviewThread(comments=[Comment(BOT), Comment(ANA)]), ReviewThread()
    pr = without_bots(
        PullRequest(
            comments=[Comment(BOT), Comment(ANA), Comment()],
            reviews=[objection],
            latest_opinionated_reviews=[objection],
            review_threads=[ReviewThread(comments=[Comment(BOT)]), mixed, unloaded],
            timeline=[Event("IssueComment", BOT), Event("LabeledEvent", BOT)],
        )
    )
    assert (pr.comments, pr.reviews) == ([Comment(ANA), Comment()], [])
    assert pr.review_threads == [mixed, unloaded]
    assert pr.timeline == [Event("LabeledEvent", BOT)]
    assert pr.latest_opinionated_reviews == [objection]
