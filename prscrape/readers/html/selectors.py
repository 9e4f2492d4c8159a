"""The table that maps each element of GitHub's markup to the function that reads it.

A selector is `tag`, `.class`, `tag.class.class`, `tag[attribute]` or `tag[attribute=value]`. The first one
that matches an element wins. Prefer an id, a test id or `data-component` to the class of a React component.

A class that ends in `*` matches by prefix, since React's class names end in a hash. Written without its
module, `.mergePartialContainer*` also matches `MergeBox-module__mergePartialContainer--x1Y2z`. The module is
written only where the rest is too common a word.

In a row's example, `<X>` stands for an element that one of its selectors matches. A test reads the example
once for each selector, and compares the lines with `gives`: `role: text`, then any other attributes.
"""

from collections.abc import Callable
from typing import NamedTuple

from prscrape.readers.html import (
    bylines,
    check_markup,
    commits,
    diffs,
    elements,
    header,
    list_markup,
    overview,
    sidebar,
    threads,
)
from prscrape.readers.html.tree import Element
from prscrape.readers.html.writer import Writer

# A function that adds an element's lines, and returns True if the walk should also read its content.
Reader = Callable[[Writer, Element], bool | None]


class Row(NamedTuple):
    """A group of selectors, the function that reads their elements, and an example with its result."""

    read: Reader
    selectors: str  # separated by spaces
    example: str
    gives: str


def _react_row(out: Writer, element: Element) -> bool:
    """Read a row as a check, or else as a pull request, since React uses one component for both."""
    return check_markup.react_row(out, element) and list_markup.react_row(out, element)


_MENU = "<X>Copy link</X>"
_THREAD = '<div class="js-resolvable-timeline-thread-container">'
_TIME = '<relative-time datetime="2025-03-04T09:00:00Z">Mar 4</relative-time>'

