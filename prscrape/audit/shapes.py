"""Checks of names against what Git and GitHub allow. A name that fails was misread, and is removed.

A title may well be `[Kernel][Docs] Fix a[0][1]`. Such marks are a converter's only if the menus have them.
"""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import CommitRow
from prscrape.classify.phrases.chrome_table import DIFF_BUTTONS
from prscrape.classify.rules import EventType, Rule
from prscrape.extract.events import ABOUT_PEOPLE
from prscrape.extract.notes import Notes
from prscrape.model import Event, PullRequest
from prscrape.parts import Path
from prscrape.readers.habits import top_of

_LONGEST_LOGIN, _LONGEST_LABEL, _LONGEST_TITLE, _LONGEST_PATH = 60, 50, 300, 1000
_NEVER_IN_A_BRANCH = (*" \t~^:?*[\\", "..", "@{", "//")
_BUTTONS = tuple(words for words in DIFF_BUTTONS if " " in words)  # a path may well start with one word
# What a converter may leave behind: Markdown, tags, pandoc's attributes, and lynx's buttons and link numbers.
_CONVERTER_SYNTAX = r"\]\(|\]\[|!\[|\*\*|<a\x20|<span|</|\{\.|\(BUTTON\)|;base64,|\[\d++\](?=\w)"
_WHOLE_LINK = r"\]\((?:/|#|https?://|data:)"


def is_login(name: str) -> bool:
    """Decide whether a name can be a login, or a team such as `acorn/docs`."""
    letters = (
        name.replace("-", "").replace("_", "").replace("/", "", 1).replace(".", "" if "/" in name else ".")
    )
    return letters.isascii() and letters.isalnum() and len(name) <= _LONGEST_LOGIN


def is_branch(name: str) -> bool:
    """Decide whether a name can be a Git branch."""
    is_quoted = name[0] == name[-1] == "`"
    has_bad_end = name.startswith(("/", ".", "-")) or name.endswith(("/", ".", ".lock"))
    return not is_quoted and not has_bad_end and not any(part in name for part in _NEVER_IN_A_BRANCH)


def is_path(path: str) -> bool:
    """Decide whether a text can be a file's path, and is no table cell, heading, address or button."""
    has_bad_end = path.startswith(("/", "|", "# ", "* ", "• ")) or path.endswith(("/", "|"))
    is_a_neighbour = "://" in path or path.startswith(_BUTTONS)  # which moved up where the path was pruned
    return not has_bad_end and not is_a_neighbour and _is_clean(path, _LONGEST_PATH)


def is_label(name: str) -> bool:
    """Decide whether a name can be a label."""
    return _is_clean(name, _LONGEST_LABEL)


def is_title(title: str) -> bool:
    """Decide whether a text is short enough for a title."""
    return len(title) <= _LONGEST_TITLE


def is_milestone(title: str) -> bool:
    """Decide whether a text can be a milestone's title."""
    return _is_clean(title, _LONGEST_TITLE)


def _is_clean(text: str, longest: int) -> bool:
    """Decide whether a name is short enough, and has no icon, undecoded byte or Markdown link."""
    is_garbled = not text.isascii() and re.search("[\ue000-\uf8ff\ufffd]", text)
    return len(text) <= longest and not is_garbled and not ("](" in text and re.search(_WHOLE_LINK, text))


def _converter_syntax_in(text: str) -> set[str]:
    """Return the converter syntax in a text, with every number set to 1 so that `[7]` equals `[8]`."""
    return {re.sub(r"\d++", "1", mark) for mark in re.findall(_CONVERTER_SYNTAX, text)}


