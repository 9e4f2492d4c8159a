import os
import shutil
import subprocess

import pytest
from msgspec.structs import replace

from prscrape.model import File, Page, PullRequest
from prscrape.outputs.changes import Style, write_patch

EDITED = File("src/a.py", 1, 1, "MODIFIED", patch="@@ -1 +1 @@\n-old\n+new\x1b[2J\u202e\r")
UNLOADED = File("yarn.lock")
LINES = "".join(f"line {n}\n" for n in range(20))
# The old path and text, and the new.
CHANGES = [
    ("tabs.go", "a\n\n\tb  \n", "tabs.go", "a\n\n\tc  \n-- x\n"),
    ("no end.txt", "a\nb", "no end.txt", "a\nc"),
    ("dos.bat", "a\r\nb\r\n", "dos.bat", "a\r\nc\x0c\u2028\r\n"),
    ("emptied", "a\n", "emptied", ""),
    ("filled", "", "filled", "a\n"),
    (None, None, "new dir/café.txt", "é\n"),
    (None, None, "empty new", ""),
    ('say "hi"\t\\.txt', "gone\n", None, None),
    ("old name.txt", LINES, "docs/日本 語.txt", LINES + "more\n"),
    ("moved.txt", LINES.upper(), "a b/moved.txt", LINES.upper()),
]


def having(*files, partial=(), **more):
    return [PullRequest(files=list(files), page=Page(format="html", partial=list(partial)), **more)]


@pytest.mark.skipif(not shutil.which("git") or os.name == "nt", reason="needs git and any file name")
@pytest.mark.parametrize("change", CHANGES, ids=lambda change: change[0] or change[2])
def test_the_patch_is_gits_own_and_applies(given, tmp_path, change):
    def git(*arguments, **options):
        variables = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        done = subprocess.run(
            ["git", *arguments], cwd=tmp_path, env=variables, capture_output=True, **options
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    def tree(path, text):
        git("rm", "-rf", "--ignore-unmatch", ".")
        if path:
            (tmp_path / path).parent.mkdir(exist_ok=True)
            (tmp_path / path).write_bytes(text.encode())
        git("add", "-A")
        return git("write-tree").strip()

    old, old_text, new, new_text = change
    git("init")
    head, base = tree(new, new_text), tree(old, old_text)
    gits = git("diff", "-M", base, head)
    kind = "ADDED" if not old else "DELETED" if not new else "MODIFIED" if old == new else "RENAMED"
    hunks = "".join(gits.partition("@@")[1:]).removesuffix("\n")
    file = File(new or old, None, None, kind, old if kind == "RENAMED" else None, hunks)

    result = given(having(file), "diff")
    assert result.exit_code == 0
    git("apply", "--index", input=result.stdout_bytes)
    assert git("write-tree").strip() == head
    unknowable = ("index ", "similarity index 9")
    assert result.stdout_bytes.decode() == "\n".join(
        x for x in gits.split("\n") if not x.startswith(unknowable)
    )


@pytest.mark.parametrize(
    ("file", "told"),
    [
        (UNLOADED, "not on the page"),
        (replace(EDITED, path="cut", additions=5), "only in part"),
        (replace(EDITED, path="...rc/b.py"), "only the end of the path"),
        (replace(EDITED, path="b.py", change_type="RENAMED"), "from what"),
        (File("run.sh", 0, 0, "MODIFIED", patch=""), "mode"),
    ],
)
def test_a_file_without_a_sure_patch_is_named_and_the_others_printed(given, file, told):
    result = given(having(file, EDITED), "diff", "--quiet")
    assert (result.exit_code, result.stdout) == (3, given(having(EDITED), "diff").stdout)
    assert f"{file.path}: " in result.stderr
    assert told in result.stderr


def test_files_that_lack_the_same_are_listed_under_one_message(given):
    result = given(having(UNLOADED, EDITED, replace(UNLOADED, path="b\x1b.lock")), "diff")
    message, *paths = result.stderr.splitlines()
    assert "for 2 files, the diff is not on the page" in message
    assert paths == ["  yarn.lock", "  b␛.lock"]


@pytest.mark.parametrize(
    ("options", "code"),
    [("", 3), ("--stat", 3), ("--name-only", 0), ("-e *.lock", 0), ("--stat -e yarn*", 0)],
)
def test_each_form_needs_only_its_own_facts(given, options, code):
    records = having(EDITED, UNLOADED, changed_files=2, partial=["files"])
    assert given(records, "diff", *options.split()).exit_code == code


@pytest.mark.parametrize(
    "records",
    [
        having(EDITED, changed_files=2, partial=["files"]),
        having(EDITED, changed_files=1, partial=["files"]),
        [PullRequest(files=[UNLOADED], page=Page(format="text", partial=["files"]))],
        [PullRequest(page=Page(missing=["files"]))],
    ],
)
def test_files_that_may_not_be_named_fail_every_form(given, records):
    assert given(records, "diff", "--name-only").exit_code == 3


def test_where_the_page_does_not_say_what_became_of_a_file(given):
    result = given(having(File("a", patch="@@ -0,0 +1 @@\n+x"), File("b", patch="@@ -1 +0,0 @@\n-x")), "diff")
    assert ("new file mode" in result.stdout, "deleted file mode" in result.stdout) == (True, False)
    assert "b: the patch empties it" in result.stderr


def test_names_and_counts(given):
    records = having(EDITED, File("é\n.md", 300, 100), File("new.md", 0, 0, "RENAMED", "old.md"), UNLOADED)
    assert given(records, "diff", "--name-only").stdout == 'src/a.py\n"\\303\\251\\n.md"\nnew.md\nyarn.lock\n'
    assert given(records, "diff", "--stat").stdout.splitlines() == [
        " src/a.py         |   2 +-",
        ' "\\303\\251\\n.md"  | 400 ' + "+" * 42 + "-" * 14,
        " old.md => new.md |   0",
        " yarn.lock        |   ?",
        " 4 files changed, at least 301 insertions(+), 101 deletions(-)",
    ]


@pytest.mark.parametrize("options", ["--color page.html", "--color always", "--color=always"])
def test_colour_on_request(given, options):
    assert "\x1b[31m-old\x1b[m\n" in given(having(EDITED), "diff", *options.split()).stdout


def test_on_a_terminal_controls_show(capsys):
    write_patch([EDITED], Style(is_terminal=True))
    assert capsys.readouterr().out.endswith("+new␛[2J<U+202E>␍\n")
