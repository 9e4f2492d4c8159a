"""The declaration of where each field comes from, held against the model."""

from typing import get_args

import pytest

from prscrape import parts
from prscrape.audit.missing import missing_and_partial
from prscrape.extract.notes import Notes
from prscrape.model import Label, PullRequest, Repository
from prscrape.query.paths import known_paths

FIELDS = [
    *PullRequest.__struct_encode_fields__,
    *(f"repository.{key}" for key in Repository.__struct_encode_fields__),
]


@pytest.mark.parametrize("field", FIELDS)
def test_each_field_names_one_part(field):
    assert sum(field in part.paths for part in parts.PARTS) == 1, "declare it in prscrape/parts.py"


def test_each_declared_path_is_in_the_record_and_has_a_part():
    assert set(get_args(parts.Path)) == set(parts.PART_OF) <= set(known_paths())


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("labels.name", [parts.SIDEBAR]),
        ("repository", [parts.REPOSITORY, parts.REPOSITORY_COUNTERS]),
        ("repository.name", [parts.REPOSITORY]),
        ("reviewThreads.comments.body", [parts.THREADS]),
    ],
)
def test_a_path_leads_to_its_parts(path, expected):
    assert parts.parts_for([path]) == expected


@pytest.mark.parametrize(
    ("labels", "notes", "is_missing", "is_partial"),
    [
        ([], Notes(), True, False),
        ([Label("bug")], Notes(), False, True),
        ([], Notes(shown=["labels"]), False, False),
        ([Label("bug")], Notes(shown=["labels"]), False, False),
        ([Label("bug")], Notes(shown=["labels"], partial=["labels"]), False, True),
    ],
)
def test_a_list_is_whole_only_if_it_was_seen_whole(labels, notes, is_missing, is_partial):
    missing, partial = missing_and_partial(PullRequest(labels=labels), notes)
    assert ("labels" in missing, "labels" in partial) == (is_missing, is_partial)


@pytest.mark.parametrize(
    ("value", "notes", "is_missing", "is_partial"),
    [
        (False, Notes(shown=["timeline"]), False, False),
        (None, Notes(shown=["timeline"]), False, False),
        (False, Notes(shown=["timeline"], partial=["timeline"]), False, True),
        (False, Notes(), False, True),
        (None, Notes(), True, False),
    ],
)
def test_a_field_of_the_events_is_whole_only_if_the_timeline_is(
    monkeypatch, value, notes, is_missing, is_partial
):
    monkeypatch.setattr("prscrape.audit.missing.EVENTS", parts.Part(("timeline", "closed")))
    missing, partial = missing_and_partial(PullRequest(closed=value), notes)
    assert ("closed" in missing, "closed" in partial) == (is_missing, is_partial)
