"""The `clean` command, which strips GitHub's chrome from one page or from every row of a corpus."""

import sys
from enum import StrEnum, auto
from typing import Annotated

import typer

from prscrape import library
from prscrape.batch.cleaning import Choices
from prscrape.cli import options
from prscrape.cli.destination import writing_to
from prscrape.cli.exits import ExitCode
from prscrape.cli.report import Report
from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.inputs.addresses import is_url
from prscrape.inputs.dumps import advised
from prscrape.inputs.page import page_text
from prscrape.inputs.sources import SeveralPages, find_one
from prscrape.outputs.safe import printable

CORPUS_ADVICE = "To clean them all, add: -f jsonl"


class CleanFormat(StrEnum):
    """The values of `clean --format`."""

    TEXT = auto()
    JSONL = auto()
    PARQUET = auto()


def clean(
    ctx: typer.Context,
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[INPUT]...",
            help="A file or URL; with -f, also folders and crawls. The default is - (stdin).",
        ),
    ] = None,
    format: Annotated[
        CleanFormat,
        typer.Option(
            "--format", "-f", metavar="FORMAT", help="text for one page; jsonl or parquet for a corpus."
        ),
    ] = CleanFormat.TEXT,
    jobs: options.JobsOption = None,
    text_field: options.TextFieldOption = None,
    no_bots: Annotated[
        bool,
        typer.Option("--no-bots", help="Leave out bots' comments and reviews, and threads of bots alone."),
    ] = False,
    mask_emails: Annotated[
        bool, typer.Option("--mask-emails", help="Replace each e-mail address with [email].")
    ] = False,
    only_prs: Annotated[
        bool,
        typer.Option(
            "--only-prs", help="Leave out pages and rows that are not pull requests, and count them."
        ),
    ] = False,
    output: options.OutputOption = None,
    quiet: options.QuietOption = False,
    json: options.HiddenJsonOption = False,
) -> None:
    """Print a page's text without GitHub's menus and buttons.

    With -f jsonl or parquet, each row or file comes back as one row: its text cleaned, its other keys as
    they were, and its status and the reason under the key prscrape.
    """
    if format is CleanFormat.PARQUET and output is None:
        ctx.fail("--format parquet needs --output FILE.")
    if format is CleanFormat.TEXT and len(inputs or ()) > 1:
        ctx.fail(f"clean prints the text of one input. {CORPUS_ADVICE}")
    names = options.input_names(ctx, inputs)
    choices = Choices(no_bots, mask_emails, only_prs)
    if format is CleanFormat.TEXT:
        with writing_to(ctx, output, names):
            _print_page(names[0], text_field, choices, Report(quiet=quiet))
        return

    from prscrape.cli.clean_corpus import CorpusReport, write_corpus

    # Rows that stream onto the terminal are progress enough, and a bar would cut through them.
    progress = sys.stderr.isatty() and (output is not None or not sys.stdout.isatty())
    with CorpusReport(choices, progress=progress, quiet=quiet) as report, writing_to(ctx, output, names):
        write_corpus(
            names, choices, report, as_parquet=format is CleanFormat.PARQUET, jobs=jobs, text_field=text_field
        )
    report.sum_up()
    raise typer.Exit(ExitCode.BAD_INPUT if report.failed else 0)


def _print_page(name: str, text_field: str | None, choices: Choices, report: Report) -> None:
    """Print the cleaned text of one input, or report why it cannot be cleaned and exit."""
    shown = options.shown_name(name)
    try:
        found = find_one(name, text_field)
        page, doubt = page_text(found.load())
        text = library.clean(page, no_bots=choices.no_bots, mask_emails=choices.mask_emails)
    except PrscrapeError as error:
        if choices.only_prs and isinstance(error, NotAPullRequest):
            report.note(f"{shown}: left out: {error}")
            return
        advice = f". {CORPUS_ADVICE}" if isinstance(error, SeveralPages) else ""
        report.say(f"{shown}: {advised(error, was_fetched=is_url(name))}{advice}")
        raise typer.Exit(ExitCode.BAD_INPUT) from None
    for warning in filter(None, (found.truncation, doubt or found.doubt)):
        report.note(f"{shown}: warning: {warning}")
    print(printable(text).removesuffix("\n"))
