"""What kind of dump a page is, as far as the rules must know. No rule names a dialect."""

from typing import NamedTuple

from prscrape.classify.sentences import has_times
from prscrape.classify.tape import Tape
from prscrape.model import Format

_HIDDEN_TEXT = ("{{ message }}", "Copy head branch name", "\nCopy link\n", "\nAll reactions", "{{ refName }}")


class Traits(NamedTuple):
    format: Format
    has_hidden_text: bool  # tooltips, menus and error placeholders are there, and end every comment
    has_times: bool
    viewer: str  # the avatar of whoever was signed in, or ""


def traits_of(tape: Tape, format: Format) -> Traits:
    box = tape.find("Add a comment", 1, len(tape))
    return Traits(
        format,
        has_hidden_text=format == "html" or any(words in tape.text for words in _HIDDEN_TEXT),
        has_times=has_times(tape),
        viewer=tape.words[box - 1] if box and tape.words[box - 1].startswith("@") else "",
    )
