"""A picture of the target. It brings its own background, so it reads alike on light and dark pages."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from math import isqrt
from xml.sax.saxutils import escape

from cpmodel.game.board import Board
from cpmodel.game.objective import Objective
from cpmodel.game.rules.marks import Label, Mark
from cpmodel.writing.shading import INK, shades
from cpmodel.writing.svg_marks import UNIT, border, lower_marks, square, text, upper_marks

_PAPER, _FILLED = "#fffdf7", "#173f8f"
_MARGIN = 16
_LEAST_WIDTH = 300  # that a caption needs
_LARGE, _SMALL = 15, 12  # the sizes of type


def _plain(words: str) -> str:
    """XML can't hold a control character at all, not even escaped."""
    return escape("".join(character if character.isprintable() else "\ufffd" for character in words))


def _wrapped(words: str | None, width: int, size: int) -> list[tuple[str, int]]:
    letter_width = size * (0.6 if (words or "").isascii() else 1)
    lines = textwrap.wrap(words or "", int(width / letter_width), max_lines=3, placeholder="...")
    return [(line, size) for line in lines]


def rule_captions(board: Board) -> list[str]:
    no_boxes = [] if board.ruleset.layout.regions else ["There are no boxes."]
    return no_boxes + list(dict.fromkeys(rule.caption() for rule in board.ruleset.rules))


def picture(
    board: Board,
    objective: Objective,
    grid: Board | None = None,
    title: str | None = None,
    caption: str | None = None,
    pencil_marks: Sequence[Mapping[int, bool]] = (),
) -> str:
    marks = [mark for rule in board.ruleset.rules for mark in rule.marks()]
    cell_width = max(
        48 if marks or pencil_marks else 40 if board.size <= 12 else 32, _LEAST_WIDTH // board.size
    )
    points = [at for mark in marks if isinstance(mark, Label) for at in mark.centre]
    rim = 0 if all(0 < at < board.size for at in points) else round(0.8 * cell_width)  # for labels outside
    side = cell_width * board.size + 2 * rim
    below = _wrapped(caption, side, _LARGE)
    below += [line for sentence in rule_captions(board) for line in _wrapped(sentence, side, _SMALL)]
    width, y = side + 2 * _MARGIN, _MARGIN
    parts = []
    for line, size in [*_wrapped(title, side, _LARGE), ("", 0), *below]:
        if size:
            y += size + 7
            parts.append(
                f'<text x="{width // 2}" y="{y - 5}" font-size="{size}" fill="{INK}">{_plain(line)}</text>'
            )
        else:  # the board's place
            parts.append(f'<g transform="translate({_MARGIN + rim} {y + rim}) scale({cell_width / UNIT:g})">')
            parts += [
                *_cells(board, shades(objective), marks),
                *_digits(board, grid or board),
                *_pencil_marks(board, pencil_marks),
                "</g>",
            ]
            y += side + 6 * bool(below)
    height = y + _MARGIN - 6 * bool(below)
    head = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" text-anchor="middle">',
        f"<title>{_plain(title or f'A {board.geometry} Target Sudoku')}</title>",
        f'<rect width="{width}" height="{height}" rx="10" fill="{_PAPER}"/>',
    ]
    return "\n".join([*head, *parts, "</svg>\n"])


def _cells(board: Board, colours: list[str], marks: list[Mark]) -> Iterator[str]:
    geometry = board.geometry
    yield from (square(geometry, cell, f'fill="{colour}"') for cell, colour in enumerate(colours))
    yield from lower_marks(marks, geometry)
    for cells in geometry.rows + geometry.columns:
        yield border(geometry, cells, f'stroke="{INK}" stroke-opacity="0.25"')
    for cells in board.ruleset.layout.regions or [tuple(geometry.cells)]:
        yield border(geometry, cells, f'stroke="{INK}" stroke-width="2.4" stroke-linecap="square"')
    yield from upper_marks(marks, geometry, colours, _PAPER)


def _digits(board: Board, grid: Board) -> Iterator[str]:
    """A clue is light on a dark disc, so it needs no colour. Under rules it is bold, and hides no mark."""
    height = 0.5 if board.size <= 9 else 0.44
    for cell, digit in enumerate(grid.cells):
        x, y = cell % board.size + 0.5, cell // board.size + 0.5
        style = f'fill="{INK}" font-weight="bold"' if board.cells[cell] else f'fill="{_FILLED}"'
        if board.cells[cell] and not board.rules:
            yield f'<circle cx="{x * UNIT:g}" cy="{y * UNIT:g}" r="{0.4 * UNIT:g}" fill="{INK}"/>'
            style = f'fill="{_PAPER}" font-weight="bold"'
        if digit:
            yield text((x, y), digit, height, style)


def _pencil_marks(board: Board, pencil_marks: Sequence[Mapping[int, bool]]) -> Iterator[str]:
    """Each digit has its own place in a blank cell. Those that are marked are bold."""
    across = isqrt(board.size - 1) + 1
    for cell, digits in enumerate(pencil_marks):
        row, column = board.geometry.position(cell)
        for digit, is_marked in digits.items() if not board.cells[cell] else ():
            down, right = ((place + 0.5) / across * 0.9 + 0.05 for place in divmod(digit - 1, across))
            style = f'fill="{_FILLED}" font-weight="bold"' if is_marked else f'fill="{INK}" opacity="0.6"'
            yield text((column + right, row + down), digit, (0.9 if is_marked else 0.7) / across, style)
