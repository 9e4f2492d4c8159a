"""GitHub's fixed phrases. A new one is one row, in the table that fits how distinctive its words are.

Menus and footers are not listed entry by entry: they are chrome because of where they stand.
"""

import msgspec

from prscrape.classify.facts import Badges, Counter, Fact, HiddenItems, Minimized, Reactions
from prscrape.classify.rules import Rule
from prscrape.classify.values import Count
from prscrape.classify.wording import LINE, LOGIN, NUMBER, REST, STATE, TIME
from prscrape.model import Association


class Phrase(msgspec.Struct, frozen=True):
    """A row of the tables: the wording of a piece of chrome, its rule, and an example for the tests."""

    rule: Rule
    wording: str  # see `Wording`
    example: str
    gives: Fact | None = None  # the fact that the example must give


def literally(rule: Rule, *phrases: str) -> list[Phrase]:
    """Return rows for phrases that have no variable part, and so are their own examples."""
    return [Phrase(rule, phrase.replace(".", r"\.").replace("?", r"\?"), phrase) for phrase in phrases]


def starting(rule: Rule, start: str, rest: str) -> Phrase:
    """Return a row for a line that is recognised by its start, whatever follows.

    `rest` is how GitHub continues it today, so that the phrase also matches when it is broken across lines.
    """
    [known], [usual] = literally(rule, start), literally(rule, rest)
    return Phrase(rule, f"{known.wording}(?: {usual.wording})?{REST}", f"{start} {rest}")


REACTIONS = {
    "👍": "THUMBS_UP",
    "👎": "THUMBS_DOWN",
    "😄": "LAUGH",
    "🎉": "HOORAY",
    "😕": "CONFUSED",
    "❤": "HEART",
    "🚀": "ROCKET",
    "👀": "EYES",
}
ROLES: dict[str, Association] = {
    "Owner": "OWNER",
    "Member": "MEMBER",
    "Collaborator": "COLLABORATOR",
    "Contributor": "CONTRIBUTOR",
    "First-time contributor": "FIRST_TIME_CONTRIBUTOR",
    "First-timer": "FIRST_TIMER",
}
BADGES = (*ROLES, "Author", "Maintainer", "Sponsor")
COMMENT_MENU = ("Copy link", "Copy Markdown", "Quote reply", "Hide details", "View details")
DIFF_BUTTONS = (
    "View file", "Viewed", "Changed since last view", "Copy file name to clipboard", "Copy path",
    "Display the source diff", "Display the rich diff", "Comment on this file", "Show comments", "Edit file",
    "Delete file", "Open in desktop", "Collapse file", "Collapse comment", "Toggle all file notes",
    "Toggle all file annotations", "Empty file.", "Changes from all commits", "File filter...", "File filter",
    "Diff settings", "There are no files selected for viewing",
)  # fmt: skip

