"""The sidebar in text and Markdown: where it stands, and what its sections hold."""

from expectations import MISSING, PARTIAL, WHOLE, case, cases, check
from pages import END, FOOTER, NOTICES, OPENING, TOP, copied, crawled, html_page, in_nodes

BO = "@bo\nbo commented Mar 4, 2025\n"
NOBODY = "Assignees\nNo one assigned\n"
REST = "Projects\nNone yet\n2 participants\n@ada\n@bo\n"


def beside(sidebar, timeline="", page=copied):
    return page(timeline, END + sidebar)


@cases(
    case("by a placeholder", beside("Labels\nNone yet\n"), {"labels?": WHOLE, "assignees?": MISSING}),
    case(
        "by its first two sections",
        beside("Reviewers\nbo\nAssignees\ncy\n"),
        {"assignees.login": ["cy"], "assignees?": PARTIAL},
    ),
    case(
        "by four sections",
        beside("Assignees\ncy\nLabels\nbug\nProjects\nPlans\nMilestone\n2.0\n" + FOOTER),
        {"milestone.title": "2.0", "milestone?": WHOLE},
    ),
    case(
        "three are a comment's",
        copied(f"{BO}Assignees\ncy\nLabels\nbug\nMilestone\n2.0"),
        {"labels?": MISSING},
    ),
    case(
        "a control is no placeholder",
        copied(f"{BO}Hi\nLabels\nLoading"),
        {"comments.body": ["Hi\nLabels\nLoading"]},
    ),
    case("a heading at the very end", copied(f"{BO}Hi\nLabels", ""), {"comments.body": ["Hi\nLabels"]}),
    case(
        "a comment's heading above it",
        copied(f"{BO}Hi\nMilestone\n2.0", "Reviewers\nNo reviews\n"),
        {"milestone": None, "comments.body": ["Hi\nMilestone\n2.0"]},
    ),
    case(
        "a comment's heading above an item",
        beside(NOBODY, f"{BO}Hi\nMilestone\n2.0\n{BO}Ho"),
        {"milestone": None, "comments.body": ["Hi\nMilestone\n2.0", "Ho"]},
    ),
    case(
        "a comment's heading above its end",
        in_nodes("bo|commented|now|Hi|Milestone|2.0|All reactions", NOBODY),
        {"milestone": None},
    ),
    case(
        "a comment's heading far above",
        copied(f"{BO}Hi\nMilestone\n" + "2.0\n" * 150, NOBODY),
        {"milestone": None},
    ),
    case(
        "a comment that imitates it",
        beside(f"Reviewers\nNo reviews\nLabels\nbug\n{REST}", f"{BO}Hi\nLabels\nNone yet"),
        {"labels.name": ["bug"]},
    ),
    case(
        "before the timeline",
        OPENING.replace("Conversation\n", f"Conversation\n{NOBODY}Labels\nbug\n{REST}")
        + "Merge info\nChanges approved\n",
        {
            "labels.name": ["bug"],
            "body": "The description.",
            "reviewDecision": "APPROVED",
            "participants.login": ["ada", "bo"],
        },
    ),
    case(
        "it ends at the footer",
        beside(f"{NOBODY}Labels\nbug\n{FOOTER}words\n"),
        {"labels.name": ["bug"], "unattributed": ["words"]},
    ),
    case(
        "it ends at the notices",
        beside(f"{NOBODY}Labels\nbug\n{NOTICES}"),
        {"labels.name": ["bug"], "labels?": WHOLE},
    ),
    case(
        "it ends below the avatars",
        beside(f"{NOBODY}3 participants\n@ada @bo\nand others\nwords\n"),
        {
            "participants.login": ["ada", "bo"],
            "participants?": PARTIAL,
            "participantCount": 3,
            "unattributed": ["words"],
        },
    ),
    case(
        "nobody takes part",
        beside(f"{NOBODY}0 participants\n"),
        {"participants?": WHOLE, "participantCount": 0},
    ),
    case("a counter alone", beside("2 participants\n"), {"participantCount": 2, "participants?": MISSING}),
    case(
        "an unknown section",
        beside(f"{NOBODY}Labels\nbug\nRoadmap\nNone yet\n{REST}"),
        {"labels.name": ["bug"], "labels?": PARTIAL},
    ),
    case(
        "words below a placeholder",
        beside(f"{NOBODY}Labels\nNone yet\nAdd\nmore\n{REST}"),
        {"labels": [], "labels?": WHOLE},
    ),
    case(
        "a closed menu above a placeholder",
        beside(f"{NOBODY}Labels\nFilter\nNone yet\n{REST}", page=in_nodes),
        {"labels": [], "labels?": WHOLE},
    ),
    case(
        "a milestone's progress",
        beside(f"{NOBODY}Milestone\n40% complete\n2.0\nDue soon\n{REST}"),
        {"milestone.title": "2.0"},
    ),
    case(
        "a person twice",
        beside(f"Reviewers\nNo reviews\nAssignees\n@Lint[bot]\nlint\nSet by hand\n{REST}"),
        {"assignees": [{"login": "lint", "is_bot": True}]},
    ),
    case(
        "an issue",
        beside(f"{NOBODY}Development\nNames run over\n{REST}"),
        {"closingIssuesReferences.title": ["Names run over"], "closingIssuesReferences?": WHOLE},
    ),
    case(
        "one issue or two",
        beside(f"{NOBODY}Development\nFix\ntrim\n{REST}"),
        {"closingIssuesReferences?": PARTIAL},
    ),
    case(
        "linked issues",
        beside(f"{NOBODY}Development\n[A](/a/b/issues/9) and [B](../issues/7.html)\n{REST}", page=crawled),
        {"closingIssuesReferences.number": [9, 7], "closingIssuesReferences?": WHOLE},
    ),
    case(
        "below two buttons, before the timeline",
        OPENING.replace("Conversation\n", f"Conversation\nViewed\nRevert\n{NOBODY}{REST}")
        + "Merge info\nChanges approved\n",
        {"reviewDecision": "APPROVED"},
    ),
    case(
        "a label named like the next heading",
        beside(f"Assignees\ncy\nLabels\nType\nMilestone\n2.0\n{FOOTER}"),
        {"labels?": MISSING, "unattributed": ["Assignees\ncy\nLabels\nType\nMilestone\n2.0"]},
    ),
    case(
        "an item's words inside it",
        beside(f"{NOBODY}Development\nbo closed this now\nLabels\nbug\n{REST}"),
        {"assignees?": WHOLE, "labels.name": ["bug"]},
    ),
    case(
        "a menu of labels",
        beside(f"{NOBODY}Labels\nApply labels to this pull request\nbug\nwip\nNone yet\n{REST}"),
        {"labels": [], "labels?": WHOLE},
    ),
    case(
        "the last counter",
        beside("2 participants\n", "@bo bo closed this now\n9 participants"),
        {"participantCount": 2},
    ),
    case(
        "a reviewer's words in another section",
        beside(f"{NOBODY}Milestone\nbo requested changes\n{REST}"),
        {"milestone.title": "bo requested changes"},
    ),
    case(
        "forty lines below the last heading",
        beside(f"{NOBODY}Labels\n" + "bug\n" * 40 + "words\n"),
        {"labels.name": ["bug"] * 40, "unattributed": ["words"]},
    ),
    case(
        "an unknown section among hidden text",
        beside(f"{NOBODY}Labels\nbug\nRoadmap\nNone yet\n{REST}", page=in_nodes),
        {"labels": [], "labels?": MISSING},
    ),
    case(
        "a linked assignee without an avatar",
        beside(f"Reviewers\nNo reviews\nAssignees\n@bo\n[cy](/cy)\n{REST}", page=crawled),
        {"assignees.login": ["bo", "cy"]},
    ),
    case(
        "two issues among nodes",
        beside(f"{NOBODY}Development\nFix it\nPad it\n{REST}", page=in_nodes),
        {"closingIssuesReferences.title": ["Fix it", "Pad it"]},
    ),
    case(
        "a small letter opens the first",
        beside(f"{NOBODY}Development\nfix it\nPad it\n{REST}", page=in_nodes),
        {"closingIssuesReferences.title": ["fix it", "Pad it"]},
    ),
)
def test_the_sidebar_is_found(page, expected):
    check(page, expected)


