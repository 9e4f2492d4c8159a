"""Whatever is done to a pull request's pages, no gate passes that does not pass on the whole pages."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

from prscrape import PrscrapeError, PullRequest, parse_all
from prscrape.query.evidence import lacking_evidence
from prscrape.query.gate import Conditions, judge
from prscrape.query.merge import merge
from prscrape.query.trim import trimmed

SAMPLES = Path(__file__).parents[2] / "samples"
PAGES = {path.name: path.read_text("utf-8") for path in sorted(SAMPLES.iterdir()) if path.suffix != ".json"}
# The same pull request at other moments, so that there is something to lose and something to pass.
EDITS = {
    "green": (
        "classic-checks.html",
        {"This job failed": "This job succeeded", "is in progress": "succeeded"},
    ),
    "more comments": ("classic-files.html", {'"7" class="Counter">7<': '"12" class="Counter">12<'}),
    "amended": ("react-conversation.html", {"f3ea3f8": "9b1c0de"}),
    "resolved": ("react-conversation.html", {'data-resolved="false"': 'data-resolved="true"'}),
}
for name, (sample, edits) in EDITS.items():
    PAGES[name] = PAGES[sample]
    for old, new in edits.items():
        assert old in PAGES[name]
        PAGES[name] = PAGES[name].replace(old, new)
RECORDS = {name: list(parse_all(page)) for name, page in PAGES.items()}
SINGLES = [name for name, records in RECORDS.items() if records[0].page.tab != "list"]

GATES = [
    *(Conditions(state=state) for state in ("open", "draft", "closed", "merged")),
    *(Conditions(approvals=count, at_head=at_head) for count in (0, 1) for at_head in (False, True)),
    *(Conditions(checks=True, required=a, no_statuses=b) for a in (False, True) for b in (False, True)),
    Conditions(resolved=True),
    Conditions(signed_off=True),
]
LISTS = (
    "labels", "assignees", "reviewRequests", "comments", "reviews", "latestOpinionatedReviews",
    "reviewThreads", "timeline", "commits", "files", "statusCheckRollup",
)  # fmt: skip
VALUES = ("state", "isDraft", "checksState", "reviewDecision", "mergeable", "baseRefName", "milestone")


def passed(pr):
    """The gates that pass, and what a filter under `-e` could be sure of."""
    record = pr.to_dict()
    # A merged timeline keeps a commit that was amended away, if an earlier page showed it.
    record["timeline"] = [item for item in record["timeline"] if item["type"] != "PullRequestCommit"]
    gates = {str(gate) for gate in GATES if all(row.result == "pass" for row in judge(pr, gate))}
    facts = {key: len(record[key]) for key in LISTS} | {key: record[key] for key in VALUES}
    return gates | {f"{key}: {fact}" for key, fact in facts.items() if not lacking_evidence(pr, key)}


def damaged_records(name, draw):
    """A page may be cut, and have another pull request's page joined to either end."""
    page, numbers = PAGES[name], {record.number for record in RECORDS[name]}
    if draw.random() < 0.5:
        page = page[: draw.randrange(len(page))]
    other = draw.choice([other for other in SINGLES if RECORDS[other][0].number not in numbers])
    page = draw.choice([page, page, page + PAGES[other], PAGES[other] + page])
    with suppress(PrscrapeError):
        return [record for record in parse_all(page) if record.number in numbers]
    return []


def handled(pr, draw):
    """It may be trimmed and stored, in any order."""
    for step in draw.choices(["nothing", "store", "--no-bots", "--unresolved"], weights=[4, 4, 1, 1], k=2):
        if step == "store":
            pr = PullRequest.from_dict(json.loads(json.dumps(pr.to_dict())))
        elif step != "nothing":
            pr = trimmed(pr, unresolved=step == "--unresolved", no_bots=step == "--no-bots")
    return pr


@pytest.mark.parametrize("seed", range(10))
def test_a_page_proves_no_more_than_it_does_whole(seed):
    draw = random.Random(seed)
    for name in PAGES:
        whole = {record.number: record for record in RECORDS[name]}
        for record in damaged_records(name, draw):
            assert passed(handled(record, draw)) <= passed(whole[record.number]), name


@pytest.mark.parametrize("seed", range(10))
def test_merged_pages_prove_no_more_than_they_do_whole(seed):
    draw = random.Random(seed)
    tabs = [name for name in SINGLES if RECORDS[name][0].number == 412]
    for _ in range(20):
        names = draw.choices(tabs, k=draw.randint(2, 4))
        found = [(name, record) for name in names for record in damaged_records(name, draw)]
        if not found:
            continue  # a page that cannot be read ends the command with exit 1
        records = [handled(record, draw) for _, record in found]
        while len(records) > 1:
            records[:2] = [handled(pr, draw) for pr in merge(records[:2], as_one=True)]
        (whole,) = merge([RECORDS[name][0] for name, _ in found], as_one=True)
        assert passed(records[0]) <= passed(whole), [name for name, _ in found]
