"""Footnotes come back as they were typed."""

import html2text
import pytest
from markdownify import markdownify
from pages import html_with_comment

from prscrape import parse

HASH = "0a1b" * 8


def cited(label, number, again=""):
    target, own = f"user-content-fn-{label}-{HASH}", f"user-content-fnref-{label}{again}-{HASH}"
    return f'<sup><a href="#{target}" id="{own}" data-footnote-ref>{number}</a></sup>'


def back(label, again=""):
    mark = f"<sup>{again[1:]}</sup>" if again else ""
    return f' <a href="#user-content-fnref-{label}{again}-{HASH}" class="data-footnote-backref">↩{mark}</a>'


def with_html2text(page):
    converter = html2text.HTML2Text(bodywidth=0)
    converter.skip_internal_links = False  # By default it drops them, and with them the labels.
    return converter.handle(page)


RENDERED = (
    f"<p>Leap days{cited('1', 1)} parse{cited('the-rule', 2)} now.{cited('1', 1, '-2')}</p>"
    '<section data-footnotes class="footnotes"><h2 id="footnote-label" class="sr-only">Footnotes</h2><ol>'
    f'<li id="user-content-fn-1-{HASH}"><p>Not in 1900.{back("1")}{back("1", "-2")}</p></li>'
    f'<li id="user-content-fn-the-rule-{HASH}"><p>By <code>is_leap</code>.{back("the-rule")}</p></li>'
    "</ol></section>"
)
TYPED = "Leap days[^1] parse[^the-rule] now.[^1]\n\n[^1]: Not in 1900.\n\n[^the-rule]: By `is_leap`."


@pytest.mark.parametrize(
    "convert",
    [str, markdownify, with_html2text],
    ids=["html", "md", "h2t"],
)
def test_footnotes_keep_their_labels(convert):
    assert parse(convert(html_with_comment(RENDERED))).comments[0].body == TYPED


def test_a_table_in_a_comment_leaves_no_empty_header():
    table = "<table><tr><td><p>Sizes:</p><table><tr><td>a</td><td>b</td></tr></table></td></tr></table>"
    body = parse(markdownify(html_with_comment(table))).comments[0].body
    assert body.lstrip("| ").startswith("Sizes:")


def test_other_raised_links_stay():
    body = parse(html_with_comment('<p>See<sup><a href="#notes">1</a></sup></p>')).comments[0].body
    assert body == "See<sup>[1](#notes)</sup>"
