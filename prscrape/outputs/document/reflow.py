"""Makes sentences whole that a dump broke at every link and piece of inline code:

The token is kept in the
_token
field
, in plain text.

Nothing says which line breaks were the writer's, so this is for reading only. The record keeps them all.
"""

from itertools import groupby

_CLOSING = (",", ";", ":", ")", "]", "?", "!", "’", "'s ", ". ", "。", "，")
_ENDINGS = (".", "!", "?", ":", "。", "：")
# A sentence neither ends nor starts with one of these.
_SMALL_WORDS = frozenset(
    [
        "a",
        "an",
        "and",
        "are",
        "as",
        "at",
        "be",
        "but",
        "by",
        "for",
        "from",
        "has",
        "in",
        "into",
        "is",
        "it",
        "of",
        "on",
        "or",
        "see",
        "that",
        "the",
        "than",
        "to",
        "via",
        "was",
        "when",
        "which",
        "with",
    ]
)
_MOST_WORDS_OF_CODE = 3


def reflowed(text: str) -> str:
    lines: list[list[str]] = []
    above, in_fence = "", False
    for line in text.split("\n"):
        is_fence = line.startswith("```")
        joint = (
            None
            if in_fence or is_fence or not lines
            else _joint(above, line, is_continued=len(lines[-1]) > 1)
        )
        if joint is None:
            lines.append([line])
        else:
            lines[-1] += [joint, line]
        above, in_fence = "" if is_fence else line, in_fence ^ is_fence
    return "\n".join(map("".join, lines))


def _joint(above: str, line: str, *, is_continued: bool) -> str | None:
    """What to put between two lines of one sentence, or None if they are not."""
    if not above or not line or line.startswith(("- ", "* ", "|", " ", "\t")):
        return None
    if line == "." or line.startswith(_CLOSING) or above.endswith(("(", "[")):
        return ""
    if above.endswith(_ENDINGS):
        return None
    is_open = above.rpartition(" ")[2].lower() in _SMALL_WORDS or above.endswith(",")
    goes_on = line[0].islower() or line[0] == "("
    if is_open or line.partition(" ")[0] in _SMALL_WORDS:
        return " "
    if _is_inline(line) and (" " in above or is_continued):
        return " "
    return " " if goes_on and _is_inline(above) else None


def _is_inline(line: str) -> bool:
    """`trim_names`, `#12`, `@ada`, `pad(name, 80)`, but not `Summary` or `Test plan`."""
    first = line.partition(" ")[0]
    is_plain = first.isalpha() and first[1:].islower() and (first[0].isupper() or " " in line)
    return not is_plain and line.count(" ") < _MOST_WORDS_OF_CODE and not line.endswith(_ENDINGS)


def without_repeats(text: str) -> str:
    """An article extractor leaves the sign-offs of fifteen commits, and nothing between them."""
    runs = ((line, len(list(run))) for line, run in groupby(text.split("\n")))
    return "\n".join(
        f"{line} ({count} times)" if count > 1 and " " in line.strip() else "\n".join([line] * count)
        for line, count in runs
    )
