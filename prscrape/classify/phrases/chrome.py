"""Matches the table of fixed phrases."""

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


def chrome_at(page: PageText, line: int, *, in_prose: bool) -> Block | None:
    """The phrase that starts at a line. In prose only the distinctive ones count."""
    return _chrome_from(page, page.starts[line], in_prose)


def ends_in_chrome(page: PageText, offset: int) -> Block | None:
    """The phrases that make up the rest of a line."""
    return _chrome_from(page, offset + (page.text[offset] == " "), in_prose=False)


def _chrome_from(page: PageText, offset: int, in_prose: bool) -> Block | None:
    """Converters glue phrases together, so a run of them counts, provided that it ends with a line:

    Member Author
    Sorry, something went wrong.All reactions
    """
    text = page.text
    rules: list[Rule] = []
    matches: list[re.Match[str]] = []
    while phrase := _phrase_at(text, offset, in_prose and not rules):
        rules.append(phrase[0])
        matches.append(phrase[1])
        offset = phrase[1].end()
        if text[offset - 1] == "\n" or text[offset] == "\n":
            rule = next(filter(CLOSING_RULES.__contains__, rules), rules[0])
            fact = _FACTS[rule](page, matches) if rule in _FACTS else None
            return Block(page.lines, rule, page.line_at(matches[0].start()), page.line_from(offset), fact)
        offset += text[offset] == " "
    return None


def _phrase_at(text: str, offset: int, in_prose: bool) -> tuple[Rule, re.Match[str]] | None:
    for wording, rule in (DISTINCTIVE_PHRASES if in_prose else ALL_PHRASES).at(text, offset):
        if match := wording.regex.match(text, offset):
            return rule, match
    return None


def _badges(page: PageText, matches: list[re.Match[str]]) -> facts.Badges:
    return facts.Badges(tuple(match[0].replace("\n", " ") for match in matches))


def _reactions(page: PageText, matches: list[re.Match[str]]) -> facts.Reactions:
    each = (Captures(page, match) for match in matches)
    return facts.Reactions(
        tuple(
            (REACTIONS[emoji], found.number("count") or 0) for found in each if (emoji := found.text("emoji"))
        )
    )


def _hidden_items(page: PageText, matches: list[re.Match[str]]) -> facts.HiddenItems:
    found = Captures(page, *matches)
    return facts.HiddenItems(found.number("count") or 0, found.has("threads"))


def _minimized(page: PageText, matches: list[re.Match[str]]) -> facts.Minimized:
    found = Captures(page, *matches)
    return facts.Minimized(not found.has("unloaded"), found.has("stock"), found.text("text"))


def _checks_passed(page: PageText, matches: list[re.Match[str]]) -> facts.ChecksPassed:
    return facts.ChecksPassed(not Captures(page, *matches).has("total"))


def _participant_count(page: PageText, matches: list[re.Match[str]]) -> facts.Counter:
    return facts.Counter(Count(Captures(page, *matches).number("count") or 0, is_rounded=False))


_FACTS: dict[Rule, Callable[[PageText, list[re.Match[str]]], facts.Fact]] = {
    Rule.BADGE: _badges,
    Rule.REACTION: _reactions,
    Rule.HIDDEN_ITEMS: _hidden_items,
    Rule.MINIMIZED: _minimized,
    Rule.MERGE_DETAILS: _checks_passed,
    Rule.PARTICIPANT_COUNT: _participant_count,
}
