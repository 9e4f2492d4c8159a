"""Puts a commit together from its blocks, in a timeline and on the Commits tab."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block, join_nodes
from prscrape.classify.facts import CommitAuthors, CommitRow, EventSentence
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.wording import LOGIN, Wording
from prscrape.extract import bodies
from prscrape.extract.actors import Actors
from prscrape.extract.notes import Notes
from prscrape.model import Actor, Commit
from prscrape.readers.lines import Line

_LOGIN = Wording(rf"@?{LOGIN}(?:\[bot\])?$")
# GitHub links issues, commits and people. A crawler may leave the link empty, after its words.
_LINK = Wording(
    r"(?<!\\)\[((?:[\w./-]*+#\d++|`?[0-9a-f]{7,40}`?|@[\w-]++)?)\]\((?:https://github\.com)?/[^()\s]*+\)"
)
_ESCAPE = Wording(r"\\([!-/:-@\[-`{-~])")
_JOINING_WORDS = frozenset(("and", "authored", "people", "bot", "Bot"))
_LEAD = (Rule.AVATAR, Rule.COMMIT_SUBJECT)
_ROWS = (Rule.COMMIT_ID, Rule.LINKED_COMMIT)
_SENTENCES = tuple(rule for rule in Rule if rule.kind in ("event", "byline"))


def commits_in_timeline(
    page: ClassifiedPage, actors: Actors
) -> tuple[list[tuple[int, Commit]], dict[Block, list[Commit]]]:
    """The pull request's own, each with its line; and others', by the event that announces them."""
    own: list[tuple[int, Commit]] = []
    foreign: defaultdict[Block, list[Commit]] = defaultdict(list)
    sentence, announced = None, 0
    for block, commit in _rows_and_sentences(page, actors):
        if commit is None:
            sentence, announced = block, _announced_commits(block)
        elif sentence and _is_foreign(block, sentence, announced):
            foreign[sentence].append(commit)
            announced -= 1
        else:
            own.append((block.start, commit))
    return own, foreign


def _announced_commits(sentence: Block) -> int:
    """`ada added 2 commits that referenced this pull request`"""
    is_reference = sentence.event_type in (EventType.REFERENCED, EventType.CROSS_REFERENCED)
    return sentence.fact_as(EventSentence).count or 1 if is_reference else 0


def _is_foreign(row: Block, sentence: Block, announced: int) -> bool:
    """Whether a commit belongs to the reference above it: as one of those announced, or by its link."""
    links_elsewhere = sentence.event_type is EventType.REFERENCED and "/commit/" in row.lines[-1].href
    return links_elsewhere or (announced > 0 and not _links_to_own_commit(row))


def _links_to_own_commit(row: Block) -> bool:
    link = row.first_line.source if row.rule is Rule.LINKED_COMMIT else row.lines[-1].href
    return "/commits/" in link


def _rows_and_sentences(page: ClassifiedPage, actors: Actors) -> Iterator[tuple[Block, Commit | None]]:
    """Avatars and a subject stand above a commit's id, and the rest of its message below."""
    messages = _messages(page)
    for block in page.all(*_ROWS, *_SENTENCES) if page.has(*_ROWS) else ():
        if not isinstance(row := block.fact, CommitRow):
            yield block, None
            continue
        subject, avatars = _above(page, block)
        body = "\n".join(messages[block]) or ("" if row.is_all_there else None)
        authors = _authors(actors, row.authors) or _pictured(actors, avatars)
        yield block, Commit(row.oid, row.subject or subject, body, authors)


def _above(page: ClassifiedPage, row: Block) -> tuple[str | None, list[Block]]:
    """The subject and the avatars that lead up to a commit's id."""
    lead = list(takewhile(lambda block: block.rule in _LEAD, page.blocks_above(row)))
    blocks = (block for block in lead if block.rule is Rule.COMMIT_SUBJECT)
    subjects = (bodies.with_its_spaces(block.text, block.lines) for block in blocks)
    subject = next((text.removesuffix(" …") for text in subjects), None)  # the button that shows the rest
    return subject, [block for block in reversed(lead) if block.rule is Rule.AVATAR]


def _messages(page: ClassifiedPage) -> defaultdict[Block, list[str]]:
    messages: defaultdict[Block, list[str]] = defaultdict(list)
    row = None
    for block in page.all(*_ROWS, Rule.COMMIT_MESSAGE):
        if block.rule is not Rule.COMMIT_MESSAGE:
            row = block
        elif row and (text := bodies.unfenced(block.lines)):
            is_converted = row.rule is Rule.LINKED_COMMIT or "`" in row.lines[-1].source
            messages[row].append(_as_typed(text, block) if is_converted else text)
    return messages


def _as_typed(message: str, block: Block) -> str:
    """A commit message is no Markdown, so its links are a converter's, as are its escapes outside a fence."""
    message = _LINK.regex.sub(r"\1", message)
    return message if block.first_line.role == "verbatim" else _ESCAPE.regex.sub(r"\1", message)


def _pictured(actors: Actors, avatars: list[Block]) -> list[Actor]:
    """`@ada @bo` is two people, and `@Ada Lindqvist` one."""
    return [
        author
        for avatar in avatars
        if avatar.text.startswith("@")  # or else it is the name of someone who has no account
        for author in _authors(
            actors,
            avatar.text.split() if avatar.text.count("@") > 1 else [avatar.text],
            avatar.first_line.href,
        )
    ]


def commits_on_their_tab(page: ClassifiedPage, actors: Actors) -> tuple[list[Commit], Notes]:
    """A row is a subject, perhaps the rest of the message, the authors and an id."""
    commits: list[Commit] = []
    text: list[Line] = []
    for block in page.blocks:
        match block.fact:
            case CommitAuthors(names, authored_at, committed_at):
                # An avatar is copied as a bare login, and several may share a line.
                logins = [name.replace(" ", "") for name in names if name != "and"]
                avatars = (*logins, "".join(logins))
                while len(text) > 1 and text[-1].text.replace(" ", "") in avatars:
                    text.pop()
                if text:
                    commits.append(
                        Commit(
                            None, *_message(page, text), _authors(actors, names), authored_at, committed_at
                        )
                    )
                text = []
            case CommitRow(oid):
                if text or not commits or commits[-1].oid:
                    commits.append(Commit(None, *_message(page, text)))
                commits[-1].oid, text = oid, []
            case _ if block.rule is Rule.COMMIT_SUBJECT:
                text += block.lines
    return commits, Notes(unattributed=[line.text for line in text])


def _message(page: ClassifiedPage, lines: list[Line]) -> tuple[str | None, str | None]:
    if not lines:
        return None, None
    subject = [line.text for line in lines if line.role != "message"]
    if page.dialect.has_hidden_text and subject:
        message = bodies.as_written([line for line in lines if line.role == "message"])
        headline = bodies.with_its_spaces(join_nodes(subject), lines[:1])
        return headline, message or lines[0].title.partition("\n\n")[2] or None
    headline = bodies.with_its_spaces(lines[0].text.removesuffix(" …"), lines[:1])
    return headline, bodies.as_written(lines[1:]) or None


def _authors(actors: Actors, names: Iterable[str], href: str = "") -> list[Actor]:
    """Someone with no account is shown by name, which is no login."""
    logins = (name for name in names if _LOGIN.regex.match(name) and name not in _JOINING_WORDS)
    return [actors.named(login, href) for login in logins if not login.isdigit()]
