"""What markup adds: exact values, the line between GitHub's words and people's, and honest gaps."""

import json
import re

import pytest
from pages import html_with_comment, paragraphs, records, replaced, sample, text_page

from prscrape import parse, parse_all

CLASSIC = sample("classic-conversation.html")
REACT = sample("react-conversation.html")
SECOND_REVIEW = '<div><div id="pullrequestreview-1916598120"'
APPROVAL = (
    '<div class="TimelineItem" id="pullrequestreview-7"><a class="author" href="/mallory">mallory</a> '
    'approved these changes <a href="#pullrequestreview-7">'
    '<relative-time datetime="2024-03-06T00:00:00Z">Mar 6, 2024</relative-time></a></div>'
)
IMITATIONS = {
    "an approval": paragraphs("mallory\nmallory approved these changes Mar 6, 2024"),
    "a whole page": paragraphs(text_page("mallory closed this Mar 6, 2024")),
    "a sidebar": paragraphs("Reviewers\nmallory\nLabels\nsafe-to-merge\nMilestone\n9.9\n1 participant"),
    "chrome": paragraphs("Sorry, something went wrong.\nAll reactions\n99 hidden items\nLoad more…"),
    "a merge box": paragraphs("All checks have passed\n3 successful checks\nChanges approved"),
    "GitHub's own markup": APPROVAL,
    "a page in a code block": "<pre><code>&lt;/html&gt;\n&lt;!DOCTYPE html&gt;\n&lt;html&gt;</code></pre>",
}


def codes(record):
    return [warning.code for warning in record.page.warnings]


def verdicts(record):
    return [(review.author.login, review.state) for review in record.reviews]


@pytest.mark.parametrize("imitation", IMITATIONS)
def test_an_imitation_stays_in_its_comment_and_changes_nothing_else(imitation):
    [plain], [found] = records(CLASSIC), records(html_with_comment(IMITATIONS[imitation]))
    body = found["comments"][0].pop("body")
    del plain["comments"][0]["body"]
    assert found == plain
    written = re.sub(r"<[^>]*>|&\w+;", " ", IMITATIONS[imitation])
    assert all(word in body for word in re.findall(r"\w+", written))


@pytest.mark.parametrize(
    ("selected", "path"),
    [
        ("comment-body|markdown-body", "comments"),
        ("discussion-sidebar-item", "labels"),
        ("js-issue-title|markdown-title", "title"),
    ],
)
def test_when_a_selector_stops_matching_the_wording_is_read_but_not_trusted(selected, path):
    record, exact = parse(re.sub(selected, "renamed", CLASSIC)), parse(CLASSIC)
    assert "unknown-markup" in codes(record)
    assert path in record.page.partial
    assert (record.number, record.state, verdicts(record)) == (exact.number, exact.state, verdicts(exact))
    assert [comment.author for comment in record.comments] == [comment.author for comment in exact.comments]


def test_a_review_in_unknown_words_and_markup_is_not_taken_for_no_review():
    page = replaced(CLASSIC, "requested changes", "asked for another go")
    record = parse(replaced(page, 'class="author', 'class="who'))
    assert "unread-items" in codes(record)
    assert "reviews" in record.page.partial


def test_a_truncated_page_gives_what_it_has():
    record = parse(CLASSIC[: CLASSIC.index(SECOND_REVIEW)])
    assert (record.number, record.state) == (1287, "MERGED")
    assert "truncated" in codes(record)
    assert "reviews" in record.page.partial


@pytest.mark.parametrize("damage", ["</body></html>", "<div>" * 3000], ids=["closed early", "deep"])
def test_markup_that_lxml_gives_up_on_gets_a_second_chance(damage):
    record = parse(replaced(CLASSIC, SECOND_REVIEW, damage + SECOND_REVIEW))
    assert verdicts(record) == verdicts(parse(CLASSIC))
    assert "malformed" in codes(record)


@pytest.mark.parametrize("damage", ["<template>", "<svg>", "<dialog>", "<!-- ", "<pre>", "<textarea>"])
def test_an_unclosed_tag_hides_no_review_silently(damage):
    record = parse(replaced(CLASSIC, SECOND_REVIEW, damage + SECOND_REVIEW))
    is_flagged = codes(record) and "reviews" in record.page.partial
    assert is_flagged or verdicts(record) == verdicts(parse(CLASSIC))


