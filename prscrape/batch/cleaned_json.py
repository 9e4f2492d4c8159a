"""The JSON lines that `prscrape clean` writes, one for each file or row of a corpus.

Each has a note, under the key `prscrape`, that says what became of the page. Workers format the lines, so the
parent process only writes them.
"""

import json
from typing import Any

import msgspec

from prscrape.inputs import limit
from prscrape.inputs.decoding import WESTERN, decode
from prscrape.inputs.json_row import OpenRow, Path
from prscrape.inputs.rows import JsonRow
from prscrape.model import Source
from prscrape.outputs.json_text import to_json

NOTE_KEY = "prscrape"
TEXT_KEY = "text"

Note = dict[str, str | None]

# Values stay unparsed, so they are written as they were read: `1.10` is not made `1.1`.
_split_object = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def json_line(row: dict[str, Any]) -> bytes:
    """Encode a row as one line of JSON, with its line break."""
    return to_json(row).encode() + b"\n"


def file_line(source: Source, text: str | None, note: Note) -> bytes:
    """Return the output line for a file, a URL or a WARC capture, which has no corpus row to copy."""
    return json_line({"path": source.path, "url": source.url, TEXT_KEY: text, NOTE_KEY: note})


def row_line(row: JsonRow, opened: OpenRow, cleaned: str | None, note: Note) -> bytes:
    """Return a JSON row with its page replaced by the cleaned text, if there is any, and the note added."""
    if opened.values is None:  # It has no keys, so all of the line is its text.
        text = decode(row.line, WESTERN).text.rstrip("\r\n") if row.size <= limit.MAX_BYTES else None
        return json_line({row.wanted.text_field or TEXT_KEY: text, NOTE_KEY: note})
    path = () if cleaned is None else opened.page_at
    if opened.is_strict:
        raw_values = _split_object(row.line.replace(b"\r", b""))
        return json_line(_replaced(raw_values, path, cleaned) | {NOTE_KEY: note})
    # The row may have NaN or lone surrogates, which only the standard `json` module can write back.
    return json.dumps(_replaced(opened.values, path, cleaned) | {NOTE_KEY: note}).encode() + b"\n"


def _replaced(values: dict[str, Any], path: Path, text: str | None) -> dict[str, Any]:
    """Return a copy of the object with `text` at a path of keys. An empty path changes nothing."""
    if len(path) < 2:
        return values | dict.fromkeys(path, text)
    inner = values[path[0]]
    if isinstance(inner, msgspec.Raw):
        inner = _split_object(inner)
    return values | {path[0]: _replaced(inner, path[1:], text)}
