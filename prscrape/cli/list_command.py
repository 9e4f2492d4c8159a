from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from enum import StrEnum, auto
from typing import Annotated

import typer

from prscrape.batch import read_records
from prscrape.cli import options
from prscrape.cli.run import Run
from prscrape.model import PullRequest
from prscrape.query.filters import Filters


class State(StrEnum):
    OPEN = auto()
    CLOSED = auto()
    MERGED = auto()
    ALL = auto()


def list_(
    ctx: typer.Context,
    inputs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[INPUT]...", help="Files, folders, crawls or URLs. None, or -, is stdin."),
    ] = None,
    format: options.FormatOption = None,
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
    labels: Annotated[
        list[str] | None,
        typer.Option("--label", "-l", metavar="NAME", help="Filter by label. Repeat it to ask for several."),
    ] = None,
    base: Annotated[
        str | None, typer.Option("--base", "-B", metavar="BRANCH", help="Filter by base branch.")
    ] = None,
    repo: Annotated[
        str | None, typer.Option("--repo", "-R", metavar="OWNER/NAME", help="Filter by repository.")
    ] = None,
    merge: Annotated[
        bool, typer.Option("--merge", help="Join the dumps of each pull request into one record.")
    ] = False,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", metavar="N", min=1, help="Worker processes. The default is one a core."),
    ] = None,
    text_field: Annotated[
        str | None,
        typer.Option("--text-field", metavar="NAME", help="The key that holds the page in JSON Lines input."),
    ] = None,
) -> None:
    """Show any number of pull requests, in input order.

    On a terminal this is a table, and in a pipe one JSON array. A bad input does not cost the others.
    """
    run = Run(
        ctx,
        format=format,
        json=json,
        fields=fields,
        jq=jq,
        exit_status=exit_status,
        require=require,
        unresolved=unresolved,
        no_bots=no_bots,
    )
    if repo is not None and repo.count("/") != 1:
        ctx.fail(f"--repo takes OWNER/NAME, not {repo!r}.")
    filters = Filters(None if state is State.ALL else state, author, tuple(labels or ()), base, repo)

    with closing(
        read_records(options.input_names(ctx, inputs), jobs=jobs, text_field=text_field)
    ) as outcomes:
        records = run.report.records(outcomes)
        run.write_many(_filtered(_merged(records, run) if merge else records, filters, run))
    if not run.report.parsed and not run.report.failed:
        run.report.say("found no pull request page")
        run.fail_gate(None, "no page was read")
    run.report.sum_up()
    run.finish()


def _merged(records: Iterable[PullRequest], run: Run) -> Iterator[PullRequest]:
    from prscrape.query.merge import CONFLICT, merge

    for pr in merge(records):
        for warning in pr.page.warnings:
            if warning.code == CONFLICT:
                run.report.say_about(pr, f"warning: {warning.message}")
        yield pr


def _filtered(records: Iterable[PullRequest], filters: Filters, run: Run) -> Iterator[PullRequest]:
    undecided: Counter[str] = Counter()
    for pr in records:
        verdict = filters.judge(pr)
        if verdict.kept:
            yield pr
        elif unknown := " and ".join(verdict.unknown):
            undecided[unknown] += 1
            # It may be the very record that the gate is there to stop.
            run.fail_gate(pr, f"it was left out, but the page does not show {unknown} in full")
    for unknown, count in undecided.items():
        run.report.say(f"{count:,} left out because the page does not show {unknown}")
