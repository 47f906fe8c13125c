"""Ways in which people write boards. Each turns rows of cell texts into the text of one board."""

from tests.samples import BOXES

SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"


def joined(separator, end=""):
    return lambda rows: "".join(separator.join(row) + end + "\n" for row in rows)


def one_line(separator):
    return lambda rows: separator.join(cell for row in rows for cell in row) + "\n"


def _boxed(row, size, inside, between):
    width = BOXES[size][1]
    return between.join(inside.join(row[start : start + width]) for start in range(0, len(row), width))


def groups(rows):
    return "".join(_boxed(row, len(rows), "", " ") + "\n" for row in rows)


def framed(bar, border, inside=" ", outer=True):
    def write(rows):
        size, text = len(rows), []
        line = border(len(_boxed(["0"] * size, size, inside, f"{inside}|{inside}")))
        for number, row in enumerate(rows):
            if number % BOXES[size][0] == 0 and (number or outer):
                text.append(line)
            cells = _boxed(row, size, inside, f"{inside}{bar}{inside}")
            text.append(f"{bar}{inside}{cells}{inside}{bar}" if outer else cells)
        return "\n".join([*text, line] if outer else text) + "\n"

    return write


def lists(before, between, after):
    return lambda rows: before + between.join(f"[{', '.join(row)}]" for row in rows) + after + "\n"


def table_row(rows):
    return f"17,{one_line('')(rows).strip()},easy\n"


def full_width(rows):
    return joined(" ")(rows).translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {32: 0x3000})


ANY_BLANK = ["0", ".", "_", "*", "x", "X", "-"]
# name: (writer, the blanks that it may use, whether a digit must be one character)
DIALECTS = {
    "spaces": (joined(" "), [*ANY_BLANK, "-1"], False),
    "trailing spaces": (joined("  ", " "), ANY_BLANK, False),
    "tabs": (joined("\t"), [*ANY_BLANK, ""], False),
    "commas": (joined(","), [*ANY_BLANK, "", "-1"], False),
    "trailing commas": (joined(",", ","), ["0", "."], False),
    "semicolons": (joined("; "), [*ANY_BLANK, ""], False),
    "blank lines": (joined(" ", "\n"), ANY_BLANK, False),
    "comments": (joined(" ", "  # 1 2 3"), ANY_BLANK, False),
    "full width": (full_width, ["0", "."], False),
    "compact": (joined(""), ANY_BLANK, True),
    "groups": (groups, ["0", ".", "x"], True),
    "one line": (one_line(""), ANY_BLANK, True),
    "one line, commas": (one_line(","), ["0", "."], False),
    "one line, spaces": (one_line(" "), ["0", "."], False),
    "ascii frame": (framed("|", lambda width: "+" + "-" * (width + 2) + "+"), ANY_BLANK, False),
    "box drawing": (framed("│", lambda width: "├" + "─" * (width + 2) + "┤"), ["0", "."], False),
    "simple sudoku": (framed("|", lambda width: "-" * width, inside="", outer=False), [".", "X"], True),
    "json": (lists("[", ", ", "]"), ["0", "-1"], False),
    "python": (lists("board = [\n    ", ",\n    ", ",\n]"), ["0"], False),
    "table": (table_row, ["0", "."], True),
}


def cell_texts(board, blank, as_symbols):
    return [
        [(SYMBOLS[digit] if as_symbols else str(digit)) if digit else blank for digit in row] for row in board
    ]
