"""What else an item of a timeline or a diff can start with: a commit id, a path, a file's head."""

from prscrape.classify.catalogue import LOAD_ERROR
from prscrape.classify.sentences import holds_sentence
from prscrape.classify.tape import Block, Tape
from prscrape.classify.wording import DIFFSTAT, LINE, LOGIN, NUMBER, REPOSITORY_NAME, STATE, Wording, key_of
from prscrape.readers.lines import BOUNDARY, WRITTEN

_SIGNATURE = (
    r"(?:(?:Verified|Unverified|Partially verified)\n){1,3}+"
    rf"(?:(?=This (?:commit|user)|The |No user|We were)(?:{LINE}){{1,18}}?)?"
)
_STATUS_POP_UP = (
    r"(?:All|Some) checks[^\n]{1,30}\n\d[^\n]{1,90}checks?\n"
    rf"(?:(?!All checks|Some checks){LINE}){{1,900}}?Details\n"
)
_COMMIT_ID = Wording(
    rf"(?P<more>…\n)?(?P<signature>{_SIGNATURE})?(?:Loading\n)?(?:Loading status checks…\n)?"
    rf"(?:{LOAD_ERROR}\n)?(?:{_STATUS_POP_UP})?(?P<oid>[0-9a-f]{{7}})\n"
)
_ONE_LINE_COMMIT = Wording(
    r"(?P<authors>(?:@\S++\x20)++)(?P<subject>[^\n]{1,200}?)(?:\x20…)?(?:\x20Verified)?\x20(?P<oid>[0-9a-f]{7})\n"
)
OWN_COMMIT = Wording(r'/pull/\d++/commits/(?P<oid>[0-9a-f]{40})\x20"')
_COMMIT_OPENINGS = (
    "…",
    "Verified",
    "Unverified",
    "Partially verified",
    "Loading",
    "All checks",
    "Some checks",
)

_PATH = Wording(r"(?:\.\.\.|…)?(?:[^\s/:*\"'<>=;,`|]{1,150}+/){0,40}+[^\s/:*\"'<>=;,(){}`|]{1,150}+$")
_FILE_NAME = Wording(r"\.[A-Za-z][\w-]{0,14}$|^[A-Z][a-z]+file$|^[A-Z]{6,}$|/\w")
_LINES = r"Comment on (?:lines?|file)(?: [^\d\n]? (?P<first>\d{1,9})(?: to [^\d\n]? (?P<last>\d{1,9}))?| to)?"
_THREAD_MARKS = (
    r"(?: (?P<outdated>Outdated|Show outdated Hide outdated))?"
    r"(?: (?P<resolved>Show resolved(?: Hide resolved)?|Hide resolved|Resolved))?"
    rf"(?: {_LINES})?\n"
)
_THREAD = Wording(rf"\x01?\n?(?:Comment thread )?(?P<path>\x02|[^\s\x01]++(?:\x20[^\n]*?)??){_THREAD_MARKS}")
_PATHLESS_THREAD = Wording(rf"(?=Comment on|Outdated|Show |\x01)\x01?{_THREAD_MARKS}")
_THREAD_OPENINGS = ("Outdated", "Show resolved", "Hide resolved", "Show outdated", "Comment on line", "@@ -")

_CLASSIC_FILE = Wording(
    rf"{NUMBER} changes?: {DIFFSTAT}(?:, not shown[^\n]*+)?(?: {NUMBER}(?=\s))?\s(?P<path>[^\n]++)\n"
)
_BINARY_FILE = Wording(
    r"(?:Binary file [a-z]+ )?BIN(?: [+-]?[\d.]+ \w*[Bb]\w*)?(?: \([\d.]+%\))?\s(?P<path>[^\n]++)\n"
)
_OLD_FILE = Wording(
    rf"{NUMBER}\s(?P<path>[^\n]++)\n(?=Viewed\n|@@ -|Load diff|File renamed|Empty file|\| \|)"
)
_REACT_FILE = Wording(
    rf"(?P<path>\x02|\u200e\n[^\n]++\n\u200e|\u200e[^\n]++)\n(?:(?:[^\n\x01\x02\u200e]{{1,45}}\n){{0,5}}?"
    rf"(?:[+−-] {NUMBER} ){{0,2}}(?:Lines changed: |{NUMBER} changes?: )?{DIFFSTAT}\n)?"
)
_CLIPPED_HEAD = Wording(rf"@(?P<login>{LOGIN})(?P<bot>\[bot\])?\n(?!Copy link|Add a comment)")
_REACTORS = Wording(r"[\w\[\],\x20-]{1,600}?\x20reacted with [a-z\x20]{1,20} emoji\n")
_REFERENCE = Wording(
    rf"(?:(?:{STATE})\n)?(?P<title>(?:[^\n\x01]++\n){{0,8}}?[^\n\x01]*?) "
    rf"(?P<repository>(?<!\S){LOGIN}/{REPOSITORY_NAME})?#(?P<number>\d{{1,9}})\n(?P<state>(?:{STATE})\n)?"
)

# How these landmarks' lines begin, for passing over prose quickly.
KEYS = frozenset(
    map(key_of, (*_COMMIT_OPENINGS, "Comment", "Outdated", "BIN", "Binary", "\u200e", "@", *"0123456789"))
)
KEYS_BELOW_A_PATH = frozenset(opening[:3] for opening in _THREAD_OPENINGS)


