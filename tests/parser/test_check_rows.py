"""Checks, in the merge box and on their own tab."""

import pytest
from expectations import MISSING, PARTIAL, WHOLE, case, cases, check
from pages import END, FOOTER, MARKDOWN, TOP, copied, html_page, in_nodes

PASSED = "All checks have passed\n2 successful checks\n"
BO = "@bo\nbo commented Mar 4, 2025\n"


def rows(*pairs, **more):
    return {
        "statusCheckRollup.name": [name for name, _ in pairs],
        "statusCheckRollup.conclusion": [conclusion for _, conclusion in pairs],
        **{f"statusCheckRollup.{key}": value for key, value in more.items()},
    }


def sure(certainty, state=None):
    return {"statusCheckRollup?": certainty, "checksState": state}


def all_runs(state=None):
    """A Checks tab has no commit statuses, so its list is partial at best."""
    return sure(PARTIAL, state) | {"page.hasAllCheckRuns": True}


def box(lines):
    return copied("Merge info\n" + lines)


def merged(details):
    return copied(f"@bo bo merged commit 4be1c09 into main now\n{details}")


@cases(
    case(
        "a job",
        box("CI / lint (push)\nSuccessful in 4s\nRequired"),
        rows(("lint", "SUCCESS"), workflowName=["CI"], event=["push"], isRequired=[True]) | sure(WHOLE),
    ),
    case(
        "no workflow's",
        box("lint (push)\nSkipped\nCI / test (3.13)\nCancelled"),
        rows(("lint (push)", "SKIPPED"), ("CI / test (3.13)", "CANCELLED"), isRequired=[None, None]),
    ),
    case(
        "a failure",
        box("lint\nFailing after 1m — 2 errors"),
        rows(("lint", "FAILURE"), description=["2 errors"]) | sure(WHOLE, "FAILURE"),
    ),
    case(
        "by its group",
        box("skipped checks\nlint\nlint\ntest\nQueued"),
        rows(("lint", "SKIPPED"), ("test", None), status=["COMPLETED", "QUEUED"]),
    ),
    case("no result", box("lint\nlint"), rows(("lint", None)) | sure(PARTIAL)),
    case(
        "its times",
        box("a\nStarted Mar 4, 2025\nb\nSkipped Mar 5, 2025\nc\nQueued Mar 6, 2025"),
        {
            "statusCheckRollup.startedAt": ["2025-03-04", None, None],
            "statusCheckRollup.completedAt": [None, "2025-03-05", None],
        },
    ),
    case("fewer than it says", box("1 skipped and 1 successful checks\nlint\nSkipped"), sure(PARTIAL)),
    case(
        "as many as it says",
        box("1 skipped and 1 successful checks\na\nSkipped\nb\nSuccessful in 1s"),
        sure(WHOLE),
    ),
    case("folded", copied(PASSED), rows() | sure(MISSING, "SUCCESS") | {"body": "The description."}),
    case(
        "old rows",
        copied(f"{PASSED}@ci a Successful in 4s\nRequired\nDetails\nb — Fine\nDetails"),
        rows(("a", "SUCCESS"), ("b", None), isRequired=[True, None]),
    ),
    case(
        "the first verdict",
        box("Changes approved\nReview required\nNo conflicts with base branch"),
        {"reviewDecision": "APPROVED", "mergeable": "MERGEABLE"},
    ),
    case("it ends at the prompt", box(f"Changes approved\n{END}words"), {"unattributed": ["words"]}),
    case("it runs to the end", copied("Merge info\nChanges approved", ""), {"reviewDecision": "APPROVED"}),
    case(
        "its words in a comment",
        copied(f"{BO}Merge info\nChanges approved\n@cy cy closed this now"),
        {"reviewDecision": None},
    ),
    case(
        "its words above hidden text",
        in_nodes("bo|commented|now|Merge info|Changes approved|Sorry, something went wrong."),
        {"reviewDecision": None},
    ),
    case(
        "its words above the last comment",
        copied(f"{BO}{PASSED}{BO}Hi\nChanges approved\n1 approving review"),
        {"checksState": None, "reviewDecision": "APPROVED"},
    ),
    case(
        "a commit's pop-up",
        copied(f"@ada\nTrim\n{PASSED}lint\nDetails\n4be1c09"),
        sure(MISSING) | {"commits.oid": ["4be1c09"]},
    ),
    case("a pass at the merge says nothing of the head", merged("2 checks passed"), sure(MISSING)),
    case("some passed at the merge", merged("1 of 2 checks passed"), sure(MISSING)),
    case("passed, with no merge", copied("@bo bo closed this now\n2 checks passed"), sure(MISSING)),
    case(
        "other chrome inside it",
        box("Changes approved\nShow more details\nAll checks have passed"),
        sure(MISSING, "SUCCESS"),
    ),
    case("one row and no summary", box("a\nSkipped"), sure(WHOLE)),
    case(
        "as many rows as the tab counts",
        box("a\nSkipped").replace(
            "Conversation\n", "Conversation 0\nCommits 1\nChecks 1\nFiles changed 1\nConversation\n"
        ),
        sure(WHOLE),
    ),
    case(
        "a name like an undated event", box("bot closed this\nSkipped"), rows(("bot closed this", "SKIPPED"))
    ),
    case(
        "a button's word before the prompt",
        box("Changes approved\nRevert Sign in to comment\nAll checks have passed"),
        {"checksState": "SUCCESS"},
    ),
)
def test_the_merge_box(page, expected):
    check(page, expected)


