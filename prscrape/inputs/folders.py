"""Find the files in a folder that may hold pages, recursively and in sorted order."""

import os
from collections import Counter
from collections.abc import Iterator

from prscrape.inputs.dumps import Failed, Unread, cause, file_source

PAGE_ENDINGS = (".html", ".htm", ".xhtml", ".mhtml", ".mht", ".txt", ".text", ".md", ".markdown")
CRAWL_ENDINGS = (".jsonl", ".ndjson", ".warc", ".wet", ".parquet")
PACKED_ENDINGS = (".gz", ".zst", ".zstd")
ASSETS_SUFFIX = "_files"
KINDS_SHOWN = 6


def walk(root: str) -> Iterator[str | Failed]:
    """Yield the paths to read, and a failure for each folder that cannot be listed or if none is found."""
    ignored: Counter[str] = Counter()
    is_empty = True
    for found in _walk(root, ignored):
        is_empty = False
        yield found
    if is_empty:
        yield Unread(file_source(root), _why_nothing_was_read(ignored))


def _why_nothing_was_read(ignored: Counter[str]) -> str:
    if not ignored:
        return "no saved pages in this folder: it has no files"
    kinds = [f"{count:,} {kind}" for kind, count in sorted(ignored.items(), key=lambda item: -item[1])]
    listed = ", ".join(kinds[:KINDS_SHOWN]) + (" and more" if len(kinds) > KINDS_SHOWN else "")
    return f"no saved pages in this folder; passed over: {listed}. Name a file to have it read"


def _walk(root: str, ignored: Counter[str]) -> Iterator[str | Failed]:
    """Yield the paths below `root`, and count the other entries by kind in `ignored`."""
    visited: set[str] = set()  # Links can lead back to a folder, or to it a second time.
    pending = [root]
    while pending:
        path = pending.pop()
        if not os.path.isdir(path):
            yield path
        elif (real_path := os.path.realpath(path)) not in visited:
            visited.add(real_path)
            try:
                names = sorted(os.listdir(path), reverse=True)
            except OSError as error:
                yield Unread(file_source(path), cause(error))
                continue
            for entry in (os.path.join(path, name) for name in names):
                if kind := _ignored_kind(entry):
                    ignored[kind] += 1
                else:
                    pending.append(entry)


def _ignored_kind(path: str) -> str | None:
    """Return the kind of an entry that is to be ignored, such as `hidden` or `.png`.

    Return None to read it.
    """
    name = os.path.basename(path)
    if name.startswith("."):
        return "hidden"
    if os.path.isdir(path):
        return f"{ASSETS_SUFFIX} folder" if _holds_assets_of_a_page(path) else None
    if not _has_page_name(name):
        return os.path.splitext(name)[1].lower() or "without an ending"
    # Opening a named pipe would wait for ever. A broken link stays in, to be reported.
    return "pipe or device" if os.path.exists(path) and not os.path.isfile(path) else None


def _has_page_name(name: str) -> bool:
    """Decide whether a file's name suggests a saved page or a crawl, compressed or not."""
    stem, ending = os.path.splitext(name.lower())
    if ending not in PACKED_ENDINGS:
        stem += ending
    elif stem.endswith(".json"):  # Corpora have shards like `0.json.gz`. A plain `.json` is rarely one.
        return True
    # wget and `curl -O` name a page after the end of its address: the pull request's number.
    return stem.endswith(PAGE_ENDINGS + CRAWL_ENDINGS) or stem.isdecimal()


def _holds_assets_of_a_page(folder: str) -> bool:
    """Decide whether a folder is the `x_files` in which a browser put the images and frames of `x.html`.

    A folder with no such page beside it, like a user's own `pr_files`, is read.
    """
    stem = folder.removesuffix(ASSETS_SUFFIX)
    return stem != folder and any(os.path.exists(stem + ending) for ending in PAGE_ENDINGS)
