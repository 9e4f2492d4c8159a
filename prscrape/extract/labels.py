"""Labels, and how to tell their names from their descriptions."""

from collections.abc import Iterator
from itertools import pairwise

from prscrape.classify import ClassifiedPage
from prscrape.classify.dialect import Dialect
from prscrape.classify.facts import EventSentence
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.values import Passage
from prscrape.extract.notes import Notes
from prscrape.model import Label
from prscrape.readers.lines import Line

_LONGEST_NAME = 50
# Every new repository has these, or gets them from Dependabot.
_STOCK_LABELS = {
    "bug": "Something isn't working",
    "documentation": "Improvements or additions to documentation",
    "duplicate": "This issue or pull request already exists",
    "enhancement": "New feature or request",
    "good first issue": "Good for newcomers",
    "help wanted": "Extra attention is needed",
    "invalid": "This doesn't seem right",
    "question": "Further information is requested",
    "wontfix": "This will not be worked on",
    "dependencies": "Pull requests that update a dependency file",
}


def sidebar_labels(
    page: ClassifiedPage, lines: list[Line], *, has_all_events: bool
) -> tuple[list[Label], Notes]:
    """Read the labels from the lines of the sidebar's Labels section.

    Without markup, the timeline's events help to tell names from descriptions and from each other.
    """
    if any(line.role == "label" for line in lines):
        return marked_labels(lines), Notes()
    texts = [line.text for line in lines]
    events = [block.fact_as(EventSentence) for block in page.events(EventType.LABELED)]
    if page.dialect.runs_labels_together:
        return _labels_in_line(" ".join(texts), events, page.dialect) if texts else ([], Notes())
    if page.dialect.has_hidden_text:
        return _names_and_descriptions(texts, events)
    if len(texts) == 1 and " " in texts[0]:
        return _labels_in_line(texts[0], events, page.dialect)
    # Browser extensions add lines here. A real label was added in some event.
    added = "\n".join(event.subjects.text for event in events if event.subjects)
    can_tell = has_all_events and events and not page.has(Rule.HIDDEN_ITEMS)
    never_added = [text for text in texts if text not in added] if can_tell else []
    # With no "None yet", some line is a label, though it has been renamed since its event.
    notes = Notes(unattributed=never_added if never_added != texts else [])
    may_have_a_description = not can_tell and any(text.count(" ") >= 3 for text in texts[1:])
    if never_added or may_have_a_description:
        notes.doubt("labels")
    return [Label(text) for text in texts if text not in notes.unattributed], notes


def _labels_in_line(line: str, events: list[EventSentence], dialect: Dialect) -> tuple[list[Label], Notes]:
    """Split a line into labels, or warn that it cannot be split.

    `needs review` is one label, and `bug urgent` is two. Only the events that added them can tell which.
    """
    added = (labels_in_event([], event, event.subjects, dialect) for event in events if event.subjects)
    line = _without_stock_descriptions(line)
    names = set(_STOCK_LABELS).union(*added, _one_word_labels(line, events))
    if found := _split(line, names) if " " in line else [line]:
        return [Label(name) for name in found], Notes()
    notes = Notes(partial=["labels"], unattributed=[line])
    notes.warn(
        "unclear-value", f"cannot tell whether {line!r} is one label or several; save the page as HTML"
    )
    return [], notes


def _one_word_labels(line: str, events: list[EventSentence]) -> Iterator[str]:
    """Yield the words of a line that must be whole labels, as the events give them other neighbours."""
    added = "".join(f" {event.subjects.text} |" for event in events if event.subjects)
    words = ["|", *line.split(), "|"]
    for left, word, right in zip(words, words[1:], words[2:], strict=False):
        pairs = (f" {left} {word} ", f" {word} {right} ")
        if f" {word} " in added and not any("|" not in pair and pair in added for pair in pairs):
            yield word


def _without_stock_descriptions(line: str) -> str:
    for name, description in _STOCK_LABELS.items():
        line = line.replace(f"{name} {description}", name)
    return line


