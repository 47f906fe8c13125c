"""Ways in which people draw boards. Each writer turns rows of cell texts into the text of one board."""

from collections.abc import Callable
from typing import NamedTuple

from tests.samples import BOXES

SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"
ANY_BLANK = ["0", ".", "_", "*", "?", "x", "X", "-"]
# Unicode has a full-width twin of each printable ASCII character at a fixed distance, and a wide space.
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {ord(" "): 0x3000}


def cell_texts(board, blank, *, as_symbols=False):
    """Spell each cell. With `as_symbols`, a digit above 9 is a letter."""

    def spell(digit):
        if not digit:
            return blank
        return SYMBOLS[digit] if as_symbols else str(digit)

    return [[spell(digit) for digit in row] for row in board]


def joined(separator, end=""):
    return lambda rows: "".join(separator.join(row) + end + "\n" for row in rows)


def one_line(separator):
    return lambda rows: separator.join(cell for row in rows for cell in row) + "\n"


def _row_in_boxes(row, size, between_cells, between_boxes):
    _, width = BOXES[size]
    boxes = [row[start : start + width] for start in range(0, len(row), width)]
    return between_boxes.join(between_cells.join(box) for box in boxes)


def groups(rows):
    return "".join(_row_in_boxes(row, len(rows), "", " ") + "\n" for row in rows)


def framed(bar, draw_border, space=" ", has_outer_frame=True):
    """Make a writer with bars between boxes. `draw_border` is given the width within the outer frame."""

    def write(rows):
        size = len(rows)
        box_height, _ = BOXES[size]
        between_boxes = space + bar + space
        border = draw_border(len(_row_in_boxes(["0"] * size, size, space, between_boxes)))
        lines = []
        for number, row in enumerate(rows):
            if number > 0 and number % box_height == 0:
                lines.append(border)
            cells = _row_in_boxes(row, size, space, between_boxes)
            lines.append(bar + space + cells + space + bar if has_outer_frame else cells)
        if has_outer_frame:
            lines = [border, *lines, border]
        return "\n".join(lines) + "\n"

    return write


def lists(before, between, after):
    return lambda rows: before + between.join(f"[{', '.join(row)}]" for row in rows) + after + "\n"


def table_row(rows):
    return f"17,{one_line('')(rows).strip()},easy\n"


def full_width(rows):
    return joined(" ")(rows).translate(FULL_WIDTH)


class Dialect(NamedTuple):
    """A writer, the blanks that it may use, and whether every digit must be one character."""

    write: Callable
    blanks: list[str]
    needs_symbols: bool = False

    def cell_texts(self, board, blank):
        return cell_texts(board, blank, as_symbols=self.needs_symbols)

    def text_of(self, board, blank):
        return self.write(self.cell_texts(board, blank))


DIALECTS = {
    "spaces": Dialect(joined(" "), [*ANY_BLANK, "-1"]),
    "trailing spaces": Dialect(joined("  ", " "), ANY_BLANK),
    "tabs": Dialect(joined("\t"), [*ANY_BLANK, ""]),
    "commas": Dialect(joined(","), [*ANY_BLANK, "", "-1"]),
    "trailing commas": Dialect(joined(",", ","), ["0", "."]),
    "semicolons": Dialect(joined("; "), [*ANY_BLANK, ""]),
    "blank lines": Dialect(joined(" ", "\n"), ANY_BLANK),
    "comments": Dialect(joined(" ", "  # 1 2 3"), ANY_BLANK),
    "full width": Dialect(full_width, ["0", "."]),
    "compact": Dialect(joined(""), ANY_BLANK, needs_symbols=True),
    "groups": Dialect(groups, ["0", ".", "x"], needs_symbols=True),
    "one line": Dialect(one_line(""), ANY_BLANK, needs_symbols=True),
    "one line, commas": Dialect(one_line(","), ["0", "."]),
    "one line, spaces": Dialect(one_line(" "), ["0", "."]),
    "ascii frame": Dialect(framed("|", lambda width: "+" + "-" * (width + 2) + "+"), ANY_BLANK),
    "box drawing": Dialect(framed("│", lambda width: "├" + "─" * (width + 2) + "┤"), ["0", "."]),
    "simple sudoku": Dialect(
        framed("|", lambda width: "-" * width, space="", has_outer_frame=False),
        [".", "X"],
        needs_symbols=True,
    ),
    "json": Dialect(lists("[", ", ", "]"), ["0", "-1"]),
    "python": Dialect(lists("board = [\n    ", ",\n    ", ",\n]"), ["0"]),
    "table": Dialect(table_row, ["0", "."], needs_symbols=True),
}
