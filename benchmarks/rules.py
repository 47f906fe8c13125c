"""The time that cpmodel and HiGHS need to prove a board's best score under rules."""

import math

import cpmodel
from benchmarks import proofs, solvers
from benchmarks.effort import Effort

RULES = {
    "diagonal": ["diagonal"],
    "windoku": ["windoku"],
    "anti-king": ["anti-king"],
    "thermometers and an arrow": [
        "thermo r1c1 r2c2 r3c3 r4c4",
        "thermo r9c9 r8c8 r7c7",
        "arrow r5c5 r4c6 r3c7",
    ],
}
_CLUES = 16
# On nearly empty boards, these leave the LP on cells a gap that only the pattern model closes.
_OPEN_RULES = [["anti-knight"], ["diagonal", "windoku"], ["diagonal", "anti-king"]]
_VARIANTS = ("jigsaw", "killer")
_ENTRANTS = {solvers.OURS: solvers.by_cpmodel, "HiGHS": solvers.by_highs}


def table(effort: Effort, seed: int) -> str:
    """Return a table of times, with a row for each set of `RULES` and for each variant of puzzle."""
    # These boards are harder than classic ones, so there are fewer of them and each gets more time.
    board_count = math.ceil(effort.board_count / 3)
    time_limit = 5 * effort.time_limit

    times_by_label = {}
    for label, rules in RULES.items():
        boards = cpmodel.puzzle(board_count, kind="open", clues=_CLUES, rules=rules, seed=seed)
        times_by_label[label] = proofs.race(_ENTRANTS, boards, time_limit)
    for variant in _VARIANTS:
        boards = cpmodel.puzzle(board_count, variant=variant, seed=seed)
        times_by_label[f"{variant} puzzles"] = proofs.race(_ENTRANTS, boards, time_limit)
    for rules in _OPEN_RULES:
        boards = cpmodel.puzzle(board_count, kind="open", clues=effort.open_clues, rules=rules, seed=seed)
        label = f"{' and '.join(rules)}, {effort.open_clues} clues"
        times_by_label[label] = proofs.race(_ENTRANTS, boards, time_limit)
    return proofs.table(times_by_label, heading="boards")