class _NameChecker:
    """A checker of one record's names. It notes the rejected ones and keeps them in `unattributed`."""

    def __init__(self, page: ClassifiedPage, record: PullRequest) -> None:
        self.notes, self._page, self._record = Notes(), page, record

    @cached_property
    def _syntax_in_the_menus(self) -> set[str]:
        lines = (line.text for line in self._page.text.lines if line.role != "preamble")
        return _converter_syntax_in(top_of("\n".join(lines)))

    def has_no_leftover(self, value: str) -> bool:
        """Decide whether a value is free of the converter syntax that the page's menus have."""
        syntax = _converter_syntax_in(value)
        return not syntax or syntax.isdisjoint(self._syntax_in_the_menus)

    def is_page_title(self, title: str) -> bool:
        """Decide whether a text can be the title, and was not set in capitals by a converter."""
        return is_title(title) and not (self._page.dump.has_lost_case and title == title.upper())

    def linked(self, is_valid: Callable[[str], bool]) -> Callable[[str], bool]:
        """Extend a test for a name that was a link: reject underscores if they may stand for spaces."""
        if self._page.dump.has_lost_spaces:
            return lambda name: "_" not in name and is_valid(name)
        return is_valid

    def allows(self, path: Path, value: str | None, is_valid: Callable[[str], bool]) -> bool:
        """Decide whether a value may stay. If not, doubt its field and add it to `unattributed`."""
        if not value or (is_valid(value) and self.has_no_leftover(value)):
            return True
        if not self.notes.warnings:
            self.notes.warn(
                "unclear-value", f"{value[:60]!r} cannot be what {path} holds; save the page as HTML"
            )
        self.notes.doubt(path)
        if value not in self._record.unattributed[-20:]:
            self._record.unattributed.append(value)
        return False

    def kept(self, path: Path, value: str | None, is_valid: Callable[[str], bool]) -> str | None:
        """Return the value if `allows` accepts it, or else None."""
        return value if self.allows(path, value, is_valid) else None


def remove_invalid_names(page: ClassifiedPage, record: PullRequest) -> Notes:
    """Remove every impossible title, branch, login, label, path and commit subject from the record."""
    check = _NameChecker(page, record)
    record.title = check.kept("title", record.title, check.is_page_title)
    if not check.allows("baseRefName", record.base_ref_name, is_branch):
        record.base_ref_name = None
        if not page.has(Rule.MERGE_SENTENCE):  # so these were deduced from the same words
            record.is_cross_repository = record.head_repository = record.head_repository_owner = None
    record.head_ref_name = check.kept("headRefName", record.head_ref_name, is_branch)
    owner = record.head_repository_owner
    if owner and not check.allows("headRepositoryOwner", owner.login, is_login):
        record.is_cross_repository = record.head_repository = record.head_repository_owner = None
    record.labels = [
        label for label in record.labels if check.allows("labels", label.name, check.linked(is_label))
    ]
    record.assignees = [
        actor for actor in record.assignees if check.allows("assignees", actor.login, is_login)
    ]
    record.files = [file for file in record.files if check.allows("files", file.path, is_path)]
    if record.milestone and not check.allows("milestone", record.milestone.title, check.linked(is_milestone)):
        record.milestone = None
    run_on = _subjects_with_a_message(page)
    is_own_subject = check.linked(lambda subject: subject not in run_on)
    for commit in record.commits:
        commit.message_headline = check.kept("commits", commit.message_headline, is_own_subject)
    for thread in record.review_threads:
        thread.path = check.kept("reviewThreads", thread.path, is_path)
    for event in record.timeline:
        _check_event(check, event)
    return check.notes


def _subjects_with_a_message(page: ClassifiedPage) -> set[str]:
    """Return the commit subjects that start with the message of the commit above.

    The sign is a commit with a `…` button but no message, above a subject of several lines:

    …
    4be1c09
    See
    acorn/shelf#7
    Pad names
    77d02af
    """
    if not page.dialect.has_hidden_text:
        return set()
    rows = page.all(Rule.COMMIT_ID, Rule.COMMIT_SUBJECT)
    return {
        below.text.removesuffix(" …")
        for above, below in pairwise(rows)
        if isinstance(above.fact, CommitRow) and above.fact.has_more and above.stop == below.start
        if below.stop - below.start > 1
    }


def _check_event(check: _NameChecker, event: Event) -> None:
    """Remove an event's branch and subjects if they cannot be right."""
    event.ref = check.kept("timeline", event.ref, is_branch)
    is_about_labels = event.type in (EventType.LABELED, EventType.UNLABELED)
    shape = check.linked(is_label if is_about_labels else is_title)
    if event.type in ABOUT_PEOPLE:
        shape = is_login
    # One impossible name shows that the sentence ran into other text, so all of its names are removed.
    if not all(shape(name) and check.has_no_leftover(name) for name in event.subjects):
        check.allows("timeline", " ".join(event.subjects), lambda _: False)
        event.subjects = []
