"""The pairing of the items that two dumps' lists have in common.

Only HTML gives ids and exact times, so an item has several keys, the most reliable first. Two items are the
same if the first key that both have is equal.
"""

import re
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Hashable
from typing import TypeVar

from prscrape import model
from prscrape.query.merge.likeness import Likeness, before_any_suggestion, file_name, likeness
from prscrape.query.merge.values import bare_words

T = TypeVar("T")
Keys = tuple[Hashable | None, ...]

_MOST_COMPARED = 20


def align(
    old: list[T], new: list[T], *, by_likeness: bool, by_author: bool
) -> list[tuple[T | None, T | None]]:
    """Return every item of both lists once, as `(old, new)` pairs in an order that fits both lists.

    An item that is in one list only is paired with None. Items are matched by their keys first. With
    `by_likeness` the rest are matched by similar words, and then with `by_author` by author and order.
    """
    twins: list[int | None] = [None] * len(new)
    _find_twins(list(map(_keys, old)), list(map(_keys, new)), twins)
    if by_likeness and None in twins:
        _find_lookalikes(old, new, twins)
    if by_author:
        _find_twins(list(map(_author_keys, old)), list(map(_author_keys, new)), twins)
    added_before: dict[int, list[T]] = {}
    added: list[T] = []
    for item, position in zip(new, twins, strict=True):
        if position is None:
            added.append(item)
        else:
            added_before[position], added = added, []
    twin_at = dict(zip(twins, new, strict=True))
    pairs: list[tuple[T | None, T | None]] = []
    for position, item in enumerate(old):
        pairs += [(None, other) for other in added_before.get(position, [])]
        pairs.append((item, twin_at.get(position)))
    return pairs + [(None, other) for other in added]


def _find_twins(old: list[Keys], new: list[Keys], twins: list[int | None]) -> None:
    """Fill in `twins` with the position of the old item that matches each new one, best key first."""
    if not new:
        return
    for rank in range(len(new[0])):
        taken = set(twins)
        # The unmatched old items, grouped by this key and then by which of the better keys they have.
        free: defaultdict[Hashable, defaultdict[int, deque[int]]] = defaultdict(lambda: defaultdict(deque))
        for position, keys in enumerate(old):
            if position not in taken and keys[rank] is not None:
                free[keys[rank]][_presence_mask(keys[:rank])].append(position)
        for index, keys in enumerate(new):
            if twins[index] is None and keys[rank] in free:
                # Two items that both have a better key differ in it, or they would be matched by now.
                better = _presence_mask(keys[:rank])
                queues = [queue for has, queue in free[keys[rank]].items() if queue and not has & better]
                if queues:
                    twins[index] = min(queues, key=lambda queue: queue[0]).popleft()


def _presence_mask(keys: Keys) -> int:
    """Return a bit mask of the keys that are not None."""
    return sum(1 << rank for rank, key in enumerate(keys) if key is not None)


def _find_lookalikes(old: list[T], new: list[T], twins: list[int | None]) -> None:
    """Fill in `twins` for the unmatched new items that resemble an unmatched old one.

    Both lists are in page order, so the search covers only a few items after the previous match.
    """
    taken = set(twins)
    free: defaultdict[Hashable, list[tuple[int, Likeness]]] = defaultdict(list)
    for position, item in enumerate(old):
        if position not in taken and (look := likeness(item)):
            free[look.group].append((position, look))
    previous = -1
    for index, item in enumerate(new):
        if twins[index] is None and (look := likeness(item)):
            start = bisect_left(free[look.group], previous, key=lambda pair: pair[0])
            for position, other in free[look.group][start : start + _MOST_COMPARED]:
                if position not in taken and look.resembles(other) and not _have_ids(old[position], item):
                    twins[index] = position
                    taken.add(position)
                    break
        if (twin := twins[index]) is not None:
            previous = twin


def _have_ids(*items: object) -> bool:
    return all(_keys(item)[0] is not None for item in items)


def _keys(item: object) -> Keys:
    """Return the keys that identify an item, the most reliable first. A key that is not shown is None."""
    match item:
        case model.Comment(author=author, body=body):
            return _id_in_url(item.url), _time_key(author, item.created_at), _text_key(author, body)
        case model.Review(author=author, body=body):
            return (
                _id_in_url(item.url),
                _time_key(author, item.submitted_at),
                (item.state, _text_key(author, body)),
            )
        case model.ReviewThread():
            return _thread_keys(item)
        case model.Event():
            return _event_keys(item)
        case model.Commit():
            return item.oid[:7] if item.oid else None, item.message_headline
        case model.Check():
            return item.event and (item.workflow_name, item.name, item.event), (item.workflow_name, item.name)
        case model.Reference():
            return item.url, item.number, item.title
        case model.Trailer() | model.CommitTrailer():
            return item.email and (item.key, item.email), (item.key, item.name)
        case model.Reviewer():
            return (item.login or item.slug,)
        case model.Actor(login=name) | model.Label(name=name) | model.File(path=name):
            return (name,)
        case model.ReactionGroup():
            return (item.content,)
    return (repr(item),)  # any other item must be equal in every field; a record cannot be hashed


def _author_keys(item: object) -> Keys:
    """Return a key that identifies a remark or thread by little more than its author."""
    match item:
        case model.Comment(author=model.Actor(login=login)):
            return (login,)
        case model.Review(author=model.Actor(login=login)):
            return ((login, item.state),)
        case model.ReviewThread(comments=[first, *_]):
            return ((file_name(item), _author_keys(first)),)
    return (None,)


def _thread_keys(thread: model.ReviewThread) -> Keys:
    name = file_name(thread)
    if not thread.comments:
        return None, None, (name, thread.is_resolved)
    first = thread.comments[0]
    return _id_in_url(first.url), (name, _text_key(first.author, first.body)), (name, thread.is_resolved)


def _event_keys(event: model.Event) -> Keys:
    commit = event.commit or event.after_commit
    actor = event.actor.login if event.actor else None
    source = event.source.number if event.source else None
    what = (event.type, commit.oid[:7] if commit else actor, *event.subjects, event.current, source)
    moment = _time_key(event.actor, event.created_at)
    return moment and (what, moment), (what, event.state)


def _id_in_url(url: str | None) -> str | None:
    """Return the id in a comment's URL, which ends in `#discussion_r7` on one tab and `#r7` on another."""
    found = re.search(r"#[\w-]*?(?<!\d)(\d+)$", url or "")
    return found[1] if found else None


def _time_key(author: model.Actor | None, time: str | None) -> Hashable | None:
    """Return a key of the author and the exact time, or None if either is not shown."""
    return (author.login, time) if author and time and "T" in time else None


def _text_key(author: model.Actor | None, body: str | None) -> Hashable:
    """Return a key of the author and the text without its markup."""
    return author.login if author else None, bare_words(before_any_suggestion(body))
