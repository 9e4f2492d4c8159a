"""A page whose parts are served one by one gives the record of the whole page."""

import re

import pytest
from cutting import Cutter, form, fragment, spans
from loopback import Reply
from tidepool import (
    HEAD,
    PULL,
    STATUSES,
    before_the_head,
    conversation,
    files,
    sample,
    served_tabs,
    status_list,
    whole_tabs,
)

import prscrape
from prscrape.query.merge import merge


def without_source(record):
    document = record.to_dict()
    del document["page"]["source"]
    return document


def failures(record):
    return [warning.message for warning in record.page.warnings if warning.code == "not-loaded"]


def path_with(site, words):
    """The address of the first reply that is asked for, of those of a kind."""
    return [path for path in site.replies if words in path][-1]


@pytest.mark.parametrize(
    "page",
    [
        sample("classic-conversation.html"),
        conversation(more_threads=3),
        whole_tabs()[PULL],
        files(),
        files().replace(")</span></span>", ")\ufeff\t</span></span>\r").replace("</tr>", "</tr>\n"),
    ],
    ids=["classic", "react", "statuses", "files", "odd-white-space"],
)
def test_one_page(site, page):
    cutter = Cutter()
    site.replies = {"/page": cutter.everything(page), **cutter.replies}
    assert len(cutter.replies) >= 4
    assert without_source(prscrape.parse(site.replies["/page"])) != without_source(prscrape.parse(page))
    assert without_source(prscrape.fetch(site.url + "/page")) == without_source(prscrape.parse(page))


@pytest.mark.parametrize("end", ["", "/files?w=1", "/checks", ".diff", "#issuecomment-1"])
def test_four_tabs(site, end):
    record = prscrape.fetch(site.pull + end)
    (whole,) = merge(map(prscrape.parse, whole_tabs().values()))
    assert without_source(record) == without_source(whole)
    assert (record.page.partial, record.page.warnings, record.page.source.url) == ([], [], site.pull + end)
    assert (len(record.review_threads), len(record.status_check_rollup), len(record.files)) == (3, 7, 3)
    assert sorted(site.paths) == sorted(site.replies)


def test_a_page_that_breaks_off_is_still_truncated(site):
    site.replies[PULL] = site.replies[PULL].partition("discussion-timeline-actions")[0]
    record = prscrape.fetch(site.pull, fields=["reviews"])
    assert "truncated" in [warning.code for warning in record.page.warnings]
    assert "reviews" in record.page.partial


def test_a_hidden_review(site):
    page, address = conversation(), f"{PULL}/reviews/4698874406"
    ((start, end),) = spans(page, '<div id="pullrequestreview-4698874406"')
    hidden = (
        '<div id="pullrequestreview-4698874406"><div class="TimelineItem"><details><summary>'
        "<h3>This comment was marked as outdated.</h3></summary>"
        f"""<div class="minimized-comment">{fragment(f'loading="lazy" src="{address}"')}</div>"""
        "</details></div></div>"
    )
    site.replies = {PULL: page[:start] + hidden + page[end:], address: page[start:end]}
    record, whole = prscrape.fetch(site.pull, fields=["reviews"]), prscrape.parse(page)
    assert (record.reviews, record.review_threads) == (whole.reviews, whole.review_threads)
    assert not {"reviews", "reviewThreads"} & set(record.page.partial)


def commit_icon(oid):
    return (
        '<batch-deferred-content data-url="/quillworks/tidepool/commits/checks-statuses-rollups">'
        f'<input type="hidden" name="oid" value="{oid}"><div class="commit-build-statuses"></div>'
        "</batch-deferred-content>"
    )


@pytest.mark.parametrize(("preview", "state"), [("successful", "SUCCESS"), ("failing", "FAILURE")])
def test_the_statuses_of_a_page_that_names_only_the_commit(site, preview, state):
    page = before_the_head(conversation(), commit_icon(HEAD))
    site.replies[PULL] = page.replace("<div><code><a href", commit_icon("0" * 40) + "<div><code><a href", 1)
    site.replies[STATUSES] = status_list(preview)
    record = prscrape.fetch(site.pull, fields=["statusCheckRollup"])
    assert (record.checks_state, len(record.status_check_rollup), record.page.partial) == (state, 7, [])
    assert [path for path in site.paths if "status-details" in path] == [STATUSES]


def test_the_statuses_are_known_by_their_address_alone(site):
    site.replies = {path: text.replace("commit-build-statuses", "new") for path, text in site.replies.items()}
    record = prscrape.fetch(site.pull, fields=["statusCheckRollup"])
    assert (len(record.status_check_rollup), record.page.partial.count("statusCheckRollup")) == (7, 0)


