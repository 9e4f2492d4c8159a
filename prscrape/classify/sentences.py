"""Matches "actor, wording, time": the heads of comments, reviews and events."""

import re
from typing import NamedTuple

from prscrape.classify.catalogue import BADGES
from prscrape.classify.chrome import chrome_at, ends_in_chrome
from prscrape.classify.events import BY_AN_ACTOR, HEADS, IMPERSONAL, NEEDS_NO_TIME, REVIEWS, TAIL
from prscrape.classify.tape import Block, Kind, Tape
from prscrape.wording import BOUNDARY, LOGIN, TIME, Index, Wording


class _Row(NamedTuple):
    kind: Kind
    rule: str


_ACTOR = Wording(
    rf"(?:@(?P<avatar>{LOGIN})(?:\[bot\])?\s(?=(?P=avatar)|Copilot))?"
    r"(?P<login>(?:(?!commented|left\x20a\x20c)[\w-]){1,50}+)"
    r"(?P<bot>\[bot\]|\s(?:[Bb]ot|AI)(?=\s|commented|left))? "
)
_TIME = Wording(rf"(?<!\d)(?!(?<=[a-z])on\s)(?P<time>{TIME})(?![\w,])")
_TAIL = Wording(TAIL)
_VERBS = Index(
    [(wording, _Row("head", rule)) for rule, wording in HEADS]
    + [(wording, _Row("event", rule)) for rule, wording in REVIEWS + BY_AN_ACTOR],
    width=4,
)
_OPENINGS = Index(((wording, _Row("event", rule)) for rule, wording in IMPERSONAL), width=4)
_NOBODY = frozenset(("I", "We", "we", "You", "you", "He", "he", "She", "she", "They", "they", "It", "Just"))
_NOBODY |= frozenset((*BADGES, "Someone", "Also", "Already", "Last", "and", "was", "Was"))

# How many lines a sentence may take: if it is cut into text nodes, and if an editor only wrapped it.
_MOST_NODES, _MOST_WRAPS = 60, 3
_LONGEST = 3000  # characters


def sentence_at(tape: Tape, line: int, *, needs_time: bool) -> Block | None:
    """The head or event that starts at a line. Prose that quotes one seldom ends in a time."""
    text, offset = tape.text, tape.starts[line]
    actor = _ACTOR.regex.match(text, offset)
    if actor is None:
        return None
    rows = _VERBS.at(text, actor.end())
    if rows and (actor["login"] not in _NOBODY or actor["avatar"] or tape.lines[line].href):
        needs_time = needs_time and not actor["avatar"]
        if block := _complete(tape, line, (actor,), rows, needs_time):
            return block
    if rows := _OPENINGS.at(text, offset):
        return _complete(tape, line, (), rows, needs_time)
    return None


def anonymous_sentence_at(tape: Tape, line: int) -> Block | None:
    """A sentence whose actor a crawler pruned. The link on its time shows that it is GitHub's."""
    rows = _VERBS.at(tape.text, tape.starts[line])
    block = _complete(tape, line, (), rows, needs_time=True) if rows else None
    is_vouched = block and (block.rule == "review-head" or any("#" in time.href for time in block.lines_of("time")))
    return block if is_vouched else None


def bare_head_at(tape: Tape, line: int) -> Block | None:
    """A login and a time with no verb between, which is how an inline comment begins."""
    actor = tape.match(_ACTOR, line)
    time = actor and _TIME.regex.match(tape.text, actor.end())
    if actor and time and (rest := _to_end_of_line(tape, time)):
        return tape.block("head", "inline-head", actor, time, *rest)
    return None


def unknown_event_at(tape: Tape, line: int, *, most_lines: int) -> Block | None:
    """An actor and a time, with words between that no row knows."""
    actor = tape.match(_ACTOR, line)
    if actor is None or actor["login"] in _NOBODY or not tape.text[actor.end() : actor.end() + 1].islower():
        return None
    time = _next_time(tape, actor.end(), line + most_lines)
    if time is None or not (rest := _to_end_of_line(tape, time)):
        return None
    # The time may be that of a sentence further down.
    below = range(tape.line_at(actor.end()), tape.line_at(time.start()) + 1)
    if any(sentence_at(tape, at, needs_time=True) or chrome_at(tape, at, in_prose=True) for at in below):
        return None
    if "#discussion" in tape.lines[below[-1]].href or tape.words[below[-1] - 1] in ("bot", "Bot", "AI"):
        return None
    return tape.block("event", "UnknownEvent", actor, time, *rest)


def _complete(
    tape: Tape, line: int, actor: tuple[re.Match[str], ...], rows: list[tuple[Wording, _Row]], needs_time: bool
) -> Block | None:
    text = tape.text
    start = actor[0].end() if actor else tape.starts[line]
    in_nodes = not actor or text[actor[0].end("login")] == "\n"
    first = tape.line_at(start)
    time = _next_time(tape, start, first + (_MOST_NODES if in_nodes else _MOST_WRAPS))
    if time and (rest := _to_end_of_line(tape, time)):
        end = time.start() - text[time.start() - 1].isspace()
        for wording, row in rows:
            if words := wording.regex.fullmatch(text, start, end):
                return tape.block(row.kind, row.rule, *actor, words, time, *rest)
    for wording, row in rows:
        if needs_time and row.rule not in NEEDS_NO_TIME:
            continue
        # With no time to end it, free text could only be taken to end with its line.
        last = min(first + (12 if in_nodes and "subjects" not in wording.source else 1), len(tape))
        for stop in range(last, first, -1) if wording.regex.match(text, start, start + _LONGEST) else ():
            end = tape.starts[stop] - 1
            edited = text.find(" •", start, end)
            if words := wording.regex.fullmatch(text, start, end if edited < 0 else edited):
                return tape.block(row.kind, row.rule, *actor, words)
    return None


def _next_time(tape: Tape, start: int, stop_line: int) -> re.Match[str] | None:
    end = min(tape.offset(stop_line), start + _LONGEST)
    boundary = tape.text.find(BOUNDARY, start, end)
    return _TIME.regex.search(tape.text, start, end if boundary < 0 else boundary)


def _to_end_of_line(tape: Tape, time: re.Match[str]) -> tuple[re.Match[str], ...] | None:
    """What follows a time, if it is all GitHub's."""
    tail = _TAIL.regex.match(tape.text, time.end())
    if tail is None or tape.text[tail.end()] == "\n":
        return (tail,) if tail else None
    chrome = ends_in_chrome(tape, tail.end())
    return (tail, *chrome.matches) if chrome else None
