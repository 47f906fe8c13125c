"""How the compiled classic kernel lays a board out in words of 64 bits.

A *field* stands for one house. It has a bit for each of the house's cells, and above them a *flag*:

    flag   c9 c8 c7 c6 c5 c4 c3 c2 c1
     1      0  0  0  1  0  1  0  0  0      the 4th and the 6th cell of the house

A *plane* is a set of cells, with a field for every house. So a cell has a bit in each of its houses, and one
operation on a word looks at several houses at once. At 9×9, the 27 fields fill five words:

             high bits                                  low bits
    word 0   row 6    row 5    row 4    row 3    row 2    row 1
    word 1   col 3    col 2    col 1    row 9    row 8    row 7
    word 2   col 9    col 8    col 7    col 6    col 5    col 4
    word 3   box 6    box 5    box 4    box 3    box 2    box 1
    word 4                              box 9    box 8    box 7

The rows come first. Their fields hold every cell once, so whatever concerns cells and not houses only has to
read the first words, the *row words*.

A *state* is a board in the middle of the search. It is a flat array of planes:

    plane 0   the cells that are still open. Its flags are clear.
    plane 1   the cells where a 1 may go. A flag is set while its house lacks a 1.
    ...
    plane 9   the same for 9

A cell that is filled is cleared only from plane 0 and from the plane of its own digit. So the plane of a
digit is always read together with plane 0.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.search.bits import WORD_BITS

Words = NDArray[numpy.int64]

# The kernel uses only the length of such a sequence. The length of a tuple is a constant to the compiler,
# which then unrolls the loops. That doubles the speed, but each length is compiled anew. So only the usual
# 9×9 layout has tuples, and all others share the code that is compiled for arrays.
Length = tuple[int, ...] | Words
_UNROLLED_SIZE = 9
_UNROLLED_WORDS = 5

WORD_STRIDE = 64  # In `BitLayout.cell_at`, each word has this many entries.


class BitLayout(NamedTuple):
    """The constants that the kernel needs for one rule set. A table of planes is one flat array."""

    digits: Length  # It has an entry for each digit.
    words: Length  # It has an entry for each word of a plane.
    row_words: Length  # It has an entry for each word that holds a row.
    lowest_bits: int  # A word with the lowest bit of every field.
    row_bits: Words  # A plane with every cell's bit in its row, and no other.
    cell_bits: Words  # For each cell, a plane of its bits.
    # For each cell, a plane of all that a digit loses when it is placed there: the cell's bits, its peers'
    # bits, and the flags of its houses.
    cleared_bits: Words
    cell_at: Words  # The cell of each bit of a plane, at `word * WORD_STRIDE + bit index`.
    empty_board: Words  # The state with no digit placed.


@lru_cache(CACHED_RULESETS)
def bit_layout_of(ruleset: RuleSet) -> BitLayout:
    """Return the layout for a rule set's houses, all-differents and allowed digits. It ignores all else."""
    primitives = ruleset.primitives
    size, area = ruleset.geometry.size, ruleset.geometry.area
    field_width = size + 1
    fields_per_word = WORD_BITS // field_width
    word_count = math.ceil(len(primitives.houses) / fields_per_word)
    row_word_count = math.ceil(size / fields_per_word)

    cell_bits = numpy.zeros((area, word_count), numpy.int64)
    house_flags = numpy.zeros((area, word_count), numpy.int64)  # For each cell, the flags of its houses.
    row_bits = numpy.zeros(word_count, numpy.int64)
    cell_at = numpy.zeros((word_count, WORD_STRIDE), numpy.int64)
    for index, house in enumerate(primitives.houses):
        word, field = divmod(index, fields_per_word)
        shift = field * field_width
        cells = list(house.cells)
        cell_bits[cells, word] |= 1 << (shift + numpy.arange(size))
        house_flags[cells, word] |= 1 << (shift + size)
        cell_at[word, shift : shift + size] = cells
        if index < size:  # A rule set lists its rows before its other houses.
            row_bits[word] |= ((1 << size) - 1) << shift

    # No two cells share a bit, so the sum of their planes is their union.
    cell_and_peer_bits = [
        cell_bits[[cell, *peers]].sum(axis=0) for cell, peers in enumerate(primitives.peers)
    ]
    open_cells = cell_bits.sum(axis=0)
    digit_indexes = numpy.arange(size).reshape(size, 1)
    is_allowed = (numpy.array(primitives.allowed) >> digit_indexes) & 1  # A row is a digit, a column a cell.
    digit_planes = (is_allowed @ cell_bits) | numpy.bitwise_or.reduce(house_flags)

    is_unrolled = size == _UNROLLED_SIZE and word_count == _UNROLLED_WORDS
    return BitLayout(
        digits=_of_length(size, is_unrolled),
        words=_of_length(word_count, is_unrolled),
        row_words=_of_length(row_word_count, is_unrolled),
        lowest_bits=sum(1 << (field * field_width) for field in range(fields_per_word)),
        row_bits=row_bits,
        cell_bits=cell_bits.ravel(),
        cleared_bits=(numpy.array(cell_and_peer_bits) | house_flags).ravel(),
        cell_at=cell_at.ravel(),
        empty_board=numpy.vstack([open_cells, digit_planes]).ravel(),
    )


def _of_length(length: int, is_unrolled: bool) -> Length:
    return tuple(range(length)) if is_unrolled else numpy.arange(length)
