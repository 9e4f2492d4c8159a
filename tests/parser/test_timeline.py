"""Where a timeline's items begin and end, in each kind of dump."""

import pytest
from expectations import MISSING, PARTIAL, WHOLE, case, cases, check
from pages import END, FOOTER, MARKDOWN, NOTICES, OID, TOP, copied, crawled, extracted, html_page, in_nodes

from prscrape import parse

BO = "@bo\nbo commented Mar 4, 2025\n"
CY = "@cy\ncy commented Mar 5, 2025\nAgreed."
CLOSED = "@cy cy closed this Mar 5, 2025\n"
REVIEW = "bo\nbo reviewed Mar 4, 2025\n"
WHY = "@bo bo Mar 4, 2025\nWhy 80?\n"
HIDE = "Choose a reason for hiding this comment\n"
TIME = '<relative-time datetime="2025-03-04T09:00:00Z">Mar 4</relative-time>'


def said(*pairs, **more):
    return {
        "body": "The description.",
        "comments.author.login": [login for login, _ in pairs],
        "comments.body": [body for _, body in pairs],
        **{f"comments.{key}": value for key, value in more.items()},
    }


def kept(about, words, below=CY):
    """Words that stay in bo's comment."""
    return case(about, copied(f"{BO}{words}\n{below}"), said(("bo", words), ("cy", "Agreed.")))


