"""What a row of the table of landmarks is made of."""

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
    """What a line must have, any one of these, to be worth a finder's look. Words count by their start."""

    first_word: Collection[str] = ()
    second_word: Collection[str] = ()  # which is on the next line if this one has only one
    anywhere: Collection[str] = ()  # in the line
    pattern: str = ""  # a wording that matches at its start. Each costs a search of the page.
    link: Collection[str] = ()  # part of the target of a Markdown link on its line
    roles: tuple[Role, ...] = ()  # a line that a person wrote is looked at only for its role
    first_line: bool = False  # directly below the last landmark


class Finder(msgspec.Struct, frozen=True):
    cue: Cue
    find: Find


def finder(cue: Cue) -> Callable[[Find], Finder]:
    return lambda find: Finder(cue, find)


def with_role(role: Role, rule: Rule) -> Finder:
    """Finds a line to which markup gave a role."""
    return Finder(Cue(roles=(role,)), lambda at: at.page.block(rule, at.line))


def worded(wording: str, rule: Rule) -> Finder:
    """Finds whole lines by a wording, which starts with literal text as in the tables of phrases."""
    whole_lines = Wording(rf"(?:{wording})\n")

    def find(at: Position) -> Block | None:
        found = at.page.match(whole_lines, at.line)
        return found.block(rule) if found else None

    return Finder(Cue(first_word=Index([(wording, rule)]).first_words), find)


class Landmark(msgspec.Struct, frozen=True, eq=False):
    name: str
    find: Finder
    example: str  # part of a timeline or a diff, as text, Markdown or HTML
    gives: Rule  # the rule of the block that it finds there
    # What the lines below it are. None leaves that as it was, so that a comment goes on.
    opens: Context | Callable[[Position, Block], Context | None] | None = "between-items"
    within: frozenset[Context] = EVERYWHERE
    needs: tuple[Test, ...] = ()  # all of these
    vouched_by: tuple[Test, ...] = ()  # any of these
    unless: tuple[Test, ...] = ()  # vetoes, which `explain` names
    dialects: Callable[[Dialect], bool] | None = None  # those in which it is looked for at all
    in_timeline: bool = True
    in_diff: bool = False
