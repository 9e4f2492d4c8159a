"""How many pages a text holds, and what makes each a pull request's."""

import pytest
from expectations import case, cases, check_each
from pages import END, FOOTER, NOTICES, TOP, copied, html_page

from prscrape import NotAPullRequest, parse

SECOND = "Pad names #13\nOpen\nbo wants to merge 1 commit into main from pad\n"
WHOLE = SECOND + "Conversation\n@bo\nbo commented now\nMine.\n"
BOX = "elm / box Public\n"
LAST_LINE = "You can’t perform that action at this time.\n"
COMMENT = "@bo\nbo commented Mar 4, 2025\nHi\n"


def two(name):
    return {"number": [12, 13], "repository.name": [None, name], "unattributed": [[], []]}


@cases(
    case("a whole header", copied("", "") + WHOLE, two(None) | {"body": ["The description.", "Mine."]}),
    case("a bare header below the end", copied("", NOTICES) + SECOND, two(None)),
    case("a bare header in a comment", copied(SECOND), {"number": [12]}),
    case("a title below the end", copied("", NOTICES + FOOTER) + "pad names #13\nOpen\n", {"number": [12]}),
    case(
        "a sentence and tabs in a comment",
        copied(SECOND.partition("\n")[2] + "Conversation"),
        {"number": [12]},
    ),
    case("menus below the last line", copied("", LAST_LINE) + BOX + WHOLE, two("box")),
    case("menus below an opening", copied("", END + "Join GitHub today\n") + BOX + WHOLE, two("box")),
    case(
        "a signed-out button",
        copied("", END + "Notifications\nYou must be signed in\n") + BOX + WHOLE,
        two("box"),
    ),
    case(
        "the sidebar's heading opens no page",
        copied("", END + "Notifications\n" + BOX) + WHOLE,
        {"repository": [None, None]},
    ),
    case(
        "an opening above the last line",
        copied("", END + "New issue\n" + LAST_LINE) + BOX + WHOLE,
        two("box"),
    ),
    case(
        "three",
        copied("", LAST_LINE) + BOX + WHOLE + WHOLE.replace("13", "14"),
        {
            "number": [12, 13, 14],
            "repository.name": [None, "box", None],
            "body": ["The description.", "Mine.", "Mine."],
        },
    ),
    case(
        "an address is the first page's",
        "URL Source: https://github.com/a/b/pull/13\n" + TOP + "Conversation\n" + WHOLE,
        {"url": [None, None]},
    ),
    case(
        "the first keeps its address",
        "URL Source: https://github.com/a/b/pull/12\n" + TOP + "Conversation\n" + WHOLE,
        {"url": ["https://github.com/a/b/pull/12", None]},
    ),
    case(
        "never in HTML",
        html_page("".join(f"<p>{it}</p>" for it in ("Conversation\n" + WHOLE).split("\n"))),
        {"number": [12]},
    ),
    case(
        "a reference below the end", copied("", NOTICES) + "Pad names #13\nOpen\n" + FOOTER, {"number": [12]}
    ),
    case("the first has only a header", TOP + NOTICES + SECOND, {"number": [12, 13]}),
)
def test_joined_pages(page, expected):
    check_each(page, expected)


MENUS = "Skip to content\n"


@cases(
    case("the tab's title", "Trim by ada · Pull Request #12 · a/b\n", {"number": [12]}),
    case(
        "a title that names an issue",
        "See · Issue #9 · it by ada · Pull Request #12 · a/b\n",
        {"number": [12]},
    ),
    case("an event", MENUS + "@bo bo deleted the trim branch now\n", {"headRefName": ["trim"]}),
    case("reviewers", MENUS + COMMENT + "Reviewers\nNo reviews\n", {"reviewRequests?": ["whole"]}),
    case("a badge", "Trim #12\nQueued\n", {"state": ["OPEN"]}),
    case("its address", f"URL Source: https://github.com/a/b/pull/12\n{MENUS}{COMMENT}", {"number": [12]}),
    case("the heading first", f"Conversation\n{COMMENT}Whoa there\n", {"body": ["Hi\nWhoa there"]}),
    case(
        "a header without a sentence, above rows",
        "Trim #12\nDraft\nis:pr\nPad\n#9 opened now by bo\n",
        {"number": [9]},
    ),
    case("a selected comment", COMMENT, {"comments.body": [["Hi"]]}),
    case("a selected file", "2 changes: 1 addition & 1 deletion\na.py\n", {"files.path": [["a.py"]]}),
    case(
        "another page's words below the heading",
        f"Trim #12\nConversation\n{COMMENT}Whoa there\n",
        {"number": [12]},
    ),
    case(
        "another page's words below the sentence",
        f"{TOP}{COMMENT}Whoa there is:pr\n#9 opened now by bo\n",
        {"number": [12]},
    ),
)
def test_what_shows_a_pull_request(page, expected):
    check_each(page, expected)


@pytest.mark.parametrize(
    ("page", "seems"),
    [
        (MENUS + COMMENT, "another kind of GitHub page"),
        (
            "Trim #12\nOpen\n" + COMMENT.replace("commented", "closed this").replace("Hi", FOOTER),
            "another kind of GitHub page",
        ),
        (html_page("<p>Hello</p>", "", "<title>Explore GitHub</title>"), "another kind of GitHub page"),
        ("Trim by ada · Pull Request #12 · a/b\nbo opened this issue\n", "an issue"),
        ("Trim by ada · Pull Request #12 · a/b\nIssue body actions\n", "an issue"),
        (html_page("<p>Total duration</p>", "", "<title>Trim · a/b@4be1c09</title>"), "an Actions page"),
        (html_page("<p>Whoa there</p>", "", "<title>Trim · a/b@4be1c09</title>"), "a commit"),
        ("diff --git a/a b/a\n@@ -1 +1 @@\n", "a patch"),
        ("word " * 2000, "plain prose"),
        ("From here on, nothing.\n", "plain prose"),
        ("Look:\n@@ -1 +1 @@\n", "plain prose"),
    ],
)
def test_what_does_not(page, seems):
    with pytest.raises(NotAPullRequest, match=seems):
        parse(page)
