"""Reviews, their threads and their suggestions, in each kind of dump."""

import pytest
from expectations import PARTIAL, case, cases, check
from pages import copied, crawled, extracted, html_page, in_nodes
from timelines import BO, CLOSED, REVIEW, TIME, VIEWER, WHY

from prscrape import parse


def reviewed(*deeds):
    return copied("\n".join(f"@{deed.split()[0]} {deed} Mar 4, 2025" for deed in deeds))


APPROVES, OBJECTS = "bo approved these changes", "bo requested changes"
DISMISSES = "cy dismissed bo’s stale review"
LINKED = "[bo](/bo) approved these changes [now](#pullrequestreview-{})\n"


@cases(
    case(
        "a summary",
        copied(f"{REVIEW}Member\nbo left a comment\nFine."),
        {"reviews.body": ["Fine."], "reviews.authorAssociation": ["MEMBER"]},
    ),
    case(
        "a summary's head twice",
        copied(f"{REVIEW}bo left a comment\nbo left a comment\nFine."),
        {"reviews.body": ["Fine."]},
    ),
    case(
        "somebody else's summary",
        copied(f"{REVIEW}cy left a comment\nFine."),
        {
            "reviews.body": ["", "Fine."],
            "reviews.state": ["COMMENTED", None],
            "reviews?": PARTIAL,
            "latestOpinionatedReviews": [],
        },
    ),
    case(
        "a summary below a comment",
        copied(f"{BO}Hi\nbo left a comment\nFine."),
        {"comments.body": ["Hi"], "reviews.state": [None]},
    ),
    case(
        "the author's own",
        copied("@ada\nada commented now\nAuthor\nada left a comment\nFine."),
        {"comments": [], "reviews.state": ["COMMENTED"], "reviews.body": ["Fine."], "latestReviews": []},
    ),
    case(
        "the author's own, by its button",
        copied("@ada\nada commented now\nView reviewed changes\nsrc/a.py\n@@ -1 +1 @@"),
        {"reviews.state": ["COMMENTED"], "reviewThreads.path": ["src/a.py"]},
    ),
    case(
        "no summary, where an extractor may have dropped it",
        extracted("bo approved these changes now"),
        {"reviews.body": [None]},
    ),
    case(
        "the last of each",
        reviewed(OBJECTS, APPROVES, "bo reviewed"),
        {"latestReviews.state": ["COMMENTED"], "latestOpinionatedReviews.state": ["APPROVED"]},
    ),
    case(
        "not yet submitted",
        reviewed(APPROVES, "bo started a review"),
        {"latestReviews.state": ["APPROVED"], "latestOpinionatedReviews.state": ["APPROVED"]},
    ),
    case(
        "a word that is no badge in text",
        copied(f"@bo {APPROVES} now\nPending"),
        {"reviews.state": ["APPROVED"]},
    ),
    case(
        "the last verdict is dismissed",
        reviewed(OBJECTS, APPROVES, "bo reviewed", DISMISSES),
        {
            "reviews.state": ["CHANGES_REQUESTED", "DISMISSED", "COMMENTED"],
            "timeline.state": ["CHANGES_REQUESTED", "APPROVED", "COMMENTED", None],
            "latestOpinionatedReviews": [],
        },
    ),
    case(
        "dismissed twice",
        reviewed(OBJECTS, APPROVES, DISMISSES, DISMISSES, DISMISSES),
        {"reviews.state": ["DISMISSED"] * 2},
    ),
    case(
        "the one that says so",
        reviewed("bo previously approved these changes", APPROVES, DISMISSES),
        {"reviews.state": ["DISMISSED", "APPROVED"]},
    ),
    case(
        "the one that is linked",
        crawled(
            LINKED.format(1)
            + LINKED.format(2)
            + "[cy](/cy) dismissed [bo](/bo)’s [stale review](#pullrequestreview-1) [now](#event-3)"
        ),
        {"reviews.state": ["DISMISSED", "APPROVED"]},
    ),
    case(
        "one's own", reviewed(APPROVES, "bo dismissed their stale review"), {"reviews.state": ["DISMISSED"]}
    ),
    case(
        "another event about the reviewer",
        reviewed(APPROVES, "cy assigned bo"),
        {"reviews.state": ["APPROVED"]},
    ),
    case(
        "a pruned reviewer",
        crawled("approved these changes [now](#pullrequestreview-1)"),
        {"reviews.author": [None], "latestReviews": []},
    ),
    case(
        "the verb first",
        crawled("**approved these changes**\n[bo](/bo)Mar 4, 2025\n**left a comment**\n[bo](/bo)\nFine."),
        {"reviews.submittedAt": ["2025-03-04"], "reviews.body": ["Fine."]},
    ),
    case("the verb first needs a time", crawled("reviewed\n[bo](/bo)"), {"reviews": []}),
    case("the verb first needs a profile", crawled("reviewed\n[bo](/docs)Mar 4, 2025"), {"reviews": []}),
    case(
        "a comment below a verdict",
        copied(f"@bo {APPROVES} now\n{BO}Hi"),
        {"reviews.body": [""], "comments.body": ["Hi"]},
    ),
    case(
        "an empty comment above an event",
        in_nodes("bo|commented|now|All reactions|cy|closed this|now"),
        {"reviews": []},
    ),
    case(
        "the author's own has folded threads",
        copied("@ada\nada commented now\nView reviewed changes\nada left a comment\nFine.\nsrc/a.py"),
        {"reviewThreads.path": ["src/a.py"]},
    ),
    case(
        "its button opens threads",
        copied("@ada\nada commented now\nView reviewed changes\nFine.\nsrc/a.py"),
        {"reviewThreads.path": ["src/a.py"]},
    ),
    case(
        "a link named like the badge",
        html_page(f'<a>bo</a> approved these changes {TIME}<a href="/p">Pending</a>'),
        {"reviews.state": ["APPROVED"]},
    ),
    case(
        "another word below a marked review",
        html_page(f"<a>bo</a> approved these changes {TIME}<p>Compare</p>"),
        {"reviews.state": ["APPROVED"]},
    ),
    case(
        "the author's own, by its button alone",
        copied("@ada\nada commented now\nView reviewed changes\nFine."),
        {"reviews.body": ["Fine."], "comments": []},
    ),
    case(
        "the verb first, in other words",
        crawled("approved these changes in a call\n[bo](/bo)Mar 4, 2025"),
        {"reviews": []},
    ),
    case(
        "a badge below a button",
        html_page(f"<a>bo</a> reviewed {TIME}<p>Compare</p><p>Pending</p>"),
        {"reviews.state": ["PENDING"]},
    ),
    case(
        "a verdict above its reviewer's reply",
        copied(f"@bo {APPROVES} now\n@bo bo now\nHi"),
        {"reviews.state": ["APPROVED"]},
    ),
)
def test_reviews(page, expected):
    check(page, expected)