def commit_at(tape: Tape, line: int) -> Block | None:
    """A commit's id, with the badges that stand between it and the subject."""
    words = tape.words[line]
    if (len(words) == 7 or words.startswith(_COMMIT_OPENINGS)) and (match := tape.match(_COMMIT_ID, line)):
        # Where a crawler pruned the id below a signature, the next id belongs to a later item.
        signature = range(*map(tape.line_at, match.span("signature"))) if match["signature"] else range(0)
        return None if holds_sentence(tape, signature) else tape.block("commit", "commit-id", match)
    return None


def one_line_commit_at(tape: Tape, line: int) -> Block | None:
    match = tape.match(_ONE_LINE_COMMIT, line) if tape.words[line][0] == "@" else None
    return match and tape.block("commit", "commit-id", match)


def linked_commit_at(tape: Tape, line: int) -> Block | None:
    """A row of which a crawler left only the subject: a link to the commit, set as code."""
    source = tape.lines[line].source.strip()
    if not (source.startswith("`") and source.endswith("`") and OWN_COMMIT.regex.search(source)):
        return None
    stop = next((at for at in range(line + 1, len(tape)) if tape.lines[at].source), len(tape))
    has_id = any(commit_at(tape, at) for at in range(line, min(stop + 1, len(tape))))
    return None if has_id else tape.span("commit", "linked-commit", line, stop)


def is_avatar(text: str) -> bool:
    """One avatar, or several side by side."""
    return text.startswith("@") and text.count(" ") == text.count(" @")


def is_path(text: str) -> bool:
    return _PATH.regex.match(text) is not None and _FILE_NAME.regex.search(text) is not None


def announces_thread(tape: Tape, line: int, *, in_review: bool) -> bool:
    """Whether the words at or below a line say that a thread starts at it."""
    words = tape.words[line]
    if words.startswith("Comment thread") or words.removeprefix("Outdated ") == "Show resolved Hide resolved":
        return True
    below = tape.words[line + 1] if line + 1 < len(tape) else ""
    if below.startswith("@@"):  # which a comment may quote
        return in_review and is_path(words)
    if has_thread_marks(tape, line):
        return is_path(words) or "/" in words or (in_review and below.startswith("Comment on line"))
    return words.endswith((" Outdated", " resolved")) and is_path(words.partition(" ")[0])


def has_thread_marks(tape: Tape, line: int) -> bool:
    return tape.text.startswith(_THREAD_OPENINGS, tape.offset(line + 1))


def has_thread_controls(tape: Tape, line: int) -> bool:
    near = tape.words[line : line + 4]
    is_linked = near[:2] == ["Comment thread", WRITTEN]
    return is_linked or any("Hide resolved" in words or words.startswith("Comment on line") for words in near)


def thread_at(tape: Tape, line: int) -> Block | None:
    """A thread's head: its path, whether it is outdated or resolved, and its lines."""
    if tape.words[line] == BOUNDARY:
        has_path = any(below.role == "path" for below in tape.lines[line + 1 : line + 3])
    else:
        has_path = not tape.words[line].startswith(_THREAD_OPENINGS) or is_path(tape.words[line])
    match = tape.match(_THREAD if has_path else _PATHLESS_THREAD, line)
    return match and tape.block("thread", "thread", match)


def thread_in_diff_at(tape: Tape, line: int) -> Block | None:
    match = tape.match(_PATHLESS_THREAD, line) if tape.words[line].startswith("Comment on ") else None
    return tape.block("thread", "thread", match) if match and match["first"] else None


def file_at(tape: Tape, line: int) -> Block | None:
    words = tape.words[line]
    if tape.lines[line].role == "file" or tape.lines[line].text.startswith("\u200e"):
        match = tape.match(_REACT_FILE, line)
    elif words[0].isdigit():
        match = tape.match(_CLASSIC_FILE, line)
        if match is None and (old := tape.match(_OLD_FILE, line)):
            match = old if old["path"] == "\x02" or is_path(old["path"].rpartition(" ")[2]) else None
    else:
        match = tape.match(_BINARY_FILE, line) if words.startswith(("BIN", "Binary file")) else None
    return match and tape.block("file", "file-head", match)


def clipped_head_at(tape: Tape, line: int) -> Block | None:
    """All that a clipper leaves of a comment's head: the large avatar that only a comment has."""
    match = tape.match(_CLIPPED_HEAD, line) if tape.lines[line].role == "avatar" else None
    has_sentence = "commented" in tape.text[tape.starts[line] : tape.offset(line + 9)]
    return (
        tape.block("head", "clipped-head", match)
        if match and not has_sentence and tape.lines[line].is_large
        else None
    )


def reactors_at(tape: Tape, line: int) -> Block | None:
    """A reaction's tooltip, which some dumps have without the emoji and count before it."""
    match = tape.match(_REACTORS, line) if tape.words[line].endswith(" emoji") else None
    return match and tape.block("chrome", "reactors", match)


def reference_at(tape: Tape, line: int) -> Block | None:
    """The title and number of an issue or pull request that mentions this one."""
    match = tape.match(_REFERENCE, line)
    if match is None:
        return None
    block = tape.block("event", "reference", match)
    is_linked = any(line.href for line in block.lines)
    has_badge = match["state"] or match.start("title") > match.start()
    return (
        block
        if is_linked or has_badge or tape.words[block.stop - 1].startswith(match["repository"] or "#")
        else None
    )
