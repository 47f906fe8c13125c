"""The classic contest method: fill the rows with the fewest blanks first, and score every completion."""

from collections.abc import Sequence

from baseline.constraints import Constraints
from baseline.incumbent import Incumbent
from baseline.objective import Objective


def search(constraints: Constraints, board: Sequence[int], objective: Objective, best: Incumbent) -> None:
    """Find a completion of the board with the greatest gain under this objective, and leave it in `best`.

    Only the rows, the columns, the boxes and the forbidden choices prune the search. The other rules are
    tested on full grids.
    """
    size = constraints.size
    values = [objective.values_of(cell) for cell in range(size * size)]
    if any(clue and clue not in values[cell] for cell, clue in enumerate(board)):
        return
    # On a board with no boxes the rows stand in for them, which adds no constraint.
    boxes = constraints.regions or constraints.rows
    box_of = {cell: box for box, cells in enumerate(boxes) for cell in cells}

    # `row_has[row][digit]` says whether the digit stands in that row, and likewise for the others.
    row_has = [[False] * (size + 1) for _ in range(size)]
    column_has = [[False] * (size + 1) for _ in range(size)]
    box_has = [[False] * (size + 1) for _ in range(size)]
    houses_of = [
        (row_has[cell // size], column_has[cell % size], box_has[box_of[cell]]) for cell in range(size * size)
    ]
    for clue, (in_row, in_column, in_box) in zip(board, houses_of, strict=True):
        if clue:
            if in_row[clue] or in_column[clue] or in_box[clue]:
                return
            in_row[clue] = in_column[clue] = in_box[clue] = True

    blanks_by_row = [[cell for cell in row if not board[cell]] for row in constraints.rows]
    blanks = [cell for row_blanks in sorted(blanks_by_row, key=len) for cell in row_blanks]
    grid = list(board)

    def fill(filled_count: int, gain: int) -> None:
        """Try every way to fill the remaining blanks. `gain` counts the clues and the filled blanks."""
        best.enter_node()
        if filled_count == len(blanks):
            if best.is_beaten_by(gain) and constraints.completes(board, grid):
                best.offer(gain, grid)
            return
        cell = blanks[filled_count]
        in_row, in_column, in_box = houses_of[cell]
        cell_values = values[cell]
        for digit in cell_values:
            if not (in_row[digit] or in_column[digit] or in_box[digit]):
                in_row[digit] = in_column[digit] = in_box[digit] = True
                grid[cell] = digit
                fill(filled_count + 1, gain + cell_values[digit])
                in_row[digit] = in_column[digit] = in_box[digit] = False

    fill(0, sum(values[cell][clue] for cell, clue in enumerate(board) if clue))
