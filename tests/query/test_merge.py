import pytest
from msgspec.structs import replace

from prscrape import model
from prscrape.model import Actor, Check, Comment, Label, Page, PullRequest, Repository, Review, ReviewThread
from prscrape.query.gaps import is_whole
from prscrape.query.merge import merge

ANA, BEN = Actor("ana"), Actor("ben")
URL = "https://github.com/o/r/pull/7"


def dump(tab="conversation", partial=(), format="text", **shown):
    """A record whose page shows these fields and no others."""
    shown = {"number": 7, "url": URL, "repository": Repository("o/r"), "schema_version": 1} | shown
    keys = zip(PullRequest.__struct_fields__, PullRequest.__struct_encode_fields__, strict=True)
    missing = [key for name, key in keys if name not in (*shown, "page")]
    return PullRequest(**shown, page=Page(tab=tab, format=format, missing=missing, partial=list(partial)))


def joined(*dumps):
    (pr,) = merge(dumps)
    return pr


def conflicts(pr):
    return [warning.message for warning in pr.page.warnings]


def test_each_dump_fills_the_gaps_of_the_others():
    pr = joined(dump(title="Fix", labels=[]), dump("checks", status_check_rollup=[Check("build")]))
    assert (pr.title, pr.status_check_rollup, pr.page.tab) == ("Fix", [Check("build")], None)
    assert all(is_whole(pr.page, path) for path in ("title", "labels", "statusCheckRollup"))
    assert "files" in pr.page.missing
    assert not conflicts(pr)


def test_nested_gaps_are_filled_too():
    starred = dump(repository=Repository("o/r", stargazer_count=5))
    starred.page.missing.extend(["repository.forkCount", "repository.visibility"])
    forked = dump(repository=Repository("o/r", fork_count=2))
    forked.page.missing.extend(["repository.stargazerCount", "repository.visibility"])
    pr = joined(starred, forked)
    assert pr.repository == Repository("o/r", stargazer_count=5, fork_count=2)
    assert [path for path in pr.page.missing if "." in path] == ["repository.visibility"]


@pytest.mark.parametrize(
    "other",
    [{"number": 8}, {"repository": Repository("o/other")}, {"url": "https://git.example.com/o/r/pull/7"}],
)
def test_different_pull_requests_stay_apart_and_in_order(other):
    assert merge([dump(), dump(**other), dump()]) == [dump(), dump(**other)]


@pytest.mark.parametrize("unknown", [{"repository": None}, {"repository": Repository()}, {"number": None}])
def test_dumps_of_unknown_origin_are_never_joined(unknown):
    assert len(merge([dump(**unknown), dump(**unknown)])) == 2


def test_a_conflict_goes_to_the_later_input_with_a_warning():
    pr = joined(dump(title="Old"), dump(title="New"))
    assert pr.title == "New"
    assert conflicts(pr) == ["title is 'Old', then 'New': the later input is kept"]


@pytest.mark.parametrize(
    ("field", "rough", "exact"),
    [
        ("created_at", "2024-05-01", "2024-05-01T09:30:00Z"),
        ("head_ref_oid", "033b3a3", "033b3a3" + "f" * 33),
        ("body", "See the docs", "See **the** [docs](https://example.com)"),
        ("title", "Retry on 503", "Retry on `503`"),
        ("author", Actor("renovate"), Actor("renovate", is_bot=True)),
    ],
)
def test_the_fuller_form_of_a_fact_wins_in_either_order(field, rough, exact):
    for first, second in ((rough, exact), (exact, rough)):
        pr = joined(dump(**{field: first}), dump(**{field: second}))
        assert (getattr(pr, field), conflicts(pr)) == (exact, [])


def test_an_exact_count_beats_its_rounding():
    rounded, exact = dump(additions=1200, partial=["additions"]), dump(additions=1185)
    assert joined(rounded, exact) == joined(exact, rounded) == exact


def test_merged_is_final():
    merged = dump(state="MERGED", is_draft=False, merged_at="2024-05-02")
    pr = joined(merged, dump(state="OPEN", is_draft=True, merged_at=None))
    assert (pr.state, pr.is_draft, pr.merged_at) == ("MERGED", False, "2024-05-02")
    assert conflicts(pr) == ["state is MERGED, then OPEN: MERGED is final"]


def test_a_reopened_pull_request_has_no_closing_time():
    assert joined(dump(state="CLOSED", closed_at="2024-05-02"), dump(state="OPEN")).closed_at is None


def test_an_open_page_cannot_vouch_for_who_merged():
    assert "mergedBy" in joined(dump(state="OPEN", merged_by=None), dump(state="MERGED")).page.missing


def test_a_later_whole_list_of_labels_replaces_an_earlier_one():
    monday = dump(labels=[Label("bug", color="ff0000"), Label("do-not-merge")])
    pr = joined(monday, dump(labels=[Label("bug")]))
    assert pr.labels == [Label("bug", color="ff0000")]
    assert conflicts(pr) == ["labels differs: the later input is kept"]


