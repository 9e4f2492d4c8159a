"""The Commits tab, the Files tab, and the rows of a list."""

import re

import pytest
from expectations import MISSING, PARTIAL, WHOLE, case, cases, check, check_each
from pages import FOOTER, HIDDEN_TEXT, MARKDOWN, NOTICES, OID, TOP, html_page, paragraphs

from prscrape import NotAPullRequest, parse

DAY = "Commits on Mar 4, 2025\n"


def header(files=1, commits=1):
    top = TOP.replace("1 commit", f"{commits} commits")
    return f"{top}Conversation 0\nCommits {commits}\nChecks 0\nFiles changed {files}\n"


def on_their_tab(rows, above=""):
    return above + header() + "Filter\n" + DAY + rows.replace("|", "\n") + "\n" + FOOTER


def commits(*rows, **more):
    return {
        "commits.oid": [oid for oid, *_ in rows],
        "commits.messageHeadline": [subject for _, subject, *_ in rows],
        "commits.authors.login": [authors for _, _, *authors in rows],
        **{f"commits.{key}": value for key, value in more.items()},
    }


@cases(
    case(
        "committed",
        on_their_tab("Trim|ada|ada committed Mar 4, 2025|4be1c09"),
        commits(
            ("4be1c09", "Trim", "ada"), committedDate=["2025-03-04"], authoredDate=[None], messageBody=[None]
        )
        | {"timeline": [], "headRefOid": "4be1c09", "commits?": WHOLE},
    ),
    case(
        "authored",
        on_their_tab("Trim|adabo|ada and bo authored Mar 4, 2025|4be1c09"),
        commits(
            ("4be1c09", "Trim", "ada", "bo"),
            committedDate=[None],
            authoredDate=["2025-03-04"],
            messageBody=[None],
        ),
    ),
    case("many authors", on_their_tab("Trim|3 people committed now|4be1c09"), commits(("4be1c09", "Trim"))),
    case(
        "a subject like its author",
        on_their_tab("ada|ada committed now|4be1c09"),
        commits(("4be1c09", "ada", "ada")),
    ),
    case(
        "a message",
        on_their_tab("Trim …|Too long.|ada committed now|4be1c09"),
        commits(("4be1c09", "Trim", "ada"), messageBody=["Too long."]),
    ),
    case(
        "in nodes",
        on_their_tab("Make|trim|fast|ada|committed|now|4be1c09", HIDDEN_TEXT),
        commits(("4be1c09", "Make trim fast", "ada")),
    ),
    case(
        "a message in a link's title",
        on_their_tab('[Trim](/c "Trim||Why.")|ada committed now|4be1c09', MARKDOWN + HIDDEN_TEXT),
        {"commits.messageBody": ["Why."]},
    ),
    case(
        "the authors twice",
        on_their_tab("Trim|ada authored now|ada committed now|4be1c09"),
        commits(("4be1c09", "Trim", "ada")),
    ),
    case(
        "no authors",
        on_their_tab("Trim|4be1c09|Pad|77d02af"),
        commits(("4be1c09", "Trim"), ("77d02af", "Pad")),
    ),
    case("only ids", on_their_tab("4be1c09|77d02af"), commits(("4be1c09", None), ("77d02af", None))),
    case(
        "a lost id",
        on_their_tab("Trim|ada committed now|Pad|77d02af"),
        commits((None, "Trim", "ada"), ("77d02af", "Pad")),
    ),
    case("words below the last", on_their_tab("Trim|4be1c09|Pad"), {"unattributed": ["Pad"]}),
    case(
        "buttons",
        on_their_tab("Trim|ada committed now|Verified|2 / 3|4be1c09|Browse files"),
        commits(("4be1c09", "Trim", "ada")),
    ),
)
def test_the_commits_tab(page, expected):
    check(page, expected)


OTHER = "77d02af1" * 5


def cut(page):
    """With its subjects marked, so that only the cut can put them in doubt."""
    return re.sub("<p>(Trim|x)</p>", r'<p class="markdown-title">\1</p>', page).removesuffix("</body></html>")