@cases(
    case(
        "a badge above",
        copied("@bo\nMember\nbo commented Mar 4, 2025\nHi"),
        said(("bo", "Hi"), authorAssociation=["MEMBER"]),
    ),
    case(
        "badges on one line",
        copied("@bo\nCopy link Owner Author\nbo commented Mar 4, 2025\nHi"),
        said(("bo", "Hi"), authorAssociation=["OWNER"]),
    ),
    case(
        "a badge is the next comment's",
        copied(f"{BO}Hi\n@cy\nOwner\ncy commented now\nYes"),
        said(("bo", "Hi"), ("cy", "Yes"), authorAssociation=[None, "OWNER"]),
    ),
    case(
        "a badge before an event is nobody's",
        copied(f"Owner\n{CLOSED}{BO}Hi"),
        said(("bo", "Hi"), authorAssociation=[None]),
    ),
    case(
        "a mannequin",
        copied("@bo\nbo mannequin commented Mar 4, 2025\nHi"),
        said(("bo", "Hi"), authorAssociation=["MANNEQUIN"]),
    ),
    case(
        "glued words", copied("@bo\nbocommentedMar 4, 2025\nHi"), said(("bo", "Hi"), createdAt=["2025-03-04"])
    ),
    case(
        "the day first",
        copied("@bo\nbo commented 4 March 2025\nHi"),
        said(("bo", "Hi"), createdAt=["2025-03-04"]),
    ),
    case(
        "a day that never was",
        copied("@bo\nbo commented Feb 30, 2025\nHi"),
        said(("bo", "Hi"), createdAt=[None]),
    ),
    case("buttons beside the time", copied("@bo\nbo commented Mar 4, 2025 • edited\nHi"), said(("bo", "Hi"))),
    case(
        "an app's avatar", copied("@lintLint Wren\nlint bot commented Mar 4, 2025\nHi"), said(("lint", "Hi"))
    ),
    case(
        "Copilot's avatar",
        copied("Copilot code review\nCopilot AI commented Mar 4, 2025\nHi"),
        said(("Copilot", "Hi")),
    ),
    case(
        "a mention of a bot",
        copied(f"{BO}@lint run\nlint bot commented now\nHi"),
        said(("bo", "@lint run"), ("lint", "Hi")),
    ),
    case(
        "a bot without an avatar",
        copied(f"{BO}Hi\nlint bot commented now\nHo"),
        said(("bo", "Hi"), ("lint", "Ho")),
    ),
    case(
        "Copilot without one",
        copied(f"{BO}Hi\nCopilot commented now\nHo"),
        said(("bo", "Hi"), ("Copilot", "Ho")),
    ),
    case(
        "a badge for an avatar",
        copied(f"{BO}Hi\nOwner\ncy commented now\nHo"),
        said(("bo", "Hi"), ("cy", "Ho")),
    ),
    case(
        "a login alone for an avatar",
        copied(f"{BO}Hi\ncy\ncommented now\nHo"),
        said(("bo", "Hi"), ("cy", "Ho")),
    ),
    case(
        "an avatar above three badges",
        copied(f"{BO}Hi\n@cy\nCopy link\nOwner\nAuthor\ncy commented now\nHo"),
        said(("bo", "Hi"), ("cy", "Ho")),
    ),
    case(
        "no avatars anywhere",
        copied("bo commented now\nHi\ncy commented now\nHo").replace("@ada\n", ""),
        said(("bo", "Hi"), ("cy", "Ho")),
    ),
    case("a login like a pronoun", copied("@we we commented Mar 4, 2025\nHi"), said(("we", "Hi"))),
    case("such a login as a link", crawled("[we](/we) commented Mar 4, 2025\nHi"), said(("we", "Hi"))),
    case(
        "no times",
        copied("@bo\nbo commented •\nHi\ncy commented\nHo").replace(" Mar 3, 2025", ""),
        said(("bo", "Hi"), ("cy", "Ho")),
    ),
    case("no time directly below an event", copied(f"{CLOSED}bo commented\nHi"), said(("bo", "Hi"))),
    case("no time beside an avatar", copied("@bo bo commented\nHi"), said(("bo", "Hi"))),
    case(
        "no time further below an event",
        copied(f"{CLOSED}Well\nbo commented"),
        said() | {"unattributed": ["Well\nbo commented"]},
    ),
    case(
        "nothing but a badge's word",
        copied(f"{BO}Contributor\n{CY}"),
        said(("bo", "Contributor"), ("cy", "Agreed."), authorAssociation=[None, None]),
    ),
    case("that word last", copied(f"{BO}Contributor"), said(("bo", "Contributor"))),
    case("that word at the very end", copied(f"{BO}Contributor", ""), said(("bo", "Contributor"))),
    case(
        "a badge and a menu",
        copied(f"{BO}Owner\nCopy link\nHi"),
        said(("bo", "Hi"), authorAssociation=["OWNER"]),
    ),
    case(
        "a badge among hidden text",
        in_nodes("bo|commented|now|Owner|All reactions"),
        said(("bo", None), authorAssociation=["OWNER"]) | {"comments?": PARTIAL},
    ),
    case(
        "text around an aside",
        in_nodes("bo|commented|now|Hi|Apply suggestion|Ho|All reactions"),
        said(("bo", "Hi\n\nHo")),
    ),
    case(
        "reactions",
        copied(f"{BO}Hi\n👍 2 🎉 1"),
        said(("bo", "Hi")) | {"comments.reactionGroups.users.totalCount": [[2, 1]], "reactionGroups?": WHOLE},
    ),
    case("the viewer's avatar", copied(f"{BO}Hi\n@cy\nAdd a comment\nComment", ""), said(("bo", "Hi"))),
    case(
        "words above the box",
        copied(f"{BO}Hi\n@cy look\nAdd a comment\nComment", ""),
        said(("bo", "Hi\n@cy look")),
    ),
    kept("a sentence without an avatar", "See:\ndi closed this Mar 1, 2025"),
    kept(
        "a sentence above the next badge",
        "See:\ndi closed this Mar 1, 2025",
        "Owner\ncy commented now\nAgreed.",
    ),
    kept("a pronoun", "I commented Mar 1, 2025"),
    kept("a name and a day", "Released by\ndi Mar 1, 2025"),
    kept("a mention of the next", "Ask\n@cyril"),
    kept("a line that starts like a badge", "Hi\nMember functions too"),
    kept("Copilot's words above somebody else", "Hi\nCopilot code review"),
    kept("a tip", "Hi\nProTip! Trim them."),
    kept("a time inside a word", "Hi\n@di di closed this know"),
    case(
        "a word for a pruned login",
        crawled("Thanks\ncommented [now](#issuecomment-7)\nHi"),
        said((None, "Hi")) | {"body": "The description.\n\nThanks", "comments?": PARTIAL},
    ),
    case(
        "a commit for a pruned login",
        crawled("[4be1c09](/a/b/commit/4be1c09)\ncommented [now](#issuecomment-7)\nHi"),
        {"comments.author": [None]},
    ),
    case("an unlinked bot", crawled("lint bot commented [now](#issuecomment-7)\nHi"), said(("lint", "Hi"))),
    case("a deleted account", crawled("ghost commented [now](#issuecomment-7)\nHi"), said(("ghost", "Hi"))),
    case(
        "an unlinked login with its avatar",
        crawled("@bo bo commented [now](#issuecomment-7)\nHi"),
        said(("bo", "Hi")),
    ),
    case("a second description", crawled("[bo](/bo) commented [now](#issue-2)\nHi"), said(("bo", "Hi"))),
    case(
        "an app's link",
        crawled("[lint](/apps/lint) commented [now](#issuecomment-7)\nHi"),
        {"comments.author.is_bot": [True]},
    ),
    case(
        "a badge seen once",
        copied("@lint\nlint bot commented now\nHi\n@lint\nlint commented now\nHo"),
        {"comments.author.is_bot": [True, True], "author.is_bot": False},
    ),
    case(
        "a cell's borders",
        crawled("[bo](/bo) commented [now](#issuecomment-7)\n| |\n| --- |\n| a \\| b<br>c |"),
        said(("bo", "a | b\nc")),
    ),
    case(
        "a cell's last border",
        crawled("[bo](/bo) commented [now](#issuecomment-7)\n| Hi |\n| --- |"),
        said(("bo", "Hi")),
    ),
    case(
        "a table",
        crawled("[bo](/bo) commented [now](#issuecomment-7)\n| a | b |\n| --- | --- |"),
        said(("bo", "| a | b |\n| --- | --- |")),
    ),
    case(
        "an underline that a cell left",
        crawled("[bo](/bo) commented [now](#issuecomment-7)\nHi\n---"),
        said(("bo", "Hi")),
    ),
    case(
        "a rule", crawled("[bo](/bo) commented [now](#issuecomment-7)\nHi\n\n---"), said(("bo", "Hi\n\n---"))
    ),
    case(
        "blank lines",
        crawled("[bo](/bo) commented [now](#issuecomment-7)\na\n\n\nb\n```\nc\n\n\nd\n```"),
        said(("bo", "a\n\nb\n```\nc\n\n\nd\n```")),
    ),
    case("an indent in text", copied(f"{BO}  Hi\n    there"), said(("bo", "Hi\n  there"))),
    case(
        "an indent in Markdown",
        crawled("[bo](/bo) commented [now](#issuecomment-7)\n    code"),
        said(("bo", "    code")),
    ),
    case(
        "a role's avatar above another login",
        crawled("![@di](/a.png)\n[bo](/bo) commented [now](#issuecomment-7)\nHi"),
        said(("bo", "Hi")),
    ),
    case(
        "no time in a comment's first line",
        copied(f"{BO}lint bot commented\nHi"),
        said(("bo", "lint bot commented\nHi")),
    ),
    case(
        "no time further down a comment",
        copied(f"{BO}Hi\nlint bot commented\nHo"),
        said(("bo", "Hi\nlint bot commented\nHo")),
    ),
    case(
        "times further down",
        copied(f"{BO}Hi\nlint bot commented\nHo").replace("ada commented Mar 3, 2025", "@ada ada commented"),
        said(("bo", "Hi\nlint bot commented\nHo")),
    ),
    case(
        "a time below a name",
        f"{TOP}Conversation\n@ada\nada commented on behalf of bo now\nlint bot commented\nHo\n",
        {"comments": []},
    ),
    case(
        "times where no comment has a head",
        f"{TOP}Conversation\n{CLOSED}Well\nbo reopened this\n",
        {"timeline.type": ["ClosedEvent"], "unattributed": ["Well\nbo reopened this"]},
    ),
    case(
        "an avatar too far above",
        copied(f"{BO}@cy\na\nb\nc\nd\ncy commented now"),
        {"comments.author.login": ["bo"]},
    ),
    case(
        "an avatar four lines above",
        copied(f"{BO}@cy\na\nb\nc\ncy commented now\nHo"),
        {"comments.author.login": ["bo", "cy"]},
    ),
    case("an avatar on the first line", f"{BO}Hi\ncy closed this now\n", {"timeline.type": ["IssueComment"]}),
    case(
        "one head without an avatar",
        copied(f"{CLOSED}bo commented now\nHi\ndi closed this now"),
        said(("bo", "Hi\ndi closed this now")),
    ),
    case(
        "a pronoun outside a comment",
        copied(f"{CLOSED}I commented now"),
        said() | {"unattributed": ["I commented now"]},
    ),
    case(
        "a badge's word above an avatar",
        copied(f"{BO}Contributor\n{CY}"),
        {"comments.authorAssociation": [None, None]},
    ),
    case("a line of a table is no edge", copied(f"{BO}| Hi\n|\nHo |"), said(("bo", "Hi\n|\nHo"))),
    case(
        "a head beside its text",
        crawled("[bo](/bo) commented [now](#issuecomment-7) Hi [there](/x)"),
        said(("bo", "Hi there")),
    ),
    case(
        "no reactions without a description",
        TOP + "Conversation\n@ada\nada commented now\n",
        {"reactionGroups?": MISSING},
    ),
    case(
        "a badge of nobody",
        "Conversation\n[x](/x#a) closed this now\nAuthor\ncommented [now](#issuecomment-7)\n"
        "Hi\n@bo\nAuthor\nbo commented now\nHo\n",
        {"author.login": "bo"},
    ),
    case(
        "an undated head above a dated one",
        copied(f"{BO}lint bot commented\nlint now\nHi"),
        said(("bo", "lint bot commented\nlint now\nHi")),
    ),
    case(
        "a hiding form opens the next comment",
        in_nodes("bo|commented|now|Hi|Apply suggestion|" + HIDE + "Ho"),
        said(("bo", "Hi")) | {"unattributed": ["Ho"]},
    ),
    case(
        "a bare login that no sentence repeats",
        copied(f"{CLOSED}bo\nbob closed this now"),
        {"unattributed": ["bo"]},
    ),
    case(
        "a bare login above an undated sentence",
        copied(f"{CLOSED}bo\nbo reviewed"),
        {"reviews.state": ["COMMENTED"]},
    ),
    case(
        "a pruned verb needs its time",
        crawled(f"{CLOSED}reviewed"),
        {"reviews": [], "unattributed": ["reviewed"]},
    ),
    case(
        "a link to a reply is no time",
        crawled(f"{CLOSED}[that reply](#discussion_r7)"),
        {"reviewThreads": [], "unattributed": ["[that reply](#discussion_r7)"]},
    ),
    case("the verb first above no login", crawled("reviewed\n[a.b](/a.b)"), {"reviews": []}),
    case(
        "a bar in a marked body",
        html_page(
            f'<p>Conversation</p><a>ada</a> commented {TIME}<div class="comment-body"><p>Hi</p><hr></div>'
        ),
        {"body": "Hi\n\n---"},
    ),
    case(
        "no time in markup that marks them",
        html_page(f"<a>bo</a> closed this {TIME}<p><a>cy</a> reopened this</p>"),
        {"timeline.type": ["ClosedEvent"], "unattributed": ["cy\nreopened this"]},
    ),
    case(
        "chrome between a head and its marked body",
        html_page(
            f'<a>ada</a> commented {TIME}<p>Staff</p><p>Apply suggestion</p><p class="comment-body">Hi</p>'
        ),
        {"body": "Hi"},
    ),
    case(
        "a marked body of the next item",
        html_page(
            f'<a>ada</a> commented {TIME}<p>Mine</p><div class="TimelineItem">'
            '<p class="comment-body">Hi</p></div>'
        ),
        {"body": "Mine", "unattributed": ["Hi"]},
    ),
    case("a distinctive phrase and a button", copied(f"{BO}Hi\nWrite a reply Revert"), said(("bo", "Hi"))),
    case("a mention opens a comment", copied(f"{BO}@cy\nLook."), said(("bo", "@cy\nLook."))),
    case(
        "the same words outside a comment",
        copied(f"{CLOSED}@ada\nTrim\n4be1c09\nSorry, something went wrong."),
        {"commits.messageBody": [None]},
    ),
    case(
        "cells among hidden text",
        in_nodes("bo|commented|now|A|B|All reactions").replace("\nA\nB\n", "\n| A |\n| B |\n"),
        {"comments.author.login": ["bo"], "unattributed": []},
    ),
    case(
        "a second marked body",
        html_page(f'<a>bo</a> commented {TIME}<p class="comment-body">Hi</p><p class="comment-body">Ho</p>'),
        {"comments.body": ["Hi"], "unattributed": ["Ho"]},
    ),
    case(
        "a marked body keeps its words",
        html_page(
            f'<a>bo</a> commented {TIME}<div class="comment-body"><p>Suggested change</p><p>x</p></div>'
        ),
        {"comments.body": ["Suggested change\n\nx"]},
    ),
    case("one space before each line", copied(f"{BO} Hi\n there"), said(("bo", " Hi\n there"))),
    case(
        "a large avatar where heads have words",
        crawled(
            "[bo](/bo)\ncommented\n[now](#issuecomment-7)\nHi\n![@cy](https://avatars.example/u/2?s=80)\nHo"
        ),
        {"comments.author.login": ["bo"]},
    ),
    case(
        "a large avatar above a reply",
        crawled("![@cy](https://avatars.example/u/2?s=80)\n[cy](/cy) [now](#discussion_r7)\nHo"),
        said(),
    ),
)
def test_comments(page, expected):
    check(page, expected)


