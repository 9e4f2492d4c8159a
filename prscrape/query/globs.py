"""The matching of file paths against patterns such as `*.lock`, `docs` or `src/**/*.py`."""

from collections.abc import Iterable
from fnmatch import fnmatchcase


def matches(path: str, globs: Iterable[str]) -> bool:
    """Decide whether a glob matches the path, the file's name or one of its folders. `*` matches `/` too."""
    return any(_matches(path, glob.removeprefix("./")) for glob in globs)


def _matches(path: str, glob: str) -> bool:
    forms = (glob, glob.replace("**/", ""), glob.rstrip("/") + "/*")
    names = (path, path.rpartition("/")[2])
    # Compare literally too: `app/[id].tsx` is a common path, and as a glob it does not match itself.
    return glob in names or any(fnmatchcase(name, form) for name in names for form in forms)
