"""Put random boards under every family of rules to cpmodel and to the baseline, and say where they differ."""

import argparse
import logging
import math
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations, islice
from random import Random
from typing import Any, NamedTuple

import baseline
import cpmodel
from benchmarks.random_rules import FAMILIES, LAYOUT_RULES, random_board
from benchmarks.tables import markdown_table

# These are the outcomes, in the words of `cpmodel.validate`.
AGREED_BY_SEARCH = "agreed by search"
AGREED_BY_CERTIFICATE = "agreed by certificate"
DISAGREED = "disagreed"
UNCHECKED = "unchecked"

_SEARCH_SECONDS = 0.05  # If the baseline's search takes longer, it checks a certificate instead.
_MAX_GRIDS = 12  # Both sides stop counting here.
_ANY_DISTANCE = 10**6  # Every completion scores within this much of the best.
_PROGRESS_INTERVAL = 1000
_FORBIDDEN_SHARE = 0.01
_OBJECTIVES = [
    "score - 10 * ({cell} == {digit})",
    "sum(x * x for x in row({digit})) - 3 * {cell} - score",
    "sum(abs(x - {digit}) for x in column({digit})) + sum(x % 2 for x in [{cell}, r1c1, r2c3])",
]

# These give the sizes to draw from, each with the fewest clues for a board of that size.
_ALL_SIZES = {4: 0, 5: 0, 6: 0, 7: 7, 8: 8, 9: 9}
_SMALL_SIZES = {4: 0, 5: 5, 6: 10}


class Comparison(NamedTuple):
    """How the two answers to a question compare, and the details that are printed if they don't agree."""

    outcome: str
    detail: str


class Question(NamedTuple):
    """A question's name in the table, the function that puts it to both sides, and its boards' sizes."""

    name: str
    compare: Callable[[cpmodel.Board, Random], Comparison]
    fewest_clues_by_size: dict[int, int]


class Verdict(NamedTuple):
    """What came of putting the named question about one board."""

    question_name: str
    board: cpmodel.Board
    comparison: Comparison


def _random_objective(board: cpmodel.Board, random: Random) -> dict[str, Any]:
    """Return the keyword arguments of an objective. A third have the target's weights, and half minimise."""
    options: dict[str, Any] = {"minimize": random.random() < 0.5}
    kind = random.choice(["target", "target", "weights", "signed decimals", "table", "expression"])
    if kind == "weights":
        options["weights"] = [random.randint(0, 20) for _ in board.cells]
    elif kind == "signed decimals":
        options["weights"] = [random.randint(-200, 200) / 100 for _ in board.cells]
    elif kind == "table":
        options["weights"] = [[_random_value(random) for _ in range(board.size)] for _ in board.cells]
    elif kind == "expression":
        cell = board.geometry.cell_name(random.choice(board.geometry.cells))
        digit = random.randint(1, board.size)
        options["objective"] = random.choice(_OBJECTIVES).format(cell=cell, digit=digit)
    return options


def _random_value(random: Random) -> float:
    """Return a value with six decimal places, or now and then the value that forbids a choice."""
    return -math.inf if random.random() < _FORBIDDEN_SHARE else round(random.gauss(0, 3), 6)


def compare_best_score(board: cpmodel.Board, random: Random) -> Comparison:
    """Compare the board's best score under a random objective."""
    objective = _random_objective(board, random)
    report = cpmodel.validate([board], time_limit=_SEARCH_SECONDS, **objective)
    trial = report.slowest  # It is the only one.
    return Comparison(trial.outcome.value, f"{objective}: {trial.result.score}, against {trial.actual}")


def compare_best_grids(board: cpmodel.Board, random: Random) -> Comparison:
    """Compare the number of grids within a random distance of the best score, under a random objective."""
    objective = _random_objective(board, random)
    within = random.choice([0, 0, 1, 5, _ANY_DISTANCE])

    options = {"rules": board.rules, **objective}
    their_best = baseline.solve(board.cells, **options).score
    their_grids = _grids_within(board.cells, their_best, within, options)
    their_count = len(list(islice(their_grids, _MAX_GRIDS)))
    ours = cpmodel.count(board, within=within, limit=_MAX_GRIDS, jobs=1, **objective)

    agree = ours.count == their_count and ours.score == their_best
    detail = f"{objective}, within {within} of {ours.score}: {ours.count}"
    return Comparison(
        AGREED_BY_SEARCH if agree else DISAGREED, f"{detail}, against {their_count} of {their_best}"
    )


def _grids_within(
    clues: Sequence[int], best_score: float, within: int, options: dict[str, Any]
) -> Iterator[tuple[int, ...]]:
    """Yield each completion that scores within so much of the best, by the baseline's `solve` alone.

    A best grid comes first. Every other completion has a first blank in which it differs from that grid, so
    the rest are found, each once, by trying every other digit in each blank in turn.
    """
    answer = baseline.solve(clues, **options)
    if answer.grid is None or round(abs(answer.score - best_score), 6) > within:
        return
    yield answer.grid
    digits = set(answer.grid)
    blanks = [cell for cell, clue in enumerate(clues) if not clue]
    narrowed = list(clues)
    for cell in blanks:
        for digit in digits - {answer.grid[cell]}:
            narrowed[cell] = digit
            yield from _grids_within(narrowed, best_score, within, options)
        narrowed[cell] = answer.grid[cell]


