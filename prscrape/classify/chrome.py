"""Matches the catalogue of fixed phrases."""

import re
from typing import NamedTuple

from prscrape.classify.catalogue import ASIDES, CLOSERS, FURNITURE
from prscrape.classify.tape import Block, Tape
from prscrape.wording import Index


class _Phrase(NamedTuple):
    rule: str
    is_distinctive: bool


_PHRASES = Index(
    (
        (wording, _Phrase(rule, table is not FURNITURE))
        for table in (CLOSERS, ASIDES, FURNITURE)
        for rule, wordings in table.items()
        for wording in wordings
    ),
    width=3,
)


def chrome_at(tape: Tape, line: int, *, in_prose: bool) -> Block | None:
    """The phrase that starts at a line. In prose only the distinctive ones count."""
    return _chrome_from(tape, tape.starts[line], in_prose)


def ends_in_chrome(tape: Tape, offset: int) -> Block | None:
    """The phrases that make up the rest of a line."""
    return _chrome_from(tape, offset + (tape.text[offset] == " "), in_prose=False)


def _chrome_from(tape: Tape, offset: int, in_prose: bool) -> Block | None:
    """Converters glue phrases together, so a run of them counts, provided that it ends with a line."""
    text = tape.text
    rules: list[str] = []
    matches: list[re.Match[str]] = []
    while rows := _PHRASES.at(text, offset):
        for wording, phrase in rows:
            if (phrase.is_distinctive or not in_prose or rules) and (match := wording.regex.match(text, offset)):
                break
        else:
            return None
        rules.append(phrase.rule)
        matches.append(match)
        offset = match.end()
        if text[offset - 1] == "\n" or text[offset] == "\n":
            return tape.block("chrome", next((rule for rule in rules if rule in CLOSERS), rules[0]), *matches)
        offset += text[offset] == " "
    return None
