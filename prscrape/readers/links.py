"""Helpers for links and avatars, shared by the Markdown and HTML readers."""

from prscrape.readers.lines import Role


def role_of_link(href: str) -> Role:
    """Return the role that a link's URL gives its text: a path, a label, a milestone's name, or ""."""
    if "#diff-" in href:
        return "path"
    if "label" not in href and "/milestone/" not in href:
        return ""
    path, _, query = href.partition("?")
    section = path.split("/")[5 if "://" in path else 3 :][:1]  # what follows /owner/name/
    if section == ["labels"] or "label%3A" in query or "label:" in query:
        return "label"
    return "name" if section == ["milestone"] else ""


def avatar_text(alt: str) -> str:
    """Return an avatar's text as a browser copies it: `@login`."""
    return "@" + alt.strip().removeprefix("@")
