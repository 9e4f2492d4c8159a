"""A timeline's commits, in each kind of dump."""

from expectations import MISSING, PARTIAL, WHOLE, case, cases, check
from pages import OID, copied, crawled, html_page, in_nodes
from timelines import BO, CLOSED, CY, MENTION, PUSH, REVIEW, VIEWER


def commits(*rows, **more):
    return {
        "commits.messageHeadline": [subject for subject, *_ in rows],
        "commits.authors.login": [authors for _, *authors in rows],
        **{f"commits.{key}": value for key, value in more.items()},
    }


OWN = f"/acorn/shelf/pull/12/commits/{OID}"
SIGNED = "Verified\nThis commit was signed.\nThe key has expired.\n"
FORCED = "@ada ada force-pushed the trim branch from 1111111 to {} now\n"


@cases(
    case(
        "below a comment",
        copied("@ada\nTrim\n4be1c09"),
        commits(("Trim", "ada"), messageBody=[None])
        | {"headRefOid": "4be1c09", "timeline.actor.login": ["ada"], "trailers?": MISSING},
    ),
    case("several authors", copied("@ada\n@bo @cy\nTrim\n4be1c09"), commits(("Trim", "ada", "bo", "cy"))),
    case(
        "a mention above the avatar",
        copied("@bo\n\n@ada\nTrim\n4be1c09"),
        commits(("Trim", "ada")) | {"body": "The description.\n\n@bo"},
    ),
    case("a blank line below the avatar", copied("@ada\n\nTrim\n4be1c09"), commits(("Trim", "ada"))),
    case("on one line", copied(f"{PUSH}@ada @bo Trim … Verified 4be1c09"), commits(("Trim", "ada", "bo"))),
    case("such a line in a comment", copied("@ada try 4be1c09"), commits()),
    case(
        "a message",
        copied("@ada\nTrim\n…\n4be1c09\nToo long.\nAcked-by: Bo <b***@example.org>"),
        commits(("Trim", "ada"), messageBody=["Too long.\nAcked-by: Bo <b***@example.org>"])
        | {"trailers.email": [None]},
    ),
    case(
        "trailers in two spellings",
        copied(
            "@ada\nTrim\n4be1c09\nAcked-by: Bo <bo@example.org>\nAcked-By: Bo <bo@example.org>\n"
            "Acked-by: Cy <cy>"
        ),
        {"trailers.count": [2, 1], "trailers.email": ["bo@example.org", None]},
    ),
    case("the button on the subject's line", copied("Trim …\n4be1c09"), commits(("Trim",))),
    case("the button below, in a comment", copied("Trim\n…\n4be1c09"), commits(("Trim",))),
    case(
        "an indented message",
        copied("@ada\nTrim\n4be1c09\n    One.\n      Two."),
        {"commits.messageBody": ["One.\n  Two."]},
    ),
    case(
        "a fenced message", copied("@ada\nTrim\n4be1c09\n```\nOne.\n```"), {"commits.messageBody": ["One."]}
    ),
    case(
        "a message that ends in code",
        copied("@ada\nTrim\n4be1c09\nRun\n```\nit\n```"),
        {"commits.messageBody": ["Run\n```\nit\n```"]},
    ),
    case(
        "a message that starts with code",
        copied("@ada\nTrim\n4be1c09\n```\nit\n```\nruns"),
        {"commits.messageBody": ["```\nit\n```\nruns"]},
    ),
    case(
        "no message, where its button would show",
        in_nodes("Hide details|Trim|4be1c09"),
        {"commits.messageBody": [""], "trailers?": WHOLE},
    ),
    case("a subject in nodes", in_nodes("Make|trim|fast|4be1c09"), commits(("Make trim fast",))),
    case(
        "a subject below a message",
        in_nodes("Trim|…|4be1c09|Too long.|Pad (|#9|)|77d02af"),
        commits(("Trim",), ("Pad (#9)",), messageBody=["Too long.", None]),
    ),
    case(
        "a subject around a number",
        copied(f"{PUSH}Trim\n4be1c09\nWhy.\nUndo\na/b#9\nagain\n77d02af"),
        commits(("Trim",), ("Undo a/b#9 again",)),
    ),
    case(
        "a message that ends in a number",
        copied(f"{PUSH}Trim\n4be1c09\nFixes #9\nPad\n77d02af\n7\nCut\n88d02af"),
        commits(("Trim",), ("Pad",), ("Cut",)),
    ),
    case(
        "a wrapped subject", copied(f"@ada\n{'x' * 51}\nmore\n4be1c09"), commits((f"{'x' * 51} more", "ada"))
    ),
    case(
        "a short line above the subject",
        copied(f"{PUSH}Trim\n4be1c09\n@ada\n{'x' * 50}\nPad\n77d02af"),
        commits(("Trim",), ("Pad",)),
    ),
    case("a signature", copied(f"Trim\n{SIGNED}4be1c09"), commits(("Trim",))),
    case("a word like a signature", copied("It is\nVerified\n4be1c09\nfor me"), commits()),
    case(
        "a signature below a thread's code",
        copied(f"{REVIEW}a.py\nTrim\nVerified\n4be1c09\nWhy."),
        commits(("Trim",)),
    ),
    case("a spinner", copied(f"{PUSH}Made it work with\nLoading\n4be1c09"), commits(("Made it work with",))),
    case("a spinner in a comment", copied("It says\nLoading\n4be1c09\nfor me"), commits()),
    case("no subject", copied(f"{PUSH}4be1c09"), commits() | {"unattributed": ["4be1c09"]}),
    case("a mention and an id", copied(f"{BO}@cy\nfixed in\n4be1c09\nI think"), commits()),
    case(
        "a subject that ends like a mention",
        copied("Hi\n@ada\nLet bo log in\n4be1c09"),
        commits(("Let bo log in", "ada")),
    ),
    case("a mention among nodes", in_nodes("bo|commented|now|@cy|Try|4be1c09|All reactions"), commits()),
    case(
        "where a push ended",
        copied(f"{CLOSED}moved\n4be1c09\nCompare"),
        commits() | {"unattributed": ["moved\n4be1c09"]},
    ),
    case("no avatar, above an item", copied("Trim\n4be1c09\nlint bot commented now\nHi"), commits(("Trim",))),
    case(
        "no avatar, set off above an avatar",
        copied("Trim\n4be1c09\n@cy\nOwner\ncy commented now\nHi"),
        commits(("Trim",)),
    ),
    case("not set off", copied(f"{BO}Hi\nTry\n4be1c09\n{CY}"), commits()),
    case(
        "not set off, for a viewer",
        copied(f"{BO}Hi\nTry\n4be1c09\nlint bot commented now\nHi", VIEWER),
        commits(),
    ),
    case("an id in a paragraph of its own", copied(f"{BO}Hi\n\nTry\n\n4be1c09\n{CY}"), commits()),
    case("an id far from the next item", copied(f"Try\n4be1c09\n@cy\nplease\nlook\n{CLOSED}"), commits()),
    case(
        "an id below a comment's only line",
        copied(f"{BO}Try\n4be1c09\nlint bot commented now\nHi"),
        commits(),
    ),
    case("an id at the very end", copied("Try\n4be1c09", ""), commits()),
    case(
        "linked below a comment",
        crawled(f"[Trim]({OWN})\n[4be1c09]({OWN})\nWhy."),
        commits(("Trim",), oid=[OID]),
    ),
    case("only the id linked in a comment", crawled(f"Try\n[4be1c09]({OWN})\nplease"), commits()),
    case(
        "an id that links to another",
        crawled(f"{CLOSED}Trim\n[77d02af]({OWN})"),
        {"commits.oid": ["77d02af"]},
    ),
    case(
        "a linked avatar",
        crawled("[![@lint](/a.png)](/apps/lint)\n[Trim](/c) [it](/c)\n4be1c09"),
        commits(("Trim it", "lint")) | {"commits.authors.is_bot": [[True]]},
    ),
    case("an avatar with a name", crawled("![@Ada Lindqvist](/a.png)\nTrim\n4be1c09"), commits(("Trim",))),
    case(
        "only a linked subject",
        crawled(f'` [Undo]({OWN} "Undo") [#9](/9) `\nWhy.'),
        commits(("Undo #9",), messageBody=["Why."], oid=[OID]),
    ),
    case(
        "such a link in a sentence",
        crawled(f'`a` [Undo]({OWN} "Undo") it\nSee [Undo]({OWN} "Undo") `b`'),
        commits(),
    ),
    case(
        "others' commits",
        copied(f"{MENTION}@cy\nOne\n1111111\nWhy.\n@cy\nTwo\n2222222\n@ada\nTrim\n4be1c09"),
        commits(("Trim", "ada"))
        | {"timeline.commit.oid": ["1111111", "4be1c09"], "timeline.text": ["One\n\nWhy.\n\nTwo", None]},
    ),
    case(
        "another's commit in old words",
        copied("@cy cy referenced this pull request now\n@cy\nOne\n1111111\n@ada\nTrim\n4be1c09"),
        commits(("Trim", "ada")) | {"timeline.type": ["ReferencedEvent", "PullRequestCommit"]},
    ),
    case("its own below a reference", crawled(f"{MENTION}Trim\n[4be1c09]({OWN})"), commits(("Trim",))),
    case(
        "its own subject below a reference",
        crawled(f'{MENTION}` [Trim]({OWN} "Trim") [#9](/9) `'),
        commits(("Trim #9",)),
    ),
    case(
        "its own below a comment below a reference",
        copied(f"{MENTION}{BO}Hi\n@ada\nTrim\n4be1c09"),
        commits(("Trim", "ada")),
    ),
    case(
        "more than the counter",
        copied("@ada\nTrim\n4be1c09\n@ada\nPad\n77d02af"),
        {"headRefOid": None, "commits?": PARTIAL},
    ),
    case("pushed over", copied("@ada\nTrim\n4be1c09\n" + FORCED.format("77d02af")), {"headRefOid": None}),
    case(
        "pushed back",
        copied("@ada\nTrim\n4be1c09\n" + FORCED.format("77d02af") + FORCED.format(OID)),
        {"headRefOid": "4be1c09"},
    ),
    case(
        "pushed before", copied(FORCED.format("77d02af") + "@ada\nTrim\n4be1c09"), {"headRefOid": "4be1c09"}
    ),
    case(
        "a message behind its button",
        in_nodes("Hide details|Trim …|4be1c09"),
        {"commits.messageBody": [None]},
    ),
    case(
        "a linked avatar among nodes",
        crawled(
            "{{ message }}\n\nAll reactions\n[bo](/bo) commented [now](#issuecomment-7)\nHi\n"
            "![@ada](/a.png)\nTrim\n4be1c09"
        ).replace("Trim names #12", "{{ refName }}\nTrim names #12"),
        commits(("Trim", "ada")),
    ),
    case("an avatar two lines above", copied("Hi\n@ada\nWell\nTrim\n4be1c09"), {"commits.oid": ["4be1c09"]}),
    case(
        "loose words above a copied subject",
        copied(f"{PUSH}Well, well\nTrim\n4be1c09"),
        commits(("Trim",)) | {"unattributed": ["Well, well"]},
    ),
    case(
        "an avatar above a subject in nodes",
        in_nodes("di|closed this|now|Well|@ada|Make|fast|4be1c09"),
        commits(("Make fast", "ada")) | {"unattributed": ["Well"]},
    ),
    case(
        "a subject that goes on at a bracket",
        copied(f"{PUSH}Trim (a\n) now\n4be1c09"),
        commits(("Trim (a) now",)),
    ),
    case(
        "a sign that is no number",
        copied(f"{PUSH}Trim\n4be1c09\nC#x\nPad\n77d02af"),
        commits(("Trim",), ("Pad",)),
    ),
    case(
        "a linked avatar ends a subject",
        crawled(f"{CLOSED}![@Ada Lindqvist](/a.png) [Trim](/c)\n4be1c09"),
        commits(("Trim",)),
    ),
    case(
        "a marked subject",
        html_page('<p>Conversation</p><p>Well</p><code><a title="Trim">Trim</a></code><code>4be1c09</code>'),
        commits(("Trim",)) | {"unattributed": ["Well"]},
    ),
    case(
        "links to another pull request",
        crawled("[Trim](/a/b/pull/9)\n[4be1c09](/a/b/pull/9)\nWhy."),
        commits(),
    ),
    case("no avatar, above the page's end", copied("Trim\n4be1c09"), commits(("Trim",))),
    case("an id before a full stop", copied(f"{PUSH}Trim\n4be1c09\nUndoes\n77d02af\n."), commits(("Trim",))),
    case(
        "a signature in a comment",
        copied("Trim\nVerified\nThis commit was signed.\nIt is.\n4be1c09\nWhy."),
        commits(("Trim",)),
    ),
    case(
        "one commit of another",
        copied(
            "cy added a commit that referenced this pull request now\n@cy\nOne\n1111111\n@ada\nTrim\n4be1c09"
        ),
        commits(("Trim", "ada")),
    ),
    case(
        "a linked subject two lines above an id",
        crawled(f'` [Undo]({OWN} "Undo") `\nWhy.\nPad\n77d02af'),
        commits(("Undo",), ("Pad",)),
    ),
    case(
        "a long line of a message above a subject",
        copied(f"{PUSH}Trim\n4be1c09\n{'x' * 60}\nPad\n77d02af"),
        commits(("Trim",), ("Pad",)),
    ),
    case(
        "links to a branch's commits",
        crawled("[Trim](/a/b/commits/main)\n[4be1c09](/a/b/commits/main)\nWhy."),
        commits(),
    ),
    case("an id above an undated sentence", copied("Try\n4be1c09\ncy closed this"), commits()),
    case("an id above a button's word", copied("Try\n4be1c09\nRevert"), commits()),
    case("a message of one fence", copied("@ada\nTrim\n4be1c09\n```"), {"commits.messageBody": ["```"]}),
    case("a counter of none", copied("").replace("1 commit", "0 commits"), {"headRefOid": None}),
    case(
        "two of another, in nodes",
        in_nodes(
            "cy|added 2 commits|that referenced|this pull request|now|One|1111111|All reactions|Two|2222222"
        ),
        commits(),
    ),
)
def test_commits(page, expected):
    check(page, expected)
