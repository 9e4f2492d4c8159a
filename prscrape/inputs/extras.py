"""The optional packages, and what to say where one is not installed."""

from importlib import import_module

from prscrape.errors import PrscrapeError


def need_parquet() -> None:
    try:
        import_module("pyarrow.parquet")
    except ImportError:
        raise PrscrapeError("Parquet needs the `parquet` extra: pip install pyarrow") from None
