"""Write out the timeline or the diff in page order: each item's author and time, and then its text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from prscrape.audit.leftovers import without_chrome
from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block, join_nodes
from prscrape.classify.facts import (
    CommitRow,
    EventSentence,
    FileHeader,
    HiddenItems,
    Mention,
    Minimized,
    Sentence,
    ThreadHeader,
)
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.values import without_shown_time
from prscrape.extract import bodies
from prscrape.extract.labels import labels_in_event
from prscrape.extract.suggestions import with_fenced_suggestions
from prscrape.model import PullRequest
from prscrape.outputs.document.reflow import reflowed, without_repeats
from prscrape.outputs.document.selection import select
from prscrape.outputs.document.split_view import is_side_by_side, one_side
from prscrape.outputs.document.tidy import without_added_links, without_html_comments
from prscrape.readers.fences import fenced

_CONTENT = ("byline", "event", "commit", "thread", "code", "written", "file")
_NOTICES = (Rule.HIDDEN_ITEMS, Rule.MINIMIZED)
# These continue the block above, with no blank line between.
_CONTINUATIONS = (
    Rule.COMMENT_BODY, Rule.MARKED_BODY, Rule.COMMIT_MESSAGE, Rule.THREAD_CODE, Rule.REFERENCE,
    Rule.STATED_REASON,
)  # fmt: skip
_BOT_BADGES = ("[bot]", " bot", " Bot", " AI")
_ONE_LINERS = ("event", "commit")  # a run of them makes one paragraph


def paragraphs(page: ClassifiedPage, record: PullRequest, *, no_bots: bool) -> Iterator[str]:
    """Yield the page's items as paragraphs of text, leaving out chrome, repeats and, if asked, bots."""
    selection = select(page, record, no_bots=no_bots)
    writer = _Writer(page, record, selection.marks)
    pieces: list[tuple[Block, str]] = []
    above = None
    for block in _description_first(page, record):
        is_content = block.rule.kind in _CONTENT or block.rule in _NOTICES
        text = writer.text(block) if is_content and block not in selection.left_out else ""
        if not text:
            continue
        if above and not _continues_paragraph(block, above):
            yield _paragraph(pieces)
            pieces = []
        pieces.append((block, text))
        above = block
    yield _paragraph(pieces)


def _description_first(page: ClassifiedPage, record: PullRequest) -> list[Block]:
    """Return the page's blocks, with the description first if an article extractor moved it to the end."""
    last = page.all(Rule.TEXT_AT_THE_END)[-1:]
    if not last or record.body is None or not page.lacks_bylines:
        return page.blocks
    return [*last, *(block for block in page.blocks if block is not last[0])]


def _paragraph(pieces: list[tuple[Block, str]]) -> str:
    """Join the texts of one paragraph's blocks.

    Neighbouring blocks of code share one fence, and a commit subject that GitHub split at `…` is joined
    again.
    """
    parts: list[str] = []
    for is_code, group in groupby(pieces, lambda piece: piece[0].rule.kind == "code"):
        blocks, texts = zip(*group, strict=True)
        text = "\n".join(texts)
        if any(block.rule is Rule.COMMIT_MESSAGE for block in blocks):
            text = text.replace("…\n…", "")
        if is_code:
            text = fenced(text, "diff" if blocks[0].first_line.role == "code" else "")
        parts.append(text)
    return "\n".join(parts)


def _continues_paragraph(block: Block, above: Block) -> bool:
    """Decide whether a block belongs to the same paragraph as the block above it."""
    if block.rule is Rule.REVIEW or (block.rule is above.rule and block.rule.kind == "written"):
        return False
    if block.rule is Rule.DIFF:  # after a comment between its lines, it starts afresh
        return above.rule in (Rule.FILE_HEADER, Rule.DIFF)
    return block.rule in _CONTINUATIONS or (block.rule.kind in _ONE_LINERS and above.rule.kind in _ONE_LINERS)


