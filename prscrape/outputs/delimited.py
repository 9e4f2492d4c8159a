"""Write records as CSV or TSV that is safe to open in a spreadsheet."""

import csv
import sys
from collections.abc import Iterable, Iterator, Sequence

from prscrape.model import Record
from prscrape.outputs.cells import cells
from prscrape.outputs.safe import printable

_TSV_ESCAPES = str.maketrans({"\\": "\\\\", "\t": "\\t", "\n": "\\n"})


def write_csv(records: Iterable[Record], columns: Sequence[str]) -> None:
    """Print the column names and then a row for each record, as CSV."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in _rows(records, columns):
        writer.writerow(_escape_formula(cell, skipped=" \t\n") for cell in row)


def write_tsv(records: Iterable[Record], columns: Sequence[str]) -> None:
    """Print the column names and then a row for each record, as TSV with backslash escapes."""
    # TSV has no quoting, but a spreadsheet still takes quotes off a cell before it looks for a formula.
    for row in _rows(records, columns):
        print("\t".join(_escape_formula(cell, skipped=' \t\n"').translate(_TSV_ESCAPES) for cell in row))


def _rows(records: Iterable[Record], columns: Sequence[str]) -> Iterator[Sequence[str]]:
    """Yield the column names, and then each record's cells."""
    yield columns
    for record in records:
        yield [printable(cell) for cell in cells(record, columns)]


def _escape_formula(cell: str, *, skipped: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula.

    `skipped` has the leading characters that a spreadsheet ignores.
    """
    return "'" + cell if cell.lstrip(skipped).startswith(("=", "+", "-", "@")) else cell
