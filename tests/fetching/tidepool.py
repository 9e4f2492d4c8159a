"""The four tabs of the samples' pull request, with nothing left out and nothing in the way of a merge."""

import re
from pathlib import Path

from cutting import Cutter, spans

SAMPLES = Path(__file__).parents[2] / "samples"
PULL = "/quillworks/tidepool/pull/412"
HEAD = "f3ea3f820e3a98a1e24d1e4c93bc8718c94ab15f"
STATUSES = f"/quillworks/tidepool/commit/{HEAD}/status-details?popover=true"
CHECK_RUNS = (
    "CI / lint (pull_request)",
    "CI / test (ubuntu-latest, 3.13) (pull_request)",
    "CI / test (windows-latest, 3.13) (pull_request)",
    "CI / publish (pull_request)",
    "Benchmarks / throughput (pull_request)",
    "covermeter/patch",
)
ICONS = {"successful": "check", "failing": "x", "pending": "dot-fill"}


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def resolved(page):
    return page.replace('data-resolved="false"', 'data-resolved="true"')


def status_list(preview="successful"):
    """Six check runs that passed, and one commit status."""
    rows = [(name, "check", "Successful in 9s") for name in CHECK_RUNS]
    rows.append(("docs/preview", ICONS[preview], "— The preview"))
    return (
        '<div class="branch-action-item"><div><h3 class="status-heading">Checks</h3>'
        f'<span class="status-meta">1 {preview} and 6 successful checks</span></div>'
        '<div class="merge-status-list">'
        + "".join(
            f'<div class="merge-status-item"><div><svg class="octicon octicon-{icon}"></svg></div>'
            f'<div><strong class="text-emphasized">{name}</strong> {words}</div></div>'
            for name, icon, words in rows
        )
        + "</div></div>"
    )


def before_the_head(page, markup):
    commit = f'<div><code><a href="{PULL}/commits/{HEAD}"'
    return page.replace(commit, markup + commit)


def conversation(more_threads=0):
    """Its one folded thread becomes so many copies of the first, and one more."""
    page = resolved(sample("react-conversation.html"))
    (start, end), (_, end_of_folded), _ = spans(page, "<turbo-frame id=.review-thread")
    copies = (
        page[start:end].replace("2471100583", f"{2471200000 + n}").replace("3602881190", f"{3602890000 + n}")
        for n in range(1 + more_threads)
    )
    page = (
        page[:end]
        + "".join(copy.replace("Double", f"{n}: Double") for n, copy in enumerate(copies))
        + page[end_of_folded:]
    )
    check = '"><svg class="octicon octicon-check">'
    return page.replace(f"TimelineItem-badge{check}", f"TimelineItem-badge color-bg-success-emphasis{check}")


def checks():
    page = sample("classic-checks.html").replace('muted">failed <', 'muted">succeeded <')
    return re.sub(r"This job (?:failed|was skipped|is in progress)", "This job succeeded", page)


def files():
    page = resolved(sample("classic-files.html"))
    lines = "".join(
        f'<tr><td data-line-number="{number}" class="blob-num"></td><td class="blob-code blob-code-addition">'
        '<span class="blob-code-inner blob-code-marker" data-code-marker="+">'
        f"    <span>step({number})</span></span></td></tr>"
        for number in range(1, 7)
    )
    third = (
        '<div class="file js-file js-details-container">'
        '<div class="file-header" data-path="tests/test_upload.py">'
        '<div class="file-info"><span class="sr-only">6 changes: 6 additions &amp; 0 deletions</span></div>'
        "</div>"
        '<div class="js-file-content"><div class="data highlight"><table class="diff-table">'
        f'<tr><td class="blob-code blob-code-hunk">@@ -0,0 +1,6 @@</td></tr>{lines}</table></div></div></div>'
    )
    loader = r'(?s)</div>\s*<div class="js-diff-progressive-container"><include-.*?</include-fragment>'
    return re.sub(loader, third, page)


def whole_tabs(more_threads=0):
    pop_up = f'<details class="commit-build-statuses"><summary></summary><div>{status_list()}</div></details>'
    return {
        f"{PULL}/commits": sample("react-commits.html"),
        f"{PULL}/checks": checks(),
        f"{PULL}/files": files(),
        PULL: before_the_head(conversation(more_threads), pop_up),
    }


def served_tabs(more_threads=0):
    """The tabs with their parts cut out, and those parts."""
    cutter = Cutter(PULL)
    return {path: cutter.everything(page) for path, page in whole_tabs(more_threads).items()} | cutter.replies
