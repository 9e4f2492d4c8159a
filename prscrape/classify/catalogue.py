"""GitHub's fixed phrases. A new one is one row; `explain` prints the name it stands under.

Wordings are `Wording` patterns that begin with three literal letters, a digit or a symbol.
Menus and footers are not listed entry by entry: they are chrome because of where they stand.
"""

from prscrape.classify.wording import LINE, LOGIN, NUMBER, REST, STATE
from prscrape.model import Association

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
}
BADGES = (*ROLES, "Author", "Maintainer", "Sponsor")
COMMENT_MENU = ("Copy link", "Copy Markdown", "Quote reply", "Hide details", "View details")

LOAD_ERROR = r"Uh oh! There was an error while loading\. (?:Please reload this page \.)?"
_REASONS = r"Choose a reason (?!for)[\w\s-]{0,150}?Hide comment"
_SUGGESTION_NOTICES = (
    "Add this suggestion", "This suggestion (?:is invalid|has been applied)",
    "Suggestions? cannot be applied", "Only one suggestion per", "Applying suggestions on",
    "You must change the existing", "Outdated suggestions c",
)  # fmt: skip
# The copyright line, and the links after it: up to the last one, or for as long as they look like links.
_FOOTER = (
    r"© \d{4} GitHub(?:[^\x01\x02]{0,400}?(?:Do not share my personal information|About(?=\n))"
    r"|(?: , Inc\.)?(?:\n[A-Z][\w\x20]{1,24}(?=\n)){0,14})"
)

# Distinctive enough to be chrome wherever they stand. They end the comment above.
CLOSERS: dict[str, tuple[str, ...]] = {
    "edit-error": (r"Sorry, something went wrong\.",),
    "update-error": (
        r"The text was updated successfully, but these errors were encountered:",
        r"\| The text was updated successfully, but these errors were encountered: \|",
    ),
    "stray-tags": ("</option></form>",),
    "reaction": tuple(
        rf"(?P<emoji>{emoji})\ufe0f? (?P<count>\d{{1,9}})"
        r"(?: [\w\[\],\x20-]{1,600}? reacted with [a-z\x20]+? emoji)?"
        for emoji in REACTIONS
    ),
    "reaction-picker": (r"👍 👎 😄 🎉 😕 ❤\ufe0f? 🚀 👀",),
    "edit-buttons": (r"Cancel Update comment",),
    "reaction-list": (r"All reactions(?: \S\S? \d+ reactions?)*",),
    "reply-box": (
        rf"@{LOGIN} Reply(?:\.\.\.|…)",
        r"Reply(?:\.\.\.|…)",
        r"Write a reply",
        r"Copilot uses AI\. Check for mistakes\.",
        r"Positive Feedback Negative Feedback",
    ),
    "unresolved-thread": (r"Resolve (?:conversation|comment)",),
    "resolved-thread": (r"Unresolve (?:conversation|comment)",),
    "hidden-items": (
        r"(?P<count>\d[\d,]{0,12}) (?:hidden|remaining) (?P<what>items?|conversations?)"
        r"(?: Load more(?:…|\.\.\.))?",
    ),
    "unread-marker": (r"New changes since you last viewed(?: View changes)?",),
    "locked-notice": (
        r"This conversation has been locked(?: as [a-z\x20-]+?)? and limited to collaborators\.",
    ),
    "similar-comments": (r"\d+ similar comments?",),
    "minimized": (
        r"This comment (?:was marked as [a-z\x20-]+|has been (?:minimized|hidden))\."
        r"(?: (?P<unloaded>Sign in to view)| Show comment| Hide comment)*",
    ),
    "hidden-unicode": (
        rf"This file contains (?:hidden or )?bidirectional Unicode text{REST}",
        r"Learn more about bidirectional Unicode characters",
        r"Show hidden characters",
    ),
    "deployment-box": (
        r"This branch (?:was|has not been|is being|had an error being)(?: successfully| previously)? deployed"
        r"(?: (?:No|\d+[^\n]{1,40}?) deployments?)?(?: Show environments)?",
    ),
    "sign-in-prompt": (
        r"Sign up for free to (?:join|subscribe to) this conversation on GitHub \.",
        r"Already have an account\? Sign in(?: to comment| \.)?",
        r"Sign in to comment",
    ),
    "comment-box": (
        rf"Add a comment\n(?:{LINE}){{0,40}}?(?:Add your comment here|Markdown is supported){REST}",
        rf"Write Preview\n(?:{LINE}){{0,30}}?(?:Leave a comment|Attach files by){REST}",
        r"Add a comment(?:\nComment)?(?=\n\Z)",
        r"Add your comment here(?:\.\.\.|…)",
        rf"Attach files by dragging{REST}",
        rf"Remember, contributions to this repository should follow (?:{LINE}){{0,8}}?[^\n]*?\.(?=\n)",
    ),
    "pro-tip": (rf"ProTip! (?:{LINE}){{0,6}}?[^\n]*?[.!](?=\n)",),
    "suggestion-notices": (
        rf"Add this suggestion to a batch{REST}(?:\n(?:{'|'.join(_SUGGESTION_NOTICES)}){REST})*",
    ),
    "footer": (
        rf"Footer {_FOOTER}",
        _FOOTER,
        rf"Contact GitHub\s[^\x01\x02]{{0,80}}?{_FOOTER}",
        r"You can[’']t perform that action at this time\.",
    ),
    "stale-session": (
        r"You (?:signed (?:in with|out in)|switched accounts on) another tab or window\. Reload to refresh"
        r" your session\.(?: Dismiss alert)?",
    ),
}

