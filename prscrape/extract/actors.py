"""Who is a bot. The page may say so beside one mention of a login, and not beside another."""

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import Sentence
from prscrape.classify.values import Account
from prscrape.model import Actor

# GitHub's own bots, which a header or an avatar names without a badge.
_ALWAYS_BOTS = frozenset(("dependabot", "github-actions", "Copilot", "github-merge-queue"))


class Actors:
    def __init__(self, page: ClassifiedPage) -> None:
        actors = (block.fact.actor for block in page.blocks if isinstance(block.fact, Sentence))
        self._bots = _ALWAYS_BOTS.union(actor.login for actor in actors if actor and actor.has_bot_badge)

    def named(self, name: str, href: str = "") -> Actor:
        """The actor behind `x`, `@x` or `x[bot]`."""
        login = name.removeprefix("@").removesuffix("[bot]")
        return Actor(login, name.endswith("[bot]") or "/apps/" in href or login in self._bots)

    def of(self, account: Account | None) -> Actor | None:
        return self.named(account.login + "[bot]" * account.has_bot_badge, account.href) if account else None