def with_commits(shown, *oids, counter=1, head=None):
    listed = [
        {"oid": oid, "shortMessage": "In data", "authoredDate": "2025-03-04T10:00:00+01:00"} for oid in oids
    ]
    data = {
        "pullRequest": {"number": 12, "headSha": head},
        "pullRequestsCommitsRoute": {"commitGroups": [{"commits": listed}]},
    }
    return html_page(paragraphs(shown), header(commits=counter), data=data)


@cases(
    case(
        "it has the whole id",
        with_commits(DAY + "Trim\n4be1c09", OID),
        {"commits.oid": [OID], "commits.authoredDate": ["2025-03-04T09:00:00Z"], "headRefOid": OID},
    ),
    case(
        "the page has outgrown it",
        with_commits(DAY + "Trim\n4be1c09", OTHER, head=OTHER),
        {"commits.oid": ["4be1c09"], "headRefOid": "4be1c09"},
    ),
    case(
        "outgrown and short",
        with_commits(DAY + "Trim\n4be1c09", OTHER, head=OTHER, counter=2),
        {"headRefOid": None},
    ),
    case(
        "it knows the head of a short list",
        with_commits(DAY + "Trim\n4be1c09", OID, head=OTHER, counter=2),
        {"headRefOid": OTHER},
    ),
    case(
        "it has only the head",
        with_commits(DAY + "Trim\n4be1c09", head=OTHER, counter=2),
        {"headRefOid": OTHER},
    ),
    case("it has the head's whole id", with_commits(DAY + "Trim\n4be1c09", head=OID), {"headRefOid": OID}),
    case("a conversation is read from its rows", with_commits("Conversation", OID), {"commits": []}),
    case(
        "the rows are all there", with_commits(DAY + "Trim\n4be1c09", head=OTHER), {"headRefOid": "4be1c09"}
    ),
    case(
        "it makes up for a cut",
        cut(with_commits(DAY + "Trim\n4be1c09\nx", OID)),
        {"commits?": WHOLE, "author?": WHOLE},
    ),
    case(
        "not if it is outgrown",
        cut(with_commits(DAY + "Trim\n4be1c09\nx", OTHER)),
        {"commits?": PARTIAL},
    ),
)
def test_commits_in_embedded_data(page, expected):
    check(page, expected)


def files_tab(lines, count=1, above=""):
    return above + header(count) + "File filter\n" + lines + "\n" + FOOTER


def head(path, additions=1, deletions=1):
    return f"2 changes: {additions} additions & {deletions} deletions\n{path}\n"


def files(*rows, **more):
    return {
        "files.path": [path for path, _ in rows],
        "files.changeType": [change for _, change in rows],
        **{f"files.{key}": value for key, value in more.items()},
    }


A = head("src/a.py")
HUNK = "@@ -1,2 +1,2 @@\n keep\n-old\n+new"
LRM = "\u200e"


