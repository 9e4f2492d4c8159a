"""Finds the chrome between a timeline's items, and tells it from the same words in a comment."""

from prscrape.classify.blocks import Block
from prscrape.classify.phrases.chrome import ALL_PHRASES, DISTINCTIVE_PHRASES, chrome_at
from prscrape.classify.phrases.chrome_table import CLOSING_RULES, ORDINARY_RULES, STRAY_TAGS
from prscrape.classify.phrases.lookup import Index
from prscrape.classify.phrases.sentences import sentence_at
from prscrape.classify.rules import Rule
from prscrape.classify.timeline.bylines import login_of
from prscrape.classify.timeline.landmark import Cue, finder
from prscrape.classify.timeline.position import Context, Position
from prscrape.classify.wording import DIGITS, Wording

_REACTORS = Wording(r"[\w\[\],\x20-]{1,600}?\x20reacted with [a-z\x20]{1,20} emoji\n")
_BELOW_A_BYLINE = (Rule.BADGE, Rule.COMMENT_MENU, Rule.EDIT_HISTORY)
_NEVER_ENDS_A_COMMENT = (Rule.PRO_TIP, Rule.UNLOADED_DIFF, Rule.DIFF_TABLE_HEADER)
_HIDDEN = (Rule.EDIT_ERROR, Rule.LOAD_ERROR, Rule.REACTION_LIST)
_CONTEXT_BELOW: dict[Rule, Context] = {
    **dict.fromkeys(CLOSING_RULES, "between-items"),
    Rule.SUGGESTION_NOTICES: "last-text",
}


def _cue(phrases: Index[Rule]) -> Cue:
    """Return the cue for a table of phrases.

    A number passes it unless a sign or another number follows on the next line, as with the line numbers of
    code.
    """
    return Cue(first_word=phrases.first_words - set(DIGITS), pattern=r"\d++(?!\n[\d+-])")


@finder(_cue(DISTINCTIVE_PHRASES))
def distinctive_phrase(at: Position) -> Block | None:
    """Find a phrase that is distinctive enough to be chrome even inside a comment."""
    return chrome_at(at.page, at.line, in_prose=True)


@finder(_cue(ALL_PHRASES))
def any_phrase(at: Position) -> Block | None:
    """Find any phrase of chrome, including those that anyone might write."""
    return chrome_at(at.page, at.line, in_prose=False)


@finder(Cue(first_line=True))
def phrase_below_a_byline(at: Position) -> Block | None:
    """Find a badge or a button directly below a byline, a thread header or a file header."""
    is_below_a_byline = at.last.rule.kind in ("byline", "thread", "file")
    is_avatar = at.last.rule.kind == "thread" and at.words[0] == "@"  # it belongs to the next item
    return chrome_at(at.page, at.line, in_prose=False) if is_below_a_byline and not is_avatar else None


@finder(Cue(anywhere=(" reacted with ",)))
def reactors(at: Position) -> Block | None:
    """Find the tooltip that lists who reacted. Some dumps have it without the emoji and count."""
    found = at.page.match(_REACTORS, at.line)
    return found.block(Rule.REACTORS) if found else None


@finder(Cue(first_word="@"))
def viewer_avatar(at: Position) -> Block | None:
    """Find the avatar of the signed-in user, which stands beside a thread's reply box."""
    is_below_a_reply = at.last.rule is Rule.INLINE_BYLINE and not at.is_first
    if is_below_a_reply and at.words == at.dialect.viewer:
        return at.page.block(Rule.VIEWER_AVATAR, at.line)
    return None


@finder(Cue(first_line=True))
def bare_avatar(at: Position) -> Block | None:
    """Find a review's avatar, which is copied as a bare login that the sentence below repeats."""
    page, login = at.page, at.words.removesuffix("[bot]")
    if not login or " " in login:
        return None
    for line in range(at.line + 1, at.line + 4):
        sentence = sentence_at(page, line, needs_time=False) if login in page.words_at(line) else None
        if sentence and login_of(sentence) == login:
            return page.block(Rule.AVATAR, at.line)
    return None


def context_of_phrase(at: Position, phrase: Block) -> Context | None:
    """Return the context of the lines below a phrase, or None if the phrase does not change it."""
    if at.words == STRAY_TAGS and at.last.rule.kind == "byline":  # a form between byline and text
        return None
    if phrase.rule is Rule.BADGE and at.last.rule is Rule.THREAD and at.dialect.format == "markdown":
        return "no-byline"  # the badge is all that is left of a byline, so what follows is no code
    if phrase.rule in _CONTEXT_BELOW:
        return _CONTEXT_BELOW[phrase.rule]
    if phrase.rule is Rule.HIDE_FORM and at.last.rule.kind != "byline":
        return _context_of_hide_form(at)
    return None


def _context_of_hide_form(at: Position) -> Context | None:
    """Return the context below a "hide this comment" form that follows no byline.

    The form stands above its comment, so after text or code it starts a comment whose byline was lost.
    """
    if at.is_diff or (at.context in ("hunk", "no-byline") and at.last.rule.kind != "thread"):
        return "no-byline"
    return "between-items" if at.last.rule.kind == "written" else None


def mention_in_text(at: Position, phrase: Block) -> bool:
    """Reject an avatar that is really a mention, since an avatar would directly follow the item above:

    @bo bo closed this Mar 4, 2025
    Words that lost their byline, with thanks to
    @cy
    for the idea.
    """
    return not at.is_first and phrase.rule is Rule.AVATAR and at.context != "body"


def quoted_in_a_comment(at: Position, phrase: Block) -> bool:
    """Reject a phrase that a comment quotes.

    Either the phrase never ends a comment, or it is hidden text and this dump has none:

    @bo
    bo commented Mar 4, 2025
    The page told me
    Sorry, something went wrong.
    """
    is_unseen = phrase.rule in _HIDDEN and not at.dialect.has_hidden_text
    return at.context == "body" and (is_unseen or phrase.rule in _NEVER_ENDS_A_COMMENT)


def names_a_button(at: Position, phrase: Block) -> bool:
    """Reject a button's words in a comment, at a place where GitHub shows no such button.

    A suggestion's buttons stand below the text of an inline comment, and `edited` follows a dot:

    @bo
    bo commented Mar 4, 2025
    Just press
    Apply suggestion
    """
    if at.context != "body":
        return False
    if at.words == "edited":
        return not at.dialect.has_hidden_text and "•" not in at.page.words[at.line - 1]
    is_outside_reviews = at.item.rule is Rule.COMMENT_BYLINE and not (at.in_review or at.is_diff)
    return phrase.rule is Rule.SUGGESTION_BUTTON and (is_outside_reviews or at.opens_a_comment)


def opens_the_comment(at: Position, phrase: Block) -> bool:
    """Reject a comment's first words that read like a button, but not like one that a byline has:

    @bo
    bo commented Mar 4, 2025
    Merged
    """
    return at.context == "body" and phrase.rule in ORDINARY_RULES and phrase.rule not in _BELOW_A_BYLINE
