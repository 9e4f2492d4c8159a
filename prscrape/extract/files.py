"""The changed files."""

from prscrape.extract.draft import Draft
from prscrape.extract.threads import full_path
from prscrape.extract.values import number
from prscrape.model import File


def extract_files(draft: Draft) -> None:
    loaded: dict[str, File] = {}
    for head in draft.blocks("file-head"):
        path = full_path(head) or ""
        if path.startswith("..."):
            draft.doubt("files")
        loaded[path] = File(path, number(head.get("additions")), number(head.get("deletions")))
    # The tree and the embedded data also know the files whose diffs were not loaded.
    known = {path: File(path) for path in draft.page.dump.tree_paths}
    embedded = {file.path: file for file in draft.embedded.files}
    is_current = loaded.keys() <= embedded.keys() and draft.record.changed_files in (None, len(embedded))
    if draft.page.tab == "files" and is_current:
        known |= embedded
    files = known | loaded if known.keys() - loaded.keys() else loaded
    draft.record.files = [
        known[path] if file.additions is None and path in known else file for path, file in files.items()
    ]
    if draft.has("some-commits"):
        draft.doubt("files")
    total = max(draft.record.changed_files or 0, len(files))
    if files and len(loaded) < total:
        draft.warn("unloaded-diffs", f"the page shows {len(loaded)} of {total} changed files")
    has_no_total = draft.record.changed_files is None and not known
    if files and (
        len(files) < total or has_no_total or any(file.additions is None for file in draft.record.files)
    ):
        draft.doubt("files")
    elif draft.record.changed_files == 0:
        draft.shown.add("files")
