"""The options that commands share, and the functions that validate them."""

import os
import sys
from typing import Annotated

import typer

from prscrape.cli.exits import ExitCode
from prscrape.cli.option_forms import FIELDS_MAY_FOLLOW, row_type
from prscrape.cli.streams import stdin_is_terminal, wait_for_paste
from prscrape.inputs.dumps import file_source, source_name
from prscrape.model import PullRequest, Record
from prscrape.outputs.formats import Format
from prscrape.query.paths import is_known, known_paths, nearest_path

ONE_INPUT = "A file, URL or OWNER/REPO#N. The default is - (stdin)."
IS_WINDOWS = os.name == "nt"


def _completions(shape: type[Record], incomplete: str) -> list[str]:
    """Complete the last name in a list such as `number,ti`, as far as the next dot."""
    before, comma, last = incomplete.rpartition(",")
    paths = (path for path in known_paths(shape) if path.count(".") == last.count("."))
    return [before + comma + path for path in paths if path.startswith(last)]


def _complete_fields(ctx: typer.Context, incomplete: str) -> list[str]:
    return _completions(row_type(ctx.command.name), incomplete)


def complete_input(ctx: typer.Context, incomplete: str) -> list[str]:
    """Offer field names after `--json`. Otherwise offer nothing, so that the shell offers files."""
    return _complete_fields(ctx, incomplete) if ctx.meta[FIELDS_MAY_FOLLOW] else []


def _complete_required(incomplete: str) -> list[str]:
    return _completions(PullRequest, incomplete)


OneInputArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[INPUT]", autocompletion=complete_input, help=f"{ONE_INPUT} --merge takes several."
    ),
]
MergeOption = Annotated[
    bool, typer.Option("--merge", help="Join several saved pages of the pull request, such as its tabs.")
]
FormatOption = Annotated[
    Format | None,
    typer.Option(
        "--format",
        "-f",
        metavar="FORMAT",
        help="table, json, jsonl, csv, tsv or markdown (md). The default is table on a terminal, else json.",
    ),
]
JsonOption = Annotated[
    bool, typer.Option("--json", help="Short for --format json. FIELDS may follow, as in gh.")
]
# Commands that print no JSON take --json too, so that a script can always pass it.
HiddenJsonOption = Annotated[bool, typer.Option("--json", hidden=True)]
FieldsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--fields",
        metavar="FIELDS",
        autocompletion=_complete_fields,
        help="Print only these fields, as in number,title,author.login.",
    ),
]
JqOption = Annotated[
    str | None,
    typer.Option("--jq", "-q", metavar="EXPR", help="Filter the JSON with jq. Strings print without quotes."),
]
ExitStatusOption = Annotated[
    bool,
    typer.Option(
        "--exit-status",
        "-e",
        help="Exit 4 if --jq ends in false, null or nothing, and 3 if the page lacks a field it reads.",
    ),
]
RequireOption = Annotated[
    list[str] | None,
    typer.Option(
        "--require",
        metavar="FIELDS",
        autocompletion=_complete_required,
        help="Exit 3 unless the page showed these fields in full.",
    ),
]
RequiredOption = Annotated[
    bool, typer.Option("--required", help="Judge only the checks that must pass before a merge.")
]
NoStatusesOption = Annotated[
    bool, typer.Option("--no-statuses", help="Judge the check runs alone, without commit statuses.")
]
UnresolvedOption = Annotated[
    bool, typer.Option("--unresolved", help="Leave out review threads known to be resolved.")
]
NoBotsOption = Annotated[
    bool,
    typer.Option("--no-bots", help="Leave out bots' comments, reviews and threads. Verdicts do not change."),
]
OnePageOption = Annotated[
    bool,
    typer.Option("--one-page", help="Fetch only the page at the URL, without other tabs or hidden items."),
]
WatchOption = Annotated[
    bool, typer.Option("--watch", help="Fetch the URL again until no check is running, then give the result.")
]
IntervalOption = Annotated[
    float | None,
    typer.Option(
        "--interval", "-i", metavar="S", help="Seconds between polls of --watch. The default is 30."
    ),
]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", "-j", metavar="N", min=1, help="Worker processes. The default is one per core."),
]
TextFieldOption = Annotated[
    str | None,
    typer.Option("--text-field", metavar="NAME", help="The key or column of a row that holds the page."),
]
OutputOption = Annotated[
    str | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="Write to a file. An interrupted run leaves it as it was."
    ),
]
QuietOption = Annotated[bool, typer.Option("--quiet", help="Show no warnings or progress, only errors.")]


def input_names(ctx: typer.Context, given: list[str] | None) -> list[str]:
    """Return the names of the inputs to read, with `-` for standard input.

    If standard input is a terminal, no input at all prints the help and exits, and `-` waits for a paste.
    """
    if not given and stdin_is_terminal():
        print(ctx.get_help(), file=sys.stderr)
        raise typer.Exit(ExitCode.USAGE)
    names = given or ["-"]
    if "-" in names and stdin_is_terminal():
        wait_for_paste()
    if IS_WINDOWS:
        return [found for name in names for found in _expanded(name)]
    return names


def _expanded(name: str) -> list[str]:
    """Expand `*`, `~` and variables in a name, which Windows' shells leave to the program."""
    from glob import glob

    if os.path.exists(name):
        return [name]
    return sorted(glob(os.path.expanduser(os.path.expandvars(name)), recursive=True)) or [name]


def chosen_format(ctx: typer.Context, format: Format | None, *, json: bool, jq: bool) -> Format:
    """Return the output format that the options select, or fail if they contradict each other."""
    if json and format not in (None, Format.JSON):
        ctx.fail(f"--json and --format {format} contradict each other.")
    if jq and format not in (None, Format.JSON, Format.JSONL):
        ctx.fail(f"--jq filters JSON, so it needs --format json or jsonl, not {format}.")
    if format is Format.PARQUET and ctx.command.name != "list":
        ctx.fail("--format parquet is for list and clean.")
    if format is Format.MD:
        return Format.MARKDOWN
    if format:
        return format
    return Format.TABLE if sys.stdout.isatty() and not (json or jq) else Format.JSON


def comma_separated(ctx: typer.Context, option: str, values: list[str] | None) -> list[str]:
    """Return the distinct names in the comma-separated values of an option. Fail if one is empty."""
    names = [name.strip() for value in values or [] for name in value.split(",")]
    if "" in names:  # an unset shell variable must not switch a gate off
        ctx.fail(f"{option} has an empty field name.")
    return list(dict.fromkeys(names))


def field_paths(ctx: typer.Context, option: str, values: list[str] | None, shape: type[Record]) -> list[str]:
    """Return the dotted paths in the values of an option. Fail if one is not a field of `shape`."""
    paths = comma_separated(ctx, option, values)
    for path in paths:
        if not is_known(path, shape):
            ctx.fail(f"{option}: there is no field {path!r}. Did you mean {nearest_path(path, shape)!r}?")
    return paths


def shown_name(name: str) -> str:
    """Return the name by which messages refer to an input."""
    return source_name(file_source(name))
