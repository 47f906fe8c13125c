"""Each notebook runs, draws its pictures, and prints every figure that its prose quotes."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.samples import ROOT

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def outputs_of(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def count_pictures(notebook):
    """Return the number of PNG pictures. None may be SVG, which an untrusted notebook doesn't show."""
    media_types = [media_type for output in outputs_of(notebook) for media_type in output.get("data", {})]
    assert "image/svg+xml" not in media_types
    return media_types.count("image/png")


def figures_in(texts):
    """Return the numbers of three digits or more, such as scores. Smaller ones are mostly not results."""
    return set(re.findall(r"\d{3,}(?:\.\d+)?", " ".join(texts)))


def test_there_are_notebooks_to_run():
    assert NOTEBOOKS


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_it_runs_and_its_prose_agrees_with_its_output(path):
    notebook = nbformat.read(path, as_version=4)
    assert "## Exercises" in notebook.cells[-1].source
    stored_picture_count = count_pictures(notebook)
    assert stored_picture_count > 0

    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": path.parent}}).execute()
    assert count_pictures(notebook) == stored_picture_count
    quoted_figures = figures_in(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    printed_figures = figures_in(output.get("text", "") for output in outputs_of(notebook))
    assert quoted_figures
    assert quoted_figures <= printed_figures
