"""Undoes the ways in which converters write a link, other than Markdown's `[words](address)`."""

import re

_TITLE = r""""(?:[^"\n]++|"(?!$)|\n(?!\x20*+\[[^\]\n]*+\]:))*+"|\((?:.*\n)??.*\)"""
_DEFINITION = rf"^\x20{{0,4}}\[([^\[\]\n]{{1,200}}+)\]:\x20*+(\S*+)((?:\x20++(?:{_TITLE}))?)\x20*+$"
_REFERENCE = r"\]\[([^\[\]\n]{1,200}+)\]"
_ARCHIVE_PREFIX = r"(?<=\]\()(?:https?://[\w.]++)?/web/\d{4,14}+[a-z_]{0,3}+/(?=https?://)"
_BRACKETED_ADDRESS = r"(\s?)\[(?:/|https?://|mailto:)[^\]\s]*+\](?:/[\w/-]++|\x20/[\w/-]++(?=\n))?"
_LINK_NUMBER = r"\[\d{1,5}\]"
_FIRST_LINK_NUMBER = r"(?<!\S)\[(\d{1,5})\]"  # which is not 1 if the menus were cut off
_LIST_OF_LINKS = r"\nReferences\n\n(?:\x20*+(?:(?:Visible|Hidden) links:?|\d++\.\x20\S.*+)?(?:\n|\Z))++\Z"


def inlined_references(markdown: str) -> str:
    """Turn reference links, `[ada][1]` with `[1]: /ada` further down, into inline links.

    A definition that no link uses stays, since it is somebody's text.
    """
    targets: dict[str, str] = {}
    for found in re.finditer(_DEFINITION, markdown, re.MULTILINE):
        title = " ".join(found[3].strip()[1:-1].partition("\n")[0].split())
        targets.setdefault(found[1].lower(), f'{found[2]} "{title}"' if title else found[2])
    used: set[str] = set()

    def inline(reference: re.Match[str]) -> str:
        name = reference[1].lower()
        used.add(name)
        return f"]({targets[name]})" if name in targets else reference[0]

    def remove_if_used(definition: re.Match[str]) -> str:
        return "\n" * definition[0].count("\n") if definition[1].lower() in used else definition[0]

    if not targets:
        return markdown
    return re.sub(_DEFINITION, remove_if_used, re.sub(_REFERENCE, inline, markdown), flags=re.MULTILINE)


def without_archive_prefixes(markdown: str) -> str:
    """Remove the Wayback Machine's prefix from the URL of each link."""
    return re.sub(_ARCHIVE_PREFIX, "", markdown)


def without_bracketed_addresses(text: str) -> str:
    """Turn `ada [/ada]` into `ada`. The link is lost, since nothing says at which word it starts."""
    return re.sub(_BRACKETED_ADDRESS, lambda address: address[1].strip(" "), text)


def without_link_numbers(text: str) -> str:
    """Remove the number that a text browser puts before each link, `[7]ada`, and its final list of URLs."""
    listed = re.compile(_LIST_OF_LINKS).match(text, max(text.rfind("\nReferences\n"), 0))
    if listed:
        text = text[: listed.start()] + "\n" * listed[0].count("\n")
    first = re.search(_FIRST_LINK_NUMBER, text)
    expected = int(first[1]) if first else 1

    def remove_browser_number(number: re.Match[str]) -> str:
        """Remove a number if it is the browser's. Those go up in small steps, unlike the 0 of `sizes[0]`."""
        nonlocal expected
        if not 0 <= int(number[0][1:-1]) - expected <= 5:
            return number[0]
        expected = int(number[0][1:-1]) + 1
        return ""

    return re.sub(_LINK_NUMBER, remove_browser_number, text)
