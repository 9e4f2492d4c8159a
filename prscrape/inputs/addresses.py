"""Recognise inputs that are URLs, and work out which pull request and tab a URL names."""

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
    """Decide whether an input is to be fetched. `OWNER/REPO#N` is, unless a file has that name."""
    if name.lower().startswith(("http://", "https://")):
        return True
    return "#" in name and bool(re.fullmatch(_SHORT_FORM, name)) and not os.path.exists(name)


def url_of(name: str) -> str:
    """Return the URL to fetch for an input that `is_url` accepts. `OWNER/REPO#N` is on github.com."""
    if short := re.fullmatch(_SHORT_FORM, name):
        return f"https://github.com/{short['repository']}/pull/{short['number']}"
    return re.sub(r"(?i)\A(https?://)www\.(?=github\.com/)", r"\1", without_credentials(name))


def without_credentials(url: str) -> str:
    """Return the URL without its `user:password@`, and with `?` for bytes that are not valid text.

    Credentials are never sent, and neither they nor such bytes may end up in records and logs.
    """
    text = url.encode(errors="replace").decode()
    return re.sub(r"\A(\w++://)[^/?#]*@", r"\1", text)


class PullAddress(NamedTuple):
    """The URL of a pull request, split into its root and the tab that it names."""

    root: str  # up to `/pull/N`
    tab: Tab
    tab_name: str  # as the address spells it: the Files tab has two names

    def of_tab(self, tab: Tab) -> str:
        """Return the URL of one tab. It has no query, since one could hide white space or filter the page."""
        if tab == "conversation":
            return self.root
        return f"{self.root}/{self.tab_name if tab == self.tab else tab}"


def pull_address(url: str) -> PullAddress | None:
    """Parse the URL of a pull request's tab.

    Return None for any other URL, including that of one commit or a range of commits in a pull request.
    """
    parts = re.fullmatch(_PULL_REQUEST, url)
    if not parts:
        return None
    name = (parts["tab"] or "").lower()
    if name in _TABS and (parts["below"].strip("/") or "sha" in parse_qs(parts["query"] or "")):
        return None
    return PullAddress(parts["root"], _TABS.get(name, "conversation"), name)
