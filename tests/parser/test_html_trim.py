"""What is cut out before the parse changes no record."""

import re
from pathlib import Path

import pytest
from diff_pages import Change, files_tab
from pages import HTML_NAMES, records, sample

from prscrape import clean
from prscrape.inputs.page import open_page
from prscrape.readers.html.trim import trim

TESTS = Path(__file__).parents[1]
SAVED = [*TESTS.rglob("*.html"), *TESTS.rglob("*.mhtml.gz")]
FILES = files_tab([Change("M", "a.py", "a.py", "@@ -1 +1 @@\n-a\n+b")])
ON_ANOTHER_HOST = sample("classic-conversation.html").replace("github.com", "git.fernhill.example")
POPOVER = '<div class="Popover"><form><input type="checkbox" name="w" checked></form></div>'
PAGES = {
    **{name: sample(name) for name in HTML_NAMES},
    **{path.name: open_page(path.read_bytes()).utf8.decode() for path in SAVED},
    "no quotation marks": re.sub(r'(name|property)="([\w:-]+)"', r"\1=\2", ON_ANOTHER_HOST),
    "hidden white space": FILES.replace("</nav>", f'</nav><div class="diffbar">{POPOVER}</div>'),
}
START = '<a id="start-of-content"></a><svg class="octicon"><path d="M0"></path></svg>'


@pytest.mark.parametrize("name", PAGES)
def test_a_page_gives_the_same_with_and_without_it(name):
    """Only a page that has the target of "Skip to content" is trimmed."""
    trimmed = re.sub("(<body[^>]*>)", rf"\1{START}", PAGES[name], count=1).encode()
    untrimmed = trimmed.replace(b'start-of-content"', b'start-of-page"')
    assert len(trim(trimmed)) < len(trimmed)
    assert trim(untrimmed) == untrimmed
    assert (records(trimmed), clean(trimmed)) == (records(untrimmed), clean(untrimmed))
