"""The top of a page: which pull request it is, its branches, its state and its repository."""

import pytest
from expectations import MISSING, PARTIAL, WHOLE, case, cases, check
from pages import END, HIDDEN_TEXT, MARKDOWN, OID, TOP, html_page, paragraphs, text_comment

from prscrape import parse

SENTENCE = "ada wants to merge 1 commit into main from trim\n"
BELOW = "Open\n" + SENTENCE
TAB = "Trim names by bo · Pull Request #12 · acorn/shelf · GitHub\n"
LONG = "Trim the names of all those shelves that are longer than the"  # sixty letters
REVIEW = "@bo bo approved these changes Mar 4, 2025\n"
TABS = "Conversation 4\nCommits 3\nChecks 2\nFiles changed 5\n"
NO_SENTENCE = "Trim names #12\nConversation\n"


def heading(title, number=12, certainty=WHOLE):
    return {"title": title, "number": number, "title?": certainty if title else MISSING}


@cases(
    case("on one line", "Trim names #12\n" + BELOW, heading("Trim names")),
    case("the number below", "Insights\nTrim names\n#12\n" + BELOW, heading("Trim names")),
    case("the sign apart", "Trim names\n#\n12\n" + BELOW, heading("Trim names")),
    case("the number twice", "Trim names - #12#12\n" + BELOW, heading("Trim names")),
    case("the number on two lines", "Trim names #12\n#12\nMerged\n", heading("Trim names")),
    case("a number in the title", "Insights\nUndo #9\n#12\n" + BELOW, heading("Undo #9")),
    case("another number above", "My note on #9\nTrim names #12\n" + BELOW, heading("Trim names")),
    case("a number alone", "#12\n" + BELOW, heading(None)),
    case("no heading", BELOW, heading(None, None) | {"state": "OPEN"}),
    case("the state above", "Draft\nTrim names #12\n" + SENTENCE, heading("Trim names") | {"isDraft": True}),
    case("a title like a state", "Closed\n#12\n" + BELOW, heading("Closed") | {"state": "OPEN"}),
    case("wrapped", f"Insights\n{LONG}\nbox #12\n{BELOW}", heading(f"{LONG} box", certainty=PARTIAL)),
    case("a short line above", f"Insights\n{LONG[:-1]}\nTrim #12\n{BELOW}", heading("Trim")),
    case("a sentence above", f"Insights\n{LONG}.\nTrim #12\n{BELOW}", heading("Trim")),
    case("a long line below no menu", f"Hello\n{LONG}\nTrim #12\n{BELOW}", heading("Trim")),
    case(
        "a long first line",
        f"{LONG}\nTrim #12\n{BELOW}Insights\n",
        heading("Trim") | {"unattributed": ["Insights"]},
    ),
    case("a long link above", f"{MARKDOWN}Insights\n[{LONG}](/news)\nTrim #12\n{BELOW}", heading("Trim")),
    case(
        "in nodes below a menu",
        f"{HIDDEN_TEXT}Insights\nMake\ntrim\nfast\n#12\n{BELOW}",
        heading("Make trim fast", certainty=PARTIAL),
    ),
    case(
        "in nodes, as far as its copy",
        f"{HIDDEN_TEXT}Wiki\nMake\ntrim\n#12\n{BELOW}Make\ntrim\n#12\nConversation\n",
        heading("Make trim", certainty=PARTIAL),
    ),
    case(
        "in nodes from the first line",
        f"Make\ntrim\n#12\n{BELOW}Conversation\n{END}© 2025 GitHub, Inc.\n{{{{ message }}}}\nCopy link\n",
        heading("Make trim", certainty=PARTIAL),
    ),
    case(
        "in nodes below unknown menus", HIDDEN_TEXT + "Menu\n" * 12 + "Trim\n#12\n" + BELOW, heading("Trim")
    ),
    case(
        "one line in Markdown", f"{MARKDOWN}{HIDDEN_TEXT}Insights\nWiki\nTrim\n#12\n{BELOW}", heading("Trim")
    ),
    case("one line in a copy", f"Insights\nWiki\nTrim\n#12\n{BELOW}", heading("Trim")),
    case(
        "made exact by the tab",
        f"{TAB}{HIDDEN_TEXT}Insights\nTrim na\nmes\n#12\n{BELOW}",
        heading("Trim names"),
    ),
    case("renamed since the tab", f"{TAB}Cut names #12\n{BELOW}", heading("Cut names")),
    case("only in the tab", TAB + REVIEW, heading("Trim names") | {"author.login": "bo"}),
    case(
        "the tab's title last",
        REVIEW + TAB + "Footer\n© 2025 GitHub, Inc.\n",
        heading("Trim names") | {"reviews.state": ["APPROVED"]},
    ),
    case("the tab's title far down", REVIEW * 30 + TAB, heading("Trim names")),
    case("a pasted link is no tab", text_comment(f"See\n{TAB}a\nb\nc") + REVIEW, heading(None, None)),
    case("above an extractor's text", "Trim names #12\n" + REVIEW, heading("Trim names")),
    case(
        "below an extractor's notice",
        "Already on GitHub? Sign in to your account\nTrim #12\n" + REVIEW,
        heading("Trim"),
    ),
    case(
        "known by its diffstat", "Menu\nTrim #12\n+3 −1\n", heading("Trim") | {"additions": 3, "deletions": 1}
    ),
    case(
        "known by its state below menus",
        "Menu\n" * 11 + "Trim #12\nDraft\n" + text_comment("Hi"),
        heading("Trim"),
    ),
    case(
        "a title lost above its copy",
        BELOW + "Trim names #12\nConversation\n",
        heading("Trim names") | {"baseRefName": None},
    ),
    case(
        "punctuation among nodes",
        f"{HIDDEN_TEXT}Insights\nUse (\na\n)\nb\n's\nc\n. So\nd\n.\n#12\n{BELOW}",
        {"title": "Use (a) b's c. So d."},
    ),
    case(
        "a bracket ends a node above another",
        f"{HIDDEN_TEXT}Insights\nUse\n[\na\n#12\n{BELOW}",
        {"title": "Use [a"},
    ),
    case(
        "one phrase is no hidden text",
        f"{{{{ refName }}}}\nInsights\nWiki\nTrim\n#12\n{BELOW}",
        heading("Trim"),
    ),
    case("its copy right below", f"{HIDDEN_TEXT}Wiki\nTrim\n#12\n#12\n{BELOW}", {"number": 12}),
    case(
        "a state on the last line",
        "Trim #12\n" + SENTENCE + "Conversation\n" + text_comment("Closed", "ada"),
        {"state": None},
    ),
    case(
        "no heading, and a state last",
        SENTENCE + "Conversation\n" + text_comment("Closed", "ada"),
        {"state": None},
    ),
    case(
        "a mention on the last line",
        "Trim #12\nDraft\n" + REVIEW + "bo left a comment\nFixes\n",
        heading("Trim"),
    ),
    case(
        "the tab's title third from last",
        REVIEW * 30 + TAB + "Footer\n© 2025 GitHub, Inc.\n",
        heading("Trim names"),
    ),
    case("the tab's title second of two", REVIEW + TAB, heading("Trim names")),
    case(
        "a crawler's title before a pasted one",
        f"Title: {TAB}URL Source: https://example.org/\n\n{REVIEW}" + TAB.replace("Trim", "Pad"),
        {"title": "Trim names"},
    ),
    case(
        "a stale title above the tab's",
        html_page("<p>Pad by bo · Pull Request #9 · a/b</p><p>Conversation</p>", "", f"<title>{TAB}</title>"),
        heading("Trim names"),
    ),
    case("its copy on two lines", "Trim\n#12\n" + BELOW + "Trim\n#12\n", heading("Trim")),
    case("its copy above the sentence", f"Trim #12\nOpen\nPad #12\n{SENTENCE}", heading("Trim")),
    case("a word above a bare sentence", f"Hello\nEdit\n{SENTENCE}", heading(None, None) | {"state": None}),
    case("its copy on one line", f"Trim\n#12\n{BELOW}Trim #12\n", heading("Trim")),
    case(
        "a title for a head, below its number",
        "Tidy\n#12\nOpen\nada wants to merge 1 commit intomainfrom\nTidy\n#12\n",
        {"headRefName": None},
    ),
    case(
        "a tab without a repository",
        html_page("<p>Conversation</p>", "", "<title>Cut by bo · Pull Request #12</title>").replace(
            "<body>", "<body><p>elm / box Public</p>"
        ),
        heading("Cut"),
    ),
    case(
        "in eleven nodes",
        HIDDEN_TEXT + "Insights\n" + "a\n" * 11 + "#12\n" + BELOW,
        {"title": " ".join("a" * 11)},
    ),
)
def test_the_title_and_number(page, expected):
    check(page, expected)


