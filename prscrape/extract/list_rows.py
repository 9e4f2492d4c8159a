"""The rows of a list of pull requests: a record each."""

from collections.abc import Iterator

from msgspec.structs import replace

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.facts import RepositoryName, RowByline
from prscrape.classify.rules import Rule
from prscrape.errors import PrscrapeError
from prscrape.extract import check_results
from prscrape.extract.actors import Actors
from prscrape.extract.labels import marked_labels
from prscrape.extract.links import links_of
from prscrape.extract.notes import Notes, joined
from prscrape.extract.outcome import is_closed
from prscrape.extract.repository import read_repository
from prscrape.model import Label, Milestone, PullRequest, ReviewDecision, State
from prscrape.parts import ALL_PATHS
from prscrape.readers.marks import RowMarks

_DECISIONS: dict[str, ReviewDecision] = {
    "Approved": "APPROVED",
    "Changes requested": "CHANGES_REQUESTED",
    "Review required": "REVIEW_REQUIRED",
}
_STATES: dict[str | None, State] = {"open": "OPEN", "draft": "OPEN", "closed": "CLOSED", "merged": "MERGED"}


def read_rows(page: ClassifiedPage) -> Iterator[tuple[PullRequest, Notes]]:
    actors, listed = Actors(page), _listed_repository(page)
    rows = [(*_read_row(page, row, actors), _linked_repository(row) or listed) for row in _rows(page.blocks)]
    # A React list has its rows only as embedded data.
    if page.dump.is_cut and not page.dump.embedded.rows:
        if not rows:
            raise PrscrapeError("a list of pull requests that breaks off before its first row")
        # This row may be short, and others are missing below it. So no `--require` passes on the list.
        rows[-1][1].doubt(*ALL_PATHS)
    for record, notes, name in rows or [(row, Notes(), listed) for row in page.dump.embedded.rows]:
        repository, repository_notes = read_repository(page, name)
        url = links_of(page.dump, name, record.number).pull_request
        yield (
            replace(record, repository=repository, url=url, closed=is_closed(record.state)),
            joined((repository_notes, notes)),
        )


def _listed_repository(page: ClassifiedPage) -> str | None:
    if page.title.startswith("Pull requests · ") and "/" in (name := page.title.split(" · ")[1]):
        return name
    heading = page.fact(Rule.REPOSITORY_NAME, RepositoryName)
    return heading.name_with_owner if heading else None


def _linked_repository(row: list[Block]) -> str | None:
    """A search across repositories names each row's own."""
    href = next((block.first_line.href for block in row if block.rule is Rule.ROW_TITLE), "")
    *_, owner, name, kind, _ = ["", "", "", "", *href.split("/")]
    return f"{owner}/{name}" if kind == "pull" and owner not in ("", "..") else None


def _rows(blocks: list[Block]) -> Iterator[list[Block]]:
    """A row's blocks: its icon, title, labels, byline and the notes after that."""
    row: list[Block] = []
    for block in blocks:
        if block.rule in (Rule.ITEM, Rule.ROW_TITLE, Rule.ROW_BYLINE) and _has_byline(row):
            yield row
            row = []
        if block.rule is Rule.ITEM:
            row = [block]
        elif block.rule.kind == "row" or block.rule is Rule.ROW_COMMENTS:
            row.append(block)
    if _has_byline(row):
        yield row


def _has_byline(row: list[Block]) -> bool:
    return any(block.rule is Rule.ROW_BYLINE for block in row)


def _read_row(page: ClassifiedPage, row: list[Block], actors: Actors) -> tuple[PullRequest, Notes]:
    parts = {block.rule: block for block in row}
    byline, title = parts[Rule.ROW_BYLINE].fact_as(RowByline), parts.get(Rule.ROW_TITLE)
    marks = parts[Rule.ITEM].first_line.marks if Rule.ITEM in parts else None
    marks = marks if isinstance(marks, RowMarks) else None
    icon = marks.state if marks else None
    state = _STATES.get(icon) or _STATES[byline.outcome or "open"]
    remarks = " ".join([byline.notes, *(block.text for block in row if block.rule is Rule.ROW_NOTE)])
    is_draft = "Draft" in remarks or icon == "draft"
    closed_at = byline.time.at if byline.outcome else None
    labels, notes = _labels(page, title, parts.get(Rule.ROW_LABELS)) if title else ([], Notes())
    notes.shown += ["assignees", "milestone"] if marks else []
    assignees = (block.first_line for block in row if block.rule is Rule.ROW_ASSIGNEE)
    comments = int(parts[Rule.ROW_COMMENTS].text[:9]) if Rule.ROW_COMMENTS in parts else None
    record = PullRequest(
        number=byline.number,
        title=title.text if title else None,
        state=state,
        is_draft=is_draft if is_draft or icon == "open" or state == "MERGED" else None,
        author=actors.of(byline.author),
        created_at=None if byline.outcome else byline.time.at,
        closed_at=closed_at,
        merged_at=closed_at if state == "MERGED" else None,
        labels=labels,
        review_decision=next((decision for words, decision in _DECISIONS.items() if words in remarks), None),
        unattributed=notes.unattributed,
        assignees=[actors.named(avatar.text, "") for avatar in assignees],
        milestone=Milestone(parts[Rule.ROW_MILESTONE].text) if Rule.ROW_MILESTONE in parts else None,
        checks_state=check_results.STATES.get(marks.checks) if marks else None,
        total_comments_count=marks.comment_count if marks else comments,
    )
    return record, notes


def _labels(page: ClassifiedPage, title: Block, labels: Block | None) -> tuple[list[Label], Notes]:
    if title.first_line.role == "title" or title.first_line.href:
        return marked_labels([line for line in labels.lines if line.role] if labels else []), Notes(
            shown=["labels"]
        )
    # Plain text runs a title and its labels together.
    notes = Notes(partial=["title"], unattributed=[labels.text] if labels else [])
    if page.dump.format == "html":
        notes.doubt("labels", "state")
        notes.warn("unknown-markup", "unknown markup, so read from the wording alone: list rows")
    return [], notes
