"""What kind of dump a page is, as far as the rules must know. No rule names a dialect."""

from typing import NamedTuple

from prscrape.classify.sentences import has_times
from prscrape.classify.tape import Tape
from prscrape.model import Format

# Any one of these may stand in a comment or a diff, so it takes two.
_HIDDEN_TEXT = (
    "\n{{ message }}\n", "{{ refName }}", "Copy head branch name", "You signed in with another tab",
    "\nCopy link\n", "\nAll reactions", "\nSorry, something went wrong.\n",
    "There was an error while loading.",
)  # fmt: skip


class Traits(NamedTuple):
    format: Format
    has_hidden_text: bool  # tooltips, menus and error placeholders are there, and end every comment
    has_times: bool
    has_heads: bool  # "x commented", which a clipper leaves out
    has_reply_boxes: bool
    viewer: str  # the avatar of whoever was signed in, or ""


def traits_of(tape: Tape, format: Format) -> Traits:
    box = tape.find("Add a comment", 1, len(tape))
    return Traits(
        format,
        has_hidden_text=format == "html" or sum(words in tape.text for words in _HIDDEN_TEXT) > 1,
        has_times=has_times(tape),
        has_heads="\ncommented\n" in tape.text,
        has_reply_boxes="Reply...\n" in tape.text,
        viewer=tape.words[box - 1] if box and tape.words[box - 1].startswith("@") else "",
    )
