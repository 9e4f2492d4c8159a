"""Lay out captions with their values beside them. Rich's grid would break lines inside a path or label."""

from collections.abc import Iterator

from rich.text import Text

from prscrape.outputs.terminal.screen import line

Phrase = list[Text]  # Text that starts on a new line, and may wrap only between its pieces.


def words(text: Text) -> Phrase:
    """Split text at its spaces, so that a line may break between any two words."""
    return list(text.split(" "))


def with_commas(items: list[Text]) -> Phrase:
    """Put a comma after each item but the last. A line may break only between items."""
    return [*(item + "," for item in items[:-1]), *items[-1:]]


def captioned(rows: list[tuple[str, list[Phrase]]], width: int) -> Text:
    """Return the rows as two columns within `width`: the captions, and their wrapped values."""
    indent = max(Text(caption).cell_len for caption, _ in rows) + 2
    lines = []
    for caption, phrases in rows:
        wrapped = (text for phrase in phrases for text in _wrapped(phrase, width - indent))
        for number, text in enumerate(wrapped):
            margin = line("" if number else caption, "dim")
            margin.pad_right(indent - margin.cell_len)
            lines.append(margin + text)
    return Text("\n").join(lines)


def _wrapped(phrase: Phrase, width: int) -> Iterator[Text]:
    """Yield a phrase as lines of at most `width`. A single piece that is wider overflows."""
    text = Text()
    for piece in filter(None, phrase):
        if text and text.cell_len + 1 + piece.cell_len > width:
            yield text
            text = Text()
        text.append(" " if text else "").append(piece)
    if text:
        yield text
