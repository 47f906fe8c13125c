"""A picture of the target. It brings its own background, so it reads alike on light and dark pages."""

import textwrap
from collections.abc import Iterator
from xml.sax.saxutils import escape

from cpmodel.game.board import Board
from cpmodel.game.objective import Objective
from cpmodel.writing.shading import INK, shades

_PAPER, _FILLED = "#fffdf7", "#173f8f"
_MARGIN, _LINE = 16, 22
_LEAST_WIDTH = 300  # that a caption needs


def _plain(text: str) -> str:
    """XML can't hold a control character at all, not even escaped."""
    return escape("".join(character if character.isprintable() else "\ufffd" for character in text))


def _wrapped(text: str | None, width: int) -> list[str]:
    letter_width = 9 if (text or "").isascii() else 15
    return textwrap.wrap(text or "", width // letter_width, max_lines=3, placeholder="...")


def picture(
    board: Board,
    objective: Objective,
    grid: Board | None = None,
    title: str | None = None,
    caption: str | None = None,
) -> str:
    cell_width = max(40 if board.size <= 12 else 32, _LEAST_WIDTH // board.size)
    side = cell_width * board.size
    titles, captions = _wrapped(title, side), _wrapped(caption, side)
    top = _MARGIN + _LINE * len(titles)
    width, height = side + 2 * _MARGIN, top + side + _MARGIN + _LINE * len(captions)
    baselines = [(_MARGIN + _LINE * n + 10, text) for n, text in enumerate(titles)]
    baselines += [(top + side + _LINE * n + 2, text) for n, text in enumerate(captions, 1)]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" text-anchor="middle">',
        f"<title>{_plain(title or f'A {board.geometry} Target Sudoku')}</title>",
        f'<rect width="{width}" height="{height}" rx="10" fill="{_PAPER}"/>',
        *(
            f'<text x="{width // 2}" y="{y}" font-size="15" fill="{INK}">{_plain(text)}</text>'
            for y, text in baselines
        ),
        f'<g transform="translate({_MARGIN} {top})">',
        *_cells(board, objective, cell_width),
        *_digits(board, grid or board, cell_width),
        "</g></svg>\n",
    ]
    return "\n".join(parts)


def _cells(board: Board, objective: Objective, width: int) -> Iterator[str]:
    geometry = board.geometry

    def rectangle(cell: int, across: int, down: int, style: str) -> str:
        row, column = divmod(cell, geometry.size)
        place = f'x="{column * width}" y="{row * width}" width="{across * width}" height="{down * width}"'
        return f'<rect {place} stroke="{INK}" {style}/>'

    for cell, shade in enumerate(shades(objective)):
        yield rectangle(cell, 1, 1, f'fill="{shade}" stroke-opacity="0.3"')
    box_height, box_width = board.ruleset.layout.box
    for box in board.ruleset.layout.regions:
        yield rectangle(box[0], box_width, box_height, 'fill="none" stroke-width="2"')


def _digits(board: Board, grid: Board, width: int) -> Iterator[str]:
    """A clue is light on a dark disc, so that it stands apart without colour too."""
    font_size = round(width * (0.5 if board.size <= 9 else 0.44))
    for cell, digit in enumerate(grid.cells):
        row, column = divmod(cell, board.size)
        x, y = (column + 0.5) * width, (row + 0.5) * width
        style = f'fill="{_FILLED}"'
        if board.cells[cell]:
            yield f'<circle cx="{x:g}" cy="{y:g}" r="{0.4 * width:g}" fill="{INK}"/>'
            style = f'fill="{_PAPER}" font-weight="bold"'
        if digit:
            baseline = y + 0.36 * font_size
            yield f'<text x="{x:g}" y="{baseline:g}" font-size="{font_size}" {style}>{digit}</text>'
