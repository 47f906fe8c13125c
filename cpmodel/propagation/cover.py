"""A board as an exact cover, held in one wide integer so that a few operations test every constraint at once.

A *choice* puts a digit in a cell. A *constraint* wants exactly one of its choices: there is one for each
cell, and one for each digit in each house. A *state* has a field of bits for each constraint: one for each
choice that is still possible, and above them a *flag* that is set once the constraint is met. The state 0
stands for a contradiction. Here are three fields of a 4×4 board, and the masks that go with them:

                 two choices   one choice   met
    state          0 0110        0 0100     1 0000
    _flags         1 0000        1 0000     1 0000
    _choices       0 1111        0 1111     0 1111
    _lowest        0 0001        0 0001     0 0001

A flag takes its field's carry or borrow, so one addition or subtraction works on every field alone.

Making a choice also removes those that an all-different or a table forbids with it. Sums are not seen here.
"""

from functools import lru_cache
from itertools import product

from cpmodel.game.board import Board, Choice
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet

_CACHED_MOVES = 4096  # all of 25×25 would take 250 MB


class Cover:
    def __init__(self, ruleset: RuleSet) -> None:
        self._ruleset = ruleset
        geometry, primitives = ruleset.geometry, ruleset.primitives
        size = self._size = geometry.size
        width = self._width = size + 1
        constraints = geometry.area + len(primitives.houses) * size
        self._lowest = ((1 << constraints * width) - 1) // ((1 << width) - 1)
        self._flags = self._lowest << size
        self._choices = self._flags - self._lowest

        # A choice is numbered cell × size + digit - 1, and has a bit in each of its constraints.
        self._bits = [[cell * width + digit] for cell in geometry.cells for digit in range(size)]
        for constraint, (digit, house) in enumerate(product(range(size), primitives.houses), geometry.area):
            for place, cell in enumerate(house.cells):
                self._bits[cell * size + digit].append(constraint * width + place)
        self._choice_at = {bit: choice for choice, bits in enumerate(self._bits) for bit in bits}
        self._members = [0] * constraints  # every bit of every choice of a constraint
        self.start = self._choices  # the empty board
        for choice, bits in enumerate(self._bits):
            mask = self._mask(choice)
            for bit in bits:
                self._members[bit // width] |= mask
            if not primitives.allowed[choice // size] >> choice % size & 1:
                self.start ^= mask
        self._cell_fields = (1 << geometry.area * width) - 1
        self._peer_flags = [sum(1 << peer * width + size for peer in peers) for peers in primitives.peers]
        self._move = lru_cache(_CACHED_MOVES)(self._work_out_move)
        self._own_bits = lru_cache(_CACHED_MOVES)(self._mask)
        self._row_move = lru_cache(2 * size)(self._work_out_row_move)

    def _mask(self, choice: int) -> int:
        return sum([1 << bit for bit in self._bits[choice]])

    def _work_out_move(self, choice: int) -> tuple[int, int, int, int]:
        """The bits that a choice keeps, the flags that it sets, its cell and its digit."""
        cell, digit = choice // self._size, choice % self._size + 1
        lost = met = 0
        for bit in self._bits[choice]:
            constraint = bit // self._width
            lost |= self._members[constraint]
            met |= 1 << constraint * self._width + self._size
        if not self._ruleset.primitives.are_all_houses:
            for other_cell, other_digit in self._ruleset.primitives.conflicts(cell, digit):
                lost |= self._mask(other_cell * self._size + other_digit - 1)
        return (self._choices | self._flags) ^ lost, met, cell, digit

    def place(self, state: int, cell: int, digit: int) -> int:
        if not state >> cell * self._width + digit - 1 & 1:
            return 0
        kept, met, _, _ = self._move(cell * self._size + digit - 1)
        return state & kept | met

    def forbid(self, state: int, cell: int, digit: int) -> int:
        return state ^ state & self._own_bits(cell * self._size + digit - 1)

    def place_clues(self, board: Board, without: Choice | None = None) -> int:
        """The state of a board, less one choice. It goes by rows, of which digging changes one at a time."""
        state, cells, size = self.start, board.cells, self._size
        for first in range(0, len(cells), size):
            needed, kept, met = self._row_move(first, cells[first : first + size])
            state = state & kept | met if state & needed == needed else 0
        return self.forbid(state, *without) if without else state

    def _work_out_row_move(self, first: int, clues: bytes) -> tuple[int, int, int]:
        """The bits that a row's clues need, those that they keep, and the flags that they set."""
        needed, state = 0, self.start
        for cell, digit in enumerate(clues, first):
            if digit:
                needed |= 1 << cell * self._width + digit - 1
                state = self.place(state, cell, digit)
        return needed, state | self._flags, state & self._flags

    def digits(self, state: int, cell: int) -> int:
        """The mask of the digits that an open cell may still take."""
        return state >> cell * self._width & (1 << self._size) - 1

    def _lone(self, fields: int, open_flags: int) -> int:
        """The bit of each open constraint that has only one in `fields`.

                                                two choices   one choice   met
        fields                                    0 0110        0 0100     0 0000
        open_flags                                1 0000        1 0000     0 0000
        x & x - 1 drops the lowest bit            0 0100        0 0000     0 0000
        + _choices carries if a bit is left       1 0011        0 1111     0 1111   several
        open, and not several                     0 0000        1 0000     0 0000   lone
        a flag less 1 is its field's mask         0 0000        0 1111     0 0000
        & fields                                  0 0000        0 0100     0 0000
        """
        several = (fields & (fields | self._flags) - self._lowest) + self._choices
        lone = open_flags ^ (open_flags & several)
        return fields & lone - (lone >> self._size)

    def settle(self, state: int, cells: bytearray) -> int:
        """Make every choice that is the last one of a constraint, and write it into `cells`."""
        move, choice_at, flags, all_choices = self._move, self._choice_at, self._flags, self._choices
        while True:
            choices = state & all_choices
            open_flags = flags ^ state & flags
            if choices + all_choices & flags != open_flags:  # every field that isn't empty carries
                return 0
            singles = self._lone(choices, open_flags)
            if not singles:
                return state
            while singles:
                kept, met, cell, cells[cell] = move(choice_at[singles.bit_length() - 1])
                state = state & kept | met
                singles &= kept

    def branching_choice(self, state: int) -> Choice | None:
        """A cell and a digit to try. None if the settled state is full.

        Best is a cell with two digits, then a digit with two cells in a house, and then a cell with the
        fewest digits. Among cells, the one with the most open peers halves the steps on hard puzzles.
        """
        open_flags = self._flags ^ state & self._flags
        if not open_flags:
            return None
        rest = state & self._choices
        for count in range(2, self._size + 1):
            rest &= (rest | self._flags) - self._lowest  # each field loses its lowest bit
            last = self._lone(rest, open_flags)  # the last choice of each constraint that has `count`
            if last & self._cell_fields:
                return self._with_most_peers(last & self._cell_fields, open_flags & self._cell_fields)
            if last and count == 2:
                cell, digit = divmod(self._choice_at[(last & -last).bit_length() - 1], self._size)
                return cell, digit + 1
        return None

    def _with_most_peers(self, choices: int, open_flags: int) -> Choice:
        most = -1
        while choices:
            bit = choices.bit_length() - 1
            choices ^= 1 << bit
            if (peers := (self._peer_flags[bit // self._width] & open_flags).bit_count()) >= most:
                most, best = peers, bit
        return best // self._width, best % self._width + 1


cover_of = lru_cache(CACHED_RULESETS)(Cover)
