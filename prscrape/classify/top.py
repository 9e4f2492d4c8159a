"""Above the header: the repository's name and counters. All else there is chrome because of its place."""

from collections.abc import Iterator

from prscrape.classify.tape import Block, Tape
from prscrape.wording import COUNTER, LOGIN, REPOSITORY_NAME, REST, Wording

_VISIBILITY = r"(?P<visibility>Public|Private|Internal)(?:\x20(?P<flavour>archive|template|mirror))?"
_BELOW_THE_NAME = (
    r"(?:Watch|Unwatch|Notifications|Sponsor|forked from|generated from|Code\n|Type / to|Search or jump"
    r"|Repository navigation|Search Type|Pin\n|Edit Pins|\d)"
)
_NAME = Wording(
    rf"^(?P<owner>{LOGIN}) / (?P<name>{REPOSITORY_NAME})(?:\n(?P=name))?"
    rf"(?:\s{_VISIBILITY}\n|\n(?={_BELOW_THE_NAME}))"
)
# Signed in, the name is two breadcrumbs.
_CRUMBS = Wording(
    rf"^(?P<owner>{LOGIN})\n(?P<name>{REPOSITORY_NAME})\n(?=Type / to|Search or jump|Search Type"
    r"|Repository navigation|Code\n(?:Issues|Pull requests))"
)
_PARENT = Wording(rf"forked from (?P<parent>{LOGIN}/{REPOSITORY_NAME})\n")
_ARCHIVED = Wording(
    rf"This repository (?:was|has been) archived by the owner(?: on (?P<time>\w+ \d+, \d+))?{REST}\n"
)
_STARS = Wording(rf"^(?:Star|Unstar|Starred) (?P<count>{COUNTER})\n")
_FORKS = Wording(rf"^Fork (?P<count>{COUNTER})\n")
_TABS = Wording(
    rf"^Code\n(?:Issues(?: (?P<issues>{COUNTER}))?(?: \({COUNTER}\))?\n)?"
    rf"Pull requests(?: (?P<pulls>{COUNTER}))?(?: \({COUNTER}\))?\n"
)
_PAGE_TITLE_WORDS = (" · Pull Request #", "Pull requests · ")
_NEAR = 70  # lines: how far above the header the repository's part of the page can start


def classify_top(tape: Tape, start: int, stop: int) -> list[Block]:
    blocks: list[Block] = []
    line = start
    for block in sorted(_repository_blocks(tape, start, stop), key=lambda block: block.start):
        if block.start >= line:
            blocks += [tape.span("chrome", "above-the-header", line, block.start), block]
            line = block.stop
    blocks.append(tape.span("chrome", "above-the-header", line, stop))
    return [block for block in blocks if block.start < block.stop]


def _repository_blocks(tape: Tape, start: int, stop: int) -> Iterator[Block]:
    text = tape.text[tape.offset(start) : tape.offset(stop)]
    tabs = tape.search(_TABS, start, stop) if "Pull requests" in text else None
    if tabs:
        yield tape.block("chrome", "repository-tabs", tabs)
    near = max(start, (tape.line_at(tabs.start()) if tabs else stop) - _NEAR)
    # One line further, as the name is known by what follows it.
    name = tape.search(_NAME, near, stop + 1) if "/" in text else None
    if name := name or (tape.search(_CRUMBS, near, stop) if tabs else None):
        yield tape.block("repository", "repository-name", name)
    for words, wording, rule in (
        ("forked from", _PARENT, "fork-parent"),
        ("archived by", _ARCHIVED, "archived-notice"),
        ("tar", _STARS, "star-count"),
        ("Fork", _FORKS, "fork-count"),
    ):
        if words in text and (match := tape.search(wording, near if "count" in rule else start, stop)):
            yield tape.block("repository", rule, match)


def find_page_title(tape: Tape) -> int | None:
    """The line that repeats the browser tab's title, at either end of a dump."""
    last = len(tape) - 1
    for line in (*range(min(len(tape), 25)), *range(last, max(last - 3, 0), -1)):
        if "·" in tape.words[line] and any(words in tape.words[line] for words in _PAGE_TITLE_WORDS):
            return line
    return None
