"""The selectors for GitHub's markup.

A selector is `tag`, `.class` or `tag.class.class`. A class that ends in `*` matches by prefix, since React's
class names end in a hash. The first group that matches an element wins, and `walk` has a handler for each.
"""

import re
from functools import lru_cache, partial

from lxml import etree

SELECTORS: dict[str, tuple[str, ...]] = {
    "load-more": ("form.ajax-pagination-form", ".js-timeline-progressive-loader"),
    "skip": (
        # never text
        "svg", "style", "template", "link", "input", "select", "noscript", "iframe",
        # the site around the page
        ".HeaderMktg", ".header-logged-out", ".site-header", "qbsearch-input", ".AppHeader-globalBar-end",
        ".AppHeader-search", ".UnderlineNav-actions", ".js-stale-session-flash", ".ajax-error-message",
        ".server-stats", "command-palette", "cookie-consent-link", ".js-hovercard-content",
        # dialogs, menus and placeholders for what was not loaded
        "dialog", "dialog-helper", "details-dialog", "modal-dialog", "action-menu",
        "reactions-menu", "get-repo", "batch-deferred-content", ".select-menu-modal", ".js-menu-content",
        ".SelectMenu", ".commit-ref-dropdown", ".gh-header-actions", ".gh-header-edit", ".Popover",
        ".js-new-label-modal-form", ".facebox-header", ".prc-PageHeader-Actions*",
        ".PullRequestFilesToolbar-module__toolbar*", ".PullRequestFileTree-module__sidebar*", ".file-actions",
        "thead", "check-steps",
        # around comments and commits
        ".js-minimize-comment", ".js-comment-edit-history", ".js-inline-comment-form-container",
        ".review-thread-reply", ".minimized-comment.d-none", ".unminimized-comment.d-none",
        ".js-add-reaction-container", ".add-reaction-popover", ".commit-build-statuses", ".commit-sig-status",
        ".commit-ci-status", ".signed-commit-badge", ".signed-commit-popover", ".dropdown-signed-commit",
        ".TimelineItem-badge", ".js-new-comment-form", ".js-suggested-change-form-container",
        "tracked-issues-progress", ".js-reviewed-toggle", "button.Button--iconOnly", ".dropdown-menu",
        "details.dropdown", ".TimelineItem-avatar", ".timeline-comment-avatar", ".blankslate-container",
        ".unstarred",
    ),
    "fragment": ("include-fragment",),
    # the document
    "head": ("head",),
    "page-title": ("title",),
    "meta": ("meta",),
    "script": ("script",),
    "footer": ("footer", ".footer", ".site-footer"),
    # regions
    "header": (".gh-header", ".prc-PageHeader-PageHeader*"),
    "sidebar": (".discussion-sidebar-item",),
    "merge-box": (".merge-pr", ".MergeBox-module__mergePartialContainer*"),
    "thread": (
        ".js-resolvable-timeline-thread-container", ".InlineReviewThread-module__ReviewThreadContainer*",
    ),
    "item": (
        ".TimelineItem", ".discussion-item", ".timeline-comment-group", ".timeline-comment-wrapper",
        ".review-comment", ".commit", ".js-issue-row", ".CommitRow-module__ListItem_*",
        ".ReviewThreadComment-module__ReviewThreadContainer*", ".discussion-timeline-actions",
    ),
    # what people wrote
    "body": (".js-comment-body", ".comment-body", ".markdown-body"),
    "edit-form": ("form.js-comment-update",),
    "comment-menu": ("details-menu", ".timeline-comment-actions"),
    "check-name": ("a.SideNav-subItem", ".StatusCheckRow-module__titleHeader*", "strong.text-emphasized"),
    "title": (
        ".js-issue-title", ".markdown-title", ".title-link", ".check-page-commit-message",
        "h4.Title-module__heading*", "del", "ins",
    ),
    "diff-line": ("td.blob-code", "code.diff-text", "code.diff-text-cell"),
    "code": ("code",),
    "message": ("pre",),
    "label": (".IssueLabel", "a.label"),
    "branch": (".commit-ref", ".prc-BranchName*"),
    "tooltip": ("tool-tip", ".prc-TooltipV2-Tooltip*"),
    # diffs
    "file-header": (".file-header",),
    "file-name": ("h3.DiffFileHeader-module__file-name*",),
    "file-tree": ("file-tree",),
    "diff-toolbar": (".diffbar",),
    "diff-number": (".blob-num", ".diff-line-number", ".new-diff-line-number"),
    # GitHub's own words
    "time": ("relative-time", "time-ago", "local-time", "time"),
    "avatar": ("img",),
    "badge": (".State",),
    "counter": (".Counter",),
    "check-icon": (".checks-list-item-icon",),
    "suite": ("summary.checks-list-item",),
    "heading": (".status-heading", ".MergeBoxSectionHeader-module__MergeBoxSectionHeading*"),
    "link": ("a",),
}  # fmt: skip

