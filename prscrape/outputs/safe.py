"""Make page text safe for a terminal, by replacing its control characters.

Output to pipes and files is treated too, since it often ends up on a terminal.
"""

import re

_LINE_BREAK = r"\r\n?|[\x85\u2028\u2029]"
_REORDERING = r"[\u202a-\u202e\u2066-\u2069]"
_CONTROL = r"[\x00-\x08\x0b-\x1f]"
_UNPRINTABLE = r"[\x7f-\x9f\ud800-\udfff]"
_UNSAFE = (
    f"(?P<line_break>{_LINE_BREAK})|(?P<reordering>{_REORDERING})|(?P<control>{_CONTROL})|{_UNPRINTABLE}"
)
_HIDDEN_IN_CODE = rf"{_CONTROL}|{_REORDERING}|{_UNPRINTABLE}|[\n\u2028\u2029]"
_CONTROL_PICTURES = 0x2400


def printable(text: str) -> str:
    """Replace control characters, except line breaks and tabs, by visible symbols, as in `␛[2J`."""
    return text if text.isprintable() else re.sub(_UNSAFE, _stand_in, text)


def one_line(text: str) -> str:
    """Return the text made `printable`, with spaces for its line breaks and tabs."""
    return printable(text).replace("\n", " ").replace("\t", " ")


def visible(code: str) -> str:
    """Return a line of code with every control character but the tab made visible, so a reviewer sees it."""
    return code if code.isprintable() else re.sub(_HIDDEN_IN_CODE, _picture, code)


def _picture(found: re.Match[str]) -> str:
    """Return the symbol for a control character in code, such as `␛` or `<U+202E>`."""
    point = ord(found[0])
    return chr(_CONTROL_PICTURES + point) if point < ord(" ") else f"<U+{point:04X}>"


def _stand_in(found: re.Match[str]) -> str:
    """Return the replacement for a character that `_UNSAFE` matched."""
    match found.lastgroup:
        case "line_break":
            return "\n"
        case "reordering":
            return ""
        case "control":
            return chr(_CONTROL_PICTURES + ord(found[0]))
    return "\N{REPLACEMENT CHARACTER}"