def threads(*rows, **more):
    """Each as its path, its code and its comments."""
    return {
        "reviewThreads.path": [path for path, *_ in rows],
        "reviewThreads.diffHunk": [code for _, code, *_ in rows],
        "reviewThreads.comments.body": [bodies for _, _, *bodies in rows],
        **{f"reviewThreads.{key}": value for key, value in more.items()},
    }


SUMMARY = REVIEW + "bo left a comment\n"
TRIM = ("src/trim.py", "limit = 80", "Why 80?")
OPEN = "src/trim.py\nlimit = 80\n" + WHY


@cases(
    case("open", copied(REVIEW + OPEN), threads(TRIM, isResolved=[None], isOutdated=[False], line=[None])),
    case("with no code", copied(REVIEW + "src/trim.py\n" + WHY), threads(("src/trim.py", None, "Why 80?"))),
    case("two", copied(REVIEW + OPEN + OPEN), threads(TRIM, TRIM)),
    case(
        "folded above an open one",
        copied(f"{REVIEW}a.md\nMakefile\n{OPEN}"),
        threads(("a.md", None), ("Makefile", None), TRIM),
    ),
    case(
        "folded below a summary",
        copied(f"{SUMMARY}Fine.\nsrc/a.py\nb.md\n{CLOSED}"),
        threads(("src/a.py", None), ("b.md", None)) | {"reviews.body": ["Fine."]},
    ),
    case(
        "a summary of one path",
        copied(f"{SUMMARY}src/a.py\n{CLOSED}"),
        threads() | {"reviews.body": ["src/a.py"]},
    ),
    *(
        case(f"paths below {words}", copied(f"{SUMMARY}{words}\na.py\nb.py\n{CLOSED}"), threads())
        for words in ("See:", "Files reviewed (2)", "These are the changed files")
    ),
    *(
        case(
            f"threads below {words}",
            copied(f"{SUMMARY}{words}\na.py\nb.py\n{CLOSED}"),
            threads(("a.py", None), ("b.py", None)),
        )
        for words in ("Files reviewed (3)", "I have read all those files", "Fine (really)")
    ),
    case(
        "a list above an open thread",
        copied(f"{SUMMARY}Reviewed (1)\na.py\n{OPEN}"),
        threads(TRIM) | {"reviews.body": ["Reviewed (1)\na.py"]},
    ),
    case("an indented path", copied(f"{SUMMARY}Fine.\n  a.py\n{CLOSED}"), threads()),
    case("a path ends a plain comment", copied(f"{BO}Look at\nsrc/a.py\n{CLOSED}"), threads()),
    case("a path below an event", copied(f"{CLOSED}src/a.py"), threads() | {"unattributed": ["src/a.py"]}),
    case(
        "a path among hidden text",
        in_nodes("bo|reviewed|now|bo|left a comment|Look at|src/a.py|All reactions"),
        threads(),
    ),
    case(
        "code that looks like a path",
        copied(f"{SUMMARY}Fine.\nsrc/trim.py\nself.trim\na/b\nend\n{WHY}"),
        threads(("src/trim.py", "self.trim\na/b\nend", "Why 80?")),
    ),
    case(
        "a path with spaces",
        copied(f"{REVIEW}docs/User guide.md\nlimit = 80\n{WHY}"),
        threads(("docs/User guide.md", "limit = 80", "Why 80?")),
    ),
    case(
        "a sentence for a path",
        copied(f"{REVIEW}Look at this one\n{WHY}"),
        threads((None, None, "Why 80?")) | {"unattributed": ["Look at this one"], "reviewThreads?": PARTIAL},
    ),
    case(
        "the author's own",
        copied(f"@ada\nada commented now\n{OPEN}"),
        threads(TRIM) | {"reviews.state": ["COMMENTED"], "comments": []},
    ),
    case("below a comment", copied(f"{BO}Hi\n{OPEN}"), threads(TRIM) | {"comments.body": ["Hi"]}),
    case("selected alone", OPEN, threads(TRIM)),
    case(
        "a reply",
        copied(f"{REVIEW}{OPEN}@cy cy now\nHabit.\n@bo bo now\nHm."),
        threads((*TRIM, "Habit.", "Hm.")),
    ),
    case(
        "a reply that ends in a path",
        copied(f"{REVIEW}{OPEN}@cy cy now\nSee\na.py\n@bo bo now\nHm."),
        threads((*TRIM, "See\na.py", "Hm.")),
    ),
    case(
        "a reply beside a badge", copied(f"{REVIEW}{OPEN}Owner\ncy now\nHabit."), threads((*TRIM, "Habit."))
    ),
    case(
        "a reply below its avatar", copied(f"{REVIEW}{OPEN}@cy\ncy now\nHabit."), threads((*TRIM, "Habit."))
    ),
    case("Copilot's reply", copied(f"{REVIEW}{OPEN}Copilot AI now\nHabit."), threads((*TRIM, "Habit."))),
    case(
        "other names and times",
        copied(f"{REVIEW}{OPEN}Copilot Mar 1\nlint bot Mar 1\nNo."),
        threads(("src/trim.py", "limit = 80", "Why 80?\nCopilot Mar 1\nlint bot Mar 1\nNo.")),
    ),
    case(
        "a first head with nothing beside it",
        copied(f"{REVIEW}src/trim.py\nlimit = 80\nbo now\nWhy 80?"),
        threads(TRIM),
    ),
    case(
        "a name and a time outside a review",
        copied(f"{CLOSED}di Mar 1"),
        threads() | {"unattributed": ["di Mar 1"]},
    ),
    case("a badge below its head", copied(f"{CLOSED}di Mar 1\nOwner\nHi"), threads((None, None, "Hi"))),
    case("a head twice", copied(f"{REVIEW}src/trim.py\nlimit = 80\n@bo bo now\n{WHY}"), threads(TRIM)),
    case(
        "React's head twice",
        copied(f"{REVIEW}src/trim.py\nlimit = 80\nbo commented now\n@bo\nbo now\nWhy 80?"),
        threads(TRIM) | {"comments": []},
    ),
    case("the viewer's avatar", copied(f"{REVIEW}{OPEN}@cy\n{OPEN}", VIEWER), threads(TRIM, TRIM)),
    case(
        "a reply that calls the viewer",
        copied(f"{REVIEW}src/a.py\n@bo bo now\n@cy\nLook.\n@di\n{CLOSED}", VIEWER),
        threads(("src/a.py", None, "@cy\nLook.\n@di")),
    ),
    case(
        "loose words end a thread",
        copied(f"{REVIEW}{OPEN}Reply...\nsome code\n@cy cy now\nHm."),
        threads(TRIM, (None, None, "Hm.")) | {"unattributed": ["some code"]},
    ),
    case(
        "an event ends a thread",
        copied(f"{REVIEW}{OPEN}{CLOSED}@cy cy now\nHm."),
        threads(TRIM, (None, None, "Hm.")),
    ),
    case(
        "lines",
        copied(f"{REVIEW}src/trim.py\nComment on lines +3 to +5\nlimit = 80\n{WHY}"),
        threads(TRIM, startLine=[3], line=[5]),
    ),
    case(
        "a line",
        copied(f"{REVIEW}notes\nComment on line -3\n{WHY}"),
        threads(("notes", None, "Why 80?"), startLine=[None], line=[3]),
    ),
    case("a sentence above the lines", copied(f"{SUMMARY}Fine.\nOr is it?\nComment on line 3"), threads()),
    case("a word above the lines, in a comment", copied(f"{BO}Hi\nPlease\nComment on line 3"), threads()),
    case(
        "a folder above its mark",
        copied(f"{BO}Hi\nmy docs/notes\nOutdated"),
        threads(("my docs/notes", None), isOutdated=[True]),
    ),
    case("a word above that mark", copied(f"{SUMMARY}Fine.\nStatus\nOutdated"), threads()),
    case(
        "a long sentence above that mark",
        copied(f"{BO}Hi\nIt is either this and/or that one.md\nOutdated"),
        threads(),
    ),
    case(
        "marks beside the path",
        copied(f"{BO}Hi\nsrc/a.py Outdated Show resolved"),
        threads(("src/a.py", None), isOutdated=[True], isResolved=[True]),
    ),
    case(
        "marks that are wrapped",
        copied(f"{BO}Hi\nsrc/a.py Outdated Show\nresolved Hide resolved"),
        threads(("src/a.py", None), isOutdated=[True], isResolved=[True]),
    ),
    case(
        "a badge without its login",
        copied(f"{CLOSED}[bot]", end=""),
        {**threads(), "unattributed": ["[bot]"]},
    ),
    case("half of them in a comment", copied(f"{BO}Hi\nui.py Hide\nand return."), threads()),
    case("those words beside another", copied(f"{BO}Hi\nMostly Outdated"), threads()),
    case(
        "buttons without a path",
        copied(f"{BO}Hi there.\nOutdated Show resolved Hide resolved"),
        threads((None, None), isResolved=[True]),
    ),
    case(
        "a path like a mark",
        copied(f"{REVIEW}Outdated.md\n{WHY}"),
        threads(("Outdated.md", None, "Why 80?"), isOutdated=[False]),
    ),
    case("a quoted diff", copied(f"{BO}Hi\nsrc/a.py\n@@ -1 +1 @@"), threads()),
    case(
        "a diff in a review",
        copied(f"{SUMMARY}Fine.\nsrc/a.py\n@@ -1 +1 @@"),
        threads(("src/a.py", "@@ -1 +1 @@")),
    ),
    case("a diff below a word in a review", copied(f"{SUMMARY}Fine.\nLook\n@@ -1 +1 @@"), threads()),
    case(
        "announced in a comment with its buttons",
        in_nodes("bo|commented|now|Hi|src/a.py|Show resolved|Hide resolved"),
        threads(("src/a.py", None), isResolved=[True]),
    ),
    case(
        "announced in a comment with its lines",
        in_nodes("bo|commented|now|Hi|src/a.py|Outdated|Comment on line 3"),
        threads(("src/a.py", None)),
    ),
    case(
        "open, where buttons would show",
        in_nodes("bo|reviewed|now|Comment thread|src/a.py|bo|now|Hide comment|Hi|All reactions"),
        {"reviewThreads.isResolved": [False]},
    ),
    case(
        "resolved by a sentence",
        copied(f"{REVIEW}{OPEN}bo marked this conversation as resolved."),
        threads(TRIM, isResolved=[True]),
    ),
    case(
        "resolved, says its button",
        copied(f"{REVIEW}{OPEN}Unresolve conversation"),
        threads(TRIM, isResolved=[True]),
    ),
    case(
        "the last sign counts",
        copied(f"{REVIEW}src/trim.py\nHide resolved\nlimit = 80\n{WHY}Resolve conversation"),
        threads(TRIM, isResolved=[False]),
    ),
    case(
        "a shortened path",
        crawled('[...rc/a.py](/a/b/pull/1/files#diff-0 "src/a.py")\nOutdated'),
        threads(("src/a.py", None)),
    ),
    case(
        "a title beside a whole path",
        crawled('[src/a.py](/a/b/pull/1/files#diff-0 "Look")\nOutdated'),
        threads(("src/a.py", None)),
    ),
    case(
        "code in Markdown",
        crawled("[a.py](/f#diff-0)\nOutdated\na\\_b\n\nc\n[bo](/bo) [now](#discussion_r7)\nHi"),
        threads(("a.py", "a_b\nc", "Hi")),
    ),
    case(
        "code in cells",
        copied(f"{REVIEW}a.py\n| | | a |\n| | | b |\n{WHY}"),
        threads(("a.py", "a\nb", "Why 80?")),
    ),
    case(
        "code with a bar",
        copied(f"{REVIEW}a.py\n| a\n\n| b\n{WHY}"),
        threads(("a.py", "| a\n\n| b", "Why 80?")),
    ),
    case(
        "no times",
        copied(f"{REVIEW}src/trim.py\nlimit = 80\n@bo bo\nWhy 80?\n@cy cy knows\ncy")
        .replace(" Mar 3, 2025", "")
        .replace(" Mar 4, 2025", ""),
        threads(("src/trim.py", "limit = 80", "Why 80?\n@cy cy knows\ncy")),
    ),
    case(
        "an avatar three lines above a reply",
        copied(f"{REVIEW}{OPEN}@cy\na\nb\ncy now\nHm."),
        {"reviewThreads.comments.author.login": [["bo", "cy"]]},
    ),
    case(
        "an avatar four lines above",
        copied(f"{REVIEW}{OPEN}@cy\na\nb\nc\ncy now\nHm."),
        {"reviewThreads.comments.author.login": [["bo"]]},
    ),
    case("a head and a reply far apart", copied(f"{BO}@bo\n@bo\nbo now\nHi"), {"comments.body": ["Hi"]}),
    case(
        "words between a head and a reply",
        copied(f"{BO}Hi\n@bo bo now\nHo"),
        {"comments.body": ["Hi"], "reviewThreads.comments.body": [["Ho"]]},
    ),
    case("a reply box, and paths below a summary", copied(f"{SUMMARY}Fine.\n{OPEN}Reply..."), threads(TRIM)),
    case("a short line above paths", copied(f"{SUMMARY}Fine by me\na.py\n{CLOSED}"), threads(("a.py", None))),
    case("five words above paths", copied(f"{SUMMARY}I read these two files\na.py\n{CLOSED}"), threads()),
    case(
        "a comment that is a path",
        copied(f"{BO}src/a.py\n{CLOSED}"),
        threads() | {"comments.body": ["src/a.py"]},
    ),
    case("one space before a path", copied(f"{SUMMARY}Fine.\n a.py\n{CLOSED}"), threads()),
    case(
        "the author's own, with a diff",
        copied("@ada\nada commented now\nsrc/a.py\n@@ -1 +1 @@"),
        threads(("src/a.py", "@@ -1 +1 @@")),
    ),
    case(
        "a diff below an event",
        copied(f"{CLOSED}src/a.py\n@@ -1 +1 @@"),
        threads() | {"unattributed": ["src/a.py\n@@ -1 +1 @@"]},
    ),
    case(
        "a renamed file",
        copied(f"{BO}Hi\nmy old docs/a b → my new docs/a b\nOutdated"),
        threads(("my old docs/a b → my new docs/a b", None)),
    ),
    case("a file without an ending", copied(f"{BO}Hi\nMakefile\nOutdated"), threads(("Makefile", None))),
    case(
        "spaces and no ending",
        copied(f"{REVIEW}this and/or that\n{WHY}"),
        {"reviewThreads.path": [None], "unattributed": ["this and/or that"]},
    ),
    case(
        "spaces and no ending",
        copied(f"{REVIEW}my own file\n{WHY}"),
        {"reviewThreads.path": [None], "unattributed": ["my own file"]},
    ),
    case(
        "an avatar below a folded thread",
        copied(f"{REVIEW}a.py\nOutdated\n@ada\nTrim\n4be1c09"),
        {"commits.authors.login": [["ada"]]},
    ),
    case(
        "code that reads like a button",
        copied(f"{REVIEW}a.py\nx = 1\nApply suggestion\nRevert\n{WHY}"),
        {"reviewThreads.diffHunk": ["x = 1\nRevert"]},
    ),
    case(
        "code that ends in a bar",
        copied(f"{REVIEW}a.py\na |\n\nb |\n{WHY}"),
        threads(("a.py", "a |\n\nb |", "Why 80?")),
    ),
    case(
        "a suggestion with no code above",
        copied(f"{REVIEW}a.py\n@bo bo now\nSuggested change\nx = 1"),
        threads(("a.py", None, "Suggested change\n\n```\nx = 1\n```")),
    ),
    case(
        "markup says resolved, and no button does",
        html_page(
            '<div class="js-resolvable-timeline-thread-container" data-resolved="true"><p>Outdated</p></div>'
        ),
        threads((None, None), isResolved=[True]),
    ),
    case(
        "markup that says nothing has its buttons",
        html_page('<div class="outdated-comment file"><p>Outdated</p></div>'),
        {"reviewThreads.isResolved": [False]},
    ),
    case(
        "a reply right below another's comment",
        copied(f"{BO}@cy cy now\nHi"),
        {"comments.author.login": ["bo"], "reviewThreads.comments.author.login": [["cy"]]},
    ),
    case(
        "a login alone, where there are no times",
        copied(f"{REVIEW}a.py\nx = 1\n@bo bo\nAsk\ncy\nfirst")
        .replace(" Mar 3, 2025", "")
        .replace(" Mar 4, 2025", ""),
        threads(("a.py", "x = 1", "Ask\ncy\nfirst")),
    ),
    case(
        "a path below loose words in a review",
        copied(f"{REVIEW}Well then\nsrc/a.py"),
        threads(("src/a.py", None)) | {"unattributed": ["Well then"]},
    ),
    case(
        "unannounced among hidden text",
        in_nodes("di|closed this|now|src/a.py|x = 1|bo|now|Copy link|Hi|All reactions"),
        threads(("src/a.py", "x = 1", "Hi")),
    ),
    case(
        "a summary of one path above a thread",
        copied(f"{SUMMARY}b.py\nis fine\n{OPEN}"),
        {"reviews.body": ["b.py\nis fine"]},
    ),
    case(
        "a summary that is a path, right above a thread",
        copied(f"{SUMMARY}b.py\n{OPEN}"),
        threads(TRIM) | {"reviews.body": ["b.py"]},
    ),
    case("a list below a word in brackets", copied(f"{SUMMARY}The files (all)\na.py\n{CLOSED}"), threads()),
    case("a list of ten", copied(f"{SUMMARY}Changed files (10)\na.py\n{CLOSED}"), threads(("a.py", None))),
    case("a list below an open bracket", copied(f"{SUMMARY}Reviewed (1:\na.py\n{CLOSED}"), threads()),
    case(
        "six words above paths",
        copied(f"{SUMMARY}I have read all these files\na.py\n{CLOSED}"),
        threads(("a.py", None)),
    ),
    case(
        "a notice in a thread's code",
        copied(f"{REVIEW}a.py\nx = 1\nLoad diff\n{WHY}"),
        threads(("a.py", "x = 1", "Why 80?")),
    ),
    case(
        "a button below a thread's path",
        copied(f"{REVIEW}a.py\nView file\nx = 1\n{WHY}"),
        threads(("a.py", "x = 1", "Why 80?")),
    ),
    case(
        "marks too far below a path in a comment",
        in_nodes("bo|commented|now|Hi|a.py|Outdated|b|c|Hide resolved"),
        threads(),
    ),
    case(
        "prose below a suggestion in cells",
        copied(f"{REVIEW}a.py\nx\n@bo bo now\nTry:\nSuggested change\n| | y |\n\na\n\nb"),
        threads(("a.py", "x", "Try:\n\nSuggested change\n\n```\ny\n```\n\na\n\nb")),
    ),
)
def test_threads(page, expected):
    check(page, expected)


