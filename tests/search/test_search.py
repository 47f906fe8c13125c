import os
import subprocess
import sys
import threading
from itertools import product
from math import factorial
from random import Random

import numba
import pytest
from hypothesis import given, settings, strategies

import baseline
from cpmodel import Board, count, puzzle, solve_many
from cpmodel.completion import easy
from cpmodel.completion.finding import search
from cpmodel.engine.model import Model
from cpmodel.engine.runs import count_grids
from cpmodel.game.board import boards_of
from cpmodel.game.deadline import Deadline
from cpmodel.parallel.cancel import on_threads
from cpmodel.propagation.candidates import Candidates
from cpmodel.search import depth_first, jit, loading, on_classic
from cpmodel.search.compiled_general import CompiledGeneralSearch
from cpmodel.search.kernels import Kernel, kernel_for
from cpmodel.search.on_classic import ClassicSearch
from cpmodel.search.on_cover import CoverSearch
from cpmodel.search.slices import Query, listing
from tests.ruled import MEANINGS, board_under, squares_under
from tests.samples import CLASH, CONTEST, EMPTY, SPARSE, UNIQUE, UNSOLVABLE, boards, random_board, randoms

CLASSIC = Kernel.CLASSIC
FOR_THE_KERNEL = [own for own in MEANINGS if kernel_for(board_under(own).ruleset) is CLASSIC]
CLUES = {4: (0, 8), 6: (9, 16), 8: (24, 36), 9: (28, 45), 12: (72, 100), 16: (145, 190), 25: (420, 500)}


def walk(kind, board, without=None, slice_steps=lambda: 10**9):
    """The grids in order, and the number of steps."""
    searching, grids, total = kind(listing(board, 1)._replace(without=without)), [], 0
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


def use_loader(monkeypatch, seconds):
    monkeypatch.setattr(loading, "_SECONDS_TO_LOAD", seconds)
    loader = loading.Loader()
    for module in (depth_first, easy):
        monkeypatch.setattr(module, "LOADER", loader)
    return loader


@pytest.mark.parametrize("size", CLUES)
@settings(max_examples=15)
@given(data=strategies.data())
def test_both_searches_and_cp_sat_agree(size, data):
    board = data.draw(boards(size, *CLUES[size]))
    grids, _ = walk(ClassicSearch, board)
    assert grids == walk(CoverSearch, board)[0] and all(grid.completes(board) for grid in grids)
    assert count_grids(Model(Candidates.of_clues(board)), 10**9, Deadline()) == (len(set(grids)), True)


@pytest.mark.parametrize(("size", "clues"), [(4, 3), (6, 12), (8, 30), (9, 36), (12, 85), (16, 215)])
def test_the_baseline_agrees(size, clues):
    board = random_board(size, clues, Random(1))
    assert len(walk(ClassicSearch, board)[0]) == count_by_baseline(board.cells)


@pytest.mark.parametrize("rule", FOR_THE_KERNEL)
def test_the_kernel_keeps_each_rule_that_it_takes(rule):
    board = board_under(rule)
    assert sorted(list(grid) for grid in walk(ClassicSearch, board)[0]) == sorted(squares_under(rule))
    assert walk(ClassicSearch, board) == walk(CoverSearch, board)
    assert count_by_baseline(board.cells, board.rules) == len(squares_under(rule))


@pytest.mark.parametrize("kind", [ClassicSearch, CoverSearch])
@given(board=boards(9, 30, 40), random=randoms)
def test_a_search_can_stop_and_resume_at_any_step(kind, board, random):
    assert walk(kind, board, slice_steps=lambda: random.randint(0, 3)) == walk(kind, board)


def test_both_take_the_same_steps():
    """Or the moment of loading would decide when a search gives up."""
    for board in [CONTEST, UNIQUE, UNSOLVABLE, *puzzle(20, seed=1), *puzzle(2, rules=["anti-king"], seed=1)]:
        assert walk(ClassicSearch, board) == walk(CoverSearch, board)


@pytest.mark.parametrize("kind", [ClassicSearch, CoverSearch])
def test_a_choice_can_be_left_out(kind):
    every = walk(kind, CONTEST)[0]
    assert set(walk(kind, CONTEST, (2, 3))[0]) == {grid for grid in every if grid.cells[2] != 3} != set(every)


@pytest.mark.parametrize("rules", [[], ["thermo r1c1 r2c2"]])
def test_a_count_that_is_split_among_threads_is_the_same(monkeypatch, rules):
    board, parts, advance = (
        Board(random_board(9, 27, Random(2)).cells, rules=rules),
        set(),
        depth_first._advance,
    )
    expected = count(board, scores=True).count
    use_loader(monkeypatch, 0)
    monkeypatch.setattr(on_classic, "_SLICE_WORK", 200)
    monkeypatch.setattr(CompiledGeneralSearch, "slice_ticks", 5000)
    monkeypatch.setattr(
        depth_first, "_advance", lambda own, *rest: parts.add(len(own)) or advance(own, *rest)
    )
    assert on_threads(3, lambda: search(Query(board, 10**9), Deadline()))[:2] == (expected, True)
    assert max(parts) == 3


@pytest.mark.parametrize("seconds", [0, 0.01], ids=["at once", "halfway"])
def test_answers_do_not_depend_on_when_the_kernel_loads(monkeypatch, seconds):
    def answers():
        batch = [CONTEST, UNIQUE, CLASH, SPARSE, UNSOLVABLE] * 90
        any_grids = [result.grid for result in solve_many(batch, weights="flat")]
        ruled = count(SPARSE, limit=90, scores=True, rules=["thermo r9c1 r9c2"])
        return count(SPARSE, limit=900, scores=True), list(puzzle(2, seed=1)), any_grids, ruled

    use_loader(monkeypatch, 10**30)
    expected = answers()
    loader = use_loader(monkeypatch, seconds)
    assert answers() == expected and loader.compiled(CLASSIC, EMPTY.ruleset, Deadline())


def test_a_time_limit_does_not_wait_for_the_compiler(monkeypatch):
    may_finish = threading.Event()
    monkeypatch.setattr(on_classic, "warm_up", lambda ruleset: may_finish.wait())
    monkeypatch.setattr(loading, "_SECONDS_TO_WAIT", 0.01)
    loader = use_loader(monkeypatch, 0)
    assert search(Query(CONTEST, 1000), Deadline(20))[:2] == (120, True)
    assert not loader.compiled(CLASSIC, EMPTY.ruleset, Deadline(0.01))
    may_finish.set()
    assert loader.compiled(CLASSIC, EMPTY.ruleset, Deadline())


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
        from cpmodel.search.on_classic import ClassicSearch
        from cpmodel.search.slices import Query
        print(ClassicSearch(Query(cpmodel.Board.parse("11" + "." * 14), 1)).is_over)"""
    env = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA")}
    assert subprocess.check_output([sys.executable, "-c", code], text=True, env=env) == "True\n"


def doubled(number):
    return 2 * number


def test_a_damaged_or_unwritable_cache_loses_no_answer(monkeypatch, tmp_path):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert jit.compiled(doubled)(2) == 4
    [index], [data] = tmp_path.rglob("*.nbi"), tmp_path.rglob("*.nbc")
    for file, damage in [(index, b""), (index, b"\x80junk"), (data, b"")]:
        file.write_bytes(damage)
        assert jit.compiled(doubled)(3) == 6
        mended = jit.compiled(doubled)
        assert mended(4) == 8 and mended.stats.cache_hits
    index.unlink()
    index.mkdir()
    assert jit.compiled(doubled)(5) == 10
