"""Boards for people. The text is ASCII, so any console shows it."""

import io
import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from cpmodel.game.board import Board, board_of
from cpmodel.game.geometry import SYMBOLS
from cpmodel.game.layout import Layout
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result, Status
from cpmodel.writing.shading import INK, shades


def wants_colour(is_terminal: bool) -> bool:
    if not is_terminal or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    from rich.console import detect_legacy_windows

    return not detect_legacy_windows()  # whose console would show the codes themselves


def _coloured(cells: list[str], board: Board, objective: Objective) -> list[str]:
    from rich.console import Console
    from rich.text import Text

    console = Console(file=io.StringIO(), force_terminal=True, color_system="256", width=80)
    with console.capture() as captured:
        for text, clue, shade in zip(cells, board.cells, shades(objective), strict=True):
            console.print(Text(text, style=f"{'bold' if clue else ''} {INK} on {shade}"))
    return captured.get().splitlines()


def board_picture(
    board: Board,
    grid: Board | None = None,
    shading: Objective | None = None,
    marked: Mapping[int, int] | None = None,
) -> str:
    """Clues stand in brackets, and `marked` digits in parentheses. The rules are listed below."""
    width = len(str(board.size))
    cells = [
        f"[{clue:>{width}}]" if clue else f" {digit or '.':>{width}} "
        for clue, digit in zip(board.cells, (grid or board).cells, strict=True)
    ]
    for cell, digit in (marked or {}).items():
        cells[cell] = f"({digit:>{width}})"
    if shading:
        cells = _coloured(cells, board, shading)
    return _with_frames_and_rules(cells, width + 2, board)


def pencil_picture(board: Board, pencil_marks: Sequence[Mapping[int, bool]]) -> str:
    """Each blank shows its digits, one character each. Those that are marked stand first, in parentheses."""

    def symbols(digits: Mapping[int, bool]) -> str:
        marked = "".join(SYMBOLS[digit - 1] for digit in digits if digits[digit])
        others = "".join(SYMBOLS[digit - 1] for digit in digits if not digits[digit])
        return f"({marked}){others}" if marked else others

    cells = [
        f"[{SYMBOLS[clue - 1]}]" if clue else symbols(digits)
        for clue, digits in zip(board.cells, pencil_marks, strict=True)
    ]
    width = max(map(len, cells)) + 1
    return _with_frames_and_rules([cell.ljust(width) for cell in cells], width, board)


def counts_picture(board: Board, counts: Sequence[Sequence[int]]) -> str:
    """A line for each blank that has a choice, below the board with the digits that are forced."""
    possible = [{digit: count for digit, count in enumerate(own, 1) if count} for own in counts]
    forced = board_of(board.ruleset, bytes(min(own) if len(own) == 1 else 0 for own in possible))
    lines = [
        f"  {board.geometry.cell_name(cell)}  "
        + "  ".join(f"{digit}: {count}" for digit, count in own.items())
        for cell, own in enumerate(possible)
        if len(own) > 1
    ]
    return "\n".join([board_picture(board, forced), *lines])


def _with_frames_and_rules(cells: list[str], width: int, board: Board) -> str:
    return "\n".join([*_framed(cells, width, board.ruleset.layout), *(f"  {rule}" for rule in board.rules)])


def _framed(cells: list[str], width: int, layout: Layout) -> Iterator[str]:
    """Borders part the regions. A line between rows or columns takes room only if some of it is a border."""
    size = layout.geometry.size
    numbers = layout.region_numbers()

    def region(row: int, column: int) -> int:
        return numbers[row * size + column] if 0 <= row < size and 0 <= column < size else -1

    ends = range(size + 1)
    left = {
        (row, column) for row in ends for column in ends if region(row, column) != region(row, column - 1)
    }
    above = {
        (row, column) for row in ends for column in ends if region(row, column) != region(row - 1, column)
    }
    parted_rows, parted_columns = {row for row, _ in above}, {column for _, column in left}

    def corner(row: int, column: int) -> str:
        is_across = not above.isdisjoint([(row, column), (row, column - 1)])
        is_down = not left.isdisjoint([(row, column), (row - 1, column)])
        if is_across:
            return "+" if is_down else "-"
        return "|" if is_down else " "

    def line(between: list[str], within: list[str]) -> str:
        pairs = enumerate(zip_longest(between, within, fillvalue=""))
        return "".join(mark + text if column in parted_columns else text for column, (mark, text) in pairs)

    for row in ends:
        if row in parted_rows:
            borders = [("-" if (row, column) in above else " ") * width for column in range(size)]
            yield line([corner(row, column) for column in ends], borders)
        if row < size:
            bars = ["|" if (row, column) in left else " " for column in ends]
            yield line(bars, cells[row * size : (row + 1) * size])


def result_summary(result: Result) -> str:
    under = " under added constraints" if result.restricted and not result.rank else ""
    if result.status is Status.INFEASIBLE:
        return f"no completion{under} (infeasible)"
    if result.status is Status.UNKNOWN:
        bound = "" if result.bound is None else f", bound {result.bound}"
        return f"no grid found in time{under}{bound} (unknown)"
    if result.restricted and result.rank:
        doubt = "" if result.status is Status.OPTIMAL else ", not proved next best"
        return f"score {result.score} (runner-up at rank {result.rank}{doubt})"
    proof = "optimal" if result.status is Status.OPTIMAL else "feasible, not proved best"
    noun = "lowest score" if result.objective.minimize else "score"
    return f"{noun} {result.score}, bound {result.bound}{under} ({proof})"


def result_text(heading: str, result: Result, colour: bool) -> str:
    picture = board_picture(result.board, result.grid, result.objective if colour else None)
    return f"{heading}: {result_summary(result)}\n{picture}"
