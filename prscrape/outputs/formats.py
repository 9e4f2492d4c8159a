"""From a format's name to its writer. Each is imported on use: start-up is most of a short run."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto

from prscrape.model import PullRequest
from prscrape.outputs import json_text
from prscrape.query.paths import select


class Format(StrEnum):
    TABLE = auto()
    JSON = auto()
    JSONL = auto()
    CSV = auto()
    TSV = auto()
    MARKDOWN = auto()


def document(pr: PullRequest, fields: Sequence[str]) -> object:
    return select(pr.to_dict(), fields) if fields else pr


def documents(records: Iterable[PullRequest], fields: Sequence[str]) -> Iterator[object]:
    return (document(pr, fields) for pr in records)


def write_one(pr: PullRequest, format: Format, fields: Sequence[str], *, comments: bool) -> None:
    if format is Format.JSON:
        json_text.write_value(document(pr, fields))
    elif format is Format.TABLE:
        from prscrape.outputs.terminal.card import write_card, write_fields

        if fields:
            write_fields(pr, fields)
        else:
            write_card(pr, comments=comments)
    elif format is Format.MARKDOWN and not fields:
        from prscrape.outputs.markdown.transcript import write_transcript

        write_transcript(pr)
    else:
        write_many([pr], format, fields)


def write_many(records: Iterable[PullRequest], format: Format, fields: Sequence[str]) -> None:
    match format:
        case Format.JSON:
            json_text.write_array(documents(records, fields))
        case Format.JSONL:
            json_text.write_lines(documents(records, fields))
        case Format.CSV:
            from prscrape.outputs.delimited import write_csv

            write_csv(records, fields)
        case Format.TSV:
            from prscrape.outputs.delimited import write_tsv

            write_tsv(records, fields)
        case Format.MARKDOWN:
            from prscrape.outputs.markdown.table import write_markdown_table

            write_markdown_table(records, fields)
        case Format.TABLE:
            from prscrape.outputs.terminal.table import write_table

            write_table(records, fields)
