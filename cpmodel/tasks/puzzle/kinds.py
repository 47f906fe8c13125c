"""Makers of boards with several completions or with none. Each returns None if it fails on its grid."""

from itertools import combinations
from random import Random

from cpmodel.completion.finding import find_completions, is_solvable
from cpmodel.game.board import Board, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.search.slices import Query
from cpmodel.tasks.puzzle.orbits import cell_count, choose, cut
from cpmodel.tasks.puzzle.quick_tests import QuickTests
from cpmodel.tasks.puzzle.spec import PuzzleSpec
from cpmodel.tasks.solve.top import rank_within

_TRIES = 30
_CONFLICTS = 1000  # a try that is harder to decide is dropped


def open_board(grid: Board, spec: PuzzleSpec, count: int, random: Random, deadline: Deadline) -> Board | None:
    """Some cells can swap two digits among them. While those are blank, there is a second completion."""
    if not grid.ruleset.primitives.are_digits_alike:
        return _open_by_trial(grid, spec, count, random, deadline)
    tests = QuickTests(grid)
    pairs = list(combinations(grid.geometry.digits, 2))
    for first, second in random.sample(pairs, len(pairs)):
        start = random.choice([cell for cell, digit in enumerate(grid.cells) if digit == first])
        swapping = tests.swapping_cells(start, second)
        blank = {cell for cell in grid.geometry.cells if swapping >> cell & 1}
        if (orbits := choose(spec.orbits, count, random, avoid=blank)) is not None:
            return cut(grid, orbits)
    return None


def _open_by_trial(
    grid: Board, spec: PuzzleSpec, count: int, random: Random, deadline: Deadline
) -> Board | None:
    """Where the rules tell digits apart, a swap may break one."""
    for _ in range(_TRIES):
        if not deadline.passed and (orbits := choose(spec.orbits, count, random)) is not None:
            board = cut(grid, orbits)
            if find_completions(Query(board, 2), deadline, _CONFLICTS).number == 2:
                return board
    return None


def best_grids(board: Board, spec: PuzzleSpec, deadline: Deadline) -> list[Board]:
    """One best grid, and a second if it ties. Empty if the board has one completion, or time runs out."""
    ranked = rank_within(board, spec.objective, 2, deadline)
    if len(ranked) < 2 or not ranked[-1].status.proved:
        return []
    return [result.grid for result in ranked if result.grid and result.score == ranked[0].score]


def unique_best_board(
    grid: Board, spec: PuzzleSpec, count: int, random: Random, deadline: Deadline
) -> Board | None:
    """Add a clue against each tie for first place, then take out others. Too many may be left."""
    if (board := open_board(grid, spec, count, random, deadline)) is None:
        return None
    orbits = [orbit for orbit in spec.orbits if board.cells[orbit[0]]]
    while len(best := best_grids(cut(grid, orbits), spec, deadline)) == 2:
        grid, rival = best
        apart = [
            orbit for orbit in spec.orbits if any(grid.cells[cell] != rival.cells[cell] for cell in orbit)
        ]
        orbits.append(random.choice(apart))
    if not best:
        return None
    for orbit in random.sample(orbits, len(orbits)):
        if deadline.passed:
            break
        fewer = [other for other in orbits if other != orbit]
        if cell_count(fewer) >= count and len(best_grids(cut(grid, fewer), spec, deadline)) == 1:
            orbits = fewer
    return cut(grid, orbits)


def unsolvable_board(
    grid: Board, spec: PuzzleSpec, count: int, random: Random, deadline: Deadline
) -> Board | None:
    """With few clues, a wrong one seldom does harm by chance, so later tries block its right digit too."""
    for blocks_digit in [False] * _TRIES + [True] * _TRIES:
        if deadline.passed:
            break
        board = _with_a_wrong_clue(grid, spec, count, blocks_digit, random)
        if board and is_solvable(board, deadline, _CONFLICTS) is False:
            return board
    return None


def clashing_board(grid: Board, spec: PuzzleSpec, count: int, random: Random) -> Board | None:
    """One clue is wrong, and all that it clashes with are clues. So the blanks can still be filled, and a
    program that doesn't look for clashes finds a score.
    """
    primitives = grid.ruleset.primitives
    cell = random.choice(grid.geometry.cells)
    house = primitives.houses[primitives.houses_of[cell][0]]
    rival = random.choice([other for other in house.cells if other != cell])
    others = [
        peer for peer in sorted(primitives.peers[cell] - {rival}) if grid.cells[peer] == grid.cells[rival]
    ]
    orbits = choose(spec.orbits, count, random, keep=[cell, rival, *others][:count])
    return None if orbits is None else with_clue(cut(grid, orbits), cell, grid.cells[rival])


def _with_a_wrong_clue(
    grid: Board, spec: PuzzleSpec, count: int, blocks_digit: bool, random: Random
) -> Board | None:
    """The clues that it would clash with stay blank. `blocks_digit` keeps the right digit out of its box."""
    geometry, peers = grid.geometry, grid.ruleset.primitives.peers
    cell = random.choice(grid.geometry.cells)
    right = grid.cells[cell]
    wrong = random.choice([digit for digit in geometry.digits if digit != right])
    keep = {cell}
    if blocks_digit:
        box = next(set(region) for region in grid.ruleset.layout.regions or geometry.rows if cell in region)
        keep.update(other for other in geometry.cells if grid.cells[other] == right and box & peers[other])
    clashing = [peer for peer in peers[cell] if grid.cells[peer] == wrong]
    orbits = choose(spec.orbits, count, random, keep, clashing)
    return None if orbits is None else with_clue(cut(grid, orbits), cell, wrong)