SPAM = "This comment was marked as disruptive content.\nShow comment\n"
STOCK = "This comment has been minimized.\n"


@cases(
    case(
        "with its text",
        copied(SPAM + WHY + CY),
        said(("bo", "Why 80?"), ("cy", "Agreed."), isMinimized=[True, False], minimizedReason=["abuse", None])
        | {"comments?": WHOLE},
    ),
    case("folded", copied(SPAM + CY), said(("cy", "Agreed."), isMinimized=[False]) | {"comments?": PARTIAL}),
    case(
        "withheld",
        copied("This comment was marked as spam.\nSign in to view\n" + CY),
        {"comments?": PARTIAL, "reviews?": PARTIAL},
    ),
    case("a notice that every comment has", copied(f"{STOCK}Sign in to view\n{CY}"), {"comments?": WHOLE}),
    case("a hidden copy", copied(f"{STOCK}{WHY}{BO}Why 80?"), said(("bo", "Why 80?"), isMinimized=[False])),
    case(
        "no copy of a later comment",
        copied(f"{STOCK}{WHY}@bo\nbo commented now\nHi"),
        said(("bo", "Why 80?"), ("bo", "Hi")),
    ),
    case("two hidden alike", copied((STOCK + WHY) * 2 + CLOSED), said(("bo", "Why 80?"), ("bo", "Why 80?"))),
    case("two shown alike", copied(f"{BO}Hi\n{BO}Ho"), said(("bo", "Hi"), ("bo", "Ho"))),
    case(
        "in a thread",
        copied(f"{REVIEW}src/trim.py\nlimit = 80\n{SPAM}{WHY}"),
        said() | {"reviewThreads.comments.isMinimized": [[True]]},
    ),
    case(
        "no copy in a thread",
        copied(f"{REVIEW}a.py\nx = 1\n{STOCK}{WHY}{BO}Hi"),
        {"reviewThreads.comments.body": [["Why 80?"]]},
    ),
    case(
        "below a resolved thread",
        copied(f"{CLOSED}bo marked this conversation as resolved.\n{SPAM}{WHY}"),
        said(("bo", "Why 80?")),
    ),
    case(
        "a reply",
        copied(f"{CLOSED}@cy cy now\nHi\n{SPAM}{WHY}"),
        {"reviewThreads.comments.body": [["Hi", "Why 80?"]]},
    ),
    case(
        "below a thread and an event",
        copied(f"{REVIEW}a.py\nx = 1\n{WHY}{CLOSED}{SPAM}{WHY}"),
        said(("bo", "Why 80?")),
    ),
)
def test_minimized_comments(page, expected):
    check(page, expected)


