"""A record while the extractors fill it in."""

from collections import defaultdict

from prscrape.classify import ClassifiedPage
from prscrape.classify.tape import Block
from prscrape.lines import Embedded
from prscrape.model import Actor, Event, Page, PageWarning, PullRequest

# GitHub's own bots, which a header or an avatar names without a badge.
_ALWAYS_BOTS = frozenset(("dependabot", "github-actions", "Copilot", "github-merge-queue"))
_BELOW_THE_TIMELINE = (
    "merge-box", "sign-in-prompt", "comment-box", "assignees-heading", "suggestion-notices", "footer",
)  # fmt: skip


class Draft:
    def __init__(self, page: ClassifiedPage) -> None:
        self.page = page
        self.record = PullRequest(page=Page(format=page.dump.format, tab=page.tab, warnings=[*page.dump.warnings]))
        self.embedded = Embedded()  # the page's, once it is known to be about this pull request
        self.shown: set[str] = set()  # paths that are empty because there is nothing, not for lack of a page
        self.timeline: list[tuple[int, Event]] = []  # each with its line
        self.file_paths: dict[int, str] = {}  # by the line of the file's head
        self.has_description = False  # with its head, so the timeline is there from its start
        self.is_lossy = False  # an article extractor has dropped the heads of comments
        self._by_rule: defaultdict[str, list[Block]] = defaultdict(list)
        self._bots = set(_ALWAYS_BOTS)
        for block in page.blocks:
            self._by_rule[block.rule].append(block)
            if block.kind in ("head", "event") and block.matches and block.get("bot"):
                self._bots.add(block.get("login") or "")

    def blocks(self, rule: str) -> list[Block]:
        return self._by_rule.get(rule, [])

    def first(self, rule: str) -> Block | None:
        return next(iter(self.blocks(rule)), None)

    def has(self, *rules: str) -> bool:
        return any(rule in self._by_rule for rule in rules)

    @property
    def reaches_the_end(self) -> bool:
        """Whether the dump goes on to what stands below the timeline."""
        last = max((line for line, _ in self.timeline), default=0)
        return any(block.start > last for rule in _BELOW_THE_TIMELINE for block in self.blocks(rule))

    def doubt(self, *paths: str) -> None:
        """Notes that these paths are cut short or inexact."""
        self.record.page.partial += [path for path in paths if path not in self.record.page.partial]

    def warn(self, code: str, message: str) -> None:
        self.record.page.warnings.append(PageWarning(code, message))

    def actor(self, name: str, href: str = "") -> Actor:
        """The actor behind `x`, `@x` or `x[bot]`."""
        login = name.removeprefix("@").removesuffix("[bot]")
        return Actor(login, name.endswith("[bot]") or "/apps/" in href or login in self._bots)

    def actor_of(self, block: Block) -> Actor | None:
        """Whom a sentence is about."""
        login = block.get("login")
        if login is None:
            return None
        is_bot = block.get("bot") is not None or login in _ALWAYS_BOTS
        if block.kind not in ("head", "event"):  # a header has no badges
            is_bot = is_bot or login in self._bots
        return Actor(login, is_bot or "/apps/" in block.lines_of("login")[0].href)

    def absolute(self, href: str) -> str | None:
        """A link's full address. A mirror's rewritten links have none."""
        if href.startswith(("https://", "http://")):
            return href
        return self.origin + href if href.startswith("/") and self.origin else None

    @property
    def origin(self) -> str:
        dump = self.page.dump
        scheme, _, rest = dump.url.partition("://")
        host = dump.host or (rest.partition("/")[0] if "/pull/" in rest or dump.format == "html" else "")
        return f"{scheme if rest.startswith(host) and host and rest else 'https'}://{host or 'github.com'}"

    def link_to(self, anchor: str) -> str | None:
        """The address of a comment or event on this page."""
        return f"{self.record.url}#{anchor}" if self.record.url and anchor else None
