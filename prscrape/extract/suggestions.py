"""A suggested change as a fenced block, where the dump has only the table that GitHub draws of it.

That table has the old lines and then the new, and a dump loses the colours that tell them apart:

    Name this constant.
    Suggested change
        days = 2
        days = WARNING_DAYS

The old lines are also the last of the thread's code. Where they are found there, the rest is the
suggestion as it was typed. Otherwise all lines are fenced as plain code, below their heading.
"""

import re

from prscrape.readers.fences import fenced
from prscrape.readers.markdown_code import as_code, is_table

_HEADING = r"^ *+(?:\*\*)?Suggested change(?:set \d+(?: ?\(\d+\))?)?(?:\*\*)? *\n"
_CHANGESET_HEADER = r"\A\s*+(\S[^\n]*+)\s++Original file line number[^\n]*+\n"  # Copilot's, with the path
_SENTENCE = r"\n\n(?=[A-Z][a-z]*+(?: [^\s=;{}]++){3,}(?<=[.?!:])$)"


def with_fenced_suggestions(body: str, hunk: str | None) -> str:
    """Return a comment with each suggested change in a code fence. `hunk` is its thread's code."""
    if "Suggested change" not in body:
        return body
    text, *tables = re.split(_HEADING, body, flags=re.MULTILINE)
    parts = (text.rstrip(), *(part for table in tables for part in _blocks(table, hunk)))
    return "\n\n".join(filter(None, parts))


def _blocks(text: str, hunk: str | None) -> tuple[str, ...]:
    """Return the paragraphs for one suggestion: any heading, the fenced code, and any prose after it."""
    if text.lstrip().startswith("```"):
        return "Suggested change", text.strip()
    changeset = re.match(_CHANGESET_HEADER, text)
    text = (text[changeset.end() :] if changeset else text).strip("\n")
    code, *prose = re.split(r"\n\n(?!\|)" if is_table(text) else _SENTENCE, text, maxsplit=1, flags=re.M)
    lines = (as_code(code) if is_table(code) else code.strip("\n")).split("\n")
    new = None if changeset else _without_old_lines(lines, (hunk or "").split("\n"))
    if new is None:
        heading = f"Suggested change in {changeset[1]}" if changeset else "Suggested change"
        return heading, fenced("\n".join(lines), ""), *prose
    return fenced("\n".join(new), "suggestion"), *prose


def _without_old_lines(lines: list[str], hunk: list[str]) -> list[str] | None:
    """Remove the first lines, which repeat the hunk's last ones. Return None unless just one way fits."""
    shown, code = [line.strip() for line in lines], [line.strip() for line in hunk]
    counts = [
        n for n in range(1, min(len(shown), len(code), 200) + 1) if shown[:n] == code[-n:] and any(code[-n:])
    ]
    return lines[counts[0] :] if len(counts) == 1 else None