STRAY_TAGS = "</option></form>"  # GitHub has them before every form, and some converters keep them
LOAD_ERROR = r"Uh oh! There was an error while loading\. (?:Please reload this page \.)?"
_LOAD_ERROR = "There was an error while loading. Please reload this page."
_OPTIONS = r"(?!for)[\w\s\[\]-]{0,200}?Hide comment"
_WHY_A_REASON = r"The reason will be displayed to describe this comment to others\.(?: Learn more \.)?"
# An avatar and a login, with whatever a converter draws around them.
_WHO = r"(?:(?!Edited)[^\x01\x02]){0,120}?"
_AN_EDIT = rf"(?>{_WHO}(?:edited|deleted this content) {TIME})"
_IN_THE_BOX = (
    r"(?:Leave a comment|Attach \w+ by|(?:Styling with )?Markdown (?:is )?supported|Paste, drop, or)"
)
# The buttons of a comment box. With its hidden menus they are many, but none has a digit, as an item would.
_TOOLBAR = rf"(?:(?:{LINE}){{0,30}}?|(?:(?!The content you)[^\n\x01\x02\d]{{0,300}}+\n){{0,80}}?)"
_UPLOAD_ERRORS = (
    r"We don’t support that file type\.[^\x01\x02]{0,3000}?we can’t process that file\.(?: Try again\.)?"
)
_UPLOAD_ERROR = (
    "We don’t support that file type. Something went really wrong, and we can’t process that file."
)
_OWN_MENU = r"(?: (?:Edit|Unhide|Hide|Delete|Report(?: abuse| content)?))++"
_REACTION_BUTTONS = r"(?: \S\ufe0f? React with \S\ufe0f? \d++ [\w\[\],\x20-]{1,600}+)"
SUGGESTION_NOTICES = (
    "Add this suggestion to a batch that can be applied as a single commit.",
    "This suggestion is invalid because no changes were made to the code.",
    "Suggestions cannot be applied while the pull request is closed.",
    "Suggestions cannot be applied while viewing a subset of changes.",
    "Only one suggestion per line can be applied in a batch.",
    "Applying suggestions on deleted lines is not supported.",
    "You must change the existing code in this line in order to create a valid suggestion.",
    "Outdated suggestions cannot be applied.",
    "This suggestion has been applied or marked resolved.",
    "Suggestions cannot be applied from pending reviews.",
    "Suggestions cannot be applied on multi-line comments.",
    "Suggestions cannot be applied while the pull request is queued to merge.",
    "Suggestion cannot be applied right now. Please check back later.",
)
# Today's sentences wherever their lines break, or others that start like them and end with their line.
_SUGGESTION_NOTICE = "|".join((
    *(row.wording for row in literally(Rule.NOTICE, *SUGGESTION_NOTICES)),
    rf"(?:Suggestions? cannot be applied|This suggestion|Applying suggestions|Add this suggestion){REST}",
))  # fmt: skip
# The copyright line, and the links after it: up to the last one, or for as long as they look like links.
_FOOTER = (
    r"\d{4} GitHub(?:[^\x01\x02]{0,400}?(?:Do not share my personal information|About(?=\n))"
    r"|(?: , Inc\.)?(?:\n[A-Z][\w\x20]{1,24}(?=\n)){0,14})"
)

