"""The wording and position rules, on text."""

import pytest
from pages import TEXT_NAMES, around, records, replaced, sample, text_comment, text_page

from prscrape import clean, parse
from prscrape.pipeline import explain

LOOKS_LIKE_CHROME = ["Sign in", "Merged", "Actions", "Open", "Labels", "Conversation", "Loading", "Code"]
EVENTS = [
    ("added the bug label", "LabeledEvent", {"subjects": ["bug"]}),
    ("removed the needs info label", "UnlabeledEvent", {"subjects": ["needs info"]}),
    ("self-assigned this", "AssignedEvent", {"subjects": ["bo-renner"]}),
    ("assigned cy-okafor", "AssignedEvent", {"subjects": ["cy-okafor"]}),
    ("unassigned cy-okafor", "UnassignedEvent", {"subjects": ["cy-okafor"]}),
    (
        "requested review from cy-okafor and di-marsh",
        "ReviewRequestedEvent",
        {"subjects": ["cy-okafor", "di-marsh"]},
    ),
    (
        "removed the request for review from cy-okafor",
        "ReviewRequestRemovedEvent",
        {"subjects": ["cy-okafor"]},
    ),
    ("added this to the 2.0 milestone", "MilestonedEvent", {"subjects": ["2.0"]}),
    ("removed this from the 2.0 milestone", "DemilestonedEvent", {"subjects": ["2.0"]}),
    (
        "force-pushed the trim branch from 1a2b3c4 to 5d6e7f8",
        "HeadRefForcePushedEvent",
        {"ref": "trim", "beforeCommit": {"oid": "1a2b3c4"}, "afterCommit": {"oid": "5d6e7f8"}},
    ),
    ("merged commit 9f8e7d6 into main", "MergedEvent", {"commit": {"oid": "9f8e7d6"}, "ref": "main"}),
    ("closed this", "ClosedEvent", {}),
    ("reopened this", "ReopenedEvent", {}),
    ("deleted the trim branch", "HeadRefDeletedEvent", {"ref": "trim"}),
    ("restored the trim branch", "HeadRefRestoredEvent", {"ref": "trim"}),
    ("marked this pull request as draft", "ConvertToDraftEvent", {}),
    ("marked this pull request as ready for review", "ReadyForReviewEvent", {}),
    ("changed the base branch from next to main", "BaseRefChangedEvent", {"previous": "next"}),
    ("enabled auto-merge (squash)", "AutoSquashEnabledEvent", {}),
    ("added this pull request to the merge queue", "AddedToMergeQueueEvent", {}),
    ("locked as resolved and limited conversation to collaborators", "LockedEvent", {}),
]
PROSE = [
    "I merged commit 9f8e7d6 into main on my fork to try it.",
    "Someone closed this last year, and nobody reopened this since.",
    "cy-okafor approved these changes in a call, but has not said so here.",
    "We added the bug label because it crashes.",
    "This wants to merge 2 commits into main from trim, which is one too many.",
    "Fixed in 1a2b3c4",
    'It shows "No description provided." here.',
    *LOOKS_LIKE_CHROME,
]


@pytest.mark.parametrize("separator", [" ", "\n"], ids=["one line", "a node a line"])
@pytest.mark.parametrize(("wording", "kind", "facts"), EVENTS, ids=[event[0] for event in EVENTS])
def test_an_event_is_read_however_its_lines_break(wording, kind, facts, separator):
    [record] = records(text_page(separator.join(("@bo-renner", "bo-renner", wording, "Mar 4, 2025"))))
    [event] = record["timeline"]
    assert (event["type"], event["actor"]["login"]) == (kind, "bo-renner")
    assert {key: event[key] for key in facts} == facts
    assert record["body"] == "The description."


@pytest.mark.parametrize(
    ("wording", "state"),
    [
        ("approved these changes", "APPROVED"),
        ("requested changes", "CHANGES_REQUESTED"),
        ("reviewed", "COMMENTED"),
        ("previously approved these changes", "DISMISSED"),
    ],
)
def test_a_review_has_its_state_and_body(wording, state):
    timeline = f"bo-renner\nbo-renner {wording} Mar 4, 2025\nbo-renner left a comment\nSee the note."
    [review] = parse(text_page(timeline)).reviews
    assert (review.author.login, review.state, review.body) == ("bo-renner", state, "See the note.")


@pytest.mark.parametrize("words", PROSE)
def test_prose_that_has_an_events_or_a_buttons_words_stays_in_its_comment(words):
    body = f"First line.\n{words}\nLast line."
    record = parse(text_page(text_comment(body)))
    assert [comment.body for comment in record.comments] == [body]
    assert [event.type for event in record.timeline] == ["IssueComment"]
    assert (record.state, record.reviews, record.labels) == ("OPEN", [], [])


