"""The compiled form of the classic kernel.

`BitLayout` and its module explain fields, flags, planes and states. Word `w` of plane `p` is
`state[p * words + w]`, and the open cells are plane 0, so their word `w` is just `state[w]`.

This is the twin of `Cover` and `PythonClassicSearch`, and must take the same steps in the same order.
"""

import numpy
from numpy.typing import NDArray

from cpmodel.search.bits import bit_count, lowest_bit_index
from cpmodel.search.classic.bit_layout import WORD_STRIDE, BitLayout, Words
from cpmodel.search.jit import compiled, inlined, unsigned

Digits = NDArray[numpy.uint8]

_DEAD_END = -1  # This stands in place of a number of filled cells.
_NOT_FOUND = -1  # This stands in place of a word or a cell.
_UNKNOWN_COUNT = -1
_PEERS_PER_DIGIT = 1024  # No cell has this many peers, so in a cell's merit one digit outweighs them all.


# The search


@compiled
def advance(
    layout: BitLayout, stack: Words, depth: int, cells: Digits, grids: Digits, max_grids: int, max_steps: int
) -> tuple[int, int, int]:
    """Search on from a stack of `depth` states, until it is empty or a limit is reached.

    Return the new depth, the number of grids found and the number of steps. As many of the grids as `grids`
    has rows are written there. `cells` has the digits placed so far, and must be kept between calls.
    """
    grid_count = steps = 0
    while depth and grid_count < max_grids and steps < max_steps:
        steps += 1
        state = stack[unsigned(depth - 1)]
        if not _propagate(layout, state, cells):
            depth -= 1
        elif _is_full(layout, state):
            if grid_count < len(grids):
                _copy(cells, grids[unsigned(grid_count)], len(cells))
            grid_count += 1
            depth -= 1
        else:
            cell, digit = _branching_choice(layout, state)
            new_top = stack[unsigned(depth)]
            _copy(state, new_top, _state_length(layout))
            forbid(layout, state, cell, digit)
            _place(layout, new_top, cells, cell, digit)
            depth += 1
    return depth, grid_count, steps


@compiled
def count_each(
    layout: BitLayout, stack: Words, boards: Digits, grids: Digits, counts: Words, limit: int, max_steps: int
) -> None:
    """Search each row of `boards`, and write its count to `counts` and its first grid to `grids`.

    A count stops at `limit`, and is -1 if it takes more than `max_steps`. The boards are overwritten.
    """
    for index in range(len(boards)):  # `enumerate` would give rows of another type, and so compile all again.
        cells = boards[index]
        depth = 1 if place_clues(layout, stack[0], cells) else 0
        depth, count, _ = advance(layout, stack, depth, cells, grids[index : index + 1], limit, max_steps)
        counts[index] = _UNKNOWN_COUNT if depth and count < limit else count


# Changing a state


@compiled
def place_clues(layout: BitLayout, state: Words, cells: Digits) -> bool:
    """Make `state` that of the board whose clues are in `cells`. Return False if the clues clash."""
    _copy(layout.empty_board, state, _state_length(layout))
    words = len(layout.words)
    for cell, clue in enumerate(cells):
        if clue:
            for word in range(words):
                if layout.cell_bits[unsigned(cell * words + word)] & ~state[unsigned(clue * words + word)]:
                    return False
            _place(layout, state, cells, cell, clue)
    return True


@inlined
def _place(layout: BitLayout, state: Words, cells: Digits, cell: int, digit: int) -> None:
    """Put the digit in the cell, and remove it from the cell's peers."""
    words = len(layout.words)
    for word in range(words):
        state[word] &= ~layout.cell_bits[unsigned(cell * words + word)]
    for word in range(words):
        state[unsigned(digit * words + word)] &= ~layout.cleared_bits[unsigned(cell * words + word)]
    cells[unsigned(cell)] = digit


@compiled
def forbid(layout: BitLayout, state: Words, cell: int, digit: int) -> None:
    """Remove the digit from the cell."""
    words = len(layout.words)
    for word in range(words):
        state[unsigned(digit * words + word)] &= ~layout.cell_bits[unsigned(cell * words + word)]


