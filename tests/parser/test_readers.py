"""What a converter did to a page's text is undone, and `explain` still names the lines of the file."""

import textwrap

import pytest
from pages import TEXT_NAMES, crawled, records, sample, text_comment, text_page
from test_converters import converted, html2text

from prscrape import parse
from prscrape.pipeline import explain
from prscrape.readers import undo
from prscrape.readers.habits import habits_of, top_of
from prscrape.readers.undo import STEPS

each_step = pytest.mark.parametrize("step", STEPS, ids=lambda step: step.undo.__name__)

LAID_OUT = "  • Pull requests\n\n"
PARAGRAPHS = [
    "The shelf keeps every name that it was ever given and so the labels have grown longer than the boxes "
    "which hold them and nobody can read the end of one without taking the whole box down from its place "
    "and turning it around in both hands under the lamp by the door of the store room.",
    "We could trim each name when it is stored or else when it is shown and the second way keeps the "
    "full text for those who search for it later while the first way saves a little room on disk and "
    "spares the printer some work on every single morning of the week.",
    "My own choice would be the second since disks are cheap and names that were thrown away can never "
    "be brought back again by any amount of clever code that we might write in the years to come when "
    "somebody asks what the box was called at first.",
] * 2


def undone(text, format):
    return undo.undone(text, format, habits_of(top_of(text), format))


@each_step
def test_a_step_gives_what_its_row_says(step):
    for format in [step.only_in] if step.only_in else ["text", "markdown"]:
        assert undone(step.example, format).text.strip("\n") == step.gives


@each_step
def test_no_other_step_does_its_work(step, monkeypatch):
    monkeypatch.setattr("prscrape.readers.undo.STEPS", [row for row in STEPS if row is not step])
    assert undone(step.example, step.only_in or "markdown").text.strip("\n") != step.gives


@each_step
def test_a_step_knows_where_each_line_came_from(step):
    text, origins = undone(step.example, step.only_in or "markdown")
    assert len(origins) == text.count("\n") + 1
    assert sorted(set(origins)) == list(range(step.example.count("\n") + 1))


@pytest.mark.parametrize("name", [name for name in TEXT_NAMES if name.endswith(".txt")])
def test_a_copy_that_needs_no_undoing_is_left_alone(name):
    assert undone(sample(name), "text").text == sample(name)


HABITS_AS_TYPED = [
    "sizes[1] and sizes[2]", "rows = []", "--------", "[a][1]", "[1]Skip to content", "Skip_to_content",
    "Try [/api], [/health] and [/ready].", "Sign in [/login] or Code [/code]", "[IMG] and (BUTTON)",
    "(BUTTON)\n[IMG]\n[]\n[] Open", "  * Pull requests\n--------\n- a", "NAVIGATION MENU\nUH OH!",
    "See [docs](/docs/a) and [this](#usage).", "## Conversation", "Icon \uf015 is missing", "\uf0b7 Open",
    "- [x] Show comments in the sidebar", "{{ message }}\nand {{ refName }}", "All reactions are cached now.",
    "\n".join(textwrap.wrap(" ".join(PARAGRAPHS), 72)),
]  # fmt: skip


@pytest.mark.parametrize("menu", [{}, {"menu": ""}], ids=["menus", "selection"])
@pytest.mark.parametrize("words", HABITS_AS_TYPED, ids=lambda words: words[:20])
def test_what_a_person_wrote_is_not_taken_for_a_converters_habit(words, menu):
    [plain] = records(text_page(text_comment("Look:\nhere"), **menu))
    plain["comments"][0]["body"] = f"Look:\n{words}"
    assert records(text_page(text_comment(f"Look:\n{words}"), **menu)) == [plain]


@pytest.mark.parametrize("title", ["Skip_to_content", "[] Code", "(BUTTON)", "Sign in [/login]"])
@pytest.mark.parametrize("before_the_number", [" ", "\n"])
def test_a_title_is_no_menu(title, before_the_number):
    page = text_page(text_comment("[IMG] []"), title=title).replace(" #12", f"{before_the_number}#12")
    record = parse(page)
    assert (record.comments[0].body, record.page.format) == ("[IMG] []", "text")
    assert record.title == title


def test_a_link_to_an_archive_keeps_its_prefix_on_a_page_that_is_not_from_one():
    link = "[then](https://web.archive.org/web/20200304090000/https://example.org/)"
    assert (
        parse(crawled(f"[bo](/bo) commented [Mar 4, 2025](#issuecomment-2)\n{link}")).comments[0].body == link
    )


