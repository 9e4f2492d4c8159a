import json
import re
import runpy
from pathlib import Path

from dask.distributed import LocalCluster

import prscrape

ROOT = Path(__file__).parents[2]


def test_the_example_in_the_manual_runs_on_a_local_cluster(tmp_path, monkeypatch):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/inputs.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "corpus.py").write_text(example)
    pages = [path.read_text("utf-8") for path in sorted(ROOT.glob("samples/*.txt"))]
    rows = [json.dumps({"text": text}) + "\n" for text in [*pages, "We grow tomatoes."]]
    (tmp_path / "crawl-1.jsonl").write_text("".join(rows[:2]))
    (tmp_path / "crawl-2.jsonl").write_text("".join(rows[2:]))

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
        arguments = [cluster.scheduler_address, f"{tmp_path}/crawl-*.jsonl", f"{tmp_path}/out/*.jsonl"]
        monkeypatch.setattr("sys.argv", ["corpus.py", *arguments])
        runpy.run_path(str(tmp_path / "corpus.py"), run_name="__main__")

    lines = [line for path in sorted(tmp_path.glob("out/*")) for line in path.read_text().splitlines()]
    assert [json.loads(line) for line in lines] == [
        record.to_dict() for page in pages for record in prscrape.parse_all(page)
    ]
