"""Fuzzes the readers and the inputs with atheris. It is run by hand, not in CI:

pip install atheris && python tests/fuzz_readers.py "$(mktemp -d)" -max_total_time=600

The folder is first filled with the samples, bare and in each kind of container.
"""

import gzip
import io
import json
import quopri
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris
import pyarrow as pa
import pyarrow.parquet as pq

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

with atheris.instrument_imports(include=["prscrape"]):
    from prscrape import PrscrapeError, PullRequest, parse_all
    from prscrape.batch import read_records
    from prscrape.batch.cleaned_parquet import json_lines, write_corpus
    from prscrape.batch.cleaning import CleanedLine, CleanedTable, clean_corpus
    from prscrape.inputs import json_file, warc  # noqa: F401  (to be instrumented)
    from prscrape.outputs.parquet import write_records

SAMPLES = Path(__file__).parents[1] / "samples"
SCRATCH = tempfile.TemporaryDirectory()
FILE = Path(SCRATCH.name, "input")
A_BUG = "a bug in prscrape"


def seeds():
    yield from (path.read_bytes() for path in SAMPLES.iterdir() if path.is_file())
    page = min((path.read_text("utf-8") for path in SAMPLES.glob("*.txt")), key=len)
    rows = [{"id": 1, "text": page, "meta": {"url": "u"}}, {"id": 2, "text": None, "meta": None}]
    lines = "\n".join(map(json.dumps, rows))
    yield from (lines.encode(), lines.encode("utf-16"), json.dumps(rows, indent=1).encode())
    yield from (gzip.compress(lines.encode()), zstd.compress(lines.encode()))
    yield from (page.encode("utf-16-le"), page.encode("cp1252", "replace"))
    yield json.dumps(next(parse_all(page)).to_dict()).encode()

    table = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), table, compression="none", store_schema=False)
    yield table.getvalue()

    body = gzip.compress(page.encode())
    http = b"HTTP/1.1 200 OK\r\nContent-Type: text/plain; charset=koi8-r\r\nContent-Encoding: gzip\r\n"
    http += b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
    capture = b"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://example.test/\r\n"
    yield capture + b"Content-Length: %d\r\n\r\n%s\r\n\r\n" % (len(http), http)

    part = b"--b\nContent-ID: <a>\nContent-Type: text/html; charset=utf-8\n"
    part += b"Content-Transfer-Encoding: quoted-printable\n\n" + quopri.encodestring(page.encode())
    yield b'Content-Type: multipart/related; start="<a>"; boundary=b\n\n' + part + b"\n--b--\n"


def read(data):
    FILE.write_bytes(data)
    outcomes = list(read_records([str(FILE)], jobs=1, keep=["id", "meta"]))
    records = [outcome for outcome in outcomes if isinstance(outcome, PullRequest)]
    json.dumps([record.to_dict() for record in records], allow_nan=False, ensure_ascii=False).encode()

    cleaned = list(clean_corpus([str(FILE)], jobs=1))
    for result in outcomes + cleaned:
        assert not (getattr(result, "reason", None) or "").startswith(A_BUG), result.reason
    rows = [row for row in cleaned if isinstance(row, CleanedLine | CleanedTable)]
    with suppress(PrscrapeError):
        for row in rows:
            for line in (row.line if isinstance(row, CleanedLine) else json_lines(row)).splitlines():
                assert json.loads(line)["prscrape"]["status"]
        write_corpus(rows, io.BytesIO())
        write_records(records, io.BytesIO())


if __name__ == "__main__":
    for number, seed in enumerate(seeds()):
        Path(sys.argv[1], f"seed-{number}").write_bytes(seed)
    atheris.Setup([*sys.argv, "-timeout=10"], read)
    atheris.Fuzz()
