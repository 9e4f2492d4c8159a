import re
import runpy
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from dask.distributed import LocalCluster
from typer.testing import CliRunner

from prscrape.cli import app

ROOT = Path(__file__).parents[2]


def rows_in(path):
    """The rows, without the reasons: the command has its own words for a row with no text."""
    return [row | {"prscrape": row["prscrape"]["status"]} for row in pq.read_table(path).to_pylist()]


def test_the_example_in_the_manual_does_on_a_local_cluster_what_the_command_does(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/corpora.md").read_text("utf-8"), re.DOTALL)
    Path("corpus.py").write_text(example)
    texts = [None, "We grow tomatoes.", *(path.read_text("utf-8") for path in ROOT.glob("samples/*.txt"))]
    table = pa.table({"id": range(len(texts)), "text": texts})
    Path("shards").mkdir()
    pq.write_table(table[:3], "shards/1.parquet")
    pq.write_table(table[3:], "shards/2.parquet")

    with LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={
            "dashboard_address": "127.0.0.1:0"
        },  # Its health routes listen even with no dashboard.
        local_directory=tmp_path / "dask",
    ) as cluster:
        monkeypatch.setattr("sys.argv", ["corpus.py", cluster.scheduler_address, "shards", "cleaned"])
        runpy.run_path("corpus.py", run_name="__main__")

    assert CliRunner().invoke(app, ["clean", "shards", "-f", "parquet", "-o", "whole"]).exit_code == 0
    rows = rows_in("cleaned/1.parquet") + rows_in("cleaned/2.parquet")
    assert rows == rows_in("whole")
    assert [row["prscrape"] for row in rows[:3]] == ["skipped", "skipped", "cleaned"]
