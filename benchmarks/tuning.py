"""What each tuned choice is worth: the time without it, over the time with it."""

from typing import NamedTuple

import cpmodel
from benchmarks.effort import Effort
from benchmarks.solvers import Disagreement
from benchmarks.tables import markdown_table
from cpmodel.engine.parameters import OPTIMIZE


class _Ablation(NamedTuple):
    """A way to solve with some of the tuned choices left out.

    Attributes:
        simplify: Whether the model is still simplified.
        dropped: The tuned parameters that are left at CP-SAT's defaults.
    """

    simplify: bool
    dropped: set[str]


# Each of these parameters gets a row of its own.
_MAIN_PARAMETERS = [
    "linearization_level",
    "add_lp_constraints_lazily",
    "cut_level",
    "num_workers",
    "cp_model_probing_level",
]
_REFERENCE = "nothing"
# Each key says what is left out.
_ABLATIONS = {
    _REFERENCE: _Ablation(simplify=True, dropped=set()),
    "singles and the reduced objective": _Ablation(simplify=False, dropped=set()),
    **{f"`{name}`": _Ablation(simplify=True, dropped={name}) for name in _MAIN_PARAMETERS},
    "the other parameters": _Ablation(simplify=True, dropped=set(OPTIMIZE) - set(_MAIN_PARAMETERS)),
}
_CLUE_RANGES = [(24, 30), (6, 20)]


def table(effort: Effort, seed: int) -> str:
    """Return a table of slowdowns, with a row for each ablation and a column for each range of clues."""
    columns = []
    for clues in _CLUE_RANGES:
        boards = list(cpmodel.puzzle(effort.board_count, kind="open", clues=clues, seed=seed))
        columns.append(_slowdowns(boards, effort.time_limit))
    header = ["without", *(f"{least}–{most} clues" for least, most in _CLUE_RANGES)]
    rows = [[name, *(column[name] for column in columns)] for name in _ABLATIONS]
    return markdown_table(header, rows)


def _slowdowns(boards: list[cpmodel.Board], time_limit: float) -> dict[str, str]:
    """Return each ablation's total time over the reference's, as text.

    If the time limit stopped one of its solves, the figure is only a lower bound, and starts with ">".
    """
    seconds = dict.fromkeys(_ABLATIONS, 0.0)
    stopped = set()
    for board in boards:
        proved_scores = set()
        for name, ablation in _ABLATIONS.items():
            result = _solve(board, ablation, time_limit)
            seconds[name] += result.seconds
            if result.status.proved:
                proved_scores.add(result.score)
            else:
                stopped.add(name)
        if len(proved_scores) > 1:
            raise Disagreement(f"{board.line}: the parameters change its score")

    slowdowns = {}
    for name in _ABLATIONS:
        ratio = seconds[name] / seconds[_REFERENCE]
        slowdowns[name] = f">{ratio:.2f}" if name in stopped else f"{ratio:.2f}"
    return slowdowns


def _solve(board: cpmodel.Board, ablation: _Ablation, time_limit: float) -> cpmodel.Result:
    parameters = {name: value for name, value in OPTIMIZE.items() if name not in ablation.dropped}
    built = cpmodel.build_model(board, simplify=ablation.simplify)
    return built.solve(parameters=parameters, tuned=False, time_limit=time_limit)
