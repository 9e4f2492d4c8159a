"""Removes what a converter draws in place of an icon, a button, a form field or a horizontal rule."""

import re

_PRIVATE_USE = r"[\uf000-\uf8fe]++\x20?"  # U+F8FF is Apple's logo, which people type
_INLINE_ICON = r"!\[[^\[\]\n]{0,80}+\]\(data:image/svg[^()\s]*+\)"
_FILE_ICON = rf"^{_PRIVATE_USE}(?=[^\s.]*+[./]\S++(?:\x20Outdated)?$)"
_PLACEHOLDER = r"\((?:BUTTON|[A-Z_]++\x20react)\)\x20?|\[(?:IMG|INLINE|LINK)\]|_{10,}+"
_EMPTY_MENU = r"\[\x20_++\x20\](?=\x20Hide comment)"  # as ELinks draws it
# Empty brackets, except those in code such as `rows = []`, `int[]` or `f([])`.
_EMPTY_BRACKETS = (
    r"(?<![\w\]`=:(])(?<![=:]\x20)\[\](?![(,;)`])\x20?|(?<=\))\[\]|(?<=Conversation)\[\]|(?<=Checks)\[\]"
)
_SPINNER = r"!\[\]\([^()\s]*/images/spinners/[^()\s]*+\)\x20?"
_EMPTY_FIELD = r"\[\x20{8,}+\]\x20?"
# A page that was saved after its scripts ran has each time twice: as shown, and as the server sent it.
_SHOWN_TIME = (
    r"\n(?:now|yesterday|last \w++|\d++ \w++ ago|on \w{3} \d[\d, ]*+)(?=\n[A-Z]\w++ \d++, \d{4}[\d: ]*+$)"
)
_AVATAR = r"\[(@[\w-]++(?:\[bot\])?)\]"
_RULE = r"^\x20*+(?:[━─]{8,}+|_{8,}+|(?:-{2,}+\x20++)*+-{8,}+(?:\x20++-{2,}+)*+|\+[-+=]{8,}+)\x20*+$"


def without_icon_glyphs(text: str) -> str:
    """Remove the characters of GitHub's old icon font, which lie in Unicode's private use area."""
    return re.sub(_PRIVATE_USE, "", text)


def without_file_icons(text: str) -> str:
    """Remove the icon-font character that a browser extension puts before each path.

    The menus have no such characters, so this cannot be detected as a habit.
    """
    # In UTF-8 each icon starts with the byte EF, but so does the variation selector after an emoji.
    encoded = text.encode()
    may_have_icons = b"\xef" in encoded and re.search(rb"\xef[\x80-\xa3]", encoded)
    return re.sub(_FILE_ICON, "", text, flags=re.MULTILINE) if may_have_icons else text


def without_inline_icons(markdown: str) -> str:
    """Remove images that are SVG icons in a `data:` URL."""
    return re.sub(_INLINE_ICON, "", markdown)


def without_spinners(markdown: str) -> str:
    """Remove the images of GitHub's loading spinner."""
    return re.sub(_SPINNER, "", markdown)


def without_empty_fields(text: str) -> str:
    """Remove empty text fields, which are drawn as spaces in brackets."""
    return re.sub(_EMPTY_FIELD, "", text)


def without_shown_times(text: str) -> str:
    """Remove a relative time, such as `yesterday`, that stands directly above its date."""
    return re.sub(_SHOWN_TIME, "\n", text, flags=re.MULTILINE)


def without_placeholders(text: str) -> str:
    """Remove what lynx and Links draw for buttons (`(BUTTON)`), images (`[IMG]`) and text fields (`____`)."""
    text = re.sub(_EMPTY_MENU, "[Choose a reason]", text)
    return re.sub(_AVATAR, r"\1", re.sub(_PLACEHOLDER, "", text))


def without_empty_brackets(text: str) -> str:
    """Remove the `[]` that pandoc writes for an icon, and the brackets around an avatar's `@login`."""
    return re.sub(_AVATAR, r"\1", re.sub(_EMPTY_BRACKETS, "", text))


def without_rules(text: str) -> str:
    """Blank the lines that are horizontal rules or borders of a table."""
    return re.sub(_RULE, "", text, flags=re.MULTILINE)