@cases(
    case(
        "changed",
        files_tab(A + HUNK),
        files(("src/a.py", "MODIFIED"), patch=[HUNK]) | {"files?": WHOLE, "page.warnings": []},
    ),
    case(
        "added",
        files_tab(head("a.py", 1, 0) + "@@ -0,0 +1 @@\nnew"),
        files(("a.py", "ADDED"), patch=[None]) | {"page.warnings.code": ["inexact-diffs"]},
    ),
    case("deleted", files_tab(head("a.py", 0, 1) + "@@ -1 +0,0 @@\nold"), files(("a.py", "DELETED"))),
    case(
        "by its counts alone",
        files_tab(A + head("b.py", 1, 0) + head("c.py", 0, 1), 3),
        files(("src/a.py", "MODIFIED"), ("b.py", None), ("c.py", None)),
    ),
    case(
        "a deletion that is not shown",
        files_tab("3 a.py\nLoad diff\nThis file was deleted."),
        files(("a.py", "DELETED"), additions=[None]) | {"files?": PARTIAL},
    ),
    case(
        "a notice's words in a diff",
        files_tab(A + "@@ -1 +1 @@\nBinary file added"),
        files(("src/a.py", "MODIFIED")),
    ),
    case(
        "binary",
        files_tab("BIN +1.2 KB (110%) logo.png\nBinary file not shown."),
        files(("logo.png", None), additions=[0], deletions=[0]),
    ),
    case(
        "a number and a word in a diff",
        files_tab(A + "@@ -1 +1 @@\n3 apples\n@@ -5 +5 @@"),
        files(("src/a.py", "MODIFIED")),
    ),
    case(
        "an old rename",
        files_tab("0 a.py → b.py\nFile renamed without changes."),
        files(("b.py", "RENAMED"), previousPath=["a.py"], patch=[""]),
    ),
    case(
        "renamed from a shortened path",
        files_tab(head("...rc/a.py → b.py")),
        files(("b.py", "RENAMED"), previousPath=[None]),
    ),
    case(
        "braces that are part of a name",
        files_tab(head("{a.py → b.py") + head("c.py → d}.py") + head("{e}.py"), 3),
        {"files.previousPath": ["{a.py", "c.py", None]},
    ),
    case(
        "React's",
        files_tab(f"{LRM}a.py{LRM}\nLines changed: 2 additions & 3 deletions"),
        files(("a.py", "MODIFIED"), additions=[2], deletions=[3]),
    ),
    case("a shortened path", files_tab(head("...rc/a.py")), {"files?": PARTIAL}),
    case(
        "fewer than counted",
        files_tab(A + HUNK, 2),
        {"files?": PARTIAL, "page.warnings.message": ["the page shows the diffs of 1 of 2 changed files"]},
    ),
    case("no counter", files_tab(A, ""), {"files?": PARTIAL}),
    case("none", files_tab("", 0), {"files": [], "files?": WHOLE, "page.warnings": []}),
    case("of some commits", files_tab("Changes from 2 commits\n" + A), {"files?": PARTIAL}),
    case("of all commits", files_tab("Changes from all commits\n" + A), {"files?": WHOLE}),
    case("known by a file", header() + A, {"page.tab": "files"}),
    case(
        "its words far below the header",
        TOP + "Hello\n" * 20 + "File filter\n",
        {"page.tab": None, "unattributed": ["Hello\n" * 19 + "Hello"]},
    ),
    case(
        "its words in a comment",
        f"{TOP}@ada\nada commented now\nHi\nFile filter\n{A}",
        {"page.tab": "conversation"},
    ),
    case(
        "a tree",
        files_tab("b.py b.py\nsrc/a.py\na.py\n" + A, 2),
        {"files.path": ["b.py", "src/a.py"], "files.additions": [None, 1]},
    ),
    case(
        "a tree without a counter",
        files_tab("b.py b.py\nsrc/a.py a.py\n" + head("...a.py"), ""),
        {"files.path": ["b.py", "...a.py"]},
    ),
    case("a tree that is too large", files_tab("b.py b.py\n" + A), {"files.path": ["src/a.py"]}),
    case(
        "the order of the diffs",
        files_tab("b.py b.py\nsrc/a.py a.py\n" + A + head("b.py"), 2),
        {"files.path": ["src/a.py", "b.py"]},
    ),
    case(
        "a blank unchanged line",
        files_tab(A + HUNK.replace(" keep", "").replace("old", "\told")),
        {"files.patch": ["@@ -1,2 +1,2 @@\n \n-\told\n+new"]},
    ),
    case(
        "spaces inside a line",
        files_tab(A + "@@ -1 +1 @@\n-a  b\n+a b"),
        {"files.patch": ["@@ -1 +1 @@\n-a  b\n+a b"]},
    ),
    case(
        "spaces that may have been folded", files_tab(A + "@@ -1 +1 @@\n-a b\n+a c"), {"files.patch": [None]}
    ),
    case("more additions than counted", files_tab(head("a.py", 2, 1) + HUNK), {"files.patch": [None]}),
    case("more deletions than counted", files_tab(head("a.py", 1, 2) + HUNK), {"files.patch": [None]}),
    case("fenced", files_tab(f"{A}```\n{HUNK}\n```\nA note", above=MARKDOWN), {"files.patch": [HUNK]}),
    case(
        "a picker of commits",
        files_tab(f"Select commit\n4be1c09\nTrim\nada Mar 4, 2025\n77d02af Pad bo Mar 5, 2025\n{A}"),
        {"commits.oid": ["4be1c09", "77d02af"], "commits.messageHeadline": ["Trim", None]},
    ),
    case(
        "the commit in view",
        files_tab(f"Trim\n@ada\nada committed Mar 4, 2025\ncommit {OID}\n{A}"),
        {"commits.oid": [OID], "commits.messageHeadline": ["Trim"]},
    ),
    case("a binary file that is counted", files_tab(A + "Binary file not shown."), {"files.additions": [1]}),
    case(
        "some without signs, and some not shown",
        files_tab(A, 2),
        {
            "page.warnings.message": [
                "the dump lost the signs or spaces of src/a.py; save the page as HTML",
                "the page shows the diffs of 1 of 2 changed files",
            ]
        },
    ),
    case(
        "a tree larger than the counter",
        files_tab("b.py b.py\nc.py c.py\nsrc/a.py a.py\n" + A, 2),
        {"files.path": ["src/a.py"]},
    ),
    case(
        "a path in a diff is code",
        files_tab(f"{A}b.py\nx = 1\n@bo bo now\nHi"),
        {"reviewThreads.path": ["src/a.py"]},
    ),
    case(
        "a linked path of one word",
        files_tab("3 [notes](#diff-0a)\nViewed", above=MARKDOWN),
        {"files.path": ["notes"]},
    ),
    case("a tree and no counter", files_tab("src/a.py a.py\n" + A, ""), {"files?": WHOLE}),
    case("words above the first hunk", files_tab(A + " note\n" + HUNK), {"files.patch": [None]}),
    case(
        "no newline at the end",
        files_tab(f"{A}{HUNK}\n \\ No newline at end of file"),
        {"files.patch": [f"{HUNK}\n\\ No newline at end of file"]},
    ),
    case("a header with no lines", files_tab(f"{A}{HUNK}\n@@ -9 +9 @@"), {"files.patch": [None]}),
)
def test_files(page, expected):
    check(page, expected)


