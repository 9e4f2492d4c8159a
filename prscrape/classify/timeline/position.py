"""The state of the walk down a timeline, which is all that a landmark's finder and tests can see."""

from typing import Literal, get_args

import msgspec

from prscrape.classify.blocks import Block
from prscrape.classify.dialect import Dialect
from prscrape.classify.page_text import PageText
from prscrape.classify.rules import Rule
from prscrape.classify.values import Account

# The context says how to classify the lines below a landmark, unless they belong to the next landmark.
Context = Literal[
    "between-items",  # no text is expected here
    "references",  # the issues that mention this pull request
    "reason",  # why a review was dismissed
    "body",  # a comment
    "message",  # the rest of a commit message
    "hunk",  # the code that a thread is about
    "diff",  # a file's code; replaces "between-items" on a Files tab
    "no-byline",  # a comment below code, whose byline was lost
    "last-text",  # below the page's last notices, where an article extractor puts the description
]
EVERYWHERE: frozenset[Context] = frozenset(get_args(Context))
OUTSIDE_TEXT: frozenset[Context] = frozenset(("between-items", "references", "reason"))
IN_TEXT = EVERYWHERE - OUTSIDE_TEXT


class Position(msgspec.Struct):
    """The current line of the walk, and what has been found above it. The walk updates it in place."""

    page: PageText
    dialect: Dialect
    is_diff: bool
    line: int
    undecided: int  # the first line below the last landmark
    context: Context
    last: Block  # the last block that is not chrome
    item: Block  # the last byline, event, commit or thread
    reviewer: Account | None = None  # of the review that this line is in
    in_review: bool = False  # below a review's sentence, where its threads stand
    bylines_have_avatars: bool = False  # whether a comment's byline above had an avatar or a link

    @property
    def words(self) -> str:
        """The text of the current line."""
        return self.page.words[self.line]

    @property
    def above(self) -> range:
        """The lines between the last landmark and this one."""
        return range(self.undecided, self.line)

    @property
    def is_first(self) -> bool:
        """Whether this line directly follows the last landmark."""
        return self.line == self.undecided

    @property
    def is_below_byline(self) -> bool:
        """Whether this line is in the body of a comment that has a byline."""
        return self.context == "body" and self.last.rule.kind == "byline"

    @property
    def is_in_thread(self) -> bool:
        """Whether this line is in the body of an inline comment."""
        return self.context == "body" and self.last.rule is Rule.INLINE_BYLINE

    @property
    def opens_a_comment(self) -> bool:
        """Whether nothing but chrome stands between a comment's byline and this line."""
        return self.is_below_byline and self.is_first
