"""Finds the bylines of comments and the sentences of events, and tells them from prose that reads alike."""

from prscrape.classify.blocks import Block
from prscrape.classify.facts import Sentence
from prscrape.classify.phrases import sentences
from prscrape.classify.phrases.chrome import chrome_at
from prscrape.classify.phrases.chrome_table import BADGES, COMMENT_MENU
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.timeline.commit_rows import commit_id_at
from prscrape.classify.timeline.landmark import Cue, finder
from prscrape.classify.timeline.position import IN_TEXT, Context, Position
from prscrape.classify.values import Moment
from prscrape.classify.wording import LOGIN, TIME_OPENINGS, Wording

# Between a login and its verb: `ada (Ada Lindqvist)`, `lintwren bot`, `Copilot AI`, `old-ada mannequin`
_AFTER_A_LOGIN = ("(", "bot", "Bot", "AI", "mannequin", "Mannequin")
_AROUND_A_BYLINE = frozenset(
    (*BADGES, *COMMENT_MENU, "There was a problem hiding this comment.", "Hide comment")
)
_CLIPPED_BYLINE = Wording(rf"@(?P<login>{LOGIN})(?P<bot>\[bot\])?\n(?!Copy link|Add a comment)")
_ALERT = Wording(r"Check (?:warning|failure|notice)\n(?=Code scanning)")
_MOST_LINES_OF_A_MENU = 30  # which stands between an avatar and its sentence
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
    """Directly below another item, where no prose can stand, it may have lost its time."""
    needs_time = at.dialect.has_times and (at.context in IN_TEXT or not at.is_first)
    return sentences.sentence_at(at.page, at.line, needs_time=needs_time)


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
        if at.page.words[line].removeprefix("@") != login:  # which is the avatar
            break
    return None


@finder(Cue(first_word=("Check",)))
def alert_byline(at: Position) -> Block | None:
    """Code scanning's inline comments have no author line."""
    found = at.page.match(_ALERT, at.line)
    byline = Sentence(None, Moment(), False, False, (0, 0))
    return found.block(Rule.INLINE_BYLINE, byline) if found else None


@finder(Cue(first_word=sentences.VERBS.first_words))
def inverted_sentence(at: Position) -> Block | None:
    return sentences.inverted_sentence_at(at.page, at.line)


@finder(Cue(first_word="@"))
def avatar_and_login(at: Position) -> Block | None:
    return sentences.undated_byline_at(at.page, at.line)


@finder(Cue(link=("#discussion_r",)))
def time_alone(at: Position) -> Block | None:
    is_linked = "#discussion_r" in at.page.lines[at.line].href
    return sentences.time_alone_at(at.page, at.line) if is_linked else None


@finder(Cue(first_word=sentences.VERBS.first_words))
def actorless_sentence(at: Position) -> Block | None:
    return sentences.actorless_sentence_at(at.page, at.line)


@finder(Cue(roles=("avatar",)))
def large_avatar(at: Position) -> Block | None:
    """All that a clipper leaves of a comment's byline. Only a comment has so large an avatar."""
    found = at.page.match(_CLIPPED_BYLINE, at.line) if at.page.lines[at.line].is_large else None
    if found is None:
        return None
    byline = Sentence(found.account(), found.moment(), False, False, found.matches[0].span())
    return found.block(Rule.CLIPPED_BYLINE, byline)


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
    return "body" if block.rule.kind == "byline" else _CONTEXT_BELOW.get(block.event_type, "between-items")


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
    return any(words == login or words.startswith(f"@{login}") for words in above)


def is_copilot(at: Position, sentence: Block) -> bool:
    """`Copilot AI` has neither an avatar nor a role."""
    actor = sentence.fact_as(Sentence).actor
    return actor is not None and actor.login == "Copilot" and actor.has_bot_badge


def is_beside_a_badge(at: Position, sentence: Block) -> bool:
    """In a comment only the line above counts: below its last line stands the next comment's badge."""
    below = "" if at.context == "body" else at.page.words_at(sentence.stop)
    return at.page.words_at(sentence.start - 1) in _AROUND_A_BYLINE or below in _AROUND_A_BYLINE


def repeats_the_byline(at: Position, sentence: Block) -> bool:
    return at.is_below_byline and at.is_first and login_of(at.last) == login_of(sentence)


def is_where_a_thread_begins(at: Position, sentence: Block) -> bool:
    return at.in_review and at.context in ("hunk", "between-items")


def is_in_a_review_or_diff(at: Position, sentence: Block) -> bool:
    return at.in_review or at.is_diff


def is_a_summary_byline(at: Position, sentence: Block) -> bool:
    return sentence.rule is Rule.SUMMARY_BYLINE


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


def beside_a_whole_byline(at: Position, avatar: Block) -> bool:
    """The avatar has its sentence after all:

    ![@bo](https://avatars.example/u/2?s=80)
    **[bo](/bo)** commented today
    """
    page, line = at.page, avatar.stop
    while line < min(len(page), avatar.stop + _MOST_LINES_OF_A_MENU):
        chrome = chrome_at(page, line, in_prose=False)
        if chrome is None:
            break
        line = chrome.stop
    has_sentence = "commented" in page.text[page.starts[at.line] : page.offset(max(at.line + 9, line + 4))]
    return has_sentence or sentences.bare_byline_at(page, line) is not None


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
