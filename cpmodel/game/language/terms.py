"""`Term`: the tree of an expression, and its evaluator.

A term may be an operand of several others, as `b` is in `a < b < c`. So code never walks a tree by plain
recursion, which could double at each level. It goes through `in_order`, which has each term once.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cpmodel.game.language.operations import COMPARISONS, DIVISIONS, Kind, Outcome, outcome_of


@dataclass(slots=True, eq=False, repr=False)
class Term:
    """A node of an expression's tree. Get one from `number`, `cell_term` or `operation`.

    Attributes:
        kind: What it is, or which operation it does.
        operands: The operands of an operation.
        cell_mask: The cells that it names, as a mask in which bit c stands for cell c.
        least: A bound below its value, whatever digits the cells hold. With no cell, it is the value.
        most: The like bound above.
        may_fail: False if it is certain not to divide by zero. With no cell, True means that it does.
        depth: The number of levels below it.
    """

    kind: Kind
    operands: tuple[Term, ...]
    cell_mask: int
    least: int
    most: int
    may_fail: bool = False
    depth: int = 0

    @property
    def cell(self) -> int:
        """The cell of a term that names just one."""
        return self.cell_mask.bit_length() - 1

    @property
    def is_constant(self) -> bool:
        """Whether it names no cell and has a value, which is then `least`."""
        return not self.cell_mask and not self.may_fail


def number(value: int) -> Term:
    """Return the term for a whole number."""
    return Term(Kind.NUMBER, (), 0, value, value)


def cell_term(cell: int, size: int) -> Term:
    """Return the term for the digit in a cell, on a board of this size."""
    return Term(Kind.CELL, (), 1 << cell, 1, size)


def operation(kind: Kind, operands: tuple[Term, ...]) -> Term:
    """Return the term for an operation on one or more operands."""
    cell_mask = 0
    depth = 0
    may_fail = kind in DIVISIONS and operands[1].least <= 0 <= operands[1].most
    for operand in operands:
        cell_mask |= operand.cell_mask
        may_fail |= operand.may_fail
        if operand.depth >= depth:
            depth = operand.depth + 1
    if cell_mask:
        least, most = _bounds(kind, operands)
        return Term(kind, operands, cell_mask, least, most, may_fail, depth)
    value, is_defined = outcome_of(kind, [(operand.least, not operand.may_fail) for operand in operands])
    return Term(kind, operands, 0, value, value, not is_defined, depth)


def _bounds(kind: Kind, operands: tuple[Term, ...]) -> tuple[int, int]:
    """Return bounds below and above the value of an operation."""
    lows = [operand.least for operand in operands]
    highs = [operand.most for operand in operands]
    if kind in COMPARISONS:
        # A comparison depends only on the sign of the difference, so the extremes and 0 are all to try.
        low, high = lows[0] - highs[1], highs[0] - lows[1]
        compare = COMPARISONS[kind]
        truths = compare(low, 0), compare(high, 0), compare(0 if low < 0 < high else low, 0)
        return int(all(truths)), int(any(truths))
    match kind:
        case Kind.ADD:
            return sum(lows), sum(highs)
        case Kind.NEGATE:
            return -highs[0], -lows[0]
        case Kind.MULTIPLY:
            corners = [left * right for left in (lows[0], highs[0]) for right in (lows[1], highs[1])]
            return min(corners), max(corners)
        case Kind.DIVIDE:
            largest = max(-lows[0], highs[0])
            return (0, largest) if min(lows) >= 0 else (-largest, largest)
        case Kind.MODULO:
            return min(0, lows[1] + 1), max(0, highs[1] - 1)
        case Kind.ABS:
            return max(0, lows[0], -highs[0]), max(-lows[0], highs[0])
        case Kind.MIN:
            return min(lows), min(highs)
        case Kind.MAX:
            return max(lows), max(highs)
        case Kind.AND | Kind.OR:
            return min(lows), max(highs)
        case Kind.IF:
            return min(lows[1:]), max(highs[1:])
    return 0, 1  # The other operations give a truth.


def in_order(root: Term) -> list[Term]:
    """Return each term of a tree once, from left to right and after its operands. The root comes last."""
    ordered: dict[Term, None] = {}

    def visit(term: Term) -> None:
        for operand in term.operands:
            if operand not in ordered:
                visit(operand)
        ordered[term] = None

    visit(root)
    return list(ordered)


def cells_in(terms: Sequence[Term]) -> tuple[int, ...]:
    """Return the cells among these terms, each once, in the order in which they first come."""
    return tuple(dict.fromkeys(term.cell for term in terms if term.kind is Kind.CELL))


def evaluate(terms: Sequence[Term], digits: Mapping[int, Any] | Sequence[int]) -> Outcome:
    """Return the outcome of a tree.

    Args:
        terms: The tree, from `in_order`.
        digits: The digit of each cell, or a NumPy array of digits. Arrays are broadcast together.
    """
    outcomes: dict[Term, Outcome] = {}
    for term in terms:
        if not term.cell_mask:
            outcomes[term] = term.least, not term.may_fail
        elif term.operands:
            outcomes[term] = outcome_of(term.kind, [outcomes[operand] for operand in term.operands])
        else:
            outcomes[term] = digits[term.cell], True
    return outcomes[terms[-1]]


def summands(root: Term) -> dict[Term, int]:
    """Return a term as a sum of factor × summand, by opening its sums and its products with a constant."""
    factors = {root: 1}
    for term in reversed(in_order(root)):  # A term's factor is complete by the time that it comes.
        if term not in factors or not term.cell_mask:
            continue
        if term.kind is Kind.ADD:
            opened = [(operand, 1) for operand in term.operands]
        elif term.kind is Kind.NEGATE:
            opened = [(term.operands[0], -1)]
        elif term.kind is Kind.MULTIPLY and any(operand.is_constant for operand in term.operands):
            other, constant = sorted(term.operands, key=lambda operand: operand.is_constant)
            opened = [(other, constant.least)]
        else:
            continue
        factor = factors.pop(term)
        for operand, multiple in opened:
            factors[operand] = factors.get(operand, 0) + factor * multiple
    return factors
