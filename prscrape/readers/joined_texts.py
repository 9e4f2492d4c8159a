"""Finds the seams in text and Markdown dumps that were joined by `cat`.

The seams are found before anything is read, since each dump has a format and a converter of its own. The
first may break off anywhere, so the next one's opening is looked for inside lines too.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

LAST_WORDS_OF_A_FOOTER = ("perform that action at this time.", "Do not share my personal information")
_LAST_WORDS = (
    *LAST_WORDS_OF_A_FOOTER,
    "to refresh your session.",
    "Please check back later.",
    "No description provided.",
)

_STATE = "(?:Open|Closed|Merged|Draft|Queued)"
_DECORATION = r"(?:\]\([^()\n]{0,300}+\)|[^\w+]){0,80}+"  # white space, and the marks of Markdown or a table
_MERGE_SENTENCE = r"merge(?:(?<=wants\sto\smerge)|d\s++\d++\s++commit)"  # a fixed start is found faster
_BYLINE = rf"commented{_DECORATION}(?:on\s)?(?:\d|[A-Z][a-z]{{2,8}}\s\d|now\b|yesterday|last\s|behalf)"
# Words that only a comment, a thread, a list's row, a diff, a commit or a job's log has.
_ITEMS = (
    _BYLINE,
    r"hiding\sthis\scomment",
    r"#\d++\s++opened",
    r"@@\x20-\d",
    r"Commits\son\s\w{3}\s\d",
    r"Set\sup\sjob\n",
)
_CONTENT = "|".join((*_ITEMS, _MERGE_SENTENCE))
# Words that tell a page, or what is left of one, from a note or a banner above a page.
PAGE_WORDS = (
    rf"{_CONTENT}|Conversation|commented|opened|Pull requests|Skip to content|You must be signed in"
    rf"|Navigation Menu|Toggle navigation|Why GitHub|#\d++\s++(?:{_STATE}|\+\d|New issue)"
)

# Openings that only a dump has
_FIRST_WORDS = ("Skip to content", "URL Source: ", "# Source: http")
_FRONT_MATTER = (
    r"---\n(?:[\w-]++:.*+\n){0,8}?(?:title|url|source):[^\n]{0,400}?(?:/pull|Pull [Rr]equests?\s++[#·])"
)
_START_OF_A_TAB_TITLE = r"Pull requests\x20·|^(?![^\n]{0,400}Pull requests\x20·)"  # only a list's is known
_TAB_TITLE = rf"(?:{_START_OF_A_TAB_TITLE})[^\n]{{1,400}}·\x20GitHub\s{{1,200}}(?:=++\s{{1,9}})?"
_IN_A_TAB_TITLE = (" · Pull Request #", "Pull requests · ", " · GitHub")
_NOT_QUOTED = r"(?!\s*+[+>|]\s*+[^\s\[])"  # in a diff or a quotation, the next line has a mark too
_OPENING = (
    rf"(?m)(?:{_TAB_TITLE})?(?:-\x20){{0,4}}(?:\[Skip to content\][(\[]|Skip to content\x20*+\n{_NOT_QUOTED})"
    r"|^[\[\x20-]{0,8}Skip to content(?!\x20[a-z])"
    r"|Title:\x20[^\n]{0,600}+\s++URL Source:|#\x20Source:\x20http"
    rf"|{_FRONT_MATTER}"
)
_ON_THE_FIRST_SCREEN = (
    "Pull Request #", "/pull/", "/pulls", "Pull requests", "Navigation Menu", "Toggle navigation",
    "Why GitHub", "{{ message }}", "You signed in with", "Search or jump to", "#start-of-content",
)  # fmt: skip

# Headers
_NUMBER = r"#\n?(\d{1,9}+)(?:\x20Edit)?[\x20*_|]*+\n"
_REPOSITORY = r"/(?<=[\w-]/)[\w.-]{1,100}+\Z"
_REFERRING_WORD = r"(?i)(?:closes|fixes|resolves|see|refs?):?\s?\Z"
# The text before a number that is part of a branch's name, as in `into main from issue#12`
_BRANCH = r"(?:commits?\sinto|\nfrom)(?:\s?\S++){1,10}+\Z"
_TAB_BAR = r"Conversation(?:\]\([^()\n]{0,300}+\)|[\W\d]){0,120}+Commits\b"
_BELOW_A_HEADER = rf"{_DECORATION}(?:Conversation[\x20*_]*+(?:\n|\Z)|\+[\d,]++\s++−\d)"
_BARE_HEADER = rf"{_NUMBER}(?:{_DECORATION}{_STATE})*+{_BELOW_A_HEADER}"
_END_OF_A_PAGE = (
    r"You can[’']t perform that action|Do not share my personal|Add this suggestion to a batch"
    r"|\d\sparticipants?\n|Sign in to comment|Add your comment here"
)
# The first words of a dump whose converter kept only some of the menus
_PART_OF_THE_MENUS = (
    r"(?m)This repository (?:was|has been) archived|Skip to content|Navigation Menu\n|Join GitHub today"
    r"|^New issue\n|New issue\nHave a question|Code\n(?:Issues|Pull)|(?:-\n|^)Notifications\nYou must"
)
_LAST_LINE = rf"(?:{'|'.join(LAST_WORDS_OF_A_FOOTER)})\s*+"
_LAST_LINES = tuple(rf"{words}\s*+" for words in LAST_WORDS_OF_A_FOOTER)
_END_OF_A_FOOTER = rf"{_LAST_LINE}(?:(?:You can[’']t\x20)?{_LAST_LINE})*+"
# A browser's copy may end in the title of its tab.
_TITLE_AT_THE_END = r"[^\n]*\x20·\x20Pull\x20Request\x20#(\d++)\x20·\x20\S++\n"

# In characters
_TOP, _LONGEST_WORD, _LONGEST_NAME, _FIRST_SCREEN, _LONGEST_FOOTER = 20, 10, 120, 600, 3000
_LONGEST_HEADER, _LONGEST_MENUS, _LONGEST_FRONT_MATTER = 4000, 12_000, 20_000


def separate_texts(text: str) -> list[str]:
    """Split a text at its seams, and return the text of each dump."""
    texts = [_with_breaks_after_pages(text)]
    for find_seams in (_seams_at_openings, _seams_at_headers, _seams_below_footers):
        texts = [it[start:stop] for it in texts for start, stop in pairwise((0, *find_seams(it), len(it)))]
    return texts


def _with_breaks_after_pages(text: str) -> str:
    """Insert a line break where a page's last words run into the first line of the next dump.

    Dumps seldom end in a line break, so `cat` joins those two lines.
    """
    for words in _LAST_WORDS:
        first, *tails = text.split(words)
        text = words.join([first, *("\n" + tail if _starts_a_dump(tail) else tail for tail in tails)])
    return text


def _starts_a_dump(rest: str) -> bool:
    """Decide whether the text after a page's last words starts a dump, and is not the rest of a quotation."""
    return rest[:1].isalnum() or rest.startswith(("[", "#", "---", "- ", "-\n", "!["))


