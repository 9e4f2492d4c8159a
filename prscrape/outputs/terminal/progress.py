"""Show progress on stderr. Inputs are read lazily, so it shows how much is done but not how much is left."""

from rich.progress import BarColumn, Progress, TextColumn

from prscrape.outputs.terminal.screen import Screen


class ProgressBar:
    """A bar with a status beside it. It appears when it is created."""

    def __init__(self) -> None:
        self._progress = Progress(
            BarColumn(bar_width=20),
            TextColumn("{task.description}"),
            console=Screen(stderr=True),
            auto_refresh=False,  # a refresh thread would be forked into worker processes
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task = self._progress.add_task("", total=None)
        self._progress.start()

    def show(self, status: str) -> None:
        """Redraw the bar with a new status."""
        self._progress.update(self._task, description=status, refresh=True)

    def print_above(self, message: str) -> None:
        """Print a message above the bar, where it stays."""
        self._progress.console.print(message, soft_wrap=True)

    def close(self) -> None:
        """Remove the bar from the terminal."""
        self._progress.stop()
