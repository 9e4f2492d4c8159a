"""What people typed is read as it is, even where it looks like GitHub's words, prose or code."""

import pytest
from pages import FOOTER, TOP, copied, crawled, extracted, in_nodes, text_page
from timelines import BO, CLOSED, PUSH, REVIEW, WHY

from prscrape import parse

SUBJECTS = ["Loading", "Revert", "Draft", "Delete file", "Apply suggestion", "code reviewed", "Add a comment"]
SUBJECTS += ["Initial commit"]
IN_A_FOLDER = [
    "docs/Read me first.md", "img/it's here.png", "bin/build (old, 2019).sh", "app/[a][b]/page.tsx",
    "routes/(app).tsx", "tmpl/{{.Name}}/main.go", "data/year=2025/a.parquet", "...ng folder/With Space.cs",
]  # fmt: skip
UNUSUAL = ["My Project/App Delegate.swift", "1. Two Sum.cpp", "file (1).txt", "ls.1", "#notes.md"]
SUMMARY = f"{REVIEW}bo left a comment\nOne doubt.\n\n"


@pytest.mark.parametrize("subject", SUBJECTS)
@pytest.mark.parametrize(
    "page",
    [
        copied(f"{PUSH}@ada\nSUBJECT\n4be1c09\n@ada\nSUBJECT\n77d02af\n{CLOSED}"),
        in_nodes(f"{PUSH}SUBJECT|Loading|4be1c09|SUBJECT|77d02af|{CLOSED}"),
    ],
    ids=["copied", "in nodes"],
)
def test_a_subject(page, subject):
    record = parse(page.replace("SUBJECT", subject))
    assert [commit.message_headline for commit in record.commits] == [subject, subject]


@pytest.mark.parametrize("subject", ["Sign in", "TODO:", "Undo the last commit"])
def test_a_subject_that_reads_as_if_it_led_up_to_its_id(subject):
    record = parse(copied(f"{PUSH}@ada\n{subject}\n4be1c09\n@ada\n{subject}\n77d02af\n{CLOSED}"))
    assert [commit.message_headline for commit in record.commits] == [subject, subject]


@pytest.mark.parametrize("path", [*IN_A_FOLDER, *UNUSUAL, "gradlew"])
@pytest.mark.parametrize("below", ["limit = 80\n", "Outdated\nlimit = 80\n"])
def test_a_path_above_its_code(path, below):
    record = parse(copied(f"{SUMMARY}{path}\n{below}{WHY}"))
    assert [(thread.path, thread.diff_hunk) for thread in record.review_threads] == [(path, "limit = 80")]
    assert record.reviews[0].body == "One doubt."


@pytest.mark.parametrize("path", IN_A_FOLDER)
def test_the_path_of_a_folded_thread(path):
    assert [thread.path for thread in parse(copied(f"{SUMMARY}{path}\n{CLOSED}")).review_threads] == [path]


@pytest.mark.parametrize(
    "words",
    [
        "See src/trim.py",
        "src/trim.py should import pad.py",
        "and/or drop trim.py",
        "https://example.org/a b.md",
    ],
)
def test_a_sentence_that_ends_in_a_files_name_is_no_path(words):
    record = parse(copied(f"{SUMMARY}{words}\n{CLOSED}"))
    assert (record.review_threads, record.reviews[0].body) == ([], f"One doubt.\n\n{words}")


@pytest.mark.parametrize(
    "body",
    [
        "Error handling is missing.",
        "Failure is silent",
        "View changes first.",
        "low\nOutdated\ndocs are worse.",
    ],
)
def test_a_comment_that_starts_like_a_button(body):
    record = parse(copied(f"{BO}{body}\n{REVIEW}src/trim.py\n@bo bo Mar 4, 2025\n{body}\n{CLOSED}"))
    [comment], [thread] = record.comments, record.review_threads
    assert [(each.body, each.created_at) for each in (comment, *thread.comments)] == [
        (body, "2025-03-04")
    ] * 2


