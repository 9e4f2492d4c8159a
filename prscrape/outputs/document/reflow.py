"""Rejoin sentences that a dump broke at every link and piece of inline code:

    The token is kept in the
    _token
    field
    , in plain text.

Nothing says which line breaks were the writer's, so this is for reading only. The record keeps them all.
Lists, tables and code are short lines too, so a break stays unless the words around it ask for more.
"""

import re
from itertools import groupby

_ENDINGS = (".", "!", "?", ":", "。", "：")
_CLOSING = re.compile(r"[,;:.?!)\]]++(?: |$)|['’]s\b|[。，、）]")
_BRACKET_AFTER_A_WORD = re.compile(r"(?:^|\w[.,]? )[(\[]$")
_WORD = re.compile(r"\(?[^\W\d_][a-zß-ÿа-я'’-]*+[,.:;?!)]*+")
_CODE = re.compile(r"^[-+*|\s]|[{};]$| [-+]?= |^(?:\w++: )?\S+,$")
_LINK = re.compile(r"[\w./-]*+(?:#\d++|@[\w./-]*+)|https?://\S++|[0-9a-f]{7,40}|\d[\d.]++")
# A sentence neither ends nor starts with one of these.
_SMALL_WORDS = """a an and are as at be both but by for from has in into is its like of on or our see that the
their than to use uses using via was when which with your"""
_IS_SMALL = frozenset(_SMALL_WORDS.split()).__contains__
_MOST_WORDS_OF_CODE = 5
_WRAPPED_WIDTHS = range(55, 81)  # of a commit message's lines


def reflowed(text: str, *, is_preformatted: bool = False) -> str:
    """Join the lines that are pieces of one sentence.

    Preformatted text, such as a commit message, keeps its own wrapping and is joined only around links.
    """
    lines = text.split("\n")
    sentences: list[list[str]] = []  # each is its pieces, with the separators between them
    in_fence = False
    for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        separator = None
        if above and line and not in_fence and "```" not in (above[:3], line[:3]):
            separator = (
                _separator_at_link(above, line) if is_preformatted else _separator(sentences[-1], line, below)
            )
        if separator is None:
            sentences.append([line])
        else:
            sentences[-1] += [separator, line]
        in_fence ^= line.startswith("```")
    return "\n".join(map("".join, sentences))


def _separator_at_link(above: str, line: str) -> str | None:
    """Return the separator that joins two lines if one is just a link, or None to keep the line break."""
    if _LINK.fullmatch(line) and not above.endswith(_ENDINGS):
        return "" if above.endswith(("(", "[", "@")) else " "
    if not _LINK.fullmatch(above):
        return None
    if _CLOSING.match(line):
        return ""
    return " " if _continues_sentence(line) else None


def _separator(sentence: list[str], line: str, below: str) -> str | None:
    """Return the separator that joins a line to the sentence so far, or None to keep the line break."""
    above = sentence[-1]
    if _CLOSING.match(line):
        closes_code = above.endswith((",", ";")) or (line[0] in ")]" and _CODE.search(above))
        return None if closes_code else ""
    if _BRACKET_AFTER_A_WORD.search(above):
        return ""
    if line.startswith(("- ", "* ", "|", " ", "\t")) or above.endswith(_ENDINGS):
        return None
    if _is_unfinished(above) or (len(sentence) == 1 and above[0] == "@" and _LINK.fullmatch(above)):
        return " "
    if line[0] == "#" and _LINK.fullmatch(line) and _is_prose(above):  # `Fixes`, `#23`
        return " "
    if _continues_sentence(line):  # `pad()`, `adds spaces`
        was_asked_for = len(sentence) > 2 and _is_unfinished(sentence[-3])
        if was_asked_for or _is_inline(above) or (len(above) in _WRAPPED_WIDTHS and _is_prose(above)):
            return " "
    if _is_inline(line) and _is_prose(above) and (_continues_sentence(below) or _CLOSING.match(below)):
        # `Call`, `pad()`, `first`; but `--all`, `shows more`, `--none`, `shows less` is a list.
        is_next_item = len(sentence) == 3 and _is_inline(sentence[0]) and sentence[0][0] == line[0]
        return None if is_next_item else " "
    return None


def _is_unfinished(line: str) -> bool:
    """Decide whether a line stops in mid-sentence, like `It is kept in the` or `Once it runs,`."""
    last = line.rpartition(" ")[2]
    return _IS_SMALL(last.lower()) or line == "," or (last.endswith(",") and " " in line and _is_prose(line))


def _continues_sentence(line: str) -> bool:
    """Decide whether a line reads as the rest of a sentence, like `adds spaces` or `(see below)`."""
    first = line.partition(" ")[0]
    return first.islower() and bool(_WORD.fullmatch(first)) and (_IS_SMALL(first) or _is_prose(line))


def _is_prose(line: str) -> bool:
    """Decide whether a line starts with mostly ordinary words and does not look like code."""
    words = line.lstrip(",.;:) ").split(maxsplit=8)[:8]
    return 2 * sum(bool(_WORD.fullmatch(word)) for word in words) > len(words) and not _CODE.search(line)


def _is_inline(line: str) -> bool:
    """Decide whether a line looks like inline code or a link that was split from its sentence.

    `trim_names`, `#12`, `@ada` and `pad(name, 80)` do. `Summary` and `Test plan` do not.
    """
    if line.count(" ") >= _MOST_WORDS_OF_CODE or line.endswith(_ENDINGS) or line.endswith((",", ";", "{")):
        return False
    first = line.partition(" ")[0]
    return not (first.isalpha() and first[1:].islower() and (first[0].isupper() or " " in line))


def without_repeats(text: str) -> str:
    """Replace each run of identical lines of several words by one line with a count.

    An article extractor leaves the sign-offs of fifteen commits, and nothing between them.
    """
    runs = ((line, len(list(run))) for line, run in groupby(text.split("\n")))
    return "\n".join(
        f"{line} ({count} times)" if count > 1 and " " in line.strip() else "\n".join([line] * count)
        for line, count in runs
    )
