"""The messages of a run on stderr: errors, warnings, progress and closing counts."""

import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Self

from prscrape.batch import Failed, Outcome, Skipped
from prscrape.inputs.dumps import source_name
from prscrape.model import PageWarning, PullRequest, Source
from prscrape.outputs.safe import one_line

if TYPE_CHECKING:
    from prscrape.outputs.terminal.progress import ProgressBar

SECONDS_BEFORE_PROGRESS = 1.0
SECONDS_BETWEEN_REDRAWS = 0.1
MOST_WARNINGS_IN_FULL = 5


class Report:
    """A writer of messages to stderr that also counts the parsed, skipped and failed inputs."""

    def __init__(self, *, progress: bool = False, quiet: bool = False) -> None:
        self._quiet = quiet
        self.parsed = self.skipped = self.failed = 0
        self._bar: ProgressBar | None = None
        self._was_long = self._is_holding = False
        self._held: list[str] = []
        self._held_codes: Counter[str] = Counter()
        self._last_warned: tuple[Source, list[PageWarning]] | None = None
        self._next_redraw = float("inf")
        if progress:
            self.show_progress()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close_progress_bar()  # also on Ctrl-C, or the terminal would be left without its cursor

    def show_progress(self) -> None:
        """Enable the progress bar, which appears only if the run takes long."""
        if not self._quiet:
            self._next_redraw = time.monotonic() + SECONDS_BEFORE_PROGRESS

    def hold_warnings(self) -> None:
        """Delay the pages' warnings until `sum_up`, which counts them by code if there are many."""
        self._is_holding = True

    def records(self, outcomes: Iterable[Outcome]) -> Iterator[PullRequest]:
        """Yield the records among the outcomes. Count and report the inputs that failed or were skipped."""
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
                yield outcome
            self.show_status()
        self._close_progress_bar()

    def say(self, message: str) -> None:
        """Print a message on one line, even under `--quiet`."""
        message = f"prscrape: {one_line(message)}"
        if self._bar:
            self._bar.print_above(message)
        else:
            print(message, file=sys.stderr)

    def itemise(self, items: Iterable[str]) -> None:
        """Print an indented list below the last message. Call this only after the inputs are read."""
        for item in items:
            print(f"  {one_line(item)}", file=sys.stderr)

    def say_about(self, pr: PullRequest, message: str) -> None:
        """Print a message that starts with the record's source and number."""
        self.say(_with_source(pr, message))

    def note(self, message: str) -> None:
        """Print a message that is not an error, unless `--quiet` was given."""
        if not self._quiet:
            self.say(message)

    def warn_about(self, pr: PullRequest, message: str) -> None:
        """Print a warning about a record, unless `--quiet` was given."""
        if not self._quiet:
            self.say_about(pr, f"warning: {message}")

    def print_warnings(self, pr: PullRequest, warnings: list[PageWarning]) -> None:
        """Print a record's warnings, or keep them for `sum_up` if `hold_warnings` was called."""
        if (pr.page.source, warnings) == self._last_warned:  # the rows of one list page share theirs
            return
        self._last_warned = pr.page.source, warnings
        for warning in warnings:
            message = _with_source(pr, f"warning: {warning.message}")
            if not self._is_holding:
                self.note(message)
                continue
            self._held_codes[warning.code] += 1
            if len(self._held) < MOST_WARNINGS_IN_FULL:
                self._held.append(message)

    def sum_up(self) -> None:
        """Print the delayed warnings and the closing counts. A short run with no trouble prints nothing."""
        if self._held_codes.total() > len(self._held):
            counts = ", ".join(f"{count:,} {code}" for code, count in self._held_codes.most_common())
            self.note(f"warnings: {counts}; each record has its own in page.warnings")
        else:
            for message in self._held:
                self.note(message)
        if self._was_long or self.skipped or (self.failed and self.parsed + self.failed > 1):
            self.note(self._counts())

    def _counts(self) -> str:
        return f"{self.parsed:,} parsed, {self.skipped:,} skipped, {self.failed:,} failed"

    def show_status(self, status: str | None = None) -> None:
        """Redraw the progress bar if a redraw is due. The bar shows `status`, or else the counts."""
        if time.monotonic() < self._next_redraw:
            return
        if self._bar is None:
            from prscrape.outputs.terminal.progress import ProgressBar

            self._bar, self._was_long = ProgressBar(), True
        self._bar.show(status or self._counts())
        self._next_redraw = time.monotonic() + SECONDS_BETWEEN_REDRAWS

    def _close_progress_bar(self) -> None:
        if self._bar:
            self._bar.close()
            self._bar = None


def _with_source(pr: PullRequest, message: str) -> str:
    """Prefix a message with the record's source and number."""
    number = "" if pr.number is None else f" (#{pr.number})"
    return f"{source_name(pr.page.source)}{number}: {message}"
