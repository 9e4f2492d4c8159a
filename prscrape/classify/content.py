"""Below the header: which tab was saved, and its regions, each read by its own rules."""

from prscrape.classify import landmarks
from prscrape.classify.checks_tab import classify_checks
from prscrape.classify.commits_tab import COMMITS_DAY, classify_commits, classify_toolbar
from prscrape.classify.merge_box import classify_merge_box, find_merge_box
from prscrape.classify.sentences import first_sentence
from prscrape.classify.sidebar import classify_sidebar, find_sidebar
from prscrape.classify.tape import Block, Tape
from prscrape.classify.timeline import classify_timeline
from prscrape.classify.traits import Traits
from prscrape.classify.wording import Wording
from prscrape.model import Tab
from prscrape.readers.lines import WRITTEN

_TAB_WORDS: tuple[tuple[Tab, Wording], ...] = (
    ("commits", COMMITS_DAY),
    (
        "checks",
        Wording(r"^(?:Set up job|on: (?:pull_request|push)\w*|Workflow runs completed with no jobs)\n"),
    ),
    (
        "files",
        Wording(
            r"^(?:File filter|Changes from\sall commits|Filter (?:changed )?files"
            r"|\d+ / \d+ (?:files )?viewed)"
        ),
    ),
)
_LINES_NEAR_THE_HEADER = 20


def find_tab(tape: Tape, start: int) -> Tab | None:
    """The tab is read off the content, since meta tags and embedded data may be stale."""
    timeline = first_sentence(tape, len(tape))
    stop = len(tape) if timeline is None else timeline
    for tab, words in _TAB_WORDS:
        if tape.search(words, start, min(stop, start + _LINES_NEAR_THE_HEADER)):
            return tab
    if _first_file(tape, range(start, stop)) is not None:
        return "files"
    return (
        "conversation" if timeline is not None or tape.find("Jump to bottom", 0, start) is not None else None
    )


def classify_content(tape: Tape, lines: range, tab: Tab | None, traits: Traits) -> list[Block]:
    if tab == "commits":
        return classify_commits(tape, lines)
    if tab == "checks":
        return classify_checks(tape, lines)
    blocks = _files(tape, lines, traits) if tab == "files" else _conversation(tape, lines, traits)
    is_marked = traits.format == "html" and any(line.role in ("body", "code") for line in tape.lines)
    return _without_unmarked_text(tape, blocks) if is_marked else blocks


def _first_file(tape: Tape, lines: range) -> int | None:
    return next((line for line in lines if landmarks.file_at(tape, line)), None)


def _files(tape: Tape, lines: range, traits: Traits) -> list[Block]:
    first = _first_file(tape, lines) or lines.start
    diffs = classify_timeline(tape, range(first, lines.stop), traits, is_diff=True)
    return classify_toolbar(tape, range(lines.start, first)) + diffs


def _conversation(tape: Tape, lines: range, traits: Traits) -> list[Block]:
    sidebar = find_sidebar(tape, lines) or range(lines.stop, lines.stop)
    # Until 2019 the sidebar came before the timeline.
    is_sidebar_first = sidebar.start <= lines.start + 2
    box = find_merge_box(
        tape, range(sidebar.stop, lines.stop) if is_sidebar_first else range(lines.start, sidebar.start)
    )
    regions = [(sidebar, classify_sidebar), (box, classify_merge_box)]
    blocks: list[Block] = []
    start = lines.start
    for region, classify_region in regions if is_sidebar_first else reversed(regions):
        if region and region.start >= start:
            blocks += classify_timeline(tape, range(start, region.start), traits) + classify_region(
                tape, region
            )
            start = blocks[-1].stop
    return blocks + classify_timeline(tape, range(start, lines.stop), traits)


def _without_unmarked_text(tape: Tape, blocks: list[Block]) -> list[Block]:
    """Where markup marks what people wrote, any other text is GitHub's.

    The exception is text below a comment's head that no marked body follows: there a selector has failed.
    """
    kept: list[Block] = []
    for at, block in enumerate(blocks):
        is_lost_body = block.rule == "comment-body" and not _has_marked_body(blocks, at)
        if block.kind not in ("written", "code") or block.rule == "marked-body" or is_lost_body:
            kept.append(block)
            continue
        for line in range(block.start, block.stop):
            if tape.words[line] != WRITTEN:
                kept.append(tape.span("chrome", "outside-written-text", line, line + 1))
            elif line > block.start and kept[-1].rule == block.rule:
                kept[-1].stop += 1
            else:
                kept.append(tape.span(block.kind, block.rule, line, line + 1))
    return kept


def _has_marked_body(blocks: list[Block], at: int) -> bool:
    below = (block for block in blocks[at + 1 : at + 20] if block.kind != "chrome" or block.rule == "item")
    return next((block.rule for block in below if block.rule != "comment-body"), None) == "marked-body"
