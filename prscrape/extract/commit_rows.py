"""Commits assembled from their blocks, in a timeline or on the Commits tab."""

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
_ABOVE_AN_ID = (Rule.AVATAR, Rule.COMMIT_SUBJECT)
_ROWS = (Rule.COMMIT_ID, Rule.LINKED_COMMIT)
_SENTENCES = tuple(rule for rule in Rule if rule.kind in ("event", "byline"))


def commits_in_timeline(
    page: ClassifiedPage, actors: Actors
) -> tuple[list[tuple[int, Commit]], dict[Block, list[Commit]]]:
    """Return the pull request's own commits, and the commits that only refer to it.

    The first come with their line indexes. The others are grouped by the event that announces them.
    """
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
    """Return how many commits an event announces: `ada added 2 commits that referenced this pull request`."""
    if sentence.event_type not in (EventType.REFERENCED, EventType.CROSS_REFERENCED):
        return 0
    return sentence.fact_as(EventSentence).count or 1


def _is_foreign(row: Block, sentence: Block, announced: int) -> bool:
    """Decide whether a commit belongs to the reference event above it, by that event's count or by link."""
    links_elsewhere = sentence.event_type is EventType.REFERENCED and "/commit/" in row.lines[-1].href
    return links_elsewhere or (announced > 0 and not _links_to_own_commit(row))


def _links_to_own_commit(row: Block) -> bool:
    link = row.first_line.source if row.rule is Rule.LINKED_COMMIT else row.lines[-1].href
    return "/commits/" in link


def _rows_and_sentences(page: ClassifiedPage, actors: Actors) -> Iterator[tuple[Block, Commit | None]]:
    """Yield (block, commit) for each commit and (block, None) for each event or byline, in page order.

    A commit's avatars and subject are above its id, and the rest of its message is below.
    """
    if not page.has(*_ROWS):
        return
    messages = _messages(page)
    for block in page.all(*_ROWS, *_SENTENCES):
        if not isinstance(row := block.fact, CommitRow):
            yield block, None
            continue
        subject, avatars = _subject_and_avatars(page, block)
        body = "\n".join(messages[block]) or ("" if row.is_all_there else None)
        authors = _authors(actors, row.authors) or _authors_in_avatars(actors, avatars)
        yield block, Commit(row.oid, row.subject or subject, body, authors)


def _subject_and_avatars(page: ClassifiedPage, row: Block) -> tuple[str | None, list[Block]]:
    """Return the subject and the avatars directly above a commit's id."""
    lead = list(takewhile(lambda block: block.rule in _ABOVE_AN_ID, page.blocks_above(row)))
    blocks = (block for block in lead if block.rule is Rule.COMMIT_SUBJECT)
    subjects = (bodies.with_its_spaces(block.text, block.lines) for block in blocks)
    subject = next((text.removesuffix(" …") for text in subjects), None)  # the button that shows the rest
    return subject, [block for block in reversed(lead) if block.rule is Rule.AVATAR]


def _messages(page: ClassifiedPage) -> defaultdict[Block, list[str]]:
    """Map each commit's block to the pieces of the message below it."""
    messages: defaultdict[Block, list[str]] = defaultdict(list)
    row = None
    for block in page.all(*_ROWS, Rule.COMMIT_MESSAGE):
        if block.rule is not Rule.COMMIT_MESSAGE:
            row = block
        elif row and (text := bodies.unfenced(block.lines)):
            is_converted = row.rule is Rule.LINKED_COMMIT or "`" in row.lines[-1].source
            messages[row].append(_without_markdown(text, block) if is_converted else text)
    return messages


def _without_markdown(message: str, block: Block) -> str:
    """Remove the Markdown that a converter added to a commit message: links, and escapes outside a fence."""
    message = _LINK.regex.sub(r"\1", message)
    return message if block.first_line.role == "verbatim" else _ESCAPE.regex.sub(r"\1", message)


def _authors_in_avatars(actors: Actors, avatars: list[Block]) -> list[Actor]:
    """Return the authors that the avatars name. `@ada @bo` is two people, and `@Ada Lindqvist` is one."""
    authors = []
    for avatar in avatars:
        if avatar.text.startswith("@"):  # or else it is the name of someone who has no account
            names = avatar.text.split() if avatar.text.count("@") > 1 else [avatar.text]
            authors += _authors(actors, names, avatar.first_line.href)
    return authors


def read_commits_tab(page: ClassifiedPage, actors: Actors) -> tuple[list[Commit], Notes]:
    """Read the Commits tab, where a row is a subject, perhaps more of the message, authors and an id."""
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
                    authors = _authors(actors, names)
                    commits.append(Commit(None, *_message(page, text), authors, authored_at, committed_at))
                text = []
            case CommitRow(oid):
                if text or not commits or commits[-1].oid:
                    commits.append(Commit(None, *_message(page, text)))
                commits[-1].oid, text = oid, []
            case _ if block.rule is Rule.COMMIT_SUBJECT:
                text += block.lines
    return commits, Notes(unattributed=[line.text for line in text])


def _message(page: ClassifiedPage, lines: list[Line]) -> tuple[str | None, str | None]:
    """Split the lines of a row on the Commits tab into the commit's subject and body."""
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
    """Return the actors for the names that are logins. Someone with no account is shown by full name."""
    logins = (name for name in names if _LOGIN.regex.match(name) and name not in _JOINING_WORDS)
    return [actors.named(login, href) for login in logins if not login.isdigit()]
