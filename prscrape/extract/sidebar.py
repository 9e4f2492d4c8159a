"""The sidebar: reviewers, assignees, labels, milestone, linked issues and participants."""

from collections import defaultdict
from collections.abc import Sized

import msgspec

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block, join_nodes
from prscrape.classify.facts import Counter, InSection, ReviewerStatus
from prscrape.classify.rules import EventType, Rule
from prscrape.extract.actors import Actors
from prscrape.extract.conversation import Conversation
from prscrape.extract.labels import sidebar_labels
from prscrape.extract.links import Links
from prscrape.extract.notes import Notes, joined
from prscrape.model import Actor, Label, Milestone, Reference, Review, Reviewer
from prscrape.parts import Path
from prscrape.readers.lines import Line
from prscrape.readers.marks import Section

_PATHS: dict[Section, Path] = {
    "reviewers": "reviewRequests",
    "assignees": "assignees",
    "labels": "labels",
    "milestone": "milestone",
    "development": "closingIssuesReferences",
}


class Sidebar(msgspec.Struct, frozen=True):
    """The values read from the sidebar."""

    review_requests: list[Reviewer]
    assignees: list[Actor]
    labels: list[Label]
    milestone: Milestone | None
    closing_issues: list[Reference]
    participant_count: int | None
    participants: list[Actor]
    notes: Notes


def read_sidebar(page: ClassifiedPage, actors: Actors, links: Links, conversation: Conversation) -> Sidebar:
    """Read each section of the sidebar, and note which were shown in full."""
    lines, section_notes = _sections(page)
    labels, label_notes = sidebar_labels(page, lines["labels"], has_all_events=conversation.starts_at_the_top)
    issues, issue_notes = _issues(page, lines["development"], links)
    reviewers = _people(actors, lines["reviewers"])
    requests, request_notes = _requests(page, actors, reviewers, conversation.reviews)
    counters = page.facts(Rule.PARTICIPANTS_HEADING, Counter) or page.facts(Rule.PARTICIPANT_COUNT, Counter)
    count = counters[-1].count.value if counters else None
    participants = _people(actors, lines["participants"])
    participant_notes = Notes(shown=["participants"] if count == len(participants) else [])
    assignees = _people(actors, lines["assignees"])
    lists: dict[Section, Sized] = {"labels": labels, "assignees": assignees, "development": issues}
    end_notes = _notes_on_section_ends(page, [section for section, items in lists.items() if items])
    return Sidebar(
        review_requests=requests,
        assignees=assignees,
        labels=labels,
        milestone=Milestone(lines["milestone"][0].text) if lines["milestone"] else None,
        closing_issues=issues,
        participant_count=count,
        participants=participants,
        notes=joined((section_notes, label_notes, issue_notes, request_notes, participant_notes, end_notes)),
    )


def _by_section(blocks: list[Block]) -> defaultdict[Section, list[Block]]:
    sections: defaultdict[Section, list[Block]] = defaultdict(list)
    for block in blocks:
        sections[block.fact_as(InSection).section].append(block)
    return sections


def _sections(page: ClassifiedPage) -> tuple[defaultdict[Section, list[Line]], Notes]:
    """Return the lines of each section's values.

    A section that says `None yet` is empty: its other lines come from a closed menu or a browser extension.
    A browser copy is the exception. There `None yet` belongs to an unknown section, here `Roadmap`:

    Labels
    bug
    Roadmap
    None yet
    """
    notes = Notes()
    values = _by_section(page.all(Rule.SIDEBAR_VALUE))
    placeholders = _by_section(page.all(Rule.SIDEBAR_PLACEHOLDER))
    has_menus = "\nApply labels to this" in page.text.text
    for section, path in _PATHS.items():
        if not placeholders[section]:
            continue
        above = [block for block in values[section] if block.start < placeholders[section][0].start][:-1]
        values[section] = [] if has_menus or page.dialect.has_hidden_text else above
        if above and not has_menus:
            notes.doubt(path)
        else:
            notes.shown.append(path)
    lines = {section: [block.first_line for block in blocks] for section, blocks in values.items()}
    if without_avatar := _names_without_avatar(lines.get("assignees", [])):
        lines["assignees"] = [line for line in lines["assignees"] if line.text not in without_avatar]
        notes.doubt("assignees")
        notes.unattributed += without_avatar
    return defaultdict(list, lines), notes


