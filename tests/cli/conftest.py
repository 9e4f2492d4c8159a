import gzip
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from prscrape.cli import app
from prscrape.model import PullRequest, Source

SAMPLES = Path(__file__).parents[2] / "samples"
FILES = {
    "pr.html": "react-conversation.html",
    "conversation.html": "react-conversation.html",
    "checks.html": "classic-checks.html",
    "files.html": "react-files.html",
    "monday.txt": "browser-copy-open.txt",
}


@pytest.fixture
def given(monkeypatch):
    """Runs a command line as if its input held these outcomes."""

    def run(outcomes, *arguments):
        def read_records(names, **_):
            for outcome in outcomes:
                if isinstance(outcome, PullRequest):
                    outcome = replace(outcome, page=replace(outcome.page, source=Source(names[0])))
                yield outcome

        monkeypatch.setattr("prscrape.cli.reading.read_records", read_records)
        monkeypatch.setattr("prscrape.cli.list_command.read_records", read_records)
        return CliRunner().invoke(app, arguments, catch_exceptions=False, prog_name="prscrape")

    return run


@pytest.fixture
def desk(tmp_path):
    """A folder with the files that the manual's examples name."""
    shutil.copytree(SAMPLES, tmp_path / "dumps")
    for name, sample in FILES.items():
        shutil.copy(SAMPLES / sample, tmp_path / name)
    monday = (tmp_path / "monday.txt").read_text("utf-8")
    (tmp_path / "tuesday.txt").write_text(monday.replace("200 MB", "500 MB"), "utf-8")
    rows = [json.dumps({"page": page}) for page in (monday, "Only some prose.")]
    (tmp_path / "crawl.jsonl.gz").write_bytes(gzip.compress("\n".join(rows).encode()))
    return tmp_path


@pytest.fixture
def shell(desk):
    """Runs a script in bash, with the real command and a clipboard that holds monday.txt."""
    if not shutil.which("bash"):
        pytest.skip("needs bash")
    prelude = 'prscrape() { "$PYTHON" -m prscrape "$@"; }; pbpaste() { cat monday.txt; }\n'
    inherited = {key: os.environ[key] for key in ("PATH", "PYTHONPATH") if key in os.environ}

    def run(script, **variables):
        return subprocess.run(
            ["bash", "-ec", prelude + script],
            cwd=desk,
            env={**inherited, "PYTHON": sys.executable, "GITHUB_STEP_SUMMARY": "summary.md", **variables},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    return run
