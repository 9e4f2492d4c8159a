"""Finds the bylines and events of Markdown from which a crawler or a clipper removed names or times."""

from msgspec.structs import replace

from prscrape.classify.blocks import Block
from prscrape.classify.facts import EventSentence, Sentence
from prscrape.classify.phrases import sentences
from prscrape.classify.phrases.chrome import chrome_at
from prscrape.classify.rules import Rule
from prscrape.classify.timeline.bylines import bare_byline
from prscrape.classify.timeline.landmark import Cue, finder
from prscrape.classify.timeline.position import Position
from prscrape.classify.values import Account, Moment
from prscrape.classify.wording import AFTER_A_LOGIN, LOGIN, Wording

_AVATAR = Wording(rf"@(?P<login>{LOGIN})(?P<bot>\[bot\])?\n(?!Add a comment|Remember, contributions)")
_AVATAR_AND_LOGIN = Wording(rf"@(?P<login>{LOGIN})\n(?P=login){AFTER_A_LOGIN}\n")
_EMPTY_TIME = Wording(r"\[\]\(([^()\s#]*+#(?:discussion_r|issuecomment-|issue-)\d++)\)")
_HIDE_FORM = Wording(
    r"(?:There was a problem hiding this comment\.\n|(?<!hiding\x20this\x20comment\.\n))"
    r"Choose a reason for hiding this comment\n"
)
_MOST_LINES_OF_A_MENU = 30  # a menu may stand between an avatar and its sentence


@finder(Cue(first_word=sentences.VERBS.first_words))
def inverted_sentence(at: Position) -> Block | None:
    """Find a sentence whose actor an extractor moved behind the verb."""
    return sentences.inverted_sentence_at(at.page, at.line)


@finder(Cue(link=("#discussion_r",)))
def time_alone(at: Position) -> Block | None:
    """Find an inline comment's byline of which only the linked time is left."""
    is_linked = "#discussion_r" in at.page.lines[at.line].href
    return sentences.time_alone_at(at.page, at.line) if is_linked else None


@finder(Cue(link=("#discussion_r", "#issue")))
def before_an_empty_time(at: Position) -> Block | None:
    """Find a byline whose time is an empty link.

    A browser may leave the time out of a copy, so that only the link around it reaches the Markdown.
    """
    page, source = at.page, at.page.lines[at.line].source
    link = _EMPTY_TIME.regex.search(source) if "[](" in source else None
    if link is None:
        return None
    block = sentences.sentence_at(page, at.line, needs_time=False)
    if block is None and (found := page.match(_AVATAR_AND_LOGIN, at.line)):
        block = found.block(Rule.INLINE_BYLINE, bare_byline(found.account()))
    if block is None or block.rule.kind != "byline":
        return None
    return replace(block, fact=replace(block.fact_as(Sentence), time=Moment(href=link[1])))


@finder(Cue(first_word=sentences.VERBS.first_words))
def actorless_sentence(at: Position) -> Block | None:
    """Find a sentence whose actor a crawler removed: `reviewed Mar 4, 2025`."""
    return sentences.actorless_sentence_at(at.page, at.line)


@finder(Cue(first_word=sentences.VERBS.first_words, second_word=sentences.VERBS.first_words))
def undated_sentence(at: Position) -> Block | None:
    """Find an event or a review whose time a clipper removed.

    If a review has lost its actor too, the avatar above it names the reviewer.
    """
    block = sentences.paragraph_sentence_at(at.page, at.line)
    if block is None or (block.rule.kind == "byline" and not block.fact_as(Sentence).has_review_button):
        return None
    sentence = block.fact_as(Sentence)
    if sentence.actor or block.rule in (Rule.EVENT, Rule.COMMITS_PUSHED):
        return block
    return replace(block, fact=replace(sentence, actor=_account_of_avatar(at, at.line - 1)))


@finder(Cue(roles=("avatar",)))
def avatar_of_a_comment(at: Position) -> Block | None:
    """Find a comment's avatar, which is all that a clipper leaves of its byline.

    Only a comment has so large an avatar, or a menu below one.
    """
    has_menu = at.page.words_at(at.line + 1).startswith("Copy link")
    author = _account_of_avatar(at, at.line) if at.page.lines[at.line].is_large or has_menu else None
    return at.page.block(Rule.CLIPPED_BYLINE, at.line, fact=bare_byline(author)) if author else None


@finder(Cue(first_word=("There was", "Choose")))
def hide_form(at: Position) -> Block | None:
    """Find the "hide this comment" form, and treat it as the byline that was removed above it.

    Each summary and inline comment of a review starts with this form.

    The reviewer wrote the summary and the first comment of each thread. Who wrote a reply is lost.
    """
    found = at.page.match(_HIDE_FORM, at.line)
    if found is None:
        return None
    if at.item.rule is Rule.REVIEW and at.dialect.is_clipped:
        return found.block(Rule.SUMMARY_BYLINE, bare_byline(at.reviewer))
    if at.item.rule is Rule.THREAD:
        return found.block(Rule.INLINE_BYLINE, bare_byline(at.reviewer))
    is_a_second_form = at.item.rule is Rule.INLINE_BYLINE and any(
        at.page.holding("hiding this comment", range(at.item.start, at.line))
    )
    return found.block(Rule.INLINE_BYLINE, bare_byline(None)) if is_a_second_form else None


def _account_of_avatar(at: Position, line: int) -> Account | None:
    """Return the account whose avatar is at a line, or None if the line is no avatar."""
    is_avatar = line >= 0 and at.page.lines[line].role == "avatar"
    found = at.page.match(_AVATAR, line) if is_avatar else None
    return found.account() if found else None


def is_a_summary_byline(at: Position, sentence: Block) -> bool:
    """Decide whether the sentence is `left a comment`, the byline of a review's summary."""
    return sentence.rule is Rule.SUMMARY_BYLINE


def beside_a_whole_byline(at: Position, avatar: Block) -> bool:
    """Reject an avatar that is followed by its full byline, which another landmark will find:

    ![@bo](https://avatars.example/u/2?s=80)
    **[bo](/bo)** commented today
    """
    page, line = at.page, avatar.stop
    while line < min(len(page), avatar.stop + _MOST_LINES_OF_A_MENU):
        chrome = chrome_at(page, line, in_prose=False)
        if chrome is None:
            break
        line = chrome.stop
    is_named = page.words_at(line).startswith(avatar.text[1:].removesuffix("[bot]"))
    has_sentence = is_named and "commented" in page.text[page.offset(line) : page.offset(line + 3)]
    return has_sentence or sentences.bare_byline_at(page, line) is not None


def all_of_a_comment(at: Position, sentence: Block) -> bool:
    """Reject an event's words directly below a byline. No comment is empty, so they are its text:

    ![@bo](https://avatars.example/u/2?s=80)
    closed this
    """
    return at.is_below_byline and at.is_first and not at.last.fact_as(Sentence).has_review_button


def names_no_link(at: Position, sentence: Block) -> bool:
    """Reject an event that names labels, people or a project without the links that a real one has:

    ![@bo](https://avatars.example/u/2?s=80)
    Two changes:
    added support for labels
    """
    event = sentence.fact
    has_free_text = isinstance(event, EventSentence) and (event.subjects or event.text)
    return bool(has_free_text) and not any(line.href for line in sentence.lines)
