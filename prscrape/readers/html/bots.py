"""Inline comments that bots leave in markup of their own, written as if a person had left them."""

from prscrape.readers.html.embedded import read_automated_comment
from prscrape.readers.html.tree import Element, xpath
from prscrape.readers.html.writer import Writer
from prscrape.readers.lines import BOUNDARY, Line

_DATA = xpath("string(script[@data-target='react-partial.embeddedData'])")
ALERT_SOURCE = "Code scanning / "
_SEVERITIES = ("Check failure", "Check warning", "Check notice")
_BELOW_AN_ALERT = ("Show more details", "Show paths", "Dismiss alert", "Reply...")


def react_partial(out: Writer, element: Element) -> bool:
    """Copilot's comments are drawn in the browser, from data that has their Markdown."""
    if element.get("partial-name") != "automated-review-comment":
        return True
    comment = read_automated_comment(_DATA(element))
    if comment is None:
        return True
    href = f"#{comment.anchor or out.anchor}"
    if not out.lines or out.lines[-1].role != "item":
        out.add(BOUNDARY, "item")
    out.lines += _remark(comment.login, comment.created_at, href, comment.body, len(out.lines) + 1)
    out.lines[-2].number_in_file = out.commented_line
    return False


def _remark(login: str, created_at: str, href: str, body: str, first: int) -> list[Line]:
    return [
        Line(first, f"@{login}", role="avatar"),
        Line(first + 1, login),
        Line(first + 2, "bot"),
        Line(first + 3, created_at, role="time", href=href, timestamp=created_at),
        Line(first + 4, body, body, "body"),
    ]


def with_alerts_as_comments(lines: list[Line]) -> list[Line]:
    """A code scanning alert stands in its thread with no author and no time:

    Check failure
    Code scanning / CodeQL
    Uncontrolled data used in path expression
    High
    This path depends on a user-provided value.
    Show more details
    """
    result: list[Line] = []
    at, is_first_in_thread = 0, False
    while at < len(lines):
        line, stop = lines[at], at + 1
        is_first_in_thread = line.role == "thread" or (is_first_in_thread and line.role != "time")
        if is_first_in_thread and _opens_an_alert(lines[at : at + 2]):
            while stop < len(lines) and not _ends_an_alert(lines[stop]):
                stop += 1
            body = "\n\n".join(part.text for part in lines[at:stop])
            result += _remark("github-advanced-security", "", "#", body, 0)
        else:
            result.append(line)
        at = stop
    for number, line in enumerate(result, 1):
        line.number = number
    return result


def _opens_an_alert(lines: list[Line]) -> bool:
    return not lines[0].role and lines[0].text in _SEVERITIES and lines[-1].text.startswith(ALERT_SOURCE)


def _ends_an_alert(line: Line) -> bool:
    return line.role in ("item", "thread", "file", "code", "avatar", "time") or line.text in _BELOW_AN_ALERT
