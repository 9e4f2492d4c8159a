"""Functions that join a dump's lines back into a comment, a commit message or a piece of code."""

import re
from textwrap import dedent

from prscrape.classify.blocks import join_nodes
from prscrape.model import Format
from prscrape.readers.footnotes import with_footnotes
from prscrape.readers.lines import Line
from prscrape.readers.markdown_code import as_code

_EMPTY_TABLE_HEADER = r"(\|(?: *+\|)++)\n\|(?:\s?-{3,}\s?\|)++\n"


def as_written(lines: list[Line]) -> str:
    """Join lines as their source had them. Outside a code fence, a run of blank lines becomes one."""
    parts: list[str] = []
    next_number = lines[0].number if lines else 0
    for line in lines:
        source, number = line.source, line.number
        if source or not parts:
            if number > next_number:
                parts += [""] * (number - next_number if line.role == "verbatim" else 1)
            parts.append((source or line.text).rstrip())
            next_number = number + 1 + (source.count("\n") if "\n" in source else 0)
        elif len(parts) == 1 and not lines[0].source:  # the body starts on its byline's source line
            parts[0] = join_nodes([parts[0], line.text])
    return "\n".join(parts)


def with_its_spaces(text: str, lines: list[Line]) -> str:
    """Return a title or subject with the double and no-break spaces that its source line had."""
    source = lines[0].source
    if text in source or text not in " ".join(source.split()):
        return text
    spaced = re.search("[ \xa0\u202f]++".join(map(re.escape, text.split(" "))), source)
    return spaced[0] if spaced else text


def prose(lines: list[Line]) -> str:
    """Return a comment's text, without the table borders that a converter drew around it."""
    text = as_written(lines)
    return text if lines[0].role == "body" else with_footnotes(_without_frame(text))


def _without_frame(text: str) -> str:
    """Remove the frame of a comment: the table borders around it.

    GitHub lays comments out as one-cell tables, and converters keep the borders.
    """
    if not text.startswith("|"):
        return text if text.endswith("\n\n---") else text.removesuffix("\n---").rstrip()
    if (header := re.match(_EMPTY_TABLE_HEADER, text)) and _is_frame_header(header[1], text[header.end() :]):
        text = text[header.end() :]
    first, _, rest = text.partition("\n")
    second = rest.partition("\n")[0]
    # The rows of a diff are alike too, but their first cells are empty.
    are_alike = second.count("|") == first.count("|") and not first[1:].lstrip().startswith("|")
    if first.count("|") > 2 and ("---" in second or are_alike):
        return text
    text = re.sub(r"\n\|\s?-{3,}\s?\|\Z", "", text)
    return text.removeprefix("|").removesuffix("|").replace("<br>", "\n").replace("\\|", "|").strip()


def _is_frame_header(header: str, rows: str) -> bool:
    """Decide whether an empty table header belongs to the frame around a comment.

    The frame's header gets a column for each cell of a table inside the comment.
    """
    borders = header.count("|")
    return borders == 2 or rows.partition("\n")[0].count("|") != borders


def loose_pieces(lines: list[Line]) -> list[str]:
    """Split text that has lost its bylines into what seem to be separate comments."""
    texts = (prose(cell).removesuffix(" |") for cell in cells(lines))
    return [text for text in texts if text.strip("| \n")]


def cells(lines: list[Line]) -> list[list[Line]]:
    """Group lines by the table cell, and so the comment, that they seem to belong to.

    An article extractor may keep only the opening or only the closing border of a cell, and may put either on
    a line of its own.
    """
    groups: list[list[Line]] = [[]]
    for line in lines:
        if groups[-1] and _is_diff_row(line) != _is_diff_row(groups[-1][-1]):
            groups.append([])
        opens, closes = _borders(line, groups[-1])
        if opens:
            groups.append([])
        groups[-1].append(line)
        if closes:
            groups.append([])
    return [group for group in groups if group]


def _borders(line: Line, above: list[Line]) -> tuple[bool, bool]:
    """Return whether a line opens a comment's cell, and whether it closes one.

    `above` has the lines since the last border. A lone `|` opens a cell only at the start of a paragraph, and
    closes only a cell that a lone `|` opened. Anywhere else it is part of what a person wrote.
    """
    if line.role in ("body", "verbatim") or line.text.count("|") > 2:
        return False, False
    if line.text == "|":
        starts_a_paragraph = not above or line.number > above[-1].number + 1
        return starts_a_paragraph and not _is_cell(above), bool(above) and above[0].text == "|"
    if not line.text.strip("-| "):
        return False, False
    closes = line.text.endswith(" |")
    return line.text.startswith("|") or (closes and not _is_cell(above)), closes


def _is_diff_row(line: Line) -> bool:
    """Decide whether a line is a table row of a diff, whose two cells for line numbers are empty."""
    return line.text.startswith("| | |")


def _is_cell(lines: list[Line]) -> bool:
    """Decide whether the lines start with a table cell's border."""
    return bool(lines) and lines[0].text.startswith("|")


def unfenced(lines: list[Line]) -> str:
    """Return a commit message without the code fence or indentation that a converter added."""
    if len(lines) > 1 and lines[0].text.startswith("```") and lines[-1].text.startswith("```"):
        lines = lines[1:-1]
    text = as_written(lines)
    return dedent(text) if text.startswith("    ") else text


def code(lines: list[Line], format: Format) -> str:
    """Return a diff's lines as code, without the table borders and Markdown escapes that a converter added.

    An article extractor draws the borders even when it writes plain text.
    """
    text = as_written(lines)
    is_in_cells = all(line.text.startswith("|") and line.text.endswith("|") for line in lines)
    is_fenced = lines[0].role == "verbatim"
    return as_code(text) if is_in_cells or (format == "markdown" and not is_fenced) else text
