"""Every row of the HTML reader's tables, through the real reader."""

import re

import msgspec
import pytest
from lxml import etree
from pages import HTML_NAMES, sample

from prscrape import PrscrapeError
from prscrape.readers import html
from prscrape.readers.html import elements, matching, prose, read_html, tags
from prscrape.readers.html.selectors import ROWS
from prscrape.readers.html.trim import trim

SELECTORS = [(selector, row) for row in ROWS for selector in row.selectors.split()]
START = '<a id="start-of-content"></a>'


def element_of(selector):
    names, _, condition = selector.removesuffix("]").partition("[")
    tag, *classes = names.replace("*", "-x1Y2z").split(".")
    attribute, _, value = condition.partition("=")
    return etree.Element(tag or "div", {attribute: value} if attribute else {"class": " ".join(classes)})


def filled_in(example, selector):
    element = element_of(selector)
    [(attribute, value)] = element.items()
    return example.replace("<X", f'<{element.tag} {attribute}="{value}"').replace("</X>", f"</{element.tag}>")


def settings(struct, *but):
    """The attributes that were set, as `name=value`."""
    for field in msgspec.structs.fields(struct):
        value = getattr(struct, field.name)
        default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        if field.name not in but and value != default:
            shown = f"({' '.join(settings(value))})" if isinstance(value, msgspec.Struct) else repr(value)
            yield f"{field.name}={shown}"


def described(markup):
    dump = read_html(f"<html>{markup}</html>".encode())
    lines = (
        [
            line.role and f"{line.role}:",
            line.text.strip("\x01"),
            *settings(line, "number", "text", "source", "role"),
        ]
        for line in dump.lines
    )
    return " | ".join([*(" ".join(filter(None, line)) for line in lines), *settings(dump, "format", "lines")])


@pytest.mark.parametrize(
    ("rank", "selector", "row"),
    [(n, *each) for n, each in enumerate(SELECTORS)],
    ids=[selector for selector, _ in SELECTORS],
)
def test_a_selector_matches_and_gives_what_its_row_says(rank, selector, row):
    assert matching.first_match(element_of(selector)).rank == rank, "an earlier selector shadows it"
    is_void = selector in ("link", "input")  # the example's text stands beside it, not in it
    assert described(filled_in("<X>" if is_void else row.example, selector)) == row.gives


@pytest.mark.parametrize("name", ["MergeBox-module__mergePartialContainer--a1", "mergePartialContainer__a1"])
def test_a_class_matches_with_and_without_its_module(name):
    assert described(f'<div class="{name}">Merge info</div>') == "Merge info region='merge-box'"


@pytest.mark.parametrize(
    ("name", "row"), [(name, row) for row in prose.SPECIALS for name in row.classes.split()]
)
def test_a_class_in_a_comment_gives_what_its_row_says(name, row):
    example = filled_in(row.example, f".{name}").replace("<Y", f'<a class="{name}"').replace("</Y>", "</a>")
    assert described(f'<div class="comment-body">{example}</div>') == f"body: {row.gives}"


@pytest.mark.parametrize("selector", [selector for selector, row in SELECTORS if row.read is elements.cut])
def test_what_is_cut_before_the_parse_goes_whole_and_alone(selector):
    page = START + filled_in("before<X><div><div>menu</div></div></X>after", selector)
    assert b"menu<" not in trim(page.encode())
    assert described(page) == "before | after"


@pytest.mark.parametrize("name", HTML_NAMES)
def test_trimming_changes_no_line(name, monkeypatch):
    page = re.sub("(<body[^>]*>)", rf"\1{START}", sample(name)).encode()
    assert len(trim(page)) < len(page)
    trimmed = read_html(page)
    monkeypatch.setattr(html, "trim", lambda page: page)
    assert trimmed == read_html(page)


@pytest.mark.parametrize(
    ("markup", "limit"),
    [
        ("<p>" * (tags.MOST_TAGS + 1), "2,000,000 tags"),
        ("<p " + " ".join(f"a{n}" for n in range(5000)) + ">", "500 attributes"),
        ("<p " + " ".join(f'a{n}="<b>"' for n in range(5000)) + ">", "500 attributes"),
        (f"<p{' a' * 400}>" * 8000, "3,000,000 attributes"),
        ('<div class="comment-body"><blockquote><pre>' + "a\n" * prose.MOST_LINES, "500,000 lines"),
    ],
    ids=["tags", "one tag", "one tag, with markup in its values", "attributes", "lines"],
)
def test_markup_over_a_limit_is_refused(markup, limit):
    with pytest.raises(PrscrapeError, match=limit):
        read_html(markup.encode())


def test_long_prose_and_scripts_are_no_crowded_tags():
    words = "a b " * 5000
    assert described(f"<script>if (a<b) {words}</script><p>{words}</p>") == words.strip()


def test_text_survives_any_depth():
    lines = read_html(b"<html>" + b"<div>x " * 5000 + b"</div>y " * 5000 + b"</html>").lines
    assert "".join(line.text for line in lines).replace(" ", "") == "x" * 5000 + "y" * 5000