def marked(icon, status, region="merge-pr"):
    row = (
        f'<div class="Box-row"><svg class="octicon octicon-{icon}"></svg><strong>lint</strong> {status}</div>'
    )
    return html_page(f'<div class="{region}">{row}</div>')


def react(rest):
    return html_page(
        f'<div class="merge-pr">Merge info<p class="StatusCheckRow-module__titleHeader">lint</p>{rest}</div>'
    )


@cases(
    case(
        "words and icon agree",
        marked("x", "Cancelled — Late"),
        rows(("lint", "CANCELLED"), description=["Late"], isRequired=[False]),
    ),
    case(
        "words against a good icon",
        marked("check", "Failing after 1s"),
        rows(("lint", "SUCCESS"), description=[None]),
    ),
    case("words against a bad icon", marked("x", "Successful in 1s"), rows(("lint", "FAILURE"))),
    case("no icon", marked("none", "Successful in 1s"), rows(("lint", "SUCCESS"))),
    case(
        "the check's own words",
        marked("x", "Nothing skipped — really"),
        rows(("lint", "FAILURE"), description=["Nothing skipped — really"]),
    ),
    case("only a description", marked("x", "— Late"), rows(("lint", "FAILURE"), description=["Late"])),
    case("a name and its status", react("<p>Skipped</p>"), rows(("lint", "SKIPPED"), isRequired=[False])),
    case(
        "a name alone",
        react("<p>Changes approved</p><p>Skipped</p>"),
        rows(("lint", None)) | {"reviewDecision": None},
    ),
    case(
        "a verdict", react('<h3 class="status-heading">Changes approved</h3>'), {"reviewDecision": "APPROVED"}
    ),
)
def test_a_marked_merge_box(page, expected):
    check(page, expected)


def tabs(count):
    return f"{TOP}Conversation 0\nCommits 1\nChecks {count}\nFiles changed 1\n"


def tab(count, lines):
    return tabs(count) + "Trim\n4be1c09\nSelect commit\n" + lines.replace("|", "\n") + "\n" + FOOTER


def jobs(*results):
    return tab(
        len(results), "CI|on: push|" + "|".join(f"This job {it}|j{at}" for at, it in enumerate(results))
    )


