"""Loose searches for GitHub's own words in a text, however a converter has changed them.

The searches ignore spacing and punctuation. That is too loose for reading a page, but it is enough to mark a
result as partial.
"""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from functools import cache

from prscrape.classify.phrases.chrome_table import BADGES, SUGGESTION_NOTICES
from prscrape.classify.phrases.event_table import Verdict
from prscrape.classify.phrases.sentences import NOBODY, VERBS
from prscrape.classify.rules import Rule
from prscrape.classify.wording import TIME, Wording

# GitHub's words that stand around every comment or end a page, and others that are too long for chance.
TRACES = (
    "Sorry, something went wrong", "All reactions", "There was an error while loading",
    "Please reload this page", "View reviewed changes",
    *(f"Copy link {word}" for word in (*BADGES, "Copy Markdown")),
    "The text was updated successfully, but these errors were encountered",
    "There was a problem hiding this comment", "Choose a reason for hiding this comment",
    "The reason will be displayed to describe this comment to others", "Choose a reason Hide comment",
    "Sign up for free to join this conversation on GitHub", "Already have an account", "Sign in to comment",
    *SUGGESTION_NOTICES, "Do not share my personal information", "You can’t perform that action at this time",
    "This file contains hidden or bidirectional Unicode text that may be interpreted or compiled differently"
    " than what appears below",
    "This file contains bidirectional Unicode text that may be interpreted or compiled differently than what"
    " appears below",
    "To review, open the file in an editor that reveals hidden Unicode characters",
    "Learn more about bidirectional Unicode characters",
    "Commit has since been removed from the repository and is no longer available",
    "Mention @copilot in a comment to make changes to this pull request",
    "Copilot isn't available for cross-repository pull requests",
    "Something went really wrong, and we can’t process that file",
    "Attach files by dragging & dropping, selecting or pasting them",
    "Attach images by dragging & dropping or selecting them",
    "Remember, contributions to this repository should follow our GitHub Community Guidelines",
    "You do not have permission to apply this suggestion",
    "Original file line number Diff line number Diff line change",
    "Maintainers are allowed to edit this pull request",
    "Successfully merging this pull request may close these issues",
    "You must be signed in to change notification settings",
    "Sign up for a free GitHub account to open an issue and contact its maintainers and the community",
    "By clicking “Sign up for GitHub”, you agree to our terms of service and privacy statement",
)  # fmt: skip
_SENTENCE_GOES_ON = r",?\x20[a-z]"  # `All reactions are cached now.`
_START = re.compile(rb"[A-Z][a-z]{1,7}")  # one search for these spares one for each phrase
_NOT_LETTERS = bytes(byte for byte in range(256) if not bytes([byte]).isalpha())

_ABOVE_EVERY_COMMENT = "Copy link"
_ENDS_AN_ITEMS_LINE = (
    ", 20", " ago", "yesterday", "last ", "commented", "a comment", " changes", _ABOVE_EVERY_COMMENT,
)  # fmt: skip
_MARKUP = Wording(
    r"!\[[^\]\n]*+\]|\]\([^()\s]*+[^()\n]*+\)|\[bot\]|\[\d++\]|<[^<>\n]++>|[*`\[\]\\|•]|\b_|_\b"
)
_ACTOR = Wording(r"\W*+(?:@\S++\s)?(?P<login>[\w-]++)(?:\s(?:[Bb]ot|AI)\b)? ")
_ACTION = Wording(rf"(?P<text>.*?) (?P<time>{TIME})?(?:\W*+(?:edited|View reviewed changes))?\W*+$")
_DATED_LINK = Wording(rf"{TIME} \]\([^()\s]*#(?:issue|event|pullrequestreview|discussion_r|ref-)")
_MOST_LINES, _MOST_CHARACTERS, _MOST_UNKNOWN_WORDS = 8, 400, 10


def _letters(text: str) -> bytes:
    return text.encode("ascii", "ignore").translate(None, _NOT_LETTERS)


@cache
def _signatures() -> dict[bytes, bytes]:
    """Map the letters of each phrase in `TRACES` to their `_START` match, or to b"" if there is none."""
    starts = {letters: _START.match(letters) for letters in map(_letters, TRACES)}
    return {letters: start[0] if start else b"" for letters, start in starts.items()}


def chrome_in(text: str) -> list[re.Pattern[str]]:
    """Return a search pattern for each phrase of `TRACES` that occurs in the text."""
    letters = _letters(text)
    starts = {b"", *_START.findall(letters)}
    return [
        re.compile(r"[\W_]{0,20}".join(signature.decode()) + rf"(?!{_SENTENCE_GOES_ON})\.?")
        for signature, start in _signatures().items()
        if start in starts and signature in letters
    ]


def item_lines(text: str, logins: Collection[str]) -> Iterator[int]:
    """Yield the indexes of the lines that seem to start a comment, a review or an event."""
    endings = [words for words in _ENDS_AN_ITEMS_LINE if words in text]
    if not endings:
        return
    lines = text.split("\n")
    fences = [at for at, line in enumerate(lines) if "```" in line and line.lstrip().startswith("```")]
    for last in sorted({at for words in endings for at, line in enumerate(lines) if words in line}):
        line, in_fence = lines[last], bisect_right(fences, last) % 2
        if in_fence or line.lstrip().startswith(">"):
            continue
        if line.strip() == _ABOVE_EVERY_COMMENT:
            yield last
        words = ""
        for first in range(last, max(last - _MOST_LINES, -1), -1):
            words = " ".join(f"{_MARKUP.regex.sub(' ', lines[first])} {words}".split())
            if len(words) > _MOST_CHARACTERS:
                break
            may_be_long = lines[first].strip() in logins or (first == last and words[-4:].isdigit())
            if lines[first].strip() and _is_item(words, logins, may_be_long):
                yield first
                break
        if "](" in line and _DATED_LINK.regex.search(line):
            yield last


def _is_item(words: str, logins: Collection[str], may_be_long: bool) -> bool:
    """Decide whether the words read as "login, action, time".

    The action must be in the table of events, unless the login is one of `logins`: then any few words count.
    `may_be_long` lifts the limit on their number. It is set if the login has a line to itself or the line
    ends in a year, as both are rare in prose.
    """
    actor = _ACTOR.regex.match(words)
    if actor is None or actor["login"] in NOBODY:
        return False
    takes_part, rows = actor["login"] in logins, VERBS.at(words, actor.end())
    action = _ACTION.regex.match(words, actor.end()) if takes_part or rows else None
    if action is None:
        return False
    what, time = action["text"], action["time"]
    for wording, row in rows:
        is_remark = isinstance(row.means, Verdict) or row.means in (Rule.COMMENT_BYLINE, Rule.SUMMARY_BYLINE)
        if wording.regex.fullmatch(what) and (time or (is_remark and takes_part)):
            return True
    is_wording = (may_be_long or what.count(" ") < _MOST_UNKNOWN_WORDS) and (what or "a")[0].islower()
    return takes_part and is_wording and time is not None and any(map(str.isdigit, time))
