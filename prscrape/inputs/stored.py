"""Records that prscrape wrote, of this release or an earlier one."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

import msgspec

from prscrape.errors import PrscrapeError
from prscrape.inputs.signed_addresses import unsigned_record
from prscrape.model import Page, PullRequest, Record, json_keys
from prscrape.parts import Path

ADVICE = "Only records with all their keys can be read again, so store them without --fields"
CUT_DOWN = f"holds no page, only some keys of a record. {ADVICE}"

# The keys of the first release. A stored record has at least these, whichever release wrote it.
_RECORD_KEYS = (
    "schemaVersion", "number", "title", "url", "state", "isDraft", "body", "author", "mergedBy", "repository",
    "baseRefName", "headRefName", "headRefOid", "isCrossRepository", "headRepository", "headRepositoryOwner",
    "createdAt", "mergedAt", "closedAt", "mergeCommit", "additions", "deletions", "changedFiles",
    "commitCount", "checkCount", "participantCount", "labels", "milestone", "assignees", "participants",
    "reviewRequests", "closingIssuesReferences", "comments", "reviews", "latestReviews",
    "latestOpinionatedReviews", "reviewDecision", "mergeable", "checksState", "reviewThreads", "commits",
    "files", "statusCheckRollup", "timeline", "trailers", "unattributed", "page",
)  # fmt: skip
_PAGE_KEYS = ("source", "format", "tab", "missing", "partial", "hiddenItems", "warnings")


def is_record(values: dict[str, Any]) -> bool:
    """Another program's rows can have a `schemaVersion` too, but not amid our keys."""
    ours = sum(key in values for key in _RECORD_KEYS)
    return "schemaVersion" in values and ours > len(values) / 2


def are_keys_of_a_record(keys: Iterable[str]) -> bool:
    return set(keys) <= set(PullRequest.__struct_encode_fields__)


def to_record(values: dict[str, Any]) -> PullRequest:
    if values["schemaVersion"] != PullRequest().schema_version:
        raise PrscrapeError(f"a record of schemaVersion {values['schemaVersion']!r}, which is not known")
    try:
        # By way of JSON, so that no string comes through that could not be written again.
        record = msgspec.json.decode(msgspec.json.encode(values), type=PullRequest)
    except ValueError as error:
        _check_keys(values)
        raise PrscrapeError(f"a damaged record: {error}") from error
    _check_keys(values)
    record.page.missing += [key for key in _absent(record, values) if key not in record.page.missing]
    if values["page"].get("hasAllCheckRuns") is None:
        _migrate_checks(record)
    return unsigned_record(record)


def _migrate_checks(record: PullRequest) -> None:
    """Before 0.2.0, checks counted as whole without commit statuses, and also under a merge event."""
    page = record.page
    is_whole = "statusCheckRollup" not in page.missing + page.partial
    if page.tab == "checks":
        page.has_all_check_runs = is_whole
        page.checks_commit = record.commits[0].oid if record.commits else None
    if page.tab != "conversation" or record.state == "MERGED":
        page.partial += ["statusCheckRollup"] if is_whole else []
    if page.tab != "list" and record.checks_state == "SUCCESS" and "statusCheckRollup" in page.partial:
        page.partial.append("checksState")


def _check_keys(values: dict[str, Any]) -> None:
    """A default in place of a key that was cut would say "no labels" where the page had some."""
    lacking = [key for key in _RECORD_KEYS if key not in values]
    if isinstance(page := values.get("page"), dict):
        lacking += [f"page.{key}" for key in _PAGE_KEYS if key not in page]
    if lacking:
        more = f" and {len(lacking) - 3} more keys" if len(lacking) > 3 else ""
        raise PrscrapeError(f"a record without {', '.join(lacking[:3])}{more}. {ADVICE}")


def _absent(part: Record, values: dict[str, Any], prefix: str = "") -> Iterator[Path]:
    """The keys that came after the record was written, as `page.missing` names them."""
    for name, key in json_keys(part):
        value = getattr(part, name)
        if key not in values:
            yield cast(Path, prefix + key)
        elif isinstance(value, Record) and not isinstance(value, Page):
            yield from _absent(value, values[key], f"{prefix}{key}.")
