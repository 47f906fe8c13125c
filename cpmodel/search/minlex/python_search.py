"""The minlex kernel in plain Python, which has nothing to load."""

from cpmodel.game.layout import USUAL_BOXES
from cpmodel.search.minlex.kernel import Lines, find_minlex


def minlex_in_python(size: int, cells: bytes) -> tuple[bytes, int]:
    """Return the cells of one board's minlex form, and the number of steps that the search took."""
    best = [0] * (len(cells) + 1)
    steps = find_minlex(cells, *rows_and_columns(size), best)
    return bytes(best[:-1]), steps


def rows_and_columns(size: int) -> tuple[Lines, Lines]:
    """Return the lines of a classic board, with room for the search's choices."""
    box_height, box_width = USUAL_BOXES[size]
    return _new_lines(size, box_height, stride=size), _new_lines(size, box_width, stride=1)


def _new_lines(size: int, group_size: int, stride: int) -> Lines:
    first_group = (1 << group_size) - 1
    return Lines(
        size,
        group_size,
        stride,
        group_of=[first_group << (line - line % group_size) for line in range(size)],
        clue_counts=[0] * size,
        twins_before=[0] * size,
        order=[0] * size,
        untried=[0] * size,
        placed_before=[0] * size,
        labelling_before=[0] * size,
    )
