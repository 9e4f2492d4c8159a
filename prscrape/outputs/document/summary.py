"""The parts of the document that the record says better than the page: header, checks and sidebar."""

from collections.abc import Iterable

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import MergeSentence
from prscrape.classify.rules import Rule
from prscrape.extract.check_results import stated_results
from prscrape.model import Check, Commit, PullRequest
from prscrape.outputs.document.reflow import without_repeats


def heading(page: ClassifiedPage, record: PullRequest) -> str:
    diffstat = None if record.additions is None else f"+{record.additions:,} −{record.deletions or 0:,}"
    repository = record.repository.name_with_owner if record.repository else None
    sentence = page.fact(Rule.MERGE_SENTENCE, MergeSentence)
    return _lines(
        _title(record),
        " · ".join(filter(None, (_state(record), repository, diffstat))),
        _merge_sentence(sentence) if sentence else None,
        *(block.text for block in page.all(Rule.ARCHIVED_NOTICE)),
    )


def row(record: PullRequest) -> str:
    """Of a list of pull requests."""
    author = f"by {record.author.login}" if record.author else None
    day = (record.closed_at or record.created_at or "")[:10]
    byline = " · ".join(filter(None, (_state(record), author, day)))
    return _lines(_title(record), byline, sidebar(record), *record.unattributed)


def commit(commit: Commit) -> str:
    """Of the Commits tab."""
    byline = ", ".join(
        filter(None, (*(author.login for author in commit.authors), (commit.committed_date or "")[:10]))
    )
    first = ((commit.oid or "")[:7], commit.message_headline, f"({byline})" if byline else None)
    return _lines(" ".join(filter(None, first)), commit.message_body)


def checks(page: ClassifiedPage, record: PullRequest) -> str:
    # Each group of checks repeats its part of the summary.
    groups = set(sorted(page.all(Rule.CHECK_SUMMARY), key=lambda block: -len(block.text))[1:])
    verdicts = page.all(Rule.MERGE_VERDICT, Rule.CHECK_SUMMARY, Rule.CHECKS_NOTICE)
    verdicts = [block for block in verdicts if block not in groups]
    words = stated_results(page)
    rows = [
        f"- {_check(check, words.get((check.name, check.workflow_name, check.event)))}"
        for check in record.status_check_rollup
    ]
    listed = without_repeats("\n".join(("Checks:", *rows))) if rows else None
    return _lines(*dict.fromkeys(block.text for block in verdicts), listed)


def sidebar(record: PullRequest) -> str:
    sections: dict[str, Iterable[str | None]] = {
        "Review requested from": (who.login or who.slug for who in record.review_requests),
        "Assignees": (actor.login for actor in record.assignees),
        "Labels": (label.name for label in record.labels),
        "Milestone": [record.milestone.title] if record.milestone else [],
        "Closes": (issue.title for issue in record.closing_issues_references),
        "Participants": (actor.login for actor in record.participants),
    }
    values = {name: ", ".join(filter(None, names)) for name, names in sections.items()}
    return _lines(*(f"{name}: {text}" for name, text in values.items() if text))


def _lines(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))


def _title(record: PullRequest) -> str:
    return " ".join(filter(None, (record.title, f"#{record.number}" if record.number else None)))


def _state(record: PullRequest) -> str:
    return "Draft" if record.is_draft and record.state == "OPEN" else (record.state or "").capitalize()


def _merge_sentence(sentence: MergeSentence) -> str:
    count = sentence.commit_count.value if sentence.commit_count else 0
    words = [sentence.actor.login] if sentence.actor else []
    words += ["merged" if sentence.is_merged else "wants to merge", f"{count} commit{'s' * (count != 1)}"]
    for word, branch in (("into", sentence.base), ("from", sentence.head)):
        words += [word, ":".join(filter(None, (branch.owner, branch.name)))] if branch else []
    return " ".join(filter(None, (*words, sentence.time.when)))


def _check(check: Check, own_words: str | None) -> str:
    name = " / ".join(filter(None, (check.workflow_name, check.name))) or "A job"
    result = (check.conclusion or check.status or "").lower().replace("_", " ")
    if own_words:  # "Completed in 3s" alone would not say how
        result = f"{own_words} ({result})" if own_words.startswith("Completed") and result else own_words
    return " — ".join(filter(None, (f"{name}: {result}" if result else name, check.description)))
