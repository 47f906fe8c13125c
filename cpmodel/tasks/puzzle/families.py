"""The families of rules that `variant=` can draw, and the drawing of their rules on a grid.

To add a family, give `FAMILIES` its shape, and a function that words a rule which some digits keep.
"""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from cpmodel.game.board import Board
from cpmodel.game.geometry import Geometry
from cpmodel.tasks.puzzle.figures import Cage, Cells, Domino, Line, RunFromEdge, Shape, Sheet, Wording


class Family(NamedTuple):
    """What `puzzle` must know to draw the rules of a variant.

    Attributes:
        shape: What the cells of a rule form.
        wording: It takes the digits of such cells and the board's size. It returns the words that stand
            before the cells in a rule that those digits keep, or None if they keep none.
        is_kept_whole: Whether its puzzles show all their rules by custom, needed or not. A mixture doesn't.
        can_be_easy: Whether an easy technique can make use of its rules.
    """

    shape: Shape
    wording: Wording
    is_kept_whole: bool = False
    can_be_easy: bool = True


def _rises(digits: list[int], size: int) -> bool:
    return all(low < high for low, high in pairwise(digits))


def _thermo(digits: list[int], size: int) -> str | None:
    return "thermo" if _rises(digits, size) else None


def _is_within_circle(digits: list[int], size: int) -> bool:
    return sum(digits[1:]) <= digits[0]


def _arrow(digits: list[int], size: int) -> str | None:
    return "arrow" if sum(digits[1:]) == digits[0] else None


def _whisper_gap(size: int) -> int:
    """Return half the size, rounded up, which is the 5 of a German whisper."""
    return (size + 1) // 2


def _has_wide_gaps(digits: list[int], size: int) -> bool:
    return all(abs(first - second) >= _whisper_gap(size) for first, second in pairwise(digits))


def _whisper(digits: list[int], size: int) -> str | None:
    return f"whisper {_whisper_gap(size)}" if _has_wide_gaps(digits, size) else None


_LONGEST_RENBAN = 5


def _are_distinct_and_close(digits: list[int], size: int) -> bool:
    return len(set(digits)) == len(digits) and max(digits) - min(digits) < _LONGEST_RENBAN


def _renban(digits: list[int], size: int) -> str | None:
    return "renban" if sorted(digits) == list(range(min(digits), max(digits) + 1)) else None


def _kropki(digits: list[int], size: int) -> str | None:
    low, high = sorted(digits)
    if high == 2 * low:
        return "black-dot"
    return "white-dot" if high == low + 1 else None


def _xv(digits: list[int], size: int) -> str | None:
    return f"sum {sum(digits)}" if sum(digits) in (5, 10) else None


def _sandwich(digits: list[int], size: int) -> str | None:
    first_crust, last_crust = sorted([digits.index(1), digits.index(size)])
    return f"sandwich {sum(digits[first_crust + 1 : last_crust])}"


def _cage(digits: list[int], size: int) -> str | None:
    return f"cage {sum(digits)}" if len(set(digits)) == len(digits) else None


FAMILIES = {
    # These cages are for mixtures. A plain killer gets those of `killer.py`, which cover the board.
    "killer": Family(Cage(), _cage),
    "thermo": Family(Line(shortest=3, longest=7, may_begin=_rises), _thermo),
    "arrow": Family(Line(shortest=3, longest=5, may_begin=_is_within_circle), _arrow),
    "whisper": Family(Line(shortest=3, longest=8, may_begin=_has_wide_gaps), _whisper),
    "renban": Family(Line(shortest=3, longest=_LONGEST_RENBAN, may_begin=_are_distinct_and_close), _renban),
    "kropki": Family(Domino(), _kropki),
    "xv": Family(Domino(), _xv),
    # The last open cell of a sandwich is that of a house too, so its number adds nothing to an easy step.
    "sandwich": Family(RunFromEdge(), _sandwich, is_kept_whole=True, can_be_easy=False),
}


def draw_rules(grid: Board, names: Sequence[str], random: Random) -> list[list[str]]:
    """Draw as many rules as fit, which the grid all keeps. Return those of each of the named families.

    The families take turns, so that each gets its share of the room.
    """
    sheet = Sheet(grid, random)
    _cover_given_rules(sheet)
    rules_of: dict[str, list[str]] = {name: [] for name in names}
    figures_to_come = {name: FAMILIES[name].shape.figures(sheet, FAMILIES[name].wording) for name in names}
    while figures_to_come:
        for name, figures in list(figures_to_come.items()):
            cells = next(figures, None)
            if cells is None:
                del figures_to_come[name]
                continue
            family = FAMILIES[name]
            sheet.covered |= family.shape.spots(cells, grid.geometry)
            words = family.wording(sheet.digits(cells), grid.size)
            rules_of[name].append(f"{words} {_spelling(cells, family.shape, grid.geometry)}")
    return [sorted(rules) for rules in rules_of.values()]


def _cover_given_rules(sheet: Sheet) -> None:
    """Keep the new figures clear of the rules that the grid has already."""
    from cpmodel.game.rules.outside import OutsideRule  # A classic puzzle loads no family of rules.

    geometry = sheet.geometry
    for rule in sheet.grid.ruleset.rules:
        if isinstance(rule, OutsideRule) and rule.step_off_board():
            sheet.covered |= RunFromEdge.spots(rule.cells, geometry)
        else:
            sheet.covered |= Line.spots(rule.cells, geometry) | Cage.spots(rule.cells, geometry)


def _spelling(cells: Cells, shape: Shape, geometry: Geometry) -> str:
    if isinstance(shape, RunFromEdge):
        return f"{geometry.cell_name(cells[0])}-{geometry.cell_name(cells[-1])}"
    return " ".join(map(geometry.cell_name, cells))
