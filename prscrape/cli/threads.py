"""The `threads` command, which prints the review feedback that is still open."""

from typing import Annotated

import typer

from prscrape import library
from prscrape.cli import options
from prscrape.cli.exits import ExitCode
from prscrape.cli.printer import Printer
from prscrape.cli.reading import read_one
from prscrape.cli.run import running
from prscrape.fetching.needs import Needs
from prscrape.outputs.formats import Format
from prscrape.parts import COMMENTS, REVIEWS, paths_of
from prscrape.query.threads import Party, reasons_not_to_pass

_COLUMNS = ("path", "startLine", "line", "isResolved", "isOutdated", "comments.author", "comments.body")


def threads(
    ctx: typer.Context,
    inputs: options.OneInputArgument = None,
    awaiting: Annotated[
        Party | None,
        typer.Option(
            "--awaiting",
            metavar="WHO",
            case_sensitive=False,
            help="Keep the threads that await a reply from WHO: author or reviewer.",
        ),
    ] = None,
    all: Annotated[bool, typer.Option("--all", help="Include resolved threads and hidden comments.")] = False,
    no_outdated: Annotated[
        bool, typer.Option("--no-outdated", help="Leave out threads whose lines have changed since.")
    ] = False,
    no_bots: Annotated[
        bool, typer.Option("--no-bots", help="Leave out bots' remarks, and threads in which only bots speak.")
    ] = False,
    author: Annotated[
        str | None,
        typer.Option("--author", "-A", metavar="LOGIN", help="Keep the threads that this reviewer started."),
    ] = None,
    paths: Annotated[
        list[str] | None,
        typer.Option("--path", metavar="GLOB", help="Keep the threads on these files. It can be repeated."),
    ] = None,
    format: options.FormatOption = None,
    json: options.JsonOption = False,
    fields: options.FieldsOption = None,
    jq: options.JqOption = None,
    exit_status: Annotated[
        bool,
        typer.Option(
            "--exit-status",
            "-e",
            help="Exit 3 if the page may hide an open thread, and 4 if any is listed.",
        ),
    ] = False,
    require: options.RequireOption = None,
    merge: options.MergeOption = False,
    one_page: options.OnePageOption = False,
    output: options.OutputOption = None,
    quiet: options.QuietOption = False,
) -> None:
    """Show the review feedback that is still open.

    On a terminal this is a block for each thread, then what reviewers wrote elsewhere. As markdown it is the
    same as a digest for a person or an agent, and in a pipe one JSON array of the threads.
    """
    if author == "" or "" in (paths or ()):  # an unset shell variable must not switch a gate off
        ctx.fail("--author and --path cannot be empty.")
    with running(ctx, inputs, output=output, quiet=quiet, require=require) as run:
        printer = Printer(run, format=format, json=json, fields=fields, jq=jq)
        needs = Needs(_needed_paths(printer.layout, resolved_too=all), one_page=one_page)
        pr = read_one(run, needs, merge=merge, silenced=() if all else ("unloaded-threads",))
        found = library.threads(
            pr,
            awaiting=awaiting,
            all=all,
            no_outdated=no_outdated,
            no_bots=no_bots,
            author=author,
            paths=paths or (),
        )
        if printer.layout is Format.TABLE:
            from prscrape.outputs.terminal.threads import write_threads

            write_threads(pr, found)
        elif printer.layout is Format.MARKDOWN:
            print(library.digest(pr, found), end="")
        else:
            printer.write_rows(found, _COLUMNS)

        if not exit_status:
            for doubt in found.doubts:
                run.report.warn_about(pr, doubt)
            return
        for reason in reasons_not_to_pass(pr, found):
            run.not_shown(pr, reason)
        if found:
            run.exit_codes.add(ExitCode.NOT_MET)


def _needed_paths(layout: Format | None, *, resolved_too: bool) -> list[str]:
    """Return the dotted paths that the output needs. Resolved threads need comments only if listed."""
    elsewhere = paths_of(COMMENTS, REVIEWS) if layout in (Format.TABLE, Format.MARKDOWN) else ()
    return ["reviewThreads" if resolved_too else "reviewThreads.isResolved", "author", *elsewhere]
