"""The table of landmarks, which recognise where an item of a timeline or a diff starts.

Some rows recognise chrome that interrupts a comment. The first row that matches and passes its tests wins.
`Landmark` explains the columns. Each veto's docstring ends with an input that it rejects.
"""

from prscrape.classify.dialect import Dialect
from prscrape.classify.rules import Rule
from prscrape.classify.timeline import (
    bylines,
    commit_rows,
    file_headers,
    marked,
    notices,
    pruned,
    references,
    threads,
)
from prscrape.classify.timeline.landmark import Landmark, with_role, worded
from prscrape.classify.timeline.position import EVERYWHERE, IN_TEXT, OUTSIDE_TEXT
from prscrape.classify.wording import LOGIN

# Tests for the `dialects` column


def _html(dialect: Dialect) -> bool:
    return dialect.format == "html"


def _markdown(dialect: Dialect) -> bool:
    return dialect.format == "markdown"


def _text(dialect: Dialect) -> bool:
    return dialect.format == "text"


def _unmarked_threads(dialect: Dialect) -> bool:
    return not dialect.has_marked_threads


def _clipped(dialect: Dialect) -> bool:
    return dialect.is_clipped


def _undated(dialect: Dialect) -> bool:
    return not dialect.has_times


def _with_hidden_text(dialect: Dialect) -> bool:
    return dialect.has_hidden_text


def _signed_in(dialect: Dialect) -> bool:
    return bool(dialect.viewer)


# Anyone may write this word, but the button is the last thing in an inline comment.
_REACT_BUTTON = (
    rf"React(?=\n(?:{LOGIN}(?:\[bot\])? replied "
    r"|Write a reply|Warning Only the first|Return to code|Collapse comment))"
)

_NOW = '<relative-time datetime="2025-03-04T09:00:00Z">Mar 4, 2025</relative-time>'
_BO = '<a class="author" href="/bo">bo</a>'
_REVIEW = "bo\nbo reviewed Mar 4, 2025\n"
_COMMENT = "@bo\nbo commented Mar 4, 2025\n"

