"""Boards and results for people at a terminal. The text is ASCII, so that any console can show it."""

import io
import os
from collections.abc import Mapping, Sequence

from cpmodel.game.board import Board, board_of
from cpmodel.game.geometry import SYMBOLS
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result, Status
from cpmodel.writing.frames import framed
from cpmodel.writing.shading import INK, shades


def wants_colour(is_terminal: bool) -> bool:
    """Return whether to use colour, which needs an output that `is_terminal` and a user who allows it."""
    if not is_terminal or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    from rich.console import detect_legacy_windows

    # The old console of Windows would show the colour codes themselves.
    return not detect_legacy_windows()


def result_text(heading: str, result: Result, colour: bool) -> str:
    """Return the `heading` and a summary of the `result`, above its grid, with shaded cells if `colour`."""
    picture = board_picture(result.board, result.grid, result.objective if colour else None)
    return f"{heading}: {result_summary(result)}\n{picture}"


def result_summary(result: Result) -> str:
    """Describe a `result` in one line, such as "score 2855, bound 2855 (optimal)"."""
    # With a rank, `restricted` means a score below the best. Without one, that the caller added constraints.
    condition = " under added constraints" if result.restricted and not result.rank else ""
    if result.status is Status.INFEASIBLE:
        return f"no completion{condition} (infeasible)"
    if result.status is Status.UNKNOWN:
        bound = "" if result.bound is None else f", bound {result.bound}"
        return f"no grid found in time{condition}{bound} (unknown)"
    is_proved = result.status is Status.OPTIMAL
    if result.restricted and result.rank:
        doubt = "" if is_proved else ", not proved next best"
        return f"score {result.score} (runner-up at rank {result.rank}{doubt})"
    proof = "optimal" if is_proved else "feasible, not proved best"
    noun = "lowest score" if result.objective.minimize else "score"
    return f"{noun} {result.score}, bound {result.bound}{condition} ({proof})"


def board_picture(
    board: Board,
    grid: Board | None = None,
    shading: Objective | None = None,
    marked: Mapping[int, int] | None = None,
    *,
    marked_in_red: bool = False,
    labelled: bool = False,
) -> str:
    """Draw a board, and list its rules below it.

    Args:
        board: The board, whose clues stand in brackets.
        grid: The digits to show in the board's blanks. It may have blanks itself.
        shading: The objective whose weights colour the cells. By default there is no colour.
        marked: The digits to show in parentheses, by their cells.
        marked_in_red: Whether those get the terminal's codes for red.
        labelled: Whether the rows and the columns have their names beside them.
    """
    marked = marked or {}
    digit_width = len(str(board.size))
    cell_texts = []
    for cell, (clue, digit) in enumerate(zip(board.cells, (grid or board).cells, strict=True)):
        if cell in marked:
            text = f"({marked[cell]:>{digit_width}})"
            cell_texts.append(_in_red(text) if marked_in_red else text)
        elif clue:
            cell_texts.append(f"[{clue:>{digit_width}}]")
        else:
            cell_texts.append(f" {digit or '.':>{digit_width}} ")
    if shading:
        cell_texts = _coloured(cell_texts, board, shading)
    return _with_borders_and_rules(cell_texts, digit_width + len("[]"), board, labelled)


def _in_red(text: str) -> str:
    from rich.style import Style

    return Style(color="red", bold=True).render(text)


def _coloured(cell_texts: list[str], board: Board, objective: Objective) -> list[str]:
    """Wrap each cell's text in the terminal's codes for its shade, and for bold type if it is a clue."""
    from rich.console import Console
    from rich.text import Text

    console = Console(file=io.StringIO(), force_terminal=True, color_system="256", width=80)
    with console.capture() as captured:
        for text, clue, shade in zip(cell_texts, board.cells, shades(objective), strict=True):
            emphasis = "bold" if clue else ""
            console.print(Text(text, style=f"{emphasis} {INK} on {shade}"))
    return captured.get().splitlines()


def pencil_picture(
    board: Board, pencil_marks: Sequence[Mapping[int, bool]], *, labelled: bool = False
) -> str:
    """Draw a `board` with the candidates of its blanks, and list its rules below it.

    For each cell, `pencil_marks` maps each candidate to whether it is highlighted. If the picture is
    `labelled`, the rows and the columns have their names beside them.
    """
    cell_texts = [
        f"[{SYMBOLS[clue - 1]}]" if clue else _candidates_text(candidates)
        for clue, candidates in zip(board.cells, pencil_marks, strict=True)
    ]
    cell_width = max(map(len, cell_texts)) + 1
    padded_texts = [text.ljust(cell_width) for text in cell_texts]
    return _with_borders_and_rules(padded_texts, cell_width, board, labelled)


def _candidates_text(candidates: Mapping[int, bool]) -> str:
    """Return a character for each candidate, with the highlighted ones first, as in "(27)49"."""
    highlighted = "".join(SYMBOLS[digit - 1] for digit in candidates if candidates[digit])
    others = "".join(SYMBOLS[digit - 1] for digit in candidates if not candidates[digit])
    return f"({highlighted}){others}" if highlighted else others


def counts_picture(board: Board, counts: Sequence[Sequence[int]]) -> str:
    """Draw a `board` with the digits that are forced, and below it a line for each cell that has a choice.

    `counts[cell][digit - 1]` is the number of completions that have that digit in that cell.
    """
    forced = bytearray(board.geometry.area)
    lines = []
    for cell, cell_counts in enumerate(counts):
        candidates = [digit for digit, count in enumerate(cell_counts, 1) if count]
        if len(candidates) == 1:
            forced[cell] = candidates[0]
        elif candidates:
            choices = "  ".join(f"{digit}: {cell_counts[digit - 1]}" for digit in candidates)
            lines.append(f"  {board.geometry.cell_name(cell)}  {choices}")
    picture = board_picture(board, board_of(board.ruleset, bytes(forced)))
    return "\n".join([picture, *lines])


def _with_borders_and_rules(cell_texts: list[str], cell_width: int, board: Board, labelled: bool) -> str:
    rule_lines = [f"  {rule}" for rule in board.rules]
    return "\n".join([*framed(cell_texts, cell_width, board.ruleset.layout, labelled), *rule_lines])