def _seams_at_openings(text: str) -> Iterator[int]:
    """Yield the offset of each dump that starts with the top of the page or with a crawler's preamble."""
    # The pattern is slow, so it runs only as far as the last words that could be an opening's.
    front_matter = (found.start() for found in re.finditer(_FRONT_MATTER, text))
    first_words = (text.rfind(words) for words in _FIRST_WORDS if text.find(words, _TOP) >= 0)
    last = max((*first_words, *front_matter), default=0)
    if last < _TOP:
        return
    searched = 0
    for opening in re.compile(_OPENING).finditer(text, 0, last + _LONGEST_HEADER):
        seam = opening.start()
        # A comment or a diff may hold front matter too, but not one that goes on like a page of GitHub's.
        first_screen = text[seam : opening.end() + _FIRST_SCREEN]
        if not any(words in first_screen for words in _ON_THE_FIRST_SCREEN):
            continue
        if _matches_outside_titles([PAGE_WORDS], text, searched, seam):
            yield seam
        searched = max(searched, _skip_front_matter(text, seam))


def _skip_front_matter(text: str, at: int) -> int:
    """Return the end of the front matter that starts at `at`, or `at` if there is none.

    Front matter may hold a description or somebody's notes, which must not be taken for the page.
    """
    if not text.startswith("---", at):
        return at
    return max(at, text.find("\n---", at, at + _LONGEST_FRONT_MATTER))


def _matches_outside_titles(patterns: Iterable[str], text: str, start: int, stop: int) -> bool:
    """Decide whether a pattern matches between two offsets, outside the title of a browser's tab.

    A title may contain any words. The patterns are tried one by one because, when they start with fixed
    words, that is far faster than one pattern of alternatives.
    """
    for found in (it for pattern in patterns for it in re.compile(pattern).finditer(text, start, stop)):
        rest_of_line = text[found.start() : found.start() + _FIRST_SCREEN].partition("\n")[0]
        if not any(words in rest_of_line for words in _IN_A_TAB_TITLE):
            return True
    return False


def _seams_at_headers(text: str) -> Iterator[int]:
    """Yield the offset of each dump that can be recognised only by its header.

    A header with the same number as the one above may start another tab of that pull request.
    """
    number_above, below_header, searched = None, _skip_front_matter(text, 0), 0
    for number, start, header in _possible_headers(text):
        has_sentence = re.search(_MERGE_SENTENCE, header) is not None
        is_header = _is_real_header(header, number) or (
            has_sentence and re.compile(_END_OF_A_PAGE).search(text, searched, start) is not None
        )
        if has_sentence:
            searched = start
        if is_header:
            title = _start_of_title(text, start)
            rest_of_a_page = (*_ITEMS, *_LAST_LINES) if number_above else _ITEMS
            if number_above not in (None, number) or _matches_outside_titles(
                rest_of_a_page, text, below_header, title
            ):
                yield _start_of_page(text, max(below_header, start - _LONGEST_MENUS), start, number)
            number_above, below_header = number, start + len(number)
        elif has_sentence and number_above is None:  # The first page breaks off inside its header.
            number_above, below_header = number, start + len(number)


