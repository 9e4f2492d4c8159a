"""Start-up, and this checkout against another one. Each runs in a process of its own."""

import pickle
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from material import Material
from timing import CHECKOUT, PRSCRAPE, Figure, in_turns, ratio, run, using

# Reads a page whenever it is told to. It uses only the public functions, which every version has.
READER = """
import os, pickle, sys, time, prscrape
if hasattr(os, "sched_setaffinity"):  # The cores of a virtual machine need not be equally fast.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
with open(sys.argv[1], "rb") as file:
    kinds = pickle.load(file)
for line in sys.stdin:
    kind, page = line.split(",")
    start = time.process_time()
    try:
        [record.to_dict() for record in prscrape.parse_all(kinds[kind][int(page)])]
    except prscrape.PrscrapeError:
        pass
    print(time.process_time() - start, flush=True)
"""
# What chardet costs is measured twice: alone, and by running the command with a stand-in for it.
ONLY_CHARDET = "import typer, chardet; chardet.detect('déjà vu'.encode())"
WITHOUT_CHARDET = """
import sys
sys.modules["chardet"] = chardet = type(sys)("chardet")
chardet.detect = lambda data, **options: {"encoding": "utf-8", "confidence": 1.0}
from prscrape.__main__ import main
main()
"""
CROWD = 260_000
HEADER = "Trim names #12\nOpen\nada wants to merge 1 commit into main from trim\nConversation\n"
# The top of a page, and the item that is repeated below it.
CROWDED_PAGES = {
    "text": (HEADER, "@bo\nbo commented Mar 4, 2025\nHi\n"),
    "Markdown": (
        "[Skip to content](#start-of-content)\n" + HEADER,
        "[bo](/bo) closed this [Mar 4, 2025](#event-1)\n",
    ),
    "HTML": (
        '<!DOCTYPE html><div class="gh-header"><p>' + HEADER.replace("\n", "</p><p>") + "</p></div>",
        '<div class="TimelineItem">bo closed this <relative-time>Mar 4, 2025</relative-time></div>',
    ),
}


def start_up(material: Material, other: Path | None, scratch: Path, rounds: int) -> Iterator[Figure]:
    (dump := scratch / "dump.txt").write_bytes(material.singles[len(material.singles) // 2])
    view = ("view", "--json", dump)
    programs = [
        (*PRSCRAPE, *view),
        ("-c", WITHOUT_CHARDET, *view),
        ("-c", ONLY_CHARDET),
        ("-c", "import typer"),
    ]
    commands = [(program, CHECKOUT) for program in programs] + ([(programs[0], other)] if other else [])
    ours, bare, chardet, typer, *theirs = in_turns([partial(_seconds, *each) for each in commands], 1, rounds)
    yield ratio("view --json / import typer", ours, typer)
    yield ratio("loading chardet and its models / import typer", chardet - typer, typer)
    yield ratio("view --json with a stand-in for chardet / import typer", bare, typer)
    if other:
        yield ratio(f"view --json / {other}", ours, *theirs)


def side_by_side(material: Material, other: Path, scratch: Path, rounds: int) -> Iterator[Figure]:
    kinds = {"HTML": material.pages, "text": material.dumps}
    kinds |= {f"{kind} as str": [page.decode() for page in pages] for kind, pages in kinds.items()}
    (saved := scratch / "pages.pickle").write_bytes(pickle.dumps(kinds))
    with _start(CHECKOUT, saved) as ours, _start(other, saved) as theirs:
        for kind in kinds:
            sides = [partial(_one_page, process, kind) for process in (ours, theirs)]
            times = in_turns(sides, len(material.pages), rounds)
            yield ratio(f"{kind} to record / {other}", *times)


def refusals(other: Path | None, scratch: Path) -> Iterator[Figure]:
    """How long the command takes to refuse a page of too many items. Each is timed once, as it is slow."""
    for kind, (top, item) in CROWDED_PAGES.items():
        (page := scratch / "crowded").write_text(top + item * CROWD, "utf-8")
        ours, *theirs = (
            run((*PRSCRAPE, "view", page), checkout, exit_code=1).processor
            for checkout in (CHECKOUT, other)
            if checkout
        )
        measure = f"refusing {kind} of {CROWD:,} items"
        yield (
            ratio(f"{measure} / {other}", ours, theirs[0], "s") if other else Figure(measure, f"{ours:.1f} s")
        )


def _seconds(arguments: tuple[str | Path, ...], checkout: Path, page: int) -> float:
    return run(arguments, checkout).processor


def _start(checkout: Path, pages: Path) -> "subprocess.Popen[str]":
    command = (sys.executable, "-c", READER, pages)
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8", **using(checkout))


def _one_page(process: "subprocess.Popen[str]", kind: str, page: int) -> float:
    assert process.stdin
    assert process.stdout
    print(f"{kind},{page}", file=process.stdin, flush=True)
    return float(process.stdout.readline())
