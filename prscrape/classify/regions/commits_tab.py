"""Classifies the rows of a Commits tab."""

from prscrape.classify import facts
from prscrape.classify.blocks import Block
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome import chrome_at
from prscrape.classify.rules import Rule
from prscrape.classify.wording import BOT_MARK, COMMITS_DAY, LOGIN, TIME, Wording

_NAME = rf"{LOGIN}(?:{BOT_MARK})?"
_AUTHORSHIP = Wording(
    rf"(?:-\x20)?(?:@\S++\x20)*+(?P<authors>\d+ people|{_NAME}(?:(?:,|\sauthored)? and {_NAME}"
    rf"|, {_NAME}){{0,3}}|and|)"
    rf" (?P<verb>committed|authored) (?P<time>{TIME})(?: ·)?\n"
)
_ID = Wording(r"(?P<oid>[0-9a-f]{7})\n")
_COMMIT_BUTTONS = Wording(
    r"(?:(?:Show description|Copy full SHA) for \w{7}|Copy the full SHA|View commit details"
    r"|Configuration menu"
    r"|Browse (?:the )?repository at this point(?: in the history)?|Browse files|Verified|Unverified"
    r"|(?:· )?\d+ / \d+|[·*•]|Commits)\n"
)


def classify_commits(page: PageText, lines: range) -> list[Block]:
    """Return blocks that cover a Commits tab. Lines above the first `Commits on …` heading are chrome."""
    day = page.search(COMMITS_DAY, lines.start, lines.stop)
    first = day.start if day else lines.start
    above = [page.block(Rule.HEADER_BUTTON, line) for line in range(lines.start, first)]
    return above + page.cover(range(first, lines.stop), _block_at)


def _block_at(page: PageText, line: int, above: list[Block]) -> Block:
    """Classify one line of a commit's row. A line that is nothing else is the subject."""
    if found := page.match(COMMITS_DAY, line) or page.match(_COMMIT_BUTTONS, line):
        return found.block(Rule.COMMIT_BUTTONS)
    if found := page.match(_AUTHORSHIP, line):
        words = (found.text("authors") or "").replace(",", " ").split()
        if found.text("verb") == "committed":
            authors = facts.CommitAuthors(tuple(words), committed_at=found.moment().at)
        else:
            authors = facts.CommitAuthors(tuple(words), authored_at=found.moment().at)
        return found.block(Rule.COMMIT_AUTHORS, authors)
    if found := page.match(_ID, line):
        return found.block(Rule.COMMIT_ID, facts.CommitRow(found.commit_id("oid") or ""))
    if (role := page.lines[line].role) in ("item", "avatar"):
        return page.block(Rule.ITEM if role == "item" else Rule.AVATAR, line)
    phrase = chrome_at(page, line, in_prose=False)
    if phrase and not _is_a_subject(page, line, above):
        return phrase
    return page.block(Rule.COMMIT_SUBJECT, line)


def _is_a_subject(page: PageText, line: int, above: list[Block]) -> bool:
    """Decide whether words that read like a button are the subject of a row that has no other."""
    if page.words[line].startswith("@") or any(block.rule is Rule.COMMIT_SUBJECT for block in above[-3:]):
        return False
    return page.words_at(line + 1).startswith("Show description") or bool(page.match(_AUTHORSHIP, line + 1))
