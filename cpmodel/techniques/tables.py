"""`Table`: a table constraint, which lists every way to fill the cells of a rule or two.

A *way* is one of the table's tuples: digits that keep the rules, and differ wherever two cells are peers.
The ways are numbered, and a set of them is a bit set. For each cell and digit, the table keeps the set of the
ways that have that digit there. This is the *compact table* of constraint solvers: to drop the ways that use
a candidate, or to ask if any way does, takes one operation on integers.
"""

from collections.abc import Sequence
from math import prod
from typing import TYPE_CHECKING

from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.bit_sets import contains, highest_member, members, set_of
from cpmodel.techniques.conditions import Condition
from cpmodel.techniques.position import DIGIT_BIT, Position

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

# Before the last cells have weeded them out, there may be this many times more partial ways than whole ones.
_ROOM_FOR_PARTIAL_WAYS = 4
# Cells with more fillings than this hardly ever have few ways, and it takes long to find that out.
_MOST_FILLINGS = 10**12

Group = tuple[Condition, ...]  # Conditions that share one table.


class Table:
    """The ways to keep some conditions, within the candidates that their cells had when it was made.

    Attributes:
        group: The conditions.
        cells: Their cells.
        cell_set: The same as a set.
        neighbours: The set of the other cells that see one of these.
        every_way: The set of all the ways.
        with_digit: `with_digit[cell][digit]` is the set of the ways that have that digit in that cell.
        with_digit_anywhere: For each digit, the set of the ways that have it in some cell.
    """

    def __init__(
        self, group: Group, position: Position, masks: Sequence[int], with_digit: dict[int, list[int]]
    ):
        self.group = group
        self.cells = list(with_digit)
        self.cell_set = set_of(with_digit)
        self.with_digit = with_digit
        self._masks = [masks[cell] for cell in self.cells]
        self._peers = position.peers
        self._ruling_out: dict[tuple[int, int], int] = {}

        self.neighbours = 0
        self.with_digit_anywhere = [0] * len(position.places)
        for cell, ways_by_digit in with_digit.items():
            self.neighbours |= position.peers[cell] & ~self.cell_set
            for digit, ways in enumerate(ways_by_digit):
                self.with_digit_anywhere[digit] |= ways
        self.every_way = 0
        for ways in self.with_digit_anywhere:
            self.every_way |= ways

    def within(self, masks: Sequence[int]) -> int:
        """Return the set of the ways that use only these candidates."""
        dropped = 0
        for cell, first_mask in zip(self.cells, self._masks, strict=True):
            ways_by_digit = self.with_digit[cell]
            for digit in digits_in(first_mask & ~masks[cell]):
                dropped |= ways_by_digit[digit]
        return self.every_way ^ dropped

    def unused_digits(self, ways: int, cell: int, mask: int) -> int:
        """Return those of the digits in `mask` that none of these ways has in a cell."""
        ways_by_digit = self.with_digit[cell]
        unused = 0
        for digit in digits_in(mask):
            if not ways & ways_by_digit[digit]:
                unused |= DIGIT_BIT[digit]
        return unused

    def with_digit_among(self, cells: int, digit: int) -> int:
        """Return the set of the ways that have a digit in one of a set of the table's cells."""
        ways = 0
        for cell in members(cells):
            ways |= self.with_digit[cell][digit]
        return ways

    def ruling_out(self, cell: int, digit: int) -> int:
        """Return the set of the ways after which a cell, of the table or not, can't have a digit."""
        ways = self._ruling_out.get((cell, digit))
        if ways is None:
            if cell in self.with_digit:
                ways = self.every_way ^ self.with_digit[cell][digit]
            else:
                ways = self.with_digit_among(self._peers[cell] & self.cell_set, digit)
            self._ruling_out[cell, digit] = ways
        return ways

    def readings(self, ways: int, cells: Sequence[int], most: int) -> list[tuple[int, ...]] | None:
        """Return the lists of digits that some ways give these cells, or None if there are over `most`."""
        readings: list[tuple[int, ...]] = []
        while ways:
            if len(readings) == most:
                return None
            way = highest_member(ways)
            reading = tuple(self._digit_in(cell, way) for cell in cells)
            readings.append(reading)
            alike = ways
            for cell, digit in zip(cells, reading, strict=True):
                alike &= self.with_digit[cell][digit]
            ways ^= alike
        return sorted(readings)

    def _digit_in(self, cell: int, way: int) -> int:
        return next(digit for digit, ways in enumerate(self.with_digit[cell]) if contains(ways, way))


