"""The rows of a corpus in the raw form that is sent to workers. Workers parse them, so that runs scale."""

from typing import TYPE_CHECKING, Any

import msgspec

from prscrape.inputs.dumps import Failed, Found, InMemory, Skipped
from prscrape.model import Source

if TYPE_CHECKING:
    import pyarrow

TEXT_FIELDS = ("html", "markdown", "text", "content")  # The richest form first.
URL_FIELDS = ("url", "metadata.url", "meta.url")
KEYS_SHOWN = 12


class Wanted(msgspec.Struct, frozen=True):
    """The keys or columns to read from each row. A name may be a dotted path."""

    text_field: str | None = None
    keep: tuple[str, ...] = ()
    all_columns: bool = False

    @property
    def text_fields(self) -> tuple[str, ...]:
        """Return the keys that may hold the page, in order of preference."""
        return (self.text_field,) if self.text_field else TEXT_FIELDS

    @property
    def no_text(self) -> str:
        """Return the reason for skipping a row that has no page."""
        return f"no text under {self._names}"

    def no_text_in_any_row(self, keys: list[str]) -> str:
        """Return the error message for a file in which no row has a page. It lists the file's keys."""
        return (
            f"no row has text under {self._names}; name the key with `--text-field`"
            f" (there are: {', '.join(keys[:KEYS_SHOWN])})"
        )

    @property
    def _names(self) -> str:
        return " or ".join(f"`{field}`" for field in self.text_fields)


class JsonRow(msgspec.Struct, frozen=True):
    """One line of JSON, not yet parsed."""

    source: Source
    line: bytes
    wanted: Wanted

    @property
    def size(self) -> int:
        """Return the length of the line, which is used to share out work."""
        return len(self.line)


class Cell(msgspec.Struct, frozen=True):
    """The page in one row of a Parquet file. `is_text` is true for a column of strings, false for bytes."""

    source: Source
    data: bytes
    is_text: bool
    wanted: Wanted

    @property
    def size(self) -> int:
        """Return the length of the page, which is used to share out work."""
        return len(self.data)

    def open(self) -> Found:
        """Return the cell's page, or the reason why it has none that can be read."""
        if not self.data:
            return Skipped(self.source, self.wanted.no_text)
        try:
            return InMemory(self.source, self.data.decode() if self.is_text else self.data)
        except UnicodeDecodeError:
            return Failed(self.source, "its text is not UTF-8, which a Parquet string has to be")


class Capture(msgspec.Struct, frozen=True):
    """The body of a response in a WARC file, as it was sent."""

    source: Source
    body: bytes
    charset: str | None
    packing: str  # Its `Content-Encoding`.
    is_chunked: bool
    truncated_for: str | None  # Why the crawler cut it: `WARC-Truncated`.

    @property
    def size(self) -> int:
        """Return the length of the body, which is used to share out work."""
        return len(self.body)


class Table(msgspec.Struct, frozen=True):
    """Some rows of a Parquet file. Only their cells go to the workers."""

    file: Source
    rows: "pyarrow.RecordBatch"
    cells: list[Cell]
    columns: list[tuple[str, ...] | None]  # For each cell, the path to the column that it came from.


Row = JsonRow | Cell | Capture


def json_safe(value: object) -> Any:
    """Return a copy that JSON can hold: times and decimals become strings, bytes base64, and NaN null."""
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=str))
