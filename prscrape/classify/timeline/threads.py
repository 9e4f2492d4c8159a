"""Finds the header of a review thread: its path, whether it is outdated or resolved, and its lines."""

from prscrape.classify.blocks import Block
from prscrape.classify.captures import Captures
from prscrape.classify.facts import ThreadHeader
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome import chrome_at
from prscrape.classify.rules import Rule
from prscrape.classify.timeline.landmark import Cue, Finder, finder
from prscrape.classify.timeline.names import is_path, is_prose_or_code, may_be_path
from prscrape.classify.timeline.position import Position
from prscrape.classify.wording import ANY_TIME, Wording
from prscrape.readers.lines import BOUNDARY, WRITTEN
from prscrape.readers.marks import diff_position

_POSITION = r"(?:[^\d\s] )?\d{1,9}"
_LINES = rf"Comment on (?:lines?|file)(?:(?: (?P<first>{_POSITION}))?(?: to (?P<last>{_POSITION}))?| to)"
ALERT_BADGES = ("Fixed", "Dismissed")
_ALERT_BUTTONS = r"(?:Show|Hide) (?:fixed|dismissed)(?: Hide (?:fixed|dismissed))?"
_ALERT_ENDED = rf"(?<=\s)(?:Fixed|Dismissed)(?: {_ALERT_BUTTONS})?|(?:(?:Fixed|Dismissed) )?{_ALERT_BUTTONS}"
_AFTER_THE_PATH = (
    r"(?: (?P<outdated>Outdated|Show outdated Hide outdated))?"
    rf"(?: (?P<resolved>Show resolved(?: Hide resolved)?|Hide resolved|Resolved|{_ALERT_ENDED}))?"
    rf"(?: {_LINES})?\n"
)
_THREAD = Wording(
    rf"\x01?\n?(?:Comment thread )?(?P<path>\x02|[^\s\x01]++(?:\x20[^\n]*?)??){_AFTER_THE_PATH}"
)
_PATHLESS_THREAD = Wording(rf"(?:Comment thread|(?=Comment on|Outdated|Show |\x01)\x01?){_AFTER_THE_PATH}")
_ONLY_LINES = Wording(rf"{_LINES}\n")
_BELOW_A_PATH = (
    "Outdated", "Show resolved", "Hide resolved", "Show outdated", "Comment on line", "@@ -",
    "Comment on file", "Fixed\nShow", "Fixed Show", "Dismissed\nShow", "Dismissed Show", "Show fixed",
    "Show dismissed",
)  # fmt: skip
_LINES_TO_THE_FORM = 7  # from the start of a thread to the form that hides its first comment
_PROSE_LIKE_A_HEADER = Wording(r"Outdated(?:[/.,]|\x20[a-z])|Comment on lines? [^\n]*?\d\x20(?!to)[a-z]")
_CODE_OR_FORM = ("| |", "||", "Choose a reason for hiding")


def thread_at(at: Position, line: int) -> Block | None:
    """Match a thread header, with or without a path, at a line."""
    page, words = at.page, at.page.words[line]
    if words == BOUNDARY:
        has_path = any(below.role == "path" for below in page.lines[line + 1 : line + 3])
    elif words == "Comment thread":
        has_path = not _is_path_missing(page, line + 1)
    else:
        has_path = not words.startswith(_BELOW_A_PATH) or is_path(words)
    found = page.match(_THREAD if has_path else _PATHLESS_THREAD, line)
    return _thread_block(at, found) if found else None


def _is_path_missing(page: PageText, line: int) -> bool:
    """Decide whether a crawler pruned the path, so that a badge, time or menu follows `Comment thread`."""
    if line == len(page) or page.words[line].startswith(_BELOW_A_PATH):
        return not is_path(page.words_at(line))
    is_a_time = ANY_TIME.regex.fullmatch(page.words[line]) is not None
    return is_a_time or chrome_at(page, line, in_prose=False) is not None


def _thread_at_current_line(at: Position) -> Block | None:
    return thread_at(at, at.line)


linked_path = Finder(Cue(roles=("path",)), _thread_at_current_line)
path_and_header = Finder(
    Cue(
        first_word=("Comment", "Outdated", "Show"),
        second_word=[words.split()[0] for words in _BELOW_A_PATH],
        pattern=rf".++\n(?:{'|'.join(_BELOW_A_PATH)})",
    ),
    _thread_at_current_line,
)


@finder(Cue(first_line=True))
def path_in_a_review(at: Position) -> Block | None:
    """Find a thread header by its path alone, directly below another landmark in a review."""
    return _thread_at_current_line(at) if at.in_review and is_path(without_badge(at.words)) else None


@finder(Cue(first_word=("Comment",)))
def lines_commented_on(at: Position) -> Block | None:
    """Find a thread header in a diff, where it has no path: `Comment on lines +3 to +5`."""
    found = at.page.match(_ONLY_LINES, at.line) if at.words.startswith("Comment on ") else None
    return _thread_block(at, found) if found and found.has("first") else None


def _thread_block(at: Position, found: Captures) -> Block:
    """Build the block of a thread header from its match."""
    first, last = diff_position(found.text("first")), diff_position(found.text("last"))
    is_resolved = at.page.lines[found.start].is_resolved
    if is_resolved is None and (found.has("resolved") or (at.dialect.has_buttons and not at.is_diff)):
        # A browser copies no buttons, so there a thread without "Show resolved" may be either.
        is_resolved = found.has("resolved")
    header = ThreadHeader(
        full_path(found), first if last else None, last or first, found.has("outdated"), is_resolved
    )
    return found.block(Rule.THREAD, header)


