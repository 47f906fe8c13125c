"""Exact arithmetic for counting and numbering grids, whose numbers are far too large for floats."""

from collections.abc import Sequence
from math import gcd
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


def divide_rounding_up(dividend: int, divisor: int) -> int:
    return (dividend + divisor - 1) // divisor


def numbered_permutation(items: Sequence[Item], number: int) -> list[Item]:
    """Return the permutation of the items that has this number. Each number below len(items)! has its own."""
    remaining = list(items)
    permutation = []
    while remaining:
        number, position = divmod(number, len(remaining))
        permutation.append(remaining.pop(position))
    return permutation


def random_stride(modulus: int, random: Random) -> int:
    """Return a random step whose multiples, modulo `modulus`, visit every number before they repeat one."""
    while True:
        stride = random.randrange(modulus)
        if gcd(stride, modulus) == 1:
            return stride