class _Writer:
    """A converter from blocks to text. It must get them in page order, since it remembers earlier ones."""

    def __init__(self, page: ClassifiedPage, record: PullRequest, marks: dict[Block, str]) -> None:
        self._page = page
        self._marks = marks
        self._repository = record.repository.name_with_owner if record.repository else None
        self._labels = record.labels
        self._is_split = page.dump.format != "html" and is_side_by_side(page.all(Rule.DIFF))
        self._has_leftovers = any(warning.code == "unread-items" for warning in record.page.warnings)
        is_cut_at_markup = page.dialect.has_hidden_text or page.lacks_bylines
        self._is_in_nodes = page.dump.format == "text" and is_cut_at_markup
        self._subject: list[str] = []  # of the commit whose id is still to come
        self._hunk: str | None = None
        self._reviewer: Sentence | None = None  # whose summary may come next

    def text(self, block: Block) -> str:
        """Return the text for a block, or "" if it adds nothing to the document."""
        reviewer, self._reviewer = self._reviewer, None
        match block.fact:
            case Sentence() as sentence:
                if block.rule is Rule.SUMMARY_BYLINE and reviewer and reviewer.actor == sentence.actor:
                    return ""
                self._reviewer = sentence if block.rule in (Rule.REVIEW, Rule.COMMENT_BYLINE) else None
                return self._sentence(block, sentence)
            case CommitRow(oid, subject):
                words, self._subject = subject or join_nodes(self._subject or [""]), []
                return f"{oid[:7]} {words}".rstrip()
            case ThreadHeader() as thread:
                self._hunk = None
                return _thread(thread)
            case FileHeader() as file:
                return _file(file)
            case Mention(number, title):
                return " ".join(filter(None, ("-", title, f"#{number}" if number else None)))
            case HiddenItems(count):
                return f"[{count:,} more not on the page]" if count else "[more not on the page]"
            case Minimized():
                return f"[a comment, {self._marks[block]}]" if block in self._marks else ""
        if block.rule is Rule.COMMIT_SUBJECT:
            self._subject.append(block.text)
            return ""
        if block.rule.kind == "code":
            self._hunk = self._cleaned(bodies.code(block.lines, self._page.dump.format))
            return one_side(self._hunk) if self._is_split and block.rule is Rule.DIFF else self._hunk
        if block.rule.kind == "written" or block.rule is Rule.STATED_REASON:
            return self._written(block)
        return ""

    def _sentence(self, block: Block, sentence: Sentence) -> str:
        """Return the line for a byline, a review or an event, such as `ada commented May 5, 2026:`."""
        who, when = sentence.actor.login if sentence.actor else "", sentence.time.when or ""
        if block.rule.kind == "byline":
            mark = f"({self._marks[block]})" if block in self._marks else None
            return " ".join(filter(None, (who or "Someone", "commented", when, mark))) + ":"
        words = self._reworded(sentence) if isinstance(sentence, EventSentence) and who else None
        if words:
            return f"{who} {words} {when}".rstrip()
        pieces = self._page.text.pieces(*sentence.span)
        # An avatar's text and a link may each repeat a name.
        words = join_nodes([piece for piece, _ in groupby(pieces) if piece != "Compare"])
        words = without_shown_time(words)
        if ":" in pieces:  # `acorn`, `:` and `main` are three nodes
            words = words.replace(": ", ":")
        if words.startswith("and others"):  # the first has no account
            words = f"Someone {words}"
        if sentence.actor and sentence.actor.has_bot_badge:
            for badge in _BOT_BADGES:
                words = words.replace(f"{who}{badge} ", f"{who} ", 1)
        return words.replace(" Compare ", " ").removesuffix(" Compare")

    def _reworded(self, event: EventSentence) -> str | None:
        """Return our own words for a change of title, a force-push or a change of labels, or else None.

        Without their markup, GitHub's words for these events run together or come out of order.
        """
        if event.titles and len(event.titles.pieces) == 2:
            return "changed the title from “{}” to “{}”".format(*event.titles.pieces)
        if event.type is EventType.HEAD_REF_FORCE_PUSHED and event.ref and event.after_commit:
            branch = ":".join(filter(None, (event.ref.owner, event.ref.name)))
            times = f" {event.count} times, most recently" if (event.count or 1) > 1 else ""
            before = f" from {event.before_commit[:7]}" if event.before_commit else ""
            return f"force-pushed the {branch} branch{times}{before} to {event.after_commit[:7]}"
        if event.type in (EventType.LABELED, EventType.UNLABELED) and event.subjects:
            verb = "added" if event.type is EventType.LABELED else "removed"
            changes = [(verb, event.subjects)]
            if event.removed:
                changes.append(("removed", event.removed))
            dialect = self._page.dialect
            named = [(verb, labels_in_event(self._labels, event, names, dialect)) for verb, names in changes]
            if all(names for _, names in named):
                return " and ".join(f"{verb} {_label_list(names)}" for verb, names in named)
        return None

    def _written(self, block: Block) -> str:
        """Return the tidied text of a block that a person wrote, such as a comment or a commit message."""
        if block.rule is Rule.COMMIT_MESSAGE:
            text = bodies.unfenced(block.lines)
        elif block.rule is Rule.UNATTRIBUTED:
            text = without_repeats("\n\n".join(bodies.loose_pieces(block.lines)))
        else:
            text = bodies.prose(block.lines)
        if block.rule is Rule.MARKED_BODY:
            return without_html_comments(text)
        text = with_fenced_suggestions(self._cleaned(text), self._hunk)
        if block.rule is Rule.COMMIT_MESSAGE:
            return text if self._page.dump.format == "html" else reflowed(text, is_preformatted=True)
        return reflowed(text) if self._is_in_nodes else without_added_links(text, self._repository)

    def _cleaned(self, text: str) -> str:
        """Remove leftover chrome from the text, if the audit found any on this page."""
        return without_chrome(text) if self._has_leftovers else text


def _label_list(names: Sequence[str]) -> str:
    """Return `the label “bug”` or `the labels “bug”, “docs”`."""
    noun = "labels" if len(names) > 1 else "label"
    return f"the {noun} " + ", ".join(f"“{name}”" for name in names)


def _file(file: FileHeader) -> str:
    """Return a file header as a line, with the file's old and new path and its line counts."""
    name = " → ".join(filter(None, (file.previous_path, file.path)))
    return name if file.additions is None else f"{name} (+{file.additions} −{file.deletions})"


def _thread(thread: ThreadHeader) -> str:
    """Return a thread header as a line, such as `On src/pad.py:3-5 (outdated)`."""
    lines = "-".join(str(line.number) for line in (thread.start, thread.end) if line)
    if thread.path:
        place = f"{thread.path}:{lines}" if lines else thread.path
    elif lines:
        place = f"lines {lines}" if "-" in lines else f"line {lines}"
    else:
        place = "the diff"
    marks = ", ".join(
        word for word, is_so in (("outdated", thread.is_outdated), ("resolved", thread.is_resolved)) if is_so
    )
    return f"On {place} ({marks})" if marks else f"On {place}"
