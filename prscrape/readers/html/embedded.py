"""The JSON that React pages carry. Its shape is GitHub's to change, so nothing here may fail."""

import re
from html import unescape
from typing import Any

import msgspec

from prscrape.model import Actor, Commit, File, Label, PullRequest, State
from prscrape.readers.lines import Embedded

_STATES: dict[str | None, State] = {"OPEN": "OPEN", "DRAFT": "OPEN", "CLOSED": "CLOSED", "MERGED": "MERGED"}


class _Json:
    """A JSON value that answers every question, with None or nothing if it has another shape."""

    def __init__(self, value: Any) -> None:
        self._value = value

    def __getitem__(self, key: str) -> "_Json":
        return _Json(self._value.get(key) if isinstance(self._value, dict) else None)

    def __or__(self, other: "_Json") -> "_Json":
        return other if self._value is None else self

    def each(self) -> list["_Json"]:
        values = self._value.values() if isinstance(self._value, dict) else self._value
        return [_Json(item) for item in values] if isinstance(self._value, dict | list) else []

    @property
    def text(self) -> str | None:
        return self._value if isinstance(self._value, str) else None

    @property
    def number(self) -> int | None:
        return self._value if type(self._value) is int else None

    @property
    def flag(self) -> bool | None:
        return self._value if isinstance(self._value, bool) else None


def read_embedded(text: str) -> Embedded | None:
    try:
        payload = _Json(msgspec.json.decode(text))["payload"]
    except (msgspec.DecodeError, RecursionError):
        return None
    if rows := payload["repoPullsDashboardContentRoute"]["results"].each():
        return Embedded(rows=[_row(row) for row in rows if row["number"].number])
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
    )
    groups = payload["pullRequestsCommitsRoute"]["commitGroups"].each()
    commits = [commit for group in groups for commit in group["commits"].each()] or changes["commits"].each()
    embedded.commits = [_commit(commit) for commit in commits if commit["oid"].text]
    embedded.files = [
        File(path, summary["linesAdded"].number, summary["linesDeleted"].number)
        for summary in changes["diffSummaries"].each()
        if (path := summary["path"].text)
    ]
    for thread in changes["markers"]["threads"].each():
        for comment in thread["commentsData"]["comments"].each():
            anchor = f"r{comment['databaseId'].number}"
            if (body := comment["body"].text) is not None:
                embedded.sources[anchor] = body
            if (is_resolved := thread["isResolved"].flag) is not None:
                embedded.resolved[anchor] = is_resolved
    return embedded


def _full_name(owner: _Json, name: _Json) -> str | None:
    return f"{owner.text}/{name.text}" if owner.text and name.text else None


def _actor(name: str) -> Actor:
    return Actor(name.removesuffix("[bot]"), name.endswith("[bot]"))


def _row(row: _Json) -> PullRequest:
    state, login = (row["displayState"].text or "").upper(), row["author"]["displayLogin"].text
    labels = row["labels"]["nodes"] | row["labels"]
    return PullRequest(
        number=row["number"].number,
        title=row["title"].text,
        state=_STATES.get(state),
        is_draft=state == "DRAFT" if state in ("OPEN", "DRAFT", "MERGED") else None,
        author=_actor(login) if login else None,
        head_ref_oid=row["headSha"].text,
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
    )
