"""Boards for people. The text is ASCII, so any console shows it."""

import io
import os

from cpmodel.game.board import Board
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result, Status
from cpmodel.writing.shading import INK, shades


def wants_colour(is_terminal: bool) -> bool:
    return is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _coloured(cells: list[str], board: Board, objective: Objective) -> list[str]:
    from rich.console import Console
    from rich.text import Text

    console = Console(file=io.StringIO(), force_terminal=True, color_system="256", width=80)
    with console.capture() as captured:
        for text, clue, shade in zip(cells, board.cells, shades(objective), strict=True):
            console.print(Text(text, style=f"{'bold' if clue else ''} {INK} on {shade}"))
    return captured.get().splitlines()


def board_picture(board: Board, grid: Board | None = None, shading: Objective | None = None) -> str:
    """Clues stand in brackets, among the grid's digits or among dots."""
    geometry, width = board.geometry, len(str(board.size))
    cells = [
        f"[{clue:>{width}}]" if clue else f" {digit or '.':>{width}} "
        for clue, digit in zip(board.cells, (grid or board).cells, strict=True)
    ]
    if shading:
        cells = _coloured(cells, board, shading)
    box_height, box_width = board.ruleset.layout.box
    border = "+" + ("-" * (width + 2) * box_width + "+") * (geometry.size // box_width)
    lines = [border]
    for number, row in enumerate(geometry.rows, 1):
        starts = row[::box_width]
        lines.append("|" + "".join("".join(cells[start : start + box_width]) + "|" for start in starts))
        if number % box_height == 0:
            lines.append(border)
    return "\n".join(lines)


def result_summary(result: Result) -> str:
    if result.status is Status.INFEASIBLE:
        return "no completion (infeasible)"
    if result.status is Status.UNKNOWN:
        return "no grid found in time" + f", bound {result.bound}" * (result.bound is not None) + " (unknown)"
    proof = "optimal" if result.status is Status.OPTIMAL else "feasible, not proved best"
    noun = "lowest score" if result.objective.minimize else "score"
    return f"{noun} {result.score}, bound {result.bound} ({proof})"


def result_text(heading: str, result: Result, colour: bool) -> str:
    picture = board_picture(result.board, result.grid, result.objective if colour else None)
    return f"{heading}: {result_summary(result)}\n{picture}"
