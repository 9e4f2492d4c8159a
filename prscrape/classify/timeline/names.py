"""What an avatar, a name and a path look like, where nothing but their text says that they are."""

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
    """A browser copies one as `@ada`, and several side by side as `@ada @bo`."""
    return text.startswith("@") and text.count(" ") == text.count(" @")


def is_personal_name(text: str) -> bool:
    """`Ada Lindqvist`, `Bo van Renner`, `root`: how Git names the author of a commit who has no account."""
    words = text.split()
    is_capitalised = len(words) == 1 or not (words[0][0].islower() or words[-1][0].islower())
    has_only_letters = all(letter.isalnum() or letter in " .-'_" for letter in text) and text[-1] != "."
    return len(words) <= _MOST_WORDS_OF_A_NAME and is_capitalised and has_only_letters and not is_path(text)


def is_path(text: str) -> bool:
    """`src/trim.py`, `...ong/folder/trim.py`, `Makefile`, `LICENSE`, `docs/User guide (old).md`"""
    if _PATH.regex.match(text):
        return _FILE_NAME.regex.search(text) is not None
    may_be_in_a_folder = "/" in text and text.count(" ") <= _MOST_SPACES_IN_A_FOLDER
    return may_be_in_a_folder and _IN_A_FOLDER.regex.match(text) is not None


def is_prose_or_code(text: str) -> bool:
    """And so not even a path of an unusual kind: `Fixed, see src/trim.py.`, `}`"""
    return text.endswith((*".?!:;{}",)) or (text.count(" ") > _MOST_SPACES and " → " not in text)


def may_be_path(text: str) -> bool:
    """Also `User guide.md` or `ls.1`. Their looks are not enough, as a sentence may end in a file's name."""
    return is_path(text) or (text.count(" ") <= _MOST_SPACES and _ANY_FILE.regex.match(text) is not None)
