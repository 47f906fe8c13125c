"""Running a search: budgets, threads, and the change from Python to the compiled form."""

import threading
from itertools import product
from math import factorial
from random import Random

import pytest

from cpmodel import Board, count, puzzle, solve_many
from cpmodel.completion import easy
from cpmodel.completion.finding import search
from cpmodel.game.deadline import Deadline
from cpmodel.parallel.cancel import on_threads
from cpmodel.propagation.candidates import Costs
from cpmodel.search import depth_first, loading
from cpmodel.search.depth_first import Budget, DepthFirstSearch
from cpmodel.search.general.compiled_search import CompiledGeneralSearch
from cpmodel.search.kernels import Kernel
from cpmodel.search.query import Query, listing_query
from tests.samples import CLASH, CONTEST, EMPTY, SPARSE, UNIQUE, UNSOLVABLE, random_board
from tests.search.running import NO_LIMIT

CONTEST_COMPLETIONS = 120


def use_new_loader(monkeypatch, seconds_in_python):
    """Install and return a loader that changes to a compiled form after so many seconds in Python."""
    monkeypatch.setattr(loading, "_SECONDS_TO_LOAD", seconds_in_python)
    loader = loading.Loader()
    for module in (depth_first, easy):
        monkeypatch.setattr(module, "LOADER", loader)
    return loader


def test_a_search_goes_on_from_where_its_budget_ended():
    zero_costs = Costs([[0] * 9] * 81, 0)  # Any costs call for the general kernel.
    resumable = DepthFirstSearch(listing_query(CONTEST, 1000)._replace(costs=zero_costs))
    first_run = resumable.run(Deadline(), Budget(20_000))
    assert not first_run.finished
    assert 0 < first_run.number < CONTEST_COMPLETIONS

    second_run = resumable.run(Deadline(), Budget(NO_LIMIT))
    assert second_run.finished
    assert second_run.number == len(second_run.tally) == CONTEST_COMPLETIONS


@pytest.mark.parametrize("rules", [[], ["thermo r1c1 r2c2"]], ids=["classic", "general"])
def test_a_count_that_is_split_among_threads_is_the_same(monkeypatch, rules):
    """Three threads share the tree, and together they count each grid once."""
    board = Board(random_board(9, 27, Random(2)).cells, rules=rules)
    expected = count(board, scores=True).count  # A count with keys is never split.

    thread_counts = set()
    advance_all = depth_first._advance_all

    def advance_and_count_threads(searches, *limits):
        thread_counts.add(len(searches))
        return advance_all(searches, *limits)

    use_new_loader(monkeypatch, 0)
    monkeypatch.setattr(depth_first, "_advance_all", advance_and_count_threads)
    # A search is split between slices, so those have to be short.
    monkeypatch.setattr("cpmodel.search.classic.compiled_search._STEPS_TIMES_WORDS_PER_SLICE", 200)
    monkeypatch.setattr(CompiledGeneralSearch, "work_per_slice", 5000)

    result = on_threads(3, lambda: search(Query(board, NO_LIMIT), Deadline()))
    assert result.finished
    assert result.number == expected
    assert max(thread_counts) == 3


@pytest.mark.parametrize("seconds_in_python", [0, 0.01], ids=["at once", "halfway"])
def test_answers_do_not_depend_on_when_a_kernel_loads(monkeypatch, seconds_in_python):
    """These answers stop at a limit or at the first grid, so they would show a change in the order."""

    def answers():
        batch = [CONTEST, UNIQUE, CLASH, SPARSE, UNSOLVABLE] * 90
        return {
            # The counts come first, so that each kernel is loaded in the middle of a search.
            "classic count": count(SPARSE, limit=900, scores=True),
            "general count": count(SPARSE, limit=300, scores=True, rules=["thermo r9c1 r9c2"]),
            "any grids": [result.grid for result in solve_many(batch, weights="flat")],
            "puzzles": list(puzzle(2, seed=1)),
        }

    use_new_loader(monkeypatch, float("inf"))
    in_python = answers()
    loader = use_new_loader(monkeypatch, seconds_in_python)
    assert answers() == in_python
    assert len(loader._loads) == len(Kernel)


def test_a_time_limit_does_not_wait_for_the_compiler(monkeypatch):
    compiler_may_finish = threading.Event()
    monkeypatch.setattr(
        "cpmodel.search.classic.compiled_search.warm_up", lambda ruleset: compiler_may_finish.wait()
    )
    monkeypatch.setattr(loading, "_MAX_SECONDS_TO_WAIT", 0.01)
    loader = use_new_loader(monkeypatch, 0)

    result = search(Query(CONTEST, 1000), Deadline(20))
    assert result.finished
    assert result.number == CONTEST_COMPLETIONS
    assert not loader.compiled_form(Kernel.CLASSIC, EMPTY.ruleset, Deadline(0.01))

    compiler_may_finish.set()
    assert loader.compiled_form(Kernel.CLASSIC, EMPTY.ruleset, Deadline())


def test_counts_above_64_bits_are_exact():
    """The rules tie each cell to one of the first row. That leaves one cyclic square, in any labelling."""
    size = 21
    rules = ["boxes none"]
    for row, column in product(range(1, size - 1), range(size)):
        others = [f"r1c{(column + shift) % size + 1}" for shift in range(row + 1, size)]
        rules.append(f"different r{row + 1}c{column + 1} {' '.join(others)}")
    counted = count(Board.empty(size, rules=rules), limit=10**30)
    assert counted.exact
    assert counted.count == factorial(size) > 2**63
