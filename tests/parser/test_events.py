"""A timeline's events, and whether it is whole, in each kind of dump."""

import pytest
from expectations import PARTIAL, WHOLE, case, cases, check
from pages import END, copied, crawled, html_page, in_nodes
from timelines import BO, CLOSED, MENTION, PUSH, TIME


def events(*types, **more):
    return {
        "timeline.type": [f"{name}Event" for name in types],
        **{f"timeline.{key}": it for key, it in more.items()},
    }


def sources(*pairs):
    return {
        "timeline.source.number": [it for it, _ in pairs],
        "timeline.source.title": [it for _, it in pairs],
    }


MENTIONED = "@bo bo mentioned this pull request Mar 4, 2025\n"


@cases(
    case("the state below", copied(f"{MENTIONED}Release 4 #99\nOpen"), sources((99, "Release 4"))),
    case(
        "the state above",
        copied(f"{MENTIONED}Closed\nRelease 4 #99"),
        sources((None, None)) | {"unattributed": ["Release 4 #99"]},
    ),
    case("the number alone", copied(f"{MENTIONED}Release\n4\n#99"), sources((99, "Release 4"))),
    case("another repository's", copied(f"{MENTIONED}Release 4\nelm/box#99"), sources((99, "Release 4"))),
    case(
        "only a number at the end",
        copied(f"{MENTIONED}Release 4 #99"),
        sources((None, None)) | {"unattributed": ["Release 4 #99"]},
    ),
    case(
        "linked",
        crawled(f"{MENTIONED}[Release #99](/elm/box/issues/99)\n[Pad #7](pull/7.html)"),
        sources((99, "Release"), (7, "Pad"))
        | {"timeline.source.url": ["https://github.com/elm/box/issues/99", None]},
    ),
    case(
        "marked",
        html_page(
            ""
            f'<a>bo</a> mentioned this {TIME}<a class="markdown-title">Release</a>'
            '<a class="markdown-title">#9</a>'
            ""
        ),
        sources((None, "Release"), (9, None)),
    ),
    case(
        "a reason",
        copied("auto-merge was automatically disabled now\nPull request was closed"),
        events("AutoMergeDisabled", text=["Pull request was closed"]),
    ),
    case(
        "people",
        copied("@bo bo requested review from cy, lint[bot] and a team now"),
        events("ReviewRequested", subjects=[["cy", "lint"]]),
    ),
    case(
        "a login like a joining word",
        crawled("[bo](/bo) assigned [team](/team) and [cy](/cy) [now](#event-1)"),
        events("Assigned", subjects=[["team", "cy"]]),
    ),
    case(
        "the actor last",
        copied("@cy cy was assigned by bo now"),
        events("Assigned", subjects=[["cy"]]) | {"timeline.actor.login": ["bo"]},
    ),
    case(
        "no actor",
        copied("Copilot AI review requested due to automatic review settings now"),
        events("ReviewRequested", actor=[None]),
    ),
    case(
        "two titles on a line",
        copied("@bo bo changed the title Cut it Trim it now"),
        events("RenamedTitle", text=["Cut it Trim it"], current=[None]),
    ),
    case(
        "two titles around a word",
        copied("bo\nchanged the title from\nCut\nto\nTrim\nMar 4, 2025"),
        events("RenamedTitle", previous=["Cut"], current=["Trim"]),
    ),
    case(
        "a milestone like a day",
        copied("bo\nadded this to the\nMay 5\nmilestone\nMar 4, 2025"),
        events("Milestoned", subjects=[["May 5"]], createdAt=["2025-03-04"]),
    ),
    case(
        "wrapped",
        copied("@bo bo closed\nthis pull\nrequest Mar 4, 2025"),
        events("Closed", createdAt=["2025-03-04"]),
    ),
    case("pushed commits end a comment", copied(PUSH), events() | {"body": "The description."}),
    case("a reference ends a comment", copied(MENTION), events("Referenced")),
    case(
        "unknown", copied("@bo bo polished this\nMar 4, 2025"), events("Unknown", text=["bo polished this"])
    ),
    case(
        "unknown in nodes",
        in_nodes("bo|polished|a|b|c|Mar 4, 2025"),
        events("Unknown", text=["bo polished a b c"]),
    ),
    case(
        "unknown and long, but linked",
        crawled(CLOSED + "[bo](/bo) polished\n" + "it\n" * 8 + "[now](#event-1)"),
        events("Closed", "Unknown"),
    ),
    case(
        "unknown and long below an avatar",
        crawled(CLOSED + "![@bo](/a.png) [bo](/bo) polished\n" + "it\n" * 8 + "[now](#event-1)"),
        events("Closed", "Unknown"),
    ),
    case(
        "too long for an event",
        in_nodes("di|polished|a|b|c|d|Mar 4"),
        events() | {"unattributed": ["di\npolished\na\nb\nc\nd\nMar 4"]},
    ),
    case(
        "a capital is no verb",
        in_nodes("di|Polished|Mar 4"),
        events() | {"unattributed": ["di\nPolished\nMar 4"]},
    ),
    case(
        "the time of the next event",
        in_nodes("di|waved|bo|closed this|Mar 4"),
        events("Closed") | {"unattributed": ["di\nwaved"]},
    ),
    case(
        "the time below a notice",
        in_nodes("di|waved|All reactions|Mar 4"),
        events() | {"unattributed": ["di\nwaved", "Mar 4"]},
    ),
    case(
        "the time of a bot's comment",
        in_nodes("di|waved|lint|bot|Mar 4|Copy link|Hi"),
        events() | {"unattributed": ["di\nwaved"]},
    ),
    case(
        "a time inside a number",
        copied("@bo bo added this to Plan 212 May"),
        events("AddedToProjectV2", subjects=[["Plan 212 May"]]),
    ),
    case(
        "a reason in the sentence",
        copied("@bo bo removed this pull request from the merge queue due to age now"),
        events("RemovedFromMergeQueue", text=["due to age"]),
    ),
    case(
        "undated subjects end with their line",
        copied(f"{CLOSED}bo\nassigned cy\nwords"),
        events("Closed", "Assigned", subjects=[[], ["cy"]]) | {"unattributed": ["words"]},
    ),
    case(
        "an undated sentence ends with its line",
        copied("@bo bo merged commit 4be1c09 into\nwords"),
        events("Merged", ref=[None]) | {"unattributed": ["words"]},
    ),
    case(
        "the time of a linked reply",
        crawled(f"{CLOSED}[di](/di) waved\n[now](#discussion_r7)\nHi"),
        events("Closed") | {"unattributed": ["[di](/di) waved"]},
    ),
    case(
        "a number right below the next event",
        copied(f"{MENTIONED}Release\n{MENTIONED}#99"),
        sources((None, None), (99, None)) | {"unattributed": ["Release"]},
    ),
    case(
        "a mention above an unknown sentence",
        copied(f"{BO}@cy\ndi waved Mar 4"),
        {"timeline.type": ["IssueComment"]},
    ),
    case(
        "unknown below its avatar",
        copied(f"{CLOSED}Well\n@bo\nbo waved Mar 4"),
        events("Closed", "Unknown") | {"unattributed": ["Well"]},
    ),
    case(
        "the state above, beside its title",
        copied(f"{MENTIONED}Release 4 #9\nOpen\nMerged\nPad #7"),
        {"timeline.source.number": [9], "unattributed": ["Pad #7"]},
    ),
    case(
        "a title like an undated event",
        copied(f"{MENTIONED}Why\nbo closed this\n#9"),
        sources((9, "Why bo closed this")),
    ),
    case(
        "unknown, around an undated sentence",
        in_nodes("di|waved as|bo closed this|did|Mar 4"),
        events("Unknown"),
    ),
    case("unknown, around a button's word", in_nodes("di|waved at|Revert|Mar 4"), events("Unknown")),
    case(
        "unknown on three lines",
        copied(f"{CLOSED}@bo bo waved\nat it\nMar 4"),
        events("Closed") | {"unattributed": ["@bo bo waved\nat it\nMar 4"]},
    ),
    case(
        "unknown and long in markup",
        html_page("<p>Conversation</p><p><b>bo</b> waved</p>" + "<p>it</p>" * 8 + TIME),
        events("Unknown"),
    ),
    case(
        "unknown with no actor",
        crawled("started work [now](#event-1)"),
        events("Unknown", text=["started work"]),
    ),
    case(
        "a merge in old words needs no time",
        copied("bo\nmerged this into main"),
        events("Merged", ref=["main"]),
    ),
    case(
        "unknown, on thirty linked lines",
        crawled(CLOSED + "[bo](/bo) waved\n" + "it\n" * 27 + "[now](#event-1)"),
        events("Closed", "Unknown"),
    ),
)
def test_events(page, expected):
    check(page, expected)


@pytest.mark.parametrize(
    ("end", "certainty"), [(END, WHOLE), ("Assignees\nNo one assigned\n", WHOLE), ("", PARTIAL)]
)
def test_a_timeline_is_whole_only_if_something_stands_below_it(end, certainty):
    check(copied(f"{BO}Hi\n{CLOSED}@ada\nTrim\n4be1c09", end), {"comments?": certainty})
