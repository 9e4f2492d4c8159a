"""The header's sentence: `ada wants to merge 3 commits into main from ada:trim`."""

from prscrape.classify import facts
from prscrape.classify.blocks import Block
from prscrape.classify.captures import Captures, Group
from prscrape.classify.page_text import PageText
from prscrape.classify.rules import Rule
from prscrape.classify.values import Branch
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
    Wording,
)
from prscrape.readers.lines import Line

_SENTENCE_CORE = Wording(r"commits? into")
_SENTENCE = Wording(
    rf"(?:(?P<state>{STATE})\x20)?(?:@\S+\x20)?(?P<login>{LOGIN}?){AFTER_A_LOGIN} "
    rf"(?P<verb>wants to merge|merged) (?P<count>{NUMBER}\+?) commits? into"
    rf"(?: (?:(?P<base_owner>{LOGIN}){COLON})?(?P<base>{BRANCH})"
    rf"(?: (?P<base_repository>{LOGIN}+/{REPOSITORY_NAME}+):(?P=base))?"
    rf"(?:\s[*_]?base:[*_]? {LINE}(?:{LINE}){{0,40}}?)? "
    rf"(?P<from>from|(?<=\n)(?<!from\n)(?={LOGIN}:{BRANCH}\n))"  # which an extractor may drop
    rf"(?: (?:(?P<head_owner>{LOGIN}){COLON})?(?P<head>unknown\x20repository|{BRANCH})"
    rf"(?: (?P<head_repository>{LOGIN}+/{REPOSITORY_NAME}+):(?P=head))?"
    r"(?: Copy head branch name to clipboard)?)?(?=\s)|(?:\x20from)?(?=\n))"
)
_TREE = Wording(rf"(?:https?://[^/]++)?/(?P<repository>{LOGIN}/{REPOSITORY_NAME})/tree/")
_NOT_A_BRANCH = frozenset((*STATE.split("|"), "Conversation", "Commits"))
_MOST_LINES_TO_INTO = 5


def find_merge_sentence(page: PageText, start: int, stop: int) -> Block | None:
    for core in _SENTENCE_CORE.regex.finditer(page.text, page.offset(start), page.offset(stop)):
        last = page.line_at(core.start())
        for line in range(max(start, last - _MOST_LINES_TO_INTO), last + 1):
            if sentence := merge_sentence_at(page, line, ""):
                return sentence
    return None


def merge_sentence_at(page: PageText, line: int, title: str) -> Block | None:
    if "into" not in page.text[page.starts[line] : page.offset(line + _MOST_LINES_TO_INTO + 1)]:
        return None
    found = page.match(_SENTENCE, line)
    if found and found.has("head") and _is_head_branch_missing(page, found, title):
        match = _SENTENCE.regex.match(page.text, page.starts[line], found.span("from")[1] + 1)
        found = match and Captures(page, match)
    if found is None or (found.text("login") in ("I", "We", "we") and not page.lines[line].href):
        return None
    [words] = found.matches
    date = ANY_TIME.regex.match(page.text, words.end() + 1)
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
    """Whether an extractor cut the sentence after "from", so that what looks like a branch is the next thing:

    ada wants to merge 1 commit intomainfrom
    Conversation
    """
    name = sentence.text("head")
    if tooltip := sentence.text("head_repository"):  # which must have the same owner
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
    text = sentence.text(name)
    if text is None:
        return None
    repository = sentence.text(tooltip) or next(
        filter(None, map(linked_repository, sentence.lines(name))), None
    )
    return Branch(text, sentence.text(owner), repository)


def linked_repository(branch: Line) -> str | None:
    """The repository that a branch's link names, in its title or its address."""
    name, colon, _ = branch.title.partition(":")
    if colon and "/" in name:
        return name
    link = _TREE.regex.match(branch.href) if branch.href else None
    return link["repository"] if link else None
