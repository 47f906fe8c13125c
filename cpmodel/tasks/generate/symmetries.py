"""The symmetries that keep a board's clues and rules: reordering rows, and relabelling digits.

A grid's *family* is all the grids that these symmetries make of it. Exactly one member, the *base*, meets the
constraints of `add_symmetry_breaking`. The section "Generation" of docs/model.md has the argument.
"""

from math import factorial, prod

from cpmodel.engine.model import Model
from cpmodel.game.board import Board, board_of
from cpmodel.tasks.generate.arithmetic import numbered_permutation


class Symmetries:
    """The row orders and relabellings that turn one completion of a board into another, each with a number.

    Rows are counted from 0, and a *band* is a row of boxes.

    Attributes:
        geometry: That of the board.
        free_digits: The digits that may be relabelled, in ascending order. They are those that no clue names,
            or none if a rule tells digits apart.
        movable_rows: For each band, the rows that may change places within it. The first row never moves, nor
            does one that holds a clue.
        movable_bands: The rows of each band that may move as a whole, since all its rows are movable.
        row_order_count: The number of ways to reorder the rows.
        relabelling_count: The number of ways to relabel the digits.
        family_size: The number of grids that one base gives, itself included.
        base_clues: A board whose clues every base has. If breaking the symmetry decides the whole first row,
            it has that row besides the given clues.
    """

    def __init__(self, board: Board) -> None:
        self.geometry = board.geometry
        self.free_digits = _free_digits(board)
        self.movable_rows: list[list[int]] = []
        self.movable_bands: list[list[int]] = []
        for band in _bands_with_row_symmetry(board):
            rows = [row for row in band if row != 0 and not any(board[row])]
            self.movable_rows.append(rows)
            if len(rows) == len(band):
                self.movable_bands.append(rows)

        orders_within_bands = prod(factorial(len(rows)) for rows in self.movable_rows)
        self.row_order_count = orders_within_bands * factorial(len(self.movable_bands))
        self.relabelling_count = factorial(len(self.free_digits))
        self.family_size = self.row_order_count * self.relabelling_count

        # If the first row has room for the free digits only, putting them in order fills it.
        self._is_first_row_known = board[0].count(0) == len(self.free_digits)
        first_row = bytes(board[0])
        if self._is_first_row_known:
            ascending = iter(self.free_digits)
            first_row = bytes(next(ascending) if clue == 0 else clue for clue in first_row)
        self.base_clues = board_of(board.ruleset, first_row + board.cells[board.size :])

    def add_symmetry_breaking(self, model: Model) -> None:
        """Constrain a model that has `base_clues`, so that only bases are left.

        In a base, the free digits ascend along the first row, and the movable rows and bands ascend by their
        first cells.
        """
        if not self._is_first_row_known:
            first_row = self.geometry.rows[0]
            column_variables = [model.new_variable(range(self.geometry.size)) for _ in self.free_digits]
            for column_variable, digit in zip(column_variables, self.free_digits, strict=True):
                model.add_element(column_variable, first_row, digit)
            model.add_increasing(column_variables)
        first_column = self.geometry.columns[0]
        for rows in self.movable_rows:
            model.add_increasing([first_column[row] for row in rows])
        model.add_increasing([first_column[band[0]] for band in self.movable_bands])

    def row_order(self, number: int) -> list[int]:
        """Return the row order with this number below `row_order_count`: for each row, the row put there."""
        # The number is read in a mixed radix, with a digit for each band, and a last one for their order.
        within_bands = list(range(self.geometry.size))
        for rows in self.movable_rows:
            number, number_for_band = divmod(number, factorial(len(rows)))
            for row, source_row in zip(rows, numbered_permutation(rows, number_for_band), strict=True):
                within_bands[row] = source_row

        order = within_bands.copy()
        source_bands = numbered_permutation(self.movable_bands, number)
        for band, source_band in zip(self.movable_bands, source_bands, strict=True):
            order[band[0] : band[-1] + 1] = within_bands[source_band[0] : source_band[-1] + 1]
        return order

    def relabelling(self, number: int) -> bytes:
        """Return the relabelling with this number below `relabelling_count`: what each free digit becomes."""
        return bytes(numbered_permutation(self.free_digits, number))


def _free_digits(board: Board) -> bytes:
    if not board.ruleset.primitives.are_digits_interchangeable:
        return b""
    return bytes(digit for digit in board.geometry.digits if digit not in board.cells)


def _bands_with_row_symmetry(board: Board) -> list[range]:
    """Return the rows of each band, or no band if moving a row might break a rule or a jigsaw's region.

    On a board with no boxes or regions, each row is a band.
    """
    layout = board.ruleset.layout
    is_jigsaw = layout.regions and not layout.box
    if board.ruleset.rules or is_jigsaw:
        return []
    height, _ = layout.box or (1, board.size)
    return [range(top, top + height) for top in range(0, board.size, height)]
