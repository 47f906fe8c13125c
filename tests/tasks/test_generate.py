from collections import Counter
from itertools import islice, pairwise
from random import Random

import pytest
from hypothesis import given, strategies

from cpmodel import Board, InputError, completions, generate
from cpmodel.tasks.generate import expansion
from cpmodel.tasks.generate.bases import list_bases
from cpmodel.tasks.generate.symmetry import Symmetry
from tests import samples
from tests.samples import CONTEST, all_small_grids, keeps_clues, keeps_the_rules


def check_gives_exactly(board, expected, **options):
    if expected:
        grids = list(generate(len(expected), fix=board, **options))
        assert len(grids) == len(expected) and set(grids) == set(expected)
    with pytest.raises(InputError, match=f"is {len(expected)}$" if expected else "can't be completed"):
        generate(len(expected) + 1, fix=board, **options)


def test_all_288_grids_come_out_once():
    check_gives_exactly(Board.empty(4), all_small_grids(), seed=1)


@given(
    samples.boards(4, 0, 4), strategies.none() | strategies.integers(1, 300), strategies.integers(0, 2**70)
)
def test_every_completion_of_fixed_cells_comes_out_once(board, bases, seed):
    check_gives_exactly(board, samples.small_completions(board), bases=bases, seed=seed)


def test_every_completion_of_a_contest_board_comes_out_once():
    check_gives_exactly(CONTEST, list(completions(CONTEST)), seed=1)


def test_movable_bands_lose_no_grid():
    board = Board.parse("123456" + "456123" + "." * 24)
    check_gives_exactly(board, list(completions(board)), seed=1)


def test_bases_meet_each_symmetry_breaking_constraint():
    symmetry = Symmetry(Board.empty())
    assert symmetry.family_size == 144 * 362_880
    for base in list_bases(symmetry, 20):
        first = [row[0] for row in base]
        assert base[0] == tuple(range(1, 10))
        assert first[1] < first[2] and first[3] < first[4] < first[5] and first[6] < first[7] < first[8]
        assert first[3] < first[6]


def test_bases_times_the_family_size_is_the_known_number_of_6x6_grids():
    with pytest.raises(InputError, match="is 28200960"):
        generate(10**9, size=6)


@pytest.mark.parametrize("count", [1, 7, 50, 287])
def test_grids_stay_distinct_across_small_pages(monkeypatch, count):
    monkeypatch.setattr(expansion, "_PAGE_CELLS", 5 * 16)
    assert len(set(generate(count, size=4, seed=2, bases=1)) & set(all_small_grids())) == count


@pytest.mark.parametrize("size", samples.BOXES)
def test_every_size_keeps_its_fixed_cells(size):
    board = samples.random_board(size, 2, Random(size))
    grids = set(generate(12, fix=board, seed=1))
    assert len(grids) == 12 and all(keeps_the_rules(list(g)) and keeps_clues(g, board) for g in grids)


def test_grids_look_random():
    grids = [grid.cells for grid in generate(9000, seed=1)]
    for column in zip(*grids, strict=True):
        assert all(850 < seen < 1150 for seen in Counter(column).values())
    shared = sum(a == b for one, other in pairwise(grids) for a, b in zip(one, other, strict=True))
    assert shared / len(grids) < 9.5  # unrelated grids share 9 cells


def test_only_a_seed_repeats_a_run():
    assert list(generate(3, seed=2**40)) == list(generate(3, seed=2**40)) != list(generate(3, seed=0))
    assert list(generate(3)) != list(generate(3))


def test_grids_come_lazily():
    assert {grid[0][0] for grid in islice(generate(10**8, first=7, seed=1), 50)} == {7}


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
