"""Finds the commits in a timeline, and tells them from ids that somebody mentions."""

from prscrape.classify.blocks import Block
from prscrape.classify.facts import CommitRow, Sentence
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome import chrome_at
from prscrape.classify.phrases.chrome_table import BADGES, LOAD_ERROR
from prscrape.classify.phrases.sentences import holds_sentence, sentence_at
from prscrape.classify.rules import Rule
from prscrape.classify.timeline.landmark import Cue, finder
from prscrape.classify.timeline.names import is_avatar, is_personal_name
from prscrape.classify.timeline.position import Context, Position
from prscrape.classify.wording import LINE, Wording

_ID_LENGTH = 7
_LINES_OF_A_BADGE = 3
_MOST_COMMITS_IN_A_RUN = 8  # GitHub puts a longer one below `ada added 9 commits`
_SIGNATURE = (
    r"(?:(?:Verified|Unverified|Partially verified)\n){1,3}+"
    rf"(?:(?=This (?:commit|user)|The |No user|We were)(?:{LINE}){{1,18}}?)?"
)
_STATUS_POP_UP = (
    r"(?:All|Some) checks[^\n]{1,30}\n\d[^\n]{1,90}checks?\n"
    rf"(?:(?!All checks|Some checks){LINE}){{1,900}}?Details\n"
)
_COMMIT_ID = Wording(
    rf"(?P<more>…\n)?(?P<signature>{_SIGNATURE})?(?:Loading\n)?(?:Loading status checks…\n)?"
    rf"(?:{LOAD_ERROR}\n)?(?:{_STATUS_POP_UP})?(?P<oid>[0-9a-f]{{7}})\n"
)
_BEFORE_AN_ID = ("…", "Verified", "Unverified", "Partially verified", "Loading", "All checks", "Some checks")
_ONE_LINE_COMMIT = Wording(
    r"(?P<authors>(?:@\S++\x20)++)(?P<subject>[^\n]{1,200}?)(?:\x20…)?(?:\x20Verified)?"
    r"\x20(?P<oid>[0-9a-f]{7})\n"
)
_LINKED_COMMIT = Wording(r'/(?:pull/\d++/commits|commit)/(?P<oid>[0-9a-f]{40})\x20"')
_BEFORE_A_MENTIONED_ID = ("commit", " in", " from", " of", " to", " by", " with", "(", ":", "See", "see")
_USUAL_SUBJECTS = ("initial commit", "first commit")
_PROSE: tuple[Context, ...] = ("body", "hunk", "no-byline", "last-text")


def commit_id_at(at: Position, line: int) -> Block | None:
    """Match a commit's id at a line, together with the badges between the subject and the id."""
    page, words = at.page, at.page.words_at(line)
    if len(words) != _ID_LENGTH and not words.startswith(_BEFORE_AN_ID):
        return None
    found = page.match(_COMMIT_ID, line)
    if found is None:
        return None
    # Where a crawler pruned the id below a signature, the next id belongs to a later item.
    is_signed = found.has("signature")
    if is_signed and holds_sentence(page, range(*map(page.line_at, found.span("signature")))):
        return None
    # A text browser leaves the `…` on the subject's line.
    has_more = found.has("more") or page.words_at(line - 1).endswith(" …")
    is_all_there = at.dialect.has_expanders and not has_more
    row = CommitRow(
        found.commit_id("oid") or "", has_more=has_more, is_all_there=is_all_there, is_signed=is_signed
    )
    return found.block(Rule.COMMIT_ID, row)


@finder(Cue(first_word=_BEFORE_AN_ID, pattern=r"[0-9a-f]{7}\n"))
def commit_id(at: Position) -> Block | None:
    """Find a commit's id at the current line. `between.py` later picks up the subject above it."""
    return commit_id_at(at, at.line)


@finder(Cue(first_word="@"))
def one_line_commit(at: Position) -> Block | None:
    """Find a commit whose avatars, subject and id share one line: `@ada Trim names 4be1c09`."""
    found = at.page.match(_ONE_LINE_COMMIT, at.line)
    if found is None:
        return None
    authors = tuple((found.text("authors") or "").split())
    return found.block(
        Rule.COMMIT_ID, CommitRow(found.commit_id("oid") or "", found.text("subject"), authors)
    )


