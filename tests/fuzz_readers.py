"""Fuzzes the readers with atheris, starting from the samples. It is run by hand, not in CI:

pip install atheris && python tests/fuzz_readers.py "$(mktemp -d)" samples -max_total_time=600
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["prscrape"]):
    from prscrape import PrscrapeError, clean, parse_all


def read(data):
    with suppress(PrscrapeError):
        for record in parse_all(data):
            record.to_dict()
        clean(data)


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-timeout=10"], read)
    atheris.Fuzz()
