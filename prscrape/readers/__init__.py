"""Stage 2: a page's bytes become lines. The format is recognised from the content."""

from collections.abc import Iterator

from prscrape.model import PageWarning
from prscrape.readers.documents import documents
from prscrape.readers.habits import Habit, habits_of, top_of
from prscrape.readers.joined_texts import LAST_WORDS_OF_A_FOOTER, separate_texts
from prscrape.readers.lines import Dump
from prscrape.readers.preamble import read_preamble
from prscrape.readers.sniff import looks_like_markdown, starts_as_html
from prscrape.readers.text import normalise, text_lines
from prscrape.readers.undo import undone
from prscrape.readers.undo.question_marks import has_question_marks_for_signs, with_signs_restored

_ONLY_ASCII = (
    "each character outside ASCII has become “?”, as in a pipe of Windows PowerShell 5.1; "
    "save the page to a file and name that"
)


def read(data: bytes) -> Iterator[Dump]:
    """Yield each dump in `data`, which is UTF-8. There are several if dumps were joined by `cat`."""
    for document in documents(data):
        if starts_as_html(document):
            from prscrape.readers.html import read_html

            yield read_html(document)
        else:
            first_line, is_open = 1, False
            for text in separate_texts(normalise(document.decode())):
                dump = _read_text(text, first_line)
                dump.follows_an_open_end = is_open
                yield dump
                first_line += text.count("\n")
                is_open = not text[-200:].rstrip().endswith(LAST_WORDS_OF_A_FOOTER)


def _read_text(text: str, first_line: int) -> Dump:
    """Read one text or Markdown dump that starts at line `first_line` of the input."""
    dump, page = read_preamble(text, first_line)
    first_line += text.count("\n", 0, len(text) - len(page))
    if has_question_marks_for_signs(page):
        page = with_signs_restored(page)
        dump.warnings.append(PageWarning("encoding", _ONLY_ASCII))
    top = top_of(page)
    if looks_like_markdown(page, top):
        dump.format = "markdown"
    habits = habits_of(top, dump.format)
    dump.ends_inside_a_line = not text.rstrip(" \t").endswith("\n")
    dump.has_lost_case = Habit.BRACKETED_ADDRESSES in habits
    dump.has_lost_spaces = Habit.UNDERSCORES in habits
    page, origins = undone(page, dump.format, habits)
    if not isinstance(origins, range):
        dump.file_lines = {first_line + at: first_line + origin for at, origin in enumerate(origins)}
    if dump.format == "markdown":
        from prscrape.readers.markdown import markdown_lines

        dump.lines += markdown_lines(page, first_line)
    else:
        dump.lines += text_lines(page, first_line, has_bullets=Habit.BULLETS in habits)
    return dump
