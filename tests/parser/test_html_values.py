"""A name that someone chose comes back as it is, whatever it holds, and changes no other field."""

import json
import re
from hashlib import sha256
from html import escape
from urllib.parse import quote

import pytest
from pages import records, sample

# GitHub's own words, which no name may be taken for.
WORDS = (
    "Open", "Merged", "Closed", "Draft", "from", "into", "and", "Conversation", "Commits", "Labels",
    "Reviewers", "Assignees", "Milestone", "Outdated", "Loading", "edit", "Bot", "bot", "Author",
    "Verified", "Viewed", "Approved", "Pending", "commented", "Copy", "View", "I", "we", "Subscribe",
    "Footer", "Request", "12", "4be1c09",
)  # fmt: skip
UNSPACED = (
    "#99", "+1", "a\u00a0b", "é/日本語/🙂", "a<b>&amp;\"c'", "`x`", "a→b", "{x}", "@ada", "a,b", "(x)",
    "a\u200eb", "a\u2028b", "a|b", "x" * 50,
)  # fmt: skip
SPACED = (
    "None yet", "No one assigned", "No milestone", "Show resolved", "a  b", "a → b", "Fix #99", "a: b",
    "x by eve · Pull Request #9 · a/b", "eve approved these changes Mar 6, 2024", "2 participants",
    "eve merged 1 commit into a from b", "All checks have passed", "14 hidden items", "@@ -1 +1 @@",
    "Binary file added", "**a** [b](/c)", "and removed", "Skip to content", "50% complete", "Mar 6, 2024",
)  # fmt: skip
LOGINS = (*WORDS, "a-b", "a_corp", "x" * 39)
BRANCHES = (*WORDS, *UNSPACED, "\u00a0main", "main\u2003")
ANY = (*WORDS, *UNSPACED, *SPACED)

PATH = "src/tidepool/upload.py"
CHOSEN = {
    "classic title": ("classic-conversation.html", "Bump datewise from .{15}and fix date parsing", ANY),
    "classic head": ("classic-conversation.html", "dependabot/pip/datewise-3.0.1", BRANCHES),
    "classic label": ("classic-conversation.html", "dependencies", ANY),
    "label in events": ("classic-conversation.html", "do-not-merge", ANY),
    "thread's path": ("classic-conversation.html", "requirements.txt", ANY),
    "reviewer": ("classic-conversation.html", "hana-brightwell", LOGINS),
    "committer": ("classic-conversation.html", "ivo-marchetto", LOGINS),
    "react author": ("react-conversation.html", "mira-quellen", LOGINS),
    "react reviewer": ("react-conversation.html", "yuna-verrick", LOGINS),
    "react head": ("react-conversation.html", "retry-uploads", BRANCHES),
    "react base": ("react-conversation.html", r"(?<=[>:/])main(?=[<\"])|(?<=: \")main", BRANCHES),
    "milestone": ("react-conversation.html", r"v2\.4", ANY),
    "row's title": ("classic-list.html", "Import OFX statements", ANY),
    "row's label": ("classic-list.html", "do-not-merge", ANY),
    "row's author": ("classic-list.html", "ivo-marchetto", LOGINS),
    "classic path": ("classic-files.html", PATH, ANY),
    "react path": ("react-files.html", PATH, ANY),
}  # fmt: skip
STAND_IN = "stand-in"


def filled(page, value):
    """As GitHub escapes it: in an address, in JSON, and anywhere else."""

    def fill(part):
        text = part[0]
        if text.startswith("href="):
            return text.replace(STAND_IN, quote(value))
        in_json = json.dumps(value)[1:-1].replace("<", "\\u003c")
        return text.replace(STAND_IN, in_json if text.startswith("<script") else escape(value))

    page = page.replace(sha256(PATH.encode()).hexdigest(), sha256(value.encode()).hexdigest())
    return re.sub(rf'(?s)<script.*?</script>|href="[^"]*"|{STAND_IN}', fill, page)


def differences(found, wanted, path=""):
    if isinstance(found, dict) and isinstance(wanted, dict):
        for key in wanted:
            yield from differences(found[key], wanted[key], f"{path}.{key}")
    elif isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        for pair in zip(found, wanted, strict=True):
            yield from differences(*pair, path)
    elif found != wanted and not path.endswith((".body", ".url", ".detailsUrl")):  # these are escaped
        yield path, found


@pytest.mark.parametrize("chosen", CHOSEN)
def test_a_chosen_name_survives_and_changes_nothing_else(chosen):
    name, pattern, values = CHOSEN[chosen]
    page = re.sub(pattern, STAND_IN, sample(name))
    plain = json.dumps(records(page))
    assert STAND_IN in plain
    faults = {}
    for value in values:
        wanted = json.loads(plain.replace(STAND_IN, json.dumps(value)[1:-1]))
        faults[value] = list(differences(records(filled(page, value)), wanted))
    assert not {value: found for value, found in faults.items() if found}


def test_a_thread_is_outdated_also_below_another_label():
    page = sample("react-conversation.html")
    label = '<span title="Label: Outdated"'
    labelled = page.replace(label, f'<span class="Label">Resolved</span>{label}', 1)
    assert [thread["isOutdated"] for thread in records(labelled)[0]["reviewThreads"]][:1] == [True]
