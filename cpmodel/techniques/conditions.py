"""`Condition`: as much of a board's rules as a person takes in at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from cpmodel.game.primitives import AllDifferent, House, Linear, Primitive
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.propagation.implied import CagedArea, caged_areas
from cpmodel.propagation.support import cells_of

if TYPE_CHECKING:
    from cpmodel.game.rules.rule import Rule


@dataclass(frozen=True, slots=True, eq=False)
class Condition:
    """A rule, a part of one, or the sum that cages leave over in an area.

    Attributes:
        source: The rule or the area.
        primitives: What it says.
        cells: The cells of those primitives, each once.
    """

    source: "Rule | CagedArea"
    primitives: Sequence[Primitive]
    cells: tuple[int, ...]

    @classmethod
    def of(cls, source: "Rule | CagedArea", primitives: Sequence[Primitive]) -> "Condition":
        """Return the condition that some primitives of a rule or an area make."""
        cells = dict.fromkeys(cell for primitive in primitives for cell in cells_of(primitive))
        return cls(source, primitives, tuple(cells))


@lru_cache(CACHED_RULESETS)
def conditions_of_rules(ruleset: RuleSet) -> list[Condition]:
    """Return a condition for each rule that says more than which cells differ.

    A rule for the whole board, such as non-consecutive, is too much to take in at once. It gives a condition
    for each of its primitives instead.
    """
    conditions = []
    for rule in ruleset.rules:
        primitives = [primitive for primitive in rule.tightened() if not _only_makes_peers(primitive)]
        if not rule.cells:
            conditions += [Condition.of(rule, [primitive]) for primitive in primitives]
        elif primitives:
            conditions.append(Condition.of(rule, primitives))
    return conditions


def _only_makes_peers(primitive: Primitive) -> bool:
    """Say whether a primitive tells nothing that a position doesn't know from its houses and peers."""
    return isinstance(primitive, House) or (isinstance(primitive, AllDifferent) and not primitive.digit_sets)


@lru_cache(CACHED_RULESETS)
def conditions_of_areas(ruleset: RuleSet, most_cells: int) -> list[Condition]:
    """Return a condition for each sum of up to `most_cells` cells that cages leave over, shortest first."""
    area_of: dict[Linear, CagedArea] = {}
    for area in caged_areas(ruleset.primitives):
        equation = area.innies_and_outies(most_cells)
        if equation is not None:
            area_of.setdefault(equation, area)
    shortest_first = sorted(area_of, key=lambda equation: len(equation.cells))
    return [Condition.of(area_of[equation], [equation]) for equation in shortest_first]
