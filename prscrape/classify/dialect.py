"""What kind of dump a page is, as far as the rules must know. It is decided once, from the whole page."""

import msgspec

from prscrape.classify.page_text import PageText
from prscrape.classify.wording import ANY_TIME
from prscrape.model import Format

# Text that a browser does not show. Any one of these may stand in a comment or a diff, so it takes two.
_HIDDEN_TEXT = (
    "\n{{ message }}\n", "{{ refName }}", "Copy head branch name", "You signed in with another tab",
    "\nCopy link\n", "\nAll reactions", "\nSorry, something went wrong.\n",
    "There was an error while loading.",
)  # fmt: skip
_BUTTONS = ("Hide comment", "Hide resolved", "Hide details", "Show hidden characters", "Manage cookies")
# Or what a converter that drops `<button>` drops with them.
_EXPANDERS = (
    "\n…\n",
    " …\n",
    "Hide details",
    "Manage cookies",
    "Resolved Hide comment",
    "Resolved\nHide comment",
)


class Dialect(msgspec.Struct, frozen=True):
    format: Format
    # It was made from the markup, not copied off the screen. So tooltips, menus and error placeholders are
    # there, which end every comment, and a sentence may be cut at every link.
    has_hidden_text: bool
    has_buttons: bool  # among that hidden text, so that a thread without `Show resolved` is open
    has_expanders: bool  # so that a commit without `…` beside its subject has no more to its message
    has_times: bool  # a copy made on Android has none
    has_bylines: bool  # `commented` is a line of its own, which a clipper leaves out
    has_reply_boxes: bool  # `Reply...` ends every thread, as it does for someone who is signed in
    viewer: str  # the avatar of whoever that is, or ""

    @property
    def runs_labels_together(self) -> bool:
        """With their hidden descriptions, as a text browser does: `bug Something isn't working docs`."""
        return self.has_hidden_text and not self.has_bylines and self.format != "html"


def dialect_of(page: PageText, format: Format) -> Dialect:
    box = page.find("Add a comment", 1, len(page))
    has_hidden_text = format == "html" or sum(words in page.text for words in _HIDDEN_TEXT) > 1
    has_buttons = format == "html" or (has_hidden_text and any(words in page.text for words in _BUTTONS))
    return Dialect(
        format,
        has_hidden_text=has_hidden_text,
        has_buttons=has_buttons,
        has_expanders=has_buttons and (format == "html" or any(words in page.text for words in _EXPANDERS)),
        has_times=_has_times(page.text),
        has_bylines="\ncommented\n" in page.text,
        has_reply_boxes="Reply...\n" in page.text,
        viewer=page.words[box - 1] if box and page.words[box - 1].startswith("@") else "",
    )


def _has_times(text: str) -> bool:
    """Not if some `commented` ends its line, and none is followed by a time."""
    rests = [part[:60] for part in text.split("commented", 20)[1:]]
    is_undated = any(rest.startswith(("\n", " •\n")) for rest in rests)
    return not is_undated or any(ANY_TIME.regex.match(rest.lstrip()) or "behalf" in rest for rest in rests)