@pytest.mark.parametrize("title", ["Fixes #9", "Closes #4 and #5", "See #4 for the reason"])
def test_a_title_that_reads_like_a_reference(title):
    record = parse(extracted(CLOSED).replace("Trim names", title))
    assert (record.title, record.number) == (title, 12)


def test_a_cross_reference_whose_title_ends_in_a_number():
    record = parse(in_nodes("bo|mentioned this pull request|Mar 4, 2025|Backport #12|acorn/box#99|Open"))
    assert (record.timeline[-1].source.title, record.timeline[-1].source.number) == ("Backport #12", 99)


def test_a_sentence_that_starts_like_the_heading_of_a_thread():
    body = "Comment thread order is wrong on mobile"
    assert [comment.body for comment in parse(copied(f"{BO}{body}\n{CLOSED}")).comments] == [body]


def test_a_comment_that_starts_with_a_table_keeps_its_frame():
    body = "| a | b |\n| 1 | 2 |"
    assert parse(copied(f"{BO}{body}\n{CLOSED}")).comments[0].body == body


@pytest.mark.parametrize("branch", ["issue#9", "fix/#9"])
def test_a_branch_that_ends_like_a_title(branch):
    record = parse(text_page(head=branch))
    assert (record.number, record.head_ref_name) == (12, branch)


@pytest.mark.parametrize(
    "body",
    ["edited", "Apply suggestion", "Press\nCommit suggestion\nthere.", "Merci\u202f!", "Up to 80\xa0columns"],
)
def test_a_comment_stays_as_typed(body):
    assert [comment.body for comment in parse(copied(f"{BO}{body}\n{CLOSED}")).comments] == [body]


@pytest.mark.parametrize("body", ["Fixed now", "Done yesterday", "Apply suggestion"])
def test_a_short_reply(body):
    reply = f"ada|Mar 5, 2025|Copy link|Author|{body}|All reactions"
    [thread] = parse(in_nodes(f"bo|reviewed|Mar 4, 2025|src/trim.py|Outdated|{reply}")).review_threads
    assert [(comment.author.login, comment.body) for comment in thread.comments] == [("ada", body)]


def test_a_quoted_menu_does_not_change_how_the_other_items_are_read():
    quoting = f"{BO}It shows\nCopy link\nCopy Markdown\nand\nAll reactions\n"
    record = parse(copied(f"{quoting}{SUMMARY}src/trim.py\n{CLOSED}"))
    assert [thread.path for thread in record.review_threads] == ["src/trim.py"]


@pytest.mark.parametrize("words", ["Trim  long names", "Trim at 80\xa0columns"])
def test_the_spaces_of_a_title_and_a_subject(words):
    record = parse(text_page(f"@ada\n{words}\n4be1c09\n", title=words))
    assert (record.title, record.commits[0].message_headline) == (words, words)


@pytest.mark.parametrize("above", [f"{REVIEW}src/trim.py\n", f"{SUMMARY}src/trim.py\n"])
def test_a_folded_thread_whose_first_folder_has_a_space(above):
    threads = parse(copied(f"{above}User Guide/intro.md\n{CLOSED}")).review_threads
    assert [thread.path for thread in threads] == ["src/trim.py", "User Guide/intro.md"]


@pytest.mark.parametrize(
    ("byline", "login", "is_bot"),
    [
        ("@lintwren\nlintwrenBot", "lintwren", True),
        ("@github-actions\ngithub-actionsbot", "github-actions", True),
        ("@lintwrenBot\nlintwrenBot", "lintwrenBot", False),
        ("@talbot\ntalbot", "talbot", False),
    ],
)
def test_a_login_that_ends_like_a_badge(byline, login, is_bot):
    [comment] = parse(copied(f"{byline} commented Mar 4, 2025\nFine.\n")).comments
    assert (comment.author.login, bool(comment.author.is_bot)) == (login, is_bot)


