"""The audit. With a step or a rule switched off, a record gets poorer and says so. Then each check alone."""

import re
from functools import cache

import pytest
from agreement import admitted, faults
from pages import around, in_nodes, records, replaced, sample, text_comment, text_page
from test_converters import converted

from prscrape import NotAPullRequest, parse
from prscrape.classify.phrases import event_table, sentences
from prscrape.classify.phrases.event_table import Verdict
from prscrape.classify.phrases.lookup import FixedPhrases, Index
from prscrape.classify.regions import sidebar
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.timeline import walk
from prscrape.readers import undo

SAMPLES = (
    "browser-copy-open.txt", "browser-copy-draft.txt", "browser-copy-files.txt", "node-per-line-merged.txt",
    "main-text-merged.txt", "markdown-clipper-open.md", "markdown-crawler-closed.md",
    "markdown-pruned-merged.md", "classic-conversation.html", "react-conversation.html", "classic-files.html",
)  # fmt: skip
DUMPS = [(name, None) for name in SAMPLES] + [
    (name, converter)
    for name in ("classic-conversation.html", "react-conversation.html", "classic-files.html")
    for converter in ("text nodes", "markdownify", "html2text", "inscriptis")
]


def step(name):
    def switch_off(patch):
        patch.setattr(undo, "STEPS", [row for row in undo.STEPS if row.undo.__name__ != name])

    return switch_off


def unwrapping(patch):
    patch.setattr(undo, "unwrapped", lambda text, *_: (text, range(text.count("\n") + 1)))


def landmark(name):
    def switch_off(patch):
        patch.setattr(walk, "LANDMARKS", [row for row in walk.LANDMARKS if row.name != name])

    return switch_off


def wording(means):
    def switch_off(patch):
        rows = (row for row in event_table.BYLINES + event_table.BY_AN_ACTOR if row.means != means)
        for name, value in vars(Index((row.wording, row) for row in rows)).items():
            patch.setattr(sentences.VERBS, name, value)

    return switch_off


def section(heading):
    def switch_off(patch):
        rows = {words: row for words, row in sidebar.HEADINGS.rows.items() if words != heading}
        patch.setattr(sidebar, "HEADINGS", FixedPhrases(rows))

    return switch_off


RULES = {
    **{name: landmark(name) for name in (
        "marked-thread", "linked-path", "pruned-inline-byline", "pruned-sentence", "commit-row",
        "pruned-commit-row", "file-header", "thread-in-a-diff", "thread", "reference",
    )},
    **{str(means): wording(means) for means in (
        Rule.SUMMARY_BYLINE, Verdict("CHANGES_REQUESTED"), EventType.REVIEW_REQUESTED, EventType.CLOSED,
        EventType.HEAD_REF_DELETED, EventType.CROSS_REFERENCED, EventType.MILESTONED, EventType.ASSIGNED,
        EventType.UNLABELED,
    )},
    **{name: section(name) for name in ("Reviewers", "Assignees", "Projects", "Milestone", "Development")},
}  # fmt: skip
# Without these, words end up in a neighbouring item. The record must then disown that list.
MAIN_RULES = {
    **{name: landmark(name) for name in ("sentence", "inline-byline", "bare-commit-row", "phrase")},
    **{str(means): wording(means) for means in (
        EventType.MERGED, EventType.REVIEW_DISMISSED, EventType.LABELED, EventType.RENAMED_TITLE,
        Verdict("APPROVED"), Verdict("COMMENTED"), Rule.COMMENT_BYLINE, Rule.COMMITS_PUSHED,
    )},
    "Labels": section("Labels"),
}  # fmt: skip
STEPS = {
    "tags": (step("tags_as_markdown"), "classic-conversation.html", "pandoc to GFM"),
    "references": (step("inlined_references"), "classic-conversation.html", "html2text with references"),
    "references in React": (
        step("inlined_references"),
        "react-conversation.html",
        "html2text with references",
    ),
    "placeholders": (step("without_empty_brackets"), "classic-conversation.html", "pandoc to text"),
    "link numbers": (step("without_link_numbers"), "classic-conversation.html", "lynx with numbered links"),
    "unwrapping": (unwrapping, "react-conversation.html", "html2text"),
    "unwrapping an owner": (unwrapping, "classic-conversation.html", "html2text"),
    "tags in a milestone": (step("tags_as_markdown"), "react-conversation.html", "pandoc to GFM"),
    "numbers in a milestone": (
        step("without_link_numbers"),
        "react-conversation.html",
        "lynx with numbered links",
    ),
    "icons": (step("without_inline_icons"), "react-conversation.html", "pandoc to GFM"),
    "pressed comments": (step("with_comments_on_their_own_lines"), "classic-files.html", "markdownify"),
}


