"""Speed and memory of prscrape, as ratios to baselines measured in the same run.

    python benchmarks/run.py FOLDER [--quick] [--against CHECKOUT] [--only PART...]

FOLDER is searched for HTML pull-request pages. Their text dumps are made here, one text node a line.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import bulk
import checkouts
import in_process
import urls
from material import Material, gather
from timing import Figure

PARTS = ("pages", "checkouts", "list", "clean", "urls", "limits")
QUICK_PARTS = PARTS[:2]


def figures(part: str, material: Material, scratch: Path, options: argparse.Namespace) -> Iterator[Figure]:
    rounds, bulk_rounds = (7, 1) if options.quick else (21, 2)
    if part == "pages":
        yield from in_process.figures(material, rounds)
    elif part == "checkouts":
        yield from checkouts.start_up(material, options.against, scratch, 2 * rounds)
        if options.against:
            yield from checkouts.side_by_side(material, options.against, scratch, rounds)
    elif part == "list":
        yield from bulk.list_figures(material, scratch, options.rows, bulk_rounds)
    elif part == "limits":
        yield from checkouts.refusals(options.against, scratch)
    elif part == "urls":
        yield from urls.figures(material)
    else:
        yield from bulk.clean_figures(material, scratch, options.rows, bulk_rounds, options.against)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--quick", action="store_true", help="fewer rounds, and bulk runs only under --only")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="also measure this checkout")
    parser.add_argument("--only", nargs="+", choices=PARTS, help="measure just these")
    parser.add_argument("--rows", type=int, default=100_000, help="the size of the bulk runs")
    options = parser.parse_args()
    if options.against and not (options.against / "prscrape").is_dir():
        parser.error(f"{options.against} is no checkout of prscrape")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    material = gather(options.folder)
    if not material.singles:
        parser.error(f"no HTML pull-request page in {options.folder}")
    pages = material.pages
    print(f"{len(pages)} pages, {sum(map(len, pages)) // len(pages) // 1000} kB on average")
    with tempfile.TemporaryDirectory() as scratch:
        for part in options.only or (QUICK_PARTS if options.quick else PARTS):
            try:
                for figure in figures(part, material, Path(scratch), options):
                    print(figure, flush=True)
            except ModuleNotFoundError as error:
                print(f"{error.name} is not installed: pip install '.[bench]'", file=sys.stderr)


if __name__ == "__main__":
    main()
