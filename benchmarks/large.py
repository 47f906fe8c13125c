"""Large boards: the gap between the bound and the score, against time."""

import cpmodel
from benchmarks import solvers
from benchmarks.effort import Effort
from benchmarks.tables import markdown_table

_ENTRANTS = {
    solvers.OURS: solvers.by_cpmodel,
    "HiGHS": solvers.by_highs,
    "textbook CP-SAT": solvers.by_textbook_cp_sat,
}


def table(effort: Effort, seed: int) -> str:
    """Return a table of gaps, with a row for each board and solver, and a column for each time limit."""
    rows = []
    for size, clues in effort.large_boards:
        [board] = cpmodel.puzzle(1, kind="open", size=size, clues=clues, seed=seed)
        gaps_by_solver: dict[str, list[str]] = {name: [] for name in _ENTRANTS}
        for time_limit in effort.large_time_limits:
            answers = {name: solve(board, time_limit) for name, solve in _ENTRANTS.items()}
            solvers.check_agreement(board, answers)
            for name, answer in answers.items():
                gaps_by_solver[name].append(_describe_gap(answer))
        for name, gaps in gaps_by_solver.items():
            rows.append([f"{size}×{size}, {clues} clues", name, *gaps])
    header = ["board", "solver", *(f"{time_limit:g} s" for time_limit in effort.large_time_limits)]
    return markdown_table(header, rows)


def _describe_gap(answer: solvers.Answer) -> str:
    if answer.score is None:
        return "no grid"
    if answer.bound is None:
        return "no bound"
    if answer.is_proved:
        return "proved"
    return str(answer.bound - answer.score)