# A "smart" string would keep its whole tree alive.
_xpath = partial(etree.XPath, smart_strings=False)

# Looked up inside an element that a group above has matched.
BY_ID = _xpath("//*[@id=$id]")
HOLDS_CONTENT = _xpath("boolean(.//relative-time | .//footer)")
HEAD_PARTS = _xpath("title | meta[@property='og:url' or @name='hostname']")
MARKDOWN_SOURCE = _xpath(".//clipboard-copy[@value][normalize-space()='Copy Markdown']/@value")
EDITED_SOURCE = _xpath(".//textarea[contains(@name, 'body')]")
MENU_COMMITS = _xpath(".//a[contains(@class, 'select-menu-item')][.//code]")
MENU_COMMIT_SUBJECT = _xpath("string(.//*[contains(@class, 'text-emphasized')])")
MENU_THREADS = _xpath(".//a[contains(@class, 'js-conversations-menu-item')]")
MENU_THREAD_AUTHOR = _xpath("substring-after(.//img/@alt, '@')")
MENU_THREAD_BADGE = _xpath("string(.//*[contains(@class, 'Label')])")
MENU_THREAD_TEXTS = _xpath(".//*[contains(@class, 'select-menu-item-text')]")  # comment, path
TOOLBAR_COMMITS = _xpath("string(.//*[contains(@class, 'select-menu-button')][contains(., 'Changes from')])")
TOOLBAR_DIFFSTAT = _xpath("string(.//*[contains(@class, 'diffstat')])")
TREE_PATHS = _xpath(".//*[@data-tree-entry-type='file']/*[@data-filterable-item-text]/text()")
FILE_DIFFSTAT = _xpath(
    ".//*[contains(@class, 'file-info')]/*[contains(@class, 'sr-only')]/text()"
    " | .//*[contains(@class, 'diffstat')]/@aria-label"
)
ICON_LABELS = _xpath(".//svg/@aria-label")
ROW_STATE = _xpath("string(.//*/@aria-label[contains(translate(., 'PR', 'pr'), ' pull request')])")
EMBEDDED_DATA = "react-app.embeddedData"
LIST_ROW_ID = "issue_"
CODE_CLASS = "blob-code-inner"
STYLED_MARKER_CLASS = "blob-code-marker"  # the line's + or - comes from a style sheet, and is not in its text
DIFF_MARKERS = {"blob-code-addition": "+", "blob-code-deletion": "-"}

# In the bytes, before they are parsed.
START_OF_CONTENT = b'id="start-of-content"'
FOOTER_TAG = b'<footer class="footer'
REMARK_ID = re.compile(rb'id="((?:issuecomment|pullrequestreview)-\d++)"')
SITE_MENU = re.compile(rb'<header class="[^"]{0,100}HeaderMktg')
ASSET_TAG = re.compile(rb'<(?:link [^<>"]*+"[^<>]*+>|script [^<>"]*+"[^<>]*+></script>)')
UNLABELLED_ICON = re.compile(
    rb'<svg (?:(?!aria-label)[\w:-]++="[^"]*+" ?)++>\s*+(?:<path [^<>]*+></path>)++\s*+</svg>'
)

# Inside a comment.
IN_A_COMMENT = {
    "js-suggested-changes-blob": "suggestion",
    "markdown-alert": "alert",
    "Box": "box",
    **dict.fromkeys(("email-fragment", "email-quoted-reply", "email-signature-reply"), "email"),
    **dict.fromkeys(("user-mention", "team-mention"), "mention"),
    **dict.fromkeys(("issue-link", "commit-link"), "reference"),
    **dict.fromkeys(
        ("zeroclipboard-container", "anchor", "handle", "sr-only", "email-hidden-toggle"), "control"
    ),
    **dict.fromkeys(("js-render-enrichment-loader", "data-footnote-backref"), "control"),
}
SUGGESTED_LINES = _xpath(".//td[contains(@class, 'blob-code-addition')]")
PERMALINK = _xpath("string(.//a/@href[contains(., '/blob/')][contains(., '#L')])")
LANGUAGE_CLASSES = ("highlight-source-", "highlight-text-")


def _compile() -> dict[str, list[tuple[int, str, frozenset[str], str]]]:
    """Selectors by their tag or first class: rank, tag, further classes, group."""
    index: dict[str, list[tuple[int, str, frozenset[str], str]]] = {}
    for rank, (group, selectors) in enumerate(SELECTORS.items()):
        for tag, *classes in (selector.split(".") for selector in selectors):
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
