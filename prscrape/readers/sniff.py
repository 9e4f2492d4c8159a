"""Which format a document is in, told from its start alone, because a diff may hold any of them."""

import re

OPENING = 6000  # characters: the site menu and the header of any dialect fit
DOCUMENT_TAG = rb"^[ \t]*+<(?:!doctype\s+html|html|head|body)[\s>]"

_TAG_FIRST = rb"\s*+<(?:\?xml|(?:div|main|meta|title|link|script|react-app|turbo-frame|header)[\s>])"
# A converter to Markdown may keep the doctype, or every <div>, each on a line between blank ones.
_LEFT_BY_A_CONVERTER = rb"\s*+<!doctype html>\s*+[\[#*]"
_WRAPPER_END = b"\n\n</div>\n\n"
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
_MARKDOWN_HEADING = r"\n(?:#{1,3} (?:Conversation|Uh oh!|Choose a reason[^\n]*+)|##? [^\n]{1,300}#\d+) *+\n"


def starts_as_html(data: bytes) -> bool:
    """Whether markup comes first, or after a note or HTTP headers that are not themselves a page."""
    opening = data[:OPENING]
    if b"<" not in opening:
        return False
    if re.match(_LEFT_BY_A_CONVERTER, opening, re.IGNORECASE):
        return False
    if re.match(_TAG_FIRST, opening):
        return opening.count(_WRAPPER_END) < 2
    tag = re.search(DOCUMENT_TAG, opening, re.IGNORECASE | re.MULTILINE)
    if tag is None:
        return bool(re.match(rb"\s*+<!--.*?-->\s*+<[!a-z]", opening, re.DOTALL))
    return not any(words in opening[: tag.start()] for words in _PAGE_WORDS)


def looks_like_markdown(text: str) -> bool:
    opening = "\n" + text[:OPENING]
    if diff_start := opening.find("\n@@ ") + 1:
        opening = opening[:diff_start]
    if opening.count(_WRAPPER_END.decode()) >= 2 or "[Skip to content][" in opening:
        return True
    if "](" in opening and any(target in opening for target in _GITHUB_LINK_TARGETS):
        first_link = opening.index("](")
        return not any(words in opening[:first_link] for words in ("\nFiles changed", "\n Files changed"))
    return ("\n# " in opening or "## " in opening) and re.search(_MARKDOWN_HEADING, opening) is not None