@cache
def dump_and_records(name, converter):
    """The dump, its record, and that of the page it was made from."""
    dump = converted(name, converter) if converter else sample(name)
    return dump, *records(dump), *records(sample(name))


def changed_by(switch_off, dumps):
    """For each dump that it changes: the record without the rule, and the faults that this adds."""
    before = [dump_and_records(*dump) for dump in dumps]
    with pytest.MonkeyPatch.context() as patch:
        switch_off(patch)
        after = [records(dump)[0] for dump, *_ in before]
    changed = [
        (record, set(faults(record, whole, dump)) - set(faults(usual, whole, dump)))
        for record, (dump, usual, whole) in zip(after, before, strict=True)
        if record != usual
    ]
    assert changed, "no dump needs it"
    return changed


def undisclosed(record, found):
    return [fault for fault in found if fault.split()[0] not in admitted(record)]


@pytest.mark.parametrize("rule", RULES)
def test_without_a_rule_a_record_is_poorer_and_not_wrong(rule):
    assert [fault for _, found in changed_by(RULES[rule], DUMPS) for fault in found] == []


@pytest.mark.parametrize("rule", MAIN_RULES)
def test_without_a_main_rule_a_record_vouches_for_nothing_wrong(rule):
    for record, found in changed_by(MAIN_RULES[rule], DUMPS):
        assert undisclosed(record, found) == []
        assert record["page"]["warnings"] or not found


@pytest.mark.parametrize("name", STEPS)
def test_without_a_readers_step_a_record_vouches_for_nothing_wrong(name):
    switch_off, *dump = STEPS[name]
    [(record, found)] = changed_by(switch_off, [dump])
    assert undisclosed(record, found) == []
    assert record["page"]["warnings"]
    if name == "unwrapping an owner":  # a single value, which is withdrawn whole
        assert "headRepositoryOwner" in record["page"]["missing"]
    else:
        assert record["page"]["partial"]


COMMIT = "@ada-lindqvist\nTrim names\n4be1c09\n"
CLOSED = "@bo bo closed this Mar 5, 2025\n"


def whole_page(timeline="", *changes):
    """A page that agrees with its counters, but for these changes."""
    page = text_page(COMMIT + "@ada-lindqvist ada-lindqvist self-assigned this Mar 3, 2025\n" + timeline)
    for old, new in changes:
        page = replaced(page, old, new)
    return page


def warnings(record):
    return [(warning.code, warning.message) for warning in record.page.warnings]


def codes(record):
    return [warning.code for warning in record.page.warnings]


def test_a_page_that_agrees_with_itself_is_not_doubted():
    record = parse(whole_page(text_comment("Thanks."), ("Conversation 0", "Conversation 1")))
    assert (warnings(record), record.unattributed) == ([], [])
    assert record.page.partial == []


@pytest.mark.parametrize(
    ("change", "path", "message"),
    [
        (("Conversation 0", "Conversation 1"), "comments", "the page counts 1 comments, but 0 were found"),
        (("merge 1 commit", "merge 2 commits"), "commits", "the page counts 2 commit(s), but 1 were found"),
        ((" Open\n", " Closed\n"), "timeline",
         "the pull request is CLOSED, but no event was found that says so"),
        (("No reviews", "@bo\nbo\nbo approved these changes"), "reviews",
         "the sidebar has a review by bo, but none was found"),
        (("No one assigned", "@cy\ncy"), "assignees", "no event was found that assigns cy"),
    ],
)  # fmt: skip
def test_a_list_is_held_against_what_the_page_says_of_it(change, path, message):
    record = parse(whole_page("", change))
    assert warnings(record) == [("miscounted", f"{message}; save the page as HTML")]
    assert path in record.page.partial


