"""The sidebar: reviewers, assignees, labels, milestone, linked issues and participants."""

from prscrape.extract.draft import Draft
from prscrape.extract.labels import sidebar_labels
from prscrape.extract.values import number
from prscrape.lines import Line
from prscrape.model import Actor, Milestone, Reference, Reviewer

_PATHS = {
    "reviewers": "reviewRequests",
    "assignees": "assignees",
    "labels": "labels",
    "milestone": "milestone",
    "development": "closingIssuesReferences",
}


def extract_sidebar(draft: Draft) -> None:
    record = draft.record
    lines = {
        section: [block.lines[0] for block in draft.blocks(section)] for section in (*_PATHS, "participants")
    }
    for section, path in _PATHS.items():
        # Whatever else stands beside "None yet" is a closed menu's, or a browser extension's.
        if draft.has(f"{section}-none"):
            draft.shown.add(path)
            lines[section] = []
    record.assignees = _people(draft, lines["assignees"])
    record.labels = sidebar_labels(draft, lines["labels"])
    record.milestone = Milestone(lines["milestone"][0].text) if lines["milestone"] else None
    record.closing_issues_references = _issues(draft, lines["development"])
    _read_reviewers(draft, _people(draft, lines["reviewers"]))
    for counter in draft.blocks("participant-count")[-1:]:
        record.participant_count = number(counter.get("count"))
        record.participants = _people(draft, lines["participants"])
        if record.participant_count == 0:
            draft.shown.add("participants")
        elif len(record.participants) != record.participant_count:
            draft.doubt("participants")
    # A selection may end in the middle of a section.
    if (last := draft.page.blocks[-1].rule) in _PATHS and last != "milestone":
        draft.doubt(_PATHS[last])


def _people(draft: Draft, lines: list[Line]) -> list[Actor]:
    """Each person is there as an avatar, as a name, or as both."""
    people: dict[str, Actor] = {}
    for actor in (draft.actor(name, line.href) for line in lines for name in line.text.split()):
        if actor.login not in people or actor.is_bot:
            people[actor.login] = actor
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


def _issues(draft: Draft, lines: list[Line]) -> list[Reference]:
    linked = [line for line in lines if "/issues/" in line.href]
    if len(lines) > 1 and not linked:  # perhaps one title, cut at its inline code
        draft.doubt("closingIssuesReferences")
    numbers = (line.href.rpartition("/")[2].removesuffix(".html") for line in linked or lines)
    return [
        Reference(int(digits[:9]) if digits.isdecimal() else None, line.text, draft.absolute(line.href))
        for line, digits in zip(linked or lines, numbers, strict=True)
    ]
