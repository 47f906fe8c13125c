"""The techniques from the easiest up, and the loop that applies them.

The ratings are on the scale of the program Sudoku Explainer.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cpmodel.game.layout import Layout
from cpmodel.techniques.chains import chains
from cpmodel.techniques.contradictions import contradictions, trials
from cpmodel.techniques.intersections import locked_candidates
from cpmodel.techniques.position import Deduction, Finder, Position
from cpmodel.techniques.probing import contradictions_under_rules
from cpmodel.techniques.singles import direct, hidden_singles, last_cells, naked_singles
from cpmodel.techniques.subsets import fish, hidden_subsets, naked_subsets
from cpmodel.techniques.together import rules_among_houses, two_rules
from cpmodel.techniques.turbots import Shape, two_strong_links
from cpmodel.techniques.under_rules import house_less_cages, last_cells_of_rules, no_room, required_digits
from cpmodel.techniques.uniqueness import bug_plus_one, hidden_rectangles, unique_rectangles
from cpmodel.techniques.wings import w_wings, wings


class Technique(NamedTuple):
    """One way of making progress.

    Attributes:
        name: What players call it.
        rating: How hard it is, at the least.
        find: The function that yields its deductions in a position.
        length_limits: A chain is rated 0.1 higher for each of these lengths that it exceeds.
        assumes_uniqueness: Whether it is true only of a board that has exactly one completion.
        needs_rules: Whether it reasons from rules such as cages, and so finds nothing on a classic board.
    """

    name: str
    rating: float
    find: Finder
    length_limits: tuple[int, ...] = ()
    assumes_uniqueness: bool = False
    needs_rules: bool = False

    def name_on(self, layout: Layout) -> str:
        """Return the technique's name on this layout. A jigsaw has regions in place of boxes."""
        return self.name if layout.box else self.name.replace("box", "region")

    def rating_of(self, deduction: Deduction) -> float:
        """Return the rating of one of the technique's deductions, which for a chain depends on its length."""
        if not self.length_limits:
            return self.rating
        exceeded = [limit for limit in self.length_limits if deduction.length > limit]
        return round(self.rating + len(exceeded) / 10, 1)


_pointing = partial(locked_candidates, in_boxes=True)
_claiming = partial(locked_candidates, in_boxes=False)
_hidden_before_naked = partial(hidden_subsets, before_naked=True)

TECHNIQUES = [
    Technique("last cell of a house", 1.0, last_cells),
    Technique("hidden single in a box", 1.2, partial(hidden_singles, in_boxes=True)),
    Technique("hidden single in a line", 1.5, partial(hidden_singles, in_boxes=False)),
    Technique("last cell of a rule", 1.5, last_cells_of_rules, needs_rules=True),
    Technique("direct pointing", 1.7, partial(direct, _pointing)),
    Technique("no room under a rule", 2.0, no_room, needs_rules=True),
    Technique("direct hidden pair", 2.0, partial(direct, partial(_hidden_before_naked, size=2))),
    Technique("naked single", 2.3, naked_singles),
    Technique("direct hidden triple", 2.5, partial(direct, partial(_hidden_before_naked, size=3))),
    Technique("pointing", 2.6, _pointing),
    Technique("claiming", 2.8, _claiming),
    Technique("digit required by a rule", 2.8, required_digits, needs_rules=True),
    Technique("house less its cages", 3.0, house_less_cages, needs_rules=True),
    Technique("naked pair", 3.0, partial(naked_subsets, size=2)),
    Technique("X-wing", 3.2, partial(fish, size=2)),
    Technique("hidden pair", 3.4, partial(hidden_subsets, size=2)),
    Technique("rule among its houses", 3.5, rules_among_houses, needs_rules=True),
    Technique("naked triple", 3.6, partial(naked_subsets, size=3)),
    Technique("swordfish", 3.8, partial(fish, size=3)),
    Technique("hidden triple", 4.0, partial(hidden_subsets, size=3)),
    Technique("skyscraper", 4.0, partial(two_strong_links, shape=Shape.SKYSCRAPER)),
    Technique("two-string kite", 4.1, partial(two_strong_links, shape=Shape.KITE)),
    Technique("turbot fish", 4.2, partial(two_strong_links, shape=Shape.TURBOT_FISH)),
    Technique("XY-wing", 4.2, partial(wings, pivot_size=2)),
    Technique("two rules together", 4.3, two_rules, needs_rules=True),
    Technique("XYZ-wing", 4.4, partial(wings, pivot_size=3)),
    Technique("W-wing", 4.5, w_wings),
    Technique("unique rectangle", 4.6, unique_rectangles, assumes_uniqueness=True),
    Technique("hidden rectangle", 4.8, hidden_rectangles, assumes_uniqueness=True),
    Technique("naked quad", 5.0, partial(naked_subsets, size=4)),
    Technique("jellyfish", 5.2, partial(fish, size=4)),
    Technique("hidden quad", 5.4, partial(hidden_subsets, size=4)),
    Technique("BUG+1", 5.6, bug_plus_one, assumes_uniqueness=True),
    Technique("X-chain", 6.6, partial(chains, one_digit=True), length_limits=(2, 3, 4, 6)),
    Technique("alternating chain", 7.0, partial(chains, one_digit=False), length_limits=(2, 3, 4, 6, 8, 12)),
    Technique("contradiction", 8.2, contradictions, length_limits=(2, 3, 4, 5, 6, 7, 8, 10, 12, 16)),
    Technique("contradiction under rules", 9.5, contradictions_under_rules, needs_rules=True),
    Technique("trial and error", 10.0, trials),
]

