"""Large boards: the gap between the bound and the score, against time."""

import cpmodel
from benchmarks import solvers
from benchmarks.common import Effort, markdown

_ENTRANTS = {"cpmodel": solvers.ours, "HiGHS": solvers.highs, "textbook CP-SAT": solvers.textbook}


def _gap(reached: solvers.Reached) -> str:
    if reached.score is None or reached.bound is None:
        return "no grid" if reached.score is None else "no bound"
    return "proved" if reached.is_proved else str(reached.bound - reached.score)


def table(effort: Effort, seed: int) -> str:
    rows = []
    for size, clues in effort.large_boards:
        [board] = cpmodel.puzzle(1, kind="open", size=size, clues=clues, seed=seed)
        runs = [
            {name: solve(board, limit) for name, solve in _ENTRANTS.items()} for limit in effort.large_limits
        ]
        for answers in runs:
            solvers.check_agreement(board, answers)
        rows += [
            [f"{size}×{size}, {clues} clues", name, *(_gap(run[name]) for run in runs)] for name in _ENTRANTS
        ]
    return markdown(["board", "solver", *(f"{limit:g} s" for limit in effort.large_limits)], rows)