@pytest.mark.parametrize("words", LOOKS_LIKE_CHROME)
def test_a_title_branch_or_repository_may_read_like_chrome(words):
    name = words.replace(" ", "-")
    record = parse(text_page(title=words, base=name, head=name + "2", repository=f"acorn/{name}"))
    assert (record.title, record.state) == (words, "OPEN")
    assert (record.base_ref_name, record.head_ref_name) == (name, name + "2")
    assert record.repository.name_with_owner == f"acorn/{name}"


@pytest.mark.parametrize(
    "name", ["node-per-line-merged.txt", "markdown-clipper-open.md", "browser-copy-open.txt"]
)
def test_a_new_menu_entry_changes_nothing(name):
    page = sample(name)
    changed = replaced(
        page, "Navigation Menu", "Navigation Menu\nQuantum Workspaces\nShip at the speed of thought"
    )
    assert records(changed) == records(page)
    assert clean(changed) == clean(page)


def test_explain_names_the_rule():
    rules = {
        line.text: (line.kind, line.rule)
        for line in explain(text_page("@bo-renner bo-renner closed this Mar 4, 2025"))
    }
    assert rules["@bo-renner bo-renner closed this Mar 4, 2025"] == ("event", "ClosedEvent")
    assert rules["Navigation Menu"][0] == "chrome"
    assert rules["The description."][1] == "comment-body"


def test_a_relative_time_is_not_turned_into_a_date():
    comment = parse(sample("browser-copy-open.txt")).comments[-1]
    assert (comment.created_at, comment.when) == (None, "20 minutes ago")


def test_none_is_told_from_not_shown():
    whole = parse(text_page())
    cut = parse(text_page().partition("Sign up for free")[0])
    assert whole.labels == cut.labels == []
    assert "labels" not in whole.page.missing
    assert "labels" in cut.page.missing
    assert "comments" not in whole.page.partial
    assert "comments" in cut.page.partial


def test_a_selection_from_the_middle_has_its_comments_and_no_header():
    record = parse(text_comment("Does it keep tabs?") + text_comment("It does.", "cy-okafor"))
    assert [(c.author.login, c.body) for c in record.comments] == [
        ("bo-renner", "Does it keep tabs?"),
        ("cy-okafor", "It does."),
    ]
    assert (record.number, record.title, record.state, record.body) == (None, None, None, None)
    assert "comments" in record.page.partial


def test_a_reference_at_the_top_of_a_selection_is_no_header():
    record = parse(
        "mentioned this pull request\nMar 4, 2025\nRelease 4\n#99\nOpen\n" + text_comment("Noted.")
    )
    assert (record.number, record.title, record.state) == (None, None, None)


def test_words_whose_author_was_lost_are_kept_apart():
    record = parse(sample("main-text-merged.txt"))
    assert "What happens to stations that have no config file yet?" in record.unattributed
    assert record.comments == []


def test_front_matter_in_a_comment_starts_no_new_page():
    body = "The page starts so:\n---\ntitle: Usage\n---\nPull requests are welcome."
    assert [comment.body for comment in parse(text_page(text_comment(body))).comments] == [body]


def test_a_quoted_header_starts_no_new_page():
    body = "Compare:\nOld idea #7\nMerged\ncy-okafor merged 2 commits into main from old-idea"
    record = parse(text_page(text_comment(body)))
    assert (record.number, record.state, record.comments[0].body) == (12, "OPEN", body)


def test_hidden_items_are_counted_and_make_the_timeline_partial():
    record = parse(text_page(text_comment("One.") + "14 hidden items\nLoad more…\n" + text_comment("Two.")))
    assert [comment.body for comment in record.comments] == ["One.", "Two."]
    assert record.page.hidden_items == 14
    assert {"comments", "reviews", "timeline"} <= set(record.page.partial)
    assert [warning.code for warning in record.page.warnings] == ["hidden-items"]


@pytest.mark.parametrize("note", ["Saved on Monday", "Follow-up to #12"])
@pytest.mark.parametrize("name", TEXT_NAMES)
def test_a_note_above_a_dump_changes_nothing(name, note):
    assert records(f"{note}\n{sample(name)}") == records(sample(name))


def test_a_label_that_no_event_names_is_kept_in_doubt():
    page = text_page("@bo-renner bo-renner added the wip label Mar 4, 2025\n")
    record = parse(replaced(page, "None yet", "do-not-merge"))
    assert [label.name for label in record.labels] == ["do-not-merge"]
    assert "labels" in record.page.partial


