"""From the address of a pull request to that of the tab which a command needs."""

import re
from typing import Literal

_ADDRESS = r"(?i)(?P<pull>https?://[^?#]+?/pull/\d+)(?:\.diff|\.patch|/(?P<tab>\w*)[^?#]*)?(?:[?#].*)?"
_SAME_TAB = {"checks": ("checks",), "files": ("files", "changes")}


def on_tab(names: list[str] | None, tab: Literal["checks", "files"]) -> list[str]:
    return list(dict.fromkeys(_on_tab(name, tab) for name in names or ()))


def _on_tab(name: str, tab: str) -> str:
    """An address on the tab already is left alone: it may choose a commit, as `checks?sha=…` does."""
    address = re.fullmatch(_ADDRESS, name)
    return f"{address['pull']}/{tab}" if address and address["tab"] not in _SAME_TAB[tab] else name