@inlined
def _copy(source: Words | Digits, target: Words | Digits, length: int) -> None:
    for index in range(length):  # Assigning to a slice is several times slower.
        target[index] = source[index]


# Propagation


@inlined
def _propagate(layout: BitLayout, state: Words, cells: Digits) -> bool:
    """Fill in singles until none is left. Return False at a dead end."""
    while not _is_full(layout, state):
        filled = _fill_naked_singles(layout, state, cells)
        if filled == 0:  # Hidden singles cost more to find, so they wait until there is no naked one.
            filled = _fill_hidden_singles(layout, state, cells)
        if filled == _DEAD_END:
            return False
        if filled == 0:
            break
    return True


@inlined
def _fill_naked_singles(layout: BitLayout, state: Words, cells: Digits) -> int:
    """Fill the cells that have one digit left. Return how many they were, or _DEAD_END."""
    filled = 0
    for word in range(len(layout.row_words)):
        one_or_more, two_or_more, _ = _cells_by_digit_count(layout, state, word)
        if state[word] & ~one_or_more:
            return _DEAD_END
        singles = one_or_more & ~two_or_more & layout.row_bits[word]
        while singles:
            digit = _highest_digit(layout, state, word, _lowest_bit(singles))
            if not digit:  # An earlier single of this word has taken the cell's last digit.
                return _DEAD_END
            _place(layout, state, cells, _first_cell(layout, word, singles), digit)
            singles ^= _lowest_bit(singles)
            filled += 1
    return filled


@inlined
def _fill_hidden_singles(layout: BitLayout, state: Words, cells: Digits) -> int:
    """Place the digits that have one cell left in a house. Return how many they were, or _DEAD_END."""
    words = len(layout.words)
    flags = layout.lowest_bits << len(layout.digits)
    filled = 0
    for digit in range(1, len(layout.digits) + 1):
        for word in range(words):
            places = _places(layout, state, digit, word)
            houses_in_need = state[unsigned(digit * words + word)] & flags
            if _flags_of_nonempty_fields(layout, places) != houses_in_need:
                return _DEAD_END
            singles = _lone_bits(layout, places)
            while singles:
                _place(layout, state, cells, _first_cell(layout, word, singles), digit)
                singles &= _places(layout, state, digit, word)  # This drops the cell and its peers.
                filled += 1
    return filled


# Branching


@inlined
def _branching_choice(layout: BitLayout, state: Words) -> tuple[int, int]:
    """Return the cell and the digit to branch on, by the rule that `Cover.branching_choice` states."""
    word, bit = _tightest_cell(layout, state, only_two_digits=True)
    if word == _NOT_FOUND:
        cell, digit = _digit_with_two_places(layout, state)
        if cell != _NOT_FOUND:
            return cell, digit
        word, bit = _tightest_cell(layout, state, only_two_digits=False)
    return _first_cell(layout, word, bit), _highest_digit(layout, state, word, bit)


@inlined
def _tightest_cell(layout: BitLayout, state: Words, only_two_digits: bool) -> tuple[int, int]:
    """Return the word and the bit of the first cell with the fewest digits, and then the most open peers.

    With `only_two_digits`, no digits have to be counted, but the word is _NOT_FOUND if no cell has just two.
    """
    best_merit = -_PEERS_PER_DIGIT * (len(layout.digits) + 1)  # Any cell has more.
    best_word, best_bit = _NOT_FOUND, 0
    for word in range(len(layout.row_words)):
        contenders = state[word] & layout.row_bits[word]
        if only_two_digits:
            _, _, three_or_more = _cells_by_digit_count(layout, state, word)
            contenders &= ~three_or_more
        while contenders:
            bit = _lowest_bit(contenders)
            contenders ^= bit
            merit = _open_peer_count(layout, state, _first_cell(layout, word, bit))
            if not only_two_digits:
                merit -= _PEERS_PER_DIGIT * _digit_count(layout, state, word, bit)
            if merit > best_merit:
                best_merit = merit
                best_word, best_bit = word, bit
    return best_word, best_bit


