"""Recognises avatars, names and paths by their text alone, for dumps that have no markup."""

from prscrape.classify.wording import Wording

_SHORTENED = r"(?:\.\.\.|…)?"
_ENDING = r"\.[A-Za-z][\w-]{0,14}$"
_PATH = Wording(rf"{_SHORTENED}(?:[^\s/:*\"'<>=;,`|]{{1,150}}+/){{0,40}}+[^\s/:*\"'<>=;,(){{}}`|]{{1,150}}+$")
_FILE_NAME = Wording(
    rf"{_ENDING}|^[A-Z][a-z]+file$|^[A-Z]{{6,}}$|/\w|^(?:BUILD|configure|gradlew|mvnw|justfile|makefile)$"
)
# Between a folder and an ending, a path may have nearly anything. In a sentence a file's name ends earlier.
_IN_A_FOLDER = Wording(
    r"(?:(?:\.\.\.|…)\w[^/\n]*+|[\w.@+#\[\](){}$-]++(?<!and))/"
    rf"(?:(?!\.[a-z]{{1,4}}[\s,)]|//|\x20[=/]|\(')[^\t\n:*\"<>;`|])+?{_ENDING}"
)
_ANY_FILE = Wording(r"(?!.*://)[^\s*\"<>;`|/][^\t\n*\"<>;`|]*?(?:\.\w{1,15}|/[\w-]++)$")
_MOST_SPACES = 5
_MOST_SPACES_IN_A_FOLDER = 12
_MOST_WORDS_OF_A_NAME = 4
ICON = "@"  # an avatar or an icon of which the dump has no text


def is_avatar(text: str) -> bool:
    """Decide whether text is an avatar as a browser copies it, `@ada`, or several: `@ada @bo`."""
    return text.startswith("@") and text.count(" ") == text.count(" @")


def is_personal_name(text: str) -> bool:
    """Decide whether text looks like a Git author's name: `Ada Lindqvist`, `Bo van Renner`, `root`."""
    words = text.split()
    is_capitalised = len(words) == 1 or not (words[0][0].islower() or words[-1][0].islower())
    has_only_letters = all(letter.isalnum() or letter in " .-'_" for letter in text) and text[-1] != "."
    return len(words) <= _MOST_WORDS_OF_A_NAME and is_capitalised and has_only_letters and not is_path(text)


def is_path(text: str) -> bool:
    """Decide whether text clearly looks like a file's path.

    Examples are `src/trim.py`, `...ong/folder/trim.py`, `Makefile`, `LICENSE` and `docs/User guide (old).md`.
    """
    if " " not in text and _PATH.regex.match(text):
        return _FILE_NAME.regex.search(text) is not None
    may_be_in_a_folder = "/" in text and text.count(" ") <= _MOST_SPACES_IN_A_FOLDER
    return may_be_in_a_folder and _IN_A_FOLDER.regex.match(text) is not None


def is_prose_or_code(text: str) -> bool:
    """Decide whether text cannot be even an unusual path, as `Fixed, see src/trim.py.` and `}` cannot."""
    return text.endswith((*".?!:;{}",)) or (text.count(" ") > _MOST_SPACES and " → " not in text)


def may_be_path(text: str) -> bool:
    """Decide whether text could be a path, including doubtful ones such as `User guide.md` or `ls.1`.

    The caller needs a second sign, because a sentence may end in a file's name.
    """
    return is_path(text) or (text.count(" ") <= _MOST_SPACES and _ANY_FILE.regex.match(text) is not None)
