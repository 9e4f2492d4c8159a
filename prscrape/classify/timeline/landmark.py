"""The types that the table of landmarks is built from."""

from collections.abc import Callable, Collection

import msgspec

from prscrape.classify.blocks import Block
from prscrape.classify.dialect import Dialect
from prscrape.classify.phrases.lookup import Index
from prscrape.classify.rules import Rule
from prscrape.classify.timeline.position import EVERYWHERE, Context, Position
from prscrape.classify.wording import Wording
from prscrape.readers.lines import Role

Find = Callable[[Position], Block | None]
Test = Callable[[Position, Block], bool]


class Cue(msgspec.Struct, frozen=True):
    """Cheap tests that let most lines skip a landmark's full match.

    A line must pass one of them. Words are compared by their start.
    """

    first_word: Collection[str] = ()
    second_word: Collection[str] = ()  # taken from the next line if this line is a single word
    anywhere: Collection[str] = ()  # in the line
    pattern: str = ""  # a wording that matches at the line's start; costs one search of the page
    link: Collection[str] = ()  # part of the target of a Markdown link on its line
    roles: tuple[Role, ...] = ()  # the only test that applies to a line marked as written by a person
    first_line: bool = False  # directly below the last landmark


class Finder(msgspec.Struct, frozen=True):
    """A function that matches a landmark at the current line, with the cue for when to call it."""

    cue: Cue
    find: Find


def finder(cue: Cue) -> Callable[[Find], Finder]:
    """Return a decorator that turns a matching function into a `Finder` with this cue."""
    return lambda find: Finder(cue, find)


def with_role(role: Role, rule: Rule) -> Finder:
    """Return a finder for any line to which markup gave this role."""
    return Finder(Cue(roles=(role,)), lambda at: at.page.block(rule, at.line))


def worded(wording: str, rule: Rule) -> Finder:
    """Return a finder for whole lines that match a wording.

    The wording must start with literal text, as in the tables of phrases.
    """
    whole_lines = Wording(rf"(?:{wording})\n")

    def find(at: Position) -> Block | None:
        found = at.page.match(whole_lines, at.line)
        return found.block(rule) if found else None

    return Finder(Cue(first_word=Index([(wording, rule)]).first_words), find)


class Landmark(msgspec.Struct, frozen=True, eq=False):
    """A rule that recognises the start of a timeline item, or chrome that interrupts a comment."""

    name: str
    find: Finder
    example: str  # part of a timeline or a diff, as text, Markdown or HTML
    gives: Rule  # the rule of the block that is found in the example
    # The context of the lines below a match. None keeps the current one, so that a comment continues.
    opens: Context | Callable[[Position, Block], Context | None] | None = "between-items"
    within: frozenset[Context] = EVERYWHERE  # the contexts in which the landmark is tried
    needs: tuple[Test, ...] = ()  # a match must pass all of these
    vouched_by: tuple[Test, ...] = ()  # and at least one of these, if there are any
    unless: tuple[Test, ...] = ()  # vetoes: any one rejects the match, and `explain` prints its name
    dialects: Callable[[Dialect], bool] | None = None  # selects the dialects in which it is tried
    in_timeline: bool = True
    in_diff: bool = False
