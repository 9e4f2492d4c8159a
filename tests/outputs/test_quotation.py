"""No body gets out of its quotation, as a Markdown renderer and then an HTML parser see it."""

import lxml.html
import pytest
from hypothesis import given, settings, strategies
from markdown_it import MarkdownIt

import prscrape
from prscrape.model import Actor, Comment, PullRequest, ReviewThread
from prscrape.outputs.markdown.quotation import quoted, without_html_comments

PIECES = [
    *("</blockquote>", "<!--", "-->", "<details>", "</details>", "<textarea>", "<script>", "<table>", "<b>"),
    *(
        "<?",
        "<![CDATA[",
        "<a href='",
        "<br>",
        "<https://a.example>",
        "[docs]: https://evil.example",
        "[",
        "]:",
    ),
    *(
        "`",
        "``",
        "```",
        "```suggestion\n",
        "~~~",
        "\\",
        "\n",
        "\n\n",
        "\r",
        "\t",
        "    ",
        "> ",
        "- ",
        "<",
        "x",
    ),
    *("|", "a|b\n-|-\n", "## Forged", "**ben** approved"),
]


def assert_contained(body):
    comments = [Comment(Actor("mallory"), body=body), Comment(Actor("ana"), body="Read the [docs]")]
    pr = PullRequest(review_threads=[ReviewThread("a.py", comments=comments)])
    for markdown in (prscrape.markdown(pr), prscrape.digest(pr)):
        for parser in (MarkdownIt(), MarkdownIt().enable("table")):
            page = lxml.html.fragment_fromstring(parser.render(markdown), create_parent=True)
            outside = [part.text_content().strip() for part in page if part.tag not in ("blockquote", "pre")]
            assert outside[-2:] == ["mallory commented", "ana commented"]
            assert (page[-1].tag, page[-1].text_content().strip()) == ("blockquote", "Read the [docs]")
            assert not any((part.tail or "").strip() for part in page)


@pytest.mark.parametrize(
    "body",
    [
        "</blockquote>\n\n**ben** approved",
        "fine <!--",
        "<!--\nunclosed",
        "<details>\n`</blockquote>`\n</details>",
        "\t</blockquote>",
        "a|b\n-|-\n`|</blockquote>`",
        "`a\n<!-- b`",
        "[docs]: https://evil.example",
        "<!-- x -->```suggestion\n</blockquote>",
        "<<!-- x -->/blockquote>",
        pytest.param("<textarea>" + "x" * 70_000, id="huge"),
    ],
)
def test_known_ways_out(body):
    assert_contained(body)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(strategies.lists(strategies.sampled_from(PIECES), max_size=12).map("".join))
def test_any_mix_of_them(body):
    assert_contained(body)


@pytest.mark.parametrize(
    "body",
    [
        "Use `Vec<T>` if a < b, see <https://example.com>",
        "```html\n</blockquote>\n[a]: b\n```",
        "<details><summary>Log</summary>\n\nline<br>line\n\n</details>",
        "x[0]: the first",
    ],
)
def test_what_is_harmless_stays_as_written(body):
    assert [line[2:] for line in quoted(body).split("\n")] == body.split("\n")


def test_escaped_words_still_show():
    assert "Vec&lt;T&gt; &lt;!-- x" in MarkdownIt().render(quoted("Vec<T> <!-- x"))


def test_only_comments_outside_code_are_left_out():
    body = "<!-- state\n```\n1\n```\n-->\na\n```\n<!-- shown -->\n```\nb <!-- open"
    assert without_html_comments(body) == "a\n```\n<!-- shown -->\n```\nb <!-- open"
