"""GitHub's words inside a body or a hunk. They show that it ran on, over items that no rule read.

From there on nobody can say whose the words are, so they move to `unattributed`.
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


def withdraw_leftovers(page: ClassifiedPage, record: PullRequest) -> Notes:
    notes = Notes()
    record.unattributed += filter(None, _comments_among_code(page))
    texts = list(_texts(record))
    everything = "\n".join([*(text for _, _, text in texts), *record.unattributed])
    chrome = traces.chrome_in(everything)
    search = _Search(chrome, _logins(record), {page.text.words[line] for line in page.text.vetoes})
    # An article extractor's loose text is known to be loose, and holds no more than the traces of bylines.
    found = (
        [] if page.lacks_bylines else [text[at:] for text in record.unattributed for at in search.items(text)]
    )
    for holder, field, text in texts:
        starts = sorted((*search.chrome(text), *search.items(text)))
        found += [text[start:] for start in starts[:1]]
        cut = next((start for start in starts if not search.is_quoted(text, start)), None)
        if cut is not None:
            setattr(holder, field, text[:cut].rstrip() or None)
            record.unattributed.append(text[cut:])
            notes.doubt(*(("body", "reactionGroups") if holder is record else ()))
    if chrome:
        rests = (
            _without(chrome, text) if any(True for _ in search.chrome(text)) else text
            for text in record.unattributed
        )
        found += [text for text in record.unattributed if any(True for _ in search.chrome(text))]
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
    """A diff that holds the form or the link that bylines an inline comment has swallowed the comment."""
    for diff in page.all(Rule.DIFF) if page.dialect.has_hidden_text or page.dump.format == "markdown" else ():
        bylines = (at for at, line in enumerate(diff.lines) if _starts_a_comment(line))
        if (byline := next(bylines, None)) is not None:
            first, *rest = (line.text for line in diff.lines[byline:])
            after_the_form = first.partition("Hide comment")[2]
            yield "\n".join(filter(None, (text.strip("|+- ") for text in (after_the_form, *rest))))


def _starts_a_comment(line: Line) -> bool:
    return "Hide comment" in line.text or "Collapse comment" in line.text or "#r" in line.href


class _Search(msgspec.Struct, frozen=True):
    phrases: list[re.Pattern[str]]
    logins: set[str]
    turned_down: set[str]  # lines that the classifier saw, and had a reason to take for somebody's words

    def items(self, text: str) -> Iterator[int]:
        first = next(traces.item_lines(text, self.logins), None)
        if first is not None:
            yield sum(len(line) + 1 for line in text.split("\n")[:first])

    def chrome(self, text: str) -> Iterator[int]:
        """One phrase in the middle of a line is a quotation. Several, or one that starts a line, are not."""
        matches = [match for phrase in self.phrases if (match := phrase.search(text))]
        for match in matches:
            line = text.rfind("\n", 0, match.start()) + 1
            if not text[line : match.start()].strip(" \t#*_-|[•"):
                yield from () if self.is_quoted(text, line) else (line,)
            elif len(matches) > 1:
                yield match.start()

    def is_quoted(self, text: str, start: int) -> bool:
        return text[start : start + 1000].partition("\n")[0].strip() in self.turned_down


def without_chrome(text: str) -> str:
    return _without(traces.chrome_in(text), text)


def _without(phrases: list[re.Pattern[str]], text: str) -> str:
    for phrase in phrases:
        text = phrase.sub("", text)
    return text.strip()


def _texts(record: PullRequest) -> Iterator[tuple[Record, str, str]]:
    """Each with the part of the record that holds it, and the name of its field there."""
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
    actors = (
        record.author,
        record.merged_by,
        *record.participants,
        *(event.actor for event in record.timeline),
        *(comment.author for thread in record.review_threads for comment in thread.comments),
    )
    return {actor.login for actor in actors if actor}