@pytest.mark.parametrize(
    "above",
    [
        "Closes #9\nOpen\n",
        "See also acorn/box#9\nOpen\n",
        "Fixes\n#9\nOpen\n",
        "cy mentioned this pull request\nRelease\nfour\nof\nmany #9\nOpen\n",
        "Some words\nand more about #9\n",
        "#9\n",
        "Pad names #9\nOpen\n" + text_comment("Hi"),
        REVIEW + "Pad names #9\nOpen\n",
        "A note on #9\nSkip to content\n",
        text_comment("Like\nPad names #9\nOpen\ncy wants to merge 1 commit into main from pad"),
    ],
)
def test_another_number_is_not_the_pull_requests(above):
    record = parse(above + REVIEW)
    assert (record.number, record.title, record.state) == (None, None, None)


def branches(base, head, is_cross=False, owner=None, repository=None):
    return {
        "baseRefName": base,
        "headRefName": head,
        "isCrossRepository": is_cross,
        "headRepositoryOwner.login": owner,
        "headRepository.nameWithOwner": repository,
    }


def into(words, top=""):
    return f"{top}Trim names #12\nOpen\nada wants to merge 1 commit into{words}\n"


@cases(
    case(
        "in one repository",
        into(" main from trim", TAB),
        branches("main", "trim", False, "acorn", "acorn/shelf"),
    ),
    case("in a fork", into(" acorn:main from ada:trim", TAB), branches("main", "trim", True, "ada")),
    case(
        "with tooltips",
        into("\nacorn:main\nacorn/shelf:main\nfrom\nada:trim\nada/box:trim"),
        branches("main", "trim", True, "ada", "ada/box")
        | {"headRepository.name": "box", "repository.nameWithOwner": "acorn/shelf"},
    ),
    case(
        "a fork of the same owner",
        into(" [main](/acorn/shelf/tree/main) from [trim](/acorn/box/tree/trim)", MARKDOWN),
        branches("main", "trim", True, "acorn", "acorn/box"),
    ),
    case(
        "in links' titles",
        into(' [a:main](/x "a/shelf:main") from [b:trim](/x "b/box:trim")', MARKDOWN),
        branches("main", "trim", True, "b", "b/box"),
    ),
    case(
        "titles that name no repository",
        into(' [main](/x "a/b") from [trim](/x "see: it")', MARKDOWN),
        branches("main", "trim") | {"repository": None},
    ),
    case(
        "only the head linked",
        into(" main from [trim](/acorn/shelf/tree/trim)", MARKDOWN),
        branches("main", "trim"),
    ),
    case("a deleted fork", into(" acorn:main from unknown repository"), branches("main", None, True)),
    case(
        "a deleted fork below a tooltip",
        into("\nmain\nacorn/shelf:main\nfrom\nunknown repository"),
        branches("main", None, True),
    ),
    case("no branches", into(""), branches(None, None, None)),
    case("no head", into(" main from"), branches("main", None)),
    case("a heading for a head", into("mainfrom\nConversation"), branches("main", None)),
    case(
        "the title for a head",
        "Tidy #12\nOpen\nada wants to merge 1 commit intomainfrom\nTidy\n#12\n",
        branches("main", None),
    ),
    case(
        "a sentence for a head",
        into("mainfrom\nSome words"),
        branches("main", None) | {"unattributed": ["Some words"]},
    ),
    case("a head below glued words", into("mainfrom\ntrim"), branches("main", "trim")),
    case("all glued", into("mainfromtrim"), branches("main", "trim")),
    case("a head named like a heading", into("\nmain\nfrom\nCommits"), branches("main", "Commits")),
    case(
        "an unlinked heading for a head",
        into(" [main](/a/b/tree/main) from\nConversation", MARKDOWN),
        branches("main", None, False, "a", "a/b"),
    ),
    case(
        "a linked head named like a heading",
        into(" [main](/a/b/tree/main) from [Open](/a/b/tree/Open)", MARKDOWN),
        branches("main", "Open", False, "a", "a/b"),
    ),
    case(
        "a fork's head without its owner",
        into(" acorn:main from\nConversation"),
        branches("main", None, True),
    ),
    case(
        "a head without its tooltip",
        into("\nmain\na/b:main\nfrom\nConversation"),
        branches("main", None, False, "a", "a/b"),
    ),
    case(
        "a linked head without its tooltip",
        into("\nmain\na/b:main\nfrom [trim](/a/b/tree/trim)", MARKDOWN),
        branches("main", "trim", False, "a", "a/b"),
    ),
    case(
        "a tooltip of another owner",
        into("\nmain\na/b:main\nfrom\ntrim\nc/d:trim\nConversation"),
        branches("main", None, False, "a", "a/b"),
    ),
    case("only the head's tooltip", into("\nmain\nfrom\ntrim\nc/d:trim"), branches("main", "trim")),
    case(
        "a title with a colon",
        into(' [main](/x "see: it") from [trim](/x "a: b")', MARKDOWN),
        branches("main", "trim") | {"repository": None},
    ),
    case(
        "a deleted fork that is still linked",
        into(" acorn:main from [unknown repository](/ada/box/tree/trim)", MARKDOWN),
        branches("main", None, True, "ada", "ada/box"),
    ),
    case(
        "a word a line",
        "Trim #12\nada\nbot\nwants to merge\n1\ncommit\ninto\nmain\nfrom\ntrim\n",
        branches("main", "trim") | {"author.login": "ada"},
    ),
)
def test_the_branches_in_the_header(page, expected):
    check(page, expected)


