import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.samples import ROOT


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def picture_count(notebook):
    """An untrusted notebook shows no SVG."""
    kinds = [kind for output in outputs(notebook) for kind in output.get("data", {})]
    assert "image/svg+xml" not in kinds
    return kinds.count("image/png")


@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem)
def test_it_runs_and_its_prose_agrees_with_its_output(path):
    notebook = nbformat.read(path, as_version=4)
    stored_pictures = picture_count(notebook)
    assert "## Exercises" in notebook.cells[-1].source
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": path.parent}}).execute()
    assert picture_count(notebook) == stored_pictures > 0

    def figures(texts):
        return set(re.findall(r"\d{3,}(?:\.\d+)?", " ".join(texts)))

    prose = figures(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert prose and prose <= figures(output.get("text", "") for output in outputs(notebook))