def compare_repair(board: cpmodel.Board, random: Random) -> Comparison:
    """Spoil a cell or two, and check that our repair leaves a completion and that no smaller one does."""
    cells = list(board.cells)
    for cell in random.sample(range(len(cells)), random.randint(1, 2)):
        cells[cell] = random.randint(1, board.size)
    spoiled = cpmodel.Board(cells, rules=board.rules)

    # A repair names the clues that it removes, as in "r1c1=5", and quotes the rules.
    cell_of_clue = {
        f"{spoiled.geometry.cell_name(cell)}={clue}": cell for cell, clue in enumerate(cells) if clue
    }
    removable = [*cell_of_clue, *(rule for rule in spoiled.rules if not rule.startswith(LAYOUT_RULES))]

    def is_solvable_without(removed: Sequence[str]) -> bool:
        blanked = {cell for clue, cell in cell_of_clue.items() if clue in removed}
        kept_cells = [0 if cell in blanked else clue for cell, clue in enumerate(cells)]
        kept_rules = [rule for rule in spoiled.rules if rule not in removed]
        return baseline.solve(kept_cells, weights=[0] * len(cells), rules=kept_rules).grid is not None

    explanation = cpmodel.explain(spoiled, repair=True)
    our_repair = [*explanation.repair, *explanation.repair_rules]
    smaller_repairs = (
        repair for length in range(len(our_repair)) for repair in combinations(removable, length)
    )
    is_right = is_solvable_without(our_repair) and not any(map(is_solvable_without, smaller_repairs))
    return Comparison(AGREED_BY_SEARCH if is_right else DISAGREED, f"{spoiled.line} without {our_repair}")


_BEST_SCORE = Question("the best score", compare_best_score, _ALL_SIZES)
# These two are put to small boards, as the baseline answers them by many searches.
_BEST_GRIDS = Question("`count --best` and `--within`", compare_best_grids, _SMALL_SIZES)
_REPAIR = Question("`explain --repair`", compare_repair, _SMALL_SIZES)
_ROUND_OF_QUESTIONS = [_BEST_SCORE, _BEST_SCORE, _BEST_SCORE, _BEST_GRIDS, _REPAIR]


def judge_board(seed: int, board_number: int) -> Verdict:
    """Draw the board with this number, and put a question about it. Each family in turn gets a round."""
    random = Random(f"{seed} {board_number}")
    round_number, position = divmod(board_number, len(_ROUND_OF_QUESTIONS))
    question = _ROUND_OF_QUESTIONS[position]
    family = FAMILIES[round_number % len(FAMILIES)]
    board = random_board(family, question.fewest_clues_by_size, random)
    return Verdict(question.name, board, question.compare(board, random))


def _outcome_table(outcome_counts: Counter[tuple[str, str]]) -> str:
    """Return a table of the counts, which are by a question's name and an outcome."""
    outcomes = [AGREED_BY_SEARCH, AGREED_BY_CERTIFICATE, DISAGREED, UNCHECKED]
    question_names = dict.fromkeys(name for name, _ in outcome_counts)
    rows = [
        [name, *(f"{outcome_counts[name, outcome]:,}" for outcome in outcomes)] for name in question_names
    ]
    return markdown_table(["question", *outcomes], rows)


def main() -> None:
    """Judge the boards on all cores, print the counts, and exit with 1 if there was any disagreement."""
    parser = argparse.ArgumentParser("python -m benchmarks.agreement", description=__doc__)
    parser.add_argument("--boards", type=int, default=20_000, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    outcome_counts: Counter[tuple[str, str]] = Counter()
    boards_by_family = Counter(dict.fromkeys(FAMILIES, 0))
    # Random dots are often far apart, which gets a note. So notes are off, here and in the workers.
    logging.disable()
    with ProcessPoolExecutor(initializer=logging.disable) as pool:
        verdicts = pool.map(partial(judge_board, args.seed), range(args.boards), chunksize=5)
        for board_number, (question_name, board, (outcome, detail)) in enumerate(verdicts):
            outcome_counts[question_name, outcome] += 1
            boards_by_family.update({rule.split()[0] for rule in board.rules})
            if outcome in (DISAGREED, UNCHECKED):
                print(f"board {board_number} {outcome} on {question_name}: {board!r} {detail}")
            boards_done = board_number + 1
            if boards_done % _PROGRESS_INTERVAL == 0:
                print(f"{boards_done:,} boards", file=sys.stderr)

    print(_outcome_table(outcome_counts))
    rarest_family, its_boards = boards_by_family.most_common()[-1]
    print(f"The rarest family, {rarest_family}, stood on {its_boards} boards.")
    sys.exit(1 if any(outcome == DISAGREED for _, outcome in outcome_counts) else 0)


if __name__ == "__main__":
    main()
