"""Whether words that could be a landmark are one, judged by what stands around them."""

from prscrape.classify import landmarks
from prscrape.classify.between import Context
from prscrape.classify.catalogue import BADGES, COMMENT_MENU
from prscrape.classify.chrome import DISTINCTIVE, ORDINARY, chrome_at
from prscrape.classify.sentences import OPENINGS, VERBS, sentence_at
from prscrape.classify.tape import Block, Tape
from prscrape.classify.traits import Traits
from prscrape.classify.wording import TIME_OPENINGS
from prscrape.readers.lines import BOUNDARY, WRITTEN, Line

_AROUND_A_HEAD = frozenset(
    (*BADGES, *COMMENT_MENU, "There was a problem hiding this comment.", "Hide comment")
)
_WITHOUT_AVATAR = ("commits-pushed", "ReferencedEvent", "review-head", "thread-resolved")
_BEFORE_A_MENTIONED_ID = ("commit", " in", " from", " of", " to", " by", " with", "(", ":", "See", "see")

_AFTER_A_LOGIN = VERBS.keys | {*TIME_OPENINGS, *"0123456789", "(", "bot", "Bot", "AI", "AI ", "man"}
_SENTENCE_OPENINGS = OPENINGS.keys | VERBS.keys | {"@"}
_OPENINGS_IN_PROSE = _SENTENCE_OPENINGS | DISTINCTIVE.keys | landmarks.KEYS | {BOUNDARY, WRITTEN}
_OPENINGS_ELSEWHERE = _OPENINGS_IN_PROSE | ORDINARY.keys
_SECOND_WORDS = _AFTER_A_LOGIN | landmarks.KEYS_BELOW_A_PATH


def next_candidate(tape: Tape, lines: range, *, in_prose: bool) -> int:
    """The next line at which a landmark could interrupt a text. Most of a page is passed over here."""
    openings, words = _OPENINGS_IN_PROSE if in_prose else _OPENINGS_ELSEWHERE, tape.words
    for line in lines[:-1]:
        this, below = words[line], words[line + 1]
        if this == WRITTEN and tape.lines[line].role in ("code", "verbatim"):
            continue
        if len(this) < 7 and this.isdigit() and (below.isdigit() or below[0] in "+-"):  # a diff's line number
            continue
        if this[:3] in openings or this[0] in openings or below[:3] in landmarks.KEYS_BELOW_A_PATH:
            return line
        second = this.partition(" ")[2] or below
        if (second[:3] in _SECOND_WORDS or second[0] in _SECOND_WORDS) and this[0].isalnum():
            return line
        if (len(this) == 7 and not this.strip("0123456789abcdef")) or _is_glued(this):
            return line
        if _may_be_pruned(tape.lines[line]):
            return line
    return max(lines.start, lines.stop - 1)


def may_start_sentence(tape: Tape, line: int) -> bool:
    """A quick test that spares most lines the sentence rules."""
    this = tape.words[line]
    second = this.partition(" ")[2] or tape.text[tape.starts[line + 1] : tape.starts[line + 1] + 3].strip()
    if second[:3] in _AFTER_A_LOGIN or second[:1] in _AFTER_A_LOGIN or this[:3] in _SENTENCE_OPENINGS:
        return True
    return this[0] == "@" or _is_glued(this) or _may_be_pruned(tape.lines[line])


def _may_be_pruned(line: Line) -> bool:
    """Whether a link may be all that is left of a commit's row or an inline comment's head."""
    return "/commits/" in line.source or "#discussion_r" in line.href


def _is_glued(words: str) -> bool:
    """Wordings that need not be a line's second word."""
    return "commented" in words or "left a c" in words or " reacted with " in words


def is_vouched_for(sentence: Block) -> bool:
    """Whether a sentence has more than its words to show that it is GitHub's."""
    if sentence.get("login") in (None, "Copilot") or sentence.rule in _WITHOUT_AVATAR or sentence.get("bot"):
        return True
    return has_avatar_or_link(sentence) or sentence.tape.words[sentence.start - 1] in _AROUND_A_HEAD


def has_avatar_or_link(sentence: Block) -> bool:
    """A login on a line of its own was a link."""
    login, words = sentence.get("login"), sentence.tape.words
    if sentence.get("avatar") or sentence.has_anchor or words[sentence.start] == login:
        return True
    above = words[max(sentence.start - 4, 0) : sentence.start]
    return any(line == login or line.startswith(f"@{login}") for line in above)


def is_inline_head(head: Block, *, is_expected: bool, in_body: bool) -> bool:
    """A word and a date could be prose, so a link, an avatar, a badge or its place must vouch for them."""
    words, login = head.tape.words, head.get("login")
    if head.get("avatar") or head.has_anchor or f"@{login}" in words[max(head.start - 3, 0) : head.start]:
        return True
    if login == "Copilot" and head.get("bot"):  # which has neither avatar nor role
        return True
    # Below the last line of a comment, a badge is the next comment's.
    around = words[max(head.start - 1, 0) : head.start] + (
        [] if in_body else words[head.stop : head.stop + 1]
    )
    return is_expected or not _AROUND_A_HEAD.isdisjoint(around)


def is_commit_row(commit: Block, text_above: range, context: Context, traits: Traits) -> bool:
    """Whether an id is a row of the timeline, rather than something that a comment or message mentions."""
    tape = commit.tape
    if not text_above:  # a row has a subject
        return False
    if tape.lines[commit.start].source.lstrip().startswith(("- [", "* [")):  # a list that somebody wrote
        return False
    if commit.get("more") or (commit.get("signature") and context != "body"):
        return True
    below = tape.words[commit.stop] if commit.stop < len(tape) else ""
    is_mentioned = tape.words[commit.start - 1].endswith(_BEFORE_A_MENTIONED_ID) or below[:1] in (
        ".",
        ",",
        ")",
    )
    if _has_authors(commit, text_above, traits) and not (is_mentioned and len(text_above) == 2):
        return True
    if context in ("body", "hunk", "last-text"):
        if all(
            "/pull/" in line.href and "/commits/" in line.href
            for line in tape.lines[commit.start - 1 : commit.stop]
        ):
            return True
        # Where nothing marks the end of a comment, a lone commit is known by the item that follows it.
        is_unmarked = not traits.has_hidden_text and not traits.viewer
        return is_unmarked and len(text_above) > 1 and not is_mentioned and _starts_item(tape, commit.stop)
    is_certain = (context != "message" and traits.has_hidden_text) or len(commit.lines) > 1
    return is_certain or not (is_mentioned or below == "Compare")


def _has_authors(commit: Block, text_above: range, traits: Traits) -> bool:
    """An avatar above the subject. Where every text node is a line, a lone `@name` is only a mention."""
    above = [commit.tape.lines[line] for line in text_above[-3:-1]]
    is_copied = not traits.has_hidden_text
    return any(line.role == "avatar" or (is_copied and landmarks.is_avatar(line.text)) for line in above)


def _starts_item(tape: Tape, line: int) -> bool:
    if line >= len(tape) or tape.words[line][0] == "@":
        return False
    return bool(sentence_at(tape, line, needs_time=True) or chrome_at(tape, line, in_prose=True))


def is_bare_avatar(tape: Tape, line: int) -> bool:
    """A review's avatar is copied as the bare login, which the sentence below repeats."""
    login = tape.words[line].removesuffix("[bot]")
    lines = (
        at for at in range(line + 1, min(line + 4, len(tape))) if " " not in login and login in tape.words[at]
    )
    sentences = (sentence_at(tape, at, needs_time=False) for at in lines)
    return any(sentence and sentence.get("login") == login for sentence in sentences)
