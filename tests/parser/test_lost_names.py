"""Commits whose author has no avatar or no account, and logins that ran into their badges."""

import pytest
from expectations import case, cases, check
from pages import END, copied, crawled
from timelines import BO, CLOSED, REVIEW

FOLDED = f"{REVIEW}src/trim.py\nOutdated\n"
TWO = "Mend the limit\n4be1c09\nMend the test\n77d02af\n"
BOTH = {
    "commits.oid": ["4be1c09", "77d02af"],
    "commits.messageBody": [None, None],
    "body": "The description.",
}
NAMED = "Ada Lindqvist\nMend the limit\n4be1c09\nroot\nMend the test\n77d02af\n"


def folded(*paths):
    return {"reviewThreads.path": list(paths), "reviewThreads.diffHunk": [None] * len(paths)}


@cases(
    case("below a folded thread", copied(FOLDED + TWO + CLOSED), BOTH | folded("src/trim.py")),
    case(
        "below several folded threads",
        copied(f"{FOLDED}configure\nsrc/pad.py\n{NAMED}{BO}Done."),
        BOTH | folded("src/trim.py", "configure", "src/pad.py") | {"commits.authors": [[], []]},
    ),
    case("above the merge box", copied(f"{TWO}Merge info"), BOTH),
    case("by name below the description", copied(NAMED + CLOSED), BOTH | {"commits.authors": [[], []]}),
    case("pushed by name", copied(f"Ada Lindqvist and others added 2 commits last week\n{TWO}"), BOTH),
    case(
        "referenced by name",
        copied("Ada Lindqvist pushed a commit that referenced this pull request now\nTrim\n4be1c09"),
        {"commits": [], "timeline.commit.oid": ["4be1c09"], "timeline.actor": [None]},
    ),
    case(
        "a last line that is no name",
        copied(f"Checked:\nWindows\nMend the limit\n4be1c09\n{END}"),
        {"body": "The description.\n\nChecked:\nWindows", "commits.oid": ["4be1c09"]},
    ),
    case(
        "an id in a thread's code",
        copied(f"{FOLDED}pinned\n4be1c09\n@bo bo Mar 4, 2025\nWhy?"),
        {"commits": [], "reviewThreads.diffHunk": ["pinned\n4be1c09"]},
    ),
)
def test_commits_without_avatars(page, expected):
    check(page, expected)


@pytest.mark.parametrize(
    ("glued", "author"),
    [
        ("lintwrenBot", {"login": "lintwren", "is_bot": True}),
        ("dependabotbot", {"login": "dependabot", "is_bot": True}),
        ("vercelbot", {"login": "vercel", "is_bot": True}),
        ("ci-robot", {"login": "ci-robot", "is_bot": False}),
        ("ShelfTestBot", {"login": "ShelfTestBot", "is_bot": False}),
        ("KAI", {"login": "KAI", "is_bot": False}),
        ("talbot", None),
    ],
)
def test_a_glued_badge_leaves_a_login_only_if_that_is_certain(glued, author):
    check(copied(f"Member\n{glued}commentedMar 4, 2025\nFine."), {"comments.author": [author]})


def test_firefox_glues_copilots_badge_and_copies_a_reply_box_as_its_avatar():
    byline = "Copilot commented 1 minute ago\nCopilot\nCopilotAI\n1m ago"
    page = "".join(
        f"src/{name}.py\nComment on lines +1 to +2\nx = 1\n{byline}\nWhy?\n@ada\n" for name in "abc"
    )
    expected = {
        "reviewThreads.comments.body": [["Why?"]] * 3,
        "reviewThreads.comments.author": [[{"login": "Copilot", "is_bot": True}]] * 3,
    }
    check(page, expected)


def test_a_commit_with_no_avatar_is_known_by_being_set_as_code():
    page = crawled("`Mend the limit`\n\n`4be1c09`\n\n`Mend the test`\n\n`77d02af`")
    check(page, BOTH)
