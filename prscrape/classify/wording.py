"""The `Wording` type of pattern for GitHub's words, and the fragments that wordings are built from."""

import re
from functools import cached_property

from prscrape.readers.lines import EXACT_TIME

# Repeats in these are bounded or possessive, so that no input makes a pattern backtrack for long.
LOGIN = r"[A-Za-z0-9][\w-]{0,49}"
BOT_BADGES = ("bot", "Bot", "AI")
BOT_MARK = r"\[bot\]|\s(?:[Bb]ot|(?:Autofix\s)?AI)|(?<=Copilot)AI"
# A display name, then a badge: a bot's, or that of an imported account.
AFTER_A_LOGIN = (
    rf"(?:\x20\([^()\n]{{1,60}}\))?(?:(?P<bot>{BOT_MARK})(?=\s|commented|left|wants|(?<=ot)[a-z])"
    r"|\s(?P<mannequin>[Mm]annequin))?"
)
REPOSITORY_NAME = r"[\w.-]{1,100}"
BRANCH = r"[^\t\n\x20\x01:]{1,255}"  # Git allows a no-break space
COLON = r" :[\x20\n]?"  # between an owner and a branch, which may start with such a space
NUMBER = r"\d[\d,.]{0,12}"
DIFFSTAT = rf"(?P<additions>{NUMBER}) additions? & (?P<deletions>{NUMBER}) deletions?"
COUNTER = rf"{NUMBER}[km]?\+?"
OID = r"[0-9a-f]{7,40}"
STATE = "Open|Closed|Merged|Draft|Queued"
LINE = r"[^\n\x01]*+\n"
REST = r"[^\n]*+"
DIGITS = "0123456789"

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = r"(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_DAY = rf"(?:{_MONTH}\s\d\d?|\d\d?\x20{_MONTH})"
_RELATIVE = (
    r"(?:(?:about|over|almost)\x20)?(?:\d\d?|an?)\x20?(?:[smhdwy]|mo|sec|second|min|minute|hour|day|week|month|year)s?"
    r"\x20ago|yesterday|last\x20(?:week|month|year)|(?:just\x20)?now"
)
_CLOCK = r",?(?:\x20at)?\s\d\d?:\d\d(?:\x20[AP]M)?(?:\x20(?:GMT|UTC)[\d:+-]{0,6}|\x20[A-Z]{2,3}T)?"
_YEAR = r"(?:,\s|\x20)\d{4}"
SHOWN_TIME = rf"(?:on\s)?{_DAY}(?:{_YEAR})?|{_RELATIVE}"
# A converter may glue the visible words to a hidden date: `on Apr 7Apr 7, 2026`, `yesterdayApr 7, 2026`.
TIME = (
    rf"(?:\x03|(?:{SHOWN_TIME})(?:\x20?[ADFJMNOS][a-z]{{2,8}}\x20\d\d?{_YEAR})?"
    rf"(?:(?<=\d{{4}}){_CLOCK})?)"
)
TIME_OPENINGS = (
    *MONTHS, *DIGITS, EXACT_TIME, *(f"a {unit}" for unit in "smhdwy"), "an ", "about", "almost", "just",
    "last", "now", "on", "over", "yesterday",
)  # fmt: skip


class Wording:
    """A regular expression in which a space stands for a space, a line break or nothing.

    The same sentence is one line in a browser copy, nine in a dump of text nodes, and has lost its
    spaces in an extractor's output. The pattern is compiled on first use, as most runs need few.
    Write `\\x20` for a space that must be one.
    """

    def __init__(self, source: str) -> None:
        self.source = source

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """The compiled pattern."""
        return re.compile(self.source.replace(" ", r"\s?"), re.MULTILINE)


# A lookahead for a time's first character makes the search three times faster.
_FIRST_OF_A_TIME = "".join(sorted({words[0] for words in TIME_OPENINGS}))
ANY_TIME = Wording(rf"(?=[{_FIRST_OF_A_TIME}])(?P<time>{TIME})(?![\w,])")
COMMITS_DAY = Wording(r"^(?:Commits\n)?Commits on \w{3} \d\d?, \d{4}\n")
