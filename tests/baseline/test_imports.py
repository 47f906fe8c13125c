"""The imports among the baseline's modules run one way, so that they can be read from the bottom up."""

import ast
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.samples import ROOT

SOURCES = {f"baseline.{path.stem}": path.read_text(encoding="utf-8") for path in ROOT.glob("baseline/*.py")}


def imported_names(source):
    """Yield each dotted name that the source imports, even inside a function or only for type checking."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "this test can't follow a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def import_graph(sources):
    """Return for each module those of the package that it imports."""
    graph = {module: set() for module in sources}
    for module, source in sources.items():
        for name in imported_names(source):
            if name.split(".")[0] == "baseline":
                submodule = ".".join(name.split(".")[:2])
                graph[module].add(submodule if submodule in sources else "baseline.__init__")
    return graph


def test_the_imports_have_no_cycle():
    order = list(TopologicalSorter(import_graph(SOURCES)).static_order())
    assert order.index("baseline.where") < order.index("baseline.families") < order.index("baseline.rules")


@pytest.mark.parametrize(
    "addition",
    [
        "import baseline.rules",
        "from baseline import families",
        "from baseline import verify",
        "if TYPE_CHECKING:\n    from baseline.rules import MAX_RULES",
        "def late():\n    from baseline.families import FAMILIES",
    ],
)
def test_a_cycle_would_be_noticed(addition):
    sources = SOURCES | {"baseline.where": SOURCES["baseline.where"] + addition}
    with pytest.raises(CycleError):
        TopologicalSorter(import_graph(sources)).prepare()