def test_a_timeline_that_is_known_to_be_short_is_not_also_miscounted():
    record = parse(whole_page("3 hidden items\nLoad more…\n", ("Conversation 0", "Conversation 3")))
    assert (codes(record), record.page.hidden_items) == (["hidden-items"], 3)


@pytest.mark.parametrize(
    ("old", "new", "key", "value"),
    [
        ("from trim", "from `trim`", "headRefName", "`trim`"),
        ("from trim", "from trim..two", "headRefName", "trim..two"),
        ("into main", "into main[7]", "baseRefName", "main[7]"),
        ("into main", "into main.lock", "baseRefName", "main.lock"),
        ("None yet", "x" * 51, "labels", "x" * 51),
    ],
)
def test_a_value_that_cannot_be_one_is_withdrawn(old, new, key, value):
    [record] = records(whole_page("", (old, new)))
    assert (record[key] or None, record["unattributed"]) == (None, [value])
    assert [warning["code"] for warning in record["page"]["warnings"]] == ["unclear-value"]
    assert key in admitted(record)


@pytest.mark.parametrize(
    ("old", "new", "value", "menu"),
    [
        ("Trim names #12", "{} #12", "[Kernel][Docs] Trim a[0][1]", "[Actions][3]"),
        ("Trim names #12", "{} #12", "Fix the [setup](#setup) link", "[Actions](actions)"),
        ("Trim names\n4be", "{}\n4be", "Keep (BUTTON) as it is", "(BUTTON) Actions"),
        ("None yet", "{}", "**bug**", "**Actions**"),
        ("1 participant", "Milestone\n{}\n1 participant", "[4]Spring", "[17]Actions"),
    ],
)
def test_a_mark_in_a_value_is_a_converters_only_if_the_menus_have_it_too(old, new, value, menu):
    page = whole_page("", (old, new.format(value)))
    assert (parse(page).unattributed, codes(parse(page))) == ([], [])
    assert value in str(records(page))
    converted = parse(replaced(page, "Actions", menu))
    assert (converted.unattributed, codes(converted)) == ([value], ["unclear-value"])


def test_a_name_whose_spaces_became_underscores_is_withdrawn():
    page = whole_page("", ("None yet", "do_not_merge"))
    assert [label.name for label in parse(page).labels] == ["do_not_merge"]
    record = parse(replaced(page, "Skip to content", "Skip_to_content"))
    assert (record.labels, record.unattributed, codes(record)) == ([], ["do_not_merge"], ["unclear-value"])


@pytest.mark.parametrize("words", ["Show comments", "Edit file", "https://example.test/a.png"])
def test_a_button_or_an_address_is_no_path(words):
    page = around(f"5 changes: 5 additions & 0 deletions 5\n{words}\n@@ -0,0 +1,5 @@\n", is_diff=True)
    assert [file.path for file in parse(page).files] == ["src/trim.py"]


def test_a_subject_that_took_in_the_message_above_is_withdrawn():
    record = parse(in_nodes("ada added 2 commits Mar 4, 2025|Trim|…|4be1c09|See|acorn/shelf#7|Pad|77d02af"))
    assert [commit.message_headline for commit in record.commits] == ["Trim", None]
    assert record.unattributed == ["See acorn/shelf#7 Pad"]
    assert "commits" in record.page.partial


def test_a_badge_is_no_name_of_a_repository():
    page = "acorn\n/ {}\nNotifications\n" + around("")
    assert parse(page.format("Public")).repository is None
    assert parse(page.format("Public\nPublic")).repository.name_with_owner == "acorn/Public"


def test_an_event_whose_sentence_ran_on_has_no_subjects():
    record = parse(whole_page("@bo bo assigned cy and (BUTTON) Mar 4, 2025\n"))
    assert (record.timeline[-1].subjects, record.unattributed) == ([], ["cy (BUTTON)"])
    assert "timeline" in record.page.partial


