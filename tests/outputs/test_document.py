"""What `clean` prints."""

import re
from pathlib import Path

import pytest
from lxml import html

from prscrape import clean, parse, parse_all
from prscrape.outputs.document.reflow import reflowed, without_repeats

SAMPLES = Path(__file__).parents[2] / "samples"
PAGES = sorted(path.name for path in SAMPLES.iterdir() if path.suffix != ".json")
HEADER = "Trim names #12\nOpen\nada wants to merge 1 commit into main from trim\n"
CHROME = (
    "Skip to content", "Navigation Menu", "Sign up for free", "Files changed", "None yet", "No one assigned",
    "Uh oh!", " Compare ", "Copy link", "Fork 0", "Suggestions cannot be applied", "View reviewed changes",
)  # fmt: skip


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def after_the_header(rest):
    return clean(HEADER + rest).partition("\n\n")[2]


def letters(text):
    return "".join(filter(str.isalnum, text))


def test_a_conversation_reads_as_a_document():
    page = """Conversation
@ada
Member
ada commented Mar 3, 2025
Names keep their spaces.

@ada
Strip both ends
4be1c09
@ada ada added the bug label Mar 3, 2025
@bo
bo commented Mar 4, 2025
Thanks!

Sign up for free to join this conversation on GitHub. Already have an account? Sign in to comment
Reviewers
No reviews
Assignees
No one assigned
Labels
bug
Milestone
No milestone
"""
    document = """Trim names #12
Open
ada wants to merge 1 commit into main from trim

ada commented Mar 3, 2025:
Names keep their spaces.

4be1c09 Strip both ends
ada added the label “bug” Mar 3, 2025

bo commented Mar 4, 2025:
Thanks!

Labels: bug
"""
    assert clean(HEADER + page) == document


@pytest.mark.parametrize("name", PAGES)
def test_a_sample_loses_its_chrome_and_none_of_what_people_wrote(name):
    text = clean(sample(name))
    assert [phrase for phrase in CHROME if phrase in text] == []
    assert "\n\n\n" not in text
    for pr in parse_all(sample(name)):
        inline = [comment for thread in pr.review_threads for comment in thread.comments]
        written = [pr.title, pr.body, *(item.body for item in (*pr.comments, *pr.reviews, *inline))]
        written += [commit.message_body for commit in pr.commits]
        typed = [re.sub(r"\[(#\d+|@[\w-]+)\]\(\S+?\)", r"\1", words or "") for words in written]
        assert [words for words in typed if letters(words) not in letters(text)] == []


@pytest.mark.parametrize("name", ["browser-copy-open.txt", "node-per-line-checks.txt", "classic-files.html"])
def test_the_header_that_a_page_repeats_comes_once(name):
    text, pr = clean(sample(name)), parse(sample(name))
    assert text.startswith(f"{pr.title} #{pr.number}\n")
    assert (text.count(f"#{pr.number}"), len(re.findall(r"commits? into", text))) == (1, 1)


def test_a_list_is_a_paragraph_for_each_row():
    rows = clean(sample("classic-list.html")).split("\n\n")
    assert [row.partition("\n")[0].rpartition(" ")[2] for row in rows] == ["#1544", "#1541", "#1538", "#1533"]
    assert rows[1].splitlines()[1].startswith("Draft · by ivo-marchetto")


def test_checks_come_with_their_results():
    lines = clean(sample("classic-checks.html")).splitlines()
    assert "- CI / test (windows-latest, 3.13): failure" in lines
    assert "- CI / publish: skipped" in lines


def test_a_checks_tab_keeps_the_one_thing_that_it_says():
    page = "Conversation\nCommits\nChecks\nFiles changed\nStrip both ends\n4be1c09\nSelect commit\nLoading\n"
    text = after_the_header(page + "Workflow runs completed with no jobs\n")
    assert text == "4be1c09 Strip both ends\n\nWorkflow runs completed with no jobs\n"


