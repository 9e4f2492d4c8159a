"""Whole runs of `list` and `clean`: how they scale with workers, and how their memory does with rows."""

import json
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

from material import Material
from timing import CHECKOUT, PRSCRAPE, Cost, Figure, ratio, run

CLEAN_OPTIONS = ("--no-bots", "--mask-emails", "--only-prs")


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


def clean_figures(
    material: Material, scratch: Path, count: int, rounds: int, other: Path | None
) -> Iterator[Figure]:
    from mixed_corpus import ROUTES, MixedCorpus

    corpus = MixedCorpus([dump.decode() for dump in material.singles[:10]])
    for name, format, save, check in ROUTES:
        source, result = scratch / "corpus", scratch / "cleaned"
        command = (*PRSCRAPE, "clean", source, "-f", format, "-o", result)
        save(corpus, count // 10, source)
        small = run((*command, "-j", "2"), exit_code=1)  # because of the broken rows
        small_with_options = run((*command, *CLEAN_OPTIONS, "-j", "2"), exit_code=1)
        save(corpus, count, source)
        one, two = _one_and_two_workers(command, rounds, exit_code=1)
        check(corpus, count, source, result)
        yield Figure(f"{name}: rows, order, values and types", "equal", f"{count:,} rows")
        yield Figure(f"{name}: rows a second, one process", f"{count / one.processor:,.0f}")
        yield from _scaling(name, one, two)
        yield ratio(f"{name}: memory for {count:,} / {count // 10:,} rows", two.peak_kb, small.peak_kb, "MB")
        with_options = run((*command, *CLEAN_OPTIONS, "-j", "2"), exit_code=1)
        yield ratio(
            f"{name}: the same with all options", with_options.peak_kb, small_with_options.peak_kb, "MB"
        )
        if other:
            yield _options_against(name, (*command, "-j", "1"), other, rounds)


def _options_against(name: str, command: Sequence[str | Path], other: Path, rounds: int) -> Figure:
    """Rows a second with every option that leaves something out, against another checkout's with none."""
    sides = (((*command, *CLEAN_OPTIONS), CHECKOUT), (command, other))
    costs = [[run(*side, exit_code=1).processor for side in sides] for _ in range(rounds)]
    ours, theirs = map(min, zip(*costs, strict=True))
    return ratio(f"{name}: rows a second with all options / {other}", theirs, ours, "s")


def _one_and_two_workers(command: Sequence[str | Path], rounds: int, exit_code: int = 0) -> list[Cost]:
    costs = [[run((*command, "-j", jobs), exit_code=exit_code) for jobs in "12"] for _ in range(rounds)]
    return [min(column) for column in zip(*costs, strict=True)]


def _scaling(name: str, one: Cost, two: Cost) -> Iterator[Figure]:
    """The first needs two idle cores. The second is what the workers cost, however busy the machine is."""
    yield ratio(f"{name}: -j 1 / -j 2, by the clock", one.clock, two.clock, "s")
    yield ratio(f"{name}: -j 2 / -j 1, processor time", two.processor, one.processor, "s")
