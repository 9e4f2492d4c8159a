"""Removal of replies that GitHub shows twice: in their thread, and under the review that sent them."""

from collections.abc import Hashable

from prscrape.model import Comment, ReviewThread


def without_repeated_replies(threads: list[ReviewThread]) -> list[ReviewThread]:
    """Return the threads, with any that starts with an earlier thread's reply merged into that thread."""
    kept: list[ReviewThread] = []
    thread_of_reply: dict[Hashable, ReviewThread] = {}
    for thread in threads:
        keys = [_key(thread, comment) for comment in thread.comments]
        original = thread_of_reply.get(keys[0]) if keys else None
        if original is None:
            kept.append(thread)
            thread_of_reply |= dict.fromkeys(keys[1:], thread)
            continue
        for key, comment in zip(keys, thread.comments, strict=True):
            if key not in thread_of_reply:
                original.comments.append(comment)
                thread_of_reply[key] = original
        if original.is_resolved is None:
            original.is_resolved = thread.is_resolved
    return kept


def _key(thread: ReviewThread, comment: Comment) -> Hashable:
    """Return a key that identifies a comment: its id or, without one, its place, author, time and text."""
    if comment.full_database_id:
        return comment.full_database_id
    if not (comment.author and comment.body):
        return id(comment)  # too little to tell it from another
    place = thread.path, thread.line, thread.diff_hunk
    return place, comment.author.login, comment.when, comment.body