@pytest.mark.parametrize(("count", "end"), [(10, "f9.py"), (11, "f9.py, …")])
def test_a_warning_names_ten_files_at_most(count, end):
    [warning] = parse(files_tab("".join(head(f"f{at}.py") for at in range(count)), count)).page.warnings
    assert warning.message.endswith(f"f8.py, {end}; save the page as HTML")


WHY = "@bo bo Mar 4, 2025\nWhy 80?\n"
MENU = "Unresolved conversations (1)\nbo\nMar 4, 2025\n{}\nOutdated\nsrc/a.py\n"
LONG = "Is there any reason at all for this limit to be eighty and not one hundred?"


@cases(
    case(
        "it has the file's path",
        files_tab(f"{A}{HUNK}\n{WHY}{head('b.py')}{WHY}", 2),
        {"reviewThreads.path": ["src/a.py", "b.py"]},
    ),
    case(
        "code parts two",
        files_tab(f"{A}{HUNK}\n{WHY}Reply...\nmore\n{WHY}"),
        {"reviewThreads.comments.body": [["Why 80?"], ["Why 80?"]]},
    ),
    case(
        "its lines",
        files_tab(f"{A}Comment on lines +1 to +2\n{WHY}"),
        {"reviewThreads.startLine": [1], "reviewThreads.line": [2]},
    ),
    case("no lines", files_tab(f"{A}{HUNK}\nComment on file"), {"reviewThreads": []}),
    case(
        "buttons say nothing here",
        files_tab(f"{A}Comment on line 2\n{WHY}Hide comment", above=HIDDEN_TEXT),
        {"reviewThreads.isResolved": [None]},
    ),
    case(
        "a head with a verb",
        files_tab(f"{A}@bo\nbo commented now\nHi"),
        {"reviewThreads.comments.body": [["Hi"]], "comments": []},
    ),
    case("an event is code", files_tab(f"{A}@bo bo closed this now"), {"timeline": []}),
    case(
        "resolved",
        files_tab(f"{A}{WHY}bo marked this conversation as resolved."),
        {"reviewThreads.isResolved": [True]},
    ),
    case(
        "a lost head",
        files_tab(f"{A}{HUNK}\nChoose a reason for hiding this comment\nWhy 80?"),
        {"unattributed": ["Why 80?"]},
    ),
    case(
        "text below the notices",
        files_tab(A).replace(FOOTER, NOTICES + "Hi\n"),
        {"body": None, "unattributed": ["Hi"]},
    ),
    case(
        "a preview of one that is not there",
        files_tab(MENU.format("Why 81?") + A + WHY),
        {"unattributed": ["Why 81?"]},
    ),
    case(
        "a preview of one that is",
        files_tab(MENU.format("Why *80*?") + A + WHY),
        {"reviewThreads.path": ["src/a.py"]},
    ),
    case(
        "a preview with other ends", files_tab(MENU.format(f"[x] {LONG} (y)") + f"{A}@bo bo now\n{LONG}"), {}
    ),
    case(
        "a preview with another middle",
        files_tab(MENU.format(LONG.replace("eighty", "ninety")) + f"{A}@bo bo now\n{LONG}"),
        {"unattributed": [LONG.replace("eighty", "ninety")]},
    ),
    case(
        "a preview that is a path",
        files_tab(MENU.format("b.py").replace("Outdated\n", "") + "c.py\n" + A),
        {"unattributed": ["b.py"]},
    ),
    case("an empty preview", files_tab(MENU.format("") + A), {}),
    case(
        "a linked preview",
        files_tab(f"Resolved conversations\n[Why 81?](#r7) [Top](#top)\n{A}", above=MARKDOWN),
        {"unattributed": ["Why 81?"]},
    ),
    case(
        "no times",
        files_tab(f"{A}@bo bo commented\nHi\nReply...\n@cy cy\nHo"),
        {"reviewThreads.comments.body": [["Hi", "Ho"]]},
    ),
    case(
        "a form below a head",
        files_tab(f"{A}@bo bo now\nChoose a reason for hiding this comment\nHi"),
        {"reviewThreads.comments.body": [["Hi"]]},
    ),
    case(
        "a pruned head",
        files_tab(f"{A}replied [now](#r7)\nHi", above=MARKDOWN),
        {"reviewThreads.comments.body": [["Hi"]]},
    ),
    case(
        "a preview of two lines",
        files_tab(MENU.format("Why\nnot 81?") + A),
        {"unattributed": ["Why\nnot 81?"]},
    ),
    case(
        "a short preview with another start",
        files_tab(MENU.format("Xhy 80?") + A + WHY),
        {"unattributed": ["Xhy 80?"]},
    ),
)
def test_threads_in_a_diff(page, expected):
    check(page, expected)


