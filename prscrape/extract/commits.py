"""The pull request's own commits, from whichever tab was saved."""

import msgspec
from msgspec.structs import replace

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.facts import CommitRow, EventSentence
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.values import utc
from prscrape.extract.actors import Actors
from prscrape.extract.branches import Branches
from prscrape.extract.commit_rows import commits_in_timeline, read_commits_tab
from prscrape.extract.notes import Notes
from prscrape.extract.trailers import trailers_in
from prscrape.model import Commit, CommitId, Event
from prscrape.readers.lines import Embedded


class Commits(msgspec.Struct, frozen=True):
    """The commits that a page shows, the head commit's id, and the commits' timeline entries."""

    own: list[Commit]
    foreign: dict[Block, list[Commit]]  # those that only mention the pull request, by the event that says so
    head_oid: str | None
    timeline: list[tuple[int, Event]]  # (line index, event)
    notes: Notes


def read_commits(
    page: ClassifiedPage, embedded: Embedded, actors: Actors, counter: int | None, branches: Branches
) -> Commits:
    """Read the commits from the timeline, the Commits tab, a commit menu or the embedded data.

    `counter` is the number of commits that the header states.
    """
    is_tab = page.tab == "commits"
    rows: list[tuple[int, Commit]] = []
    foreign: dict[Block, list[Commit]] = {}
    if is_tab:
        shown, notes = read_commits_tab(page, actors)
    else:
        rows, foreign = commits_in_timeline(page, actors)
        shown, notes = [commit for _, commit in rows], Notes()
    if named := page.facts(Rule.MENU_COMMIT, CommitRow) or page.facts(Rule.SELECTED_COMMIT, CommitRow):
        shown = [Commit(row.oid, row.subject) for row in named]
    # Embedded data has full ids and whole messages, but is out of date if the page was updated live.
    in_data = embedded.commits if page.tab != "conversation" else []
    is_current = {_short(commit.oid) for commit in shown} <= {_short(commit.oid) for commit in in_data}
    uses_data = bool(in_data) and is_current
    own = [
        replace(
            commit,
            authored_date=utc(commit.authored_date),
            committed_date=utc(commit.committed_date),
            trailers=trailers_in(commit.message_body),
        )
        for commit in (in_data if uses_data else shown)
    ]
    if page.dump.is_cut and not uses_data and (is_tab or not _has_item_after_commits(page)):
        notes.doubt("commits")  # the last message may be short, or not there yet
    head = _head_oid(own, counter, embedded.head_ref_oid, is_data_current=is_current or not in_data)
    if rows and head != embedded.head_ref_oid and _may_be_replaced(page, rows[-1][0], head, branches):
        head = None
    return Commits(own, foreign, head, [(line, _event(commit)) for line, commit in rows], notes)


def _has_item_after_commits(page: ClassifiedPage) -> bool:
    """Decide whether another item or a file follows the last commit, whose message is then whole."""
    rows = page.all(Rule.COMMIT_ID, Rule.MENU_COMMIT)
    return bool(rows) and any(line.role in ("item", "file") for line in page.dump.lines[rows[-1].stop :])


def _head_oid(
    commits: list[Commit], counter: int | None, in_data: str | None, *, is_data_current: bool
) -> str | None:
    """Return the head commit's id, from the embedded data or from the last commit of a whole list."""
    is_last = bool(commits) and _short(in_data) == _short(commits[-1].oid)
    if in_data and (is_last or (len(commits) != counter and is_data_current)):
        return in_data
    return commits[-1].oid if commits and counter == len(commits) else None


def _may_be_replaced(page: ClassifiedPage, last_row: int, head: str | None, branches: Branches) -> bool:
    """Decide whether the last commit listed, `head`, may not be the real head.

    It may not be if the last force-push below it names another commit, or if the dump is cut short and could
    have lost such a push. Until 2020 commits were listed by date, so a pushed one could stand higher up.
    """
    if page.dump.is_cut:
        return True
    events = page.events(EventType.HEAD_REF_FORCE_PUSHED)  # the base's have the same words
    later = (event.fact_as(EventSentence) for event in events if event.start > last_row)
    pushes = [push for push in later if not branches.is_base(push.ref)]
    pushed = pushes[-1].after_commit if pushes else None
    return pushed is not None and _short(pushed) != _short(head)


def _short(oid: str | None) -> str:
    """Return the first seven characters of a commit's id, by which ids are compared."""
    return (oid or "")[:7]


def _event(commit: Commit) -> Event:
    """Return a commit's entry in the timeline."""
    return Event(EventType.COMMIT.value, next(iter(commit.authors), None), commit=CommitId(commit.oid or ""))
