"""Converts a rendered comment back to Markdown, for pages that do not carry the author's own source."""

import re
from collections.abc import Callable, Iterator
from textwrap import indent
from typing import Literal, NamedTuple

from prscrape.errors import PrscrapeError
from prscrape.readers import footnotes
from prscrape.readers.fences import fenced, longest_backticks
from prscrape.readers.html.tree import Element, text_of, xpath

_DEEPEST = 60  # below this only the text is kept, which bounds the recursion
MOST_LINES = 500_000  # GitHub takes no comment of more than 65,536 characters
_LONGEST_RUN = 2**20  # of text that is escaped at once, which takes many times its size
_SPACES = re.compile(r"[ \t\r\n]+")
# Characters to escape, unless they cannot be syntax: an underscore in a word, "<" before a space, a lone "]".
_SPECIAL = re.compile(
    r"[\\`*<_\]~&]"  # one set of characters comes first, which makes the search several times faster
    r"(?!(?<=[^\W_]_)[^\W_]|(?<=<)(?![A-Za-z/!])|(?<=\])(?!\()|(?<=~)(?!~)|(?<=&)(?!#?\w++;))"
)
_BLOCK_START = re.compile(r"(?=#{1,6} |>|[+-] |-{3}|={3}|~{3})|\d{1,9}(?=[.)] )")
_EMPHASIS = {"strong": "**", "b": "**", "em": "*", "i": "*", "del": "~~", "s": "~~", "strike": "~~"}
_KEPT_TAGS = frozenset(("kbd", "sub", "sup", "ins"))
_CONTROLS = frozenset(("svg", "script", "style", "template", "button", "clipboard-copy", "tool-tip", "form"))
_CONTAINERS = frozenset(
    ("p", "div", "section", "task-lists", "markdown-accessiblity-table", "dl", "dt", "dd")
)


class Special(NamedTuple):
    """An element that GitHub renders from syntax of its own, such as a suggestion or a mention.

    In the example, `<X>` is a `div` with one of the classes, and `<Y>` is a link with one.
    """

    kind: Literal["suggestion", "alert", "permalink", "email", "mention", "reference", "notes", "control"]
    classes: str
    example: str
    gives: str


SPECIALS = (
    Special("suggestion", "js-suggested-changes-blob",
            '<X><table><tr><td class="blob-code-addition">a = 1</td></tr></table></X>',
            "```suggestion\na = 1\n```"),
    Special("alert", "markdown-alert", "<X><p>Note</p><p>Slow.</p></X>", "> [!NOTE]\n> Slow."),
    Special("permalink", "Box border",
            '<X><a href="/a/b/blob/c/d.py#L7">d.py</a></X>', "/a/b/blob/c/d.py#L7"),
    Special("email", "email-fragment email-quoted-reply email-signature-reply", "<X>&gt; a\nb</X>", "> a\nb"),
    Special("notes", "footnotes",
            '<X><ol><li id="user-content-fn-a-5d1c"><p>One.</p><p>Two.</p></li></ol></X>',
            "[^a]: One.\n\n    Two."),
    Special("mention", "user-mention team-mention", '<Y href="/ada">@ada</Y>', "@ada"),
    Special("reference", "issue-link commit-link", '<Y href="/acorn/shelf/issues/7">#7</Y>', "#7"),
    Special("control",
            "zeroclipboard-container anchor handle sr-only email-hidden-toggle js-render-enrichment-loader"
            " data-footnote-backref", "Yes<X>Copy</X><Y>Copy</Y>", "Yes"),
)  # fmt: skip
_KINDS = {name: special.kind for special in SPECIALS for name in special.classes.split()}
_SUGGESTED_LINES = xpath(".//td[contains(@class, 'blob-code-addition')]")
_NOTES = xpath("ol/li[starts-with(@id, 'user-content-fn-')]")
_HOLDS_A_TASK = xpath("boolean(descendant::*[starts-with(@data-testid, 'tasklist-item')][1])")
_PERMALINK = xpath("string(.//a/@href[contains(., '/blob/')][contains(., '#L')])")
_LANGUAGE_CLASSES = ("highlight-source-", "highlight-text-")


def to_markdown(body: Element) -> str:
    """Return the content of a comment's body as Markdown."""
    return "\n\n".join(_blocks(body, 0))


def title_text(element: Element, depth: int = 0) -> str:
    """Return a title as it was typed: plain text, with backticks around its code."""
    parts = [element.text or ""]
    for child in element:
        if child.tag == "code" or depth > _DEEPEST:
            parts.append(f"`{_unindented(text_of(child))}`")
        elif child.tag not in _CONTROLS:
            parts.append(title_text(child, depth + 1))
        parts.append(child.tail or "")
    return "".join(parts)


def _unindented(code: str) -> str:
    """Strip the white space that an HTML formatter adds when it puts inline code on a line of its own."""
    return code.strip() if code.startswith("\n") else code


