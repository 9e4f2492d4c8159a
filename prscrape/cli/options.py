"""The options that commands share, and the checks on them."""

import sys
from typing import Annotated

import typer

from prscrape.cli.exits import ExitCode
from prscrape.inputs.dumps import file_source, source_name
from prscrape.outputs.formats import Format
from prscrape.query.paths import known_paths, nearest_path

ONE_INPUT = "A file or URL. None, or -, is stdin."

FormatOption = Annotated[
    Format | None,
    typer.Option(
        "--format",
        "-f",
        metavar="FORMAT",
        help="table, json, jsonl, csv, tsv or markdown. The default is table on a terminal, else json.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Short for --format json.")]
FieldsOption = Annotated[
    list[str] | None,
    typer.Option("--fields", metavar="FIELDS", help="Choose and order fields, as in number,labels.name."),
]
JqOption = Annotated[
    str | None,
    typer.Option("--jq", "-q", metavar="EXPR", help="Filter the JSON with jq. Strings print without quotes."),
]
ExitStatusOption = Annotated[
    bool, typer.Option("--exit-status", "-e", help="Exit 4 if --jq ends in false, null or nothing.")
]
RequireOption = Annotated[
    list[str] | None,
    typer.Option("--require", metavar="FIELDS", help="Exit 3 unless the page showed these fields in full."),
]
UnresolvedOption = Annotated[
    bool, typer.Option("--unresolved", help="Leave out review threads known to be resolved.")
]
NoBotsOption = Annotated[
    bool,
    typer.Option("--no-bots", help="Leave out bots' comments, reviews and threads. Verdicts do not change."),
]
OutputOption = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write to a file, whole or not at all."),
]
QuietOption = Annotated[bool, typer.Option("--quiet", help="Show no warnings or progress, only errors.")]


def stdin_is_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def input_names(ctx: typer.Context, given: list[str] | None) -> list[str]:
    names = given or ["-"]
    if "-" in names and stdin_is_terminal():
        print(ctx.get_help(), file=sys.stderr)
        raise typer.Exit(ExitCode.USAGE)
    return names


def chosen_format(ctx: typer.Context, format: Format | None, *, json: bool, jq: bool) -> Format:
    if json and format not in (None, Format.JSON):
        ctx.fail(f"--json and --format {format} contradict each other.")
    if jq and format not in (None, Format.JSON, Format.JSONL):
        ctx.fail(f"--jq filters JSON, so it needs --format json or jsonl, not {format}.")
    return format or (Format.TABLE if sys.stdout.isatty() and not (json or jq) else Format.JSON)


def field_paths(ctx: typer.Context, option: str, values: list[str] | None) -> list[str]:
    paths = [path.strip() for value in values or [] for path in value.split(",")]
    for path in paths:
        if not path:  # an unset shell variable must not switch a gate off
            ctx.fail(f"{option} has an empty field name.")
        if path not in known_paths():
            ctx.fail(f"{option}: there is no field {path!r}. Did you mean {nearest_path(path)!r}?")
    return list(dict.fromkeys(paths))


def shown_name(name: str) -> str:
    return source_name(file_source(name))
