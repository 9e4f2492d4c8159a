"""The HTML samples through real converters. The record of each dump is held against that of the HTML."""

import shutil
import subprocess
from functools import cache

import pytest
from agreement import faults
from bs4 import BeautifulSoup
from html2text import HTML2Text
from inscriptis import get_text
from markdownify import markdownify
from pages import HTML_NAMES, records, sample, text_nodes


def program(*command):
    def convert(page):
        if not shutil.which(command[0]):
            pytest.skip(f"{command[0]} is not installed")
        return subprocess.run(command, input=page.encode(), capture_output=True, check=True).stdout.decode()

    return convert


def html2text(**options):
    def convert(page):
        converter = HTML2Text()
        vars(converter).update(options)
        return converter.handle(page)

    return convert


def lynx(*options):
    return program("lynx", "-dump", "-stdin", "-assume_charset=utf-8", "-display_charset=utf-8", *options)


CONVERTERS = {
    "text nodes": text_nodes,
    "get_text": lambda page: BeautifulSoup(page, "lxml").get_text(),
    "get_text with line breaks": lambda page: BeautifulSoup(page, "lxml").get_text("\n", strip=True),
    "markdownify": lambda page: markdownify(page, heading_style="ATX"),
    "markdownify with underlines": markdownify,
    "html2text": html2text(),
    "html2text unwrapped": html2text(body_width=0),
    "html2text with references": html2text(inline_links=False),
    "inscriptis": get_text,
    "w3m": program("w3m", "-dump", "-T", "text/html", "-I", "utf-8", "-O", "utf-8", "-cols", "200"),
    "lynx": lynx("-nolist", "-width=200"),
    "lynx with numbered links": lynx(),
    "pandoc to GFM": program("pandoc", "--from=html", "--to=gfm"),
    "pandoc to text": program("pandoc", "--from=html", "--to=plain"),
}
PAGES = [name for name in HTML_NAMES if "list" not in name]
FOUND_IN_FULL = {"conversation": ("comments", "reviews", "reviewThreads", "commits"), "commits": ("commits",)}


@cache
def converted(name, converter):
    return CONVERTERS[converter](sample(name))


@pytest.mark.parametrize("converter", CONVERTERS)
@pytest.mark.parametrize("name", PAGES)
def test_a_dump_has_nothing_wrong_lost_or_silently_short(name, converter):
    dump = converted(name, converter)
    [whole], [record] = records(sample(name)), records(dump)
    assert faults(record, whole, dump) == []


@pytest.mark.parametrize("converter", CONVERTERS)
@pytest.mark.parametrize("name", PAGES)
def test_a_dump_keeps_the_header_and_the_lists_of_its_tab(name, converter):
    [whole], [record] = records(sample(name)), records(converted(name, converter))
    values = ("number", "state", "baseRefName", "headRefName", "commitCount")
    lists = FOUND_IN_FULL.get(whole["page"]["tab"], ())
    if name == "overview.html":  # only HTML gives its items, and wrapping may break a branch at its hyphen
        values, lists = ("number", "state", "commitCount") if converter == "html2text" else values, ()
    assert [record[key] for key in values] == [whole[key] for key in values]
    assert [len(record[key]) for key in lists] == [len(whole[key]) for key in lists]