def test_the_reviewers_in_an_old_merge_box_are_no_reviews():
    box = "Merge state\nChanges requested\n1 review requesting changes\n@bo\nbo requested changes\n"
    record = parse(copied(f"{BO}Fine.\n\n{box}See review\n"))
    assert (record.comments[0].body, record.reviews) == ("Fine.", [])
    assert record.review_decision == "CHANGES_REQUESTED"


def test_folded_threads_in_an_extractors_markdown():
    paths = "".join(f"[{path}](/acorn/shelf/pull/12/files#diff-0a1b)\n\n" for path in ("a/b.md", "a/c.md"))
    review = "**requested changes**\n\n[bo](/bo)Mar 4, 2025\n\n[bo](/bo)\nleft a comment\n\nTwo doubts.\n\n"
    record = parse(crawled(f"{review}{paths}Contributor\n\n|\nThanks. |\n"))
    assert [(thread.path, thread.diff_hunk) for thread in record.review_threads] == [
        ("a/b.md", None),
        ("a/c.md", None),
    ]
    assert (record.reviews[0].body, record.unattributed) == ("Two doubts.", ["Thanks."])


def test_the_repository_behind_its_counters():
    menu = "Skip to content\n188\n6,590 375 {owner}/{name}\n Code  Issues 12  Pull requests 10\n"
    assert parse(text_page(menu=menu)).repository.name_with_owner == "acorn/shelf"


def test_an_inline_comment_by_copilot_whose_second_time_was_pruned():
    header = "Comment thread\nComment on lines to  +120\n|  n = 1  |\n| --- |\n"
    byline = "### Copilot commented on Mar 4, 2025\nCopilotAI\nMore actions\n"
    review = "reviewed [Mar 4, 2025](#pullrequestreview-7)\n"
    record = parse(crawled(f"{review}{header}{byline}Why 1?\nPositive feedbackNegative feedback\n"))
    [thread] = record.review_threads
    assert (record.comments, thread.line, thread.diff_hunk) == ([], 120, "n = 1")
    assert [(comment.author.login, comment.body) for comment in thread.comments] == [("Copilot", "Why 1?")]


@pytest.mark.parametrize(
    "selection",
    [
        "   [87]bo commented [88]Mar 4, 2025\n\n   See the [89]guide on sizes[0].\n",
        "BO [/bo] COMMENTED MAR 4, 2025\n\nSee the guide [https://example.org/a] on sizes[0].\n",
    ],
)
def test_a_byline_shows_the_converter_where_the_menus_were_cut_off(selection):
    [comment] = parse(f"{selection}\n{CLOSED}").comments
    assert (comment.author.login, comment.body) == ("bo", "See the guide on sizes[0].")


@pytest.mark.parametrize("mark", ["\u200e\n", ""])
def test_the_button_that_repeats_a_files_path(mark):
    path = "packages/shelf/src/names/trim_long_names.py"
    header = f"{mark}{path}\n{mark}Copy file name to clipboard\nExpand all lines: {path}\n"
    counts = "+\n3\n-\n1\nLines changed: 3 additions & 1 deletion\n"
    tabs = "Conversation 0\nCommits 1\nChecks 0\nFiles changed 1\n"
    record = parse(f"{TOP}{tabs}File filter\n{header}{counts}@@ -1,2 +1,4 @@\nlimit = 80\n{FOOTER}")
    assert [(file.path, file.additions) for file in record.files] == [(path, 3)]


@pytest.mark.parametrize("fold", [" \n  ", "\n\n  "])
def test_a_folded_title_in_front_matter_that_an_editor_spaced_out(fold):
    front = f"---\ntitle: 'Trim names by ada · Pull Request #12{fold}· acorn/shelf'\n---\n"
    record = parse(f"{front}Conversation\n{CLOSED}")
    assert (record.title, record.repository.name_with_owner) == ("Trim names", "acorn/shelf")
