"""The pull request's own commits, and the trailers in their messages."""

from collections import Counter

from prscrape.classify.landmarks import OWN_COMMIT
from prscrape.classify.tape import Block, join_nodes
from prscrape.classify.wording import LOGIN, Wording
from prscrape.extract import bodies
from prscrape.extract.draft import Draft
from prscrape.extract.events import commit_id
from prscrape.extract.values import number
from prscrape.model import Actor, Commit, CommitId, Event, Trailer
from prscrape.readers.lines import Line

_TRAILER = Wording(
    r"^[\x20\t]*+(?P<key>[A-Z][A-Za-z]*+(?:-[A-Za-z]++){0,4}?-[Bb]y):"
    r"\x20(?P<name>[^<\n]{1,200}?) <\n?(?P<email>[^<>\n]*+)\n?>"
)
_LOGIN = Wording(rf"@?{LOGIN}(?:\[bot\])?$")
_JOINING_WORDS = frozenset(("and", "authored", "people", "bot", "Bot"))


def extract_commits(draft: Draft) -> None:
    record = draft.record
    shown = _rows(draft) if draft.page.tab == "commits" else _in_timeline(draft)
    if named := draft.blocks("menu-commit") or draft.blocks("selected-commit"):
        shown = [Commit(block.get("oid"), block.get("subject")) for block in named]
    # Embedded data has full ids and whole messages, but a page that was updated live has outgrown it.
    embedded = draft.embedded.commits if draft.page.tab != "conversation" else []
    is_current = {_short(commit) for commit in shown} <= {_short(commit) for commit in embedded}
    record.commits = (embedded if is_current else []) or shown
    if record.commit_count == len(record.commits) == 1:
        record.head_ref_oid = record.commits[0].oid
    head = draft.embedded.head_ref_oid
    is_last = head and record.commits and head[:7] == _short(record.commits[-1])
    if is_last or (len(record.commits) != record.commit_count and (is_current or not embedded)):
        record.head_ref_oid = head or record.head_ref_oid
    messages = [commit.message_body or "" for commit in record.commits]
    record.trailers = _trailers(messages + (record.unattributed if draft.is_lossy else []))


def _short(commit: Commit) -> str:
    return (commit.oid or "")[:7]


def _in_timeline(draft: Draft) -> list[Commit]:
    commits: list[Commit] = []
    references = {line: event for line, event in draft.timeline if "ReferencedEvent" in event.type}
    reference: Event | None = None  # the event that the next commits belong to, and not to the pull request
    foreign = 0  # how many of them
    for block, commit in _commit_rows(draft):
        if commit is None:
            reference, foreign = references.get(block.start), number(block.get("count")) or 1
        elif reference and foreign > 0 and not reference.source and not _links_to_own_commit(block):
            # Until 2019 a commit's reference had the same words as an issue's.
            reference.type, foreign = "ReferencedEvent", foreign - 1
            reference.commit = reference.commit or commit_id(block, "oid")
            texts = (reference.text, commit.message_headline, commit.message_body)
            reference.text = "\n\n".join(filter(None, texts))
        else:
            commits.append(commit)
            event = Event(
                "PullRequestCommit", next(iter(commit.authors), None), commit=CommitId(commit.oid or "")
            )
            draft.timeline.append((block.start, event))
    return commits


def _links_to_own_commit(row: Block) -> bool:
    return row.rule == "linked-commit" or "/commits/" in row.lines[-1].href


def _commit_rows(draft: Draft) -> list[tuple[Block, Commit | None]]:
    """Each commit of the timeline by the block of its id, and the sentences between them."""
    rows: list[tuple[Block, Commit | None]] = []
    authors: list[Actor] = []
    subject = None
    for block in draft.page.blocks:
        if block.rule == "avatar":
            authors += _authors(
                draft, block.text.split() if block.text.count("@") > 1 else [block.text], block.lines[0].href
            )
        elif block.rule == "commit-subject":
            subject = block.text
        elif block.rule == "commit-message" and rows and (commit := rows[-1][1]):
            commit.message_body = "\n".join(filter(None, (commit.message_body, bodies.unfenced(block.lines))))
        else:
            if block.rule == "commit-id" and (oid := commit_id(block, "oid")):
                # Where hidden text is in the dump, a commit that has no "…" has no more to its message.
                body = "" if draft.page.traits.has_hidden_text and not block.get("more") else None
                authors = _authors(draft, (block.get("authors") or "").split()) or authors
                rows.append((block, Commit(oid.oid, block.get("subject") or subject, body, authors)))
            elif block.rule == "linked-commit":
                rows.append((block, _linked_commit(block)))
            elif block.kind in ("event", "head"):
                rows.append((block, None))
            authors, subject = [], None
    return rows


def _linked_commit(row: Block) -> Commit:
    link = OWN_COMMIT.regex.search(row.lines[0].source)
    return Commit(link["oid"] if link else None, row.text)


def _rows(draft: Draft) -> list[Commit]:
    """The rows of a Commits tab: subject, perhaps the rest of the message, authors, id."""
    commits: list[Commit] = []
    text: list[Line] = []
    for block in draft.page.blocks:
        if block.rule == "commit-subject":
            text += block.lines
        elif block.rule == "commit-authors":
            names = (block.get("authors") or "").replace(",", " ").split()
            # An avatar is copied as a bare login.
            while len(text) > 1 and text[-1].text in names:
                text.pop()
            commits += [Commit(None, *_message(draft, text), _authors(draft, names))] if text else []
            text = []
        elif block.rule == "commit-id" and (oid := commit_id(block, "oid")):
            if text or not commits or commits[-1].oid:
                commits.append(Commit(None, *_message(draft, text)))
            commits[-1].oid, text = oid.oid, []
    draft.record.unattributed += [line.text for line in text]
    return commits


def _message(draft: Draft, lines: list[Line]) -> tuple[str | None, str | None]:
    if not lines:
        return None, None
    if draft.page.traits.has_hidden_text and lines[-1].role != "message":
        return join_nodes([line.text for line in lines]), lines[0].title.partition("\n\n")[2] or None
    return lines[0].text.removesuffix(" …"), bodies.as_written(lines[1:]) or None


def _authors(draft: Draft, names: list[str], href: str = "") -> list[Actor]:
    """Someone with no account is shown by name, which is no login."""
    logins = (
        name
        for name in names
        if _LOGIN.regex.match(name) and name not in _JOINING_WORDS and not name.isdigit()
    )
    return [draft.actor(login, href) for login in logins]


def _trailers(messages: list[str]) -> list[Trailer]:
    counts: Counter[tuple[str, str, str | None]] = Counter()
    spellings: dict[str, str] = {}
    for message in messages:
        for match in _TRAILER.regex.finditer(message) if "y: " in message else ():
            key, email = spellings.setdefault(match["key"].lower(), match["key"]), match["email"]
            is_readable = "@" in email and not any(mark in email for mark in " *…")
            counts[key, match["name"], email if is_readable else None] += 1
    return [Trailer(*trailer, count) for trailer, count in counts.items()]
