"""Decide whether each byline starts the description, a comment, a review or an inline comment."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Literal

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import FileHeader
from prscrape.classify.rules import Rule
from prscrape.extract.items import Item

Place = Literal[
    "description",
    "comment",
    "review",
    "summary",  # of the review above
    "thread",
    "hidden-copy",  # around 2019 a signed-in page had every comment twice, first as if it were minimized
]

_PLACES_BY_ANCHOR: dict[str, Place] = {
    "issue-": "description",
    "pullrequest-": "description",
    "issuecomment-": "comment",
    "pullrequestreview-": "review",
    "discussion_r": "thread",
    "commitcomment-": "thread",  # on one of its commits
    "r": "thread",  # on a Files tab
}
PARTS_OF_A_THREAD = (Rule.THREAD_CODE, Rule.THREAD_RESOLVED)  # besides its thread header and comments
_TOP_OF_A_PAGE = (Rule.CONVERSATION_HEADING, Rule.MERGE_SENTENCE, Rule.TAB_BAR, Rule.ABOVE_THE_HEADER)


def places(page: ClassifiedPage, items: list[Item], author: str | None) -> Iterator[Place | None]:
    """Yield what each item is: the description, a comment and so on, or None if it is not a remark."""
    has_description = has_begun = in_thread = False
    above: tuple[Item, Place | None] = items[0], None
    for item, below in zip_longest(items, items[1:]):
        rule = item.block.rule
        place: Place | None = None
        if rule is Rule.REVIEW:
            place = "review"
        elif rule.kind == "byline":
            opens = not has_description and _opens_conversation(page, item, author, has_begun=has_begun)
            place = _place_of_byline(page, item, opens=opens, in_thread=in_thread)
            if place == "description" and has_description:
                place = "comment"
            elif place == "review" and above[1] == "review" and _is_summary(item, of=above[0]):
                place = "summary"
            elif place == "comment" and below and _is_own_review(item, below):
                place = "review"
            elif place == "comment" and below and _is_hidden_copy(item, of=below):
                place = "hidden-copy"
        yield place
        above = item, place
        has_description |= place == "description"
        has_begun |= rule.kind in ("byline", "event", "commit", "thread")
        in_thread = "thread" in (rule.kind, place) or (in_thread and rule in PARTS_OF_A_THREAD)


def group_threads(placed: list[tuple[Item, Place | None]]) -> list[tuple[str | None, list[Item]]]:
    """Group the items into review threads, each with the path of the diff that it is in.

    On a Files tab a thread has no path of its own.
    """
    groups: list[tuple[str | None, list[Item]]] = []
    file, is_open = None, False
    for item, place in placed:
        rule = item.block.rule
        if rule.kind == "thread" or (place == "thread" and not is_open):
            groups.append((file, []))
            is_open = True
        elif place != "thread" and rule not in PARTS_OF_A_THREAD:
            is_open = False
            file = item.block.fact.path if isinstance(item.block.fact, FileHeader) else file
        if is_open:
            groups[-1][1].append(item)
        # Words of no known kind may be the path and code of the next thread.
        is_open = is_open and not any(text.rule is Rule.UNATTRIBUTED for text in item.texts)
    return groups


def _place_of_byline(page: ClassifiedPage, byline: Item, *, opens: bool, in_thread: bool) -> Place:
    """Decide what a byline starts: by its anchor if it has one, or else by its wording and position."""
    rule = byline.block.rule
    if page.tab == "files":
        return "thread"
    if rule is Rule.SUMMARY_BYLINE or byline.sentence.has_review_button:
        return "review"
    if place := _PLACES_BY_ANCHOR.get(byline.sentence.time.anchor.rstrip("0123456789")):
        return place
    if opens:
        return "description"
    is_inline = rule in (Rule.INLINE_BYLINE, Rule.REPLY_BYLINE) and (in_thread or not byline.minimized)
    return "thread" if is_inline else "comment"


def _opens_conversation(page: ClassifiedPage, byline: Item, author: str | None, *, has_begun: bool) -> bool:
    """Decide whether a byline is the description's, by its author and its position."""
    if author not in (None, byline.login):
        return False
    if byline.block.rule is Rule.CLIPPED_BYLINE:
        return not has_begun
    is_moved = page.has(Rule.TEXT_AT_THE_END) and not page.has(Rule.FOOTER, Rule.PARTICIPANTS_HEADING)
    is_further_down = has_begun or is_moved or _is_below_a_lost_description(page, byline)
    is_first = page.has(*_TOP_OF_A_PAGE) and not is_further_down
    return byline.block.rule is Rule.COMMENT_BYLINE and (page.lacks_bylines or is_first)


def _is_below_a_lost_description(page: ClassifiedPage, byline: Item) -> bool:
    """Decide whether another person's avatar and text are above a byline.

    They are then a description that lost its own byline.
    """
    avatar, text = page.first(Rule.AVATAR), page.first(Rule.UNATTRIBUTED)
    if avatar is None or text is None or not avatar.start < text.start < byline.block.start:
        return False
    return avatar.text.removeprefix("@").removesuffix("[bot]") != byline.login


def _is_summary(byline: Item, *, of: Item) -> bool:
    """Decide whether a byline, such as `ada left a comment`, starts the summary of the review `of`."""
    return byline.block.rule is Rule.SUMMARY_BYLINE and byline.login == of.login and not _has_text(of)


def _is_own_review(byline: Item, below: Item) -> bool:
    """Decide whether a byline starts the author's review of their own pull request.

    GitHub shows such a review as a comment with no text, above a summary or a thread.
    """
    return _is_summary(below, of=byline) or (below.block.rule is Rule.THREAD and not _has_text(byline))


def _has_text(byline: Item) -> bool:
    return any(text.rule in (Rule.COMMENT_BODY, Rule.MARKED_BODY) for text in byline.texts)


def _is_hidden_copy(comment: Item, *, of: Item) -> bool:
    """Decide whether a minimized comment is only a copy of the comment `of` below it."""
    if not comment.minimized or of.minimized or of.block.rule.kind != "byline":
        return False
    first, second = comment.sentence.time, of.sentence.time
    return (comment.login, first.when, first.anchor) == (of.login, second.when, second.anchor)
