"""An address that GitHub signed loses its token, wherever it stands and whatever is printed."""

import json
import textwrap
from pathlib import Path

import pytest
from typer.testing import CliRunner

from prscrape import parse
from prscrape.cli import app
from prscrape.signed_addresses import unsigned, unsigned_lines

SAMPLES = Path(__file__).parents[2] / "samples"
IMAGE = "https://private-user-images.githubusercontent.com/7/12-ab-cd.png"
ASSET = "https://github-production-user-asset-6210df.s3.amazonaws.com/7/12-ab.mp4"
JWT = f"eyJ{'SECRET-' * 5}.eyJ{'SECRET_' * 30}.{'SECRET-' * 6}x"
SIGNED = f"{IMAGE}?jwt={JWT}"


@pytest.mark.parametrize(
    ("address", "query"),
    [
        (IMAGE, f"?jwt={JWT}"),
        (IMAGE, "?jwt=" + JWT.replace("_", "\\_")),
        (IMAGE, f"%3Fjwt%3D{JWT}"),
        (IMAGE, "?jwt=eyJSECRET"),
        (
            ASSET,
            f"?X-Amz-Credential=SECRET%2Fs3&amp;X-Amz-Signature={'5e' * 32}&amp;X-Amz-SignedHeaders=host",
        ),
        ("https://objects.githubusercontent.com/file/7/12", "?X-Amz-Expires=300&X-Amz-Signature=5e"),
        ("https://release-assets.githubusercontent.com/asset/7/12", "?sp=r&sig=SECRET%3D&rscd=attachment"),
        ("https://raw.githubusercontent.com/acorn/shelf/main/a.png", "?token=GHSATSECRET"),
        ("https://objects.git.example/github-production-user-asset/7/12.png", "?X-Amz-Signature=5e"),
        ("https://media.git.example.com/user/7/files/12-ab", "?token=SECRET"),
    ],
)
@pytest.mark.parametrize(
    "text", ["See {}.", "![shot]({}) and more", '<img src="{}">', "{}\nScreen.Rec.2026.mov"]
)
def test_the_query_goes_and_the_words_around_it_stay(address, query, text):
    assert unsigned(text.format(address + query)) == text.format(address)


@pytest.mark.parametrize(
    "text",
    [
        "https://avatars.githubusercontent.com/u/7?s=80&v=4 needs no token=1",
        "curl https://api.example.com/login?jwt=abc.def from /user/settings",
    ],
)
def test_other_addresses_stay(text):
    assert unsigned(text) == text


@pytest.mark.parametrize("width", [40, 64, 72, 80])
def test_an_address_that_a_converter_wrapped(width):
    lines = [*textwrap.wrap(SIGNED, width, break_on_hyphens=False), "Thanks."]
    kept = unsigned_lines(lines)
    assert (len(kept), "".join(kept)) == (len(lines), IMAGE + "Thanks.")


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def run(tmp_path, page, *arguments):
    (tmp_path / "page").write_text(page, "utf-8")
    return CliRunner().invoke(app, [*arguments, str(tmp_path / "page")], catch_exceptions=False).output


BODY = 'js-comment-body">'
HTML = sample("classic-conversation.html").replace(BODY, f'{BODY}<p><img src="{SIGNED}"></p>')
TEXT = "Trim #12\nOpen\nConversation\n@bo\nbo commented Mar 4, 2025\nLook: {}\n"
PAGES = {
    "html": HTML,
    "hunk": sample("classic-conversation.html").replace("datewise==2.8.4", SIGNED),
    "text": TEXT.format(SIGNED),
    "markdown": "[Skip to content](#start-of-content)\n" + TEXT.format(f"![]({SIGNED})"),
}
RECORD_COMMANDS = [["view", "--json"], ["view", "-f", "markdown"], ["list", "-f", "csv", "--fields", "body"]]


@pytest.mark.parametrize("page", PAGES)
def test_no_command_prints_a_token(tmp_path, page):
    commands = [
        *RECORD_COMMANDS,
        ["threads", "--all", "-f", "md"],
        ["clean"],
        ["clean", "-f", "jsonl"],
        ["explain"],
    ]
    printed = "".join(run(tmp_path, PAGES[page], *command) for command in commands)
    assert (IMAGE in printed, "SECRET" in printed) == (True, False)


@pytest.mark.parametrize("command", RECORD_COMMANDS)
def test_a_record_that_was_stored_with_a_token(tmp_path, command):
    stored = json.dumps(parse(PAGES["text"]).to_dict()).replace(IMAGE, SIGNED)
    printed = run(tmp_path, stored, *command)
    assert (IMAGE in printed, "SECRET" in printed) == (True, False)


def test_a_patch_stays_exact():
    added = 'data-code-marker="+">'
    record = parse(sample("classic-files.html").replace(added, added + SIGNED))
    assert f"+{SIGNED}" in record.files[0].patch
