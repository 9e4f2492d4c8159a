"""The rows of a list of pull requests, each read into a record."""

from collections.abc import Iterator

from msgspec.structs import replace

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.facts import RepositoryName, RowByline
from prscrape.classify.regions.list_page import ends_inside_a_byline, says_it_is_empty, unread_rows
from prscrape.classify.rules import Rule
from prscrape.classify.values import utc
from prscrape.classify.wording import LOGIN, REPOSITORY_NAME, Wording
from prscrape.errors import PrscrapeError
from prscrape.extract import check_results
from prscrape.extract.actors import Actors
from prscrape.extract.labels import marked_labels
from prscrape.extract.links import links_of
from prscrape.extract.notes import Notes, joined
from prscrape.extract.outcome import is_closed
from prscrape.extract.repository import read_repository
from prscrape.model import Label, Milestone, PullRequest, State
from prscrape.parts import ALL_PATHS
from prscrape.readers.marks import DECISIONS, RowMarks

_STATES: dict[str | None, State] = {"open": "OPEN", "draft": "OPEN", "closed": "CLOSED", "merged": "MERGED"}
_UNREADABLE = "a list of pull requests whose rows cannot be read"
_NAME = rf"(?P<repository>{LOGIN}/{REPOSITORY_NAME})"
_TITLE_OF_A_LIST = Wording(rf"^(?:#+\x20)?Pull [Rr]equests(?:\x20·|:) {_NAME}")
_QUERY_FOR_OPEN = Wording(r"^is:pr (?:is|state):open\b|^is:open is:pr\b")
_LINES_TO_THE_QUERY = 400
_ADDRESS_OF_A_LIST = Wording(rf"(?:https?://[^/]++)?/{_NAME}/pulls?\b")


def read_rows(page: ClassifiedPage) -> Iterator[tuple[PullRequest, Notes]]:
    """Yield a record and its notes for each row. Raise `PrscrapeError` if none can be read.

    A list that says it is empty yields nothing.
    """
    actors, listed, data = Actors(page), _listed_repository(page), page.dump.embedded.rows
    rows = [(*_read_row(page, row, actors), _linked_repository(row) or listed) for row in _rows(page.blocks)]
    if rows and _breaks_off(page):
        # The last row may be cut, and rows below it are missing. This makes every `--require` fail.
        rows[-1][1].doubt(*ALL_PATHS)
    # The data may be left over from an earlier list, so it gives rows only if the page has drawn none.
    rows = rows or [
        (_in_utc(row), Notes(shown=["labels"]), _repository_in(row.url) or listed) for row in data
    ]
    if not rows:
        _refuse_unless_empty(page)
    by_name = {(_repository_in(row.url) or listed, row.number): row for row in data}
    for record, notes, name in rows:
        repository, repository_notes = read_repository(page, name)
        url = links_of(page.dump, name, record.number).pull_request
        if known := by_name.get((name, record.number)):
            _add_embedded_data(record, _in_utc(known))
        yield (
            replace(record, repository=repository, url=url, closed=is_closed(record.state)),
            joined((repository_notes, notes)),
        )


def unread_rows_error(page: ClassifiedPage, read: int) -> PrscrapeError | None:
    """Return an error if the list has more rows than the `read` ones, or else None."""
    bylines, in_data = page.all(Rule.ROW_BYLINE), page.dump.embedded.row_count or 0
    unread = unread_rows(page.text, bylines) if bylines or not read else 0
    if not bylines:
        unread = max(unread, in_data - read)
    if _breaks_off(page):  # the unfinished last row is already reported, by marking the row above as partial
        unread -= 1
    if unread < 1:
        return None
    return PrscrapeError(f"{_UNREADABLE} ({unread:,} of {unread + read:,})")


def _breaks_off(page: ClassifiedPage) -> bool:
    """Decide whether the dump ends in the middle of its markup or of a row's byline."""
    bylines = page.all(Rule.ROW_BYLINE)
    return page.dump.is_cut or ends_inside_a_byline(page.text, bylines[-1].stop if bylines else 0)


def _refuse_unless_empty(page: ClassifiedPage) -> None:
    """Raise `PrscrapeError` for a list that gave no rows, unless the page shows that it is empty."""
    if _breaks_off(page):
        raise PrscrapeError("a list of pull requests that breaks off before its first row")
    if error := unread_rows_error(page, 0):
        raise error
    if page.dump.embedded.row_count != 0 and not page.dump.is_blank and not says_it_is_empty(page.text):
        raise PrscrapeError(f"{_UNREADABLE}, or were not loaded")


def _in_utc(row: PullRequest) -> PullRequest:
    return replace(
        row, created_at=utc(row.created_at), merged_at=utc(row.merged_at), closed_at=utc(row.closed_at)
    )


