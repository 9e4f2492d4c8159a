"""Finds the bylines, reviews, threads and commits that HTML marks, whatever their words are."""

from msgspec.structs import replace

from prscrape.classify.blocks import Block
from prscrape.classify.captures import moment_of
from prscrape.classify.facts import (
    Badges,
    CommitRow,
    EventSentence,
    Minimized,
    ReviewSentence,
    Sentence,
    ThreadHeader,
)
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome_table import BADGES
from prscrape.classify.phrases.event_table import TAIL
from prscrape.classify.phrases.sentences import sentence_at
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.timeline.bylines import bare_byline
from prscrape.classify.timeline.landmark import Cue, finder
from prscrape.classify.timeline.position import Position
from prscrape.classify.timeline.threads import thread_at
from prscrape.classify.values import Account, Moment, utc
from prscrape.classify.wording import BOT_BADGES, DIGITS, Wording
from prscrape.model import ReviewState
from prscrape.readers.marks import BylineMarks, MinimizedMarks, ThreadMarks

# The key is an item's id without its number. The item's time links to the same id.
_BYLINES = {
    **dict.fromkeys(("issue-", "pullrequest-", "issuecomment-"), Rule.COMMENT_BYLINE),
    **dict.fromkeys(("discussion_r", "r", "commitcomment-"), Rule.INLINE_BYLINE),
    "pullrequestreview-": Rule.REVIEW,
}
_REFERENCES = {
    "ref-commit": EventType.REFERENCED,
    **dict.fromkeys(("ref-issue", "ref-pullrequest"), EventType.CROSS_REFERENCED),
}
_VERDICTS_BY_ICON: dict[str, ReviewState] = {
    "check": "APPROVED",
    **dict.fromkeys(("file-diff", "x"), "CHANGES_REQUESTED"),
    "eye": "COMMENTED",
}
# Overview has no icons, and words too short to be looked for in text.
_VERDICTS_BY_WORDS: dict[str, ReviewState] = {
    "approved": "APPROVED",
    "commented": "COMMENTED",
    **dict.fromkeys(("previously approved", "previously requested changes"), "DISMISSED"),
}
_MANNEQUIN_BADGES = ("mannequin", "Mannequin")
_ENDS_A_BYLINE = ("item", "thread", "body", "code", "badge")
_MOST_LINES_TO_THE_TIME = 32
_TAIL = Wording(rf"\x03{TAIL}\n")
_REVIEWED_CHANGES = Wording(r"/pull/\d++/(?:files|changes)(?:/[\w.]++)?$")
_FULL_ID = Wording(r"/(?:commits?|changes)/([0-9a-f]{40})$")
_BELOW_AN_ALERT = ("Show more details", "Show paths", "Dismiss alert", "Reply...")


class _Byline:
    """A byline in HTML: the lines from the author's link to the time, or to the end of the name."""

    def __init__(self, page: PageText, start: int, author: int, marks: BylineMarks) -> None:
        self.page, self.start, self.author, self.marks = page, start, author, marks
        name, below = page.lines[author], page.words_at(author + 1)
        is_bot, is_mannequin = below in BOT_BADGES, below in _MANNEQUIN_BADGES
        login = name.text.removesuffix("[bot]")
        self.actor = Account(login, is_bot or login != name.text, name.href, is_mannequin)
        self.verb = author + 1 + (is_bot or is_mannequin)  # the first line after the name
        self.time = self._time_line()
        self.moment = Moment() if self.time is None else moment_of(page.lines[self.time])
        if self.time is not None and not self.moment.anchor:
            self.moment = replace(self.moment, href=f"#{marks.anchor}")

    def _time_line(self) -> int | None:
        below = self.page.lines[self.verb : self.verb + _MOST_LINES_TO_THE_TIME]
        for at, line in enumerate(below, self.verb):
            if line.role in _ENDS_A_BYLINE:
                return None
            if line.role == "time":
                return at
        return None

    @property
    def words(self) -> str:
        """The text between the author's name and the time."""
        return " ".join(self.page.words[self.verb : self.time or self.verb])

    def stop(self) -> int:
        """Return the line after the byline and its buttons, such as the link to the reviewed changes."""
        page = self.page
        if self.time is None:
            has_verb = self.verb < len(page) and not page.lines[self.verb].role
            return self.verb + (has_verb and page.words[self.verb] not in BADGES)
        tail = page.match(_TAIL, self.time)
        stop = tail.stop if tail else self.time + 1
        below = page.lines[stop] if stop < len(page) else None
        return stop + bool(below and not below.role and _REVIEWED_CHANGES.regex.search(below.href))

    @property
    def sentence(self) -> Sentence:
        """The fact that holds the byline's actor and time."""
        span = self.page.starts[self.author], self.page.offset((self.time or self.verb) + 1) - 1
        has_avatar = self.start < self.author
        return Sentence(self.actor, self.moment, has_avatar, has_review_button=False, span=span)

    def block(self, rule: Rule, fact: Sentence | None = None) -> Block:
        """Return the byline's lines as a block with this rule."""
        return self.page.block(rule, self.start, self.stop(), fact or self.sentence)

    def event(self, type: EventType, commit: str | None = None) -> Block:
        """Return the byline's lines as an event of this type."""
        return self.block(Rule.EVENT, EventSentence(*_sentence_fields(self.sentence), type, commit=commit))


