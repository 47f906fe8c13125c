"""A board as an exact cover, held in one wide integer so that a few operations test every constraint at once.

A *choice* puts a digit in a cell. A *constraint* wants exactly one of its choices. There is a constraint for
each cell, whose choices are its digits, and one for each digit in each house, whose choices are the cells. So
naked and hidden singles are the same thing here: a constraint with one choice left.

A *state* has a *field* of bits for each constraint. The field has a bit for each choice that is still
possible, and above them a *flag* that is set once the constraint is met. The fields lie in this order:

    high bits                                                                               low bits
    ...   digit 2: ... house 1, house 0   digit 1: ... house 1, house 0   ... cell 2, cell 1, cell 0

Here are three fields of a 4×4 board, and the masks that go with them:

                    two choices   one choice   met
    state             0 0110        0 0100     1 0000
    _flags            1 0000        1 0000     1 0000
    _full_fields      0 1111        0 1111     0 1111
    _lowest_bits      0 0001        0 0001     0 0001

A flag takes the carry or the borrow of its field, so one addition or subtraction works on every field alone.
Bits are cleared by `a ^ (a & b)` and not by `a & ~b`, since Python is slower on wide negative numbers.

Making a choice also removes those that an all-different or a pair of cells forbids with it. Sums and longer
decision diagrams are not seen here.

`Cover` is also the classic kernel of the search in its Python form, so it has a compiled twin.
"""

from functools import lru_cache
from itertools import product

from cpmodel.game.board import Board, Choice
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet

DEAD_END = 0  # This state has no choice left and no constraint met. Every operation leaves it as it is.

_CACHED_CHOICES = 4096  # The masks of all the choices of 25×25 would take 250 MB.


