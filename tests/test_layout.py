"""The shape of the code, where import-linter's layers do not reach."""

from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[1]


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("winded.engine", "winded.saves", "winded.tui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    in_order = list(TopologicalSorter(imports).static_order())  # It raises on a circle.
    assert in_order.index("winded.engine.refusal") < in_order.index("winded.tui.app")


@pytest.mark.parametrize("folder", ["engine", "engine/rules", "saves", "tui"])
def test_few_modules_are_loose(folder):
    assert 1 < len(list((ROOT / folder).glob("*.py"))) <= 6
