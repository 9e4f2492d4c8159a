"""Plain text: every line that is not blank is a line."""

from prscrape.lines import Line
from prscrape.wording import BOUNDARY, EXACT_TIME, WRITTEN

_REPLACEMENTS = {
    "\r\n": "\n",
    "\r": "\n",
    "\u00a0": " ",
    "\u202f": " ",
    "\ufeff": "",
    "\ufffc": "",  # Android's stand-in for an image or button
    BOUNDARY: "\ufffd",
    WRITTEN: "\ufffd",
    EXACT_TIME: "\ufffd",
}


def normalise(text: str) -> str:
    """Undo what editors and systems do to a dump: line endings, odd spaces, a common indent."""
    for old, new in _REPLACEMENTS.items():
        text = text.replace(old, new)
    if text.lstrip("\n")[:1] in (" ", "\t"):
        lines = text.split("\n")
        indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
        text = "\n".join(line[indent:] for line in lines)
    return text


def text_lines(text: str, first_line: int) -> list[Line]:
    return [
        Line(number, " ".join(words), source)
        for number, source in enumerate(text.split("\n"), first_line)
        if (words := source.split())
    ]
