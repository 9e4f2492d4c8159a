"""Helpers for comparing logins, commit ids, hosts and paths, which can be written in several ways."""

# GitHub's pages say `Copilot` for both of the apps that gh and the API tell apart.
_ALIASES = {"copilot-pull-request-reviewer": "copilot", "copilot-swe-agent": "copilot"}


def same_login(shown: str, wanted: str) -> bool:
    """Decide whether two logins name one account, ignoring case, `@`, `app/` and `[bot]`."""
    return _bare(shown) == _bare(wanted)


def _bare(login: str) -> str:
    login = login.casefold().removeprefix("@").removeprefix("app/").removesuffix("[bot]")
    return _ALIASES.get(login, login)


def same_commit(one: str | None, other: str | None) -> bool:
    """Decide whether both ids are known and name one commit. A page may give only the start of an id."""
    if not one or not other:
        return False
    return one.startswith(other) or other.startswith(one)


def host_of(url: str | None) -> str | None:
    """Return the host of a URL, in lower case and without `www.`."""
    return bare_host(url.partition("://")[2].partition("/")[0]) if url else None


def bare_host(host: str) -> str:
    """Return a host name in lower case and without `www.`."""
    return host.lower().removeprefix("www.")


def is_shortened(path: str) -> bool:
    """Decide whether GitHub cut the start off a long path, as in `...ts/upload/retry.py`."""
    return path.startswith(("...", "…"))
