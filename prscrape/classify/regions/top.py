"""Classifies the lines above the header: the repository's name and counters, and the rest as chrome."""

from collections.abc import Iterator
from itertools import chain

import msgspec

from prscrape.classify import facts
from prscrape.classify.blocks import Block
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.sentences import first_sentence
from prscrape.classify.rules import Rule
from prscrape.classify.wording import COUNTER, LOGIN, REPOSITORY_NAME, REST, Wording

_VISIBILITY = r"(?P<visibility>Public|Private|Internal)(?:\x20(?P<flavour>archive|template|mirror))?"
_BELOW_THE_NAME = (
    r"(?:Watch|Unwatch|Notifications|Sponsor|forked from|generated from|Code\s|Type / to|Search or jump"
    r"|Repository navigation|Search Type|Pin\n|Edit Pins|\d)"
)
_ONLY_A_BADGE = r"(?:Public|Private|Internal)\n(?!Public|Private|Internal)"  # a crawler pruned the name
_NAME = Wording(
    # Until 2019 the buttons stood on the name's line. A browser may copy only their counts.
    rf"^(?:(?:Star {COUNTER} Fork |{COUNTER}\x20){COUNTER}\x20)?"
    rf"(?P<owner>{LOGIN}) / (?!{_ONLY_A_BADGE})(?P<name>{REPOSITORY_NAME})(?:\n(?P=name))?"
    rf"(?:\s{_VISIBILITY}\n|\n(?={_BELOW_THE_NAME}))"
)
# Signed in, the name is two breadcrumbs.
_CRUMBS = Wording(
    r"^(?!(?:Settings|Insights)\nMore\n)"  # the end of a menu
    rf"(?P<owner>{LOGIN})\n(?P<name>{REPOSITORY_NAME})\n(?:{_VISIBILITY}\n)?"
    r"(?=Type / to|Search or jump|Search Type|Repository navigation|Code\n(?:Issues|Pull requests))"
)
_PARENT = Wording(rf"forked from (?P<repository>{LOGIN}/{REPOSITORY_NAME})\n")
_ARCHIVED = Wording(
    rf"This repository (?:was|has been) archived by the owner(?: on (?P<time>\w+ \d+, \d+))?{REST}\n"
)
_STARS = Wording(rf"^(?:Star|Unstar|Starred) (?P<count>{COUNTER})\n")
# These two start with their first word and not with `^`, which makes a search many times faster.
_FORKS = Wording(rf"Fork(?<=^Fork) (?P<count>{COUNTER})\n")
_TABS = Wording(
    rf"Code(?<=^Code)\n(?:Issues(?: (?P<issues>{COUNTER}))?(?: \({COUNTER}\))?\n)?"
    rf"Pull requests(?: (?P<pulls>{COUNTER}))?(?: \({COUNTER}\))?\n"
)
# The title is matched greedily, so that none can forge the author or repository behind it.
_PAGE_TITLE = Wording(
    rf"(?:Title:\x20)?(?P<title>.{{1,1000}})\x20by\x20(?P<login>{LOGIN}(?:\[bot\])?)"
    rf"\x20·\x20Pull\x20Request\x20#(?P<number>\d{{1,9}})(?:\x20·\x20(?P<repository>{LOGIN}/{REPOSITORY_NAME})|$)"
)
_LINES_OF_A_PREAMBLE = 25
_NEAR = 70  # lines: how far above the header the repository's part of the page can start


def end_of_top(page: PageText, title_line: int | None) -> int:
    """Return the first line below the site's menus, in a dump that has no header.

    Crawlers drop the header but keep the menus, which end where the conversation starts.
    """
    timeline = first_sentence(page, len(page))
    stop = len(page) if timeline is None else timeline
    heading = page.find("Conversation", 0, stop)
    if heading is not None:
        return heading + 1
    if timeline is not None and page.find("Skip to content", 0, timeline) is not None:
        return timeline - 1
    if title_line is not None and title_line < min(_LINES_OF_A_PREAMBLE, stop):
        return title_line + 1
    return sum(line.role == "preamble" for line in page.lines)


def classify_top(page: PageText, stop: int) -> list[Block]:
    """Return blocks that cover the lines above `stop`."""
    blocks: list[Block] = []
    line = 0
    for block in sorted(_repository_blocks(page, stop), key=lambda block: block.start):
        if line <= block.start and block.stop <= stop:
            blocks += [page.block(Rule.ABOVE_THE_HEADER, line, block.start), block]
            line = block.stop
    blocks.append(page.block(Rule.ABOVE_THE_HEADER, line, stop))
    return [block for block in blocks if block.start < block.stop]


def _repository_blocks(page: PageText, stop: int) -> Iterator[Block]:
    """Yield the repository's tabs, name, fork parent, archive notice and counters, where shown."""
    text = page.text[: page.offset(stop)]  # testing it for a word first spares compiling most patterns
    top = page.line_from(text.rfind("Skip to content") + 1)  # above it may be what is left of another page
    tabs = page.search(_TABS, top, stop) if "Pull requests" in text else None
    if tabs:
        yield tabs.block(
            Rule.REPOSITORY_TABS, facts.RepositoryTabs(tabs.count("issues"), tabs.count("pulls"))
        )
    near = max(top, (tabs.start if tabs else stop) - _NEAR)
    # One line further, as the name is known by what follows it.
    name = page.search(_NAME, near, stop + 1) if "/" in text else None
    if tabs and not name:
        name = page.search(_CRUMBS, near, stop)
    if name:
        full_name, is_archive = f"{name.text('owner')}/{name.text('name')}", name.text("flavour") == "archive"
        yield name.block(
            Rule.REPOSITORY_NAME, facts.RepositoryName(full_name, name.text("visibility"), is_archive)
        )
    if "forked from" in text and (parent := page.search(_PARENT, near, stop)):
        yield parent.block(Rule.FORK_PARENT, facts.ForkParent(parent.text("repository") or ""))
    if "archived by" in text and (notice := page.search(_ARCHIVED, near, stop)):
        yield notice.block(Rule.ARCHIVED_NOTICE, facts.Archived(notice.moment().at))
    for words, wording, rule in (("tar", _STARS, Rule.STAR_COUNT), ("Fork", _FORKS, Rule.FORK_COUNT)):
        counter = page.search(wording, near, stop) if words in text else None
        if counter and (count := counter.count("count")):
            yield counter.block(rule, facts.Counter(count))


class PageTitle(msgspec.Struct, frozen=True):
    """The parts of a browser tab's title: `Trim names by ada · Pull Request #12 · acorn/shelf`."""

    title: str
    author: str
    number: int
    repository: str | None


def read_page_title(text: str) -> PageTitle | None:
    """Parse a browser tab's title, or return None if it is not a pull request's."""
    match = _PAGE_TITLE.regex.match(text) if text else None
    return match and PageTitle(match["title"], match["login"], int(match["number"]), match["repository"])


def find_page_title(page: PageText) -> int | None:
    """Return the line that repeats the browser tab's title, at either end of a dump."""
    last = len(page) - 1
    for line in chain(range(min(len(page), _LINES_OF_A_PREAMBLE)), range(last, max(last - 3, 0), -1)):
        is_a_title = " · Pull Request #" in page.words[line] or "Pull requests · " in page.words[line]
        # A comment may hold a pasted link, which reads the same.
        if is_a_title and (line > last - 3 or first_sentence(page, line) is None):
            return line
    return None