def _blocks(parent: Element, depth: int) -> list[str]:
    """Return the Markdown blocks inside an element. Each run of inline children makes one paragraph."""
    if depth > _DEEPEST:
        return [text_of(parent).strip()]
    blocks: list[str] = []
    run = [_escaped(text)] if (text := parent.text) and not text.isspace() else []
    children = parent if len(parent) else ()  # `len` is cheaper than an iterator over no children
    for child in children:
        if child.tag not in _BLOCK_TAGS:
            run.append(_inline(child, depth + 1))
        else:
            if run:
                blocks.append(_paragraph(run))
                run = []
            blocks += _block(child, depth + 1)
        if (text := child.tail) and (run or not text.isspace()):
            run.append(_escaped(text))
    if run:
        blocks.append(_paragraph(run))
    return list(filter(None, blocks))


def _block(element: Element, depth: int) -> list[str]:
    """Return the Markdown blocks for one block element."""
    if classes := element.get("class"):
        special = _special_block(element, classes.split(), depth)
        if special is not None:
            return special
    if element.tag not in _BLOCKS:
        return _blocks(element, depth)
    return [_BLOCKS[str(element.tag)](element, depth)]


def _special_block(element: Element, classes: list[str], depth: int) -> list[str] | None:
    """Return the Markdown blocks for an element of `SPECIALS`, or None if it is an ordinary element."""
    if _KINDS.keys().isdisjoint(classes):
        return None
    match next(kind for name, kind in _KINDS.items() if name in classes):
        case "control":
            return []
        case "suggestion":
            return [fenced("\n".join(map(text_of, _SUGGESTED_LINES(element))), "suggestion")]
        case "alert":
            kind, *rest = _blocks(element, depth) or [""]
            return [_prefixed(f"[!{kind.upper()}]\n" + "\n\n".join(rest), "> ", "> ")]
        case "notes" if notes := _NOTES(element):
            return [_footnote(note, depth + 2) for note in notes]
        case "email":
            return [text_of(element).strip()]
        case "permalink" if permalink := _PERMALINK(element):
            return [permalink]
    return None


def _footnote(note: Element, depth: int) -> str:
    return footnotes.definition(
        footnotes.label_of(note.get("id", "")) or "", "\n\n".join(_blocks(note, depth))
    )


def _paragraph(run: list[str]) -> str:
    text = "".join(run).strip()
    if "\n" not in text:
        return _with_start_escaped(text)
    return "\n".join([_with_start_escaped(line.strip()) for line in text.split("\n")])


def _with_start_escaped(line: str) -> str:
    """Escape the start of a line that Markdown would take for a heading, quotation, list, rule or fence."""
    start = _BLOCK_START.match(line)
    return f"{start[0]}\\{line[start.end() :]}" if start else line


def _heading(element: Element, depth: int) -> str:
    return "#" * int(str(element.tag)[1]) + " " + " ".join(_blocks(element, depth))


def _code_block(element: Element, depth: int) -> str:
    parent = element.getparent()
    classes = "" if parent is None else parent.get("class", "")
    scopes = (name for name in classes.split() if name.startswith(_LANGUAGE_CLASSES))
    language = element.get("lang") or next((scope.split("-")[2] for scope in scopes), "")
    for line_break in element.iter("br"):
        line_break.tail = "\n" + (line_break.tail or "")
    return fenced(text_of(element).strip("\n"), language)


def _quote(element: Element, depth: int) -> str:
    return _prefixed("\n\n".join(_blocks(element, depth)), "> ", "> ")


def _list(element: Element, depth: int) -> str:
    start = element.get("start", "")
    first = int(start) if start.isdecimal() and len(start) < 10 else 1
    items: list[str] = []
    for number, item in enumerate(element, first):
        marker = f"{number}. " if element.tag == "ol" else "- "
        if "base-task-list-item" in item.get("class", ""):
            items += _react_tasks(item, marker, depth)
            continue
        is_tight = not any(map(_needs_blank_lines, item))
        separator = "\n" if is_tight else "\n\n"
        items.append(_prefixed(separator.join(_blocks(item, depth)), marker, " " * len(marker)))
        if tail := _escaped(item.tail).strip():
            items.append(tail)
    return "\n".join(filter(None, (_escaped(element.text).strip(), *items)))


def _react_tasks(wrapper: Element, marker: str, depth: int) -> Iterator[str]:
    """Yield the items of a React task list, which has them all in one `li`, with help on dragging them."""
    for part in wrapper:
        if part.get("data-testid", "").startswith("tasklist-item"):
            checkbox, *blocks = _blocks(part, depth) or [""]
            yield _prefixed(f"{checkbox} " + "\n".join(blocks), marker, " " * len(marker))
        elif depth < _DEEPEST and part.tag == "div" and _HOLDS_A_TASK(part):
            yield from _react_tasks(part, marker, depth + 1)
        elif not part.get("id", "").startswith("Dnd"):
            blocks = _block(part, depth + 1) if part.tag in _BLOCK_TAGS else [_inline(part, depth + 1)]
            yield from (indent(block, " " * len(marker)) for block in blocks)


def _needs_blank_lines(part: Element) -> bool:
    """Decide whether this part of a list item needs blank lines: a paragraph, or a list that text follows."""
    return part.tag == "p" or (part.tag in ("ul", "ol") and bool((part.tail or "").strip()))