def test_the_statuses_of_an_earlier_commit_say_nothing_of_the_head():
    pop_up = f'<details class="commit-build-statuses"><summary></summary>{status_list()}</details>'
    record = prscrape.parse(conversation().replace("<div><code><a href", pop_up + "<div><code><a href", 1))
    assert (record.status_check_rollup, record.checks_state) == ([], None)


def test_the_head_is_known_only_once_the_hidden_items_are_loaded(site):
    site.replies[PULL] = site.replies[PULL].replace("headSha", "unknown")
    assert len(prscrape.fetch(site.pull, fields=["statusCheckRollup"]).status_check_rollup) == 7


BAD_REPLIES = {
    "HTTP 404": Reply("Not Found", 404),
    "HTTP 500": Reply("", 500),
    "asks to sign in": Reply("", 302, {"Location": "/login?return_to=x"}),
    "whole page": Reply('<!DOCTYPE html><html><title>Sign in to GitHub</title><div class="TimelineItem">'),
    "is empty": Reply(" \n"),
    "unknown markup": Reply("<new-thing>Something else</new-thing>"),
    "of unknown": Reply('{"items": []}'),
}
PARTS = {
    "timeline_more_items": "reviews",
    "more_threads": "reviewThreads",
    "/threads/": "reviewThreads.comments",
    "status-details": "statusCheckRollup",
    "partials/links": "closingIssuesReferences",
    "start_entry": "files",
    "/diffs/": "files",
    "412/files": "files",
}


@pytest.mark.parametrize(
    ("part", "reason"),
    [*((part, "HTTP 404") for part in PARTS), *(("/threads/", reason) for reason in list(BAD_REPLIES)[1:])],
)
def test_a_bad_reply_costs_only_its_own_keys(site, part, reason):
    site.replies[path_with(site, part)] = BAD_REPLIES[reason]
    record = prscrape.fetch(site.pull)
    assert PARTS[part] in record.page.partial
    assert [reason in message for message in failures(record)] == [True]
    assert (record.number, len(record.labels)) == (412, 2)
    assert not {"title", "body", "labels"} & {*record.page.partial, *record.page.missing}


@pytest.mark.parametrize(("tab", "key"), [("checks", "statusCheckRollup"), ("commits", "commits")])
@pytest.mark.parametrize("status", [403, 404, 500])
def test_a_tab_that_does_not_exist_takes_nothing_from_the_others(site, tab, key, status):
    site.replies[f"{PULL}/{tab}"] = Reply(status=status)
    record = prscrape.fetch(site.pull)
    assert (key in record.page.partial, len(failures(record))) == (status != 404, 1)


@pytest.mark.parametrize("part", ["timeline_more_items", "more_threads", "/threads/", "/diffs/"])
def test_a_reply_that_breaks_off(site, part):
    path = path_with(site, part)
    site.replies[path] = site.replies[path][:-30]
    record = prscrape.fetch(site.pull)
    assert PARTS[part] in record.page.partial
    assert "breaks off" in failures(record)[0]


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        ("timeline_more_items", r"(\d+) hidden items", r"\1,000 hidden items"),
        ("timeline_more_items", r'<form class="ajax[^>]*timeline_more_items.*?</form>\Z', ""),
        ("more_threads", "1 hidden conversations", "2 hidden conversations"),
        ("/threads/", 'comment-ids="3602881190', 'comment-ids="3602881190,77001'),
        ("status-details", "and 6 successful", "and 7 successful"),
    ],
)
def test_a_reply_that_is_short_of_its_count(site, part, old, new):
    site.replies = {path: re.sub(old, new, text) for path, text in site.replies.items()}
    record = prscrape.fetch(site.pull)
    assert PARTS[part] in record.page.partial
    assert re.search(r"\d of (its )?\d", failures(record)[0])


def event(words):
    return f'<div class="TimelineItem" id="event-1"><a class="author" href="/bo">bo</a> {words}</div>'


def links(pattern, *names):
    return " ".join(f"<a {pattern.format(name)}>{name}</a>" for name in names)


LABELS = event("added " + links('class="IssueLabel" href="/o/r/labels/{}"', *"abc") + " labels")
REQUESTS = event("requested review from " + links('href="/{}"', "al", "orgs/o/teams/docs"))
PUSH = event("force-pushed the b branch " + links('href="/o/r/commit/{}"', "4be1c09", "77aa0c1"))
REFERENCES = '<div class="TimelineItem"><div id="ref-issue-1">a</div><div id="ref-issue-2">b</div></div>'
BLOCK_OF_FOUR = '<div class="js-timeline-item">' + '<div class="TimelineItem">bo did so</div>' * 4 + "</div>"