def drawn(inside, deleted="false", counts="", path="a.py"):
    stat = f'<span class="diffstat" aria-label="{counts}"></span>'
    return f'<div class="file-header" data-path="{path}" data-file-deleted="{deleted}">{stat}</div>{inside}'


def code(*lines):
    rows = (
        f'<tr><td class="blob-num" data-line-number="{at}"></td><td class="blob-code">{text}</td></tr>'
        for at, text in lines
    )
    return f"<table>{''.join(rows)}</table>"


def with_files(content, count=1, lines=None, **summary):
    summaries = [{"path": "a.py", "linesAdded": 1, "linesDeleted": 1, "changeType": "MODIFIED", **summary}]
    contents = (
        [{"path": "a.py", "isBinary": False, "diffLines": [{"text": it} for it in lines]}]
        if lines is not None
        else []
    )
    changes = {"diffSummaries": summaries, "diffContents": contents}
    return html_page(
        "<p>File filter</p>" + content,
        header(count),
        data={"pullRequest": {"number": 12}, "pullRequestsChangesRoute": changes},
    )


def unfolded(*lines):
    return html_page(drawn(code(*lines), counts=ONE_EACH), header())


def commented(on, *lines):
    thread = f'<div class="js-resolvable-timeline-thread-container"><p>{on}</p></div>'
    return html_page(drawn(code(*lines) + thread), header())


LINES = HUNK.split("\n")
ONE_EACH = "1 addition &amp; 1 deletion"


