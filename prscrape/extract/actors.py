"""Actors made from logins. A login is a bot everywhere if any mention of it has a bot badge."""

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import Sentence
from prscrape.classify.values import Account
from prscrape.model import Actor

# GitHub's own bots, which a header or an avatar names without a badge.
_ALWAYS_BOTS = frozenset(("dependabot", "github-actions", "Copilot", "github-merge-queue"))


class Actors:
    """A maker of `Actor`s that knows which of a page's logins are bots."""

    def __init__(self, page: ClassifiedPage) -> None:
        actors = (block.fact.actor for block in page.blocks if isinstance(block.fact, Sentence))
        self._bots = _ALWAYS_BOTS.union(actor.login for actor in actors if actor and actor.has_bot_badge)

    def named(self, name: str, href: str = "") -> Actor:
        """Return the actor for a name written as `x`, `@x` or `x[bot]`."""
        login = name.removeprefix("@").removesuffix("[bot]")
        return Actor(login, name.endswith("[bot]") or "/apps/" in href or login in self._bots)

    def of(self, account: Account | None) -> Actor | None:
        """Return the actor for an account that the classifier read, or None if there is none."""
        if account is None:
            return None
        name = f"{account.login}[bot]" if account.has_bot_badge else account.login
        return self.named(name, account.href)
