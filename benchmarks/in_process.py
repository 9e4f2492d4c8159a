"""One page at a time, against lxml's bare parse and against other extractors."""

from collections.abc import Iterator
from functools import partial

import lxml.html
from material import Material, other_html, other_text, records
from timing import Figure, each, in_turns, ratio

from prscrape.inputs.decoding import decode


def figures(material: Material, rounds: int) -> Iterator[Figure]:
    yield from _against_lxml(material, rounds)
    yield from _other_pages(material, rounds // 3)
    yield from _against_resiliparse(material.pages, rounds // 3)
    yield from _against_trafilatura(material.pages)


def _against_lxml(material: Material, rounds: int) -> Iterator[Figure]:
    pages, dumps = material.pages, material.dumps
    sides = [each(lxml.html.document_fromstring, pages)]
    sides += [each(function, inputs) for function in (records, decode) for inputs in (pages, dumps)]
    parse, html, text, html_decoding, text_decoding = in_turns(sides, len(pages), rounds)
    yield ratio("HTML to record / lxml parse", html, parse)
    yield ratio("text to record / lxml parse", text, parse)
    yield ratio("decoding / HTML to record", html_decoding, html)
    yield ratio("decoding / text to record", text_decoding, text)


def _other_pages(material: Material, rounds: int) -> Iterator[Figure]:
    """As a crawl's rows are, these are `str`."""
    for name, saved, other in (("HTML", material.pages, other_html), ("text", material.dumps, other_text)):
        pages = [page.decode() for page in saved]
        others = [other(len(page)) for page in pages]
        times = in_turns([each(records, others), each(records, pages)], len(pages), rounds)
        yield ratio(f"{name} that is no PR page / a PR page of its size", *times)


def _against_resiliparse(pages: list[bytes], rounds: int) -> Iterator[Figure]:
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.html import HTMLTree

    def text_of(page: bytes, main_content: bool) -> object:
        return extract_plain_text(HTMLTree.parse_from_bytes(page, "utf-8"), main_content=main_content)

    modes = [each(partial(text_of, main_content=main_content), pages) for main_content in (False, True)]
    ours, bare, main = in_turns([each(records, pages), *modes], len(pages), rounds)
    yield ratio("HTML to record / resiliparse, all text", ours, bare)
    yield ratio("HTML to record / resiliparse, main content", ours, main)


def _against_trafilatura(pages: list[bytes]) -> Iterator[Figure]:
    import trafilatura

    times = in_turns([each(trafilatura.extract, pages), each(records, pages)], len(pages), 3)
    yield ratio("trafilatura / HTML to record", *times)
