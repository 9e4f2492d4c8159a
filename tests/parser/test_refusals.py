"""Other pages are refused, each by name."""

import pickle

import pytest
from pages import text_page

from prscrape import NotAPullRequest, PrscrapeError, parse
from prscrape.classify import page as classified
from prscrape.readers import text

ISSUE = """Skip to content
acorn / shelf
Names keep their spaces #11
Open
ada-lindqvist opened this issue Mar 1, 2025 · 1 comment
ada-lindqvist commented Mar 1, 2025
A name that ends in a space is saved with it.
"""


def titled(title, text="Skip to content"):
    return f"<!DOCTYPE html><html><head><title>{title}</title></head><body><p>{text}</p></body></html>"


@pytest.mark.parametrize(
    ("page", "seems"),
    [
        ("", "an empty file"),
        (" \n\n", "an empty file"),
        ("Dear all,\nthe pull request was merged, and we went to lunch.\n", "plain prose"),
        ('{"number": 12}\n', "JSON"),
        ("diff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n", "a patch"),
        (ISSUE, "an issue"),
        (" ".join(text_page().split()), "lost its line breaks"),
        ("Skip to content\nSign in to GitHub\nUsername or email address\nPassword\n", "sign-in page"),
        (titled("Names keep their spaces · Issue #11 · acorn/shelf · GitHub"), "an issue"),
        (titled("Trim names · acorn/shelf@1a2b3c4 · GitHub"), "a commit"),
        (titled("Workflow runs · acorn/shelf · GitHub"), "an Actions page"),
        (titled("Trim names · acorn/shelf@1a2b3c4 · GitHub", "Total duration"), "an Actions page"),
        (titled("Page not found · GitHub · GitHub"), "404 page"),
        (titled("Sign in to GitHub · GitHub"), "sign-in page"),
        (titled("Rate limit · GitHub"), "rate-limit page"),
        (titled("Issues · acorn/shelf · GitHub"), "a list of issues"),
        (titled("Soup of the day", "Leek and potato."), "some other web page"),
    ],
)
def test_a_page_is_refused_as_what_it_seems_to_be(page, seems):
    with pytest.raises(NotAPullRequest, match=f"it seems to be .*{seems}"):
        parse(page)


def test_a_refusal_survives_the_trip_from_a_worker():
    refusal = NotAPullRequest("an issue")
    assert str(pickle.loads(pickle.dumps(refusal))) == str(refusal)


@pytest.mark.parametrize(
    ("module", "limit", "says"),
    [
        (text, "MOST_LINES", "lines and links"),
        (text, "LONGEST_LINE", "characters"),
        (classified, "MOST_BLOCKS", "items"),
    ],
)
def test_a_text_over_a_limit_is_refused_with_the_limit(module, limit, says, monkeypatch):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(PrscrapeError, match=f"more than the limit of 10 {says}"):
        parse(text_page())
