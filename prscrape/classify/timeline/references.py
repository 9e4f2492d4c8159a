"""Finds the issue or pull request below `ada mentioned this pull request`."""

from prscrape.classify.blocks import Block
from prscrape.classify.facts import Mention
from prscrape.classify.phrases.sentences import holds_sentence
from prscrape.classify.rules import Rule
from prscrape.classify.timeline.landmark import Cue, finder
from prscrape.classify.timeline.position import Position
from prscrape.classify.wording import LOGIN, REPOSITORY_NAME, STATE, Wording

_REFERENCE = Wording(
    rf"(?:(?:{STATE})\n)?(?P<title>(?:[^\n\x01]++\n){{0,8}}?[^\n\x01]*?) "
    rf"(?P<repository>(?<!\S){LOGIN}/{REPOSITORY_NAME})?#(?P<number>\d{{1,9}})\n"
    rf"(?!(?:{LOGIN}/{REPOSITORY_NAME})?#\d++\n)(?P<state>(?:{STATE})\n)?"
)
_TITLE_AND_NUMBER = Wording(r"(?P<title>.*?) (?:(?<!\S)[\w-]++/[\w.-]++)?#(?P<number>\d{1,9})$")


@finder(Cue(roles=("title",)))
def marked_title(at: Position) -> Block | None:
    """Find a reference whose title markup identifies, and split its number off."""
    line = at.page.lines[at.line]
    match = _TITLE_AND_NUMBER.regex.match(line.text)
    number, title = (int(match["number"]), match["title"] or None) if match else (None, line.text)
    return at.page.block(Rule.REFERENCE, at.line, fact=Mention(number, title, line.href))


@finder(Cue(first_line=True))
def title_and_number(at: Position) -> Block | None:
    """Find a reference in text: a title that ends in a number such as `#99`.

    It must also have a link, a state badge, or the number on a line of its own.
    """
    page, found = at.page, at.page.match(_REFERENCE, at.line)
    if found is None:
        return None
    href = next((line.href for line in page.lines[at.line : found.stop] if line.href), "")
    has_badge = found.has("state") or found.span("title")[0] > page.starts[at.line]
    if href or has_badge or page.words[found.stop - 1].startswith(found.text("repository") or "#"):
        return found.block(Rule.REFERENCE, Mention(found.number("number"), found.text("title") or None, href))
    return None


def runs_into_the_next_item(at: Position, reference: Block) -> bool:
    """Reject a reference that spans another event, to which the number belongs:

    @bo bo mentioned this pull request Mar 4, 2025
    Release 4
    @cy cy mentioned this pull request Mar 5, 2025
    Release 5 #99
    Open
    """
    return holds_sentence(at.page, range(reference.start + 1, reference.stop))
