"""Names the pages that are not GitHub pull requests, so that a refusal gives its true reason."""

from prscrape.classify.page_kind import names_pull_request
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.sentences import first_sentence
from prscrape.classify.wording import Wording
from prscrape.errors import NOT_FOUND_PAGE, SIGN_IN_PAGE
from prscrape.readers.lines import Dump

OTHER_WEB_PAGE, PROSE, GITEA = "some other web page", "plain prose", "a Gitea or Forgejo page"
_ISSUE, _ACTIONS, _COMMIT = "an issue", "an Actions page", "a commit"
_ANOTHER_KIND = "another kind of GitHub page"
_LINES_SEARCHED, _CHARACTERS_SEARCHED = 400, 20_000

# Gitea's words count only above the first of these. Below, the page is GitHub's or somebody may be quoting.
_GITHUB_OR_A_BYLINE = Wording(
    r"Skip to content|·\x20Pull\x20Request\x20#|commits? into|^Conversation\n|suggestion to a batch"
    r"|commented\s?(?:on\s|\d(?!\d{3}-)|[A-Z\x03•]|now|yesterday|last\s|an?\s)"
)
_NOT_A_TITLE = r"(?![^\n]*+\n#\d|[^\n]*#)"
_GITEA_WORDS = Wording(
    rf"^This website (?:requires|works better with) JavaScript\.{_NOT_A_TITLE}"
    # The merge sentence names the head branch first, and GitHub's the base.
    rf"|# \d++\n(?:[^\n]*+\n){{0,8}}?[^\n]{{0,80}}?merged? \d++ commits? from\s{_NOT_A_TITLE}"
    r"|commented\s\d{4}-\d\d-\d\d\x20\d\d:\d\d:\d\d\x20[+-]\d\d:\d\d"
)

# Lines of Gitea's sidebar and footer, for a selection with no header or a page in another language
_GITEA_LINES = (
    "\nNo due date set.\n",
    "\nNo items\nNo Label\n",
    "\nPowered by Gitea\n",
    "\nPowered by Forgejo\n",
)
_ONLY_ON_GITHUB = Wording(
    r"GitHub, Inc|·\x20Pull\x20Request\x20#|commits? into|suggestion to a batch|hiding this comment"
    r"|^(?:Skip to content|All reactions|Sorry, something went wrong\.|Copy link|@[\w-]++)$"
)

# From here on, `\n` marks the start of a line. A search for it is faster than one for `^`.
_ITEM_OF_AN_ISSUE = Wording(
    r"opened this issue|\nIssue body actions$|closed this as (?:comp|not plan|a? dup)"
)
# Pages that could pass for a pull request. The first row that matches wins.
_LOOK_ALIKES = (
    (_ISSUE, Wording(rf"·\x20Issue\x20#\d+\x20·|\nhttp\S+/issues/\d+$|{_ITEM_OF_AN_ISSUE.source}")),
    ("a discussion", Wording(r"·\x20Discussion\x20#\d|started this conversation in")),
    (SIGN_IN_PAGE,
     Wording(r"\nSign in to (?:GitHub|your account\x20·)|\nUsername or email address$|\nSingle sign-on")),
    (NOT_FOUND_PAGE,
     Wording(r"\nPage not found|is not the web page you are looking for|\n(?:404:? )?Not Found$")),
    ("GitHub's rate-limit page",
     Wording(r"\nRate limit\x20·|\nToo [Mm]any [Rr]equests|secondary rate limit|\nWhoa there")),
    (_ACTIONS,
     Wording(r"\nhttp\S+/actions\b|\nWorkflow runs\x20·|\n(?:Total duration|Run details|Workflow file)$")),
    (_COMMIT,
     Wording(r"·\x20[\w-]++/[\w.-]++@[0-9a-f]{7}|\nhttp\S+/commit/"
             r"|\n\d parents? [0-9a-f]{7}|\nBrowse files$")),
    ("a comparison of branches", Wording(r"\nComparing (?:changes|\S+\.\.\.)")),
    ("a list of issues", Wording(r"\nIssues\x20·|\nIssues list$|is:issue")),
    ("a GitLab merge request", Wording(r"requested to merge|·\x20GitLab$")),
    ("GitHub's error page", Wording(r"\nUnicorn!|\nServer Error|\nThis page is taking too long to load")),
)  # fmt: skip
# A workflow run and its jobs are titled like their commit.
_ONLY_IN_ACTIONS = Wording(
    r"\n(?:Total duration|Run details|Workflow file|All jobs|Search logs|Sign in to view logs|Set up job)$"
    r"|Current runner version:\x20"
)

