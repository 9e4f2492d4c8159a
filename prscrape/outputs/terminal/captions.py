"""Captions with their values beside them. Rich's own grid would break a line inside a path or a label."""

from collections.abc import Iterator

from rich.text import Text

from prscrape.outputs.terminal.screen import line

Phrase = list[Text]  # starts a line, which may break only between the pieces


def words(text: Text) -> Phrase:
    return list(text.split(" "))


def with_commas(items: list[Text]) -> Phrase:
    return [*(item + "," for item in items[:-1]), *items[-1:]]


def captioned(rows: list[tuple[str, list[Phrase]]], width: int) -> Text:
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
    """A piece that is wider than the room overflows it."""
    text = Text()
    for piece in filter(None, phrase):
        if text and text.cell_len + 1 + piece.cell_len > width:
            yield text
            text = Text()
        text.append(" " if text else "").append(piece)
    if text:
        yield text