@pytest.mark.parametrize(
    ("nodes", "sentence"),
    [
        (
            "ada|force-pushed|the|trim|branch|2 times, most recently|from|4be1c09|to|9921627|Compare",
            "ada force-pushed the trim branch 2 times, most recently from 4be1c09 to 9921627",
        ),
        (
            "ada|added|good first issue|docs|labels|Mar 3, 2025",
            "ada added the labels “good first issue”, “docs” Mar 3, 2025",
        ),
        (
            "ada|added|bug|and removed|wip|labels|Mar 3, 2025",
            "ada added the label “bug” and removed the label “wip” Mar 3, 2025",
        ),
        (
            "ada|changed the title|Trim|Trim names|Mar 3, 2025",
            "ada changed the title from “Trim” to “Trim names” Mar 3, 2025",
        ),
        (
            "bo|merged commit|4be1c09|into|acorn|:|main|Mar 3, 2025",
            "bo merged commit 4be1c09 into acorn:main Mar 3, 2025",
        ),
    ],
)
def test_an_event_is_one_sentence(nodes, sentence):
    assert after_the_header("Conversation\n" + nodes.replace("|", "\n")).splitlines()[0] == sentence


def test_a_subject_that_github_cut_is_whole_again():
    page = "Conversation\n@ada\nStrip both ends of ev…\n4be1c09\n…ery name\n"
    assert after_the_header(page) == "4be1c09 Strip both ends of every name\n"


def test_a_description_that_an_extractor_moved_to_the_end_comes_first():
    page = sample("main-text-merged.txt")
    assert letters(clean(page).split("\n\n", 1)[1]).startswith(letters(parse(page).body))


def test_the_nodes_of_a_page_make_whole_sentences():
    old = '<p dir="auto">Any news on a Windows installer?</p>'
    new = "<p>The token is kept in the <code>_token</code> field, see <a href='/x'>#7</a>.</p>"
    root = html.document_fromstring(sample("classic-conversation.html").replace(old, new))
    nodes = root.xpath("//body//text()[not(ancestor::script or ancestor::template)]")
    assert "\nThe token is kept in the _token field, see #7.\n" in clean("\n".join(map(str.strip, nodes)))


@pytest.mark.parametrize("name", ["classic-files.html", "react-files.html"])
def test_a_diff_has_the_lines_of_the_patch_once(name):
    blocks = re.findall(r"```diff\n(.*?)```", clean(sample(name)), re.DOTALL)
    patches = [f"{file.patch}\n" for file in parse(sample(name)).files if file.patch]
    assert "".join(blocks) == "".join(patches).replace("\n \n", "\n\n")


@pytest.mark.parametrize("sides", [1, 2])
def test_a_copy_of_a_diff_has_each_unchanged_line_once(sides):
    head = "File filter\n2 changes: 1 addition & 1 deletion 2\nsrc/trim.py\n@@ -4,4 +4,4 @@\n"
    above, changed, below = "def trim(name):\n", "    return name\n    return name.strip()\n", "pass\npass\n"
    text = after_the_header(head + above * sides + changed + below * sides)
    assert text == f"src/trim.py (+1 −1)\n```\n@@ -4,4 +4,4 @@\n{above}{changed}{below}```\n"


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("It is kept in the|_token|field|, in plain text.", "It is kept in the _token field, in plain text."),
        ("Please call|pad(name, 80)|first", "Please call pad(name, 80) first"),
        ("It was dropped (|#12|).|Next", "It was dropped (#12).|Next"),
        ("Fixes|#23", "Fixes #23"),
        ("@ada|Thanks, done.", "@ada Thanks, done."),
        ("--all|shows more rows|--none|shows no rows", "--all shows more rows|--none shows no rows"),
    ],
)
def test_a_sentence_is_mended(broken, mended):
    assert reflowed(broken.replace("|", "\n")) == mended.replace("|", "\n")


@pytest.mark.parametrize(
    "text",
    [
        "Summary|Names keep their spaces.|Test plan|Run it",
        "def pad(|name: str,|width: int,|)|width = 80|return name",
        "trim.py|+5/-0|pad.py|+19/-2",
        "Changes in the|- first|- second",
        "```|look in the|box|```",
        "Look in the||box",
    ],
)
def test_headings_code_tables_and_lists_keep_their_lines(text):
    assert reflowed(text.replace("|", "\n")) == text.replace("|", "\n")


def test_a_commit_message_keeps_its_wrapping_and_is_mended_at_links():
    message = (
        "Names are kept in the\ntable, since (\n#12\n). See\n#13\nfor more.\n\nSource:\nhttps://example.test"
    )
    mended = "Names are kept in the\ntable, since (#12). See #13 for more.\n\nSource:\nhttps://example.test"
    assert reflowed(message, is_preformatted=True) == mended


def test_a_repeated_sign_off_is_counted():
    assert without_repeats("Signed-off-by: Ada\n" * 15 + "}\n}") == "Signed-off-by: Ada (15 times)\n}\n}"
