"""Everything that prscrape knows about GitHub's markup.

A selector is `tag`, `.class`, `tag.class.class`, `#id`, or `@name` for `data-testid`. A class that ends in
`*` matches by prefix, since React's class names end in a hash. An id matches without its trailing digits.
Each group is named after the method of `Walk` that handles it. The first group that matches wins.
"""

from functools import lru_cache

from lxml import etree

SELECTORS: dict[str, tuple[str, ...]] = {
    "skip": (
        # never text
        "svg", "style", "template", "link", "input", "select", "noscript", "iframe",
        # the site around the page
        ".HeaderMktg", ".header-logged-out", ".site-header", "qbsearch-input", ".AppHeader-globalBar-end",
        ".AppHeader-search", ".UnderlineNav-actions", ".js-stale-session-flash", "#ajax-error-message",
        "#serverstats", "command-palette", "cookie-consent-link", ".js-hovercard-content",
        # dialogs, menus and placeholders for what was not loaded
        "dialog", "dialog-helper", "details-dialog", "modal-dialog", "action-menu", "include-fragment",
        "reactions-menu", "get-repo", "batch-deferred-content", ".select-menu-modal", ".js-menu-content",
        ".SelectMenu", ".commit-ref-dropdown", ".gh-header-actions", ".gh-header-edit", ".Popover",
        "#label-creation-modal", ".prc-PageHeader-Actions*", ".PullRequestFilesToolbar-module__toolbar*",
        "#pr-file-tree", ".file-actions", "thead", "check-steps",
        # around comments and commits
        ".js-minimize-comment", ".js-comment-edit-history", ".js-inline-comment-form-container",
        ".review-thread-reply", ".minimized-comment.d-none", ".unminimized-comment.d-none",
        ".js-add-reaction-container", ".add-reaction-popover", ".commit-build-statuses", ".commit-sig-status",
        ".commit-ci-status", ".signed-commit-badge", ".signed-commit-popover", ".dropdown-signed-commit", ".TimelineItem-badge",
        ".js-new-comment-form", ".js-suggested-change-form-container", "tracked-issues-progress",
        ".js-reviewed-toggle", ".unstarred",
    ),
    # the document
    "page_title": ("title",),
    "meta": ("meta",),
    "script": ("script",),
    "footer": ("footer", ".footer", ".site-footer"),
    # regions
    "header": (".gh-header", ".prc-PageHeader-PageHeader*"),
    "sidebar": ("#partial-discussion-sidebar",),
    "merge_box": (".merge-pr", "@mergebox-partial"),
    "thread": (".js-resolvable-timeline-thread-container", ".InlineReviewThread-module__ReviewThreadContainer*"),
    "item": (
        ".TimelineItem", ".discussion-item", ".timeline-comment-group", ".timeline-comment-wrapper",
        ".review-comment", ".commit", ".js-issue-row", "@commit-row-item", "#issue-comment-box",
        ".ReviewThreadComment-module__ReviewThreadContainer*", ".discussion-timeline-actions",
    ),
    # what people wrote
    "body": (".js-comment-body", ".comment-body", ".markdown-body"),
    "edit_form": ("form.js-comment-update",),
    "comment_menu": ("details-menu", ".timeline-comment-actions"),
    "title": (".js-issue-title", ".markdown-title", ".title-link", ".check-page-commit-message", "del", "ins"),
    "check_name": ("a.SideNav-subItem", ".StatusCheckRow-module__titleHeader*", "strong.text-emphasized"),
    "commit_title": ("h4.Title-module__heading*",),
    "diff_line": ("td.blob-code", "code.diff-text", "code.diff-text-cell"),
    "code": ("code",),
    "message": ("pre",),
    "label": (".IssueLabel", "a.label"),
    "branch": (".commit-ref", ".prc-BranchName*"),
    "tooltip": ("tool-tip", ".prc-TooltipV2-Tooltip*"),
    # diffs
    "file_header": (".file-header",),
    "file_name": ("h3.DiffFileHeader-module__file-name*",),
    "file_tree": ("file-tree",),
    "diff_toolbar": (".diffbar",),
    "diff_number": (".blob-num", ".diff-line-number", ".new-diff-line-number"),
    # GitHub's own words
    "time": ("relative-time", "time-ago", "local-time", "time"),
    "avatar": ("img",),
    "badge": (".State",),
    "counter": (".Counter",),
    "check_icon": (".checks-list-item-icon",),
    "suite": ("summary.checks-list-item",),
    "heading": (".status-heading", ".MergeBoxSectionHeader-module__MergeBoxSectionHeading*"),
    "link": ("a",),
}  # fmt: skip

