"""Refuses a page that has no sign of being about a pull request, before the cost of reading it.

Nearly all rows of a crawl are such pages. A sign only lets a page be read in full, so it may be loose, but
every page that gives a record must have one. A test checks this on the samples and on any long part of them.
"""

from functools import cache

from prscrape.classify.other_pages import GITEA, OTHER_WEB_PAGE, PROSE
from prscrape.classify.phrases.chrome_table import BADGES
from prscrape.classify.wording import STATE, TIME, Wording
from prscrape.errors import NotAPullRequest
from prscrape.readers.sniff import OPENING, starts_as_html

# In bytes. Anything shorter may be a few lines out of a page, and costs little to read.
SHORTEST_TEXT, SHORTEST_HTML = 1500, 16_000

# The site's name or markup. GitLab's pages are read too, so that their refusal can say what they are.
_AT_THE_TOP = (
    b"GitHub", b"githubassets", b"GitLab", b"Pull Request", b"Pull request", b" to merge", b"octicon",
    b"gh-header", b"TimelineItem", b"comment-body", b"blob-code",
)  # fmt: skip
# This tag opens Gitea's `<body>` in any language and theme. In a comment on GitHub, it would be escaped.
_GITEA_MARKUP, _BYTES_SEARCHED_FOR_GITEA = b'<div class="full height">', 30_000
_GAP = r"(?:\]\([^()\n]{0,300}+\)|[^\w\n]){0,40}+"  # spaces, and the marks of Markdown or a table
_ENDS = rf"{_GAP}(?:$|{TIME}|on behalf|via\s)"  # how a byline or an event ends, and prose seldom does

# Pairs of a wording and an example. Starting a wording with literal text makes its search ten times faster.
SIGNS = (
    # The site and the header
    (Wording(r"Pull\s[Rr]equest(?:s|\s#)"), "Trim names by ada · Pull Request #12"),
    (Wording(r"Git(?:Hub, Inc|Lab$|(?<=·\sGit)|(?<=Sign\sin\sto\sGit))"), "© 2025 GitHub, Inc."),
    (Wording(rf"Conversation{_GAP}(?:$|\d|Commits)"), "Conversation 4"),
    (Wording(rf"#\s*+\d++\W*?(?:{STATE}|opened|by\s|[·+#])"), "Trim names #12\nOpen"),
    (Wording(r"wants to merge"), "ada wants to merge\n  3\n  commits"),
    (Wording(r"/pull/"), "[Trim names](/acorn/shelf/pull/12)"),
    # Bylines and events
    (Wording(r"#(?:issuecomment-|event-|discussion_r|r\d{6})"), "[now](#issuecomment-7)"),
    (Wording(rf"comment(?:ed(?:{_ENDS}|\son\s)|(?<=left\sa\scomment)|(?<=hiding\sthis\scomment))"),
     "bo commented Mar 4, 2025"),
    (Wording(rf"replied{_ENDS}"), "bo replied Mar 4, 2025"),
    (Wording(rf"review(?:(?:ed|(?<=\sfor\sreview)){_GAP}(?:{TIME}|(?<=ed)$)|(?<=requested\sa\sreview))"),
     "bo reviewed Mar 4, 2025"),
    (Wording(rf"changes(?:(?<=these\schanges)|(?<=ted\schanges)){_ENDS}"), "bo approved these changes now"),
    (Wording(r"@(?P<login>[\w-]++)\W++(?:(?P=login)\b|bot\])"), "@bo bo Mar 4, 2025"),
    (Wording(rf"Cop(?:ilot (?:AI|commented)|y link{_ENDS})"), "Copilot AI Mar 4, 2025"),
    (Wording(rf"\n[\x20|│]*+(?:{'|'.join(BADGES)})\b{_ENDS}"), "bo Mar 4, 2025\nMember"),
    (Wording(r"Sorry, something went wrong"), "Sorry, something went wrong."),
    (Wording(rf"commit(?:(?<=\d\scommit)|(?<=\dcommit)|ted{_ENDS}|\W++[0-9a-f]{{7}}\b)"),
     "ada merged 3 commits into main"),
    (Wording(r"force- pushed"), "ada force-pushed the trim branch"),
    (Wording(rf"branch{_ENDS}"), "ada deleted the trim branch Mar 4, 2025"),
    # Diffs, checks, the sidebar and the notices
    (Wording(r"@@\x20-"), "@@ -1,2 +1,3 @@"),
    (Wording(r"deletion(?<=\d\sdeletion)"), "4 additions & 1 deletion"),
    (Wording("\u200e[^\n\u200e]++\u200e"), "\u200esrc/trim.py\u200e"),
    (Wording(r"check(?:(?<=[lgd]\scheck)s?$|s\s(?:have|were))"), "1 failing, 2 successful checks"),
    (Wording(r"Merg(?:e info$|ing (?:can be performed|is blocked))"), "Merge info"),
    (Wording(r"\(pull_request"), "CI / test (pull_request)"),
    (Wording(rf"Reviewers{_ENDS}"), "Reviewers\nbo"),
    (Wording(r"uggestion(?: to a batch|s cannot be)"), "Add this suggestion to a batch"),
    # The log of a job, so that its refusal can say what it is
    (Wording(r"Current runner version"), "Current runner version: '2.1'"),
)  # fmt: skip


def refuse_at_a_glance(utf8: bytes) -> None:
    """Raise `NotAPullRequest` if a quick search of the bytes shows that the page cannot be one."""
    if starts_as_html(utf8):
        if _GITEA_MARKUP in utf8[:_BYTES_SEARCHED_FOR_GITEA].partition(b"</html>")[0]:
            raise NotAPullRequest(GITEA)
        if len(utf8) >= SHORTEST_HTML and _is_another_site(utf8):
            raise NotAPullRequest(OTHER_WEB_PAGE)
    elif len(utf8) >= SHORTEST_TEXT and not has_a_sign(utf8.decode()):
        raise NotAPullRequest(PROSE)


def _is_another_site(html: bytes) -> bool:
    """Decide whether HTML is a complete document of some site other than GitHub.

    GitHub's documents name the site near their top, or link to a repository's pull requests.
    """
    opening, ending = html[:OPENING], html[-OPENING:]
    is_whole = ending.rstrip().lower().endswith(b"</html>")
    return is_whole and not any(sign in opening for sign in _AT_THE_TOP) and b"/pull" not in html


def has_a_sign(text: str) -> bool:
    """Decide whether text matches any of `SIGNS`."""
    return any(signs.regex.search(text) for signs in _joined_signs())


@cache
def _joined_signs() -> list[Wording]:
    """Join the signs that start with the same character, so that one pass over a text finds any of them."""
    groups: dict[str, list[str]] = {}
    for sign, _ in SIGNS:
        first = sign.source[: 2 if sign.source.startswith("\\") else 1]
        groups.setdefault(first, []).append(sign.source)
    return [Wording("|".join(sources)) for sources in groups.values()]
