import base64
import codecs
import gzip
import quopri
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.inputs.page import Served, open_page

FRENCH = "Le bouton est très à côté — “déjà” 5 €\n"
WORLD = "Fix the café · 修正 🎉\nsecond line\n"


def page_bytes(data):
    return open_page(data).utf8


def text_of(data, charset=None):
    """The text of a page that is read without any doubt."""
    utf8, doubt = open_page(Served(data, charset) if charset else data)
    assert doubt is None
    return utf8.decode()


def mhtml(content, encoding, content_type="text/html"):
    return (
        (
            "From: <Saved by a browser>\r\nMIME-Version: 1.0\r\n"
            'Content-Type: multipart/related;\r\n\ttype="text/html";\r\n\tboundary="--cut--"\r\n\r\n'
            "----cut--\r\nContent-Type: text/css\r\n\r\nb {}\r\n"
            f"----cut--\r\nContent-Type: {content_type}\r\nContent-Transfer-Encoding: {encoding}\r\n\r\n"
        ).encode()
        + content
        + b"\r\n----cut--\r\nContent-Type: text/css\r\n\r\ni {}\r\n----cut----\r\n"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_long_page_whose_only_accents_come_late(encoding):
    page = '<meta charset="utf-8">' + "Plain words. " * 50_000 + FRENCH
    assert text_of(page.encode(encoding)) == page


@pytest.mark.parametrize("text", ["+AGE- +AGI-\n+ZeVnLIqe-\n", "~{<:Ky2;S{#,NpJ)l6HK!#~}", "BM fixes\n"])
def test_ascii_is_not_taken_for_something_else(text):
    assert text_of(text.encode()) == text


def test_a_str_is_not_decoded(monkeypatch):
    monkeypatch.setattr("chardet.detect", None)
    assert text_of(WORLD) == WORLD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_files_with_a_bom_also_joined_by_cat(encoding):
    saved = ("\ufeff" + WORLD).encode(encoding)
    assert text_of(saved) == WORLD
    assert text_of(saved + saved) == WORLD + WORLD


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_a_bom(encoding):
    assert text_of(WORLD.encode(encoding)) == WORLD


def test_a_bom_in_the_second_file_only():
    assert text_of(WORLD.encode() + WORLD.encode("utf-8-sig")) == WORLD + WORLD


def test_a_bom_in_a_line_of_code_stays():
    page = "<html><td>\ufeffusing Tide;</td></html>"
    assert text_of(page.encode("utf-8-sig") * 2) == page * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_beats_the_meta_tag(encoding):
    page = '<meta charset="koi8-r">' + WORLD
    assert text_of(page.encode(encoding)) == page


@pytest.mark.parametrize(
    ("tag", "encoding", "words"),
    [
        ('<meta charset="windows-1251">', "cp1251", "Исправить ошибку"),
        ('<META http-equiv="Content-Type" content="text/html; charset=Shift_JIS">', "sjis", "バグを修正"),
        ("<meta charset=iso-8859-1>", "cp1252", FRENCH),
    ],
)
def test_the_declared_charset(tag, encoding, words):
    assert text_of((tag + words).encode(encoding)) == tag + words


def test_the_http_charset_beats_the_meta_tag():
    page = '<meta charset="koi8-r">Исправить'
    assert text_of(page.encode("cp1251"), "windows-1251") == page


@pytest.mark.parametrize("label", ["", "utf-8", "utf-16", "no-such-charset", "hex", "punycode", "undefined"])
def test_windows_1252_when_no_declaration_helps(label):
    page = f'<meta charset="{label}">' + FRENCH
    assert text_of(page.encode("cp1252")) == page


@pytest.mark.parametrize("words", ["très à côté", "Jürgen Weiß", "São João", "Søren", "it’s ½ of 5 €"])
def test_an_english_page_in_windows_1252(words):
    page = f"Fix the parser\n{words} commented\nThis looks good to me, and the tests pass.\n"
    assert text_of(page.encode("cp1252")) == page


@pytest.mark.parametrize("cut", [1, 2, 3])
def test_utf8_cut_inside_a_character(cut):
    utf8, doubt = open_page("café 🎉".encode()[:-cut])
    assert (utf8.decode(), "cut inside a character" in doubt) == ("café \ufffd", True)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("cut", [1, 2, 3])
def test_utf16_cut_inside_a_character(encoding, cut):
    utf8, doubt = open_page(f"{WORLD * 3}🎉".encode(encoding)[:-cut])
    assert (utf8.decode(), "cut inside a character" in doubt) == (f"{WORLD * 3}\ufffd", True)


def test_a_long_page_cut_inside_a_character_with_another_joined_on():
    utf8, doubt = open_page(f"{WORLD * 1000}🎉".encode()[:-1] + WORLD.encode())
    assert (utf8.decode(), "cut inside a character" in doubt) == (f"{WORLD * 1000}\ufffd{WORLD}", True)


def test_a_replacement_character_that_the_page_has_is_no_loss():
    assert text_of("café \ufffd".encode()) == "café \ufffd"


@pytest.mark.parametrize(
    "data",
    [
        WORLD.encode() + b"\xe9\n",
        WORLD.encode() + FRENCH.encode("cp1252") * 9,
        "The only emoji is cut 🎉".encode()[:-1],
        "Исправить ошибку в разборе даты".encode("koi8-r"),
    ],
    ids=["stray byte", "joined", "cut", "undeclared"],
)
def test_what_may_be_misread_has_a_warning(data):
    assert open_page(data).doubt.startswith("the text")


def test_surrogates_in_a_str():
    assert text_of("\ufeffa\ud83d b \ud83c\udf89") == "a\ufffd b 🎉"


def test_gzip_of_several_members():
    assert text_of(gzip.compress(WORLD.encode("utf-16")) * 2) == WORLD * 2


def test_broken_gzip():
    packed = gzip.compress(WORLD.encode())
    with pytest.raises(PrscrapeError, match="gzip data is cut short"):
        page_bytes(packed[:-12])
    with pytest.raises(PrscrapeError, match="gzip data is damaged"):
        page_bytes(packed[:10] + b"\xff" * 40)


@pytest.mark.parametrize(
    ("encoding", "encode"),
    [("quoted-printable", quopri.encodestring), ("base64", base64.encodebytes), ("binary", bytes)],
)
def test_mhtml(encoding, encode):
    page = f'<p class="a">{WORLD * 9}</p>'
    assert text_of(mhtml(encode(page.encode()), encoding)) == page


def test_mhtml_with_a_charset():
    assert text_of(mhtml("Исправить".encode("koi8-r"), "8bit", 'text/html; charset="koi8-r"')) == "Исправить"


def test_mhtml_whose_start_names_a_later_part():
    frame = b"----cut--\r\nContent-Type: text/html\r\n\r\n<p>frame\r\n----cut--\r\nContent-Type: text/css"
    saved = mhtml(b"<p>page", "8bit", "text/html\r\nContent-ID: <main@x>")
    saved = saved.replace(b"----cut--\r\nContent-Type: text/css", frame, 1)
    assert text_of(saved) == "<p>frame"
    assert text_of(saved.replace(b"\ttype=", b'\tstart="<main@x>"; type=')) == "<p>page"


@pytest.mark.parametrize("part", ["multipart/related; boundary={0}\n\n--{0}\n", "message/rfc822\n\n"])
def test_mhtml_that_is_nested_without_end(part):
    parts = ["Content-Type: multipart/related; boundary=b\n\n--b\n"]
    parts += ("Content-Type: " + part.format(n) for n in range(2000))
    with pytest.raises(PrscrapeError, match="nested too deeply"):
        page_bytes("".join(parts).encode())


def test_mhtml_without_a_page():
    with pytest.raises(PrscrapeError, match="no HTML page"):
        page_bytes(mhtml(b"", "base64", "image/png"))


def test_joined_mhtml_files_are_refused_rather_than_cut_to_the_first():
    with pytest.raises(PrscrapeError, match="several MHTML files"):
        page_bytes(mhtml(b"<p>", "8bit") * 2)


@pytest.mark.parametrize("data", [b'{\n  "html": "<html>"\n}\n', b'[{"html": "<html>"}]', b"[]"])
def test_a_page_inside_json_is_refused(data):
    with pytest.raises(NotAPullRequest, match="seems to be JSON"):
        page_bytes(data)


def test_a_dump_that_talks_about_mime_is_not_mhtml():
    dump = b"Title: Fix uploads\n\nContent-Type: multipart/related; boundary=x\n\n--x\n"
    assert page_bytes(dump) == dump


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"\x89PNG\r\n\x1a\n", "PNG image"),
        (b"%PDF-1.7\n", "PDF document"),
        (b"PK\x03\x04", "ZIP archive"),
        (gzip.compress(b"page.html".ljust(257, b"\0") + b"ustar\0", mtime=0), "tar archive"),
        (gzip.compress(gzip.compress(b"page", mtime=0), mtime=0), "gzip archive inside another"),
        (random.Random(1).randbytes(2000), "binary file"),
        (bytes(2000), "binary file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_binary_files_are_refused_by_name(data, name):
    with pytest.raises(NotAPullRequest, match=name):
        page_bytes(data)


def test_control_characters_do_not_make_a_page_binary():
    dump = b"Fix \x00 in the log\n" + b"\x1b[31mred\x1b[0m\x07\x08\n" * 50
    assert page_bytes(dump) == dump


def test_the_limit_is_64_mib():
    assert len(page_bytes(b"x" * 2**26)) == 2**26
    with pytest.raises(PrscrapeError, match="limit of 64 MiB"):
        page_bytes(b"x" * (2**26 + 1))


@pytest.mark.parametrize("save", [str, lambda text: gzip.compress(text.encode())])
def test_the_limit_counts_unpacked_bytes(small_limit, save):
    with pytest.raises(PrscrapeError, match="limit"):
        page_bytes(save("é" * (small_limit // 2 + 1)))


STARTS = [b"", codecs.BOM_UTF8, codecs.BOM_UTF16, codecs.BOM_UTF32, b"\x1f\x8b\x08", b"<meta charset=sjis>"]


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.sampled_from(STARTS), st.binary(), st.sampled_from([None, "base64", "quoted-printable"]))
def test_any_bytes_give_utf8_or_a_refusal(start, rest, wrapping):
    try:
        text = page_bytes(mhtml(start + rest, wrapping) if wrapping else start + rest).decode()
    except PrscrapeError:
        return
    assert not text.startswith("\ufeff")
