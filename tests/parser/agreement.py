"""Holds the record of a damaged or converted page against that of the whole one.

The first may say less, if it admits that. It may never say anything else.
"""

import re

VALUES = (
    "number", "title", "state", "isDraft", "author.login", "mergedBy.login", "repository.nameWithOwner",
    "repository.stargazerCount", "repository.forkCount", "baseRefName", "headRefName", "headRefOid",
    "headRepositoryOwner.login", "isCrossRepository", "createdAt", "mergedAt", "closedAt", "mergeCommit.oid",
    "additions", "deletions", "changedFiles", "commitCount", "checkCount", "participantCount",
    "milestone.title", "reviewDecision", "mergeable", "checksState",
)  # fmt: skip
# What tells the items of each list apart.
LISTS = {
    "labels": ("name",),
    "assignees": ("login",),
    "participants": ("login",),
    "closingIssuesReferences": ("number",),
    "commits": ("oid", "messageHeadline", "messageBody"),
    "files": ("path", "additions", "deletions"),
    "statusCheckRollup": ("name", "conclusion"),
    "comments": ("author.login", "createdAt"),
    "reviews": ("author.login", "state", "submittedAt"),
    "reviewThreads": ("path", "line"),
    "timeline": ("type", "actor.login", "createdAt"),
}
CHROME = (
    "Sorry, something went wrong", "There was an error while loading", "All reactions", "Copy link",
    "Choose a reason for hiding this comment", "View reviewed changes", "Sign in to comment",
    "Successfully merging this pull request", "perform that action at this time",
)  # fmt: skip


def faults(record, whole, page):
    """All that is wrong, lost or silently short in the `record` of this `page`."""
    return [*wrong_values(record, whole), *wrong_lists(record, whole), *wrong_words(record, whole, page)]


def admitted(record):
    return {*record["page"]["missing"], *record["page"]["partial"]}


def wrong_values(record, whole):
    for path in VALUES:
        ours, theirs = value_at(record, path), value_at(whole, path)
        is_rounded = path.endswith("Count") and path in record["page"]["partial"]
        if not agree(path, ours, theirs) and not is_rounded:
            yield f"{path} is {ours!r}, not {theirs!r}"


def wrong_lists(record, whole):
    for name, keys in LISTS.items():
        left = list(whole[name])
        for item in record[name] if name not in whole["page"]["missing"] else ():
            same = [
                it for it in left if all(agree(key, value_at(item, key), value_at(it, key)) for key in keys)
            ]
            if same:
                left.remove(same[0])
            elif item.get("type") != "UnknownEvent":
                yield f"{name} has {[value_at(item, key) for key in keys]}"
        if len(record[name]) < len(whole[name]) and name not in admitted(record):
            yield f"{name} has {len(record[name])} of {len(whole[name])}, and passes for whole"


def wrong_words(record, whole, page):
    """Any four words in a row that one person wrote, and that the page still has once."""
    ours = [(login, letters(body)) for login, body in remarks(record)]
    theirs = [letters(body) for _, body in remarks(whole)]
    shown, kept = letters(page), letters(" ".join(strings_in(record)))
    for login, body in remarks(whole):
        for run in re.findall(r"(?<!\S)(?:[A-Za-z]+ ){3}[A-Za-z]+\b", body):
            words = letters(run)
            if shown.count(words) != 1 or sum(words in text for text in theirs) != 1:
                continue
            if words not in kept:
                yield f"{run!r} is lost"
            elif others := {who for who, text in ours if words in text} - {login, None}:
                yield f"{run!r} is given to {others}"
    for phrase in CHROME:
        if any(letters(phrase) in text for _, text in ours) and letters(phrase) not in "".join(theirs):
            yield f"{phrase!r} is given to a person"


def remarks(record):
    replies = (comment for thread in record["reviewThreads"] for comment in thread["comments"])
    items = (record, *record["comments"], *record["reviews"], *replies)
    return [(value_at(item, "author.login"), item["body"]) for item in items if item["body"]]


def agree(path, ours, theirs):
    """Text shows only the day of a time and the start of an id, and may lose a title's backticks."""
    if ours is None or theirs is None:
        return True
    if path.endswith("At"):
        return ours[:10] == theirs[:10]
    if path.lower().endswith("oid"):
        return ours[:7] == theirs[:7]
    if path == "path" and ours.startswith("..."):
        return theirs.endswith(ours.lstrip("."))
    return letters(ours) == letters(theirs) if path.startswith(("title", "message")) else ours == theirs


def value_at(record, path):
    for key in path.split("."):
        record = record[key] if record else None
    return record


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings_in(part)


def letters(text):
    """What no converter changes: no link targets, punctuation or spaces."""
    return re.sub(r"[\W_]+", "", re.sub(r"\]\([^()\n]*\)", "", text))
