"""Full addresses, from the page's relative links and anchors."""

import msgspec

from prscrape.readers.lines import Dump


class Links(msgspec.Struct, frozen=True):
    origin: str
    pull_request: str | None

    def absolute(self, href: str) -> str | None:
        """A link's full address. A mirror's rewritten links have none."""
        if href.startswith(("https://", "http://")):
            return href
        return self.origin + href if href.startswith("/") else None

    def to_item(self, anchor: str) -> str | None:
        """The address of a comment or event on this page."""
        return f"{self.pull_request}#{anchor}" if self.pull_request and anchor else None


def links_of(dump: Dump, repository: str | None, number: int | None) -> Links:
    origin = _origin(dump)
    return Links(origin, f"{origin}/{repository}/pull/{number}" if repository and number else None)


def _origin(dump: Dump) -> str:
    """Where the page was served: on github.com, unless its markup or a crawler's note says not."""
    scheme, _, rest = dump.url.partition("://")
    host, _, path = rest.partition("/")
    is_own_address = host == dump.host if dump.host else path.split("/")[2:3] in (["pull"], ["pulls"])
    return f"{scheme}://{host}" if is_own_address else f"https://{dump.host or 'github.com'}"
