"""The changed files."""

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import FileHead
from prscrape.classify.rules import Rule
from prscrape.extract.notes import Notes
from prscrape.model import File
from prscrape.readers.lines import Embedded


def read_files(page: ClassifiedPage, embedded: Embedded, counter: int | None) -> tuple[list[File], Notes]:
    heads = page.facts(Rule.FILE_HEAD, FileHead)
    loaded = {head.path: File(head.path, head.additions, head.deletions) for head in heads}
    # The tree and the embedded data also know the files whose diffs were not loaded.
    known = {path: File(path) for path in page.dump.tree_paths}
    in_data = {file.path: file for file in embedded.files}
    if page.tab == "files" and loaded.keys() <= in_data.keys() and counter in (None, len(in_data)):
        known |= in_data
    by_path = known | loaded if known.keys() - loaded.keys() else loaded
    files = [
        known[path] if file.additions is None and path in known else file for path, file in by_path.items()
    ]

    notes = Notes(shown=["files"] if counter == 0 else [])
    total = max(counter or 0, len(files))
    if files and len(loaded) < total:
        notes.warn("unloaded-diffs", f"the page shows {len(loaded)} of {total} changed files")
    is_short = len(files) < total or (counter is None and not known) or page.has(Rule.SOME_COMMITS)
    if is_short or any(file.additions is None or file.path.startswith("...") for file in files):
        notes.doubt("files")
    return files, notes
