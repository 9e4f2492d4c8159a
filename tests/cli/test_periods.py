"""`list --since` and `--until`."""

import pytest

from prscrape.model import PullRequest

RECORDS = [
    PullRequest(number=1, state="OPEN", created_at="2026-03-01T23:30:00Z"),
    PullRequest(number=2, state="MERGED", created_at="2026-01-01", merged_at="2026-03-02T00:00:00Z"),
    PullRequest(number=3, state="CLOSED", created_at="2026-01-01", closed_at="2026-03-03"),
    PullRequest(number=4, state="MERGED", created_at="2026-03-02"),
]


@pytest.mark.parametrize(
    ("options", "kept", "unknown"),
    [
        ("--since 2026-03-01", "1 2 3 4", ""),
        ("--since 2026-03-02", "2 3 4", ""),
        ("--since 2026-03-03", "3", "mergedAt"),
        ("--until 2026-03-01", "1", ""),
        ("--since 2026-03-02 --until 2026-03-02", "2", "mergedAt"),
        ("--until 2026-03-02T00:30+01:00", "1", ""),
        ("--since 2026-03-03T12:00 -s closed", "", "closedAt"),
    ],
)
def test_by_when_it_was_merged_else_closed_else_opened(given, options, kept, unknown):
    result = given(RECORDS, "list", *options.split(), "-q", ".[].number")
    assert result.stdout.split() == kept.split()
    assert result.stderr == (unknown and f"prscrape: 1 left out because the page does not show {unknown}\n")


@pytest.mark.parametrize("date", ["", "yesterday", "2026-02-30", "03/01/2026"])
def test_anything_but_an_iso_date_is_wrong_usage(given, date):
    result = given(RECORDS, "list", "--since", date)
    assert result.exit_code == 2
    assert "--since takes a date" in result.stderr


def test_the_count_of_undecided_records_follows_the_output(shell):
    lines = shell(
        "prscrape list dumps --since 2026-03-01 -f json 2>&1", PYTHONUNBUFFERED="1"
    ).stdout.splitlines()
    assert "left out because" in lines[lines.index("]") + 1]
