import ast
import subprocess
import sys

import pytest

import cpmodel
from tests.samples import CONTEST, ROOT, lines

# What each sub-package may import.
ALLOWED = {
    "game": set(),
    "propagation": {"game"},
    "parallel": {"game"},
    "reading": {"game", "interop"},
    "interop": {"game", "reading", "writing"},
    "completion": {"game", "propagation", "parallel", "search", "engine"},
    "writing": {"game"},
    "techniques": {"game", "propagation", "parallel", "search"},
    "engine": {"game", "propagation", "parallel", "search"},
    "search": {"game", "propagation", "parallel"},
    "tasks": {
        "game",
        "propagation",
        "parallel",
        "reading",
        "writing",
        "engine",
        "search",
        "techniques",
        "completion",
        "interop",
    },
    "cli": {"game", "parallel", "reading", "writing", "techniques", "tasks"},
}


def imports(path):
    """Those inside functions too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def is_allowed(file, module):
    layer, (package, *parts) = file.split("/")[0], module.split(".")
    if package == "cpmodel" and parts:
        return parts[0] in {layer, *ALLOWED[layer]}
    if package == "ortools" and parts:
        return layer == "engine"
    return package != "baseline" or file.startswith("tasks/validate/")


def test_imports_run_one_way():
    files = {path.relative_to(ROOT / "cpmodel").as_posix(): path for path in ROOT.glob("cpmodel/*/**/*.py")}
    found = {(file, module) for file, path in files.items() for module in imports(path)}
    assert {pair for pair in found if not is_allowed(*pair)} == set()


def test_the_baseline_stands_on_the_standard_library_alone():
    used = {name.split(".")[0] for path in (ROOT / "baseline").glob("*.py") for name in imports(path)}
    assert used - sys.stdlib_module_names == {"baseline"}


def test_every_public_name_loads_and_no_module_shadows_one():
    assert all(callable(getattr(cpmodel, name)) for name in cpmodel.__all__)
    assert not {path.stem for path in (ROOT / "cpmodel").iterdir()} & set(cpmodel.__all__)
    assert (ROOT / "cpmodel" / "py.typed").exists()


@pytest.mark.parametrize("words", [["solve"], ["puzzle", "1"]])
def test_one_board_loads_no_heavy_library(words):
    code = f"import sys; from cpmodel.cli.main import main; main({words}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], input=lines(CONTEST), text=True).split()
    assert "cpmodel.cli.main" in loaded
    assert not {"numba", "numpy", "pandas", "rich"} & set(loaded)
