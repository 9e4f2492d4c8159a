"""React's rows of checks, in the merge box and on the Overview, and the Overview's card."""

import re

import pytest
from expectations import PARTIAL, WHOLE, case, cases, check
from pages import html_page, records, replaced, sample, text_nodes

from prscrape import clean

BOX = sample("react-merge-box.html")
GROUPS = re.search(r'(?s)<div class="checksContainer.*?(?=</section>)', BOX)[0]
ROWS = {
    "statusCheckRollup.name": ["Licence scan", "Chart diff", "browser", "unit"],
    "statusCheckRollup.status": ["COMPLETED", "PENDING", "IN_PROGRESS", "COMPLETED"],
    "statusCheckRollup.conclusion": ["FAILURE", None, None, "SUCCESS"],
}
REQUIRED = {"statusCheckRollup.isRequired": [False, True, True, True]}


def card(label):
    return f'<section data-testid="mini-status"><b>Checks</b><span aria-label="{label}"></span></section>'


def overview(groups, label):
    checks = f'<div role="group" aria-label="Checks">{groups}</div>'
    return html_page(f"{checks}<p>Merge</p><p>Status</p><p>Preview</p>{card(label)}")


@cases(
    case("the merge box", BOX, {**ROWS, **REQUIRED, "statusCheckRollup?": WHOLE, "checksState": "FAILURE"}),
    case("no icons", re.sub("<svg.*?</svg>", "", BOX), ROWS),
    case("other headings", BOX.replace(" checks<", " jobs<").replace(' checks"', ' jobs"'), ROWS),
    case(
        "a check that is called Required",
        BOX.replace("<span>Licence scan</span>", "<span>Required</span>"),
        REQUIRED,
    ),
    case(
        "the Overview",
        overview(GROUPS, "1 of 4 checks successful or skipped. 1 failing check, 3 other checks"),
        {**ROWS, **REQUIRED, "statusCheckRollup?": WHOLE},
    ),
    case(
        "a folded group",
        overview(GROUPS, "6 of 9 checks successful or skipped. 6 successful checks, 3 pending checks"),
        {"statusCheckRollup?": PARTIAL},
    ),
)
def test_rows(page, expected):
    check(page, expected)


@pytest.mark.parametrize(
    ("label", "state"),
    [
        ("3 of 3 checks successful or skipped. 2 successful checks, 1 skipped check", "SUCCESS"),
        ("2 of 3 checks successful or skipped. 2 successful checks, 1 pending check", "PENDING"),
        (
            "1 of 3 checks successful or skipped. 1 successful check, 1 pending check, 1 failing check",
            "FAILURE",
        ),
        ("2 of 3 checks successful or skipped. 2 successful checks, 1 cancelled check", None),
        ("0 of 0 checks successful or skipped.", None),
        ("1 of 1 resolved comments. 0 open comments", None),
    ],
)
def test_the_card_gives_a_verdict_and_no_rows(label, state):
    [record] = records(overview("", label))
    assert (record["checksState"], "statusCheckRollup" in record["page"]["missing"]) == (state, True)


@pytest.mark.parametrize("dump", [lambda page: page, text_nodes], ids=["html", "text"])
def test_clean_keeps_a_checks_own_words(dump):
    page = replaced(BOX, "<span></span> — 2 files", "<span>Failing after 9s</span> — 2 files")
    cleaned = clean(dump(page))
    assert "- Licence scan: Failing after 9s — 2 files lack a header\n" in cleaned
    assert "- ci / unit: Successful in 48s" in cleaned
    assert "1 failing check" not in cleaned


@pytest.mark.parametrize("name", ["react-conversation.html", "react-commits.html", "react-files.html"])
def test_classes_without_their_module_give_the_same_record(name):
    assert records(re.sub(r"\b[\w-]+-module__", "", sample(name))) == records(sample(name))
