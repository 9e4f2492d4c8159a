"""Above the header: the repository's name and counters. All else there is chrome because of its place."""

from collections.abc import Iterator
from itertools import chain

from prscrape.classify.sentences import first_sentence
from prscrape.classify.tape import Block, Tape
from prscrape.classify.wording import COUNTER, LOGIN, REPOSITORY_NAME, REST, Wording

_VISIBILITY = r"(?P<visibility>Public|Private|Internal)(?:\x20(?P<flavour>archive|template|mirror))?"
_BELOW_THE_NAME = (
    r"(?:Watch|Unwatch|Notifications|Sponsor|forked from|generated from|Code\s|Type / to|Search or jump"
    r"|Repository navigation|Search Type|Pin\n|Edit Pins|\d)"
)
_NAME = Wording(
    rf"^(?:Star {COUNTER} Fork {COUNTER}\x20)?"  # until 2019 the buttons stood on the name's line
    rf"(?P<owner>{LOGIN}) / (?P<name>{REPOSITORY_NAME})(?:\n(?P=name))?"
    rf"(?:\s{_VISIBILITY}\n|\n(?={_BELOW_THE_NAME}))"
)
# Signed in, the name is two breadcrumbs.
_CRUMBS = Wording(
    rf"^(?P<owner>{LOGIN})\n(?P<name>{REPOSITORY_NAME})\n(?:{_VISIBILITY}\n)?"
    r"(?=Type / to|Search or jump|Search Type|Repository navigation|Code\n(?:Issues|Pull requests))"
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
# The title is matched greedily, so that none can forge the author or repository behind it.
PAGE_TITLE = Wording(
    rf"(?:Title:\x20)?(?P<title>.{{1,1000}})\x20by\x20(?P<author>{LOGIN}(?:\[bot\])?)"
    rf"\x20·\x20Pull\x20Request\x20#(?P<number>\d{{1,9}})(?:\x20·\x20(?P<repository>{LOGIN}/{REPOSITORY_NAME})|$)"
)
_PAGE_TITLE_WORDS = (" · Pull Request #", "Pull requests · ")
_LINES_OF_A_PREAMBLE = 25
_NEAR = 70  # lines: how far above the header the repository's part of the page can start


def end_of_top(tape: Tape, title_line: int | None) -> int:
    """Where a dump has no header. Crawlers drop it but keep the menus, which end at the conversation."""
    timeline = first_sentence(tape, len(tape))
    heading = tape.find("Conversation", 0, len(tape) if timeline is None else timeline)
    if heading is not None:
        return heading + 1
    if timeline is not None and tape.find("Skip to content", 0, timeline) is not None:
        return timeline - 1
    if title_line is not None and title_line < _LINES_OF_A_PREAMBLE:
        return title_line + 1
    return sum(line.role == "preamble" for line in tape.lines)


def classify_top(tape: Tape, stop: int) -> list[Block]:
    blocks: list[Block] = []
    line = 0
    for block in sorted(_repository_blocks(tape, stop), key=lambda block: block.start):
        if line <= block.start and block.stop <= stop:
            blocks += [tape.span("chrome", "above-the-header", line, block.start), block]
            line = block.stop
    blocks.append(tape.span("chrome", "above-the-header", line, stop))
    return [block for block in blocks if block.start < block.stop]


def _repository_blocks(tape: Tape, stop: int) -> Iterator[Block]:
    text = tape.text[: tape.offset(stop)]
    tabs = tape.search(_TABS, 0, stop) if "Pull requests" in text else None
    if tabs:
        yield tape.block("chrome", "repository-tabs", tabs)
    near = max(0, (tape.line_at(tabs.start()) if tabs else stop) - _NEAR)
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
        if words in text and (match := tape.search(wording, near, stop)):
            yield tape.block("repository", rule, match)


def find_page_title(tape: Tape) -> int | None:
    """The line that repeats the browser tab's title, at either end of a dump."""
    last = len(tape) - 1
    for line in chain(range(min(len(tape), _LINES_OF_A_PREAMBLE)), range(last, max(last - 3, 0), -1)):
        # A comment may hold a pasted link, which reads the same.
        if any(words in tape.words[line] for words in _PAGE_TITLE_WORDS) and (
            line > last - 3 or first_sentence(tape, line) is None
        ):
            return line
    return None
