"""A copy of a diff in split view has each unchanged line twice, once for each side:

@@ -4,3 +4,3 @@
def trim(name):
def trim(name):
    return name
    return name.strip()
"""

from itertools import groupby

from prscrape.classify.blocks import Block


def is_side_by_side(diffs: list[Block]) -> bool:
    """A hunk opens with unchanged lines, unless it is at the top of its file."""
    lines = [line.text for block in diffs for line in block.lines]
    openings = [
        first == second
        for header, first, second in zip(lines, lines[1:], lines[2:], strict=False)
        if header.startswith("@@ -") and not header.startswith(("@@ -0,", "@@ -1,", "@@ -1 "))
    ]
    return 2 * sum(openings) > len(openings)


def one_side(code: str) -> str:
    runs = ((line, len(list(run))) for line, run in groupby(code.split("\n")))
    return "\n".join(line for line, count in runs for _ in range((count + 1) // 2))