@cases(
    case(
        "all passed",
        jobs("succeeded", "was skipped"),
        rows(("j0", "SUCCESS"), ("j1", "SKIPPED"), workflowName=["CI"] * 2, event=["push"] * 2)
        | all_runs()
        | {"commits.messageHeadline": ["Trim"]},
    ),
    case("one was cancelled", jobs("was cancelled", "is queued"), all_runs("FAILURE")),
    case("one is not done", jobs("succeeded", "is queued"), all_runs("PENDING")),
    case("fewer than counted", tab(2, "CI|on: push|This job failed|a"), sure(PARTIAL)),
    case(
        "more than counted",
        jobs("failed", "failed").replace("Checks 2", "Checks 1"),
        rows(("j0", "FAILURE"), ("j1", "FAILURE")) | sure(PARTIAL) | {"page.hasAllCheckRuns": False},
    ),
    case("none", tab(0, "There are no checks for this commit"), rows() | all_runs()),
    case("none shown", tab(1, "Loading"), rows() | sure(PARTIAL)),
    case("none shown or counted", tab("", "Loading"), rows() | sure(PARTIAL)),
    case("a result alone", tab(1, "This job failed"), rows((None, "FAILURE")) | sure(PARTIAL)),
    case(
        "a result holds for one",
        tab(2, "CI|on: push|This job failed|a|b"),
        rows(("a", "FAILURE"), ("b", None)) | sure(PARTIAL),
    ),
    case(
        "the trigger beside the name",
        tab(2, "CI on: push 2|3|a|7"),
        rows(("a", None), ("7", None), workflowName=["CI"] * 2, event=["push"] * 2),
    ),
    case(
        "an app's",
        tab(2, "CI|on: push|a|Codecov|b"),
        rows(("a", None), ("b", None), workflowName=["CI", None]),
    ),
    case(
        "an unknown app's",
        tab(2, "CI|on: push|a|Wren|This check failed|b"),
        rows(("a", None), ("b", "FAILURE")) | {"unattributed": ["Wren"]},
    ),
    case("no counter to tell by", tab("", "CI|on: push|a|b"), rows(("a", None), ("b", None))),
    case("words below no suite", tab(1, "Hello|CI|on: push|a"), rows(("a", None))),
    case(
        "a button among the rows",
        tab(2, "CI|on: push|a|Re-run jobs|Lint|on: push|b"),
        rows(("a", None), ("b", None)),
    ),
    case("the log is no list", tab(1, "CI|on: push|a|Search logs|Codecov|b|a|failed now"), rows(("a", None))),
    case(
        "nor is what follows the footer", tab(1, "CI|on: push|a") + "codecov on: push\nb\n", rows(("a", None))
    ),
    case(
        "the selected one",
        tab(2, "CI|on: push|a|b|b|failed Mar 4, 2025 in 3s|Codecov|c"),
        rows(("a", None), ("b", "FAILURE"), completedAt=[None, "2025-03-04"], startedAt=[None, None]),
    ),
    case("two of the selected name", tab(2, "CI|on: push|a|a|a|failed now"), rows(("a", None), ("a", None))),
    case(
        "linked",
        MARKDOWN + tab(3, "CI|on: push|Loading|[a](/r/job/1)|2|[b](/r/jobs/2)|Wren|[c](/c?check_run_id=3)"),
        rows(
            ("a", None),
            ("b", None),
            ("c", None),
            workflowName=["CI", "CI", None],
            detailsUrl=[
                "https://github.com/r/job/1",
                "https://github.com/r/jobs/2",
                "https://github.com/c?check_run_id=3",
            ],
        ),
    ),
    case("known by its words", f"{tabs(1)}CI\non: push\na\n", rows(("a", None)) | {"page.tab": "checks"}),
    case("a row that is not counted", tab(0, "CI|on: push|a"), rows(("a", None)) | sure(PARTIAL)),
    case("a name right below the trigger", tab(1, "CI on: push|a"), rows(("a", None))),
    case(
        "a button does not reopen the list",
        tab(1, "CI|on: push|a|Search logs|Loading|Codecov|b"),
        rows(("a", None)),
    ),
    case("a result below the last row", tab(1, "CI|on: push|a|This job failed"), rows(("a", None))),
    case(
        "more links than counted",
        MARKDOWN + tab(1, "CI|on: push|[a](/r/job/1)|[b](/r/job/2)"),
        rows(("a", None), ("b", None)),
    ),
    case("a number first", f"{tabs(1)}3\nCI\non: push\na\n", rows(("a", None))),
    case(
        "results vouch for rows",
        tab(1, "CI|on: push|a|This job failed|b"),
        rows(("a", None), ("b", "FAILURE")),
    ),
    case(
        "a notice does not reopen the list",
        tab(1, "CI|on: push|a|Search logs|Load diff|Codecov|b"),
        rows(("a", None)),
    ),
    case("a notice is no row", tab(1, "CI|on: push|Workflow runs completed with no jobs"), rows()),
)
def test_the_checks_tab(page, expected):
    check(page, expected)


@pytest.mark.parametrize(
    ("duration", "started"), [("in 1h 2m 3s", "2025-03-04T07:57:57Z"), ("in 2m", None), ("", None)]
)
def test_the_selected_check_started_its_duration_ago(duration, started):
    time = '<relative-time datetime="2025-03-04T09:00:00Z">Mar 4</relative-time>'
    rows = (
        '<summary class="checks-list-item"><b>CI</b><i>on: push</i></summary><a class="SideNav-subItem">a</a>'
    )
    pane = (
        f'<p>Hello</p><h2>a</h2><p>succeeded {time} {duration}</p><div class="markdown-body">A report.</div>'
    )
    expected = {"statusCheckRollup.startedAt": [started], "unattributed": ["A report."]}
    check(html_page(rows + pane, tabs(1)), expected)
