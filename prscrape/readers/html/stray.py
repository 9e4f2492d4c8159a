"""Repairs a comment that a stray `</div>` ended early, which leaves its rest among GitHub's own markup."""

from collections.abc import Callable

from prscrape.readers.html.tree import Element

# What GitHub makes of Markdown has no classes, unlike nearly all of its own markup.
_PROSE_TAGS = frozenset((
    "p", "ul", "ol", "blockquote", "table", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "pre", "details",
    "markdown-accessiblity-table", "a", "b", "br", "code", "del", "em", "i", "img", "strong",
))  # fmt: skip
_PROSE_CLASSES = (
    "highlight", "snippet-clipboard-content", "notranslate", "contains-task-list", "markdown-alert",
    "user-mention", "issue-link", "commit-link", "g-emoji", "js-suggested-changes-blob",
)  # fmt: skip
_MOST_LEVELS = 40
_LEVELS_OF_A_COMMENT = 4


def rejoin(body: Element, has_stray_tags: Callable[[], bool]) -> None:
    """Move the prose that directly follows a comment's body back into it."""
    last: Element | None = body
    for level in range(_MOST_LEVELS):
        if last is None:
            return
        following = last.getnext()
        if not (last.tail or "").strip() and following is None:
            last = last.getparent()
            continue
        is_prose = (last.tail or "").strip() or _is_prose(following)
        if not is_prose or (level > _LEVELS_OF_A_COMMENT and not has_stray_tags()):
            return
        rest = body.makeelement("div")
        rest.text, last.tail = last.tail, None
        while (following := last.getnext()) is not None and _is_prose(following):
            rest.append(following)
        body.append(rest)


def _is_prose(element: "Element | None") -> bool:
    """Decide whether an element looks like rendered Markdown, and not like GitHub's own markup."""
    if element is None:
        return False
    classes = element.get("class")
    return classes.startswith(_PROSE_CLASSES) if classes else element.tag in _PROSE_TAGS
