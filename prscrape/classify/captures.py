"""Reads the named groups of a wording's match as typed values."""

import re
from typing import Literal

from prscrape.classify.blocks import Block, join_nodes
from prscrape.classify.facts import Fact
from prscrape.classify.joined_lines import JoinedLines
from prscrape.classify.rules import Rule
from prscrape.classify.values import Account, Count, Moment, Passage, count, day, utc, without_shown_time
from prscrape.readers.lines import Line

# The names that a group may have. A test checks every wording against them.
Group = Literal[
    # who and when
    "login", "avatar", "bot", "mannequin", "time", "authors",
    # of an event
    "subjects", "removed", "titles", "plural", "self", "passive", "text", "review",
    "ref", "owner", "previous", "commit", "before", "after", "count",
    # of the header and the repository
    "title", "number", "state", "verb", "from", "additions", "deletions", "comments", "commits", "checks",
    "files",
    "base", "base_owner", "base_repository", "head", "head_owner", "head_repository",
    "name", "repository", "visibility", "flavour", "issues", "pulls",
    # of commits, threads, checks and notices
    "oid", "subject", "more", "signature", "path", "first", "last", "outdated", "resolved",
    "result", "required", "duration", "awaited", "pending", "notes", "emoji", "threads", "unloaded", "stock",
    "total",
]  # fmt: skip

_NO_TIME = Moment()


def moment_of(time: Line) -> Moment:
    """Return the time of a line that markup marks as a time."""
    return Moment(utc(time.timestamp) or day(time.text), time.text, time.href)


class Captures:
    """The named groups of one match, or of several that follow each other.

    If several matches have a group of the same name, the first counts.
    """

    __slots__ = ("_by_group", "_page", "matches")

    def __init__(self, page: JoinedLines, *matches: re.Match[str]) -> None:
        self._page, self.matches = page, matches
        self._by_group: dict[str, re.Match[str]] = {}
        for match in reversed(matches):
            if match.lastindex:
                for name, text in match.groupdict().items():
                    if text is not None:
                        self._by_group[name] = match

    @property
    def start(self) -> int:
        """The first line that the matches touch."""
        return self._page.line_at(self.matches[0].start())

    @property
    def stop(self) -> int:
        """The first line after the matches."""
        return self._page.line_from(self.matches[-1].end())

    def block(self, rule: Rule, fact: Fact | None = None) -> Block:
        """Return a block of the lines that the matches touch."""
        return Block(self._page.lines, rule, self.start, self.stop, fact)

    def has(self, group: Group) -> bool:
        """Decide whether a group took part in a match."""
        return group in self._by_group

    def span(self, group: Group) -> tuple[int, int]:
        """Return a group's start and end offsets in the page's text."""
        return self._by_group[group].span(group)

    def text(self, group: Group) -> str | None:
        """Return a group as one line of text, or None if it did not match."""
        if group not in self._by_group:
            return None
        text = self._by_group[group][group]
        return text if text.isprintable() else join_nodes(self._page.pieces(*self.span(group))) or None

    def lines(self, group: Group) -> list[Line]:
        """Return the lines that a group touches."""
        whole = self._by_group[group][group] if group in self._by_group else ""
        if not (text := whole.strip(" \n")):
            return []
        first = self._page.line_at(self.span(group)[0] + whole.startswith("\n"))
        return self._page.lines[first : first + text.count("\n") + 1]

    def count(self, group: Group) -> Count | None:
        """Parse a group as a counter, which may be rounded."""
        text = self.text(group)
        return count(text[:20]) if text else None

    def number(self, group: Group) -> int | None:
        """Parse a group as a plain number."""
        counted = self.count(group)
        return counted.value if counted else None

    def passage(self, group: Group) -> Passage | None:
        """Return a group as free text, with the labels and logins that markup shows in it."""
        text = self.text(group)
        if text is None:
            return None
        labels = tuple(line.text for line in self.lines(group) if line.role == "label")
        logins = tuple(line.text for line in self.lines(group) if line.is_login)
        return Passage(text, tuple(self._page.pieces(*self.span(group))), labels, logins)

    def commit_id(self, group: Group) -> str | None:
        """Return a group as a commit's id, in full if its link has the full id."""
        short = self.text(group)
        href = self.lines(group)[0].href if short else ""
        full = re.search(r"/commits?/([0-9a-f]{40})", href) if href else None
        return full[1] if short and full and full[1].startswith(short) else short

    def account(self) -> Account | None:
        """Return the account that the group `login` names, with its badges."""
        login = self.text("login")
        if login is None:
            return None
        return Account(login, self.has("bot"), self._line_of("login").href, self.has("mannequin"))

    def moment(self) -> Moment:
        """Return the time in the group `time`, or an empty `Moment`."""
        words = self.text("time")
        if words is None:
            return _NO_TIME
        line, words = self._line_of("time"), without_shown_time(words)
        return Moment((line.timestamp and utc(line.timestamp)) or day(words), words, line.href)

    def _line_of(self, group: Group) -> Line:
        return self._page.lines[self._page.line_at(self._by_group[group].start(group))]
