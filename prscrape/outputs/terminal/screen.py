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
    """Text that gets no line break however long it is, so that a path or a link can be copied and clicked."""

    text: Text


class Screen(Console):
    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr, markup=False, emoji=False, highlight=False)

    @property
    def readable_width(self) -> int:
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
        """Rich would exit with 1 here, which to our callers means a bad input."""
        raise BrokenPipeError


def line(text: str, style: str = "") -> Text:
    return Text.assemble((one_line(text), style))


def colour(word: str) -> str:
    return next((name for name, words in _COLOURS.items() if word in words), "dim")


def dotted(parts: list[Text]) -> Text:
    return line(" · ", "dim").join(part for part in parts if part)
