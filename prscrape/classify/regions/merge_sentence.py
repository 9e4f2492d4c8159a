"""Matches the header's merge sentence: `ada wants to merge 3 commits into main from ada:trim`.

Where Overview has replaced Conversation, it is `ada opened Mar 3, 2025`, and then the two branches.
"""

from typing import Literal

from prscrape.classify import facts
from prscrape.classify.blocks import Block
from prscrape.classify.captures import Captures, Group
from prscrape.classify.page_text import PageText
from prscrape.classify.rules import Rule
from prscrape.classify.values import Branch, Moment, day
from prscrape.classify.wording import (
    AFTER_A_LOGIN,
    ANY_TIME,
    BRANCH,
    COLON,
    LINE,
    LOGIN,
    NUMBER,
    REPOSITORY_NAME,
    STATE,
    TIME,
    Wording,
)
from prscrape.readers.lines import Line


def _branch_pattern(branch: Literal["base", "head"], name: str = BRANCH) -> str:
    """Return a pattern for a branch such as `ada:trim`, and for its tooltip `ada/shelf:trim`."""
    return (
        rf"(?:(?P<{branch}_owner>{LOGIN}){COLON})?(?P<{branch}>{name})"
        rf"(?: (?P<{branch}_repository>{LOGIN}+/{REPOSITORY_NAME}+):(?P={branch}))?"
    )


_ACTOR = rf"(?:(?P<state>{STATE})\x20)?(?:@\S+\x20)?(?P<login>{LOGIN}?){AFTER_A_LOGIN}"
_HEAD = (
    _branch_pattern("head", rf"unknown\x20repository|{BRANCH}") + "(?: Copy head branch name to clipboard)?"
)
_SENTENCE_CORE = Wording(r"commits? into")
_SENTENCE = Wording(
    rf"{_ACTOR} (?P<verb>wants to merge|merged) (?P<count>{NUMBER}\+?) commits? into"
    rf"(?: {_branch_pattern('base')}"
    rf"(?:\s[*_]?base:[*_]? {LINE}(?:{LINE}){{0,40}}?)? "
    rf"(?P<from>from|(?<=\n)(?<!from\n)(?={LOGIN}:{BRANCH}\n))"  # which an extractor may drop
    rf"(?: {_HEAD})?(?=\s)|(?:\x20from)?(?=\x20?{TIME}\n|\n))"
)
# A browser does not copy the words before the branches. What follows them tells this from a list's row.
_OPENED = Wording(
    rf"{_ACTOR} opened (?P<time>{TIME})(?: and (?:merged|closed) (?P<text>{TIME}))?"
    rf"(?: Base\sbranch: |\s){_branch_pattern('base')}(?: Change\sbase\sbranch)?"
    rf"(?: Head\sbranch: |\s){_HEAD}"
    r"(?=\s(?:[+−-] [\d,]++ ){0,2}(?:Lines changed:|Pull request navigation))"
)
_TREE = Wording(rf"(?:https?://[^/]++)?/(?P<repository>{LOGIN}/{REPOSITORY_NAME})/tree/")
_NOT_A_BRANCH = frozenset((*STATE.split("|"), "Conversation", "Commits"))
_MOST_LINES_TO_INTO = 5
_MOST_LINES_TO_THE_TABS = 20


def find_merge_sentence(page: PageText, start: int, stop: int) -> Block | None:
    """Return the first merge sentence in a range of lines."""
    for core in _SENTENCE_CORE.regex.finditer(page.text, page.offset(start), page.offset(stop)):
        last = page.line_at(core.start())
        for line in range(max(start, last - _MOST_LINES_TO_INTO), last + 1):
            if sentence := merge_sentence_at(page, line, ""):
                return sentence
    if "Overview" not in page.text[page.offset(start) : page.offset(stop + _MOST_LINES_TO_THE_TABS)]:
        return None
    near = (range(max(start, line - 2), line + 1) for line in page.holding("opened", range(start, stop)))
    return next(filter(None, (_opened_at(page, line) for lines in near for line in lines)), None)


