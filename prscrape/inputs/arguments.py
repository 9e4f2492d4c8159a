"""Turn what a caller of the library passes as a page into bytes or text."""

import os
import re
from typing import Protocol, runtime_checkable

from prscrape.errors import NotAPullRequest
from prscrape.inputs.page import Unindented

_LONGEST_NAME = 1000
_URL = r"(?i)(?:https?://|github\.com/)\S++|[\w-]++/[\w.-]++#\d++"
_ENDINGS = "m?html?|mht|txt|md|markdown|jsonl?|gz|zst|warc|parquet"
_FILE_NAME = rf"(?i)[^<>\n]+\.(?:{_ENDINGS})|(?:~|\.\.?|[a-z]:)?[/\\]\S++"

# Outside `<pre>`, Beautiful Soup shrinks any white space between two tags to one character.
_SHRUNK_INDENT = r"(?:blob-code|diff-text)-inner[^<>]{0,500}+> <span"
_UTF8_READ_AS_LATIN1 = r"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}"


@runtime_checkable
class Soup(Protocol):
    """A Beautiful Soup object. It is recognised by its method, because importing that package is slow."""

    def prettify(self) -> str | bytes: ...


def page_of(data: object) -> bytes | str:
    """Return the page in a library argument: a string, bytes, a path, an lxml tree or a soup.

    Raise `NotAPullRequest` for a string that only names a page, and `TypeError` for any other type.
    """
    if isinstance(data, str):
        _refuse_url_or_file_name(data)
        return data
    if isinstance(data, bytes):
        return data
    if isinstance(data, bytearray | memoryview):
        return bytes(data)
    if isinstance(data, os.PathLike):
        from prscrape.inputs.sources import load_one

        return load_one(os.path.abspath(data))  # so that it is never taken for a URL or standard input
    from lxml import etree  # imported late, since reading text does not need it

    if isinstance(data, etree._Element | etree._ElementTree):
        tree = data.getroottree() if isinstance(data, etree._Element) else data
        html = etree.tostring(data, method="html", encoding="unicode")
        # lxml assumes Latin-1 for bytes whose charset is declared late or not at all.
        return _repair_utf8(html) if tree.docinfo.encoding == "ISO-8859-1" else html
    if isinstance(data, Soup):
        html = str(data)
        return Unindented(html) if re.search(_SHRUNK_INDENT, html) else html
    raise TypeError(
        f"a page is bytes, str, a Path, a Beautiful Soup or an lxml tree, not {type(data).__name__}"
    )


def _repair_utf8(html: str) -> str:
    """Repair UTF-8 that was decoded as Latin-1: `cafÃ©` becomes `café`."""
    return re.sub(
        _UTF8_READ_AS_LATIN1, lambda found: found[0].encode("latin-1").decode(errors="replace"), html
    )


def _refuse_url_or_file_name(text: str) -> None:
    """Raise `NotAPullRequest` if the text is only a URL or a file name."""
    if len(text) > _LONGEST_NAME:
        return
    if re.fullmatch(_URL, text.strip()):
        raise NotAPullRequest("only a URL, not the page's text (in Python, use prscrape.fetch)")
    if re.fullmatch(_FILE_NAME, text.strip()):
        raise NotAPullRequest("only a file's name, not the page's text (in Python, pass a pathlib.Path)")