# Distinctive enough to be chrome wherever they stand. They end the comment above.
CLOSERS = (
    Phrase(Rule.EDIT_ERROR, r"Sorry, something went wrong\.(?! Quote reply)", "Sorry, something went wrong."),
    *literally(Rule.EDIT_ERROR, "Refresh and try again. Sorry, something went wrong."),
    *literally(Rule.UPDATE_ERROR, "The text was updated successfully, but these errors were encountered:"),
    Phrase(Rule.UPDATE_ERROR, r"\| The text was updated successfully, but these errors were encountered: \|",
           "| The text was updated successfully, but these errors were encountered: |"),
    *(
        Phrase(Rule.REACTION,
               rf"(?P<emoji>{emoji})\ufe0f? (?P<count>\d{{1,9}})"
               r"(?: [\w\[\],\x20-]{1,600}? reacted with [a-z\x20]+? emoji)?",
               f"{emoji} 2 ada reacted with an emoji", Reactions(((name, 2),)))
        for emoji, name in REACTIONS.items()
    ),
    Phrase(Rule.NOTICE, r"👍 👎 😄 🎉 😕 ❤\ufe0f?(?: 🚀 👀)?", "👍 👎 😄 🎉 😕 ❤️ 🚀 👀"),
    Phrase(Rule.REACTION_LIST, r"All reactions(?: \S\S? \d+ reactions?)*", "All reactions 🎉 2 reactions"),
    Phrase(Rule.NOTICE, rf"React{_REACTION_BUTTONS}++", "React 👍 React with 👍 1 ada"),
    Phrase(Rule.NOTICE, "Pick your reaction(?: ●)?", "Pick your reaction"),
    Phrase(Rule.NOTICE,
           r"Lock conversation on this pull request[^\x01\x02]{0,600}?again in the future\."
           r"(?: Reason for locking[^\x01\x02]{0,400}?Lock conversation on this pull request)?",
           "Lock conversation on this pull request You can always unlock it again in the future."),
    *literally(Rule.NOTICE, "Return to code", "Copilot isn't available for cross-repository pull requests"),
    Phrase(Rule.REPLY_BOX, rf"@{LOGIN} Reply(?:\.\.\.|…)", "@bo Reply..."),
    *literally(Rule.REPLY_BOX, "Reply...", "Reply…", "Write a reply", "Copilot uses AI. Check for mistakes.",
               "Positive Feedback Negative Feedback", "Positive feedback Negative feedback",
               "Copilot is powered by AI and may make mistakes. Always verify output."),
    starting(Rule.NOTICE, "Copilot is powered by AI, so mistakes are possible.", "Review before merging."),
    *literally(Rule.RESOLVE_BUTTON, "Resolve conversation", "Resolve comment"),
    *literally(Rule.UNRESOLVE_BUTTON, "Unresolve conversation", "Unresolve comment"),
    Phrase(Rule.HIDDEN_ITEMS,
           r"(?P<count>\d[\d,]{0,12}) (?:hidden|remaining) (?:items?|(?P<threads>conversations?))"
           r"(?: Load more(?:…|\.\.\.))?",
           "1,362 hidden items Load more…", HiddenItems(1362, are_threads=False)),
    Phrase(Rule.HIDDEN_ITEMS, r"Warning Only the first \d+ (?P<threads>replies) are currently being shown\.",
           "Warning Only the first 19 replies are currently being shown.", HiddenItems(0, are_threads=True)),
    Phrase(Rule.MINIMIZED,
           r"This comment (?:was marked as (?P<text>[a-z\x20-]+(?=\.)|a violation of [\w\x20]+ Policies)\.?"
           r"|has been (?:(?P<stock>minimized)|hidden)\.)"
           r"(?: (?P<unloaded>Sign in to view)| Show comment| Hide comment)*",
           "This comment was marked as spam. Sign in to view",
           Minimized(is_loaded=False, is_stock_notice=False, reason="spam")),
    *literally(Rule.NOTICE, STRAY_TAGS, "Cancel Update comment", "Update comment Cancel",
               "Show hidden characters", "Learn more about bidirectional Unicode characters"),
    Phrase(Rule.NOTICE, r"New changes since you last viewed(?: View changes)?",
           "New changes since you last viewed View changes"),
    Phrase(Rule.NOTICE,
           r"This conversation has been locked(?: as [a-z\x20-]+?)? and limited to collaborators\.",
           "This conversation has been locked as resolved and limited to collaborators."),
    *literally(Rule.NOTICE, "Commit has since been removed from the repository and is no longer available.",
               "This pull request was closed.", "Show more details"),
    Phrase(Rule.NOTICE, r"This page is out of date\. Refresh to see the latest\.",
           "This page is out of date. Refresh to see the latest."),
    Phrase(Rule.NOTICE, r"Something went wrong with that request\. Please try again\.",
           "Something went wrong with that request. Please try again."),
    Phrase(Rule.NOTICE, r"Mention @copilot in a comment to make changes to this pull request\.",
           "Mention @copilot in a comment to make changes to this pull request."),
    Phrase(Rule.NOTICE, r"\d+ similar comments?", "2 similar comments"),
    *(
        starting(Rule.NOTICE, f"This file contains {kind} Unicode text",
                 "that may be interpreted or compiled differently than what appears below. To review, open"
                 " the file in an editor that reveals hidden Unicode characters.")
        for kind in ("hidden or bidirectional", "bidirectional")
    ),
    Phrase(Rule.NOTICE,
           r"This branch (?:was|has not been|is being|had an error being)(?: successfully| previously)?"
           r" deployed(?: (?:No|\d+ [^\n]{1,40}?) deployments?)?(?: Show environments)?",
           "This branch was successfully deployed 1 active deployment Show environments"),
    Phrase(Rule.NOTICE,
           r"You (?:signed (?:in with|out in)|switched accounts on) another tab or window\. Reload to refresh"
           r" your session\.(?: Dismiss alert)?",
           "You signed out in another tab or window. Reload to refresh your session."),
    Phrase(Rule.SIGN_IN_PROMPT, r"Sign up for free to (?:join|subscribe to) this conversation on GitHub \.",
           "Sign up for free to join this conversation on GitHub."),
    Phrase(Rule.SIGN_IN_PROMPT, r"Already have an account\? Sign in(?: to comment| \.)?",
           "Already have an account? Sign in to comment"),
    *literally(Rule.SIGN_IN_PROMPT, "Sign in to comment"),
    Phrase(Rule.COMMENT_BOX,
           rf"Add a comment\n{_TOOLBAR}(?:Add your comment here|Markdown is supported){REST}",
           "Add a comment\nComment\nBold\nMarkdown is supported"),
    *(
        Phrase(Rule.COMMENT_BOX, rf"{tabs}\n{_TOOLBAR}{_IN_THE_BOX}{REST}", f"{tabs}\nBold\nLeave a comment")
        for tabs in ("Write Preview", "Comment Write Preview")
    ),
    *(
        Phrase(Rule.COMMENT_BOX, rf"{start}[^\x01\x02]{{0,300}}?{_UPLOAD_ERRORS}", f"{start} {_UPLOAD_ERROR}")
        for start in ("Attach files by dragging", "Uploading your files", "selecting them")
    ),
    Phrase(Rule.COMMENT_BOX, _UPLOAD_ERRORS, _UPLOAD_ERROR),
    # The form for editing a comment holds a copy of it.
    Phrase(Rule.COMMENT_BOX,
           rf"An unexpected error has occurred\n(?:(?!All reactions){LINE}){{0,200}}?{_UPLOAD_ERRORS}",
           f"An unexpected error has occurred\nWhy 80?\n{_UPLOAD_ERROR}"),
    *literally(Rule.COMMENT_BOX, "Add files Paste, drop, or click to add files"),
    Phrase(Rule.COMMENT_BOX, r"Nothing to preview Comment(?: Cancel)?(?=\n)", "Nothing to preview Comment"),
    # This dialog holds a copy of the comment.
    Phrase(Rule.COMMENT_BOX,
           r"Reference in new issue Repository\s(?:(?!Copy link|Reference in new)[^\x01]){0,20000}?"
           rf"\nCreate issue(?:{_OWN_MENU})?",
           "Reference in new issue Repository shelf Title Body Why 80?\nCreate issue Edit Delete"),
    Phrase(Rule.COMMENT_BOX, r"Add a comment(?:\nComment)?(?=\n\Z)", "Add a comment\nComment"),
    *literally(Rule.COMMENT_BOX, "Add your comment here...", "Add your comment here…"),
    *literally(Rule.COMMENT_BOX, "Markdown is supported", "Markdown supported",
               "Styling with Markdown is supported",
               "Parsed as Markdown", "Edit in fullscreen", "Paste, drop, or click to add files",
               "Nothing to preview",
               "Use Markdown to format your comment", "Close with comment", "Close and comment"),
    starting(Rule.COMMENT_BOX, "Attach images by dragging", "& dropping or selecting them."),
    starting(Rule.COMMENT_BOX, "Attach files by dragging", "& dropping, selecting or pasting them."),
    Phrase(Rule.COMMENT_BOX,
           rf"Remember, contributions to this repository should follow (?:{LINE}){{0,8}}?[^\n]*?\.(?=\n)",
           "Remember, contributions to this repository should follow our GitHub Community Guidelines."),
    Phrase(Rule.PRO_TIP, rf"ProTip! (?:{LINE}){{0,6}}?[^\n]*?[.!](?=\n)", "ProTip! Add .patch to the URL."),
    Phrase(Rule.SUGGESTION_NOTICES,
           rf"Add this suggestion to a batch(?: that can be applied as a single commit\.|{REST})"
           rf"(?: (?:{_SUGGESTION_NOTICE}))*+",
           "\n".join(SUGGESTION_NOTICES)),
    Phrase(Rule.FOOTER, rf"Footer (?:©|\(C\)) {_FOOTER}", "Footer\n© 2026 GitHub, Inc.\nTerms\nPrivacy"),
    Phrase(Rule.FOOTER, f"© {_FOOTER}", "© 2026 GitHub, Inc.\nTerms\nDo not share my personal information"),
    Phrase(Rule.FOOTER, rf"\(C\) {_FOOTER}", "(C) 2026 GitHub, Inc.\nTerms"),
    Phrase(Rule.FOOTER, rf"Contact GitHub\s[^\x01\x02]{{0,80}}?© {_FOOTER}",
           "Contact GitHub API Training © 2016 GitHub, Inc."),
    *literally(Rule.FOOTER, "Press h to open a hovercard with more details."),
    Phrase(Rule.FOOTER, r"You can[’']t perform that action at this time\.",
           "You can’t perform that action at this time."),
)  # fmt: skip

