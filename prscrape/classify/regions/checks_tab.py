"""Classifies the Checks tab: a list of suites and their checks, then the log of the selected one."""

from prscrape.classify import facts
from prscrape.classify.blocks import Block
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome import chrome_at
from prscrape.classify.rules import Rule
from prscrape.classify.wording import TIME, Wording

_CHECK_RESULT = Wording(r"This (?:job|check) (?P<result>[a-z\x20]{1,40})\n")
_TRIGGER = Wording(r"on: \w+\n(?:\d+\n)?")
_LOG_PANE = Wording(
    r"(?P<name>[^\n]++)\n(?P<result>succeeded|failed|cancelled|skipped|Started|completed|timed out)\s"
    rf"(?:(?P<time>{TIME})\s(?:in (?P<duration>(?:\d{{1,5}}[hms]\s){{1,3}}))?)?"
)
_LOG_OPENINGS = ("Set up job", "Job log options", "Search logs")
_BUTTONS = frozenset((
    *_LOG_OPENINGS, "Sign in for the full log view", "Download log archive", "Re-running jobs...",
    "Artifacts", "Re-run jobs", "Re-run all jobs", "Re-run failed jobs", "Re-run all checks", "View raw logs",
    "Loading", "Select commit",
    "Failed to load commit list.",
))  # fmt: skip
_INSIDE_A_SUITE = (Rule.CHECK_SUITE, Rule.CHECK_TRIGGER, Rule.CHECK_NAME, Rule.CHECK_RESULT)
_NOTICES = ("Workflow runs completed with no jobs", "There are no checks for this commit")
# An app's checks stand below its bare name. In plain text, only this list tells that name from a check's.
_APPS = frozenset((
    "Code scanning results", "GitHub Advanced Security", "GitHub Actions", "Azure Pipelines",
    "CircleCI Checks", "Travis CI", "Cirrus CI", "Codecov", "Netlify", "Vercel", "SonarCloud",
    "SonarQubeCloud", "GitGuardian", "Socket Security", "Mergify", "Codacy Production", "Cursor",
    "Microsoft GitHub Policy Service",
))  # fmt: skip


def classify_checks(page: PageText, lines: range) -> list[Block]:
    """Return blocks that cover a Checks tab."""
    return page.cover(lines, _Checks(page, lines).block_at)


class _Checks:
    """A classifier for the tab's lines, which remembers whether the list has ended and the log begun."""

    def __init__(self, page: PageText, lines: range) -> None:
        shown = page.lines[lines.start : lines.stop]
        self._is_marked = any(line.role == "name" for line in shown)
        self._is_linked = not self._is_marked and any(_is_check_link(line.href) for line in shown)
        self._in_list = True

    def block_at(self, page: PageText, line: int, above: list[Block]) -> Block:
        """Return the block that starts at a line, given the blocks above it."""
        role, words = page.lines[line].role, page.words[line]
        if role == "body":  # an app's report
            return page.block(Rule.MARKED_BODY, line)
        if role in ("name", "suite"):
            return page.block(Rule.CHECK_NAME if role == "name" else Rule.CHECK_SUITE, line)
        if match := page.match(_CHECK_RESULT, line):
            return match.block(Rule.CHECK_RESULT, facts.CheckResult(match.text("result") or ""))
        if match := page.match(_TRIGGER, line):
            return match.block(Rule.CHECK_TRIGGER)
        if words in _NOTICES:
            return page.block(Rule.CHECKS_NOTICE, line)
        if words in _BUTTONS:
            self._in_list = self._in_list and words not in _LOG_OPENINGS
            return page.block(Rule.CHECKS_BUTTONS, line)
        if self._in_list and (match := page.match(_LOG_PANE, line)):
            self._in_list = False
            name, result, duration = match.text("name") or "", match.text("result"), match.text("duration")
            return match.block(
                Rule.LOG_PANE, facts.CheckRow(name, result, time=match.moment(), duration=duration)
            )
        if chrome := chrome_at(page, line, in_prose=self._in_list):
            self._in_list = self._in_list and chrome.rule != Rule.FOOTER
            return chrome
        rule = self._unmarked_row(page, line, above) if self._in_list and not self._is_marked else None
        return page.block(rule or Rule.CHECK_LOG, line)

    def _unmarked_row(self, page: PageText, line: int, above: list[Block]) -> Rule | None:
        """Tell a suite from a check without markup: by their links, or else by their words and order."""
        words = page.words[line]
        if self._is_linked:
            if _is_check_link(page.lines[line].href):
                return Rule.CHECK_NAME
            return None if words.isdigit() else Rule.CHECK_SUITE
        if words in _APPS or " on: " in words or page.text.startswith("on: ", page.starts[line + 1]):
            return Rule.CHECK_SUITE
        if words.isdigit() and above and " on: " in above[-1].text:  # how many annotations the run has
            return Rule.CHECK_TRIGGER
        return Rule.CHECK_NAME if above and above[-1].rule in _INSIDE_A_SUITE else None


def _is_check_link(href: str) -> bool:
    return "/job/" in href or "/jobs/" in href or "check_run_id=" in href