def did(*deeds):
    return "".join(f"@bo bo {deed} Mar {day}, 2025\n" for day, deed in enumerate(deeds, 4))


def pushed(branch):
    return f"force-pushed the {branch} branch from 4be1c09 to 77d02af"


MERGED = "merged commit 4be1c09 into "
HEAD, BASE = "HeadRefForcePushedEvent", "BaseRefForcePushedEvent"


@cases(
    case("merged at home", TAB + did(MERGED + "main"), branches("main", None, False, "acorn", "acorn/shelf")),
    case("merged from a fork", TAB + did(MERGED + "acorn:main"), branches("main", None, True)),
    case("merged in old words", did("merged this into main"), branches("main", None, None)),
    case("merged into nothing", did(MERGED), branches(None, None, None)),
    case(
        "the header comes first",
        into(" a:main from b:trim") + did(MERGED + "next", "deleted the pad branch"),
        branches("main", "trim", True, "b"),
    ),
    case(
        "the last deletion",
        did("deleted the pad branch", "deleted the trim branch", pushed("x")),
        {"headRefName": "trim"},
    ),
    case(
        "the last push",
        did(pushed("pad"), pushed("trim")),
        {"headRefName": "trim", "timeline.type": [HEAD, HEAD]},
    ),
    case("a push to a usual base", did(pushed("main")), {"headRefName": None}),
    case("a push to the base", did(pushed("next"), MERGED + "next"), {"headRefName": None}),
    case(
        "a push to main, which is not the base", did(pushed("main"), MERGED + "next"), {"headRefName": "main"}
    ),
    case(
        "the header's base is passed over",
        into("nextfrom\nConversation") + did(pushed("trim"), pushed("next")),
        {"headRefName": "trim", "timeline.type": [HEAD, BASE]},
    ),
    case(
        "base and head",
        TOP + did(pushed("main"), pushed("trim")),
        {"timeline.type": [BASE, HEAD], "timeline.count": [1, 1]},
    ),
    case(
        "a fork's head of the base's name",
        into(" acorn:main from ada:main") + did(pushed("main"), pushed("ada:main"), pushed("acorn:main")),
        {"timeline.type": [HEAD, HEAD, BASE]},
    ),
    case(
        "one name and no owners",
        into(" main from main") + did(pushed("acorn:main")),
        {"timeline.type": [HEAD]},
    ),
    case(
        "a deleted fork may have had the base's name",
        into(" acorn:main from unknown repository") + did(pushed("main")),
        {"timeline.type": [HEAD]},
    ),
    case("an event that names no branch", TOP + did("closed this"), {"timeline.ref": [None]}),
)
def test_the_branches_in_the_timeline(page, expected):
    check(page, expected)