def full_path(header: Captures) -> str | None:
    """Return a header's path. If GitHub shortened it with dots, take the whole one from the link's title."""
    path = (header.text("path") or "").strip(" \u200e").replace("\u200e ", " ").replace(" \u200e", " ")
    if path.startswith("...") and (title := header.lines("path")[0].title):
        return title
    return path or None


def without_badge(path: str) -> str:
    """Remove the `Fixed` or `Dismissed` that code scanning puts after the path of an alert."""
    name, _, badge = path.rpartition(" ")
    return name if badge in ALERT_BADGES else path


def _has_header_words_below(page: PageText, line: int) -> bool:
    """Decide whether the next line continues a thread header, as `Outdated` or `Show resolved` does."""
    starts_like_a_header = page.text.startswith(_BELOW_A_PATH, page.offset(line + 1))
    return starts_like_a_header and not page.match(_PROSE_LIKE_A_HEADER, line + 1)


def _may_be_in_a_review(at: Position) -> bool:
    """Decide whether the line is in a review, or is the first line of a comment.

    An author's review of their own pull request has the byline of a comment, directly followed by a path.
    """
    return at.in_review or at.opens_a_comment


def says_a_thread_starts(at: Position, thread: Block) -> bool:
    """Decide whether the line says that a thread starts.

    It does so with `Comment thread`, which is for screen readers, or with a thread's buttons whose path was
    lost.
    """
    is_only_buttons = at.words.removeprefix("Outdated ") == "Show resolved Hide resolved"
    is_a_sentence = at.words.count(" ") > 2 and not may_be_path(thread.fact_as(ThreadHeader).path or "")
    return is_only_buttons or (at.words.startswith("Comment thread") and not is_a_sentence)


def has_header_below(at: Position, thread: Block) -> bool:
    """Decide whether the line is a path with the rest of a thread header, or a hunk, below it."""
    below = at.page.words_at(at.line + 1)
    if below.startswith("@@"):  # a comment may quote a hunk, so its place must fit too
        return _may_be_in_a_review(at) and (is_path(at.words) or _is_alone_above_its_code(at))
    if not _has_header_words_below(at.page, at.line):
        return False
    if may_be_path(at.words):
        return True
    is_expected = (_may_be_in_a_review(at) and below.startswith("Comment on ")) or _may_be_a_bare_name(at)
    return ("/" in at.words or is_expected) and not is_prose_or_code(at.words)


def _may_be_a_bare_name(at: Position) -> bool:
    """Decide whether a single word in a review, such as `TODO` or `install`, can be a file's name.

    It cannot if it opens a comment, or is a capitalised word such as `Status` inside one.
    """
    is_written = at.context == "body" and (at.is_first or at.words.istitle())
    return at.in_review and " " not in at.words and not is_written


def _is_alone_above_its_code(at: Position) -> bool:
    """Decide whether a line above code is a path because of its place, whatever it looks like.

    Nobody's words stand between two items.
    """
    return at.context == "between-items" and at.is_first and not is_prose_or_code(at.words)


def has_header_beside(at: Position, thread: Block) -> bool:
    """Decide whether a path has `Outdated` or `Show resolved Hide resolved` after it, perhaps wrapped."""
    is_wrapped = at.words.endswith((" Show", " Hide")) and thread.stop > at.line + 1
    has_header_words = is_wrapped or at.words.endswith((" Outdated", " resolved"))
    return has_header_words and (
        is_path(at.words.partition(" ")[0]) or is_path(at.words.removesuffix(" Outdated"))
    )


def link_in_a_comment(at: Position, thread: Block) -> bool:
    """Reject a path that is somebody's link to a file of the diff:

    [bo](/bo) commented [Mar 4, 2025](#issuecomment-1)
    The same is in
    [src/pad.py](/acorn/shelf/pull/12/files#diff-0a1b)
    """
    if at.context != "body" or at.page.has_marked_times or _has_header_words_below(at.page, at.line):
        return False
    link = at.page.lines[at.line]
    is_alone = link.source.startswith("[") and thread.stop == at.line + 1
    is_above_a_thread = at.page.words_at(thread.stop).startswith(_CODE_OR_FORM)
    # With no hidden text to end the comment, a folded thread follows it as a paragraph of just its path.
    is_folded = link.source.rstrip().endswith(")") and is_path(link.text) and not at.dialect.has_hidden_text
    return not (at.in_review and is_alone and (is_above_a_thread or is_folded))


def in_a_suggested_changeset(at: Position, thread: Block) -> bool:
    """Reject the path with which Copilot names the file that its suggestion changes:

    bo
    bo reviewed Mar 4, 2025
    src/trim.py
    @bo bo Mar 4, 2025
    Suggested changeset 1
    src/trim.py
    @@ -1,2 +1,3 @@
    """
    return at.page.words_at(at.line - 1).startswith("Suggested changeset")


def before_the_comment_ends(at: Position, thread: Block) -> bool:
    """Reject a thread header typed inside a comment, in a dump with hidden text.

    Such text would have ended the comment above a real thread, and the thread would have its buttons:

    bo commented Mar 4, 2025
    Copy link
    My notes say
    src/pad.py
    Outdated
    Sorry, something went wrong.
    """
    if at.context != "body" or not at.dialect.has_hidden_text:
        return False
    near = at.page.words[at.line : at.line + 4]
    has_buttons = any("Hide resolved" in words or words.startswith("Comment on line") for words in near)
    has_a_form = any(at.page.holding("hiding this comment", range(at.line, at.line + _LINES_TO_THE_FORM)))
    return not has_buttons and not (near[0] == "Comment thread" and (near[1:2] == [WRITTEN] or has_a_form))
