"""`Rule`: what every family of rules provides, and the helpers that they share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from statistics import fmean
from typing import ClassVar

from cpmodel.game.diagrams import Diagram, accept_any, unroll
from cpmodel.game.layout import Layout
from cpmodel.game.primitives import AllDifferent, House, Primitive
from cpmodel.game.rules.cell_lists import Figure, Order
from cpmodel.game.rules.marks import Mark, Point
from cpmodel.game.rules.words import Words


class Rule(ABC):
    """A condition on a grid. Each subclass is a family, such as `Cage`, and each instance is one rule.

    A family states its condition twice, so that each statement checks the other: `holds` tests digits
    directly, and `primitives` says the same to the solvers. `caption` and `marks` show it in a picture.

    A family declares its syntax in these class attributes:
        name: The first word of its rules.
        usage: An example of a rule, for messages. Nothing else depends on it.
        options: The words, such as "up", of which one may follow the name. The family's `read` takes it.
        takes_number: Whether a whole number follows the name.
        least_number: The lowest that this number may be.
        takes_cells: Whether a list of cells ends the rule.
        least_cells: The fewest cells in that list.
        most_cells: The most cells in that list, or None if there is no limit.
        order: Which other orders of those cells mean the same.
        figure: What those cells usually form, such as a line. If they don't, the rule has a `remark`.
        is_switch: Whether the name alone is a whole rule, as "diagonal" is.
        house_name: What messages call a house that the rule makes, if "the" and its name won't do.

    Attributes:
        layout: The layout of the board that the rule was read for. `geometry` and `size` are that layout's.
        number: Its number. If it takes none, this is 0 unless the family fixes one, as `entropic` does.
        cells: The cells that it names, in order. A rule on the whole board names none.
        remark: A note for the user on something that is allowed but is likely a slip, or else "".
        text: The rule in its standard spelling.
        meaning: A key that is the same however the cells are spelt: one by one or as runs, and in any
            order that means the same.
    """

    name: ClassVar[str]
    usage: ClassVar[str]
    options: ClassVar[tuple[str, ...]] = ()
    takes_number: ClassVar[bool] = False
    least_number: ClassVar[int] = 0
    takes_cells: ClassVar[bool] = True
    least_cells: ClassVar[int] = 2
    most_cells: ClassVar[int | None] = None
    order: ClassVar[Order] = Order.FIXED
    figure: ClassVar[Figure] = Figure.SCATTERED
    is_switch: ClassVar[bool] = False
    house_name: ClassVar[str | None] = None

    number = 0
    cells: tuple[int, ...] = ()

    def __init__(self, layout: Layout, words: Words) -> None:
        """Read a rule from the words after its name, or raise ValueError with the cause."""
        self.layout = layout
        self.geometry = layout.geometry
        self.size = layout.geometry.size
        self.read(words)
        words.check_all_read()
        self.text = " ".join([self.name, *words.argument_words, *words.cell_words])
        self.meaning = (self.name, *words.argument_words, self.key_of_cells())
        self.remark = self.figure.flaw(self.cells, self.geometry)

    # A family states its condition and its picture in these methods.

    def read(self, words: Words) -> None:
        """Take the number and the cells that the family declares. Raise ValueError for bad input."""
        if self.takes_number:
            self.number = words.take_number(self.least_number)
        if self.takes_cells:
            self.cells = words.take_cells(self.least_cells, self.most_cells)

    def key_of_cells(self) -> Hashable:
        """Return the cells' part of `meaning`. A family overrides this if no `Order` describes it."""
        return self.order.key(self.cells)

    @abstractmethod
    def holds(self, digits: Sequence[int]) -> bool:
        """Test the digits of the rule's cells, in order. A rule that names no cells gets the whole grid."""

    @abstractmethod
    def primitives(self) -> Iterable[Primitive]:
        """Return the same condition as primitives, which are all that the solvers know."""

    def tightened(self) -> Iterable[Primitive]:
        """Return the primitives for the depth-first search, ratings and hints. By default, the usual ones.

        A family may give others that prune more. They may take for granted that the layout's houses hold
        every digit, but must allow just the same grids.
        """
        return self.built_primitives

    @abstractmethod
    def caption(self) -> str:
        """Return a sentence that explains the rule under a picture. Equal captions are shown once."""

    def marks(self) -> Iterable[Mark]:
        """Return the shapes that show the rule in a picture."""
        return ()

    def exempts(self, rule: "Rule") -> bool:
        """Return whether the other rule frees its cells from this one, as a dot does under `negative`."""
        return False

    def among(self, rules: Sequence["Rule"]) -> "Rule":
        """Return the rule as it applies on a board with all these rules. Only `negative` depends on them."""
        return self

    # The solvers and the checker use a rule through these.

    def is_kept(self, grid: Sequence[int]) -> bool:
        """Return whether a whole grid, given as its digits row by row, keeps the rule."""
        if not self.cells:
            return self.holds(grid)
        return self.holds([grid[cell] for cell in self.cells])

    @cached_property
    def built_primitives(self) -> list[Primitive]:
        """The result of `primitives`, which is kept because diagrams take time to build."""
        return list(self.primitives())

    # These help a family to state its primitives.

    def all_different(self, cells: tuple[int, ...], digit_sets: Iterable[int] = ()) -> House | AllDifferent:
        """Return the primitive which says that the digits of these cells differ.

        With as many cells as there are digits it is a `House`, which tells the solvers more. Otherwise it
        is an `AllDifferent`, which gets the `digit_sets`.
        """
        if len(cells) == self.size:
            return House(self.house_name or f"the {self.name}", None, cells)
        return AllDifferent(cells, tuple(digit_sets))

    def pair_diagrams(
        self, pairs: Iterable[tuple[int, int]], test: Callable[[int, int], bool]
    ) -> list[Diagram]:
        """Return a diagram for each pair of cells, which says that their two digits pass the test."""

        def step(previous_digit: int, place: int, digit: int) -> int | None:
            """The state is the last digit read, or 0 at the start."""
            return digit if place == 0 or test(previous_digit, digit) else None

        # The arcs don't depend on the cells, so they are built once, for any two.
        layers = unroll((0, 1), self.size, [0], step, accept_any).layers
        return [Diagram(cells, layers) for cells in pairs]

    def is_whole_row_or_column(self) -> bool:
        """Return whether the rule's cells are a whole row or column, in order from either end."""
        rows_and_columns = self.geometry.rows + self.geometry.columns
        return self.cells in rows_and_columns or self.cells[::-1] in rows_and_columns

    # These help a family to draw itself.

    def centre(self, *cells: int) -> Point:
        """Return the point at the centre of one cell, or midway between several."""
        rows, columns = zip(*map(self.geometry.position, cells), strict=True)
        return fmean(columns) + 0.5, fmean(rows) + 0.5

    def path(self) -> list[Point]:
        """Return the centre of each of the rule's cells, in order."""
        return [self.centre(cell) for cell in self.cells]

    def step_off_board(self) -> Point | None:
        """Return the step from the first cell to where a clue outside the board would stand.

        Return None unless the rule's cells run straight across the board, from rim to rim.
        """
        if len(self.cells) < 2 or self.geometry.run(self.cells[0], self.cells[-1]) != list(self.cells):
            return None
        first_x, first_y = self.centre(self.cells[0])
        second_x, second_y = self.centre(self.cells[1])
        last_x, last_y = self.centre(self.cells[-1])
        step_x, step_y = first_x - second_x, first_y - second_y
        before_first = (first_x + step_x, first_y + step_y)
        after_last = (last_x - step_x, last_y - step_y)
        if self._is_on_board(before_first) or self._is_on_board(after_last):
            return None
        return step_x, step_y

    def first_cell_name(self) -> str:
        """Return the name of the first cell, by which a picture tells rules of one family apart."""
        return self.geometry.cell_name(self.cells[0])

    def _is_on_board(self, point: Point) -> bool:
        x, y = point
        return 0 <= x <= self.size and 0 <= y <= self.size


def are_different(values: Iterable[object]) -> bool:
    """Return whether no two of the values are equal."""
    listed = list(values)
    return len(set(listed)) == len(listed)
