"""Reads the JSON that React pages carry. GitHub may change its shape, so no lookup here may raise."""

import re
from html import unescape
from typing import Any, NamedTuple, get_args

import msgspec

from prscrape.model import Actor, ChangeType, Commit, File, Label, PullRequest, State
from prscrape.readers.lines import Embedded
from prscrape.readers.marks import FILE_MODES, NO_NEWLINE, DiffPosition, diff_position

_STATES: dict[str | None, State] = {"OPEN": "OPEN", "DRAFT": "OPEN", "CLOSED": "CLOSED", "MERGED": "MERGED"}
_CHANGES: dict[str | None, ChangeType] = {
    "REMOVED": "DELETED",
    **{name: name for name in get_args(ChangeType)},
}


class AutomatedComment(NamedTuple):
    """An inline comment by Copilot, as its embedded JSON gives it."""

    login: str
    created_at: str
    anchor: str
    body: str


class _Json:
    """A JSON value on which no lookup raises: a missing key or a wrong type gives None or an empty list."""

    def __init__(self, value: Any) -> None:
        self._value = value

    def __getitem__(self, key: str) -> "_Json":
        return _Json(self._value.get(key) if isinstance(self._value, dict) else None)

    def __or__(self, other: "_Json") -> "_Json":
        """Return this value, or the other if this one is null or missing."""
        return other if self._value is None else self

    def each(self) -> list["_Json"]:
        """Return the items of a list, or the values of an object."""
        values = self._value.values() if isinstance(self._value, dict) else self._value
        return [_Json(item) for item in values] if isinstance(self._value, dict | list) else []

    def names(self) -> list[str]:
        """Return the keys of an object."""
        return list(self._value) if isinstance(self._value, dict) else []

    @property
    def text(self) -> str | None:
        return self._value if isinstance(self._value, str) else None

    @property
    def number(self) -> int | None:
        return self._value if type(self._value) is int else None

    @property
    def flag(self) -> bool | None:
        return self._value if isinstance(self._value, bool) else None


def _decoded(text: str) -> _Json:
    try:
        return _Json(msgspec.json.decode(text))
    except (msgspec.DecodeError, RecursionError):
        return _Json(None)


def read_automated_comment(text: str) -> AutomatedComment | None:
    """Return the comment in the JSON of Copilot's component, or None if it has no text."""
    comment = _decoded(text)["props"]["comment"]
    body = comment["body"].text or comment["automatedComment"]["message"].text
    if body is None:
        return None
    login = (comment["author"]["login"].text or "Copilot").removesuffix("[bot]")
    number = comment["databaseId"].number
    anchor = f"discussion_r{number}" if number else (comment["url"].text or "").partition("#")[2]
    return AutomatedComment(
        login, comment["createdAt"].text or "", anchor, body.replace("\r\n", "\n").strip()
    )


def read_embedded(text: str) -> Embedded | None:
    """Return the facts in a React page's JSON, or None if it is about no pull request and no list."""
    payload = _decoded(text)["payload"]
    if (listing := payload["repoPullsDashboardContentRoute"]).names():
        return _list(listing)
    layout = payload["pullRequestsLayoutRoute"] | payload
    changes = payload["pullRequestsChangesRoute"] | payload
    pull, repository = layout["pullRequest"], layout["repository"]
    if pull["number"].number is None:
        return None
    state = (pull["state"].text or "").upper()
    embedded = Embedded(
        number=pull["number"].number,
        state=_STATES.get(state),
        title=pull["title"].text,
        author=pull["author"]["login"].text,
        merged_by=pull["mergedBy"].text,
        repository=_full_name(repository["ownerLogin"], repository["name"]),
        head_repository=_full_name(pull["headRepositoryOwnerLogin"], pull["headRepositoryName"]),
        head_ref_oid=(pull["headSha"] | changes["comparison"]["fullDiff"]["headOid"]).text,
        created_at=pull["createdTime"].text,
        merged_at=pull["mergedTime"].text,
        closed_at=pull["closedTime"].text,
        base_ref_oid=(changes["comparison"]["fullDiff"] | pull["comparison"])["baseOid"].text,
        node_id=(pull["relayId"] | pull["globalRelayId"]).text,
        database_id=str(pull["id"].number or "") or None,
        hides_whitespace=changes["user"]["viewSettings"]["hideWhitespace"].flag or False,
        shows_some_commits=_is_of_some_commits(changes["comparison"]),
    )
    groups = payload["pullRequestsCommitsRoute"]["commitGroups"].each()
    commits = [commit for group in groups for commit in group["commits"].each()] or changes["commits"].each()
    embedded.commits = [_commit(commit) for commit in commits if commit["oid"].text]
    contents = {content["path"].text: content for content in changes["diffContents"].each()}
    for summary in changes["diffSummaries"].each():
        if path := summary["path"].text:
            content = contents.get(path, _Json(None))
            embedded.files.append(_file(path, summary, content))
            if _is_whole_text(content):
                embedded.diffs[path] = _diff_lines(content)
    _add_threads(embedded, changes)
    return embedded


