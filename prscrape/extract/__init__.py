"""Stage 4: turn a page's blocks into a record. Extractors return values, and `_assemble` combines them."""

from collections.abc import Iterator
from operator import itemgetter

import msgspec

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import InSection
from prscrape.classify.rules import Rule
from prscrape.classify.values import most_exact
from prscrape.extract.actors import Actors
from prscrape.extract.branches import branches_in_header, with_timeline
from prscrape.extract.check_results import read_checks
from prscrape.extract.commits import read_commits
from prscrape.extract.conversation import read_conversation
from prscrape.extract.events import EventReader
from prscrape.extract.files import read_files
from prscrape.extract.header import read_header
from prscrape.extract.identity import read_identity
from prscrape.extract.notes import Notes, joined
from prscrape.extract.outcome import is_closed, read_outcome
from prscrape.extract.repository import read_repository
from prscrape.extract.sidebar import read_sidebar
from prscrape.extract.trailers import count_trailers
from prscrape.extract.verdicts import latest_opinionated_reviews, latest_reviews, unanswered_requests
from prscrape.model import PullRequest

_BELOW_THE_TIMELINE = (
    Rule.MERGE_BOX,
    Rule.SIGN_IN_PROMPT,
    Rule.COMMENT_BOX,
    Rule.SUGGESTION_NOTICES,
    Rule.FOOTER,
)


class Extraction(msgspec.Struct, frozen=True):
    """A record before the audit, with the extractors' notes. The audit fills in its `page`."""

    record: PullRequest
    notes: Notes
    starts_at_the_top: bool = False  # of the timeline
    reaches_the_end: bool = False
    checks_commit: str | None = None


def extract(page: ClassifiedPage) -> Iterator[Extraction]:
    """Yield the page's record, or one record for each row of a list."""
    if page.tab == "list":
        from prscrape.extract.list_rows import read_rows

        yield from (Extraction(record, notes) for record, notes in read_rows(page))
    else:
        yield _assemble(page)


def _assemble(page: ClassifiedPage) -> Extraction:
    """Run every extractor on a pull request's page, and build the record from their results."""
    actors, identity = Actors(page), read_identity(page)
    links, embedded = identity.links, identity.embedded
    repository, repository_notes = read_repository(page, identity.repository)
    header, in_header = read_header(page, identity, actors), branches_in_header(page, identity)
    files, file_notes = read_files(page, embedded, header.changed_files)
    conversation = read_conversation(page, identity, actors, header.author)
    sidebar = read_sidebar(page, actors, links, conversation)
    commits = read_commits(page, embedded, actors, header.commit_count, in_header)
    checks = read_checks(page, links, header.check_count, commits.head_oid)
    events = EventReader(page.dialect, actors, links, in_header, sidebar.labels, commits.foreign).read(page)

    items = sorted(conversation.timeline + events + commits.timeline, key=itemgetter(0))
    timeline = [event for _, event in items]
    reaches_the_end = _reaches_end_of_timeline(page, items[-1][0] if items else 0)
    outcome = read_outcome(page, header, timeline, is_to_the_end=reaches_the_end)
    branches = with_timeline(in_header, page, identity.repository)
    author = header.author or conversation.author
    asked = list(sidebar.review_requests)
    if "reviewRequests" not in sidebar.notes.shown:
        asked += unanswered_requests(timeline)
    notes = joined((
        repository_notes, identity.notes, header.notes, file_notes, conversation.notes, sidebar.notes,
        commits.notes, checks.notes,
    ))  # fmt: skip
    messages = [commit.message_body for commit in commits.own]
    if page.lacks_bylines:  # an article extractor leaves commit messages without their commits
        messages += notes.unattributed

    record = PullRequest(
        number=identity.number,
        title=identity.title,
        url=links.pull_request,
        state=outcome.state,
        is_draft=outcome.is_draft,
        body=conversation.body,
        author=author,
        merged_by=outcome.merged_by,
        repository=repository,
        base_ref_name=branches.base,
        head_ref_name=branches.head,
        head_ref_oid=commits.head_oid,
        is_cross_repository=branches.is_cross_repository,
        head_repository=branches.head_repository,
        head_repository_owner=branches.head_repository_owner,
        created_at=most_exact(header.created_at, conversation.created_at),
        merged_at=outcome.merged_at,
        closed_at=outcome.closed_at,
        merge_commit=outcome.merge_commit,
        additions=header.additions,
        deletions=header.deletions,
        changed_files=header.changed_files,
        commit_count=header.commit_count,
        check_count=header.check_count,
        participant_count=sidebar.participant_count,
        labels=sidebar.labels,
        milestone=sidebar.milestone,
        assignees=sidebar.assignees,
        participants=sidebar.participants,
        review_requests=sidebar.review_requests,
        closing_issues_references=sidebar.closing_issues,
        comments=conversation.comments,
        reviews=conversation.reviews,
        latest_reviews=latest_reviews(conversation.reviews, author, asked),
        latest_opinionated_reviews=latest_opinionated_reviews(conversation.reviews),
        review_decision=checks.review_decision,
        mergeable=checks.mergeable,
        checks_state=checks.state,
        review_threads=conversation.threads,
        commits=commits.own,
        files=files,
        status_check_rollup=checks.rows,
        timeline=timeline,
        trailers=count_trailers(messages),
        unattributed=notes.unattributed,
        closed=is_closed(outcome.state),
        base_ref_oid=embedded.base_ref_oid,
        id=identity.node_id,
        full_database_id=identity.database_id,
        reaction_groups=conversation.reactions,
        is_in_merge_queue=header.is_in_merge_queue if outcome.state in (None, "OPEN") else False,
        total_comments_count=header.comment_count,
    )
    return Extraction(record, notes, conversation.starts_at_the_top, reaches_the_end, checks.commit)


def _reaches_end_of_timeline(page: ClassifiedPage, last_item: int) -> bool:
    """Decide whether the dump reaches the merge box, sidebar or footer below the timeline's last item."""
    if bylines := page.all(Rule.COMMENT_BYLINE):  # the first is the description's, which is no item
        last_item = max(last_item, bylines[0].start)
    headings = page.all(Rule.SIDEBAR_HEADING)
    sidebar = (block for block in headings if block.first_line.region or block.fact == InSection("assignees"))
    return any(block.start > last_item for block in (*page.all(*_BELOW_THE_TIMELINE), *sidebar))
