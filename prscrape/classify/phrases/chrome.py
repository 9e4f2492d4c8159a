"""Matches the phrases of `chrome_table.py`, and reads the facts of those that have any."""

import re
from collections.abc import Callable

from prscrape.classify import facts
from prscrape.classify.blocks import Block
from prscrape.classify.captures import Captures
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome_table import ASIDES, CLOSERS, CLOSING_RULES, ORDINARY, REACTIONS
from prscrape.classify.phrases.lookup import Index
from prscrape.classify.rules import Rule
from prscrape.classify.values import Count

DISTINCTIVE_PHRASES = Index((phrase.wording, phrase.rule) for phrase in (*CLOSERS, *ASIDES))
ALL_PHRASES = Index((phrase.wording, phrase.rule) for phrase in (*CLOSERS, *ASIDES, *ORDINARY))


def chrome_at(page: PageText, line: int, *, in_prose: bool, offset: int | None = None) -> Block | None:
    """Match the phrase that starts at a line, or at an offset in it.

    With `in_prose`, only the distinctive phrases count. Converters glue phrases together, as in `Member
    Author` or `Sorry, something went wrong.All reactions`, so a run of them counts if it reaches the end of a
    line.
    """
    text, offset = page.text, offset or page.starts[line]
    phrases = DISTINCTIVE_PHRASES if in_prose else ALL_PHRASES
    rule = None  # the rule of the first phrase that ends a comment, or else of the very first phrase
    matches = []
    while found := phrases.match(text, offset):
        match, its_rule = found
        if rule is None or (its_rule in CLOSING_RULES and rule not in CLOSING_RULES):
            rule = its_rule
        matches.append(match)
        offset = match.end()
        if text[offset - 1] == "\n" or text[offset] == "\n":
            fact = _FACT_READERS[rule](page, matches) if rule in _FACT_READERS else None
            return Block(page.lines, rule, line, page.line_from(offset), fact)
        phrases, offset = ALL_PHRASES, offset + (text[offset] == " ")
    return None


def ends_in_chrome(page: PageText, offset: int) -> Block | None:
    """Match the rest of a line, from an offset, as phrases of chrome."""
    offset += page.text[offset] == " "
    return chrome_at(page, page.line_at(offset), in_prose=False, offset=offset)


def _read_badges(page: PageText, matches: list[re.Match[str]]) -> facts.Badges:
    return facts.Badges(tuple(match[0].replace("\n", " ") for match in matches))


def _read_reactions(page: PageText, matches: list[re.Match[str]]) -> facts.Reactions:
    each = (Captures(page, match) for match in matches)
    return facts.Reactions(
        tuple(
            (REACTIONS[emoji], found.number("count") or 0) for found in each if (emoji := found.text("emoji"))
        )
    )


def _read_hidden_items(page: PageText, matches: list[re.Match[str]]) -> facts.HiddenItems:
    found = Captures(page, *matches)
    return facts.HiddenItems(found.number("count") or 0, found.has("threads"))


def _read_minimized(page: PageText, matches: list[re.Match[str]]) -> facts.Minimized:
    found = Captures(page, *matches)
    return facts.Minimized(not found.has("unloaded"), found.has("stock"), found.text("text"))


def _read_participant_count(page: PageText, matches: list[re.Match[str]]) -> facts.Counter:
    return facts.Counter(Count(Captures(page, *matches).number("count") or 0, is_rounded=False))


_FACT_READERS: dict[Rule, Callable[[PageText, list[re.Match[str]]], facts.Fact]] = {
    Rule.BADGE: _read_badges,
    Rule.REACTION: _read_reactions,
    Rule.HIDDEN_ITEMS: _read_hidden_items,
    Rule.MINIMIZED: _read_minimized,
    Rule.PARTICIPANT_COUNT: _read_participant_count,
}