def _add_threads(embedded: Embedded, changes: _Json) -> None:
    """Record each inline comment's Markdown, and its thread's state and lines, by the comment's anchor."""
    thread_lines = _thread_lines(changes["diffSummaries"])
    for thread in changes["markers"]["threads"].each():
        for comment in thread["commentsData"]["comments"].each():
            anchor = f"r{comment['databaseId'].number}"
            if (body := comment["body"].text) is not None:
                embedded.sources[anchor] = body
            if (is_resolved := thread["isResolved"].flag) is not None:
                embedded.resolved[anchor] = is_resolved
            if lines := thread_lines.get(thread["id"].text or ""):
                embedded.thread_lines[anchor] = lines


def _thread_lines(summaries: _Json) -> dict[str, tuple[DiffPosition | None, DiffPosition | None]]:
    """Map each thread's id to its first and last line.

    The data looks like `{"R31": {"threads": [{"id": 7, "start": "R12"}]}}`.
    """
    return {
        str(thread["id"].number): (diff_position(thread["start"].text), diff_position(label))
        for summary in summaries.each()
        for label in summary["markersMap"].names()
        for thread in summary["markersMap"][label]["threads"].each()
    }


def _file(path: str, summary: _Json, content: _Json) -> File:
    change = _CHANGES.get(summary["changeType"].text)
    previous = content["oldTreeEntry"]["path"].text if change == "RENAMED" else None
    file = File(path, summary["linesAdded"].number, summary["linesDeleted"].number, change, previous)
    file.previous_mode, file.mode = _mode(content["oldTreeEntry"]), _mode(content["newTreeEntry"])
    if summary["isSymlink"].flag and change == "ADDED":
        file.mode = file.mode or "120000"
    return file


def _mode(entry: _Json) -> str | None:
    mode = entry["mode"].text or str(entry["mode"].number)
    return mode if mode in FILE_MODES else None


def _is_of_some_commits(comparison: _Json) -> bool:
    return comparison["viewing"].text not in (None, "FULL") or bool(comparison["selectedRange"].names())


def _is_whole_text(content: _Json) -> bool:
    """Decide whether a file's diff is text and complete: not binary, too big, cut or a submodule."""
    is_other = content["isTooBig"].flag or content["isSubmodule"].flag or content["truncatedReason"].text
    return content["isBinary"].flag is False and not is_other


def _diff_lines(content: _Json) -> list[str]:
    lines = []
    for line in content["diffLines"].each():
        if line["type"].text != "INJECTED_CONTEXT":  # shown around a comment, and no part of a hunk
            lines.append(line["text"].text or "")
            if line["displayNoNewLineWarning"].flag:
                lines.append(NO_NEWLINE)
    return lines


def _full_name(owner: _Json, name: _Json) -> str | None:
    return f"{owner.text}/{name.text}" if owner.text and name.text else None


def _actor(name: str) -> Actor:
    return Actor(name.removesuffix("[bot]"), name.endswith("[bot]"))


def _list(listing: _Json) -> Embedded:
    """Read a list's rows. An empty list has no `results`, so only `totalCount` tells it from renamed keys."""
    results = listing["results"].each()
    rows = [_row(row) for row in results if row["number"].number]
    return Embedded(rows=rows, row_count=len(results) or listing["totalCount"].number or 0)


def _row(row: _Json) -> PullRequest:
    """Read one row of a list. The JSON omits false, empty and zero, and prefixes enum values with a type."""
    state = ((row["displayState"] | row["state"]).text or "").upper().rpartition("_")[2]
    if state not in _STATES:
        state = (row["state"].text or "").upper().rpartition("_")[2]
    login = row["author"]["displayLogin"].text
    author = _actor(login) if login else None
    if author and (row["author"]["identity"].text or "").endswith("_BOT"):
        author.is_bot = True
    labels = row["labels"]["nodes"] | row["labels"]
    return PullRequest(
        number=row["number"].number,
        title=row["title"].text,
        url=row["permalink"].text,
        state=_STATES.get(state),
        is_draft=(state == "DRAFT" or bool(row["isDraft"].flag)) if state in _STATES else None,
        author=author,
        head_ref_oid=row["headSha"].text,
        created_at=row["createdAt"].text,
        merged_at=row["mergedAt"].text,
        closed_at=(row["closedAt"] | row["mergedAt"]).text,
        id=row["globalId"].text,
        full_database_id=row["id"].text,
        total_comments_count=row["commentCount"].number or 0,
        labels=[
            Label(name, label["description"].text or None, label["color"].text)
            for label in labels.each()
            if (name := label["name"].text)
        ],
    )


def _commit(commit: _Json) -> Commit:
    html = commit["bodyMessageHtml"].text
    logins = [author["login"].text for author in commit["authors"].each()] or [commit["actorLogin"].text]
    return Commit(
        oid=commit["oid"].text,
        message_headline=(commit["shortMessage"] | commit["messageHeadline"]).text,
        message_body=None if html is None else unescape(re.sub(r"<[^<>]*+>", "", html)),
        authors=[_actor(name) for name in logins if name],
        authored_date=commit["authoredDate"].text,
        committed_date=commit["committedDate"].text,
    )
