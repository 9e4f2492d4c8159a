"""Write the parts of the document that come from the record: header, checks, sidebar and rows of lists."""

from collections.abc import Iterable

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import MergeSentence
from prscrape.classify.rules import Rule
from prscrape.extract.check_results import stated_results
from prscrape.model import Check, Commit, PullRequest
from prscrape.outputs import phrases
from prscrape.outputs.document.reflow import without_repeats


def heading(page: ClassifiedPage, record: PullRequest) -> str:
    """Return the document's first lines: title, state, repository, size and branches."""
    diffstat = None if record.additions is None else f"+{record.additions:,} −{record.deletions or 0:,}"
    sentence = page.fact(Rule.MERGE_SENTENCE, MergeSentence)
    return _lines(
        _title(record),
        " · ".join(filter(None, (phrases.state(record), phrases.repository(record), diffstat))),
        _merge_sentence(sentence) if sentence else None,
        *(block.text for block in page.all(Rule.ARCHIVED_NOTICE)),
    )


def row(record: PullRequest) -> str:
    """Return the text for one row of a list of pull requests."""
    author = f"by {record.author.login}" if record.author else None
    day = (record.closed_at or record.created_at or "")[:10]
    byline = " · ".join(filter(None, (phrases.state(record), author, day)))
    return _lines(_title(record), byline, sidebar(record), *record.unattributed)


def commit(commit: Commit) -> str:
    """Return the text for one commit on the Commits tab."""
    byline = ", ".join(
        filter(None, (*(author.login for author in commit.authors), (commit.committed_date or "")[:10]))
    )
    first = ((commit.oid or "")[:7], commit.message_headline, f"({byline})" if byline else None)
    return _lines(" ".join(filter(None, first)), commit.message_body)


def checks(page: ClassifiedPage, record: PullRequest) -> str:
    """Return the merge box's verdicts, and a line for each check."""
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
    """Return a line for each section of the sidebar that is not empty, such as `Labels: bug`."""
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
    """Join the lines that are not empty."""
    return "\n".join(filter(None, lines))


def _title(record: PullRequest) -> str:
    return " ".join(filter(None, (record.title, f"#{record.number}" if record.number else None)))


def _merge_sentence(sentence: MergeSentence) -> str:
    """Return the header's sentence, such as `ada wants to merge 2 commits into main from fix`."""
    count = sentence.commit_count.value if sentence.commit_count else 0
    words = [sentence.actor.login] if sentence.actor else []
    words += ["merged" if sentence.is_merged else "wants to merge", f"{count} commit{'s' * (count != 1)}"]
    for word, branch in (("into", sentence.base), ("from", sentence.head)):
        if branch:
            words += [word, ":".join(filter(None, (branch.owner, branch.name)))]
    return " ".join(filter(None, (*words, sentence.time.when)))


def _check(check: Check, own_words: str | None) -> str:
    """Return a check's name, result and description. `own_words` is the result as the page words it."""
    name = phrases.check_name(check) or "A job"
    result = phrases.words(check.conclusion or check.status or "")
    if own_words:  # "Completed in 3s" alone would not say how
        result = f"{own_words} ({result})" if own_words.startswith("Completed") and result else own_words
    return " — ".join(filter(None, (f"{name}: {result}" if result else name, check.description)))
