import ast
import subprocess
import sys

import pytest

import cpmodel
from tests.samples import CONTEST, ROOT, lines

# What each sub-package may import at the top of a file.
ALLOWED = {
    "game": set(),
    "propagation": {"game"},
    "parallel": {"game"},
    "reading": {"game"},
    "writing": {"game"},
    "engine": {"game", "propagation", "parallel"},
    "tasks": {"game", "propagation", "parallel", "reading", "writing", "engine"},
    "cli": {"game", "parallel", "reading", "writing", "tasks"},
}


def imports(path, walk=ast.walk):
    for node in walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("layer", ALLOWED)
def test_imports_run_one_way(layer):
    for path in (ROOT / "cpmodel" / layer).rglob("*.py"):
        names = list(imports(path, ast.iter_child_nodes))
        assert {name.split(".")[1] for name in names if name.startswith("cpmodel.")} <= {
            layer,
            *ALLOWED[layer],
        }, path
        assert layer == "engine" or not any(name.startswith("ortools.") for name in imports(path)), path
        assert "validation" in path.parts or not any(name.startswith("baseline") for name in imports(path)), (
            path
        )


def test_the_baseline_stands_on_the_standard_library_alone():
    used = {name.split(".")[0] for path in (ROOT / "baseline").glob("*.py") for name in imports(path)}
    assert used - sys.stdlib_module_names == {"baseline"}


def test_every_public_name_loads_and_no_module_shadows_one():
    assert all(callable(getattr(cpmodel, name)) for name in cpmodel.__all__)
    assert not {path.stem for path in (ROOT / "cpmodel").rglob("*")} & set(cpmodel.__all__)
    assert (ROOT / "cpmodel" / "py.typed").exists()


def test_solving_one_board_loads_no_heavy_library():
    code = "import sys; from cpmodel.cli.main import main; main(['solve']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], input=lines(CONTEST), text=True).split()
    assert "ortools" in loaded and not {"numpy", "pandas", "rich"} & set(loaded)
