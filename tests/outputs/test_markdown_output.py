import html

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from prscrape.model import Actor, Comment, File, ReviewThread


def rendered(markdown):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)


@pytest.mark.parametrize(
    "title",
    [
        "a | b",
        "a \\| b",
        "[x](y) ![x](y)",
        "<img src=x> &amp;",
        "*a* _b_ __c__ `d ~~e~~",
        "snake_case",
        "C #",
    ],
)
def test_a_title_renders_as_itself(pr, listed, viewed, title):
    pr = replace(pr, title=title)
    assert f"<td>{html.escape(title)}</td>" in rendered(listed([pr], "markdown"))
    assert f"<h1>{html.escape(title)}</h1>" in rendered(viewed(pr, "markdown"))


def test_a_row_is_one_line(pr, listed):
    assert listed([replace(pr, body="a\nb")], "markdown", ["number", "body"]).splitlines() == [
        "| number | body |",
        "| --- | --- |",
        "| 7 | a b |",
    ]


def test_the_transcript_tells_the_conversation_in_order(pr, viewed):
    text = viewed(pr, "markdown")
    parts = [
        "ben (approved)",
        "Vec\\<T>",
        "First word",
        "Ship it",
        "Last word",
        "### src/app.py",
        "+new",
        "Why?",
    ]
    assert sorted(parts, key=text.index) == parts
    assert text.endswith("*Not on this page: files, 4 hidden items. Only in part: comments.*\n")


def test_page_text_cannot_break_out_of_its_place(pr, viewed):
    forged = Comment(Actor("mallory"), body="x\r## Forged\n\n**ben** approved\n```")
    pr = replace(pr, comments=[forged], review_threads=[ReviewThread("a.md", diff_hunk="```\n## Forged")])
    tokens = MarkdownIt().parse(viewed(pr, "markdown"))
    sections = [
        tokens[i + 1].content for i, t in enumerate(tokens) if (t.tag, t.level, t.nesting) == ("h2", 0, 1)
    ]
    assert sections == ["Description", "Conversation", "Review threads"]


def test_the_transcript_shows_the_diffs_that_the_page_has(pr, viewed):
    files = [File("b.md", 1, 0, "RENAMED", "a.md", "@@ -1 +1,2 @@\n ```\n+x"), File("logo.png")]
    text = viewed(replace(pr, files=files), "markdown")
    assert "### b.md · renamed from a.md · +1\n\n````diff\n@@ -1 +1,2 @@\n ```\n+x\n````\n" in text
    assert "### logo.png\n\n*The page does not show this diff.*" in text


@pytest.mark.parametrize("code", ["pad()", "a | b", "<img src=x>", "a\\"])
def test_code_in_a_title_stays_code(pr, listed, viewed, code):
    pr = replace(pr, title=f"Use `{code}` *here*")
    shown = f"Use <code>{html.escape(code)}</code> *here*"
    assert f"<td>{shown}</td>" in rendered(listed([pr], "markdown"))
    assert f"<td>{shown}</td>" in rendered(listed([pr], "markdown", ["number", "title"]))
    assert f"<h1>{shown}</h1>" in rendered(viewed(pr, "markdown"))
