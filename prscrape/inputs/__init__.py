"""Stage 1: files, folders, streams, archives and URLs become the bytes of single pages."""

from prscrape.inputs.sources import load_one

__all__ = ["load_one"]
