"""Reads the pieces of a header that HTML marks, whatever their words are."""

from itertools import takewhile

from prscrape.classify import facts
from prscrape.classify.blocks import Block
from prscrape.classify.captures import moment_of
from prscrape.classify.page_text import PageText
from prscrape.classify.regions.merge_sentence import linked_repository
from prscrape.classify.rules import Rule
from prscrape.classify.values import Account, Branch, Count, Moment, count
from prscrape.classify.wording import BOT_BADGES, COUNTER, LOGIN, NUMBER, Wording
from prscrape.model import Tab
from prscrape.readers.lines import Line
from prscrape.readers.marks import StateMarks, TabMarks

_LOGIN = Wording(rf"(?P<login>{LOGIN})(?P<bot>\[bot\])?")
_COMMIT_COUNT = Wording(rf"(?<!\S){NUMBER}\+?(?!\S)")
_COUNTER = Wording(COUNTER)
_KINDS_OF_OPEN = ("Draft", "Queued")
_MOST_LINES_OF_A_SENTENCE = 16
_MOST_LINES_BELOW_THE_STATE = 4
_MOST_LINES_TO_THE_TIME = 4  # from the head branch, past its tooltips


def marked_block(page: PageText, line: int) -> Block | None:
    """Return the state, merge sentence or tab bar that markup shows to start at a line."""
    first = page.lines[line]
    if isinstance(first.marks, TabMarks):
        return _tab_bar(page, line)
    if first.region == "header" and first.href:
        return _merge_sentence(page, line)
    return marked_state(page, line)


def marked_state(page: PageText, line: int) -> Block | None:
    """Return the state badge at a line, if markup marks it as one."""
    marks, words = page.lines[line].marks, page.words[line]
    if not isinstance(marks, StateMarks):
        return None
    # Some layouts give a draft or a queued one the colour of any open pull request.
    is_more_exact = marks.name == "Open" and words in _KINDS_OF_OPEN
    return page.block(Rule.STATE, line, fact=facts.StateBadge(words if is_more_exact else marks.name))


def _tab_bar(page: PageText, start: int) -> Block:
    """Read the counters and the current tab from the marked tabs that start at a line."""
    counters: dict[Tab, Count | None] = {}
    current = None
    for tab in (line.marks for line in page.lines[start : start + 4]):
        if not isinstance(tab, TabMarks) or tab.name in counters:
            break
        counters[tab.name] = count(tab.counter) if _COUNTER.regex.fullmatch(tab.counter) else None
        current = tab.name if tab.is_current else current
    bar = facts.TabBar(
        counters.get("conversation"), counters.get("commits"), counters.get("checks"), counters.get("files"),
        current,
    )  # fmt: skip
    return page.block(Rule.TAB_BAR, start, start + len(counters), bar)


def _merge_sentence(page: PageText, start: int) -> Block | None:
    """Read the merge sentence from the markup below the state: a person's link and two branches.

    On Conversation the person is the merger, once there is one, and the time of the merge comes last.
    On Overview it is always the author, and the times come first: `ada opened Mar 3 and merged Mar 5`.
    """
    above = page.lines[max(start - _MOST_LINES_BELOW_THE_STATE, 0) : start]
    states = [line.marks.name for line in above if isinstance(line.marks, StateMarks)]
    name = _LOGIN.regex.fullmatch(page.words[start])
    window = page.lines[start : start + _MOST_LINES_OF_A_SENTENCE]
    lines = list(takewhile(lambda line: line.region == "header" and not line.marks, window))
    branches = [at for at, line in enumerate(lines) if line.role == "branch"]
    if not (states and name and len(branches) == 2 and branches[0] > 0):
        return None
    base, head = (_branch(lines[at], lines[at + 1 : at + 2]) for at in branches)
    before = lines[1 : branches[0]]
    times = [
        at for at, line in enumerate(lines[: branches[1] + _MOST_LINES_TO_THE_TIME]) if line.role == "time"
    ]
    last = max([branches[1], *times])
    moments = [moment_of(lines[at]) for at in times]
    created = moments.pop(0) if times and times[0] < branches[0] else Moment()
    numbers = _COMMIT_COUNT.regex.findall(" ".join(line.text for line in before if not line.role))
    is_bot = bool(name["bot"]) or lines[1].text in BOT_BADGES
    sentence = facts.MergeSentence(
        actor=Account(name["login"], is_bot, lines[0].href),
        is_merged=states[-1] == "Merged" and created.when is None,
        commit_count=count(numbers[0]) if len(numbers) == 1 else None,
        base=base,
        head=head,
        time=moments[0] if moments else Moment(),
        badge=None,
        has_lost_spaces=False,
        created=created,
    )
    return page.block(Rule.MERGE_SENTENCE, start, start + last + 1, sentence)


def _branch(line: Line, below: list[Line]) -> Branch:
    """Read a branch such as `ada:trim`, which React follows with the tooltip `ada/shelf:trim`."""
    owner, _, name = line.text.rpartition(":")
    tooltips = (tooltip.text.partition(":") for tooltip in below if not tooltip.role)
    named = next((repository for repository, _, branch in tooltips if branch == name), None)
    return Branch(name, owner or None, named or linked_repository(line))
