"""Handle a diff that was copied from split view, where each unchanged line appears once for each side:

@@ -4,3 +4,3 @@
def trim(name):
def trim(name):
    return name
    return name.strip()
"""

from itertools import groupby

from prscrape.classify.blocks import Block


def is_side_by_side(diffs: list[Block]) -> bool:
    """Decide whether a diff was copied from split view, by whether most hunks start with a doubled line.

    A hunk starts with unchanged lines unless it is at the top of its file, so those hunks do not count.
    """
    lines = [line.text for block in diffs for line in block.lines]
    openings = [
        first == second
        for header, first, second in zip(lines, lines[1:], lines[2:], strict=False)
        if header.startswith("@@ -") and not header.startswith(("@@ -0,", "@@ -1,", "@@ -1 "))
    ]
    return 2 * sum(openings) > len(openings)


def one_side(code: str) -> str:
    """Undo the doubling of unchanged lines, by halving each run of identical lines."""
    runs = ((line, len(list(run))) for line, run in groupby(code.split("\n")))
    return "\n".join(line for line, count in runs for _ in range((count + 1) // 2))
