"""What a link's target says about its text. Markdown and HTML share this."""

from prscrape.lines import Role


def role_of_link(href: str) -> Role:
    if "#diff-" in href:
        return "path"
    if "label%3A" in href or "label:" in href or "/labels/" in href:
        return "label"
    if "/milestone/" in href:
        return "name"
    return ""


def avatar_text(alt: str) -> str:
    """An avatar as a browser copies it."""
    return "@" + alt.strip().removeprefix("@")
