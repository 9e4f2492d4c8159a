"""A page that was saved signed in hides a form beside every comment. A converter makes text of them all."""

from expectations import PARTIAL, case, cases, check
from pages import HIDDEN_TEXT, TOP, in_nodes

from prscrape import parse

TOOLS = "Heading|Bold|Italic|Quote|Code|Link|Numbered list|Task list|Attach files|Mention|Saved replies|"
UPLOAD = (
    "Attach files by dragging & dropping, selecting or pasting them.|Uploading your files…|"
    "We don’t support that file type.|Try again|with a GIF or ZIP.|This file is empty.|"
    "Something went really wrong, and we can’t process that file.|Try again.|"
)
EDITOR = f"Write|Preview|The content you are editing has changed.|Why 80?|{UPLOAD}Update comment|Cancel|"
DIALOG = "Reference in new issue|Repository|shelf|Title|Body|As agreed.|Create issue|Edit|Hide|Delete|"
THREAD = "bo|reviewed|Mar 4, 2025|src/trim.py|Outdated|limit = 80|Member|bo|Mar 4, 2025|Why 80?|"
REPLY = "Author|ada|Mar 5, 2025|As agreed.|All reactions|"
ONE_THREAD = {"reviewThreads.comments.body": [["Why 80?", "As agreed."]]}


def files_tab(thread):
    diff = "File filter|2 changes: 1 addition & 1 deletion 2|src/trim.py|limit = 80|Comment on line|R3|"
    return HIDDEN_TEXT + TOP + (diff + thread).replace("|", "\n")


def react_comment(login, verb, body):
    return f"{login} {verb}|on Mar 4, 2025|{login}|on Mar 4, 2025|More actions|{body}|React|"


QUESTION, ANSWER = react_comment("bo", "commented", "Why 80?"), react_comment("ada", "replied", "As agreed.")


@cases(
    case(
        "an editor and a dialog inside a thread",
        in_nodes(f"{THREAD}{EDITOR}Pick your reaction|Copy link|Quote reply|{DIALOG}{REPLY}"),
        ONE_THREAD,
    ),
    case(
        "the box for a reply, with its menus",
        in_nodes(
            f"{THREAD}All reactions|{REPLY}Reply...|Comment|Write|Preview|{TOOLS * 5}Leave a comment|"
            f"{UPLOAD}Nothing to preview|Comment|Cancel"
        ),
        ONE_THREAD,
    ),
    case(
        "the only copy of a comment that is being edited",
        in_nodes(
            f"bo|commented|Mar 4, 2025|Write|Preview|{TOOLS * 3}The content you are editing has changed.|"
            "Please copy your edits and refresh the page.|Thanks.|Cancel|Update comment|Markdown is supported"
        ),
        {"comments.body": ["Thanks."]},
    ),
    case(
        "a time as it was shown, then as it was sent",
        in_nodes("Copy link|Quote reply|Edit|bo|commented|now|Mar 4, 2025|Thanks.|All reactions"),
        {"comments.body": ["Thanks."], "comments.createdAt": ["2025-03-04"]},
    ),
    case(
        "a merge whose buttons share its line",
        in_nodes("Hide details View details @bo bo merged commit 4be1c09 into main Mar 5, 2025"),
        {"timeline.type": ["MergedEvent"]},
    ),
    case("replies on a Files tab", files_tab(f"{QUESTION}{ANSWER}Write a reply"), ONE_THREAD),
    case(
        "their heads cut into words",
        files_tab(
            f"{QUESTION}{ANSWER}Write a reply".replace(" commented", "|commented").replace("on M", "on|M")
        ),
        ONE_THREAD,
    ),
    case(
        "reactions there",
        files_tab(f"{QUESTION}👍|React with 👍|2|cy and di|{ANSWER}Write a reply"),
        ONE_THREAD,
    ),
    case(
        "more replies than it shows",
        files_tab(f"{QUESTION}{ANSWER}Warning|Only the first 19 replies are currently being shown."),
        {**ONE_THREAD, "reviewThreads?": PARTIAL},
    ),
    case(
        "a button's word in a comment",
        files_tab(react_comment("bo", "commented", "Use|React|here.") + "Write a reply"),
        {"reviewThreads.comments.body": [["Use\nReact\nhere."]]},
    ),
)
def test_its_forms_are_nobodys_words(page, expected):
    check(page, expected)


def test_markdown_is_known_although_an_embedded_avatar_fills_its_top():
    avatar = f"![](data:image/jpeg;base64,{'A' * 9000})\n"
    page = f"{avatar}{TOP}Conversation\n**[ada](https://github.com/ada)** commented Mar 3, 2025\nHello.\n"
    record = parse(page)
    assert (record.page.format, record.body) == ("markdown", "Hello.")
