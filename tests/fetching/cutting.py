"""Cuts parts out of a whole page, and leaves the placeholders that GitHub leaves. It works on the text."""

import re
from html import escape

SPINNER = '<span class="sr-only">Loading</span>'
_ITEM = r'<div [^>]*?class="js-timeline-item[ "]'
_THREAD = r"<(?:details|review-thread-collapsible) [^>]*?js-resolvable-timeline-thread-container[^>]*>"
_THREAD_FRAME = r'<turbo-frame id="review-thread-or-comment-id-'
_FILE = r'<(?:copilot-diff-entry |div [^>]*?class="file js-file )'
_DIFF = r'<div class="data highlight'
_LINKS = r"(?s)may close these issues\.\s*</p>(.*?)</form>"
_STATUSES = r'(?s)<div class="branch-action-item[^>]*>(?=.{0,999}?merge-status-list)'


def spans(text, opening):
    """The start and end of each outermost element whose start tag matches."""
    found, end = [], 0
    for start in (tag.start() for tag in re.finditer(opening, text)):
        if start >= end:
            name, depth = re.match(r"<([\w-]+)", text[start : start + 99])[1], 0
            for tag in re.compile(rf"<(/?){name}(?=[\s>])[^>]*>").finditer(text, start):
                depth += -1 if tag[1] else 1
                if not depth:
                    found.append((start, end := tag.end()))
                    break
    return found


def runs(text, opening):
    """Those elements, in groups of neighbours."""
    groups = []
    for start, end in spans(text, opening):
        if not groups or re.sub(r"(?s)<!--.*?-->", "", text[groups[-1][-1][1] : start]).strip():
            groups.append([])
        groups[-1].append((start, end))
    return groups


def form(address, words):
    return (
        f'<form class="ajax-pagination-form js-ajax-pagination" action="{escape(address)}" method="get">'
        f'<div class="Box"><button>{words}</button> <button>Load more…</button></div></form>'
    )


def fragment(attributes=""):
    return f"<include-fragment {attributes}>{SPINNER}</include-fragment>"


class Cutter:
    """`replies` collects what was cut out, by address."""

    def __init__(self, pull="/o/r/pull/1"):
        self.pull, self.repository, self.replies = pull, pull.partition("/pull/")[0], {}

    def everything(self, page):
        page = self.hidden_threads(self.folded_threads(self.linked_issues(self.statuses(page))))
        return self.further_files(self.diffs(self.hidden_items(page)))

    def hidden_items(self, page):
        def button(address, count):
            return form(address, f"{count} hidden items")

        return self._chains(page, _ITEM, f"{self.pull}/timeline_more_items?after_cursor=%d&n=1", button)

    def hidden_threads(self, page):
        def button(address, count):
            return form(address, f"{count} hidden conversations")

        return self._chains(page, _THREAD_FRAME, f"{self.pull}/reviews/1/more_threads?after=%d", button)

    def further_files(self, page):
        def loader(address, _):
            return fragment(f'src="{escape(address)}" class="js-diff-progressive-loader"')

        return self._chains(page, _FILE, f"{self.repository}/diffs?start_entry=%d&w=false", loader)

    def folded_threads(self, page):
        for start, end in reversed(spans(page, _THREAD)):
            thread = page[start:end]
            is_classic = thread.startswith("<details")
            body = r"(?s)</summary>(.*)</details>" if is_classic else r'(?s)\.body"[^>]*>(.*)</div>'
            inside = re.search(body, thread)
            if "data-deferred" in thread.partition(">")[0] or "/files" not in thread or not inside:
                continue
            address = self._serve(f"{self.pull}/threads/%d?rendering_on_files_tab=false", inside[1])
            ids = ",".join(re.findall(r'id="discussion_r(\d+)"', inside[1]))
            name = "data-deferred-details-content-url" if is_classic else "data-deferred-content-url"
            thread = thread[: inside.start(1)] + fragment() + thread[inside.end(1) :]
            thread = thread.replace(" ", f' {name}="{address}" data-hidden-comment-ids="{ids}" ', 1)
            page = page[:start] + thread + page[end:]
        return page

    def diffs(self, page):
        for start, end in reversed(spans(page, _DIFF)[::2]):
            address = self._serve(f"{self.repository}/diffs/%d?w=false", page[start:end])
            loader = fragment(f'data-fragment-url="{address}" class="js-diff-entry-loader"')
            page = f'{page[:start]}<div class="js-diff-load-container">{loader}</div>{page[end:]}'
        return page

    def linked_issues(self, page):
        links = re.search(_LINKS, page)
        if not links or "<include-fragment" in links[1]:
            return page
        address = self._serve(f"{self.pull}/partials/links?n=%d", links[1])
        return page[: links.start(1)] + fragment(f'src="{address}"') + page[links.end(1) :]

    def statuses(self, page):
        for start, end in reversed(spans(page, _STATUSES)):
            details = page.rfind('<details class="commit-build-statuses', 0, start)
            if details < 0 or "</details>" in page[details:start]:
                continue
            oid = re.compile(r"/commits/([0-9a-f]{40})").search(page, end)[1]
            address = f"{self.repository}/commit/{oid}/status-details?popover=true"
            self.replies[address] = page[start:end]
            opening = page[details:start].replace(" ", f' data-deferred-details-content-url="{address}" ', 1)
            page = page[:details] + opening + fragment() + page[end:]
        return page

    def _serve(self, pattern, reply):
        address = pattern % len(self.replies)
        self.replies[address] = reply
        return address

    def _chains(self, page, opening, pattern, placeholder):
        """Of each run the first element stays. The others come in two steps, if they are two or more."""
        for _, *hidden in (run for run in reversed(runs(page, opening)) if len(run) > 1):
            half, following, count = len(hidden) // 2, "", 0
            for step in filter(None, (hidden[half:], hidden[:half])):
                count += len(step)
                address = self._serve(pattern, page[step[0][0] : step[-1][1]] + following)
                following = placeholder(address, count)
            page = page[: hidden[0][0]] + following + page[hidden[-1][1] :]
        return page