def _add_embedded_data(row: PullRequest, data: PullRequest) -> None:
    """Add to a row the values that only the embedded data has."""
    row.id, row.full_database_id = data.id, data.full_database_id
    row.created_at = row.created_at or data.created_at
    if row.author and data.author and row.author.login == data.author.login:
        row.author.is_bot |= data.author.is_bot
    if row.state in (None, data.state):
        row.state, row.head_ref_oid = data.state, data.head_ref_oid
        row.merged_at, row.closed_at = row.merged_at or data.merged_at, row.closed_at or data.closed_at
        row.is_draft = data.is_draft if row.is_draft is None else row.is_draft
    described = {label.name: label for label in data.labels}
    row.labels = [described.get(label.name, label) for label in row.labels]


def _listed_repository(page: ClassifiedPage) -> str | None:
    """Return the repository that the list belongs to, from its title, heading or address."""
    if title := _TITLE_OF_A_LIST.regex.match(page.title):
        return title["repository"]
    if heading := page.fact(Rule.REPOSITORY_NAME, RepositoryName):
        return heading.name_with_owner
    first_row = next((title.start for title in page.all(Rule.ROW_TITLE)), len(page.text))
    if above := page.text.search(_TITLE_OF_A_LIST, 0, first_row):
        return above.text("repository")
    return _repository_in(page.dump.url) if "/pulls" in page.dump.url else None


def _repository_in(address: str | None) -> str | None:
    found = _ADDRESS_OF_A_LIST.regex.match(address or "")
    return found and found["repository"]


def _linked_repository(row: list[Block]) -> str | None:
    """Return the repository in a row's link. In a search across repositories, each row has its own."""
    href = next((block.first_line.href for block in row if block.rule is Rule.ROW_TITLE), "")
    *_, owner, name, kind, _ = ["", "", "", "", *href.split("/")]
    return f"{owner}/{name}" if kind == "pull" and owner not in ("", "..") else None


def _rows(blocks: list[Block]) -> Iterator[list[Block]]:
    """Yield each row's blocks: its icon, title, labels, byline and the notes after that."""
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
    """Build the record of one row. The caller adds its repository and address."""
    parts = {block.rule: block for block in row}
    byline, title = parts[Rule.ROW_BYLINE].fact_as(RowByline), parts.get(Rule.ROW_TITLE)
    marks = parts[Rule.ITEM].first_line.marks if Rule.ITEM in parts else None
    marks = marks if isinstance(marks, RowMarks) else None
    icon = marks.state if marks else None
    state = _STATES.get(icon) or _state_in_words(page, byline)
    remarks = " ".join([byline.notes, *(block.text for block in row if block.rule is Rule.ROW_NOTE)])
    is_draft = "Draft" in remarks or icon == "draft"
    closed_at = byline.time.at if byline.outcome else None
    labels, notes = _labels(page, byline, title, parts.get(Rule.ROW_LABELS)) if title else ([], Notes())
    if marks and not byline.is_react:
        notes.shown += ["assignees", "milestone"]
    if marks and marks.ends_the_page:
        notes.doubt("assignees", "milestone", "totalCommentsCount")
        if byline.author is None:  # the labels stand above the byline
            notes.doubt("title", "labels")
    decision = next((decision for words, decision in DECISIONS.items() if words in remarks), None)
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
        review_decision=decision or (marks.review_decision if marks else None),
        unattributed=notes.unattributed,
        assignees=[actors.named(avatar.text, "") for avatar in assignees],
        milestone=Milestone(parts[Rule.ROW_MILESTONE].text) if Rule.ROW_MILESTONE in parts else None,
        checks_state=check_results.STATES.get(marks.checks) if marks else None,
        total_comments_count=marks.comment_count if marks else comments,
    )
    return record, notes


def _state_in_words(page: ClassifiedPage, byline: RowByline) -> State | None:
    """Return a row's state from its byline, for a row without an icon.

    On the classic list "opened" means open. On the React list that is trusted only if the query says
    `is:open`.
    """
    if byline.outcome is None and byline.is_react:
        return "OPEN" if page.text.search(_QUERY_FOR_OPEN, 0, _LINES_TO_THE_QUERY) else None
    return _STATES[byline.outcome or "open"]


def _labels(
    page: ClassifiedPage, byline: RowByline, title: Block, labels: Block | None
) -> tuple[list[Label], Notes]:
    """Return a row's labels, and note if they cannot be told apart from its title."""
    lines = labels.lines if labels else []
    is_title_marked = title.first_line.role == "title" or bool(title.first_line.href)
    if byline.is_react and page.dump.format != "html":
        # Each label is a line of plain text. So is a label's description, or a title's inline code.
        names = [Label(line.text) for line in lines]
        return names, Notes() if is_title_marked else Notes(partial=["title"])
    if is_title_marked:
        return marked_labels([line for line in lines if line.role]), Notes(shown=["labels"])
    # Plain text runs a title and its labels together.
    notes = Notes(partial=["title"], unattributed=[labels.text] if labels else [])
    if page.dump.format == "html":
        notes.doubt("labels", "state")
        notes.warn("unknown-markup", "unknown markup, so read from the wording alone: list rows")
    return [], notes
