"""Stage 3: every line gets a class, and the name of the rule that decided.

Position comes before wording. The header is found first; what stands above it is the site's, and what
stands below it is read by the rules of the tab that was saved.
"""

from collections.abc import Iterator
from itertools import pairwise

import msgspec

from prscrape.classify import identify
from prscrape.classify.content import classify_content, find_tab
from prscrape.classify.header import Header, find_header
from prscrape.classify.listing import classify_list, is_list
from prscrape.classify.seams import seams
from prscrape.classify.sentences import first_sentence, sentence_at
from prscrape.classify.tape import Block, Tape
from prscrape.classify.top import classify_top, end_of_top, find_page_title
from prscrape.classify.traits import Traits, traits_of
from prscrape.errors import NotAPullRequest
from prscrape.model import Tab
from prscrape.readers.lines import Dump

_LINES_OF_A_MENU = 10


class ClassifiedPage(msgspec.Struct):
    dump: Dump
    traits: Traits
    title: str  # the browser tab's
    tab: Tab | None
    blocks: list[Block]  # in order, and covering every line


def classify(dump: Dump) -> Iterator[ClassifiedPage | NotAPullRequest]:
    """Each page in a dump, or why it is none."""
    tape, traits, header = _survey(dump)
    cuts = list(seams(tape, header, traits)) if dump.format != "html" else []
    if not cuts:
        yield _classify_page(dump, tape, traits, header)
        return
    for start, stop in pairwise([0, *cuts, len(tape)]):
        lines = dump.lines[start:stop]
        part = Dump(dump.format, lines) if start else msgspec.structs.replace(dump, lines=lines)
        yield _classify_page(part, *_survey(part))


def _survey(dump: Dump) -> tuple[Tape, Traits, Header | None]:
    tape = Tape(dump.lines)
    traits = traits_of(tape, dump.format)
    header = find_header(tape, 0, traits)
    return tape, traits, header if header and _is_own_header(tape, header) else None


def _is_own_header(tape: Tape, header: Header) -> bool:
    """Below a comment or an event a header is only quoted. A bare title above comments is a reference."""
    is_bare = not header.has("merge-sentence", "tab-bar", "diffstat", "conversation-heading", "sticky-header")
    timeline = first_sentence(tape, len(tape) if is_bare else header.start)
    if timeline is None:
        return True
    sentence = sentence_at(tape, timeline, needs_time=True)
    is_main_text = sentence is not None and sentence.kind != "head"
    return timeline > header.start and (is_main_text or header.start > _LINES_OF_A_MENU)


def _classify_page(
    dump: Dump, tape: Tape, traits: Traits, header: Header | None
) -> ClassifiedPage | NotAPullRequest:
    title_line = find_page_title(tape)
    title = dump.title if title_line is None or "·" in dump.title else tape.words[title_line]
    title = title if identify.is_current(title, header) else ""
    if header is None or not header.has("merge-sentence"):
        if dump.embedded.rows or is_list(tape, title):
            return ClassifiedPage(dump, traits, title, "list", classify_list(tape, traits))
        if seems := identify.other_page(tape, title, dump.url):
            return NotAPullRequest(seems)
    start = header.stop if header else end_of_top(tape, title_line)
    blocks = classify_top(tape, header.start) + header.blocks if header else classify_top(tape, start)
    tab = _tab(dump, tape, header, start)
    stop = title_line if title_line is not None and title_line >= start else len(tape)
    blocks += classify_content(tape, range(start, stop), tab, traits)
    if stop < len(tape):
        blocks.append(tape.span("chrome", "page-title", stop, stop + 1))
        blocks += classify_content(tape, range(stop + 1, len(tape)), None, traits)
    if not identify.is_pull_request(tape, blocks, title, dump.url):
        return NotAPullRequest(identify.describe(dump, tape))
    return ClassifiedPage(dump, traits, title, tab, blocks)


def _tab(dump: Dump, tape: Tape, header: Header | None, start: int) -> Tab | None:
    if header.has("conversation-heading") if header else tape.words[start - 1 : start] == ["Conversation"]:
        return "conversation"
    if header and header.has("selected-commit"):
        return "checks"
    return "files" if dump.tree_paths else find_tab(tape, start)