def _split(line: str, names: set[str]) -> list[str] | None:
    """Split a line into known names, trying the longest first. Return None if any text is left over."""
    found, rest = [], f"{line} "
    while name := max((name for name in names if rest.startswith(f"{name} ")), key=len, default=None):
        found.append(name)
        rest = rest[len(name) + 1 :]
    return None if rest else found


def marked_labels(lines: list[Line]) -> list[Label]:
    """Return the labels that markup identifies, with their descriptions and colours."""
    labels: list[Label] = []
    for line in lines:
        if line.role == "label":
            description = line.title if line.title != line.text else ""
            labels.append(Label(line.text, description or None, line.color or None))
        elif labels and labels[-1].description is None and (line.role == "tooltip" or not line.region):
            labels[-1].description = line.text
    return labels


def _names_and_descriptions(texts: list[str], events: list[EventSentence]) -> tuple[list[Label], Notes]:
    """Read labels from a dump of text nodes, where a description is one more line below its name."""
    notes = Notes()
    named = [event.subjects.pieces for event in events if event.subjects]
    firsts = {pieces[0] for pieces in named}
    followers: dict[str, set[str]] = {}
    for pieces in named:
        for above, text in pairwise(pieces):
            followers.setdefault(text, set()).add(above)
    described = {event.subjects.pieces for event in events if event.subjects and not event.is_plural}
    labels: list[Label] = []
    for text, below in zip(texts, [*texts[1:], None], strict=False):
        last = labels[-1] if labels and labels[-1].description is None else None
        if last is None or text in firsts or followers.get(text, {last.name}) != {last.name}:
            labels.append(Label(text))
        elif (last.name, text) in described or _is_description(text, last.name, below):
            last.description = text
        else:
            labels.append(Label(text))
            notes.doubt("labels")
    return labels, notes


def _is_description(text: str, name: str, below: str | None) -> bool:
    """Decide whether the line `text` describes the label `name` above it.

    It does if it reads as a sentence, or breaks the alphabetical order in which the sidebar lists labels.
    """
    sorts_too_early = text.lower() < name.lower()
    sorts_too_late = below is not None and name.lower() < below.lower() < text.lower()
    return sorts_too_early or sorts_too_late or _reads_as_a_description(text)


def _reads_as_a_description(text: str) -> bool:
    is_a_sentence = len(text) > _LONGEST_NAME or text.count(" ") >= 3 or text.endswith(".")
    return is_a_sentence or text in _STOCK_LABELS.values()


def _without_descriptions(pieces: list[str], known: list[Label]) -> list[str]:
    """Return the label names among an event's lines, without the descriptions that follow them.

    A description is one that the sidebar has, or an unknown line below a name that reads as a sentence.
    If the event has such a sentence, then an unknown line of several words that starts with a capital, below
    a name in lower case, is a description too: `Glaze recipes` below `glaze`.
    """
    known_names, descriptions = {label.name for label in known}, {label.description for label in known}
    names = pieces[:1]
    has_sentences = any(map(_reads_as_a_description, pieces[1:]))
    for above, text in pairwise(pieces):
        is_short_description = has_sentences and " " in text and text[0].isupper() and above.islower()
        may_describe = text not in known_names and above == names[-1]
        is_description = may_describe and (is_short_description or _reads_as_a_description(text))
        if text not in descriptions and not is_description:
            names.append(text)
    return names


def labels_in_event(known: list[Label], event: EventSentence, names: Passage, dialect: Dialect) -> list[str]:
    """Return the names of the labels that an event adds or removes. `known` is the sidebar's labels."""
    if names.labels:
        return list(names.labels)
    pieces, is_one = list(names.pieces), not event.is_plural and not event.removed
    if len(pieces) > 1 and not dialect.runs_labels_together:
        return pieces[:1] if is_one else _without_descriptions(pieces, known)
    line = _without_stock_descriptions(" ".join(pieces))
    is_two_words_for_several = line.count(" ") == 1 and event.is_plural and not event.removed
    if " " not in line or is_two_words_for_several:
        return line.split()
    if is_one and not dialect.runs_labels_together:
        return [line]
    # Several names on one line, or a name and its description, can be told apart only if they are known.
    places = ((f" {line} ".find(f" {label.name} "), label.name) for label in known)
    return [name for place, name in sorted(places) if place >= 0]
