"""`Batch`: consecutive grids with the same rules, which are checked together as one array."""

import numpy
from numpy.typing import NDArray

from cpmodel.game.board import Board, board_of, with_rules
from cpmodel.propagation.validity import are_valid
from cpmodel.reading.blocks import Block
from cpmodel.tasks.check.causes import what_is_wrong
from cpmodel.tasks.check.verdict import Fault

# The line of a grid that came from no file. A file's lines count from 1.
NO_LINE = 0

# No grid has this digit, so none completes a puzzle that has it as a clue.
_IMPOSSIBLE_CLUE = b"\xff"


class Batch:
    """Consecutive grids, with all that each is checked against by itself.

    Attributes:
        ruleset: The rules under which they were all read.
        grids: Their digits, with a row for each grid.
        lines: The line on which each starts.
        first_number: The number of the first among all the file's grids, counted from 1.
        puzzle_count: How many of them, from the first on, have a puzzle.
    """

    def __init__(
        self, blocks: list[Block], *, first_number: int, puzzles: list[Board], first_digit: int | None
    ) -> None:
        """Join blocks that have the same rules.

        Args:
            blocks: The grids.
            first_number: The number of the first grid.
            puzzles: The puzzles that the grids must complete, in order. They may run out before the grids do.
            first_digit: The digit that each grid must have in r1c1, or None for any.
        """
        self.ruleset = blocks[0].ruleset
        self.grids = self._as_rows([block.cells for block in blocks])
        self.lines = numpy.concatenate(
            [block.line + block.step * numpy.arange(block.board_count) for block in blocks]
        )
        self.first_number = first_number
        self.puzzle_count = len(puzzles)
        self._puzzles = puzzles
        self._first_digit = first_digit

    def faulty_indices(self) -> list[int]:
        """Return the indices of the grids that break a rule, or lack the first digit or a clue."""
        is_faulty = ~are_valid(self.ruleset.primitives, self.grids)
        # A grid whose puzzle has rules is judged anew, since those may replace the layout, as a jigsaw's do.
        for index, puzzle in enumerate(self._puzzles):
            if puzzle.rules:
                grid = self.grid_at(index)
                is_faulty[index] = not grid.ruleset.is_valid(grid.cells)
        if self._first_digit is not None:
            is_faulty |= self.grids[:, 0] != self._first_digit
        if self._puzzles:
            is_faulty[: len(self._puzzles)] |= self._differ_from_clues()
        return list(numpy.flatnonzero(is_faulty).tolist())

    def fault_at(self, index: int) -> Fault:
        """Return the fault of one of the faulty grids, in words."""
        cause = what_is_wrong(self.grid_at(index), self._first_digit, self._puzzle_at(index))
        return Fault(self.first_number + index, self.line_at(index), cause)

    def line_at(self, index: int) -> int | None:
        """Return the line on which one grid starts, or None if it came from no file."""
        line = int(self.lines[index])
        return None if line == NO_LINE else line

    def grid_at(self, index: int) -> Board:
        """Return one grid. If its puzzle has rules, it gets that puzzle's layout and rules beside its own."""
        cells = self.grids[index].tobytes()
        puzzle = self._puzzle_at(index)
        if puzzle is not None and puzzle.rules and puzzle.geometry == self.ruleset.geometry:
            rules_of_grid = tuple(rule.text for rule in self.ruleset.rules)
            return with_rules(board_of(puzzle.ruleset, cells), rules_of_grid)
        return board_of(self.ruleset, cells)

    def _differ_from_clues(self) -> NDArray[numpy.bool_]:
        """Say for each grid that has a puzzle whether it differs from one of the clues, or in its size."""
        geometry = self.ruleset.geometry
        impossible = _IMPOSSIBLE_CLUE * geometry.area
        clues = self._as_rows(
            [puzzle.cells if puzzle.geometry == geometry else impossible for puzzle in self._puzzles]
        )
        differs = (clues != 0) & (clues != self.grids[: len(clues)])
        return numpy.asarray(differs.any(axis=1))

    def _puzzle_at(self, index: int) -> Board | None:
        return self._puzzles[index] if index < len(self._puzzles) else None

    def _as_rows(self, pieces: list[bytes]) -> NDArray[numpy.uint8]:
        """Return the cells of whole boards as an array, with a row for each board."""
        return numpy.frombuffer(b"".join(pieces), numpy.uint8).reshape(-1, self.ruleset.geometry.area)
