import pytest
from msgspec.structs import replace

from prscrape.model import Actor, Comment, Event, Page, PullRequest, Repository, Review, ReviewThread

ANA, BEN, COPILOT = Actor("ana"), Actor("ben"), Actor("Copilot", is_bot=True)
URL = "https://github.com/o/r/pull/7"
OPEN = ReviewThread(
    "src/__init__.py",
    3,
    4,
    is_resolved=False,
    diff_hunk="+a = 1\n+b = 2",
    comments=[
        Comment(ANA, body="Name it.<!-- id: 1 -->\n\n```suggestion\n\tb = TWO\n```\nOK?", url=f"{URL}#r1"),
        Comment(BEN, body="Keep `<!-- this -->`."),
    ],
)
OUTDATED = ReviewThread("app/[id].tsx", line=9, is_outdated=True, comments=[Comment(COPILOT, body="Typo")])
RESOLVED = ReviewThread("done.py", is_resolved=True, comments=[Comment(BEN, body="Settled")])
PR = PullRequest(
    number=7,
    title="Fix",
    body="The description",
    repository=Repository("o/r"),
    comments=[Comment(BEN, body="Top-level chat")],
    reviews=[Review(ANA, state="CHANGES_REQUESTED", body="Nearly."), Review(COPILOT, body="Overview")],
    review_threads=[OPEN, OUTDATED, RESOLVED],
    timeline=[Event("ClosedEvent", ANA)],
    page=Page(format="html"),
)


@pytest.mark.parametrize(
    ("options", "listed"),
    [
        ("", [OPEN, OUTDATED]),
        ("--all", [OPEN, OUTDATED, RESOLVED]),
        ("--no-outdated", [OPEN]),
        ("--no-bots", [OPEN]),
        ("-A ANA", [OPEN]),
        ("-A ben", []),
        ("-A copilot-pull-request-reviewer", [OUTDATED]),
        ("--path *.py", [OPEN]),
        ("--path src", [OPEN]),
        ("--path src/**/*.py --path app/[id].tsx", [OPEN, OUTDATED]),
    ],
)
def test_which_threads_are_listed(given, options, listed):
    result = given([PR], "threads", *options.split(), "-q", ".[].path")
    assert (result.exit_code, result.stdout.splitlines()) == (0, [thread.path for thread in listed])


FOLDED = Page(partial=["reviewThreads.comments"])


@pytest.mark.parametrize(
    ("threads", "page", "options", "code"),
    [
        ([], Page(), "", 0),
        ([RESOLVED], Page(), "", 0),
        ([OPEN], Page(), "", 4),
        ([OUTDATED], Page(), "--no-outdated", 0),
        ([replace(RESOLVED, comments=[])], FOLDED, "", 0),
        ([replace(RESOLVED, comments=[])], FOLDED, "--require reviewThreads", 3),
        ([replace(RESOLVED, comments=[]), OPEN], FOLDED, "", 4),
        ([replace(OPEN, comments=[])], FOLDED, "", 3),
        ([replace(OPEN, comments=[])], FOLDED, "-A ana", 3),
        ([replace(OPEN, path="...eep/a.py")], Page(), "--path src", 3),
        ([OPEN], Page(partial=["reviewThreads"]), "", 3),
        ([], Page(missing=["reviewThreads"]), "", 3),
        ([OPEN], Page(), "-q length==1", 0),
        ([OPEN], Page(), "-q length==0", 4),
    ],
)
def test_the_gate(given, threads, page, options, code):
    pr = replace(PR, review_threads=threads, page=page)
    assert given([pr], "threads", "-e", *options.split()).exit_code == code


def test_without_the_gate_a_doubt_is_a_warning(given):
    result = given([PullRequest(page=Page(missing=["reviewThreads"]))], "threads")
    assert (result.exit_code, result.stdout) == (0, "[]\n")
    assert "warning: the page does not show the review threads" in result.stderr


DIGEST = """\
# Review of o/r#7: Fix

1 open thread. Left out: 1 by a filter, 1 resolved.

## `src/__init__.py:3-4`

<https://github.com/o/r/pull/7#r1>

```diff
+a = 1
+b = 2
```

**ana** commented

> Name it.

```suggestion
\tb = TWO
```

> OK?

**ben** commented

> Keep `<!-- this -->`.

## The reviews' summaries

**ana** requested changes

> Nearly.
"""


def test_the_digest(given):
    assert given([PR], "threads", "-f", "md", "--no-bots").stdout == DIGEST


def test_the_digest_says_what_it_may_lack(given):
    pr = replace(PR, page=Page(partial=["reviewThreads"]))
    assert "may not show every review thread" in given([pr], "threads", "-f", "md").stdout


def test_the_blocks_on_a_terminal(given):
    text = given([PR], "threads", "-f", "table").stdout
    parts = [
        "src/__init__.py:3-4",
        "#r1",
        "+b = 2",
        "Name it.",
        "app/[id].tsx:9 · outdated",
        "2 open threads.",
    ]
    assert sorted(parts, key=text.index) == parts


def test_columns(given):
    assert given([PR], "threads", "-f", "csv").stdout.endswith("app/[id].tsx,,9,,true,Copilot,Typo\n")
    assert given([PR], "threads", "--json", "line", "-q", ".").stdout == '[{"line":4},{"line":9}]\n'
    assert given([PR], "threads", "-f", "table", "--fields", "line").stdout == "line\n4\n9\n"
