"""The base and head branches, and the head's repository: from the header, or else from the timeline."""

import msgspec

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import EventSentence, MergeSentence
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.values import Branch
from prscrape.extract.identity import Identity
from prscrape.model import HeadRepository, Owner

_USUAL_BASES = ("main", "master", "develop")
_DELETED_FORK = "unknown repository"


class Branches(msgspec.Struct, frozen=True):
    """The base and head branches, and the head's repository. A value that is not known is None."""

    base: str | None = None
    head: str | None = None
    is_cross_repository: bool | None = None
    head_name_with_owner: str | None = None
    head_owner: str | None = None  # which may be known where the repository's name is not

    @property
    def head_repository(self) -> HeadRepository | None:
        """The head's repository, as the record has it."""
        name = self.head_name_with_owner
        return HeadRepository(name.partition("/")[2], name) if name else None

    @property
    def head_repository_owner(self) -> Owner | None:
        """The owner of the head's repository, as the record has it."""
        login = (self.head_name_with_owner or "").partition("/")[0] or self.head_owner
        return Owner(login) if login else None

    def is_base(self, branch: Branch | None) -> bool:
        """Decide whether a branch that an event names is the base. A fork's head often has the same name."""
        if branch is None or branch.name != self.base:
            return False
        if self.head is None:
            return self.is_cross_repository is False
        if self.head != self.base:
            return True
        fork_owner = self.head_repository_owner
        return bool(branch.owner and fork_owner and branch.owner != fork_owner.login)


def branches_in_header(page: ClassifiedPage, identity: Identity) -> Branches:
    """Read the branches from the header's merge sentence.

    The names have an `owner:` prefix exactly when the branches are in different repositories.
    """
    sentence = page.fact(Rule.MERGE_SENTENCE, MergeSentence)
    if sentence is None or sentence.base is None:
        return Branches()
    base, head = sentence.base, sentence.head or Branch("")
    if head.name == _DELETED_FORK:
        return Branches(
            base.name, None, True, head.repository or identity.embedded.head_repository, head.owner
        )
    are_named = head.repository and identity.repository
    is_cross = head.repository != identity.repository if are_named else base.owner is not None
    repository = (head.repository if is_cross else identity.repository) or identity.embedded.head_repository
    return Branches(base.name, head.name or None, is_cross, repository, head.owner)


def with_timeline(branches: Branches, page: ClassifiedPage, repository: str | None) -> Branches:
    """Return the branches, with the values that the header lacks deduced from the events."""
    merge = _last(page, EventType.MERGED)
    base = branches.base or (merge.ref.name if merge and merge.ref else None)
    head = branches.head or _head_in_timeline(page, branches, base)
    if branches.is_cross_repository is None and merge and merge.commit and merge.ref:
        is_cross = merge.ref.owner is not None
        return Branches(base, head, is_cross, None if is_cross else repository)
    return msgspec.structs.replace(branches, base=base, head=head)


def _head_in_timeline(page: ClassifiedPage, in_header: Branches, base: str | None) -> str | None:
    """Return the head branch's name from the event that deleted it, or else from a force-push."""
    if (deletion := _last(page, EventType.HEAD_REF_DELETED)) and deletion.ref:
        return deletion.ref.name
    # This is likely, not certain: a force-pushed branch is the head, unless it looks like a base.
    pushes = (
        block.fact_as(EventSentence).ref for block in reversed(page.events(EventType.HEAD_REF_FORCE_PUSHED))
    )
    pushed = next((ref.name for ref in pushes if ref and not in_header.is_base(ref)), None)
    may_be_base = pushed == base if base else pushed in _USUAL_BASES
    return None if may_be_base else pushed


def _last(page: ClassifiedPage, type: EventType) -> EventSentence | None:
    """Return the sentence of the last event of this type, if there is one."""
    events = page.events(type)
    return events[-1].fact_as(EventSentence) if events else None
