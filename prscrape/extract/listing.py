"""The rows of a list of pull requests: a record each."""

from collections.abc import Iterator
from copy import deepcopy

from prscrape.classify.tape import Block
from prscrape.extract.draft import Draft
from prscrape.extract.gaps import state_gaps
from prscrape.extract.identity import set_address
from prscrape.extract.labels import marked_labels
from prscrape.extract.repository import extract_repository, name_repository
from prscrape.extract.values import moment
from prscrape.model import PullRequest, ReviewDecision, State

_DECISIONS: dict[str, ReviewDecision] = {
    "Approved": "APPROVED",
    "Changes requested": "CHANGES_REQUESTED",
    "Review required": "REVIEW_REQUIRED",
}
_STATES: dict[str | None, State] = {"open": "OPEN", "draft": "OPEN", "closed": "CLOSED", "merged": "MERGED"}


def extract_rows(draft: Draft) -> Iterator[PullRequest]:
    extract_repository(draft)
    if draft.page.title.startswith("Pull requests · ") and "/" in (name := draft.page.title.split(" · ")[1]):
        name_repository(draft, name)
    repository, page = draft.record.repository, draft.record.page
    rows = list(_rows(draft.page.blocks))
    # A React list has its rows only as embedded data.
    for row in rows or draft.page.dump.embedded.rows:
        record = draft.record = row if isinstance(row, PullRequest) else PullRequest()
        record.repository, record.page, draft.shown = deepcopy(repository), deepcopy(page), set()
        if isinstance(row, list):
            _read_row(draft, row)
        set_address(draft)
        state_gaps(draft)
        yield record


def _rows(blocks: list[Block]) -> Iterator[list[Block]]:
    """A row's blocks: its icon, title, labels, byline and the notes after that."""
    row: list[Block] = []
    for block in blocks:
        if block.rule in ("item", "row-title", "row-byline") and any(b.rule == "row-byline" for b in row[:4]):
            yield row
            row = []
        if block.rule == "item":
            row = []
        if block.kind == "row" or block.rule == "item":
            row.append(block)
    if any(block.rule == "row-byline" for block in row):
        yield row


def _read_row(draft: Draft, row: list[Block]) -> None:
    record = draft.record
    parts = {block.rule: block for block in row}
    byline, title = parts["row-byline"], parts.get("row-title")
    record.number = int(byline.get("number") or 0)
    login = byline.get("login") or byline.get("ended_login") or ""
    record.author = draft.actor(login + "[bot]" * bool(byline.get("bot") or byline.get("ended_bot")))
    icon = parts["item"].lines[0].title.lower().partition(" ")[0] if "item" in parts else None
    record.state = _STATES.get(icon) or _STATES[byline.get("state") or "open"]
    record.created_at, record.closed_at = moment(byline).at, moment(byline, "ended").at
    record.merged_at = record.closed_at if record.state == "MERGED" else None
    notes = " ".join([byline.get("notes") or "", *(block.text for block in row if block.rule == "row-note")])
    record.review_decision = next((decision for note, decision in _DECISIONS.items() if note in notes), None)
    if "Draft" in notes or icon == "draft":
        record.is_draft = True
    elif icon == "open" or record.state == "MERGED":
        record.is_draft = False
    if title:
        _read_title(draft, title, parts.get("row-labels"))


def _read_title(draft: Draft, title: Block, labels: Block | None) -> None:
    record, line = draft.record, title.lines[0]
    record.title = title.text
    if line.role == "title" or line.href:
        record.labels = marked_labels([line for line in labels.lines if line.role] if labels else [])
        draft.shown.add("labels")
        # A search across repositories names each row's own.
        *_, owner, name, kind, _ = ["", "", "", "", *line.href.split("/")]
        if kind == "pull" and owner and owner != "..":
            name_repository(draft, f"{owner}/{name}")
    else:
        # Plain text runs a title and its labels together.
        draft.doubt("title", *(["labels", "state"] if record.page.format == "html" else []))
        if record.page.format == "html":
            draft.warn("unknown-markup", "unknown markup, so read from the wording alone: list rows")
        record.unattributed = [labels.text] if labels else []
