"""Where requests go, and how many."""

import json

import pytest
from cutting import form, fragment
from loopback import Reply
from tidepool import PULL, conversation, served_tabs

import prscrape


def test_connections_are_reused_and_at_most_four(site):
    site.replies, site.latency = served_tabs(more_threads=20), 0.02
    assert prscrape.fetch(site.pull).page.partial == []
    assert len(site.paths) > 30
    assert 1 < site.most_at_once <= len(site.connections) <= 4


def test_requests_carry_no_credentials(site):
    site.replies[PULL] = Reply(site.replies[PULL], headers={"Set-Cookie": "session=1"})
    record = prscrape.fetch(site.pull.replace("://", "://me:secret@"))
    assert "secret" not in json.dumps(record.to_dict())
    assert not any("Cookie" in headers or "Authorization" in headers for _, headers in site.requests)
    as_fragments = {path for path, headers in site.requests if "X-Requested-With" in headers}
    assert as_fragments == {path for path in site.replies if "?" in path}


@pytest.mark.parametrize("attribute", ["action", "src", "data-deferred-content-url", "data-fragment-url"])
@pytest.mark.parametrize("scheme", ["http:", ""])
def test_another_server_in_a_form_or_a_fragment(site, other_site, attribute, scheme):
    other = scheme + other_site.url.removeprefix("http:")
    site.replies = {
        path: text.replace(f' {attribute}="/quill', f' {attribute}="{other}/quill')
        for path, text in site.replies.items()
    }
    record = prscrape.fetch(site.pull)
    assert (other_site.requests, bool(record.page.partial)) == ([], True)
    assert any("another site" in warning.message for warning in record.page.warnings)


def test_another_server_in_a_redirect(site, other_site):
    away = Reply(status=302, headers={"Location": other_site.url + "/x"})
    site.replies |= {path: away for path in site.replies if "/threads/" in path or path.endswith("/files")}
    assert {"files", "reviewThreads.comments"} <= set(prscrape.fetch(site.pull).page.partial)
    assert other_site.requests == []


@pytest.mark.parametrize("words", ["All changed lines are tested.</p>", "Double it each time.</p>"])
def test_addresses_in_what_people_wrote(site, other_site, words):
    written = "".join(
        form(f"{origin}{PULL}/timeline_more_items?written", "3 hidden items")
        + fragment(f'src="{origin}{PULL}/reviews/9?written"')
        + f'<details data-deferred-content-url="{origin}{PULL}/threads/9?written">{fragment()}</details>'
        for origin in ("", other_site.url)
    )
    assert words in conversation()
    site.replies = {path: text.replace(words, words + written) for path, text in site.replies.items()}
    record = prscrape.fetch(site.pull)
    assert [path for path in site.paths + other_site.paths if "written" in path] == []
    assert (record.page.partial, record.page.warnings) == ([], [])


def test_a_rate_limit_holds_across_urls(site, run):
    site.replies[PULL] = Reply(status=429, headers={"Retry-After": "3600"})
    result = run("list", *(f"{site.pull}#{number}" for number in range(20)))
    assert (result.exit_code, len(site.paths), result.stderr.count("wait 3600 s")) == (1, 1, 20)


def test_a_rate_limit_ends_the_loading_of_parts(site):
    limited = Reply(status=403, headers={"x-ratelimit-remaining": "0", "x-ratelimit-reset": "9" * 11})
    site.replies = {path: limited if "/threads/" in path else text for path, text in served_tabs(20).items()}
    record = prscrape.fetch(site.pull, fields=["reviewThreads"])
    assert sum("/threads/" in path for path in site.paths) <= 4
    assert any("rate limit" in warning.message for warning in record.page.warnings)


def test_a_short_rate_limit_is_waited_for(site, pauses):
    site.replies[f"{PULL}/files"] = [Reply(status=429), site.replies[f"{PULL}/files"]]
    assert prscrape.fetch(site.pull).page.partial == []
    assert max(pauses) == pytest.approx(60, abs=2)


def test_a_kind_of_part_that_keeps_failing_is_given_up(site):
    site.replies = {path: text for path, text in served_tabs(60).items() if "/threads/" not in path}
    site.latency = 0.05
    record = prscrape.fetch(site.pull)
    assert record.page.partial == ["reviewThreads.comments"]
    assert sum("/threads/" in path for path in site.paths) < 50


def test_a_renamed_repository_redirects_only_once(site):
    site.replies["/old/name/pull/412"] = Reply(status=301, headers={"Location": PULL})
    assert prscrape.fetch(site.url + "/old/name/pull/412").page.partial == []
    assert sum(path.startswith("/old") for path in site.paths) == 1


def test_the_library_raises_its_own_errors(site):
    with pytest.raises(prscrape.PrscrapeError, match=r"HTTP 404.*may be private"):
        prscrape.fetch(site.pull + "9")
    with pytest.raises(prscrape.PrscrapeError, match="neither a URL nor"):
        prscrape.fetch("page.html")
    with pytest.raises(ValueError, match="titel"):
        prscrape.fetch(site.pull, fields=["titel"])
