"""Sets of digits as integers, in which the search keeps each cell's candidates.

The digit d is bit d - 1, so {1, 3, 4} is 0b1101. `&` is the intersection, `|` the union, and `bit_count()`
the number of digits.
"""

from collections.abc import Iterable

from baseline.board import SIZES

# For each digit, the bitset that holds just that digit.
BIT_OF = {digit: 1 << (digit - 1) for digit in range(1, max(SIZES) + 1)}


def bitset_of(digits: Iterable[int]) -> int:
    bitset = 0
    for digit in digits:
        bitset |= BIT_OF[digit]
    return bitset


def digits_in(bitset: int) -> list[int]:
    """Return the digits of a bitset, in rising order."""
    return [digit for digit in range(1, highest_digit(bitset) + 1) if bitset & BIT_OF[digit]]


def lowest_digit(bitset: int) -> int:
    # In two's complement, a number and its negation share just their lowest set bit.
    return (bitset & -bitset).bit_length()


# The highest digit of a bitset is its length in bits. The bound asks for it so often that it has no wrapper.
highest_digit = int.bit_length
