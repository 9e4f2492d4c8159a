"""Which pull request this is: number, title, repository and address.

The visible header comes first. The tab's title, the address and embedded data may be left over from an
earlier page, so each counts only if it has the header's number.
"""

import re

from prscrape.classify.tape import Block
from prscrape.classify.top import PAGE_TITLE
from prscrape.classify.wording import LOGIN, REPOSITORY_NAME, Wording
from prscrape.extract.draft import Draft
from prscrape.extract.repository import name_repository

_NAME = rf"{LOGIN}/{REPOSITORY_NAME}"
_ADDRESS = Wording(rf"(?:https?://[^/]++)?/(?P<repository>{_NAME})/pull/(?P<number>\d{{1,9}})(?!\d)")
_TREE = Wording(rf"(?:https?://[^/]++)?/(?P<repository>{_NAME})/tree/")


def extract_identity(draft: Draft) -> None:
    record, dump = draft.record, draft.page.dump
    tab = PAGE_TITLE.regex.match(draft.page.title) if draft.page.title else None
    address = (_ADDRESS.regex.match(dump.url) if dump.url else None) or _own_address(draft)
    _read_heading(draft)
    record.number = record.number or next((int(match["number"]) for match in (tab, address) if match), None)
    tab, address = (
        match if match and int(match["number"]) == record.number else None for match in (tab, address)
    )

    sentence = draft.first("merge-sentence")
    name_repository(
        draft,
        branch_repository(sentence, "base") if sentence else None,
        draft.repository_name,
        tab and tab["repository"],
        address and address["repository"],
    )
    name = draft.repository_name
    if record.number and dump.embedded.number == record.number and dump.embedded.repository in (name, None):
        draft.embedded = dump.embedded
    set_address(draft)
    if tab and (tab["repository"] is None or tab["repository"].lower() == (name or "").lower()):
        if record.title is None or _letters(record.title) == _letters(tab["title"]):
            record.title = tab["title"]
            record.page.partial = [path for path in record.page.partial if path != "title"]
        record.author = draft.actor(tab["author"])
    record.title = record.title or draft.embedded.title


def set_address(draft: Draft) -> None:
    if draft.repository_name and draft.record.number:
        draft.record.url = f"{draft.origin}/{draft.repository_name}/pull/{draft.record.number}"


def branch_repository(sentence: Block, side: str) -> str | None:
    """The repository of the base or head branch, from its tooltip or link."""
    if tooltip := sentence.get(f"{side}_repository"):
        return tooltip
    for line in sentence.lines_of(side):
        name, colon, _ = line.title.partition(":")
        if colon and "/" in name:
            return name
        if link := _TREE.regex.match(line.href) if line.href else None:
            return link["repository"]
    return None


def _read_heading(draft: Draft) -> None:
    record = draft.record
    if heading := draft.first("title-and-number") or draft.first("number"):
        record.number, record.title = int(heading.get("number") or 0), heading.get("title") or None
    if title := draft.first("title"):
        record.title = " ".join(filter(None, (title.text, record.title)))
        if record.title != title.lines[0].text:  # wrapped, or cut at its inline code, which loses the spaces
            draft.doubt("title")


def _own_address(draft: Draft) -> re.Match[str] | None:
    """A link that can only lead to this pull request: that of a tab, a commit's id or an item's time."""
    if draft.page.dump.format != "markdown":
        return None
    lines = [block.lines[-1] for rule in ("tab-bar", "commit-id") for block in draft.blocks(rule)]
    lines += [
        line
        for rule in ("comment-head", "MergedEvent")
        for b in draft.blocks(rule)
        for line in b.lines_of("time")
    ]
    return next(filter(None, (_ADDRESS.regex.match(line.href) for line in lines)), None)


def _letters(title: str) -> str:
    return "".join(title.replace("`", "").split())
