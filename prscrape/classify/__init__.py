"""Stage 3: every line gets a class, and the name of the rule that decided.

Position comes before wording: the header, the sidebar and the merge box are found first, and what lies
between them is read by the rules of the tab that was saved.
"""

from collections.abc import Iterator
from itertools import pairwise

import msgspec

from prscrape.classify import identify, landmarks, tabs
from prscrape.classify.header import Header, find_header
from prscrape.classify.merge_box import classify_merge_box, find_merge_box
from prscrape.classify.seams import seams
from prscrape.classify.sentences import sentence_at
from prscrape.classify.sidebar import classify_sidebar, find_sidebar
from prscrape.classify.tape import Block, Tape
from prscrape.classify.timeline import Timeline, Traits
from prscrape.classify.top import classify_top, find_page_title
from prscrape.errors import NotAPullRequest
from prscrape.lines import Dump
from prscrape.model import Tab
from prscrape.wording import TIME, Wording

_HIDDEN_TEXT = ("{{ message }}", "Copy head branch name", "\nCopy link\n", "\nAll reactions", "{{ refName }}")
_SITE_WORDS = ("Skip to content", "You must be signed in to change")
_ANY_TIME = Wording(rf"\s{TIME}\s")
_TIMELINE_WORDS = Wording(r"commented|(?:mentioned|referenced) this|was referenced|approved these|force-pushed")
_LIST_WORDS = ("Pull requests list", "New pull request", "Pull requests · ", "is:pr", "pull requests", "was merged")
_CHECKS_WORDS = Wording(r"\n(?:Set up job|on: (?:pull_request|push)\w*|Workflow runs completed with no jobs)\n")
_FILES_WORDS = Wording(r"\n(?:File filter|Changes from\sall commits|Filter files…|Filter changed files|\d+ / \d+ (?:files )?viewed)")


class ClassifiedPage(msgspec.Struct):
    dump: Dump
    tape: Tape
    tab: Tab | None
    blocks: list[Block]  # in order, and covering every line
    has_hidden_text: bool
    title: str  # the browser tab's


def classify(dump: Dump) -> Iterator[ClassifiedPage | NotAPullRequest]:
    """Each page in a dump, or why it is none."""
    tape = Tape(dump.lines)
    header = _header(dump, tape)
    cuts = [] if dump.format == "html" else list(seams(tape, header, has_hidden_text=_has_hidden_text(dump, tape)))
    if not cuts:
        yield _classify_page(dump, tape, header)
        return
    for start, stop in pairwise([0, *cuts, len(tape)]):
        lines = dump.lines[start:stop]
        part = msgspec.structs.replace(dump, lines=lines) if start == 0 else Dump(dump.format, lines)
        part_tape = Tape(lines)
        yield _classify_page(part, part_tape, _header(part, part_tape))


def _has_hidden_text(dump: Dump, tape: Tape) -> bool:
    return dump.format == "html" or any(words in tape.text for words in _HIDDEN_TEXT)


def _header(dump: Dump, tape: Tape) -> Header | None:
    header = find_header(tape, 0, has_hidden_text=dump.format != "markdown" and _has_hidden_text(dump, tape))
    # Below a comment or an event, a header is only quoted.
    return header if header and _first_sentence(tape, header.start) is None else None


def _first_sentence(tape: Tape, stop: int) -> int | None:
    for words in _TIMELINE_WORDS.regex.finditer(tape.text, 0, tape.offset(stop)):
        last = tape.line_at(words.start())
        for line in range(max(last - 3, 0), last + 1):
            if sentence_at(tape, line, needs_time=True):
                return line
    return None


def _classify_page(dump: Dump, tape: Tape, header: Header | None) -> ClassifiedPage | NotAPullRequest:
    title_line = find_page_title(tape)
    title = tape.words[title_line] if title_line is not None and "·" not in dump.title else dump.title
    page = ClassifiedPage(dump, tape, None, [], _has_hidden_text(dump, tape), title)
    if header is None or not header.has("merge-sentence"):
        if _is_list(page):
            page.tab, page.blocks = "list", _list_blocks(tape)
            return page
        if " · Pull Request #" not in title and (seems := identify.other_page(dump, tape)):
            return NotAPullRequest(seems)
    start = header.stop if header else _start_without_header(page, title_line)
    stop = title_line if title_line is not None and title_line >= start and title_line > 25 else len(tape)
    page.blocks = classify_top(tape, 0, header.start if header else start) + (header.blocks if header else [])
    page.tab = _tab(page, header, start)
    page.blocks += _content(page, start, stop)
    if stop < len(tape):
        page.blocks.append(tape.span("chrome", "page-title", stop, stop + 1))
        page.blocks += _content(page, stop + 1, len(tape))
    if not _is_accepted(page, header):
        return NotAPullRequest(identify.describe(dump, tape))
    return page


def _is_accepted(page: ClassifiedPage, header: Header | None) -> bool:
    if identify.is_pull_request(page.blocks) or " · Pull Request #" in page.title or "/pull/" in page.dump.url:
        return True
    # A selection from the middle of a page. With a title above them, such comments would be an issue's.
    is_selection = header is None and not any(words in page.tape.text for words in _SITE_WORDS)
    return is_selection and any(block.rule in ("comment-head", "inline-head", "file-head") for block in page.blocks)


