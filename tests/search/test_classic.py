"""The classic kernel: its two forms against each other, CP-SAT, the baseline and brute force."""

from random import Random

import pytest
from hypothesis import given, settings, strategies

import baseline
from cpmodel import Board, puzzle
from cpmodel.engine.model import Model
from cpmodel.engine.runs import count_grids
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.candidates import Candidates
from cpmodel.search.classic.compiled_search import CompiledClassicSearch
from cpmodel.search.classic.python_search import PythonClassicSearch
from cpmodel.search.kernels import Kernel, kernel_for
from cpmodel.search.query import listing_query
from tests.ruled import MEANINGS, board_under, squares_under
from tests.samples import CLASH, CONTEST, SPARSE, UNIQUE, UNSOLVABLE, boards, random_board, randoms
from tests.search.running import NO_LIMIT, run_to_end

FORMS = [CompiledClassicSearch, PythonClassicSearch]
CLASSIC_RULES = [rule for rule in MEANINGS if kernel_for(board_under(rule).ruleset) is Kernel.CLASSIC]
# For each size, the fewest and the most clues with which a board's grids are quick to list.
CLUE_RANGES = {4: (0, 8), 6: (9, 16), 8: (24, 36), 9: (28, 45), 12: (72, 100), 16: (145, 190), 25: (420, 500)}


def grids_by_both_forms(board, **query_fields):
    """Return a board's grids, after checking that both forms find them in the same order and steps."""
    compiled_run = run_to_end(CompiledClassicSearch, board, **query_fields)
    assert compiled_run == run_to_end(PythonClassicSearch, board, **query_fields)
    return compiled_run.grids


def first_steps(form, board, max_steps):
    """Return the result of each of a search's first steps."""
    search = form(listing_query(board, NO_LIMIT))
    steps = []
    while not search.is_over and len(steps) < max_steps:
        steps.append(search.advance(max_grids=1, max_work=1))
    return steps


def count_by_baseline(cells, rules=()):
    """Count completions with a solver that finds only one.

    Every other completion has a first cell where it differs from that one, and is counted under that cell.
    """
    cells = list(cells)
    grid = baseline.solve(cells, weights=[0] * len(cells), rules=rules).grid
    if not grid:
        return 0
    total = 1
    blank_cells = [cell for cell, clue in enumerate(cells) if not clue]
    for cell in blank_cells:
        for other_digit in set(grid) - {grid[cell]}:
            cells[cell] = other_digit
            total += count_by_baseline(cells, rules)
        cells[cell] = grid[cell]
    return total


@pytest.mark.parametrize("size", CLUE_RANGES)
@settings(max_examples=15)
@given(data=strategies.data())
def test_both_forms_and_cp_sat_agree(size, data):
    board = data.draw(boards(size, *CLUE_RANGES[size]))
    grids = grids_by_both_forms(board)
    assert all(grid.completes(board) for grid in grids)
    assert len(set(grids)) == len(grids)
    assert count_grids(Model(Candidates.of_clues(board)), NO_LIMIT, Deadline()) == (len(grids), True)


@pytest.mark.parametrize(("size", "clues"), [(4, 3), (6, 12), (8, 30), (9, 36), (12, 85), (16, 215)])
def test_the_baseline_agrees(size, clues):
    board = random_board(size, clues, Random(1))
    assert len(run_to_end(CompiledClassicSearch, board).grids) == count_by_baseline(board.cells)


@pytest.mark.parametrize("rule", CLASSIC_RULES)
def test_the_kernel_keeps_each_rule_that_it_takes(rule):
    board = board_under(rule)
    expected = squares_under(rule)
    assert expected
    assert sorted(map(list, grids_by_both_forms(board))) == sorted(expected)
    assert count_by_baseline(board.cells, board.rules) == len(expected)


@pytest.mark.parametrize("form", FORMS)
@given(board=boards(9, 30, 40), random=randoms)
def test_a_search_can_stop_and_resume_at_any_step(form, board, random):
    in_short_slices = run_to_end(form, board, slice_work=lambda: random.randint(0, 3))
    assert in_short_slices == run_to_end(form, board)


def test_both_forms_take_the_same_steps():
    """If they didn't, the moment of loading would decide where a search gives up.

    Puzzles nearly always have a cell with two digits. The sparse boards reach the other rules of branching.
    """
    clash_in_last_row = Board.parse("." * 79 + "55")
    samples = [CONTEST, UNIQUE, UNSOLVABLE, CLASH, clash_in_last_row]
    puzzles = [*puzzle(10, seed=1), *puzzle(1, rules=["anti-king"], seed=1)]
    sparse_boards = [SPARSE, Board.empty(9), Board.empty(9, rules=["diagonal"]), Board.empty(16)]
    sparse_boards += [random_board(size, 2 * size, Random(1)) for size in (6, 9, 12)]
    for board in samples + puzzles + sparse_boards:
        assert first_steps(CompiledClassicSearch, board, 400) == first_steps(PythonClassicSearch, board, 400)


def test_a_choice_can_be_left_out():
    cell, digit = 2, 3
    all_grids = grids_by_both_forms(CONTEST)
    expected = {grid for grid in all_grids if grid.cells[cell] != digit}
    assert 0 < len(expected) < len(all_grids)
    assert set(grids_by_both_forms(CONTEST, without=(cell, digit))) == expected