@inlined
def _digit_with_two_places(layout: BitLayout, state: Words) -> tuple[int, int]:
    """Find the first digit with two cells left in a house. Return the second cell, and the digit."""
    for digit in range(1, len(layout.digits) + 1):
        for word in range(len(layout.words)):
            places = _places(layout, state, digit, word)
            second_places = _lone_bits(layout, _without_lowest_bits(layout, places))
            if second_places:
                return _first_cell(layout, word, second_places), digit
    return _NOT_FOUND, 0


# Reading a state


@inlined
def _state_length(layout: BitLayout) -> int:
    """Return the number of words in a state. Unlike the length of an array, it can be a compiled constant."""
    return (len(layout.digits) + 1) * len(layout.words)


@inlined
def _is_full(layout: BitLayout, state: Words) -> bool:
    open_cells = 0
    for word in range(len(layout.row_words)):
        open_cells |= state[word]
    return not open_cells


@inlined
def _places(layout: BitLayout, state: Words, digit: int, word: int) -> int:
    """Return one word of the open cells where the digit may go. Its flags are clear."""
    return int(state[unsigned(digit * len(layout.words) + word)] & state[unsigned(word)])


@inlined
def _first_cell(layout: BitLayout, word: int, bits: int) -> int:
    """Return the cell that the lowest of these bits of a word stands for."""
    return int(layout.cell_at[unsigned(word * WORD_STRIDE + lowest_bit_index(bits))])


@inlined
def _lowest_bit(bits: int) -> int:
    return bits & -bits


@inlined
def _cells_by_digit_count(layout: BitLayout, state: Words, word: int) -> tuple[int, int, int]:
    """Return the open cells of a word that have at least one digit left, at least two, and at least three."""
    one_or_more = two_or_more = three_or_more = 0
    for digit in range(1, len(layout.digits) + 1):
        places = _places(layout, state, digit, word)
        three_or_more |= two_or_more & places
        two_or_more |= one_or_more & places
        one_or_more |= places
    return one_or_more, two_or_more, three_or_more


@inlined
def _highest_digit(layout: BitLayout, state: Words, word: int, bit: int) -> int:
    """Return the highest digit that the open cell at this bit has left, or 0 if it has none."""
    highest = 0
    for digit in range(1, len(layout.digits) + 1):
        if _places(layout, state, digit, word) & bit:
            highest = digit
    return highest


@inlined
def _digit_count(layout: BitLayout, state: Words, word: int, bit: int) -> int:
    """Return the number of digits that the open cell at this bit has left."""
    count = 0
    for digit in range(1, len(layout.digits) + 1):
        if _places(layout, state, digit, word) & bit:
            count += 1
    return count


@inlined
def _open_peer_count(layout: BitLayout, state: Words, cell: int) -> int:
    """Return the number of open cells among the cell and its peers."""
    count = 0
    for word in range(len(layout.row_words)):
        peers = layout.cleared_bits[unsigned(cell * len(layout.words) + word)] & layout.row_bits[word]
        count += bit_count(peers & state[word])
    return count


# Arithmetic on all the fields of a word at once. The flags of `fields` must be clear, since a flag takes the
# carry or the borrow of its field, and so shields the next one. `Cover._lone_bits` has a worked example.


@inlined
def _without_lowest_bits(layout: BitLayout, fields: int) -> int:
    """Clear the lowest set bit of each field. This is `x & (x - 1)` for each."""
    flags = layout.lowest_bits << len(layout.digits)
    return fields & ((fields | flags) - layout.lowest_bits)


@inlined
def _flags_of_nonempty_fields(layout: BitLayout, fields: int) -> int:
    """Return the flag of each field that has a bit set. Adding a full field to such a field carries."""
    flags = layout.lowest_bits << len(layout.digits)
    full_fields = flags - layout.lowest_bits
    return (fields + full_fields) & flags


@inlined
def _lone_bits(layout: BitLayout, fields: int) -> int:
    """Return the bits that are the only ones in their fields."""
    crowded_flags = _flags_of_nonempty_fields(layout, _without_lowest_bits(layout, fields))
    crowded_fields = crowded_flags - (crowded_flags >> len(layout.digits))
    return fields & ~crowded_fields
