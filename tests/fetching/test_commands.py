"""What each command fetches of a URL, and what it then says."""

import json
import os
import pty
import subprocess
import sys

import pytest
from cutting import Cutter, form, fragment
from loopback import Reply
from tidepool import HEAD, PULL, STATUSES, files, sample, served_tabs, status_list, whole_tabs

ITEMS = {"timeline_more_items", "more_threads"}
TABS = {"412", "commits", "checks", "files"}
EVERYTHING = TABS | ITEMS | {"threads", "links", "status-details", "diffs", "one diff"}


def kinds(site):
    """What was asked for, by a word of its path."""
    paths = [path.partition("?")[0].split("/") for path in site.paths]
    numbered = {"threads": "threads", "diffs": "one diff"}
    return {numbered.get(above, last) for *_, above, last in paths}


@pytest.mark.parametrize(
    ("command", "fetched"),
    [
        ("view", EVERYTHING),
        ("view -q .", EVERYTHING),
        ("view --fields page.partial", EVERYTHING),
        ("view --one-page", {"412"}),
        ("view --fields title,labels", {"412"}),
        ("view -q .labels[].name", {"412"}),
        ("view -f csv", {"412"}),
        ("view --fields title --require commits", {"commits"}),
        ("view --fields additions", {"412", "checks"}),
        ("view --fields reviews", {"412", "timeline_more_items"}),
        ("view --fields files.path", {"files", "diffs"}),
        ("view -f table", EVERYTHING - {"files", "diffs", "one diff", "threads"}),
        ("view -f table --comments", EVERYTHING - {"files", "diffs", "one diff"}),
        ("list --fields number --label enhancement", {"412"}),
        ("threads -e", {"412", *ITEMS}),
        ("threads --all", {"412", "threads", *ITEMS}),
        ("checks", {"412", "checks", "timeline_more_items", "status-details"}),
        ("checks --no-statuses", {"checks"}),
        ("gate", {"412", "checks", "status-details", *ITEMS}),
        ("gate --state open --no-label wip", {"412"}),
        ("diff", {"files", "diffs", "one diff"}),
        ("diff --stat", {"files", "diffs"}),
        ("clean", {"412"}),
    ],
)
def test_a_command_fetches_what_it_needs(site, run, command, fetched):
    result = run(*command.split(), site.pull)
    assert (result.exit_code, kinds(site)) == (0, fetched)
    assert len(site.paths) == len(set(site.paths))
    assert "could not load" not in result.stderr


def test_a_list_fetches_what_its_filters_read(site, run):
    result = run("list", site.pull + "/files", "--fields", "number", "--label", "enhancement")
    assert (json.loads(result.stdout), site.paths) == ([{"number": 412}], [PULL])


def test_checks_need_no_hidden_items_if_the_head_commit_is_shown(site, run):
    cutter, item = Cutter(PULL), '<div class="js-timeline-item '
    page = cutter.statuses(whole_tabs()[PULL])
    site.replies[PULL] = page.replace(item, form("/more", "9 hidden items") + item, 1)
    assert (run("checks", site.pull).exit_code, kinds(site)) == (0, {"412", "checks", "status-details"})


@pytest.mark.parametrize("command", ["checks", "gate"])
@pytest.mark.parametrize(
    ("statuses", "code"),
    [
        (status_list(), 0),
        (status_list("failing"), 4),
        (status_list("pending"), 8),
        (status_list().replace("and 6", "and 7"), 3),
        (status_list().replace("octicon-check", "octicon-new"), 3),
        (Reply(status=404), 3),
    ],
    ids=["passed", "failed", "pending", "short", "unknown-icon", "gone"],
)
def test_the_commit_statuses_decide(site, run, command, statuses, code):
    site.replies[STATUSES] = statuses
    assert run(command, site.pull).exit_code == code


@pytest.mark.parametrize("part", ["timeline_more_items", "more_threads", "status-details"])
def test_no_gate_passes_without_one_of_its_parts(site, run, part):
    site.replies = {path: text for path, text in site.replies.items() if part not in path}
    result = run("gate", site.pull)
    assert (result.exit_code, "could not load" in result.stderr) == (3, True)


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("gate", 0),
        ("checks", 0),
        ("checks --no-statuses", 3),
        ("view --require commits -q .title", 0),
        ("diff", 3),
    ],
)
def test_a_server_that_has_only_the_conversation(site, run, command, code):
    for tab in ("commits", "checks", "files"):
        del site.replies[f"{PULL}/{tab}"]
    result = run(*command.split(), site.pull)
    assert (result.exit_code, "could not load" in result.stderr) == (code, True)


def test_the_named_tab_stands_in_for_one_that_fails(site, run):
    site.replies[PULL] = "<p>Hello</p>"
    record = json.loads(run("view", site.pull + "/files").stdout)
    assert (len(record["files"]), "reviews" in record["page"]["partial"]) == (3, True)


@pytest.mark.parametrize("field", ["mergedAt", "closingIssuesReferences"])
def test_what_the_page_shows_already_is_not_loaded(site, run, field):
    page, item = sample("classic-conversation.html"), '<div class="js-timeline-item '
    links = fragment(f'src="{PULL}/partials/links"') + "</main>"
    site.replies[PULL] = page.replace(item, form("/more", "9 hidden items") + item, 1).replace(
        "</main>", links
    )
    assert (run("view", site.pull, "--fields", field, "--require", field).exit_code, site.paths) == (
        0,
        [PULL],
    )


def test_a_check_run_that_only_the_checks_tab_has(site, run):
    site.replies[f"{PULL}/checks"] = sample("classic-checks.html").replace("windows-latest", "windows-arm")
    assert run("gate", site.pull).exit_code == 4


