"""A record while the extractors fill it in."""

from collections import defaultdict

from prscrape.classify import ClassifiedPage
from prscrape.classify.tape import Block
from prscrape.extract.values import count
from prscrape.model import Actor, Event, Page, PageWarning, PullRequest, Review
from prscrape.readers.lines import Embedded

# GitHub's own bots, which a header or an avatar names without a badge.
_ALWAYS_BOTS = frozenset(("dependabot", "github-actions", "Copilot", "github-merge-queue"))
_BELOW_THE_TIMELINE = (
    "merge-box", "sign-in-prompt", "comment-box", "assignees-heading", "suggestion-notices", "footer",
)  # fmt: skip


class Draft:
    def __init__(self, page: ClassifiedPage) -> None:
        self.page = page
        self.record = PullRequest(
            page=Page(format=page.dump.format, tab=page.tab, warnings=[*page.dump.warnings])
        )
        self.embedded = Embedded()  # the page's, once it is known to be about this pull request
        self.shown: set[str] = set()  # paths that are empty because there is nothing, not for lack of a page
        self.timeline: list[tuple[int, Event]] = []  # each with its line
        self.verdicts: defaultdict[str, dict[str, Review]] = defaultdict(
            dict
        )  # undismissed, by login and anchor
        self.has_description = False  # with its head, so the timeline is there from its start
        self._by_rule: defaultdict[str, list[Block]] = defaultdict(list)
        self._bots = set(_ALWAYS_BOTS)
        for block in page.blocks:
            self._by_rule[block.rule].append(block)
            if block.kind in ("head", "event") and block.matches and block.get("bot"):
                self._bots.add(block.get("login") or "")
        # An article extractor drops the heads of comments, and moves the description below these notices.
        end = next((notices.start for notices in self.blocks("suggestion-notices")), len(page.dump.lines))
        self.is_lossy = all(
            head.start > end for head in self.blocks("comment-head") + self.blocks("inline-head")
        )

    def blocks(self, rule: str) -> list[Block]:
        return self._by_rule.get(rule, [])

    def first(self, rule: str) -> Block | None:
        return next(iter(self.blocks(rule)), None)

    def has(self, *rules: str) -> bool:
        return any(rule in self._by_rule for rule in rules)

    @property
    def repository_name(self) -> str | None:
        return self.record.repository.name_with_owner if self.record.repository else None

    @property
    def reaches_the_end(self) -> bool:
        """Whether the dump goes on to what stands below the timeline."""
        last = max((line for line, _ in self.timeline), default=0)
        return any(block.start > last for rule in _BELOW_THE_TIMELINE for block in self.blocks(rule))

    def doubt(self, *paths: str) -> None:
        """Notes that these paths are cut short or inexact."""
        self.record.page.partial += [path for path in paths if path not in self.record.page.partial]

    def counter(self, block: Block | None, group: str, path: str) -> int | None:
        """A captured count. If the page rounded it, its path is inexact."""
        text = block.get(group) if block else None
        if text is None:
            return None
        value, is_rounded = count(text)
        if is_rounded:
            self.doubt(path)
        return value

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
        return self.origin + href if href.startswith("/") else None

    @property
    def origin(self) -> str:
        """Where the page was served: on github.com, unless its markup or a crawler's note says not."""
        dump = self.page.dump
        scheme, _, rest = dump.url.partition("://")
        host, _, path = rest.partition("/")
        is_own_address = host == dump.host if dump.host else path.split("/")[2:3] in (["pull"], ["pulls"])
        return f"{scheme}://{host}" if is_own_address else f"https://{dump.host or 'github.com'}"

    def link_to(self, anchor: str) -> str | None:
        """The address of a comment or event on this page."""
        return f"{self.record.url}#{anchor}" if self.record.url and anchor else None
