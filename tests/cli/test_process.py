"""The command as a process: terminals, locales, pipes, signals and start-up."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

pty = pytest.importorskip("pty")
COMMAND = [sys.executable, "-m", "prscrape"]


@pytest.fixture
def on_terminal(desk):
    def run(*arguments, typed=b""):
        ours, theirs = pty.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        variables = {**os.environ, "TERM": "xterm", "COLUMNS": "100", "NO_COLOR": ""}
        with subprocess.Popen([*COMMAND, *arguments], cwd=desk, env=variables, **streams) as process:
            os.close(theirs)
            os.write(ours, typed)
            shown = b""
            with suppress(OSError):  # Linux's way to say that the other end has closed
                while chunk := os.read(ours, 65536):
                    shown += chunk
        os.close(ours)
        return process.returncode, shown.decode()

    return run


@pytest.mark.parametrize("arguments", [[], ["view"], ["list"], ["threads"], ["diff"], ["clean"], ["explain"]])
def test_with_nothing_piped_in_help_is_shown(on_terminal, arguments):
    code, shown = on_terminal(*arguments)
    assert code == 2
    assert shown.startswith("Usage: prscrape")


def test_a_dash_waits_for_a_paste(on_terminal, desk):
    code, shown = on_terminal("-", "-q", ".number", typed=(desk / "monday.txt").read_bytes() + b"\x04")
    assert (code, shown.endswith("231\r\n"), "paste the page" in shown) == (0, True, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other terminals take no long line at all")
def test_a_pasted_line_that_the_terminal_cut_is_refused(on_terminal):
    code, shown = on_terminal("-", typed=b"x" * 5000 + b"\n\x04")
    assert (code, "the terminal cut a long line" in shown) == (1, True)


@pytest.mark.parametrize(
    ("command", "expected"), [("view", "\x1b[1;32mOpen"), ("list", "TITLE"), ("explain", "RULE")]
)
def test_a_terminal_gets_a_view_unless_json_is_asked_for(on_terminal, command, expected):
    assert expected in on_terminal(command, "monday.txt")[1]
    assert on_terminal(command, "monday.txt", "--json")[1].startswith(("{", "["))


@pytest.mark.parametrize("command", ["view", "list", "clean", "explain"])
def test_a_pages_escape_sequences_never_reach_the_terminal(on_terminal, desk, command):
    page = (desk / "monday.txt").read_text("utf-8").replace("map tiles", "\x1b]0;x\x07\x1b[2J")
    (desk / "odd.txt").write_text(page, "utf-8")
    code, shown = on_terminal(command, "odd.txt")
    assert code == 0
    assert not any(sequence in shown for sequence in ("\x1b]", "\x07", "\x1b[2J"))


def test_json_in_a_pipe_is_never_coloured_or_wrapped(shell):
    printed = shell("prscrape pr.html", FORCE_COLOR="1", COLUMNS="20").stdout
    assert json.loads(printed)["number"] == 412
    assert printed.count("\n") == 1


@pytest.mark.parametrize("format", ["table", "json", "csv", "markdown"])
@pytest.mark.parametrize(
    "locale", [{"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, {"PYTHONIOENCODING": "cp1252"}]
)
def test_output_is_utf8_under_any_locale(shell, format, locale):
    assert "🌏 日本語" in shell(f"prscrape dumps/classic-hidden-items.html -f {format}", **locale).stdout


@pytest.mark.parametrize(
    "arguments", ["schema", "clean monday.txt", "list monday.txt", "monday.txt -f table"]
)
def test_a_closed_pipe_ends_quietly(desk, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, *arguments.split()], cwd=desk, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    "arguments",
    [
        *("schema", "--version", "--help", "list --help", "monday.txt", "list monday.txt -f table"),
        *("threads monday.txt -f md", "checks checks.html", "diff files.html --stat", "clean monday.txt"),
    ],
)
def test_a_full_disk_is_an_error_not_a_traceback(shell, arguments):
    result = shell(f"prscrape {arguments} > /dev/full")
    assert result.returncode == 1
    assert result.stderr.endswith("prscrape: cannot go on: No space left on device\n")
    assert "Traceback" not in result.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_messages_that_cannot_be_written_cost_no_record(shell):
    result = shell("prscrape list dumps/classic-hidden-items.html monday.txt -q length 2> /dev/full")
    assert (result.returncode, result.stdout) == (0, "2\n")
    assert shell("prscrape view --nonsense 2> /dev/full").returncode == 2


def test_ctrl_c_ends_quietly(desk):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*COMMAND, "list", "gone.txt", "-"],
        cwd=desk,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's `&` switches it off
        **pipes,
    ) as process:
        assert b"gone.txt" in process.stderr.readline()  # so it has started, and now waits for stdin
        process.send_signal(signal.SIGINT)
        assert (process.wait(timeout=60), process.stderr.read()) == (130, b"")


def test_json_from_a_text_dump_imports_nothing_heavy(shell):
    result = shell("prscrape view --json monday.txt", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"prscrape.cli.list_command", "prscrape.cli.clean", "prscrape.query.check_verdict"}
    assert not imported & {"bs4", "csv", "jq", "lxml", "multiprocessing", "pydantic", "rich", "urllib3"}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("li", "list"),
        ("list --me", "--merge"),
        ("pr.html --no", "--no-bots"),
        ("view --fields number,tit", "number,title"),
        ("view --require labels.co", "labels.color"),
        ("view --json number,tit", "number,title"),
        ("checks --fields bu", "bucket"),
    ],
)
def test_shell_completion(shell, typed, offered):
    words = {"COMP_WORDS": f"prscrape {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert shell("prscrape", _PRSCRAPE_COMPLETE="complete_bash", **words).stdout.split() == [offered]


def test_a_closed_stream_gives_no_traceback(shell):
    assert shell("prscrape monday.txt -q .number 2>&-").stdout == "231\n"
    result = shell("prscrape monday.txt >&-")
    assert (result.returncode, result.stderr) == (1, "prscrape: cannot go on: standard output is closed\n")
