"""Finds the bylines of comments and the sentences of events, and tells them from similar prose."""

from prscrape.classify.blocks import Block
from prscrape.classify.facts import Sentence
from prscrape.classify.phrases import sentences
from prscrape.classify.phrases.chrome import chrome_at
from prscrape.classify.phrases.chrome_table import BADGES, COMMENT_MENU
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.timeline.commit_rows import commit_id_at
from prscrape.classify.timeline.landmark import Cue, finder
from prscrape.classify.timeline.names import ICON, may_be_path
from prscrape.classify.timeline.position import IN_TEXT, Context, Position
from prscrape.classify.values import Account, Moment
from prscrape.classify.wording import AFTER_A_LOGIN, BOT_BADGES, LOGIN, TIME_OPENINGS, Wording

# Between a login and its verb: `lintwren bot`, `Copilot AI`, `old-ada mannequin`
_AFTER_A_LOGIN = (*BOT_BADGES, "Autofix", "mannequin", "Mannequin")
_WITH_A_DISPLAY_NAME = r"[\w-]++\x20\([^()\n]++\)"  # `ada (Ada Lindqvist)`
_AROUND_A_BYLINE = frozenset(
    (*BADGES, *COMMENT_MENU, "There was a problem hiding this comment.", "Hide comment")
)
_BETWEEN_ICONS = Wording(rf"@\n(?P<login>{LOGIN}){AFTER_A_LOGIN}\n@\n")
_COPILOT_ALONE = Wording(r"Copilot\x20?AI\n")  # a crawler pruned the time from the second byline
_ALERT = Wording(r"Check (?:warning|failure|notice)\n(?=Code scanning)")
_FIRST_YEAR_OF_SUMMARY_BYLINES = "2019"
_CONTEXT_BELOW: dict[EventType | None, Context] = {
    EventType.CROSS_REFERENCED: "references",
    EventType.CONNECTED: "references",
    EventType.DISCONNECTED: "references",
    EventType.REVIEW_DISMISSED: "reason",
    EventType.AUTO_MERGE_DISABLED: "reason",
}


@finder(
    Cue(
        first_word=("@", *sentences.OPENINGS.first_words),
        second_word=(*_AFTER_A_LOGIN, *sentences.VERBS.first_words),
        anywhere=sentences.GLUED_VERBS,
        pattern=_WITH_A_DISPLAY_NAME,
    )
)
def sentence(at: Position) -> Block | None:
    """Find a byline or an event in a known wording, such as `ada closed this Mar 4, 2025`.

    The time is optional directly below another item or an icon, because no prose can stand there.
    """
    may_be_prose = (at.context in IN_TEXT or not at.is_first) and at.page.words_at(at.line - 1) != ICON
    return sentences.sentence_at(at.page, at.line, needs_time=at.dialect.has_times and may_be_prose)


@finder(Cue(first_word="@", second_word=(*_AFTER_A_LOGIN, *TIME_OPENINGS), pattern=_WITH_A_DISPLAY_NAME))
def login_and_time(at: Position) -> Block | None:
    """Find the byline of an inline comment, which has no verb: `ada Mar 4, 2025`."""
    return sentences.bare_byline_at(at.page, at.line)


@finder(Cue(anywhere=("commented", "replied")))
def doubled_byline(at: Position) -> Block | None:
    """Find an inline comment's byline that React prints twice, first for screen readers."""
    first = sentences.sentence_at(at.page, at.line, needs_time=True)
    if first is None or first.rule not in (Rule.COMMENT_BYLINE, Rule.REPLY_BYLINE):
        return None
    login = login_of(first)
    for line in range(first.stop, min(first.stop + 2, len(at.page))):
        second = sentences.bare_byline_at(at.page, line)
        if second and login_of(second) == login:
            return at.page.block(Rule.INLINE_BYLINE, first.start, second.stop, second.fact)
        if login == "Copilot" and at.page.match(_COPILOT_ALONE, line):
            return at.page.block(Rule.INLINE_BYLINE, first.start, line + 1, first.fact)
        if at.page.words[line].removeprefix("@") != login:  # only the avatar may stand between the two
            break
    return None


@finder(Cue(first_word=("Check",)))
def alert_byline(at: Position) -> Block | None:
    """Find `Check warning`, which stands in place of a byline on code scanning's inline comments."""
    found = at.page.match(_ALERT, at.line)
    return found.block(Rule.INLINE_BYLINE, bare_byline(at.reviewer)) if found else None


