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
