"""What each operation of the language means, which is what it means in Python.

The code has no branch on a value, so it serves single numbers and whole NumPy arrays of them alike.
"""

import operator
from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import Any


class Kind(StrEnum):
    """The kinds of term. The first three have no operands, and the others are operations."""

    NUMBER = auto()
    CELL = auto()
    SCORE = auto()

    ADD = auto()
    NEGATE = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    MODULO = auto()
    ABS = auto()
    MIN = auto()
    MAX = auto()

    EQUAL = auto()
    UNEQUAL = auto()
    LESS = auto()
    AT_MOST = auto()
    GREATER = auto()
    AT_LEAST = auto()
    IN = auto()  # The first operand is among the others.
    NOT = auto()

    AND = auto()
    OR = auto()
    ALL = auto()
    ANY = auto()
    IF = auto()  # The operands are the test, the value if that is true, and the value otherwise.


# This is a value, and whether Python reaches it with no error. Where it doesn't, the value means nothing.
Outcome = tuple[Any, Any]

COMPARISONS: dict[Kind, Callable[[Any, Any], Any]] = {
    Kind.EQUAL: operator.eq,
    Kind.UNEQUAL: operator.ne,
    Kind.LESS: operator.lt,
    Kind.AT_MOST: operator.le,
    Kind.GREATER: operator.gt,
    Kind.AT_LEAST: operator.ge,
}
DIVISIONS = (Kind.DIVIDE, Kind.MODULO)
CONNECTIVES = (Kind.AND, Kind.OR, Kind.ALL, Kind.ANY)  # These stop at the first operand that settles them.

_UNARY: dict[Kind, Callable[[Any], Any]] = {
    Kind.NEGATE: operator.neg,
    Kind.ABS: abs,
    Kind.NOT: lambda value: value == 0,
}
# These combine the operands from left to right.
_BINARY: dict[Kind, Callable[[Any, Any], Any]] = COMPARISONS | {
    Kind.ADD: operator.add,
    Kind.MULTIPLY: operator.mul,
    # These two divide by 1 in place of 0, and `outcome_of` marks that value as undefined.
    Kind.DIVIDE: lambda left, right: left // (right + (right == 0)),
    Kind.MODULO: lambda left, right: left % (right + (right == 0)),
    Kind.MIN: lambda left, right: _choose(left < right, left, right),
    Kind.MAX: lambda left, right: _choose(left > right, left, right),
}


def outcome_of(kind: Kind, operands: Sequence[Outcome]) -> Outcome:
    """Return the outcome of an operation, given those of its one or more operands."""
    if kind in CONNECTIVES:
        return _outcome_of_connective(kind, operands)
    (value, is_defined), *others = operands
    if kind is Kind.IF:
        (body, has_body), (otherwise, has_otherwise) = others
        has_chosen = ((value != 0) & has_body) | ((value == 0) & has_otherwise)
        return _choose(value != 0, body, otherwise), is_defined & has_chosen

    is_listed = False
    for other, has_other in others:
        is_defined = is_defined & has_other
        if kind in DIVISIONS:
            is_defined = is_defined & (other != 0)
        if kind is Kind.IN:
            is_listed = is_listed | (value == other)
        else:
            value = _BINARY[kind](value, other)
    if kind is Kind.IN:
        value = is_listed
    elif kind in _UNARY:
        value = _UNARY[kind](value)
    return 1 * value, is_defined  # This makes a truth a number, as NumPy's truths don't add up.


def _outcome_of_connective(kind: Kind, operands: Sequence[Outcome]) -> Outcome:
    (value, is_defined), *others = operands
    for other, has_other in others:
        is_settled = value == 0 if kind in (Kind.AND, Kind.ALL) else value != 0
        value = _choose(is_settled, value, other)
        is_defined = is_defined & (is_settled | has_other)
    if kind in (Kind.ALL, Kind.ANY):  # These give a truth, where `and` and `or` give an operand.
        value = 1 * (value != 0)
    return value, is_defined


def _choose(test: Any, if_true: Any, if_false: Any) -> Any:
    """Return `if_true if test else if_false`, by arithmetic that also works on arrays."""
    return if_false + test * (if_true - if_false)
