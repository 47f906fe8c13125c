"""Read the options that state an objective."""

import os
from collections.abc import Iterable
from typing import Any

from cpmodel.game.errors import InputError
from cpmodel.game.scoring import Scoring

# The weights may be a name, the path of a file, or numbers: flat, in rows, or in three dimensions.
Weights = str | os.PathLike[str] | Iterable[Any]


def scoring_of(weights: Weights, minimize: bool = False, expression: str | None = None) -> Scoring:
    """Return the scoring that the options `weights`, `minimize` and `objective` ask for."""
    if expression is not None and not isinstance(expression, str):
        kind = type(expression).__name__
        raise InputError(f"`objective=` is an expression as text, not {kind}; give numbers as `weights=`")
    if isinstance(weights, str) and weights in ("target", "flat"):
        return Scoring(weights, minimize, expression)
    from cpmodel.reading.weight_tables import read_weight_table  # A plain `solve` doesn't need this.

    return Scoring(read_weight_table(weights), minimize, expression)