@finder(Cue(link=("/commit",)))
def linked_subject(at: Position) -> Block | None:
    """Find a commit of which a crawler left only the subject, as a link formatted as code."""
    page, source = at.page, at.page.lines[at.line].source.strip()
    link = _LINKED_COMMIT.regex.search(source) if source.startswith("`") and source.endswith("`") else None
    if link is None or (at.context in _PROSE and not link[0].startswith("/pull/")):
        return None
    stop = next((line for line in range(at.line + 1, len(page)) if page.lines[line].source), len(page))
    if any(commit_id_at(at, line) for line in range(at.line, stop + 1)):
        return None
    subject = page.block(Rule.COMMIT_SUBJECT, at.line, stop).text
    return page.block(Rule.LINKED_COMMIT, at.line, stop, CommitRow(link["oid"], subject))


def context_of_commit(at: Position, commit: Block) -> Context:
    """Return the context below a commit: the rest of its message, unless it is known to have none."""
    return "between-items" if commit.fact_as(CommitRow).is_all_there else "message"


def has_subject_above(at: Position, commit: Block) -> bool:
    """Decide whether a line is left above the id to be the commit's subject.

    Directly below an avatar, `Loading` is itself the subject and not a spinner before the id.
    """
    is_the_subject = at.words.startswith("Loading") and is_avatar(at.page.words_at(at.line - 1))
    return not at.is_first and not is_the_subject


def subject_of_a_commit(at: Position, block: Block) -> bool:
    """Reject a phrase or a sentence that is really the subject of the commit whose id follows:

    ada added 2 commits Mar 4, 2025
    @ada
    Delete file
    4be1c09
    """
    if block.stop > at.line + 1 or commit_id_at(at, block.stop) is None:
        return False
    is_dated = isinstance(block.fact, Sentence) and block.fact.time.when is not None
    if is_dated or block.rule is Rule.AVATAR or at.words == "…":
        return False
    has_avatar = is_avatar(at.page.words_at(at.line - 1))
    may_start_a_row = at.context == "message" or (at.is_first and at.context not in _PROSE)
    return has_avatar or may_start_a_row


def is_below_a_commit(at: Position, message: Block) -> bool:
    """Decide whether the last block other than chrome is a commit's id."""
    return at.last.rule is Rule.COMMIT_ID


def has_buttons(at: Position, commit: Block) -> bool:
    """Decide whether `…`, `Verified` or a spinner stands before the id.

    Inside a comment a spinner does not count, and `Verified` counts only with its explanation.
    """
    row = commit.fact_as(CommitRow)
    has_badge_or_spinner = at.context not in _PROSE and commit.stop - commit.start > 1
    is_explained = commit.stop - commit.start > _LINES_OF_A_BADGE  # by `This commit was signed with …`
    return row.has_more or (row.is_signed and (at.context != "body" or is_explained)) or has_badge_or_spinner


def has_authors(at: Position, commit: Block) -> bool:
    """Decide whether an author's avatar stands above the subject.

    In a dump of text nodes, `@bo` is a mention and no avatar. In any dump it is a mention here:

    @bo
    fixed in
    4be1c09
    """
    if at.context in _PROSE and len(at.above) == 2 and mentioned_in_prose(at, commit):
        return False
    above = [at.page.lines[line] for line in at.above[-3:-1]]
    is_copied = not at.dialect.has_hidden_text
    return any(line.role == "avatar" or (is_copied and is_avatar(line.text)) for line in above)


def links_to_own_commit(at: Position, commit: Block) -> bool:
    """Decide whether subject and id, found amid prose, both link to `/pull/12/commits/…`."""
    lines = at.page.lines[commit.start - 1 : commit.stop]
    return at.context in _PROSE and all("/pull/" in line.href and "/commits/" in line.href for line in lines)


def is_formatted_as_code(at: Position, commit: Block) -> bool:
    """Decide whether subject and id are each a Markdown paragraph of nothing but code."""
    subject, oid = (at.page.lines[line].source.strip() for line in (commit.start - 1, commit.stop - 1))
    is_two_paragraphs = at.page.lines[commit.start - 1].number + 1 < commit.first_line.number
    return is_two_paragraphs and all(
        text.count("`") == 2 and text[0] == text[-1] == "`" for text in (subject, oid)
    )


