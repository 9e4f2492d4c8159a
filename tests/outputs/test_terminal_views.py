import re

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from prscrape import model
from prscrape.model import Actor, Comment, PullRequest


def uncoloured(text):
    return re.sub(r"\x1b\[[\d;]*m", "", text)


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")


def test_the_card_shows_the_facts(pr, viewed):
    card = viewed(pr, "table", comments=False)
    for fact in (
        "[docs] fix [/api] :bug:",
        "Open · acme/widgets#7 · dependabot[bot]",
        "main ← fix_api",
        "+1,200 -3",
        "bug, good first issue",
        "ben (approved)",
        "1 failed · 1 with no result shown",
        "✗ CI / lint",
        "Add --comments to read 3 comments, 1 thread.",
        "Not on this page: files, 4 hidden items.",
    ):
        assert fact in card
    assert "First word" not in card


def test_words_in_angle_brackets_survive_but_layout_tags_do_not(pr, viewed):
    card = viewed(pr, "table")
    assert all(words in card for words in ("Vec<T>", "Notes", "Folded words"))
    assert "<details>" not in card


def test_a_text_dumps_body_is_not_taken_for_markdown(pr, viewed):
    pr = PullRequest(body="__init__.py has a*b*c", page=model.Page(format="text"))
    assert pr.body in viewed(pr, "table")


@pytest.mark.parametrize(
    "body",
    [
        "".join("  " * depth + "- item\n" for depth in range(15)) + "\nØ",
        ">" * 30 + " Ø",
        "| a |\n|---|\n| " + "x" * 200 + "Ø |",
        "x" * 70_000 + "Ø",
    ],
    ids=["deep list", "deep quotation", "wide table", "huge"],
)
def test_no_word_is_lost_in_rendering(viewed, body):
    assert "Ø" in viewed(PullRequest(body=body, page=model.Page(format="html")), "table")


def test_threads_stand_under_their_file(pr, viewed):
    card = viewed(pr, "table")
    parts = ["First word", "Ship it", "Last word", "src/app.py", "line 12 · unresolved", "+new", "Why?"]
    assert sorted(parts, key=card.index) == parts


@pytest.mark.parametrize("format", ["table", "markdown", "csv", "tsv", "json"])
def test_an_empty_record_prints(viewed, listed, format):
    assert "None" not in viewed(PullRequest(), format) + listed([PullRequest()], format)


@pytest.mark.parametrize("format", ["table", "markdown", "csv", "tsv", "json", "jsonl"])
@pytest.mark.parametrize("fields", [(), ("title", "body", "comments", "labels")])
def test_controls_never_reach_the_output(viewed, listed, format, fields):
    evil = "a\x1b]0;x\x07\x1b[2J\x9b1m\x08\r\u202e&#13;&#x202e;b"
    who = Actor(evil)
    comment = Comment(who, body=f"{evil}\n```\n{evil}\n```\n<p>{evil}</p>\n\n[x]({evil})", when=evil)
    pr = PullRequest(
        page=model.Page(format="html"),
        title=evil,
        url=f"https://{evil}",
        body=evil,
        author=who,
        repository=model.Repository(evil),
        base_ref_name=evil,
        labels=[model.Label(evil, color=evil)],
        milestone=model.Milestone(evil),
        comments=[comment],
        review_threads=[model.ReviewThread(evil, diff_hunk=evil, comments=[comment])],
        commits=[model.Commit(evil, evil)],
        files=[model.File(evil)],
        status_check_rollup=[model.Check(evil, conclusion="FAILURE")],
        unattributed=[evil],
    )
    text = viewed(pr, format, fields) + listed([pr], format, fields)
    assert re.sub("[\t\n]", "", text).isprintable()


@pytest.mark.usefixtures("terminal")
@pytest.mark.parametrize("width", [60, 80, 160])
def test_the_table_fits_and_lines_up_with_wide_characters(pr, listed, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    records = [replace(pr, title=title) for title in ("修正" * 60, "🐛 fix", "plain")]
    _, *rows = uncoloured(listed(records, "table")).splitlines()
    assert len(rows) == 3
    assert max(map(cell_len, rows)) <= width
    assert len({cell_len(row[: row.index("dependabot[bot]")]) for row in rows}) == 1


def test_a_table_in_a_pipe_is_not_cut(pr, listed):
    assert "word " * 50 in listed([replace(pr, title="word " * 50)], "table")


@pytest.mark.usefixtures("terminal")
def test_no_color(pr, viewed, monkeypatch):
    assert "\x1b[1;32mOpen" in viewed(pr, "table")
    monkeypatch.setenv("NO_COLOR", "1")
    assert not re.search(r"\x1b\[(\d+;)*[349]\d[;m]", viewed(pr, "table"))


def test_an_approval_without_words_is_no_comment(viewed):
    pr = PullRequest(reviews=[model.Review(Actor("ana"), state="APPROVED", body="")])
    assert "--comments" not in viewed(pr, "table", comments=False)


def test_the_card_shows_sign_offs(viewed):
    trailers = [model.Trailer("Signed-off-by", "Ana [/x]", email, 2) for email in ("a@example.com", None)]
    assert "Signed-off-by  Ana [/x] (4×)" in viewed(PullRequest(trailers=trailers), "table")


def test_a_suggestion_is_called_one(viewed):
    card = viewed(PullRequest(body="```suggestion\nx = 2\n```", page=model.Page(format="html")), "table")
    assert re.search(r"Suggested change\s+\+x = 2", card)


def test_the_card_counts_threads_and_marks_a_stranger(pr, viewed):
    threads = [*pr.review_threads, model.ReviewThread("a.py"), model.ReviewThread("b.py", is_resolved=True)]
    reviews = [
        model.Review(Actor(login), state="APPROVED", author_can_push_to_repository=can_push)
        for login, can_push in (("al", True), ("bo", False), ("cy", None))
    ]
    card = viewed(replace(pr, review_threads=threads, latest_opinionated_reviews=reviews), "table")
    assert "1 open · 1 folded · 1 resolved" in card
    assert "al (approved), bo (approved, no write access), cy (approved)" in card


@pytest.mark.parametrize("width", [80, 120])
def test_the_card_breaks_neither_a_path_nor_a_label(viewed, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    paths = [f"{'deep/' * depth}my file.py" for depth in (12, 13, 21, 30)]
    labels = [model.Label(f"good {'x' * length} issue", color="d73a4a") for length in range(1, 20)]
    pr = PullRequest(
        labels=labels,
        files=[model.File(path, 1, 2) for path in paths],
        review_threads=[model.ReviewThread(f"thread/{paths[-1]}")],
    )
    card = viewed(pr, "table")
    assert all(f" {path}" in card for path in paths)
    assert f"thread/{paths[-1]}" in card
    assert all(f"● {label.name}" in card for label in labels)
    assert all(cell_len(line) <= width for line in card.splitlines() if "●" in line)


@pytest.mark.parametrize(
    ("partial", "words"), [([], "Threads  0 open · 1 resolved"), (["reviewThreads"], "Threads  1 resolved")]
)
def test_the_card_says_that_none_is_open_only_if_all_are_shown(viewed, partial, words):
    pr = PullRequest(review_threads=[model.ReviewThread(is_resolved=True)], page=model.Page(partial=partial))
    assert words in viewed(pr, "table")
