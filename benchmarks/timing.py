"""How things are measured: in processor time, and in turns so short that a busy machine slows all sides."""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

CHECKOUT = Path(__file__).resolve().parents[1]
PRSCRAPE = ("-m", "prscrape")

# A child starts with its parent's peak memory on record, so a small process in between measures it.
GO_BETWEEN = """
import resource, subprocess, sys, time
start = time.perf_counter()
code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(code, time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""

Side = Callable[[int], float]  # does the work for the page of that number, and returns its seconds


class Figure(NamedTuple):
    measure: str
    value: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.measure:<62}{self.value:>8}   {self.detail}".rstrip()


class Cost(NamedTuple):
    clock: float
    processor: float  # of the process and all its workers
    peak_kb: float  # of the largest of them


def ratio(measure: str, value: float, baseline: float, unit: str = "ms") -> Figure:
    scale = {"ms": 1000, "s": 1, "MB": 1 / 1024}[unit]
    return Figure(measure, f"{value / baseline:.2f}x", f"{scale * value:.1f} / {scale * baseline:.1f} {unit}")


def each(function: Callable[[Any], object], inputs: Sequence[Any]) -> Side:
    """The result is dropped at once, so that each function also pays for freeing what it built."""

    def side(page: int) -> float:
        start = time.process_time()
        function(inputs[page])
        return time.process_time() - start

    return side


def in_turns(sides: Sequence[Side], pages: int, rounds: int) -> list[float]:
    """Each side's mean seconds a page, after a round to warm up.

    The order is shuffled for each page, as a side gains from what the one before it left in the caches.
    """
    totals, chance = [0.0] * len(sides), random.Random(0)
    for round, page in product(range(1 + rounds), range(pages)):
        for at in chance.sample(range(len(sides)), len(sides)):
            seconds = sides[at](page)
            totals[at] += seconds if round else 0
    return [total / (pages * rounds) for total in totals]


def using(checkout: Path) -> dict[str, Any]:
    """Arguments for `subprocess` that make Python import prscrape from this checkout."""
    return {"cwd": checkout, "env": {**os.environ, "PYTHONPATH": str(checkout.resolve())}}


def run(arguments: Sequence[str | Path], checkout: Path = CHECKOUT, exit_code: int = 0) -> Cost:
    """What it costs to run Python with these arguments."""
    command = (sys.executable, "-c", GO_BETWEEN, sys.executable, *arguments)
    code, *cost = map(float, subprocess.check_output(command, **using(checkout)).split())
    if code != exit_code:
        raise SystemExit(f"python {' '.join(map(str, arguments))} exited with {code:.0f}")
    return Cost(*cost)
