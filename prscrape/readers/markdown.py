"""Reads Markdown from crawlers and clippers, by splitting it back into the page's text nodes.

A link is a line of its own, with its target. The first node of a source line carries that line as it was
written, so bodies keep their Markdown.
"""

import re
from collections.abc import Iterator
from html import unescape

from prscrape.errors import PrscrapeError
from prscrape.readers.lines import Line
from prscrape.readers.links import avatar_text, role_of_link

# Converters wrap an address after a hyphen, and may leave the quotation marks in a title unescaped.
_ADDRESS = r"<[^<>\n]*+>|(?:-\n|\{\{ \w++ \}\}|[^\s()]|\([^\s()]*+\))*+"
_TITLE = r'(?:[^"\\]|\\.)*+(?="\))|(?:[^"\]]|\](?!\()|"(?!\)))*+'
_TARGET = rf'\(({_ADDRESS})(?:\s"({_TITLE})")?\)'
_PLAIN = r"[^\[\]\\]++|\\."
# Brackets nest twice in the avatar of a bot: [![x[bot]](image)](profile)
_LABEL = rf"(?:{_PLAIN}|\[(?:{_PLAIN}|\[(?:{_PLAIN})*+\])*+\])*+"
_LINK = re.compile(rf"(!?)\[({_LABEL})\]{_TARGET}", re.DOTALL)
_INLINE_SYNTAX = re.compile(r"\\{1,2}$|(`[^`]*+`)|\\([!-/:-@\[-`{-~])|(&#?\w{1,30};)|\*\*|~~", re.MULTILINE)
# Underscores that mean emphasis: around a whole node, or beside a link. Not in `__init__.py` or `__tests__`.
_UNDERSCORES = re.compile(r"^(_{1,3}+)([A-Z][^_]*+|[^_\s]++\s[^_]++)\1$|^_{1,3}+(?=\s|$)|(?<=\s)_{1,3}+$")
_BLOCK_MARKERS = re.compile(r"\s*+(?:(?:#{1,6}|[*+-])(?:\s++|$))*+")
_FENCE = re.compile(r"[ \t]*+(`{3,}+|~{3,}+)[^`]*+$")
_UNDERLINE = re.compile(r"(?:={3,}+|-{3,}+)\s*+$")
_TIMELINE_ANCHORS = ("#issuecomment-", "#event-", "#pullrequestreview-", "#discussion_r")
MOST_LINKS = 100_000  # a long conversation has a few thousand
_LONGEST_LINK = 400  # lines; a commit link's title holds the whole message


def markdown_lines(text: str, first_line: int) -> list[Line]:
    """Return a `Line` for each text node, numbered by its source line, starting at `first_line`."""
    if text.count("](") > MOST_LINKS:
        raise PrscrapeError(f"the Markdown has more than the limit of {MOST_LINKS:,} links")
    lines: list[Line] = []
    sources = list(_source_lines(text, first_line))
    fenced = _fenced_positions(sources)
    for position, (number, source) in enumerate(sources):
        is_fenced = position in fenced
        if not is_fenced:
            source = _without_hard_break(source)
        if not (stripped := source.strip()):
            continue
        if is_fenced or stripped[0] in ">|":
            lines.append(Line(number, " ".join(stripped.split()), source, "verbatim" if is_fenced else ""))
        elif _UNDERLINE.match(stripped) and lines and lines[-1].number == number - 1 and lines[-1].source:
            lines[-1].source += "\n" + source
        elif nodes := list(_nodes(source[_end_of_block_markers(source) :], number)):
            nodes[0].source = source
            lines += nodes
        elif stripped == "* * *" or (stripped.strip("#*`[]= !()") and not stripped.startswith("[")):
            lines.append(Line(number, stripped, source, "verbatim"))
    return lines


def _without_hard_break(source: str) -> str:
    """Remove the backslash that marks a line break at the end of a line. An escaped backslash stays."""
    return source[:-1] if source.endswith("\\") and not source.endswith("\\\\") else source


def _end_of_block_markers(source: str) -> int:
    """Return the offset after the heading and list markers at the start of a line."""
    marks = _BLOCK_MARKERS.match(source)
    return marks.end() if marks else 0


