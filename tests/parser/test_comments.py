"""Where the description and each comment begin and end, in each kind of dump."""

from expectations import MISSING, PARTIAL, WHOLE, case, cases, check
from pages import FOOTER, MARKDOWN, NOTICES, TOP, copied, crawled, extracted, html_page, in_nodes
from timelines import BO, CLOSED, CY, REVIEW, TIME, WHY

HIDE = "Choose a reason for hiding this comment\n"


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
        in_nodes("bo|commented|now|Hi|Create a new saved reply|Ho|All reactions"),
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
        in_nodes("bo|commented|now|Hi|Create a new saved reply|" + HIDE + "Ho"),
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
