"""Check for optional packages, and tell the user how to install one that is missing."""

from importlib import import_module

from prscrape.errors import PrscrapeError


def how_to_install(extra: str, package: str) -> str:
    """Return the part of an error message that says how to install an optional package."""
    return f"the `{extra}` extra: pip install {package}, or pipx inject prscrape {package}"


def need_parquet() -> None:
    """Raise `PrscrapeError` if pyarrow is not installed."""
    try:
        import_module("pyarrow.parquet")
    except ImportError:
        raise PrscrapeError(f"Parquet needs {how_to_install('parquet', 'pyarrow')}") from None
