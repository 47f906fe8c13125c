"""The words for what is wrong with one grid."""

from cpmodel.game.board import Board


def what_is_wrong(grid: Board, first_digit: int | None, puzzle: Board | None) -> str:
    """Return the first fault of each kind that a grid has, joined by semicolons.

    Args:
        grid: The grid, with the rules that it must keep.
        first_digit: The digit that it must have in r1c1, or None for any.
        puzzle: The board that it must complete, if there is one.
    """
    causes = [
        _first_blank(grid),
        _first_clash(grid),
        _first_broken_rule(grid),
        _wrong_first_digit(grid, first_digit),
        _first_difference(grid, puzzle),
    ]
    return joined_causes(causes)


def joined_causes(causes: list[str | None]) -> str:
    """Return the causes that there are as one text."""
    return "; ".join(cause for cause in causes if cause)


def repeat_cause(original: int) -> str:
    """Return the fault of a grid that is the same as the one with the number `original`."""
    return f"it repeats grid {original}"


def _first_blank(grid: Board) -> str | None:
    if 0 not in grid.cells:
        return None
    return f"{grid.geometry.cell_name(grid.cells.index(0))} is blank"


def _first_clash(grid: Board) -> str | None:
    clash = grid.clash()
    return str(clash) if clash else None


def _first_broken_rule(grid: Board) -> str | None:
    if 0 in grid.cells:  # A rule can be tested only on a full grid.
        return None
    for rule in grid.ruleset.rules:
        if not rule.is_kept(grid.cells):
            return f"it breaks the rule {rule.text!r}"
    return None


def _wrong_first_digit(grid: Board, first_digit: int | None) -> str | None:
    if first_digit is None or grid.cells[0] == first_digit:
        return None
    return f"it starts with {grid.cells[0]}, not {first_digit}"


def _first_difference(grid: Board, puzzle: Board | None) -> str | None:
    if puzzle is None:
        return None
    if puzzle.geometry != grid.geometry:
        return f"it is {grid.geometry}, but its board is {puzzle.geometry}"
    for cell, (clue, digit) in enumerate(zip(puzzle.cells, grid.cells, strict=True)):
        if clue and clue != digit:
            return f"{grid.geometry.cell_name(cell)} is {digit}, but its board has the clue {clue}"
    return None
