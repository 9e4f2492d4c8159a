"""A rendered comment becomes Markdown again."""

import pytest
from pages import html_with_comment

from prscrape import parse

CASES = {
    "emphasis": ("<p><strong>a </strong>b <em>c</em> <del>d</del></p>", "**a** b *c* ~~d~~"),
    "code": ("<p><code>a`b</code> and <code>*c*</code></p>", "`` a`b `` and `*c*`"),
    "fence": (
        '<div class="highlight highlight-source-python"><pre>if a:\n    <span>b</span>()</pre></div>',
        "```python\nif a:\n    b()\n```",
    ),
    "fence in a fence": ("<pre><code>```\na\n```</code></pre>", "````\n```\na\n```\n````"),
    "lists": ('<ol start="3"><li>a<ul><li>b</li></ul></li><li>c</li></ol>', "3. a\n   - b\n4. c"),
    "task boxes": (
        '<ul><li><input type="checkbox" checked> a</li><li><input type="checkbox"> b</li></ul>',
        "- [x] a\n- [ ] b",
    ),
    "table": (
        "<table><thead><tr><th>a</th><th>b</th></tr></thead>"
        "<tbody><tr><td>c|d</td><td></td></tr></tbody></table>",
        "| a | b |\n| --- | --- |\n| c\\|d |  |",
    ),
    "quote": ("<blockquote><p>a</p><p>b</p></blockquote><p>c</p>", "> a\n>\n> b\n\nc"),
    "links": (
        '<p><a href="https://a.example">b</a> <a href="https://c.example">https://c.example</a></p>',
        "[b](https://a.example) https://c.example",
    ),
    "mention and reference": (
        '<p><a class="user-mention" href="/bo">@bo</a> see '
        '<a class="issue-link" href="/a/b/issues/4">#4</a></p>',
        "@bo see #4",
    ),
    "image": (
        '<p><a href="/proxy"><img alt="a" src="/proxy" data-canonical-src="https://a.example/b.png"></a></p>',
        "![a](https://a.example/b.png)",
    ),
    "details": (
        "<details><summary>Log</summary><p>a</p></details>",
        "<details>\n<summary>Log</summary>\n\na\n\n</details>",
    ),
    "suggestion": (
        '<div class="js-suggested-changes-blob"><div>Suggested change</div><table><tr>'
        '<td class="blob-code-deletion">a</td></tr>'
        '<tr><td class="blob-code-addition">  b</td></tr></table></div>',
        "```suggestion\n  b\n```",
    ),
    "alert": (
        '<div class="markdown-alert"><p class="markdown-alert-title">Note</p><p>a</p></div>',
        "> [!NOTE]\n> a",
    ),
    "text that looks like an entity": ("<p>~~a~~ &amp;lt; &amp; b</p>", r"\~~a\~~ \&lt; & b"),
    "text that looks like Markdown": ("<p># a *b* snake_case &lt;i&gt;</p>", r"\# a \*b\* snake_case \<i>"),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_a_body_is_converted(case):
    markup, markdown = CASES[case]
    assert parse(html_with_comment(markup)).comments[0].body == markdown


def test_the_authors_own_source_is_preferred():
    form = '<form class="js-comment-update"><textarea name="issue_comment[body]">__a__</textarea></form>'
    page = html_with_comment(f"<p><strong>a</strong></p></div>{form}<div>")
    assert parse(page).comments[0].body == "__a__"