def test_a_comment_is_recognised_across_formats():
    text = Comment(ANA, body="Use foo here", when="2 days ago")
    html = Comment(ANA, body="Use `foo` here", created_at="2024-05-01T09:30:00Z", url=f"{URL}#issuecomment-1")
    pr = joined(dump(comments=[html]), dump(comments=[text, Comment(BEN, body="Done")]))
    assert pr.comments == [replace(html, when="2 days ago"), Comment(BEN, body="Done")]


def test_whole_conversations_line_up_though_formats_word_a_comment_differently():
    text = {"comments": [Comment(ANA, body="See o/r#1")], "timeline": []}
    html = dump(format="html", comments=[Comment(ANA, body="See https://github.com/o/r/pull/1")], timeline=[])
    assert joined(dump(**text), html).comments == html.comments
    assert len(joined(dump(**text, partial=["timeline"]), html).comments) == 2


def test_the_same_words_said_twice_are_two_comments():
    first, second = (Comment(ANA, body="ping", url=f"{URL}#issuecomment-{n}") for n in (1, 2))
    assert joined(dump(comments=[first]), dump(comments=[second])).comments == [first, second]
    twice = dump(comments=[Comment(ANA, body="ping")] * 2)
    assert joined(twice, twice) == twice


def test_hidden_comments_are_filled_in_at_their_place():
    one, two, three = (Comment(ANA, body=word) for word in ("one", "two", "three"))
    pr = joined(dump(comments=[one, three], partial=["comments"]), dump(comments=[one, two, three]))
    assert (pr.comments, pr.page.partial) == ([one, two, three], [])


def test_the_files_tab_loads_a_resolved_thread():
    folded = ReviewThread(".../deep/a.py", is_resolved=True)
    loaded = ReviewThread("src/deep/a.py", line=3, is_resolved=True, comments=[Comment(ANA, body="Why?")])
    assert joined(dump("files", review_threads=[loaded]), dump(review_threads=[folded])).review_threads == [
        loaded
    ]


def test_a_folded_thread_does_not_resolve_another_on_its_file():
    unresolved = ReviewThread("a.py", is_resolved=False, comments=[Comment(ANA, body="Why?")])
    pr = joined(
        dump(review_threads=[unresolved]), dump(review_threads=[ReviewThread("a.py", is_resolved=True)])
    )
    assert unresolved in pr.review_threads


def test_verdicts_are_worked_out_again():
    approval, objection = Review(ANA, state="APPROVED"), Review(ANA, state="CHANGES_REQUESTED")
    monday = dump(reviews=[approval], latest_opinionated_reviews=[approval])
    tuesday = dump(reviews=[approval, objection], latest_opinionated_reviews=[objection])
    assert joined(monday, tuesday).latest_opinionated_reviews == [objection]
    assert joined(tuesday, monday).latest_opinionated_reviews == [objection]


def test_a_check_that_runs_again_loses_its_result():
    passed, running = Check("build", "CI", "COMPLETED", "SUCCESS"), Check("build", "CI", "IN_PROGRESS")
    pr = joined(dump(status_check_rollup=[passed]), dump(status_check_rollup=[running]))
    assert pr.status_check_rollup == [running]


def test_checks_of_an_earlier_head_are_not_trusted():
    checks = dump("checks", head_ref_oid="aaaaaaa", checks_state="SUCCESS")
    assert is_whole(joined(checks, dump(head_ref_oid="aaaaaaa")).page, "checksState")
    assert not is_whole(joined(checks, dump(head_ref_oid="bbbbbbb")).page, "checksState")


def test_two_partial_lists_do_not_make_a_whole_one():
    a, b = (dump("files", files=[model.File(path)], partial=["files"]) for path in "ab")
    assert joined(a, b).page.partial == ["files"]


def test_an_earlier_whole_list_does_not_vouch_for_a_later_saving_of_the_tab():
    reviews = [Review(ANA, state="APPROVED")]
    whole = dump(reviews=reviews)
    assert not is_whole(joined(whole, dump(reviews=reviews, partial=["reviews"])).page, "reviews")
    assert is_whole(joined(whole, dump("files", reviews=reviews, partial=["reviews"])).page, "reviews")


def test_a_dismissal_is_final():
    review = Review(author=ANA, state="APPROVED", url=URL + "#pullrequestreview-1")
    pr = joined(dump(reviews=[replace(review, state="DISMISSED")]), dump(reviews=[review]))
    assert [review.state for review in pr.reviews] == ["DISMISSED"]


def test_an_odd_address_does_not_end_the_run():
    assert joined(dump(url="https://[x/o/r/pull/7")).number == 7


def test_a_suggestion_is_the_same_thread_in_html_and_in_text():
    bodies = ("Use `b`.\n\n```suggestion\nb\n```", "Use\nb\n.\nSuggested change\na\nb")
    dumps = [dump(review_threads=[ReviewThread("x.py", comments=[Comment(ANA, body=b)])]) for b in bodies]
    assert len(joined(*dumps).review_threads) == 1