@pytest.mark.parametrize("opening", [">-", ">", "|-"])
def test_a_folded_title_in_front_matter_is_read(opening):
    title = f"title: {opening}\n  Trim long\n  names by ada · Pull Request #12 · acorn/shelf"
    assert parse(f"---\n{title}\n---\n[bo](/bo) commented [now](#issue-2)\nHi.\n").title == "Trim long names"


def wrapped(text, width):
    lines = (textwrap.fill(line, width, break_long_words=False) for line in text.split("\n"))
    return "\n".join(
        new if len(old) > width else old for old, new in zip(text.split("\n"), lines, strict=True)
    )


@pytest.mark.parametrize("width", [40, 50, 60, 72, 80, 90])
def test_text_that_was_wrapped_gives_the_same_record(width):
    event = "@bo-renner bo-renner requested review from cy-okafor and di-marsh and ed-lowe Mar 5, 2025\n"
    page = text_page(text_comment("\n\n".join(PARAGRAPHS)) + event)
    assert wrapped(page, width) != page
    assert records(wrapped(page, width)) == records(page)


@pytest.mark.parametrize("width", [60, 78, 100, 132])
@pytest.mark.parametrize("name", ["classic-conversation.html", "react-conversation.html"])
def test_markdown_that_was_wrapped_gives_the_same_facts(name, width):
    def facts(page):
        record = parse(page)
        return (
            (record.title, record.author, record.base_ref_name, record.head_ref_name, record.labels),
            [(event.type, event.actor, event.created_at, event.subjects) for event in record.timeline],
            [(thread.path, len(thread.comments)) for thread in record.review_threads],
            [comment.body.split() for comment in record.comments],
        )

    page = sample(name).replace('<p dir="auto">', "".join(f"<p>{text}</p>" for text in PARAGRAPHS) + "<p>", 1)
    assert facts(html2text(body_width=width)(page)) == facts(html2text(body_width=0)(page))


def letters(text):
    return "".join(filter(str.isalpha, text)).lower()


DUMPS = {
    **{name: lambda name=name: sample(name) for name in TEXT_NAMES},
    "wrapped": lambda: wrapped(text_page(text_comment("\n\n".join(PARAGRAPHS))), 60),
    "with references": lambda: converted("classic-conversation.html", "html2text with references"),
    "pressed into cells": lambda: converted("classic-files.html", "markdownify"),
    "joined": lambda: sample("browser-copy-open.txt") + sample("node-per-line-merged.txt"),
}


@pytest.mark.parametrize("name", DUMPS)
def test_explain_numbers_lines_as_the_file_does(name):
    dump = DUMPS[name]()
    lines, explained = dump.split("\n"), explain(dump)
    numbers = [line.line for line in explained]
    assert numbers == sorted(numbers)
    # A line that was put together from several has the number of the first.
    starts = sorted(set(numbers))
    stops = dict(zip(starts, [*starts[1:], len(lines) + 1], strict=True))
    for line in (line for line in explained if line.text[0] != "@"):  # an avatar may be named by its link
        assert lines[line.line - 1].strip()
        assert letters(line.text)[:12] in letters("".join(lines[line.line - 1 : stops[line.line] - 1])), line


def test_empty_brackets_far_down_a_page_are_no_converters_placeholders():
    code = "names =\n[]\nsizes =\n[]"
    page = text_page(text_comment("Words.\n" * 1000) + text_comment(code))
    assert parse(page).comments[-1].body == code


def test_a_lone_word_below_a_long_line_is_no_sign_of_wrapping():
    titles = [f"Trim the names of the boxes on shelf number {n} before they are printed" for n in range(4)]
    text = LAID_OUT + "".join(f"{title}\napproved\n" for title in titles)
    assert undone(text, "text").text == text


def test_lone_words_count_towards_a_width_that_a_longer_rest_of_a_sentence_has():
    start = "Trim the names of the boxes on shelf number {} before they are"
    text = LAID_OUT + "".join(
        f"{start.format(n)}\n{rest}\n\n" for n, rest in enumerate(["shown", "shown", "shown to us"])
    )
    assert f"\n{start.format(0)} shown\n" in undone(text, "text").text


def test_a_commits_button_that_was_joined_to_its_subject_is_set_apart():
    assert undone("Trim names Show description for 4be1c09\n", "text").text.startswith("Trim names\nShow")