def test_copilots_inline_comment_is_not_part_of_its_summary():
    review = "Copilot\nCopilot AI reviewed yesterday\nCopilot AI left a comment\nOne finding.\n\n"
    record = parse(text_page(review + "src/trim.py\nlimit = 80\nCopilot AI\nyesterday\nName the number.\n"))
    assert [review.body for review in record.reviews] == ["One finding."]
    [thread] = record.review_threads
    assert (thread.path, thread.comments[0].body) == ("src/trim.py", "Name the number.")


def test_a_path_above_the_reply_box_belongs_to_the_comment():
    body = "The same in\nsrc/pad.py\nand elsewhere."
    comments = f"@bo-renner bo-renner yesterday\n{body}\n@cy-okafor cy-okafor now\nYes.\n"
    thread = "src/trim.py\nlimit = 80\n" + comments
    record = parse(text_page(f"bo-renner\nbo-renner reviewed yesterday\n{thread}@di-marsh\tReply...\n"))
    assert [[comment.body for comment in thread.comments] for thread in record.review_threads] == [
        [body, "Yes."]
    ]


@pytest.mark.parametrize(
    "chrome",
    [
        "1 workflow awaiting approval\nThis workflow requires approval from a maintainer.",
        "This pull request is still a work in progress\nDraft pull requests cannot be merged.",
        "Merging is blocked\nThe base branch restricts merging to authorized users.",
        "This conversation has been locked and limited to collaborators.",
        "New changes since you last viewed\nView changes",
        "Copilot stopped work on behalf of bo-renner due to an error yesterday",
    ],
)
def test_what_github_puts_below_a_comment_is_not_part_of_it(chrome):
    record = parse(text_page(text_comment("Thanks.") + chrome))
    assert ([comment.body for comment in record.comments], record.unattributed) == (["Thanks."], [])


def test_a_title_that_an_editor_wrapped_is_whole():
    title = "Trim the names on a shelf so that none runs into the next one on\na narrow screen"
    assert parse(text_page(title=title)).title == title.replace("\n", " ")


def test_clean_keeps_a_title_that_only_the_browser_tab_had():
    assert clean(sample("markdown-crawler-closed.md")).startswith("Write logs as YAML #662\n")


def test_a_diff_ends_the_summary_above_it_in_an_extractors_text():
    text = (
        "Trim names #12\nConversation\nbo-renner left a comment\nOne doubt.\n|  |  | limit = 80 |\nWhy 80?\n"
    )
    record = parse(text)
    assert (record.reviews[0].body, record.unattributed[-1]) == ("One doubt.", "Why 80?")


@pytest.mark.parametrize(
    ("wording", "kind"),
    [
        ("force-pushed the trim branch from\n1a2b3c4\nto\n5d6e7f8", "HeadRefForcePushedEvent"),
        ("merged commit\n9f8e7d6\ninto\nmain", "MergedEvent"),
    ],
)
def test_a_signature_that_lost_its_id_takes_none_from_the_event_below(wording, kind):
    signature = "@ada-lindqvist\nTrim names\nVerified\nThis commit was signed.\nLearn about vigilant mode\n"
    record = parse(text_page(f"{signature}bo-renner\n{wording}\nMar 4, 2025"))
    assert (record.commits, [event.type for event in record.timeline]) == ([], [kind])


@pytest.mark.parametrize(
    ("later", "has_a_latest_review"),
    [
        ([], True),
        (["ada requested a review from bo"], False),
        (["ada requested a review from cy"], True),
        (["ada requested a review from bo", "ada removed the request for review from bo"], True),
        (["ada requested a review from bo", "bo approved these changes"], True),
    ],
)
def test_a_request_in_the_timeline_takes_a_latest_review_away(later, has_a_latest_review):
    sentences = ["bo requested changes", *later]
    timeline = "".join(f"@{words.split()[0]} {words} Mar 4, 2025\n" for words in sentences)
    record = parse(text_page(timeline).replace("No reviews", "@bo\nbo"))
    assert [review.author.login for review in record.latest_reviews] == ["bo"] * has_a_latest_review


def test_a_menu_between_an_avatar_and_its_head_makes_no_second_comment():
    menu = (
        "Sorry, something went wrong.\n\nQuote reply\n\n### Uh oh!\n\nThere was an error while loading.\n\n"
    )
    head = "**[bo](/bo)** commented Mar 4, 2025"
    record = parse(around(f"![@bo](https://avatars.example/u/2?s=80)\n\n{menu * 3}{head}\n\nThanks."))
    assert [(comment.author.login, comment.body) for comment in record.comments] == [("bo", "Thanks.")]


