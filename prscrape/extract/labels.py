"""Labels, and how to tell their names from their descriptions."""

from itertools import pairwise

from prscrape.classify.tape import Block
from prscrape.extract.draft import Draft
from prscrape.model import Label
from prscrape.readers.lines import Line

_LONGEST_NAME = 50


def sidebar_labels(draft: Draft, lines: list[Line]) -> list[Label]:
    if any(line.role == "label" for line in lines):
        return marked_labels(lines)
    texts = [line.text for line in lines]
    events = draft.blocks("LabeledEvent")
    if draft.page.traits.has_hidden_text:
        return _names_and_descriptions(draft, texts, [event.pieces("subjects") for event in events])
    # Browser extensions add lines here. A real label was added in some event.
    if draft.has_description and not draft.has("hidden-items") and events:
        added = "\n".join(event.get("subjects") or "" for event in events)
        if strangers := [text for text in texts if text not in added]:
            draft.doubt("labels")
            # With no "None yet", some line is a label, though it has been renamed since its event.
            if len(strangers) < len(texts):
                draft.record.unattributed += strangers
                texts = [text for text in texts if text in added]
    return [Label(text) for text in texts]


def marked_labels(lines: list[Line]) -> list[Label]:
    labels: list[Label] = []
    for line in lines:
        if line.role == "label":
            description = line.title if line.title != line.text else ""
            labels.append(Label(line.text, description or None, line.color or None))
        elif labels and labels[-1].description is None and (line.role == "tooltip" or not line.region):
            labels[-1].description = line.text
    return labels


def _names_and_descriptions(draft: Draft, texts: list[str], events: list[list[str]]) -> list[Label]:
    """In a dump of text nodes, a label's description is one more line below its name."""
    firsts = {pieces[0] for pieces in events if pieces}
    followers: dict[str, set[str]] = {}
    for pieces in events:
        for above, text in pairwise(pieces):
            followers.setdefault(text, set()).add(above)
    described = {
        tuple(event.pieces("subjects")) for event in draft.blocks("LabeledEvent") if not event.get("plural")
    }
    labels: list[Label] = []
    for text, below in zip(texts, [*texts[1:], None], strict=False):
        last = labels[-1] if labels and labels[-1].description is None else None
        if last is None or text in firsts or followers.get(text, {last.name}) != {last.name}:
            labels.append(Label(text))
        elif (last.name, text) in described or _is_description(text, last.name, below):
            last.description = text
        else:
            labels.append(Label(text))
            draft.doubt("labels")
    return labels


def _is_description(text: str, name: str, below: str | None) -> bool:
    """The sidebar sorts labels by name, so a line out of order is none. Nor is a sentence."""
    is_out_of_order = text.lower() < name.lower() or (
        below is not None and name.lower() < below.lower() < text.lower()
    )
    return is_out_of_order or len(text) > _LONGEST_NAME or text.count(" ") >= 3 or text.endswith(".")


def labels_in_event(known: list[Label], event: Block, group: str) -> list[str]:
    lines, pieces = event.lines_of(group), event.pieces(group)
    if any(line.role == "label" for line in lines):
        return [line.text for line in lines if line.role == "label"]
    is_one = not event.get("plural") and not event.get("removed")
    if len(pieces) > 1:
        descriptions = {label.description for label in known}
        return pieces[:1] if is_one else [piece for piece in pieces if piece not in descriptions]
    # Several names on one line can be told apart only if they are known.
    return pieces if is_one else [label.name for label in known if f" {label.name} " in f" {pieces[0]} "]
