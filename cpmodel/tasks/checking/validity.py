"""The rules, tested on thousands of grids at once, and put into words for one that breaks them."""

import numpy
from numpy.typing import NDArray

from cpmodel.game.board import Board
from cpmodel.game.shape import Shape


def break_a_rule(shape: Shape, grids: NDArray[numpy.uint8]) -> NDArray[numpy.bool_]:
    """For each row of `grids`: does some unit lack a digit?"""
    bits = numpy.left_shift(1, numpy.ascontiguousarray(grids.T), dtype="u2" if shape.size < 16 else "u4")
    present = numpy.bitwise_or.reduce(bits[[list(unit.cells) for unit in shape.units]], axis=1)
    return numpy.asarray((present != sum(1 << digit for digit in shape.digits)).any(axis=0))


def what_is_wrong(grid: Board, first: int | None, board: Board | None) -> str:
    """`board` is the one that the grid should complete."""
    name = grid.shape.cell_name
    causes = [f"{name(grid.cells.index(0))} is blank"] if 0 in grid.cells else []
    if clash := grid.clash():
        causes.append(str(clash))
    if first not in (None, grid.cells[0]):
        causes.append(f"it starts with {grid.cells[0]}, not {first}")
    if board is not None and board.shape is not grid.shape:
        causes.append(f"it is {grid.shape}, but its board is {board.shape}")
    elif board is not None:
        causes += [
            f"{name(cell)} is {digit}, but its board has the clue {clue}"
            for cell, (clue, digit) in enumerate(zip(board.cells, grid.cells, strict=True))
            if clue not in (0, digit)
        ][:1]
    return "; ".join(causes)
