"""What each tuned choice is worth: the time without it, over the time with it."""

import cpmodel
from benchmarks.common import Disagreement, Effort, markdown
from cpmodel.engine.parameters import OPTIMIZE

_ALONE = [
    "linearization_level",
    "add_lp_constraints_lazily",
    "cut_level",
    "num_workers",
    "cp_model_probing_level",
]
# Whether the model is simplified, and the parameters that are left at CP-SAT's defaults.
_VARIANTS: dict[str, tuple[bool, set[str]]] = {
    "nothing": (True, set()),
    "singles and the reduced objective": (False, set()),
    **{f"`{name}`": (True, {name}) for name in _ALONE},
    "the other parameters": (True, set(OPTIMIZE) - set(_ALONE)),
}
_CLUES = [(24, 30), (6, 20)]


def _slowdowns(boards: list[cpmodel.Board], time_limit: float) -> list[str]:
    """A solve that the time limit stopped makes the figure a lower bound."""
    results: dict[str, list[cpmodel.Result]] = {name: [] for name in _VARIANTS}
    for board in boards:
        for name, (simplify, dropped) in _VARIANTS.items():
            kept = {key: value for key, value in OPTIMIZE.items() if key not in dropped}
            built = cpmodel.build_model(board, simplify=simplify)
            results[name].append(built.solve(parameters=kept, tuned=False, time_limit=time_limit))
        if len({own[-1].score for own in results.values() if own[-1].status.proved}) > 1:
            raise Disagreement(f"{board.line}: the parameters change its score")
    tuned = sum(result.seconds for result in results["nothing"])
    return [
        ">" * any(not result.status.proved for result in own)
        + f"{sum(result.seconds for result in own) / tuned:.2f}"
        for own in results.values()
    ]


def table(effort: Effort, seed: int) -> str:
    columns = [
        _slowdowns(
            list(cpmodel.puzzle(effort.boards, kind="open", clues=clues, seed=seed)), effort.time_limit
        )
        for clues in _CLUES
    ]
    header = ["without", *(f"{least}–{most} clues" for least, most in _CLUES)]
    return markdown(header, zip(_VARIANTS, *columns, strict=True))
