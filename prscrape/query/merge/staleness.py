"""The detection of the parts of an earlier record that a later dump shows to be out of date."""

from msgspec.structs import replace

from prscrape.audit.diff_view import narrowed_views
from prscrape.extract.verdicts import counted_comments
from prscrape.model import File, Page, PullRequest, Tab, json_keys
from prscrape.parts import CHECKS, COMMENT_COUNTER, COMMITS, FILES, PARTS, Part, paths_of
from prscrape.query.gaps import with_partial, without
from prscrape.query.names import same_commit


def tabs_of(page: Page) -> set[Tab]:
    """Return the tabs that a record was read from. If the dump does not say, assume the Conversation tab."""
    return set(page.merged_tabs) or {page.tab or "conversation"}


def is_saved_again(part: Part, old: Page, new: Page) -> bool:
    """Decide whether both records come from the same tab, and that tab shows this part."""
    return not (tabs_of(old) & tabs_of(new)).isdisjoint(part.tabs)


def is_truncated(page: Page) -> bool:
    """Decide whether the dump was cut off before the end of the page."""
    return any(warning.code == "truncated" for warning in page.warnings)


def with_stale_parts_partial(old: PullRequest, new: PullRequest) -> PullRequest:
    """Return the earlier record, with every part that may have changed since marked as partial."""
    was_pushed_to = _was_pushed_to(old, new)
    changed = [
        part for part in PARTS if (part.follows_the_head and was_pushed_to) or _was_recounted(part, old, new)
    ]
    stale = changed + [part for part in PARTS if _may_hide_a_change(part, old, new)]
    old = with_partial(old, paths_of(*stale))
    if CHECKS in stale:
        old = replace(old, page=replace(old.page, has_all_check_runs=False))
    if FILES in changed and new.files:  # an earlier diff must not fill in for one that was not loaded
        old = replace(old, files=[File(file.path) for file in old.files])
    return old


def with_comment_count_checked(merged: PullRequest, new: PullRequest) -> PullRequest:
    """Mark the conversation as partial if the earlier dump counts more comments than the merge has.

    This happens when the dump that was named first was in fact saved last.
    """
    is_countable = all(thread.comments or thread.comment_count for thread in merged.review_threads)
    is_short = (merged.total_comments_count or 0) > _fewest_comments(merged)
    if new.total_comments_count is not None or not (is_countable and is_short):
        return merged
    counted = (part for part in PARTS if part.counters == COMMENT_COUNTER.paths)
    return with_partial(merged, paths_of(*counted))


def without_a_narrower_diff(pr: PullRequest, other: PullRequest) -> PullRequest:
    """Drop a record's diff if it covers only some commits or hides white space, and the other's does not.

    Such a diff must not fill the gaps of the whole diff.
    """
    views = narrowed_views(pr)
    if not views or not other.files or narrowed_views(other):
        return pr
    warnings = [warning for warning in pr.page.warnings if warning.code not in views]
    return without(replace(pr, page=replace(pr.page, warnings=warnings)), ("files", *FILES.counters))


def _was_pushed_to(old: PullRequest, new: PullRequest) -> bool:
    """Decide whether the head branch changed between the two dumps."""
    if old.head_ref_oid and new.head_ref_oid:
        return not same_commit(old.head_ref_oid, new.head_ref_oid)
    if old.head_ref_oid and "commits" not in old.page.partial + old.page.missing:
        known = {(commit.oid or "")[:7] for commit in old.commits}
        if any(commit.oid and commit.oid[:7] not in known for commit in new.commits):
            return True
    if new.head_ref_oid and not old.head_ref_oid and "conversation" in tabs_of(old.page):
        named = [commit.oid for commit in old.commits]
        named += [event.after_commit.oid for event in old.timeline if event.after_commit]
        if named and not any(same_commit(new.head_ref_oid, oid) for oid in named):
            return True
    return _was_recounted(COMMITS, old, new)


def _was_recounted(part: Part, old: PullRequest, new: PullRequest) -> bool:
    """Decide whether the later dump's counters show that this part has changed."""
    if part.counters == COMMENT_COUNTER.paths:  # not every page has it, and a live one may outgrow it
        return (new.total_comments_count or 0) > max(old.total_comments_count or 0, _fewest_comments(old))
    pairs = ((getattr(old, name), getattr(new, name)) for name, key in json_keys(old) if key in part.counters)
    return any(None not in pair and pair[0] != pair[1] for pair in pairs)


def _fewest_comments(pr: PullRequest) -> int:
    """Return a lower bound on the number of comments. A folded thread without a count has at least one."""
    folded = (thread for thread in pr.review_threads if not thread.comments)
    return counted_comments(pr) + sum(thread.comment_count or 1 for thread in folded)


def _may_hide_a_change(part: Part, old: PullRequest, new: PullRequest) -> bool:
    """Decide whether the later dump has lost the content that would show a change in this part."""
    if part.is_fixed or part.drifts:
        return False
    if is_truncated(new.page):
        return True
    if part.follows_the_head and not is_saved_again(part, old.page, new.page):
        return False  # the part stays valid while the head commit is the same
    should_show_it = not tabs_of(new.page).isdisjoint(part.tabs)
    return should_show_it and all(path in new.page.missing for path in paths_of(part))
