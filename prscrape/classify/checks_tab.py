"""The Checks tab: a list of suites and their checks, then the log of the selected one."""

from prscrape.classify.chrome import chrome_at
from prscrape.classify.tape import Block, Tape
from prscrape.classify.wording import Wording

_CHECK_RESULT = Wording(r"This (?:job|check) (?P<result>[a-z\x20]{1,40})\n")
_TRIGGER = Wording(r"on: \w+\n(?:\d+\n)?")
_LOG_PANE = Wording(
    r"(?P<name>[^\n]++)\n(?P<result>succeeded|failed|cancelled|skipped|Started|completed|timed out)\s"
)
_LOG_OPENINGS = ("Set up job", "Job log options", "Search logs")
_BUTTONS = frozenset((
    *_LOG_OPENINGS, "Sign in for the full log view", "Download log archive", "Re-running jobs...",
    "Artifacts", "Re-run jobs", "Re-run all jobs", "Re-run failed jobs", "Re-run all checks", "View raw logs",
    "Loading", "Workflow runs completed with no jobs", "There are no checks for this commit", "Select commit",
    "Failed to load commit list.",
))  # fmt: skip
# Apps head their checks with a bare name, which plain text cannot otherwise tell from a check's.
_APPS = frozenset((
    "Code scanning results", "GitHub Advanced Security", "GitHub Actions", "Azure Pipelines",
    "CircleCI Checks", "Travis CI", "Cirrus CI", "Codecov", "Netlify", "Vercel", "SonarCloud",
    "SonarQubeCloud", "GitGuardian", "Socket Security", "Mergify", "Codacy Production", "Cursor",
    "Microsoft GitHub Policy Service",
))  # fmt: skip


def classify_checks(tape: Tape, lines: range) -> list[Block]:
    return tape.cover(lines, _Checks(tape, lines).block_at)


class _Checks:
    def __init__(self, tape: Tape, lines: range) -> None:
        shown = tape.lines[lines.start : lines.stop]
        self._is_marked = any(line.role == "name" for line in shown)
        self._is_linked = not self._is_marked and any(_is_check_link(line.href) for line in shown)
        self._in_list = True

    def block_at(self, tape: Tape, line: int, above: list[Block]) -> Block:
        role, words = tape.lines[line].role, tape.words[line]
        if role == "body":  # an app's report
            return tape.span("written", "marked-body", line, line + 1)
        if role in ("name", "suite"):
            return tape.span("check", f"check-{role}", line, line + 1)
        if match := tape.match(_CHECK_RESULT, line):
            return tape.block("check", "check-result", match)
        if match := tape.match(_TRIGGER, line):
            return tape.block("chrome", "check-trigger", match)
        if words in _BUTTONS:
            self._in_list = self._in_list and words not in _LOG_OPENINGS
            return tape.span("chrome", "checks-buttons", line, line + 1)
        if self._in_list and (match := tape.match(_LOG_PANE, line)):
            self._in_list = False
            return tape.block("check", "log-pane", match)
        if chrome := chrome_at(tape, line, in_prose=self._in_list):
            self._in_list = self._in_list and chrome.rule != "footer"
            return chrome
        rule = self._unmarked_row(tape, line, above) if self._in_list and not self._is_marked else None
        return tape.span("check" if rule else "chrome", rule or "check-log", line, line + 1)

    def _unmarked_row(self, tape: Tape, line: int, above: list[Block]) -> str | None:
        words = tape.words[line]
        if self._is_linked:
            if _is_check_link(tape.lines[line].href):
                return "check-name"
            return None if words.isdigit() else "check-suite"
        if words in _APPS or " on: " in words or tape.text.startswith("on: ", tape.starts[line + 1]):
            return "check-suite"
        follows_suite = above and above[-1].rule in (
            "check-suite",
            "check-trigger",
            "check-name",
            "check-result",
        )
        return "check-name" if follows_suite else None


def _is_check_link(href: str) -> bool:
    return "/job/" in href or "/jobs/" in href or "check_run_id=" in href
