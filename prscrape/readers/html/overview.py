"""Reads the markup of the Overview tab, which lists comments, reviews and commits, but no events."""

import re
from itertools import pairwise

from msgspec.structs import replace

from prscrape.readers.html import elements, threads
from prscrape.readers.html.icons import icon_in
from prscrape.readers.html.tree import Element, text_of, xpath
from prscrape.readers.html.writer import Writer, as_typed
from prscrape.readers.links import avatar_text
from prscrape.readers.marks import BylineMarks, Merge

_OUTSIDE_BODIES = "not(ancestor::*[contains(@class, 'markdown-body')])"
_VIEW_BUTTONS = xpath(f"(descendant::ul[li/button/@aria-pressed][{_OUTSIDE_BODIES}])[1]/li/button")
_CONTROLS = xpath(f"descendant::button[{_OUTSIDE_BODIES}][not(ancestor::form or ancestor::fieldset)]")
_LOADS_MORE = re.compile(r"(?i)\b(?:load|show|view) .{0,20}\b(?:more|previous|older|earlier|hidden|repl)")
_FOLDED_COMMITS = xpath(  # `57 additional commits`
    "descendant::div[@data-testid='timeline-commit-group']"
    "//details[not(.//*[@data-testid='timeline-commit-row'])]/summary"
)
_NUMBER = re.compile(r"\d[\d,]{0,8}")
_IS_OLDEST_FIRST = xpath(
    "descendant::svg[contains(@class, 'octicon-sort-asc')]"
    " or descendant::span[@data-component='Tooltip'][. = 'Sort comments: Oldest']"
)
_HAS_ITEMS = xpath("boolean(descendant::div[@data-testid='timeline-item'])")
_THREADS = xpath(f"descendant::article[not(@id)][{_OUTSIDE_BODIES}]")
# `1/3`: how many threads are resolved, and how many there are.
_THREAD_COUNTER = xpath(
    "substring-after(//section[@data-testid='mini-status'][.//strong = 'Comments']"
    "//*[@data-testid='mini-status-count'], '/')"
)
_IS_THE_DESCRIPTION = xpath(
    "@aria-label = 'Description' or following-sibling::section[1]//h2[@id='overview-comments']"
)
_HAS_TEXT = xpath("boolean(.//*[contains(@class, 'markdown-body')] | .//textarea)")
_NO_DESCRIPTION = "No description provided."
_FIRST_AUTHOR = xpath(
    "normalize-space(.//div[@data-testid='comment-header'][.//a/relative-time]//*[@data-testid='avatar-link'])"
)
_PATH_LINKS = xpath("div[1]//h2/a[contains(@href, '#r')]")
_THREAD_LABELS = xpath(".//span[@data-component='Label']")
_THREAD_ACTION = xpath(
    "substring-after(.//button/@data-dd-action-name[contains(., 'resolve')], 'pull_requests.thread.')"
)
_CODE_ROWS = xpath(f"descendant::tr[td[2]/code][{_OUTSIDE_BODIES}]")
_ON_AN_EARLIER_COMMIT = re.compile(r"/changes/[0-9a-f.]++[?#]")
_COMMIT_LINKS = xpath(".//a[contains(@href, '/changes/') or contains(@href, '/commits/')]")
_MERGE_COMMIT = xpath("substring-after(.//a/@href[contains(., '/commit/')], '/commit/')")
_MERGER = xpath(".//a[not(contains(@href, '/commit/'))][following-sibling::a[contains(@href, '/commit/')]]")
_TIMESTAMP = xpath("string(.//relative-time/@datetime)")
_IS_SIDE_PANEL = xpath("boolean(*/*[@id='docked-side-panel-content'])")


def side_panel(out: Writer, element: Element) -> bool:
    """Skip the side panel. Once opened, it repeats parts of the page above the header."""
    return not _IS_SIDE_PANEL(element)


def merged_card(out: Writer, element: Element) -> None:
    """Record the merge from its card, which reads `bo merged in 4be1c09 Mar 5, 2025`."""
    merger = next(iter(_MERGER(element)), None)
    name, href = ("", "") if merger is None else (text_of(merger).strip(), merger.get("href", ""))
    out.dump.merge = Merge(name, href, _MERGE_COMMIT(element), _TIMESTAMP(element))


def description(out: Writer, element: Element) -> bool:
    """Start the description. It has no byline, so its author is the first person that the header links to."""
    if not out.dump.has_events:  # a page has one, above its list
        return True
    if not _IS_THE_DESCRIPTION(element):
        return True
    out.dump.has_events = False
    has_text = _HAS_TEXT(element)
    if not has_text and _NO_DESCRIPTION not in text_of(element):  # it may not have been drawn yet
        return False
    out.enter(element, "overview")
    links = (line for line in out.lines if line.region == "header" and line.href and not line.role)
    name = next((line.text for line in links if not line.marks), "")
    out.add_unprinted_byline(BylineMarks("issue-", name=name))
    if not has_text:
        out.set_body(_NO_DESCRIPTION)
    return bool(has_text)


