"""Put random boards under every family of rules to cpmodel and to the baseline, and say where they differ."""

import argparse
import logging
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations, islice
from random import Random
from typing import Any, NamedTuple

import baseline
import cpmodel
from benchmarks.common import markdown
from benchmarks.random_rules import FAMILIES, random_board

_SEARCH_SECONDS = 0.05  # after which the baseline checks a certificate
_MOST_GRIDS = 12  # that the baseline lists
_AGREED, _DISAGREED, _UNCHECKED = "agreed by search", "disagreed", "unchecked"
_ANY_SIZE, _SMALL = {4: 0, 5: 0, 6: 0, 7: 7, 8: 8, 9: 9}, {4: 0, 5: 5, 6: 10}  # the fewest clues


class Verdict(NamedTuple):
    question: str
    outcome: str
    board: cpmodel.Board
    detail: str


def _objective(board: cpmodel.Board, random: Random) -> dict[str, Any]:
    weights = None if random.random() < 0.5 else [random.randint(0, 20) for _ in board.cells]
    return {"minimize": random.random() < 0.5, **({"weights": weights} if weights else {})}


def best_score(board: cpmodel.Board, random: Random) -> tuple[str, str]:
    objective = _objective(board, random)
    trial = cpmodel.validate([board], time_limit=_SEARCH_SECONDS, **objective).slowest
    return trial.outcome.value, f"{objective}: {trial.result.score}, against {trial.actual}"


def _grids_within(cells: Sequence[int], best: int, within: int, **options: Any) -> Iterator[tuple[int, ...]]:
    """A best grid, and then all that first differ from it in each blank in turn."""
    answer, cells = baseline.solve(cells, **options), list(cells)
    if answer.grid and abs(answer.score - best) <= within:
        yield answer.grid
        for cell in [own for own, clue in enumerate(cells) if not clue]:
            for digit in set(answer.grid) - {answer.grid[cell]}:
                cells[cell] = digit
                yield from _grids_within(cells, best, within, **options)
            cells[cell] = answer.grid[cell]


def best_grids(board: cpmodel.Board, random: Random) -> tuple[str, str]:
    objective, within = _objective(board, random), random.choice([0, 0, 1, 5, 10**6])
    options = {"rules": board.rules, **objective}
    best = baseline.solve(board.cells, **options).score
    theirs = len(list(islice(_grids_within(board.cells, best, within, **options), _MOST_GRIDS)))
    ours = cpmodel.count(board, within=within, limit=_MOST_GRIDS, jobs=1, **objective)
    outcome = _AGREED if (ours.count, ours.score) == (theirs, best) else _DISAGREED
    return outcome, f"{objective}, within {within} of {ours.score}: {ours.count}, against {theirs} of {best}"


def repair(board: cpmodel.Board, random: Random) -> tuple[str, str]:
    """Ours must leave a completion, and no fewer clues and rules may."""
    cells, name = list(board.cells), board.geometry.cell_name
    for cell in random.sample(range(len(cells)), random.randint(1, 2)):
        cells[cell] = random.randint(1, board.size)
    board = cpmodel.Board(cells, rules=board.rules)

    def is_solvable_without(parts: Sequence[str]) -> bool:
        left = [0 if f"{name(cell)}={clue}" in parts else clue for cell, clue in enumerate(cells)]
        rules = [rule for rule in board.rules if rule not in parts]
        return baseline.solve(left, weights=[0] * len(cells), rules=rules).grid is not None

    found = cpmodel.explain(board, repair=True)
    ours = [*found.repair, *found.repair_rules]
    parts = [f"{name(cell)}={clue}" for cell, clue in enumerate(cells) if clue]
    parts += (rule for rule in board.rules if not rule.startswith(("boxes", "regions")))
    fewer = (own for number in range(len(ours)) for own in combinations(parts, number))
    is_right = is_solvable_without(ours) and not any(map(is_solvable_without, fewer))
    return _AGREED if is_right else _DISAGREED, f"{board.line} without {ours}"


# The last two are put to small boards, as the baseline answers them by many searches.
_QUESTIONS = [
    *[("the best score", best_score, _ANY_SIZE)] * 3,
    ("`count --best` and `--within`", best_grids, _SMALL),
    ("`explain --repair`", repair, _SMALL),
]


def verdict(seed: int, number: int) -> Verdict:
    """Each question comes to each family in turn."""
    random, (turn, at) = Random(f"{seed} {number}"), divmod(number, len(_QUESTIONS))
    question, ask, sizes = _QUESTIONS[at]
    board = random_board(FAMILIES[turn % len(FAMILIES)], sizes, random)
    outcome, detail = ask(board, random)
    return Verdict(question, outcome, board, detail)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.agreement", description=__doc__)
    parser.add_argument("--boards", type=int, default=20_000, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    counts, families = Counter[tuple[str, str]](), Counter(dict.fromkeys(FAMILIES, 0))
    logging.disable()  # here and in the workers, as random dots are often far apart and get a note
    with ProcessPoolExecutor(initializer=logging.disable) as pool:
        for number, found in enumerate(
            pool.map(partial(verdict, args.seed), range(args.boards), chunksize=5)
        ):
            counts[found.question, found.outcome] += 1
            families.update({rule.split()[0] for rule in found.board.rules})
            if found.outcome in (_DISAGREED, _UNCHECKED):
                print(f"board {number} {found.outcome} on {found.question}: {found.board!r} {found.detail}")
            if number % 1000 == 999:
                print(f"{number + 1:,} boards", file=sys.stderr)
    outcomes = [_AGREED, "agreed by certificate", _DISAGREED, _UNCHECKED]
    questions = dict.fromkeys(question for question, _ in counts)
    print(
        markdown(
            ["question", *outcomes], ([q, *(f"{counts[q, own]:,}" for own in outcomes)] for q in questions)
        )
    )
    print("The rarest family, {}, stood on {} boards.".format(*families.most_common()[-1]))
    sys.exit(1 if any(outcome == _DISAGREED for _, outcome in counts) else 0)


if __name__ == "__main__":
    main()
