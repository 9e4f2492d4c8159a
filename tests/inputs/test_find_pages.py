"""Files, folders, standard input and JSON Lines, as far as the bytes of each page."""

import gzip
import io
import json
import os
from pathlib import Path

import pytest

from prscrape.errors import PrscrapeError
from prscrape.inputs.dumps import Failed, InMemory, Skipped
from prscrape.inputs.sources import find_pages, load_one
from prscrape.model import Source

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, named pipes or raw file names")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Trickle(io.RawIOBase):
    """A pipe that gives `data` a byte at a time, and then `endless` for ever."""

    def __init__(self, data=b"", endless=b""):
        self.data, self.endless, self.given = io.BytesIO(data), endless, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        chunk = self.data.read(1) or self.endless * len(buffer)
        buffer[: len(chunk)] = chunk
        self.given += len(chunk)
        return len(chunk)


@pytest.fixture
def pipe_in(monkeypatch):
    return lambda raw: monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(raw)))


def touch(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("page")


def paths_in(*names):
    return [Path(found.source.path).as_posix() for found in find_pages(names)]


def rows_of(data, text_field=None):
    Path("crawl").write_bytes(data)
    return list(find_pages(["crawl"], text_field))


def jsonl(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def test_folders_are_sorted_and_recursive_but_arguments_keep_their_order():
    touch("z.bin", "d/c.md", "d/b/2.HTML.gz", "d/b/1.txt", "d/a.jsonl", "d/pull/17")
    assert paths_in("z.bin", "d") == [
        "z.bin",
        "d/a.jsonl",
        "d/b/1.txt",
        "d/b/2.HTML.gz",
        "d/c.md",
        "d/pull/17",
    ]


def test_what_a_folder_passes_over():
    touch("d/pr.html", "d/pr_files/frame.html", "d/.pr.txt", "d/.git/a.txt", "d/pr.json", "d/LICENSE")
    touch("d/review_files/mine.txt")
    assert paths_in("d") == ["d/pr.html", "d/review_files/mine.txt"]


def test_a_folder_without_pages_says_so():
    touch("d/a.png", "d/sub/b.PNG", "d/pr.json")
    [failed] = find_pages(["d"])
    assert isinstance(failed, Failed)
    assert str(failed).startswith("d: no saved pages in this folder; passed over: 2 .png, 1 .json.")


def test_a_folder_of_shards():
    names = ["d/0.json.gz", "d/1.json.zst", "d/2.jsonl.zst", "d/3.jsonl.zstd", "d/4.parquet"]
    touch(*names, "d/5.tar.gz")
    assert paths_in("d") == names


@posix_only
def test_link_loops_broken_links_and_named_pipes():
    touch("d/sub/pr.txt")
    os.symlink("..", "d/sub/up")
    os.symlink("self.txt", "d/self.txt")
    os.symlink("nowhere", "d/gone.txt")
    os.mkfifo("d/pipe.txt")
    gone, loop, page = find_pages(["d"])
    assert str(gone) == "d/gone.txt: no such file or directory"
    assert str(loop) == "d/self.txt: too many levels of symbolic links"
    assert page.source.path == "d/sub/pr.txt"


def test_a_folder_that_cannot_be_listed(monkeypatch):
    def listdir(path, real=os.listdir):
        if path.endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return real(path)

    touch("d/locked/a.txt", "d/z.txt")
    monkeypatch.setattr(os, "listdir", listdir)
    locked, page = find_pages(["d"])
    assert (locked.reason, page.load()) == ("permission denied", b"page")


@posix_only
def test_a_name_that_is_not_utf8():
    [found] = find_pages([os.fsdecode(b"caf\xe9.txt")])
    assert found.source.path == "caf\\xe9.txt"


@posix_only
def test_process_substitution_is_read_at_once():
    read_end, write_end = os.pipe()
    os.write(write_end, b"page")
    os.close(write_end)
    [found] = find_pages([f"/dev/fd/{read_end}"])
    os.close(read_end)
    assert found.load() == b"page"


def test_an_address_without_a_scheme_is_not_fetched():
    [failed] = find_pages(["github.com/o/r/pull/1"])
    assert failed.reason == "no such file or directory; to fetch it, put https:// in front"


def test_a_slow_pipe_is_recognised_all_the_same(pipe_in):
    pipe_in(Trickle(gzip.compress(jsonl({"text": "a"}, {"text": "b"}).encode())))
    assert list(find_pages(["-"])) == [InMemory(Source("-", 1), "a"), InMemory(Source("-", 2), "b")]


@pytest.mark.parametrize("start", [b"", b'{"text": "'])
def test_endless_input_is_refused_without_reading_on(pipe_in, small_limit, start):
    pipe = Trickle(start, endless=b"x")
    pipe_in(pipe)
    failed, *_ = find_pages(["-"])
    assert str(failed).startswith("standard input")
    assert "limit of 64 MiB" in failed.reason
    assert pipe.given < 2**18


def test_the_limit_is_for_a_page_not_for_a_crawl(small_limit):
    half = {"text": "x" * (small_limit // 2)}
    rows = rows_of(jsonl(half, {"text": "x" * small_limit * 2}, half, half).encode())
    assert [(type(row), row.source.row) for row in rows] == [
        (InMemory, 1),
        (Failed, 2),
        (InMemory, 3),
        (InMemory, 4),
    ]
    assert "limit" in rows_of(b"x" * (small_limit + 1))[0].reason


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_json_lines_however_they_were_saved(encoding, pack):
    text = jsonl({"text": "très à côté", "url": "u"}) + "\n" + jsonl({"html": "b", "metadata": {"url": "v"}})
    assert rows_of(pack(text.replace("\n", "\r\n").encode(encoding))) == [
        InMemory(Source("crawl", 1, "u"), "très à côté"),
        InMemory(Source("crawl", 3, "v"), "b"),
    ]


@pytest.mark.parametrize(("field", "text"), [(None, "t"), ("raw", "r"), ("doc.page", "p"), ("a.b", "dotted")])
def test_text_field(field, text):
    row = {"text": "t", "raw": "r", "doc": {"page": "p"}, "a.b": "dotted"}
    assert [found.data for found in rows_of(jsonl(row).encode(), field)] == [text]


def test_a_wrong_text_field_is_an_error_that_lists_the_keys():
    *_, failed = rows_of(jsonl({"id": 1, "raw": "r"}).encode(), "page")
    assert isinstance(failed, Failed)
    assert str(failed) == (
        "crawl: no row has text under `page`; name the key with `--text-field` (there are: id, raw)"
    )


def test_bad_rows_cost_only_themselves():
    lines = [b'{"text": "cut', b"[1]", b'{"text": null}', b"[" * 100_000, b'{"text": "\\ud83d", "n": NaN}']
    rows = rows_of(b"\n".join(lines))
    assert [type(row) for row in rows] == [Failed, Failed, Skipped, Failed, InMemory]
    assert str(rows[0]).startswith("crawl, row 1: not valid JSON")


@pytest.mark.parametrize("first", [b'of a row"}', b"null"])
def test_a_damaged_first_row_costs_only_itself(first):
    assert [type(row) for row in rows_of(first + b'\n{"text": "a"}\n')] == [Failed, InMemory]


def test_a_page_whose_second_line_is_json_is_a_page():
    [found] = rows_of(b'<script type="application/json">\n{"locale": "en"}\n</script>')
    assert found.source.row is None


def test_a_crawl_that_is_cut_short_gives_its_rows_and_an_error():
    packed = gzip.compress(jsonl(*({"text": str(n)} for n in range(2000))).encode())
    *rows, failed = rows_of(packed[:-100])
    assert len(rows) > 1500
    assert str(failed) == "crawl: the gzip data is cut short"


def test_a_dump_that_starts_with_a_brace_is_a_page():
    [found] = rows_of(b"{{ message }}\nFix it #1\n")
    assert found.source.row is None


def test_load_one(pipe_in):
    touch("pr.txt")
    Path("row.jsonl").write_text(jsonl({"text": "page"}))
    pipe_in(Trickle(b"page"))
    assert (load_one("pr.txt"), load_one("row.jsonl"), load_one("-")) == (b"page", "page", b"page")


@pytest.mark.parametrize(
    ("name", "cause"), [("gone", "^no such file or directory$"), (".", "^a folder"), ("two", "^a crawl")]
)
def test_load_one_refuses(name, cause):
    Path("two").write_text(jsonl({"text": "a"}, {"text": "b"}))
    with pytest.raises(PrscrapeError, match=cause):
        load_one(name)
