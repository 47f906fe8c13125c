import ast
import subprocess
import sys

import pytest

import cpmodel
from cpmodel.cli.main import COMMANDS
from tests.samples import CONTEST, ROOT, lines

# The folders of cpmodel, from the lowest layer up. Each may import only from those before it.
LAYERS = [
    "game",
    "parallel",
    "propagation",
    "search",
    "techniques",
    "engine",
    "completion",
    "writing",
    "interop",
    "reading",
    "tasks",
    "cli",
]
SOLVING_LAYERS = {"propagation", "search", "engine", "completion"}
FORMAT_LAYERS = {"writing", "interop", "reading"}

# `Board.parse` and drawing in Jupyter are conveniences that need a higher layer. They import it when called.
UPWARD_IMPORTS = {
    ("game/board.py", "cpmodel.tasks.arguments"),
    ("game/board.py", "cpmodel.tasks.render.picture"),
    ("game/result.py", "cpmodel.tasks.render.picture"),
}


def imports(path):
    """Yield every module that a file imports, inside its functions too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def all_imports():
    """Return a pair for each import in the layers: the file's path within cpmodel, and the module."""
    return {
        (path.relative_to(ROOT / "cpmodel").as_posix(), module)
        for path in ROOT.glob("cpmodel/*/**/*.py")
        for module in imports(path)
    }


def layer_of(file):
    return file.split("/")[0]


def imports_of_layers():
    """Yield the file, the module and the module's layer, for each import of a layer."""
    for file, module in all_imports():
        if module.startswith("cpmodel."):
            yield file, module, module.split(".")[1]


def test_imports_run_one_way():
    upward = {
        (file, module)
        for file, module, layer in imports_of_layers()
        if LAYERS.index(layer) > LAYERS.index(layer_of(file))
    }
    assert upward == UPWARD_IMPORTS


def test_formats_and_the_command_line_do_no_solving():
    users = {layer_of(file) for file, _, layer in imports_of_layers() if layer in SOLVING_LAYERS}
    assert "tasks" in users
    assert not users & {*FORMAT_LAYERS, "cli"}


def test_only_the_engine_uses_the_solvers_of_or_tools():
    assert {layer_of(file) for file, module in all_imports() if module.startswith("ortools.")} == {"engine"}


def test_only_validate_uses_the_baseline():
    users = [file for file, module in all_imports() if module.split(".")[0] == "baseline"]
    assert users and all(file.startswith("tasks/validate/") for file in users)


def test_each_command_has_its_task():
    tasks = {path.stem for path in (ROOT / "cpmodel" / "tasks").iterdir()}
    assert set(COMMANDS) <= tasks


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
