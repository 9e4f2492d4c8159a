"""A real repository's diff, drawn as each generation of the Files tab draws it."""

import re
import subprocess
from hashlib import sha256
from html import escape
from itertools import groupby, zip_longest
from typing import NamedTuple

KINDS = {"+": "addition", "-": "deletion", " ": "context"}
NO_NEWLINE = '<span class="no-nl-marker"><svg aria-label="No newline at end of file"></svg></span>'
THREAD = """<div class="js-resolvable-timeline-thread-container"><div class="review-comment" id="r7">
<a class="author" href="/bo">bo</a> <a href="#r7"><relative-time datetime="2025-03-04T09:00:00Z">Mar 4, 2025
</relative-time></a><div class="comment-body"><pre>+ not a line of the diff</pre></div></div></div>"""
PAGE = """<!DOCTYPE html><html><head><title>Trim names by ada · Pull Request #12 · acorn/shelf</title></head>
<body><a id="start-of-content"></a><div class="gh-header">
<h1><bdi class="js-issue-title">Trim names</bdi> <span>#12</span></h1>
<span class="State">Open</span> <a href="/ada">ada</a> wants to merge 1 commit into
<span class="commit-ref">main</span> from <span class="commit-ref">trim</span></div>
<nav><a>Conversation <span class="Counter">0</span></a> <a>Commits <span class="Counter">1</span></a>
<a>Checks <span class="Counter">0</span></a> <a>Files changed <span class="Counter">{count}</span></a></nav>
{files}<footer class="footer">© 2025 GitHub, Inc.</footer></body></html>"""


class Row(NamedTuple):
    sign: str  # or "@" for a hunk's header
    code: str
    old: int = 0
    new: int = 0
    ends_file: bool = False


class Change(NamedTuple):
    status: str
    old_path: str
    path: str
    patch: str


def git(folder, *arguments, stdin=None):
    settings = ["-c", "user.name=ada", "-c", "user.email=ada@example.org", "-c", "core.autocrlf=false"]
    done = subprocess.run(["git", *settings, *arguments], cwd=folder, input=stdin, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def changes(folder, context=3):
    fields = iter(git(folder, "diff", "-z", "--name-status", "-M", "HEAD~", "HEAD").split("\0")[:-1])
    for status in fields:
        old_path = next(fields)
        path = next(fields) if status[0] == "R" else old_path
        text = git(folder, "diff", "-M", f"-U{context}", "HEAD~", "HEAD", "--", old_path, path)
        yield Change(status[0], old_path, path, "".join(text.partition("\n@@")[1:])[1:-1])


def rows_of(patch):
    rows, old, new = [], 0, 0
    for line in patch.split("\n") if patch else ():
        if header := re.match(r"@@ -(\d+)\S* \+(\d+)", line):
            old, new = int(header[1]), int(header[2])
            rows.append(Row("@", line))
        elif line[0] == "\\":
            rows[-1] = rows[-1]._replace(ends_file=True)
        else:
            rows.append(Row(line[0], line[1:], old * (line[0] != "+"), new * (line[0] != "-")))
            old, new = old + (line[0] != "+"), new + (line[0] != "-")
    return rows


def number(value, layout):
    name = "new-diff-line-number" if layout == "react" else "blob-num"
    return f'<td class="{name}" data-line-number="{value}"></td>' if value else "<td></td>"


def cell(row, layout, below=""):
    kind, code, mark = KINDS[row.sign], escape(row.code), NO_NEWLINE * row.ends_file
    if layout == "react":
        sign = f'<span class="diff-text-marker">{row.sign}</span>' * (row.sign != " ")
        inner = f'<div class="diff-text-inner">{code or "<br>"}</div>'
        return f'<td><code class="diff-text {kind}">{sign}{inner}{mark}</code>{below}</td>'
    inner = {
        "2017": f'<span class="blob-code-inner">{row.sign}{code}</span>',
        "2019": f'<span class="blob-code-inner">{code or "<br>"}</span>',
        "classic": f'<span class="blob-code-inner blob-code-marker">{code or "<br>"}</span>',
    }[layout]
    sign = f'<td class="blob-code blob-code-marker-cell" data-code-marker="{row.sign}"></td>'
    return sign * (layout == "2019") + f'<td class="blob-code blob-code-{kind}">\n {inner}\n {mark}</td>'


def side_by_side(rows):
    for is_change, run in groupby(rows, lambda row: row.sign in "+-"):
        run = list(run)
        sides = ([row for row in run if row.sign == sign] for sign in "-+")
        yield from zip_longest(*sides) if is_change else zip(run, run, strict=True)


def table(rows, layout, is_split):
    """With a thread below every third row."""
    empty = '<td></td><td class="blob-code blob-code-empty empty-cell"></td>'
    for at, (left, right) in enumerate(side_by_side(rows) if is_split else zip(rows, rows, strict=True)):
        thread = THREAD * (at % 3 == 2)
        if left and left.sign == "@" and layout == "react":
            cells = f'<td><code class="diff-text-cell hunk"><div>{escape(left.code)}</div></code></td>'
        elif left and left.sign == "@":
            cells = f'<td class="blob-code blob-code-inner blob-code-hunk">{escape(left.code)}</td>'
        elif is_split:
            cells = number(left.old, layout) + cell(left, layout, thread) if left else empty
            cells += number(right.new, layout) + cell(right, layout) if right else empty
        else:
            cells = number(left.old, layout) + number(left.new, layout) + cell(left, layout, thread)
        yield f"<tr>{cells}</tr>" + (f"<tr><td>{thread}</td></tr>" if layout != "react" else "")


def drawn(change, rows, layout, is_split):
    signs = [row.sign for row in rows]
    counts = f"{signs.count('+')} additions &amp; {signs.count('-')} deletions"
    title = escape(f"{change.old_path} → {change.path}" if change.status == "R" else change.path)
    link = f'<a title="{title}" href="#diff-{sha256(change.path.encode()).hexdigest()}">'
    if layout == "react":
        head = (
            f'<h3 class="DiffFileHeader-module__file-name__x">{link}<code>\u200e{title}\u200e</code></a></h3>'
        )
        head += f"<span>Lines changed: {counts}</span>"
    else:
        is_deleted = str(change.status == "D").lower()
        head = f'<div class="file-header" data-path="{escape(change.path)}" data-file-deleted="{is_deleted}">'
        head += f'<div class="file-info"><span class="diffstat" aria-label="{counts}"></span>'
        head += f"{link}</a></div></div>"
    notice = "File renamed without changes." if change.status == "R" else "Empty file."
    return head + (
        f"<table>{''.join(table(rows, layout, is_split))}</table>" if rows else f"<div>{notice}</div>"
    )


def files_tab(changed, layout="classic", is_split=False, rows=lambda change: rows_of(change.patch)):
    files = "\n".join(drawn(change, rows(change), layout, is_split) for change in changed)
    return PAGE.format(count=len(changed), files=files)
