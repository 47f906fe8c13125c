"""Find minlex forms: in Python for a few boards, and with the compiled kernel for many."""

from cpmodel.parallel.cancel import raise_if_cancelled
from cpmodel.search.loading import LOADER
from cpmodel.search.minlex.python_search import minlex_in_python


def minlex_forms(size: int, boards: list[bytes]) -> list[bytes]:
    """Return the cells of each board's minlex form, given the cells of classic boards of one size."""
    forms: list[bytes] = []
    steps_ahead = 0  # The loader gives the compiled kernel once Python would take longer than loading it.
    for index, cells in enumerate(boards):
        compiled_minlex = LOADER.compiled_minlex(steps_ahead)
        if compiled_minlex:
            return forms + compiled_minlex(size, boards[index:])
        raise_if_cancelled()
        form, steps = minlex_in_python(size, cells)
        forms.append(form)
        LOADER.charge_minlex(steps)
        steps_ahead = steps * (len(boards) - len(forms))  # The other boards are probably like this one.
    return forms
