"""The classic contest method, kept plain: the rows with fewest blanks first, and every completion scored."""

from collections.abc import Sequence

from baseline.incumbent import Incumbent
from baseline.rules import houses, places, score, size_of


def search(board: Sequence[int], weights: Sequence[int], best: Incumbent) -> None:
    size = size_of(board)
    grid = list(board)
    in_row, in_column, in_box = ([[False] * (size + 1) for _ in range(size)] for _ in range(3))
    for cell, digit in enumerate(board):
        row, column, box = places(size, cell)
        if digit and (in_row[row][digit] or in_column[column][digit] or in_box[box][digit]):
            return
        in_row[row][digit] = in_column[column][digit] = in_box[box][digit] = True

    rows = sorted(houses(size)[:size], key=lambda row: sum(not board[cell] for cell in row))
    blanks = [(cell, *places(size, cell)) for row in rows for cell in row if not board[cell]]

    def fill(done: int, total: int) -> None:
        best.check_clock()
        if done == len(blanks):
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