ROWS = (
    Row(elements.load_more, "form.ajax-pagination-form",
        "<X>14 hidden items</X>", "14 hidden items | load_more_count=1"),
    Row(elements.load_more, ".js-timeline-progressive-loader", "<X>Loading</X>", "load_more_count=1"),

    # Elements that `trim.py` removes before the parse, if it can find them in the bytes
    # The site around the page
    Row(elements.cut,
        "header.HeaderMktg header.header-logged-out qbsearch-input .AppHeader-globalBar-end .AppHeader-search"
        " .UnderlineNav-actions .js-stale-session-flash command-palette", _MENU, ""),
    # Dialogs and templates
    Row(elements.cut,
        "template style select dialog dialog-helper details-dialog modal-dialog get-repo"
        " .commit-ref-dropdown .gh-header-actions .gh-header-edit details-menu.SelectMenu", _MENU, ""),
    # Forms around comments
    Row(elements.cut,
        "reactions-menu markdown-toolbar .js-minimize-comment .js-inline-comment-form-container"
        " .review-thread-reply form.js-new-comment-form .js-suggested-change-form-container"
        " include-fragment.previewable-comment-form", _MENU, ""),

    Row(commits.status, ".commit-build-statuses .commit-ci-status batch-deferred-content",
        '<X><p class="commit-build-statuses"><svg class="octicon octicon-x"></svg></p></X>'
        "<code>4be1c09</code>",
        "4be1c09 | commit_checks={'4be1c09': 'failure'}"),

    # Elements that the walk skips. Another row's function may still read them.
    Row(elements.skip, "svg link input noscript iframe thead check-steps", _MENU, ""),
    # The site around the page
    Row(elements.skip,
        ".site-header .header-logged-out .ajax-error-message .server-stats cookie-consent-link"
        " .js-hovercard-content .unstarred", _MENU, ""),
    # Menus, buttons and placeholders
    Row(elements.skip,
        "action-menu .select-menu-modal .js-menu-content .SelectMenu .dropdown-menu details.dropdown"
        " .js-new-label-modal-form .facebox-header .prc-PageHeader-Actions* button.Button--iconOnly"
        " .Popover .file-actions td.blob-code-empty"
        " .js-reviewed-toggle .stale-files-tab tracked-issues-progress",
        _MENU, ""),
    Row(elements.skip, "div[data-testid=diff-comparison-viewer-sticky-header-bar]", _MENU, ""),
    # Around comments and commits
    Row(elements.skip,
        ".js-comment-edit-history .minimized-comment.d-none .unminimized-comment.d-none"
        " .js-add-reaction-container .add-reaction-popover .TimelineItem-avatar .timeline-comment-avatar"
        " span.commit-author td.commit-author .commit-sig-status .signed-commit-badge"
        " .signed-commit-popover .dropdown-signed-commit", _MENU, ""),
    Row(elements.fragment, "include-fragment", '<X>Loading</X><X src="/tabs">Commits</X>', "Commits"),

    # The document
    Row(elements.metadata, "head", "<X><title>Trim names</title><object>No</object></X>",
        "title='Trim names'"),
    Row(elements.page_title, "title", "<X>Trim names</X>", "title='Trim names'"),
    Row(elements.meta, "meta", '<X name="hostname" content="git.example">', "host='git.example'"),
    Row(elements.script, "script",
        '<p><X data-target="react-app.embeddedData">{"payload": {"pullRequest": {"number": 12}}}</X></p>',
        "embedded=(number=12)"),
    Row(elements.react_app, "react-app",
        '<X initial-path="/acorn/shelf/pulls">Open</X>', "Open | addresses=['/acorn/shelf/pulls']"),
    Row(elements.footer, "footer .footer .site-footer", "<X>© GitHub, Inc.</X>", ""),

    # Regions and items
    Row(elements.tab, ".pull-request-tab-content .tab-content",
        '<X>Commits</X><div class="is-visible">Conversation</div>', "Conversation"),
    Row(header.region,
        ".gh-header .prc-PageHeader-PageHeader* header[data-component=SplitPageLayout.Header]",
        "<X>#12</X>4", "#12 region='header' | 4"),
    Row(header.tab_bar, "nav",
        '<div class="gh-header"><X><a href="/pull/1">Talk</a><a href="/pull/1/commits">Log</a>'
        '<a href="/pull/1/files" aria-current="page">Diff <span class="Counter">2</span></a></X></div>',
        "Talk region='header' href='/pull/1' marks=(name='conversation' counter='' is_current=False)"
        " | Log region='header' href='/pull/1/commits' marks=(name='commits' counter='' is_current=False)"
        " | Diff region='header' href='/pull/1/files' marks=(name='files' counter='2' is_current=True)"),
    Row(sidebar.section, ".discussion-sidebar-item section[data-overview-sidebar-item]",
        '<X><form action="/acorn/shelf/issues/1/assignees">Owners</form></X>',
        "item: region='sidebar' marks=(name='assignees') | Owners region='sidebar'"),
    Row(sidebar.values, ".js-issue-labels .js-issue-assignees .labels",
        '<div class="discussion-sidebar-item" id="labels"><X>None</X></div>',
        "item: region='sidebar' marks=(name='labels') | placeholder: None region='sidebar'"),
    Row(sidebar.placeholder, ".emptyState*",
        '<div class="discussion-sidebar-item"><X>None</X></div>',
        "item: region='sidebar' | placeholder: None region='sidebar'"),
    Row(elements.merge_box, ".merge-pr .mergePartialContainer* div[data-testid=mergebox-partial]",
        "<X>Merge info</X>", "Merge info region='merge-box'"),
    Row(threads.thread, ".js-resolvable-timeline-thread-container .outdated-comment.file",
        '<X data-resolved="true">Outdated</X>', "thread: is_resolved=True | Outdated"),
    Row(threads.react_container, ".ReviewThreadContainer*", "<X><h2>On <b>R7</b></h2></X>",
        "thread: marks=(end=(number=7 side='RIGHT')) | On | R7"),
    Row(threads.first_line, ".js-multi-line-preview-start", f"{_THREAD}<X>-3</X></div>",
        "thread: marks=(start=(number=3 side='LEFT')) | -3"),
    Row(threads.last_line, ".js-multi-line-preview-end", f"{_THREAD}<X>+5</X></div>",
        "thread: marks=(end=(number=5 side='RIGHT')) | +5"),
    Row(commits.row, ".commit",
        '<X><div class="commit-desc"><pre>They ran over.</pre></div><code>4be1c09</code></X>',
        "item: | 4be1c09 | message: They ran over."),
    Row(elements.item,
        ".TimelineItem .discussion-item .timeline-comment-group .timeline-comment-wrapper .review-comment"
        " .js-commits-list-item .CommitRow-module__ListItem_* li[data-testid=commit-row-item]"
        " .discussion-timeline-actions",
        f'<X id="event-7">{_TIME}</X>',
        "item: | time: Mar 4 href='#event-7' timestamp='2025-03-04T09:00:00Z'"),
    Row(list_markup.classic_row, ".js-issue-row",
        '<X><i aria-label="Draft Pull Request"></i><a aria-label="5 comments">5</a>'
        '<p class="commit-build-statuses"><svg class="octicon octicon-x"></svg></p></X>',
        "item: marks=(state='draft' checks='failure' comment_count=5 ends_the_page=True) | 5"),
    Row(list_markup.blank_slate, ".blankslate-container", "<X>No results</X>", "is_blank=True"),
    Row(_react_row, "li[aria-label] .listItem__*",
        '<X><h3><a href="/pull/7">Trim</a></h3><svg></svg></X>',
        "item: marks=(ends_the_page=True) | title: Trim href='/pull/7'"
        " | #7 marks=(number=7 author='' is_app=False verb='')"),
    Row(elements.review_mark, ".TimelineItem-badge",
        '<X aria-label="Only reviews by reviewers with write access count">'
        '<svg class="octicon octicon-check"></svg></X><a href="#pullrequestreview-7"><time>now</time></a>',
        "time: now href='#pullrequestreview-7' | can_push={'pullrequestreview-7': False}"),
    Row(elements.item_icon, ".discussion-item-icon",
        '<X><svg class="octicon octicon-eye"></svg></X><a class="author">bo</a>',
        "author: bo marks=(anchor='' icon='eye')"),

    # Bylines
    Row(bylines.author, "a.author a[data-testid=avatar-link]",
        '<div class="TimelineItem" id="issuecomment-7"><X href="/bo">bo</X></div>',
        "item: | author: bo href='/bo' marks=(anchor='issuecomment-7')"),
    Row(bylines.react_byline, "div[data-testid=comment-header]",
        '<div id="r7"><X><h3>bo commented</h3><a data-testid="avatar-link">bo</a></X></div>',
        "item: | author: bo marks=(anchor='r7')"),
    Row(bylines.badge,
        "span[data-testid=comment-author-association] span[data-testid=comment-subject-author]",
        "<X>Member</X>", "badge: Member"),

    # Overview
    Row(overview.side_panel, ".prc-PageLayout-Sidebar-*",
        '<X><div><p id="docked-side-panel-content">Timeline</p></div></X><X>Files</X>', "Files"),
    Row(overview.merged_card, "li[data-item-id=merged]",
        '<X><a href="/bo">bo</a> merged in <a href="/a/b/commit/4be1c09">4be1c09</a></X>',
        "merge=(merger='bo' href='/bo' oid='4be1c09' timestamp='')"),
    Row(overview.description, "section[aria-label=Description] section[data-hpc]",
        '<X><p class="markdown-body">Why</p></X><section><h2 id="overview-comments"></h2></section>',
        "item: region='overview' marks=(anchor='issue-') | body: Why region='overview' | has_events=False"
        " | is_filtered=True"),
    Row(overview.comments, "h2[id=overview-comments]", "<X>Comments</X>",
        "has_events=False | is_filtered=True"),
    Row(overview.item, "div[data-testid=timeline-item]", "<X>Edited</X>",
        "item: region='overview' | Edited region='overview'"),
    Row(overview.review_without_summary, "div[data-testid=review-thread-focus-target]",
        '<X id="pullrequestreview-7" aria-label="Review comment by bo"></X>',
        "item: marks=(anchor='pullrequestreview-7' name='bo')"),
    Row(overview.article, "article",
        '<h2 id="overview-comments"></h2>'
        '<X><div><h2><a href="#r7">a.py</a><span>Line 9</span></h2></div></X>',
        "thread: region='overview' is_resolved=False marks=(end=(number=9 side=None))"
        " | path: a.py region='overview' href='#r7' | has_events=False | is_filtered=True"),
    Row(overview.commit_row, "div[data-testid=timeline-commit-row]",
        '<X><a href="/changes/4">Trim</a><a href="/changes/4">4be1c09</a></X>',
        "item: region='overview' | title: Trim region='overview' href='/changes/4'"
        " | commit: 4be1c09 region='overview' href='/changes/4'"),
    Row(overview.editor, "fieldset[aria-disabled]",
        '<div class="review-comment" id="r7">bo<X>Write<textarea>Why?</textarea></X></div>',
        "item: | bo | body: Why?"),
    Row(overview.reaction, "button[role=switch]",
        '<X><b>👍</b><span><span class="sr-only">React with 👍</span>2</span></X>', "👍 | 2"),

    # What people wrote
    Row(bylines.react_partial, "react-partial",
        '<X partial-name="automated-review-comment"><script data-target="react-partial.embeddedData">'
        '{"props": {"comment": {"databaseId": 7, "body": "Why 80?"}}}</script></X>',
        "item: marks=(anchor='discussion_r7' name='Copilot[bot]') | body: Why 80?"),
    Row(elements.body, ".js-comment-body .comment-body .markdown-body",
        "<X><p>Why <b>80</b>?</p></X>", "body: Why **80**?"),
    Row(elements.edit_form, "form.js-comment-update",
        '<X><textarea name="issue[body]">Why __80__?</textarea>Cancel</X>', "body: Why __80__?"),
    Row(elements.comment_menu, "details-menu .timeline-comment-actions",
        '<X><clipboard-copy value="_So_">Copy Markdown</clipboard-copy></X><p class="comment-body">So</p>',
        "body: _So_"),
    Row(check_markup.name, "a.SideNav-subItem .titleHeader* strong.text-emphasized",
        "<X>lint</X>", "name: lint"),
    Row(elements.title,
        ".js-issue-title .markdown-title .title-link .check-page-commit-message"
        " a.link-gray-dark.f4 a.js-navigation-open a.message del ins",
        "<X>Trim <code>name</code></X>", "title: Trim `name`"),
    Row(commits.react_subject, "h4.heading__* h4.Title-module__heading*",
        '<X><a href="/pull/1/commits/4be1c09">Trim</a></X><X>Labels</X>',
        "title: Trim href='/pull/1/commits/4be1c09' | Labels"),
    Row(diffs.sign, "td.blob-code-marker-cell",
        '<X data-code-marker="+"></X><td class="blob-code blob-code-addition">trim()</td>', "code: +trim()"),
    Row(diffs.line, "td.blob-code", "<X>+  trim()</X>", "code: +  trim()"),
    Row(diffs.react_line, "code.diff-text code.diff-text-cell", "<X><div>trim()</div></X>", "code:  trim()"),
    Row(commits.code, "code",
        '<X><a title="Trim">Trim</a></X><X><a href="/c">4be1c09</a></X>',
        "title: Trim title='Trim' | 4be1c09 href='/c'"),
    Row(elements.message, "pre", "<X>They ran over.</X>", "message: They ran over."),
    Row(elements.label, ".IssueLabel a.label",
        '<X data-name="bug" style="background-color: #D73A4A">bug Broken</X>', "label: bug color='d73a4a'"),
    Row(header.branch, ".commit-ref .prc-BranchName* a[data-component=BranchName]",
        "<X><span>ada</span> : <span>trim</span></X>", "ada:trim"),
    Row(sidebar.reviewer_status, ".reviewers-status-icon",
        '<X aria-label="Awaiting requested review from bo"></X>',
        "tooltip: Awaiting requested review from bo"),
    Row(sidebar.labelled_icon, "span[role=img]",
        '<div class="discussion-sidebar-item"><X aria-label="Awaiting requested review from bo"></X></div>',
        "item: region='sidebar' | tooltip: Awaiting requested review from bo region='sidebar'"),
    Row(elements.tooltip, "tool-tip .prc-TooltipV2-Tooltip* span[data-component=Tooltip]",
        '<X>Copy</X><div class="gh-header"><X>acorn/shelf:main</X></div>',
        "acorn/shelf:main region='header'"),

    # Diffs
    Row(diffs.file_header, ".file-header", '<X data-path="src/trim.py">Viewed</X>',
        "file: src/trim.py marks=()"),
    Row(diffs.file_name, "h3.file-name*",
        "<X><code>cut.py → trim.py</code></X>", "file: trim.py marks=(previous_path='cut.py')"),
    Row(diffs.file_tree, "file-tree",
        '<X><li data-tree-entry-type="file"><span data-filterable-item-text>a.py</span></li></X>',
        "tree_paths={'a.py': None}"),
    Row(diffs.react_file_tree, ".PullRequestFileTree-module__sidebar* .PRIVATE_TreeView-item",
        '<X><li role="treeitem" id="a.py"><svg class="octicon octicon-file-added"></svg></li></X>',
        "tree_paths={'a.py': 'ADDED'}"),
    Row(diffs.toolbar, ".diffbar",
        '<X><a class="select-menu-item"><code>4be1c09</code><b class="text-emphasized">Trim</b></a></X>',
        "message: Trim | 4be1c09"),
    Row(diffs.react_toolbar, "section.toolbar__* .PullRequestFilesToolbar-module__toolbar*",
        '<X><button id="changes-selector-button">2 commits</button></X>', "shows_some_commits=True"),
    Row(diffs.commit_picker, "button[id=changes-selector-button]", "<X>All commits</X>", ""),
    Row(diffs.comment_cell, "td.line-comments",
        '<b class="file-header" data-path="a.py"></b><table><tr><td data-line-number="7"></td></tr>'
        "<tr><X><time>now</time></X></tr></table>",
        "file: a.py marks=() | time: now href='#' number_in_file=7"),
    Row(diffs.line_number, ".blob-num .diff-line-number .new-diff-line-number",
        '<X data-line-number="7">7</X><code class="diff-text">+a</code>', "code: +a number_in_file=7"),

    # GitHub's own words
    Row(elements.time, "relative-time time-ago local-time time",
        '<a href="#issuecomment-7"><X datetime="2025-03-04">Mar 4</X></a>',
        "time: Mar 4 href='#issuecomment-7' timestamp='2025-03-04'"),
    Row(elements.avatar, "img", '<X alt="@ada"><X alt="Ada Lindqvist">', "avatar: @ada"),
    Row(header.state, ".State .state .prc-StateLabel-StateLabel* span[data-component=StateLabel]",
        '<div class="gh-header"><X data-status="pullClosed" reviewable_state="ready">Shut</X></div>',
        "Shut region='header' marks=(name='Closed') | is_draft=False"),
    Row(elements.counter, ".Counter", '<X title="1,342">1.3k</X>', "1,342"),
    Row(check_markup.icon, ".checks-list-item-icon",
        '<X><svg aria-label="This job failed"></svg></X>', "This job failed"),
    Row(check_markup.suite, "summary.checks-list-item",
        "<X><b>CI</b><i>on: push</i> 14</X>", "suite: CI | on: push"),
    Row(check_markup.row, ".merge-status-item .build-status-item .Box-row",
        '<div class="merge-pr"><X><svg class="octicon octicon-x"></svg><strong>lint</strong> No</X></div>',
        "check: lint No region='merge-box' marks=(name='lint' status='No' icon='failure')"),
    Row(check_markup.status_card, "section[data-testid=mini-status]",
        '<X><i aria-label="0 of 1 checks successful or skipped. 1 pending check"></i></X>',
        "heading: 0 of 1 checks successful or skipped. region='merge-box'"
        " | 1 pending check region='merge-box'"),
    Row(elements.heading, ".status-heading .MergeBoxSectionHeading*",
        "<X>Changes approved</X>", "heading: Changes approved"),
    Row(bylines.minimized_notice, "summary",
        '<details><X><h3 class="timeline-comment-header-text">Hidden as spam.</h3></X></details>',
        "minimized: Hidden as spam. marks=(is_loaded=False)"),
    Row(threads.label, "span.Label", f'{_THREAD}<a href="#diff-0">a.py</a><X title="Label: Outdated">Old</X>',
        "thread: marks=(is_outdated=True) | path: a.py href='#diff-0' | Old"),
    Row(elements.link, "a", '<X href="/acorn/shelf/labels/bug">bug</X>',
        "label: bug href='/acorn/shelf/labels/bug'"),
)  # fmt: skip
