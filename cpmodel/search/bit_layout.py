"""Where the kernel keeps each cell, in words of 64 bits.

A *plane* is a few words with a field for each house: a bit for each of its cells, and above them a *flag*.
The rows' fields come first, so the first words hold every cell once. At 9×9, 27 fields fill five words:

    word 0    row 6   row 5   row 4   row 3   row 2   row 1      a field:  1 000101000
    word 1    col 3   col 2   col 1   row 9   row 8   row 7             flag c9 ... c1
    ...

A *state* has a plane of the open cells, and then one for each digit, with the cells where it may go. There a
flag says that the house still lacks the digit. A filled cell is cleared only from the first plane, and from
its own digit's, so the others are always read through the first.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet

Words = NDArray[numpy.int64]
# Only its length is used. That of a tuple is a constant to the compiler, which then unrolls the loops. It
# doubles the speed, but each length is compiled anew, so only the usual 9×9 layout has tuples.
Length = tuple[int, ...] | Words


class BitLayout(NamedTuple):
    digits: Length
    words: Length  # of a plane
    row_words: Length  # those that hold a row
    lowest: int  # the lowest bit of every field of a word
    rows: Words  # a plane of the cells of the rows' fields
    own: Words  # for each cell, a plane of its bits
    peers: Words  # for each cell, a plane of its own and its peers' bits, and its houses' flags
    cell_at: Words  # for each bit of a plane
    start: Words  # the state of the empty board


@lru_cache(CACHED_RULESETS)
def bit_layout_of(ruleset: RuleSet) -> BitLayout:
    """It holds the houses, the all-differents and the allowed digits. Sums and tables are left out."""
    primitives, size, area = ruleset.primitives, ruleset.geometry.size, ruleset.geometry.area
    fields = 63 // (size + 1)  # in a word, whose sign bit stays clear
    words, row_words = -(-len(primitives.houses) // fields), -(-size // fields)

    own, flags = numpy.zeros((2, area, words), numpy.int64)
    rows, cell_at = numpy.zeros(words, numpy.int64), numpy.zeros(64 * words, numpy.int64)
    for index, house in enumerate(primitives.houses):
        word, shift = index // fields, index % fields * (size + 1)
        cells = list(house.cells)
        own[cells, word] |= 1 << shift + numpy.arange(size)
        flags[cells, word] |= 1 << shift + size
        if index < size:
            rows[word] |= ((1 << size) - 1) << shift
        cell_at[64 * word + shift : 64 * word + shift + size] = cells

    # No two cells share a bit, so a sum of their planes is their union.
    peers = numpy.array([own[[cell, *others]].sum(axis=0) for cell, others in enumerate(primitives.peers)])
    is_allowed = numpy.array(primitives.allowed) >> numpy.arange(size)[:, None] & 1
    start = numpy.vstack([own.sum(axis=0), is_allowed @ own | numpy.bitwise_or.reduce(flags)])

    def length(count: int) -> Length:
        return tuple(range(count)) if (size, words) == (9, 5) else numpy.arange(count)

    lowest = sum(1 << field * (size + 1) for field in range(fields))
    lengths = length(size), length(words), length(row_words)
    return BitLayout(*lengths, lowest, rows, own.ravel(), (peers | flags).ravel(), cell_at, start.ravel())
