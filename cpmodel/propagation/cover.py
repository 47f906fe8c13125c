"""A board as an exact cover, held in one wide integer so that a few operations test every rule at once.

A *choice* puts a digit in a cell. A *rule* wants exactly one of its choices: there is one for each cell, and
one for each digit in each unit. A *state* has a field for each rule: a bit for each choice that is still
possible, and above them a bit that says the rule is met. The state 0 stands for a contradiction.
"""

from functools import cache, lru_cache

from cpmodel.game.shape import Shape


class Cover:
    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        size = self._size = shape.size
        width = self._width = size + 1
        rules = shape.area + len(shape.units) * size
        self._lowest = ((1 << rules * width) - 1) // ((1 << width) - 1)  # bit 0 of every field
        self._met = self._lowest << size
        self.start = self._met - self._lowest  # the empty board

        # A choice is numbered cell × size + digit - 1, and has a bit in each of its rules.
        self._bits = [[cell * width + digit] for cell in shape.cells for digit in range(size)]
        for index, unit in enumerate(shape.units):
            for place, cell in enumerate(unit.cells):
                for digit in range(size):
                    self._bits[cell * size + digit].append(
                        (shape.area + index * size + digit) * width + place
                    )
        self._choice_at = {bit: choice for choice, bits in enumerate(self._bits) for bit in bits}
        self._members = [0] * rules  # every bit of every choice of a rule
        for choice, bits in enumerate(self._bits):
            mask = self._mask(choice)
            for bit in bits:
                self._members[bit // width] |= mask
        self._move = lru_cache(maxsize=4096)(self._work_out_move)  # all of 25×25 would take 250 MB

    def _mask(self, choice: int) -> int:
        return sum(1 << bit for bit in self._bits[choice])

    def _work_out_move(self, choice: int) -> tuple[int, int, int, int]:
        """The bits that a choice keeps, the bits that it sets, its cell and its digit."""
        lost = met = 0
        for bit in self._bits[choice]:
            rule = bit // self._width
            lost |= self._members[rule]
            met |= 1 << rule * self._width + self._size
        return (self.start | self._met) ^ lost, met, choice // self._size, choice % self._size + 1

    def place(self, state: int, cell: int, digit: int) -> int:
        if not state >> cell * self._width + digit - 1 & 1:
            return 0
        kept, met, _, _ = self._move(cell * self._size + digit - 1)
        return state & kept | met

    def forbid(self, state: int, cell: int, digit: int) -> int:
        return state & ~self._mask(cell * self._size + digit - 1)

    def both(self, first: int, second: int) -> int:
        """The state with the choices of two states that don't contradict each other."""
        return first & second | (first | second) & self._met

    def place_clues(self, cells: bytes | bytearray) -> int:
        state = self.start
        for cell, digit in enumerate(cells):
            if digit:
                state = self.place(state, cell, digit)
        return state

    def digits(self, state: int, cell: int) -> int:
        """The digits that an open cell may still take, with bit d - 1 for digit d."""
        return state >> cell * self._width & (1 << self._size) - 1

    def _lone(self, fields: int, open_rules: int) -> int:
        """The bit of each open rule that has only one in `fields`."""
        several = (fields & (fields | self._met) - self._lowest) + self.start
        lone = open_rules ^ (open_rules & several)
        return fields & lone - (lone >> self._size)

    def settle(self, state: int, cells: bytearray) -> int:
        """Make every choice that is the last one of a rule, and write it into `cells`."""
        move, choice_at, all_met, start = self._move, self._choice_at, self._met, self.start
        while True:
            choices = state & start
            open_rules = all_met ^ state & all_met
            if choices + start & all_met != open_rules:  # adding carries out of every field that isn't empty
                return 0
            singles = self._lone(choices, open_rules)
            if not singles:
                return state
            while singles:
                kept, met, cell, cells[cell] = move(choice_at[singles.bit_length() - 1])
                state = state & kept | met
                singles &= kept

    def branching_choice(self, state: int) -> tuple[int, int] | None:
        """A cell and a digit from a rule with the fewest choices. None if the settled state is full."""
        rest, open_rules = state & self.start, self._met ^ state & self._met
        while open_rules:
            rest &= (rest | self._met) - self._lowest  # each field loses its lowest bit
            if last := self._lone(rest, open_rules):
                cell, digit = divmod(self._choice_at[last.bit_length() - 1], self._size)
                return cell, digit + 1
        return None

    def has_completion(self, state: int, max_steps: int) -> bool | None:
        """By depth-first search. None if that takes more steps."""
        cells = bytearray(self.shape.area)
        untried: list[tuple[int, int, int]] = []
        for _ in range(max_steps):
            if state := self.settle(state, cells):
                if not (choice := self.branching_choice(state)):
                    return True
                untried.append((state, *choice))
                state = self.place(state, *choice)
            elif untried:
                state = self.forbid(*untried.pop())
            else:
                return False
        return None


cover_of = cache(Cover)