LARGE = "![@{}](https://avatars.example/u/2?s=80)\n"


@cases(
    case("none provided", copied("").replace("The description.", "*No description provided.*"), {"body": ""}),
    case("a selection has none", BO + "Hi\n", {"body": None, "comments.body": ["Hi"], "comments?": PARTIAL}),
    case("somebody else's comment", TOP + BO + "Hi\n", {"body": None, "comments.body": ["Hi"]}),
    case(
        "below an event",
        f"{TOP}{CLOSED}@ada\nada commented now\nHi\n",
        {"body": None, "comments.body": ["Hi"]},
    ),
    case(
        "its author",
        f"Trim #12\nConversation\n{BO}Hi\n",
        {"body": "Hi", "author.login": "bo", "createdAt": "2025-03-04"},
    ),
    case("the author by a badge", "@bo\nAuthor\nbo commented now\nHi\n", {"author.login": "bo"}),
    case(
        "below one that lost its head",
        f"Trim #12\nConversation\n@ada\nMine.\n{BO}Hi\n",
        {"body": None, "unattributed": ["Mine."]},
    ),
    case(
        "below its own avatar and a word",
        "Trim #12\nConversation\n@bo\nStaff\nbo commented now\nHi\n",
        {"body": "Hi", "unattributed": ["Staff"]},
    ),
    case(
        "above loose text",
        f"Trim #12\nConversation\n@cy\nbo commented now\nHi\n{CLOSED}Well\n",
        {"body": "Hi", "unattributed": ["Well"]},
    ),
    case(
        "below menus without a header", f"Skip to content\nPricing\nMember\n{BO}Hi\n{REVIEW}", {"body": "Hi"}
    ),
    case(
        "below menus and a heading",
        f"Pricing\nConversation\n{BO}Hi\n",
        {"body": "Hi", "page.tab": "conversation"},
    ),
    case(
        "clipped",
        MARKDOWN + TOP + LARGE.format("ada") + "Mine.\n" + LARGE.format("ada") + "More.\n",
        {"body": "Mine.", "comments.body": ["More."]},
    ),
    case(
        "clipped below an event",
        MARKDOWN + TOP + CLOSED + LARGE.format("ada") + "More.\n",
        {"body": None, "comments.body": ["More."]},
    ),
    case(
        "a small avatar is no head",
        MARKDOWN + TOP + LARGE.format("ada").replace("80", "40") + "Mine.\n",
        {"body": None, "unattributed": ["Mine."]},
    ),
    case(
        "moved to the end",
        extracted(""),
        {"body": "The description.", "body?": PARTIAL, "reactionGroups?": MISSING},
    ),
    case(
        "none provided, among loose text",
        extracted("| Hi |\nNo description provided.", ""),
        {"body": "", "unattributed": ["Hi"]},
    ),
    case(
        "those words beside a description",
        extracted("No description provided."),
        {"body": "The description.", "unattributed": ["No description provided."]},
    ),
    case(
        "those words beside heads",
        f"{TOP}{BO}Hi\n{CLOSED}No description provided.\n",
        {"body": None, "unattributed": ["No description provided."]},
    ),
    case(
        "moved with its head",
        extracted(CLOSED, "ada commented now\nMine.\n| a |\n"),
        {"body": "Mine.\n| a |", "comments": [], "comments?": MISSING},
    ),
    case(
        "moved below a comment",
        extracted(f"{BO}Hi"),
        {"body": None, "comments.body": ["Hi"], "unattributed": ["The description."]},
    ),
    case(
        "text above the footer",
        copied("", NOTICES + "Well\n" + FOOTER),
        {"body": "The description.", "unattributed": ["Well"]},
    ),
    case(
        "loose cells",
        extracted("| One |\n| Two\nlines |\nLoose\nThree |\n| | | a |\n| | | b |\nFour"),
        {"unattributed": ["One", "Two\nlines", "Loose", "Three", "| | a |\n| | | b", "Four"]},
    ),
    case(
        "a loose table",
        extracted("Sizes:\n| a | b |\n|---|---|\n| 1 | 2 |"),
        {"unattributed": ["Sizes:\n| a | b |\n|---|---|\n| 1 | 2"]},
    ),
    case(
        "a cell below a summary",
        extracted("bo left a comment\nOne doubt.\n| Fixed. |"),
        {"reviews.body": ["One doubt."], "unattributed": ["Fixed."]},
    ),
    case(
        "a cell below a cell",
        copied(f"{BO}| Hi |\n| Ho |"),
        {"comments.body": ["Hi"], "unattributed": ["Ho"]},
    ),
    case("a cell in a comment", copied(f"{BO}Hi\n| Ho |"), {"comments.body": ["Hi\n| Ho |"]}),
    case(
        "loose trailers",
        extracted("Signed-off-by: Ada <ada@example.org>"),
        {"trailers.name": ["Ada"], "unattributed": ["Signed-off-by: Ada <ada@example.org>"]},
    ),
    case(
        "with its head in an extractor's text",
        extracted("", "ada commented now\nMine.\n"),
        {"body": "Mine.", "reactionGroups?": MISSING},
    ),
    case(
        "its head on four lines",
        "Skip to content\nMember\nlint\nbot\ncommented\nnow\nHi\n" + REVIEW,
        {"author.login": "lint"},
    ),
    case(
        "an inline comment is none",
        f"{TOP}Conversation\n@ada ada now\nHi\n",
        {"body": None, "reviewThreads.comments.body": [["Hi"]]},
    ),
    case(
        "a second head in an extractor's text",
        extracted("", "ada commented now\nMine.\n@ada ada commented now\nMore.\n"),
        {"body": "Mine.", "comments.body": ["More."]},
    ),
    case(
        "those words above one with its head",
        extracted("No description provided.", "ada commented now\nMine.\n"),
        {"body": "Mine.", "unattributed": ["No description provided."]},
    ),
    case(
        "an empty one in an extractor's text",
        extracted("No description provided.", ""),
        {"body": "", "body?": WHOLE},
    ),
    case(
        "a cell that opens below loose text",
        extracted("Loose\n| One\nTwo |"),
        {"unattributed": ["Loose", "One\nTwo"]},
    ),
    case("a cell that lost its opening", extracted("One |\nTwo |"), {"unattributed": ["One", "Two"]}),
    case(
        "one that is empty, above a thread",
        f"{TOP}Conversation\n@ada\nada commented now\na.py\nOutdated\n",
        {"reviews": []},
    ),
)
def test_the_description(page, expected):
    check(page, expected)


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
VIEWER = "@cy\nAdd a comment\nComment\n"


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
        "spaces and a long ending",
        copied(f"{REVIEW}my file.markdowns\n{WHY}"),
        {"reviewThreads.path": [None], "unattributed": ["my file.markdowns"]},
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