def suggesting(code, table):
    return parse(copied(f"{REVIEW}src/a.py\n{code}\n@bo bo now\n{table}")).review_threads[0].comments[0].body


@pytest.mark.parametrize(
    ("code", "table", "body"),
    [
        ("x = 1\ny = 2", "Try:\nSuggested change\ny = 2\ny = 3", "Try:\n\n```suggestion\ny = 3\n```"),
        ("x = 1\ny = 2", "Suggested change\nx = 1\ny = 2\nz = 3", "```suggestion\nz = 3\n```"),
        ("x = 1", "Suggested change\nz = 3", "Suggested change\n\n```\nz = 3\n```"),
        ("x = 1\nx = 1", "Suggested change\nx = 1\nx = 1", "Suggested change\n\n```\nx = 1\nx = 1\n```"),
        ("x = 1", "Suggested change\n```\nz = 3\n```", "Suggested change\n\n```\nz = 3\n```"),
        (
            "x = 1",
            "Suggested change\nx = 1\nz = 3\n\nThat is much better.\n\nSo it seems to me.",
            "```suggestion\nz = 3\n```\n\nThat is much better.\n\nSo it seems to me.",
        ),
        (
            "x = 1",
            "Try:\nSuggested change\n| | x = 1 |\n| | z = 3 |\n\nok",
            "Try:\n\n```suggestion\nz = 3\n```\n\nok",
        ),
    ],
)
def test_a_suggested_change_is_fenced(code, table, body):
    assert suggesting(code, table) == body
