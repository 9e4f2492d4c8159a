"""Write one pull request as a Markdown document: facts, description, conversation, threads and diff."""

from collections.abc import Iterable, Iterator

from prscrape.model import File, PullRequest, ReviewThread
from prscrape.outputs import conversation, phrases
from prscrape.outputs.markdown.quotation import quoted
from prscrape.outputs.markdown.syntax import byline, fenced, inline, link, title
from prscrape.outputs.safe import visible


def as_transcript(pr: PullRequest) -> str:
    """Return the whole pull request as a Markdown document."""
    return "\n\n".join(filter(None, _blocks(pr))) + "\n"


def _blocks(pr: PullRequest) -> Iterator[str]:
    """Yield the document's headings and paragraphs in order."""
    yield f"# {title(pr.title or 'Pull request')}"
    yield "\n".join(f"- **{caption}:** {value}" for caption, value in _facts(pr) if value)
    yield from _section("Description", [quoted(pr.body)] if pr.body else [])
    yield from _section("Conversation", map(_remark, conversation.remarks(pr)))
    yield from _section("Review threads", _threads(pr))
    yield from _section("Commits", _commits(pr))
    yield from _section("Files", _files(pr))
    yield from _section("Text whose author or place is not shown", map(quoted, pr.unattributed))
    if gaps := phrases.gaps(pr):
        yield f"*{gaps}*"


def _section(heading: str, blocks: Iterable[str]) -> list[str]:
    """Return a heading with its paragraphs, or nothing if they are all empty."""
    content = [block for block in blocks if block]
    return [f"## {heading}", *content] if content else []


def _facts(pr: PullRequest) -> list[tuple[str, str]]:
    """Return the escaped captions and values for the list below the title."""
    lines = [f"{sign}{count:,}" for sign, count in (("+", pr.additions), ("-", pr.deletions)) if count]
    failed = [check for check in pr.status_check_rollup if phrases.outcome(check) == "failed"]
    plain = [
        ("State", phrases.state(pr)),
        ("Author", phrases.author(pr)),
        ("Branches", phrases.branches(pr)),
        ("Changes", ", ".join(phrases.size(pr) + lines)),
        ("Labels", ", ".join(label.name for label in pr.labels)),
        ("Reviewers", ", ".join(f"{name} ({standing})" for name, standing in phrases.reviewers(pr))),
        ("Checks", ", ".join(phrase for phrase, _ in phrases.checks(pr))),
        ("Failed checks", ", ".join(map(phrases.check_name, failed))),
        *phrases.facts(pr),
    ]
    escaped = [(inline(caption), inline(value)) for caption, value in plain]
    return [("Pull request", link(phrases.reference(pr), pr.url)), *escaped]


def _remark(remark: conversation.Remark) -> str:
    return f"{byline(remark)}\n\n{quoted(remark.body)}" if remark.body else byline(remark)


def _threads(pr: PullRequest) -> Iterator[str]:
    """Yield the review threads, under a heading for each file."""
    for path, threads in conversation.threads_by_file(pr).items():
        yield f"### {inline(path)}"
        for thread in threads:
            yield from _thread(thread)


def _thread(thread: ReviewThread) -> Iterator[str]:
    """Yield a thread's heading, code and comments."""
    yield "#### " + " · ".join(["Thread", *phrases.thread_notes(thread)])
    if code := conversation.quoted_code(thread):
        yield fenced("\n".join(code), "diff")
    for comment in thread.comments:
        yield _remark(conversation.remark(comment))


def _commits(pr: PullRequest) -> Iterator[str]:
    """Yield the commits as one Markdown list."""
    yield "\n".join(
        f"- **{inline((commit.oid or '?')[:7])}** {title(commit.message_headline or '')}"
        for commit in pr.commits
    )


def _files(pr: PullRequest) -> Iterator[str]:
    """Yield each file with its diff, or just a list of the files if no diff is known."""
    if not any(file.patch for file in pr.files):
        yield "\n".join(f"- {_caption(file)}" for file in pr.files)
        return
    for file in pr.files:
        yield f"### {_caption(file)}"
        if file.patch:
            yield fenced("\n".join(map(visible, file.patch.split("\n"))), "diff")
        elif file.patch is None:
            yield "*The page does not show this diff.*"


def _caption(file: File) -> str:
    """Return a file's path, what happened to it, and its counts of added and deleted lines."""
    sides = (("+", file.additions), ("-", file.deletions))
    size = " ".join(f"{sign}{count:,}" for sign, count in sides if count)
    return inline(" · ".join(filter(None, (file.path, phrases.change(file), size))))
