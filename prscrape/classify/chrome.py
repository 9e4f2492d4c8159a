"""Matches the catalogue of fixed phrases."""

import re

from prscrape.classify.catalogue import ASIDES, CLOSERS, FURNITURE
from prscrape.classify.tape import Block, Tape
from prscrape.classify.wording import Index


def _index(table: dict[str, tuple[str, ...]]) -> Index[str]:
    return Index((wording, rule) for rule, wordings in table.items() for wording in wordings)


DISTINCTIVE, ORDINARY = _index(CLOSERS | ASIDES), _index(FURNITURE)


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
    while phrase := _phrase_at(text, offset, in_prose and not rules):
        rules.append(phrase[0])
        matches.append(phrase[1])
        offset = phrase[1].end()
        if text[offset - 1] == "\n" or text[offset] == "\n":
            return tape.block("chrome", next((rule for rule in rules if rule in CLOSERS), rules[0]), *matches)
        offset += text[offset] == " "
    return None


def _phrase_at(text: str, offset: int, in_prose: bool) -> tuple[str, re.Match[str]] | None:
    for index in (DISTINCTIVE,) if in_prose else (DISTINCTIVE, ORDINARY):
        for wording, rule in index.at(text, offset):
            if match := wording.regex.match(text, offset):
                return rule, match
    return None