def test_a_menu_of_editors_above_the_title_is_not_its_first_line():
    editors = "Open in github.dev Open in a new github.dev tab Open in codespace"
    assert parse(text_page(title=f"{editors}\nTrim names")).title == "Trim names"


def test_the_form_for_a_new_label_gives_no_labels():
    form = "Apply labels to this pull request\nNew Label\nLabel name\nSave\nNone yet"
    assert parse(text_page().replace("None yet", form)).labels == []


def test_a_linked_issues_title_that_was_cut_at_its_code_is_not_several_issues():
    page = text_page().replace("1 participant", "Development\nMake\ntrim\nfaster\n1 participant")
    record = parse(page.replace(" commented ", "\ncommented\n"))
    assert (record.closing_issues_references, record.unattributed) == ([], ["Make trim faster"])
    assert "closingIssuesReferences" in record.page.partial + record.page.missing


def test_a_cell_below_a_reviews_summary_is_not_its_authors():
    summary = "bo left a comment\nThere was a problem hiding this comment.\nOne doubt.\n| Fixed, thanks. |"
    record = parse(text_page(summary))
    assert [review.body for review in record.reviews] == ["One doubt."]
    assert record.unattributed == ["Fixed, thanks."]


def test_a_commits_id_set_as_code_stays_in_its_event():
    record = parse(text_page("@bo bo merged commit `4be1c09` into main Mar 4, 2025"))
    assert (record.timeline[0].type, record.timeline[0].commit.oid) == ("MergedEvent", "4be1c09")


def test_a_checks_tab_that_lost_its_tab_bar_is_no_commit_message():
    header = "Trim names #12\nOpen\nada wants to merge 1 commit into main from trim\n+3 −1\n"
    record = parse(header + "Trim\n4be1c09\nSelect commit\nCI on: pull_request\nlint\ntest\n")
    assert record.page.tab == "checks"
    assert [check.name for check in record.status_check_rollup if check.workflow_name] == ["lint", "test"]
    assert [commit for commit in record.commits if commit.message_body] == []


def test_a_count_of_edits_without_their_list_takes_nothing_below_it():
    record = parse(text_page(text_comment("Edited 2 times\nThe cache is\ncreated on first use.")))
    assert record.comments[0].body == "The cache is\ncreated on first use."


def test_a_description_that_an_extractor_moved_below_the_merge_box_is_kept():
    summary = "bo left a comment\nThere was a problem hiding this comment.\nOne doubt.\n"
    record = parse(around(f"{summary}Merge info\nReview required\nThis trims every name."))
    assert "This trims every name." in record.unattributed


def test_an_inline_comment_that_lost_its_head_is_no_code():
    thread = "bo reviewed Mar 4, 2025\nsrc/trim.py\nlimit = 80\n"
    record = parse(around(thread + "There was a problem hiding this comment.\nWhy 80?"))
    assert (record.review_threads[0].diff_hunk, record.unattributed) == ("limit = 80", ["Why 80?"])


def test_a_text_browsers_marks_tell_the_old_title_from_the_new():
    record = parse(
        text_page("@bo bo changed the title [DEL:Shorten names:DEL] [INS:Trim\nnames:INS] Mar 4, 2025")
    )
    assert (record.timeline[0].previous, record.timeline[0].current) == ("Shorten names", "Trim names")


def test_code_in_a_table_that_stayed_html_is_a_threads_hunk():
    table = (
        '<table class="diff-table"><tr><td class="blob-num"><td class="blob-code">a | b &amp;&amp; c</table>'
    )
    record = parse(around(f"[src/trim.py](/acorn/shelf/pull/12/files#diff-0a1b)\n\n{table}\n"))
    assert record.review_threads[0].diff_hunk == "a | b && c"


def test_a_commit_keeps_its_message_where_a_converter_dropped_the_buttons():
    hidden = "Copy link\nAll reactions\nShow comment Hide comment\n"
    record = parse(around(f"{hidden}ada added 2 commits Mar 4, 2025\nTrim names\n4be1c09\nThey ran over."))
    assert record.commits[0].message_body == "They ran over."


@pytest.mark.parametrize(
    "when", ["an hour ago", "anhour ago", "a day ago", "about 2 hours ago", "3d ago", "last week", "just now"]
)
def test_a_relative_time_ends_a_comments_head(when):
    page = text_page(f"@cy-okafor\ncy-okafor commented {when}\nThanks.\n")
    assert [(comment.when, comment.body) for comment in parse(page).comments] == [(when, "Thanks.")]
