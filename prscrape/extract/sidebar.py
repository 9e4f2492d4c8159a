"""The sidebar: reviewers, assignees, labels, milestone, linked issues and participants."""

from prscrape.extract.draft import Draft
from prscrape.extract.labels import sidebar_labels
from prscrape.extract.values import number
from prscrape.model import Actor, Milestone, Reference, Reviewer
from prscrape.readers.lines import Line

_PATHS = {
    "reviewers": "reviewRequests",
    "assignees": "assignees",
    "labels": "labels",
    "milestone": "milestone",
    "development": "closingIssuesReferences",
}


def extract_sidebar(draft: Draft) -> None:
    record = draft.record
    lines = {section: _values(draft, section) for section in _PATHS}
    record.assignees = _people(draft, lines["assignees"])
    record.labels = sidebar_labels(draft, lines["labels"])
    record.milestone = Milestone(lines["milestone"][0].text) if lines["milestone"] else None
    record.closing_issues_references = _issues(draft, lines["development"])
    _read_reviewers(draft, _people(draft, lines["reviewers"]))
    for counter in draft.blocks("participant-count")[-1:]:
        record.participant_count = number(counter.get("count"))
        record.participants = _people(draft, [block.lines[0] for block in draft.blocks("participants")])
        if record.participant_count == 0:
            draft.shown.add("participants")
        elif len(record.participants) != record.participant_count:
            draft.doubt("participants")
    _doubt_open_section(draft)


def _values(draft: Draft, section: str) -> list[Line]:
    values = draft.blocks(section)
    placeholder = draft.first(f"{section}-none")
    if placeholder is None:
        return [block.lines[0] for block in values]
    # Beside "None yet" stands only a closed menu's text, or a browser extension's. But in a browser copy,
    # lines above it are this section's, and then the heading of an unknown one.
    above = [block.lines[0] for block in values if block.start < placeholder.start][:-1]
    if above and not draft.page.traits.has_hidden_text:
        draft.doubt(_PATHS[section])
        return above
    draft.shown.add(_PATHS[section])
    return []


def _doubt_open_section(draft: Draft) -> None:
    """A dump may end in the middle of a section."""
    headings = [block for block in draft.page.blocks[-300:] if block.rule.endswith("-heading")]
    section = headings[-1].rule.removesuffix("-heading") if headings else ""
    if section in _PATHS and not draft.has(
        f"{section}-none", "participant-count", "footer", "suggestion-notices"
    ):
        draft.doubt(_PATHS[section])


def _people(draft: Draft, lines: list[Line]) -> list[Actor]:
    """Each person is there as an avatar, as a name, or as both. The name is spelled the better."""
    people: dict[str, Actor] = {}
    for actor in (draft.actor(name, line.href) for line in lines for name in line.text.split()):
        known = people.get(actor.login.lower())
        people[actor.login.lower()] = Actor(actor.login, actor.is_bot or bool(known and known.is_bot))
    return list(people.values())


def _read_reviewers(draft: Draft, reviewers: list[Actor]) -> None:
    """Only a tooltip says whether a review is still awaited."""
    awaited = [block.matches[0]["awaited"] for block in draft.blocks("review-awaited")]
    for name in awaited:
        actor = draft.actor(name)
        draft.record.review_requests.append(
            Reviewer(slug=name) if "/" in name else Reviewer(actor.login, actor.is_bot)
        )
    explained = {draft.actor(name).login for name in awaited}
    explained.update(block.matches[0]["login"] for block in draft.blocks("review-given"))
    explained.update(
        review.author.login
        for review in draft.record.reviews
        if review.author and draft.page.traits.has_hidden_text
    )
    if reviewers and all(reviewer.login in explained for reviewer in reviewers):
        draft.shown.add("reviewRequests")
    elif reviewers:
        draft.doubt("reviewRequests")
    # A signed-out page leaves teams out of the sidebar.
    if any("a team" in event.text for event in draft.blocks("ReviewRequestedEvent")):
        draft.doubt("reviewRequests")


def _issues(draft: Draft, lines: list[Line]) -> list[Reference]:
    linked = [line for line in lines if "/issues/" in line.href]
    if len(lines) > 1 and not linked:  # perhaps one title, cut at its inline code
        draft.doubt("closingIssuesReferences")
    numbers = (line.href.rpartition("/")[2].removesuffix(".html") for line in linked or lines)
    return [
        Reference(int(digits[:9]) if digits.isdecimal() else None, line.text, draft.absolute(line.href))
        for line, digits in zip(linked or lines, numbers, strict=True)
    ]
