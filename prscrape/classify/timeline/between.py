"""Classifies the lines between two landmarks.

The last of them may belong to the landmark below: avatars and badges, a commit's subject, a thread's path and
code. The rest belongs to the landmark above: a comment's body, a commit's message.
"""

import re

from prscrape.classify.blocks import Block
from prscrape.classify.facts import Badges, CommitRow, Sentence
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome_table import BADGES, COMMENT_MENU
from prscrape.classify.rules import Rule
from prscrape.classify.timeline.commit_rows import has_name_above
from prscrape.classify.timeline.names import is_avatar
from prscrape.classify.timeline.position import Context, Position
from prscrape.classify.timeline.unannounced import unannounced_threads
from prscrape.classify.wording import BOT_BADGES

_RULE_BY_CONTEXT: dict[Context, Rule] = {
    "body": Rule.COMMENT_BODY,
    "message": Rule.COMMIT_MESSAGE,
    "reason": Rule.STATED_REASON,
    "hunk": Rule.THREAD_CODE,
    "diff": Rule.DIFF,
    "last-text": Rule.TEXT_AT_THE_END,
    "no-byline": Rule.UNATTRIBUTED,
    "references": Rule.UNATTRIBUTED,
    "between-items": Rule.UNATTRIBUTED,
}
_BADGES_AND_MENU = (*BADGES, *COMMENT_MENU)
_BADGE_OR_MENU = "|".join(_BADGES_AND_MENU)
_BELOW_AN_AVATAR = (Rule.COMMENT_BOX, Rule.REPLY_BOX, Rule.MENU_ERROR)
_LONG_ENOUGH_TO_WRAP = 50


def classify_between(at: Position, lines: range, below: Block | None) -> list[Block]:
    """Return blocks that cover the lines between the last landmark and the landmark `below`."""
    claimed = _lead_in_of(at, lines, below) if below else []
    stop = claimed[0].start if claimed else lines.stop
    if lines.start < stop and (threads := unannounced_threads(at, range(lines.start, stop), below)):
        claimed, stop = threads + claimed, threads[0].start
    if lines.start < stop:
        return [at.page.block(_RULE_BY_CONTEXT[at.context], lines.start, stop), *claimed]
    return claimed


def _lead_in_of(at: Position, lines: range, below: Block) -> list[Block]:
    """Return the blocks at the end of `lines` that belong to the landmark below them."""
    if isinstance(below.fact, CommitRow) and below.fact.subject is None:
        is_all_subject = at.dialect.has_hidden_text and at.context not in ("message", "body")
        blocks = _subject_and_avatars(at.page, lines, is_all_subject=is_all_subject)
        return _author_by_name(at, blocks[0]) + blocks
    if below.rule.kind in ("byline", "event") or below.rule in _BELOW_AN_AVATAR:
        return _avatars_and_badges(at.page, lines, below)
    return []


def _avatars_and_badges(page: PageText, lines: range, below: Block) -> list[Block]:
    """Return the avatars, badges and menu entries directly above a byline or an event:

    @bo
    Member
    bo commented Mar 4, 2025
    """
    blocks: list[Block] = []
    for line in reversed(lines):
        words = page.words[line]
        if words.startswith(_BADGES_AND_MENU) and re.fullmatch(f"(?:(?:{_BADGE_OR_MENU}) ?)++", words):
            badges = tuple(word for word in re.findall(_BADGE_OR_MENU, words) if word in BADGES)
            blocks.append(page.block(Rule.BADGE if badges else Rule.COMMENT_MENU, line, fact=Badges(badges)))
        elif page.lines[line].role == "avatar" or _is_avatar_of(words, below):
            blocks.append(page.block(Rule.AVATAR, line))
        else:
            break
    return blocks[::-1]


def _is_avatar_of(words: str, below: Block) -> bool:
    """Decide whether a line is the avatar of the actor in the block below it."""
    actor = below.fact.actor if isinstance(below.fact, Sentence) else None
    if words in BOT_BADGES:  # all that a clipper left of a byline
        return isinstance(below.fact, Sentence) and below.fact.span == (0, 0)
    if actor is None:
        return is_avatar(words)
    if actor.login == "Copilot" and words.startswith(("Copilot code review", "@copilot-")):
        return True
    # An app's avatar has the app's name glued on: `@lintwrenLint Wren`.
    is_app = (
        actor.has_bot_badge
        and words.startswith(f"@{actor.login}")
        and not words.startswith(f"@{actor.login} ")
    )
    return is_app or words.removeprefix("@").removesuffix("[bot]") == actor.login


def _subject_and_avatars(page: PageText, lines: range, *, is_all_subject: bool) -> list[Block]:
    """Return the subject above a commit's id, preceded by the avatars of its authors."""
    first = lines[-1]
    while (
        first > lines.start
        and not is_avatar(page.words[first - 1])
        and _continues_subject(page, first, is_all_subject)
    ):
        first -= 1
    blocks = [page.block(Rule.COMMIT_SUBJECT, first, lines.stop)]
    while first > lines.start and _is_author_avatar(page, first - 1, is_last=len(blocks) == 1):
        first -= 1
        blocks.append(page.block(Rule.AVATAR, first))
    return blocks[::-1]


def _author_by_name(at: Position, subject: Block) -> list[Block]:
    """Return the author's name above a commit's subject in a browser copy, as a list of one or none.

    Below a comment, only a blank line tells such a name from prose.
    """
    page, line = at.page, subject.start - 1
    is_copied = at.dialect.format == "text" and not at.dialect.has_hidden_text
    if not is_copied or subject.rule is not Rule.COMMIT_SUBJECT or line < at.undecided:
        return []
    is_set_off = line > at.undecided and page.lines[line - 1].number + 1 < page.lines[line].number
    is_a_name = has_name_above(page, subject.start) and (is_set_off or at.context != "body")
    return [page.block(Rule.AVATAR, line)] if is_a_name else []


def _is_author_avatar(page: PageText, line: int, *, is_last: bool) -> bool:
    """Decide whether a line above a commit's subject is the avatar of one of its authors.

    Avatars stand close together. An `@name` with a blank line between it and them is a mention that ends a
    comment.
    """
    this, below = page.lines[line], page.lines[line + 1]
    return this.role == "avatar" or (is_avatar(this.text) and (is_last or below.number == this.number + 1))


def _continues_subject(page: PageText, line: int, is_all_subject: bool) -> bool:
    """Decide whether a line continues the commit subject above it.

    Links and code cut a subject into several lines:

    Trim names (
    #12
    )
    """
    this, above = page.lines[line], page.lines[line - 1]
    if this.role == "title" or above.role == "avatar":
        return False
    if (
        not this.source
        or this.text[0] in ")],:"
        or _is_issue_number(this.text)
        or _is_issue_number(above.text)
    ):
        return True
    is_wrapped = is_avatar(page.words_at(line - 2)) and len(above.text) > _LONG_ENOUGH_TO_WRAP
    return is_all_subject or is_wrapped


def _is_issue_number(text: str) -> bool:
    name, _, number = text.rpartition("#")
    return number.isdecimal() and "#" in text and " " not in name
