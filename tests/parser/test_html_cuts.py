"""A page that breaks off says less than the whole page, and never anything else."""

import random
import re

import pytest
from pages import HTML_NAMES, records, sample

from prscrape import PrscrapeError

CUTS = 150


def sidebar_first(page):
    """As until 2019."""
    sidebar = re.search(r'(?s)<div class="Layout-sidebar">.*?</div></div></div>\n</div></div>\n', page)[0]
    return page.replace(sidebar, "").replace(
        '<div class="Layout-main">', sidebar + '<div class="Layout-main">'
    )


PAGES = {name: sample(name) for name in HTML_NAMES}
PAGES["sidebar first"] = sidebar_first(PAGES["classic-conversation.html"])


def contradictions(cut, whole, gaps, path=""):
    """What `--require` would let pass must be as on the whole page. So must any single value."""
    is_vouched_for = not any(f"{path}.".startswith(f"{gap}.") or gap.startswith(f"{path}.") for gap in gaps)
    if isinstance(cut, dict) and isinstance(whole, dict):
        for key in cut.keys() - {"page", "unattributed"}:
            yield from contradictions(cut[key], whole[key], gaps, f"{path}.{key}".lstrip("."))
    elif cut != whole and is_vouched_for:
        yield path
    elif isinstance(cut, list) and not path.startswith(("latest", "trailers")):
        for ours, theirs in zip(cut, whole, strict=False):
            yield from contradictions(ours, theirs, gaps, path)
        yield from [path] * (len(cut) > len(whole))
    elif isinstance(cut, str) and path.lower().endswith(("body", "hunk", "text", "oid")):
        yield from [path] * (not (whole or "").startswith(cut[: len(cut) // 2].strip("`")))
    elif cut is not None and cut != whole and not isinstance(cut, list):
        yield path


def faults(page, wholes):
    try:
        found = [record for record in records(page) if record["number"] != 7777]
    except PrscrapeError:
        return []
    paths = [
        path
        for cut, whole in zip(found, wholes, strict=False)
        for path in contradictions(cut, whole, cut["page"]["missing"] + cut["page"]["partial"])
    ]
    if len(found) < len(wholes) > 1 and not any("number" in record["page"]["partial"] for record in found):
        paths.append("a short list passes for whole")
    return paths


@pytest.mark.parametrize("name", PAGES)
def test_a_page_cut_at_any_byte_contradicts_nothing(name):
    page, wholes = PAGES[name].encode(), records(PAGES[name])
    for at in random.Random(name).sample(range(len(page)), CUTS):
        assert not faults(page[:at], wholes), page[max(at - 80, 0) : at]
