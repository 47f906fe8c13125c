import os
import subprocess
import sys
import threading
from itertools import product
from math import factorial
from random import Random

import pytest
from hypothesis import given, settings, strategies

import baseline
from cpmodel import Board, count, puzzle, solve_many
from cpmodel.engine.model import Model
from cpmodel.engine.runs import count_grids
from cpmodel.game.board import boards_of
from cpmodel.game.deadline import Deadline
from cpmodel.parallel.cancel import on_threads
from cpmodel.propagation.candidates import Candidates
from cpmodel.search import depth_first, loading, on_classic
from cpmodel.search.depth_first import Query, search
from cpmodel.search.on_classic import KernelSearch
from cpmodel.search.on_cover import CoverSearch
from cpmodel.tasks import easy
from tests.ruled import MEANINGS, board_under, squares_under
from tests.samples import CLASH, CONTEST, EMPTY, SPARSE, UNIQUE, UNSOLVABLE, boards, random_board, randoms

FOR_THE_KERNEL = [rule for rule in MEANINGS if loading.suits_the_kernel(board_under(rule).ruleset)]
CLUES = {4: (0, 8), 6: (9, 16), 8: (24, 36), 9: (28, 45), 12: (72, 100), 16: (145, 190), 25: (420, 500)}


def walk(kind, board, without=None, slice_steps=lambda: 10**9):
    """The grids in order, and the number of steps."""
    searching, grids, total = kind(board, without, lists=True), [], 0
    while not searching.is_over:
        found, steps, cells = searching.advance(10**9, slice_steps())
        grids, total = grids + boards_of(board.ruleset, cells), total + steps
        assert found == len(cells) // len(board.cells)
    return grids, total


def count_by_baseline(cells, rules=()):
    """Each completion's first difference from a known one leads to it once."""
    cells, total = list(cells), 1
    grid = baseline.solve(cells, weights=[0] * len(cells), rules=rules).grid
    for cell in [at for at, clue in enumerate(cells) if grid and not clue]:
        for digit in set(grid) - {grid[cell]}:
            total += count_by_baseline([*cells[:cell], digit, *cells[cell + 1 :]], rules)
        cells[cell] = grid[cell]
    return total if grid else 0


def use_loader(monkeypatch, work):
    monkeypatch.setattr(loading, "_WORK_WORTH_LOADING", work)
    loader = loading.Loader()
    for module in (depth_first, easy):
        monkeypatch.setattr(module, "LOADER", loader)
    return loader


@pytest.mark.parametrize("size", CLUES)
@settings(max_examples=15)
@given(data=strategies.data())
def test_both_searches_and_cp_sat_agree(size, data):
    board = data.draw(boards(size, *CLUES[size]))
    grids, _ = walk(KernelSearch, board)
    assert grids == walk(CoverSearch, board)[0] and all(grid.completes(board) for grid in grids)
    assert count_grids(Model(Candidates.of_clues(board)), 10**9, Deadline()) == (len(set(grids)), True)


@pytest.mark.parametrize(("size", "clues"), [(4, 3), (6, 12), (8, 30), (9, 36), (12, 85), (16, 215)])
def test_the_baseline_agrees(size, clues):
    board = random_board(size, clues, Random(1))
    assert len(walk(KernelSearch, board)[0]) == count_by_baseline(board.cells)


@pytest.mark.parametrize("rule", FOR_THE_KERNEL)
def test_the_kernel_keeps_each_rule_that_it_takes(rule):
    board = board_under(rule)
    assert sorted(list(grid) for grid in walk(KernelSearch, board)[0]) == sorted(squares_under(rule))
    assert walk(KernelSearch, board) == walk(CoverSearch, board)
    assert count_by_baseline(board.cells, board.rules) == len(squares_under(rule))


@pytest.mark.parametrize("kind", [KernelSearch, CoverSearch])
@given(board=boards(9, 30, 40), random=randoms)
def test_a_search_can_stop_and_resume_at_any_step(kind, board, random):
    assert walk(kind, board, slice_steps=lambda: random.randint(0, 3)) == walk(kind, board)


def test_both_take_the_same_steps():
    """Or the moment of loading would decide when a search gives up."""
    for board in [CONTEST, UNIQUE, UNSOLVABLE, *puzzle(20, seed=1), *puzzle(2, rules=["anti-king"], seed=1)]:
        assert walk(KernelSearch, board) == walk(CoverSearch, board)


@pytest.mark.parametrize("kind", [KernelSearch, CoverSearch])
def test_a_choice_can_be_left_out(kind):
    every = walk(kind, CONTEST)[0]
    assert set(walk(kind, CONTEST, (2, 3))[0]) == {grid for grid in every if grid.cells[2] != 3} != set(every)


def test_a_count_that_is_split_among_threads_is_the_same(monkeypatch):
    monkeypatch.setattr(on_classic, "_SLICE_WORK", 200)
    board = random_board(9, 27, Random(2))

    def counted():
        searching, total, parts = KernelSearch(board, None, lists=False), 0, 0
        while not searching.is_over:
            total, parts = total + searching.advance(10**9, 10**9).found, max(parts, len(searching._stacks))
        return total, parts

    assert on_threads(3, counted) == (len(walk(CoverSearch, board)[0]), 3)


@pytest.mark.parametrize("work", [0, 300 * 9**3], ids=["at once", "halfway"])
def test_answers_do_not_depend_on_when_the_kernel_loads(monkeypatch, work):
    def answers():
        batch = [CONTEST, UNIQUE, CLASH, SPARSE, UNSOLVABLE] * 90
        any_grids = [result.grid for result in solve_many(batch, weights="flat")]
        return count(SPARSE, limit=900, scores=True), list(puzzle(2, seed=1)), any_grids

    use_loader(monkeypatch, 10**30)
    expected = answers()
    loader = use_loader(monkeypatch, work)
    assert answers() == expected and loader.has_kernel(EMPTY.ruleset, Deadline())


def test_a_time_limit_does_not_wait_for_the_compiler(monkeypatch):
    may_finish = threading.Event()
    monkeypatch.setattr(on_classic, "warm_up", lambda ruleset: may_finish.wait())
    loader = use_loader(monkeypatch, 0)
    assert search(Query(CONTEST, 1000), Deadline(20))[:2] == (120, True)
    assert not loader.load(EMPTY.ruleset, Deadline(0.01))
    may_finish.set()
    assert loader.load(EMPTY.ruleset, Deadline())


def test_counts_above_64_bits_are_exact():
    """Each cell may equal just one of the first row. That leaves one cyclic square, in any labelling."""
    size, rules = 21, ["boxes none"]
    for row, column in product(range(1, size - 1), range(size)):
        others = [f"r1c{(column + shift) % size + 1}" for shift in range(row + 1, size)]
        rules.append(f"different r{row + 1}c{column + 1} {' '.join(others)}")
    counted = count(Board.empty(size, rules=rules), limit=10**30)
    assert counted.exact and counted.count == factorial(size) > 2**63


def test_the_kernel_works_with_no_folder_for_its_cache():
    code = """if True:
        from numba.core import caching
        caching.CacheImpl._locator_classes = []
        import cpmodel
        from cpmodel.search.on_classic import KernelSearch
        print(KernelSearch(cpmodel.Board.parse("11" + "." * 14), None, False).is_over)"""
    env = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA")}
    assert subprocess.check_output([sys.executable, "-c", code], text=True, env=env) == "True\n"