def start_below_markup(text: str) -> int | None:
    """Return the offset of a text dump that follows cut-off HTML, found by its header, or None.

    A title that runs on from the markup stays with the markup, since nothing says where it starts.
    """
    for number, start, header in _possible_headers(text):
        if "</" not in header[:_FIRST_SCREEN] and _is_real_header(header, number):
            end_of_markup = text.rfind("<", 0, start)
            menus = re.compile(_PART_OF_THE_MENUS).search(text, end_of_markup, start)
            return menus.start() if menus else start
    return None


def _possible_headers(text: str) -> Iterator[tuple[str, int, str]]:
    """Yield the digits, the offset and the following text of each `#12` that could start a header."""
    numbers, stop = re.compile(_NUMBER), 0
    for found in numbers.finditer(text):
        start, number = found.start(), found[1]
        if start < stop or _is_a_reference(text, start) or _ends_a_branch(text, start):
            continue
        stop = start + _LONGEST_HEADER
        others = (it.start() for it in numbers.finditer(text, start, stop) if it[1] != number)
        stop = next((at for at in others if not _ends_a_branch(text, at)), stop)
        for pattern in (*_ITEMS, *_LAST_LINES):
            end = re.compile(pattern).search(text, start, stop)
            if end:
                stop = end.start()
        yield number, start, text[start:stop]


def _is_a_reference(text: str, number_at: int) -> bool:
    """Decide whether a number is a reference, as in `acorn/shelf#12` or `Fixes #12`."""
    before = text[max(number_at - _LONGEST_NAME, 0) : number_at]
    return bool(re.search(_REPOSITORY, before) or re.search(_REFERRING_WORD, before[-_LONGEST_WORD:]))


def _ends_a_branch(text: str, number_at: int) -> bool:
    """Decide whether a number ends the name of a branch in a header."""
    before = text[max(number_at - _FIRST_SCREEN, 0) : number_at]
    return ("into" in before or "\nfrom" in before) and re.search(_BRANCH, before) is not None


def _is_real_header(header: str, number: str) -> bool:
    """Decide whether this is a real header. A comment may quote a title, a number or a merge sentence."""
    if re.search(_TAB_BAR, header) or re.match(_BARE_HEADER, header):
        return True
    has_sentence = re.search(_MERGE_SENTENCE, header) is not None
    has_heading = re.search(rf"\n{_BELOW_A_HEADER}", header) is not None
    has_second_copy = header.count(f"#{number}") > 1
    return has_sentence + has_heading + has_second_copy >= 2


def _start_of_page(text: str, earliest: int, number_at: int, number: str) -> int:
    """Return the offset at which the dump with the header at `number_at` starts.

    That is the start of its menus, or else the end of the previous page, or else its title.
    """
    seam = max(earliest, _start_of_title(text, number_at))
    for content in re.compile(_CONTENT).finditer(text, earliest, seam):
        earliest = content.end()
    for ending in re.compile(_LAST_LINE).finditer(text, earliest, number_at):
        earliest = seam = _skip_tab_title(text, ending.end(), number)
    menus = re.compile(_PART_OF_THE_MENUS).search(text, earliest, number_at)
    return menus.start() if menus else seam


def _start_of_title(text: str, number_at: int) -> int:
    """Return the offset of the title, which is before the number on its line or else on the line above."""
    start = max(number_at - _FIRST_SCREEN, 0)
    return start + text[start:number_at].rstrip().rfind("\n") + 1


def _skip_tab_title(text: str, at: int, next_number: str | None = None) -> int:
    """Return the offset after a browser tab's title at `at`. Return `at` if there is none.

    A title with `next_number` belongs to the next dump, and is not skipped.
    """
    title = re.compile(_TITLE_AT_THE_END).match(text, at)
    return title.end() if title and title[1] != next_number else at


def _seams_below_footers(text: str) -> Iterator[int]:
    """Yield the offset of each dump that has no header, such as a selection, and follows a page's footer."""
    if (first_footer := text.find("GitHub, Inc")) < 0:
        return
    ends = [
        found.end()
        for found in re.compile(_END_OF_A_FOOTER).finditer(text, first_footer)
        if "GitHub, Inc" in text[max(found.start() - _LONGEST_FOOTER, 0) : found.start()]
    ]
    for end, following in pairwise([*ends, len(text)]):
        if re.compile(_CONTENT).search(text, end, following):
            yield _skip_tab_title(text, end)
