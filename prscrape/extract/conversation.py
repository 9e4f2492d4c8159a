"""The text that people wrote: the description, comments, reviews and review threads."""

import re

import msgspec

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.facts import Minimized, ThreadHeader
from prscrape.classify.phrases.chrome_table import ROLES
from prscrape.classify.rules import EventType, Rule
from prscrape.extract import bodies
from prscrape.extract.actors import Actors
from prscrape.extract.hunks import excerpt, was_rewrapped
from prscrape.extract.identity import Identity
from prscrape.extract.items import Item, group_items
from prscrape.extract.notes import Notes
from prscrape.extract.places import Place, group_threads, places
from prscrape.extract.repeated_replies import without_repeated_replies
from prscrape.extract.reviews import (
    dismissed_reviews,
    is_pending,
    reviewed_commit,
    stated_verdict,
    write_access,
)
from prscrape.extract.suggestions import with_fenced_suggestions
from prscrape.extract.texts import NO_DESCRIPTION, Texts, read_texts
from prscrape.extract.thread_lines import commented_lines
from prscrape.model import Actor, Association, Comment, Event, ReactionGroup, Review, ReviewThread, Total

_MOST_LINES_ABOVE = 400  # how far above a thread on a Files tab to look for its code


class Conversation(msgspec.Struct, frozen=True):
    """The description, comments, reviews and threads of a page, with their timeline entries."""

    author: Actor | None  # of the pull request, by a badge or by the description's byline
    body: str | None
    created_at: str | None
    reactions: list[ReactionGroup]
    starts_at_the_top: bool  # the description is there with its byline, so no item above it is lost
    comments: list[Comment]
    reviews: list[Review]
    threads: list[ReviewThread]
    timeline: list[tuple[int, Event]]  # (line index, event)
    notes: Notes


def read_conversation(
    page: ClassifiedPage, identity: Identity, actors: Actors, author: Actor | None
) -> Conversation:
    """Read everything that people wrote on the page. `author` is the header's author, if it has one."""
    grouped = group_items(page)
    login = author.login if author else None
    placed = list(zip(grouped.items, places(page, grouped.items, login), strict=True))
    texts = read_texts(page, placed)
    reader = _Reader(page, identity, actors, texts, author)
    description = next((reader.comment(item) for item, place in placed if place == "description"), None)
    comments = [(item.block.start, reader.comment(item)) for item, place in placed if place == "comment"]
    reviews = reader.reviews(placed)
    timeline = [(line, _comment_event(comment)) for line, comment in comments]
    timeline += [(block.start, _review_event(block, review)) for block, review in reviews]

    body = _description(description.body if description else None, texts.moved_description)
    notes = Notes(unattributed=texts.unattributed)
    if grouped.has_folded_comments:
        notes.doubt("comments", "timeline")
    if grouped.has_withheld_comments:
        notes.doubt("comments", "reviews", "reviewThreads", "timeline")
    if body and page.lacks_bylines:  # an article extractor may drop lists and tables
        notes.doubt("body")
    if page.dump.is_cut and page.tab in (None, "conversation") and not description:
        notes.doubt("author")  # the description's byline may be the only sign of a bot
    if description and description.body is not None and not page.lacks_bylines:
        notes.shown.append("reactionGroups")
    badged = (item for item, place in placed if place and "Author" in item.badges and item.login)
    described_by = description.author if description else None
    return Conversation(
        author=next((actors.of(item.sentence.actor) for item in badged), described_by),
        body=body,
        created_at=description.created_at if description else None,
        reactions=description.reaction_groups if description else [],
        starts_at_the_top=description is not None and not page.lacks_bylines,
        comments=[comment for _, comment in comments],
        reviews=[review for _, review in reviews],
        threads=reader.threads(placed),
        timeline=timeline,
        notes=notes,
    )


def _description(in_its_place: str | None, moved: str | None) -> str | None:
    """Join the description with any part that was moved to the end. GitHub's placeholder gives ""."""
    body = "\n\n".join(filter(None, (in_its_place, moved))) or in_its_place
    return "" if body and body.strip("*_ ") == NO_DESCRIPTION else body


def _comment_event(comment: Comment) -> Event:
    return Event(EventType.COMMENT.value, comment.author, comment.created_at, comment.when, comment.url)


def _review_event(block: Block, review: Review) -> Event:
    """Return a review's timeline entry, with its verdict as stated even if it was dismissed later."""
    verdict = stated_verdict(block)
    return Event(EventType.REVIEW.value, review.author, review.submitted_at, review.when, review.url, verdict)


def _database_id(anchor: str) -> str | None:
    """Return the digits of an anchor such as `issuecomment-7` or `discussion_r7`."""
    found = re.fullmatch(r"(?:issuecomment-|commitcomment-|(?:discussion_)?r)([0-9]+)", anchor)
    return found and found[1]


def _reason(notice: Minimized | None) -> str | None:
    """Return why a comment was minimized. The page's `disruptive content` is the API's `abuse`."""
    return notice.reason.replace("disruptive content", "abuse") if notice and notice.reason else None


