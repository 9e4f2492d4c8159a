"""Speed and memory of prscrape, as ratios to baselines measured in the same run.

    python benchmarks/run.py FOLDER [--quick]

FOLDER is searched for HTML pull-request pages. Their text dumps are made here, one text node a line.
"""

import argparse
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import lxml.html

import prscrape
from prscrape.inputs.page import open_page

Task = tuple[Callable[[Any], object], Sequence[Any]]  # a function, and what to run it on

PRSCRAPE = (sys.executable, "-m", "prscrape")
PEAK_OF_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Ratio(NamedTuple):
    measure: str
    value: float
    detail: str


def html_pages(folder: Path) -> Iterator[bytes]:
    for path in sorted(folder.rglob("*.html")):
        page = open_page(path.read_bytes()).utf8
        try:
            if list(prscrape.parse_all(page)):
                yield page
        except prscrape.PrscrapeError:
            continue


def text_dump(page: bytes) -> bytes:
    document = lxml.html.document_fromstring(page, lxml.html.HTMLParser(encoding="utf-8"))
    nodes = document.xpath("//body//text()[not(ancestor::script or ancestor::style or ancestor::svg)]")
    return "\n".join(filter(None, map(str.strip, nodes))).encode()


def records(page: bytes) -> object:
    return [record.to_dict() for record in prscrape.parse_all(page)]


def seconds_each(function: Callable[[Any], object], inputs: Sequence[Any]) -> float:
    """A whole pass is timed, so that each function also pays for freeing what it built."""
    start = time.perf_counter()
    for each in inputs:
        function(each)
    return (time.perf_counter() - start) / len(inputs)


def best(tasks: Sequence[Task], rounds: int) -> list[float]:
    """Each task's best pass. They take turns, so that a busy spell hits all alike."""
    times = [[seconds_each(*task) for task in tasks] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def in_process(pages: list[bytes], dumps: list[bytes], rounds: int) -> Iterator[Ratio]:
    def ratio(measure: str, time: float, baseline: float) -> Ratio:
        return Ratio(measure, time / baseline, f"{1000 * time:.1f} ms / {1000 * baseline:.1f} ms")

    tasks = [(lxml.html.document_fromstring, pages), (records, pages), (records, dumps)]
    parse, html, text = best(tasks, rounds)
    yield ratio("HTML to record / lxml parse", html, parse)
    yield ratio("text to record / lxml parse", text, parse)
    try:
        import trafilatura
    except ImportError:
        print("trafilatura is not installed: pip install '.[bench]'", file=sys.stderr)
    else:
        yield ratio(
            "trafilatura / HTML to record", *best([(trafilatura.extract, pages), (records, pages)], 3)
        )


def run(command: Sequence[str | Path]) -> None:
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def fastest(commands: Sequence[Sequence[str | Path]], rounds: int) -> list[float]:
    return best([(run, [command]) for command in commands], rounds)


def start_up(dump: bytes, scratch: Path, rounds: int) -> Ratio:
    (path := scratch / "dump.txt").write_bytes(dump)
    ours, typer = fastest(
        [(*PRSCRAPE, "view", "--json", path), (sys.executable, "-c", "import typer")], rounds
    )
    return Ratio("view --json / import typer", ours / typer, f"{1000 * ours:.0f} ms / {1000 * typer:.0f} ms")


def parallel(pages: list[bytes], scratch: Path, count: int) -> Ratio:
    (folder := scratch / "pages").mkdir()
    for number, page in enumerate(itertools.islice(itertools.cycle(pages), count)):
        (folder / f"{number:04}.html").write_bytes(page)
    one, two = fastest([(*PRSCRAPE, "list", "-j", jobs, "-f", "jsonl", folder) for jobs in "12"], 2)
    return Ratio(f"list -j 1 / -j 2, {count:,} pages", one / two, f"{one:.1f} s / {two:.1f} s")


def memory(dumps: list[bytes], scratch: Path, count: int) -> Ratio:
    rows = [json.dumps({"text": dump.decode()}) + "\n" for dump in sorted(dumps, key=len)[:10]]
    peaks = []
    for size in (10 * count, count):
        with (path := scratch / "rows.jsonl").open("w") as file:
            file.writelines(itertools.islice(itertools.cycle(rows), size))
        # A child starts with its parent's peak on record, so a small process in between measures it.
        command = (*PRSCRAPE, "list", "-f", "jsonl", "--text-field", "text", path)
        peaks.append(int(subprocess.check_output((sys.executable, "-c", PEAK_OF_CHILD, *command))))
    return Ratio(
        f"memory, {10 * count:,} / {count:,} rows", peaks[0] / peaks[1], f"{peaks[0]} / {peaks[1]} kB"
    )


def ratios(pages: list[bytes], scratch: Path, *, quick: bool) -> Iterator[Ratio]:
    dumps = [text_dump(page) for page in pages]
    yield from in_process(pages, dumps, 7 if quick else 21)
    singles = sorted((dump for dump in dumps if len(list(prscrape.parse_all(dump))) == 1), key=len)
    yield start_up(singles[len(singles) // 2], scratch, 10 if quick else 30)
    if not quick:
        yield parallel(pages, scratch, 1000)
        yield memory(singles, scratch, 10_000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--quick", action="store_true", help="fewer rounds, and no bulk runs")
    arguments = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    pages = list(html_pages(arguments.folder))
    if not pages:
        parser.error(f"no HTML pull-request page in {arguments.folder}")
    print(f"{len(pages)} pages, {sum(map(len, pages)) // len(pages) // 1000} kB on average")
    with tempfile.TemporaryDirectory() as scratch:
        for measure, value, detail in ratios(pages, Path(scratch), quick=arguments.quick):
            print(f"{measure:<36}{value:6.2f}x   {detail}", flush=True)


if __name__ == "__main__":
    main()