@pytest.mark.parametrize(
    ("reply", "enough_for", "short_of"),
    [
        (LABELS, [1, 3], [4]),
        (REQUESTS, [2], [3]),
        (PUSH, [1], [2]),
        (PUSH.replace("branch", "branch 3 times,"), [3], [4]),
        (REFERENCES, [2], [3]),
        (BLOCK_OF_FOUR * 2, [2, 8], [3, 7, 9]),
    ],
    ids=["labels", "requests", "push", "pushes", "references", "blocks"],
)
def test_how_hidden_items_are_counted(site, reply, enough_for, short_of):
    item = '<div class="js-timeline-item '
    for count in (*enough_for, *short_of):
        page = conversation().replace(item, form("/more", f"{count} hidden items") + item, 1)
        site.replies = {PULL: page, "/more": reply}
        assert bool(failures(prscrape.fetch(site.pull, fields=["timeline"]))) == (count in short_of)


@pytest.mark.parametrize("following", ["{first}", "{first}&again"])
def test_a_chain_that_repeats_ends(site, following):
    first = path_with(site, "timeline_more_items")
    following = following.format(first=first)
    reply = re.sub(r'action="[^"]*timeline_more_items[^"]*"', f'action="{following}"', site.replies[first])
    site.replies |= {first: reply, following: reply}
    record = prscrape.fetch(site.pull, fields=["timeline"])
    assert len(site.paths) <= 3
    assert ("timeline" in record.page.partial, len(failures(record)), len(record.comments)) == (True, 1, 1)


def test_a_chain_without_an_end_stops_at_200_requests(site):
    row = '<div class="TimelineItem">bo did something</div>'
    site.replies[path_with(site, "timeline_more_items")] = row + form("/more/0", "9 hidden items")
    site.replies |= {f"/more/{n}": row + form(f"/more/{n + 1}", "9 hidden items") for n in range(300)}
    record = prscrape.fetch(site.pull)
    assert len(site.paths) == 200
    assert failures(record) == ["could not load hidden items: the limit of 200 requests is reached"]


def test_at_the_limit_on_requests_only_folded_threads_are_lost(site, monkeypatch):
    monkeypatch.setattr("prscrape.fetching.downloads.MOST_REQUESTS", 40)
    site.replies, site.latency = served_tabs(more_threads=50), 0.15
    record = prscrape.fetch(site.pull)
    assert (len(site.paths), record.page.partial) == (40, ["reviewThreads.comments"])


def test_the_size_limit_holds_for_the_completed_page(site, monkeypatch):
    site.replies = served_tabs(more_threads=30)
    monkeypatch.setattr("prscrape.inputs.limit.MAX_BYTES", len(conversation(more_threads=20)))
    record = prscrape.fetch(site.pull, fields=["reviewThreads"])
    assert "reviewThreads.comments" in record.page.partial
    assert "limit of 64 MiB" in failures(record)[0]


@pytest.mark.parametrize(
    "reply", [sample("classic-conversation.html"), sample("react-commits.html"), "<p>Hello</p>"]
)
def test_a_tab_that_is_another_page(site, reply):
    site.replies[f"{PULL}/files"] = reply
    record = prscrape.fetch(site.pull)
    assert (record.number, record.files, record.page.partial) == (412, [], ["files"])
    assert failures(record)[0].startswith("could not load the Files tab")


def after_a_push(page):
    return page.replace(HEAD[:7], "77aa0c1")


def test_the_head_moves_once(site):
    earlier = site.replies[PULL]
    site.replies = {after_a_push(path): after_a_push(text) for path, text in site.replies.items()}
    site.replies[PULL] = [earlier, site.replies[PULL]]
    record = prscrape.fetch(site.pull)
    assert (record.head_ref_oid[:7], record.page.partial, record.page.warnings) == ("77aa0c1", [], [])
    assert site.paths.count(PULL) == 2


@pytest.mark.parametrize("tab", ["commits", "checks", "files"])
def test_the_head_keeps_moving(site, tab):
    site.replies[f"{PULL}/{tab}"] = after_a_push(site.replies[f"{PULL}/{tab}"])
    record = prscrape.fetch(site.pull)
    assert {"commits", "files", "statusCheckRollup"} <= set(record.page.partial)
    assert "head-moved" in [warning.code for warning in record.page.warnings]
    assert (site.paths.count(PULL), record.page.has_all_check_runs) == (2, False)
