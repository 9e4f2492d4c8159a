"""A timeline's blocks grouped into items: each byline or event with its badges, text and reactions."""

import msgspec

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.facts import Badges, Minimized, Reactions, Sentence
from prscrape.classify.rules import Rule

_STARTS_AN_ITEM = ("byline", "event", "commit", "thread", "code", "file")
# Chrome that has no fact, but whose presence marks an item's start or a thread's state.
_MEANINGFUL_CHROME = frozenset((Rule.ITEM, Rule.RESOLVE_BUTTON, Rule.UNRESOLVE_BUTTON))


class Item(msgspec.Struct):
    """The first block of a timeline item, with the badges, text and reactions that belong to it."""

    block: Block  # the byline, event, commit, thread, code or file that it starts with
    badges: list[str] = []
    minimized: Minimized | None = None  # the notice above it
    texts: list[Block] = []
    reactions: list[tuple[str, int]] = []
    is_resolved: bool | None = None  # as a button below it says of its thread

    @property
    def sentence(self) -> Sentence:
        """The actor, verb and time of a byline or an event."""
        return self.block.fact_as(Sentence)

    @property
    def login(self) -> str | None:
        """The login of the sentence's actor, if it has one."""
        return self.sentence.actor.login if self.sentence.actor else None


class Items(msgspec.Struct):
    """A page's items, and whether the page hides the text of some comments."""

    items: list[Item]  # the first is a placeholder, which holds any text above the first real item
    has_folded_comments: bool = False  # whose notice is in the dump, but not their text
    has_withheld_comments: bool = False  # `Sign in to view`


def group_items(page: ClassifiedPage) -> Items:
    """Group the page's blocks into items, in page order."""
    result = Items([Item(page.text.block(Rule.ITEM, 0, 0))])
    item = result.items[0]
    badges_above: list[str] = []
    notice: Minimized | None = None
    is_below_byline = False
    for block in page.blocks:
        rule, kind = block.rule, block.rule.kind
        if kind != "chrome":
            # A minimized comment has the byline of an inline one.
            if notice and rule is not Rule.INLINE_BYLINE:
                result.has_folded_comments, notice = True, None
            if kind in _STARTS_AN_ITEM:
                item = Item(block, badges_above if kind == "byline" else [], notice)
                result.items.append(item)
            elif kind == "written" and rule is not Rule.COMMIT_MESSAGE:
                item.texts.append(block)
            badges_above, notice, is_below_byline = [], None, kind == "byline"
            continue
        match block.fact:
            case None if rule not in _MEANINGFUL_CHROME:
                pass
            case None if rule is Rule.ITEM:
                is_below_byline = False
            case None:
                item.is_resolved = rule is Rule.UNRESOLVE_BUTTON
            case Badges(words):
                is_its_own = is_below_byline or block.first_line.role == "badge"
                (item.badges if is_its_own else badges_above).extend(words)
            case Reactions(counts):
                item.reactions += counts
            case Minimized(is_loaded=True):
                notice = block.fact
            case Minimized(is_stock_notice=False):
                result.has_withheld_comments = True
    return result
