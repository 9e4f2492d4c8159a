"""What an avatar, a name and a path look like, where nothing but their text says that they are."""

from prscrape.classify.wording import Wording

_PATH = Wording(r"(?:\.\.\.|…)?(?:[^\s/:*\"'<>=;,`|]{1,150}+/){0,40}+[^\s/:*\"'<>=;,(){}`|]{1,150}+$")
_FILE_NAME = Wording(r"\.[A-Za-z][\w-]{0,14}$|^[A-Z][a-z]+file$|^[A-Z]{6,}$|/\w")
_MOST_SPACES = 5
_MOST_WORDS_OF_A_NAME = 4
ICON = "@"  # an avatar or an icon of which the dump has no text


def is_avatar(text: str) -> bool:
    """A browser copies one as `@ada`, and several side by side as `@ada @bo`."""
    return text.startswith("@") and text.count(" ") == text.count(" @")


def is_personal_name(text: str) -> bool:
    """`Ada Lindqvist`, `Bo van Renner`, `root`: how Git names the author of a commit who has no account."""
    words = text.split()
    is_capitalised = len(words) == 1 or not (words[0][0].islower() or words[-1][0].islower())
    has_only_letters = all(letter.isalnum() or letter in " .-'_" for letter in text) and text[-1] != "."
    return len(words) <= _MOST_WORDS_OF_A_NAME and is_capitalised and has_only_letters and not is_path(text)


def is_path(text: str) -> bool:
    """`src/trim.py`, `...ong/folder/trim.py`, `Makefile`, `LICENSE`"""
    return _PATH.regex.match(text) is not None and _FILE_NAME.regex.search(text) is not None


def is_prose_or_code(text: str) -> bool:
    """And so not even a path of an unusual kind: `Fixed, see src/trim.py.`, `}`"""
    return text.endswith((*".?!:;{}",)) or (text.count(" ") > _MOST_SPACES and " → " not in text)


def may_be_path(text: str) -> bool:
    """Also `docs/User guide.md`, which needs more than its looks, as a sentence may end in a file's name."""
    return is_path(text) or (
        text.count(" ") <= _MOST_SPACES and is_path(text.replace(" ", "_")) and "." in text[-9:]
    )
