"""A rendered comment back to Markdown, for pages that do not carry the author's own source."""

import re
from collections.abc import Callable

from prscrape.readers.html import selectors
from prscrape.readers.html.tree import Element, text_of

_DEEPEST = 60  # below this only the text is kept, which bounds the recursion
_SPACES = re.compile(r"[ \t\r\n]+")
# A mark is left alone where it cannot be one: an underscore inside a word, "<" before a space, a plain "]".
_SPECIAL = re.compile(r"[\\`*<_\]](?!(?<=[^\W_]_)[^\W_]|(?<=<)(?![A-Za-z/!])|(?<=\])(?!\())")
_BLOCK_STARTS = ("# ", "## ", "### ", "#### ", "> ", "+ ", "- ")
_EMPHASIS = {"strong": "**", "b": "**", "em": "*", "i": "*", "del": "~~", "s": "~~", "strike": "~~"}
_KEPT_TAGS = frozenset(("kbd", "sub", "sup", "ins"))
_CONTROLS = frozenset(("svg", "script", "style", "template", "button", "clipboard-copy", "tool-tip", "form"))
_CONTAINERS = frozenset(
    ("p", "div", "section", "task-lists", "markdown-accessiblity-table", "dl", "dt", "dd")
)


def to_markdown(body: Element) -> str:
    return "\n\n".join(_blocks(body, 0))


def title_text(element: Element, depth: int = 0) -> str:
    """A title as it was typed: plain text, with backticks around its code."""
    parts = [element.text or ""]
    for child in element:
        if child.tag == "code" or depth > _DEEPEST:
            parts.append(f"`{text_of(child)}`")
        elif child.tag not in _CONTROLS:
            parts.append(title_text(child, depth + 1))
        parts.append(child.tail or "")
    return "".join(parts)


def _blocks(parent: Element, depth: int) -> list[str]:
    """The blocks inside an element. Each run of inline children makes one paragraph."""
    if depth > _DEEPEST:
        return [text_of(parent).strip()]
    blocks: list[str] = []
    run = [_escaped(parent.text)]
    for child in parent:
        if child.tag in _BLOCK_TAGS:
            blocks += [_paragraph(run), *_block(child, depth + 1)]
            run = []
        else:
            run.append(_inline(child, depth + 1))
        run.append(_escaped(child.tail))
    return [block for block in (*blocks, _paragraph(run)) if block]


def _block(element: Element, depth: int) -> list[str]:
    classes = element.get("class", "")
    if selectors.SUGGESTION_CLASS in classes:
        return [_fenced("\n".join(map(text_of, selectors.SUGGESTED_LINES(element))), "suggestion")]
    if classes and _is_control(classes):
        return []
    if "markdown-alert " in classes:
        kind, *rest = _blocks(element, depth) or [""]
        return [_prefixed(f"[!{kind.upper()}]\n" + "\n\n".join(rest), "> ", "> ")]
    return (
        _blocks(element, depth) if element.tag in _CONTAINERS else [_BLOCKS[str(element.tag)](element, depth)]
    )


def _paragraph(run: list[str]) -> str:
    text = "".join(run).strip()
    if "\n" not in text and not text.startswith(_BLOCK_STARTS):
        return text
    lines = (line.strip() for line in text.split("\n"))
    return "\n".join(["\\" + line if line.startswith(_BLOCK_STARTS) else line for line in lines])


def _heading(element: Element, depth: int) -> str:
    return "#" * int(str(element.tag)[1]) + " " + " ".join(_blocks(element, depth))


def _code_block(element: Element, depth: int) -> str:
    parent = element.getparent()
    classes = "" if parent is None else parent.get("class", "")
    scopes = (name for name in classes.split() if name.startswith(selectors.LANGUAGE_CLASSES))
    language = element.get("lang") or next((scope.split("-")[2] for scope in scopes), "")
    return _fenced(text_of(element).strip("\n"), language)


def _fenced(code: str, language: str) -> str:
    fence = "`" * max(3, _longest_backticks(code) + 1)
    return f"{fence}{language}\n{code}\n{fence}" if code else f"{fence}{language}\n{fence}"


def _quote(element: Element, depth: int) -> str:
    return _prefixed("\n\n".join(_blocks(element, depth)), "> ", "> ")


def _list(element: Element, depth: int) -> str:
    start = element.get("start", "")
    first = int(start) if start.isdecimal() and len(start) < 10 else 1
    items = []
    for number, item in enumerate(element, first):
        marker = f"{number}. " if element.tag == "ol" else "- "
        separator = "\n" if item.find("p") is None else "\n\n"
        items.append(_prefixed(separator.join(_blocks(item, depth)), marker, " " * len(marker)))
        items += [tail] if (tail := _escaped(item.tail).strip()) else []
    return "\n".join(filter(None, (_escaped(element.text).strip(), *items)))


def _table(element: Element, depth: int) -> str:
    rows = []
    for part in element:
        for row in part if part.tag in ("thead", "tbody", "tfoot") else [part]:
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
    tag, classes = element.tag, element.get("class", "")
    if tag in ("code", "tt"):
        code = _SPACES.sub(" ", text_of(element))
        ticks, pad = "`" * (_longest_backticks(code) + 1), " " * ("`" in code)
        return f"{ticks}{pad}{code}{pad}{ticks}" if code else ""
    if tag == "br":
        return "\n"
    if tag == "img":
        alt, address = element.get("alt", ""), element.get("data-canonical-src") or element.get("src", "")
        return alt if "emoji" in classes else f"![{alt}]({'' if address.startswith('data:') else address})"
    if tag == "input":
        return "[ ]" if element.get("checked") is None else "[x]"
    if tag in _CONTROLS or (classes and _is_control(classes)):
        return ""
    if tag == "a" and any(name in classes for name in selectors.SELF_LINKING_CLASSES):
        return _SPACES.sub(" ", text_of(element))
    # Markdown allows no space just inside its marks, so any moves outside them.
    last = (element[-1].tail if len(element) else element.text) or ""
    before, after = (" " * text.isspace() for text in ((element.text or "")[:1], last[-1:]))
    text = _marked(element, "\n\n".join(_blocks(element, depth)))
    return before + text + after if text else before or after


def _marked(element: Element, text: str) -> str:
    tag, href = element.tag, element.get("href")
    if tag == "a" and href:
        is_bare_image = len(element) == 1 and element[0].get("src") == href
        return href if text_of(element) == href else text if is_bare_image else f"[{text}]({href})"
    if text and tag in _EMPHASIS:
        return f"{_EMPHASIS[tag]}{text}{_EMPHASIS[tag]}"
    return f"<{tag}>{text}</{tag}>" if tag in _KEPT_TAGS else text


def _escaped(text: str | None) -> str:
    if not text or text.isspace():
        return " " if text else ""
    if "\n" in text or "  " in text:
        text = _SPACES.sub(" ", text)
    return _SPECIAL.sub(r"\\\g<0>", text) if _SPECIAL.search(text) else text


def _prefixed(text: str, first: str, rest: str) -> str:
    head, *lines = text.split("\n")
    return "\n".join((first + head, *((rest + line).rstrip() for line in lines)))


def _is_control(classes: str) -> bool:
    return any(name in selectors.CONTROL_CLASSES for name in classes.split())


def _longest_backticks(code: str) -> int:
    return max(map(len, re.findall("`+", code))) if "`" in code else 0