def comments(out: Writer, heading: Element) -> None:
    """Note how the list below this heading is sorted, and whether it leaves anything out."""
    if out.is_newest_first is not None:  # a page has one such list
        return
    section = next(heading.iterancestors("section"), heading)
    out.dump.has_events = False
    out.is_newest_first = not _IS_OLDEST_FIRST(section)
    views = [button.get("aria-pressed") for button in _VIEW_BUTTONS(section)]  # All, Unresolved, Mine
    # Every pull request has a commit, so a list with no item has not been loaded.
    out.dump.is_filtered = "true" in views[1:] or not _HAS_ITEMS(section)
    buttons = list(filter(_LOADS_MORE.search, map(text_of, _CONTROLS(section))))
    out.dump.load_more_count += len(buttons)
    counters = map(_NUMBER.search, (*buttons, *map(text_of, _FOLDED_COMMITS(section))))
    out.dump.folded_count = sum(int(counter[0].replace(",", "")) for counter in counters if counter)
    thread_count = _THREAD_COUNTER(section).strip()[:9]
    out.dump.is_filtered |= thread_count.isdecimal() and int(thread_count) > len(_THREADS(section))


def item(out: Writer, element: Element) -> bool:
    """Start an item of the list, and remember where it starts so that the list can be reversed."""
    out.enter(element, "overview")
    out.entries.append(len(out.lines))
    return elements.item(out, element)


def review_without_summary(out: Writer, element: Element) -> bool:
    """Start a review that has neither a verdict nor a summary, and so shows only its threads."""
    name = _FIRST_AUTHOR(element) or element.get("aria-label", "").partition(" by ")[2]
    if name and element.get("id", "").startswith("pullrequestreview-"):
        out.add_unprinted_byline(BylineMarks(element.get("id", ""), name=name))
    return True


def article(out: Writer, element: Element) -> bool:
    """Start a thread, and add its path and code. An `<article>` with an id is a comment or review instead."""
    links = [] if out.dump.has_events or element.get("id") else _PATH_LINKS(element)
    if not links:
        return True
    link, header = links[0], element[0]
    labels = {text_of(label).strip() for label in _THREAD_LABELS(header)}
    out.enter(element, "overview")
    line = threads.start(out, element)
    line.is_resolved = _is_resolved(header, labels)
    # A thread on an earlier commit has no label, whether or not its lines have changed since.
    is_unknown = "Outdated" not in labels and _ON_AN_EARLIER_COMMIT.search(link.get("href", ""))
    spans = [span for span in link.itersiblings("span") if span.get("data-component") != "Tooltip"]
    marks = threads.lines_in(text_of(spans[-1]) if spans else "")
    line.marks = replace(marks, is_outdated=None if is_unknown else "Outdated" in labels)
    out.add_as_typed(as_typed(text_of(link)).strip("\u200e"), "path", href=link.get("href", ""))
    for row in _CODE_ROWS(element):
        _add_code(out, row)
        row.clear()
    header.clear()
    return True


def _is_resolved(header: Element, labels: set[str]) -> bool | None:
    """Decide from a thread header whether the thread is resolved. Return None if it does not say.

    A plain check mark says nothing, as it is also the icon of the button that resolves a thread.
    """
    action = _THREAD_ACTION(header)
    if "Resolved" in labels or action == "unresolve" or icon_in(header) == "check-circle-fill":
        return True
    if action == "resolve" or labels <= {"Outdated", "Pending"}:
        return False
    return None


def _add_code(out: Writer, row: Element) -> None:
    """Add a line of code from a row that has its number, its sign and its text. The sign may be missing."""
    number, code = text_of(row[0]).strip()[:9], row[1][0]
    sign = (code.findtext("span") or "").strip()
    text = text_of(next(code.iterchildren("div"), code))
    line = out.add_verbatim((sign if sign in ("+", "-") else " ") + text, "code")
    line.number_in_file = int(number) if number.isdecimal() else None


def commit_row(out: Writer, element: Element) -> None:
    """Add a commit's avatars, subject and id. The row has no date, and not the rest of the message."""
    item(out, element)
    for image in element.iter("img"):
        if image.get("alt"):
            out.add(avatar_text(image.get("alt", "")), "avatar")
    *subjects, short_id = _COMMIT_LINKS(element) or [element]
    if subjects:
        elements.title(out, subjects[0])
    out.add(text_of(short_id), "commit" if subjects else "title", href=short_id.get("href", ""))


def editor(out: Writer, element: Element) -> None:
    """Take a comment's body from an editor that is open in its place. Skip the editor for a new comment."""
    lacks_body = out.body is None and out.anchor and out.lines and out.lines[-1].role != "item"
    is_description = bool(out.lines) and isinstance(out.lines[-1].marks, BylineMarks)
    if not (lacks_body or is_description):
        return
    textarea = element.find(".//textarea")
    if textarea is not None and text_of(textarea).strip():
        out.set_body(text_of(textarea))


def reaction(out: Writer, element: Element) -> bool:
    """Remove the words for screen readers from a reaction's button, which leaves the emoji and the count."""
    for words in element.findall(".//span[@class='sr-only']"):
        words.clear(keep_tail=True)
    return True


def put_oldest_first(out: Writer) -> None:
    """Reverse the list's items and commits, if it has the newest first. Replies are in order already."""
    lines = out.lines
    starts = [start for start in out.entries if start < len(lines)]
    if not starts or out.is_newest_first is False:
        return
    stop = next((at for at in range(starts[-1], len(lines)) if lines[at].region != "overview"), len(lines))
    entries = [lines[start:end] for start, end in pairwise([*starts, stop])]
    lines[starts[0] : stop] = [line for entry in reversed(entries) for line in entry]
