"""The reading of a run's inputs into the single pull request that most commands work on."""

import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from itertools import islice

import typer

from prscrape import library
from prscrape.batch import read_records
from prscrape.cli.exits import ExitCode
from prscrape.cli.group import looks_like_a_command, no_such_command
from prscrape.cli.options import shown_name
from prscrape.cli.run import Run
from prscrape.cli.urls import Watch, fetcher, without_repeats
from prscrape.errors import PrscrapeError
from prscrape.fetching.needs import Needs
from prscrape.model import PullRequest
from prscrape.query.warnings import warnings_about

# The warnings about content that a page left out. `checks`, `gate` and `diff` report their own gaps instead.
UNLOADED_CONTENT_WARNINGS = ("unloaded-threads", "unloaded-diffs", "inexact-diffs", "hidden-items")


def read_one(
    run: Run, needs: Needs, *, merge: bool, silenced: Collection[str] = (), watch: Watch | None = None
) -> PullRequest:
    """Return the one pull request in the run's inputs, or exit with an error if there is none or several.

    Only the fields in `needs.paths` are fetched from a URL and warned about. Warnings whose code is in
    `silenced` are not printed, because the command has its own message for them.
    """
    command = run.ctx.command.name
    if len(run.names) > 1 and not merge:
        if command == "view" and looks_like_a_command(run.names[0]):
            run.ctx.fail(no_such_command(run.names[0]))
        run.ctx.fail(f"{command} takes one input. Dumps of one pull request need --merge. {_advice(run)}")
    if sys.stderr.isatty():
        run.report.show_progress()

    names = run.names if needs.one_page else without_repeats(run.names)
    fetch = fetcher(run, needs, watch)
    with closing(read_records(names, jobs=None if merge else 1, fetch=fetch)) as outcomes:
        records = report_warnings(run, run.report.records(outcomes), needs.paths, silenced)
        found = list(records if merge else islice(records, 2))
    if len(found) > 1 and merge:
        try:
            found = [_report_conflicts(run, library.merge(found))]
        except PrscrapeError as error:
            run.give_up(f"{error}. {_advice(run)}")
    if len(found) > 1:
        run.give_up(f"{shown_name(run.names[0])}: holds several pull requests. {_advice(run)}")
    if not found and run.report.failed:
        raise typer.Exit(ExitCode.BAD_INPUT)
    if not found:
        run.give_up(f"{', '.join(map(shown_name, run.names))}: holds no pull request page")
    run.check_requirements(found[0])
    return found[0]


def report_warnings(
    run: Run, records: Iterable[PullRequest], asked: Collection[str], silenced: Collection[str] = ()
) -> Iterator[PullRequest]:
    """Yield the records, and report their warnings about the fields that were asked for or required."""
    paths = [*asked, *run.required]
    for pr in records:
        relevant = [warning for warning in warnings_about(pr, paths) if warning.code not in silenced]
        run.report.print_warnings(pr, relevant)
        yield pr


def merged(run: Run, records: Iterable[PullRequest]) -> list[PullRequest]:
    """Merge the records into one for each pull request, and report any conflicts."""
    from prscrape.query.merge import merge

    return [_report_conflicts(run, pr) for pr in merge(records)]


def _report_conflicts(run: Run, pr: PullRequest) -> PullRequest:
    """Print the warnings about a record's merge conflicts, and return the record."""
    run.report.print_warnings(pr, [each for each in pr.page.warnings if each.code == "merge-conflict"])
    return pr


def _advice(run: Run) -> str:
    """Return the advice for a user who gave this command several pull requests."""
    if run.ctx.command.name == "view":
        return "To read several, use: prscrape list"
    return "It works on one at a time."
