"""Finding the same item in two dumps' lists.

Only HTML gives ids and exact times, so an item has several marks, the surest first. Two items are the
same if the first mark that both have is equal.
"""

import re
from collections import defaultdict
from collections.abc import Hashable
from typing import TypeVar

from prscrape import model
from prscrape.query.merge.values import bare_words

T = TypeVar("T")
Marks = tuple[Hashable | None, ...]


def align(old: list[T], new: list[T], *, by_author: bool) -> list[tuple[T | None, T | None]]:
    """Every item of either list once, beside its twin or None, in an order that fits both.

    With `by_author`, the remarks that are then left over pair up by who made them, in order.
    """
    twins: list[int | None] = [None] * len(new)
    for marks in (_marks, _author_marks) if by_author else (_marks,):
        _find_twins(list(map(marks, old)), list(map(marks, new)), twins)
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


def _find_twins(old: list[Marks], new: list[Marks], twins: list[int | None]) -> None:
    """Fill in, for each new item, the position of the same old one. Sure marks get their pick first."""
    for rank in range(len(new[0]) if new else 0):
        taken = set(twins)
        free = defaultdict(list)
        for position, marks in enumerate(old):
            if position not in taken and marks[rank] is not None:
                free[marks[rank]].append(position)
        for index, marks in enumerate(new):
            candidates = free[marks[rank]] if twins[index] is None else []
            twin = next((at for at in candidates if _same(old[at], marks)), None)
            if twin is not None:
                candidates.remove(twin)
                twins[index] = twin


def _same(old: Marks, new: Marks) -> bool:
    return next(a == b for a, b in zip(old, new, strict=True) if a is not None and b is not None)


def _marks(item: object) -> Marks:
    match item:
        case model.Comment(author=author, body=body):
            return _anchor(item.url), _moment(author, item.created_at), _saying(author, body)
        case model.Review(author=author, body=body):
            return _anchor(item.url), _moment(author, item.submitted_at), (item.state, _saying(author, body))
        case model.ReviewThread():
            return _thread_marks(item)
        case model.Event():
            return _event_marks(item)
        case model.Commit():
            return item.oid[:7] if item.oid else None, item.message_headline
        case model.Check():
            return (item.workflow_name, item.name) if item.workflow_name else None, item.name or ""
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
    return (item,)


def _author_marks(item: object) -> Marks:
    match item:
        case model.Comment(author=model.Actor(login=login)):
            return (login,)
        case model.Review(author=model.Actor(login=login)):
            return ((login, item.state),)
        case model.ReviewThread(comments=[first, *_]):
            return ((_file_name(item), _author_marks(first)),)
    return (None,)


def _file_name(thread: model.ReviewThread) -> str:
    """GitHub shortens a long path from the left, so only its end is the same on every tab."""
    return (thread.path or "").rpartition("/")[2]


def _thread_marks(thread: model.ReviewThread) -> Marks:
    name = _file_name(thread)
    if not thread.comments:
        return None, None, (name, thread.is_resolved)
    first = thread.comments[0]
    return _anchor(first.url), (name, _saying(first.author, first.body)), (name, thread.is_resolved)


def _event_marks(event: model.Event) -> Marks:
    commit = event.commit or event.after_commit
    actor = event.actor.login if event.actor else None
    source = event.source.number if event.source else None
    what = (event.type, commit.oid[:7] if commit else actor, *event.subjects, event.current, source)
    moment = _moment(event.actor, event.created_at)
    return moment and (what, moment), (what, event.state)


def _anchor(url: str | None) -> str | None:
    """A comment is `#discussion_r7` on one tab and `#r7` on another."""
    found = re.search(r"#[\w-]*?(?<!\d)(\d+)$", url or "")
    return found[1] if found else None


def _moment(author: model.Actor | None, time: str | None) -> Hashable | None:
    return (author.login, time) if author and time and "T" in time else None


def _saying(author: model.Actor | None, body: str | None) -> Hashable:
    """Up to any suggestion, of which a text dump also has the old lines."""
    words = re.split("```suggestion|Suggested change", body or "", maxsplit=1)[0]
    return author.login if author else None, bare_words(words)
