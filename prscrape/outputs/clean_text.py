"""A classified page's text without its chrome."""

from prscrape.classify import ClassifiedPage
from prscrape.classify.tape import Block, join_nodes
from prscrape.classify.top import PAGE_TITLE
from prscrape.extract import bodies


def clean_text(page: ClassifiedPage) -> str:
    texts = (_text(block) for block in page.blocks if block.kind != "chrome")
    return "".join(f"{text}\n" for text in (_lost_heading(page), *texts) if text)


def _lost_heading(page: ClassifiedPage) -> str:
    """A crawler may drop the header, and leave the title only in the browser tab's."""
    has_title = any(block.rule in ("title", "title-and-number") for block in page.blocks)
    tab = None if has_title else PAGE_TITLE.regex.match(page.title)
    return f"{tab['title']} #{tab['number']}" if tab else ""


def _text(block: Block) -> str:
    """What people wrote stays as it is. A sentence of GitHub's is one line, however it was cut."""
    if block.kind == "written":
        return bodies.prose(block.lines)
    if block.kind == "code":
        return bodies.code(block.lines)
    if block.kind == "commit" and block.get("oid"):
        return _words(block, "subject", "oid")
    if block.rule == "merge-sentence":
        base, head = (_words(block, f"{side}_owner", side).replace(" ", ":", 1) for side in ("base", "head"))
        commits = "commit" if block.get("count") == "1" else "commits"
        branches = (f" {word} {branch}" for word, branch in (("into", base), ("from", head)) if branch)
        return f"{_words(block, 'login', 'verb', 'count')} {commits}{''.join(branches)}"
    if block.kind in ("head", "event") and block.get("time"):
        return _from_actor_to_time(block)
    return join_nodes([line.text for line in block.lines if line.role != "thread"])


def _words(block: Block, *groups: str) -> str:
    return " ".join(filter(None, map(block.get, groups)))


def _from_actor_to_time(sentence: Block) -> str:
    """The avatar before a sentence and the buttons after it are chrome."""
    first = sentence.matches[0]
    start = first.start("login") if sentence.get("login") else first.start()
    end = next(match for match in sentence.matches if "time" in match.re.groupindex).end()
    return join_nodes(sentence.tape.pieces(start, end))
