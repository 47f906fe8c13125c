"""An expression's truth for every tuple of its cells' digits, worked out at once in NumPy."""

from collections.abc import Sequence
from typing import Any

import numpy

from cpmodel.game.rules.expressions import ARITHMETIC, COMPARISONS, Term

_UNARY: dict[str, Any] = {"USub": numpy.negative, "abs": numpy.abs, "Not": numpy.logical_not}
_BINARY: dict[str, Any] = (
    {"Add": numpy.add, "min": numpy.minimum, "max": numpy.maximum} | COMPARISONS | ARITHMETIC
)


def truth_table(term: Term, cells: Sequence[int], size: int) -> bytes:
    """Return a byte for each tuple of the cells' digits, in lexical order.

    The byte is 1 where the term is true, and 0 where it is false or divides by zero.
    """
    digits = numpy.arange(1, size + 1, dtype=numpy.int64)
    # Each cell's digits lie along an axis of their own, so that broadcasting forms all the tuples.
    axes = numpy.meshgrid(*[digits] * len(cells), indexing="ij", sparse=True)
    value, is_defined = _values(term, dict(zip(cells, axes, strict=True)))
    return numpy.broadcast_to((value != 0) & is_defined, [size] * len(cells)).tobytes()


def _values(term: Term, digits: dict[int, Any]) -> tuple[Any, Any]:
    """Return arrays of the term's values, and of whether Python reaches each with no division by zero."""
    if not term.parts:
        return digits[term.value] if term.kind == "cell" else numpy.int64(term.value), numpy.True_
    kind = term.kind
    parts = (_values(part, digits) for part in term.parts)
    value, is_defined = next(parts)
    if kind == "If":
        (body, has_body), (other, has_other) = parts
        return numpy.where(value, body, other), is_defined & numpy.where(value, has_body, has_other)
    if kind in ("And", "Or"):
        for other, has_other in parts:
            goes_on = (value != 0) == (kind == "And")
            value = numpy.where(goes_on, other, value)
            is_defined = is_defined & (has_other | ~goes_on)
        return value, is_defined
    is_listed = numpy.False_
    for other, has_other in parts:
        is_defined = is_defined & has_other
        if kind in ("FloorDiv", "Mod"):
            is_defined = is_defined & (other != 0)
            other = numpy.where(other, other, 1)
        if kind in ("In", "NotIn"):
            is_listed = is_listed | (value == other)
        else:
            value = _BINARY[kind](value, other)
    if kind in ("In", "NotIn"):
        value = is_listed == (kind == "In")
    elif kind in _UNARY:
        value = _UNARY[kind](value)
    return numpy.asarray(value, numpy.int64), is_defined
