"""Replace e-mail addresses by a placeholder."""

import re

MASK = "[email]"

# Only Latin letters: other scripts put no space between an address and the words around it.
_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ"
# The search is for the `@`, which is fast. `%40` is an `@` inside a link.
_DOMAIN = re.compile(rf"(?:@|%40)((?:[{_LETTER}0-9-]{{1,63}}\.){{1,8}}(?:xn--[a-z0-9]++|[A-Za-z]{{2,24}}+))")
_LONGEST_NAME = 100
# Markdown may escape a character of the name, and a bot's name ends in `[bot]`.
_REVERSED_NAME = re.compile(rf"(?:\]\\?tob\[\\?)?(?:[{_LETTER}0-9]|[_.+%-]\\?|'(?=[{_LETTER}]))*+")
_LEADING_MARKS = "_.+%-\\"  # such as the sign of a diff's line, or emphasis
_FILE_TYPES = ("png", "jpg", "jpeg", "gif", "svg", "webp", "js", "css", "json", "tgz", "patch", "service")
_VERSION = re.compile(r"v?\d+\.(?:\d|x\b)")


def without_emails(text: str) -> str:
    pieces, copied = [], 0
    for domain in _DOMAIN.finditer(text):
        at = domain.start()
        before = text[max(at - _LONGEST_NAME, copied) : at]
        found = _REVERSED_NAME.match(before[::-1])
        name = found[0][::-1].lstrip(_LEADING_MARKS) if found else ""
        if name and _is_an_address(name, domain[1]):
            pieces += [text[copied : at - len(name)], MASK]
            copied = domain.end()
    return "".join([*pieces, text[copied:]])


def _is_an_address(name: str, domain: str) -> bool:
    """Not `git@example.org:shelf`, `logo@2x.png` or `shelf@1.2.0-rc.final`."""
    return name != "git" and domain.rpartition(".")[2] not in _FILE_TYPES and not _VERSION.match(domain)
