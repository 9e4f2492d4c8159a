"""The optional packages, and what to say where one is not installed."""

from importlib import import_module

from prscrape.errors import PrscrapeError


def how_to_install(extra: str, package: str) -> str:
    return f"the `{extra}` extra: pip install {package}, or pipx inject prscrape {package}"


def need_parquet() -> None:
    try:
        import_module("pyarrow.parquet")
    except ImportError:
        raise PrscrapeError(f"Parquet needs {how_to_install('parquet', 'pyarrow')}") from None