# Each grade, with the highest rating that it includes.
GRADES = {"easy": 1.5, "medium": 2.8, "hard": 4.4, "expert": 10.0}

# The techniques up to this rating scan the whole board, which is quicker than finding out what has changed.
_HIGHEST_QUICK_RATING = GRADES["easy"]


def grade_of(rating: float) -> str:
    """Return the easiest grade that includes a rating."""
    return next(grade for grade, highest in GRADES.items() if rating <= highest)


def techniques_up_to(rating: float) -> list[Technique]:
    """Return the techniques that are rated no higher than `rating`, from the easiest up."""
    return [technique for technique in TECHNIQUES if technique.rating <= rating]


def easiest_steps(
    position: Position, techniques: Sequence[Technique] = TECHNIQUES, *, assume_unique: bool = False
) -> Iterator[tuple[Technique, Deduction]]:
    """Yield the easiest step again and again, until the position is full or no technique applies.

    Each step is applied to the position when the next is asked for.

    Args:
        position: The position to start from.
        techniques: The techniques to try, from the easiest up.
        assume_unique: Whether to try those that assume uniqueness too. Ask for this only if the board is
            proved to have exactly one completion.
    """
    if not assume_unique:
        techniques = [technique for technique in techniques if not technique.assumes_uniqueness]
    # For each technique, the digits' places when it last found nothing. It starts with no places at all, so
    # that every candidate is new to it.
    places_at_failure = [[0] * len(position.places)] * len(techniques)
    while position.empty_cells:
        step = _easiest_step(position, techniques, places_at_failure)
        if step is None:
            return
        technique, deduction = step
        yield technique, deduction
        position.apply(deduction)


def _easiest_step(
    position: Position, techniques: Sequence[Technique], places_at_failure: list[list[int]]
) -> tuple[Technique, Deduction] | None:
    """Return a deduction of the easiest technique that has one, and note that the easier ones failed."""
    current_places = position.places.copy()
    last_compared = None
    for index, technique in enumerate(techniques):
        earlier_places = places_at_failure[index]
        # Techniques that last failed in the same step share one list, and so share the comparison with it.
        if technique.rating > _HIGHEST_QUICK_RATING and earlier_places is not last_compared:
            position.note_changes_since(earlier_places)
            position.checkpoint()
            last_compared = earlier_places
        deduction = next(technique.find(position), None)
        if deduction is not None:
            return technique, deduction
        places_at_failure[index] = current_places
    return None
