import pytest
from msgspec.structs import replace

from prscrape.model import Actor, Comment, Event, Page, PullRequest, Repository, Review, ReviewThread

ANA, BEN, COPILOT = Actor("ana"), Actor("ben"), Actor("Copilot", is_bot=True)
CY = Actor("cy")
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
    author=CY,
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


HTML, TEXT = Page(format="html"), Page(format="text")
FOLDED = Page(format="html", partial=["reviewThreads.comments"])


@pytest.mark.parametrize(
    ("threads", "page", "options", "code"),
    [
        ([], HTML, "", 0),
        ([RESOLVED], HTML, "", 0),
        ([OPEN], HTML, "", 4),
        ([OPEN], TEXT, "", 4),
        ([RESOLVED], TEXT, "", 3),
        ([OPEN], TEXT, "--awaiting reviewer", 3),
        ([OPEN], HTML, "--awaiting reviewer", 0),
        ([OUTDATED], HTML, "--no-outdated", 0),
        ([replace(RESOLVED, comments=[])], FOLDED, "", 0),
        ([replace(RESOLVED, comments=[])], FOLDED, "--require reviewThreads", 3),
        ([replace(RESOLVED, comments=[]), OPEN], FOLDED, "", 4),
        ([replace(OPEN, comments=[])], FOLDED, "", 3),
        ([replace(OPEN, comments=[])], FOLDED, "-A ana", 3),
        ([replace(OPEN, path="...eep/a.py")], HTML, "--path src", 3),
        ([OPEN], Page(format="html", partial=["reviewThreads"]), "", 3),
        ([], Page(missing=["reviewThreads"]), "", 3),
        ([OPEN], HTML, "-q length==1", 4),
        ([OPEN], HTML, "--fields path", 4),
        ([], HTML, "-q length==1", 0),
        ([], Page(format="html", partial=["reviewThreads"]), "-q length==0", 3),
        ([OPEN], HTML, "-q length==0", 4),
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

1 open thread; 2 comments outside the threads. Left out: 1 by a filter, 1 resolved.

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

## Outside the threads

**ben** commented

> Top-level chat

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
        "Top-level chat",
        "Nearly.",
        "2 open threads; 3 comments",
    ]
    assert sorted(parts, key=text.index) == parts


def test_columns(given):
    assert given([PR], "threads", "-f", "csv").stdout.endswith("app/[id].tsx,,9,,true,Copilot,Typo\n")
    assert given([PR], "threads", "--json", "line", "-q", ".").stdout == '[{"line":4},{"line":9}]\n'
    assert given([PR], "threads", "-f", "table", "--fields", "line").stdout == "line\n4\n9\n"


def thread(path, *speakers):
    return ReviewThread(path, is_resolved=False, comments=[Comment(who, body="Words") for who in speakers])


@pytest.mark.parametrize(
    ("author", "party", "paths"),
    [
        (CY, "author", ["asked", "asked again", "found"]),
        (CY, "reviewer", ["answered"]),
        (COPILOT, "author", ["asked", "answered", "asked again", "found"]),
    ],
)
def test_whose_turn_it_is(given, author, party, paths):
    threads = [thread("asked", ANA), thread("answered", ANA, CY), thread("asked again", ANA, CY, BEN)]
    pr = replace(PR, author=author, review_threads=[*threads, thread("found", COPILOT)])
    assert given([pr], "threads", "--awaiting", party, "-q", ".[].path").stdout.splitlines() == paths


def test_nobodys_turn_is_guessed_without_the_author(given):
    result = given([replace(PR, author=None)], "threads", "--awaiting", "author", "-e")
    assert (result.exit_code, result.stdout) == (3, "[]\n")
    assert "2 thread(s) left out" in result.stderr


REMARKS = [
    Comment(BEN, body="Add a test"),
    Comment(CY, body="My own note"),
    Comment(ANA, body="Cheap lanterns", is_minimized=True),
    Comment(COPILOT, body="A leak"),
    Comment(None, body="From nobody"),
]


@pytest.mark.parametrize("format", ["md", "table"])
@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ("", ["Add a test", "A leak", "From nobody"]),
        ("--awaiting author", ["Add a test", "A leak", "From nobody"]),
        ("--awaiting reviewer", []),
        ("--all", ["Add a test", "Cheap lanterns", "A leak", "From nobody"]),
        ("--no-bots", ["Add a test", "From nobody"]),
        ("-A ben", ["Add a test"]),
    ],
)
def test_which_remarks_are_shown(given, format, options, shown):
    text = given([replace(PR, comments=REMARKS)], "threads", "-f", format, *options.split()).stdout
    assert [remark.body for remark in REMARKS if remark.body in text] == shown


def test_a_change_request_without_words_is_shown_while_it_stands(given):
    objection, approval = (Review(ANA, state=state, body="") for state in ("CHANGES_REQUESTED", "APPROVED"))
    pr = PullRequest(reviews=[objection], latest_opinionated_reviews=[objection])
    assert "**ana** requested changes" in given([pr], "threads", "-f", "md").stdout
    pr = PullRequest(reviews=[objection, approval], latest_opinionated_reviews=[approval])
    assert "ana" not in given([pr], "threads", "-f", "md").stdout


def test_a_folded_thread_is_not_counted_as_open_and_gets_no_heading(given):
    pr = PullRequest(review_threads=[ReviewThread("folded.py"), OPEN])
    result = given([pr], "threads", "-f", "md", "-e")
    assert "1 open thread; 1 folded thread that may be open or resolved." in result.stdout
    assert [line for line in result.stdout.splitlines() if "folded.py" in line] == ["- `folded.py`"]
    assert result.exit_code == 3


@pytest.mark.parametrize(
    ("sides", "heading"),
    [
        (("RIGHT", "RIGHT"), "## `a.py:3-4`\n"),
        (("LEFT", "LEFT"), "## `a.py:3-4` · in the old file\n"),
        (("LEFT", "RIGHT"), "## `a.py:4` · from line 3 of the old file\n"),
    ],
)
def test_a_line_of_the_old_file_is_called_so(given, sides, heading):
    found = replace(OPEN, path="a.py", start_diff_side=sides[0], diff_side=sides[1])
    assert heading in given([replace(PR, review_threads=[found])], "threads", "-f", "md").stdout