# These only name a dump that has been turned down already, so they may be loose.
_REFUSED_DUMPS = (
    ("one that has lost its line breaks; save it as HTML, or copy it again",
     Wording(r"\n(?=[^\n]{500})[^\n]*?Conversation[\W\d]{0,20}+Commits[^\n]{0,40}?Files changed")),
    (GITEA,
     Wording(r"\nPowered by (?:Gitea|Forgejo)|\x20-\x20(?:Gitea: Git|Forgejo: Beyond|Codeberg\.org$)")),
    ("a Bitbucket page", Wording(r"\x20[—–-]\x20Bitbucket$|\nhttps://bitbucket\.org/")),
    (_ACTIONS, _ONLY_IN_ACTIONS),
    ("a patch", Wording(r"\A\n*+(?:diff --git|From\x20|---\x20)(?s:.*?)\n@@\x20")),
    ("the output of gh pr view", Wording(r"\ntitle:\x20[^\n]*+\nstate:\x20(?:OPEN|CLOSED|MERGED|DRAFT)\n")),
    ("an e-mail from GitHub", Wording(r"view it on GitHub|\nYou are receiving this because")),
    ("a check for robots, in place of the page", Wording(r"\nJust a moment\.\.\.$|ing you are (?:a )?human")),
    ("a repository's front page", Wording(r"\nGitHub\x20-\x20[\w-]++/[\w.-]++(?::|$|\x20·)")),
    ("a file or folder of a repository",
     Wording(r"\x20at\x20\S++\x20·\x20[\w-]++/|\nhttps://github\.com/[\w-]++/[\w.-]++/(?:blob|tree)/")),
    ("a release", Wording(r"\nReleases?\x20[^\n]{0,200}?·\x20[\w-]++/")),
    ("a list of commits", Wording(r"\nCommits\x20·\x20[\w-]++/")),
    (_ANOTHER_KIND, Wording(r"GitHub, Inc|Skip to content")),
    (_ANOTHER_KIND, Wording(r"\A\n[^\n]*GitHub\n")),
)  # fmt: skip
_SUMMARY = "a summary of a pull request, as a clipper or another tool writes it; save the page itself"
_SIGNS_OF_A_SUMMARY = (
    Wording(r"(?i)(?:\bPR|pull request)\W{0,4}\d|/pull/\d"),
    Wording(
        r"(?i)\b(?:author|state|status|branch|base|labels|reviewers)\W{0,3}:|files changed|changed files"
    ),
)


def is_gitea(page: PageText) -> bool:
    """Decide whether the page is Gitea's or Forgejo's, whose pull requests read much like GitHub's."""
    top = page.text[:_CHARACTERS_SEARCHED]
    if top.startswith("Skip to content"):  # GitHub's first words; most pages are spared both searches
        return False
    if any(lines in page.text for lines in _GITEA_LINES) and not _ONLY_ON_GITHUB.regex.search(page.text):
        return True
    end = _GITHUB_OR_A_BYLINE.regex.search(top)
    return _GITEA_WORDS.regex.search(top, 0, end.end() if end else len(top)) is not None


def look_alike(page: PageText, page_title: str, url: str) -> str | None:
    """Return a name such as "an issue" if the page only resembles a pull request, or else None."""
    if page.find("Conversation", 0, _LINES_SEARCHED) is not None:
        return None
    text = page.text[: min(page.offset(_LINES_SEARCHED), _CHARACTERS_SEARCHED)]
    if names_pull_request(page_title):
        return _ISSUE if "opened this issue" in text or "\nIssue body actions\n" in text else None
    # The tab's title and the address are surer than the text, and what people wrote may quote anything.
    for haystack in (f"\n{page_title[:1000]}\n{url[:1000]}\n", f"\n{_above_written_text(page, text)}"):
        seems = next((seems for seems, sign in _LOOK_ALIKES if sign.regex.search(haystack)), None)
        if seems == _COMMIT and _ONLY_IN_ACTIONS.regex.search(f"\n{page.text}"):
            return _ACTIONS
        if seems:
            return seems
    return _ISSUE if _ITEM_OF_AN_ISSUE.regex.search(f"\n{text}") else None


def _above_written_text(page: PageText, text: str) -> str:
    """Return the text above anything that people wrote.

    Their words stand below a byline, or below the last notices, where an article extractor puts them.
    """
    timeline = first_sentence(page, _LINES_SEARCHED)
    above_timeline = text if timeline is None else text[: page.offset(timeline)]
    return above_timeline.partition("Add this suggestion to a batch")[0]


def describe(dump: Dump, page: PageText) -> str:
    """Return a name for what a dump seems to be, once it has turned out to be no pull request."""
    if not page.lines:
        return "an HTML page with no text" if dump.format == "html" else "an empty file"
    text = f"\n{dump.title}\n{dump.url}\n{page.text}"
    if seems := next((seems for seems, sign in _REFUSED_DUMPS if sign.regex.search(text)), None):
        return seems
    if dump.format == "html":
        return OTHER_WEB_PAGE
    return _SUMMARY if all(sign.regex.search(text) for sign in _SIGNS_OF_A_SUMMARY) else PROSE
