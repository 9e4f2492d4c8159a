"""A subject or a path is read as it was typed, even where it looks like GitHub's words, prose or code."""

import pytest
from pages import copied, in_nodes
from timelines import CLOSED, PUSH, REVIEW, WHY

from prscrape import parse

SUBJECTS = ["Loading", "Revert", "Draft", "Delete file", "Apply suggestion", "code reviewed", "Add a comment"]
IN_A_FOLDER = [
    "docs/Read me first.md", "img/it's here.png", "bin/build (old, 2019).sh", "app/[a][b]/page.tsx",
    "routes/(app).tsx", "tmpl/{{.Name}}/main.go", "data/year=2025/a.parquet", "...ng folder/With Space.cs",
]  # fmt: skip
UNUSUAL = ["My Project/App Delegate.swift", "1. Two Sum.cpp", "file (1).txt", "ls.1", "#notes.md"]
SUMMARY = f"{REVIEW}bo left a comment\nOne doubt.\n\n"


@pytest.mark.parametrize("subject", SUBJECTS)
@pytest.mark.parametrize(
    "page",
    [
        copied(f"{PUSH}@ada\nSUBJECT\n4be1c09\n@ada\nSUBJECT\n77d02af\n{CLOSED}"),
        in_nodes(f"{PUSH}SUBJECT|Loading|4be1c09|SUBJECT|77d02af|{CLOSED}"),
    ],
    ids=["copied", "in nodes"],
)
def test_a_subject(page, subject):
    record = parse(page.replace("SUBJECT", subject))
    assert [commit.message_headline for commit in record.commits] == [subject, subject]


@pytest.mark.parametrize("path", [*IN_A_FOLDER, *UNUSUAL, "gradlew"])
@pytest.mark.parametrize("below", ["limit = 80\n", "Outdated\nlimit = 80\n"])
def test_a_path_above_its_code(path, below):
    record = parse(copied(f"{SUMMARY}{path}\n{below}{WHY}"))
    assert [(thread.path, thread.diff_hunk) for thread in record.review_threads] == [(path, "limit = 80")]
    assert record.reviews[0].body == "One doubt."


@pytest.mark.parametrize("path", IN_A_FOLDER)
def test_the_path_of_a_folded_thread(path):
    assert [thread.path for thread in parse(copied(f"{SUMMARY}{path}\n{CLOSED}")).review_threads] == [path]


@pytest.mark.parametrize(
    "words",
    [
        "See src/trim.py",
        "src/trim.py should import pad.py",
        "and/or drop trim.py",
        "https://example.org/a b.md",
    ],
)
def test_a_sentence_that_ends_in_a_files_name_is_no_path(words):
    record = parse(copied(f"{SUMMARY}{words}\n{CLOSED}"))
    assert (record.review_threads, record.reviews[0].body) == ([], f"One doubt.\n\n{words}")
