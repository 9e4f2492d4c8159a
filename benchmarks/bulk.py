"""Whole runs of `list` and `clean`: how they scale with workers, and how their memory does with rows."""

import json
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

from material import Material
from timing import PRSCRAPE, Cost, Figure, ratio, run


def list_figures(material: Material, scratch: Path, count: int, rounds: int) -> Iterator[Figure]:
    (folder := scratch / "pages").mkdir()
    for number, page in enumerate(islice(cycle(material.pages), count // 100)):
        (folder / f"{number:06}.html").write_bytes(page)
    command = (*PRSCRAPE, "list", "-f", "jsonl")
    yield from _scaling(f"list, {count // 100:,} pages", *_one_and_two_workers((*command, folder), rounds))

    lines = [json.dumps({"text": dump.decode()}) + "\n" for dump in material.singles[:10]]
    peaks = []
    for size in (count, count // 10):
        with (path := scratch / "rows.jsonl").open("w") as file:
            file.writelines(islice(cycle(lines), size))
        peaks.append(run((*command, path)).peak_kb)
    yield ratio(f"list: memory for {count:,} / {count // 10:,} rows", *peaks, "MB")


def clean_figures(material: Material, scratch: Path, count: int, rounds: int) -> Iterator[Figure]:
    from mixed_corpus import ROUTES, MixedCorpus

    corpus = MixedCorpus([dump.decode() for dump in material.singles[:10]])
    for name, format, save, check in ROUTES:
        source, result = scratch / "corpus", scratch / "cleaned"
        command = (*PRSCRAPE, "clean", source, "-f", format, "-o", result)
        save(corpus, count // 10, source)
        small = run((*command, "-j", "2"), exit_code=1)  # because of the broken rows
        save(corpus, count, source)
        one, two = _one_and_two_workers(command, rounds, exit_code=1)
        check(corpus, count, source, result)
        yield Figure(f"{name}: rows, order, values and types", "equal", f"{count:,} rows")
        yield Figure(f"{name}: rows a second, one process", f"{count / one.processor:,.0f}")
        yield from _scaling(name, one, two)
        yield ratio(f"{name}: memory for {count:,} / {count // 10:,} rows", two.peak_kb, small.peak_kb, "MB")


def _one_and_two_workers(command: Sequence[str | Path], rounds: int, exit_code: int = 0) -> list[Cost]:
    costs = [[run((*command, "-j", jobs), exit_code=exit_code) for jobs in "12"] for _ in range(rounds)]
    return [min(column) for column in zip(*costs, strict=True)]


def _scaling(name: str, one: Cost, two: Cost) -> Iterator[Figure]:
    """The first needs two idle cores. The second is what the workers cost, however busy the machine is."""
    yield ratio(f"{name}: -j 1 / -j 2, by the clock", one.clock, two.clock, "s")
    yield ratio(f"{name}: -j 2 / -j 1, processor time", two.processor, one.processor, "s")
