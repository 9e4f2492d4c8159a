"""Replace e-mail addresses by a placeholder."""

import re

MASK = "[email]"

# Latin, Greek and Cyrillic. Some other scripts put no space between an address and the words around it.
_LETTER = r"A-Za-zÀ-ÖØ-öø-ɏ\u1e00-\u1eff\u0386-\u04ff"
_LABEL = rf"(?:[{_LETTER}0-9]|\\?-){{1,63}}+\\?\."
_ENDING = r"xn--[a-z0-9]++|[A-Za-z]{2,24}+|[\u0386-\u04ff]{2,24}+"
# The search is for the `@`, which is fast. `%40` is an `@` inside a link.
_DOMAIN = re.compile(rf"(?:@|%40)(?P<domain>(?:{_LABEL}){{1,8}}(?P<ending>{_ENDING}))")
_LONGEST_NAME = 100
# Markdown may escape a character of the name, and a bot's name ends in `[bot]`.
_REVERSED_NAME = re.compile(rf"(?:\]\\?tob\[\\?)?(?:[{_LETTER}0-9]|[_.+%-]\\?|'(?=[{_LETTER}]))*+")
_LEADING_MARKS = "_.+%-\\"  # such as the sign of a diff's line, or emphasis

_FILE_TYPES = (
    "png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "js", "ts", "css", "json", "yml", "yaml", "tgz",
    "patch", "service", "socket", "timer",
)  # fmt: skip
_VERSION = re.compile(r"v?\d+\.(?:\d|x\b)")
_GIT_REMOTE = re.compile(r"@(?:git(?:hub|lab)\.com|[\w.-]++[:/]\S)")  # what follows the user `git`
_USUAL_ENDING = re.compile(r"(?i)[a-z]{2}|com|org|net|edu|gov|dev|info")
# With any other ending, these are code: a label in Kotlin, a decorator after `\n`, a product of matrices.
_CODE_BEFORE = re.compile(r"(?:\b(?:this|super|return)|\\[nt])\Z")
_CODE_AFTER = re.compile(r"@(?:self\.|[\w.]+?(?:\(|_[a-z]))")


def without_emails(text: str) -> str:
    """Return the text with each e-mail address replaced by `[email]`."""
    pieces, copied = [], 0
    for domain in _DOMAIN.finditer(text):
        at = domain.start()
        before = text[max(at - _LONGEST_NAME, copied) : at]
        found = _REVERSED_NAME.match(before[::-1])
        name = found[0][::-1].lstrip(_LEADING_MARKS) if found else ""
        if name and _is_an_address(name, before, domain):
            pieces += [text[copied : at - len(name)], MASK]
            copied = domain.end()
    return "".join([*pieces, text[copied:]])


def _is_an_address(name: str, before: str, found: re.Match[str]) -> bool:
    """Decide whether `name@domain` is an e-mail address rather than a file, a version or code.

    These are not: `logo@2x.png`, `shelf@1.2.0-rc.final`, `git@example.org:shelf`, `q@k.transpose(0, 1)`.
    """
    if found["ending"] in _FILE_TYPES or _VERSION.match(found["domain"]):
        return False
    from_the_sign = found.string[found.start() : found.end() + 2]
    if name == "git" and _GIT_REMOTE.match(from_the_sign):
        return False
    if _USUAL_ENDING.fullmatch(found["ending"]):
        return True
    return not (_CODE_BEFORE.search(before) or _CODE_AFTER.match(from_the_sign))
