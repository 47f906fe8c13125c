"""Boards with no completion: the kinds "unsolvable" and "clashing".

Both are cut from a grid, and then one clue is given a wrong digit.
"""

from random import Random

from cpmodel.completion.finding import is_solvable
from cpmodel.game.board import Board, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.tasks.puzzle.orbits import Orbit, choose_orbits, cut_board

_TRIES_OF_EACH_SORT = 30
_CONFLICT_LIMIT = 1000  # A try that is harder than this to decide is dropped.


def unsolvable_board(
    grid: Board, orbits: list[Orbit], clue_count: int, random: Random, deadline: Deadline
) -> Board | None:
    """Make a board with no completion in which no two clues clash, or return None if none is found."""
    # Among few clues, a wrong one seldom does harm by chance. So the later tries block its right digit too.
    for blocks_right_digit in (False, True):
        for _ in range(_TRIES_OF_EACH_SORT):
            if deadline.passed:
                return None
            board = _board_with_wrong_clue(grid, orbits, clue_count, blocks_right_digit, random)
            if board is not None and is_solvable(board, deadline, _CONFLICT_LIMIT) is False:
                return board
    return None


def _board_with_wrong_clue(
    grid: Board, orbits: list[Orbit], clue_count: int, blocks_right_digit: bool, random: Random
) -> Board | None:
    """Cut a board with one wrong clue, and leave blank the cells that this clue would clash with.

    With `blocks_right_digit`, other clues keep the digit that it displaces out of the rest of its box.
    Return None if the clues can't be placed so.
    """
    cell = random.choice(grid.geometry.cells)
    right_digit = grid.cells[cell]
    wrong_digit = random.choice([digit for digit in grid.geometry.digits if digit != right_digit])
    needed = {cell}
    if blocks_right_digit:
        needed.update(_cells_that_block_box(grid, cell))
    clashing = _peers_with_digit(grid, cell, wrong_digit)
    kept = choose_orbits(orbits, clue_count, random, include=needed, avoid=clashing)
    if kept is None:
        return None
    return with_clue(cut_board(grid, kept), cell, wrong_digit)


def _cells_that_block_box(grid: Board, cell: int) -> list[int]:
    """Return the cells that have this cell's digit and see into its box, or its row if there are no boxes."""
    peers = grid.ruleset.primitives.peers
    boxes = grid.ruleset.layout.regions or grid.geometry.rows
    box = next(set(box) for box in boxes if cell in box)
    with_same_digit = [other for other, digit in enumerate(grid.cells) if digit == grid.cells[cell]]
    return [other for other in with_same_digit if not box.isdisjoint(peers[other])]


def clashing_board(grid: Board, orbits: list[Orbit], clue_count: int, random: Random) -> Board | None:
    """Make a board in which a wrong clue clashes with others, or return None if the clues can't be placed.

    The cells that it clashes with are all clues. So the blanks can still be filled from the grid, and a
    program that doesn't look for clashes finds a score.
    """
    primitives = grid.ruleset.primitives
    cell = random.choice(grid.geometry.cells)
    first_house = primitives.houses[primitives.houses_of[cell][0]]
    twin = random.choice([other for other in first_house.cells if other != cell])
    wrong_digit = grid.cells[twin]
    further_clashes = [peer for peer in _peers_with_digit(grid, cell, wrong_digit) if peer != twin]
    # If there are too few clues for all of these, the first two still make a clash.
    needed = [cell, twin, *further_clashes][:clue_count]
    kept = choose_orbits(orbits, clue_count, random, include=needed)
    if kept is None:
        return None
    return with_clue(cut_board(grid, kept), cell, wrong_digit)


def _peers_with_digit(grid: Board, cell: int, digit: int) -> list[int]:
    return sorted(peer for peer in grid.ruleset.primitives.peers[cell] if grid.cells[peer] == digit)