def state(name, is_draft=None, closed_at=None, **more):
    return {"state": name, "isDraft": is_draft, "closedAt": closed_at, **more}


def badged(badge):
    return TOP.replace("Open", badge)


@cases(
    case("open", TOP, state("OPEN", False, closed=False, isInMergeQueue=False, mergedBy=None)),
    case("a draft", badged("Draft"), state("OPEN", True)),
    case("queued", badged("Queued"), state("OPEN", False, isInMergeQueue=True)),
    case("closed, perhaps as a draft", badged("Closed"), state("CLOSED", closed=True, isInMergeQueue=False)),
    case("no badge", "Trim names #12\n" + SENTENCE, state(None, closed=None, isInMergeQueue=None)),
    case("the badge on the sentence's line", "Trim #12\nDraft " + SENTENCE, state("OPEN", True)),
    case(
        "the badge glued on",
        "Trim #12\nDraftada wants to merge 1 commit intomainfromtrim\n",
        state("OPEN", True) | {"author.login": "ada"},
    ),
    case(
        "nothing glued on",
        "Trim #12\nada wants to merge 1 commit intomainfromtrim\n",
        state(None) | {"author.login": "ada"},
    ),
    case(
        "a login that starts like a badge",
        "Trim #12\nOpen\nDraftsman wants to merge 1 commit intomainfromtrim\n",
        state("OPEN", False) | {"author.login": "Draftsman"},
    ),
    case(
        "such a login beside the badge",
        "Trim #12\nOpen Draftsman wants to merge 1 commit intomainfromtrim\n",
        {"author.login": "Draftsman"},
    ),
    case(
        "such a login where spaces are kept",
        "Trim #12\n" + SENTENCE.replace("ada", "Draftsman"),
        state(None) | {"author.login": "Draftsman"},
    ),
    case(
        "such a login among nodes",
        "Trim #12\nDraftsman\nwants to merge 1 commit into\nmain\nfrom\ntrim\n",
        state(None) | {"author.login": "Draftsman"},
    ),
    case(
        "a badge below glued words",
        "Trim #12\nOpenada wants to merge 1 commit intomainfromtrim\nOpen\n",
        {"author.login": "ada"},
    ),
    case(
        "a login like a badge",
        f"{MARKDOWN}Trim #12\n[Open](/Open) wants to merge 1 commit into main from trim\n",
        state(None) | {"author.login": "Open"},
    ),
    case(
        "a login like a heading",
        f"{MARKDOWN}Trim #12\nOpen\n[Conversation](/Conversation) wants to merge 1 commit into a from b\n",
        {"author.login": "Conversation"},
    ),
    case(
        "a login like a pronoun",
        f"{MARKDOWN}Trim #12\nOpen\n[we](/we) merged 1 commit into a from b\n",
        {"mergedBy.login": "we"},
    ),
    case(
        "a pronoun",
        "Trim #12\nDraft\nWe merged 2 commits into a from b\n",
        state("OPEN", True, unattributed=["We merged 2 commits into a from b"]),
    ),
    case(
        "merged, says the sentence",
        "Trim #12\nbo merged 2 commits into main from trim Mar 4, 2025\n",
        state("MERGED", False, "2025-03-04", mergedAt="2025-03-04", author=None, commitCount=2)
        | {"mergedBy.login": "bo"},
    ),
    case(
        "a day that starts another line",
        "Trim #12\nbo merged 2 commits into main from trim\nMar 4, 2025 was long\nConversation\n",
        {"mergedAt": None},
    ),
    case(
        "merged, says the timeline",
        NO_SENTENCE + did(MERGED + "main"),
        state("MERGED", False, "2025-03-04", isInMergeQueue=False)
        | {"mergedBy.login": "bo", "mergeCommit.oid": "4be1c09"},
    ),
    case(
        "the last closing counts",
        NO_SENTENCE + did("closed this", "reopened this", "closed this") + END,
        state("CLOSED", None, "2025-03-06"),
    ),
    case("reopened", NO_SENTENCE + did("closed this", "reopened this") + END, state(None)),
    case("perhaps reopened further down", NO_SENTENCE + did("closed this"), state(None)),
    case("open after all", TOP + did("closed this") + END, state("OPEN", False)),
    case(
        "closed, says the merge box",
        NO_SENTENCE + "Merge info\nAll checks have passed\nClosed with unmerged commits\n",
        state("CLOSED"),
    ),
    case("a later word is no badge", "Trim #12\n" + SENTENCE + "Edit\nClosed\nConversation\n", state(None)),
    case("a badge below a button", "Trim #12\nEdit\nDraft\n" + SENTENCE, state("OPEN", True)),
    case("a badge right below the sentence", "Trim #12\n" + SENTENCE + "Draft\n", state("OPEN", True)),
)
def test_the_state(page, expected):
    check(page, expected)


