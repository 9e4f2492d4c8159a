"""Remove from a comment's Markdown the text that was invisible on the page, and the links GitHub added."""

import re

# Each pattern steps over code and escaped characters, and has what it is looking for in its groups.
_CODE = (
    r"\\.|^(?: {4}|\t).*+|^[> \t]*+(?P<fence>```++|~~~++)(?s:.*?)(?:(?P=fence)|\Z)"
    r"|(?P<ticks>`++)(?:.{0,1000}?(?P=ticks))?"
)
_HTML_COMMENT = rf"{_CODE}|(?P<comment>^<!--(?:(?!<!--|-->)(?s:.))*+-->\n++|<!--(?:(?!<!--|-->)(?s:.))*+-->)"
_PROXIED = r"https://camo\.githubusercontent\.com/[0-9a-f]{40,64}/"
_ADDED_LINK = "|".join((
    _CODE,
    r"\[(?P<mention>@(?P<login>[\w-]++))\]\((?:https://[\w.-]++)?/(?P=login)\)",
    r"\[(?P<reference>(?P<named>[\w./-]{1,150}+)?#(?P<number>\d++))\]"
    r"\((?:https://[\w.-]++)?/(?P<repository>[\w.-]++/[\w.-]++)/(?:issues|pull)/(?P=number)\)",
    # An image links to itself, on GitHub's proxy. That address spells the original in hex.
    rf"(?P<link>\[)?!\[(?P<alt>[^\[\]]*+)\]\({_PROXIED}(?P<hex>(?:[0-9a-f]{{2}})++)\)"
    rf"(?(link)\]\({_PROXIED}(?P=hex)\))",
))  # fmt: skip


def without_html_comments(source: str) -> str:
    """Remove `<!-- … -->` outside code. A comment's source has template hints and bots' state in these."""
    if "<!--" not in source:
        return source
    return re.sub(
        _HTML_COMMENT, lambda found: "" if found["comment"] else found[0], source, flags=re.M
    ).strip("\n")


def without_added_links(markdown: str, repository: str | None) -> str:
    """Turn the links that GitHub made of `@ada`, `#12` and images back into what the author typed."""
    if "](" not in markdown:
        return markdown
    return re.sub(_ADDED_LINK, lambda found: _as_typed(found, repository), markdown, flags=re.M)


def _as_typed(found: re.Match[str], repository: str | None) -> str:
    """Return what the author typed for a match of `_ADDED_LINK`, or the match itself if it is to stay."""
    if found["reference"]:  # A bare `#12` that leads to another repository was written as a link.
        return found["reference"] if found["repository"] == (found["named"] or repository) else found[0]
    if not found["hex"]:
        return found["mention"] or found[0]
    address = bytes.fromhex(found["hex"]).decode(errors="replace")
    return f"![{found['alt']}]({address})" if re.fullmatch(r"https?://[!-'*-~]+", address) else found[0]
