"""Decide which blocks of a page are left out of the document, and which are marked as hidden."""

from collections.abc import Hashable, Iterator

import msgspec

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.facts import Minimized
from prscrape.classify.rules import Rule
from prscrape.extract.actors import Actors
from prscrape.extract.items import Item, group_items
from prscrape.extract.places import Place, group_threads, places
from prscrape.model import PullRequest
from prscrape.query.trim import is_bot

_OWN_WORDS = (Rule.COMMENT_BODY, Rule.MARKED_BODY)


class Selection(msgspec.Struct, frozen=True):
    """The blocks to leave out of the document, and the notes to add to hidden comments."""

    left_out: set[Block] = set()
    # Such as `hidden as spam`: for a comment's byline or, if the page has no byline, for the notice.
    marks: dict[Block, str] = {}


def select(page: ClassifiedPage, record: PullRequest, *, no_bots: bool) -> Selection:
    """Find the blocks to leave out (repeats and, if asked, bots' words) and the comments to mark hidden."""
    drops_bots = no_bots and _has_bot_author(record)
    has_repeats = len(page.all(Rule.THREAD)) > len(record.review_threads)
    if not (drops_bots or has_repeats or page.has(Rule.MINIMIZED)):
        return Selection()
    items = group_items(page).items
    author = record.author.login if record.author else None
    placed = list(zip(items, places(page, items, author), strict=True))
    unwanted = [item for item, place in placed if place == "hidden-copy"]
    if has_repeats:
        unwanted += _repeated_replies(placed)
    if drops_bots:
        unwanted += _said_by_bots(Actors(page), placed)
    texts = (text for item in unwanted for text in item.texts if text.rule in _OWN_WORDS)
    return Selection({*(item.block for item in unwanted), *texts}, _hidden_notes(page, items))


def _has_bot_author(record: PullRequest) -> bool:
    """Decide whether a bot wrote any comment or review in the record."""
    in_threads = [comment for thread in record.review_threads for comment in thread.comments]
    authors = [comment.author for comment in record.comments + in_threads]
    return any(map(is_bot, authors + [review.author for review in record.reviews]))


def _said_by_bots(actors: Actors, placed: list[tuple[Item, Place | None]]) -> Iterator[Item]:
    """Yield the items that `--no-bots` removes: bots' remarks, and threads in which only bots wrote."""

    def is_by_a_bot(byline: Item) -> bool:
        return is_bot(actors.of(byline.sentence.actor))

    yield from (
        item for item, place in placed if place in ("comment", "review", "summary") and is_by_a_bot(item)
    )
    for _, thread in group_threads(placed):
        bylines = [item for item in thread if item.block.rule.kind == "byline"]
        if bylines and all(map(is_by_a_bot, bylines)):
            yield from thread


def _repeated_replies(placed: list[tuple[Item, Place | None]]) -> Iterator[Item]:
    """Yield the second copies of replies in threads.

    GitHub shows a reply again, with its thread's header, under the review that sent it.
    """
    replies: set[Hashable] = set()
    for _, thread in group_threads(placed):
        bylines = [item for item in thread if item.block.rule.kind == "byline"]
        keys = [(thread[0].block.text, *_comment_key(byline)) for byline in bylines]
        if keys and keys[0] in replies:
            repeats = [byline for byline, key in zip(bylines, keys, strict=True) if key in replies]
            yield from thread if len(repeats) == len(bylines) else repeats
        replies.update(keys[1:])


def _comment_key(byline: Item) -> tuple[str | None, ...]:
    """Return a comment's author, time and text, as a key for finding copies of it."""
    words = (text.text for text in byline.texts if text.rule in _OWN_WORDS)
    return byline.login, byline.sentence.time.when, *words


def _hidden_notes(page: ClassifiedPage, items: list[Item]) -> dict[Block, str]:
    """Return a note such as `hidden as spam` for each minimized comment, keyed by its byline or notice."""
    bylines = {id(item.minimized): item.block for item in items if item.minimized}
    marks = {}
    for block in page.all(Rule.MINIMIZED):
        notice = block.fact_as(Minimized)
        if id(notice) in bylines or not notice.is_stock_notice:
            marked = bylines.get(id(notice), block)
            marks[marked] = f"hidden as {notice.reason}" if notice.reason else "hidden"
    return marks
