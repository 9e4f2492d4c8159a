import json
from pathlib import Path

import jq
import pytest

from prscrape.query.jq_reads import Reads, keys_read

SAMPLE = Path(__file__).parents[2] / "samples" / "react-conversation.json"
RECORD = json.loads(SAMPLE.read_text("utf-8"))[0]
OF_A_RECORD = {
    "true": "",
    ".isDraft | not": "isDraft",
    'all(.labels[]; .name != "do-not-merge")': "labels",
    '.repository.owner.login == "a" or .author?.login == "b"': "repository.owner.login author.login",
    '[.reviews[] | select(.state == "APPROVED")] | length >= 2': "reviews",
    ".headRefOid[:7] as $id | any(.reviews[]; .commit.oid[:7] == $id)": "headRefOid reviews",
    "(.title | length) > 3 and (.body // .url)": "title body url",
    ".labels[.commitCount]": "labels commitCount",
    'if .isDraft then .title elif .closed then error("x") else .body end': "isDraft title closed body",
    '{number, by: .author.login, "a": 1}': "number author.login",
    '"#\\(.number) \\\\(.body) | .url"': "number",
    ". | [.] | .[0] | .state # .labels": "state",
    "first(.comments[]).body": "comments",
    "isempty(.labels[])": "labels",
}


@pytest.mark.parametrize(("expression", "paths"), OF_A_RECORD.items())
def test_the_keys_that_a_filter_reads_are_all_that_it_needs(expression, paths):
    assert keys_read(expression) == Reads(paths.split())
    keys = {path.partition(".")[0] for path in paths.split()}
    only_those = {key: value for key, value in RECORD.items() if key in keys}
    assert jq.all(expression, only_those) == jq.all(expression, RECORD)


@pytest.mark.parametrize(
    ("expression", "reads"),
    [
        ("length > 0", Reads([])),
        ('all(.[].labels[]; .name != "x")', Reads(["labels"])),
        ("map(select(.isDraft)) | length == 0", Reads(["isDraft"])),
        (".[] | select(.number == 7) | any(.reviews[]; .body)", Reads(["number", "reviews"])),
        ("all(.closed) and any(.[1:][]; .title)", Reads(["closed", "title"])),
        ("sort_by(.createdAt) | last", Reads(["createdAt"], prints_the_record=True)),
        ("unique | length", None),
    ],
)
def test_the_keys_that_a_filter_reads_of_an_array(expression, reads):
    assert keys_read(expression, of_an_array=True) == reads


@pytest.mark.parametrize(
    "expression",
    [
        *('.["labels"]', '."labels"', ".[]", "..", "tojson", "@json", "to_entries", 'getpath(["labels"])'),
        *(". as $pr | $pr.labels", ". as {labels: $l} | $l", "def f: .labels; f", "{a: .} | .a.labels"),
        *(".title = 1 | .labels", ".title |= 1 | .labels", "(., 1) | .labels", ". + {} | .labels"),
        *("if .closed then 1 end | .labels", "try .labels", "reduce .labels[] as $l (0; 1)", ". == {}"),
        *('"\\(.)"', '"\\(.labels | join(","))"', "{(.title): 1}", "(" * 99 + "." + ")" * 99),
    ],
)
def test_where_the_record_is_used_in_any_other_way_every_key_counts(expression):
    assert keys_read(expression) is None
