"""The recognition of one item in two formats that word it differently, as in these two lines:

    See <details><summary>the log</summary>…</details> and https://github.com/o/r/pull/7#issuecomment-12
    See the log and #7 (comment)

The comparison errs towards "not the same": a comment listed twice is better than one that is lost.
"""

import re
from collections.abc import Hashable
from typing import NamedTuple

from prscrape import model
from prscrape.query.merge.values import day_number

_LINK_TO_AN_ISSUE = r"https?://[^\s/]++/[^\s/]++/[^\s/]++/(?:pull|issues)/(\d++)[^\s)]*+"
_ADDED_TO_A_LINK = r"\s\((?:comment|review|files|commits)\)"
_COMMIT_ID = r"\b([0-9a-f]{7})[0-9a-f]++\b"
# The pieces of a Markdown body that a text dump may lack.
_LOST_IN_TEXT = "|".join((
    r"(?ms)</summary>(?:(?!</?details|</summary).)*+",  # folded content
    r"!\[[^\[\]]*+\]|\]\([^()]*+\)|https?://\S++",  # images and addresses
    r"<[^<>]*+>|```\w*+|^[> ]*+\d++\.\s",  # tags, a fence's language and a list's numbers
))  # fmt: skip
_TOLERANCE = 0.1


class Likeness(NamedTuple):
    """The features by which an item is compared with one from a dump of another format."""

    group: Hashable  # only items of one group can be the same
    day: int | None
    facts: tuple[Hashable | None, ...] = ()  # values that must be equal where both items have them
    seen: frozenset[str] = frozenset()  # the words that every format shows
    written: frozenset[str] = frozenset()  # all words, including those in markup and folded content

    def resembles(self, other: "Likeness") -> bool:
        """Decide whether two items have about the same day and words, and no facts that conflict."""
        # One format has the day in UTC, and the other in the reader's zone.
        if self.day and other.day and abs(self.day - other.day) > 1:
            return False
        if any(a and b and a != b for a, b in zip(self.facts, other.facts, strict=True)):
            return False
        return self._is_found_in(other) and other._is_found_in(self)

    def _is_found_in(self, other: "Likeness") -> bool:
        """Decide whether the other item has nearly all of this item's visible words.

        A bot's reports differ in little but their numbers and commit ids, so those must all be there.
        """
        absent = self.seen - other.written
        return len(absent) <= _TOLERANCE * len(self.seen) and all(word.isalpha() for word in absent)


def likeness(item: object) -> Likeness | None:
    """Return the features of a remark, thread or event, or None if the item cannot be compared."""
    match item:
        case model.Comment(author=model.Actor(login=login)):
            return _remark_likeness(login, item.created_at, item.body)
        case model.Review(author=model.Actor(login=login)):
            return _remark_likeness((login, item.state), item.submitted_at, item.body)
        case model.ReviewThread(comments=[model.Comment(author=model.Actor(login=login)) as first, *_]):
            return _remark_likeness((login, file_name(item)), first.created_at, first.body)
        case model.Event() if day := day_number(item.created_at):
            return Likeness(item.type, day, _facts(item))
    return None


def _facts(item: model.Event) -> tuple[Hashable | None, ...]:
    commit = item.commit or item.after_commit
    return (
        *(item.actor and item.actor.login, commit and commit.oid[:7], item.source and item.source.number),
        *(item.state, item.current, tuple(item.subjects), _exact_time(item.created_at)),
    )


def have_the_same_words(one: str, other: str) -> bool:
    """Decide whether each of two bodies has all the visible words of the other."""
    a, b = (_remark_likeness(None, None, body) for body in (one, other))
    return a.seen <= b.written and b.seen <= a.written


def file_name(thread: model.ReviewThread) -> str:
    """Return the name of a thread's file without its folders, which some tabs shorten."""
    return (thread.path or "").rpartition("/")[2]


def before_any_suggestion(body: str | None) -> str:
    """Return a body up to its first suggested change, where a text dump also has the old lines."""
    return re.split("```suggestion|Suggested change", body or "", maxsplit=1)[0]


def _remark_likeness(group: Hashable, time: str | None, body: str | None) -> Likeness:
    """Build the `Likeness` of a remark from its time and body."""
    body = re.sub(_ADDED_TO_A_LINK, "", before_any_suggestion(body))
    seen = re.sub(_LOST_IN_TEXT, " ", re.sub(_LINK_TO_AN_ISSUE, r"#\1", body))
    return Likeness(group, day_number(time), (_exact_time(time),), _words(seen), _words(body))


def _words(text: str) -> frozenset[str]:
    """Return the words of a text, with commit ids cut to seven characters."""
    return frozenset(re.findall(r"[^\W_]+", re.sub(_COMMIT_ID, r"\1", text)))


def _exact_time(time: str | None) -> str | None:
    """Return an ISO time if it has a time of day, or else None."""
    return time if time and "T" in time else None
