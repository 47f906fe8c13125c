"""Conflicts: sets of clues and rules that together leave a board no completion.

A *part* of a board is one of its clues or one of its rules. The layout is not a part, and is never removed.

Removing a part loosens a board, with one exception. A `negative` rule, such as "all white dots are given",
exempts the pairs of cells that have a dot. Without one of those dots it would say more than it does.
"""

from collections.abc import Collection

from cpmodel.completion.finding import is_solvable
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.ruleset import ruleset_of

Part = int | str  # A clue stands as its cell, and a rule as its text.


def parts_of(board: Board) -> list[Part]:
    """Return the clues, and then the rules. A `negative` rule comes before the dots that it exempts."""
    rules = sorted(board.ruleset.rules, key=lambda rule: rule.name != "negative")
    clue_cells = [cell for cell, digit in enumerate(board.cells) if digit]
    return [*clue_cells, *(rule.text for rule in rules)]


def without(board: Board, parts: Collection[Part]) -> Board:
    """Return the board without these clues and rules."""
    ruleset = ruleset_of(board.size, tuple(line for line in board.rules if line not in parts))
    return board_of(ruleset, bytes(0 if cell in parts else digit for cell, digit in enumerate(board.cells)))


def named_clues(board: Board, parts: Collection[Part]) -> list[str]:
    """Return the clues among the parts in reading order, each written like "r1c1=5"."""
    name = board.geometry.cell_name
    return [f"{name(cell)}={digit}" for cell, digit in enumerate(board.cells) if cell in parts]


def named_rules(board: Board, parts: Collection[Part]) -> list[str]:
    """Return the rules among the parts, in the board's order."""
    return [line for line in board.rules if line in parts]


def exempted_dots(board: Board) -> set[Part]:
    """Return the dots, X's and V's whose cells a `negative` rule exempts."""
    rules = board.ruleset.rules
    negatives = [rule for rule in rules if rule.name == "negative"]
    return {rule.text for rule in rules if any(negative.exempts(rule) for negative in negatives)}


def minimal_conflict(board: Board, deadline: Deadline) -> Board | None:
    """Strip a board that has no completion down to a minimal conflict. Return None if time runs out.

    This is the deletion filter: each part in turn is dropped if the rest still has no completion. One pass is
    enough, because a part that was needed stays needed when others go.
    """
    clash = None if board.rules else board.clash()
    if clash:
        name = board.geometry.cell_name
        other_cells = {cell for cell in board.geometry.cells if name(cell) not in (clash.first, clash.second)}
        return without(board, other_cells)
    for part in parts_of(board):
        if part in exempted_dots(board):
            continue
        looser_board = without(board, [part])
        solvable = is_solvable(looser_board, deadline)
        if solvable is None or deadline.passed:
            return None
        if not solvable:
            board = looser_board
    return board