def _association(byline: Item) -> Association | None:
    """Return the author's role in the repository, from the badges in the byline."""
    if byline.sentence.actor and byline.sentence.actor.is_mannequin:
        return "MANNEQUIN"
    return next(filter(None, map(ROLES.get, byline.badges)), None)


class _Reader(msgspec.Struct, frozen=True):
    """A builder of comments, reviews and threads from one page's items."""

    page: ClassifiedPage
    identity: Identity
    actors: Actors
    texts: Texts
    author: Actor | None  # of the pull request

    def comment(self, byline: Item, hunk: str | None = None) -> Comment:
        """Build the comment that a byline starts. `hunk` is its thread's code, for reading suggestions."""
        time, body = byline.sentence.time, self.texts.bodies.get(byline.block)
        is_rendered = body and any(text.rule is Rule.COMMENT_BODY for text in byline.texts)
        by_badge = self.author if "Author" in byline.badges else None  # where a crawler pruned the login
        anchor = f"discussion_{time.anchor}" if time.anchor.startswith("r") else time.anchor
        return Comment(
            author=self.actors.of(byline.sentence.actor) or by_badge,
            author_association=_association(byline),
            body=with_fenced_suggestions(body, hunk) if body and is_rendered else body,
            created_at=time.at,
            when=time.when,
            url=self.identity.links.to_item(anchor),
            is_minimized=byline.minimized is not None,
            minimized_reason=_reason(byline.minimized),
            reaction_groups=[ReactionGroup(content, Total(count)) for content, count in byline.reactions],
            full_database_id=_database_id(time.anchor),
        )

    def reviews(self, placed: list[tuple[Item, Place | None]]) -> list[tuple[Block, Review]]:
        """Return each review with the block that starts it."""
        dismissed = dismissed_reviews(self.page.all(Rule.REVIEW, Rule.EVENT))
        can_push = write_access(self.page)
        reviews = []
        for at, (item, place) in enumerate(placed):
            if place != "review":
                continue
            has_summary = at + 1 < len(placed) and placed[at + 1][1] == "summary"
            summary = placed[at + 1][0] if has_summary else item
            body, time = self.texts.bodies.get(summary.block), item.sentence.time
            state = "PENDING" if is_pending(self.page, item.block) else stated_verdict(item.block)
            review = Review(
                author=self.actors.of(item.sentence.actor),
                author_association=_association(summary),
                state="DISMISSED" if item.block in dismissed else state,
                body=body if self.page.lacks_bylines else body or "",
                submitted_at=time.at,
                when=time.when,
                url=self.identity.links.to_item(time.anchor),
                commit=reviewed_commit(item.block),
                author_can_push_to_repository=can_push.get(item.login or ""),
            )
            reviews.append((item.block, review))
        return reviews

    def threads(self, placed: list[tuple[Item, Place | None]]) -> list[ReviewThread]:
        """Return the review threads, without repeated replies or a last thread that was cut off."""
        threads = [self._thread(file, items) for file, items in group_threads(placed)]
        is_unfinished = self.page.dump.is_cut and threads and not threads[-1].comments
        return without_repeated_replies(threads[:-1] if is_unfinished else threads)

    def _thread(self, file: str | None, items: list[Item]) -> ReviewThread:
        """Build one thread from its items. `file` is the path of the diff that it is in, if any."""
        header = items[0].block.fact if isinstance(items[0].block.fact, ThreadHeader) else None
        first, last = commented_lines(self.page, self.identity.embedded, items)
        signs = [
            header.is_resolved if header else None,
            *(sign for item in items for sign in self._resolutions(item)),
        ]
        hunk = self._quoted_code(items)
        is_in_diff = self.page.tab == "files" and self.page.dump.format == "html"
        if is_in_diff and last and not hunk:
            start = items[0].block.start
            above = self.page.text.lines[max(start - _MOST_LINES_ABOVE, 0) : start]
            hunk = excerpt(above, first.number if first else None, last)
        comments = [self.comment(item, hunk) for item in items if item.block.rule.kind == "byline"]
        return ReviewThread(
            path=(header and header.path) or file or None,
            start_line=first.number if first else None,
            line=last.number if last else None,
            diff_side=last.side if last else None,
            start_diff_side=first.side if first else None,
            is_resolved=next((sign for sign in reversed(signs) if sign is not None), None),
            is_outdated=header.is_outdated if header else None,
            diff_hunk=hunk,
            comments=comments,
            comment_count=header.comment_count if header and not comments else None,
        )

    def _quoted_code(self, items: list[Item]) -> str | None:
        """Return the code that a thread quotes, or None if it quotes none or its lines were rewrapped."""
        code = [item.block.lines for item in items if item.block.rule is Rule.THREAD_CODE]
        if not code or any(map(was_rewrapped, code)):
            return None
        return "\n".join(filter(None, (bodies.code(lines, self.page.dump.format) for lines in code)))

    def _resolutions(self, item: Item) -> tuple[bool | None, bool | None]:
        """Return whether the thread is resolved according to the item, and to the button below it."""
        if item.block.rule.kind == "byline":
            return self.identity.embedded.resolved.get(item.sentence.time.anchor), item.is_resolved
        return True if item.block.rule is Rule.THREAD_RESOLVED else None, item.is_resolved
