"""The list of pull requests since late 2026: from its markup, its data and its text."""

import re

import pytest
from expectations import MISSING, PARTIAL, WHOLE, case, cases, check_each
from pages import records, replaced, sample, text_nodes

from prscrape import PrscrapeError, clean, parse_all

PAGE = sample("react-list.html")
MARKUP = re.sub(r"(?s)<script.*</script>", "", PAGE)
DATA = re.sub(r'(?s)<div data-target="react-app.reactRoot">.*</ul></div>', "", PAGE)
TEXT = text_nodes(PAGE)
ROWS = {
    "number": [97, 96, 94],
    "title": ["Drop the old importer", "Approved stations only, see #70", "Name the datum"],
    "author.login": ["ines-harrow", "wren-adair", "koji-bellamy"],
    "state": ["OPEN"] * 3,
    "labels.name": [[], ["area:data", "good first issue"], []],
    "repository.nameWithOwner": ["saltmarsh-io/tidechart"] * 3,
    "assignees?": [MISSING] * 3,
    "unattributed": [[]] * 3,
}
TOP = "Search pull requests\nis:pr\nCompact display density\n"


def merged(page):
    page = replaced(page, '"Draft pull request"', '"Merged pull request"')
    return replaced(page, "octicon-git-pull-request-draft", "octicon-git-merge")


@cases(
    case("markup", MARKUP, {**ROWS, "labels?": [WHOLE] * 3, "totalCommentsCount": [5, 0, 12]}),
    case("data", DATA, {**ROWS, "labels?": [WHOLE] * 3, "isDraft": [True, False, False]}),
    case("no icons", re.sub("<svg.*?</svg>", "", MARKUP), {"totalCommentsCount": [None] * 3}),
    case("text", TEXT, {**ROWS, "labels?": [MISSING, PARTIAL, MISSING], "title?": [PARTIAL] * 3}),
    case(
        "a verdict comes from its badge, never from a title",
        MARKUP,
        {"reviewDecision": [None, None, "APPROVED"], "checksState": ["SUCCESS", "FAILURE", "SUCCESS"]},
    ),
    case("other words", MARKUP.replace(" opened ", " began "), {**ROWS, "createdAt": [None] * 3}),
    case(
        "a merged row",
        merged(MARKUP).replace(" opened ", " was merged ", 1),
        {"state": ["MERGED", "OPEN", "OPEN"], "mergedAt": ["2026-11-14T10:00:00Z", None, None]},
    ),
    case(
        "the markup wins over data that it has outlived",
        merged(PAGE),
        {"state": ["MERGED", "OPEN", "OPEN"], "headRefOid?": [MISSING, WHOLE, WHOLE]},
    ),
    case("data of another list", PAGE.replace('"number": 9', '"number": 19'), {**ROWS, "id": [None] * 3}),
    case(
        "a bot in the data",
        PAGE.replace('"wren-adair"}', '"wren-adair", "identity": "REPO_PULL_REQUEST_AUTHOR_IDENTITY_BOT"}'),
        {"author.is_bot": [False, True, False]},
    ),
    case(
        "a browser's copy",
        TOP + "Trim\nbug\n#9·ada opened on Mar 4, 2025\nMember\n·\n3/3\n2\nSort\n#8·bo[bot] opened now\n",
        {"title": ["Trim", "Sort"], "author.is_bot": [False, True], "state": [None, None]},
    ),
    case("comments in text", TEXT, {"totalCommentsCount": [5, None, 12]}),
    case(
        "inline code in a title is no label",
        text_nodes(MARKUP.replace("Name the datum</span>", "Name <code>datum</code>, at last</span>")),
        {"title": [*ROWS["title"][:2], "Name datum, at last"], "labels.name": ROWS["labels.name"]},
    ),
    case(
        "a milestone is no title",
        TOP + "Trim\n#9\n·\nada\nopened\nnow\nSpring\n·\n·\n2\nFold\n#8\n·\nby\nbo\nwas merged\nnow\n",
        {"title": ["Trim", "Fold"], "labels": [[], []], "state": [None, "MERGED"]},
    ),
    case(
        "labels in Markdown are no links",
        "[Skip to content](#start-of-content)\n### [Trim](/elm/box/pull/9)\nbug\n\n"
        "#9·[ada](/elm/box/pulls?q=author%3Aada) opened on Mar 4, 2025\n",
        {"title": ["Trim"], "labels.name": [["bug"]], "labels?": [PARTIAL], "author.login": ["ada"]},
    ),
    case(
        "the repository in a heading",
        "Pull requests: elm/box\nPull requests list\nTrim\n#9\nopened now by\nada\n",
        {"url": ["https://github.com/elm/box/pull/9"]},
    ),
)
def test_rows(page, expected):
    check_each(page, expected)


@pytest.mark.parametrize(
    "page",
    [
        DATA.replace('"number"', '"index"'),
        DATA.replace('"results"', '"items"'),
        re.sub(r"(?s)<script.*</script>", "", DATA),
        MARKUP.replace('<li class="listItem', '<div class="row')
        .replace("</li>", "</div>")
        .replace(" opened ", " began "),
        TEXT.replace("opened", "began"),
    ],
    ids=["a row's keys", "the list's key", "nothing loaded", "markup", "text"],
)
def test_rows_that_cannot_be_read_are_an_error(page):
    with pytest.raises(PrscrapeError, match="rows cannot be read"):
        records(page)


def test_the_rows_that_can_be_read_come_before_the_error():
    rows = parse_all(TEXT.replace("opened", "began", 1))
    assert [(row.number, row.title) for row in (next(rows), next(rows))] == [
        (96, "Approved stations only, see #70"),
        (94, "Name the datum"),
    ]
    with pytest.raises(PrscrapeError, match="1 of 3"):
        next(rows)


def test_clean_drops_no_row_in_silence():
    with pytest.raises(PrscrapeError, match="1 of 3"):
        clean(TEXT.replace("opened", "began", 1))


@pytest.mark.parametrize(
    "page",
    [
        re.sub(r'(?s)"results": \[.*\], ', "", DATA).replace('"totalCount": 3', '"totalCount": 0'),
        TOP + "No results",
    ],
    ids=["data", "text"],
)
def test_a_list_that_says_it_is_empty_has_no_rows(page):
    assert records(page) == []


@pytest.mark.parametrize("page", [MARKUP, sample("classic-list.html")], ids=["react", "classic"])
@pytest.mark.parametrize("ending", ["", "</body></html>"], ids=["cut", "cut and closed again"])
def test_a_row_that_is_cut_passes_for_nothing_that_it_lost(page, ending):
    wholes = records(page)
    for tag in list(re.finditer("<[a-z]", page))[::-2][:120]:
        try:
            rows = records(page[: tag.start()] + ending)
        except PrscrapeError:
            continue
        for row, whole in zip(rows, wholes, strict=False):
            gaps = row["page"]["missing"] + row["page"]["partial"]
            for key in ("assignees", "labels", "milestone", "totalCommentsCount"):
                assert key in gaps or row[key] == whole[key], (key, page[tag.start() - 80 : tag.start()])
