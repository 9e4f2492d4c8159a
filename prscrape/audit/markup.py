"""A check that the values of an HTML page were found by their markup.

If a value was found by its wording alone, a selector has stopped matching.
"""

from collections.abc import Callable

from prscrape import parts
from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.facts import InSection
from prscrape.classify.rules import Rule
from prscrape.extract import Extraction
from prscrape.extract.notes import Notes
from prscrape.parts import REMARKS, TIMELINE, Path, paths_of


def _has_role(block: Block) -> bool:
    return any(line.role for line in block.lines)


def _has_role_or_is_a_reference(block: Block) -> bool:
    """Decide whether a commit's subject has a role, or is `#9` or `@bo`, which is a link of its own."""
    line = block.first_line
    return _has_role(block) or (bool(line.href) and ("#" in line.text or line.text.startswith("@")))


def _has_region(block: Block) -> bool:
    return bool(block.first_line.region)


def _has_role_if_a_label(block: Block) -> bool:
    return block.fact != InSection("labels") or _has_role(block)


_OF_THE_HEADER = paths_of(
    parts.HEADER, parts.STATE, parts.COMMIT_COUNTER, parts.CHECK_COUNTER, parts.DIFF_COUNTERS
)
# For each rule: a test that its blocks had known markup, a name for the warning, and the fields affected.
_VOUCHED_FOR: dict[Rule, tuple[Callable[[Block], bool], str, tuple[Path, ...]]] = {
    Rule.TITLE: (_has_role, "title", ("title",)),
    Rule.TITLE_AND_NUMBER: (_has_role, "title", ("title",)),
    Rule.MERGE_SENTENCE: (_has_region, "header", _OF_THE_HEADER),
    Rule.COMMENT_BODY: (_has_role, "comment bodies", ("body", *TIMELINE)),
    Rule.COMMENT_BYLINE: (_has_role, "times", ("createdAt", *REMARKS, "timeline")),
    Rule.COMMIT_SUBJECT: (_has_role_or_is_a_reference, "commits", ("commits", "trailers")),
    Rule.THREAD: (_has_role, "review threads", ("reviewThreads",)),
    Rule.SIDEBAR_HEADING: (_has_region, "sidebar", parts.SIDEBAR.paths),
    Rule.SIDEBAR_VALUE: (_has_role_if_a_label, "labels", ("labels",)),
    Rule.MERGE_BOX: (_has_region, "merge box", paths_of(parts.MERGE_BOX, parts.CHECKS)),
    Rule.MERGE_BOX_CHECK: (_has_role, "merge box", paths_of(parts.MERGE_BOX, parts.CHECKS)),
    Rule.CHECK_NAME: (_has_role, "checks", ("statusCheckRollup",)),
    Rule.FILE_HEADER: (_has_role, "files", ("files", "reviewThreads")),
}


def unknown_markup(page: ClassifiedPage, found: Extraction) -> Notes:
    """Warn of the parts that were read without known markup, and mark their fields as partial."""
    notes = Notes()
    names: dict[str, None] = {}
    for rule, (is_vouched_for, part, paths) in _VOUCHED_FOR.items():
        if not all(map(is_vouched_for, page.all(rule))):
            names[part] = None
            notes.doubt(*paths)
    if names:
        notes.warn("unknown-markup", f"unknown markup, so read from the wording alone: {', '.join(names)}")
    return notes