# Chrome wherever they stand, but the comment may go on below.
ASIDES = (
    Phrase(Rule.LOAD_ERROR, LOAD_ERROR, f"Uh oh! {_LOAD_ERROR}"),
    Phrase(Rule.LOAD_ERROR, f"### {LOAD_ERROR}", f"### Uh oh! {_LOAD_ERROR}"),
    Phrase(Rule.LOAD_ERROR, f"Loading (?:### )?{LOAD_ERROR}", f"Loading Uh oh! {_LOAD_ERROR}"),
    Phrase(Rule.LOAD_ERROR, LOAD_ERROR.removeprefix("Uh oh! "), _LOAD_ERROR),
    # In a comment's menu, which stands above its text.
    *literally(Rule.MENU_ERROR, "Sorry, something went wrong. Quote reply"),
    *literally(Rule.HIDE_FORM, "There was a problem hiding this comment."),
    Phrase(Rule.HIDE_FORM, rf"Choose a reason for hiding this comment(?: {_WHY_A_REASON})?",
           "Choose a reason for hiding this comment"),
    Phrase(Rule.HIDE_FORM, _WHY_A_REASON,
           "The reason will be displayed to describe this comment to others. Learn more."),
    Phrase(Rule.HIDE_FORM, f"Choose a reason {_OPTIONS}",
           "Choose a reason Spam Abuse Off Topic Hide comment"),
    Phrase(Rule.HIDE_FORM, rf"\[[\x20X]?\]? Choose a reason {_OPTIONS}", "[Choose a reason] Hide comment"),
    Phrase(Rule.CONTROL,
           rf"Verified\n(?:Verified\n)?This commit was (?:{LINE}){{1,14}}?Learn about vigilant mode(?: \.)?"
           r"(?: Loading status checks…| Loading)*",
           "Verified\nThis commit was signed.\nLearn about vigilant mode."),
    Phrase(Rule.CONTROL,
           rf"Write Preview\n(?:{LINE}){{0,40}}?The content you are editing has changed{REST}"
           r"(?:\nPlease copy your edits and refresh the page\.)?",
           "Write Preview\nBold\nThe content you are editing has changed."),
    Phrase(Rule.CONTROL, r"The content you are editing has changed\. Please [\w\s]{1,50}\.",
           "The content you are editing has changed. Please try again."),
    *literally(Rule.CONTROL, "Select a reply ctrl .", "Create a new saved reply",
               "There was an error creating your PullRequest."),
    Phrase(Rule.CONTROL, "Slash commands Preview(?: Loading)?", "Slash commands Preview Loading"),
    *literally(Rule.SUGGESTION_BUTTON, "Commit suggestion", "Add suggestion to batch",
               "Sign in to commit suggestion",
               "Apply suggestion", "Implement suggestion", "Fix with Copilot", "Fix batch with Copilot",
               "Pending in batch", "Sign off and commit suggestion",
               "You do not have permission to apply this suggestion."),
    Phrase(Rule.DIFF_TABLE_HEADER,
           r"Original file line number(?: Original file line)? Diff line number Diff line change",
           "Original file line number Diff line number Diff line change"),
    Phrase(Rule.DIFF_TABLE_HEADER, rf"\| Original file line number{REST}", "| Original file line number"),
    Phrase(Rule.UNLOADED_DIFF,
           r"Some generated files are not rendered by default\.(?: Learn more(?:[^\n]*+\n){0,2}?[^\n]*?\.)?",
           "Some generated files are not rendered by default. Learn more."),
    starting(Rule.UNLOADED_DIFF, "Diff is too big to render.",
             "To view, check out this pull request locally."),
    *literally(Rule.UNLOADED_DIFF, "Large diffs are not rendered by default.", "Load diff", "Load Diff",
               "Binary file not shown.", "File renamed without changes.", "This file was deleted.",
               "Whitespace-only changes."),
)  # fmt: skip

