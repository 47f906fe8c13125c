"""`Scoring`: the objective as the user states it, before a board gives it a size and rules."""

import math
from functools import lru_cache
from typing import NamedTuple

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import SIZE_OF_AREA, Geometry
from cpmodel.game.layout import Layout
from cpmodel.game.objective import Objective
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.game.values import MAX_WEIGHT, WeightsOrValues, WholeValues, as_weights_or_values, whole_values

RIM_WEIGHT = 6  # This is the target's weight in the outermost ring. Each ring further in weighs 1 more.
_MAX_FIGURES = 15  # A float holds so many exactly, and both a score and CP-SAT's bound are floats.


class Scoring(NamedTuple):
    """The options that state an objective.

    Attributes:
        weights: "target", "flat", a weight for each cell, or a row of values for each cell.
        minimize: Whether the lowest score is the best.
        expression: The score in the language of `where`, in which `score` stands for the score under the
            weights. With None, it is that score.
    """

    weights: str | WeightsOrValues = "target"
    minimize: bool = False
    expression: str | None = None

    def on(self, ruleset: RuleSet) -> Objective:
        """Return the objective for a rule set, or raise InputError if it doesn't suit that board."""
        if isinstance(self.weights, str) and self.expression is None:
            return Objective(ruleset, _named_weights(self.weights, ruleset.geometry), self.minimize)
        weights = _checked_weights(self.weights, self.expression, ruleset.layout)
        return Objective(ruleset, weights, self.minimize, self.expression)


@lru_cache
def _named_weights(name: str, geometry: Geometry) -> tuple[int, ...]:
    """Return the weights that are called "target" or "flat"."""
    if name == "target":
        return tuple(RIM_WEIGHT + geometry.ring(cell) for cell in geometry.cells)
    return (1,) * geometry.area


@lru_cache(CACHED_RULESETS)
def _checked_weights(
    weights: str | WeightsOrValues, expression: str | None, layout: Layout
) -> WeightsOrValues:
    """Return the weights or the values that these options come to on a layout."""
    geometry = layout.geometry
    if isinstance(weights, str):
        weights = _named_weights(weights, geometry)
    if len(weights) != geometry.area:
        size = SIZE_OF_AREA[len(weights)]
        raise InputError(f"the weights are {size}x{size}, but the board is {geometry}")
    values = whole_values(weights)
    if expression is not None:
        values = _values_of_expression(expression, values, layout)
    weights = as_weights_or_values(values)
    if sum(max(map(abs, row)) for row in values.table) >= 10**_MAX_FIGURES:
        raise InputError(
            f"a score could pass the limit of {_MAX_FIGURES} figures; give the weights fewer decimals"
        )
    return weights


def _values_of_expression(expression: str, score: WholeValues, layout: Layout) -> WholeValues:
    """Return the table of an expression, in which `score` has these values."""
    from cpmodel.game.language.objectives import objective_terms  # A plain solve never parses an expression.

    try:
        score_factor, own_table = objective_terms(expression, layout)
    except ValueError as error:
        raise InputError(f"`objective=`: {error}") from None
    table = tuple(
        tuple(
            score_factor * score_value + score.denominator * own_value
            for score_value, own_value in zip(score_values, own_values, strict=True)
        )
        for score_values, own_values in zip(score.table, own_table, strict=True)
    )
    values = score._replace(table=table)
    for cell, entry in enumerate(as_weights_or_values(values)):
        numbers = entry if isinstance(entry, tuple) else (entry,)
        if any(MAX_WEIGHT < abs(number) < math.inf for number in numbers):
            name = layout.geometry.cell_name(cell)
            raise InputError(f"`objective=`: {name} would be worth more than the limit of {MAX_WEIGHT:,}")
    return values
