"""Restores GitHub's symbols in text that Windows PowerShell 5.1 piped as ASCII.

Each other character has become a question mark. Only GitHub's own symbols can be put back, since the text
around them says what they were.
"""

import re

_LINES_CHANGED = r"(?:[+-][\d,]++\n){1,2}Lines changed: "
# What stands before and after each sign, as patterns.
_SIGNS = (
    (r"^\+[\d,.]++\x20", "−", r"[\d,.]++\x20*+$"),
    (r"^\x20*+", "©", r"\x20\d{4} GitHub, Inc\."),
    (
        r"^(?:\S++\x20){0,2}commented\s[\w\x20,]{0,30}?(?:ago|day|week|month|year|now|\d)\s",
        "•",
        r"\x20*+(?:edited[^\n]*+)?$",
    ),
    (r"^", "\u200e", rf"[^\n?]++\?\n{_LINES_CHANGED}"),
    (r"^\u200e[^\n?]++", "\u200e", r"$"),
    (r"[\x20\n]", "…", r"\x20*+\n(?:Verified\n)*+[0-9a-f]{7}$"),
    (r"(?:ago|now|day|week|month|\d)\x20", "—", r"\x20with\x20++[A-Z]"),
    (r"^\x20?(?P<check>[^\n]{1,300}+)\n(?P=check)[\x20\n]?", "—", r"\x20"),
    (r"You", "’", r"re (?:receiving|not receiving|all set)"),
    (r"(?:checks haven|You can)", "’", r"t (?:completed yet|perform that action)"),
    (r"URLs for Git", "’", r"s plaintext"),
    (r"\bdismissed \S+?", "’", r"s stale review"),
    (r"^No one|re all set\x20", "—", ""),
    (r"(?:(?:Successful|Completed) in|(?:Failing|Cancelled) after)(?:\x20\d++[hms])++\x20", "—", ""),
    (r"(?:^\x20*+|s\x20)Load more", "…", r"\x20*+$"),
    (r"\x20", "·", r"\x20Pull Request #\d"),
    (r"\x20Pull Request #\d++\x20", "·", r"\x20"),
)
_TELLING = 4  # the first signs, which nobody types as a question mark


def has_question_marks_for_signs(text: str) -> bool:
    """Decide whether the text is all ASCII, with a question mark where GitHub prints a symbol."""
    if not text.isascii() or not (" ?" in text or "\n?" in text):
        return False
    return any(re.search(rf"(?m){before}\?{after}", text) for before, _, after in _SIGNS[:_TELLING])


def with_signs_restored(text: str) -> str:
    """Replace each question mark that stands for one of GitHub's symbols."""
    for before, sign, after in _SIGNS:
        text = re.sub(rf"(?m)({before})\?(?={after})", rf"\1{sign}", text)
    return text
