"""Rules that make groups of cells whose digits differ."""

from collections.abc import Iterable, Sequence
from math import isqrt

from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.cell_lists import Order
from cpmodel.game.rules.marks import Line, Mark, Outline, Tint
from cpmodel.game.rules.rule import Rule, are_different
from cpmodel.game.rules.words import Words

_BLUE = "#3d8fd9"


class _FixedGroups(Rule):
    """A rule on the whole board, whose `groups` follow from the layout. A family's `read` lists them."""

    takes_cells = False
    is_switch = True
    groups: Sequence[tuple[int, ...]]

    def holds(self, digits: Sequence[int]) -> bool:
        return all(are_different(digits[cell] for cell in group) for group in self.groups)

    def primitives(self) -> Iterable[Primitive]:
        return [self.all_different(group) for group in self.groups]


class Diagonal(_FixedGroups):
    """Both long diagonals hold each digit once. "down" means only the one from r1c1, and "up" the other."""

    name = "diagonal"
    usage = "diagonal [down|up]"
    options = ("down", "up")
    house_name = "the diagonal"

    def read(self, words: Words) -> None:
        rows = self.geometry.rows
        diagonals = {  # Each is listed from the top row.
            "down": tuple(row[index] for index, row in enumerate(rows)),
            "up": tuple(row[-1 - index] for index, row in enumerate(rows)),
        }
        direction = words.take_option(self.options)
        self.groups = [diagonals[direction]] if direction else list(diagonals.values())

    def caption(self) -> str:
        return "A blue diagonal holds each digit once."

    def marks(self) -> Iterable[Mark]:
        for diagonal in self.groups:
            starts_at_the_left = diagonal[0] == 0
            top_x = 0 if starts_at_the_left else self.size
            yield Line([(top_x, 0), (self.size - top_x, self.size)], _BLUE, width=0.04)


class Windoku(_FixedGroups):
    """Each window holds every digit. Windows are squares, one cell in from the rim and from each other."""

    name = "windoku"
    usage = "windoku"
    house_name = "the windoku window"

    def read(self, words: Words) -> None:
        side = isqrt(self.size)
        if side * side != self.size:
            raise ValueError(f"its windows are square, so the size must be 4, 9, 16 or 25, not {self.size}")
        starts = range(1, self.size - side, side + 1)
        self.groups = [self._window(top, left, side) for top in starts for left in starts]

    def _window(self, top: int, left: int, side: int) -> tuple[int, ...]:
        rows = self.geometry.rows[top : top + side]
        return tuple(cell for row in rows for cell in row[left : left + side])

    def caption(self) -> str:
        return "A blue window holds each digit once."

    def marks(self) -> Iterable[Mark]:
        return [Tint(window) for window in self.groups]


class Disjoint(_FixedGroups):
    """The cells at the same place in each box or region hold every digit."""

    name = "disjoint"
    usage = "disjoint"
    house_name = "the disjoint group"

    def read(self, words: Words) -> None:
        if not self.layout.regions:
            raise ValueError("it needs boxes or regions")
        self.groups = list(zip(*self.layout.regions, strict=True))

    def caption(self) -> str:
        return "Cells at the same place in their boxes differ."


class AntiKnight(_FixedGroups):
    """Cells a knight's move apart differ."""

    name = "anti-knight"
    usage = "anti-knight"

    def read(self, words: Words) -> None:
        # The four moves upward would give the same pairs again.
        self.groups = self.geometry.pairs_apart([(1, -2), (1, 2), (2, -1), (2, 1)])

    def caption(self) -> str:
        return "Cells a knight's move apart differ."


class AntiKing(_FixedGroups):
    """Cells a king's move apart differ."""

    name = "anti-king"
    usage = "anti-king"

    def read(self, words: Words) -> None:
        # Only the diagonal moves add anything, since the others stay in a row or a column.
        self.groups = self.geometry.pairs_apart([(1, -1), (1, 1)])

    def caption(self) -> str:
        return "Cells a king's move apart differ."


class Different(Rule):
    """The digits of the cells differ."""

    name = "different"
    usage = "different CELLS"
    house_name = "the extra region"
    least_cells = 1
    order = Order.FREE

    def holds(self, digits: Sequence[int]) -> bool:
        return are_different(digits)

    def primitives(self) -> Iterable[Primitive]:
        yield self.all_different(self.cells)

    def caption(self) -> str:
        return "The digits in a cage with no number differ."

    def marks(self) -> Iterable[Mark]:
        yield Outline(self.cells)
