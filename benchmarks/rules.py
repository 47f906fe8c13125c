"""The time to a proof under rules."""

import cpmodel
from benchmarks import ladder, solvers
from benchmarks.common import Effort

_CLUES = 16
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


def table(effort: Effort, seed: int) -> str:
    count = -(-effort.boards // 3)
    boards = {
        name: cpmodel.puzzle(count, kind="open", clues=_CLUES, rules=rules, seed=seed)
        for name, rules in RULES.items()
    }
    boards |= {
        f"{name} puzzles": cpmodel.puzzle(count, variant=name, seed=seed) for name in ("jigsaw", "killer")
    }
    entrants = {ladder.OURS: solvers.ours, "HiGHS": solvers.highs}
    return ladder.table(
        {name: ladder.race(entrants, own, 5 * effort.time_limit) for name, own in boards.items()}, "boards"
    )
