import os

import pytest
from loopback import serving
from tidepool import PULL, served_tabs
from typer.testing import CliRunner

from prscrape.cli import app


@pytest.fixture
def site(monkeypatch):
    """It serves the samples' pull request at `site.pull`, with its parts cut out."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with serving() as site:
        site.replies, site.pull = served_tabs(), site.url + PULL
        yield site


@pytest.fixture
def other_site():
    with serving() as site:
        yield site


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The waits, which are noted and not waited for."""
    seconds = []
    monkeypatch.setattr("time.sleep", seconds.append)
    return seconds


@pytest.fixture
def run():
    return lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False, prog_name="prscrape")
