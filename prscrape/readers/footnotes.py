"""Turns the footnotes that GitHub renders as links within the page back into `[^1]` and `[^1]: Note`."""

import re
from urllib.parse import unquote

# An id holds the label that the author typed, and a hash that tells one comment's notes from another's.
_ID = r"user-content-fn(?:ref)?-([^\s\[\]()]{1,200}?)(?:-[0-9a-f]{4,64})?"
_TARGET = rf"\([^\s()#]{{0,500}}#{_ID}\)"
_REFERENCE = rf"(?:<sup>|\^)?\[\d{{1,4}}\]{_TARGET}(?:</sup>|\^(?!\[))?"
_LINK_BACK = rf"\[↩[^\[\]]{{0,20}}\]{_TARGET}"
_HEADING = r"(?:#{1,6} )?Footnotes(?:\n-{3,})?\s++(?=1\. )"


def label_of(address: str) -> str | None:
    """Return the label in a footnote's id or in a link to it, or None if the address is not a footnote's."""
    found = re.fullmatch(_ID, address.rpartition("#")[2]) if "user-content-fn" in address else None
    return _decoded(found[1]) if found else None


def definition(label: str, text: str) -> str:
    """Return a footnote's definition in Markdown, with its later lines indented."""
    first, *rest = text.split("\n")
    return "\n".join((f"[^{label}]: {first}", *(f"    {line}".rstrip() for line in rest)))


def with_footnotes(markdown: str) -> str:
    """Restore the footnotes in a comment that a converter turned into Markdown.

    Each rendered note ends in a link back to where it is cited, and that link gives its label.
    """
    if "#user-content-fn" not in markdown:
        return markdown
    markdown = re.sub(_REFERENCE, lambda found: f"[^{_decoded(found[1])}]", markdown)
    headings = list(re.finditer(_HEADING, markdown))
    if not headings:
        return markdown
    above, below = markdown[: headings[-1].start()], markdown[headings[-1].end() :]
    *pieces, rest = re.split(_LINK_BACK, below)
    notes = [
        definition(_decoded(label), _without_number(text))
        for text, label in zip(pieces[::2], pieces[1::2], strict=True)
        if text.strip()  # A note that is cited twice has two links back.
    ]
    return "\n\n".join(filter(None, (above.rstrip(), *notes, rest.strip()))) if notes else markdown


def _without_number(item: str) -> str:
    return re.sub(r"\A\d+\. +", "", item.strip()).replace("\n   ", "\n")


def _decoded(label: str) -> str:
    """Return a label with its percent escapes decoded, unless that gives it a space or a bracket."""
    decoded = unquote(label)
    return decoded if re.fullmatch(r"[^\s\[\]]+", decoded) else label
