"""Two dumps that `cat` joined come apart, wherever the first one ends and whatever their formats are."""

import random
import re

import pytest
from markdownify import markdownify
from pages import SINGLE_NAMES, records, sample, text_nodes

from prscrape import PrscrapeError

CUTS = 2


def renumbered(page):
    [record] = records(page)
    return re.sub(rf"\b{record['number']}\b", "7777", page)


def starting_at(page, words):
    return page[page.index(words) :]


PASTE = renumbered(sample("browser-copy-open.txt"))
HTML = renumbered(sample("react-conversation.html"))
CLIPPING = renumbered(sample("markdown-clipper-open.md"))
OPENED = {
    "a paste": PASTE,
    "a clipping": CLIPPING,
    "a crawler's Markdown": renumbered(sample("markdown-crawler-closed.md")),
    "pruned Markdown": renumbered(sample("markdown-pruned-merged.md")),
    "converted Markdown": markdownify(HTML[HTML.index("<body") :], heading_style="ATX").lstrip(),
    "text nodes": starting_at(text_nodes(HTML), "Skip to content"),
    "main text": renumbered(sample("main-text-merged.txt")),
    "HTML": HTML,
    "HTML with a lower-case doctype": HTML.replace("<!DOCTYPE", "<!doctype"),
    "HTML with no doctype": HTML[HTML.index("<html") :],
    "HTML below a saver's note": "<!-- saved from url=(0019)https://github.com/ -->\n" + HTML,
}
BARE = {
    "a selection": starting_at(PASTE, records(PASTE)[0]["title"]),
    "a selection with CRLF": starting_at(PASTE, records(PASTE)[0]["title"]).replace("\n", "\r\n"),
    "a title and the heading": "Pad names - #7777\nMerged\nConversation\nPads each name.\n",
    "a title and the diffstat": "Pad names #7777\nOpen\n+3\n−1\nPads each name.\n",
}


def facts(record, *ignored):
    return {key: value for key, value in record.items() if key not in ("page", *ignored)}


def alone(page):
    try:
        return records(page)
    except PrscrapeError:
        return []


def ends(name, other):
    """The whole sample with and without its last line break, and some cuts below its header."""
    page = sample(name)
    header = re.search(r"Conversation|commented|Commits on", page).end()
    cuts = random.Random(name + other).sample(range(header + 300, len(page)), CUTS)
    return [page.rstrip(), page.rstrip() + "\n", *(page[:at] for at in cuts)]


@pytest.mark.parametrize("other", OPENED)
@pytest.mark.parametrize("name", SINGLE_NAMES)
def test_each_dump_gives_the_record_that_it_gives_alone(name, other):
    for first in ends(name, other):
        expected = alone(first) + records(OPENED[other])
        assert list(map(facts, records(first + OPENED[other]))) == list(map(facts, expected)), first[-80:]


@pytest.mark.parametrize("other", BARE)
@pytest.mark.parametrize("name", SINGLE_NAMES)
def test_a_dump_that_starts_with_its_title_has_that_right_or_in_doubt(name, other):
    [expected] = records(BARE[other])
    for first in ends(name, other):
        *above, last = records(first + BARE[other])
        assert [record["number"] for record in above] == [record["number"] for record in alone(first)]
        assert facts(last, "title") == facts(expected, "title"), first[-80:]
        assert last["title"] in (expected["title"], None) or "title" in last["page"]["partial"]


def test_markdown_that_breaks_off_inside_a_fence():
    first = CLIPPING.replace("7777", "76").partition("\n### Reviewers")[0] + "\n```\nprune --older "
    one, two = records(first + OPENED["converted Markdown"])
    assert (one["number"], "labels" in one["page"]["missing"], two["number"]) == (76, True, 7777)


def test_a_selection_of_comments_below_a_whole_page():
    selection = "@bo\nbo commented Mar 4, 2025\nMine.\n"
    assert list(map(facts, records(PASTE + selection))) == list(
        map(facts, records(PASTE) + records(selection))
    )


def test_a_header_that_an_extractor_glued():
    glued = "Pad names#7\nPad names#7bo wants to merge 1 commit into\nConversation\nPads.\n"
    assert [record["number"] for record in records(sample("main-text-merged.txt") + glued)][1:] == [7]


def test_two_tabs_of_one_pull_request():
    tabs = [starting_at(PASTE, "#7777").partition("\nReviewers")[0] + "\n"] * 2
    assert len(records("Pad names " + "Pad names ".join(tabs))) == 2


@pytest.mark.parametrize("end", ["You can’t perform that action at this time.\n", "Loading\n"])
def test_a_short_tab_and_another_of_the_same_pull_request(end):
    first = "Pad names #7\nOpen\n+3\n−1\nSet up job\n" + end
    assert [record["number"] for record in records(first + "Pad names #7\nConversation\nPads.\n")] == [7, 7]


@pytest.mark.parametrize("menus", ["Search or jump t", "acorn / shelf Public\nNotifications\nYou must be"])
def test_a_title_below_menus_that_break_off_is_in_doubt(menus):
    [record] = records(f"Skip to content\nNavigation Menu\n{menus}" + BARE["a title and the heading"])
    assert {"title", "repository"} <= {*record["page"]["partial"], *record["page"]["missing"]}
    assert "menus break off" in record["page"]["warnings"][-1]["message"]


def test_the_top_of_another_page_is_named():
    [record] = records("Trim by ada · Pull Request #12 · acorn/shelf\n" + PASTE)
    assert "another pull request, #12" in record["page"]["warnings"][-1]["message"]


@pytest.mark.parametrize("title", ["Keep opened files", "Bo commented 3 lines out", "Conversation view"])
def test_no_title_makes_two_pages_of_one(title):
    page = sample("markdown-crawler-closed.md").replace("Write logs as YAML", title)
    assert [record["title"] for record in records(page)] == [title]


@pytest.mark.parametrize(
    "words",
    [
        "> Skip to content\n> Navigation Menu\n> Pull requests",
        "It prints <!DOCTYPE html><html><link href=https://github.githubassets.com></html> instead.",
        "Fixes #13\nConversation",
        "Like Pad names #13\nOpen\nbo wants to merge 1 commit into main from pad",
    ],
)
def test_what_a_comment_quotes_is_no_page(words):
    page = "Trim #12\nOpen\nConversation\n@bo\nbo commented Mar 4, 2025\n" + words + "\nThanks.\n"
    [record] = records(page)
    assert record["body"] == words + "\nThanks."
