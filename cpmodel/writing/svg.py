"""A picture of the target. It brings its own background, so it reads alike on light and dark pages."""

import textwrap
from collections.abc import Iterator, Sequence
from xml.sax.saxutils import escape

from cpmodel.game.board import Board
from cpmodel.game.objective import Objective
from cpmodel.game.rules.marks import WHITE, Label, Mark
from cpmodel.writing.shading import FILLED, INK, shades
from cpmodel.writing.svg_marks import UNIT, PlacedMarks, border, square, text

_PAPER = "#fffdf7"
WEIGHTS_CAPTION = "Small numbers are weights."
_MARGIN = 16
_LEAST_WIDTH = 300  # that a caption needs
_LARGE, _SMALL = 15, 12  # the sizes of type


def escaped(words: str) -> str:
    """XML can't hold a control character at all, not even escaped."""
    return escape("".join(character if character.isprintable() else "\ufffd" for character in words))


def _wrapped(words: str | None, width: int, size: int) -> list[tuple[str, int]]:
    """A title is cut short. The small type states the rules, so all of it stays."""
    letter_width = size * (0.6 if (words or "").isascii() else 1)
    most = None if size == _SMALL else 3
    lines = textwrap.wrap(words or "", int(width / letter_width), max_lines=most, placeholder="...")
    return [(line, size) for line in lines]


def rule_captions(board: Board) -> list[str]:
    no_boxes = [] if board.ruleset.layout.regions else ["There are no boxes."]
    return no_boxes + list(dict.fromkeys(rule.caption() for rule in board.ruleset.rules))


def picture(
    board: Board,
    objective: Objective | None = None,
    grid: Board | None = None,
    title: str | None = None,
    caption: str | None = None,
    overlay: Sequence[str] = (),
    weights: Sequence[int] = (),
) -> str:
    """The `objective` shades the cells, `weights` are printed, and an `overlay` is from `svg_overlays`."""
    marks = _marks(board, weights)
    title = heading_of(board, title)
    cell_width = _cell_width(board.size, has_details=bool(marks or overlay))
    colours = shades(objective) if objective else [_PAPER] * board.geometry.area
    placed = PlacedMarks(marks)
    rim = round(_rim(board, placed) * cell_width)
    side = cell_width * board.size + 2 * rim
    below = _wrapped(caption, side, _LARGE)
    sentences = [*rule_captions(board), WEIGHTS_CAPTION] if weights else rule_captions(board)
    below += [line for sentence in sentences for line in _wrapped(sentence, side, _SMALL)]
    gap = 6 if below else 0  # between the board and the text under it
    width = side + 2 * _MARGIN
    y = _MARGIN
    parts = []
    for line, size in [*_wrapped(title, side, _LARGE), ("", 0), *below]:
        if size:
            y += size + 7
            parts.append(
                f'<text x="{width // 2}" y="{y - 5}" font-size="{size}" fill="{INK}">{escaped(line)}</text>'
            )
        else:  # the board's place
            parts.append(f'<g transform="translate({_MARGIN + rim} {y + rim}) scale({cell_width / UNIT:g})">')
            parts += [
                *_cells(board, colours, placed, _PAPER),
                *overlay,
                *_digits(board, grid or board, FILLED, has_discs=not board.rules),
                "</g>",
            ]
            y += side + gap
    height = y + _MARGIN - gap
    head = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" text-anchor="middle">',
        f"<title>{escaped(title or f'A {board.geometry} Target Sudoku')}</title>",
        f'<rect width="{width}" height="{height}" rx="10" fill="{_PAPER}"/>',
    ]
    return "\n".join([*head, *parts, "</svg>\n"])


def plain_picture(board: Board, grid: Board | None = None, weights: Sequence[int] = ()) -> str:
    """For paper: black on white but for the rules' marks, with no text around it and no size of its own."""
    marks = PlacedMarks(_marks(board, weights))
    rim = UNIT * _rim(board, marks) + 2
    side = UNIT * board.size + 2 * rim
    parts = [
        f'<svg viewBox="{-rim:g} {-rim:g} {side:g} {side:g}" role="img" text-anchor="middle">',
        *_cells(board, [WHITE] * board.geometry.area, marks, WHITE),
        *_digits(board, grid or board, INK, has_discs=False),
    ]
    return "\n".join([*parts, "</svg>"])


def heading_of(board: Board, title: str | None = None) -> str | None:
    """The title, which is by default the board's own, with the author."""
    title = title or board.credits.get("title")
    if author := board.credits.get("author"):
        return f"{title} by {author}" if title else f"by {author}"
    return title


def _cell_width(size: int, *, has_details: bool) -> int:
    if has_details:
        usual = 48
    elif size <= 12:
        usual = 40
    else:
        usual = 32
    return max(usual, _LEAST_WIDTH // size)


def _marks(board: Board, weights: Sequence[int]) -> list[Mark]:
    """Those of the rules, and a label for each weight, whose patch hides any line behind it."""
    marks = [mark for rule in board.ruleset.rules for mark in rule.marks()]
    for cell, weight in enumerate(weights):
        row, column = board.geometry.position(cell)
        length = len(str(weight))
        height = min(0.22, 1.3 / length)
        marks.append(Label((column + 0.93 - 0.32 * height * length, row + 0.83), str(weight), height))
    return marks


def _rim(board: Board, marks: PlacedMarks) -> float:
    """The room, in cells, for labels outside the board."""
    points = [at for label in marks.labels for at in label.centre]
    beyond = max((max(-at, at - board.size) for at in points), default=0)
    return beyond + 0.4 if beyond > 0 else 0


def _cells(board: Board, colours: list[str], marks: PlacedMarks, paper: str) -> Iterator[str]:
    geometry = board.geometry
    yield from (square(geometry, cell, f'fill="{own}"') for cell, own in enumerate(colours) if own != paper)
    yield from marks.lower(geometry)
    for cells in geometry.rows + geometry.columns:
        yield border(geometry, cells, f'stroke="{INK}" stroke-opacity="0.25"')
    for cells in board.ruleset.layout.regions or [tuple(geometry.cells)]:
        yield border(geometry, cells, f'stroke="{INK}" stroke-width="2.4" stroke-linecap="square"')
    yield from marks.upper(geometry, colours, paper)


def _digits(board: Board, grid: Board, filled: str, has_discs: bool) -> Iterator[str]:
    """A clue is bold. A dark disc sets it off further, but would hide the marks of rules."""
    height = 0.5 if board.size <= 9 else 0.44
    for cell, digit in enumerate(grid.cells):
        x, y = cell % board.size + 0.5, cell // board.size + 0.5
        style = f'fill="{INK}" font-weight="bold"' if board.cells[cell] else f'fill="{filled}"'
        if board.cells[cell] and has_discs:
            yield f'<circle cx="{x * UNIT:g}" cy="{y * UNIT:g}" r="{0.4 * UNIT:g}" fill="{INK}"/>'
            style = f'fill="{_PAPER}" font-weight="bold"'
        if digit:
            yield text((x, y), digit, height, style)
