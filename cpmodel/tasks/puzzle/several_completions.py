"""Boards with several completions: the kinds "open" and "unique-best"."""

from itertools import combinations
from random import Random

from cpmodel.completion.finding import find_completions
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.search.query import Query
from cpmodel.tasks.puzzle.orbits import Orbit, cell_count, choose_orbits, cut_board, orbits_with_clues
from cpmodel.tasks.puzzle.quick_tests import QuickTests
from cpmodel.tasks.puzzle.spec import PuzzleSpec

_MAX_TRIES = 30
_CONFLICT_LIMIT = 1000  # A try that is harder than this to decide is dropped.


def open_board(
    grid: Board, orbits: list[Orbit], clue_count: int, random: Random, deadline: Deadline
) -> Board | None:
    """Cut a board with a second completion from the grid, or return None if none is found."""
    if grid.ruleset.primitives.are_digits_interchangeable:
        return _open_board_by_swap(grid, orbits, clue_count, random)
    # Where the rules tell digits apart, a swap of two digits may break one.
    return _open_board_by_search(grid, orbits, clue_count, random, deadline)


def _open_board_by_swap(grid: Board, orbits: list[Orbit], clue_count: int, random: Random) -> Board | None:
    """Leave an unavoidable set blank. Its cells can swap two digits, which gives a second completion."""
    quick_tests = QuickTests(grid)
    digit_pairs = list(combinations(grid.geometry.digits, 2))
    for first_digit, second_digit in random.sample(digit_pairs, len(digit_pairs)):
        start = random.choice([cell for cell, digit in enumerate(grid.cells) if digit == first_digit])
        unavoidable_mask = quick_tests.unavoidable_set(start, second_digit)
        unavoidable = {cell for cell in grid.geometry.cells if unavoidable_mask & (1 << cell)}
        kept = choose_orbits(orbits, clue_count, random, avoid=unavoidable)
        if kept is not None:
            return cut_board(grid, kept)
    return None


def _open_board_by_search(
    grid: Board, orbits: list[Orbit], clue_count: int, random: Random, deadline: Deadline
) -> Board | None:
    """Choose random clues until a search finds two completions of them."""
    for _ in range(_MAX_TRIES):
        if deadline.passed:
            break
        kept = choose_orbits(orbits, clue_count, random)
        if kept is None:
            continue
        board = cut_board(grid, kept)
        if find_completions(Query(board, 2), deadline, _CONFLICT_LIMIT).number == 2:
            return board
    return None


def unique_best_board(
    grid: Board, spec: PuzzleSpec, clue_count: int, random: Random, deadline: Deadline
) -> Board | None:
    """Make a board with several completions of which one scores best, or return None if none is found.

    An open board gains a clue against each tie for first place, and then loses other clues. It may be left
    with more than `clue_count`.
    """
    board = open_board(grid, spec.orbits, clue_count, random, deadline)
    if board is None:
        return None
    kept = orbits_with_clues(board, spec.orbits)

    best_grids = _best_grids(board, spec, deadline)
    while len(best_grids) == 2:
        # From here on the clues come from one of the two. It agrees with all those that we have so far.
        grid, rival = best_grids
        kept.append(random.choice(_orbits_that_differ(spec.orbits, grid, rival)))
        best_grids = _best_grids(cut_board(grid, kept), spec, deadline)
    if not best_grids:
        return None

    for orbit in random.sample(kept, len(kept)):
        if deadline.passed:
            break
        fewer = [other for other in kept if other != orbit]
        if cell_count(fewer) >= clue_count and is_unique_best(cut_board(grid, fewer), spec, deadline):
            kept = fewer
    return cut_board(grid, kept)


def is_unique_best(board: Board, spec: PuzzleSpec, deadline: Deadline) -> bool:
    """Return whether the board is proved to have several completions, of which one scores best."""
    return len(_best_grids(board, spec, deadline)) == 1


def _best_grids(board: Board, spec: PuzzleSpec, deadline: Deadline) -> list[Board]:
    """Return a best grid, and a second one if there is a tie.

    Return no grid if the board has only one completion, or time runs out.
    """
    from cpmodel.tasks.solve.top import rank_within  # It loads the solvers, which no other kind needs.

    results = rank_within(board, spec.objective, 2, deadline)
    if len(results) < 2 or not results[-1].status.proved:
        return []
    best_score = results[0].score
    return [result.grid for result in results if result.grid and result.score == best_score]


def _orbits_that_differ(orbits: list[Orbit], grid: Board, rival: Board) -> list[Orbit]:
    return [orbit for orbit in orbits if any(grid.cells[cell] != rival.cells[cell] for cell in orbit)]
