"""Whether a dump is a pull request at all, and if not, what it seems to be."""

from prscrape.classify import facts
from prscrape.classify.page import ClassifiedPage
from prscrape.classify.page_text import PageText
from prscrape.classify.regions.header import Header
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.wording import Wording
from prscrape.errors import NOT_FOUND_PAGE, SIGN_IN_PAGE
from prscrape.readers.lines import Dump

OTHER_WEB_PAGE, PROSE = "some other web page", "plain prose"

# Searched in the browser tab's title, the address and the first lines, in this order.
_ISSUE = r"·\x20Issue\x20#\d+\x20·|opened this issue|^http\S+/issues/\d+$|^Issue body actions$|closed this as"
_OTHER_PAGES = (
    ("an issue", _ISSUE),
    ("a discussion", r"·\x20Discussion\x20#\d|started this conversation in"),
    (SIGN_IN_PAGE, r"^Sign in to (?:GitHub|your account\x20·)|^Username or email address$|^Single sign-on"),
    (NOT_FOUND_PAGE, r"^Page not found|is not the web page you are looking for|^(?:404:? )?Not Found$"),
    (
        "GitHub's rate-limit page",
        r"^Rate limit\x20·|^Too [Mm]any [Rr]equests|secondary rate limit|^Whoa there",
    ),
    (
        "an Actions page",
        r"^http\S+/actions\b|^Workflow runs\x20·|^(?:Total duration|Run details|Workflow file)$",
    ),
    (
        "a commit",
        r"·\x20[\w-]++/[\w.-]++@[0-9a-f]{7}|^http\S+/commit/|^\d parents? [0-9a-f]{7}|^Browse files$",
    ),
    ("a comparison of branches", r"^Comparing (?:changes|\S+\.\.\.)"),
    ("a list of issues", r"^Issues\x20·|^Issues list$|is:issue"),
    ("a GitLab merge request", r"requested to merge|·\x20GitLab$"),
    ("GitHub's error page", r"^Unicorn!|^Server Error|^This page is taking too long to load"),
)
_SIGNS = [(seems, Wording(wording)) for seems, wording in _OTHER_PAGES]
_LINES_SEARCHED, _CHARACTERS_SEARCHED = 400, 20_000
_LONGEST_LINE = 500  # that a header or a tab bar can take
_SITE_WORDS = ("Skip to content", "You must be signed in to change")

_ONLY_IN_PULL_REQUESTS = (
    Rule.MERGE_SENTENCE, Rule.TAB_BAR, Rule.DIFFSTAT, Rule.CONVERSATION_HEADING, Rule.SUGGESTION_NOTICES,
    Rule.REVIEW, Rule.SUMMARY_BYLINE, Rule.COMMITS_PUSHED, Rule.MERGE_BOX_CHECK, Rule.COMMIT_AUTHORS,
    Rule.CHECK_SUMMARY,
)  # fmt: skip
_EVENTS_OF_PULL_REQUESTS = (
    EventType.HEAD_REF_FORCE_PUSHED, EventType.HEAD_REF_DELETED, EventType.MERGED, EventType.REVIEW_REQUESTED,
    EventType.READY_FOR_REVIEW,
)  # fmt: skip


def is_current(page_title: str, header: Header | None) -> bool:
    """Whether the browser tab's title is this page's, and not left over from another pull request."""
    number = header and header.number
    return not number or not _names_pull_request(page_title) or f"Pull Request #{number} · " in page_title


def _names_pull_request(page_title: str) -> bool:
    """The last such words count, since a title may hold any."""
    return page_title.rfind(" · Pull Request #") > page_title.rfind(" · Issue #")


def other_page(page: PageText, page_title: str, url: str) -> str | None:
    """The name of a page that is known not to be a pull request."""
    if page.find("Conversation", 0, _LINES_SEARCHED) is not None:
        return None
    text = page.text[: min(page.offset(_LINES_SEARCHED), _CHARACTERS_SEARCHED)]
    if _names_pull_request(page_title):
        return "an issue" if "opened this issue" in text or "\nIssue body actions\n" in text else None
    # The tab's title and the address are surer than the text, which may quote anything.
    # Only a workflow run needs its text, as it is titled like its commit.
    run = "Total duration" if "Total duration" in page.words[:_LINES_SEARCHED] else ""
    for haystack in (f"{page_title[:1000]}\n{url[:1000]}\n{run}\n", text):
        for seems, sign in _SIGNS:
            if sign.regex.search(haystack):
                return seems
    return None


def is_pull_request(page: ClassifiedPage) -> bool:
    """Whether the page has words that issues and commits do not."""
    if page.has(*_ONLY_IN_PULL_REQUESTS) or _names_pull_request(page.title):
        return True
    if any(map(page.events, _EVENTS_OF_PULL_REQUESTS)):
        return True
    if facts.InSection("reviewers") in page.facts(Rule.SIDEBAR_HEADING, facts.InSection):
        return True
    if any(badge.text in ("Merged", "Draft", "Queued") for badge in page.all(Rule.STATE)):
        return True
    if any(block.rule.kind == "header" for block in page.blocks):
        return False
    # A selection from the middle of a page. Under the site's menus, it would be an issue.
    is_selection = not any(words in page.text.text for words in _SITE_WORDS)
    return "/pull/" in page.dump.url or (is_selection and _has_part_of_a_pull_request(page))


def _has_part_of_a_pull_request(page: ClassifiedPage) -> bool:
    """A tutorial may quote a commit's id or the merge box's words, so each needs its usual neighbour."""
    if page.has(Rule.COMMENT_BYLINE, Rule.INLINE_BYLINE, Rule.FILE_HEADER):
        return True
    is_referenced = page.events(EventType.REFERENCED) or page.events(EventType.CROSS_REFERENCED)
    has_own_commit = page.has(Rule.COMMIT_ID) and not is_referenced
    if page.has(Rule.MERGE_VERDICT):
        return has_own_commit or "Merge info" in page.text.words
    return has_own_commit and page.has(Rule.EVENT)


def describe(dump: Dump, page: PageText) -> str:
    if not page.lines:
        return "an HTML page with no text" if dump.format == "html" else "an empty file"
    if any(len(words) > _LONGEST_LINE and " Files changed " in words for words in page.words[:3]):
        return "one that has lost its line breaks; save it as HTML, or copy it again"
    if "GitHub, Inc" in page.text or "Skip to content" in page.text or dump.title.endswith("GitHub"):
        return "another kind of GitHub page"
    if page.text.startswith(("diff --git", "From ")) and "\n@@ " in page.text:
        return "a patch"
    return OTHER_WEB_PAGE if dump.format == "html" else PROSE
