"""Which inputs are addresses, and which tab of which pull request an address names."""

import os
import re
from typing import NamedTuple
from urllib.parse import parse_qs

from prscrape.model import Tab

_SHORT_FORM = r"(?a)(?P<repository>[A-Za-z0-9][\w-]*+/[\w.-]++)#(?P<number>[0-9]++)"
_PULL_REQUEST = (
    r"(?i)(?P<root>https?://[^?#]+?/pull/\d+)(?:\.diff|\.patch|/(?P<tab>\w*)(?P<below>[^?#]*))?"
    r"(?:\?(?P<query>[^#]*))?(?:#.*)?"
)
_TABS: dict[str, Tab] = {"commits": "commits", "checks": "checks", "files": "files", "changes": "files"}


def is_url(name: str) -> bool:
    """Whether an input is to be fetched. A file that is called `OWNER/REPO#N` is a file."""
    if name.lower().startswith(("http://", "https://")):
        return True
    return "#" in name and bool(re.fullmatch(_SHORT_FORM, name)) and not os.path.exists(name)


def url_of(name: str) -> str:
    """The URL that such an input stands for. `OWNER/REPO#N` is on github.com."""
    if short := re.fullmatch(_SHORT_FORM, name):
        return f"https://github.com/{short['repository']}/pull/{short['number']}"
    return re.sub(r"(?i)\A(https?://)www\.(?=github\.com/)", r"\1", without_credentials(name))


def without_credentials(url: str) -> str:
    """They are never sent, and must not end up in records and logs. Nor may bytes that are no text."""
    text = url.encode(errors="replace").decode()
    return re.sub(r"\A(\w++://)[^/?#]*@", r"\1", text)


class PullAddress(NamedTuple):
    root: str  # up to `/pull/N`
    tab: Tab
    tab_name: str  # as the address spells it: the Files tab has two names

    def of_tab(self, tab: Tab) -> str:
        """Without a query, which could hide white space or filter the page."""
        if tab == "conversation":
            return self.root
        return f"{self.root}/{self.tab_name if tab == self.tab else tab}"


def pull_address(url: str) -> PullAddress | None:
    """None for any other address, also for that of one commit of a pull request or of a range."""
    parts = re.fullmatch(_PULL_REQUEST, url)
    if not parts:
        return None
    name = (parts["tab"] or "").lower()
    if name in _TABS and (parts["below"].strip("/") or "sha" in parse_qs(parts["query"] or "")):
        return None
    return PullAddress(parts["root"], _TABS.get(name, "conversation"), name)
