"""What `clean` leaves out, masks and marks."""

from pathlib import Path

import pytest

from prscrape import clean, parse_all
from prscrape.outputs.document.emails import without_emails
from prscrape.outputs.document.tidy import without_added_links, without_html_comments

SAMPLES = Path(__file__).parents[2] / "samples"
TOP = (
    "Trim names #12\nOpen\nada wants to merge 1 commit into main from trim\nConversation\n"
    "@ada\nada commented Mar 3, 2025\nThe description.\n"
)
BOTS = """@tally
tally bot commented Mar 4, 2025
Coverage fell.
@tally tally bot closed this Mar 4, 2025
tally bot reviewed Mar 5, 2025
View reviewed changes
tally bot left a comment
Two findings.
src/trim.py
@@ -1,2 +1,2 @@
unheeded = 1
@tally
tally bot Mar 5, 2025
Nobody answered this.
src/pad.py
@@ -1,2 +1,2 @@
heeded = 1
@tally
tally bot Mar 5, 2025
This is off by one.
@ada
ada Mar 6, 2025
So it is.
"""


def test_a_reply_that_github_repeats_under_its_review_is_printed_once():
    thread = "src/pad.py\n@@ -1,2 +1,2 @@\nheeded = 1\n"
    repeat = f"ada reviewed Mar 6, 2025\nView reviewed changes\n{thread}@ada\nada Mar 6, 2025\nSo it is.\n"
    once = clean(TOP + BOTS + repeat)
    assert (once.count("So it is."), once.count("src/pad.py")) == (1, 1)
    answered = clean(f"{TOP}{BOTS}{repeat}@bo\nbo Mar 7, 2025\nMend it.\n")
    assert (answered.count("So it is."), answered.count("Mend it.")) == (1, 1)


def test_no_bots_keeps_a_thread_that_a_person_joined():
    whole, trimmed = clean(TOP + BOTS), clean(TOP + BOTS, no_bots=True)
    for words in ("Coverage fell", "tally reviewed", "Two findings", "src/trim.py", "unheeded", "Nobody"):
        assert (words in whole, words in trimmed) == (True, False), words
    for words in ("The description", "tally closed this", "src/pad.py", "heeded", "off by one", "So it is"):
        assert words in trimmed


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.iterdir() if path.suffix != ".json"))
def test_no_bots_takes_only_what_bots_wrote(name):
    page = (SAMPLES / name).read_bytes()
    whole, trimmed = clean(page), clean(page, no_bots=True)
    for record in parse_all(page):
        for said in (*record.comments, *record.reviews):
            if said.body and said.body in whole:
                assert (said.body in trimmed) != bool(said.author and said.author.is_bot)
    assert set(trimmed.splitlines()) <= set(whole.splitlines())


@pytest.mark.parametrize("reason", ["spam", "off-topic", "disruptive content", "a violation of our Policies"])
def test_a_hidden_comment_is_marked(reason):
    notice = f"This comment was marked as {reason}.\n".replace("Policies.", "Policies")
    shown = clean(f"{TOP}{notice}Show comment\n@bo\nbo Mar 4, 2025\nCheap lanterns.\n")
    assert shown.endswith(f"\n\nbo commented Mar 4, 2025 (hidden as {reason}):\nCheap lanterns.\n")
    withheld = clean(f"{TOP}{notice}Sign in to view\n@bo\nbo commented Mar 4, 2025\nFine.\n")
    assert withheld.endswith(f"\n\n[a comment, hidden as {reason}]\n\nbo commented Mar 4, 2025:\nFine.\n")


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Signed-off-by: Ada <ada.l+git@mail.example.co.uk>", "Signed-off-by: Ada <[email]>"),
        ("Ask ada@example.org, or bo@example.org.", "Ask [email], or [email]."),
        ("[ada@example.org](mailto:ada@example.org)", "[[email]](mailto:[email])"),
        ("<49+tally[bot]@users.noreply.example.org>", "<[email]>"),
        (r"ada\_l@example.org and tally\[bot\]@example.org", "[email] and [email]"),
        ("'o'neil@example.org' _zoë@müller.example_", "'[email]' _[email]_"),
        ("+ada@example.org\n-8812@163.example", "+[email]\n-[email]"),
        ("请联系ada@example.org谢谢", "请联系[email]谢谢"),
        ("https://example.org/?to=ada%40example.org&a=1", "https://example.org/?to=[email]&a=1"),
        ("ADA@EXAMPLE.ORG", "[email]"),
        ("Signed-off-by: Ada <git@ada.example>", "Signed-off-by: Ada <[email]>"),
        ("Write to git@ada.example: it works", "Write to [email]: it works"),
        ("Nguyễn@example.org или иван@пример.рф", "[email] или [email]"),
        (r"ada@mail\-host\.example", "[email]"),
        ("ada@example.org(Ada) return@example.org", "[email](Ada) [email]"),
    ],
)
def test_an_address_is_masked(text, masked):
    assert without_emails(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        "@ada, see @acorn/shelf.js", "+@pytest.fixture\n-@app.route", "git@example.org:acorn/shelf.git",
        "logo@2x.png", "shelf@1.2.0-rc.final", "acorn/setup@v4.x", "x@w.T", "root@localhost", "@@ -1 +1 @@",
        "ssh -T git@github.com", "ssh://git@example.org/shelf", "q@k.transpose(0, 1)", "x@self.weight",
        "x@layer.weight_hh", "this@Shelf.name", r'"\n@pytest.fixture"', "getty@tty1.timer",
    ],
)  # fmt: skip
def test_what_only_looks_like_an_address_stays(text):
    assert without_emails(text) == text


def test_addresses_are_masked_everywhere_in_the_document():
    page = TOP.replace("Trim names", "Drop bo@example.org") + BOTS.replace(
        "heeded = 1", "to = 'cy@example.org'"
    )
    assert clean(page).count("@example.org") == clean(page, mask_emails=True).count("[email]") == 3


@pytest.mark.parametrize(
    ("source", "seen"),
    [
        ("<!-- Why?\nSay it. -->\n\nBecause. <!-- state -->Yes.", "Because. Yes."),
        ("```html\n<!-- a -->\n```\n<!-- b -->", "```html\n<!-- a -->\n```"),
        ("Use `<!-- a -->` or \\<!-- b -->\n\n    <!-- c -->", None),
        ("<!-- never closed", None),
    ],
)
def test_html_comments_go_outside_code(source, seen):
    assert without_html_comments(source) == (seen or source)


PROXIED = f"https://camo.githubusercontent.com/{'5d' * 32}/{b'https://example.org/a.svg'.hex()}"


@pytest.mark.parametrize(
    ("converted", "typed"),
    [
        ("[@bo](https://github.com/bo): [#7](https://github.com/acorn/shelf/issues/7)", "@bo: #7"),
        ("[elm/box#7](/elm/box/pull/7)", "elm/box#7"),
        (f"[![high]({PROXIED})]({PROXIED})", "![high](https://example.org/a.svg)"),
        (f"[![high]({PROXIED})](/report)", "[![high](https://example.org/a.svg)](/report)"),
        ("[#7](https://github.com/elm/box/issues/7) `[@bo](/bo)` [@bo](https://example.org/blog)", None),
    ],
)
def test_links_that_github_added_go(converted, typed):
    assert without_added_links(converted, "acorn/shelf") == (typed or converted)