def _names_without_avatar(lines: list[Line]) -> list[str]:
    """Return the names that have no avatar, in a section where other names have one.

    Such a word is not a person. It is the heading of an unknown section, or that section's value.
    """
    pictured = {
        word[1:].removesuffix("[bot]").lower()
        for line in lines
        for word in line.text.split()
        if word[0] == "@"
    }
    names = (line.text for line in lines if line.text[0] != "@" and not line.href and not line.region)
    known = {*pictured, "copilot"}  # whose avatar is an icon
    return [name for name in names if name.removesuffix("[bot]").lower() not in known] if pictured else []


def _notes_on_section_ends(page: ClassifiedPage, filled: list[Section]) -> Notes:
    """Mark the `filled` sections as shown, except a last section inside which the dump may stop."""
    headings = page.all(Rule.SIDEBAR_HEADING, Rule.OTHER_SIDEBAR_HEADING)
    last = headings[-1].fact_as(InSection) if headings else InSection("other")
    is_closed = last in page.facts(Rule.SIDEBAR_PLACEHOLDER, InSection) or page.has(
        Rule.PARTICIPANTS_HEADING, Rule.PARTICIPANT_COUNT, Rule.FOOTER, Rule.SUGGESTION_NOTICES
    )
    if is_closed or last.section not in _PATHS:
        return Notes(shown=[_PATHS[section] for section in filled])
    closed = [_PATHS[section] for section in filled if section != last.section]
    return Notes(shown=closed, partial=[_PATHS[last.section]])


def _people(actors: Actors, lines: list[Line]) -> list[Actor]:
    """Return each person once, though the lines may have both an avatar and a name.

    The name comes second and has the right capitals, so its spelling wins.
    """
    people: dict[str, Actor] = {}
    for actor in (actors.named(name, line.href) for line in lines for name in line.text.split()):
        known = people.get(actor.login.lower())
        people[actor.login.lower()] = Actor(actor.login, actor.is_bot or bool(known and known.is_bot))
    return list(people.values())


def _requests(
    page: ClassifiedPage, actors: Actors, reviewers: list[Actor], reviews: list[Review]
) -> tuple[list[Reviewer], Notes]:
    """Return the reviewers whose review is still awaited. Only their tooltips say so."""
    statuses = page.facts(Rule.REVIEWER_STATUS, ReviewerStatus)
    awaited = [actors.named(status.name) for status in statuses if status.is_awaited]
    requests = [
        Reviewer(slug=who.login) if "/" in who.login else Reviewer(who.login, who.is_bot) for who in awaited
    ]
    explained = {actors.named(status.name).login for status in statuses}
    if page.dialect.has_hidden_text:  # there a reviewer who was asked again would have the tooltip
        explained.update(review.author.login for review in reviews if review.author)
    notes = Notes()
    if any(reviewer.login not in explained for reviewer in reviewers):
        notes.doubt("reviewRequests")
    elif reviewers:
        notes.shown.append("reviewRequests")
    # A signed-out page leaves teams out of the sidebar.
    if any("a team" in event.text for event in page.events(EventType.REVIEW_REQUESTED)):
        notes.doubt("reviewRequests")
    return requests, notes


def _issues(page: ClassifiedPage, lines: list[Line], links: Links) -> tuple[list[Reference], Notes]:
    """Return the issues that the pull request will close.

    A dump of text nodes splits a title at its inline code, which then looks like several titles:

    Make
    trim
    faster
    """
    linked = [line for line in lines if "/issues/" in line.href]
    may_be_one_title = len(lines) > 1 and not linked
    if may_be_one_title and page.dialect.has_bylines and any(line.text[0].islower() for line in lines[1:]):
        words = join_nodes([line.text for line in lines])
        return [], Notes(partial=["closingIssuesReferences"], unattributed=[words])
    issues = [
        Reference(_issue_number(line.href), line.text, links.absolute(line.href)) for line in linked or lines
    ]
    return issues, Notes(partial=["closingIssuesReferences"] if may_be_one_title else [])


def _issue_number(href: str) -> int | None:
    digits = href.rpartition("/")[2].removesuffix(".html")
    return int(digits[:9]) if digits.isdecimal() else None