@pytest.mark.parametrize(("result", "code"), [("failed", 4), ("is in progress", 8)])
def test_a_run_that_the_tabs_disagree_on_has_not_passed(site, run, result, code):
    tab = site.replies[f"{PULL}/checks"]
    site.replies[f"{PULL}/checks"] = tab.replace("This job succeeded", f"This job {result}", 1)
    assert run("gate", site.pull).exit_code == code


def test_a_folded_thread_that_is_open_is_loaded(site, run):
    site.replies = {
        path: text.replace('resolved="true"', 'resolved="false"') for path, text in site.replies.items()
    }
    result = run("threads", "-e", site.pull)
    assert (result.exit_code, [len(each["comments"]) for each in json.loads(result.stdout)]) == (4, [1, 1, 2])


def test_the_diff_is_that_of_the_whole_page(site, run, tmp_path):
    (tmp_path / "files.html").write_text(files(), "utf-8")
    assert run("diff", site.pull).stdout == run("diff", str(tmp_path / "files.html")).stdout != ""


@pytest.mark.parametrize("end", [f"/commits/{HEAD}", "/files/d2393bd..f3ea3f8"])
def test_some_commits_are_fetched_as_named(site, run, end):
    site.replies[PULL + end] = site.replies[f"{PULL}/files"]
    result = run("diff", site.pull + end)
    assert (result.exit_code, result.stdout.count("diff --git")) == (3, 3)
    assert (site.paths[0], kinds(site) & TABS) == (PULL + end, set())


def test_several_tabs_under_merge_are_fetched_once(site, run):
    assert run("view", "--merge", site.pull, site.pull + "/files").exit_code == 0
    assert sorted(site.paths) == sorted(site.replies)


@pytest.mark.parametrize("command", ["checks", "gate"])
@pytest.mark.parametrize(("options", "seconds"), [([], 30), (["--interval", "5"], 5)])
@pytest.mark.parametrize(("ending", "code"), [("successful", 0), ("failing", 4)])
def test_watch(site, run, pauses, command, options, seconds, ending, code):
    site.replies[STATUSES] = [status_list("pending"), status_list("pending"), status_list(ending)]
    result = run(command, site.pull, "--watch", *options)
    assert (result.exit_code, pauses, result.stderr.count("still running")) == (code, [seconds] * 2, 1)
    assert "pending" not in json.dumps(json.loads(result.stdout))


@pytest.mark.parametrize(
    "arguments", ["page.html --watch", "URL --interval 5", "URL --watch --interval 0", "URL --watch -i nan"]
)
def test_wrong_usage_of_watch(site, run, arguments):
    assert (run("checks", *arguments.replace("URL", site.pull).split()).exit_code, site.paths) == (2, [])


def list_page(first_digits, following=None):
    page = sample("classic-list.html")
    for number in ("1544", "1541", "1538", "1533"):
        page = page.replace(number, first_digits + number[2:])
    link = f'<div class="pagination"><a class="next_page" rel="next" href="{following}">Next</a></div>'
    return page.replace("</main>", link + "</main>") if following else page


@pytest.mark.parametrize(
    ("options", "rows", "requests"),
    [("", 4, 1), ("-L 4", 4, 1), ("-L 5", 5, 2), ("-L 99", 12, 3), ("-L 9 --one-page", 4, 1)],
)
def test_a_list_follows_next_under_a_limit(site, run, options, rows, requests):
    site.replies = {"/pulls": list_page("15", "?page=2"), "/pulls?page=2": list_page("14", "/pulls?page=3")}
    site.replies["/pulls?page=3"] = list_page("13")
    result = run("list", site.url + "/pulls", *options.split())
    numbers = [row["number"] for row in json.loads(result.stdout)]
    assert (result.exit_code, len(set(numbers)), len(site.paths)) == (0, rows, requests)
    assert numbers == sorted(numbers, reverse=True)


@pytest.mark.parametrize("options", [[], ["-L", "99"]])
def test_a_list_keeps_its_good_rows(site, run, options):
    site.replies = {"/pulls": list_page("15").replace("\nopened ", "\nanders ", 1)}
    result = run("list", site.url + "/pulls", *options)
    assert (result.exit_code, len(json.loads(result.stdout))) == (1, 3)


def test_a_list_whose_data_counts_its_pages(site, run):
    data = '<script data-target="react-app.embeddedData">{"currentPage": %d, "totalPages": 2}</script></main>'
    site.replies = {
        "/pulls?q=is%3Aopen": list_page("15").replace("</main>", data % 1),
        "/pulls?page=2&q=is%3Aopen": list_page("14").replace("</main>", data % 2),
    }
    assert len(json.loads(run("list", site.url + "/pulls?q=is%3Aopen", "-L", "99").stdout)) == 8


@pytest.mark.parametrize(("following", "code"), [("/pulls", 0), ("/gone", 1), ("OTHER/pulls", 1)])
def test_a_list_whose_next_page_is_no_use(site, other_site, run, following, code):
    site.replies = {"/pulls": list_page("15", following.replace("OTHER", other_site.url))}
    result = run("list", site.url + "/pulls", "-L", "99")
    assert (result.exit_code, len(json.loads(result.stdout)), other_site.requests) == (code, 4, [])


def test_progress_on_a_terminal(site):
    site.replies, site.latency = served_tabs(more_threads=10), 0.2
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "prscrape", site.pull]
    environment = {**os.environ, "TERM": "xterm"}
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, env=environment, check=True)
    assert b"fetched " in os.read(screen, 65536)
    assert json.loads(result.stdout)["number"] == 412
    os.close(screen)
    os.close(terminal)
