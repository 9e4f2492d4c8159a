"""Text or Markdown that breaks off says less than the whole page, and admits it."""

import random
import re
from pathlib import Path

import pytest
from agreement import LISTS, admitted, agree, value_at
from markdownify import markdownify
from pages import TEXT_NAMES, records, sample, sidebar_first, text_nodes

from prscrape import PrscrapeError

CUTS = 100
SIDEBAR_FIRST = sidebar_first(sample("classic-conversation.html"))
PAGES = {name: sample(name) for name in TEXT_NAMES} | {
    "a list as text": text_nodes(sample("classic-list.html")),
    "a list as Markdown": markdownify(sample("classic-list.html"), heading_style="ATX"),
    "sidebar first as text": text_nodes(SIDEBAR_FIRST),
    "sidebar first as Markdown": markdownify(SIDEBAR_FIRST, heading_style="ATX"),
    "2015 as text": text_nodes(Path(__file__).with_name("conversation-2015.html").read_text("utf-8")),
}
JOINED = {
    "a paste": sample("browser-copy-open.txt").replace("231", "7777"),
    "a clipping": sample("markdown-clipper-open.md").replace("145", "7777"),
    "HTML": sample("react-conversation.html").replace("412", "7777"),
}


def contradictions(cut, whole, gaps, path=""):
    """What `--require` would let pass must be as on the whole page."""
    if isinstance(cut, dict) and isinstance(whole, dict):
        for key in cut.keys() - {"page", "unattributed"}:
            yield from contradictions(cut[key], whole[key], gaps, f"{path}.{key}".lstrip("."))
    elif any(f"{path}.".startswith(f"{gap}.") for gap in gaps):
        return
    elif isinstance(cut, list) and len(cut) == len(whole):
        for ours, theirs in zip(cut, whole, strict=True):
            yield from contradictions(ours, theirs, gaps, path)
    elif cut is not None and cut != whole:
        yield path


def strangers(cut, whole):
    """Even in a short list, only the item that was cut may differ, or be read as two."""
    for name in ("comments", "reviews", "reviewThreads", "commits", "files", "timeline", "statusCheckRollup"):
        keys = LISTS[name]
        for item in cut[name][:-2]:
            if not any(
                all(agree(key, value_at(item, key), value_at(it, key)) for key in keys) for it in whole[name]
            ):
                yield f"{name} has {item}"


def end_of_menus(page):
    return max(re.search("Conversation|commented|opened|Pull requests", page).end(), 201)


def records_or_none(page):
    try:
        return records(page)
    except PrscrapeError:
        return []


def faults(found, wholes):
    paths = []
    for cut, whole in zip(found, wholes, strict=False):
        gaps = {*admitted(cut), *whole["page"]["partial"]}
        paths += contradictions(cut, whole, gaps | ({"headRefOid"} & admitted(whole)))
        paths += strangers(cut, whole)
    if 0 < len(found) < len(wholes) and not any("number" in record["page"]["partial"] for record in found):
        paths.append("a short list passes for whole")
    return paths


@pytest.mark.parametrize("name", PAGES)
def test_a_page_cut_at_any_byte_contradicts_nothing(name):
    page, wholes = PAGES[name].encode(), records(PAGES[name])
    for at in random.Random(name).sample(range(len(page)), CUTS):
        assert not faults(records_or_none(page[:at]), wholes), page[max(at - 80, 0) : at]


@pytest.mark.parametrize("joined", JOINED)
@pytest.mark.parametrize("name", PAGES)
def test_a_page_that_is_joined_on_after_a_cut_is_a_page_of_its_own(name, joined):
    page, wholes, [other] = PAGES[name], records(PAGES[name]), records(JOINED[joined])
    for at in random.Random(name + joined).sample(range(end_of_menus(page), len(page)), CUTS // 10):
        *found, last = records(page[:at] + JOINED[joined])
        assert not faults(found, wholes), page[at - 80 : at]
        assert last | {"page": None} == other | {"page": None}, page[at - 80 : at]


@pytest.mark.parametrize("joined", JOINED)
@pytest.mark.parametrize("name", PAGES)
def test_a_page_that_is_cut_in_its_menus_lends_nothing_to_the_next(name, joined):
    page, [other] = PAGES[name], records(JOINED[joined])
    for at in random.Random(name + joined).sample(range(1, end_of_menus(page)), CUTS // 10):
        last = records(page[:at] + JOINED[joined])[-1]
        assert last | {"page": None} == other | {"page": None}, page[:at][-80:]


@pytest.mark.parametrize("name", PAGES)
def test_a_whole_page_is_not_doubted_for_lack_of_a_last_line_break(name):
    assert records(PAGES[name].rstrip()) == records(PAGES[name].rstrip() + "\n")


def test_half_a_branch_name_is_in_doubt():
    top = "Trim names #12\nOpen\nada wants to merge 1 commit into main from tri"
    assert ["headRefName" in records(page)[0]["page"]["partial"] for page in (top, top + "\n")] == [
        True,
        False,
    ]


def test_only_the_last_row_of_a_list_that_breaks_off_is_in_doubt():
    rows = records(sample("markdown-list.md").partition("[Support structured")[0])
    assert ["number" in row["page"]["partial"] for row in rows] == [False, False, True]
