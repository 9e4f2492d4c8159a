"""The samples, and small pages built around whatever a test has to say."""

import json
import re
from html import escape
from pathlib import Path

from lxml import html

from prscrape import parse_all
from prscrape.classify import classify
from prscrape.readers import read

SAMPLES = Path(__file__).parents[2] / "samples"
NAMES = sorted(path.name for path in SAMPLES.iterdir() if path.suffix != ".json")
HTML_NAMES = [name for name in NAMES if name.endswith(".html")]
TEXT_NAMES = [name for name in NAMES if name not in HTML_NAMES]
SINGLE_NAMES = [name for name in NAMES if "list" not in name]

_MENU = "Skip to content\nNavigation Menu\n{owner}\n{name}\n\nType / to search\nCode\nIssues\nPull requests\n"
_PAGE = """{menu}Actions
Insights
{title} #12
 Open
ada-lindqvist wants to merge 1 commit into {base} from {head}
+3 −1
 Conversation 0
 Commits 1
 Checks 0
 Files changed 1
Conversation
@ada-lindqvist
ada-lindqvist commented Mar 3, 2025
The description.

{timeline}
Sign up for free to join this conversation on GitHub. Already have an account? Sign in to comment
Reviewers
No reviews
Assignees
No one assigned
Labels
None yet
1 participant
@ada-lindqvist
"""
_HTML_COMMENT = '<p dir="auto">Any news on a Windows installer?</p>'


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def records(page):
    return [record.to_dict() for record in parse_all(page)]


def text_page(
    timeline="", title="Trim names", base="main", head="trim", repository="acorn/shelf", menu=_MENU
):
    """A browser's copy of an open pull request."""
    owner, name = repository.split("/")
    menu = menu.format(owner=owner, name=name)
    return _PAGE.format(menu=menu, title=title, base=base, head=head, timeline=timeline)


def around(example, *, is_diff=False):
    """A page, in the format of this part of a timeline or a diff, that ends with it."""
    top = "Trim names #12\nOpen\nada wants to merge 1 commit into main from trim\n"
    top += "File filter\n2 changes: 1 addition & 1 deletion 2\nsrc/trim.py\n" if is_diff else "Conversation\n"
    if example.startswith("<"):
        return f"<html><body>{paragraphs(top)}{example}</body></html>"
    is_markdown = "](" in example
    return "[Skip to content](#start-of-content)\n" * is_markdown + top + example


def blocks_of(page):
    [dump] = read(page.encode())
    classified = classify(dump)
    return classified.blocks


def text_comment(body, login="bo-renner"):
    return f"@{login}\n{login} commented Mar 4, 2025\n{body}\n"


def html_with_comment(markup):
    """The classic conversation, with this as the body of its first comment."""
    return replaced(sample("classic-conversation.html"), _HTML_COMMENT, markup)


def paragraphs(text):
    return "".join(f"<p>{escape(line)}</p>" for line in text.splitlines() if line.strip())


def replaced(page, old, new):
    assert old in page
    return page.replace(old, new)


def text_nodes(page):
    """What `get_text("\\n")` makes of a page."""
    root = html.document_fromstring(page)
    return "\n".join(root.xpath("//text()[not(ancestor::script or ancestor::style or ancestor::template)]"))


def sidebar_first(page):
    """As until 2019."""
    sidebar = re.search(r'(?s)<div class="Layout-sidebar">.*?</div></div></div>\n</div></div>\n', page)[0]
    return page.replace(sidebar, "").replace(
        '<div class="Layout-main">', sidebar + '<div class="Layout-main">'
    )


TOP = "Trim names #12\nOpen\nada wants to merge 1 commit into main from trim\n"
OPENING = TOP + "Conversation\n@ada\nada commented Mar 3, 2025\nThe description.\n\n"
HIDDEN_TEXT = "{{ message }}\nYou signed in with another tab or window.\n{{ refName }}\n"
MARKDOWN = "[Skip to content](#start-of-content)\n"
END = "Sign up for free to join this conversation on GitHub.\n"
FOOTER = "© 2025 GitHub, Inc.\n"
NOTICES = "Add this suggestion to a batch that can be applied as a single commit.\n"
OID = "4be1c09a" * 5


def copied(timeline, end=END):
    """A browser's copy, in which the description runs on until the next item."""
    return OPENING + timeline + "\n" + end


def in_nodes(timeline, end=END):
    """A line for each text node, the hidden ones too. `|` is a line break."""
    opening = "Conversation|ada|commented|Mar 3, 2025|Copy link|The description.|All reactions|"
    return HIDDEN_TEXT + TOP + (opening + timeline).replace("|", "\n") + "\n" + end


def crawled(timeline, end=END):
    opening = "Conversation\n[ada](/ada) commented [Mar 3, 2025](#issue-1)\nThe description.\n\n"
    return MARKDOWN + TOP + opening + timeline + "\n" + end


def extracted(text, description="The description.\n"):
    """An article extractor's text: no heads, and the description last."""
    return f"Trim names #12\nOpen\nConversation\n{text}\n{NOTICES}{description}"


def html_page(content, top=TOP, head="", data=None):
    script = f'<script data-target="react-app.embeddedData">{json.dumps({"payload": data})}</script>'
    title, _, rest = top.partition(" #")
    header = f'<div class="gh-header"><bdi class="js-issue-title">{title}</bdi>{paragraphs("#" + rest)}</div>'
    body = script * bool(data) + header * bool(top) + content
    return f"<!DOCTYPE html><html><head>{head}</head><body>{body}</body></html>"
