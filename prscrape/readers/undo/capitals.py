"""Restores headings that a converter set in capitals. That works for chrome and logins, not for titles."""

import re

_HEADINGS = (
    "Uh oh!", "Conversation", "Reviewers", "Assignees", "Labels", "Projects", "Milestone", "Development",
    "Choose a reason for hiding this comment", "Footer", "Footer navigation", "File filter", "Diff view",
    "Filter by extension", "There are no files selected for viewing", "Commits", "Navigation Menu",
)  # fmt: skip
_IN_THEIR_OWN_CASE = {heading.upper(): heading for heading in _HEADINGS}
_VERBS = r"(?:\s(?:BOT|AI|COMMENTED|LEFT\sA\sCOMMENT|[A-Z]{3}\s\d++))*+"
_BYLINE = rf"(?<![\w-])([A-Z\d_.-]++)\s\[(?:https://github\.com)?(?:/[\w-]++)?/([\w.-]++)\]({_VERBS})"


def headings_in_their_own_case(text: str) -> str:
    """Restore the case of GitHub's headings and of bylines."""
    text = re.sub(_BYLINE, _restored_byline, text)
    return "\n".join(_restored_heading(line) for line in text.split("\n"))


def _restored_heading(line: str) -> str:
    """Restore the case of a line if it is one of GitHub's headings."""
    is_counter = line.endswith((" PARTICIPANT", " PARTICIPANTS"))
    return line.lower() if is_counter else _IN_THEIR_OWN_CASE.get(line, line)


def _restored_byline(byline: re.Match[str]) -> str:
    """Take a name's case from its link, as in `ADA [/ada] COMMENTED MAR 4` or `SHELF [/acorn/shelf]`."""
    in_capitals, login, words = byline.groups()
    if in_capitals != login.upper():
        return byline[0]
    words = re.sub(r"\b[a-z]{3}(?=\s\d)", lambda month: month[0].title(), words.lower()).replace(" ai", " AI")
    return login + byline[0][len(in_capitals) : byline.start(3) - byline.start()] + words