@pytest.mark.parametrize(
    "rest",
    [
        "**cy** _commented_ Mar 5, 2025\nNot mine.",
        "ada-lindqvist polished this Mar 5, 2025",
        "ada-lindqvist **requested** changes",
        "ada-lindqvist\ngave all of this a very thorough and most welcome polish at last\nMar 5, 2025",
    ],
)
def test_a_comment_that_runs_into_an_unread_item_ends_there(rest):
    record = parse(whole_page(text_comment(f"Thanks.\n{rest}")))
    assert (record.comments[0].body, record.unattributed) == ("Thanks.", [rest])
    assert "unread-items" in codes(record)
    assert {"comments", "timeline"} <= set(record.page.partial)


@pytest.mark.parametrize(
    "words",
    [
        "```\n**cy** _commented_ Mar 5, 2025\n```",
        "> **cy** _commented_ Mar 5, 2025",
        "stranger polished this Mar 5, 2025",
        "It says Choose a reason for hiding this comment, twice.",
    ],
)
def test_a_quotation_is_no_unread_item(words):
    record = parse(whole_page(text_comment(f"Look:\n{words}")))
    assert (record.comments[0].body, warnings(record)) == (f"Look:\n{words}", [])


def test_disguised_chrome_is_cut_from_a_comment_and_dropped():
    record = parse(whole_page(text_comment("Thanks.\n* Sorry, *something* went wrong.\nWho said this?")))
    assert record.comments[0].body == "Thanks."
    assert record.unattributed == ["* \nWho said this?"]
    assert "unread-items" in codes(record)


def test_text_of_nobody_puts_the_comments_and_reviews_in_doubt():
    record = parse(whole_page("Whose words are these?\n"))
    assert (record.unattributed, codes(record)) == (["Whose words are these?"], ["unattributed-text"])
    assert {"comments", "reviews"} <= set(record.page.partial)


def test_a_remark_in_unknown_words_is_not_taken_for_none():
    record = parse(whole_page("@bo bo warmly approved these changes Mar 4, 2025\n"))
    assert (record.reviews, codes(record)) == ([], ["unread-items"])
    assert "reviews" in record.page.partial


def test_a_thread_whose_comments_were_not_loaded_says_so():
    record = parse(whole_page("bo\nbo reviewed Mar 4, 2025\nsrc/trim.py\nOutdated\nShow resolved\n"))
    assert warnings(record) == [("unloaded-threads", "the comments of 1 review thread(s) were not loaded")]
    assert "reviewThreads.comments" in record.page.partial


def test_a_review_with_neither_summary_nor_thread_has_lost_one():
    assert "reviewThreads" in parse(whole_page("bo\nbo reviewed Mar 4, 2025\n" + CLOSED)).page.partial


def test_an_emptied_sidebar_section_shows_that_an_extractor_thinned_the_page():
    assert (
        "comments"
        in parse(
            whole_page("", ("No one assigned\nLabels\nNone yet", "cy\nLabels\nProjects\nNone yet"))
        ).page.partial
    )


def test_an_unknown_section_below_the_labels_does_not_pass_for_no_labels():
    page = replaced(sample("node-per-line-merged.txt"), "\nProjects\nNone yet", "\nRoadmap\nNone yet")
    assert "labels" in admitted(records(page)[0])


def test_an_unknown_section_below_the_assignees_holds_no_people():
    record = parse(whole_page("", ("No one assigned", "@cy\ncy\nRoadmap\nSpring")))
    assert ([who.login for who in record.assignees], record.unattributed) == (["cy"], ["Roadmap", "Spring"])
    assert "assignees" in record.page.partial


def test_markup_that_no_selector_knows_is_named():
    record = parse(re.sub("comment-body|markdown-body", "remark-text", sample("classic-conversation.html")))
    assert ("unknown-markup", "unknown markup, so read from the wording alone: comment bodies") in warnings(
        record
    )
    assert {"body", "comments"} <= set(record.page.partial)


@pytest.mark.parametrize(("badge", "unknown"), [("Open", set()), ("Closed", {"closedAt"})])
def test_what_cannot_exist_is_not_missing(badge, unknown):
    missing = parse(whole_page("", (" Open\n", f" {badge}\n"))).page.missing
    assert {"mergedAt", "mergedBy", "mergeCommit", "closedAt"} & set(missing) == unknown


def test_a_record_with_no_fact_is_a_refusal():
    with pytest.raises(NotAPullRequest, match="only the menus and notices"):
        parse("Add this suggestion to a batch that can be applied as a single commit.\n")