# Looked up inside an element that a group above has matched.
MARKDOWN_SOURCE = etree.XPath(".//clipboard-copy[@value][normalize-space()='Copy Markdown']/@value")
EDITED_SOURCE = etree.XPath(".//textarea[contains(@name, 'body')]")
MENU_COMMITS = etree.XPath(".//a[contains(@class, 'select-menu-item')][.//code]")
MENU_COMMIT_SUBJECT = etree.XPath("string(.//*[contains(@class, 'text-emphasized')])")
MENU_THREADS = etree.XPath(".//a[contains(@class, 'js-conversations-menu-item')]")
MENU_THREAD_AUTHOR = etree.XPath("substring-after(.//img/@alt, '@')")
MENU_THREAD_BADGE = etree.XPath("string(.//*[contains(@class, 'Label')])")
MENU_THREAD_TEXTS = etree.XPath(".//*[contains(@class, 'select-menu-item-text')]")  # comment, path
TOOLBAR_DIFFSTAT = etree.XPath("string(self::*[contains(., 'all commits')]//*[contains(@class, 'diffstat')])")
TREE_PATHS = etree.XPath(".//*[@data-tree-entry-type='file']/*[@data-filterable-item-text]/text()")
FILE_DIFFSTAT = etree.XPath(
    ".//*[contains(@class, 'file-info')]/*[contains(@class, 'sr-only')]/text()"
    " | .//*[contains(@class, 'diffstat')]/@aria-label"
)
ICON_LABELS = etree.XPath(".//svg/@aria-label")
ROW_STATE = etree.XPath("string(.//*/@aria-label[contains(translate(., 'PR', 'pr'), ' pull request')])")
EMBEDDED_DATA = "react-app.embeddedData"
DIFF_MARKERS = {"blob-code-addition": "+", "blob-code-deletion": "-", "blob-code-hunk": ""}

# Inside a comment.
SUGGESTION_CLASS = "js-suggested-changes-blob"
SUGGESTED_LINES = etree.XPath(".//td[contains(@class, 'blob-code-addition')]")
LANGUAGE_CLASSES = ("highlight-source-", "highlight-text-")
SELF_LINKING_CLASSES = ("user-mention", "team-mention", "issue-link", "commit-link")
CONTROL_CLASSES = ("zeroclipboard-container", "anchor", "handle", "js-render-enrichment-loader")


def _named(sigil: str) -> dict[str, str]:
    pairs = ((selector, group) for group, selectors in SELECTORS.items() for selector in selectors)
    return {selector[1:]: group for selector, group in pairs if selector[0] == sigil}


BY_ID, BY_TEST_ID = _named("#"), _named("@")


def _compile() -> dict[str, list[tuple[int, str, frozenset[str], str]]]:
    """Selectors by their tag or first class: rank, tag, further classes, group."""
    index: dict[str, list[tuple[int, str, frozenset[str], str]]] = {}
    for rank, (group, selectors) in enumerate(SELECTORS.items()):
        for tag, *classes in (selector.split(".") for selector in selectors if selector[0] not in "#@"):
            key = "." + classes[0] if classes else tag
            index.setdefault(key, []).append((rank, tag, frozenset(classes[1:]), group))
    return index


_BY_NAME = _compile()
_PREFIXES = tuple(key[1:-1] for key in _BY_NAME if key.endswith("*"))


@lru_cache(maxsize=8192)
def group_of(tag: str, class_attribute: str | None) -> str | None:
    """The first group that selects such an element. Pages repeat few combinations many times."""
    classes = (class_attribute or "").split()
    keys = [tag, *("." + name for name in classes)]
    for name in classes:
        if name.startswith(_PREFIXES):
            keys += [f".{prefix}*" for prefix in _PREFIXES if name.startswith(prefix)]
    matches = [
        (rank, group)
        for key in keys
        for rank, wanted_tag, wanted_classes, group in _BY_NAME.get(key, ())
        if wanted_tag in ("", tag) and wanted_classes.issubset(classes)
    ]
    return min(matches)[1] if matches else None
