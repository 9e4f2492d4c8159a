"""The `list` command, which reads, filters and prints any number of pull requests."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from enum import StrEnum, auto
from typing import Annotated

import typer

from prscrape.batch import read_records
from prscrape.cli import options
from prscrape.cli.printer import Printer
from prscrape.cli.reading import merged, report_warnings
from prscrape.cli.run import Run, running
from prscrape.cli.urls import fetcher, without_repeats
from prscrape.fetching.needs import Needs
from prscrape.model import PullRequest
from prscrape.outputs.formats import Format, paths_in_many
from prscrape.query.filters import Filters
from prscrape.query.periods import Period, period
from prscrape.query.trim import trimmed
from prscrape.query.warnings import warnings_about

_REPOSITORY = r"(?:(?:https?://)?(?P<host>[^/]+)/)?(?P<name>[^/:]+/[^/]+)/?"


class State(StrEnum):
    """The values of `list --state`."""

    OPEN = auto()
    CLOSED = auto()
    MERGED = auto()
    ALL = auto()


def list_(
    ctx: typer.Context,
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[INPUT]...",
            autocompletion=options.complete_input,
            help="Files, folders, crawls or URLs. The default is - (stdin).",
        ),
    ] = None,
    format: Annotated[
        Format | None,
        typer.Option(
            "--format",
            "-f",
            metavar="FORMAT",
            help="table, json, jsonl, csv, tsv, markdown (md) or parquet. The default is table on a terminal,"
            " else json.",
        ),
    ] = None,
    json: options.JsonOption = False,
    fields: options.FieldsOption = None,
    jq: options.JqOption = None,
    exit_status: options.ExitStatusOption = False,
    require: options.RequireOption = None,
    unresolved: options.UnresolvedOption = False,
    no_bots: options.NoBotsOption = False,
    state: Annotated[
        State,
        typer.Option(
            "--state", "-s", metavar="STATE", case_sensitive=False, help="open, closed, merged or all."
        ),
    ] = State.ALL,
    author: Annotated[
        str | None,
        typer.Option("--author", "-A", metavar="LOGIN", help="Filter by author: x, app/x or x[bot]."),
    ] = None,
    assignee: Annotated[
        str | None, typer.Option("--assignee", "-a", metavar="LOGIN", help="Filter by assignee.")
    ] = None,
    labels: Annotated[
        list[str] | None,
        typer.Option("--label", "-l", metavar="NAME", help="Filter by label. Repeat it to ask for several."),
    ] = None,
    base: Annotated[
        str | None, typer.Option("--base", "-B", metavar="BRANCH", help="Filter by base branch.")
    ] = None,
    head: Annotated[
        str | None, typer.Option("--head", "-H", metavar="BRANCH", help="Filter by head branch.")
    ] = None,
    draft: Annotated[bool, typer.Option("--draft", "-d", help="Keep only drafts.")] = False,
    repo: Annotated[
        str | None,
        typer.Option("--repo", "-R", metavar="REPO", help="Filter by repository: [HOST/]OWNER/NAME."),
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(
            "--since", metavar="DATE", help="Keep those merged (else closed, else opened) on or after DATE."
        ),
    ] = None,
    until: Annotated[
        str | None, typer.Option("--until", metavar="DATE", help="Like --since, but on or before DATE.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            "--limit",
            "-L",
            metavar="N",
            min=1,
            help="Stop after N. For a list's URL, fetch further pages to reach N.",
        ),
    ] = None,
    merge: Annotated[
        bool, typer.Option("--merge", help="Join the saved pages of each pull request into one record.")
    ] = False,
    one_page: options.OnePageOption = False,
    jobs: options.JobsOption = None,
    text_field: options.TextFieldOption = None,
    keep: Annotated[
        list[str] | None,
        typer.Option("--keep", metavar="KEYS", help="Copy these keys of a row into page.source.fields."),
    ] = None,
    output: options.OutputOption = None,
    quiet: options.QuietOption = False,
) -> None:
    """Show any number of pull requests, in input order.

    On a terminal this is a table, and in a pipe one JSON array. A bad input does not stop the others.
    """
    if format is Format.PARQUET and output is None:
        ctx.fail("--format parquet needs --output FILE.")
    if format is Format.PARQUET and fields:
        ctx.fail("--format parquet has one fixed schema, so it takes no --fields.")
    keys = options.comma_separated(ctx, "--keep", keep)
    host, repository = _host_and_name(ctx, repo)
    filters = Filters(
        state=None if state is State.ALL else state,
        author=author,
        assignee=assignee,
        labels=tuple(labels or ()),
        base=base,
        head=head,
        draft=draft,
        host=host,
        repository=repository,
        since=_period(ctx, "--since", since),
        until=_period(ctx, "--until", until),
    )
    with running(ctx, inputs, output=output, quiet=quiet, require=require) as run:
        printer = Printer(run, format=format, json=json, fields=fields, jq=jq, exit_status=exit_status)
        # Rows that stream onto the terminal are progress enough, and a bar would cut through them.
        if sys.stderr.isatty() and (printer.format is Format.TABLE or not sys.stdout.isatty()):
            run.report.show_progress()
        run.report.hold_warnings()
        asked = printer.asked(paths_in_many(printer.format))
        # A merge reads all of its input before the limit applies, and a list may have thousands of pages.
        next_pages = limit is not None and not merge
        fetch = fetcher(run, Needs([*asked, *filters.paths()], one_page=one_page, next_pages=next_pages))
        undecided: Counter[str] = Counter()
        names = without_repeats(run.names) if merge and not one_page else run.names
        with closing(
            read_records(names, jobs=jobs, text_field=text_field, keep=keys, fetch=fetch)
        ) as outcomes:
            records = run.report.records(outcomes)
            if merge:  # a warning names its own dump, so it is given before they are joined
                joined = merged(run, report_warnings(run, records, asked))
                kept = _matching_records(run, joined, filters, limit, undecided)
            else:
                kept = report_warnings(run, _matching_records(run, records, filters, limit, undecided), asked)
            printer.write_many(trimmed(pr, unresolved=unresolved, no_bots=no_bots) for pr in kept)
        # These come after the output, or on a terminal they would land inside its last line.
        for unknown, count in undecided.items():
            run.report.note(f"{count:,} left out because the page does not show {unknown}")
        if not run.report.parsed and not run.report.failed:
            run.report.note("found no pull request page")
            run.fail_requirements(None, "no page was read")
        run.report.sum_up()


def _host_and_name(ctx: typer.Context, repo: str | None) -> tuple[str | None, str | None]:
    """Split the value of `--repo` into its host and its `OWNER/NAME`."""
    if repo is None:
        return None, None
    parts = re.fullmatch(_REPOSITORY, repo)
    if parts is None:
        ctx.fail(f"--repo takes [HOST/]OWNER/NAME, not {repo!r}.")
    return parts["host"], parts["name"]


def _period(ctx: typer.Context, option: str, text: str | None) -> Period | None:
    """Parse the value of `--since` or `--until`, or fail with a usage error."""
    if text is None:
        return None
    parsed = period(text)
    if parsed is None:
        ctx.fail(f"{option} takes a date such as 2026-03-01 or 2026-03-01T09:30Z, not {text!r}.")
    return parsed


def _matching_records(
    run: Run, records: Iterable[PullRequest], filters: Filters, limit: int | None, undecided: Counter[str]
) -> Iterator[PullRequest]:
    """Yield up to `limit` records that match the filters. Count in `undecided` those that may or may not."""
    count = 0
    for pr in records:
        verdict = filters.judge(pr)
        if verdict.kept:
            run.check_requirements(pr)
            yield pr
            count += 1
        elif unknown := " and ".join(verdict.unknown):
            undecided[unknown] += 1
            run.report.print_warnings(pr, warnings_about(pr, verdict.unknown))
            # A gate must not pass by leaving out a record that might have failed it.
            run.fail_requirements(pr, f"it was left out, but the page does not show {unknown} in full")
        if count == limit:
            break
