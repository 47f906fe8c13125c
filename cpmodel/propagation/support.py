"""`Supports`: what one primitive, taken alone, leaves of its cells' candidates."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple, assert_never

from cpmodel.game.diagrams import Arc, Diagram, unroll
from cpmodel.game.digit_sets import digits_in, mask_of
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitive, Primitives


class Support(NamedTuple):
    """Masks: each cell's `digits` in some way to meet it, and those that are `required` in every way."""

    digits: dict[int, int]
    required: int


def cells_of(primitive: Primitive) -> tuple[int, ...]:
    return (primitive.cell,) if isinstance(primitive, AllowedDigits) else primitive.cells


class Supports:
    """It heeds the peers among the cells as far as is cheap. Of one that is too large, it says nothing.

    Each primitive's last diagram is kept. While candidates only shrink, that is all that needs narrowing.
    """

    def __init__(self, primitives: Primitives) -> None:
        self._primitives = primitives
        self._last: dict[int, tuple[Primitive, list[int], Diagram | None, Support]] = {}  # by identity

    def of(self, primitive: Primitive, masks: Sequence[int]) -> Support:
        now = [masks[cell] for cell in cells_of(primitive)]
        diagram = None
        if last := self._last.get(id(primitive)):
            _, before, diagram, support = last
            if now == before:
                return support
            if any(own & ~old for own, old in zip(now, before, strict=True)):
                diagram = None
        with suppress(ValueError):
            diagram = diagram or _as_diagram(primitive, masks, self._primitives)
        diagram = diagram.within(masks) if diagram else None
        support = _along_its_paths(diagram) if diagram else Support({}, 0)
        self._last[id(primitive)] = primitive, now, diagram, support
        return support


def _as_diagram(primitive: Primitive, masks: Sequence[int], primitives: Primitives) -> Diagram | None:
    size = primitives.geometry.size
    match primitive:
        case AllDifferent(cells, sets) if sets:

            def step(used: int, place: int, digit: int) -> int | None:
                more = used | 1 << digit - 1
                return more if more != used and any(more & own == more for own in sets) else None

            return unroll(cells, size, [0], step, lambda _: True)
        case House() | AllDifferent():
            return None  # its cells are peers
        case Linear():
            return _sum(primitive, masks, primitives)
        case Diagram((first, second) as cells) if second in primitives.peers[first]:
            pairs = sorted((a, b) for a, b in primitive.pairs() if a != b)
            layers = [Arc(0, 1 << a - 1, a) for a, _ in pairs], [Arc(a, 1 << b - 1, 0) for a, b in pairs]
            return Diagram(cells, tuple(map(tuple, layers)))
        case Diagram():
            return primitive
        case AllowedDigits(cell, digits):
            return Diagram((cell,), ((Arc(0, mask_of(digits), 0),),))
        case _:
            assert_never(primitive)


def _sum(linear: Linear, masks: Sequence[int], primitives: Primitives) -> Diagram:
    """A state is the total so far, and the digits used in the current group of peers."""
    groups = primitives.cliques(linear.cells, primitives.geometry.size)
    cells = [cell for group in groups for cell in group]
    ends = set(accumulate(map(len, groups)))
    coefficient_of = dict(zip(linear.cells, linear.coefficients, strict=True))
    factors = [coefficient_of[cell] for cell in cells]
    terms = [[k * digit for digit in digits_in(masks[cell])] for cell, k in zip(cells, factors, strict=True)]
    # For each place, the least and the most that the later cells can add.
    lowest = list(accumulate(map(min, reversed(terms[1:])), initial=0))[::-1]
    highest = list(accumulate(map(max, reversed(terms[1:])), initial=0))[::-1]

    def step(state: tuple[int, int], place: int, digit: int) -> tuple[int, int] | None:
        total, used = state
        total += factors[place] * digit
        bit = 1 << digit - 1
        is_high = linear.most is not None and total + lowest[place] > linear.most
        is_low = linear.least is not None and total + highest[place] < linear.least
        if is_high or is_low or not masks[cells[place]] & ~used & bit:
            return None
        return total, 0 if place + 1 in ends else used | bit

    return unroll(cells, primitives.geometry.size, [(0, 0)], step, lambda _: True)


def _along_its_paths(diagram: Diagram) -> Support:
    digits = dict.fromkeys(diagram.cells, 0)
    required = {0: 0}  # for each node of a layer, the digits on every path to it
    for cell, arcs in zip(diagram.cells, diagram.layers, strict=True):
        above, required = required, {}
        for source, mask, target in arcs:
            digits[cell] |= mask
            certain = 0 if mask & mask - 1 else mask
            required[target] = required.get(target, -1) & (above[source] | certain)
    return Support(digits, required.get(0, 0))
