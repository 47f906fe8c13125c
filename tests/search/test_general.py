"""The general kernel, in Python and compiled, against brute force and CP-SAT."""

from collections import Counter
from random import Random

import pytest
from hypothesis import assume, given, settings

from cpmodel import Board, count
from cpmodel.engine.model import Model
from cpmodel.engine.runs import list_grids
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.candidates import Candidates, Costs
from cpmodel.propagation.singles import fill_singles
from cpmodel.search.general.compiled_search import CompiledGeneralSearch
from cpmodel.search.general.python_search import GeneralSearch
from tests.ruled import MEANINGS, board_under, squares_under
from tests.samples import (
    CONTEST,
    EMPTY,
    all_small_grids,
    random_board,
    randoms,
    shuffled_grid,
    small_completions,
)
from tests.search.running import run_to_end

MAX_LISTED_GRIDS = 300


def grids_by_both_forms(board, **query_fields):
    """Return the grids, after checking that both forms find them in the same order, with equal work."""
    python_run = run_to_end(GeneralSearch, board, **query_fields)
    assert python_run == run_to_end(CompiledGeneralSearch, board, **query_fields)
    return python_run.grids


def cell_names(cells, size):
    return " ".join(f"r{cell // size + 1}c{cell % size + 1}" for cell in cells)


def rules_kept_by(grid, open_cells, random):
    """Return rules on the open cells that the grid keeps. Together they reach every kind of propagator."""
    size, digits = grid.size, grid.cells
    cells = random.sample(open_cells, 5)
    total = sum(digits[cell] for cell in cells)
    a, b, c, d, e = cell_names(cells, size).split()
    digit_a, digit_b, digit_c, digit_d, digit_e = (digits[cell] for cell in cells)

    cell_of_digit = {digits[cell]: cell for cell in random.sample(open_cells, len(open_cells))}
    distinct_digits = sorted(random.sample(sorted(cell_of_digit), min(3, len(cell_of_digit))))
    rising_cells = cell_names([cell_of_digit[digit] for digit in distinct_digits], size)

    row = cells[0] // size
    row_cells = range(row * size, (row + 1) * size)
    row_digits = [digits[cell] for cell in row_cells]
    left, right = sorted([row_digits.index(1), row_digits.index(size)])
    return [
        f"sum {total} {cell_names(cells, size)}",
        f"cage {sum(distinct_digits)} {rising_cells}",
        f"thermo {rising_cells}",
        f"sandwich {sum(row_digits[left + 1 : right])} {cell_names(row_cells, size)}",
        f"where {a} + {b} - {c} == {digit_a + digit_b - digit_c}",
        # The sums of this one are too far apart for a word of bits.
        f"where 20 * {c} + 9 * {d} - 7 * {e} >= {20 * digit_c + 9 * digit_d - 7 * digit_e}",
        f"where ({a} * {d} + {e}) % 3 == {(digit_a * digit_d + digit_e) % 3}",
    ]


@pytest.mark.parametrize("sample", MEANINGS)
def test_each_rule_has_just_its_grids(sample):
    expected = squares_under(sample)
    assert expected
    assert sorted(map(list, grids_by_both_forms(board_under(sample)))) == sorted(expected)


@pytest.mark.parametrize(("size", "clue_count"), [(6, 9), (9, 28), (12, 64)])
@settings(max_examples=10)
@given(random=randoms)
def test_cp_sat_agrees_on_larger_boards(size, clue_count, random):
    grid = shuffled_grid(size, random)
    given_cells = random.sample(range(size**2), clue_count)
    clues = [digit if cell in given_cells else 0 for cell, digit in enumerate(grid.cells)]
    # Rules on cells that singles would fill anyway could not show a mistake.
    masks = fill_singles(Board(clues)).masks
    open_cells = [cell for cell, mask in enumerate(masks) if mask.bit_count() > 1]
    assume(len(open_cells) > size)
    board = Board(clues, rules=random.sample(rules_kept_by(grid, open_cells, random), 3))

    expected, _ = list_grids(Model(Candidates.of_clues(board)), MAX_LISTED_GRIDS, Deadline())
    assume(len(expected) < MAX_LISTED_GRIDS)
    grids = grids_by_both_forms(board)
    assert grid.cells in [completion.cells for completion in grids]
    assert Counter(grids) == Counter(expected)