# Words that anyone might write, so chrome only between items or right below a comment's byline.
ORDINARY = (
    Phrase(Rule.COMMENT_MENU, f"Quote reply{_OWN_MENU}(?=\\n)", "Quote reply Edit Delete Report abuse"),
    *literally(Rule.COMMENT_MENU, *COMMENT_MENU, "Report abuse", "Reference in new issue", "Report content",
               "More actions", "More options", "Positive Feedback", "Negative Feedback",
               "Refresh and try again.", "Block user"),
    Phrase(Rule.EDIT_HISTORY, rf"Edited \d+ times?(?:{_AN_EDIT}){{1,200}}?{_WHO}created {TIME}",
           "Edited 1 time\nada edited yesterday\nada created yesterday"),
    Phrase(Rule.EDIT_HISTORY, rf"edited(?: by {LOGIN}(?: [Bb]ot|\[bot\])?)?(?: Loading(?! (?:### )?Uh))?",
           "edited by lintwren bot"),
    Phrase(Rule.EDIT_HISTORY, r"Edited \d+ times?", "Edited 2 times"),
    *literally(Rule.EDIT_HISTORY, "•"),
    Phrase(Rule.AVATAR, rf"@(?:{LOGIN}(?:\[bot\])?)?", "@lintwren[bot]"),
    Phrase(Rule.MERGE_DETAILS, r"\d+(?: of \d+)? checks? passed", "3 of 4 checks passed"),
    Phrase(Rule.PARTICIPANT_COUNT, r"(?P<count>\d{1,9}) participants?", "2 participants",
           Counter(Count(2, is_rounded=False))),
    # Spinners
    Phrase(Rule.BUTTON, r"Loading(?: status checks)?(?:…|\.\.\.)?", "Loading status checks…"),
    Phrase(Rule.BUTTON, r"\{\{ message \}\}", "{{ message }}"),
    *literally(Rule.BUTTON, "…"),
    # Beside an event or a cross-reference
    *literally(Rule.BUTTON, "View reviewed changes", "View changes", "View session", "View deployment",
               "Compare", "Revert", "Pending", "Restore branch", "Delete branch"),
    Phrase(Rule.BUTTON, r"\d+(?: of \d+)? tasks?(?: complete| done)?", "2 of 3 tasks"),
    # Above a diff, and in a file's header
    *literally(Rule.BUTTON, *DIFF_BUTTONS),
    Phrase(Rule.BUTTON, "Expand (?:all|up|down|Up|Down)", "Expand Up"),
    Phrase(Rule.BUTTON, "Jump to(?:…| bottom)?", "Jump to bottom"),
    # For someone who is signed in
    Phrase(Rule.BUTTON, r"Still in progress\?(?: Convert to draft)?", "Still in progress? Convert to draft"),
    Phrase(Rule.BUTTON, r"Allow edits (?:by|from|and access to secrets by) maintainers\.?",
           "Allow edits by maintainers"),
    Phrase(Rule.BUTTON, rf"You[’']re (?:not )?receiving notifications{REST}",
           "You’re receiving notifications"),
    Phrase(Rule.BUTTON, "Close pull request Comment(?=\n)", "Close pull request Comment"),
    *literally(Rule.BUTTON, "Lock conversation", "Maintainers are allowed to edit this pull request.",
               "Close pull request", "Reopen pull request", "You can also merge this with the command line.",
               "Successfully merging this pull request may close these issues."),
    # The site's prompts
    Phrase(Rule.BUTTON, r"Open in (?:(?:a new )?github\.dev(?: tab)?|codespace)",
           "Open in a new github.dev tab"),
    Phrase(Rule.BUTTON, rf"Notifications(?: You must be signed in{REST})?",
           "Notifications You must be signed in"),
    Phrase(Rule.BUTTON, rf"Fork {NUMBER}k?", "Fork 1.2k"),
    *literally(Rule.BUTTON, "Skip to content", "New issue",
               "You must be signed in to change notification settings"),
    starting(Rule.BUTTON, "Have a question about this project?",
             "Sign up for a free GitHub account to open an issue"
             " and contact its maintainers and the community."),
    starting(Rule.BUTTON, "By clicking “Sign up for GitHub”",
             ", you agree to our terms of service and privacy statement."),
    starting(Rule.BUTTON, "Already on GitHub?", "Sign in to your account"),
    # Last, as longer phrases start with the same words
    *(Phrase(Rule.BADGE, badge, badge, Badges((badge,))) for badge in BADGES),
    *literally(Rule.BUTTON, *STATE.split("|")),
)  # fmt: skip

CLOSING_RULES = frozenset(phrase.rule for phrase in CLOSERS)
ORDINARY_RULES = frozenset(phrase.rule for phrase in ORDINARY)