def commits(*rows, **more):
    return {
        "commits.messageHeadline": [subject for subject, *_ in rows],
        "commits.authors.login": [authors for _, *authors in rows],
        **{f"commits.{key}": value for key, value in more.items()},
    }


PUSH = "ada added 2 commits Mar 4, 2025\n"
MENTION = "cy added 2 commits that referenced this pull request Mar 5, 2025\n"
OWN = f"/acorn/shelf/pull/12/commits/{OID}"
SIGNED = "Verified\nThis commit was signed.\nThe key has expired.\n"
FORCED = "@ada ada force-pushed the trim branch from 1111111 to {} now\n"


@cases(
    case(
        "below a comment",
        copied("@ada\nTrim\n4be1c09"),
        commits(("Trim", "ada"), messageBody=[None])
        | {"headRefOid": "4be1c09", "timeline.actor.login": ["ada"], "trailers?": MISSING},
    ),
    case("several authors", copied("@ada\n@bo @cy\nTrim\n4be1c09"), commits(("Trim", "ada", "bo", "cy"))),
    case(
        "a mention above the avatar",
        copied("@bo\n\n@ada\nTrim\n4be1c09"),
        commits(("Trim", "ada")) | {"body": "The description.\n\n@bo"},
    ),
    case("a blank line below the avatar", copied("@ada\n\nTrim\n4be1c09"), commits(("Trim", "ada"))),
    case("on one line", copied(f"{PUSH}@ada @bo Trim … Verified 4be1c09"), commits(("Trim", "ada", "bo"))),
    case("such a line in a comment", copied("@ada try 4be1c09"), commits()),
    case(
        "a message",
        copied("@ada\nTrim\n…\n4be1c09\nToo long.\nAcked-by: Bo <b***@example.org>"),
        commits(("Trim", "ada"), messageBody=["Too long.\nAcked-by: Bo <b***@example.org>"])
        | {"trailers.email": [None]},
    ),
    case(
        "trailers in two spellings",
        copied(
            "@ada\nTrim\n4be1c09\nAcked-by: Bo <bo@example.org>\nAcked-By: Bo <bo@example.org>\n"
            "Acked-by: Cy <cy>"
        ),
        {"trailers.count": [2, 1], "trailers.email": ["bo@example.org", None]},
    ),
    case("the button on the subject's line", copied("Trim …\n4be1c09"), commits(("Trim",))),
    case("the button below, in a comment", copied("Trim\n…\n4be1c09"), commits(("Trim",))),
    case(
        "an indented message",
        copied("@ada\nTrim\n4be1c09\n    One.\n      Two."),
        {"commits.messageBody": ["One.\n  Two."]},
    ),
    case(
        "a fenced message", copied("@ada\nTrim\n4be1c09\n```\nOne.\n```"), {"commits.messageBody": ["One."]}
    ),
    case(
        "a message that ends in code",
        copied("@ada\nTrim\n4be1c09\nRun\n```\nit\n```"),
        {"commits.messageBody": ["Run\n```\nit\n```"]},
    ),
    case(
        "a message that starts with code",
        copied("@ada\nTrim\n4be1c09\n```\nit\n```\nruns"),
        {"commits.messageBody": ["```\nit\n```\nruns"]},
    ),
    case(
        "no message, where its button would show",
        in_nodes("Hide details|Trim|4be1c09"),
        {"commits.messageBody": [""], "trailers?": WHOLE},
    ),
    case("a subject in nodes", in_nodes("Make|trim|fast|4be1c09"), commits(("Make trim fast",))),
    case(
        "a subject below a message",
        in_nodes("Trim|…|4be1c09|Too long.|Pad (|#9|)|77d02af"),
        commits(("Trim",), ("Pad (#9)",), messageBody=["Too long.", None]),
    ),
    case(
        "a subject around a number",
        copied(f"{PUSH}Trim\n4be1c09\nWhy.\nUndo\na/b#9\nagain\n77d02af"),
        commits(("Trim",), ("Undo a/b#9 again",)),
    ),
    case(
        "a message that ends in a number",
        copied(f"{PUSH}Trim\n4be1c09\nFixes #9\nPad\n77d02af\n7\nCut\n88d02af"),
        commits(("Trim",), ("Pad",), ("Cut",)),
    ),
    case(
        "a wrapped subject", copied(f"@ada\n{'x' * 51}\nmore\n4be1c09"), commits((f"{'x' * 51} more", "ada"))
    ),
    case(
        "a short line above the subject",
        copied(f"{PUSH}Trim\n4be1c09\n@ada\n{'x' * 50}\nPad\n77d02af"),
        commits(("Trim",), ("Pad",)),
    ),
    case("a signature", copied(f"Trim\n{SIGNED}4be1c09"), commits(("Trim",))),
    case("a word like a signature", copied("It is\nVerified\n4be1c09\nfor me"), commits()),
    case(
        "a signature below a thread's code",
        copied(f"{REVIEW}a.py\nTrim\nVerified\n4be1c09\nWhy."),
        commits(("Trim",)),
    ),
    case("a spinner", copied(f"{PUSH}Made it work with\nLoading\n4be1c09"), commits(("Made it work with",))),
    case("a spinner in a comment", copied("It says\nLoading\n4be1c09\nfor me"), commits()),
    case("no subject", copied(f"{PUSH}4be1c09"), commits() | {"unattributed": ["4be1c09"]}),
    case("a mention and an id", copied(f"{BO}@cy\nfixed in\n4be1c09\nI think"), commits()),
    case(
        "a subject that ends like a mention",
        copied("Hi\n@ada\nLet bo log in\n4be1c09"),
        commits(("Let bo log in", "ada")),
    ),
    case("a mention among nodes", in_nodes("bo|commented|now|@cy|Try|4be1c09|All reactions"), commits()),
    case(
        "where a push ended",
        copied(f"{CLOSED}moved\n4be1c09\nCompare"),
        commits() | {"unattributed": ["moved\n4be1c09"]},
    ),
    case("no avatar, above an item", copied("Trim\n4be1c09\nlint bot commented now\nHi"), commits(("Trim",))),
    case(
        "no avatar, set off above an avatar",
        copied("Trim\n4be1c09\n@cy\nOwner\ncy commented now\nHi"),
        commits(("Trim",)),
    ),
    case("not set off", copied(f"{BO}Hi\nTry\n4be1c09\n{CY}"), commits()),
    case(
        "not set off, for a viewer",
        copied(f"{BO}Hi\nTry\n4be1c09\nlint bot commented now\nHi", VIEWER),
        commits(),
    ),
    case("an id in a paragraph of its own", copied(f"{BO}Hi\n\nTry\n\n4be1c09\n{CY}"), commits()),
    case("an id far from the next item", copied(f"Try\n4be1c09\n@cy\nplease\nlook\n{CLOSED}"), commits()),
    case(
        "an id below a comment's only line",
        copied(f"{BO}Try\n4be1c09\nlint bot commented now\nHi"),
        commits(),
    ),
    case("an id at the very end", copied("Try\n4be1c09", ""), commits()),
    case(
        "linked below a comment",
        crawled(f"[Trim]({OWN})\n[4be1c09]({OWN})\nWhy."),
        commits(("Trim",), oid=[OID]),
    ),
    case("only the id linked in a comment", crawled(f"Try\n[4be1c09]({OWN})\nplease"), commits()),
    case(
        "an id that links to another",
        crawled(f"{CLOSED}Trim\n[77d02af]({OWN})"),
        {"commits.oid": ["77d02af"]},
    ),
    case(
        "a linked avatar",
        crawled("[![@lint](/a.png)](/apps/lint)\n[Trim](/c) [it](/c)\n4be1c09"),
        commits(("Trim it", "lint")) | {"commits.authors.is_bot": [[True]]},
    ),
    case("an avatar with a name", crawled("![@Ada Lindqvist](/a.png)\nTrim\n4be1c09"), commits(("Trim",))),
    case(
        "only a linked subject",
        crawled(f'` [Undo]({OWN} "Undo") [#9](/9) `\nWhy.'),
        commits(("Undo #9",), messageBody=["Why."], oid=[OID]),
    ),
    case(
        "such a link in a sentence",
        crawled(f'`a` [Undo]({OWN} "Undo") it\nSee [Undo]({OWN} "Undo") `b`'),
        commits(),
    ),
    case(
        "others' commits",
        copied(f"{MENTION}@cy\nOne\n1111111\nWhy.\n@cy\nTwo\n2222222\n@ada\nTrim\n4be1c09"),
        commits(("Trim", "ada"))
        | {"timeline.commit.oid": ["1111111", "4be1c09"], "timeline.text": ["One\n\nWhy.\n\nTwo", None]},
    ),
    case(
        "another's commit in old words",
        copied("@cy cy referenced this pull request now\n@cy\nOne\n1111111\n@ada\nTrim\n4be1c09"),
        commits(("Trim", "ada")) | {"timeline.type": ["ReferencedEvent", "PullRequestCommit"]},
    ),
    case("its own below a reference", crawled(f"{MENTION}Trim\n[4be1c09]({OWN})"), commits(("Trim",))),
    case(
        "its own subject below a reference",
        crawled(f'{MENTION}` [Trim]({OWN} "Trim") [#9](/9) `'),
        commits(("Trim #9",)),
    ),
    case(
        "its own below a comment below a reference",
        copied(f"{MENTION}{BO}Hi\n@ada\nTrim\n4be1c09"),
        commits(("Trim", "ada")),
    ),
    case(
        "more than the counter",
        copied("@ada\nTrim\n4be1c09\n@ada\nPad\n77d02af"),
        {"headRefOid": None, "commits?": PARTIAL},
    ),
    case("pushed over", copied("@ada\nTrim\n4be1c09\n" + FORCED.format("77d02af")), {"headRefOid": None}),
    case(
        "pushed back",
        copied("@ada\nTrim\n4be1c09\n" + FORCED.format("77d02af") + FORCED.format(OID)),
        {"headRefOid": "4be1c09"},
    ),
    case(
        "pushed before", copied(FORCED.format("77d02af") + "@ada\nTrim\n4be1c09"), {"headRefOid": "4be1c09"}
    ),
    case(
        "a message behind its button",
        in_nodes("Hide details|Trim …|4be1c09"),
        {"commits.messageBody": [None]},
    ),
    case(
        "a linked avatar among nodes",
        crawled(
            "{{ message }}\n\nAll reactions\n[bo](/bo) commented [now](#issuecomment-7)\nHi\n"
            "![@ada](/a.png)\nTrim\n4be1c09"
        ).replace("Trim names #12", "{{ refName }}\nTrim names #12"),
        commits(("Trim", "ada")),
    ),
    case("an avatar two lines above", copied("Hi\n@ada\nWell\nTrim\n4be1c09"), {"commits.oid": ["4be1c09"]}),
    case(
        "loose words above a copied subject",
        copied(f"{PUSH}Well\nTrim\n4be1c09"),
        commits(("Trim",)) | {"unattributed": ["Well"]},
    ),
    case(
        "an avatar above a subject in nodes",
        in_nodes("di|closed this|now|Well|@ada|Make|fast|4be1c09"),
        commits(("Make fast", "ada")) | {"unattributed": ["Well"]},
    ),
    case(
        "a subject that goes on at a bracket",
        copied(f"{PUSH}Trim (a\n) now\n4be1c09"),
        commits(("Trim (a) now",)),
    ),
    case(
        "a sign that is no number",
        copied(f"{PUSH}Trim\n4be1c09\nC#x\nPad\n77d02af"),
        commits(("Trim",), ("Pad",)),
    ),
    case(
        "a linked avatar ends a subject",
        crawled(f"{CLOSED}![@Ada Lindqvist](/a.png) [Trim](/c)\n4be1c09"),
        commits(("Trim",)),
    ),
    case(
        "a marked subject",
        html_page('<p>Conversation</p><p>Well</p><code><a title="Trim">Trim</a></code><code>4be1c09</code>'),
        commits(("Trim",)) | {"unattributed": ["Well"]},
    ),
    case(
        "links to another pull request",
        crawled("[Trim](/a/b/pull/9)\n[4be1c09](/a/b/pull/9)\nWhy."),
        commits(),
    ),
    case("no avatar, above the page's end", copied("Trim\n4be1c09"), commits(("Trim",))),
    case("an id before a full stop", copied(f"{PUSH}Trim\n4be1c09\nUndoes\n77d02af\n."), commits(("Trim",))),
    case(
        "a signature in a comment",
        copied("Trim\nVerified\nThis commit was signed.\nIt is.\n4be1c09\nWhy."),
        commits(("Trim",)),
    ),
    case(
        "one commit of another",
        copied(
            "cy added a commit that referenced this pull request now\n@cy\nOne\n1111111\n@ada\nTrim\n4be1c09"
        ),
        commits(("Trim", "ada")),
    ),
    case(
        "a linked subject two lines above an id",
        crawled(f'` [Undo]({OWN} "Undo") `\nWhy.\nPad\n77d02af'),
        commits(("Undo",), ("Pad",)),
    ),
    case(
        "a long line of a message above a subject",
        copied(f"{PUSH}Trim\n4be1c09\n{'x' * 60}\nPad\n77d02af"),
        commits(("Trim",), ("Pad",)),
    ),
    case(
        "links to a branch's commits",
        crawled("[Trim](/a/b/commits/main)\n[4be1c09](/a/b/commits/main)\nWhy."),
        commits(),
    ),
    case("an id above an undated sentence", copied("Try\n4be1c09\ncy closed this"), commits()),
    case("an id above a button's word", copied("Try\n4be1c09\nRevert"), commits()),
    case("a message of one fence", copied("@ada\nTrim\n4be1c09\n```"), {"commits.messageBody": ["```"]}),
    case("a counter of none", copied("").replace("1 commit", "0 commits"), {"headRefOid": None}),
    case(
        "two of another, in nodes",
        in_nodes(
            "cy|added 2 commits|that referenced|this pull request|now|One|1111111|All reactions|Two|2222222"
        ),
        commits(),
    ),
)
def test_commits(page, expected):
    check(page, expected)


