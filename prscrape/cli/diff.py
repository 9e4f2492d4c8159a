"""The `diff` command, which prints the changed files as a patch, a summary or a list of names."""

import os
import sys
from enum import StrEnum, auto
from typing import Annotated

import typer

from prscrape.audit.diff_view import NARROWED_VIEWS
from prscrape.cli import options
from prscrape.cli.reading import UNLOADED_CONTENT_WARNINGS, read_one
from prscrape.cli.run import running
from prscrape.fetching.needs import Needs
from prscrape.outputs.changes import Style, write_names, write_patch, write_stat
from prscrape.query.changes import select_changes


class When(StrEnum):
    """The values of `--color`."""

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
        typer.Option(
            "--exclude", "-e", metavar="GLOB", help="Leave out these files. Repeat it, or use commas."
        ),
    ] = None,
    color: Annotated[
        When, typer.Option("--color", metavar="WHEN", help="auto, always or never. Alone, it means always.")
    ] = When.AUTO,
    json: options.HiddenJsonOption = False,
    merge: options.MergeOption = False,
    one_page: options.OnePageOption = False,
    output: options.OutputOption = None,
    quiet: options.QuietOption = False,
) -> None:
    """Print the change as a patch for git apply.

    It exits 3 unless the page shows the whole, exact change. It says what is lacking, and prints the rest.
    """
    if name_only and stat:
        ctx.fail("--name-only and --stat contradict each other.")
    needs = Needs(["files.path" if name_only or stat else "files"], one_page=one_page)
    with running(ctx, inputs, output=output, quiet=quiet) as run:
        pr = read_one(run, needs, merge=merge, silenced=(*UNLOADED_CONTENT_WARNINGS, *NARROWED_VIEWS))
        is_terminal = sys.stdout.isatty()
        is_coloured = color is When.ALWAYS
        if color is When.AUTO:
            is_coloured = is_terminal and not json and not os.environ.get("NO_COLOR")
        style = Style(is_terminal, is_coloured)

        if name_only:
            changes = select_changes(pr, "names", excluded or ())
            write_names(changes.files)
        elif stat:
            changes = select_changes(pr, "stat", excluded or ())
            write_stat(changes.files, style)
        else:
            changes = select_changes(pr, "patch", excluded or ())
            write_patch(changes.files, style)
        for reason, paths in changes.lacking.items():
            if len(paths) == 1:
                run.not_shown(pr, f"{paths[0]}: {reason}")
            else:
                run.not_shown(pr, f"for {len(paths):,} files, {reason}:")
                run.report.itemise(paths)
        for doubt in changes.doubts:
            run.not_shown(pr, doubt)
