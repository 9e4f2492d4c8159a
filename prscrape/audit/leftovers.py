"""A check for GitHub's own words inside a body or a hunk.

They show that the text ran on over items that no rule read. The author of everything after them is unknown,
so it moves to `unattributed`.
"""

import re
from collections.abc import Iterator, Sequence

import msgspec

from prscrape.audit import traces
from prscrape.classify import ClassifiedPage
from prscrape.classify.rules import Rule
from prscrape.extract.notes import Notes
from prscrape.model import PullRequest, Record
from prscrape.parts import TIMELINE
from prscrape.readers.lines import Line

_MOST_QUOTED = 60


def cut_off_leftovers(page: ClassifiedPage, record: PullRequest) -> Notes:
    """Cut each text of the record where GitHub's words start, and move the rest to `unattributed`."""
    notes = Notes()
    record.unattributed += filter(None, _comments_among_code(page))
    texts = list(_texts(record))
    everything = "\n".join([*(text for _, _, text in texts), *record.unattributed])
    chrome = traces.chrome_in(everything)
    search = _Search(chrome, _logins(record), {page.text.words[line] for line in page.text.vetoes})
    found: list[str] = []
    if not page.lacks_bylines:  # an article extractor's output is expected to have remnants of bylines
        found = [text[at:] for text in record.unattributed for at in search.items(text)]
    for holder, field, text in texts:
        starts = sorted((*search.chrome(text), *search.items(text)))
        if starts:
            found.append(text[starts[0] :])
        cut = next((start for start in starts if not search.is_quoted(text, start)), None)
        if cut is not None:
            setattr(holder, field, text[:cut].rstrip() or None)
            record.unattributed.append(text[cut:])
            if holder is record:
                notes.doubt("body", "reactionGroups")
    if chrome:
        with_chrome = [text for text in record.unattributed if list(search.chrome(text))]
        found += with_chrome
        cleaned = {text: _without(chrome, text) for text in with_chrome}
        rests = (cleaned.get(text, text) for text in record.unattributed)
        record.unattributed = [text for text in rests if any(map(str.isalnum, text))]
    if found:
        words = " ".join(found[0][: 4 * _MOST_QUOTED].split())[:_MOST_QUOTED]
        notes.doubt(*TIMELINE)
        notes.warn(
            "unread-items",
            f"some of GitHub's words were not understood, such as {words!r}; save the page as HTML",
        )
    return notes


def _comments_among_code(page: ClassifiedPage) -> Iterator[str]:
    """Yield the text of inline comments that were misread as part of a diff.

    Such a diff contains a comment's hide form, or the link in its byline.
    """
    if not page.dialect.has_hidden_text and page.dump.format != "markdown":
        return
    for diff in page.all(Rule.DIFF):
        bylines = (at for at, line in enumerate(diff.lines) if _starts_a_comment(line))
        if (byline := next(bylines, None)) is not None:
            first, *rest = (line.text for line in diff.lines[byline:])
            after_the_form = first.partition("Hide comment")[2]
            yield "\n".join(filter(None, (text.strip("|+- ") for text in (after_the_form, *rest))))


def _starts_a_comment(line: Line) -> bool:
    return "Hide comment" in line.text or "Collapse comment" in line.text or "#r" in line.href


class _Search(msgspec.Struct, frozen=True):
    """A search for GitHub's phrases and for bylines in the texts of one record."""

    phrases: list[re.Pattern[str]]
    logins: set[str]
    vetoed_lines: set[str]  # lines that the classifier saw, and had a reason to take for somebody's words

    def items(self, text: str) -> Iterator[int]:
        """Yield the offset of the first line that reads like the start of an item, if there is one."""
        first = next(traces.item_lines(text, self.logins), None)
        if first is not None:
            yield sum(len(line) + 1 for line in text.split("\n")[:first])

    def chrome(self, text: str) -> Iterator[int]:
        """Yield the offsets at which GitHub's phrases start.

        A single phrase in the middle of a line is taken for a quotation, and skipped.
        """
        matches = [match for phrase in self.phrases if (match := phrase.search(text))]
        for match in matches:
            line = text.rfind("\n", 0, match.start()) + 1
            if not text[line : match.start()].strip(" \t#*_-|[•"):
                if not self.is_quoted(text, line):
                    yield line
            elif len(matches) > 1:
                yield match.start()

    def is_quoted(self, text: str, start: int) -> bool:
        """Decide whether the classifier has already judged the line at `start` to be a person's words."""
        return text[start : start + 1000].partition("\n")[0].strip() in self.vetoed_lines


def without_chrome(text: str) -> str:
    """Return the text with GitHub's phrases removed."""
    return _without(traces.chrome_in(text), text)


def _without(phrases: list[re.Pattern[str]], text: str) -> str:
    """Return the text without any match of the phrases."""
    for phrase in phrases:
        text = phrase.sub("", text)
    return text.strip()


def _texts(record: PullRequest) -> Iterator[tuple[Record, str, str]]:
    """Yield each text that people wrote, as (object that holds it, field name, text)."""
    replies = (comment for thread in record.review_threads for comment in thread.comments)
    holders: tuple[tuple[str, Sequence[Record]], ...] = (
        ("body", [record, *record.comments, *record.reviews, *replies]),
        ("diff_hunk", record.review_threads),
        ("message_body", record.commits),
        ("message_headline", record.commits),
        ("text", [event for event in record.timeline if event.commit]),
    )
    return (
        (part, field, text) for field, parts in holders for part in parts if (text := getattr(part, field))
    )


def _logins(record: PullRequest) -> set[str]:
    """Return the logins of everyone who takes part in the pull request."""
    actors = (
        record.author,
        record.merged_by,
        *record.participants,
        *(event.actor for event in record.timeline),
        *(comment.author for thread in record.review_threads for comment in thread.comments),
    )
    return {actor.login for actor in actors if actor}
