"""Detects a dump's dialect: what it has kept or lost of the page, such as hidden text or times.

People can type any of GitHub's words, so a phrase counts only in its place, or beside its usual neighbour.
"""

import msgspec

from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome_table import BADGES, COMMENT_MENU
from prscrape.classify.wording import LOGIN, TIME, Wording
from prscrape.model import Format
from prscrape.readers.habits import top_of

# Text that a browser does not show. A title may hold one of these, so it takes two.
_AT_EVERY_COMMENT = ("\nCopy link\n", "\nAll reactions", "\nSorry, something went wrong.\n")
_HIDDEN_TEXT = (
    "\n{{ message }}\n", "{{ refName }}", "Copy head branch name", "You signed in with another tab",
    *_AT_EVERY_COMMENT, "There was an error while loading.",
)  # fmt: skip
_END_OF_THE_HEADER = Wording(r"commits? into(?:[^\n]{0,600}+\n){1,12}?(?=Conversation)")
_COMMENT_MENU = Wording(
    rf"\nCopy link\s(?:{'|'.join((*COMMENT_MENU, *BADGES))}|Report "
    rf"|(?:[^\n]*+\n){{0,3}}?[^\n]*?commented)"
    r"|\d\nCopy link\n|\nSorry, something went wrong\.\n(?:Uh oh!|All reactions)"
)
_BUTTONS = ("Hide comment", "Hide resolved", "Hide details", "Show hidden characters", "Manage cookies")
# A commit's `…` button, and other text that a converter loses along with it if it drops every `<button>`.
_EXPANDERS = (
    "\n…\n", " …\n", "Hide details", "Manage cookies", "Resolved Hide comment", "Resolved\nHide comment",
)  # fmt: skip
# What follows a button's words where they are part of a sentence, a title or a commit's subject.
_AFTER_WRITTEN_WORDS = Wording(r"(?<!\n)(?:\x20[a-z]|\s#\d|\n[0-9a-f]{7}\n)")
_DATED_BYLINE = Wording(rf"commented[\s•]*+(?:{TIME}|on behalf|via\s)")
_UNDATED_BYLINE = Wording(
    rf"^(?:@\S++\x20)?(?:{LOGIN}(?:\x20[Bb]ot|\x20AI)?\x20?)?commented(?:\x20•)?$(?!\nView reviewed)"
)
_BYLINE_IN_NODES = Wording(rf"\ncommented\n(?:{TIME}|on behalf|via\s|•|Copy link)")
_REPLY_BOX = Wording(r"^(?:@\S++\x20)?Reply\.\.\.$")
_ABOVE_A_THREAD = Wording(rf"\n(@{LOGIN})\n[^\n]++\n(?:Outdated\n)?Comment on line")
_COMMENT_BOX = Wording(r"\nAdd a comment\n(?:Comment\n|Write\b|Heading|Bold|Add your comment|\Z)")


class Dialect(msgspec.Struct, frozen=True):
    """The features that a dump has kept or lost, as far as the rules depend on them."""

    format: Format
    # The dump was made from the markup, not copied off the screen. So it has tooltips, menus and error
    # placeholders, which mark the end of every comment, and a sentence may be cut at every link.
    has_hidden_text: bool
    has_buttons: bool  # the hidden text includes buttons, so a thread without `Show resolved` is open
    has_expanders: bool  # `…` buttons were kept, so a commit without one has no more to its message
    has_times: bool  # a copy made on Android has none
    has_bylines: bool  # `commented` is a line of its own, which a clipper leaves out
    has_summary_bylines: bool  # `ada left a comment`, which pages before 2019 do not have
    is_clipped: bool  # a web clipper kept the avatars, but no names or times beside them
    has_reply_boxes: bool  # `Reply...` ends every thread, as it does for someone who is signed in
    has_marked_threads: bool  # HTML says where each thread starts, so no words start one
    viewer: str  # the avatar of the signed-in user, or ""

    @property
    def runs_labels_together(self) -> bool:
        """Whether labels run together with their hidden descriptions, as in a text browser.

        An example is `bug Something isn't working docs`.
        """
        return self.has_hidden_text and not self.has_bylines and self.format != "html"


def dialect_of(page: PageText, format: Format) -> Dialect:
    """Detect the dialect of a page. This is done once, before any line is classified."""
    text, is_html = page.text, format == "html"
    has_hidden_text = is_html or _has_hidden_text(text)
    has_buttons = is_html or (has_hidden_text and _has_any_button(text, _BUTTONS))
    has_dated_bylines = _contains(text, _DATED_BYLINE)
    has_times = has_dated_bylines or "commented" not in text or not _contains(text, _UNDATED_BYLINE)
    return Dialect(
        format,
        has_hidden_text=has_hidden_text,
        has_buttons=has_buttons,
        has_expanders=is_html or (has_buttons and _has_any_button(text, _EXPANDERS)),
        has_times=has_times,
        has_bylines="\ncommented\n" in text and (not has_times or _contains(text, _BYLINE_IN_NODES)),
        has_summary_bylines="left a comment" in text,
        is_clipped=format == "markdown" and not has_dated_bylines and "\n@" in text,
        has_reply_boxes="Reply...\n" in text and _contains(text, _REPLY_BOX),
        has_marked_threads=is_html and any(line.role == "thread" for line in page.lines),
        viewer=_viewer_avatar(page),
    )


def _contains(text: str, wording: Wording) -> bool:
    return wording.regex.search(text) is not None


def _has_any_button(text: str, buttons: tuple[str, ...]) -> bool:
    """Decide whether one of these buttons is on the page, other than as somebody's words.

    A button is on a page many times or near its end, so it is enough to check the first and last occurrence.
    """
    for words in buttons:
        for find in (text.rfind, text.find):
            if (at := find(words)) < 0:
                break
            if not _AFTER_WRITTEN_WORDS.regex.match(text, at + len(words)):
                return True
    return False


def _has_hidden_text(text: str) -> bool:
    """Decide whether hidden text is in the site's menus, the header, the footer or comments' menus."""
    found = [at for words in _HIDDEN_TEXT if (at := text.find(words)) >= 0]
    if len(found) < 2:
        return False
    header = _END_OF_THE_HEADER.regex.search(text)
    is_at_the_top = min(found) < (header.end() if header else len(top_of(text)))
    return is_at_the_top or _has_comment_menus(text) or 0 <= text.rfind(" GitHub, Inc.") < max(found)


def _has_comment_menus(text: str) -> bool:
    """Decide whether most comments have their hidden menu. A few menus could be somebody's quotation."""
    if not _contains(text, _COMMENT_MENU):
        return False
    return 2 * max(map(text.count, _AT_EVERY_COMMENT)) > len(_DATED_BYLINE.regex.findall(text))


def _viewer_avatar(page: PageText) -> str:
    """Return the avatar of the signed-in user, such as `@ada`, or "" if the page shows none."""
    box = _COMMENT_BOX.regex.search(page.text) if "\nAdd a comment\n" in page.text else None
    above = page.words[page.line_at(box.start())] if box else ""
    if above.startswith("@"):
        return above
    # Firefox copies the avatar of each reply box without its words. Once could be a mention.
    has_bare_boxes = "\nComment on line" in page.text and "Reply...\n" not in page.text
    avatars = _ABOVE_A_THREAD.regex.findall(page.text) if has_bare_boxes else []
    return avatars[0] if len(avatars) > 1 and len(set(avatars)) == 1 else ""
