"""`Translation`: another program's puzzle, put into our clues and our lines of rules."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import combinations
from math import dist

from cpmodel.game.geometry import SYMBOLS, geometry_of
from cpmodel.game.layout import CLASSIC_SIZES, Layout, boxes_rule, checked_size, squarest_box
from cpmodel.game.ruleset import MAX_RULES

# A longer number is cut to this many characters before it is converted, so that it can't cost much time.
LONGEST_NUMBER = 9


class UnsupportedRuleError(ValueError):
    """The puzzle has a rule that none of ours can state.

    `name` is the key or the item that holds it, which the user may choose to ignore. The message uses the
    `description`, where the name alone would say too little.
    """

    def __init__(self, name: str, description: str = "") -> None:
        super().__init__(f"it has {(description or name)[:60]}, a rule that cpmodel lacks")
        self.name = name


class Translation:
    """A puzzle that a reader builds up, item by item.

    The methods state in our language what several formats have in common. They take cells by name, such as
    "r1c2" or "R1C2", and count rows and columns from 1. The rules stay text, so most faults in them come to
    light only when the board is made.

    Attributes:
        geometry: The board's cells, rows and columns.
        cell_names: The name of each cell, in lower case.
        default_boxes: The boxes that the other programs assume for this size.
        region_of_cell: The number of each cell's region, which at first is its default box.
        clues: The digit in each cell, or 0.
        rules: The lines of rules so far.
        unread: The names of drawings and prose, which may show rules that we can't read.
        credits: The title and the author, where the puzzle has them.
    """

    def __init__(self, size: int) -> None:
        self.geometry = geometry_of(checked_size(size))
        self.cell_names = [self.geometry.cell_name(cell) for cell in self.geometry.cells]
        self.default_boxes = Layout.of_boxes(self.geometry, *squarest_box(size))
        self.region_of_cell = self.default_boxes.region_numbers()
        self.clues = [0] * self.geometry.area
        self.rules: list[str] = []
        self.unread: list[str] = []
        self.credits: dict[str, str] = {}

    def index_of(self, cell: str) -> int:
        """Return the index of a `cell` in reading order, or raise ValueError if it is off the board."""
        if cell.lower() not in self.cell_names:
            raise ValueError(f"{cell[:20]} is off the {self.geometry} board")
        return self.cell_names.index(cell.lower())

    def checked_name(self, cell: str) -> str:
        """Return the name of a `cell` in lower case, so that nothing but a name gets into a formula."""
        return self.cell_names[self.index_of(cell)]

    def position_of(self, cell: str) -> tuple[int, int]:
        """Return the row and the column of a `cell`."""
        row, column = self.geometry.position(self.index_of(cell))
        return row + 1, column + 1

    def are_neighbours(self, first: str, second: str) -> bool:
        """Return whether the `first` and the `second` cell share a side."""
        return dist(self.position_of(first), self.position_of(second)) == 1

    def neighbours_among(self, cells: Sequence[str]) -> list[tuple[str, str]]:
        """Return each two of the `cells` that share a side, in the order in which they are given."""
        distinct_cells = dict.fromkeys(cells)
        return [pair for pair in combinations(distinct_cells, 2) if self.are_neighbours(*pair)]

    def ray(self, row: int, column: int, down: int, right: int) -> list[str]:
        """Return the cells from a `row` and a `column` to the edge, by steps of `down` and `right`.

        The start may lie just off the board, as an outside clue does.
        """
        size = self.geometry.size
        cells = []
        for _ in range(size + 1):
            if 1 <= row <= size and 1 <= column <= size:
                cells.append(f"r{row}c{column}")
            row += down
            column += right
        return cells

    def add_rule(self, *words: object) -> None:
        """Add the line that these `words` make, or raise ValueError if there are too many rules."""
        if len(self.rules) >= MAX_RULES:  # One item may stand for very many rules, so this can't wait.
            raise ValueError(f"there are more rules than the limit of {MAX_RULES:,}")
        self.rules.append(" ".join(map(str, words)))

    def allow_digits(self, cell: str, digits: Iterable[object]) -> None:
        """Restrict a `cell` to the `digits`. A single digit becomes a clue, unless the cell has one."""
        index = self.index_of(cell)
        texts = [str(digit) for digit in digits]
        if not texts or not self.are_digits(texts):
            raise ValueError(f"{cell} must be given digits from 1 to {self.geometry.size}")
        if len(texts) == 1 and not self.clues[index]:
            self.clues[index] = int(texts[0])
        else:
            self.add_rule("digits", _as_symbols(texts), cell)

    def add_quad(self, digits: Iterable[object], cells: Sequence[str]) -> None:
        """Add the rule that the `digits` all occur among the `cells`."""
        texts = [str(digit) for digit in digits]
        if not self.are_digits(texts):
            raise ValueError(f"a quadruple must list digits from 1 to {self.geometry.size}")
        if texts:
            self.add_rule("quad", _as_symbols(texts), *cells)

    def are_digits(self, texts: Iterable[str]) -> bool:
        """Return whether each of the `texts` is one of the board's digits, in decimal."""
        return set(texts) <= {str(digit) for digit in self.geometry.digits}

    def add_cage(self, total: object, cells: Sequence[str]) -> None:
        """Add a killer cage. If its `total` is empty or 0, the digits of its `cells` need only differ."""
        if total and total != "0":
            self.add_rule("cage", total, *cells)
        elif len(cells) > 1:
            self.add_rule("different", *cells)

    def add_line(self, rule: str, cells: Sequence[str], reach: int = 1) -> None:
        """Add a line whose `rule` relates only those of its `cells` that are at most `reach` steps apart.

        One of our rules can't name a cell twice. So a line that comes back to a cell is cut into stretches,
        which overlap by `reach` cells: the loop A B C A becomes A B C and C A.

        Raises:
            ValueError: If a cell returns within `reach` steps, so that the rule would relate it to itself.
        """
        stretches: list[list[str]] = [[]]
        for cell in map(str.lower, cells):
            stretch = stretches[-1]
            if cell in stretch:
                overlap = stretch[max(0, len(stretch) - reach) :]
                if cell in overlap:
                    raise ValueError(
                        f"its line {rule[:20]!r} comes back to {cell[:20]} so soon that the cell would be "
                        "compared with itself"
                    )
                stretches.append(overlap)
            stretches[-1].append(cell)
        self.add_rule(rule, *stretches[0])
        for stretch in stretches[1:]:
            if len(stretch) > 1:  # With no overlap, a cell may be left over.
                self.add_rule(rule, *stretch)

    def add_equal_sums(self, groups: Sequence[Sequence[str]]) -> None:
        """Add the rule that all these `groups` of cells have the same sum."""
        first_sum, *other_sums = [" + ".join(map(self.checked_name, cells)) for cells in groups]
        for other_sum in other_sums:
            self.add_rule("where", first_sum, "==", other_sum)

    def add_arrow(self, pill: Sequence[str], shaft: Sequence[str]) -> None:
        """Add an arrow whose `shaft` sums to the number in its `pill`, which may be a single cell.

        The other programs read a pill in the board's order, and allow only its first digit to be above 9.
        """
        pill = sorted(pill, key=self.index_of)
        if len(pill) == 1:
            self.add_rule("arrow", *pill, *shaft)
        else:
            self.add_rule("pill-arrow", len(pill), *pill, *shaft)
        if len(pill) > 1 and self.geometry.size > 9:
            self.add_rule("digits 123456789", *pill[1:])

    def add_row_indexer(self, cell: str) -> None:
        """Add the rule that a `cell` in row R says in which row its column has the digit R."""
        row, column = self.position_of(cell)
        self.add_rule("index", row, f"r1c{column}-r{self.geometry.size}c{column}")

    def add_column_indexer(self, cell: str) -> None:
        """Add the rule that a `cell` in column C says in which column its row has the digit C."""
        row, column = self.position_of(cell)
        self.add_rule("index", column, f"r{row}c1-r{row}c{self.geometry.size}")

    def add_outside_clue(self, rule: str, clue: str, row: int, column: int) -> None:
        """Add a `rule` such as "sandwich", whose `clue` stands outside the board and looks into it.

        Either its `row` or its `column` is 0, or is the one after the last.
        """
        inward_steps = {0: 1, self.geometry.size + 1: -1}
        down = inward_steps.get(row, 0)
        right = inward_steps.get(column, 0)
        is_beside_one_edge = (down == 0) != (right == 0)
        cells = self.ray(row, column, down, right)
        if not is_beside_one_edge or not cells:
            raise ValueError(f"its {rule} clue does not stand at the end of a row or a column")
        self.add_rule(rule, clue, f"{cells[0]}-{cells[-1]}")

    def add_default_boxes(self) -> None:
        """Give the board its default boxes, which takes a rule only if its size has no usual ones."""
        if self.geometry.size not in CLASSIC_SIZES:
            self.add_rule(boxes_rule(self.geometry.size))

    def add_regions(self, labels: Sequence[Hashable], *, are_extra: bool = False) -> None:
        """Add the regions that the cells' `labels` show, in place of the boxes unless they `are_extra`.

        The cells with one label form a region only if they are as many as a row has. The label None means
        no region.
        """
        size = self.geometry.size
        groups = Layout.of_region_names(self.geometry, labels).regions
        regions = [cells for cells in groups if len(cells) == size and labels[cells[0]] is not None]
        if are_extra:
            self.add_houses(regions)
        elif len(regions) == size:
            self.add_rule("regions", "".join(map(str, labels)))
        else:
            # Our own regions must cover the whole board.
            self.add_rule("boxes none")
            self.add_houses(regions)

    def add_houses(self, groups: Iterable[Iterable[int]]) -> None:
        """Add the rule that digits differ within each of the `groups`, which list their cells by index."""
        for cells in groups:
            self.add_rule("different", *(self.cell_names[cell] for cell in cells))


def credits_in(fields: Mapping[str, object]) -> dict[str, str]:
    """Return the title and the author among the `fields` of a record, where it has them."""
    credits = {}
    for key in ("title", "author"):
        value = fields.get(key) or fields.get(key.title())
        if isinstance(value, str) and value.strip():
            credits[key] = value.strip()
    return credits


def _as_symbols(digits: Iterable[str]) -> str:
    """Write digits as one word of a rule, in which "2" and "10" become "2A"."""
    return "".join(SYMBOLS[int(digit) - 1] for digit in digits)
