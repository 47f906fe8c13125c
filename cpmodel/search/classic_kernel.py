"""The search for houses, cells that differ and allowed digits, which Numba compiles.

bit_layout.py explains its states. It takes the same steps as the search on `Cover`, in the same order.
"""

import numpy
from numpy.typing import NDArray

from cpmodel.search.bit_layout import BitLayout, Words
from cpmodel.search.jit import at, bit_count, compiled, inlined, trailing_zeros

Digits = NDArray[numpy.uint8]


@inlined
def _place(layout: BitLayout, state: Words, cells: Digits, cell: int, digit: int) -> None:
    words = len(layout.words)
    for word in range(words):
        state[word] &= ~layout.own[at(cell * words + word)]
    for word in range(words):
        state[at(digit * words + word)] &= ~layout.peers[at(cell * words + word)]
    cells[at(cell)] = digit


@compiled
def forbid(layout: BitLayout, state: Words, cell: int, digit: int) -> None:
    words = len(layout.words)
    for word in range(words):
        state[at(digit * words + word)] &= ~layout.own[at(cell * words + word)]


@inlined
def _places(layout: BitLayout, state: Words, digit: int, word: int) -> int:
    """One word of the open cells where a digit may go."""
    return int(state[at(digit * len(layout.words) + word)] & state[at(word)])


@inlined
def _lowest_cell(layout: BitLayout, word: int, bits: int) -> int:
    return int(layout.cell_at[at(64 * word + trailing_zeros(bits))])


@inlined
def _highest_digit(layout: BitLayout, state: Words, word: int, bit: int) -> int:
    """Of the open cell that has this bit. 0 if it has none left."""
    highest = 0
    for digit in range(1, len(layout.digits) + 1):
        if _places(layout, state, digit, word) & bit:
            highest = digit
    return highest


@inlined
def _tally(layout: BitLayout, state: Words, word: int) -> tuple[int, int, int]:
    """The open cells of a word that have at least one digit, two, and three."""
    once = twice = thrice = 0
    for digit in range(1, len(layout.digits) + 1):
        places = _places(layout, state, digit, word)
        thrice |= twice & places
        twice |= once & places
        once |= places
    return once, twice, thrice


@inlined
def _but_lowest(layout: BitLayout, bits: int) -> int:
    """Each field without its lowest bit. The flags take the borrows."""
    return bits & (bits | layout.lowest << len(layout.digits)) - layout.lowest


@inlined
def _filled_flags(layout: BitLayout, bits: int) -> int:
    """The flag of each field that has a bit, which is the carry from adding all ones."""
    flags = layout.lowest << len(layout.digits)
    return bits + (flags - layout.lowest) & flags


@inlined
def _alone(layout: BitLayout, bits: int) -> int:
    """The bits that are alone in their fields. `Cover._lone` has a worked example."""
    several = _filled_flags(layout, _but_lowest(layout, bits))
    return bits & ~(several - (several >> len(layout.digits)))


@inlined
def _naked_singles(layout: BitLayout, state: Words, cells: Digits) -> int:
    """Fill the cells that have one digit left. How many those were, or -1 at a contradiction."""
    filled = 0
    for word in range(len(layout.row_words)):
        once, twice, _ = _tally(layout, state, word)
        if state[word] & ~once:
            return -1
        singles = once & ~twice & layout.rows[word]
        while singles:
            digit = _highest_digit(layout, state, word, singles & -singles)
            if not digit:
                return -1
            _place(layout, state, cells, _lowest_cell(layout, word, singles), digit)
            singles &= singles - 1
            filled += 1
    return filled


@inlined
def _hidden_singles(layout: BitLayout, state: Words, cells: Digits) -> int:
    """Place the digits that have one cell left in a house. How many those were, or -1 at a contradiction."""
    filled, words, flags = 0, len(layout.words), layout.lowest << len(layout.digits)
    for digit in range(1, len(layout.digits) + 1):
        for word in range(words):
            places = _places(layout, state, digit, word)
            if _filled_flags(layout, places) != state[at(digit * words + word)] & flags:
                return -1
            singles = _alone(layout, places)
            while singles:
                _place(layout, state, cells, _lowest_cell(layout, word, singles), digit)
                singles &= _places(layout, state, digit, word)
                filled += 1
    return filled


@inlined
def _is_full(layout: BitLayout, state: Words) -> bool:
    open_cells = 0
    for word in range(len(layout.row_words)):
        open_cells |= state[word]
    return not open_cells