LANDMARKS = (
    # Items that markup identifies, whatever their words are
    Landmark("unprinted-byline", marked.unprinted_byline, opens=bylines.context_of_sentence, in_diff=True,
             example='<section aria-label="Description"><p class="markdown-body">Trims names.</p></section>',
             gives=Rule.COMMENT_BYLINE),
    Landmark("marked-byline", marked.byline, opens=bylines.context_of_sentence, in_diff=True,
             example=f'{_BO} wrote <a href="#issuecomment-7">{_NOW}</a>', gives=Rule.COMMENT_BYLINE),
    Landmark("marked-badge", marked.badge, opens=None, in_diff=True,
             example='<span data-testid="comment-author-association">Steward</span>', gives=Rule.BADGE),
    Landmark("marked-commit", marked.commit,
             example='<div data-testid="timeline-commit-row"><a href="/changes/4">Trim</a>'
                     '<a href="/changes/4">4be1c09a</a></div>', gives=Rule.COMMIT_ID),
    Landmark("item", with_role("item", Rule.ITEM), in_diff=True,
             example='<div class="TimelineItem"></div>', gives=Rule.ITEM),
    Landmark("marked-reason", with_role("body", Rule.STATED_REASON), within=frozenset({"reason"}),
             example=f'<a>bo</a> dismissed their stale review {_NOW}<p class="comment-body">Too early.</p>',
             gives=Rule.STATED_REASON),
    Landmark("marked-body", with_role("body", Rule.MARKED_BODY), in_diff=True,
             example=f'<a>bo</a> commented {_NOW}<p class="comment-body">Thanks.</p>',
             gives=Rule.MARKED_BODY),
    Landmark("marked-message", with_role("message", Rule.COMMIT_MESSAGE),
             needs=(commit_rows.is_below_a_commit,),
             example="<code><a title=Trim>Trim</a></code><code>4be1c09</code><pre>They ran over.</pre>",
             gives=Rule.COMMIT_MESSAGE),
    Landmark("marked-check", with_role("check", Rule.MERGE_BOX_CHECK),
             example='<div class="TimelineItem" id="event-7"><p class="Box-row"><strong>ci</strong>',
             gives=Rule.MERGE_BOX_CHECK),
    Landmark("marked-reference", references.marked_title, within=frozenset({"references"}),
             opens="references",
             example=f'<a>bo</a> mentioned this {_NOW}<a class="markdown-title">Release 4 #99</a>',
             gives=Rule.REFERENCE),
    Landmark("marked-thread", marked.thread, opens="hunk", in_diff=True,
             example='<div class="js-resolvable-timeline-thread-container">Outdated</div>',
             gives=Rule.THREAD),
    Landmark("linked-path", threads.linked_path, unless=(threads.link_in_a_comment,), opens="hunk",
             example="[src/trim.py](/acorn/shelf/pull/12/files#diff-0a1b)", gives=Rule.THREAD),

    # Bylines and events
    Landmark("doubled-byline", bylines.doubled_byline, opens="body", in_diff=True,
             example="Copilot commented now\nCopilot\nCopilot\nAI\nnow\nWhy 80?", gives=Rule.INLINE_BYLINE),
    Landmark("sentence", bylines.sentence,
             unless=(bylines.written_in_a_comment, commit_rows.subject_of_a_commit),
             opens=bylines.context_of_sentence,
             example="@bo bo closed this Mar 4, 2025", gives=Rule.EVENT),
    Landmark("marked-event", marked.event, opens=bylines.context_of_sentence,
             example=f'{_BO} sent two changes <a href="#commits-pushed-4be1c09">{_NOW}</a>',
             gives=Rule.COMMITS_PUSHED),
    Landmark("sentence-in-a-diff", bylines.sentence, needs=(bylines.belongs_in_a_thread,),
             unless=(bylines.written_in_a_comment,), opens=bylines.context_of_sentence,
             in_timeline=False, in_diff=True,
             example="@bo bo replied Mar 4, 2025\nDone.", gives=Rule.REPLY_BYLINE),
    Landmark("inline-byline", bylines.login_and_time, opens="body", in_diff=True,
             vouched_by=(bylines.has_avatar, bylines.has_linked_time, bylines.is_copilot,
                         bylines.is_beside_a_badge, bylines.is_where_a_thread_begins,
                         bylines.repeats_the_byline),
             unless=(bylines.ends_an_event, bylines.is_a_short_reply),
             example=_REVIEW + "src/trim.py\nlimit = 80\n@bo bo Mar 4, 2025\nWhy 80?",
             gives=Rule.INLINE_BYLINE),
    Landmark("undated-inline-byline", bylines.avatar_and_login, needs=(bylines.is_in_a_review_or_diff,),
             opens="body",
             in_diff=True, dialects=_undated,
             example="@bo bo commented\nOne doubt.\n@bo bo reviewed\nsrc/trim.py\n@bo bo\nWhy 80?",
             gives=Rule.INLINE_BYLINE),
    Landmark("byline-of-icons", bylines.login_between_icons, needs=(bylines.is_in_a_review_or_diff,),
             opens="body", in_diff=True, dialects=_text,
             example=_REVIEW + "src/trim.py\nlimit = 80\n\ufffc\nbo\n\ufffc\nWhy 80?",
             gives=Rule.INLINE_BYLINE),
    Landmark("named-sentence", bylines.named_sentence,
             example="Ada Lindqvist added 2 commits Mar 4, 2025", gives=Rule.COMMITS_PUSHED),
    Landmark("alert-byline", bylines.alert_byline, opens="body", in_diff=True,
             example=_REVIEW + "src/trim.py\nopen(name)\nCheck warning\nCode scanning / Lint\nNot closed",
             gives=Rule.INLINE_BYLINE),
    Landmark("alert-text", marked.alert_text, in_diff=True, dialects=_html,
             example="<p>Check warning</p><p>Code scanning / Lint</p><p>Not closed</p>",
             gives=Rule.MARKED_BODY),
    Landmark("inverted-sentence", pruned.inverted_sentence, opens=bylines.context_of_sentence,
             dialects=_markdown,
             example="**approved these changes**\n[bo](/bo)Mar 4, 2025", gives=Rule.REVIEW),
    Landmark("pruned-inline-byline", pruned.time_alone, opens="body", in_diff=True, dialects=_markdown,
             example="[Mar 4, 2025](#discussion_r7)\nWhy 80?", gives=Rule.INLINE_BYLINE),
    Landmark("byline-with-an-empty-time", pruned.before_an_empty_time, opens="body", in_diff=True,
             dialects=_markdown,
             example="![@bo](/bo.png)[bo](/bo)[](#discussion_r7)\nWhy 80?", gives=Rule.INLINE_BYLINE),
    Landmark("pruned-sentence", pruned.actorless_sentence, opens=bylines.context_of_sentence, in_diff=True,
             vouched_by=(bylines.has_linked_time, pruned.is_a_summary_byline), dialects=_markdown,
             example="reviewed [Mar 4, 2025](#pullrequestreview-7)", gives=Rule.REVIEW),
    Landmark("clipped-byline", pruned.avatar_of_a_comment, unless=(pruned.beside_a_whole_byline,),
             opens="body", in_diff=True, dialects=_clipped,
             example="![@bo](https://avatars.example/u/2?s=80)\nThanks.", gives=Rule.CLIPPED_BYLINE),
    Landmark("clipped-sentence", pruned.undated_sentence, opens=bylines.context_of_sentence,
             unless=(pruned.all_of_a_comment, pruned.names_no_link), dialects=_clipped,
             example="![@bo](https://avatars.example/u/2?s=80)\nThanks.\nassigned [cy](/cy)",
             gives=Rule.EVENT),
    Landmark("form-for-a-byline", pruned.hide_form, opens="body", dialects=_markdown,
             example="[a.py](/acorn/shelf/pull/12/files#diff-0a1b)\nChoose a reason for hiding this comment",
             gives=Rule.INLINE_BYLINE),

    # Commits
    Landmark("commit-row", commit_rows.commit_id, needs=(commit_rows.has_subject_above,),
             vouched_by=(commit_rows.has_buttons, commit_rows.has_authors, commit_rows.links_to_own_commit,
                         commit_rows.is_after_hidden_text, commit_rows.is_formatted_as_code),
             unless=(commit_rows.in_a_written_list,), opens=commit_rows.context_of_commit,
             example=_COMMENT + "Thanks.\n@ada\nTrim names\n4be1c09", gives=Rule.COMMIT_ID),
    Landmark("bare-commit-row", commit_rows.commit_id, needs=(commit_rows.has_subject_above,),
             vouched_by=(commit_rows.is_outside_comments, commit_rows.is_followed_by_an_item),
             unless=(commit_rows.in_a_written_list, commit_rows.mentioned_in_prose),
             opens=commit_rows.context_of_commit,
             example="ada added 2 commits Mar 4, 2025\nTrim names\n4be1c09", gives=Rule.COMMIT_ID),
    Landmark("pruned-commit-row", commit_rows.linked_subject, opens="message", dialects=_markdown,
             example=f'` [Trim names](/acorn/shelf/pull/12/commits/{"4be1c09a" * 5} "Trim names") `',
             gives=Rule.LINKED_COMMIT),
    Landmark("one-line-commit-row", commit_rows.one_line_commit, within=EVERYWHERE - {"body"},
             opens=commit_rows.context_of_commit,
             example="ada added 2 commits Mar 4, 2025\n@ada Trim names 4be1c09", gives=Rule.COMMIT_ID),

    # Places in the diff
    Landmark("file-header", file_headers.file_header, in_timeline=False, in_diff=True,
             example="5 changes: 4 additions & 1 deletion 5\nsrc/pad.py", gives=Rule.FILE_HEADER),
    Landmark("thread-in-a-diff", threads.lines_commented_on, opens="hunk", in_timeline=False, in_diff=True,
             example="Comment on lines +3 to +5", gives=Rule.THREAD),
    Landmark("thread", threads.path_and_header, opens="hunk", dialects=_unmarked_threads,
             vouched_by=(threads.says_a_thread_starts, threads.has_header_below, threads.has_header_beside),
             unless=(threads.before_the_comment_ends, threads.in_a_suggested_changeset),
             example=_COMMENT + "Thanks.\nsrc/trim.py\nOutdated", gives=Rule.THREAD),
    Landmark("first-thread", threads.path_in_a_review, within=frozenset({"between-items"}), opens="hunk",
             dialects=_unmarked_threads,
             example=_REVIEW + "src/trim.py\nlimit = 80", gives=Rule.THREAD),

    # Chrome
    Landmark("viewer-avatar", notices.viewer_avatar, in_diff=True, dialects=_signed_in,
             example=_REVIEW + "src/trim.py\n@bo bo now\nWhy?\n@cy\nsrc/pad.py\n@cy\nAdd a comment\nComment",
             gives=Rule.VIEWER_AVATAR),
    Landmark("bare-avatar", notices.bare_avatar, within=frozenset({"between-items"}), opens=None,
             example="@ada ada closed this Mar 3, 2025\nbo\n•\nbo reviewed Mar 4, 2025", gives=Rule.AVATAR),
    Landmark("phrase", notices.any_phrase, within=OUTSIDE_TEXT,
             unless=(notices.mention_in_text, commit_rows.subject_of_a_commit),
             opens=notices.context_of_phrase,
             example="@ada ada closed this Mar 3, 2025\nRestore branch", gives=Rule.BUTTON),
    Landmark("phrase-below-a-byline", notices.phrase_below_a_byline, within=IN_TEXT, in_diff=True,
             unless=(notices.quoted_in_a_comment, notices.opens_the_comment, notices.names_a_button),
             opens=notices.context_of_phrase,
             example=_COMMENT + "Member\nThanks.", gives=Rule.BADGE),
    Landmark("phrase-in-text", notices.distinctive_phrase, within=IN_TEXT, in_diff=True,
             unless=(notices.quoted_in_a_comment, notices.opens_the_comment, notices.names_a_button,
                     commit_rows.subject_of_a_commit),
             opens=notices.context_of_phrase,
             example=_COMMENT + "Thanks.\n👍 1", gives=Rule.REACTION),
    Landmark("marked-notice", marked.minimized_notice, in_diff=True,
             example='<details><summary><h3 class="timeline-comment-header-text">Hidden.</h3></summary>',
             gives=Rule.MINIMIZED),
    Landmark("react-button", worded(_REACT_BUTTON, Rule.NOTICE), within=frozenset({"body"}), in_diff=True,
             dialects=_with_hidden_text,
             example=_COMMENT + "Copy link\nThanks.\nReact\nWrite a reply\nAll reactions", gives=Rule.NOTICE),
    Landmark("reactors", notices.reactors, opens=None, in_diff=True,
             example=_COMMENT + "Thanks.\ncy and di reacted with heart emoji", gives=Rule.REACTORS),

    # Loose matches, which are tried last
    Landmark("reference", references.title_and_number, within=frozenset({"references"}),
             unless=(references.runs_into_the_next_item,), opens="references",
             example="@bo bo mentioned this pull request Mar 4, 2025\nRelease 4 #99\nOpen",
             gives=Rule.REFERENCE),
    Landmark("unknown-event", bylines.unknown_event_with_avatar, unless=(bylines.mention_opens_a_paragraph,),
             example="@bo bo polished this Mar 4, 2025", gives=Rule.EVENT),
    Landmark("unknown-event-in-nodes", bylines.unknown_event_in_nodes, within=OUTSIDE_TEXT,
             unless=(bylines.subject_of_one_word, bylines.above_a_marked_author),
             example="Write a reply\nbo\npolished this\nMar 4, 2025", gives=Rule.EVENT),
)  # fmt: skip