# Chrome wherever they stand, but the comment may go on below.
ASIDES: dict[str, tuple[str, ...]] = {
    "load-error": (
        LOAD_ERROR,
        f"### {LOAD_ERROR}",
        f"Loading (?:### )?{LOAD_ERROR}",
        LOAD_ERROR.removeprefix("Uh oh! "),
    ),
    "hide-form": (
        r"There was a problem hiding this comment\.",
        r"Choose a reason for hiding this comment(?: The reason will be displayed to describe this comment to"
        rf" others\.(?: Learn more \.)?(?: {_REASONS})?)?",
        r"The reason will be displayed to describe this comment to others\.(?: Learn more \.)?",
        _REASONS,
    ),
    "signature": (
        rf"Verified\n(?:Verified\n)?This commit was (?:{LINE}){{1,14}}?Learn about vigilant mode(?: \.)?"
        r"(?: Loading status checks…| Loading)*",
    ),
    "edit-toolbar": (rf"Write Preview\n(?:{LINE}){{0,40}}?The content you are editing has changed{REST}",),
    "suggestion-buttons": (
        r"Commit suggestion(?: Add suggestion to batch)?",
        r"Add suggestion to batch",
        r"Sign in to commit suggestion",
    ),
    "diff-table-head": (
        r"Original file line number(?: Original file line)? Diff line number Diff line change",
        rf"\| Original file line number{REST}",
    ),
    "unloaded-diff": (
        r"Large diffs are not rendered by default\.",
        r"Some generated files are not rendered by default\.(?: Learn more(?:[^\n]*+\n){0,2}?[^\n]*?\.)?",
        r"Load [Dd]iff",
        r"Binary file not shown\.",
        r"File renamed without changes\.",
        r"This file was deleted\.",
        r"Whitespace-only changes\.",
        r"Diff is too big to render\.[^\n]*+",
    ),
}

# Words that anyone might write, so chrome only between items or right below a comment's head.
FURNITURE: dict[str, tuple[str, ...]] = {
    "badge": BADGES,
    "comment-menu": (
        *COMMENT_MENU,
        "Reference in new issue",
        "Report content",
        "More (?:actions|options)",
        "Positive Feedback",
        "Negative Feedback",
        r"Refresh and try again\.",
    ),
    "edit-history": (
        r"Edited \d+ times?[^\x01\x02]{1,4000}?created [^\n]{1,30}?(?=\n)",
        rf"edited(?: by {LOGIN}(?: [Bb]ot|\[bot\])?)?(?: Loading(?! (?:### )?Uh))?",
        "•",
    ),
    "avatar": (rf"@(?:{LOGIN}(?:\[bot\])?)?",),
    "spinner": (r"Loading(?: status checks)?(?:…|\.\.\.)?", "…", r"\{\{ message \}\}"),
    "view-button": (r"View (?:reviewed changes|changes|session|deployment|file)", "Compare", "Revert"),
    "merge-details": (r"\d+(?: of (?P<total>\d+))? checks? passed",),
    "cross-reference-badge": (*STATE.split("|"), r"\d+(?: of \d+)? tasks?(?: complete)?"),
    "participant-count": (r"(?P<count>\d{1,9}) participants?",),
    "branch-button": ("Restore branch", "Delete branch"),
    "file-buttons": (
        "Viewed",
        "Changed since last view",
        "Copy (?:file name to clipboard|path)",
        "Display the (?:source|rich) diff",
        "Comment on this file",
        "Show comments",
        "Edit file",
        "Delete file",
        "Open in desktop",
        "Collapse (?:file|comment)",
        "Expand (?:all|up|down|Up|Down)",
        "Toggle all file (?:notes|annotations)",
        r"Empty file\.",
        "Changes from all commits",
        r"File filter(?:\.\.\.)?",
        "Jump to…?",
        "Diff settings",
        "There are no files selected for viewing",
    ),
    "signed-in-controls": (
        r"Still in progress\?(?: Convert to draft)?",
        r"Lock conversation",
        r"Allow edits (?:by|from|and access to secrets by) maintainers\.?",
        r"Maintainers are allowed to edit this pull request\.",
        r"Close pull request",
        r"Reopen pull request",
        rf"You[’']re (?:not )?receiving notifications{REST}",
        r"Successfully merging this pull request may close these issues\.",
        r"You can also merge this with the command line\.",
    ),
    "site-prompt": (
        r"Open in (?:(?:a new )?github\.dev(?: tab)?|codespace)",
        "Skip to content",
        "Jump to bottom",
        r"You must be signed in to change notification settings",
        rf"Notifications(?: You must be signed in{REST})?",
        rf"Have a question about this project\?{REST}",
        rf"By clicking “Sign up for GitHub”{REST}",
        rf"Already on GitHub\?{REST}",
        rf"Fork {NUMBER}k?",
        r"New issue",
    ),
}

# The furniture that belongs below a comment's head. Any other words there are the comment.
BELOW_A_HEAD = ("badge", "comment-menu", "edit-history")
# Phrases that cannot stand at the end of a comment, or only in a dump that has hidden text.
NOT_IN_A_COMMENT = ("pro-tip", "unloaded-diff", "diff-table-head")
HIDDEN = ("edit-error", "load-error", "reaction-list")