def counters(comments, commits, checks, files):
    return {
        "totalCommentsCount": comments,
        "commitCount": commits,
        "checkCount": checks,
        "changedFiles": files,
    }


@cases(
    case("the tabs", "Trim #12\nOpen\n" + TABS, counters(4, 3, 2, 5)),
    case("the sentence before the tabs", TOP + TABS, counters(4, 1, 2, 5)),
    case(
        "rounded",
        TOP + TABS.replace("5", "5,000+"),
        {"changedFiles": 5000, "changedFiles?": PARTIAL, "checkCount?": WHOLE},
    ),
    case("below many buttons", TOP + "Button\n" * 16 + TABS, {"changedFiles": 5}),
    case(
        "too far below",
        TOP + "Button\n" * 17 + "+3 −1\n",
        {"additions": None, "unattributed": ["Button\n" * 17 + "+3 −1"]},
    ),
    case(
        "below the footer",
        TOP + "© 2025 GitHub, Inc.\n+3 −1\n",
        {"additions": None, "unattributed": ["+3 −1"]},
    ),
    case("in a comment", TOP + text_comment("+3 −1", "ada"), {"additions": None, "body": "+3 −1"}),
    case(
        "React's diffstat",
        TOP + "Lines changed: 1,204 additions & 1 deletion\n" + TABS,
        {"additions": 1204, "deletions": 1},
    ),
    case(
        "the first file's",
        TOP + TABS + "Lines changed: 4 additions & 1 deletion\n",
        {"additions": None, "unattributed": ["Lines changed: 4 additions & 1 deletion"]},
    ),
    case(
        "a tab bar that breaks off",
        TOP + "Conversation\nCommits\n",
        {"page.tab": None, "unattributed": ["Conversation\nCommits"]},
    ),
    case(
        "the sticky copy",
        TOP + "Trim names\n#\n12\nTrim names #12\n#12\n",
        {"title": "Trim names", "page.tab": None},
    ),
    case("the first diffstat", TOP + "+3 −1\n+5 −2\n", {"additions": 3, "unattributed": ["+5 −2"]}),
    case("below an undated head", TOP + "ada commented\n+3 −1\n", {"additions": None, "body": "+3 −1"}),
    case(
        "a commit above the tabs is none",
        TOP + "Trim\n4be1c09\nSelect commit\n" + TABS,
        {"commits": [], "page.tab": None},
    ),
    case("a button that only a conversation has", "Jump to bottom\n" + TOP, {"page.tab": "conversation"}),
    case(
        "below a button and the footer",
        TOP + "Edit\n© 2025 GitHub, Inc.\n+3 −1\n",
        {"additions": None, "unattributed": ["Edit", "+3 −1"]},
    ),
)
def test_the_counters(page, expected):
    check(page, expected)


