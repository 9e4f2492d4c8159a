"""Open a record that prscrape stored, with this release or an earlier one.

The model imports this module, so the record's class comes in as an argument.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import msgspec

from prscrape.errors import PrscrapeError
from prscrape.parts import PARTS, TIMELINE, Path, paths_of
from prscrape.signed_addresses import unsigned_record

_Record = TypeVar("_Record", bound=msgspec.Struct)

SCHEMA_VERSION = 1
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
    """Decide whether a JSON object is one of prscrape's records.

    Another program's rows can have a `schemaVersion` too, so most of the keys must also be a record's.
    """
    ours = sum(key in values for key in _RECORD_KEYS)
    return "schemaVersion" in values and ours > len(values) / 2


def are_keys_of(keys: Iterable[str], record_class: type[msgspec.Struct]) -> bool:
    """Decide whether all of these keys are JSON keys of the class."""
    return set(keys) <= set(record_class.__struct_encode_fields__)


def to_record(values: dict[str, Any], record_class: type[_Record]) -> _Record:
    """Convert stored JSON values to a record, and bring its `page` up to date with this release.

    Raises `PrscrapeError` if the values are not a whole record of a known version.
    """
    if not isinstance(values, dict):
        raise PrscrapeError(f"a record is a JSON object, not a {type(values).__name__}")
    if values.get("schemaVersion", SCHEMA_VERSION) != SCHEMA_VERSION:
        raise PrscrapeError(f"a record of schemaVersion {values['schemaVersion']!r}, which is not known")
    try:
        # By way of JSON, so that no string comes through that could not be written again.
        record = msgspec.json.decode(msgspec.json.encode(values), type=record_class)
    except (ValueError, TypeError) as error:
        _check_keys(values)
        raise PrscrapeError(f"a damaged record: {error}") from error
    _check_keys(values)

    page = dict(values["page"])
    page["missing"] = list(dict.fromkeys([*page["missing"], *_keys_added_since(record, values)]))
    if "hasAllCheckRuns" not in page:
        page |= _upgraded_check_fields(values)
        page["partial"] += _unmarked_gaps(values, named=page["missing"] + page["partial"])
    if page != values["page"]:
        record = msgspec.convert({**values, "page": page}, record_class)
    return unsigned_record(record)


def _upgraded_check_fields(values: dict[str, Any]) -> dict[str, Any]:
    """Return the values of `page` that describe the checks, for a record stored before 0.2.0.

    Those releases called checks whole even without commit statuses, or when read from under a merge event.
    """
    page, commits = values["page"], values["commits"]
    partial, on_their_tab = list(page["partial"]), page["tab"] == "checks"
    was_whole = "statusCheckRollup" not in [*page["missing"], *partial]
    if page["tab"] != "list" and (page["tab"] != "conversation" or values["state"] == "MERGED"):
        if was_whole:
            partial.append("statusCheckRollup")
        if values["checksState"] == "SUCCESS":
            partial.append("checksState")
    return {
        "partial": list(dict.fromkeys(partial)),
        "hasAllCheckRuns": on_their_tab and was_whole,
        "checksCommit": commits[0].get("oid") if on_their_tab and commits else None,
    }


def _unmarked_gaps(values: dict[str, Any], named: list[str]) -> list[Path]:
    """Return the paths that are partial in a record stored before 0.2.0, though it does not say so.

    Those releases did not mark a record that was trimmed or merged with a text dump, but its items can show
    it.
    """
    gaps: list[Path] = []
    # `--no-bots` took a bot's reviews and threads away, but left its verdict.
    if _logins(values["latestReviews"]) - _logins(values["reviews"]):
        gaps += ["comments", "reviews", "reviewThreads", "timeline"]
    # HTML has an exact time for each remark. The format was the first dump's.
    dated = (remark for remark in (*values["comments"], *values["reviews"]) if remark.get("when"))
    times = (remark.get("createdAt") or remark.get("submittedAt") or "" for remark in dated)
    if values["page"]["format"] == "html" and any("T" not in time for time in times):
        gaps += [*TIMELINE, *paths_of(*(part for part in PARTS if part.imitable_as))]
    return [path for path in dict.fromkeys(gaps) if path not in named]


def _logins(reviews: list[dict[str, Any]]) -> set[str]:
    return {review["author"]["login"] for review in reviews if review.get("author")}


def _check_keys(values: dict[str, Any]) -> None:
    """Raise `PrscrapeError` if a stored record lacks a key that every release wrote.

    Filling in a default would be wrong: it would say "no labels" where the page had some.
    """
    lacking = [key for key in _RECORD_KEYS if key not in values]
    if isinstance(page := values.get("page"), dict):
        lacking += [f"page.{key}" for key in _PAGE_KEYS if key not in page]
    if lacking:
        more = f" and {len(lacking) - 3} more keys" if len(lacking) > 3 else ""
        raise PrscrapeError(f"a record without {', '.join(lacking[:3])}{more}. {ADVICE}")


def _keys_added_since(holder: msgspec.Struct, values: dict[str, Any], prefix: str = "") -> Iterator[str]:
    """Yield the dotted paths of the keys that were added to the model after the record was stored."""
    for name, key in zip(holder.__struct_fields__, holder.__struct_encode_fields__, strict=True):
        value = getattr(holder, name)
        if key not in values:
            yield prefix + key
        elif isinstance(value, msgspec.Struct) and key != "page":
            yield from _keys_added_since(value, values[key], f"{prefix}{key}.")
