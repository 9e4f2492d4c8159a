"""Write JSON: a single value, JSON Lines, or an array that is printed as its records arrive."""

import re
import sys
from collections.abc import Iterable

import msgspec

# JSON allows these unescaped, but they steer a terminal or end a line for some readers.
_UNESCAPED_CONTROL = r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069]"


def to_json(value: object, *, indented: bool = False) -> str:
    """Encode a value as JSON, escaping the characters that could control a terminal."""
    text = msgspec.json.encode(value).decode()
    if indented:
        text = msgspec.json.format(text, indent=2)
    if text.isprintable():
        return text
    return re.sub(_UNESCAPED_CONTROL, lambda found: f"\\u{ord(found[0]):04x}", text)


def write_value(value: object) -> None:
    """Print one JSON value, indented if the output is a terminal."""
    print(to_json(value, indented=sys.stdout.isatty()))


def write_lines(values: Iterable[object]) -> None:
    """Print each value as one line of JSON."""
    for value in values:
        print(to_json(value))


def write_array(values: Iterable[object]) -> None:
    """Print the values as a JSON array, without holding them all in memory."""
    indented = sys.stdout.isatty()
    opened = False
    for value in values:
        sys.stdout.write((",\n" if opened else "[\n") + to_json(value, indented=indented))
        opened = True
    print("\n]" if opened else "[]")