def repository(**values):
    return {f"repository.{key}": value for key, value in values.items()}


MENU = "Code\nIssues 7\nPull requests 1.5k\n"


@cases(
    case(
        "public",
        "acorn / shelf Public\n" + TOP,
        repository(name="shelf", visibility="PUBLIC", isFork=False, isArchived=False)
        | {"url": "https://github.com/acorn/shelf/pull/12"},
    ),
    case(
        "no visibility",
        "acorn / shelf\nWatch\n" + TOP,
        repository(name="shelf", visibility=None, isFork=None, isArchived=None),
    ),
    case(
        "an archive",
        "acorn / shelf Private archive\n" + TOP,
        repository(visibility="PRIVATE", isArchived=True, archivedAt=None),
    ),
    case(
        "archived on a day",
        "This repository was archived by the owner on Nov 3, 2025.\n" + TOP,
        repository(isArchived=True, archivedAt="2025-11-03", owner=None),
    ),
    case(
        "a fork",
        "ada / shelf Public\nforked from acorn/shelf\n" + TOP,
        repository(isFork=True, parent={"nameWithOwner": "acorn/shelf"}),
    ),
    case(
        "breadcrumbs",
        "acorn\nshelf\n" + MENU + TOP,
        repository(nameWithOwner="acorn/shelf", issues={"totalCount": 7}, pullRequests={"totalCount": 1500}),
    ),
    case("breadcrumbs need the tabs", "acorn\nshelf\nSearch or jump to\n" + TOP, {"repository": None}),
    case("a name far above", "acorn / shelf Public\n" + "Menu\n" * 70 + TOP, {"repository": None}),
    case(
        "a name far above the header, and near the tabs",
        "acorn / shelf Public\n" + "Menu\n" * 69 + MENU + "Menu\n" * 9 + TOP,
        repository(name="shelf"),
    ),
    case(
        "a name right above a title like a number",
        "acorn / shelf\n2 fixes #12\n" + BELOW,
        repository(name="shelf"),
    ),
    case(
        "stars and forks",
        "Fork 1.565\nStar 1.25m\n" + TOP,
        repository(forkCount=1565, stargazerCount=1_250_000)
        | {"repository.forkCount?": WHOLE, "repository.stargazerCount?": PARTIAL},
    ),
    case(
        "thousands with a comma",
        "Fork 1,234k\nStar 12k+\n" + TOP,
        repository(forkCount=1234, stargazerCount=12_000),
    ),
    case("buttons on the name's line", "Star 3 Fork 2 acorn / shelf\nCode\n" + TOP, repository(name="shelf")),
    case(
        "a tab left over from another number",
        TAB.replace("12", "9") + "Cut #12\nDraft\n",
        {"repository": None, "author": None},
    ),
    case(
        "a tab of another repository",
        TAB + "elm / box Public\nCut #12\nDraft\n",
        repository(name="box") | {"author": None},
    ),
    case("a tab in other letters", TAB + "Acorn / Shelf Public\nCut #12\nDraft\n", {"author.login": "bo"}),
    case(
        "a crawler's address",
        "URL Source: https://git.example/acorn/shelf/pull/12\n" + REVIEW,
        {"number": 12, "url": "https://git.example/acorn/shelf/pull/12"},
    ),
    case(
        "the address of another number",
        "URL Source: https://github.com/acorn/shelf/pull/9\n" + TOP,
        {"number": 12, "url": None},
    ),
    case(
        "a mirror's address",
        f"URL Source: https://mirror.example/x/acorn/shelf/pull/12\n{TAB}{TOP}",
        {"url": "https://github.com/acorn/shelf/pull/12"},
    ),
    case(
        "the link of a time",
        "[bo](/bo) commented [now](/acorn/shelf/pull/12#issuecomment-7)\nHi\n",
        {"comments.url": ["https://github.com/acorn/shelf/pull/12#issuecomment-7"]},
    ),
    case(
        "the link of a merge",
        "[bo](/bo) merged this into main [now](/acorn/shelf/pull/12#event-7)\n",
        {"number": 12},
    ),
    case(
        "the link of a commit",
        f"[ada](/ada) added 1 commit now\nTrim\n[4be1c09](/acorn/shelf/pull/12/commits/{OID})\n",
        {"number": 12, "commits.oid": [OID]},
    ),
    case("tabs on the first line", MENU + TOP, repository(issues={"totalCount": 7})),
    case(
        "a repository and no number",
        "acorn / shelf Public\n" + BELOW + "@bo\nbo commented now\nHi\n",
        {"url": None},
    ),
    case(
        "an anchor and no address",
        "[bo](/bo) commented [now](#issuecomment-7)\nHi\n",
        {"comments.url": [None]},
    ),
    case(
        "a host in the markup",
        html_page("", head=f'<title>{TAB}</title><meta name="hostname" content="git.example">'),
        {"url": "https://git.example/acorn/shelf/pull/12"},
    ),
    case(
        "a name that runs into the header",
        "acorn /\nshelf\n#12\n" + BELOW,
        {"repository": None, "title": "shelf"},
    ),
)
def test_the_repository_and_the_address(page, expected):
    check(page, expected)


