"""What holds for any input. The examples are the same on every run."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from pages import NAMES, SINGLE_NAMES, html_with_comment, paragraphs, records, sample, text_comment, text_page

from prscrape import PrscrapeError, parse
from prscrape.outputs.schema import json_schema

HEADER = (
    "number", "title", "state", "isDraft", "author", "mergedBy", "baseRefName", "headRefName", "commitCount",
    "additions", "deletions", "changedFiles",
)  # fmt: skip
VALIDATOR = Draft202012Validator(json_schema())
LINES = [line for name in NAMES for line in sample(name).splitlines()]

quick = settings(derandomize=True, database=None, deadline=None, max_examples=100)
words = st.lists(
    st.text(st.characters(categories=("Lu", "Ll", "Lo", "Nd")), min_size=1), min_size=1, max_size=12
)


@st.composite
def damaged_samples(draw):
    """A sample with a run of its lines replaced by other lines, or by any text."""
    lines = sample(draw(st.sampled_from(NAMES))).splitlines()
    start = draw(st.integers(0, len(lines)))
    lines[start : start + draw(st.integers(0, 40))] = draw(st.lists(st.sampled_from(LINES) | st.text()))
    return "\n".join(lines)


def records_or_none(page):
    with suppress(PrscrapeError):
        return records(page)
    return []


@quick
@given(st.binary() | st.text() | damaged_samples())
def test_any_input_gives_an_error_or_records_that_fit_the_schema(page):
    for record in records_or_none(page):
        VALIDATOR.validate(record)


@pytest.mark.parametrize("name", SINGLE_NAMES)
def test_a_sample_cut_at_any_line_contradicts_no_header_fact(name):
    [whole], lines = records(sample(name)), sample(name).splitlines(keepends=True)
    for stop in range(len(lines)):
        for cut in records_or_none("".join(lines[:stop])):
            facts = {key: cut[key] for key in HEADER if cut[key] is not None}
            assert facts == {key: whole[key] for key in facts}, f"cut above line {stop + 1}"


@quick
@given(words)
def test_any_words_in_a_text_comment_come_back(written):
    [comment] = parse(text_page(text_comment(" ".join(written)))).comments
    assert comment.body.split() == written


@quick
@given(st.lists(st.sampled_from(LINES) | words.map(" ".join), max_size=8))
def test_any_words_in_an_html_comment_come_back(lines):
    written = "\n".join(lines)
    body = parse(html_with_comment(paragraphs(written))).comments[0].body
    assert re.findall(r"[^\W_]+", body or "") == re.findall(r"[^\W_]+", written)