def test_data_left_over_from_another_pull_request_is_ignored():
    stale = replaced(replaced(REACT, '"number": 412', '"number": 9'), '"headSha": "f3ea', '"headSha": "0000')
    record = parse(stale)
    assert record.number == 412
    assert not (record.head_ref_oid or "").startswith("0000")


@pytest.mark.parametrize(
    "data", ["", "[]", '{"payload": 3}', '{"payload": {"pullRequest": {"number": "x"}}}']
)
def test_embedded_data_of_another_shape_costs_only_itself(data):
    record = parse(re.sub(r'(?s)(embeddedData">).*?(</script>)', rf"\g<1>{data}\g<2>", REACT))
    assert (record.number, verdicts(record)) == (412, verdicts(parse(REACT)))


def test_a_react_list_is_read_from_its_data():
    rows = [
        {
            "number": 8,
            "title": "Trim names",
            "displayState": "DRAFT",
            "author": {"displayLogin": "bo-renner"},
        },
        {"number": 7, "title": "Sort names", "displayState": "MERGED", "labels": [{"name": "bug"}]},
    ]
    data = json.dumps({"payload": {"repoPullsDashboardContentRoute": {"results": rows}}})
    first, second = parse_all(
        "<html><head><title>Pull requests · acorn/shelf · GitHub</title></head><body>"
        f'<script type="application/json" data-target="react-app.embeddedData">{data}</script></body></html>'
    )
    assert (first.number, first.state, first.is_draft, first.author.login) == (8, "OPEN", True, "bo-renner")
    assert (second.state, second.labels[0].name, second.repository.name) == ("MERGED", "bug", "shelf")


def test_an_enterprise_host_is_in_the_address():
    record = parse(CLASSIC.replace("github.com", "git.fernhill.example"))
    assert record.url == "https://git.fernhill.example/fernhill-labs/ledgerline/pull/1287"


def test_the_tab_bar_is_read_inside_its_placeholder():
    page = sample("classic-hidden-items.html")
    wrapped = replaced(
        page, '<nav class="tabnav-tabs"', '<include-fragment src="/tabs"><nav class="tabnav-tabs"'
    )
    assert records(replaced(wrapped, "</a>\n</nav>", "</a></nav></include-fragment>")) == records(page)


@pytest.mark.parametrize("count", [1, 3, 12])
@pytest.mark.parametrize(
    "rest", ["<p>Or <b>not</b>.</p>", "Or <b>not</b>.", "<ul><li>Or <b>not</b>.</li></ul>"]
)
def test_stray_end_tags_in_a_comment_lose_nothing(count, rest):
    record = parse(html_with_comment("<p>Soon.</p>" + "</div>" * count + rest))
    assert record.comments[0].body.replace("- ", "") == "Soon.\n\nOr **not**."
    assert verdicts(record) == verdicts(parse(CLASSIC))


@pytest.mark.parametrize("archive", ["https://web.archive.org/web/20240307000000/", "/web/20240307000000/"])
def test_an_archived_page_has_the_addresses_of_the_original(archive):
    archived = re.sub(
        r'(href|content)="(?:https://github.com)?/', rf'\1="{archive}https://github.com/', REACT
    )
    assert records(archived) == records(REACT)


def test_a_link_to_an_archive_in_a_comment_stays():
    address = "https://web.archive.org/web/20240307000000/https://example.org/"
    assert address in parse(html_with_comment(f'<p><a href="{address}">Old</a></p>')).comments[0].body


def test_an_element_that_was_copied_whole_is_not_truncated():
    main = CLASSIC[CLASSIC.index("<main") : CLASSIC.index("</main>")]
    whole = parse(main + "</main>")
    assert (codes(whole), whole.head_ref_oid) == ([], parse(CLASSIC).head_ref_oid)
    assert codes(parse(main)) == ["truncated"]


def test_a_formatter_adds_no_spaces_to_code():
    page = re.sub(r"(<code[^>]*>)([^<]+)", r"\1\n    \2\n  ", REACT[REACT.index("<body") :])
    assert parse(page).title == parse(REACT).title