def events(*types, **more):
    return {
        "timeline.type": [f"{name}Event" for name in types],
        **{f"timeline.{key}": it for key, it in more.items()},
    }


def sources(*pairs):
    return {
        "timeline.source.number": [it for it, _ in pairs],
        "timeline.source.title": [it for _, it in pairs],
    }


MENTIONED = "@bo bo mentioned this pull request Mar 4, 2025\n"


@cases(
    case("the state below", copied(f"{MENTIONED}Release 4 #99\nOpen"), sources((99, "Release 4"))),
    case(
        "the state above",
        copied(f"{MENTIONED}Closed\nRelease 4 #99"),
        sources((None, None)) | {"unattributed": ["Release 4 #99"]},
    ),
    case("the number alone", copied(f"{MENTIONED}Release\n4\n#99"), sources((99, "Release 4"))),
    case("another repository's", copied(f"{MENTIONED}Release 4\nelm/box#99"), sources((99, "Release 4"))),
    case(
        "only a number at the end",
        copied(f"{MENTIONED}Release 4 #99"),
        sources((None, None)) | {"unattributed": ["Release 4 #99"]},
    ),
    case(
        "linked",
        crawled(f"{MENTIONED}[Release #99](/elm/box/issues/99)\n[Pad #7](pull/7.html)"),
        sources((99, "Release"), (7, "Pad"))
        | {"timeline.source.url": ["https://github.com/elm/box/issues/99", None]},
    ),
    case(
        "marked",
        html_page(
            ""
            f'<a>bo</a> mentioned this {TIME}<a class="markdown-title">Release</a>'
            '<a class="markdown-title">#9</a>'
            ""
        ),
        sources((None, "Release"), (9, None)),
    ),
    case(
        "a reason",
        copied("auto-merge was automatically disabled now\nPull request was closed"),
        events("AutoMergeDisabled", text=["Pull request was closed"]),
    ),
    case(
        "people",
        copied("@bo bo requested review from cy, lint[bot] and a team now"),
        events("ReviewRequested", subjects=[["cy", "lint"]]),
    ),
    case(
        "a login like a joining word",
        crawled("[bo](/bo) assigned [team](/team) and [cy](/cy) [now](#event-1)"),
        events("Assigned", subjects=[["team", "cy"]]),
    ),
    case(
        "the actor last",
        copied("@cy cy was assigned by bo now"),
        events("Assigned", subjects=[["cy"]]) | {"timeline.actor.login": ["bo"]},
    ),
    case(
        "no actor",
        copied("Copilot AI review requested due to automatic review settings now"),
        events("ReviewRequested", actor=[None]),
    ),
    case(
        "two titles on a line",
        copied("@bo bo changed the title Cut it Trim it now"),
        events("RenamedTitle", text=["Cut it Trim it"], current=[None]),
    ),
    case(
        "two titles around a word",
        copied("bo\nchanged the title from\nCut\nto\nTrim\nMar 4, 2025"),
        events("RenamedTitle", previous=["Cut"], current=["Trim"]),
    ),
    case(
        "a milestone like a day",
        copied("bo\nadded this to the\nMay 5\nmilestone\nMar 4, 2025"),
        events("Milestoned", subjects=[["May 5"]], createdAt=["2025-03-04"]),
    ),
    case(
        "wrapped",
        copied("@bo bo closed\nthis pull\nrequest Mar 4, 2025"),
        events("Closed", createdAt=["2025-03-04"]),
    ),
    case("pushed commits end a comment", copied(PUSH), events() | {"body": "The description."}),
    case("a reference ends a comment", copied(MENTION), events("Referenced")),
    case(
        "unknown", copied("@bo bo polished this\nMar 4, 2025"), events("Unknown", text=["bo polished this"])
    ),
    case(
        "unknown in nodes",
        in_nodes("bo|polished|a|b|c|Mar 4, 2025"),
        events("Unknown", text=["bo polished a b c"]),
    ),
    case(
        "unknown and long, but linked",
        crawled(CLOSED + "[bo](/bo) polished\n" + "it\n" * 8 + "[now](#event-1)"),
        events("Closed", "Unknown"),
    ),
    case(
        "unknown and long below an avatar",
        crawled(CLOSED + "![@bo](/a.png) [bo](/bo) polished\n" + "it\n" * 8 + "[now](#event-1)"),
        events("Closed", "Unknown"),
    ),
    case(
        "too long for an event",
        in_nodes("di|polished|a|b|c|d|Mar 4"),
        events() | {"unattributed": ["di\npolished\na\nb\nc\nd\nMar 4"]},
    ),
    case(
        "a capital is no verb",
        in_nodes("di|Polished|Mar 4"),
        events() | {"unattributed": ["di\nPolished\nMar 4"]},
    ),
    case(
        "the time of the next event",
        in_nodes("di|waved|bo|closed this|Mar 4"),
        events("Closed") | {"unattributed": ["di\nwaved"]},
    ),
    case(
        "the time below a notice",
        in_nodes("di|waved|All reactions|Mar 4"),
        events() | {"unattributed": ["di\nwaved", "Mar 4"]},
    ),
    case(
        "the time of a bot's comment",
        in_nodes("di|waved|lint|bot|Mar 4|Copy link|Hi"),
        events() | {"unattributed": ["di\nwaved"]},
    ),
    case(
        "a time inside a number",
        copied("@bo bo added this to Plan 212 May"),
        events("AddedToProjectV2", subjects=[["Plan 212 May"]]),
    ),
    case(
        "a reason in the sentence",
        copied("@bo bo removed this pull request from the merge queue due to age now"),
        events("RemovedFromMergeQueue", text=["due to age"]),
    ),
    case(
        "undated subjects end with their line",
        copied(f"{CLOSED}bo\nassigned cy\nwords"),
        events("Closed", "Assigned", subjects=[[], ["cy"]]) | {"unattributed": ["words"]},
    ),
    case(
        "an undated sentence ends with its line",
        copied("@bo bo merged commit 4be1c09 into\nwords"),
        events("Merged", ref=[None]) | {"unattributed": ["words"]},
    ),
    case(
        "the time of a linked reply",
        crawled(f"{CLOSED}[di](/di) waved\n[now](#discussion_r7)\nHi"),
        events("Closed") | {"unattributed": ["[di](/di) waved"]},
    ),
    case(
        "a number right below the next event",
        copied(f"{MENTIONED}Release\n{MENTIONED}#99"),
        sources((None, None), (99, None)) | {"unattributed": ["Release"]},
    ),
    case(
        "a mention above an unknown sentence",
        copied(f"{BO}@cy\ndi waved Mar 4"),
        {"timeline.type": ["IssueComment"]},
    ),
    case(
        "unknown below its avatar",
        copied(f"{CLOSED}Well\n@bo\nbo waved Mar 4"),
        events("Closed", "Unknown") | {"unattributed": ["Well"]},
    ),
    case(
        "the state above, beside its title",
        copied(f"{MENTIONED}Release 4 #9\nOpen\nMerged\nPad #7"),
        {"timeline.source.number": [9], "unattributed": ["Pad #7"]},
    ),
    case(
        "a title like an undated event",
        copied(f"{MENTIONED}Why\nbo closed this\n#9"),
        sources((9, "Why bo closed this")),
    ),
    case(
        "unknown, around an undated sentence",
        in_nodes("di|waved as|bo closed this|did|Mar 4"),
        events("Unknown"),
    ),
    case("unknown, around a button's word", in_nodes("di|waved at|Revert|Mar 4"), events("Unknown")),
    case(
        "unknown on three lines",
        copied(f"{CLOSED}@bo bo waved\nat it\nMar 4"),
        events("Closed") | {"unattributed": ["@bo bo waved\nat it\nMar 4"]},
    ),
    case(
        "unknown and long in markup",
        html_page("<p>Conversation</p><p><b>bo</b> waved</p>" + "<p>it</p>" * 8 + TIME),
        events("Unknown"),
    ),
    case(
        "unknown with no actor",
        crawled("started work [now](#event-1)"),
        events("Unknown", text=["started work"]),
    ),
    case(
        "a merge in old words needs no time",
        copied("bo\nmerged this into main"),
        events("Merged", ref=["main"]),
    ),
    case(
        "unknown, on thirty linked lines",
        crawled(CLOSED + "[bo](/bo) waved\n" + "it\n" * 27 + "[now](#event-1)"),
        events("Closed", "Unknown"),
    ),
)
def test_events(page, expected):
    check(page, expected)


@pytest.mark.parametrize(
    ("end", "certainty"), [(END, WHOLE), ("Assignees\nNo one assigned\n", WHOLE), ("", PARTIAL)]
)
def test_a_timeline_is_whole_only_if_something_stands_below_it(end, certainty):
    check(copied(f"{BO}Hi\n{CLOSED}@ada\nTrim\n4be1c09", end), {"comments?": certainty})
