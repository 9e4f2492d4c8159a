"""Finds the bylines of comments and the sentences of events, and tells them from prose that reads alike."""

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

# Between a login and its verb: `ada (Ada Lindqvist)`, `lintwren bot`, `Copilot AI`, `old-ada mannequin`
_AFTER_A_LOGIN = ("(", *BOT_BADGES, "Autofix", "mannequin", "Mannequin")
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
    )
)
def sentence(at: Position) -> Block | None:
    """Directly below another item or an icon, where no prose can stand, it may have lost its time."""
    may_be_prose = (at.context in IN_TEXT or not at.is_first) and at.page.words_at(at.line - 1) != ICON
    return sentences.sentence_at(at.page, at.line, needs_time=at.dialect.has_times and may_be_prose)


@finder(Cue(first_word="@", second_word=(*_AFTER_A_LOGIN, *TIME_OPENINGS)))
def login_and_time(at: Position) -> Block | None:
    return sentences.bare_byline_at(at.page, at.line)


@finder(Cue(anywhere=("commented", "replied")))
def doubled_byline(at: Position) -> Block | None:
    """React prints an inline comment's byline once for screen readers, and once for the eye."""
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
        if at.page.words[line].removeprefix("@") != login:  # which is the avatar
            break
    return None


@finder(Cue(first_word=("Check",)))
def alert_byline(at: Position) -> Block | None:
    """Code scanning's inline comments have no author line."""
    found = at.page.match(_ALERT, at.line)
    return found.block(Rule.INLINE_BYLINE, bare_byline(at.reviewer)) if found else None


@finder(Cue(roles=("avatar",)))
def login_between_icons(at: Position) -> Block | None:
    """Some browsers copy both the avatar and the time of an inline comment as a stand-in for an image."""
    found = at.page.match(_BETWEEN_ICONS, at.line)
    return found.block(Rule.INLINE_BYLINE, bare_byline(found.account())) if found else None


@finder(Cue(anywhere=(" commit",)))
def named_sentence(at: Position) -> Block | None:
    return sentences.named_sentence_at(at.page, at.line)


@finder(Cue(first_word="@"))
def avatar_and_login(at: Position) -> Block | None:
    return sentences.undated_byline_at(at.page, at.line)


@finder(Cue(first_word="@"))
def unknown_event_with_avatar(at: Position) -> Block | None:
    is_marked = at.page.lines[at.line].role
    block = sentences.unknown_event_at(at.page, at.line, most_lines=30 if is_marked else 2)
    return block if block and block.fact_as(Sentence).has_avatar else None


@finder(Cue(first_line=True))
def unknown_event_in_nodes(at: Position) -> Block | None:
    if " " in at.words or at.words[0] == "@":
        return None
    is_marked = at.page.has_marked_times or at.page.lines[at.line].href
    return sentences.unknown_event_at(at.page, at.line, most_lines=30 if is_marked else 6)


def context_of_sentence(at: Position, block: Block) -> Context:
    if block.rule.kind == "byline" or (block.rule is Rule.REVIEW and _has_summary_below(at, block)):
        return "body"
    return _CONTEXT_BELOW.get(block.event_type, "between-items")


def _has_summary_below(at: Position, review: Block) -> bool:
    """Before `ada left a comment` was introduced, a review's summary stood directly below its verdict."""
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
    """The fact for a comment whose byline has no words and no time."""
    return Sentence(author, Moment(), has_avatar=False, has_review_button=False, span=(0, 0))


def login_of(sentence: Block) -> str | None:
    actor = sentence.fact_as(Sentence).actor
    return actor.login if actor else None


def belongs_in_a_thread(at: Position, sentence: Block) -> bool:
    return sentence.rule.kind == "byline" or sentence.rule is Rule.THREAD_RESOLVED


def has_avatar(at: Position, sentence: Block) -> bool:
    above = at.page.words[max(sentence.start - 3, 0) : sentence.start]
    return sentence.fact_as(Sentence).has_avatar or f"@{login_of(sentence)}" in above


def has_linked_time(at: Position, sentence: Block) -> bool:
    return sentence.fact_as(Sentence).time.is_linked


def has_avatar_or_link(at: Position, sentence: Block) -> bool:
    """A login on a line of its own was a link, or an avatar that the browser copied without its `@`."""
    said, login = sentence.fact_as(Sentence), login_of(sentence)
    if said.has_avatar or said.time.is_linked or at.page.words[sentence.start] == login:
        return True
    above = at.page.words[max(sentence.start - 4, 0) : sentence.start]
    return above[-1:] == [ICON] or any(words == login or words.startswith(f"@{login}") for words in above)


def is_copilot(at: Position, sentence: Block) -> bool:
    """`Copilot AI` has neither an avatar nor a role."""
    actor = sentence.fact_as(Sentence).actor
    return actor is not None and actor.login == "Copilot" and actor.has_bot_badge


def is_beside_a_badge(at: Position, sentence: Block) -> bool:
    """In a comment only the line above counts: below its last line stands the next comment's badge."""
    below = "" if at.context == "body" else at.page.words_at(sentence.stop)
    return at.page.words_at(sentence.start - 1) in _AROUND_A_BYLINE or below in _AROUND_A_BYLINE


def repeats_the_byline(at: Position, sentence: Block) -> bool:
    return at.opens_a_comment and login_of(at.last) == login_of(sentence)


def is_where_a_thread_begins(at: Position, sentence: Block) -> bool:
    return at.in_review and at.context in ("hunk", "between-items")


def is_in_a_review_or_diff(at: Position, sentence: Block) -> bool:
    return at.in_review or at.is_diff


def ends_an_event(at: Position, sentence: Block) -> bool:
    """The time links to an event, whose unknown words end in a name:

    [ada](/ada) Handed this to
    [bo](/bo) [Mar 4, 2025](#event-7)
    """
    return sentence.fact_as(Sentence).time.anchor.startswith("event-")


def is_a_short_reply(at: Position, sentence: Block) -> bool:
    """No comment is empty, so these are its words, and not a login and a time:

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
    """The page's own bylines have an avatar or a link, and this has nothing but its words:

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
    actor = sentence.fact_as(Sentence).actor
    if actor is None or actor.has_bot_badge or actor.login == "Copilot":
        return True
    is_commits = sentence.rule is Rule.COMMITS_PUSHED or sentence.event_type is EventType.REFERENCED
    return is_commits or sentence.rule in (Rule.SUMMARY_BYLINE, Rule.THREAD_RESOLVED)


def mention_opens_a_paragraph(at: Position, event: Block) -> bool:
    """Somebody is addressed, and then named again:

    @bo
    bo commented Mar 4, 2025
    It is broken.
    @cy
    cy saw it yesterday
    """
    return " " not in at.words and at.context in IN_TEXT


def subject_of_one_word(at: Position, event: Block) -> bool:
    """What looks like a login is the subject of the commit below:

    @bo bo closed this Mar 4, 2025
    typo
    f4be1c0
    bo waved Mar 5, 2025
    """
    return commit_id_at(at, at.line + 1) is not None


def above_a_marked_author(at: Position, event: Block) -> bool:
    """What looks like a login is a badge that no table knows:

    <p class="TimelineItem">Steward <a class="author">bo</a> wrote
    <a href="#issuecomment-7"><time>Mar 4, 2025</time></a></p>
    """
    return not event.first_line.role and event.lines[1].role == "author"
