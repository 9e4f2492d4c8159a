"""The fetching, completing and merging of the tabs of one pull request."""

from functools import partial
from itertools import combinations

from msgspec.structs import replace

from prscrape.errors import PrscrapeError
from prscrape.fetching.downloads import Download, Downloads, Result
from prscrape.fetching.needs import TABS, Needs
from prscrape.fetching.tab import FetchedTab, is_list, not_loaded, with_doubt
from prscrape.inputs.addresses import PullAddress
from prscrape.inputs.client import NotFound
from prscrape.inputs.dumps import InMemory
from prscrape.model import PageWarning, PullRequest
from prscrape.parts import PARTS, Path, Tab, paths_of
from prscrape.pipeline import parse
from prscrape.query.check_verdict import judge_checks
from prscrape.query.gaps import is_whole
from prscrape.query.merge import merge
from prscrape.query.names import same_commit

# The later input of a merge counts as the newer, and the Conversation tab's replies are the last to come.
_MERGE_ORDER = (None, "commits", "checks", "files", "conversation")
_HEAD_MOVED = PageWarning("head-moved", "the pull request got new commits while its tabs were fetched")


def whole_record(
    address: PullAddress, reply: InMemory, served: PullRequest, needs: Needs, downloads: Downloads
) -> PullRequest:
    """Fetch the other needed tabs, and return their record merged with that of the first tab.

    `reply` is the first tab and `served` its record. If the head commit changes between the requests, all
    tabs are fetched once more.
    """
    attempt = _FetchAttempt(address, reply, served, needs, downloads)
    if attempt.has_head_moved:
        try:
            reply = downloads.get(reply.source.url or address.root)
            served_again = _read_tab(reply, served.page.tab, served)
            attempt = _FetchAttempt(address, reply, served_again, needs, downloads)
        except PrscrapeError as error:
            attempt.record = with_doubt(attempt.record, (), not_loaded("the pull request again", str(error)))
    if attempt.has_head_moved:
        of_the_head = paths_of(*(part for part in PARTS if part.follows_the_head))
        outdated = [path for path in of_the_head if path not in attempt.record.page.missing]
        return with_doubt(attempt.record, outdated, _HEAD_MOVED)
    return attempt.record


class _FetchAttempt:
    """One attempt to fetch and merge all needed tabs. The constructor does the work and sets `record`."""

    def __init__(
        self, address: PullAddress, reply: InMemory, served: PullRequest, needs: Needs, downloads: Downloads
    ) -> None:
        self._address, self._first, self._needs, self._downloads = address, served, needs, downloads
        self._asked = {served.page.tab}
        self._failures: dict[Tab, PrscrapeError] = {}
        self._loading: dict[Tab | None, FetchedTab] = {}
        self._records: dict[Tab | None, PullRequest] = {}

        self._request(needs.tabs(served.page.tab or address.tab))
        self._loading[served.page.tab] = FetchedTab(reply, served, needs, downloads)
        self.record = self._merged()
        if self._request([tab for tab in TABS if self._lacks(needs.paths_from(tab))]):
            self.record = self._merged()  # such as for the counters that the named tab turned out to lack
        for tab in TABS:
            if tab in self._failures:
                self._note_failure(tab, self._failures[tab])

    @property
    def has_head_moved(self) -> bool:
        """Whether the tabs disagree on the head commit or on the number of commits."""
        records = [self._first, *self._records.values()]
        heads = [oid for pr in records if (oid := pr.head_ref_oid or pr.page.checks_commit)]
        counts = {pr.commit_count for pr in records if is_whole(pr.page, "commitCount")}
        return len(counts) > 1 or not all(same_commit(*pair) for pair in combinations(heads, 2))

    def _note_failure(self, tab: Tab, error: PrscrapeError) -> None:
        """Warn that a tab failed to load, and mark the lists that it should have given as partial.

        If the server has no such tab at all, a list that another tab shows in full stays whole.
        """
        lists = [path for path in self._needs.paths_from(tab) if is_list(self.record, path)]
        if isinstance(error, NotFound):
            lists = [path for path in lists if self._lacks([path])]
        self.record = with_doubt(self.record, lists, not_loaded(f"the {tab.capitalize()} tab", str(error)))

    def _lacks(self, paths: list[Path]) -> bool:
        return not all(is_whole(self.record.page, path) for path in paths)

    def _request(self, tabs: list[Tab]) -> bool:
        """Start to download the tabs that were not requested yet. Return whether there were any."""
        new = [tab for tab in TABS if tab in tabs and tab not in self._asked]
        for tab in new:
            self._asked.add(tab)
            self._downloads.start(Download(self._address.of_tab(tab), partial(self._receive, tab)))
        return bool(new)

    def _receive(self, tab: Tab, result: Result) -> None:
        """Read a downloaded tab and start to complete it, or note its failure."""
        try:
            if isinstance(result, PrscrapeError):
                raise result
            served = _read_tab(result, tab, self._first)
            self._loading[tab] = FetchedTab(result, served, self._needs, self._downloads)
        except PrscrapeError as error:
            self._failures[tab] = error

    def _merged(self) -> PullRequest:
        """Wait for all downloads, and return the merged record of the tabs."""
        self._downloads.finish()
        self._records |= {tab: page.record() for tab, page in self._loading.items()}
        self._loading.clear()
        record = merge([self._records[tab] for tab in _MERGE_ORDER if tab in self._records], as_one=True)[0]
        if "checks" in self._records:
            record = _with_the_worse_checks(record, self._records["checks"])
        # One tab may have shown what another warns of, such as the comments of a folded thread.
        warnings = [
            warning
            for warning in record.page.warnings
            if warning.code != "unloaded-threads" or not is_whole(record.page, "reviewThreads.comments")
        ]
        return replace(record, page=replace(record.page, warnings=warnings))


def _with_the_worse_checks(record: PullRequest, checks_tab: PullRequest) -> PullRequest:
    """Let a failed or running check on the Checks tab overrule a pass in the merged record.

    The tabs are fetched at about the same time, so neither is known to be the newer.
    """
    merged, on_the_tab = (judge_checks(each, no_statuses=True).result for each in (record, checks_tab))
    if merged != "pass" or on_the_tab not in ("fail", "pending"):
        return record
    worse = merge([record, checks_tab], as_one=True)[0]
    return replace(record, status_check_rollup=worse.status_check_rollup, checks_state=worse.checks_state)


def _read_tab(reply: InMemory, tab: Tab | None, first: PullRequest) -> PullRequest:
    """Parse a reply. Raise `PrscrapeError` unless it is the expected tab of the same pull request."""
    record = parse(reply.load())
    if len(merge([first, record], as_one=True)) > 1:
        raise PrscrapeError("the reply is not known to be of the same pull request")
    if record.page.tab != tab or record.page.format != "html":
        raise PrscrapeError("the reply is another page of the pull request")
    return record
