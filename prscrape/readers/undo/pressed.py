"""Splits inline comments that a converter put on one line, as it must in a cell of the diff's table."""

import re

from prscrape.readers.lines import BREAK

_COMMENT_LINK = r"\]\([^()\s]*#(?:discussion(?:_|%5F))?r\d++\)"
_BETWEEN_BLOCKS = r"\x20{2,}+|(?:<br\x20?/?>)++"
# Places where a line break was lost beside chrome. Each row has a string that the text must contain, which
# is quick to test, and the pattern for the place.
_LOST_BREAKS = (
    (
        " Sorry, something",
        r"\x20(?=Sorry, something went wrong\.[\s\x04#]*+(?:Uh oh!|All reactions))",
    ),
    (" Hide comment ", r"(?:(?<=Resolved)|(?<=Quality)|(?<=reason\]))\s++Hide comment\x20++(?=\S)"),
    ("All reactions ", r"All reactions\x20++(?=Copy link|\[?!\[|@|#)"),
    ("#hiding-a-comment). ", r"#hiding-a-comment\)\.\x20++(?=\S)"),
    ("to others. Learn more. ", r"to others\. Learn more\.\x20++(?=\S)"),
    ("| Copy link", r"\|[|\x20]{0,40}+(?=Copy link)"),
    (" Show comments", r"\x20\[[\x20*xX]\]\x20(?=Show comments\x20*+(?:[\n|\[]|View file))"),
    (" · GitHub Skip to", r"(?<= · GitHub)\x20(?=Skip to content)|(?<=GitHub Skip to content)\x20"),
    ("View details @", r"(?<=Hide details View details)\x20(?=@)"),
    ("More actions", r"More actions(?<=[)r]More actions)(?=\S)"),
    ("Show description for ", r"(?<=\S)\x20?(?=Show description for [0-9a-f]{7}\n)"),
    ("Copy full SHA for ", r"(?<=[0-9a-f]{7})(?=Copy full SHA for [0-9a-f]{7}\n)"),
    *(
        (f"\n{heading}No ", rf"(?<=\n{heading})(?=No (?:reviews|one|milestone))")
        for heading in ("Reviewers", "Assignees", "Milestone")
    ),
    ("** [", r"\x20(?=@[\w-]++\x20\*\*\[)"),
)
_ONLY_A_FRAME = "|[]*xX "


def with_comments_on_their_own_lines(text: str) -> str:
    """Insert `BREAK` between the parts of a comment, and between chrome and the text that it is joined to."""
    if "|" in text and "](" in text and re.search(_COMMENT_LINK, text):
        text = "\n".join(
            _split_table_row(line) if line.startswith("|") else line for line in text.split("\n")
        )
    for sign, joint in _LOST_BREAKS:
        if sign in text:
            text = re.sub(joint, _with_break, text)
    return text


def _with_break(joint: re.Match[str]) -> str:
    """Return a match with `BREAK` after it. A match that is only a table's frame or a checkbox is dropped."""
    return (joint[0].rstrip(" ") if joint[0].strip(_ONLY_A_FRAME) else "") + BREAK


def _split_table_row(row: str) -> str:
    """Split a table row that holds an inline comment into lines. Return any other row as it is.

    In a cell, a line break has become two spaces or a `<br>`.
    """
    if ("Copy link" not in row and "More actions" not in row) or not re.search(_COMMENT_LINK, row):
        return row
    cell = row.strip("| ").removeprefix("Comment thread ").replace("\\|", "|")
    return BREAK.join(filter(None, re.split(_BETWEEN_BLOCKS, cell)))