@cases(
    case("marked as deleted", html_page(drawn("", "true"), header()), files(("a.py", "DELETED"))),
    case(
        "emptied",
        html_page(drawn(code((0, "@@ -1 +0,0 @@"), (1, "-old"))), header()),
        files(("a.py", "MODIFIED")),
    ),
    case("empty", html_page(drawn("<p>Empty file.</p>"), header()), files(("a.py", "ADDED"), patch=[""])),
    case(
        "only deletions",
        html_page(drawn("", counts="0 additions &amp; 2 deletions"), header()),
        files(("a.py", "MODIFIED"))
        | {
            "page.warnings.message": [
                "the page shows the diffs of 0 of 1 changed files; not loaded, binary or hidden: a.py"
            ]
        },
    ),
    case(
        "only in the data",
        with_files("", lines=LINES),
        files(("a.py", "MODIFIED"), patch=[HUNK]) | {"files?": WHOLE},
    ),
    case(
        "no lines in the data", with_files("", lines=[], linesAdded=0, linesDeleted=0), {"files.patch": [""]}
    ),
    case("lines left out of the data", with_files("", lines=[]), {"files.patch": [None]}),
    case("a line of the data in two", with_files("", lines=[*LINES[:-1], "+n\new"]), {"files.patch": [None]}),
    case(
        "counted by the data",
        with_files(drawn(""), lines=LINES, changeType="ADDED"),
        files(("a.py", "ADDED"), additions=[1], patch=[HUNK]),
    ),
    case(
        "changed since the data",
        with_files(drawn("", counts="2 additions &amp; 1 deletion"), lines=LINES),
        {"files.additions": [2], "files.patch": [None]},
    ),
    case("another file than the data's", with_files(drawn("", path="b.py")), {"files.path": ["b.py"]}),
    case("more files than the data's", with_files("", 2), {"files": [], "files?": MISSING}),
    case(
        "a hunk's header in a comment",
        html_page(drawn('<p class="comment-body">@@ -0,0 +1 @@</p>'), header()),
        files(("a.py", None)) | {"unattributed": ["@@ -0,0 +1 @@"]},
    ),
    case(
        "lines in the data that it does not count",
        with_files("", lines=LINES, linesAdded=0, linesDeleted=0),
        {"files.patch": [None]},
    ),
    case(
        "unfolded",
        unfolded((1, " a"), (0, "@@ -2 +2 @@ def f():"), (2, "-b"), (2, "+c")),
        {"files.patch": ["@@ -1,2 +1,2 @@\n a\n-b\n+c"]},
    ),
    case(
        "unfolded below",
        unfolded((0, "@@ -1 +1 @@ def f():"), (1, "-b"), (1, "+c"), (2, " d")),
        {"files.patch": ["@@ -1,2 +1,2 @@ def f():\n-b\n+c\n d"]},
    ),
    case(
        "unfolded, with numbers out of order",
        unfolded((5, " a"), (0, "@@ -2 +2 @@"), (2, "-b"), (2, "+c")),
        {"files.patch": [None]},
    ),
    case(
        "unfolded, with a gap beside a change",
        unfolded((1, " a"), (0, "@@ -3 +3 @@"), (3, "-b"), (3, "+c")),
        {"files.patch": [None]},
    ),
    case(
        "unfolded, and short of its header",
        unfolded((1, " a"), (0, "@@ -2,2 +2,2 @@"), (2, "-b"), (2, "+c")),
        {"files.patch": [None]},
    ),
    case(
        "the code above a thread",
        commented("Comment on line 5", *((at, f" l{at}") for at in range(1, 6))),
        {"reviewThreads.diffHunk": [" l2\n l3\n l4\n l5"]},
    ),
    case(
        "new lines, not old ones of their numbers",
        commented("Comment on lines 1 to 2", (1, "+a"), (1, "-b"), (2, "+c")),
        {"reviewThreads.diffHunk": ["-b\n+a\n+c"]},
    ),
    case(
        "old lines, not new ones of their numbers",
        commented("Comment on lines 1 to 2", (1, "-a"), (1, "+b"), (2, "-c")),
        {"reviewThreads.diffHunk": ["-a\n-c\n+b"]},
    ),
    case(
        "a line that is further up",
        commented("Comment on line 1", (1, " a"), (2, " b"), (3, " c")),
        {"reviewThreads.diffHunk": [None]},
    ),
    case(
        "a first line that is not shown",
        commented("Comment on lines 1 to 3", (3, " c")),
        {"reviewThreads.diffHunk": [None]},
    ),
    case(
        "fewer than counted",
        html_page(drawn("<p>Empty file.</p>"), header(2)),
        {"page.warnings.message": ["the page shows the diffs of 1 of 2 changed files"]},
    ),
    case(
        "cut off in the second",
        cut(html_page(drawn("<p>Empty file.</p>") + drawn(code((1, " a")), path="b.py"), header(2))),
        {"files.patch": ["", None]},
    ),
    case(
        "the data hides white space",
        with_files("", lines=LINES).replace(
            '"diffSummaries"', '"user": {"viewSettings": {"hideWhitespace": true}}, "diffSummaries"'
        ),
        {"files.patch": [None]},
    ),
    case("the data of another tab", with_files("").replace("File filter", "Conversation"), {"files": []}),
    case(
        "short of its header's old lines",
        unfolded((1, " a"), (2, " b"), (0, "@@ -3,2 +3 @@"), (3, "-c"), (3, "+d")),
        {"files.patch": [None]},
    ),
    case(
        "short of its header's new lines",
        unfolded((1, " a"), (2, " b"), (0, "@@ -3 +3,2 @@"), (3, "-c"), (3, "+d")),
        {"files.patch": [None]},
    ),
)
def test_files_in_html(page, expected):
    check(page, expected)


