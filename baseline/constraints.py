"""What a grid must satisfy, in the few forms that the search and the checker understand.

Every rule comes down to five kinds of constraint: the digits that one cell may hold, cells that must differ,
a relation between two cells, limits on a weighted sum, and a state machine. `families.py` says which of these
each rule adds. `Constraints.completes` is the definition of a valid grid.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import permutations
from typing import NamedTuple, TypeVar

from baseline.board import columns_of, rows_of
from baseline.expressions import Reader
from baseline.machines import Machine

State = TypeVar("State")
# For each digit of one cell, the digits that another cell may hold beside it.
Relation = dict[int, set[int]]


class Rule(NamedTuple):
    """One line of rules, parsed: "cage 15 r1c1 r1c2" is `Rule("cage", "15", [0, 1])`."""

    name: str
    argument: str
    cells: list[int]


class Sum(NamedTuple):
    """Limits on the sum of coefficient × digit over some cells.

    Attributes:
        coefficients: The coefficient of each cell in the sum.
        least: The lower limit, or None if there is none.
        most: The upper limit, or None if there is none.
    """

    coefficients: dict[int, int]
    least: int | None
    most: int | None

    def holds_in(self, grid: Sequence[int]) -> bool:
        total = sum(coefficient * grid[cell] for cell, coefficient in self.coefficients.items())
        is_too_low = self.least is not None and total < self.least
        is_too_high = self.most is not None and total > self.most
        return not (is_too_low or is_too_high)


class Constraints:
    """All that a grid must satisfy, apart from a board's clues.

    A new instance has only the constraints of the rows, the columns and the regions. Each rule then adds its
    own, through the `require_` methods.

    Attributes:
        size: The number of cells in a row.
        digits: The digits, from 1 to `size`.
        rows: The cells of each row.
        columns: The cells of each column.
        regions: The cells of each box, or of each region of a jigsaw. It is empty under "boxes none".
        rules: All the board's rules other than its layout, for those whose meaning depends on the others.
        allowed: For each cell, the digits that it may hold.
        peers: For each cell, the cells that must hold another digit.
        houses: The groups of cells that hold every digit once: the rows, the columns, the regions, and then
            any that the rules add. Version 1 of the certificates relies on this order.
        relations: For each cell, pairs of another cell and the relation from the first to that one. Every
            relation is listed at both of its cells.
        sums: The limits on weighted sums.
        machines: The conditions that no other kind states. None of them is on exactly two cells.
        implied_machines: Machines that the other constraints imply. Only a certificate has a use for them.
        work: What the `where` rules so far count toward their limit.
    """

    def __init__(self, size: int, regions: list[list[int]], rules: list[Rule]) -> None:
        self.size = size
        self.digits = range(1, size + 1)
        self.rows = rows_of(size)
        self.columns = columns_of(size)
        self.regions = regions
        self.rules = rules

        cells = range(size * size)
        self.allowed = [set(self.digits) for _ in cells]
        self.peers: list[set[int]] = [set() for _ in cells]
        self.houses: list[list[int]] = []
        self.relations: list[list[tuple[int, Relation]]] = [[] for _ in cells]
        self.sums: list[Sum] = []
        self.machines: list[Machine] = []
        self.implied_machines: list[Machine] = []
        self.work = 0
        for house in [*self.rows, *self.columns, *self.regions]:
            self.require_different(house)

    @cached_property
    def reader(self) -> Reader:
        """The reader of this board's expressions, which keeps them all to one limit."""
        return Reader(self.size, self.regions)

    def require_one_of(self, cell: int, digits: Iterable[int]) -> None:
        """Require that the cell holds one of these digits."""
        self.allowed[cell] &= set(digits)

    def require_different(self, cells: Sequence[int]) -> None:
        """Require that no two of these cells hold the same digit."""
        for cell, peer in permutations(cells, 2):
            self.peers[cell].add(peer)
        if len(cells) == self.size:  # With as many cells as digits, every digit must appear.
            self.houses.append(list(cells))

    def require_relation(self, pairs: Iterable[tuple[int, int]], holds: Callable[[int, int], bool]) -> None:
        """Require `holds(first digit, second digit)` for each of these pairs of cells."""
        forward = {a: {b for b in self.digits if holds(a, b)} for a in self.digits}
        backward = {b: {a for a in self.digits if b in forward[a]} for b in self.digits}
        for first, second in pairs:
            self.relations[first].append((second, forward))
            self.relations[second].append((first, backward))

    def require_sum(self, coefficients: dict[int, int], least: int | None, most: int | None) -> None:
        """Require that the sum of coefficient × digit is from `least` to `most`, where None is no limit."""
        self.sums.append(Sum(coefficients, least, most))

    def require_total(self, cells: list[int], total: int) -> None:
        """Require that the digits of these cells add up to `total`."""
        self.require_sum(dict.fromkeys(cells, 1), least=total, most=total)

    def require_equal_totals(self, left: list[int], right: list[int]) -> None:
        """Require that the digits of two groups, which share no cell, add up to the same."""
        self.require_sum(dict.fromkeys(left, -1) | dict.fromkeys(right, 1), least=0, most=0)

    def require_accepted(
        self,
        cells: list[int],
        starts: Iterable[State],
        step: Callable[[State, int, int], State | None],
        is_final: Callable[[State], bool],
    ) -> None:
        """Require that a state machine accepts the digits of these cells. `Machine` has the arguments."""
        self.require_machine(Machine(self.size, cells, starts, step, is_final))

    def require_machine(self, machine: Machine, *, is_implied: bool = False) -> None:
        """Require that a machine accepts its cells' digits.

        With `is_implied`, the other constraints already say as much. The search can then do without the
        machine, and it is kept only so that a certificate may use it.
        """
        if len(machine.cells) == 2:
            # As a relation, it is seen by `clash`, and so a certificate can use it without a diagram.
            first, second = machine.cells
            self.require_relation([(first, second)], machine.accepts_pair)
        elif is_implied:
            self.implied_machines.append(machine)
        else:
            self.machines.append(machine)

    def candidates(self, board: Sequence[int]) -> list[set[int]]:
        """Return for each cell the digits that both its clue, if it has one, and `allowed` permit."""
        return [
            allowed & {clue} if clue else allowed for clue, allowed in zip(board, self.allowed, strict=True)
        ]

    def clash(self, cell: int, digit: int, other_cell: int, other_digit: int) -> bool:
        """Return whether these two choices exclude each other, leaving the sums and the machines aside."""
        if cell == other_cell:
            return digit != other_digit
        if digit == other_digit and other_cell in self.peers[cell]:
            return True
        return any(
            related_cell == other_cell and other_digit not in relation[digit]
            for related_cell, relation in self.relations[cell]
        )

    def completes(self, board: Sequence[int], grid: Sequence[int]) -> bool:
        """Return whether the grid keeps the board's clues and satisfies every constraint."""
        return (
            len(grid) == len(board)
            and all(digit in digits for digit, digits in zip(grid, self.candidates(board), strict=True))
            and self._peers_differ_in(grid)
            and self._relations_hold_in(grid)
            and all(weighted_sum.holds_in(grid) for weighted_sum in self.sums)
            and all(machine.accepts(grid[cell] for cell in machine.cells) for machine in self.machines)
        )

    def _peers_differ_in(self, grid: Sequence[int]) -> bool:
        return all(grid[cell] != grid[peer] for cell, peers in enumerate(self.peers) for peer in peers)

    def _relations_hold_in(self, grid: Sequence[int]) -> bool:
        return all(
            grid[other_cell] in relation[grid[cell]]
            for cell, relations in enumerate(self.relations)
            for other_cell, relation in relations
        )
