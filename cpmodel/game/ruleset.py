"""`RuleSet`: the immutable value that says which grids are valid. Every board holds one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Protocol

from cpmodel.game.geometry import Geometry
from cpmodel.game.layout import Layout
from cpmodel.game.primitives import Primitive, Primitives

# What is derived from a rule set is cached for this many of them, as a file may have a new one on every line.
CACHED_RULESETS = 16


class Rule(Protocol):
    """A hashable condition on a grid, stated twice so that each statement checks the other."""

    def is_kept(self, layout: Layout, digits: Sequence[int]) -> bool:
        """A direct test of a grid's digits."""

    def primitives(self, layout: Layout) -> Iterable[Primitive]:
        """The same condition, for the solvers."""


@dataclass(frozen=True)
class RuleSet:
    """A grid is valid if each house of the layout holds every digit, and it keeps all the `rules`."""

    layout: Layout
    rules: tuple[Rule, ...] = ()

    @cached_property
    def geometry(self) -> Geometry:
        return self.layout.geometry

    @cached_property
    def primitives(self) -> Primitives:
        of_rules = [primitive for rule in self.rules for primitive in rule.primitives(self.layout)]
        return Primitives(self.geometry, [*self.layout.houses(), *of_rules])

    def is_valid(self, digits: Sequence[int]) -> bool:
        every_digit = set(self.geometry.digits)
        houses = self.geometry.rows + self.geometry.columns + self.layout.regions
        return all({digits[cell] for cell in house} == every_digit for house in houses) and all(
            rule.is_kept(self.layout, digits) for rule in self.rules
        )

    @cached_property
    def _hash(self) -> int:
        return hash((self.layout, self.rules))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return ruleset_of, (self.layout, self.rules)


@lru_cache(CACHED_RULESETS)
def ruleset_of(layout: Layout, rules: tuple[Rule, ...]) -> RuleSet:
    """Equal rule sets are mostly one object, and so work out their primitives once."""
    return RuleSet(layout, rules)


@lru_cache(CACHED_RULESETS)
def classic_rules(size: int) -> RuleSet:
    """For where a board comes in, and its user has stated no rules."""
    return ruleset_of(Layout.usual(size), ())
