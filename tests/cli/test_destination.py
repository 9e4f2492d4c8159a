import os

import pytest


def test_a_file_gets_what_a_pipe_would(shell, desk):
    assert shell("prscrape explain monday.txt -o out").stdout == ""
    assert (desk / "out").read_text("utf-8") == shell("prscrape explain monday.txt").stdout


def test_a_failed_run_leaves_the_old_file_and_nothing_else(shell, desk):
    (desk / "out").write_text("old")
    before = sorted(os.listdir(desk))
    assert shell("prscrape explain gone.txt -o out").returncode == 1
    assert ((desk / "out").read_text(), sorted(os.listdir(desk))) == ("old", before)


def test_a_link_and_a_mode_are_kept(shell, desk):
    shell("echo old > out; chmod 600 out; ln -s out link; prscrape schema -o link")
    assert (desk / "link").is_symlink()
    assert (desk / "out").read_text("utf-8").startswith("{")
    assert (desk / "out").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "script",
    [
        "prscrape explain monday.txt -o ./monday.txt",
        "prscrape explain -o monday.txt < monday.txt",
        "ln -s monday.txt link; prscrape explain monday.txt -o link",
    ],
)
def test_an_input_is_never_overwritten(shell, desk, script):
    before = (desk / "monday.txt").read_bytes()
    result = shell(script)
    assert (result.returncode, (desk / "monday.txt").read_bytes()) == (2, before)
    assert "would overwrite the input" in result.stderr


def test_devices_and_pipes_are_written_to(shell):
    assert shell("prscrape schema -o /dev/null; test -c /dev/null").returncode == 0
    assert shell("prscrape schema -o >(cat) | cat").stdout.startswith("{")
    assert shell("echo first > log; prscrape schema -o /dev/stdout >> log; cat log").stdout[:7] == "first\n{"


@pytest.mark.parametrize(("path", "cause"), [("gone/out", "no such file"), ("dumps", "is a directory")])
def test_a_file_that_cannot_be_written_is_named(shell, path, cause):
    result = shell(f"prscrape schema -o {path}")
    assert result.returncode == 1
    assert result.stderr.startswith(f"prscrape: {path}: cannot be written: {cause}")


@pytest.mark.parametrize("command", ["view", "list", "threads", "checks", "diff --name-only"])
def test_every_command_keeps_its_results_whatever_the_verdict(shell, desk, command):
    piped, filed = (shell(f"prscrape {command} files.html {option}") for option in ("", "-o out"))
    assert (filed.returncode, (desk / "out").read_text("utf-8")) == (piped.returncode, piped.stdout)


@pytest.mark.parametrize("arguments", ["list gone.txt", "view gone.txt", "list monday.txt -q .[].number[]"])
def test_no_result_replaces_no_file(shell, desk, arguments):
    assert shell(f"echo old > out; prscrape {arguments} -o out").returncode in (1, 2)
    assert (desk / "out").read_text() == "old\n"


def test_in_an_input_folder_only_the_inputs_are_protected(shell):
    assert shell("prscrape list dumps -o dumps/browser-copy-open.txt").returncode == 2
    assert shell("echo old > dumps/all.csv; prscrape list dumps -L 1 -f csv -o dumps/all.csv").returncode == 0


def test_quiet_leaves_only_errors(shell):
    result = shell("prscrape list dumps/classic-hidden-items.html gone.txt --quiet")
    assert result.stderr == "prscrape: gone.txt: no such file or directory\n"
