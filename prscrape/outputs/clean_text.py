"""A classified page's text without its chrome."""

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block, join_nodes
from prscrape.classify.facts import CommitRow, MergeSentence, Sentence
from prscrape.classify.regions.top import read_page_title
from prscrape.classify.rules import Rule
from prscrape.extract import bodies


def clean_text(page: ClassifiedPage) -> str:
    texts = (_text(page, block) for block in page.blocks if block.rule.kind != "chrome")
    return "".join(f"{text}\n" for text in (_lost_heading(page), *texts) if text)


def _lost_heading(page: ClassifiedPage) -> str:
    """A crawler may drop the header, and leave the title only in the browser tab's."""
    tab = None if page.has(Rule.TITLE, Rule.TITLE_AND_NUMBER) else read_page_title(page.title)
    return f"{tab.title} #{tab.number}" if tab else ""


def _text(page: ClassifiedPage, block: Block) -> str:
    """What people wrote stays as it is. A sentence of GitHub's is one line, however it was cut."""
    if block.rule.kind == "written":
        return bodies.prose(block.lines)
    if block.rule.kind == "code":
        return bodies.code(block.lines)
    match block.fact:
        case CommitRow(oid, subject) if block.rule is not Rule.LINKED_COMMIT:
            return " ".join(filter(None, (subject, oid[:7] if block.rule is Rule.COMMIT_ID else oid)))
        case MergeSentence() as sentence:
            return _merge_sentence(sentence)
        case Sentence(time=time, span=span) if time.when:
            return join_nodes(page.text.pieces(*span))
    return join_nodes([line.text for line in block.lines if line.role != "thread"])


def _merge_sentence(sentence: MergeSentence) -> str:
    count = sentence.commit_count.value if sentence.commit_count else 0
    words = [sentence.actor.login] if sentence.actor else []
    words += ["merged" if sentence.is_merged else "wants to merge", f"{count} commit{'s' * (count != 1)}"]
    for word, branch in (("into", sentence.base), ("from", sentence.head)):
        words += [word, ":".join(filter(None, (branch.owner, branch.name)))] if branch else []
    return " ".join(words)