def is_after_hidden_text(at: Position, commit: Block) -> bool:
    """Decide whether hidden text has already ended the comment above, so that the id is not part of it."""
    return at.dialect.has_hidden_text and at.context not in (*_PROSE, "message")


def is_outside_comments(at: Position, commit: Block) -> bool:
    """Decide whether the id is outside any comment, and is not a force-push's, which `Compare` follows."""
    return at.context not in _PROSE and at.page.words_at(commit.stop) != "Compare"


def is_followed_by_an_item(at: Position, commit: Block) -> bool:
    """Decide whether the start of another item follows the commit.

    Where nothing marks the end of a comment, this is the only sign of a commit that has no avatar.
    """
    page, below = at.page, commit.stop
    if at.context not in _PROSE:
        return False
    if at.dialect.has_hidden_text:  # which would stand between a comment's last words and the merge box
        return len(at.above) > 1 and page.words_at(below) == "Merge info"
    if at.context == "hunk" or _has_blank_line_above(at, commit):
        return _leads_up_to_an_item(page, _end_of_commits(at, below))
    if len(at.above) < 2 or at.dialect.viewer or page.words_at(below).startswith("@"):
        return False
    return below < len(page) and _starts_an_item(page, below)


def _has_blank_line_above(at: Position, commit: Block) -> bool:
    """Decide whether a blank line separates the commit's row from the text above it.

    A browser leaves a blank line below a comment's last paragraph, and none inside a commit's row.
    """
    subject = commit.start - 1
    first = subject - 1 if has_name_above(at.page, subject) else subject
    lines = at.page.lines
    is_one_row = lines[subject].number + 1 == lines[commit.start].number
    return first > at.undecided and is_one_row and lines[first - 1].number + 1 < lines[first].number


def has_name_above(page: PageText, subject: int) -> bool:
    """Decide whether a person's name is directly above a commit's subject.

    That is how a browser copies the avatar of an author who has no account.
    """
    name = page.lines[subject - 1]
    return name.number + 1 == page.lines[subject].number and is_personal_name(name.text)


def _end_of_commits(at: Position, line: int) -> int:
    """Return the line after the commit rows that start here.

    A row is a subject and an id, perhaps below an author.
    """
    for _ in range(_MOST_COMMITS_IN_A_RUN):
        row = commit_id_at(at, line + 1) or commit_id_at(at, line + 2)
        if row is None or _starts_an_item(at.page, line):
            break
        line = row.stop
    return line


def _leads_up_to_an_item(page: PageText, first: int) -> bool:
    """Decide whether an item starts at a line, perhaps after an avatar and a badge.

    A review's avatar is copied as a bare login.
    """
    for line in range(first, min(first + _LINES_OF_A_BADGE, len(page))):
        words = page.words[line]
        if _starts_an_item(page, line):
            return True
        is_a_login = page.words_at(line + 1).startswith(words.removesuffix("[bot]"))
        if not (words.startswith(("@", *BADGES)) or is_a_login):
            break
    return False


def _starts_an_item(page: PageText, line: int) -> bool:
    if page.words[line] == "Merge info":
        return True
    return bool(sentence_at(page, line, needs_time=True) or chrome_at(page, line, in_prose=True))


def in_a_written_list(at: Position, commit: Block) -> bool:
    """Reject an id in a Markdown list, as when a bot lists the commits of a dependency:

    [ada](/ada) closed this [Mar 4, 2025](#event-1)
    Commits
    - [4be1c09](/elm/inkwell/commit/4be1c09)
    """
    return commit.first_line.source.lstrip().startswith(("- [", "* ["))


def mentioned_in_prose(at: Position, commit: Block) -> bool:
    """Reject an id that is part of a sentence that somebody wrote:

    @ada
    Trim names
    77d02af
    This undoes what was done in
    4be1c09
    , for now.
    """
    page = at.page
    above = page.words[commit.start - 1]
    starts_a_row = (
        len(at.above) == 1
        and at.context == "between-items"
        and (
            at.last.rule in (Rule.COMMITS_PUSHED, Rule.COMMIT_ID)
            or is_avatar(page.words_at(commit.start - 2))
        )
    )
    is_a_subject = starts_a_row or above.lower() in _USUAL_SUBJECTS
    is_introduced = not is_a_subject and above.endswith(_BEFORE_A_MENTIONED_ID)
    return is_introduced or page.words_at(commit.stop).startswith((".", ",", ")"))
