"""Imports go one way. Those inside functions and under `TYPE_CHECKING` count too."""

from graphlib import TopologicalSorter
from pathlib import Path

import grimp
from importlinter.cli import lint_imports


def test_the_layers_in_pyproject_hold():
    assert lint_imports(str(Path(__file__).parents[1] / "pyproject.toml"), no_cache=True) == 0


def test_no_modules_import_each_other_in_a_circle():
    """The linter compares siblings, so it misses a circle through a package's own `__init__.py`."""
    graph = grimp.build_graph("prscrape", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules
