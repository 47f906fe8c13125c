"""The minlex kernel as Numba compiles it, with arrays in place of lists."""

from typing import Any

import numpy

from cpmodel.search.jit import compiled, make_compilable
from cpmodel.search.minlex import kernel
from cpmodel.search.minlex.kernel import Lines, find_minlex
from cpmodel.search.minlex.python_search import rows_and_columns

make_compilable(kernel, not_inlined=[kernel.search_top_rows])  # It is large, and is called twice.


def compiled_minlex(size: int, boards: list[bytes]) -> list[bytes]:
    """Return the cells of each board's minlex form. Other threads can run meanwhile."""
    area = size * size
    cells = numpy.frombuffer(b"".join(boards), numpy.uint8).reshape(-1, area)
    forms = numpy.empty((len(boards), area + 1), numpy.uint8)
    rows, columns = map(_with_arrays, rows_and_columns(size))
    _find_each(cells, rows, columns, forms)
    return [form.tobytes() for form in forms[:, :area]]


@compiled
def _find_each(cells: Any, rows: Lines, columns: Lines, forms: Any) -> None:
    for index in range(len(cells)):
        find_minlex(cells[index], rows, columns, forms[index])


def _with_arrays(lines: Lines) -> Lines:
    return Lines._make(
        numpy.array(field, numpy.int64) if isinstance(field, list) else field for field in lines
    )
