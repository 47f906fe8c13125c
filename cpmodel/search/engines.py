"""`engines_for`: which engine looks for a board's completions, and for how long.

A search is hundreds of times as fast at each step, but CP-SAT learns from its dead ends. So the search lists,
and CP-SAT proves what that leaves. Every budget counts work, not time, so answers can be repeated.
"""

from enum import Enum, auto
from typing import NamedTuple

from cpmodel.game.ruleset import RuleSet

_FIRST_CONFLICTS = 3000
_FIRST_GRIDS = 50  # CP-SAT's first try stops here. With so many, listing is the work, and not proving.


class Engine(Enum):
    CLASSIC_SEARCH = auto()  # for houses, cells that differ and allowed digits; its work is in steps
    GENERAL_SEARCH = auto()  # for any rules, in ticks
    CP_SAT = auto()  # in conflicts


class Attempt(NamedTuple):
    """An engine may do so much work, or with None any; and so much more for each grid that it finds."""

    engine: Engine
    budget: int | None
    for_a_grid: int = 0
    most_grids: int | None = None


def engines_for(ruleset: RuleSet, has_costs: bool = False, max_conflicts: int | None = None) -> list[Attempt]:
    """To be tried in turn. The first is a search, which gets about what CP-SAT needs to start, and to list.

    A second search goes on from the first. With `max_conflicts`, the caller would rather give up than wait.
    """
    primitives, size = ruleset.primitives, ruleset.geometry.size
    if has_costs or primitives.linear or primitives.pairs or primitives.diagrams:
        search = Attempt(Engine.GENERAL_SEARCH, 60_000_000, for_a_grid=200_000)
        second_budget = 2_000_000_000
    else:
        search = Attempt(Engine.CLASSIC_SEARCH, 7_000_000 // size**3, for_a_grid=400)
        second_budget = 20_000_000
    if max_conflicts:
        return [search, Attempt(Engine.CP_SAT, max_conflicts)]
    if size > 9:  # where a search that goes badly seldom ends
        return [search, Attempt(Engine.CP_SAT, None)]
    short = Attempt(Engine.CP_SAT, _FIRST_CONFLICTS, most_grids=_FIRST_GRIDS)
    return [search, short, search._replace(budget=second_budget), Attempt(Engine.CP_SAT, None)]
