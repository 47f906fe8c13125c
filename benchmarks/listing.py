"""Counting a draft's completions under rules, beside CP-SAT's own enumeration."""

import math
import time
from collections.abc import Callable
from functools import partial

from ortools.sat.python import cp_model

import cpmodel
from benchmarks.effort import Effort
from benchmarks.rules import RULES
from benchmarks.solvers import Disagreement
from benchmarks.tables import markdown_table

_RULES = RULES | {"a sandwich and a `where`": ["sandwich 15 r5c1-r5c9", "where r1c1 * r1c2 == r2c1 + 10"]}
_FEWEST_COMPLETIONS = 5000  # In a full run, each draft has from this many to four times as many.


class _SolutionCounter(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1


def drafts(effort: Effort, seed: int) -> dict[str, list[cpmodel.Board]]:
    """Return boards with thousands of completions, under the name of each set of rules."""
    board_count = math.ceil(effort.board_count / 10)
    fewest = max(2, effort.scaled(_FEWEST_COMPLETIONS))
    make_boards = partial(
        cpmodel.puzzle, board_count, kind="open", completions=(fewest, 4 * fewest), seed=seed
    )
    return {name: list(make_boards(rules=rules)) for name, rules in _RULES.items()}


def table(effort: Effort, seed: int) -> str:
    """Return a table of the grids that each counts in a second, with a row for each set of rules."""
    rows = []
    for name, boards in drafts(effort, seed).items():
        our_total, our_seconds = _timed_total(_count_by_cpmodel, boards)
        peer_total, peer_seconds = _timed_total(_count_by_cp_sat, boards)
        if our_total != peer_total:
            raise Disagreement(f"{name}: CP-SAT counts {peer_total}, not {our_total}")
        our_rate = our_total / our_seconds
        peer_rate = peer_total / peer_seconds
        rows.append([name, f"{our_rate:,.0f}", f"{peer_rate:,.0f}", f"{our_seconds / peer_seconds:.3f}"])
    return markdown_table(["grids a second under", "cpmodel", "CP-SAT", "ratio of times"], rows)


def _timed_total(count: Callable[[cpmodel.Board], int], boards: list[cpmodel.Board]) -> tuple[int, float]:
    """Return the completions of all the boards together, and the seconds that it took to count them."""
    start = time.perf_counter()
    total = sum(count(board) for board in boards)
    return total, time.perf_counter() - start


def _count_by_cpmodel(board: cpmodel.Board) -> int:
    return cpmodel.count(board, limit=10**9, jobs=1).count


def _count_by_cp_sat(board: cpmodel.Board) -> int:
    """Let CP-SAT enumerate the solutions of our model, on one core and with no LP."""
    model = cpmodel.build_model(board).model
    model.clear_objective()
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    counter = _SolutionCounter()
    solver.solve(model, counter)
    return counter.count
