"""Other pages are refused, each by name."""

import pickle

import pytest
from pages import NOTICES, html_page, html_with_comment, paragraphs, sample, text_comment, text_page

from prscrape import NotAPullRequest, PrscrapeError, parse
from prscrape.inputs import limit as limits
from prscrape.readers import markdown, text

ISSUE = """Skip to content
acorn / shelf
Names keep their spaces #11
Open
ada-lindqvist opened this issue Mar 1, 2025 · 1 comment
ada-lindqvist commented Mar 1, 2025
A name that ends in a space is saved with it.
"""
JOB = "build\nsucceeded now in 11s\nSearch logs\n1s\nCurrent runner version: '2.1'\n"
GITEA_NAME = "a Gitea or Forgejo page"
GITEA = """Trim names #12
Open
ada wants to merge 2 commits from trim into main
Conversation 0 Commits 2 Files Changed 1
ada commented 3 hours ago
Trims.
Labels
No Label
"""
GITEA_MARKDOWN = """# Trim names #12

Open

[ada](/ada) wants to merge 1 commit from `bo/shelf:trim` into [main](/acorn/shelf/src/branch/main)

[Conversation 0](/acorn/shelf/pulls/12) [Commits 1](/acorn/shelf/pulls/12/commits)
"""


def titled(title, text="Skip to content"):
    return f"<!DOCTYPE html><html><head><title>{title}</title></head><body><p>{text}</p></body></html>"


@pytest.mark.parametrize(
    ("page", "seems"),
    [
        ("", "an empty file"),
        (" \n\n", "an empty file"),
        ("Dear all,\nthe pull request was merged, and we went to lunch.\n", "plain prose"),
        ('{"number": 12}\n', "JSON"),
        ("diff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n", "a patch"),
        (ISSUE, "an issue"),
        (" ".join(text_page().split()), "lost its line breaks"),
        ("Skip to content\nSign in to GitHub\nUsername or email address\nPassword\n", "sign-in page"),
        (titled("Names keep their spaces · Issue #11 · acorn/shelf · GitHub"), "an issue"),
        (titled("Trim names · acorn/shelf@1a2b3c4 · GitHub"), "a commit"),
        (titled("Workflow runs · acorn/shelf · GitHub"), "an Actions page"),
        (titled("Trim names · acorn/shelf@1a2b3c4 · GitHub", "Total duration"), "an Actions page"),
        (titled("Page not found · GitHub · GitHub"), "404 page"),
        (titled("Sign in to GitHub · GitHub"), "sign-in page"),
        (titled("Rate limit · GitHub"), "rate-limit page"),
        (titled("Issues · acorn/shelf · GitHub"), "a list of issues"),
        (titled("Trim names · acorn/shelf@1a2b3c4 · GitHub", "Sign in to view logs"), "an Actions page"),
        ("Trim names · acorn/shelf@1a2b3c4\nSkip to content\nJobs\nRun details\n" + JOB, "an Actions page"),
        (JOB, "an Actions page"),
        (JOB + "Syncing the repository\n" * 100, "an Actions page"),
        (
            f"# Trim names\nPR #12. Author: ada. {'It trims. ' * 60} Files changed 2",
            "a summary of a pull request",
        ),
        (
            "# Pull Request 12: Trim names\n\n- **Author:** ada\n- **State:** open\n",
            "a summary of a pull request",
        ),
        ("title:\tTrim names\nstate:\tOPEN\nauthor:\tada\n--\nTrims.\n", "the output of gh pr view"),
        ("Looks good.\n\nReply to this email directly, view it on GitHub, or unsubscribe.\n", "an e-mail"),
        ("From " + "a" * 40 + " Mon Sep 17\nSubject: Trim\n\n@@ -1 +1 @@\n-a\n+b\n", "a patch"),
        (titled("Just a moment...", "Wait"), "a check for robots"),
        (titled("GitHub - acorn/shelf: Keeps names"), "a repository's front page"),
        (titled("shelf/README.md at main · acorn/shelf · GitHub"), "a file or folder"),
        (titled("Release v1.2 · acorn/shelf · GitHub"), "a release"),
        (titled("Commits · acorn/shelf · GitHub"), "a list of commits"),
        (titled("acorn / shelf / Trim names — Bitbucket", "Overview"), "a Bitbucket page"),
        ("Trim names\nOpen\nAda requested to merge trim into main 1 day ago\n", "a GitLab merge request"),
        (GITEA, GITEA_NAME),
        (GITEA.replace("Open\nada wants to merge", "Edit\nMerged\nAda Lind merged"), GITEA_NAME),
        (
            "This website requires JavaScript.\nExplore\nkiln\nPull Requests\n#3 opened now by ada\n",
            GITEA_NAME,
        ),
        ("ada\ncommented\n2025-03-04 10:28:17 +00:00\nOwner\nTrims.\nLabels\nNo Label\n", GITEA_NAME),
        (GITEA_MARKDOWN, GITEA_NAME),
        ("ada commented 3 hours ago\nTrims.\nLabels\nNo items\nNo Label\n", GITEA_NAME),
        (GITEA.replace("wants to merge 2 commits from", "möchte") + "Powered by Forgejo\n", GITEA_NAME),
        (html_page(paragraphs(GITEA), top=""), GITEA_NAME),
        (
            '<!DOCTYPE html><body><div class="full height"><div id="issuecomment-7">Gut.</div></div>',
            GITEA_NAME,
        ),
        (titled("Soup of the day", "Leek and potato."), "some other web page"),
    ],
)
def test_a_page_is_refused_as_what_it_seems_to_be(page, seems):
    with pytest.raises(NotAPullRequest, match=f"it seems to be .*{seems}"):
        parse(page)


