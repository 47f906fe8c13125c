"""Conflicts: clues and rules that together leave no completion. A *part* is a clue's cell, or a rule."""

from collections.abc import Collection

from cpmodel.completion.finding import is_solvable
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.ruleset import ruleset_of

Part = int | str


def parts_of(board: Board) -> list[Part]:
    """The layout is none of them. A `negative` rule comes before the signs that it exempts."""
    rules = sorted(board.ruleset.rules, key=lambda rule: rule.name != "negative")
    clues = [cell for cell, digit in enumerate(board.cells) if digit]
    return [*clues, *(rule.text for rule in rules)]


def without(board: Board, parts: Collection[Part]) -> Board:
    ruleset = ruleset_of(board.size, tuple(line for line in board.rules if line not in parts))
    return board_of(ruleset, bytes(0 if cell in parts else digit for cell, digit in enumerate(board.cells)))


def named_clues(board: Board, parts: Collection[Part]) -> list[str]:
    """Such as "r1c1=5"."""
    name = board.geometry.cell_name
    return [f"{name(cell)}={digit}" for cell, digit in enumerate(board.cells) if cell in parts]


def named_rules(board: Board, parts: Collection[Part]) -> list[str]:
    return [line for line in board.rules if line in parts]


def exempted(board: Board) -> set[Part]:
    """The signs without which a `negative` rule would say more than it does."""
    rules = board.ruleset.rules
    negatives = [rule for rule in rules if rule.name == "negative"]
    return {rule.text for rule in rules if any(negative.exempts(rule) for negative in negatives)}


def minimal_conflict(board: Board, deadline: Deadline) -> Board | None:
    """Drop each clue, and then each rule, that isn't needed. One that was needed stays so when others go."""
    if not board.rules and (clash := board.clash()):
        name = board.geometry.cell_name
        others = {cell for cell in board.geometry.cells if name(cell) not in (clash.first, clash.second)}
        return without(board, others)
    for part in parts_of(board):
        if part not in exempted(board):
            fewer = without(board, [part])
            if (solvable := is_solvable(fewer, deadline)) is None or deadline.passed:
                return None
            if not solvable:
                board = fewer
    return board
