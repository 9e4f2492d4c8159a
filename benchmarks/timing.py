"""How things are measured: the sides take turns, in processor time, and each one's best pass counts."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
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

Side = Callable[[], float]  # makes one pass, and returns its seconds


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
    """A whole pass is timed, so that each function also pays for freeing what it built."""

    def side() -> float:
        start = time.process_time()
        for one in inputs:
            function(one)
        return (time.process_time() - start) / len(inputs)

    return side


def best(sides: Sequence[Side], rounds: int) -> list[float]:
    times = [[side() for side in sides] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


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