def with_data(top=TOP, head="", **pull):
    data = {"pullRequest": {"number": 12, **pull}, "repository": {"ownerLogin": "acorn", "name": "shelf"}}
    return html_page("", top, f"<title>{TAB}</title>{head}", data)


ENDED = {"mergedBy": "cy", "mergedTime": "2025-03-04T10:00:00+01:00", "closedTime": "2025-03-04T09:00:01Z"}
BOT = {"login": "ada[bot]"}
FORK = {"headRepositoryOwnerLogin": "ada", "headRepositoryName": "box"}
META = '<meta name="hovercard-subject-tag" content="pull_request:77">'
ADDRESS = '<meta property="og:url" content="https://github.com/acorn/shelf/pull/12">'


@cases(
    case(
        "a merge",
        with_data(badged("Merged"), state="MERGED", **ENDED),
        {"mergedBy.login": "cy", "mergedAt": "2025-03-04T09:00:00Z", "closedAt": "2025-03-04T09:00:01Z"},
    ),
    case(
        "a closing",
        with_data(badged("Closed"), state="CLOSED", **ENDED),
        {"closedAt": "2025-03-04T09:00:01Z", "mergedBy": None},
    ),
    case(
        "merged since",
        with_data(badged("Merged"), state="CLOSED", **ENDED),
        {"mergedBy": None, "closedAt": None},
    ),
    case("reopened", with_data(state="OPEN", **ENDED), {"closedAt": None}),
    case(
        "no header",
        with_data("", state="OPEN", author=BOT),
        {"state": "OPEN", "author.login": "bo", "isDraft": None},
    ),
    case("a bot", with_data(author=BOT), {"author": {"login": "ada", "is_bot": True}}),
    case("somebody else", with_data(author={"login": "cy"}), {"author.login": "ada"}),
    case("a time without a zone", with_data(createdTime="2025-03-04T09:00:00"), {"createdAt": "2025-03-04"}),
    case("no time", with_data(createdTime="soon"), {"createdAt": None}),
    case(
        "a fork",
        with_data(into(" acorn:main from ada:trim"), **FORK),
        {"headRepository.nameWithOwner": "ada/box"},
    ),
    case(
        "a deleted fork",
        with_data(into(" acorn:main from unknown repository"), **FORK),
        {"headRepository.nameWithOwner": "ada/box"},
    ),
    case(
        "ids",
        with_data(id=5, relayId="PR_a", headSha=OID),
        {"fullDatabaseId": "5", "id": "PR_a", "headRefOid": OID},
    ),
    case("of another number", with_data(number=9, id=5), {"fullDatabaseId": None}),
    case("of another repository", with_data(id=5).replace('"shelf"', '"box"'), {"fullDatabaseId": None}),
    case(
        "with no tab",
        html_page(
            "",
            badged("Merged").replace("ada wants to merge", "bo merged"),
            data={"pullRequest": {"number": 12, "author": BOT}},
        ),
        {"author.login": "ada"},
    ),
    case("a meta tag beside the address", with_data(head=META + ADDRESS), {"fullDatabaseId": "77"}),
    case("a meta tag alone", with_data(head=META), {"fullDatabaseId": None}),
    case(
        "the title",
        html_page(paragraphs("#12\n" + BELOW), "", data={"pullRequest": {"number": 12, "title": "Trim"}}),
        {"title": "Trim"},
    ),
    case("an author is in no doubt", html_page(""), {"author?": WHOLE}),
)
def test_embedded_data_adds_to_the_header(page, expected):
    check(page, expected)
