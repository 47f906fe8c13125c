"""The operations on bits and masks that the kernels use.

A set of small numbers, such as a cell's digits, is an integer with a bit for each member. The *index* of a
bit is its position, counted from 0, so 0b10100 has bits at the indexes 2 and 4.

These are the versions for Python. `jit` tells Numba how to compile each to a few machine instructions.

One test is too frequent to pay for a call in Python, and so it is written out wherever it is needed:
`bits & (bits - 1)` is `bits` without its lowest bit, which is nonzero only if there are several.
"""

from collections.abc import Iterable, MutableSequence, Sequence
from functools import lru_cache

# Compiled code holds a larger set in several words. The 64th bit of each is the sign, which stays clear.
WORD_BITS = 63


def bit_count(bits: int) -> int:
    """Return the number of bits that are set."""
    return bits.bit_count()


def lowest_bit_index(bits: int) -> int:
    """Return the index of the lowest bit that is set. There must be one."""
    return (bits & -bits).bit_length() - 1


def highest_bit_index(bits: int) -> int:
    """Return the index of the highest bit that is set. There must be one."""
    return bits.bit_length() - 1


@lru_cache(1 << 13)  # A search meets the same few sets again and again.
def bit_indexes(bits: int) -> Iterable[int]:
    """Return the indexes of the bits that are set, from the lowest up."""
    indexes = []
    while bits:
        indexes.append(lowest_bit_index(bits))
        bits &= bits - 1
    return tuple(indexes)


def copy_masks(source: Sequence[int], target: MutableSequence[int]) -> None:
    """Overwrite one row of bit masks with another of the same length."""
    target[:] = source
