"""The console, its colours, and text that is safe to put on it."""

from dataclasses import dataclass

from rich.console import Console, RenderableType
from rich.text import Text

from prscrape.outputs.safe import one_line

_READABLE_WIDTH = 120
# Keyed by the very words that are shown, so that a state has one colour in every view.
_COLOURS = {
    "green": ("Open", "approved", "passed"),
    "red": ("Closed", "changes requested", "requested changes", "failed", "action required"),
    "magenta": ("Merged",),
    "yellow": ("requested", "pending", "unresolved", "open"),
}


@dataclass
class Unbroken:
    """Text that is never wrapped, so that a path or a link in it can be copied and clicked."""

    text: Text


class Screen(Console):
    """A rich console that never treats text as markup or emoji codes."""

    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr, markup=False, emoji=False, highlight=False)

    @property
    def readable_width(self) -> int:
        """Return the terminal's width, up to a limit that keeps prose easy to read."""
        return min(self.width, _READABLE_WIDTH)

    def show(self, part: RenderableType | Unbroken) -> None:
        """Print at a readable width, and without the padding that wraps when a window is narrowed."""
        if isinstance(part, Unbroken):
            self.print(part.text, soft_wrap=True)
            return
        options = self.options.update_width(self.readable_width)
        for segments in self.render_lines(part, options, pad=False):
            text = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            text.rstrip()
            self.print(text, soft_wrap=True)

    def on_broken_pipe(self) -> None:
        """Raise `BrokenPipeError`. Rich would exit with code 1, which prscrape uses for a bad input."""
        raise BrokenPipeError


def line(text: str, style: str = "") -> Text:
    """Return page text as one styled line that is safe to print."""
    return Text.assemble((one_line(text), style))


def colour(word: str) -> str:
    """Return the colour for a state or an outcome, such as green for `approved`."""
    return next((name for name, words in _COLOURS.items() if word in words), "dim")


def dotted(parts: list[Text]) -> Text:
    """Join the parts that are not empty with ` · `."""
    return line(" · ", "dim").join(part for part in parts if part)