def _opened_at(page: PageText, line: int) -> Block | None:
    """Match Overview's form of the sentence, `ada opened Mar 3, 2025` and two branches, at a line."""
    may_be_one = "opened" in page.text[page.starts[line] : page.offset(line + 3)]
    found = page.match(_OPENED, line) if may_be_one else None
    if found is None:
        return None
    ended = found.text("text")
    sentence = facts.MergeSentence(
        actor=found.account(),
        is_merged=False,  # true would make the actor the merger, but here it is the author
        commit_count=None,
        base=_branch(found, "base", "base_owner", "base_repository"),
        head=_branch(found, "head", "head_owner", "head_repository"),
        time=Moment(day(ended or ""), ended),
        badge=found.text("state"),
        has_lost_spaces=True,  # the badge may be glued to the login
        created=found.moment(),
    )
    return found.block(Rule.MERGE_SENTENCE, sentence)


def merge_sentence_at(page: PageText, line: int, title: str) -> Block | None:
    """Match a merge sentence at a line. `title` is passed so that it is not mistaken for a branch."""
    if "into" not in page.text[page.starts[line] : page.offset(line + _MOST_LINES_TO_INTO + 1)]:
        return _opened_at(page, line)
    found = page.match(_SENTENCE, line)
    if found and found.has("head") and _is_head_branch_missing(page, found, title):
        match = _SENTENCE.regex.match(page.text, page.starts[line], found.span("from")[1] + 1)
        found = match and Captures(page, match)
    if found is None or (found.text("login") in ("I", "We", "we") and not page.lines[line].href):
        return None
    [words] = found.matches
    gap = 1 if page.text[words.end()].isspace() else 0  # an extractor may glue the date to `into`
    date = ANY_TIME.regex.match(page.text, words.end() + gap)
    if date and page.text[date.end()] == "\n":
        found = Captures(page, words, date)
    sentence = facts.MergeSentence(
        actor=found.account(),
        is_merged=found.text("verb") == "merged",
        commit_count=found.count("count"),
        base=_branch(found, "base", "base_owner", "base_repository"),
        head=_branch(found, "head", "head_owner", "head_repository"),
        time=found.moment(),
        badge=found.text("state"),
        has_lost_spaces="into " not in words[0] and "into\n" not in words[0],
    )
    return found.block(Rule.MERGE_SENTENCE, sentence)


def _is_head_branch_missing(page: PageText, sentence: Captures, title: str) -> bool:
    """Decide whether an extractor cut the sentence after "from", so that the next line is no branch:

    ada wants to merge 1 commit intomainfrom
    Conversation
    """
    name = sentence.text("head")
    if tooltip := sentence.text("head_repository"):  # a real head branch has its tooltip's owner
        owner = sentence.text("head_owner") or (sentence.text("base_repository") or tooltip).partition("/")[0]
        return tooltip.partition("/")[0] != owner
    if sentence.has("base_repository") and not sentence.lines("head")[0].href:
        return name != "unknown repository"  # its tooltip would repeat it, so some of it is missing
    if sentence.has("base_owner") and not sentence.has("head_owner"):
        return name != "unknown repository"
    base, head = sentence.lines("base")[0], sentence.lines("head")[0]
    is_glued = sentence.span("base")[1] == sentence.span("from")[0]
    is_unlinked = bool(base.href) and "/tree/" not in head.href
    is_suspect = name in _NOT_A_BRANCH or name == title or " " in head.text
    return (is_glued or is_unlinked) and head is not base and is_suspect


def _branch(sentence: Captures, name: Group, owner: Group, tooltip: Group) -> Branch | None:
    """Read a branch from these groups of the sentence. Its repository comes from its tooltip or link."""
    text = sentence.text(name)
    if text is None:
        return None
    repository = sentence.text(tooltip) or next(
        filter(None, map(linked_repository, sentence.lines(name))), None
    )
    return Branch(text, sentence.text(owner), repository)


def linked_repository(branch: Line) -> str | None:
    """Return the repository that a branch's link names, in its title or its address."""
    name, colon, _ = branch.title.partition(":")
    if colon and "/" in name:
        return name
    link = _TREE.regex.match(branch.href) if branch.href else None
    return link["repository"] if link else None