@finder(Cue(roles=("avatar",)))
def login_between_icons(at: Position) -> Block | None:
    """Find an inline comment's byline whose avatar and time a browser copied as image placeholders."""
    found = at.page.match(_BETWEEN_ICONS, at.line)
    return found.block(Rule.INLINE_BYLINE, bare_byline(found.account())) if found else None


@finder(Cue(anywhere=(" commit",)))
def named_sentence(at: Position) -> Block | None:
    """Find an event whose actor has a name but no account: `Ada Lindqvist added 2 commits`."""
    return sentences.named_sentence_at(at.page, at.line)


@finder(Cue(first_word="@"))
def avatar_and_login(at: Position) -> Block | None:
    """Find the byline of an inline comment in a dump without times: `@ada ada`."""
    return sentences.undated_byline_at(at.page, at.line)


@finder(Cue(first_word="@"))
def unknown_event_with_avatar(at: Position) -> Block | None:
    """Find an event in an unknown wording by its avatar, login and time."""
    is_marked = at.page.lines[at.line].role
    block = sentences.unknown_event_at(at.page, at.line, most_lines=30 if is_marked else 2)
    return block if block and block.fact_as(Sentence).has_avatar else None


@finder(Cue(first_line=True))
def unknown_event_in_nodes(at: Position) -> Block | None:
    """Find an event in an unknown wording whose login is on a line of its own."""
    if " " in at.words or at.words[0] == "@":
        return None
    is_marked = at.page.has_marked_times or at.page.lines[at.line].href
    return sentences.unknown_event_at(at.page, at.line, most_lines=30 if is_marked else 6)


def context_of_sentence(at: Position, block: Block) -> Context:
    """Return the context of the lines below a byline, a review or an event."""
    if block.rule.kind == "byline" or (block.rule is Rule.REVIEW and _has_summary_below(at, block)):
        return "body"
    return _CONTEXT_BELOW.get(block.event_type, "between-items")


def _has_summary_below(at: Position, review: Block) -> bool:
    """Decide whether a review's summary follows its verdict directly, with no byline.

    Pages were laid out so before GitHub introduced `ada left a comment`.
    """
    page, line, day = at.page, review.stop, review.fact_as(Sentence).time.at
    if at.dialect.has_summary_bylines or at.dialect.has_hidden_text or line == len(page):
        return False
    words = page.words[line]
    if page.lines[line].role or words[0] in "@|" or may_be_path(words) or commit_id_at(at, line + 1):
        return False
    is_an_item = sentences.holds_sentence(page, range(line, min(line + 2, len(page))))
    is_prose = day < _FIRST_YEAR_OF_SUMMARY_BYLINES if day else words.endswith((*".!?:",))
    return is_prose and not is_an_item and chrome_at(page, line, in_prose=True) is None


def bare_byline(author: Account | None) -> Sentence:
    """Return the fact for a byline that has no words and no time."""
    return Sentence(author, Moment(), has_avatar=False, has_review_button=False, span=(0, 0))


def login_of(sentence: Block) -> str | None:
    """Return the login of a sentence's actor, if it has one."""
    actor = sentence.fact_as(Sentence).actor
    return actor.login if actor else None


def belongs_in_a_thread(at: Position, sentence: Block) -> bool:
    """Decide whether a sentence can occur in a thread: it is a byline, or it resolves the thread."""
    return sentence.rule.kind == "byline" or sentence.rule is Rule.THREAD_RESOLVED


def has_avatar(at: Position, sentence: Block) -> bool:
    """Decide whether the actor's avatar is on the sentence's line or shortly above it."""
    above = at.page.words[max(sentence.start - 3, 0) : sentence.start]
    return sentence.fact_as(Sentence).has_avatar or f"@{login_of(sentence)}" in above


def has_linked_time(at: Position, sentence: Block) -> bool:
    """Decide whether the sentence's time links to an item of the page."""
    return sentence.fact_as(Sentence).time.is_linked


def has_avatar_or_link(at: Position, sentence: Block) -> bool:
    """Decide whether a sentence has an avatar or a link, which typed prose would lack.

    A login on a line of its own counts. It was a link, or an avatar that the browser copied without its `@`.
    """
    said, login = sentence.fact_as(Sentence), login_of(sentence)
    if said.has_avatar or said.time.is_linked or at.page.words[sentence.start] == login:
        return True
    above = at.page.words[max(sentence.start - 4, 0) : sentence.start]
    return above[-1:] == [ICON] or any(words == login or words.startswith(f"@{login}") for words in above)