class Cover:
    """The exact cover of one rule set. States are plain integers, so a method returns a new one.

    A choice is numbered `cell * size + digit - 1`. It has a bit in each of its constraints, and `bit index`
    means the position of such a bit in a state.
    """

    def __init__(self, ruleset: RuleSet) -> None:
        geometry = ruleset.geometry
        self._primitives = primitives = ruleset.primitives
        self._size = size = geometry.size
        self._field_width = width = size + 1
        constraint_count = geometry.area + len(primitives.houses) * size

        # As 999 / 9 is 111, all ones divided by one field of ones has a 1 in each field.
        self._lowest_bits = ((1 << (constraint_count * width)) - 1) // ((1 << width) - 1)
        self._flags = self._lowest_bits << size
        self._full_fields = self._flags - self._lowest_bits
        self._cell_fields = (1 << (geometry.area * width)) - 1
        # For each cell, the flags of its peers' fields.
        self._peer_flags = [sum(1 << (peer * width + size) for peer in peers) for peers in primitives.peers]

        self._bit_indexes = self._bit_indexes_of_choices()
        self._choice_at = {
            bit_index: choice for choice, indexes in enumerate(self._bit_indexes) for bit_index in indexes
        }
        # For each constraint, all the bits of all its choices, in whichever field they are.
        self._constraint_masks = [0] * constraint_count
        self._empty_board = self._full_fields
        for choice, indexes in enumerate(self._bit_indexes):
            mask = self._compute_choice_mask(choice)
            for bit_index in indexes:
                self._constraint_masks[bit_index // width] |= mask
            cell, digit_index = divmod(choice, size)
            if not primitives.allowed[cell] & (1 << digit_index):
                self._empty_board ^= mask

        self._choice_mask = lru_cache(_CACHED_CHOICES)(self._compute_choice_mask)
        self._choice_effect = lru_cache(_CACHED_CHOICES)(self._compute_choice_effect)
        self._row_effect = lru_cache(2 * size)(self._compute_row_effect)

    def _bit_indexes_of_choices(self) -> list[list[int]]:
        """Return the indexes of each choice's bits: one for its cell, and one for each of its houses."""
        size, width = self._size, self._field_width
        geometry = self._primitives.geometry
        indexes = [[cell * width + digit_index] for cell in geometry.cells for digit_index in range(size)]
        house_constraints = product(range(size), self._primitives.houses)
        for constraint, (digit_index, house) in enumerate(house_constraints, start=geometry.area):
            for position, cell in enumerate(house.cells):
                indexes[cell * size + digit_index].append(constraint * width + position)
        return indexes

    def _compute_choice_mask(self, choice: int) -> int:
        return sum([1 << bit_index for bit_index in self._bit_indexes[choice]])

    def _compute_choice_effect(self, choice: int) -> tuple[int, int, int, int]:
        """Return the bits that survive a choice, the flags that it sets, its cell and its digit.

        This is a plain tuple, since Python unpacks those fastest and `propagate` does little else.
        """
        cell, digit_index = divmod(choice, self._size)
        digit = digit_index + 1
        lost_bits = met_flags = 0
        for bit_index in self._bit_indexes[choice]:
            constraint = bit_index // self._field_width
            lost_bits |= self._constraint_masks[constraint]
            met_flags |= 1 << (constraint * self._field_width + self._size)
        if not self._primitives.are_all_houses:
            for other_cell, other_digit in self._primitives.conflicts(cell, digit):
                lost_bits |= self._compute_choice_mask(other_cell * self._size + other_digit - 1)
        kept_bits = (self._full_fields | self._flags) ^ lost_bits
        return kept_bits, met_flags, cell, digit

    def _compute_row_effect(self, first_cell: int, clues: bytes) -> tuple[int, int, int]:
        """Return the bits that a row's clues need, those that survive them, and the flags that they set."""
        needed_bits = 0
        state = self._empty_board
        for cell, digit in enumerate(clues, start=first_cell):
            if digit:
                needed_bits |= 1 << (cell * self._field_width + digit - 1)
                state = self.place(state, cell, digit)
        if state == DEAD_END:  # The clues clash within the row, so nothing survives them.
            return needed_bits, 0, 0
        return needed_bits, state | self._flags, state & self._flags

    # Changing a state

    def place_clues(self, board: Board, without: Choice | None = None) -> int:
        """Return the state of a board, in which the choice `without` is forbidden.

        The effect of each row is cached, because making a puzzle tries many boards that differ in one row.
        """
        cells, size = board.cells, self._size
        state = self._empty_board
        for first_cell in range(0, len(cells), size):
            row_clues = cells[first_cell : first_cell + size]
            needed_bits, kept_bits, met_flags = self._row_effect(first_cell, row_clues)
            if (state & needed_bits) != needed_bits:
                return DEAD_END
            state = (state & kept_bits) | met_flags
        return self.forbid(state, *without) if without else state

    def place(self, state: int, cell: int, digit: int) -> int:
        """Return the state with the digit in the cell, or DEAD_END if that choice isn't left."""
        if not (state >> (cell * self._field_width + digit - 1)) & 1:
            return DEAD_END
        kept_bits, met_flags, _, _ = self._choice_effect(cell * self._size + digit - 1)
        return (state & kept_bits) | met_flags

    def forbid(self, state: int, cell: int, digit: int) -> int:
        """Return the state with the digit removed from the cell."""
        return state ^ (state & self._choice_mask(cell * self._size + digit - 1))

    # Propagation

    def propagate(self, state: int, cells: bytearray) -> int:
        """Fill in singles until none is left, and write them to `cells`. Return the state, or DEAD_END."""
        flags, full_fields = self._flags, self._full_fields
        choice_effect, choice_at = self._choice_effect, self._choice_at
        while True:
            choices = state & full_fields
            open_flags = flags ^ (state & flags)
            nonempty_flags = (choices + full_fields) & flags  # Every field that has a bit carries.
            if nonempty_flags != open_flags:
                return DEAD_END
            singles = self._lone_bits(choices, open_flags)
            if not singles:
                return state
            while singles:
                kept_bits, met_flags, cell, digit = choice_effect(choice_at[singles.bit_length() - 1])
                cells[cell] = digit
                state = (state & kept_bits) | met_flags
                singles &= kept_bits  # This drops the choice, and those that it rules out.

    # Branching

    def branching_choice(self, state: int) -> Choice:
        """Return the cell and the digit to branch on, in a state that is propagated and not full.

        Best is a cell with two digits. Next is the first digit with two cells left in a house, of which we
        take the second. Last comes a cell with the fewest digits.
        """
        open_flags = self._flags ^ (state & self._flags)
        choices = state & self._full_fields
        for choice_count in range(2, self._size + 1):
            # Each field loses its lowest bit, so one that began with `choice_count` is down to its highest.
            choices &= (choices | self._flags) - self._lowest_bits
            highest_choices = self._lone_bits(choices, open_flags)
            of_cells = highest_choices & self._cell_fields
            if of_cells:
                return self._with_most_open_peers(of_cells, open_flags & self._cell_fields)
            if highest_choices and choice_count == 2:
                lowest_bit = highest_choices & -highest_choices
                cell, digit_index = divmod(self._choice_at[lowest_bit.bit_length() - 1], self._size)
                return cell, digit_index + 1
        raise AssertionError("a propagated state that is not full has a cell with two digits or more")

    def _with_most_open_peers(self, choices: int, open_cell_flags: int) -> Choice:
        """Return the first of these choices whose cell has the most open peers.

        Preferring such cells halves the steps on hard puzzles.
        """
        most_peers = best_bit_index = -1
        while choices:
            bit_index = choices.bit_length() - 1
            choices ^= 1 << bit_index
            peer_count = (self._peer_flags[bit_index // self._field_width] & open_cell_flags).bit_count()
            if peer_count >= most_peers:  # We go from the last cell to the first.
                most_peers, best_bit_index = peer_count, bit_index
        cell, digit_index = divmod(best_bit_index, self._field_width)
        return cell, digit_index + 1

    # Reading a state

    def is_full(self, state: int) -> bool:
        """Return whether every constraint is met, so that the state is a grid."""
        return state == self._flags

    def digits(self, state: int, cell: int) -> int:
        """Return the mask of the digits that an open cell may still take. A filled cell has none."""
        return (state >> (cell * self._field_width)) & ((1 << self._size) - 1)

    def _lone_bits(self, fields: int, open_flags: int) -> int:
        """Return the bits that are the only ones in their fields, among the fields whose flags are given.

                                                    two choices   one choice   met
        fields                                        0 0110        0 0100     0 0000
        open_flags                                    1 0000        1 0000     0 0000
        without_lowest, by x & (x - 1) in each        0 0100        0 0000     0 0000
        carries, into the flag if a bit is left       1 0011        0 1111     0 1111
        lone_flags, which are open with no carry      0 0000        1 0000     0 0000
        lone_fields, as a flag less 1 is a mask       0 0000        0 1111     0 0000
        the result                                    0 0000        0 0100     0 0000
        """
        without_lowest = fields & ((fields | self._flags) - self._lowest_bits)
        carries = without_lowest + self._full_fields
        lone_flags = open_flags ^ (open_flags & carries)
        lone_fields = lone_flags - (lone_flags >> self._size)
        return fields & lone_fields


@lru_cache(CACHED_RULESETS)
def cover_of(ruleset: RuleSet) -> Cover:
    """Return the exact cover of a rule set, which all its boards share."""
    return Cover(ruleset)
