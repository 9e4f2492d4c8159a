"""The timeline or the diff in page order: each item with who and when, and its text below."""

from collections.abc import Iterator
from itertools import groupby

from prscrape.audit.leftovers import without_chrome
from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block, join_nodes
from prscrape.classify.facts import (
    CommitRow,
    EventSentence,
    FileHead,
    HiddenItems,
    Mention,
    Sentence,
    ThreadHead,
)
from prscrape.classify.rules import Rule
from prscrape.extract import bodies
from prscrape.extract.suggestions import with_fenced_suggestions
from prscrape.model import PullRequest
from prscrape.outputs.document.reflow import reflowed, without_repeats
from prscrape.readers.fences import fenced

_CONTENT = ("head", "event", "commit", "thread", "code", "written", "file")
# These go on from the block above, with no blank line between.
_CONTINUATIONS = (
    Rule.COMMENT_BODY, Rule.MARKED_BODY, Rule.COMMIT_MESSAGE, Rule.THREAD_CODE, Rule.DIFF, Rule.REFERENCE,
    Rule.STATED_REASON,
)  # fmt: skip
_ONE_LINERS = ("event", "commit")  # a run of them makes one paragraph


def paragraphs(page: ClassifiedPage, record: PullRequest) -> Iterator[str]:
    writer = _Writer(page, record)
    lines: list[str] = []
    above = None
    for block in page.blocks:
        is_content = block.rule.kind in _CONTENT or block.rule is Rule.HIDDEN_ITEMS
        text = writer.text(block) if is_content else ""
        if text:
            if lines and above and not _goes_on(block, above):
                yield "\n".join(lines)
                lines = []
            lines.append(text)
            above = block
    yield "\n".join(lines)


def _goes_on(block: Block, above: Block) -> bool:
    if block.rule is Rule.REVIEW or (block.rule is above.rule and block.rule.kind == "written"):
        return False
    return block.rule in _CONTINUATIONS or (block.rule.kind in _ONE_LINERS and above.rule.kind in _ONE_LINERS)


class _Writer:
    """Words each block, given them in order."""

    def __init__(self, page: ClassifiedPage, record: PullRequest) -> None:
        self._page = page
        self._tooltips = {"Compare", *(label.description for label in record.labels)}
        self._has_leftovers = any(warning.code == "unread-items" for warning in record.page.warnings)
        is_cut_at_markup = page.dialect.has_hidden_text or page.has_lost_its_heads
        self._is_in_nodes = page.dump.format == "text" and is_cut_at_markup
        self._subject: list[str] = []  # of the commit whose id is still to come
        self._hunk: str | None = None
        self._reviewer: Sentence | None = None  # whose summary may come next

    def text(self, block: Block) -> str:
        reviewer, self._reviewer = self._reviewer, None
        match block.fact:
            case Sentence() as sentence:
                if block.rule is Rule.SUMMARY_HEAD and reviewer and reviewer.actor == sentence.actor:
                    return ""
                self._reviewer = sentence if block.rule in (Rule.REVIEW, Rule.COMMENT_HEAD) else None
                return self._sentence(block, sentence)
            case CommitRow(oid, subject):
                words, self._subject = subject or join_nodes(self._subject or [""]), []
                return f"{oid[:7]} {words}".rstrip()
            case ThreadHead() as thread:
                self._hunk = None
                return _thread(thread)
            case FileHead() as file:
                return (
                    file.path
                    if file.additions is None
                    else f"{file.path} (+{file.additions} −{file.deletions})"
                )
            case Mention(number, title):
                return " ".join(filter(None, ("-", title, f"#{number}" if number else None)))
            case HiddenItems(count):
                return f"[{count:,} more not on the page]"
        if block.rule is Rule.COMMIT_SUBJECT:
            self._subject.append(block.text)
            return ""
        if block.rule.kind == "code":
            self._hunk = self._cleaned(bodies.code(block.lines))
            return fenced(self._hunk, "diff" if block.first_line.role == "code" else "") if self._hunk else ""
        return (
            self._written(block) if block.rule.kind == "written" or block.rule is Rule.STATED_REASON else ""
        )

    def _sentence(self, block: Block, sentence: Sentence) -> str:
        who, when = sentence.actor.login if sentence.actor else "", sentence.time.when or ""
        if block.rule.kind == "head":
            return " ".join(filter(None, (who or "Someone", "commented", when))) + ":"
        if isinstance(sentence, EventSentence) and sentence.titles and len(sentence.titles.pieces) == 2:
            return "{} changed the title from “{}” to “{}” {}".format(
                who, *sentence.titles.pieces, when
            ).rstrip()
        pieces = self._page.text.pieces(*sentence.span)
        # An avatar's text and a link may each repeat a name.
        words = join_nodes([piece for piece, _ in groupby(pieces) if piece not in self._tooltips])
        words = (
            words.replace(": ", ":") if ":" in pieces else words
        )  # `acorn`, `:` and `main` are three nodes
        return words.replace(" Compare ", " ").removesuffix(" Compare")

    def _written(self, block: Block) -> str:
        if block.rule is Rule.COMMIT_MESSAGE:
            text = bodies.unfenced(block.lines)
        elif block.rule is Rule.UNATTRIBUTED:
            text = without_repeats("\n\n".join(bodies.loose_pieces(block.lines)))
        else:
            text = bodies.prose(block.lines)
        if block.rule is Rule.MARKED_BODY:
            return text
        text = with_fenced_suggestions(self._cleaned(text), self._hunk)
        return reflowed(text) if self._is_in_nodes else text

    def _cleaned(self, text: str) -> str:
        return without_chrome(text) if self._has_leftovers else text


def _thread(thread: ThreadHead) -> str:
    lines = "-".join(str(line) for line in (thread.start_line, thread.line) if line)
    place = (
        ":".join(filter(None, (thread.path, lines)))
        if thread.path
        else f"line {lines}"
        if lines
        else "the diff"
    )
    marks = ", ".join(
        word for word, is_so in (("outdated", thread.is_outdated), ("resolved", thread.is_resolved)) if is_so
    )
    return f"On {place} ({marks})" if marks else f"On {place}"
