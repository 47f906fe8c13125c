from itertools import product
from random import Random

import pytest

from cpmodel import Board
from cpmodel.game.digit_sets import digits_in, mask_of
from cpmodel.game.primitives import Linear
from cpmodel.propagation.support import Supports

PRIMITIVES = Board.empty(6).ruleset.primitives
PEERS = (0, 1, 2)
NOT_PEERS = (0, 15, 35)


def ways_to_meet(linear, masks):
    """Return, by brute force, the digits that a sum's cells can have together."""
    ways = []
    for digits in product(*(digits_in(masks[cell]) for cell in linear.cells)):
        total = sum(
            coefficient * digit for coefficient, digit in zip(linear.coefficients, digits, strict=True)
        )
        repeats_among_peers = linear.cells == PEERS and len(set(digits)) < len(digits)
        if linear.least <= total <= linear.most and not repeats_among_peers:
            ways.append(digits)
    return ways


@pytest.mark.parametrize("cells", [PEERS, NOT_PEERS])
@pytest.mark.parametrize(("coefficients", "least", "most"), [((1, 1, 1), 9, 9), ((2, -1, 1), 3, 4)])
def test_a_sum_supports_just_the_digits_of_its_solutions(cells, coefficients, least, most):
    linear = Linear(cells, coefficients, least, most)
    supports = Supports(PRIMITIVES)
    random = Random(1)
    masks = list(PRIMITIVES.allowed)
    # One cell changes at a time, so the diagram is sometimes cut down, and sometimes must be made anew.
    for _ in range(40):
        masks[random.choice(cells)] = mask_of(random.sample(range(1, 7), random.randint(1, 6)))
        ways = ways_to_meet(linear, masks)
        expected = {cell: mask_of({way[place] for way in ways}) for place, cell in enumerate(cells)}
        assert supports.of(linear, masks).digits == expected