class TableCache:
    """The tables of ways that one position has needed so far. They stay true as its candidates shrink."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._tables: dict[Group, Table] = {}
        # For each group and limit that had too many ways, the product of its cells' numbers of candidates.
        self._too_large: dict[tuple[Group, int], int] = {}
        self._parts: dict[Condition, list[Condition]] = {}

    def table_of(self, group: Group, masks: Sequence[int], most: int) -> Table | None:
        """Return a table for some conditions, or None if listing it would take more than `most` ways."""
        table = self._tables.get(group)
        if table is not None:
            return table
        cells = {cell for condition in group for cell in condition.cells}
        filling_count = prod(masks[cell].bit_count() for cell in cells)
        if filling_count > _MOST_FILLINGS:
            return None
        # A listing that failed is tried again only once the cells have half as many fillings as then.
        at_last_failure = self._too_large.get((group, most))
        if at_last_failure is not None and 2 * filling_count > at_last_failure:
            return None
        self._position.checkpoint()
        table = _new_table(group, self._position, masks, most)
        if table is None:
            self._too_large[group, most] = filling_count
        else:
            self._tables[group] = table
        return table

    def parts_of(self, condition: Condition) -> list[Condition]:
        """Return a condition for each primitive of one that is too large to list."""
        if len(condition.primitives) == 1:
            return [condition]
        if condition not in self._parts:
            parts = [Condition.of(condition.source, [primitive]) for primitive in condition.primitives]
            self._parts[condition] = parts
        return self._parts[condition]


def _new_table(group: Group, position: Position, masks: Sequence[int], most: int) -> Table | None:
    """List the ways to keep some conditions, by following each of their diagrams in turn."""
    import numpy  # Only a board that the simpler techniques can't finish needs to load this.

    cells: list[int] = []
    rows = numpy.zeros((1, 0), dtype=numpy.int8)  # A row for each partial way, and a column for each cell.
    for condition in group:
        for primitive in condition.primitives:
            diagram = position.supports.diagram_of(primitive, masks)
            if diagram is None:
                return None
            longer_rows = _extended(rows, cells, diagram, position.peers, most * _ROOM_FOR_PARTIAL_WAYS)
            if longer_rows is None:
                return None
            rows = longer_rows
    if len(rows) > most:
        return None

    # For each cell and digit, pack the rows that have it there into the bits of one integer.
    digits = numpy.arange(len(position.places), dtype=numpy.int8)[:, None]
    with_digit = {}
    for cell, column in zip(cells, numpy.ascontiguousarray(rows.T), strict=True):
        packed = numpy.packbits(column == digits, axis=1, bitorder="little")
        with_digit[cell] = [int.from_bytes(bits.tobytes(), "little") for bits in packed]
    return Table(group, position, masks, with_digit)


def _extended(
    rows: "NDArray[numpy.int8]", cells: list[int], diagram: Diagram, peers: Sequence[int], most: int
) -> "NDArray[numpy.int8] | None":
    """Extend partial ways along the paths of a diagram, and add its new cells to `cells`.

    Return None if there are ever more than `most`.
    """
    import numpy

    nodes = numpy.zeros(len(rows), dtype=numpy.intp)  # The node of the diagram that each row has reached.
    for cell, arcs in zip(diagram.cells, diagram.layers, strict=True):
        moves = sorted(
            {(source, digit, target) for source, mask, target in arcs for digit in digits_in(mask)}
        )
        sources, digits, targets = numpy.array(moves, dtype=numpy.intp).reshape(-1, 3).T

        # Pair each row with each move from its node. Those moves stand together, since they are sorted by
        # source. Pair number i joins the row `row_of[i]` and the move `move_of[i]`.
        first_moves = numpy.searchsorted(sources, nodes)
        move_counts = numpy.searchsorted(sources, nodes, side="right") - first_moves
        row_of = numpy.repeat(numpy.arange(len(rows)), move_counts)
        first_pairs = numpy.cumsum(move_counts) - move_counts
        move_of = numpy.arange(len(row_of)) + (first_moves - first_pairs)[row_of]
        new_digits = digits[move_of].astype(numpy.int8)

        if cell in cells:  # An earlier diagram has filled this cell, and the two must agree.
            fits = rows[row_of, cells.index(cell)] == new_digits
        else:
            fits = numpy.ones(len(row_of), dtype=bool)
            for column, earlier_cell in enumerate(cells):
                if contains(peers[cell], earlier_cell):
                    fits &= rows[row_of, column] != new_digits
        if numpy.count_nonzero(fits) > most:
            return None
        rows = rows[row_of[fits]]
        nodes = targets[move_of[fits]]
        if cell not in cells:
            rows = numpy.column_stack([rows, new_digits[fits]])
            cells.append(cell)
    return rows
