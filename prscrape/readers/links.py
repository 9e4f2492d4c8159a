"""What a link's target says about its text. Markdown and HTML share this."""

from prscrape.readers.lines import Role


def role_of_link(href: str) -> Role:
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
    """An avatar as a browser copies it."""
    return "@" + alt.strip().removeprefix("@")
