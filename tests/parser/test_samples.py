"""Each sample against the record beside it. After a deliberate change: `make expected`, and read the diff."""

import json

import pytest
from agreement import letters, remarks
from pages import HTML_NAMES, NAMES, SAMPLES, SINGLE_NAMES, TEXT_NAMES, records, sample, text_nodes

from prscrape import PrscrapeError, clean, parse, parse_all
from prscrape.pipeline import explain

DISGUISES = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-8-bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "a note above": lambda text: "Saved for the release notes, look at this later\n\n" + text,
}
PLAIN_DISGUISES = {
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "indented": lambda text: "    " + text.replace("\n", "\n    "),
}
HEADER = ("number", "title", "state", "author", "baseRefName", "headRefName", "commitCount", "additions")


def expected(name):
    found = json.loads((SAMPLES / name).with_suffix(".json").read_text("utf-8"))
    for record in found:
        record["page"]["source"]["path"] = None
    return found


def outline(record):
    """The facts that no spacing or rendering may change."""
    return {
        **{key: record[key] for key in HEADER},
        "comments": [comment["author"] for comment in record["comments"]],
        "reviews": [(review["author"], review["state"]) for review in record["reviews"]],
        "timeline": [event["type"] for event in record["timeline"]],
    }


@pytest.mark.parametrize("name", NAMES)
def test_a_sample_gives_its_expected_record(name):
    assert records((SAMPLES / name).read_bytes()) == expected(name)


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("name", NAMES)
def test_how_a_file_was_saved_changes_no_fact(name, disguise):
    found = records(DISGUISES[disguise](sample(name)))
    assert list(map(outline, found)) == list(map(outline, expected(name)))


@pytest.mark.parametrize("disguise", PLAIN_DISGUISES)
@pytest.mark.parametrize("name", [name for name in TEXT_NAMES if name.endswith(".txt")])
def test_spacing_changes_no_fact(name, disguise):
    found = records(PLAIN_DISGUISES[disguise](sample(name)))
    assert list(map(outline, found)) == list(map(outline, expected(name)))


@pytest.mark.parametrize("name", ["classic-conversation.html", "react-conversation.html"])
def test_a_page_and_its_text_agree_on_all_that_both_show(name):
    [exact], [text] = records(sample(name)), records(text_nodes(sample(name)))
    assert text["page"]["format"] == "text"
    assert outline(text) == outline(exact)
    for key in ("mergedBy", "changedFiles", "deletions", "milestone", "assignees", "participantCount"):
        assert text[key] == exact[key], key
    assert text["repository"]["nameWithOwner"] == exact["repository"]["nameWithOwner"]
    assert [commit["oid"] for commit in text["commits"]] == [commit["oid"][:7] for commit in exact["commits"]]
    assert [thread["path"] for thread in text["reviewThreads"]] == [t["path"] for t in exact["reviewThreads"]]


@pytest.mark.parametrize("first", SINGLE_NAMES)
@pytest.mark.parametrize("second", ["browser-copy-open.txt", "markdown-clipper-open.md", HTML_NAMES[0]])
def test_joined_dumps_come_apart(first, second):
    found = [record.number for record in parse_all(sample(first) + sample(second))]
    assert found == [parse(sample(first)).number, parse(sample(second)).number]


def test_parse_wants_exactly_one_pull_request():
    with pytest.raises(PrscrapeError, match="several pull requests"):
        parse(sample("classic-list.html"))


@pytest.mark.parametrize("name", SINGLE_NAMES)
def test_explain_calls_written_what_the_record_has_as_a_body(name):
    [record], lines = expected(name), explain(sample(name))
    written = letters(" ".join(line.text for line in lines if line.kind == "written"))
    for _, body in remarks(record):
        assert letters(body.split("\n")[0]) in written
    assert {line.kind for line in lines if line.text in ("Skip to content", "Terms")} <= {"chrome"}


@pytest.mark.parametrize("name", [name for name in TEXT_NAMES if name.endswith(".txt")])
def test_explain_has_every_line_of_a_text_once(name):
    lines = [" ".join(line.split()) for line in sample(name).splitlines()]
    assert [line.text for line in explain(sample(name))] == list(filter(None, lines))


@pytest.mark.parametrize("name", ["browser-copy-open.txt", "classic-conversation.html"])
def test_clean_keeps_the_comments_and_drops_the_chrome(name):
    cleaned, bodies = clean(sample(name)), [comment["body"] for comment in expected(name)[0]["comments"]]
    assert len(bodies) > 1
    assert [body for body in bodies if body not in cleaned] == []
    for words in ("Skip to content", "Footer navigation", "View reviewed changes"):
        assert (words in sample(name), words in cleaned) == (True, False)