def _table(element: Element, depth: int) -> str:
    rows = []
    for part in element:
        part_rows = part if part.tag in ("thead", "tbody", "tfoot") else [part]
        for row in part_rows:
            cells = ["<br>".join(_blocks(cell, depth)) for cell in (row if row.tag == "tr" else [row])]
            rows.append([cell.replace("|", r"\|").replace("\n", "<br>") for cell in cells])
    if rows:
        rows.insert(1, ["---"] * max(map(len, rows)))
        rows[0] += [""] * (len(rows[1]) - len(rows[0]))
    return "\n".join("| " + " | ".join(row) + " |" for row in rows)


def _details(element: Element, depth: int) -> str:
    blocks = _blocks(element, depth)
    summary = blocks.pop(0) if blocks and blocks[0].startswith("<summary>") else ""
    return "\n\n".join((f"<details>\n{summary}".rstrip(), *blocks, "</details>"))


def _summary(element: Element, depth: int) -> str:
    return f"<summary>{' '.join(_blocks(element, depth))}</summary>"


_BLOCKS: dict[str, Callable[[Element, int], str]] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), _heading),
    "pre": _code_block,
    "blockquote": _quote,
    "ul": _list,
    "ol": _list,
    "table": _table,
    "details": _details,
    "summary": _summary,
    "hr": lambda element, depth: "---",
}
_BLOCK_TAGS = _CONTAINERS | _BLOCKS.keys()


def _inline(element: Element, depth: int) -> str:
    """Return the Markdown for an inline element."""
    tag, classes = element.tag, element.get("class", "")
    if tag in ("code", "tt"):
        code = _SPACES.sub(" ", _unindented(text_of(element)))
        ticks, pad = "`" * (longest_backticks(code) + 1), " " * ("`" in code)
        return f"{ticks}{pad}{code}{pad}{ticks}" if code else ""
    if tag == "br":
        return "\n"
    if tag == "img":
        alt, address = element.get("alt", ""), element.get("data-canonical-src") or element.get("src", "")
        if "emoji" in classes:
            return alt
        return f"![{alt}]()" if address.startswith("data:") else f"![{alt}]({address})"
    if tag == "input":
        return "[ ]" if element.get("checked") is None else "[x]"
    if tag == "sup" and len(element) == 1 and (label := footnotes.label_of(element[0].get("href", ""))):
        return f"[^{label}]"
    if tag == "video":
        return element.get("data-canonical-src") or element.get("src", "")
    kinds = list(map(_KINDS.get, classes.split()))
    if tag in _CONTROLS or "control" in kinds:
        return ""
    if tag == "math-renderer" or "mention" in kinds:
        return _SPACES.sub(" ", text_of(element))
    if "reference" in kinds:
        # GitHub shortens a pasted address. Only `#1` and `owner/name#1` were surely typed as they read.
        text = text_of(element)
        return text if text.rpartition("#")[2].isdecimal() and " " not in text else element.get("href", text)
    # Markdown allows no space just inside `**` or `[]`, so any moves outside them.
    last = (element[-1].tail if len(element) else element.text) or ""
    before, after = " " * (element.text or "")[:1].isspace(), " " * last[-1:].isspace()
    text = _with_inline_syntax(element, "\n\n".join(_blocks(element, depth)))
    return before + text + after if text else before or after


def _with_inline_syntax(element: Element, text: str) -> str:
    """Wrap an element's text in the Markdown for its tag: a link, emphasis, or the tag itself."""
    tag, href = element.tag, element.get("href")
    if tag == "a" and href:
        if text_of(element) == href:
            return href
        is_bare_image = len(element) == 1 and element[0].get("src") == href
        return text if is_bare_image else f"[{text}]({href})"
    if text and tag in _EMPHASIS:
        return f"{_EMPHASIS[tag]}{text}{_EMPHASIS[tag]}"
    return f"<{tag}>{text}</{tag}>" if tag in _KEPT_TAGS else text


def _escaped(text: str | None) -> str:
    """Fold a text's white space, and escape the characters that Markdown would take for syntax."""
    if not text or text.isspace():
        return " " if text else ""
    if len(text) > _LONGEST_RUN:
        return "".join(_escaped(text[at : at + _LONGEST_RUN]) for at in range(0, len(text), _LONGEST_RUN))
    if "\n" in text or "  " in text:
        text = _SPACES.sub(" ", text)
    return _SPECIAL.sub(_with_backslash, text)


def _with_backslash(mark: re.Match[str]) -> str:
    return "\\" + mark[0]


def _prefixed(text: str, first: str, rest: str) -> str:
    """Put `first` before the first line of a text, and `rest` before each other line."""
    if len(text) > MOST_LINES and text.count("\n") > MOST_LINES:
        raise PrscrapeError(f"a quotation or list has more than the limit of {MOST_LINES:,} lines")
    first_line, *lines = text.split("\n")
    return "\n".join((first + first_line, *((rest + line).rstrip() for line in lines)))
