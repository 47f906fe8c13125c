"""The words for what is wrong with one grid."""

from cpmodel.game.board import Board


def what_is_wrong(grid: Board, first: int | None, board: Board | None) -> str:
    """`board` is the one that the grid should complete."""
    name = grid.geometry.cell_name
    causes = [f"{name(grid.cells.index(0))} is blank"] if 0 in grid.cells else []
    if clash := grid.clash():
        causes.append(str(clash))
    if 0 not in grid.cells:
        for rule in grid.ruleset.rules:
            if not rule.is_kept(grid.cells):
                causes.append(f"it breaks the rule {rule.text!r}")
                break
    if first not in (None, grid.cells[0]):
        causes.append(f"it starts with {grid.cells[0]}, not {first}")
    if board is not None and board.geometry != grid.geometry:
        causes.append(f"it is {grid.geometry}, but its board is {board.geometry}")
    elif board is not None:
        for cell, (clue, digit) in enumerate(zip(board.cells, grid.cells, strict=True)):
            if clue not in (0, digit):
                causes.append(f"{name(cell)} is {digit}, but its board has the clue {clue}")
                break
    return "; ".join(causes)
