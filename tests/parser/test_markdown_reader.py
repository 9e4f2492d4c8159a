"""The Markdown reader finds the words and links that markdown-it-py does."""

import random

import pytest
from markdown_it import MarkdownIt

from prscrape.readers import read

ORACLE = MarkdownIt("commonmark").enable("strikethrough")
REFERENCED_TOP = "[Skip to content][top]\n\n[top]: #start-of-content\n\n"
TOP = "[Skip to content](#start-of-content)\n\n"
INLINE = [
    "**ada** commented", "**[ada](/ada)** commented", "**[ada](/ada) commented**", "[**ada**](/ada)",
    "*[ada](/ada)*", "_[ada](/ada)_ closed this", "__[ada](/ada)__", "*No description provided.*",
    "_No description provided._", "***Merged***", "~~Shorten~~ Trim", "[`4be1c09`](/commit/4be1c09)",
    "`main`", "``a`b``", "snake_case_name", "2 * 3", r"snake\_case\_name", r"\*not emphasis\*", r"\#12",
    r"1\. First", r"lintwren\[bot\]", r"[lintwren\[bot\]](/apps/lintwren)", r"a\\b", r"C:\dir", r"\+3 \-1",
    "4 additions &amp; 1 deletion", "&lt;ada@example.org&gt;", "ada&#39;s", "&#x2212;1", "R&D; AT&T",
    r"\&amp;",
    '[ada](/ada "Ada Lindqvist")', "[bug](</labels/a bug>)", "[Trim (again)](/wiki/Trim_(again))",
    r"[trim](/tree/a\_b)", "[ada](/ada), [bo](/bo) and [cy](/cy)",
]  # fmt: skip
BLOCKS = [
    "# Trim names", "### Labels", "Trim names\n==========", "Conversation\n------------", "- Open", "* Open",
    "+ [Code](/acorn/shelf)", "- ### Labels", "Open\\\nMerged", "Open  \nMerged",
    "[ada][1] closed this\n\n[1]: /ada", "[ada][Who]\n\n[who]: /ada", '[ada][1]\n\n   [1]: /ada "Ada"',
    "[ada][1] and [bo][2]\n\n[2]: /bo\n[1]: /ada", "[ada][1]\n\n[1]: /ada\n[1]: /bo", "[ada][9]",
]  # fmt: skip


def by_the_oracle(markdown):
    """Each letter that is not a space, with the target of the link that it is in."""
    found, href = [], ""
    for token in (child for block in ORACLE.parse(markdown) for child in block.children or ()):
        if token.type in ("link_open", "link_close"):
            href = token.attrs.get("href", "").replace("%20", " ")
        found += [(letter, href) for letter in "".join(token.content.split())]
    return found


def by_the_reader(markdown):
    [dump] = read(((REFERENCED_TOP if "]: " in markdown else TOP) + markdown).encode())
    return [(letter, line.href) for line in dump.lines[1:] for letter in line.text.replace(" ", "")]


@pytest.mark.parametrize("markdown", INLINE + BLOCKS)
def test_the_reader_agrees_with_commonmark(markdown):
    assert by_the_reader(markdown) == by_the_oracle(markdown) != []


def test_it_agrees_on_such_pieces_between_links():
    pick = random.Random(0).choices
    for _ in range(200):
        markdown = " [·](/dot) ".join(pick(INLINE, k=4))
        assert by_the_reader(markdown) == by_the_oracle(markdown), markdown


@pytest.mark.parametrize("text", ["__init__.py", "__tests__", "Make `trim` faster"])
def test_marks_that_are_more_likely_part_of_a_name_are_kept(text):
    [dump] = read((TOP + text).encode())
    assert dump.lines[1].text == text


def test_an_image_with_neither_text_nor_address_is_no_line():
    [dump] = read(f"{TOP}Trim names\n![]()\n[![]()](/acorn/shelf) 4be1c09".encode())
    assert [line.text for line in dump.lines[1:]] == ["Trim names", "4be1c09"]


def test_empty_brackets_in_a_link_to_a_folder_are_no_login():
    [dump] = read(f"{TOP}[trim ()](https://docs.example/api/)".encode())
    assert dump.lines[-1].text == "trim ()"
