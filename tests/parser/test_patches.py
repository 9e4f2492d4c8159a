"""A Files tab gives Git's own hunks, or none."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from diff_pages import Change, changes, files_tab, git, rows_of
from pages import replaced, sample

from prscrape import clean, parse
from prscrape.extract.files import NOTICES

POEM = [f"line {number}\n" for number in range(1, 61)]
BASE = {
    "poem.txt": "".join(POEM),
    "white space.py": "def f():\n\treturn 1  \n\n\n\x0c# <b>&amp;\u00a0\n",
    "gains a newline": "a\nb",
    "loses a newline": "a\nb\n",
    "never had one": "a\nb\nc",
    "dos.bat": "a\r\nb\r\n",
    "gone.txt": "only\n",
    "old/moved.txt": "".join(f"stays {number}\n" for number in range(9)),
    "old/edited.txt": "".join(f"kept {number}\n" for number in range(30)),
    "a → b.diff": "@@ -1 +1 @@\n-x\n+y\n",
}
HEAD = {
    "poem.txt": "".join(["0\n", *POEM[:9], "x\ny\n", *POEM[12:18], *POEM[19:40], "z\n", *POEM[40:59]]),
    "white space.py": "def f():\n\treturn 2 \n\n \n\n\x0c# <b>&amp;\u00a0\n",
    "gains a newline": "a\nb\n",
    "loses a newline": "a\nb",
    "never had one": "A\nb\nc",
    "dos.bat": "a\r\nB\r\n",
    "néw  file.md": "Binary file not shown.\n\n- item\n",
    "empty": "",
    "new/moved.txt": BASE["old/moved.txt"],
    "new/edited.txt": BASE["old/edited.txt"] + "more\n",
    "a → b.diff": "@@ -1 +1 @@\n--x\n++y\n",
}
TYPES = {"A": "ADDED", "D": "DELETED", "M": "MODIFIED", "R": "RENAMED"}
SMALL = Change("M", "a.py", "a.py", "@@ -1,3 +1,3 @@\n def f():\n-    return 1\n+    return 2\n # end")
TEXT = """Trim names #12
Open
ada wants to merge 1 commit into main from trim
Conversation 0 Commits 1 Checks 0 Files changed 1
2 changes: 1 addition & 1 deletion 2
a.py
"""


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    if not shutil.which("git"):
        pytest.skip("needs git")
    folder = tmp_path_factory.mktemp("repository")
    git(folder, "init", "-q")
    for files in (BASE, HEAD):
        git(folder, "rm", "-rq", "--ignore-unmatch", ".")
        for path, text in files.items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_bytes(text.encode())
        git(folder, "add", ".")
        git(folder, "commit", "-qm", "Change")
    return folder


@pytest.fixture(scope="module")
def changed(repository):
    return list(changes(repository))


def patches(page):
    return [file.patch for file in parse(page).files]


@pytest.mark.parametrize("is_split", [False, True], ids=["unified", "split"])
@pytest.mark.parametrize("layout", ["2017", "2019", "classic", "react"])
def test_every_layout_gives_the_hunks_that_git_gave(changed, layout, is_split):
    record = parse(files_tab(changed, layout, is_split))
    assert [(file.path, file.previous_path or file.path, file.patch) for file in record.files] == [
        (change.path, change.old_path, change.patch) for change in changed
    ]
    # Without its tree, a React page does not say whether an empty file came or went.
    types = [None if (layout, each.path) == ("react", "empty") else TYPES[each.status] for each in changed]
    assert [file.change_type for file in record.files] == types
    assert not record.page.warnings
    assert "files" not in record.page.partial


def test_the_patch_turns_the_base_into_the_head(repository, changed):
    command, page = [sys.executable, "-m", "prscrape", "diff"], files_tab(changed, is_split=True)
    patch = subprocess.run(command, input=page.encode(), capture_output=True, check=True).stdout
    git(repository, "read-tree", "HEAD~")
    git(repository, "apply", "--cached", "--whitespace=nowarn", stdin=patch)
    assert git(repository, "write-tree") == git(repository, "rev-parse", "HEAD^{tree}")


@pytest.mark.parametrize("is_split", [False, True], ids=["unified", "split"])
@pytest.mark.parametrize("context", [5, 99])
def test_context_that_was_unfolded_is_left_out(repository, changed, context, is_split):
    wide = {change.path: rows_of(change.patch) for change in changes(repository, context)}
    page = files_tab(
        changed, "classic", is_split, lambda it: [row for row in wide[it.path] if row.sign != "@"]
    )
    assert patches(page) == [re.sub(r"(?m)^(@@ .*? @@) .*", r"\1", change.patch) for change in changed]


@pytest.mark.parametrize("lost", range(1, 5))
def test_a_diff_that_lacks_a_line_is_no_patch(lost):
    rows = rows_of(SMALL.patch)
    record = parse(files_tab([SMALL], rows=lambda change: rows[:lost] + rows[lost + 1 :]))
    assert record.files[0].patch is None
    assert "a.py" in record.page.warnings[0].message


def test_a_diff_that_disagrees_with_its_counters_is_no_patch():
    assert patches(replaced(files_tab([SMALL]), "1 additions", "4 additions")) == [None]


def test_a_diff_that_hides_white_space_is_no_patch():
    toolbar = '<div class="diffbar"><input type="checkbox" name="w" checked></div><div class="file-header"'
    record = parse(replaced(files_tab([SMALL]), '<div class="file-header"', toolbar))
    assert (record.files[0].patch, record.page.warnings[0].code) == (None, "hidden-whitespace")


@pytest.mark.parametrize("layout", ["classic", "react"])
def test_a_split_diff_gives_its_context_once(layout):
    assert clean(files_tab([SMALL], layout, is_split=True)).count("def f():") == 1


@pytest.mark.parametrize("notice", NOTICES, ids=lambda notice: notice.words)
def test_a_notice_in_place_of_a_diff(notice):
    page = replaced(files_tab([SMALL._replace(patch="")], "react"), "Empty file.", notice.words)
    [file] = parse(replaced(page, "Lines changed: 0 additions &amp; 0 deletions", "")).files
    assert (file.change_type, file.patch) == (notice.change_type, notice.patch)
    assert file.additions == (0 if notice.has_no_lines else None)


def test_react_data_has_the_diffs_that_were_not_drawn():
    lines = [{"type": "HUNK", "text": "@@ -1 +1 @@"}, {"text": "-a"}]
    lines += [{"text": "+b", "displayNoNewLineWarning": True}, {"type": "INJECTED_CONTEXT", "text": " c"}]
    route = {
        "pullRequest": {"number": 12},
        "diffSummaries": [{"path": "a.py", "changeType": "RENAMED", "linesAdded": 1, "linesDeleted": 1}],
        "diffContents": [
            {"path": "a.py", "isBinary": False, "diffLines": lines, "oldTreeEntry": {"path": "z"}}
        ],
    }
    script = f'<script data-target="react-app.embeddedData">{json.dumps({"payload": route})}</script><footer'
    page = re.sub("(?s)<table>.*</table>", "", files_tab([SMALL], "react"))
    [file] = parse(replaced(page, "<footer", script)).files
    assert (file.previous_path, file.patch) == ("z", "@@ -1 +1 @@\n-a\n+b\n\\ No newline at end of file")


def test_text_that_kept_its_signs_gives_a_patch():
    patch = "@@ -1,4 +1,4 @@\n def f():\n \n-    return 1\n+    return 2\n # end"
    assert patches(TEXT + patch) == [patch]


@pytest.mark.parametrize(
    "page",
    [
        sample("browser-copy-files.txt"),
        TEXT + "@@ -1,3 +1,3 @@\ndef f():\n- return 1\n+ return 2\n# end",
        TEXT + "@@ -1 +1 @@\n- return 1\n+ return 2",
    ],
    ids=["no signs", "folded spaces", "no sign that spaces survived"],
)
def test_other_text_gives_none_and_says_so(page):
    assert set(patches(page)) == {None}
    assert "inexact-diffs" in [warning.code for warning in parse(page).page.warnings]


@pytest.mark.parametrize(
    ("shown", "previous", "path"),
    [
        ("a.py → b.py", "a.py", "b.py"),
        ("src/{a → b}/c.py", "src/a/c.py", "src/b/c.py"),
        ("src/{ → b}/c.py", "src/c.py", "src/b/c.py"),
        (".../a.py → lib/b.py", None, "lib/b.py"),
    ],
)
def test_a_rename_in_text(shown, previous, path):
    [file] = parse(TEXT.replace("a.py", shown)).files
    assert (file.change_type, file.previous_path, file.path) == ("RENAMED", previous, path)
