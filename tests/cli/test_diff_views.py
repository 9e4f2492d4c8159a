"""`diff` exits 0 only for the whole, exact change, however the page reaches it."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

from prscrape import parse
from prscrape.cli import app

SAMPLES = Path(__file__).parents[2] / "samples"
REACT, CLASSIC = ((SAMPLES / f"{name}-files.html").read_text("utf-8") for name in ("react", "classic"))
PULL = "https://github.com/quillworks/tidepool/pull/412"
TEXT = """Trim names #412
Open
ada wants to merge 2 commits into main from trim
+1 −1
Conversation 0 Commits 2 Checks 0 Files changed 1
Changes from all commits
File filter
2 changes: 1 addition & 1 deletion 2
a.py
@@ -1,2 +1,2 @@
 def f():
-    return 1
+    return 2
"""
CHECKBOX = '<div class="Popover"><input type="checkbox" name="w" checked></div>'
SETTING = '"user": {"viewSettings": {"hideWhitespace": true}}'
TREE = '<ul role="tree"'


def edited(page, old, new):
    assert old in page
    return page.replace(old, new, 1)


def with_picker(label):
    button = f'<button id="changes-selector-button">{label}</button>'
    return edited(REACT, TREE, f'<section class="toolbar__a1">{button}</section>{TREE}')


def in_a_row(url):
    return json.dumps({"url": url, "text": REACT}) + "\n"


def as_mhtml(url):
    return (
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="cut"\n\n'
        f"--cut\nContent-Type: text/html\nContent-Location: {url}\n\n{REACT}\n--cut--\n"
    )


WHOLE = {
    "mhtml": as_mhtml(f"{PULL}/changes#diff-0"),
    "react": REACT,
    "react's picker": with_picker("All commits"),
    "text": TEXT,
    "an address": f"source: {PULL}/files?diff=split&w=0\n\n{TEXT}",
    "another pull request's address": in_a_row(f"{PULL}0/files/4be1c09"),
}
NARROWED = {
    "classic picker": edited(CLASSIC, "all commits", "what is new"),
    "classic checkbox": edited(CLASSIC, "File filter</strong>", f"File filter</strong>{CHECKBOX}"),
    "react's picker": with_picker("Commit 037be58"),
    "react's range": edited(REACT, '"fullDiff"', '"viewing": "RANGE", "fullDiff"'),
    "react's setting": edited(REACT, '"comparison"', f'{SETTING}, "comparison"'),
    "react's address": edited(REACT, "<react-app", f'<react-app initial-path="{PULL}/changes?w=1"'),
    "a browser's note": edited(REACT, "<html", f"<!-- saved from url=(0060){PULL}/changes/a1..b2 -->\n<html"),
    "mhtml's range": as_mhtml(f"{PULL}/changes/a1..b2"),
    "mhtml's folded query": as_mhtml(f"{PULL}/changes?diff=split\n &w=1"),
    "a row's commit": in_a_row(f"{PULL}/commits/037be58"),
    "a row's query": in_a_row(f"{PULL}/files?diff=split&w=1"),
    "text picker": edited(TEXT, "all commits", "1 commit"),
    "react in text": edited(TEXT, "Changes from all commits", "Pull request toolbar\nOpen\n2 commits"),
    "text address": f"source: {PULL}/files/4be1c09\n\n{TEXT}",
    "text notice": TEXT + "0 changes: 0 additions & 0 deletions 0\nb.py\nWhitespace-only changes.\n",
    "text totals": edited(TEXT, "+1 −1", "+9 −1"),
}


@pytest.fixture
def run(tmp_path):
    def run(command, *pages):
        paths = [tmp_path / str(at) for at in range(len(pages))]
        for path, page in zip(paths, pages, strict=True):
            path.write_bytes(page.encode())
        return CliRunner().invoke(app, [*command.split(), *map(str, paths)], catch_exceptions=False)

    return run


@pytest.mark.parametrize("name", WHOLE)
def test_the_whole_change_passes(run, name):
    assert run("diff", WHOLE[name]).exit_code == 0


@pytest.mark.parametrize("name", NARROWED)
def test_less_fails_also_when_stored(run, name):
    stored = run("view --json", NARROWED[name]).stdout
    assert "files" in json.loads(stored)["page"]["partial"]
    for command in ("diff -e tests", "diff --stat -e tests"):
        assert (run(command, NARROWED[name]).exit_code, run(command, stored).exit_code) == (3, 3)


@pytest.mark.parametrize("name", ["classic picker", "classic checkbox", "react's range"])
def test_another_tab_does_not_make_it_whole(run, name):
    other = (SAMPLES / "react-conversation.html").read_text("utf-8")
    for pages in ((NARROWED[name], other), (other, NARROWED[name])):
        assert run("diff --merge -e tests", *pages).exit_code == 3


def test_it_gives_way_to_the_whole_diff_and_fills_no_gap_of_it(run):
    assert run("diff --merge", NARROWED["react's range"], REACT).exit_code == 0
    result = run("diff --merge", NARROWED["react's range"], CLASSIC)
    assert (result.exit_code, result.stdout) == (3, run("diff", CLASSIC).stdout)


@pytest.mark.parametrize("name", ["classic picker", "classic checkbox"])
def test_the_names_of_less_are_printed_and_fail_too(run, name):
    result = run("diff --name-only", NARROWED[name])
    assert (result.exit_code, result.stdout) == (3, run("diff --name-only", CLASSIC).stdout)


def test_exclude_takes_commas(run):
    assert run("diff --name-only --exclude *.md,tests,", REACT).stdout == "src/tidepool/upload.py\n"


def test_the_shown_path_wins_over_one_that_a_mirror_rewrote(run):
    mirrored = edited(CLASSIC, 'data-path="docs/uploads.md"', 'data-path="../412/docs/uploads.html"')
    assert run("diff", mirrored).stdout == run("diff", CLASSIC).stdout


@pytest.mark.parametrize(
    "page",
    [edited(TEXT, "+    return", "+\ufeff    return"), edited(REACT, ">## Errors", ">\ufeff## Errors")],
)
def test_a_byte_order_mark_in_code_stays(run, page):
    assert run("diff", "\ufeff" + page).stdout.count("\ufeff") == 1


@pytest.mark.parametrize(
    "page",
    [
        edited(TEXT, "a.py", "a.py 100644 → 100755"),
        edited(TEXT, "a.py", "a.py\n100644 → 100755"),
        edited(CLASSIC, "uploads.md</a></span></div>", "uploads.md</a></span><tt>100644 → 100755</tt></div>"),
    ],
    ids=["beside the path", "below it", "html"],
)
def test_a_change_of_mode_in_a_files_header(page):
    file = parse(page).files[0]
    assert (file.previous_mode, file.mode, file.previous_path) == ("100644", "100755", None)
    assert file.patch


# Each file's type of change, old and new mode, and hunks.
MODES = {
    "run": ("ADDED", None, 100755, ["@@ -0,0 +1 @@", "+a"]),
    "link": ("ADDED", None, 120000, ["@@ -0,0 +1 @@", "+run", "\\ No newline at end of file"]),
    "gone": ("REMOVED", 100755, None, ["@@ -1 +0,0 @@", "-a"]),
    "edited": ("MODIFIED", 100644, 100755, ["@@ -1 +1 @@", "-a", "+b"]),
    "plain": ("MODIFIED", 100755, 100644, []),
    "moved": ("RENAMED", 100644, 100755, []),
}


def page_of(files):
    def entry(mode, path):
        return mode and {"mode": mode, "path": path}

    data = {"pullRequest": {"number": 412}, "diffSummaries": [], "diffContents": []}
    for path, (change, old, new, lines) in files.items():
        added, removed = (sum(line[0] == sign for line in lines) for sign in "+-")
        data["diffSummaries"] += [
            {"path": path, "changeType": change, "linesAdded": added, "linesDeleted": removed}
        ]
        data["diffContents"] += [{
            "path": path, "isBinary": False, "diffLines": [{"text": line} for line in lines],
            "oldTreeEntry": entry(old, path.replace("moved", "old")), "newTreeEntry": entry(new, path),
        }]  # fmt: skip
    script = f'<script data-target="react-app.embeddedData">{json.dumps({"payload": data})}</script>'
    header = "<p>Trim #412</p><p>Open</p><p>ada wants to merge 1 commit into main from trim</p>"
    return f'<html><body>{script}<div class="gh-header">{header}</div><p>File filter</p></body></html>'


@pytest.mark.skipif(not shutil.which("git") or os.name == "nt", reason="needs git and file modes")
def test_git_applies_the_modes(run, tmp_path):
    def git(*arguments, stdin=None):
        done = subprocess.run(["git", *arguments], cwd=work, input=stdin, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        return done.stdout.decode()

    (work := tmp_path / "work").mkdir()
    for path, mode in {"gone": 0o755, "edited": 0o644, "plain": 0o755, "old": 0o644}.items():
        (work / path).write_text("a\n")
        (work / path).chmod(mode)
    git("init", "-q")
    git("add", ".")
    result = run("diff", page_of(MODES))
    assert result.exit_code == 0
    git("apply", "--index", stdin=result.stdout_bytes)
    staged = {line.split()[-1]: int(line.split()[0]) for line in git("ls-files", "-s").splitlines()}
    assert staged == {path: mode for path, (_, _, mode, _) in MODES.items() if mode}


def test_a_file_that_becomes_a_link_has_no_patch(run):
    result = run("diff", page_of({"a": ("MODIFIED", 100644, 120000, ["@@ -1 +1 @@", "-a", "+b"])}))
    assert (result.exit_code, result.stdout) == (3, "")


def test_a_rename_is_read_from_its_paths_in_full():
    header = (
        '<span aria-hidden="true">…s/old.md <svg class="octicon octicon-arrow-right"></svg> …loads.md</span>'
        '<span class="sr-only">notes/old.md renamed to docs/uploads.md </span>'
    )
    page = edited(REACT, "&#x200e;<!-- -->docs/uploads.md<!-- -->&#x200e;", header)
    files = parse(edited(page, "react-app.embeddedData", "other")).files
    assert (files[0].previous_path, files[0].path) == ("notes/old.md", "docs/uploads.md")
