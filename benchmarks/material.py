"""What is measured: the folder's pages, their text dumps, and made-up pages that are no pull requests."""

import io
import random
from pathlib import Path
from typing import NamedTuple

import lxml.html

import prscrape
from prscrape.inputs.page import open_page

# Some of GitHub's own words are among them, as they are on any page about software.
WORDS = """the of and to in is that for it with as was on be at by this from or have an they which one you
garden river bread winter music travel history market school café — open closed request review commit files
changed merged comments into code issues sign pull"""


class Material(NamedTuple):
    pages: list[bytes]
    dumps: list[bytes]
    singles: list[bytes]  # the dumps that hold one pull request, smallest first


def gather(folder: Path) -> Material:
    saved = (path.read_bytes() for path in sorted(folder.rglob("*.html")))
    pages = [open_page(page).utf8 for page in saved if records(page)]
    dumps = [text_dump(page) for page in pages]
    return Material(pages, dumps, sorted((dump for dump in dumps if len(records(dump)) == 1), key=len))


def records(page: bytes | str) -> list[dict[str, object]]:
    try:
        return [record.to_dict() for record in prscrape.parse_all(page)]
    except prscrape.PrscrapeError:
        return []


def text_dump(page: bytes) -> bytes:
    document = lxml.html.document_fromstring(page, lxml.html.HTMLParser(encoding="utf-8"))
    nodes = document.xpath("//body//text()[not(ancestor::script or ancestor::style or ancestor::svg)]")
    return "\n".join(filter(None, map(str.strip, nodes))).encode()


def other_text(size: int) -> str:
    """Menu entries and paragraphs, of about this size."""
    chance, words, lines, length = random.Random(size), WORDS.split(), [], 0
    while length < size:
        lines.append(" ".join(chance.choices(words, k=chance.choice((1, 1, 2, 3, 8, 30)))).capitalize())
        length += len(lines[-1]) + 1
    return "\n".join(lines)


def other_html(size: int) -> str:
    """Like a page of today's web, it is a third script, and has more markup than text."""
    script = 'window.state.push({"id": 1, "name": "notes"});\n' * (size // 150)
    page = io.StringIO()
    page.write(f"<!DOCTYPE html><html><head><title>Notes</title><script>{script}</script></head><body>")
    for number, line in enumerate(other_text(size // 4).split("\n")):
        if page.tell() < size:
            page.write(
                f'<div class="row row--wide d-flex items-center gap-2 px-3 py-2" data-row="{number}">'
                f'<a class="link link--muted no-underline" href="https://example.org/notes/{number}"'
                f' data-event="click:notes:row"><span class="text-small truncate">{line}</span></a></div>\n'
            )
    return page.getvalue() + "</body></html>"
