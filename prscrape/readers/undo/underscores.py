"""Undoes the `html2text` program's stars around headings, and its underscores for the spaces in links.

Only GitHub's own links are restored. In people's words an underscore may have been typed, so it stays.
"""

import re

_LINKS = (
    "Skip to content", "Pull requests", "Files changed", "Learn more", "Sign in to comment", "Sign in",
    "Sign up for free", "Sign up for GitHub", "View reviewed changes", "View changes", "Compare", "View file",
    "Open in desktop", "Show hidden characters", "Learn more about bidirectional Unicode characters",
    "Learn about vigilant mode", "Learn about signing commits", "Please reload this page", "Jump to bottom",
    "terms of service", "privacy statement", "Code", "Issues", "Insights", "Notifications",
)  # fmt: skip
_ANY_LINK = "|".join(sorted(_LINKS, key=len, reverse=True)).replace(" ", "_")
_DATE = r"[A-Z][a-z]{2,8}_\d\d?,_\d{4}(?:_\d\d:\d\d)?"
_UNDERLINED = rf"(?<![\w/.-])_*+({_ANY_LINK}|{_DATE}|(?:Fork|Star)_[\d.]++k?)_*+(?![\w/-])"
_HEADING = r"^\x20*+(\*{2,6}+)\x20(.*)\x20\1\x20*+$"
_AVATAR = r"\[(@[\w-]++(?:\[bot\])?)\]|^\[([\w-]++(?:\[bot\])?)\]$"
_ICON = r"^\x20*+__\x20++"  # a link that has no words
_OPTIONS = r"\[One of: Choose a reason/[^\]\n]*+\]"


def without_stars_and_underscores(text: str) -> str:
    """Remove the program's decoration from headings, avatars, icons, menus and GitHub's links."""
    text = re.sub(_HEADING, r"\2", text, flags=re.MULTILINE)
    text = re.sub(_AVATAR, r"\1\2", text, flags=re.MULTILINE)
    text = re.sub(_ICON, "", text, flags=re.MULTILINE)
    text = re.sub(_OPTIONS, "[Choose a reason]", text)
    return re.sub(_UNDERLINED, lambda link: link[1].replace("_", " "), text)
