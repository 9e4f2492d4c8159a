import gzip
import subprocess
import sys
import tracemalloc
import zlib
from functools import partial
from pathlib import Path

import brotli
import pytest
from typer.testing import CliRunner

import prscrape
from prscrape.batch import read_records
from prscrape.cli import app
from prscrape.inputs.dumps import Failed, InMemory, Skipped
from prscrape.inputs.page import open_page
from prscrape.inputs.sources import find_pages

SAMPLES = Path(__file__).parents[2] / "samples"
WGET = (Path(__file__).parent / "saved" / "wget.warc.gz").read_bytes()


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "crawl").write_bytes(data)
        return list(find_pages([str(tmp_path / "crawl")]))

    return read


def record(kind, content_type, block):
    headers = (
        f"WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Target-URI: https://example.test/pull/1\r\n"
        f"Content-Type: {content_type}\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return headers.encode() + block + b"\r\n\r\n"


def response(body, header="Content-Type: text/html"):
    return record("response", "application/http", f"HTTP/1.1 200 OK\r\n{header}\r\n\r\n".encode() + body)


@pytest.mark.parametrize(
    "repack", [bytes, gzip.decompress, lambda data: gzip.compress(gzip.decompress(data))]
)
def test_a_crawl_by_wget(read, repack):
    rows = read(repack(WGET))
    assert [(type(row), row.source.row, row.source.url.rpartition("/")[2]) for row in rows] == [
        (InMemory, 3, "classic-conversation.html"),
        (Skipped, 5, "style.css"),
        (InMemory, 7, "about.html"),
        (Skipped, 9, "gone.html"),
        (InMemory, 11, "react-conversation.html"),
    ]
    assert open_page(rows[-1].load()).utf8.rstrip().endswith(b"</html>")


def test_other_kinds_of_capture(read):
    russian = response("Исправить".encode("koi8-r"), "Content-Type: text/html; charset=koi8-r")
    page, text, repeat = read(
        russian + record("conversion", "text/plain", b"text") + record("revisit", "text/html", b"")
    )
    assert (open_page(page.load()).utf8.decode(), text.load(), type(repeat)) == (
        "Исправить",
        b"text",
        Skipped,
    )


def test_a_capture_that_cannot_be_read_costs_only_itself(read, small_limit):
    bomb = response(zlib.compress(b"x" * small_limit * 2), "Content-Encoding: deflate")
    too_large, packed, page = read(bomb + response(b"?", "Content-Encoding: rar") + response(b"page"))
    assert "limit of 64 MiB" in too_large.reason
    assert (type(packed), page.load()) == (Failed, b"page")


def test_a_file_cut_anywhere_in_a_record_is_an_error(read):
    first, second = response(b"one"), response(b"two")
    for end in range(1, len(second) - len(b"\r\n\r\n")):
        page, *rest = read(first + second[:end])
        assert (page.load(), [isinstance(found, Failed) for found in rest]) == (b"one", [True]), second[:end]


def test_without_warcio_the_error_says_what_to_install(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "warcio.recordloader", None)
    [failed] = read(WGET)
    assert "pip install warcio" in failed.reason


def test_stray_bytes_that_never_end(read, small_limit):
    page, failed = read(response(b"page") + bytes(2**21))
    assert (page.load(), failed.reason) == (
        b"page",
        "the WARC file is damaged, so the rest of it was not read",
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"Content-Length: ", b"Content-Length: x"),
        (b"Content-Length", b"Content-Size"),
        (b"WARC/1.1", b"WARC/9.9"),
        (b"WARC/1.1", b"WORK"),
        (b"Content-Type: app", b"X: y\r\n" * 200_000 + b"Content-Type: app"),
    ],
    ids=["length", "no length", "version", "no version", "endless"],
)
def test_a_record_with_damaged_headers_costs_only_itself(read, old, new):
    first, failed, last = read(response(b"one") + response(b"two").replace(old, new) + response(b"three"))
    assert (first.load(), last.load()) == (b"one", b"three")
    assert "damaged" in failed.reason


def chunked(body):
    return b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)


@pytest.mark.parametrize(
    ("packing", "pack"),
    [
        ("gzip", gzip.compress),
        ("x-gzip", gzip.compress),
        ("deflate", zlib.compress),
        ("gzip", bytes),
        ("br", brotli.compress),
    ],
)
def test_a_packed_and_chunked_body(read, packing, pack):
    headers = f"Content-Encoding: {packing}\r\nTransfer-Encoding: chunked"
    [page] = read(response(chunked(pack(b"page")), headers))
    assert open_page(page.load()).utf8 == b"page"