def reviewers(lines, timeline="", page=copied):
    return beside(f"Reviewers\n{lines}\n{NOBODY}", timeline, page)


APPROVED = "bo\napproved these changes\nMar 4, 2025"


@cases(
    case(
        "awaited",
        reviewers("bo\nAwaiting requested review from bo"),
        {"reviewRequests.login": ["bo"], "reviewRequests?": WHOLE},
    ),
    case(
        "a team",
        reviewers("Awaiting requested review from acorn/docs"),
        {"reviewRequests.slug": ["acorn/docs"]},
    ),
    case(
        "a code owner", reviewers("bo\nbo is a code owner"), {"reviewRequests": [], "reviewRequests?": WHOLE}
    ),
    case(
        "one without a tooltip",
        reviewers("bo\nAwaiting requested review from bo\ncy"),
        {"reviewRequests?": PARTIAL},
    ),
    case("reviewed, in a copy", reviewers("bo", APPROVED), {"reviewRequests?": MISSING}),
    case("reviewed, among hidden text", reviewers("bo", APPROVED, in_nodes), {"reviewRequests?": WHOLE}),
    case(
        "asked again",
        reviewers("Awaiting requested review from bo", APPROVED),
        {"latestReviews": [], "latestOpinionatedReviews.state": ["APPROVED"]},
    ),
    case(
        "a team that is left out",
        reviewers("No reviews", "@ada ada requested a review from a team now"),
        {"reviewRequests?": PARTIAL},
    ),
)
def test_review_requests(page, expected):
    check(page, expected)