def is_copilot(at: Position, sentence: Block) -> bool:
    """Decide whether the actor is `Copilot AI`, whose byline has no avatar and no badge such as `Member`."""
    actor = sentence.fact_as(Sentence).actor
    return actor is not None and actor.login == "Copilot" and actor.has_bot_badge


def is_beside_a_badge(at: Position, sentence: Block) -> bool:
    """Decide whether a badge or a comment's menu is directly above or below the sentence.

    Inside a comment only the line above counts, because the next comment's badge follows its last line.
    """
    below = "" if at.context == "body" else at.page.words_at(sentence.stop)
    return at.page.words_at(sentence.start - 1) in _AROUND_A_BYLINE or below in _AROUND_A_BYLINE


def repeats_the_byline(at: Position, sentence: Block) -> bool:
    """Decide whether the sentence directly follows a byline with the same login."""
    return at.opens_a_comment and login_of(at.last) == login_of(sentence)


def is_where_a_thread_begins(at: Position, sentence: Block) -> bool:
    """Decide whether the line is in a review, at a place where a thread's first comment can start."""
    return at.in_review and at.context in ("hunk", "between-items")


def is_in_a_review_or_diff(at: Position, sentence: Block) -> bool:
    """Decide whether the line is in a review or a diff, the two places that have inline comments."""
    return at.in_review or at.is_diff


def ends_an_event(at: Position, sentence: Block) -> bool:
    """Reject a login and time that are the end of an event in an unknown wording.

    The time then links to an event:

    [ada](/ada) Handed this to
    [bo](/bo) [Mar 4, 2025](#event-7)
    """
    return sentence.fact_as(Sentence).time.anchor.startswith("event-")


def is_a_short_reply(at: Position, sentence: Block) -> bool:
    """Reject a comment's first line that only looks like a login and a time.

    No comment is empty, so `Fixed now` is the text of this one:

    bo
    bo reviewed Mar 4, 2025
    src/trim.py
    @ada ada Mar 4, 2025
    Author
    Fixed now
    """
    said = sentence.fact_as(Sentence)
    is_bare = sentence.stop == at.line + 1 and not (said.has_avatar or said.time.is_linked)
    return at.opens_a_comment and is_bare and not repeats_the_byline(at, sentence)


def written_in_a_comment(at: Position, sentence: Block) -> bool:
    """Reject a sentence that somebody typed in a comment.

    It has neither an avatar nor a link, although the page's real bylines do:

    @bo
    bo commented Mar 4, 2025
    For the record,
    cy approved these changes Mar 1, 2025
    """
    if at.context != "body" or not at.bylines_have_avatars:
        return False
    return not (
        _never_has_an_avatar(sentence) or has_avatar_or_link(at, sentence) or is_beside_a_badge(at, sentence)
    )


def _never_has_an_avatar(sentence: Block) -> bool:
    """Decide whether a sentence is of a kind that needs no avatar to be real, such as a bot's."""
    actor = sentence.fact_as(Sentence).actor
    if actor is None or actor.has_bot_badge or actor.login == "Copilot":
        return True
    is_commits = sentence.rule is Rule.COMMITS_PUSHED or sentence.event_type is EventType.REFERENCED
    return is_commits or sentence.rule in (Rule.SUMMARY_BYLINE, Rule.THREAD_RESOLVED)


def mention_opens_a_paragraph(at: Position, event: Block) -> bool:
    """Reject a mention that is followed by the same login in prose, and so looks like an event:

    @bo
    bo commented Mar 4, 2025
    It is broken.
    @cy
    cy saw it yesterday
    """
    return " " not in at.words and at.context in IN_TEXT


def subject_of_one_word(at: Position, event: Block) -> bool:
    """Reject an event whose supposed login is the one-word subject of the commit below:

    @bo bo closed this Mar 4, 2025
    typo
    f4be1c0
    bo waved Mar 5, 2025
    """
    return commit_id_at(at, at.line + 1) is not None


def above_a_marked_author(at: Position, event: Block) -> bool:
    """Reject an event whose supposed login is an unknown badge before the real author's link:

    <p class="TimelineItem">Steward <a class="author">bo</a> wrote
    <a href="#issuecomment-7"><time>Mar 4, 2025</time></a></p>
    """
    return not event.first_line.role and event.lines[1].role == "author"