@pytest.mark.parametrize(
    ("packing", "pack"),
    [
        ("gzip", gzip.compress),
        ("deflate", zlib.compress),
        ("br", partial(brotli.compress, quality=1, lgwin=16)),
    ],
)
def test_a_chunk_is_not_inflated_past_the_limit(tmp_path, small_limit, packing, pack):
    headers = f"Content-Encoding: {packing}\r\nTransfer-Encoding: chunked"
    (tmp_path / "crawl").write_bytes(response(chunked(pack(bytes(8_000_000))), headers))
    list(read_records([str(tmp_path / "crawl")]))  # What it imports is not to be counted.
    tracemalloc.start()
    [failed] = read_records([str(tmp_path / "crawl")])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "limit of 64 MiB" in failed.reason
    assert peak < 2_000_000


def truncated(capture):
    return capture.replace(b"WARC-Type", b"WARC-Truncated: length\r\nWARC-Type")


def the_record(tmp_path, capture):
    (tmp_path / "crawl").write_bytes(capture)
    [found] = read_records([str(tmp_path / "crawl")])
    return found


@pytest.mark.parametrize("name", ["classic-conversation.html", "browser-copy-open.txt"])
@pytest.mark.parametrize("wrap", [bytes, chunked])
@pytest.mark.parametrize(
    ("packing", "pack"),
    [("identity", bytes), ("gzip", gzip.compress), ("deflate", zlib.compress), ("br", brotli.compress)],
)
def test_a_truncated_capture_is_read_as_far_as_it_goes(tmp_path, name, wrap, packing, pack):
    page = (SAMPLES / name).read_bytes()
    body = wrap(pack(page))
    headers = f"Content-Encoding: {packing}" + "\r\nTransfer-Encoding: chunked" * (wrap is chunked)
    found = the_record(tmp_path, truncated(response(body[: len(body) * 3 // 4], headers)))
    assert found.title == prscrape.parse(page).title
    [warning] = [warning for warning in found.page.warnings if warning.code == "truncated"]
    assert "WARC-Truncated: length" in warning.message
    assert "labels" in found.page.missing + found.page.partial


@pytest.mark.parametrize(
    ("header", "wrap"), [("Content-Encoding: gzip", gzip.compress), ("Transfer-Encoding: chunked", chunked)]
)
def test_a_cut_body_is_read_without_the_crawlers_word_for_it(tmp_path, header, wrap):
    body = wrap((SAMPLES / "browser-copy-open.txt").read_bytes())
    whole, cut = (the_record(tmp_path, response(each, header)) for each in (body, body[:-100]))
    assert (cut.title, cut.page.warnings[0].code) == (whole.title, "truncated")
    assert "truncated" not in [warning.code for warning in whole.page.warnings]


@pytest.mark.parametrize("lost", [40, 200, 5000])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_record_that_breaks_off_costs_only_itself(read, pack, lost):
    records = response(b"x" * 6000)[:-lost], response(b"two"), response(b"three")
    failed, *pages = read(b"".join(map(pack, records)))
    assert "shorter than its Content-Length" in failed.reason
    assert [page.load() for page in pages] == [b"two", b"three"]


def test_a_page_may_quote_a_record(read):
    quoting = response(b"quoted")
    assert [page.load() for page in read(response(quoting) + response(b"two"))] == [quoting, b"two"]


def test_clean_warns_of_a_truncated_capture(tmp_path):
    (tmp_path / "crawl").write_bytes(truncated(response((SAMPLES / "browser-copy-open.txt").read_bytes())))
    assert "WARC-Truncated: length" in CliRunner().invoke(app, ["clean", str(tmp_path / "crawl")]).stderr


def test_a_line_break_after_a_gzip_body(read):
    assert read(response(gzip.compress(b"page") + b"\r\n", "Content-Encoding: gzip"))[0].load() == b"page"


def test_a_brotli_body_that_the_crawler_has_unpacked(read):
    assert read(response(b"<!DOCTYPE html>page", "Content-Encoding: br"))[0].load() == b"<!DOCTYPE html>page"


def test_without_brotli_the_error_says_what_to_install(read, monkeypatch):
    monkeypatch.setattr("urllib3.HTTPResponse.CONTENT_DECODERS", ["gzip", "deflate"])
    [failed] = read(response(brotli.compress(b"page"), "Content-Encoding: br"))
    assert "pip install brotli" in failed.reason


def test_early_hints_before_the_page(read):
    block = b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\nHTTP/1.1 203 OK\r\n\r\npage"
    assert [page.load() for page in read(record("response", "application/http", block))] == [b"page"]


def test_the_files_control_characters_do_not_reach_the_terminal(tmp_path):
    odd_address = response(b"one").replace(b"pull/1", b"pull/1 \x1b[2J")
    overlong = response(b"two")[:-4] + b"\x1b[2J\r\n\r\n"
    (tmp_path / "crawl").write_bytes(odd_address + overlong + response(b"three"))
    result = subprocess.run(
        [sys.executable, "-m", "prscrape", "list", tmp_path / "crawl"], capture_output=True
    )
    first, last = result.stderr.decode().splitlines()
    assert "row 2 (https://example.test/pull/1): the record is longer than its Content-Length" in first
    assert last == "prscrape: 0 parsed, 3 skipped, 1 failed"
