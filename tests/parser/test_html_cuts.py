"""A page that breaks off says less than the whole page, and never anything else."""

import random
import re
from pathlib import Path

import pytest
from pages import HTML_NAMES, records, replaced, sample, sidebar_first

from prscrape import PrscrapeError

CUTS = 150
PAGES = {name: sample(name) for name in HTML_NAMES}
PAGES["sidebar first"] = sidebar_first(PAGES["classic-conversation.html"])
PAGES["2015"] = Path(__file__).with_name("conversation-2015.html").read_text("utf-8")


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
    elif isinstance(cut, str) and cut != whole and path.lower().endswith(("body", "hunk", "text", "oid")):
        yield from [path] * (not (whole or "").startswith(cut[: len(cut) // 2].strip("`")))
    elif cut is not None and cut != whole and not isinstance(cut, list):
        yield path


def newest_first(record):
    return record | {
        key: record[key][::-1] for key in ("comments", "reviews", "reviewThreads", "commits", "timeline")
    }


def faults(page, wholes):
    try:
        found = [record for record in records(page) if record["number"] != 7777]
    except PrscrapeError:
        return []
    if b"overview-comments" in page:  # a cut takes the oldest items away
        found, wholes = list(map(newest_first, found)), list(map(newest_first, wholes))
    paths = [
        path
        for cut, whole in zip(found, wholes, strict=False)
        for path in contradictions(cut, whole, cut["page"]["missing"] + cut["page"]["partial"])
    ]
    if 0 < len(found) < len(wholes) and not any("number" in record["page"]["partial"] for record in found):
        paths.append("a short list passes for whole")
    return paths


@pytest.mark.parametrize("name", PAGES)
def test_a_page_cut_at_any_byte_contradicts_nothing(name):
    page, wholes = PAGES[name].encode(), records(PAGES[name])
    for at in random.Random(name).sample(range(len(page)), CUTS):
        assert not faults(page[:at], wholes), page[max(at - 80, 0) : at]


def renumbered(name, number):
    return sample(name).replace(number, "7777").encode()


OTHER = renumbered("react-conversation.html", "412")
JOINED = {
    "a page": OTHER,
    "a page with a saver's note": b"<!-- saved from url=(0019)https://github.com/ -->\n" + OTHER,
    "a page with no doctype": OTHER[OTHER.index(b"<html") :],
    "the inside of a page": OTHER[OTHER.index(b"<head>") : OTHER.index(b"</html>")],
    "a paste": renumbered("browser-copy-open.txt", "231"),
}


@pytest.mark.parametrize("joined", JOINED)
@pytest.mark.parametrize("name", PAGES)
def test_a_page_that_is_joined_on_after_a_cut_is_a_page_of_its_own(name, joined):
    page, [other] = PAGES[name].encode(), records(JOINED[joined])
    for at in random.Random(name + joined).sample(range(page.index(b"</title>"), len(page)), CUTS // 10):
        cut = page[:at].decode(errors="ignore").encode()
        assert not faults(cut + JOINED[joined], records(page)), cut[-80:]
        last = records(cut + JOINED[joined])[-1]
        assert last | {"page": None} == other | {"page": None}, cut[-80:]


@pytest.mark.parametrize(
    "holder",
    [
        '<i data-source="PAGE">',
        '<i data-source="PAGE a=" hidden="">',
        "<script>PAGE</script>",
        "<!-- PAGE -->",
        "<iframe>PAGE</iframe>",
    ],
)
def test_a_page_inside_a_page_is_no_seam(holder):
    inner = "<!DOCTYPE html><html><head><title>Mine by eve · Pull Request #1 · a/b</title></head></html>"
    page = PAGES["classic-conversation.html"]
    held = replaced(
        page, '<div class="Layout-main">', '<div class="Layout-main">' + holder.replace("PAGE", inner)
    )
    assert records(held) == records(page)


@pytest.mark.parametrize("around", ["{}", "<!-- one part -->\n{}\n<!-- its end -->\n"])
@pytest.mark.parametrize(
    "wrapper", ['<section class="a">{}</section>', "<div>\n  <div>\n\n</div>\n\n <div>\n\n</div>\n\n{}</div>"]
)
def test_elements_that_were_copied_out_of_a_page_are_html_and_whole(wrapper, around):
    part = (
        re.search(r"(?s)<header data-component.*</section>(?=\n<footer>)", PAGES["overview.html"])[0]
        + "</div>"
    )
    [record], [whole] = records(around.format(wrapper.format(part))), records(PAGES["overview.html"])
    assert (record["commits"], record["comments"]) == (whole["commits"], whole["comments"])
    assert "truncated" not in [warning["code"] for warning in record["page"]["warnings"]]