def labelled(lines, *added, page=copied):
    events = "\n".join(f"@bo bo added {words} Mar 4, 2025" for words in added)
    return beside(f"{NOBODY}Labels\n{lines}\n{REST}", events, page)


def as_nodes(lines, *added):
    events = "|".join(f"bo|added|{words}|Mar 4, 2025" for words in added)
    return beside(f"{NOBODY}Labels\n{lines}\n{REST}".replace("|", "\n"), events, in_nodes)


def run_together(lines, *added):
    return labelled(lines, *added, page=in_nodes).replace("ada\ncommented\n", "ada commented ")


def labels(*names, certainty=WHOLE, **more):
    return {"labels.name": list(names), "labels?": certainty, **more}


def described(**descriptions):
    return labels(*descriptions) | {"labels.description": list(descriptions.values())}


def subjects(*lists):
    return {"timeline.subjects": list(lists)}


@cases(
    case("a line each", labelled("bug\nneeds info"), labels("bug", "needs info")),
    case(
        "named like headings",
        labelled("Type\nMilestone\nbug") + "Milestone\nNo milestone\n",
        labels("Type", "Milestone", "bug"),
    ),
    case(
        "dropped by an extractor",
        beside(f"{NOBODY}Labels\nMilestone\n2.0\n"),
        labels(certainty=MISSING) | {"milestone.title": "2.0"},
    ),
    case(
        "one of two words",
        labelled("needs info", "the needs info label"),
        labels("needs info") | subjects(["needs info"]),
    ),
    case(
        "two on a line",
        labelled("big urgent", "urgent big labels"),
        labels("big", "urgent") | subjects(["urgent", "big"]),
    ),
    case("stock labels on a line", labelled("bug good first issue"), labels("bug", "good first issue")),
    case(
        "the longest name first",
        labelled("a b c", "the a label", "the a b label", "the c label"),
        labels("a b", "c"),
    ),
    case(
        "words with other neighbours",
        labelled("a b c", "c b a labels"),
        labels("a", "b", "c") | subjects(["c", "b", "a"]),
    ),
    case(
        "words with the same neighbours",
        labelled("a b c", "c a b labels"),
        labels(certainty=MISSING, unattributed=["a b c"]) | subjects([]),
    ),
    case(
        "a word that no event has",
        labelled("a z", "the a label"),
        labels(certainty=MISSING, unattributed=["a z"])
        | {"page.warnings.code": ["unclear-value", "miscounted"]},
    ),
    case(
        "a line that no event has",
        labelled("bug\nAdd more", "the bug label"),
        labels("bug", certainty=PARTIAL, unattributed=["Add more"]),
    ),
    case("renamed since", labelled("defect", "the bug label"), labels("defect", certainty=PARTIAL)),
    case(
        "its event may be hidden",
        labelled("bug\nwip", "the bug label now\n3 hidden items\n@bo bo added the x label"),
        labels("bug", "wip"),
    ),
    case(
        "its event may be above the selection",
        labelled("bug\nwip", "the bug label").removeprefix(OPENING) + NOTICES,
        labels("bug", "wip"),
    ),
    case(
        "perhaps a description",
        labelled("wip\nNot ready for review"),
        labels("wip", "Not ready for review", certainty=PARTIAL),
    ),
    case(
        "added and removed",
        labelled("needs info\nz", "needs info and removed a b labels", "the z label"),
        subjects(["needs info"], [], ["z"]),
    ),
    case(
        "with stock descriptions",
        run_together("bug Something isn't working\nwip", "the wip label"),
        labels("bug", "wip"),
    ),
    case(
        "an event with its description",
        run_together("wip", "the wip Not ready yet label"),
        labels("wip") | subjects(["wip"]),
    ),
    case("none, run together", run_together("None yet"), labels()),
    case("described by an event", as_nodes("a|b", "the|a|b|label"), described(a="b") | subjects(["a"])),
    case("each named by an event", as_nodes("a|b", "the|a|label", "the|b|label"), described(a=None, b=None)),
    case("below another name in an event", as_nodes("a|c", "b|c|labels"), described(a=None, c=None)),
    case("two or one", as_nodes("a|b", "a|b|labels"), labels("a", "b", certainty=PARTIAL)),
    case(
        "out of order",
        as_nodes("m|Brief|z", "m|Brief|z|labels"),
        described(m="Brief", z=None) | subjects(["m", "z"]),
    ),
    case("out of order with the next", as_nodes("a|Short|m|Brief"), described(a="Short", m="Brief")),
    case("four words", as_nodes("a|b c d e"), described(a="b c d e")),
    case("three words", as_nodes("a|b c d"), labels("a", "b c d", certainty=PARTIAL)),
    case("a full stop", as_nodes("a|b."), described(a="b.")),
    case("too long for a name", as_nodes("a|" + "b" * 51), described(a="b" * 51)),
    case("as long as a name may be", as_nodes("a|" + "b" * 50), labels("a", "b" * 50, certainty=PARTIAL)),
    case(
        "linked",
        labelled(
            'Edit\n[a](/o/r/labels/a "a") One\nTwo\n[b](/o/r/labels/b "Bee") Three\n[c](/o/r/labels/c)',
            page=crawled,
        ),
        described(a="One", b="Bee", c=None),
    ),
    case(
        "linked in an event",
        crawled("[bo](/bo) added [a b](/o/r/labels/a) Words [c](/o/r/labels/c) labels [now](#event-1)"),
        subjects(["a b", "c"]),
    ),
    case("three words are no description", labelled("wip\nNot yet ready"), labels("wip", "Not yet ready")),
    case(
        "two words in an event, and no sidebar", copied("@bo bo added a b labels now"), subjects(["a", "b"])
    ),
    case(
        "two words added and others removed",
        copied("@bo bo added a b labels and removed c labels now"),
        subjects([], ["c"]),
    ),
    case(
        "a long name that an event has",
        labelled("a\nb c d e", "the a label", "the b c d e label"),
        labels("a", "b c d e"),
    ),
    case("a word that ends one event", labelled("x b", "b c d labels", "e f x labels"), labels("x", "b")),
    case(
        "an event on two lines, run together",
        run_together("wip", "wip\nNot ready yet labels"),
        subjects(["wip"]),
    ),
    case(
        "a marked sidebar's other words",
        html_page(
            '<p>Conversation</p><div class="discussion-sidebar-item">'
            'Labels<a class="IssueLabel">bug</a><p>Edit</p></div>' + END
        ),
        described(bug=None) | {"labels?": PARTIAL},
    ),
)
def test_labels(page, expected):
    check(page, expected)


def test_a_sidebar_right_below_the_header_is_not_the_end_of_the_timeline():
    check(f"{TOP}Conversation\n{NOBODY}{REST}@ada\nada commented now\nCut sho", {"body?": PARTIAL})
