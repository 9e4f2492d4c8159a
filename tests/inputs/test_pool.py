import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from prscrape.batch import pool
from prscrape.batch.pool import flat_map

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and process groups")


def twice(task):
    if task == "poison":
        os._exit(9)
    return [task, task]


def run(batches, jobs=2):
    return flat_map(twice, iter(batches), jobs, on_death=lambda task, how: f"{task} {how}")


def endless():
    return ([n] for n in itertools.count())


@pytest.mark.parametrize("method", ["fork", "spawn"] if sys.platform == "linux" else ["spawn"])
def test_results_keep_the_order_of_tasks(monkeypatch, method):
    monkeypatch.setattr(multiprocessing, "Process", multiprocessing.get_context(method).Process)
    tasks = ["x" * 2_000_000, *range(50)]
    assert list(run([task] for task in tasks)) == [task for task in tasks for _ in range(2)]
    assert not multiprocessing.active_children()


def test_a_task_that_kills_its_worker_costs_only_itself():
    results = list(run([[1], [2, "poison", 3], [4]]))
    assert results == [1, 1, 2, 2, "poison ended with exit code 9", 3, 3, 4, 4]


def test_workers_killed_from_outside_cost_nothing():
    results = run([n] for n in range(40))
    first = next(results)
    for worker in multiprocessing.active_children():
        worker.kill()
        worker.join()
    assert [first, *results][::2] == list(range(40))


def test_it_reads_only_a_little_ahead_and_closing_ends_the_workers():
    batches = endless()
    results = run(batches)
    assert next(results) == 0
    results.close()
    assert next(batches)[0] <= 2 * pool.BATCHES_AHEAD_PER_WORKER
    assert not multiprocessing.active_children()


ENDLESS_RUN = """
import signal
from test_pool import endless, run
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    for n, _ in enumerate(run(endless())):
        if n == 0:
            print("running", flush=True)
except KeyboardInterrupt:
    pass
"""


@posix_only
@pytest.mark.parametrize(
    "stop",
    [lambda pid: os.killpg(pid, signal.SIGINT), lambda pid: os.kill(pid, signal.SIGKILL)],
    ids=["Ctrl-C", "parent killed"],
)
def test_workers_end_quietly_with_the_run(stop):
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS_RUN],
        cwd=Path(__file__).parent,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        process.stdout.readline()
        stop(process.pid)
        # The workers share these pipes, so this returns only when the last of them is gone.
        assert process.communicate(timeout=60) == (b"", b"")