def _sentence_fields(sentence: Sentence) -> tuple[Account | None, Moment, bool, bool, tuple[int, int]]:
    """Return the fields that `ReviewSentence` and `EventSentence` inherit, in order."""
    return sentence.actor, sentence.time, sentence.has_avatar, sentence.has_review_button, sentence.span


def _byline_at(page: PageText, line: int) -> _Byline | None:
    """Return the byline that starts at a line, with an author's link or their avatar directly above it."""
    first = page.lines[line]
    author = line + (first.role == "avatar")
    if author == len(page) or page.lines[author].role != "author":
        return None
    if author > line and first.text.removesuffix("[bot]") != "@" + page.words[author].removesuffix("[bot]"):
        return None
    marks = page.lines[author].marks
    assert isinstance(marks, BylineMarks)
    return _Byline(page, line, author, marks)


@finder(Cue(roles=("avatar", "author")))
def byline(at: Position) -> Block | None:
    """Find the byline of a comment or a review. The item's id, or its time's anchor, says which."""
    found = _byline_at(at.page, at.line)
    if found is None or found.marks.anchor.startswith("event-"):  # a dismissal links to its review
        return None
    anchor = found.moment.anchor or found.marks.anchor.removesuffix("-body-html")
    rule = _BYLINES.get(anchor.rstrip(DIGITS))
    if rule is Rule.REVIEW:
        return _review_block(at, found, anchor)
    if rule is None or found.time is None:
        return None
    if not found.words and anchor != found.marks.anchor:  # a minimized comment is set like an inline one
        rule = Rule.INLINE_BYLINE
    return found.block(rule)


def _review_block(at: Position, found: _Byline, anchor: str) -> Block | None:
    """Return the block of a review's verdict, or of the byline of its summary.

    On Conversation, the summary has a second byline with the same id.
    """
    above = at.last.fact
    if found.time is None or (isinstance(above, ReviewSentence) and above.time.anchor == anchor):
        return found.block(Rule.SUMMARY_BYLINE, replace(found.sentence, time=Moment()))
    # The icon of a review that was dismissed, or not yet submitted, is that of a comment. Its words say more.
    worded = sentence_at(at.page, found.author, needs_time=True)
    if worded and isinstance(worded.fact, EventSentence):
        return None
    stated = worded.fact.state if worded and isinstance(worded.fact, ReviewSentence) else None
    state = stated or _VERDICTS_BY_WORDS.get(found.words) or _VERDICTS_BY_ICON.get(found.marks.icon)
    return found.block(Rule.REVIEW, _as_review(found.sentence, state))