def _source_lines(text: str, number: int) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank, with its number. Lines that one link spans count as one line."""
    spanned: set[int] = set()
    at, line = 0, 0
    for link in _LINK.finditer(text):
        if 0 < (breaks := link[0].count("\n")) < _LONGEST_LINK:
            line += text.count("\n", at, link.start())
            at = link.start()
            spanned.update(range(line, line + breaks))
    parts: list[str] = []
    for line, source in enumerate(text.split("\n")):
        parts.append(source)
        if line not in spanned:
            if len(parts) > 1 or source.strip():
                yield number + line + 1 - len(parts), "\n".join(parts)
            parts = []


def _fenced_positions(sources: list[tuple[int, str]]) -> set[int]:
    """Return the indexes of the lines in code fences. A fence still open at the next item is ignored."""
    fenced: set[int] = set()
    opened, marks = 0, ""
    for position, (_, source) in enumerate(sources):
        if not marks:
            if fence := _FENCE.match(source):
                opened, marks = position, fence[1]
        elif source.strip(" \t|") == marks:
            fenced.update(range(opened, position + 1))
            marks = ""
        elif "](#" in source and any(anchor in source for anchor in _TIMELINE_ANCHORS):
            marks = ""
    return fenced


def _nodes(source: str, number: int) -> Iterator[Line]:
    """Split one source line into its links, its images and the text between them."""
    at = 0
    links = _LINK.finditer(source) if "](" in source else ()
    for link in links:
        if text := _plain_text(source[at : link.start()]):
            yield Line(number, text)
        at = link.end()
        is_image, label, target, title = link.groups("")
        href = target.strip("<>").replace("\\", "").replace("\n", "").replace("%5F", "_")
        label = label.replace("-\n", "-")
        if is_image:
            yield from _image(label, href, number)
        elif "![" in label and (image := _LINK.search(label)):
            yield from _image(image[2], image[3], number, href)
            if text := _plain_text(_LINK.sub("", label)):
                yield Line(number, text, href=href)
        elif text := _plain_text(label):
            # An extractor that shows display names writes "Full Name (login)".
            login = href.rpartition("/")[2]
            if login and text.endswith(f" ({login})"):
                text = login
            yield Line(number, text, "", role_of_link(href), href=href, title=title.replace('\\"', '"'))
        elif href.count("/") == 1 + href.startswith("/apps/"):
            yield Line(number, avatar_text(href.rpartition("/")[2]), "", "avatar", href=href)
    if text := _plain_text(source[at:]):
        yield Line(number, text)


def _image(alt: str, address: str, number: int, href: str = "") -> Iterator[Line]:
    """Yield the line for an image: an avatar, or else its alt text or URL. An empty image gives none."""
    alt = alt.partition(": ")[2] if alt.startswith("Image ") else alt  # Jina Reader numbers its images
    if alt.startswith("@") or "//avatars" in address or href == f"/{alt}":
        login = _plain_text(alt) or href.rpartition("/")[2]
        yield Line(number, avatar_text(login), "", "avatar", href=href, is_large="s=80" in address)
    elif alt or address:
        yield Line(number, alt or address, "", "verbatim")


def _plain_text(markdown: str) -> str:
    """Return a node's text without Markdown's escapes and emphasis.

    Backticks stay only if they enclose part of the text, as in a title with inline code.
    """
    marks = "` " if "\\*" in markdown else "`* "  # an escaped star is no emphasis
    if "\\" in markdown or "**" in markdown or "~~" in markdown or "&" in markdown:
        markdown = _INLINE_SYNTAX.sub(lambda mark: mark[1] or mark[2] or unescape(mark[3] or ""), markdown)
    text = " ".join(markdown.split())
    if text[:1] == "_" or text[-1:] == "_":
        text = _UNDERSCORES.sub(lambda emphasis: emphasis[2] or "", text).strip()
    if text[:1] in "`*" or text[-1:] in "`*":
        inner = text.strip(marks)
        if "`" not in inner or text.startswith("``"):
            return inner
    return text
