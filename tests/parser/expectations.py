"""Tables of small pages, each with the parts of its record that it is about.

A key is a dotted path, which maps over lists. `labels?` asks how sure the record is of that path.
"""

import pytest
from pages import records

WHOLE, PARTIAL, MISSING = "whole", "partial", "missing"


def case(about, page, expected):
    return pytest.param(page, expected, id=about)


def cases(*rows):
    return pytest.mark.parametrize(("page", "expected"), rows)


def check(page, expected):
    """Unless the row says otherwise, every word has found its place."""
    [record], expected = records(page), {"unattributed": [], **expected}
    _compare({path: found(record, path) for path in expected}, expected)


def check_each(page, expected):
    each = records(page)
    _compare({path: [found(record, path) for record in each] for path in expected}, expected)


def _compare(actual, expected):
    assert actual == expected, {path: value for path, value in actual.items() if value != expected[path]}


def found(record, path):
    if path.endswith("?"):
        return next((gap for gap in (PARTIAL, MISSING) if path[:-1] in record["page"][gap]), WHOLE)
    if isinstance(record, list):
        return [found(item, path) for item in record]
    key, _, rest = path.partition(".")
    return found(record[key], rest) if rest and record[key] is not None else record[key]
