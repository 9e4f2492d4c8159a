"""Pages with no sign of a pull request are turned down unread. None that gives a record may be among them."""

import random

import pytest
from pages import HTML_NAMES, TEXT_NAMES, sample, text_nodes

from prscrape import NotAPullRequest, parse, parse_all, pipeline
from prscrape.classify import glance

PROSE = "The committee commented that it had reviewed the changes to the branch line.\n" * 40
BLOG = f"<!DOCTYPE html><html><head><title>Notes</title></head><body><p>{PROSE * 10}</p></body></html>"


@pytest.mark.parametrize(("sign", "example"), glance.SIGNS, ids=[example for _, example in glance.SIGNS])
def test_a_sign_is_found_in_its_example(sign, example):
    assert sign.regex.search(f"{PROSE}{example}\n{PROSE}")


@pytest.mark.parametrize(("page", "seems"), [(PROSE, "plain prose"), (BLOG, "some other web page")])
def test_another_page_is_refused_unread(page, seems, monkeypatch):
    monkeypatch.delattr(pipeline, "read")
    with pytest.raises(NotAPullRequest, match=seems):
        parse(page)


@pytest.mark.parametrize("name", [*HTML_NAMES, *TEXT_NAMES])
def test_a_page_joined_to_another_site_is_still_read(name):
    assert [record.number for record in parse_all(f"{BLOG}\n{sample(name)}")] == [
        record.number for record in parse_all(sample(name))
    ]


@pytest.mark.parametrize("name", [*HTML_NAMES, *TEXT_NAMES])
def test_any_long_part_that_gives_a_record_has_a_sign(name, monkeypatch):
    """Half as long as any text that is glanced at, to leave a margin."""
    monkeypatch.setattr(pipeline, "refuse_at_a_glance", lambda page: None)
    text = text_nodes(sample(name)) if name in HTML_NAMES else sample(name)
    starts = [at + 1 for at, character in enumerate(text) if character == "\n"]
    parts = (text[at : at + glance.SHORTEST_TEXT // 2] for at in random.Random(name).choices(starts, k=100))
    unsigned = [
        part for part in parts if len(part) == glance.SHORTEST_TEXT // 2 and not glance.has_a_sign(part)
    ]
    assert glance.has_a_sign(text)
    for part in unsigned:
        with pytest.raises(NotAPullRequest):
            parse(part)
