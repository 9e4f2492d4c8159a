"""Fetching, from the tests' server on loopback: how long it takes, and whether real pages come out whole."""

import http.client
import sys
import time
from collections.abc import Iterator
from statistics import median

from material import Material, records
from timing import CHECKOUT, PRSCRAPE, Figure, ratio, run

import prscrape

sys.path.append(str(CHECKOUT / "tests" / "fetching"))

from cutting import Cutter
from loopback import Site, serving
from tidepool import PULL, served_tabs

LATENCY = 0.1
FOLDED_THREADS = 40
ROUNDS = 7


def figures(material: Material) -> Iterator[Figure]:
    with serving() as site:
        yield _pages_that_come_out_whole(site, material)
        site.replies, site.latency = served_tabs(more_threads=FOLDED_THREADS - 3), LATENCY
        if prscrape.fetch(site.url + PULL).page.partial:
            raise SystemExit("the pull request was not fetched whole")
        rounds = [
            (run([*PRSCRAPE, site.url + PULL]).clock, _fetch(site), _one_by_one(site)) for _ in range(ROUNDS)
        ]
        command, library, bare = map(median, zip(*rounds, strict=True))
        baseline = f"its {len(site.replies)} requests one by one"
        yield ratio(f"view URL, with start-up / {baseline}", command, bare, unit="s")
        yield ratio(f"prscrape.fetch / {baseline}", library, bare, unit="s")


def _fetch(site: Site) -> float:
    """The library's call, in a process that has already imported everything."""
    start = time.perf_counter()
    prscrape.fetch(site.url + PULL)
    return time.perf_counter() - start


def _one_by_one(site: Site) -> float:
    """The bare requests on one connection, with no start-up and no parsing."""
    connection, start = http.client.HTTPConnection(*site.server_address), time.perf_counter()
    for path in site.replies:
        connection.request("GET", path)
        connection.getresponse().read()
    connection.close()
    return time.perf_counter() - start


def _pages_that_come_out_whole(site: Site, material: Material) -> Figure:
    """Parts are cut out of each page and served in steps. `page` is not compared: it tells of the parts
    that the page had left out already, which the server does not have."""
    same = tried = parts = 0
    for page in material.pages:
        cutter, (whole, *others) = Cutter(), records(page)
        site.replies = {"/page": cutter.everything(page.decode())} | cutter.replies
        if cutter.replies and not others:
            fetched = prscrape.fetch(site.url + "/page").to_dict()
            same += fetched | {"page": None} == whole | {"page": None}
            tried, parts = tried + 1, parts + len(cutter.replies)
    return Figure("pages cut into parts that give the same record", f"{same}/{tried}", f"{parts} parts")
