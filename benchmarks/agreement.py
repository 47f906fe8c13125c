"""`validate` on 5,000 random boards, over sizes, clue counts, weights and rules."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from random import Random

import cpmodel

_SEARCH_SECONDS = 0.05
_BOARDS = {4: 25, 6: 50, 8: 50, 9: 125}  # by size, for each objective and set of rules
_RULES = [
    [],
    ["diagonal down"],
    ["disjoint"],
    ["cage 6 r1c1 r1c2 r2c1", "thermo r3c3 r3c4"],
    ["whisper 2 r2c2 r2c3 r3c3"],
]


def main() -> None:
    random, counts = Random(1), Counter[str]()
    with ProcessPoolExecutor() as pool:
        for size, rules, is_target, minimize in product(_BOARDS, _RULES, [True, False], [True, False]):
            report = cpmodel.validate(
                random=_BOARDS[size],
                clues=(0, size * size),
                seed=random.getrandbits(32),
                weights="target" if is_target else [random.randint(0, 20) for _ in range(size * size)],
                minimize=minimize,
                size=size,
                time_limit=_SEARCH_SECONDS,
                executor=pool,
                rules=rules,
            )
            counts += report.counts
            for fault in report.faults:
                print(fault, flush=True)
            print(counts.total(), "boards:", dict(counts), flush=True)


if __name__ == "__main__":
    main()
