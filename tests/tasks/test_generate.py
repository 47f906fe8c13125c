from collections import Counter
from itertools import islice, pairwise
from random import Random

import pytest
from hypothesis import given, strategies

from cpmodel import Board, InputError, completions, generate
from cpmodel.tasks.generate import expansion
from cpmodel.tasks.generate.bases import list_bases
from cpmodel.tasks.generate.generating import generate_pages
from cpmodel.tasks.generate.symmetries import Symmetries
from tests import samples
from tests.samples import CONTEST, all_small_grids, keeps_clues, keeps_the_rules


def assert_generates_exactly(board, expected_grids, **options):
    """Check that each of these grids comes out once, and that a request for one more is refused."""
    total = len(expected_grids)
    if total == 0:
        refusal = "can't be completed"
    else:
        refusal = f"is {total}$"
        assert Counter(generate(total, fix=board, **options)) == Counter(expected_grids)
    with pytest.raises(InputError, match=refusal):
        generate(total + 1, fix=board, **options)


def test_all_288_grids_come_out_once():
    assert len(all_small_grids()) == 288
    assert_generates_exactly(Board.empty(4), all_small_grids(), seed=1)


@given(
    board=samples.boards(4, 0, 4),
    bases=strategies.none() | strategies.integers(1, 300),
    seed=strategies.integers(0, 2**70),
)
def test_every_completion_of_fixed_cells_comes_out_once(board, bases, seed):
    assert_generates_exactly(board, samples.small_completions(board), bases=bases, seed=seed)


def test_every_completion_of_a_contest_board_comes_out_once():
    grids = list(completions(CONTEST))
    assert len(grids) > 1
    assert_generates_exactly(CONTEST, grids, seed=1)


def test_movable_bands_lose_no_grid():
    board = Board.parse("123456" + "456123" + "." * 24)
    assert Symmetries(board).movable_bands == [[2, 3], [4, 5]]
    assert_generates_exactly(board, list(completions(board)), seed=1)


def test_bases_meet_each_symmetry_breaking_constraint():
    symmetries = Symmetries(Board.empty())
    assert symmetries.family_size == 144 * 362_880
    bases = list_bases(symmetries, 20)
    assert len(bases) == 20
    for base in bases:
        assert base[0] == tuple(range(1, 10))
        first_column = [row[0] for row in base]
        for rows in ([1, 2], [3, 4, 5], [6, 7, 8], [3, 6]):  # The last two are the tops of the movable bands.
            digits = [first_column[row] for row in rows]
            assert digits == sorted(digits)


def test_bases_times_the_family_size_is_the_known_number_of_6x6_grids():
    with pytest.raises(InputError, match="is 28200960"):
        generate(10**9, size=6)


@pytest.mark.parametrize(("count", "page_count"), [(1, 1), (7, 1), (50, 2), (150, 4), (287, 6)])
def test_grids_stay_distinct_across_small_pages(monkeypatch, count, page_count):
    monkeypatch.setattr(expansion, "_CELLS_IN_A_PAGE", 2 * 16)
    assert len(list(generate_pages(count, Board.empty(4), 1, Random(2)))) == page_count
    grids = list(generate(count, size=4, seed=2, bases=1))
    assert len(grids) == len(set(grids)) == count
    assert set(grids) <= set(all_small_grids())


@pytest.mark.parametrize("size", samples.BOXES)
def test_every_size_keeps_its_fixed_cells(size):
    board = samples.random_board(size, 2, Random(size))
    grids = set(generate(12, fix=board, seed=1))
    assert len(grids) == 12
    for grid in grids:
        assert keeps_the_rules(list(grid))
        assert keeps_clues(grid, board)


def shared_cell_count(first_cells, second_cells):
    return sum(first == second for first, second in zip(first_cells, second_cells, strict=True))


def test_grids_look_random():
    grids = [grid.cells for grid in generate(9000, seed=1)]
    for cell in range(81):
        frequencies = Counter(grid[cell] for grid in grids)
        assert all(850 < frequencies[digit] < 1150 for digit in range(1, 10))
    shared_counts = [shared_cell_count(grid, next_grid) for grid, next_grid in pairwise(grids)]
    assert sum(shared_counts) / len(shared_counts) < 9.5  # Unrelated grids share 9 cells on average.


def test_only_a_seed_repeats_a_run():
    seeded_grids = list(generate(3, seed=2**40))
    assert list(generate(3, seed=2**40)) == seeded_grids
    assert list(generate(3, seed=0)) != seeded_grids
    assert list(generate(3)) != list(generate(3))


def test_grids_come_lazily():
    first_grids = islice(generate(10**8, first=7, seed=1), 50)
    assert [grid[0][0] for grid in first_grids] == [7] * 50


@pytest.mark.parametrize(
    ("count", "options", "cause"),
    [
        (0, {}, "1 or more"),
        (1, {"first": 10}, "1 to 9"),
        (1, {"fix": samples.CLASH}, "r1c1 and r1c8"),
        (1, {"fix": samples.UNSOLVABLE}, "can't be completed"),
        (1, {"fix": CONTEST, "size": 4}, "9x9"),
        (10**22, {}, "6670903752021072936960"),
        (10**18, {}, "the limit"),
    ],
)
def test_impossible_requests_are_refused_at_once(count, options, cause):
    with pytest.raises(InputError, match=cause):
        generate(count, **options)
