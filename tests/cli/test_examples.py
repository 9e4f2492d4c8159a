"""The commands that people type, in a real shell and on the samples."""

import csv
import json

import pytest


def test_a_pasted_page_gives_a_record(shell):
    record = json.loads(shell("pbpaste | prscrape").stdout)
    assert (record["number"], record["page"]["source"]["path"]) == (231, "-")


def test_the_card_with_comments(shell):
    card = shell("prscrape view pr.html --comments -f table").stdout
    assert card.startswith("Retry uploads that fail with")
    assert "Works against the staging store." in card


@pytest.mark.parametrize(
    ("page", "needed", "code"), [("pr.html", 2, 0), ("pr.html", 3, 4), ("checks.html", 0, 3)]
)
def test_a_gate_on_approvals(shell, page, needed, code):
    approvals = f'[.latestOpinionatedReviews[] | select(.state=="APPROVED")] | length >= {needed}'
    assert shell(f"prscrape view {page} --require reviews -e -q '{approvals}'").returncode == code


@pytest.mark.parametrize(
    ("page", "label", "code"),
    [("pr.html", "do-not-merge", 0), ("pr.html", "enhancement", 4), ("checks.html", "do-not-merge", 3)],
)
def test_a_gate_on_labels(shell, page, label, code):
    result = shell(f"""prscrape view {page} --require labels -e -q 'all(.labels[]; .name != "{label}")'""")
    assert result.returncode == code


def test_failed_checks(shell):
    result = shell(
        """prscrape view checks.html -q '.statusCheckRollup[] | select(.conclusion=="FAILURE").name'"""
    )
    assert result.stdout == "test (windows-latest, 3.13)\n"


def test_files_with_open_threads(shell):
    result = shell("prscrape view pr.html -q '.reviewThreads[] | select(.isResolved | not).path'")
    assert set(result.stdout.splitlines()) == {"src/tidepool/upload.py"}


def test_a_transcript_of_what_is_unresolved(shell):
    assert "> Write to a temporary file" in shell("pbpaste | prscrape view -f markdown --unresolved").stdout
    assert "test_upload.py" in shell("prscrape view pr.html -f markdown").stdout
    assert "test_upload.py" not in shell("prscrape view pr.html -f markdown --unresolved").stdout


def test_a_transcript_without_bots(shell, desk):
    assert "Coverage is" in shell("prscrape view pr.html -f markdown").stdout
    shell("prscrape view pr.html -f markdown --no-bots > review.md")
    review = (desk / "review.md").read_text("utf-8")
    assert "Thanks, both." in review
    assert "Coverage is" not in review


def test_a_filtered_folder(shell):
    _, *rows = shell(
        "prscrape list dumps/ -s merged -B main -A app/dependabot -f tsv | head"
    ).stdout.splitlines()
    assert {row.split("\t")[0] for row in rows} == {"1287"}


def test_a_spreadsheet(shell):
    result = shell("prscrape list dumps/ -f csv --fields number,title,author.login,labels")
    row = ["231", "Cache map tiles on disk", "edda-thornquist", "enhancement"]
    assert row in csv.reader(result.stdout.splitlines())


def test_a_step_summary(shell, desk):
    shell('prscrape list dumps/ -f markdown >> "$GITHUB_STEP_SUMMARY"')
    assert "| Cache map tiles on disk | Open |" in (desk / "summary.md").read_text("utf-8")


def test_merging_three_tabs(shell):
    result = shell("prscrape list --merge conversation.html checks.html files.html")
    (record,) = json.loads(result.stdout)
    assert [len(record[key]) for key in ("labels", "reviewThreads", "statusCheckRollup", "files")] == [
        2,
        3,
        6,
        3,
    ]
    assert "later input" not in result.stderr


def test_a_diff_of_two_days(shell):
    lines = shell("diff <(prscrape clean monday.txt) <(prscrape clean tuesday.txt)").stdout.splitlines()
    assert lines[1:] == ["< Evict the oldest ones past 200 MB", "---", "> Evict the oldest ones past 500 MB"]


def test_explain_in_a_pipe(shell):
    first = json.loads(shell("prscrape explain monday.txt").stdout.splitlines()[0])
    assert first.pop("rule")
    assert first == {"line": 1, "class": "chrome", "text": "Skip to content", "veto": None}


@pytest.mark.parametrize("command", ["view", "list", "clean", "explain"])
@pytest.mark.parametrize(("name", "cause"), [("gone.txt", "no such file"), ("empty.txt", "empty")])
def test_a_bad_input_is_named_with_its_cause(shell, command, name, cause):
    result = shell(f": > empty.txt; prscrape {command} {name}")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert cause in line.removeprefix(f"prscrape: {name}: ")
    assert line.startswith(f"prscrape: {name}: ")


def test_warnings_reach_stderr(shell):
    assert "warning: " in shell("prscrape view dumps/classic-hidden-items.html").stderr


def test_a_rows_own_keys_go_with_its_record(shell, desk):
    row = {"id": 2**53 + 1, "meta": {"dump": "2026-05"}, "text": (desk / "monday.txt").read_text("utf-8")}
    (desk / "rows.jsonl").write_text(json.dumps(row))
    columns = "number,page.source.fields.id,page.source.fields.meta.dump"
    result = shell(f"prscrape list rows.jsonl --keep id,meta -f csv --fields {columns}")
    assert result.stdout == f"{columns}\n231,9007199254740993,2026-05\n"


def test_parquet_has_the_values_of_the_json(shell, desk):
    parquet = pytest.importorskip("pyarrow.parquet")
    printed = shell("prscrape list pr.html files.html -f parquet -o out; prscrape list pr.html files.html")
    assert parquet.read_table(desk / "out").to_pylist() == json.loads(printed.stdout)
