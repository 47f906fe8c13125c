"""Writers of tables and structured files. Each takes the lines of some 9×9 boards and of their solutions."""

import csv
import io
import json
from xml.sax.saxutils import quoteattr

CELLS_SORTED_AS_TEXT = sorted(range(81), key=str)


def table(header, row, delimiter=",", **csv_options):
    """Make a writer of CSV. `row` gives the fields for a board's number, the board and its solution."""

    def write(boards, solutions):
        text = io.StringIO()
        writer = csv.writer(text, delimiter=delimiter, **csv_options)
        if header:
            writer.writerow(header)
        for number, (board, solution) in enumerate(zip(boards, solutions, strict=True), 1):
            writer.writerow(row(number, board, solution))
        return text.getvalue()

    return write


def records(dump, board_key="puzzle", solution_key="solution"):
    """Make a writer of objects, which have the solution before the board."""

    def write(boards, solutions):
        pairs = enumerate(zip(boards, solutions, strict=True))
        return dump([{"id": number, solution_key: grid, board_key: board} for number, (board, grid) in pairs])

    return write


def json_lines(values):
    return "".join(json.dumps(value) + "\n" for value in values)


def rows_of(line):
    """Split a board's line into lists of nine. A character that is no digit stays as it is."""
    cells = [int(cell) if cell.isdigit() else cell for cell in line]
    return [cells[start : start + 9] for start in range(0, len(cells), 9)]


def drawn(line, separator=" "):
    return "".join(separator.join(line[start : start + 9]) + "\n" for start in range(0, 81, 9))


def opensudoku(boards, _solutions):
    games = "".join(f"<game data={quoteattr(board)}/>\n" for board in boards)
    return f"<opensudoku>\n{games}</opensudoku>"


def _cells_sorted_as_text(_number, board, _solution):
    if len(board) == 81:
        return [board[cell] for cell in CELLS_SORTED_AS_TEXT]
    return list(board) or ["-"]  # With no field at all, it would be an empty line and no row.


STRUCTURES = {
    "csv": table(["id", "puzzle", "solution"], lambda number, board, grid: [number, board, grid]),
    "solution first": table(["Solution", "Quiz"], lambda number, board, grid: [grid, board], ";"),
    "awkward names": table(
        ["name", "Board", "note"], lambda number, board, grid: [f'#{number}, "x"', board, "two\nlines"]
    ),
    "all quoted": table(
        ["id", "sudoku"], lambda number, board, grid: [number, board], "\t", quoting=csv.QUOTE_ALL
    ),
    "one column": table(["puzzle"], lambda number, board, grid: [board]),
    "other names": table(["", "p", "s"], lambda number, board, grid: [number, board, grid]),
    "no header": table(None, lambda number, board, grid: [number, board, grid, "easy"]),
    "only a solution beside": table(None, lambda number, board, grid: [board, grid]),
    "a column a cell": table(
        ["id", *(f"c{cell}" for cell in range(81))], lambda number, board, grid: [number, *board]
    ),
    "cells sorted as text": table([f"c{cell}" for cell in CELLS_SORTED_AS_TEXT], _cells_sorted_as_text),
    "bars": table(["id", "puzzle"], lambda number, board, grid: [number, board], "|"),
    "records": records(json.dumps),
    "indented records": records(lambda values: json.dumps({"data": {"items": values}}, indent=1)),
    "json lines": records(json_lines, "board"),
    "other keys": records(json.dumps, "p", "s"),
    "python records": records(repr),
    "a list of strings": lambda boards, _: json.dumps(boards, indent=1),
    "a list of lists": lambda boards, _: json.dumps(list(map(rows_of, boards))),
    "columns of pandas": lambda boards, solutions: json.dumps(
        {"solution": dict(enumerate(solutions)), "puzzle": dict(enumerate(boards))}
    ),
    "opensudoku": opensudoku,
}