@inlined
def _settle(layout: BitLayout, state: Words, cells: Digits) -> bool:
    """Fill singles until none is left. False at a contradiction."""
    filled = 1
    while filled > 0 and not _is_full(layout, state):
        filled = _naked_singles(layout, state, cells) or _hidden_singles(layout, state, cells)
    return filled >= 0


@inlined
def _digit_count(layout: BitLayout, state: Words, word: int, bit: int) -> int:
    count = 0
    for digit in range(1, len(layout.digits) + 1):
        count += _places(layout, state, digit, word) & bit != 0
    return count


@inlined
def _tightest_cell(layout: BitLayout, state: Words, only_pairs: bool) -> tuple[int, int]:
    """The word and bit of the first cell with the fewest digits and then the most open peers. 0 if none."""
    best, best_word, best_bit = -(1 << 30), 0, 0
    for word in range(len(layout.row_words)):
        rest = state[word] & layout.rows[word] & ~(_tally(layout, state, word)[2] if only_pairs else 0)
        while rest:
            first, bit = _lowest_cell(layout, word, rest) * len(layout.words), rest & -rest
            merit = 0 if only_pairs else -1024 * _digit_count(layout, state, word, bit)
            for other in range(len(layout.row_words)):
                merit += bit_count(layout.peers[at(first + other)] & state[other] & layout.rows[other])
            if merit > best:
                best, best_word, best_bit = merit, word, bit
            rest ^= bit
    return best_word, best_bit


@inlined
def _pair_of_places(layout: BitLayout, state: Words) -> tuple[int, int]:
    """The first digit that has two cells left in a house, with the second of those. Zeros if none."""
    for digit in range(1, len(layout.digits) + 1):
        for word in range(len(layout.words)):
            seconds = _alone(layout, _but_lowest(layout, _places(layout, state, digit, word)))
            if seconds:
                return _lowest_cell(layout, word, seconds), digit
    return 0, 0


@inlined
def _branching_choice(layout: BitLayout, state: Words) -> tuple[int, int]:
    """A cell and a digit, by the rule of `Cover.branching_choice`."""
    word, bit = _tightest_cell(layout, state, True)
    if not bit:
        cell, digit = _pair_of_places(layout, state)
        if digit:
            return cell, digit
        word, bit = _tightest_cell(layout, state, False)
    return _lowest_cell(layout, word, bit), _highest_digit(layout, state, word, bit)


@inlined
def _copy(source: Words | Digits, target: Words | Digits, length: int) -> None:
    for index in range(length):  # assigning to a slice is several times slower
        target[index] = source[index]


@inlined
def _state_length(layout: BitLayout) -> int:
    return (len(layout.digits) + 1) * len(layout.words)


@compiled
def start(layout: BitLayout, state: Words, cells: Digits) -> int:
    """Make the state of the clues in `cells`. It returns the stack's depth: 1, or 0 if they clash."""
    _copy(layout.start, state, _state_length(layout))
    words = len(layout.words)
    for cell, clue in enumerate(cells):
        if clue:
            for word in range(words):
                if layout.own[at(cell * words + word)] & ~state[at(clue * words + word)]:
                    return 0
            _place(layout, state, cells, cell, clue)
    return 1


@compiled
def advance(
    layout: BitLayout, stack: Words, depth: int, cells: Digits, grids: Digits, max_grids: int, max_steps: int
) -> tuple[int, int, int]:
    """Go on with a search that has `depth` states to try. The first grids found are written to `grids`.

    It returns the new depth, which is 0 at the end, and the numbers of grids and of steps.
    """
    found = steps = 0
    while depth and found < max_grids and steps < max_steps:
        state, steps = stack[at(depth - 1)], steps + 1
        if not _settle(layout, state, cells):
            depth -= 1
        elif _is_full(layout, state):
            if found < len(grids):
                _copy(cells, grids[at(found)], len(cells))
            depth, found = depth - 1, found + 1
        else:
            cell, digit = _branching_choice(layout, state)
            _copy(state, stack[at(depth)], _state_length(layout))
            forbid(layout, state, cell, digit)
            _place(layout, stack[at(depth)], cells, cell, digit)
            depth += 1
    return depth, found, steps


@compiled
def search_many(
    layout: BitLayout, stack: Words, boards: Digits, grids: Digits, counts: Words, limit: int, max_steps: int
) -> None:
    """Each board's count, up to `limit`, or -1 if that takes more steps; and its first grid.

    The search writes into `boards`.
    """
    for index in range(len(boards)):  # `enumerate` would give rows of another type, and so compile all again
        cells = boards[index]
        depth = start(layout, stack[0], cells)
        depth, found, _ = advance(layout, stack, depth, cells, grids[index : index + 1], limit, max_steps)
        counts[index] = -1 if depth and found < limit else found
