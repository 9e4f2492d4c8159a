"""Undoes what a converter did to a page's text, so that the classifier sees the same lines from any tool.

A new habit of a converter is a member of `Habit` and a row of `STEPS`. A step must keep the number of lines,
so it writes `BREAK` where it cuts a line in two. Only unwrapping joins lines. It runs first, while each line
still has its full width.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import msgspec

from prscrape.model import Format
from prscrape.readers.habits import Habit
from prscrape.readers.lines import BREAK
from prscrape.readers.text import check_line_count
from prscrape.readers.undo import capitals, drawing, links, pressed, tables, tags, underscores
from prscrape.readers.undo.wrapping import unwrapped


class Step(msgspec.Struct, frozen=True):
    """A function that undoes one change by a converter, with the condition for running it and an example."""

    only_in: Format | None
    # The habit that it undoes. A step that changes only GitHub's own words or markup needs none, and has
    # a string instead: it runs only on a text that contains the string.
    needs: Habit | str
    undo: Callable[[str], str]
    example: str  # a dump, with as much of the menus as shows the habit
    gives: str


STEPS = (
    Step(None, Habit.ICON_GLYPHS, drawing.without_icon_glyphs, "\uf009 Open\n\uf06a ada", "Open\nada"),
    Step(None, "", drawing.without_file_icons, "\uf011 src/trim.py", "src/trim.py"),
    Step("markdown", Habit.WRAPPERS, tags.tags_as_markdown,
         '<b><a href="/ada">ada</a></b>\n\n</div>\n\nOpen\n\n</div>\n', "**[ada](/ada)**\n\n\n\nOpen"),
    Step("markdown", Habit.ANCHORS, tags.without_anchors_and_wrappers,
         '<a id="code-tab"></a>[Code](/code)\n<img width="40" src="7.png"/>](/ada)',
         "[Code](/code)\n[![@ada](7.png)](/ada)"),
    Step("markdown", '\n<table class="d', tables.tables_as_markdown,
         'bo\n<table class="d-block"><tr><td class="comment-body"><p>Why <b>80</b>?<p>So.</table>',
         "bo\nWhy **80**?\n\nSo."),
    Step("markdown", Habit.INLINE_ICONS, drawing.without_inline_icons,
         "![Status](data:image/svg+xml;base64,AA==)Open", "Open"),
    Step("markdown", "/spinners/", drawing.without_spinners,
         "![](https://assets.example/images/spinners/32.gif) Loading", "Loading"),
    Step("markdown", Habit.REFERENCE_LINKS, links.inlined_references,
         "[Sign in][1]\n\n[1]: /login", "[Sign in](/login)"),
    Step("markdown", Habit.ARCHIVE_PREFIXES, links.without_archive_prefixes,
         "[ada](/web/20250304090000/https://github.com/ada)", "[ada](https://github.com/ada)"),
    Step("text", Habit.BRACKETED_ADDRESSES, capitals.headings_in_their_own_case,
         "Sign in [/login]\nADA [/ada] COMMENTED MAR 4, 2025\nUH OH!\n",
         "Sign in\nada commented Mar 4, 2025\nUh oh!"),
    Step("text", Habit.BRACKETED_ADDRESSES, links.without_bracketed_addresses,
         "Sign in [/login]\nada [/ada] and bo [/bo]", "Sign in\nada and bo"),
    Step("text", Habit.UNDERSCORES, underscores.without_stars_and_underscores,
         "Skip_to_content\n**** [@ada] ada commented Mar_4,_2025 ****",
         "Skip to content\n@ada ada commented Mar 4, 2025"),
    Step("text", Habit.LINK_NUMBERS, links.without_link_numbers,
         "[1]Skip to content\n[2]ada\n\nReferences\n\n   1. https://github.com/", "Skip to content\nada"),
    Step("text", Habit.PLACEHOLDERS, drawing.without_placeholders,
         "(BUTTON) Sign in\n(BUTTON)\n[IMG]Open\n[@ada] ada", "Sign in\n\nOpen\n@ada ada"),
    Step("text", Habit.EMPTY_BRACKETS, drawing.without_empty_brackets,
         "[] Open\n[]\n[@ada] ada", "Open\n\n@ada ada"),
    Step("text", Habit.BULLETS, drawing.without_rules,
         "  • Pull requests\n━━━━━━━━━━\nOpen", "  • Pull requests\n\nOpen"),
    Step("text", Habit.BULLETS, drawing.without_empty_fields,
         "  • Pull requests\n[          ] Open", "  • Pull requests\nOpen"),
    Step("text", "\nQuote reply\n", drawing.without_shown_times,
         "ada\nyesterday\nMar 4, 2025\nQuote reply\n", "ada\n\nMar 4, 2025\nQuote reply"),
    Step(None, "", pressed.with_comments_on_their_own_lines,
         "| | Copy link  [ada](/ada) [now](#r7)  Why 80? Sorry, something went wrong. All reactions |",
         "Copy link\n[ada](/ada) [now](#r7)\nWhy 80?\nSorry, something went wrong. All reactions"),
)  # fmt: skip


class Undone(NamedTuple):
    """The restored text, and where each of its lines came from."""

    text: str
    origins: Sequence[int]  # for each line, its index in the dump


def undone(text: str, format: Format, habits: Collection[Habit]) -> Undone:
    """Join wrapped lines, then run each step that applies to this format and these habits."""
    text, origins = unwrapped(text, format, habits)
    for step in STEPS:
        is_needed = step.needs in habits if isinstance(step.needs, Habit) else step.needs in text
        if is_needed and step.only_in in (None, format):
            text = step.undo(text)
    breaks = text.count(BREAK) if BREAK in text else 0  # `in` is ten times faster than `count`
    link_count = text.count("](") if format == "markdown" else 0
    check_line_count(len(origins) + breaks + link_count)
    if not breaks:
        return Undone(text, origins)
    lines = zip(origins, text.split("\n"), strict=True)
    origins = [origin for origin, line in lines for _ in range(line.count(BREAK) + 1)]
    return Undone(text.replace(BREAK, "\n"), origins)
