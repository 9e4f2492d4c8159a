"""Matches "actor, wording, time": the heads of comments, reviews and events."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from prscrape.classify.catalogue import BADGES
from prscrape.classify.chrome import chrome_at, ends_in_chrome
from prscrape.classify.events import BY_AN_ACTOR, HEADS, IMPERSONAL, NEEDS_NO_TIME, REVIEWS, TAIL
from prscrape.classify.tape import Block, Kind, Tape
from prscrape.classify.wording import AFTER_A_LOGIN, ANY_TIME, LOGIN, Index, Wording
from prscrape.readers.lines import BOUNDARY, EXACT_TIME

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
    rf"(?P<login>(?:(?!commented|left\x20a\x20c)[\w-]){{1,50}}+){AFTER_A_LOGIN} "
)
_TAIL = Wording(TAIL)
_TIMELINE_WORDS = Wording(r"commented|referenced|mentioned this|approved these|force-pushed")
# Words that begin a line of prose, or stand above a login, more often than they are one.
_NOBODY = frozenset((
    *BADGES, "I", "We", "we", "You", "you", "He", "he", "She", "she", "They", "they", "It", "Someone",
    "Just", "Also", "Already", "Last", "and", "was", "Was",
))  # fmt: skip
_UNLINKED = ("Copilot", "ghost")

# How many lines a sentence may take: if it is cut into text nodes, and if an editor only wrapped it.
_MOST_NODES, _MOST_WRAPS = 60, 3
_MOST_NODES_WITHOUT_TIME = 12
_LONGEST = 3000  # characters


def sentence_at(tape: Tape, line: int, *, needs_time: bool) -> Block | None:
    """The head or event that starts at a line. Prose that quotes one seldom ends in a time."""
    text, offset = tape.text, tape.starts[line]
    actor = _actor_at(tape, line)
    if actor and (rows := VERBS.at(text, actor.end())):
        block = _complete(tape, actor.end(), (actor,), rows, needs_time and not actor["avatar"])
        if block and not _lost_its_actor(block):
            return block
    rows = OPENINGS.at(text, offset)
    return _complete(tape, offset, (), rows, needs_time) if rows else None


def anonymous_sentence_at(tape: Tape, line: int) -> Block | None:
    """A sentence whose actor a crawler pruned. The link on its time shows that it is GitHub's."""
    offset, node = tape.starts[line], tape.lines[line]
    if "#discussion_r" in node.href and node.source and (time := tape.match(ANY_TIME, line)):
        return tape.block("head", "inline-head", time)
    rows = VERBS.at(tape.text, offset)
    block = _complete(tape, offset, (), rows, needs_time=True) if rows else None
    return block if block and (block.rule == "review-head" or block.has_anchor) else None


def bare_head_at(tape: Tape, line: int) -> Block | None:
    """A login and a time with no verb between, which is how an inline comment begins."""
    actor = _actor_at(tape, line)
    time = actor and ANY_TIME.regex.match(tape.text, actor.end())
    if actor and time and _is_time(tape, time) and (rest := _to_end_of_line(tape, time)):
        head = tape.block("head", "inline-head", actor, time, *rest)
        return None if _lost_its_actor(head) else head
    return None


def undated_head_at(tape: Tape, line: int) -> Block | None:
    """An avatar and a login alone, which is all that is left of that head in a dump without times."""
    actor = _actor_at(tape, line)
    is_whole_line = actor and actor["avatar"] and actor.end() == tape.starts[line + 1]
    return tape.block("head", "inline-head", actor) if actor and is_whole_line else None


def unknown_event_at(tape: Tape, line: int, *, most_lines: int) -> Block | None:
    """An actor and a time, with words between that no row knows."""
    actor = _actor_at(tape, line)
    if actor is None or not tape.text[actor.end() : actor.end() + 1].islower():
        return None
    time, rest = next(_times(tape, actor.end(), line + most_lines), (None, ()))
    if time is None:
        return None
    # The time may be that of a sentence or an inline comment further down.
    below = range(tape.line_at(actor.end()), tape.line_at(time.start()) + 1)
    if any(sentence_at(tape, at, needs_time=True) or chrome_at(tape, at, in_prose=True) for at in below):
        return None
    if "#discussion" in tape.lines[below[-1]].href or tape.words[below[-1] - 1] in ("bot", "Bot", "AI"):
        return None
    return tape.block("event", "UnknownEvent", actor, time, *rest)


def holds_sentence(tape: Tape, lines: range) -> bool:
    return any(sentence_at(tape, line, needs_time=True) for line in lines)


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
    stop = first + (_MOST_NODES if in_nodes else _MOST_WRAPS)
    # A label or a milestone may be named like a date, so the first time need not be the sentence's.
    for time, rest in islice(_times(tape, start, stop), 2) if rows[0][1].rule != "review-head" else ():
        end = time.start() - text[time.start() - 1].isspace()
        for wording, row in rows:
            if words := wording.regex.fullmatch(text, start, end):
                return tape.block(row.kind, row.rule, *actor, words, time, *rest)
    for wording, row in rows:
        if row.rule in NEEDS_NO_TIME or not (needs_time or tape.has_marked_times):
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


def _actor_at(tape: Tape, line: int) -> re.Match[str] | None:
    actor = _ACTOR.regex.match(tape.text, tape.starts[line])
    if actor is None or (actor["login"] in _NOBODY and not actor["avatar"] and not tape.lines[line].href):
        return None
    # In HTML a login is an element of its own. A name or a status text that reads like a sentence is not.
    return actor if not tape.has_marked_times or tape.text[actor.end("login")] in "\n[" else None


def _times(tape: Tape, start: int, stop_line: int) -> Iterator[tuple[re.Match[str], Matches]]:
    """The times in this item that end a line, each with what follows it there."""
    text, end = tape.text, min(tape.offset(stop_line), start + _LONGEST)
    boundary = text.find(BOUNDARY, start, end)
    while time := ANY_TIME.regex.search(text, start, end if boundary < 0 else boundary):
        rest = _to_end_of_line(tape, time) if _is_time(tape, time) else None
        if rest:
            yield time, rest
        start = time.end() if rest else time.start() + 1


def _lost_its_actor(sentence: Block) -> bool:
    """Where a time kept its link, so would a login. A word without one only stands where that was pruned."""
    if sentence.tape.has_marked_times or not sentence.has_anchor or sentence.get("avatar"):
        return False
    href = sentence.lines_of("login")[0].href
    return "/commit" in href or not (href or sentence.get("bot") or sentence.get("login") in _UNLINKED)


def _is_time(tape: Tape, time: re.Match[str]) -> bool:
    """Where markup marks times, no words are one. Nor does a time start at the end of a number or word."""
    if tape.has_marked_times:
        return time[0] == EXACT_TIME
    before = tape.text[time.start() - 1]
    return not before.isdigit() and not (before.islower() and time[0].startswith(("on", "now")))


def _to_end_of_line(tape: Tape, time: re.Match[str]) -> Matches | None:
    """What follows a time, if it is all GitHub's."""
    tail = _TAIL.regex.match(tape.text, time.end())
    assert tail is not None  # all of it is optional
    if tape.text[tail.end()] == "\n":
        return (tail,)
    chrome = ends_in_chrome(tape, tail.end())
    return (tail, *chrome.matches) if chrome else None
