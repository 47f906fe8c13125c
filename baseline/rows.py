"""The classic contest method, kept plain: the rows with fewest blanks first, and every completion scored."""

from collections.abc import Sequence

from baseline.incumbent import Incumbent
from baseline.rules import Rules, score


def search(rules: Rules, board: Sequence[int], weights: Sequence[int], best: Incumbent) -> None:
    """Rules other than the layout are tested only on a full grid."""
    size = rules.size
    grid = list(board)
    box_of = {cell: box for box, cells in enumerate(rules.regions or rules.houses[:size]) for cell in cells}
    places = [(*divmod(cell, size), box_of[cell]) for cell in range(size * size)]
    in_row, in_column, in_box = ([[False] * (size + 1) for _ in range(size)] for _ in range(3))
    for digit, (row, column, box) in zip(board, places, strict=True):
        if digit and (in_row[row][digit] or in_column[column][digit] or in_box[box][digit]):
            return
        in_row[row][digit] = in_column[column][digit] = in_box[box][digit] = True

    rows = sorted(rules.houses[:size], key=lambda row: sum(not board[cell] for cell in row))
    blanks = [(cell, *places[cell]) for row in rows for cell in row if not board[cell]]

    def fill(done: int, total: int) -> None:
        best.check_clock()
        if done == len(blanks):
            if (best.gain is None or total > best.gain) and rules.completes(board, grid):
                best.offer(total, grid)
            return
        cell, row, column, box = blanks[done]
        for digit in range(1, size + 1):
            if not (in_row[row][digit] or in_column[column][digit] or in_box[box][digit]):
                in_row[row][digit] = in_column[column][digit] = in_box[box][digit] = True
                grid[cell] = digit
                fill(done + 1, total + weights[cell] * digit)
                in_row[row][digit] = in_column[column][digit] = in_box[box][digit] = False

    fill(0, score(weights, board))
