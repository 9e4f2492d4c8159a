"""The files in a folder that may hold pages, recursively and in sorted order."""

import os
from collections.abc import Iterator

from prscrape.inputs.dumps import Failed, Skipped, cause, file_source

PAGE_ENDINGS = (".html", ".htm", ".xhtml", ".mhtml", ".mht", ".txt", ".text", ".md", ".markdown")
CRAWL_ENDINGS = (".jsonl", ".ndjson", ".warc", ".wet")
ASSETS_SUFFIX = "_files"


def walk(root: str) -> Iterator[str | Failed | Skipped]:
    """Paths, and a `Failed` for each folder that cannot be listed."""
    is_empty = True
    for found in _walk(root):
        is_empty = False
        yield found
    if is_empty:
        yield Skipped(file_source(root), "no saved pages in this folder")


def _walk(root: str) -> Iterator[str | Failed]:
    visited: set[str] = set()  # Links can lead back to a folder, or to it a second time.
    pending = [root]
    while pending:
        path = pending.pop()
        if not os.path.isdir(path):
            yield path
        elif (real_path := os.path.realpath(path)) not in visited:
            visited.add(real_path)
            try:
                pending += sorted(_worth_a_look(path), reverse=True)
            except OSError as error:
                yield Failed(file_source(path), cause(error))


def _worth_a_look(folder: str) -> Iterator[str]:
    for name in os.listdir(folder):
        path = os.path.join(folder, name)
        if name.startswith("."):
            continue
        if os.path.isdir(path):
            if not _holds_assets_of_a_page(path):
                yield path
        # Opening a named pipe would wait for ever. A broken link stays in, to be reported.
        elif _has_page_name(name) and (os.path.isfile(path) or not os.path.exists(path)):
            yield path


def _has_page_name(name: str) -> bool:
    name = name.lower().removesuffix(".gz")
    # wget and `curl -O` name a page after the end of its address: the pull request's number.
    return name.endswith(PAGE_ENDINGS + CRAWL_ENDINGS) or name.isdecimal()


def _holds_assets_of_a_page(folder: str) -> bool:
    """Browsers put the images and frames of `x.html` into `x_files`. A user's own `pr_files` is read."""
    stem = folder.removesuffix(ASSETS_SUFFIX)
    return stem != folder and any(os.path.exists(stem + ending) for ending in PAGE_ENDINGS)
