"""Guards lxml against extreme markup: refuses a page that is too big, and flattens one that is too deep."""

import re
from collections import Counter

from prscrape.errors import PrscrapeError

# A real page of 2 MB has some 30,000 tags and 50,000 attributes, no more than 30 of them in one tag.
MOST_TAGS = 2_000_000
MOST_ATTRIBUTES = 3_000_000
MOST_IN_ONE_TAG = 500  # libxml2 takes quadratic time over the attributes of a tag
_DEEPEST = 200  # GitHub's own pages nest about 60 deep
_DEEPEST_WITH_ATTRIBUTES = 2000  # libxml2 stops reading at 2048

_ATTRIBUTE = rb"""(?>[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+))?)"""
# A comment, an element whose content is no markup, or a tag. Each also ends with the input.
_TOKEN = (
    rb"(?is)<!--.*?(?:-->|\Z)|<(?P<raw>script|style|textarea|title)(?=[\s>])"
    rb"(?P<raw_attributes>(?:%s){0,%d}+).*?(?:</(?P=raw)|\Z)"
    rb"|<(?P<slash>/?)(?P<name>[a-z][^\s/>]*+)(?P<attributes>(?:%s){0,%d}+)[\s/]*+>?"
) % ((_ATTRIBUTE, MOST_IN_ONE_TAG + 1) * 2)
_BEFORE_AN_ATTRIBUTE = b" \t\n\r\f\v/\"'"
_STEP = 32_768
_CROWDED_TAG = rb"(?i)<[a-z][^\s/<>]*+(?:%s){100}" % _ATTRIBUTE
_MANY_ATTRIBUTES = rb"""(?:|[^"]{0,999}+"|[^']{0,999}+')(?:%s){100}""" % (
    rb"""(?>[\s/]*+[^\s/>="']{1,99}+(?:\s*+=\s*+(?:"[^"]{0,999}+"|'[^']{0,999}+'|[^\s>]{0,999}+))?)"""
)
_NEVER_CLOSED = frozenset((b"br", b"col", b"hr", b"img", b"input", b"link", b"meta", b"source", b"wbr"))


def check_limits(page: bytes) -> None:
    """Raise `PrscrapeError` for markup whose tree would need gigabytes, or minutes to build."""
    if len(page) > MOST_TAGS and page.count(b"<") > MOST_TAGS:
        raise PrscrapeError(f"the HTML has more than the limit of {MOST_TAGS:,} tags")
    if not _may_have_too_many_attributes(page) and not _may_have_a_crowded_tag(page):
        return
    total, attribute = 0, re.compile(_ATTRIBUTE)
    for token in re.finditer(_TOKEN, page):
        count = len(attribute.findall(token["attributes"] or token["raw_attributes"] or b""))
        total += count
        if count > MOST_IN_ONE_TAG:
            raise PrscrapeError(f"an HTML tag has more than the limit of {MOST_IN_ONE_TAG} attributes")
        if total > MOST_ATTRIBUTES:
            raise PrscrapeError(f"the HTML has more than the limit of {MOST_ATTRIBUTES:,} attributes")


def _may_have_too_many_attributes(page: bytes) -> bool:
    """Decide cheaply whether the page could be over the limit for attributes.

    An attribute takes two bytes or more, and follows white space, a slash or a quotation mark.
    """
    if len(page) < 2 * MOST_ATTRIBUTES:
        return False
    return len(page) - len(page.translate(None, _BEFORE_AN_ATTRIBUTE)) > MOST_ATTRIBUTES


def _may_have_a_crowded_tag(page: bytes) -> bool:
    """Decide from samples of the page whether a tag may have very many attributes.

    Counting them all costs more than the parse, and a tag that is slow to parse is long enough for a sample
    to hit it. Prose and scripts look like attributes too, but no tag opens just before them.
    """
    run, opening = re.compile(_MANY_ATTRIBUTES), re.compile(_CROWDED_TAG)
    return any(
        run.match(page, at) and opening.search(page, max(at - 2 * _STEP, 0), at + _STEP)
        for at in range(0, len(page), _STEP)
    )


def flattened(page: bytes) -> bytes:
    """Return the page without the tags at which lxml stops reading: `</html>`, and those nested too deep."""
    return re.sub(_TOKEN, _Nesting().rewrite, page)


class _Nesting:
    """The stack of elements that are open while `flattened` goes through a page's tags."""

    def __init__(self) -> None:
        self._open: list[tuple[bytes, bool]] = []  # each element's name, and whether its tags are kept
        self._open_by_name: Counter[bytes] = Counter()
        self._depth = 0  # of those that are kept

    def rewrite(self, token: re.Match[bytes]) -> bytes:
        """Return what replaces one tag in the flattened page."""
        name = (token["name"] or b"").lower()
        if not name or name in _NEVER_CLOSED or token[0].endswith(b'"/>'):
            return token[0]
        if name in (b"html", b"body"):
            return b"" if token["slash"] else token[0]
        if token["slash"]:
            return self._close(name)
        # Selectors look at classes and ids, so those tags stay for as long as lxml can hold them.
        is_kept = self._depth < (_DEEPEST_WITH_ATTRIBUTES if token["attributes"] else _DEEPEST)
        self._open.append((name, is_kept))
        self._open_by_name[name] += 1
        self._depth += is_kept
        return token[0] if is_kept else b""

    def _close(self, name: bytes) -> bytes:
        """Return end tags for an element and all that is still open inside it, or none if it is not open."""
        tags = []
        while self._open_by_name[name]:
            inner, is_kept = self._open.pop()
            self._open_by_name[inner] -= 1
            self._depth -= is_kept
            tags.append(b"</%s>" % inner if is_kept else b"\n")
            if inner == name:
                break
        return b"".join(tags)
