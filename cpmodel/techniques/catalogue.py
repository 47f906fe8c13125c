"""The techniques from the easiest up, with their ratings on Sudoku Explainer's scale."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cpmodel.game.layout import Layout
from cpmodel.techniques.chains import chains
from cpmodel.techniques.contradictions import contradictions, contradictions_under_rules, trials
from cpmodel.techniques.intersections import locked_candidates
from cpmodel.techniques.position import Deduction, Finder, Position
from cpmodel.techniques.singles import direct, hidden_singles, last_cells, naked_singles
from cpmodel.techniques.subsets import fish, hidden_subsets, naked_subsets
from cpmodel.techniques.under_rules import house_less_cages, no_room, required_digits
from cpmodel.techniques.wings import two_strong_links, wings


class Technique(NamedTuple):
    """A chain is rated 0.1 higher for each of `lengths` that it is longer than."""

    name: str
    rating: float
    find: Finder
    lengths: tuple[int, ...] = ()

    def name_on(self, layout: Layout) -> str:
        return self.name if layout.box else self.name.replace("box", "region")

    def rating_of(self, deduction: Deduction) -> float:
        if not self.lengths:
            return self.rating
        return round(self.rating + bisect_left(self.lengths, deduction.length) / 10, 1)


_pointing = partial(locked_candidates, in_boxes=True)
_claiming = partial(locked_candidates, in_boxes=False)

TECHNIQUES = [
    Technique("last cell of a house", 1.0, last_cells),
    Technique("hidden single in a box", 1.2, partial(hidden_singles, in_boxes=True)),
    Technique("hidden single in a line", 1.5, partial(hidden_singles, in_boxes=False)),
    Technique("direct pointing", 1.7, partial(direct, _pointing)),
    Technique("no room under a rule", 2.0, no_room),
    Technique("direct hidden pair", 2.0, partial(direct, partial(hidden_subsets, size=2))),
    Technique("naked single", 2.3, naked_singles),
    Technique("direct hidden triple", 2.5, partial(direct, partial(hidden_subsets, size=3))),
    Technique("pointing", 2.6, _pointing),
    Technique("claiming", 2.8, _claiming),
    Technique("digit required by a rule", 2.8, required_digits),
    Technique("house less its cages", 3.0, house_less_cages),
    Technique("naked pair", 3.0, partial(naked_subsets, size=2)),
    Technique("X-wing", 3.2, partial(fish, size=2)),
    Technique("hidden pair", 3.4, partial(hidden_subsets, size=2)),
    Technique("naked triple", 3.6, partial(naked_subsets, size=3)),
    Technique("swordfish", 3.8, partial(fish, size=3)),
    Technique("hidden triple", 4.0, partial(hidden_subsets, size=3)),
    Technique("skyscraper", 4.0, partial(two_strong_links, shape="skyscraper")),
    Technique("two-string kite", 4.1, partial(two_strong_links, shape="kite")),
    Technique("turbot fish", 4.2, partial(two_strong_links, shape="turbot")),
    Technique("XY-wing", 4.2, partial(wings, pivot_size=2)),
    Technique("XYZ-wing", 4.4, partial(wings, pivot_size=3)),
    Technique("X-chain", 6.6, partial(chains, one_digit=True), (2, 3, 4, 6)),
    Technique("alternating chain", 7.0, partial(chains, one_digit=False), (2, 3, 4, 6, 8, 12)),
    Technique("contradiction", 8.2, contradictions, (2, 3, 4, 5, 6, 7, 8, 10, 12, 16)),
    Technique("contradiction under rules", 9.5, contradictions_under_rules),
    Technique("trial and error", 10.0, trials),
]
GRADES = {"easy": 1.5, "medium": 2.8, "hard": 4.4, "expert": 10.0}  # the highest rating of each
_CHEAP = GRADES["easy"]  # these look at everything, as finding what has changed would take longer


def grade_of(rating: float) -> str:
    return next(grade for grade, highest in GRADES.items() if rating <= highest)


def easiest_steps(
    position: Position, techniques: Sequence[Technique] = TECHNIQUES
) -> Iterator[tuple[Technique, Deduction]]:
    """Take the easiest step again and again, until the position is full or no technique applies."""
    in_vain = [[-1] * len(position.places)] * len(techniques)  # the places when each last found nothing
    while position.empty:
        now = position.places.copy()
        compared = None
        for number, technique in enumerate(techniques):
            if technique.rating > _CHEAP and in_vain[number] is not compared:
                compared = in_vain[number]
                position.compare_with(compared)
                position.checkpoint()
            if found := next(technique.find(position), None):
                break
            in_vain[number] = now
        else:
            return
        yield technique, found
        position.apply(found)
