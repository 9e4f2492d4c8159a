"""A warning is printed only if it bears on what was asked for, and many are counted."""

import pytest

from prscrape.model import File, Page, PageWarning, PullRequest


def warned(*codes, **facts):
    warnings = [PageWarning(code, f"<{code}>") for code in codes]
    return PullRequest(**facts, page=Page(format="html", warnings=warnings))


CODES = ["hidden-items", "unloaded-threads", "unloaded-diffs"]


@pytest.mark.parametrize(
    ("command", "codes"),
    [
        ("view", CODES),
        ("view -f md", CODES),
        ("view -f table", ["hidden-items"]),
        ("view -f table --comments", ["hidden-items", "unloaded-threads"]),
        ("view -f csv", []),
        ("view --fields title,labels", []),
        ("view --fields title --require reviews", ["hidden-items"]),
        ("view -q .title", []),
        ("view -q .files[].patch", ["unloaded-diffs"]),
        ("view -q tostring", CODES),
        ("list", CODES),
        ("list -f table", []),
        ("list -f md", []),
        ("list -f table --fields number,comments.body", ["hidden-items"]),
        ("list -q .[].number", []),
        ("list -s merged", []),
        ("threads", ["hidden-items"]),
        ("threads --all", ["hidden-items", "unloaded-threads"]),
    ],
)
def test_only_what_bears_on_the_answer_is_printed(given, command, codes):
    stderr = given([warned(*CODES, state="OPEN")], *command.split()).stderr
    assert [code for code in CODES if f"<{code}>" in stderr] == codes


@pytest.mark.parametrize(("total", "is_printed"), [(1, False), (2, True)])
def test_unloaded_diffs_bear_on_the_paths_only_if_one_is_lacking(given, total, is_printed):
    record = warned("unloaded-diffs", files=[File("a.py")], changed_files=total)
    assert ("<unloaded-diffs>" in given([record], "view", "--fields", "files.path").stderr) == is_printed


def test_a_page_that_breaks_off_bears_on_everything(given):
    assert "<truncated>" in given([warned("truncated")], "view", "-q", ".title").stderr
    assert "<truncated>" in given([warned("truncated")], "list", "-q", "length").stderr


def test_a_warning_explains_why_a_filter_could_not_tell(given):
    assert "<unclear-value>" in given([warned("unclear-value")], "list", "--base", "main").stderr


def test_the_rows_of_one_page_warn_once(given):
    result = given([warned("truncated", number=7), warned("truncated", number=8)], "list", "list.html")
    assert result.stderr == "prscrape: list.html (#7): warning: <truncated>\n"


def test_a_bulk_run_ends_with_a_count_by_code(shell):
    shell("for n in 1 2 3 4 5 6; do cp dumps/classic-hidden-items.html $n.html; done")
    script = "prscrape list ?.html pr.html"
    counts = "6 hidden-items, 1 unloaded-threads"
    assert shell(script).stderr == f"prscrape: warnings: {counts}; each record has its own in page.warnings\n"
    assert shell(f"{script} --quiet").stderr == ""
