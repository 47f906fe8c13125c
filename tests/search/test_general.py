from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings, strategies

from cpmodel import Board, count
from cpmodel.engine.model import Model
from cpmodel.engine.runs import list_grids
from cpmodel.game.board import boards_of
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.candidates import Candidates, Costs
from cpmodel.search.compiled_general import CompiledGeneralSearch
from cpmodel.search.depth_first import Budget, DepthFirst
from cpmodel.search.on_general import GeneralSearch
from cpmodel.search.slices import listing
from tests.ruled import MEANINGS, board_under, random_rule, squares_under
from tests.samples import CONTEST, EMPTY, random_board, randoms, small_boards, small_completions


def walk(board, **wanted):
    """The grids in order, once both forms have found them in the same steps."""
    runs = []
    for form in (GeneralSearch, CompiledGeneralSearch):
        search, grids, ticks = form(listing(board, 1)._replace(**wanted)), [], 0
        while not search.is_over:
            _, steps, cells = search.advance(10**9, 10**9)
            grids, ticks = grids + boards_of(board.ruleset, cells), ticks + steps
        runs.append((grids, ticks))
    assert runs[0] == runs[1]
    return runs[0][0]


@pytest.mark.parametrize("sample", MEANINGS)
def test_each_rule_has_just_its_grids(sample):
    assert sorted(map(list, walk(board_under(sample)))) == sorted(squares_under(sample))


@pytest.mark.parametrize(("size", "clues"), [(6, 9), (9, 30), (12, 75)])
@settings(max_examples=25)
@given(random=randoms)
def test_cp_sat_agrees_on_larger_boards(size, clues, random):
    cells, rules = random_board(size, clues, random).cells, [random_rule(size, random) for _ in range(2)]
    board = Board(cells, rules=[rule for rule in rules if not rule.startswith("where")])
    grids, _ = list_grids(Model(Candidates.of_clues(board)), 300, Deadline())
    if len(grids) < 300:
        assert Counter(walk(board)) == Counter(grids)


def circles(cells, size):
    return "counting-circles " + " ".join(f"r{cell // size + 1}c{cell % size + 1}" for cell in cells)


@settings(max_examples=40)
@given(strategies.lists(strategies.integers(0, 15), min_size=1, max_size=11, unique=True))
def test_circles_are_counted_house_by_house(cells):
    def is_counted(grid):
        digits = [grid.cells[cell] for cell in cells]
        return all(digits.count(digit) == digit for digit in digits)

    expected = [grid.cells for grid in small_completions(Board.empty(4)) if is_counted(grid)]
    found = walk(Board.empty(4, rules=[circles(cells, 4)]))
    assert Counter(grid.cells for grid in found) == Counter(expected)


def test_many_circles_on_the_largest_board_stay_within_the_limit_on_arcs():
    ruleset = Board.empty(25, rules=[circles(range(310), 25)]).ruleset
    assert ruleset.tightened.diagrams == ruleset.primitives.diagrams


@given(small_boards, randoms, strategies.integers(-1, 60))
def test_costs_admit_just_the_grids_within_the_budget(board, random, budget):
    table = [[random.randint(0, 5) for _ in range(4)] for _ in range(16)]
    cheap = [
        grid
        for grid in small_completions(board)
        if sum(own[digit - 1] for own, digit in zip(table, grid.cells, strict=True)) <= budget
    ]
    assert Counter(walk(board, costs=Costs(table, budget))) == Counter(cheap)


def test_a_choice_can_be_left_out():
    every = walk(CONTEST)
    assert set(walk(CONTEST, without=(2, 3))) == {grid for grid in every if grid.cells[2] != 3} != set(every)


def test_a_search_goes_on_from_where_its_budget_ended():
    no_costs = Costs([[0] * 9] * 81, 0)  # Any costs call for the general kernel.
    search = DepthFirst(listing(CONTEST, 1000)._replace(costs=no_costs))
    assert not search.run(Deadline(), Budget(20_000)).finished
    number, finished, grids = search.run(Deadline(), Budget(10**9))
    assert (number, finished, len(grids)) == (120, True, 120)


def test_a_draft_is_counted_as_its_parts_are():
    board = Board(random_board(9, 27, Random(2)).cells)
    parts = [count(board, rules=[f"where r1c1 {sign} r5c5"]).count for sign in ("<", "==", ">")]
    assert sum(parts) == count(board).count > max(parts)
    assert count(EMPTY, rules=["cage 3 r1c1 r1c2 r1c3"]).count == 0
