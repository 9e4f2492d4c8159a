"""Detects a document's format. Only its start is looked at, because a diff may contain any format."""

import re

from prscrape.readers.habits import Habit

OPENING = 6000  # characters: the site menu and the header of any dialect fit
_DOCUMENT_TAG_ANYWHERE = rb"<(?i:!doctype\s+html|html|head|body)[\s>]"
DOCUMENT_TAG = rb"^[ \t]*+" + _DOCUMENT_TAG_ANYWHERE

# Tags that may start a piece of a page. In a comment's Markdown they have no class, id or data attribute.
_FRAGMENT_TAGS = rb"(?:section|article|nav|form|details|table|tbody|tr|ul|ol|li|h1|[a-z]++-[a-z-]++)"
_TAG_FIRST = (
    rb"\s*+<(?:\?xml|(?:div|main|meta|title|link|script|style|react-app|turbo-frame|header)[\s>]"
    rb"|%s(?:\s[^<>]*?)?\s(?:class=|id=|data-|aria-))" % _FRAGMENT_TAGS
)
# A converter to Markdown may keep the doctype, or every <div>, each on a line between blank ones.
_LEFT_BY_A_CONVERTER = rb"\s*+<!doctype html>\s*+[\[#*]"
_WRAPPER_START, _WRAPPER_END = rb"(?m)^[ *-]*+<div[^<>]*+>\n\n", b"\n\n</div>\n\n"
_PAGE_WORDS = (b"commit into", b"commits into", b"Conversation", b"Skip to content", b"commented", b"@@")
_GITHUB_LINK_TARGETS = (
    "](/",
    "](#",
    "](https://avatars.",
    "](data:image/",
    "](https://github.com/)",
    "](https://github.com/login",
    "#issue",
    "#start-of-content)",
)
_LINK_TO_AN_ITEM = (
    r"\]\((?:https://avatars\.|[^()\s]*#(?:issue|event-|pullrequestreview-|discussion|diff-)"
    r"|/[\w.-]++/[\w.-]++/(?:pull|issues)/)"
)
# Lines that prove plain text, since Markdown would have them as a link, a heading or an image.
# The search for Markdown stops at the first, because a diff below it may contain any format.
_IN_PLAIN_TEXT = r"\n(?:\x20?Files changed|Conversation\n|@@\x20|@[\w-]++\s++[\w-]++\s++commented)"
_MARKDOWN_HEADING = r"\n(?:#{1,3} (?:Conversation|Uh oh!|Choose a reason[^\n]*+)|##? [^\n]{1,300}#\d+) *+\n"


def starts_as_html(data: bytes) -> bool:
    """Decide whether the data starts with HTML, perhaps below a short note or HTTP headers."""
    opening = data[:OPENING]
    if b"<" not in opening:
        return False
    if re.match(_LEFT_BY_A_CONVERTER, opening, re.IGNORECASE):
        return False
    if re.match(_TAG_FIRST, opening):
        return not _is_markdown_with_divs(opening)
    has_the_tag = re.search(_DOCUMENT_TAG_ANYWHERE, opening)  # which is found far faster
    tag = has_the_tag and re.search(DOCUMENT_TAG, opening, re.IGNORECASE | re.MULTILINE)
    if tag is None:
        return bool(re.match(rb"\s*+<!--.*?-->\s*+<[!a-z]", opening, re.DOTALL))
    return not any(words in opening[: tag.start()] for words in _PAGE_WORDS)


def _is_markdown_with_divs(opening: bytes) -> bool:
    """Decide whether this is Markdown in which a converter kept each `<div>` on a line of its own.

    GitHub's own markup has blank lines too, but not below most of its `<div>`s.
    """
    if opening.count(_WRAPPER_END) < 2:
        return False
    return 2 * len(re.findall(_WRAPPER_START, opening)) > opening.count(b"<div")


def looks_like_markdown(text: str, top: str) -> bool:
    """Decide whether GitHub's own links or headings are written as Markdown.

    `top` is the text of the menus and the header, as `top_of` returns it.
    """
    if Habit.WRAPPERS.shows_in(top) or Habit.REFERENCE_LINKS.shows_in(top):
        return True
    if "](" in top and any(target in top for target in _GITHUB_LINK_TARGETS):
        return True
    opening = "\n" + text[:OPENING]
    if "](" not in opening and "# " not in opening:
        return False
    opening = re.split(_IN_PLAIN_TEXT, opening, maxsplit=1)[0] + "\n"
    return re.search(f"{_MARKDOWN_HEADING}|{_LINK_TO_AN_ITEM}", opening) is not None
