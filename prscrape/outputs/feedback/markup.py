"""Remove the decoration from a line of a bot's Markdown: turn badges into words, and drop layout tags."""

import re
from html import unescape
from urllib.parse import unquote

_CODE = r"(?P<code>\\.|`++(?:[^`]*+`++)?)"  # stepped over, as is an escaped character
_TARGET = r"\((?P<{}>[^()]*+(?:\([^()]*+\)[^()]*+)?)\)"
_IMAGE = re.compile(
    rf"{_CODE}|(?P<linked>\[)?!\[(?P<alt>[^\[\]]*+)\]{_TARGET.format('address')}"
    rf"(?(linked)\]{_TARGET.format('link')})"
    r"|(?P<anchor><a\s[^<>]*+>)?<img\s(?P<attributes>[^<>]*+)>(?(anchor)</a>)"
)
_SEVERITY = r"(?i:P\d|(?:security-)?(?:critical|high|medium|low))(?: Badge)?"
_BADGE_WORDS = re.compile(
    rf"{_SEVERITY}|.* Badge|Action required|(?:Fix|Open) (?:[Aa]ll )?in .*|Review Change Stack"
)
_BADGE_ADDRESS = re.compile(r"shields\.io/|badge|\.svg\b")
_LAYOUT = re.compile(
    rf"{_CODE}|<(?P<end>/?)(?P<name>details|summary|blockquote|picture|source|sub|dl|dd|h[1-6])(?:\s[^<>]*+)?>"
)
_STYLED = re.compile(
    rf"{_CODE}|(?:<(?:b|i|strong|code)>){{1,3}}+(?P<words>[^<>]*+)(?:</(?:b|i|strong|code)>)++"
)
_PADDING = re.compile(rf"{_CODE}|(?P<break><br>)(?: *+<br>)++|&utm_[a-z]++=[^&\s()]*+")
_ONLY_TAGS = re.compile(r"[\s>]*+(?:<(?:[bh]r ?/?|/?(?:a|p|div|pre)(?:\s[^<>]*+)?)>\s*+)++")
_NO_WORDS = re.compile(
    r"^(?:[\s>#]|[-*+]\s|\[[ x]\]|:[a-z_]++:)++"  # what starts a heading, list item or quotation
    r"|</?[a-z][^<>]*+>|\]\([^()]*+\)|[*`\[\]\\]|(?<!\w)_++|_++(?!\w)"
    r"|[^\w\x00-\x7f]|\N{INFORMATION SOURCE}"  # emoji, of which this one counts as a letter
)


def plain_words(line: str) -> str:
    """Return a line without markup or emoji: `> ## 💡 **Tip:** [Ask](https://…)` gives `Tip: Ask`."""
    return " ".join(_NO_WORDS.sub("", " ".join(unescape(line).replace("’", "'").split())).split())


def undecorated(line: str) -> str:
    """Return a line with its badges as words, and without layout tags or padding.

    A `<details>` element loses its tags and keeps its caption, since nobody can click it in a file or
    terminal.
    """
    line = _IMAGE.sub(_badge_as_words, _LAYOUT.sub(_without_tag, line))
    line = _STYLED.sub(lambda found: found["code"] or found["words"], line)
    line = _PADDING.sub(lambda found: found["code"] or found["break"] or "", line)
    return "" if _ONLY_TAGS.fullmatch(line) else line.rstrip()


def with_severities_as_words(body: str) -> str:
    """Replace a severity badge at the start of a person's comment by its word, such as `P1`.

    Other images stay, since they may be screenshots or the subject of the discussion.
    """
    badge = rf"\A(\**)(?:<sub>)*+!\[({_SEVERITY})\]\(https://img\.shields\.io/[^()]*+\)(?:</sub>)*+"
    return re.sub(badge, lambda found: found[1] + found[2].removesuffix(" Badge"), body)


def _without_tag(found: re.Match[str]) -> str:
    """Return the replacement for a layout tag: `### ` for a heading, and otherwise a space or nothing."""
    if found["code"]:
        return found[0]
    if found["name"].startswith("h") and not found["end"]:
        return "### "
    return " " if found["end"] and found["name"] in ("summary", "details") else ""


def _badge_as_words(found: re.Match[str]) -> str:
    """Return the words on a badge, from its alt text or its address. Leave any other image as it is."""
    if found["code"]:
        return found[0]
    attributes = dict(re.findall(r'\b(alt|src)="([^"]*+)"', found["attributes"] or ""))
    words = found["alt"] or attributes.get("alt", "")
    address = found["address"] or attributes.get("src", "")
    if not (_BADGE_WORDS.fullmatch(words) or _BADGE_ADDRESS.search(address)):
        return found[0]
    words = words.removesuffix(" Badge")
    in_address = re.search(r"shields\.io/badge/([^/?]{1,80})-", address)
    drawn = unquote(in_address[1]).replace("_", " ") if in_address else ""
    if drawn.lower() in words.lower():
        return words
    return drawn if words.lower() in drawn.lower() else f"{drawn}: {words}"
