"""Full addresses, from the page's relative links and anchors."""

import msgspec

from prscrape.readers.lines import Dump


class Links(msgspec.Struct, frozen=True):
    """A maker of full addresses for one page."""

    origin: str
    pull_request: str | None

    def absolute(self, href: str) -> str | None:
        """Return a link's full address, or None for a relative path, such as a mirror's rewritten link."""
        if href.startswith(("https://", "http://")):
            return href
        return self.origin + href if href.startswith("/") else None

    def to_item(self, anchor: str) -> str | None:
        """Return the address of the comment or event that has this anchor."""
        return f"{self.pull_request}#{anchor}" if self.pull_request and anchor else None


def links_of(dump: Dump, repository: str | None, number: int | None) -> Links:
    """Return the `Links` of a dump. The pull request's own address needs its repository and number."""
    origin = _origin(dump)
    return Links(origin, f"{origin}/{repository}/pull/{number}" if repository and number else None)


def _origin(dump: Dump) -> str:
    """Return the page's scheme and host: github.com, unless its markup or a crawler's note names another."""
    scheme, _, rest = dump.url.partition("://")
    host, _, path = rest.partition("/")
    is_own_address = host == dump.host if dump.host else path.split("/")[2:3] in (["pull"], ["pulls"])
    return f"{scheme}://{host}" if is_own_address else f"https://{dump.host or 'github.com'}"
