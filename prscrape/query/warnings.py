"""The choice of the warnings that concern the fields a user asked for."""

from collections.abc import Collection

from prscrape.model import PageWarning, PullRequest
from prscrape.parts import ALL_PATHS, overlap
from prscrape.warning_codes import bears_on

_DIFF_WARNINGS = ("unloaded-diffs", "inexact-diffs")


def warnings_about(pr: PullRequest, paths: Collection[str]) -> list[PageWarning]:
    """Return the record's warnings that concern any of these dotted paths.

    A warning about diffs does not concern `files.path` if the page names every file.
    """
    warnings = [warning for warning in pr.page.warnings if _bears_on_any(warning, paths)]
    if "files.path" not in paths:
        return warnings
    from prscrape.query.changes import names_every_file

    if not names_every_file(pr):
        return warnings
    others = [path for path in paths if path != "files.path"]
    return [each for each in warnings if each.code not in _DIFF_WARNINGS or _bears_on_any(each, others)]


def _bears_on_any(warning: PageWarning, paths: Collection[str]) -> bool:
    """Decide whether a warning concerns any of the paths.

    A warning that may concern any field, such as that of a skipped dump, applies even with no paths, because
    it also affects a mere count of the records.
    """
    affected = bears_on(warning.code)
    return affected == ALL_PATHS or any(overlap(path, other) for path in paths for other in affected)
