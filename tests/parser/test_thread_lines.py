"""Which lines a thread is on, in which version of the file, and the ids of its comments."""

import json
from pathlib import Path

import pytest
from diff_pages import PAGE, THREAD
from pages import copied
from timelines import REVIEW

from prscrape import parse

SAMPLES = Path(__file__).parents[2] / "samples"


def lines_of(page):
    (thread,) = parse(page).review_threads
    return thread.start_line, thread.start_diff_side, thread.line, thread.diff_side


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        ("lines +3 to +5", (3, "RIGHT", 5, "RIGHT")),
        ("lines -3 to -5", (3, "LEFT", 5, "LEFT")),
        ("lines −55 to +58", (55, "LEFT", 58, "RIGHT")),
        ("lines\n-3\nto\n+5", (3, "LEFT", 5, "RIGHT")),
        ("lines 3 to +5", (3, None, 5, "RIGHT")),
        ("lines 3 to 5", (3, None, 5, None)),
        ("lines L3 to R5", (3, "LEFT", 5, "RIGHT")),
        ("line\nL\n5", (None, None, 5, "LEFT")),
    ],
)
def test_text_has_a_side_only_where_it_has_a_sign(words, lines):
    page = copied(f"{REVIEW}src/pad.py\nComment on {words}\n- item\n@bo bo Mar 4, 2025\nWhy?")
    assert lines_of(page) == lines


def number(value):
    return f'<td class="blob-num" data-line-number="{value}"></td>'


def code(kind):
    inner = f'<span class="blob-code-inner blob-code-marker">{kind}</span>'
    return f'<td class="blob-code blob-code-{kind}">{inner}</td>'


NO_NUMBER, COMMENTS = '<td class="blob-num empty-cell"></td>', f'<td class="line-comments">{THREAD}</td>'
SPLIT = number(7) + code("deletion") + number(7) + code("addition")


@pytest.mark.parametrize(
    ("row", "below", "line", "side", "quoted"),
    [
        (number(7) + NO_NUMBER + code("deletion"), COMMENTS, 7, "LEFT", "-deletion"),
        (NO_NUMBER + number(9) + code("addition"), COMMENTS, 9, "RIGHT", "+addition"),
        (number(7) + number(9) + code("context"), COMMENTS, 9, "RIGHT", " context"),
        (SPLIT, COMMENTS + "<td></td>", 7, "LEFT", "-deletion"),
        (SPLIT, "<td></td>" + COMMENTS, 7, "RIGHT", "+addition"),
    ],
)
def test_a_thread_in_a_diff_is_on_the_side_that_it_stands_below(row, below, line, side, quoted):
    file = f'<div class="file-header" data-path="a.py"></div><table><tr>{row}</tr><tr>{below}</tr></table>'
    (thread,) = parse(PAGE.format(count=1, files=file)).review_threads
    assert (thread.line, thread.diff_side, thread.diff_hunk.split("\n")[-1]) == (line, side, quoted)


def test_embedded_data_gives_the_lines_that_a_header_lacks():
    payload = {
        "pullRequest": {"number": 12},
        "diffSummaries": [{"markersMap": {"R9": {"threads": [{"id": 4, "start": "L6"}]}}}],
        "markers": {"threads": {"4": {"id": "4", "commentsData": {"comments": [{"databaseId": 7}]}}}},
    }
    text = json.dumps({"payload": payload})
    data = f'<script type="application/json" data-target="react-app.embeddedData">{text}</script>'
    file = f'<div class="file-header" data-path="a.py"></div>{THREAD}'
    assert lines_of(PAGE.format(count=1, files=data + file)) == (6, "LEFT", 9, "RIGHT")


@pytest.mark.parametrize("name", ["react-conversation.html", "react-files.html", "markdown-pruned-merged.md"])
def test_a_comment_has_the_id_in_its_address(name):
    pr = parse((SAMPLES / name).read_bytes())
    comments = pr.comments + [comment for thread in pr.review_threads for comment in thread.comments]
    linked = [comment for comment in comments if comment.url]
    assert linked
    assert all(
        comment.url.endswith(("-" + comment.full_database_id, "_r" + comment.full_database_id))
        for comment in linked
    )