def circles_rule(cells, size):
    return f"counting-circles {cell_names(cells, size)}"


def small_grids_with_circles(cells):
    """Return the cells of each 4×4 grid in which a circled digit says how many circles hold it."""

    def counts_itself(grid):
        digits = [grid.cells[cell] for cell in cells]
        return all(digits.count(digit) == digit for digit in digits)

    return Counter(grid.cells for grid in all_small_grids() if counts_itself(grid))


@settings(max_examples=30)
@given(randoms)
def test_circles_are_counted_house_by_house(random):
    grid = random.choice(all_small_grids())
    cells = []
    for digit in random.sample(range(1, 5), random.randint(1, 4)):
        cells_with_digit = [cell for cell in range(16) if grid.cells[cell] == digit]
        cells += random.sample(cells_with_digit, digit)
    grids = grids_by_both_forms(Board.empty(4, rules=[circles_rule(cells, 4)]))
    completions = Counter(completion.cells for completion in grids)
    assert grid.cells in completions
    assert completions == small_grids_with_circles(cells)


@pytest.mark.parametrize("cells", [[0, 1], [0, 1, 2, 3], range(8), range(11)])
def test_circles_that_no_grid_can_fill_have_no_completion(cells):
    assert not small_grids_with_circles(cells)
    assert not grids_by_both_forms(Board.empty(4, rules=[circles_rule(cells, 4)]))


def test_many_circles_on_the_largest_board_stay_within_the_limit_on_arcs():
    """The diagram that counts house by house would pass the limit, so the search gets the plain ones."""
    ruleset = Board.empty(25, rules=[circles_rule(range(310), 25)]).ruleset
    assert ruleset.primitives.diagrams
    assert ruleset.tightened.diagrams == ruleset.primitives.diagrams


@settings(max_examples=30)
@given(randoms)
def test_costs_admit_just_the_grids_within_the_budget(random):
    board = random_board(4, random.randint(0, 6), random)
    table = [[random.randint(0, 5) for _ in range(4)] for _ in range(16)]
    cost_of = {
        grid: sum(costs[digit - 1] for costs, digit in zip(table, grid.cells, strict=True))
        for grid in small_completions(board)
    }
    # The first budget just admits some grid, and the second just rules it out.
    some_cost = random.choice(list(cost_of.values()))
    for budget in (some_cost, some_cost - 1):
        expected = [grid for grid, cost in cost_of.items() if cost <= budget]
        assert Counter(grids_by_both_forms(board, costs=Costs(table, budget))) == Counter(expected)


def test_a_negative_budget_admits_no_grid():
    assert not grids_by_both_forms(Board.empty(4), costs=Costs([[0] * 4] * 16, -1))


def test_a_choice_can_be_left_out():
    cell, digit = 2, 3
    all_grids = grids_by_both_forms(CONTEST)
    expected = {grid for grid in all_grids if grid.cells[cell] != digit}
    assert 0 < len(expected) < len(all_grids)
    assert set(grids_by_both_forms(CONTEST, without=(cell, digit))) == expected


def test_the_counts_under_three_exclusive_rules_add_up_to_the_whole():
    board = random_board(9, 27, Random(2))
    counts = [count(board, rules=[f"where r1c1 {sign} r5c5"]).count for sign in ("<", "==", ">")]
    whole = count(board).count
    assert sum(counts) == whole
    assert max(counts) < whole


def test_a_cage_with_an_impossible_total_has_no_completion():
    assert count(EMPTY, rules=["cage 3 r1c1 r1c2 r1c3"]).count == 0
