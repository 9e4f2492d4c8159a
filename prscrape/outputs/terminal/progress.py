"""A progress bar on stderr. Inputs are read lazily, so it shows how far a run has come, not what is left."""

from rich.progress import BarColumn, Progress, TextColumn

from prscrape.outputs.terminal.screen import Screen


class ProgressBar:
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
        self._progress.update(self._task, description=status, refresh=True)

    def print_above(self, message: str) -> None:
        self._progress.console.print(message, soft_wrap=True)

    def close(self) -> None:
        self._progress.stop()
