"""The techniques from the easiest up, with their ratings on Sudoku Explainer's scale."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cpmodel.techniques.chains import chains
from cpmodel.techniques.contradictions import contradictions, trials
from cpmodel.techniques.intersections import locked_candidates
from cpmodel.techniques.position import Deduction, Position, Technique
from cpmodel.techniques.singles import direct, hidden_singles, last_cells, naked_singles
from cpmodel.techniques.subsets import fish, hidden_subsets, naked_subsets
from cpmodel.techniques.wings import two_strong_links, wings


class Rung(NamedTuple):
    """A chain is rated 0.1 higher for each of `lengths` that it is longer than."""

    name: str
    rating: float
    technique: Technique
    lengths: tuple[int, ...] = ()

    def rating_of(self, deduction: Deduction) -> float:
        return round(self.rating + bisect_left(self.lengths, deduction.length) / 10, 1)


_pointing = partial(locked_candidates, in_boxes=True)
_claiming = partial(locked_candidates, in_boxes=False)

LADDER = [
    Rung("last cell of a house", 1.0, last_cells),
    Rung("hidden single in a box", 1.2, partial(hidden_singles, in_boxes=True)),
    Rung("hidden single in a line", 1.5, partial(hidden_singles, in_boxes=False)),
    Rung("direct pointing", 1.7, partial(direct, _pointing)),
    Rung("direct hidden pair", 2.0, partial(direct, partial(hidden_subsets, size=2))),
    Rung("naked single", 2.3, naked_singles),
    Rung("direct hidden triple", 2.5, partial(direct, partial(hidden_subsets, size=3))),
    Rung("pointing", 2.6, _pointing),
    Rung("claiming", 2.8, _claiming),
    Rung("naked pair", 3.0, partial(naked_subsets, size=2)),
    Rung("X-wing", 3.2, partial(fish, size=2)),
    Rung("hidden pair", 3.4, partial(hidden_subsets, size=2)),
    Rung("naked triple", 3.6, partial(naked_subsets, size=3)),
    Rung("swordfish", 3.8, partial(fish, size=3)),
    Rung("hidden triple", 4.0, partial(hidden_subsets, size=3)),
    Rung("skyscraper", 4.0, partial(two_strong_links, shape="skyscraper")),
    Rung("two-string kite", 4.1, partial(two_strong_links, shape="kite")),
    Rung("turbot fish", 4.2, partial(two_strong_links, shape="turbot")),
    Rung("XY-wing", 4.2, partial(wings, pivot_size=2)),
    Rung("XYZ-wing", 4.4, partial(wings, pivot_size=3)),
    Rung("X-chain", 6.5, partial(chains, one_digit=True), (2, 3, 4, 6)),
    Rung("alternating chain", 7.0, partial(chains, one_digit=False), (2, 3, 4, 6, 8, 12)),
    Rung("contradiction", 8.2, contradictions, (2, 3, 4, 5, 6, 7, 8, 10, 12, 16)),
    Rung("trial and error", 10.0, trials),
]
GRADES = {"easy": 1.5, "medium": 2.8, "hard": 4.4, "expert": 10.0}  # the highest rating of each


def grade_of(rating: float) -> str:
    return next(grade for grade, highest in GRADES.items() if rating <= highest)


def climb(position: Position, ladder: Sequence[Rung] = LADDER) -> Iterator[tuple[Rung, Deduction]]:
    """Take the easiest step again and again, until the position is full or the ladder has none."""
    while position.empty:
        position.checkpoint()
        step = next(((rung, found) for rung in ladder for found in rung.technique(position)), None)
        if step is None:
            return
        yield step
        position.apply(step[1])
