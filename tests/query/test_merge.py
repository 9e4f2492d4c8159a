import pytest
from msgspec.structs import replace

from prscrape import model
from prscrape.model import Actor, Check, Comment, Label, Page, PullRequest, Repository, Review, ReviewThread
from prscrape.query.gaps import is_whole
from prscrape.query.merge import merge
from prscrape.query.merge.items import align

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
    text = {"comments": [Comment(ANA, body="See TIDE-1")], "timeline": []}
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


CUT = ["timeline", "comments"]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("See\n#12 (comment)", "See https://github.com/o/r/pull/12#issuecomment-5"),
        ("Done in 4be1c09", "Done in `4be1c09aa31f`"),
        ("Steps\nbuild\ntest", "Steps\n\n1. build\n2. test ![chart](https://example.com/a.png)"),
        ("Report\nLog", "Report\n<details><summary>Log</summary>\n\n12 lines\n</details>"),
    ],
)
def test_text_and_html_of_a_cut_timeline_double_nothing(text, html):
    pasted = dump(comments=[Comment(ANA, body=text, created_at="2024-04-30")], partial=CUT)
    comment = Comment(ANA, body=html, created_at="2024-05-01T01:30:00Z")
    saved = dump(format="html", comments=[comment], partial=CUT)
    for pr in (joined(pasted, saved), joined(saved, pasted)):
        assert (pr.comments, conflicts(pr)) == ([comment], [])


@pytest.mark.parametrize(
    ("one", "other"), [("4be1c09", "9921627"), ("passed", "passed, but see the long log")]
)
def test_comments_that_only_look_alike_stay_apart(one, other):
    lead = "This is the nightly report on all of the builds for"
    dumps = (
        dump(format=format, comments=[Comment(ANA, body=f"{lead} {end}")], partial=CUT)
        for format, end in (("text", one), ("html", other))
    )
    assert len(joined(*dumps).comments) == 2


def test_an_event_that_text_shows_less_of_is_not_doubled():
    full = model.Event("ReferencedEvent", ANA, "2024-05-01T09:30:00Z", commit=model.CommitId("4be1c09"))
    bare = model.Event("ReferencedEvent", ANA, "2024-05-01")
    assert joined(dump(format="html", timeline=[full]), dump(timeline=[bare], partial=CUT)).timeline == [full]


def test_many_dumps_keep_every_comment_in_order_and_the_last_title():
    comments = [Comment(ANA, body="ping", url=f"{URL}#issuecomment-{n}") for n in range(100)]
    pr = joined(*(dump(title=comment.url, comments=[comment]) for comment in comments))
    assert (pr.comments, pr.title) == (comments, comments[-1].url)


def test_unloaded_comments_do_not_put_the_list_of_threads_in_doubt():
    folded = [ReviewThread("a.py", is_resolved=True)]
    conversation = dump(review_threads=folded, partial=["reviewThreads.comments"])
    for other in (
        conversation,
        dump("checks"),
        dump("files", review_threads=folded, partial=["reviewThreads"]),
    ):
        assert joined(conversation, other).page.partial == ["reviewThreads.comments"]
    loaded = dump(review_threads=[replace(folded[0], comments=[Comment(ANA, body="Why?")])])
    assert joined(conversation, loaded) == loaded


def test_a_diff_fills_in_only_for_the_same_head():
    loaded = dump("files", head_ref_oid="aaaaaaa", files=[model.File("a", 1, 0, patch="@@ -0,0 +1 @@\n+x")])
    unloaded = [model.File("a", 1, 0)]
    assert joined(loaded, dump("files", head_ref_oid="aaaaaaa", files=unloaded)).files == loaded.files
    assert joined(loaded, dump("files", head_ref_oid="bbbbbbb", files=unloaded)).files == unloaded
    assert joined(loaded, dump("files", files=[model.File("a", 2, 0)])).files[0].patch is None


def test_the_merge_box_says_which_of_the_tabs_checks_are_required():
    on_tab = Check("build", "CI", "COMPLETED", "SUCCESS", started_at="2024-05-01T09:30:00Z")
    in_box = Check("build", "CI", "COMPLETED", "SUCCESS", is_required=True)
    pr = joined(dump("checks", status_check_rollup=[on_tab]), dump(status_check_rollup=[in_box]))
    assert pr.status_check_rollup == [replace(on_tab, is_required=True)]


def test_a_commits_date_and_trailers_are_filled_in():
    rough, exact = (
        model.Commit(
            "4be1c09", committed_date=date, trailers=[model.CommitTrailer("Signed-off-by", "Ana", email)]
        )
        for date, email in (("2024-05-01", None), ("2024-05-01T09:30:00Z", "ana@example.com"))
    )
    pr = joined(dump(commits=[exact]), dump("commits", commits=[rough]))
    assert (pr.commits, conflicts(pr)) == ([exact], [])


def test_a_reviewer_who_was_asked_again_has_no_latest_review_until_the_next():
    first, second = Review(ANA, state="APPROVED", body="ok"), Review(ANA, state="COMMENTED", body="hm")
    asked = dump(reviews=[first], latest_reviews=[], review_requests=[model.Reviewer("ana")])
    assert joined(dump(reviews=[first], latest_reviews=[first]), asked).latest_reviews == []
    assert joined(asked, dump(reviews=[first, second])).latest_reviews == [second]


def test_a_pending_review_is_no_verdict():
    reviews = [Review(ANA, state="APPROVED"), Review(ANA, state="PENDING"), Review(BEN, state="PENDING")]
    pr = joined(dump(reviews=reviews), dump(reviews=reviews))
    assert pr.latest_reviews == pr.latest_opinionated_reviews == reviews[:1]


def test_the_least_trusted_format_is_the_records():
    html, text = dump(format="html"), dump("files")
    assert joined(html, text).page.format == joined(text, html).page.format == "text"


def test_stars_that_differ_between_tabs_are_no_conflict():
    pr = joined(*(dump(repository=Repository("o/r", stargazer_count=count)) for count in (5, 6)))
    assert (pr.repository.stargazer_count, conflicts(pr)) == (6, [])


@pytest.mark.parametrize(("counter", "is_current"), [(1, True), (2, True), (3, False), (None, True)])
def test_a_later_tab_that_counts_more_comments_outdates_the_conversation(counter, is_current):
    conversation = dump(comments=[Comment(ANA)], review_threads=[ReviewThread("folded.py")], reviews=[])
    page = joined(conversation, dump("checks", total_comments_count=counter)).page
    assert {is_whole(page, path) for path in ("comments", "reviews", "reviewThreads")} == {is_current}


def test_a_later_saving_that_lost_the_sidebar_puts_the_labels_in_doubt():
    assert is_whole(joined(dump(labels=[]), dump("files")).page, "labels")
    assert not is_whole(joined(dump(labels=[]), dump()).page, "labels")


def test_merging_in_two_steps_trusts_no_more_than_in_one():
    first, files, again = dump(reviews=[]), dump("files"), dump(reviews=[], partial=["reviews"])
    assert joined(joined(first, files), again) == joined(first, files, again)
    assert not is_whole(joined(first, joined(files, again)).page, "reviews")


def test_items_of_a_class_without_keys_are_paired_if_equal():
    one, two, three = map(model.Milestone, "123")
    pairs = align([one, two], [model.Milestone("2"), three], by_likeness=True, by_author=True)
    assert pairs == [(one, None), (two, two), (None, three)]
