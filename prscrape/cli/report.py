"""What a run has to say on stderr: bad inputs, warnings, progress and a closing count."""

import sys
import time
from collections.abc import Container, Iterable, Iterator
from typing import TYPE_CHECKING, Self

from prscrape.batch import Failed, Outcome, Skipped
from prscrape.inputs.dumps import source_name
from prscrape.model import PullRequest
from prscrape.outputs.safe import one_line

if TYPE_CHECKING:
    from prscrape.outputs.terminal.progress import ProgressBar

SECONDS_BEFORE_PROGRESS = 1.0
SECONDS_BETWEEN_REDRAWS = 0.1


class Report:
    def __init__(self, *, progress: bool = False, quiet: bool = False) -> None:
        self._quiet = quiet
        self.parsed = self.skipped = self.failed = 0
        self._bar: ProgressBar | None = None
        self._was_long = False
        self._next_redraw = float("inf")
        if progress:
            self.show_progress()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._take_bar_down()  # also on Ctrl-C, or the terminal would be left without its cursor

    def show_progress(self) -> None:
        """If the run goes on for long."""
        if not self._quiet:
            self._next_redraw = time.monotonic() + SECONDS_BEFORE_PROGRESS

    def records(self, outcomes: Iterable[Outcome], unheeded: Container[str] = ()) -> Iterator[PullRequest]:
        """The good records. Everything else is counted and named, as is each warning that is not unheeded."""
        last_page = None
        for outcome in outcomes:
            if isinstance(outcome, Failed):
                self.failed += 1
                self.say(str(outcome))
            elif isinstance(outcome, Skipped):
                self.skipped += 1
                if outcome.source.row is None:  # the rows of a crawl are too many to name
                    self.note(str(outcome))
            else:
                self.parsed += 1
                page = outcome.page.source, outcome.page.warnings
                if page != last_page:  # the rows of one list page share their warnings
                    for warning in outcome.page.warnings:
                        if warning.code not in unheeded:
                            self.warn_about(outcome, warning.message)
                last_page = page
                yield outcome
            self._redraw()
        self._take_bar_down()

    def say(self, message: str) -> None:
        message = f"prscrape: {one_line(message)}"
        if self._bar:
            self._bar.print_above(message)
        else:
            print(message, file=sys.stderr)

    def itemise(self, items: Iterable[str]) -> None:
        """What the last message was about, once the inputs are read."""
        for item in items:
            print(f"  {one_line(item)}", file=sys.stderr)

    def say_about(self, pr: PullRequest, message: str) -> None:
        number = "" if pr.number is None else f" (#{pr.number})"
        self.say(f"{source_name(pr.page.source)}{number}: {message}")

    def note(self, message: str) -> None:
        """Say something that is no error, unless under `--quiet`."""
        if not self._quiet:
            self.say(message)

    def warn_about(self, pr: PullRequest, message: str) -> None:
        if not self._quiet:
            self.say_about(pr, f"warning: {message}")

    def sum_up(self) -> None:
        """A short run in which all went well ends in silence."""
        if self._was_long or self.skipped or (self.failed and self.parsed + self.failed > 1):
            self.note(self._counts())

    def _counts(self) -> str:
        return f"{self.parsed:,} parsed, {self.skipped:,} skipped, {self.failed:,} failed"

    def _redraw(self) -> None:
        if time.monotonic() < self._next_redraw:
            return
        if self._bar is None:
            from prscrape.outputs.terminal.progress import ProgressBar

            self._bar, self._was_long = ProgressBar(), True
        self._bar.show(self._counts())
        self._next_redraw = time.monotonic() + SECONDS_BETWEEN_REDRAWS

    def _take_bar_down(self) -> None:
        if self._bar:
            self._bar.close()
            self._bar = None
