"""Put a body in a block quote that it cannot escape, so that one comment never passes for another's.

Markdown cannot leave a quotation in which every line starts with `>`. But HTML can close it (`</blockquote>`)
or hide what follows (`<!--`), and a definition (`[docs]: https://…`) counts for the whole document. Those
are escaped outside code, and two Markdown parsers then have to agree that none is left.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from prscrape.outputs.markdown.syntax import fenced
from prscrape.outputs.safe import printable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

LONGEST_COMMENT = 65_536  # GitHub's limit: anything longer is a log or the like, and slow to parse
DEEPEST_NESTING = 18  # past this, the parser gives up on the rest of the text

# The tags that bodies are laid out with. Without attributes and in pairs, they touch nothing around them.
_LAYOUT_TAG = re.compile(r"<(?P<end>/?)(?P<name>details|summary|sub|sup|kbd)>|<br ?/?>")
_INERT = r"\\.|(?P<ticks>`++)(?:(?!\n[> \t]*+\n).)*?(?<!`)(?P=ticks)(?!`)|`++|<https?://[^\s<>`]*+>"
_ACTIVE = re.compile(rf"{_INERT}|(?P<found><(?=[A-Za-z/!?])|(?<=\]):)", re.DOTALL)
_HTML_COMMENT = re.compile(rf"{_INERT}|(?P<found><!--(?:(?!<!--|-->).)*+-->)", re.DOTALL)
_DEFINITION = re.compile(r"^[> \t\d.)*+-]*+\[[^\[\]]*+\]:", re.MULTILINE)


def quoted(body: str) -> str:
    """Return a body as a block quote. If escaping cannot make it safe, quote it as a code block."""
    body = printable(body)
    plain = _in_quotation(body)
    if "<" not in body and "]:" not in body:
        return plain
    if len(body) <= LONGEST_COMMENT:
        # A backslash is easier to read in the source, but means nothing in a block of HTML.
        for less_than in ("\\<", "&lt;"):
            if _stays_inside(escaped := _escaped(plain, less_than)):
                return escaped
    return _in_quotation(fenced(body, "markdown"))


def without_html_comments(body: str) -> str:
    """Remove `<!-- … -->` outside code. Bots keep state there that no reader is meant to see."""
    if "<!--" not in body or len(body) > LONGEST_COMMENT:
        return body
    return _replaced_outside_code(printable(body), _HTML_COMMENT, lambda _: "").strip("\n")


def around_suggestions(body: str) -> Iterator[tuple[str, str | None]]:
    """Split a body at its suggestions. Yield each piece of text with the suggested code after it, or None."""
    body = printable(body)
    lines, start = body.split("\n"), 0
    may_suggest = "suggestion" in body and len(body) <= LONGEST_COMMENT
    blocks = _parser(html=False).parse(body) if may_suggest else []
    for block in blocks:
        if block.type == "fence" and block.info.strip() == "suggestion" and block.level == 0 and block.map:
            yield "\n".join(lines[start : block.map[0]]).strip("\n"), block.content.removesuffix("\n")
            start = block.map[1]
    yield "\n".join(lines[start:]).strip("\n"), None


def _in_quotation(markdown: str) -> str:
    """Put `>` before every line."""
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n"))


def _escaped(markdown: str, less_than: str) -> str:
    """Escape HTML tags and link definitions outside code. Harmless layout tags stay if they are paired."""
    keeps_layout, has_definition = _is_paired(markdown), _DEFINITION.search(markdown)

    def escape(found: re.Match[str]) -> str:
        if found[0] == ":":
            return "\\:" if has_definition else ":"
        return "<" if keeps_layout and _LAYOUT_TAG.match(markdown, found.start()) else less_than

    return _replaced_outside_code(markdown, _ACTIVE, escape)


def _replaced_outside_code(
    markdown: str, pattern: re.Pattern[str], by: Callable[[re.Match[str]], str]
) -> str:
    """Replace what the pattern's group `found` matches, except in code blocks.

    The pattern's other branches must match inline code, so that it is skipped too.
    """
    starts = [0, *accumulate(len(line) + 1 for line in markdown.split("\n"))]
    blocks = _parser(html=False).parse(markdown)
    code = [[starts[line] for line in b.map] for b in reversed(blocks) if b.tag == "code" and b.map]
    pieces, copied, position = [], 0, 0
    while found := pattern.search(markdown, position):
        if code and found.start() >= code[-1][0]:
            position = max(position, code.pop()[1])
            continue
        if found["found"]:
            pieces += [markdown[copied : found.start()], by(found)]
            copied = found.end()
        position = found.end()
    return "".join([*pieces, markdown[copied:]])


def _stays_inside(markdown: str) -> bool:
    """Decide whether the Markdown is free of link definitions and of HTML that could affect other text."""
    for tables in (False, True):  # a table cuts its row into cells before it looks for code
        definitions: dict[str, Any] = {}
        blocks = _parser(html=True, tables=tables).parse(markdown, definitions)
        tokens = [token for block in blocks for token in (block, *(block.children or ()))]
        html = "".join(token.content for token in tokens if token.type.startswith("html_"))
        is_too_deep = any(block.level > DEEPEST_NESTING for block in blocks)
        has_other_tags = re.search("<[A-Za-z/!?]", _LAYOUT_TAG.sub(" ", html))
        if definitions or is_too_deep or has_other_tags or not _is_paired(html):
            return False
    return True


def _is_paired(html: str) -> bool:
    """Decide whether every layout tag is closed, and none is closed before it is opened."""
    depths: Counter[str] = Counter()
    for tag in _LAYOUT_TAG.finditer(html):
        if name := tag["name"]:
            depths[name] += -1 if tag["end"] else 1
            if depths[name] < 0:
                return False
    return not any(depths.values())


@cache
def _parser(*, html: bool, tables: bool = False) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": html}).enable(["table"] if tables else [])
