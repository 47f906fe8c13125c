"""Counting a draft's completions under rules, beside CP-SAT's own enumeration."""

import time

from ortools.sat.python import cp_model

import cpmodel
from benchmarks.common import Disagreement, Effort, markdown
from benchmarks.rules import RULES

_RULES = RULES | {"a sandwich and a `where`": ["sandwich 15 r5c1-r5c9", "where r1c1 * r1c2 == r2c1 + 10"]}


class _Counter(cp_model.CpSolverSolutionCallback):
    number = 0

    def on_solution_callback(self) -> None:
        self.number += 1


def _by_cp_sat(board: cpmodel.Board) -> int:
    model, counter, solver = cpmodel.build_model(board).model, _Counter(), cp_model.CpSolver()
    model.clear_objective()
    solver.parameters.enumerate_all_solutions, solver.parameters.num_workers = True, 1
    solver.parameters.linearization_level = 0
    solver.solve(model, counter)
    return counter.number


def _by_search(board: cpmodel.Board) -> int:
    return cpmodel.count(board, limit=10**9, jobs=1).count


def table(effort: Effort, seed: int) -> str:
    rows, least = [], max(2, round(5000 * effort.scale))
    for name, rules in _RULES.items():
        count = -(-effort.boards // 10)
        boards = list(
            cpmodel.puzzle(count, kind="open", completions=(least, 4 * least), rules=rules, seed=seed)
        )
        totals, seconds = [], []
        for counter in (_by_search, _by_cp_sat):
            start = time.perf_counter()
            totals.append(sum(map(counter, boards)))
            seconds.append(time.perf_counter() - start)
        if totals[0] != totals[1]:
            raise Disagreement(f"{name}: CP-SAT counts {totals[1]}, not {totals[0]}")
        rates = (f"{totals[0] / own:,.0f}" for own in seconds)
        rows.append([name, *rates, f"{seconds[0] / seconds[1]:.3f}"])
    return markdown(["grids a second under", "cpmodel", "CP-SAT", "ratio of times"], rows)
