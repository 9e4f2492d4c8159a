"""Matches sentences of the form "actor, verb, time": the bylines of comments, reviews and events."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

import msgspec
from msgspec.structs import replace

from prscrape.classify.blocks import Block
from prscrape.classify.captures import Captures
from prscrape.classify.facts import EventSentence, ReviewSentence, Sentence
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome import chrome_at, ends_in_chrome
from prscrape.classify.phrases.chrome_table import BADGES
from prscrape.classify.phrases.event_table import BY_AN_ACTOR, BYLINES, IMPERSONAL, TAIL, Row, Verdict
from prscrape.classify.phrases.glued_badge import without_badge_before_a_space, without_glued_badge
from prscrape.classify.phrases.lookup import Index
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.values import Account, Branch
from prscrape.classify.wording import AFTER_A_LOGIN, ANY_TIME, BOT_BADGES, LOGIN, Wording
from prscrape.readers.lines import BOUNDARY, EXACT_TIME

VERBS = Index((row.wording, row) for row in BYLINES + BY_AN_ACTOR)
OPENINGS = Index((row.wording, row) for row in IMPERSONAL)

# A converter that drops spaces glues these to the login: `adacommentedMar 4, 2025`.
GLUED_VERBS = _COMMENTED, _LEFT_A_COMMENT = "commented", "left a c"
_AVATAR = rf"(?:@(?P<avatar>{LOGIN})(?:\[bot\])?\s(?=(?P=avatar)|Copilot))?"
_ACTOR = Wording(rf"{_AVATAR}(?P<login>Copilot(?=AI\s)|[\w-]{{1,50}}+){AFTER_A_LOGIN} ")
_GLUED_ACTOR = Wording(rf"{_AVATAR}(?P<login>[\w-]{{1,50}}?){AFTER_A_LOGIN}(?=commented|left\x20a\x20c)")
_LONE_BADGE = Wording(rf"(?:(?:{'|'.join(BOT_BADGES)})\s)?")
_FULL_NAME = Wording(r"[^\W\d_a-z][\w.'-]*+(?:\x20[\w.'-]++){1,3}?\x20(?=(?:added|pushed|and)\x20)")
_TAIL = Wording(TAIL)
# Common verbs of a timeline. The pattern starts with their shared "ed", which is many times faster to find.
_TIMELINE_WORDS = Wording(
    r"ed(?:(?<=commented)|(?<=referenced)|(?<=mentioned) this|(?<=approved) these|(?<=force-pushed))"
)
# Words that begin a line of prose, or stand above a login, more often than they are one.
NOBODY = frozenset((
    *BADGES, *BOT_BADGES, "I", "We", "we", "You", "you", "He", "he", "She", "she", "They", "they", "It",
    "Someone", "Just", "Also", "Already", "Last", "and", "was", "Was", "View", "commented", "previously",
    "There", "This", "Copy",
))  # fmt: skip
_ABOUT_COMMITS = (Rule.COMMITS_PUSHED, EventType.REFERENCED)
_NEVER_LINKED = ("Copilot", "ghost")

# How many lines a sentence may take: if it is cut into text nodes, and if an editor only wrapped it.
_MOST_NODES, _MOST_WRAPS = 60, 3
_MOST_NODES_WITHOUT_TIME = 12
_LONGEST = 3000  # characters


class _Ending(msgspec.Struct, gc=False):
    """A time, and the buttons between it and the end of its line."""

    time: re.Match[str]
    tail: re.Match[str]
    stop: int  # the line below


def sentence_at(page: PageText, line: int, *, needs_time: bool) -> Block | None:
    """Match the byline or event that starts at a line.

    With `needs_time`, it must end in a time or have an avatar, unless its row is exact enough without. Prose
    that quotes a sentence seldom ends in a time.
    """
    text, offset = page.text, page.starts[line]
    may_be_glued = _COMMENTED in page.words[line] or _LEFT_A_COMMENT in page.words[line]
    wordings = (_ACTOR, _GLUED_ACTOR) if may_be_glued else (_ACTOR,)
    for wording in wordings:
        actor = _actor_at(page, line, wording)
        if actor and (rows := VERBS.at(text, actor.end())):
            block = _match_verb_and_time(page, actor.end(), actor, rows, needs_time and not actor["avatar"])
            if block and not _is_actor_missing(page, block.fact_as(Sentence)):
                if wording is _GLUED_ACTOR:
                    return _with_badge_split_off(page, block, without_glued_badge)
                may_have_a_badge = actor["login"].endswith(("Bot", "bot"))
                return (
                    _with_badge_split_off(page, block, without_badge_before_a_space)
                    if may_have_a_badge
                    else block
                )
    rows = OPENINGS.at(text, offset)
    return _match_verb_and_time(page, offset, None, rows, needs_time) if rows else None


def actorless_sentence_at(page: PageText, line: int) -> Block | None:
    """Match a sentence whose actor a crawler pruned: `reviewed Mar 4, 2025`."""
    rows = VERBS.at(page.text, page.starts[line])
    return _match_verb_and_time(page, page.starts[line], None, rows, needs_time=True) if rows else None


def named_sentence_at(page: PageText, line: int) -> Block | None:
    """Match a sentence about commits by someone who has no account, and so gives no actor.

    An example is `Ada Lindqvist added 2 commits Mar 4, 2025`.
    """
    name = _FULL_NAME.regex.match(page.text, page.starts[line])
    if name is None or name[0].partition(" ")[0] in NOBODY:
        return None
    verbs = VERBS.at(page.text, name.end())
    rows = [(wording, row) for wording, row in verbs if row.means in _ABOUT_COMMITS]
    block = _match_verb_and_time(page, name.end(), None, rows, needs_time=True) if rows else None
    if block is None:
        return None
    sentence = block.fact_as(Sentence)
    return replace(block, fact=replace(sentence, span=(name.start(), sentence.span[1])))


def paragraph_sentence_at(page: PageText, line: int) -> Block | None:
    """Match a sentence that has no time and is a whole line of Markdown.

    A badge may be all that is left of its actor:

    **bot** requested a review from [bo](/bo)
    """
    text, first = page.text, page.lines[line]
    if not first.source or first.source.lstrip().startswith(("- ", "* ", "+ ", "#")):
        return None
    actor = _actor_at(page, line) if first.is_login or first.text.startswith(_NEVER_LINKED) else None
    subject = actor or _LONE_BADGE.regex.match(text, page.starts[line])
    assert subject is not None  # the badge is optional
    rows = VERBS.at(text, subject.end())
    if not rows:
        return None
    stop = next((below for below in range(line + 1, len(page)) if page.lines[below].source), len(page))
    end = min(page.starts[stop] - 1, subject.end() + _LONGEST)
    for wording, row in rows:
        if (words := wording.regex.fullmatch(text, subject.end(), end)) and (
            ending := _with_buttons(page, words)
        ):
            return _sentence_block(page, row.means, subject, ending=ending)
    return None


def inverted_sentence_at(page: PageText, line: int) -> Block | None:
    """Match a sentence in which an extractor moved the actor's link behind the verb:

    **approved these changes**
    [ada](https://github.com/ada)Mar 4, 2025
    """
    text, start = page.text, page.starts[line]
    login = page.words_at(line + 1)
    if not login or not page.lines[line + 1].href.endswith(f"/{login}"):
        return None
    actor = _ACTOR.regex.match(text, page.starts[line + 1])
    if actor is None:
        return None
    time = ANY_TIME.regex.match(text, actor.end())
    ending = _ending(page, time) if time else None
    for wording, row in VERBS.at(text, start):
        words = wording.regex.fullmatch(text, start, page.starts[line + 1] - 1)
        if words and (ending or not row.needs_time):
            return _sentence_block(page, row.means, words, actor, ending=ending)
    return None


def time_alone_at(page: PageText, line: int) -> Block | None:
    """Match an inline comment's byline of which a crawler left only the time: `Mar 4, 2025`."""
    time = ANY_TIME.regex.match(page.text, page.starts[line])
    return time and _sentence_block(page, Rule.INLINE_BYLINE, time)


def bare_byline_at(page: PageText, line: int) -> Block | None:
    """Match the byline of an inline comment, which has no verb: `ada Mar 4, 2025`."""
    actor = _actor_at(page, line)
    time = actor and ANY_TIME.regex.match(page.text, actor.end())
    if actor and time and (ending := _ending(page, time)):
        byline = _sentence_block(page, Rule.INLINE_BYLINE, actor, ending=ending)
        return None if _is_actor_missing(page, byline.fact_as(Sentence)) else byline
    return None


def undated_byline_at(page: PageText, line: int) -> Block | None:
    """Match the byline of an inline comment in a dump without times: `@ada ada`."""
    actor = _actor_at(page, line)
    is_whole_line = actor and actor["avatar"] and actor.end() == page.starts[line + 1]
    return _sentence_block(page, Rule.INLINE_BYLINE, actor) if actor and is_whole_line else None


def unknown_event_at(page: PageText, line: int, *, most_lines: int) -> Block | None:
    """Match an actor and a time with words between them that no row of the tables knows."""
    actor = _actor_at(page, line)
    if actor is None or not page.text[actor.end() : actor.end() + 1].islower():
        return None
    ending = next(_endings(page, actor.end(), line + most_lines), None)
    if ending is None:
        return None
    # The time may be that of a sentence or an inline comment further down.
    below = range(page.line_at(actor.end()), page.line_at(ending.time.start()) + 1)
    if any(sentence_at(page, at, needs_time=True) or chrome_at(page, at, in_prose=True) for at in below):
        return None
    if "#discussion" in page.lines[below[-1]].href or page.words[below[-1] - 1] in BOT_BADGES:
        return None
    return _sentence_block(page, EventType.UNKNOWN, actor, ending=ending)


def holds_sentence(page: PageText, lines: range) -> bool:
    """Decide whether a sentence starts at any of these lines."""
    return any(sentence_at(page, line, needs_time=True) for line in lines)


def first_sentence(page: PageText, stop: int) -> int | None:
    """Return the line of the first sentence above `stop`, which is where the timeline begins."""
    searched = -1
    for words in _TIMELINE_WORDS.regex.finditer(page.text, 0, page.offset(stop)):
        last = page.line_at(words.start())
        for line in range(max(last - 3, searched + 1), last + 1):
            if sentence_at(page, line, needs_time=True):
                return line
        searched = last
    return None


def _match_verb_and_time(
    page: PageText, start: int, actor: re.Match[str] | None, rows: list[tuple[Wording, Row]], needs_time: bool
) -> Block | None:
    """Match the rest of a sentence from its verb at the offset `start`, trying each of `rows`."""
    text, first = page.text, page.line_at(start)
    # Most lines fail here, which spares the search for a time. Free text is slow to fail without one.
    if not any(_has_free_text(it) or it.regex.match(text, start, start + _LONGEST) for it, _ in rows):
        return None
    before = (actor,) if actor else ()
    in_nodes = not actor or "\n" in text[actor.end("login") : actor.end()]
    stop = first + (_MOST_NODES if in_nodes else _MOST_WRAPS)
    # A label or a milestone may be named like a date, so the first time need not be the sentence's.
    most_times = 0 if rows[0][1].means is Rule.SUMMARY_BYLINE else 2  # a summary's byline has no time
    for ending in islice(_endings(page, start, stop), most_times):
        end = ending.time.start() - text[ending.time.start() - 1].isspace()
        for wording, row in rows:
            if words := wording.regex.fullmatch(text, start, end):
                return _sentence_block(page, row.means, *before, words, ending=ending)
    for wording, row in rows:
        if not row.needs_time or not (needs_time or page.has_marked_times):
            # With no time to end it, free text can only be taken to end with its line.
            most_lines = _MOST_NODES_WITHOUT_TIME if in_nodes and not _has_free_text(wording) else 1
            if words := _match_without_time(
                page, wording, start, range(first, min(first + most_lines, len(page)))
            ):
                return _sentence_block(page, row.means, *before, words)
    return None


def _has_free_text(wording: Wording) -> bool:
    return "<subjects>" in wording.source


def _match_without_time(
    page: PageText, wording: Wording, start: int, last_lines: range
) -> re.Match[str] | None:
    """Return the longest match that ends with one of these lines, or at the dot in `commented • edited`."""
    if not wording.regex.match(page.text, start, start + _LONGEST):
        return None
    for last in reversed(last_lines):
        end = min(page.starts[last + 1] - 1, start + _LONGEST)
        dot = page.text.find(" •", start, end)
        if words := wording.regex.fullmatch(page.text, start, end if dot < 0 else dot):
            return words
    return None


def _actor_at(page: PageText, line: int, wording: Wording = _ACTOR) -> re.Match[str] | None:
    """Match a login at a line, with its avatar and badge, unless it is an ordinary word such as `We`."""
    actor = wording.regex.match(page.text, page.starts[line])
    if actor is None or (actor["login"] in NOBODY and not actor["avatar"] and not page.lines[line].href):
        return None
    # In HTML a login is an element of its own. A name or a status text that reads like a sentence is not.
    return actor if not page.has_marked_times or page.text[actor.end("login")] in "\n[" else None


def _with_badge_split_off(
    page: PageText, byline: Block, unglue: Callable[[PageText, Account], Account | None]
) -> Block:
    """Return the byline with its actor replaced by what `unglue` makes of it."""
    sentence = byline.fact_as(Sentence)
    actor = sentence.actor and unglue(page, sentence.actor)
    return replace(byline, fact=replace(sentence, actor=actor))


def _is_actor_missing(page: PageText, sentence: Sentence) -> bool:
    """Decide whether the actor was pruned, so that the supposed login is just the word above.

    Where a time kept its link, a real login would have kept its own:

    Thanks
    reviewed [Mar 4, 2025](#pullrequestreview-7)
    """
    actor = sentence.actor
    if actor is None or page.has_marked_times or not sentence.time.is_linked or sentence.has_avatar:
        return False
    return "/commit" in actor.href or not (actor.href or actor.has_bot_badge or actor.login in _NEVER_LINKED)


def _endings(page: PageText, start: int, stop_line: int) -> Iterator[_Ending]:
    """Yield each time that ends a line, from an offset to the end of the item or to `stop_line`."""
    text, end = page.text, min(page.offset(stop_line), start + _LONGEST)
    boundary = text.find(BOUNDARY, start, end)
    while time := ANY_TIME.regex.search(text, start, end if boundary < 0 else boundary):
        ending = _ending(page, time)
        if ending:
            yield ending
        start = time.end() if ending else time.start() + 1


def _ending(page: PageText, time: re.Match[str]) -> _Ending | None:
    """Return the ending that starts with this time, if only chrome follows it on its line."""
    return _with_buttons(page, time) if _is_time(page, time) else None


def _with_buttons(page: PageText, time: re.Match[str]) -> _Ending | None:
    """Match the buttons after a sentence's time, or after its last word if it has no time.

    Return None if anything else follows on the line.
    """
    # What starts like a button on the line below may be a comment: `Error handling is missing.`
    for end in (len(page.text), page.text.find("\n", time.end())):
        tail = _TAIL.regex.match(page.text, time.end(), end)
        assert tail is not None  # all of it is optional
        if page.text[tail.end()] == "\n":
            return _Ending(time, tail, page.line_from(tail.end()))
        if chrome := ends_in_chrome(page, tail.end()):
            return _Ending(time, tail, chrome.stop)
        if "\n" not in tail[0]:
            break
    return None


def _is_time(page: PageText, time: re.Match[str]) -> bool:
    """Decide whether a match is really a time, and does not start inside a word: `v12 May`, `know`.

    On a page whose markup marks times, only those count.
    """
    if page.has_marked_times:
        return time[0] == EXACT_TIME
    before = page.text[time.start() - 1]
    return not before.isdigit() and not (before.islower() and time[0].startswith(("on", "now")))


def _sentence_block(
    page: PageText, means: EventType | Verdict | Rule, *words: re.Match[str], ending: _Ending | None = None
) -> Block:
    """Build a sentence's block and fact from its matches and from what its row means."""
    found = Captures(page, *words, ending.time, ending.tail) if ending else Captures(page, *words)
    start = found.span("login")[0] if found.has("avatar") else words[0].start()
    span = start, (ending.time if ending else words[-1]).end()
    common = found.account(), found.moment(), found.has("avatar"), found.has("review"), span
    fact: Sentence
    if isinstance(means, Rule):
        rule, fact = means, Sentence(*common)
    elif isinstance(means, Verdict):
        rule, fact = Rule.REVIEW, ReviewSentence(*common, means.state)
    else:
        ref = found.text("ref")
        rule, fact = Rule.EVENT, EventSentence(
            *common,
            type=means,
            ref=Branch(ref, found.text("owner")) if ref else None,
            previous_ref=found.text("previous"),
            commit=found.commit_id("commit"),
            before_commit=found.commit_id("before"),
            after_commit=found.commit_id("after"),
            count=found.number("count"),
            text=(found.text("text") or "").strip() or None,
            subjects=found.passage("subjects"),
            removed=found.passage("removed"),
            titles=found.passage("titles"),
            is_plural=found.has("plural"),
            is_about_the_actor=found.has("self"),
            is_passive=found.has("passive"),
        )  # fmt: skip
    return page.block(rule, found.start, ending.stop if ending else found.stop, fact)