def _is_list(page: ClassifiedPage) -> bool:
    text = f"{page.title}\n{page.tape.text}"
    if page.title.startswith("Pull requests · "):
        return True
    if page.title.startswith("Issues · ") or "\nIssues list\n" in text:
        return False
    is_linked = any("/pull/" in line.href for line in page.tape.lines if line.role == "title")
    return (is_linked or any(words in text for words in _LIST_WORDS)) and bool(tabs.ROW.regex.search(text))


def _list_blocks(tape: Tape) -> list[Block]:
    rows = tabs.classify_list(tape, 0)
    first = next((at for at, block in enumerate(rows) if block.rule in ("row-title", "item")), len(rows))
    return classify_top(tape, 0, rows[first].start if first < len(rows) else len(tape)) + rows[first:]


def _start_without_header(page: ClassifiedPage, title_line: int | None) -> int:
    """Crawlers drop the header but keep the menus, which end where the conversation begins."""
    tape = page.tape
    first_sentence = _first_sentence(tape, len(tape))
    heading = tape.find("Conversation", 0, len(tape) if first_sentence is None else first_sentence)
    if heading is not None:
        page.tab = "conversation"
        return heading + 1
    if first_sentence is not None and tape.find("Skip to content", 0, first_sentence) is not None:
        return max(first_sentence - 1, 0)
    preamble = sum(line.role == "preamble" for line in tape.lines)
    return title_line + 1 if title_line is not None and title_line <= 25 else preamble


def _tab(page: ClassifiedPage, header: Header | None, start: int) -> Tab | None:
    """The tab is read off the content, since meta tags and embedded data may be stale."""
    tape = page.tape
    if page.tab or (header and header.has("conversation-heading")):
        return "conversation"
    if header and header.has("selected-commit"):
        return "checks"
    first_sentence = _first_sentence(tape, len(tape))
    stop = len(tape) if first_sentence is None else first_sentence
    if tape.search(tabs.COMMITS_DAY, start, min(stop, start + 20)):
        return "commits"
    if tape.search(_CHECKS_WORDS, max(start - 1, 0), min(stop, start + 20)):
        return "checks"
    if page.dump.tree_paths or tape.search(_FILES_WORDS, max(start - 1, 0), min(stop, start + 20)):
        return "files"
    if any(landmarks.file_at(tape, line) for line in range(start, stop)):
        return "files"
    is_conversation = first_sentence is not None or tape.find("Jump to bottom", 0, start) is not None
    return "conversation" if is_conversation else None


def _content(page: ClassifiedPage, start: int, stop: int) -> list[Block]:
    tape = page.tape
    if page.tab == "commits":
        return tabs.classify_commits(tape, start, stop)
    if page.tab == "checks":
        return tabs.classify_checks(tape, start, stop)
    timeline = Timeline(tape, _traits(page))
    if page.tab == "files":
        first = next((line for line in range(start, stop) if landmarks.file_at(tape, line)), start)
        return tabs.classify_toolbar(tape, start, first) + _without_unmarked_text(page, timeline.classify(first, stop))
    is_html = page.dump.format == "html"
    sidebar = find_sidebar(tape, start, has_regions=is_html) or range(stop, stop)
    # Until 2019 the sidebar came before the timeline.
    low, high = (sidebar.stop, stop) if sidebar.start <= start + 2 else (start, sidebar.start)
    box = find_merge_box(tape, low, high, has_regions=is_html)
    blocks: list[Block] = []
    for region in sorted(filter(None, (sidebar, box)), key=lambda region: region.start):
        blocks += timeline.classify(start, region.start)
        if region is sidebar:
            blocks += classify_sidebar(tape, region)
        else:
            blocks += classify_merge_box(tape, region, has_regions=is_html)
        start = blocks[-1].stop
    return _without_unmarked_text(page, blocks + timeline.classify(start, stop))


def _traits(page: ClassifiedPage) -> Traits:
    tape = page.tape
    box = tape.find("Add a comment", 0, len(tape))
    return Traits(
        is_html=page.dump.format == "html",
        is_markdown=page.dump.format == "markdown",
        has_hidden_text=page.has_hidden_text,
        has_times=_ANY_TIME.regex.search(tape.text) is not None,
        is_diff=page.tab == "files",
        viewer=tape.words[box - 1] if box and tape.words[box - 1].startswith("@") else "",
    )


def _without_unmarked_text(page: ClassifiedPage, blocks: list[Block]) -> list[Block]:
    """Where markup marks what people wrote, any other text is GitHub's."""
    roles = ("code", "body") if page.tab == "files" else ("body",)
    if page.dump.format != "html" or not any(line.role in roles for line in page.tape.lines):
        return blocks
    kept = []
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        is_lost_body = block.rule == "comment-body" and (below is None or below.rule != "marked-body")
        if block.kind not in ("written", "code") or is_lost_body:
            kept.append(block)
            continue
        for line in range(block.start, block.stop):
            if page.tape.words[line] != "\x02":
                kept.append(page.tape.span("chrome", "outside-written-text", line, line + 1))
            elif kept and kept[-1].rule == block.rule and kept[-1].stop == line > block.start:
                kept[-1].stop += 1
            else:
                kept.append(page.tape.span(block.kind, block.rule, line, line + 1))
    return kept
