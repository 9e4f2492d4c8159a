"""Each piece of written text assigned to the byline above it, or else to `unattributed`."""

from textwrap import dedent

import msgspec

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.rules import Rule
from prscrape.extract import bodies
from prscrape.extract.items import Item
from prscrape.extract.places import Place
from prscrape.readers.lines import Line

NO_DESCRIPTION = "No description provided."
_LETTERS_COMPARED = 24


class Texts(msgspec.Struct, frozen=True):
    """The bodies of a page's comments and reviews, and the text that has no known author."""

    bodies: dict[Block, str]  # by byline
    moved_description: str | None  # which an article extractor puts at the very end
    unattributed: list[str]


def read_texts(page: ClassifiedPage, placed: list[tuple[Item, Place | None]]) -> Texts:
    """Assign each item's text to its byline, to the moved description, or to `unattributed`."""
    by_byline: dict[Block, str] = {}
    moved: list[str] = []
    previews: list[str] = []
    unattributed: list[str] = []
    for item, place in placed:
        for text in item.texts:
            body = by_byline.get(item.block)
            if text.rule is Rule.TEXT_AT_THE_END and page.lacks_bylines and page.tab != "files":
                moved.append(bodies.prose(text.lines))
            elif place and (text.rule is Rule.COMMENT_BODY or (text.rule is Rule.MARKED_BODY and not body)):
                own, *others = bodies.cells(text.lines) if _may_run_on(page, text, place) else [text.lines]
                by_byline[item.block] = "\n\n".join(filter(None, (body, _prose(page, own))))
                unattributed += bodies.loose_pieces([line for cell in others for line in cell])
            elif text.rule is Rule.THREAD_PREVIEW:
                previews.append(text.text if text.first_line.href else bodies.as_written(text.lines))
            else:
                unattributed += bodies.loose_pieces(text.lines)
    unattributed += _unmatched_previews(previews, list(by_byline.values()))
    has_description = moved or any(place == "description" for _, place in placed)
    if page.lacks_bylines and not has_description and unattributed[-1:] == [NO_DESCRIPTION]:
        return Texts(by_byline, NO_DESCRIPTION, unattributed[:-1])
    return Texts(by_byline, "\n\n".join(moved) or None, unattributed)


def _prose(page: ClassifiedPage, lines: list[Line]) -> str:
    """Return a comment's text without a text browser's indentation, which in Markdown would mean code."""
    text = bodies.prose(lines)
    return dedent(text) if text.startswith("  ") and page.dump.format == "text" else text


def _unmatched_previews(previews: list[str], comments: list[str]) -> list[str]:
    """Return the thread previews whose text is in none of the comments.

    A preview has the comment's Markdown as it was typed, so only samples of its letters are compared.
    """
    known = _letters("".join(comments)) if previews else ""
    return [text for text in previews if not all(part in known for part in _samples(_letters(text)))]


def _samples(letters: str) -> list[str]:
    """Return two short stretches from the middle of a text."""
    spare = max(len(letters) - _LETTERS_COMPARED, 0)
    return [letters[spare * fifths // 5 :][:_LETTERS_COMPARED] for fifths in (2, 3)]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _may_run_on(page: ClassifiedPage, text: Block, place: Place) -> bool:
    """Decide whether a body may include later comments whose bylines were lost.

    If no chrome ends a comment, the next table cell is such a comment:

    bo left a comment
    | One doubt. |
    | Thanks, fixed. |
    """
    if text.rule is not Rule.COMMENT_BODY or page.dialect.has_hidden_text or page.dialect.is_clipped:
        return False
    # No browser copies the form for hiding a comment, so with that any line in a frame is a cell.
    lines = text.lines if page.has(Rule.HIDE_FORM) else text.lines[:1]
    is_in_cells = page.dump.format == "text" and any(line.text.startswith("| ") for line in lines)
    return is_in_cells or (page.lacks_bylines and place != "description")