OTHER_SITES_WORDS = [
    GITEA + "Powered by Gitea",
    "This website requires JavaScript.",
    "bo wants to merge 1 commit from pad into main",
    "bo requested to merge pad into main",
    "We hit a secondary rate limit with is:issue",
    '<div class="full height">',
]


@pytest.mark.parametrize("words", OTHER_SITES_WORDS)
def test_what_a_person_wrote_on_github_is_no_reason(words):
    words = words.replace(" #12", "")
    pages = [
        text_page(text_comment(words)),
        text_page(title=words.split("\n")[0]),
        text_comment(words),
        f"Pad names #13\nOpen\n+3\n−1\n{NOTICES}{words}\n",
        html_with_comment(paragraphs(words)),
    ]
    for page in pages:
        assert words[:10] in str(parse(page).to_dict())


def test_a_refusal_survives_the_trip_from_a_worker():
    refusal = NotAPullRequest("an issue")
    assert str(pickle.loads(pickle.dumps(refusal))) == str(refusal)


@pytest.mark.parametrize(
    ("module", "limit", "says"),
    [
        (text, "MOST_LINES", "lines and links"),
        (text, "LONGEST_LINE", "characters"),
        (limits, "MOST_ITEMS", "items"),
    ],
)
def test_a_text_over_a_limit_is_refused_with_the_limit(module, limit, says, monkeypatch):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(PrscrapeError, match=f"more than the limit of 10 {says}"):
        parse(text_page())


@pytest.mark.parametrize("name", ["classic-conversation.html", "classic-list.html", "markdown-list.md"])
def test_any_kind_of_page_is_held_to_the_limit_on_items(name, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ITEMS", 3)
    with pytest.raises(PrscrapeError, match="more than the limit of 3 items"):
        parse(sample(name))


def test_markdown_with_too_many_links():
    with pytest.raises(PrscrapeError, match="more than the limit of 100,000 links"):
        parse("[Skip to content](#start-of-content)\n" + "[a](/pull/1)\n" * markdown.MOST_LINKS)