LIST = "Pull requests · acorn/shelf\nSort\n"
OPENED, MERGED = "#9 opened Mar 4, 2025 by ada", "#7 by lint bot was merged Mar 5, 2025"


def row(icon, number):
    title, labels = '<b class="markdown-title">Trim</b>', '<a class="IssueLabel">bug</a>'
    byline = f"<p>#{number} opened now by ada</p>"
    return f'<div class="js-issue-row"><i aria-label="{icon} Pull Request"></i>{title}{labels}{byline}</div>'


def listed(rows, above=LIST):
    return above + rows.replace("|", "\n") + "\n"


@cases(
    case(
        "open and ended",
        listed(f"Trim|{OPENED}|Pad|{MERGED}|Cut|#5 by bo was closed Mar 6, 2025"),
        {
            "title": ["Trim", "Pad", "Cut"],
            "title?": [PARTIAL] * 3,
            "state": ["OPEN", "MERGED", "CLOSED"],
            "isDraft": [None, False, None],
            "author.is_bot": [False, True, False],
            "createdAt": ["2025-03-04", None, None],
            "mergedAt": [None, "2025-03-05", None],
            "closedAt": [None, "2025-03-05", "2025-03-06"],
            "closed": [False, True, True],
            "milestone?": [MISSING] * 3,
            "repository.name": ["shelf"] * 3,
        },
    ),
    case(
        "notes",
        listed(f"Trim|{OPENED} • Draft|Pad|{MERGED}|• Approved|Cut|{OPENED}|3"),
        {
            "isDraft": [True, False, None],
            "reviewDecision": [None, "APPROVED", None],
            "totalCommentsCount": [None] * 3,
        },
    ),
    case(
        "labels below the title",
        listed(f"Trim| bug|{OPENED}|Pad| wip|{MERGED}"),
        {"title": ["Trim", "Pad"], "unattributed": [["bug"], ["wip"]]},
    ),
    case(
        "indented titles",
        listed(f" Trim|{OPENED}|3| Pad|{MERGED}| words| Cut|{OPENED}| Dry|{MERGED}"),
        {"title": ["Trim", "Pad", "Cut", "Dry"]},
    ),
    case(
        "words above a title", listed(f"Words|Trim|{OPENED}|Words|Pad|{MERGED}"), {"title": ["Trim", "Pad"]}
    ),
    case(
        "in nodes",
        listed(
            "Menu|Sort|Trim|bug|#9|opened|now|by|ada|Member|3|Pad|wip|#7|opened|now|by|bo|3|4|#5|"
            "opened|now|by|bo"
        ),
        {"title": ["Trim", "Pad", "4"], "unattributed": [["bug"], ["wip"], []]},
    ),
    case("among hidden text", listed(f"Trim|bug|{OPENED}", HIDDEN_TEXT + LIST), {"title": ["Trim"]}),
    case(
        "in nodes below no heading", listed("Menu|Trim|#9|opened|now|by|ada", "is:pr\n"), {"title": ["Trim"]}
    ),
    case("no title", listed(f"{OPENED}|{MERGED}", ""), {"title": [None, None], "number": [9, 7]}),
    case(
        "linked",
        listed(
            f"[Trim](/elm/box/pull/9) [bug](/elm/box/labels/bug) Broken|{OPENED}|[3](/elm/box/pull/9) "
            "[2.0](/elm/box/milestone/1) [![@bo](/a.png)](/pulls?q=assignee:bo) [![@di](/a.png)](/di)|"
            f"[Pad](../pull/7)|{MERGED}|[4](/elm/box/issues/1) [more](/elm/box/pull/7x) [all](/pull/8)",
            LIST + MARKDOWN,
        ),
        {
            "title?": [WHOLE] * 2,
            "repository.name": ["box", "shelf"],
            "labels.name": [["bug"], []],
            "labels?": [WHOLE] * 2,
            "totalCommentsCount": [3, None],
            "milestone.title": ["2.0", None],
            "assignees.login": [["bo"], []],
        },
    ),
    case(
        "the repository by its heading",
        listed(f"Trim|{OPENED}|{FOOTER}", "Pull requests · GitHub\nelm / box Public\n"),
        {"url": ["https://github.com/elm/box/pull/9"]},
    ),
    case(
        "unknown markup",
        html_page(paragraphs(listed(f"Trim|{OPENED}", "is:pr\nSort\n")), ""),
        {"state?": [PARTIAL], "page.warnings.code": [["unknown-markup"]]},
    ),
    case("no rows", listed("No results"), {"number": []}),
    case("a byline on two lines", listed("Trim|bug|#9|opened now by ada"), {"title": ["Trim"]}),
    case(
        "a milestone's words are no link",
        listed(
            f"[Trim](/a/b/pull/9)|{OPENED}|[all](/a/b/milestones) [bo](/pulls?q=assignee:bo)", LIST + MARKDOWN
        ),
        {"milestone": [None], "assignees": [[]]},
    ),
    case(
        "a title that links elsewhere",
        html_page(
            '<a class="markdown-title" href="/elm/box/go/9">Trim</a>' + paragraphs(OPENED),
            "",
            f"<title>{LIST[:-6]}</title>",
        ),
        {"repository.name": ["shelf"]},
    ),
    case(
        "known by its links",
        html_page(
            '<p>a</p><p>b</p><p>c</p><a class="markdown-title" href="/elm/box/pull/9">Trim</a>'
            + paragraphs(OPENED),
            "",
        ),
        {"title": ["Trim"]},
    ),
    case(
        "icons",
        html_page(row("Draft", 9) + row("Merged", 7), "", f"<title>{LIST[:-6]}</title>"),
        {"state": ["OPEN", "MERGED"], "isDraft": [True, False], "title?": [WHOLE] * 2, "title": ["Trim"] * 2},
    ),
)
def test_a_list(page, expected):
    check_each(page, expected)


@pytest.mark.parametrize(
    "page",
    [
        listed(f"Trim|{OPENED}", "is:issue\n"),
        listed(f"Trim|{OPENED}", "New pull request\nIssues list\n"),
        listed(f"[Trim](/elm/box/issues/9)|{OPENED}", ""),
        listed(f"a|b|c|{OPENED}", ""),
        "New pull request\n",
        html_page(paragraphs(f"Trim\n{OPENED}"), "", "<title>Issues · elm/box</title>"),
    ],
)
def test_other_rows_are_no_list_of_pull_requests(page):
    with pytest.raises(NotAPullRequest):
        parse(page)
