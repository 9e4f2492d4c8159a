import os
import sys
from collections import defaultdict
from enum import StrEnum, auto
from typing import Annotated

import typer

from prscrape.cli import options
from prscrape.cli.reading import LEFT_OUT, read_one
from prscrape.cli.run import running
from prscrape.cli.tabs import on_tab
from prscrape.outputs.changes import Style, write_names, write_patch, write_stat
from prscrape.query import changes
from prscrape.query.globs import matches


class When(StrEnum):
    AUTO = auto()
    ALWAYS = auto()
    NEVER = auto()


def diff(
    ctx: typer.Context,
    inputs: options.OneInputArgument = None,
    name_only: Annotated[bool, typer.Option("--name-only", help="Print only the files' names.")] = False,
    stat: Annotated[bool, typer.Option("--stat", help="Print only how much each file changed.")] = False,
    excluded: Annotated[
        list[str] | None,
        typer.Option("--exclude", "-e", metavar="GLOB", help="Leave out these files. It can be repeated."),
    ] = None,
    color: Annotated[
        When, typer.Option("--color", metavar="WHEN", help="auto, always or never. Alone, it means always.")
    ] = When.AUTO,
    # Every command takes --json, so that a script can always pass it.
    json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
    merge: options.MergeOption = False,
    output: options.OutputOption = None,
    quiet: options.QuietOption = False,
) -> None:
    """Print the change as a patch for git apply.

    It exits 3 if the page does not show a file's diff, names each such file, and prints the others.
    """
    if name_only and stat:
        ctx.fail("--name-only and --stat contradict each other.")
    with running(ctx, on_tab(inputs, "files"), output=output, quiet=quiet) as run:
        pr = read_one(run, merge=merge, unheeded=LEFT_OUT)
        files = [file for file in pr.files if not matches(file.path, excluded or ())]
        is_terminal = sys.stdout.isatty()
        is_coloured_anyway = is_terminal and not json and not os.environ.get("NO_COLOR")
        style = Style(is_terminal, is_coloured_anyway if color is When.AUTO else color is When.ALWAYS)

        lacking: dict[str, list[str]] = defaultdict(list)  # paths, by what is wrong
        if name_only:
            write_names(files)
        elif stat:
            write_stat(files, style)
            lacking["the counts are not on the page"] = [f.path for f in files if not changes.counts(f)]
        else:
            reasons = [(file, changes.why_no_patch(file, pr.page)) for file in files]
            write_patch([file for file, reason in reasons if not reason], style)
            for file, reason in reasons:
                if reason:
                    lacking[reason].append(file.path)
            for file in filter(changes.may_be_deleted, files):
                run.report.warn_about(pr, f"{file.path}: the patch empties it, but it may have been deleted")
        for reason, paths in lacking.items():
            if len(paths) == 1:
                run.not_shown(pr, f"{paths[0]}: {reason}")
            elif paths:
                run.not_shown(pr, f"for {len(paths):,} files, {reason}:")
                run.report.itemise(paths)
        for doubt in changes.doubts_about_files(pr):
            run.not_shown(pr, doubt)
