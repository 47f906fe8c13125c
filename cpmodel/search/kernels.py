"""The two kernels of the depth-first search, and which of them takes a board."""

from enum import Enum, auto

from cpmodel.game.ruleset import RuleSet


class Kernel(Enum):
    """A kernel is the inner loop of the search. Each measures its work in units of its own."""

    CLASSIC = auto()  # It knows houses, cells that differ, and allowed digits.
    GENERAL = auto()  # It knows every primitive, and reduced costs too.


def kernel_for(ruleset: RuleSet, has_costs: bool = False) -> Kernel:
    """Return the fastest kernel that can enforce the rules, and a budget of reduced costs if there is one."""
    primitives = ruleset.primitives
    if has_costs or primitives.linear or primitives.pairs or primitives.diagrams:
        return Kernel.GENERAL
    return Kernel.CLASSIC
