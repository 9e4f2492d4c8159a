"""Running out of memory is reported as that, wherever it happens."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on address space")

SMALL = (Path(__file__).parents[2] / "samples" / "classic-checks.html").read_text("utf-8")
LARGE = '<!DOCTYPE html><div class="gh-header">' + '<p a="1" b="2">x</p>' * 400_000
# Runs the command with 150 MB more than it has once the parser is loaded.
WITH_LITTLE_MEMORY = """
import resource
import prscrape.readers.html
from prscrape.__main__ import main
pages = int(open("/proc/self/statm").read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + 150 * 2**20,) * 2)
main()
"""


def run(*arguments):
    command = (sys.executable, "-c", WITH_LITTLE_MEMORY, *arguments)
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.parametrize("command", ["view", "clean", "explain"])
def test_in_one_process(tmp_path, command):
    (tmp_path / "page").write_text(LARGE, "utf-8")
    result = run(command, tmp_path / "page")
    [message] = result.stderr.splitlines()
    assert (result.returncode, "not enough memory" in message) == (1, True)


def test_in_a_worker_it_costs_only_that_page(tmp_path):
    rows = [SMALL] * 120 + [LARGE, SMALL]
    (tmp_path / "crawl").write_text("".join(json.dumps({"text": row}) + "\n" for row in rows), "utf-8")
    result = run("list", tmp_path / "crawl", "-j", "2", "-f", "jsonl", "--quiet")
    [message] = result.stderr.splitlines()
    assert (result.returncode, len(result.stdout.splitlines())) == (1, 121)
    assert ("row 121" in message, "memory" in message) == (True, True)
