"""Matches "actor, wording, time": the heads of comments, reviews and events."""

import re
from typing import NamedTuple

from prscrape.classify.catalogue import BADGES
from prscrape.classify.chrome import chrome_at, ends_in_chrome
from prscrape.classify.events import BY_AN_ACTOR, HEADS, IMPERSONAL, NEEDS_NO_TIME, REVIEWS, TAIL
from prscrape.classify.tape import Block, Kind, Tape
from prscrape.wording import ANY_TIME, BOT_MARK, BOUNDARY, LOGIN, Index, Wording

Matches = tuple[re.Match[str], ...]


class _Row(NamedTuple):
    kind: Kind
    rule: str


VERBS = Index(
    [(wording, _Row("head", rule)) for rule, wording in HEADS]
    + [(wording, _Row("event", rule)) for rule, wording in REVIEWS + BY_AN_ACTOR]
)
OPENINGS = Index((wording, _Row("event", rule)) for rule, wording in IMPERSONAL)

_ACTOR = Wording(
    rf"(?:@(?P<avatar>{LOGIN})(?:\[bot\])?\s(?=(?P=avatar)|Copilot))?"
    r"(?P<login>(?:(?!commented|left\x20a\x20c)[\w-]){1,50}+)"
    rf"(?P<bot>(?:{BOT_MARK})(?=\s|commented|left))? "
)
_TAIL = Wording(TAIL)
_TIMELINE_WORDS = Wording(r"commented|referenced|mentioned this|approved these|force-pushed")
# Words that begin a line of prose, or stand above a login, more often than they are one.
_NOBODY = frozenset((
    *BADGES, "I", "We", "we", "You", "you", "He", "he", "She", "she", "They", "they", "It", "Someone",
    "Just", "Also", "Already", "Last", "and", "was", "Was",
))  # fmt: skip

# How many lines a sentence may take: if it is cut into text nodes, and if an editor only wrapped it.
_MOST_NODES, _MOST_WRAPS = 60, 3
_MOST_NODES_WITHOUT_TIME = 12
_LONGEST = 3000  # characters


def sentence_at(tape: Tape, line: int, *, needs_time: bool) -> Block | None:
    """The head or event that starts at a line. Prose that quotes one seldom ends in a time."""
    text, offset = tape.text, tape.starts[line]
    actor = _ACTOR.regex.match(text, offset)
    if actor is None:
        return None
    is_somebody = actor["login"] not in _NOBODY or actor["avatar"] or tape.lines[line].href
    rows = VERBS.at(text, actor.end()) if is_somebody else []
    if rows and (block := _complete(tape, actor.end(), (actor,), rows, needs_time and not actor["avatar"])):
        return block
    rows = OPENINGS.at(text, offset)
    return _complete(tape, offset, (), rows, needs_time) if rows else None


def anonymous_sentence_at(tape: Tape, line: int) -> Block | None:
    """A sentence whose actor a crawler pruned. The link on its time shows that it is GitHub's."""
    offset = tape.starts[line]
    rows = VERBS.at(tape.text, offset)
    block = _complete(tape, offset, (), rows, needs_time=True) if rows else None
    return block if block and (block.rule == "review-head" or block.has_anchor) else None


def bare_head_at(tape: Tape, line: int) -> Block | None:
    """A login and a time with no verb between, which is how an inline comment begins."""
    actor = tape.match(_ACTOR, line)
    time = actor and ANY_TIME.regex.match(tape.text, actor.end())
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
    # The time may be that of a sentence or an inline comment further down.
    below = range(tape.line_at(actor.end()), tape.line_at(time.start()) + 1)
    if any(sentence_at(tape, at, needs_time=True) or chrome_at(tape, at, in_prose=True) for at in below):
        return None
    if "#discussion" in tape.lines[below[-1]].href or tape.words[below[-1] - 1] in ("bot", "Bot", "AI"):
        return None
    return tape.block("event", "UnknownEvent", actor, time, *rest)


def first_sentence(tape: Tape, stop: int) -> int | None:
    """The line at which a timeline begins, if that is above `stop`."""
    searched = -1
    for words in _TIMELINE_WORDS.regex.finditer(tape.text, 0, tape.offset(stop)):
        last = tape.line_at(words.start())
        for line in range(max(last - 3, searched + 1), last + 1):
            if sentence_at(tape, line, needs_time=True):
                return line
        searched = last
    return None


def has_times(tape: Tape) -> bool:
    """Whether comments are dated. A copy made on Android has no times at all."""
    rests = [part[:60] for part in tape.text.split("commented", 20)[1:]]
    is_undated = any(rest.startswith(("\n", " •\n")) for rest in rests)
    return not is_undated or any(ANY_TIME.regex.match(rest.lstrip()) or "behalf" in rest for rest in rests)


def _complete(
    tape: Tape, start: int, actor: Matches, rows: list[tuple[Wording, _Row]], needs_time: bool
) -> Block | None:
    """The sentence whose wording begins at an offset."""
    text, first = tape.text, tape.line_at(start)
    in_nodes = not actor or text[actor[0].end("login")] == "\n"
    is_ever_dated = rows[0][1].rule != "review-head"
    time = is_ever_dated and _next_time(tape, start, first + (_MOST_NODES if in_nodes else _MOST_WRAPS))
    if time and (rest := _to_end_of_line(tape, time)):
        end = time.start() - text[time.start() - 1].isspace()
        for wording, row in rows:
            if words := wording.regex.fullmatch(text, start, end):
                return tape.block(row.kind, row.rule, *actor, words, time, *rest)
    for wording, row in rows:
        if not needs_time or row.rule in NEEDS_NO_TIME:
            # With no time to end it, free text can only be taken to end with its line.
            most_lines = _MOST_NODES_WITHOUT_TIME if in_nodes and "<subjects>" not in wording.source else 1
            if words := _undated(tape, wording, start, range(first, min(first + most_lines, len(tape)))):
                return tape.block(row.kind, row.rule, *actor, words)
    return None


def _undated(tape: Tape, wording: Wording, start: int, last_lines: range) -> re.Match[str] | None:
    """The longest match that ends with one of these lines, or at the dot before "edited"."""
    shortest = wording.regex.match(tape.text, start, start + _LONGEST)
    for last in reversed(last_lines) if shortest else ():
        end = min(tape.starts[last + 1] - 1, start + _LONGEST)
        dot = tape.text.find(" •", start, end)
        if words := wording.regex.fullmatch(tape.text, start, end if dot < 0 else dot):
            return words
    return None


def _next_time(tape: Tape, start: int, stop_line: int) -> re.Match[str] | None:
    """The next time in this item. The end of a number or a word is no start of one."""
    text, end = tape.text, min(tape.offset(stop_line), start + _LONGEST)
    boundary = text.find(BOUNDARY, start, end)
    while time := ANY_TIME.regex.search(text, start, end if boundary < 0 else boundary):
        before = text[time.start() - 1]
        if not before.isdigit() and not (before.islower() and time[0].startswith("on")):
            return time
        start = time.start() + 1
    return None


def _to_end_of_line(tape: Tape, time: re.Match[str]) -> Matches | None:
    """What follows a time, if it is all GitHub's."""
    tail = _TAIL.regex.match(tape.text, time.end())
    assert tail is not None  # all of it is optional
    if tape.text[tail.end()] == "\n":
        return (tail,)
    chrome = ends_in_chrome(tape, tail.end())
    return (tail, *chrome.matches) if chrome else None
