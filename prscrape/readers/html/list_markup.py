"""Reads the rows of a list of pull requests, in the classic markup and in React's."""

import re

from prscrape.model import ReviewDecision
from prscrape.readers.html import elements
from prscrape.readers.html.icons import first_result
from prscrape.readers.html.prose import title_text
from prscrape.readers.html.tree import Element, ends_the_page, own_text, text_of, xpath
from prscrape.readers.html.writer import Writer
from prscrape.readers.marks import DECISIONS, RowBylineMarks, RowMarks

_STATE = xpath("string(.//*/@aria-label[contains(translate(., 'PR', 'pr'), ' pull request')])")
_CHECKS = xpath(".//*[contains(@class, 'commit-build-statuses')]")
_COMMENTS = xpath(
    "string(.//a[contains(@aria-label, ' comment') or *[contains(@class, 'octicon-comment')]]"
    "[not(contains(@class, 'milestone'))][not(contains(@class, 'markdown-title'))][number() >= 0])"
)

_REACT_TITLE = xpath(".//a[@data-testid='listitem-title-link'] | .//*[self::h3 or self::h4]/a")
_REACT_ICONS = xpath(".//svg[contains(@class, 'octicon-git-') or contains(@aria-label, ' pull request')]")
_REACT_LABELS = xpath(
    ".//*[starts-with(@aria-label, 'Filter by label ')]"
    " | .//*[contains(@class, 'IssueLabel')][not(ancestor::*[starts-with(@aria-label, 'Filter by label ')])]"
)
_REACT_AUTHOR = xpath(".//*[@data-testid='author-filter-link']")
_REACT_CHECKS = xpath(".//*[starts-with(@data-testid, 'checks-status-badge')]")
_REACT_REVIEW = xpath(
    "string(.//*/@aria-label[starts-with(., 'Filter by review:')]"
    " | .//*[@data-testid='review-decision-icon'][not(.//@aria-label)])"
)
_REACT_COMMENTS = xpath("string(.//svg[contains(concat(@class, ' '), 'octicon-comment ')]/..)")
_STATE_OF_ICON = {
    "git-pull-request": "open",
    "git-pull-request-draft": "draft",
    "git-pull-request-closed": "closed",
    "git-merge": "merged",
    "git-merge-queue": "open",
}
_NUMBER = re.compile(r"/pull/(\d{1,9})(?![\d/])")


def classic_row(out: Writer, row: Element) -> bool:
    """Start a row, with its state, checks and comment count as marks. The walk then reads its text."""
    elements.item(out, row)
    checks = first_result(_CHECKS(row))
    state = _STATE(row).lower().partition(" ")[0]
    out.lines[-1].marks = RowMarks(state, checks, _count(_COMMENTS(row)), None, ends_the_page(row))
    return True


def blank_slate(out: Writer, element: Element) -> None:
    """Record that the list is empty, unless this is the "Uh oh!" box of a menu that could fail to load."""
    out.dump.is_blank |= "Uh oh" not in text_of(element)


def react_row(out: Writer, row: Element) -> bool:
    """Add a row's title, labels and byline. The walk enters a row that links to no pull request."""
    link = next(iter(_REACT_TITLE(row)), None)
    number = None if link is None else _NUMBER.search(link.get("href", ""))
    if link is None or number is None:
        return True
    elements.item(out, row)
    checks = first_result(_REACT_CHECKS(row))
    has_icons = row.find(".//svg") is not None  # without them, the counter cannot be found
    comments = _count(_REACT_COMMENTS(row)) if has_icons else None
    out.lines[-1].marks = RowMarks(_state(row), checks, comments, _review_decision(row), ends_the_page(row))
    out.add_linked(link, title_text(link), "title")
    for label in _REACT_LABELS(row):
        name = label.get("aria-label", "").partition("Filter by label ")[2]
        out.add_as_typed(name or text_of(label), "label")
    _add_byline(out, row, int(number[1]))
    return False


def _add_byline(out: Writer, row: Element, number: int) -> None:
    author = next((text_of(link).strip() for link in _REACT_AUTHOR(row)), "")
    time = next(row.iter("relative-time"), None)
    sentence = shown_time = timestamp = ""
    if time is not None:
        sentence, shown_time, timestamp = _words_before(time), own_text(time), time.get("datetime", "")
    line = out.add(f"#{number} {sentence or author} {shown_time}")
    line.timestamp = timestamp
    is_app = any("author%3Aapp%2F" in link.get("href", "") for link in _REACT_AUTHOR(row))
    line.marks = RowBylineMarks(number, author, is_app, sentence.rpartition(" ")[2])


def _words_before(time: Element) -> str:
    """Return the text before a time in its parent element, such as `· ada opened`."""
    parent = time.getparent()
    parts = [text_of(each) + (each.tail or "") for each in time.itersiblings(preceding=True)]
    parts.append("" if parent is None else parent.text or "")
    return " ".join(" ".join(reversed(parts)).split()).removesuffix(" on")


def _state(row: Element) -> str:
    """Return the state that a React row's icon shows, in lower case, or ""."""
    for icon in _REACT_ICONS(row):
        name = icon.get("class", "").partition("octicon-")[2].partition(" ")[0]
        if state := _STATE_OF_ICON.get(name) or icon.get("aria-label", "").lower().partition(" ")[0]:
            return str(state)
    return ""


def _review_decision(row: Element) -> ReviewDecision | None:
    return DECISIONS.get(_REACT_REVIEW(row).rpartition(":")[2].strip("·\xa0 \n"))


def _count(text: str) -> int | None:
    """Parse a row's comment counter. No text means 0, since a row without comments has no counter."""
    digits = text.strip().replace(",", "") or "0"
    return int(digits[:9]) if digits.isdecimal() else None
