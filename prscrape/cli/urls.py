"""The commands' side of fetching URLs: the shared client, progress messages and `--watch`."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import typer

from prscrape.batch import Fetch
from prscrape.cli.run import Run
from prscrape.fetching.needs import Needs
from prscrape.inputs.addresses import is_url, pull_address, url_of
from prscrape.model import PullRequest

DEFAULT_INTERVAL = 30.0
LONGEST_INTERVAL = 86_400.0


class Watch(NamedTuple):
    """The settings of `--watch`: the time between polls, and the options that choose the checks."""

    seconds: float
    required: bool
    no_statuses: bool

    def count_running(self, pr: PullRequest) -> int:
        """Count the chosen checks that are still running."""
        from prscrape.query.check_verdict import judge_checks

        rows = judge_checks(pr, required=self.required, no_statuses=self.no_statuses)
        return sum(row.bucket == "pending" and row.state != "STALE" for row in rows)  # STALE never ends


def watch_seconds(
    ctx: typer.Context, inputs: Sequence[str] | None, *, watch: bool, interval: float | None
) -> float | None:
    """Validate `--watch` and `--interval`. Return the time between polls, or None without `--watch`."""
    if interval is not None and not watch:
        ctx.fail("--interval needs --watch.")
    if not watch:
        return None
    if not inputs or not all(map(is_url, inputs)):
        ctx.fail("--watch needs a URL, as a saved page does not change.")
    if interval is not None and not 0 < interval <= LONGEST_INTERVAL:
        ctx.fail(f"--interval takes seconds above 0, up to {LONGEST_INTERVAL:,.0f}.")
    return interval or DEFAULT_INTERVAL


def fetcher(run: Run, needs: Needs, watch: Watch | None = None) -> Fetch | None:
    """Return a function that fetches the records at a URL, or None if the run has no URL.

    All of the run's URLs share one HTTP client.
    """
    if not any(map(is_url, run.names)):
        return None
    from prscrape.fetching.records import fetch_records
    from prscrape.inputs.client import Client

    client = run.ctx.with_resource(Client())
    needs = replace(needs, paths=(*needs.paths, *run.required))

    def fetch(url: str) -> Iterable[PullRequest]:
        return fetch_records(url, needs, client, run.report.show_status)

    return _polling(run, fetch, watch) if watch else fetch


def _polling(run: Run, fetch: Fetch, watch: Watch) -> Fetch:
    """Wrap `fetch` so that it polls until no check is running."""

    def fetch_once_done(url: str) -> Iterable[PullRequest]:
        announced = 0
        while True:
            records = list(fetch(url))
            running = sum(map(watch.count_running, records))
            if not running:
                return records
            if running != announced:
                run.report.note(f"{running} check(s) still running; looking again every {watch.seconds:g} s")
            announced = running
            time.sleep(watch.seconds)

    return fetch_once_done


def without_repeats(names: Sequence[str]) -> list[str]:
    """Drop each URL of a pull request that an earlier URL names, since any one of them fetches it all."""
    firsts: dict[str | int, str] = {}
    for position, name in enumerate(names):
        address = pull_address(url_of(name)) if is_url(name) else None
        firsts.setdefault(address.root if address else position, name)
    return list(firsts.values())