@finder(Cue(roles=("item",)))
def unprinted_byline(at: Position) -> Block | None:
    """Find a comment or a review whose author is in the markup, although the page prints no byline."""
    line = at.page.lines[at.line]
    if not isinstance(marks := line.marks, BylineMarks):
        return None
    login = marks.name.removesuffix("[bot]")
    actor = Account(login, login != marks.name, "") if login else None
    time = Moment(utc(line.timestamp), line.timestamp or None, f"#{marks.anchor}")
    sentence = replace(bare_byline(actor), time=time)
    rule = _BYLINES.get(marks.anchor.rstrip(DIGITS), Rule.INLINE_BYLINE)
    fact = _as_review(sentence, "COMMENTED") if rule is Rule.REVIEW else sentence
    return at.page.block(rule, at.line, fact=fact)


def _as_review(sentence: Sentence, state: ReviewState | None) -> ReviewSentence:
    return ReviewSentence(*_sentence_fields(sentence), state)


@finder(Cue(roles=("avatar", "author")))
def event(at: Position) -> Block | None:
    """Find an event in an unknown wording.

    Markup gives the type of those events that other values depend on, such as the merge.
    """
    found = _byline_at(at.page, at.line)
    if found is None or found.time is None:
        return None
    kind = (found.moment.anchor or found.marks.anchor).rpartition("-")[0]
    if kind == "commits-pushed":
        return found.block(Rule.COMMITS_PUSHED)
    if kind in _REFERENCES:
        return found.event(_REFERENCES[kind])
    links = (_FULL_ID.regex.search(line.href) for line in at.page.lines[found.verb : found.time])
    commit = next(filter(None, links), None) if found.marks.icon == "git-merge" else None
    if commit:
        return found.event(EventType.MERGED, commit=commit[1])
    is_the_actor = at.page.lines[found.author - 1].role in ("item", "avatar")
    if kind == "event" and is_the_actor:
        return found.event(EventType.UNKNOWN)
    return None


@finder(Cue(roles=("badge",)))
def badge(at: Position) -> Block:
    """Find a badge that markup identifies, such as `Member`."""
    return at.page.block(Rule.BADGE, at.line, fact=Badges((at.words,)))


@finder(Cue(roles=("minimized",)))
def minimized_notice(at: Position) -> Block:
    """Find the notice of a minimized comment in an unknown wording, from which no reason can be read."""
    marks = at.page.lines[at.line].marks
    is_loaded = isinstance(marks, MinimizedMarks) and marks.is_loaded
    return at.page.block(Rule.MINIMIZED, at.line, fact=Minimized(is_loaded, is_stock_notice=False))


@finder(Cue(roles=("thread",)))
def thread(at: Position) -> Block | None:
    """Find a thread header that markup identifies. Its words fill in what the markup does not say."""
    line, worded = at.page.lines[at.line], thread_at(at, at.line)
    if worded is None or not isinstance(marks := line.marks, ThreadMarks):
        return worded
    header = worded.fact_as(ThreadHeader)
    if marks.end:
        header = replace(header, start=marks.start, end=marks.end)
    is_outdated = header.is_outdated or marks.is_outdated
    header = replace(header, is_outdated=is_outdated, comment_count=marks.comment_count)
    if line.region == "overview":  # it never has "Show resolved", so the lack of that says nothing
        header = replace(header, is_resolved=line.is_resolved)
    return replace(worded, fact=header)


@finder(Cue(roles=("commit",)))
def commit(at: Position) -> Block:
    """Find a commit's id that markup identifies, and take the full id from its link."""
    full = _FULL_ID.regex.search(at.page.lines[at.line].href)
    return at.page.block(Rule.COMMIT_ID, at.line, fact=CommitRow(full[1] if full else at.words))


@finder(Cue(first_word=("Code",)))
def alert_text(at: Position) -> Block | None:
    """Find the text of a code scanning alert, from its tool's name to its buttons. No markup marks it."""
    if not (at.is_first and at.is_below_byline and at.words.startswith("Code scanning / ")):
        return None
    for stop in range(at.line, len(at.page)):
        line = at.page.lines[stop]
        if line.role in ("item", "thread", "file", "code", "avatar", "time") or line.text in _BELOW_AN_ALERT:
            return at.page.block(Rule.MARKED_BODY, at.line, stop)
    return at.page.block(Rule.MARKED_BODY, at.line, len(at.page))
