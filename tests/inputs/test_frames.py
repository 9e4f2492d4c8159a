"""gzip and zstd files of many frames: skippable ones, dictionaries, and damage."""

import gzip
import json
import random
from functools import partial

import pytest
from test_warc import response

from prscrape.errors import PrscrapeError
from prscrape.inputs.dumps import Failed
from prscrape.inputs.frames import zstd
from prscrape.inputs.page import open_page
from prscrape.inputs.sources import find_pages

PAGES = [f"page {number}: {random.Random(number).randbytes(300).hex()}" for number in range(5)]
RECORDS = [response(page.encode()) for page in PAGES]
LINES = [json.dumps({"text": page}).encode() + b"\n" for page in PAGES]
DICTIONARY = zstd.train_dict([response(b"page %d" % number) for number in range(200)], 1024)
checked_zstd = partial(zstd.compress, options={zstd.CompressionParameter.checksum_flag: 1})
PACKINGS = pytest.mark.parametrize("pack", [gzip.compress, checked_zstd], ids=["gzip", "zstd"])
CRAWLS = pytest.mark.parametrize("rows", [RECORDS, LINES], ids=["warc", "jsonl"])


@pytest.fixture
def read(tmp_path):
    """Each page's text, or the reason why there is none."""

    def read(*frames):
        (tmp_path / "crawl").write_bytes(b"".join(frames))
        return [
            found.reason if isinstance(found, Failed) else open_page(found.load()).utf8.decode()
            for found in find_pages([str(tmp_path / "crawl")])
        ]

    return read


def skippable(content, kind=0x5D):
    return bytes([kind]) + b"\x2a\x4d\x18" + len(content).to_bytes(4, "little") + content


def with_dictionary(records, dictionary=DICTIONARY):
    return [checked_zstd(record, zstd_dict=dictionary) for record in records]


@pytest.mark.parametrize("kind", range(0x50, 0x60))
@pytest.mark.parametrize("content", [b"", b"an index"])
def test_a_skippable_frame_may_stand_anywhere(read, kind, content):
    extra = skippable(content, kind)
    assert read(extra, extra.join(map(zstd.compress, LINES)), extra) == PAGES
    assert read(extra, zstd.compress(b"one page")) == ["one page"]


@pytest.mark.parametrize("pack", [bytes, checked_zstd])
def test_a_warc_with_a_dictionary(read, pack):
    assert read(skippable(pack(DICTIONARY.dict_content)), *with_dictionary(RECORDS)) == PAGES


def test_files_with_different_dictionaries_can_be_joined(read):
    other = zstd.train_dict([response(b"another %d" % number) for number in range(200)], 512)
    first = (skippable(DICTIONARY.dict_content), *with_dictionary(RECORDS[:2]))
    assert read(*first, skippable(other.dict_content), *with_dictionary(RECORDS[2:], other)) == PAGES


@pytest.mark.parametrize(
    "frame",
    [
        skippable(DICTIONARY.dict_content[:12]),
        skippable(checked_zstd(DICTIONARY.dict_content)[:-9]),
        b"\x5d\x2a\x4d\x18\xff\xff\xff\xff",
    ],
    ids=["damaged", "cut", "too large"],
)
def test_a_dictionary_that_cannot_be_used_is_named(read, frame):
    [reason] = read(frame, *with_dictionary(RECORDS))
    assert reason.startswith("the zstd dictionary is")


DAMAGE = {
    "opening": lambda frame: frame[:2] + b"??" + frame[4:],
    "content": lambda frame: frame[:-60] + bytes(8) + frame[-52:],
    "checksum": lambda frame: frame[:-2] + b"??",
    "cut": lambda frame: frame[:-150],
}


@PACKINGS
@CRAWLS
@pytest.mark.parametrize(
    ("damage", "place"),
    [(damage, place) for damage in DAMAGE for place in (0, 2, 4) if (damage, place) != ("opening", 0)],
)
def test_a_broken_frame_costs_only_itself(read, pack, rows, damage, place):
    frames = [pack(row) for row in rows]
    frames[place] = DAMAGE[damage](frames[place])
    found = read(*frames)
    assert [each for each in found if each.startswith("page")] == PAGES[:place] + PAGES[place + 1 :]
    assert "data is damaged" in found[place] or "data is cut short" in found[place]


@PACKINGS
def test_a_large_record_that_fails_its_checksum_is_not_given(read, pack):
    large = pack(response(random.Random(0).randbytes(300_000)))
    reason, page = read(DAMAGE["checksum"](large), pack(RECORDS[0]))
    assert ("data is damaged" in reason, page) == (True, PAGES[0])


@PACKINGS
def test_frames_that_begin_inside_a_line(read, pack):
    text = b"".join(LINES)
    first, rest = pack(text[:900]), pack(text[900:])
    assert read(first, rest) == PAGES
    damaged, half_a_row, *pages = read(DAMAGE["checksum"](first), rest)
    assert ("data is damaged" in damaged, "JSON" in half_a_row, pages) == (True, True, PAGES[2:])


@PACKINGS
def test_a_page_with_a_broken_frame_is_not_read_in_part(read, pack):
    with pytest.raises(PrscrapeError, match="data is damaged"):
        read(pack(b"one\n" * 500), DAMAGE["checksum"](pack(b"two\n")), pack(b"three\n"))


def test_a_file_of_nothing_but_broken_frames_is_given_up(read):
    found = read(gzip.compress(RECORDS[0]), b"\x1f\x8b\x08\x00" * 100_000)
    assert (found[0], found[-1]) == (PAGES[0], "100 gzip frames are broken, so the rest was not read")


def test_zeros_may_pad_a_gzip_file(read):
    assert read(*(gzip.compress(line) + bytes(70_000) for line in LINES)) == PAGES
