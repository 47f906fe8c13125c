"""A board as a picture in SVG: `picture` for the screen, and `plain_picture` for handouts.

A picture for the screen has these parts, from top to bottom:

    the title, in large type
    the board, with a rim around it if any clues stand outside
    the caption, in large type
    a sentence for each rule, in small type

It brings its own background, so that it reads alike on light and dark pages.
"""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape

from cpmodel.game.board import Board
from cpmodel.game.objective import Objective
from cpmodel.game.rules.marks import WHITE, Label, Mark
from cpmodel.game.values import Number
from cpmodel.writing.shading import FILLED, INK, shades
from cpmodel.writing.svg_marks import CHARACTER_WIDTH, LayeredMarks
from cpmodel.writing.svg_shapes import UNIT, border, square, text

WEIGHTS_CAPTION = "Small numbers are weights."
_PAPER = "#fffdf7"  # the background
_DARKEST_PLAIN_SHADE = 0.7  # The rings of a handout are paler, so that pencil marks show on them.

_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

# These lengths are in pixels.
_MARGIN = 16
_LEAST_BOARD_WIDTH = 300  # A caption needs this much.
_GAP_BELOW_BOARD = 6
_LINE_SPACING = 7  # A line of text is this much higher than its type.
_BELOW_BASELINE = 5  # This much of a line lies below the letters.
_ROOM_FOR_BORDER = 2  # Half of the board's thick border lies outside it.

# These lengths are in cells.
_CLUE_DISC_RADIUS = 0.4
_ROOM_FOR_LABEL = 0.4  # beyond the centre of a label outside the board
_WEIGHT_RIGHT_END = 0.93  # from the left side of its cell
_WEIGHT_MIDDLE = 0.83  # from the top of its cell


class PlainPicture(NamedTuple):
    """A square picture of a board, and the share of its width that lies outside the cells on each side."""

    svg: str
    rim: float


class _Font(NamedTuple):
    """A size of type, in pixels, and the number of lines after which a text in it is cut short, if any."""

    size: int
    max_lines: int | None


_LARGE_TYPE = _Font(size=15, max_lines=3)
_SMALL_TYPE = _Font(size=12, max_lines=None)  # It states the rules, so all of it stays.


class _Page:
    """A picture's elements, which are stacked from the top down in a column of a fixed width."""

    def __init__(self, column_width: int) -> None:
        self._column_width = column_width
        self._width = column_width + 2 * _MARGIN
        self._elements: list[str] = []
        self._bottom = _MARGIN  # This is where the elements end so far.

    def add_text(self, words: str | None, font: _Font) -> None:
        """Add the words, if there are any, in centred lines that fit the column."""
        if not words:
            return
        line_length = int(self._column_width / character_width(words, font.size))
        for line in textwrap.wrap(words, line_length, max_lines=font.max_lines, placeholder="..."):
            self._bottom += font.size + _LINE_SPACING
            position = f'x="{self._width // 2}" y="{self._bottom - _BELOW_BASELINE}"'
            self._elements.append(
                f'<text {position} font-size="{font.size}" fill="{INK}">{escaped(line)}</text>'
            )

    def add_board(self, elements: Sequence[str], cell_width: int, rim: int) -> None:
        """Add a board's elements, scaled to this width of a cell. With its rim, it fills the column."""
        transform = f"translate({_MARGIN + rim} {self._bottom + rim}) scale({cell_width / UNIT:g})"
        self._elements += [f'<g transform="{transform}">', *elements, "</g>"]
        self._bottom += self._column_width + _GAP_BELOW_BOARD

    def svg(self, description: str) -> str:
        """Return the whole picture. The description serves screen readers and tooltips."""
        width = self._width
        height = self._bottom + _MARGIN - _GAP_BELOW_BOARD  # The gap is taken out of the bottom margin.
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" text-anchor="middle">',
            f"<title>{escaped(description)}</title>",
            f'<rect width="{width}" height="{height}" rx="10" fill="{_PAPER}"/>',
            *self._elements,
            "</svg>",
        ]
        return "\n".join(lines) + "\n"


def picture(
    board: Board,
    objective: Objective | None = None,
    grid: Board | None = None,
    title: str | None = None,
    caption: str | None = None,
    overlay: Sequence[str] = (),
    weights: Sequence[Number] = (),
) -> str:
    """Draw a board for the screen, with the marks of its rules and a sentence for each.

    Args:
        board: The board, whose clues are bold.
        objective: The objective whose weights shade the cells. By default they are not shaded.
        grid: The digits to show in the board's blanks.
        title: Text above the board, in place of its own title.
        caption: Text below the board.
        overlay: Elements from `svg_overlays`, which are drawn over the cells.
        weights: A number to print in the corner of each cell.
    """
    marks = [*_rule_marks(board), *_weight_labels(board, weights)]
    layers = LayeredMarks(marks)
    cell_colours = shades(objective) if objective else [_PAPER] * board.geometry.area
    board_elements = [
        *_cells_and_marks(board, cell_colours, layers, _PAPER),
        *overlay,
        # A disc sets a clue off further, but it would hide the marks of rules.
        *_digits(board, grid or board, FILLED, has_discs=not board.rules),
    ]
    sentences = rule_captions(board)
    if weights:
        sentences.append(WEIGHTS_CAPTION)

    heading = heading_of(board, title)
    cell_width = _cell_width(board.size, has_details=bool(marks or overlay))
    rim = round(_rim_width(board, layers) * cell_width)
    page = _Page(cell_width * board.size + 2 * rim)
    page.add_text(heading, _LARGE_TYPE)
    page.add_board(board_elements, cell_width, rim)
    page.add_text(caption, _LARGE_TYPE)
    for sentence in sentences:
        page.add_text(sentence, _SMALL_TYPE)
    return page.svg(heading or f"A {board.geometry} Target Sudoku")


def plain_picture(
    board: Board,
    grid: Board | None = None,
    objective: Objective | None = None,
    weights: Sequence[Number] = (),
) -> PlainPicture:
    """Draw a board for a handout: black on white, except for any rings and the marks of its rules.

    The picture has no text around it, and no size of its own. The arguments are those of `picture`.
    """
    layers = LayeredMarks([*_rule_marks(board), *_weight_labels(board, weights)])
    cell_colours = shades(objective, _DARKEST_PLAIN_SHADE) if objective else [WHITE] * board.geometry.area
    rim = UNIT * _rim_width(board, layers) + _ROOM_FOR_BORDER
    side = UNIT * board.size + 2 * rim
    lines = [
        f'<svg viewBox="{-rim:g} {-rim:g} {side:g} {side:g}" role="img" text-anchor="middle">',
        *_cells_and_marks(board, cell_colours, layers, WHITE),
        *_digits(board, grid or board, INK, has_discs=False),
        "</svg>",
    ]
    return PlainPicture("\n".join(lines), rim / side)


def heading_of(board: Board, title: str | None = None) -> str | None:
    """Return the `title`, which by default is that of the `board`, together with the board's author."""
    title = title or board.credits.get("title")
    author = board.credits.get("author")
    if not author:
        return title
    return f"{title} by {author}" if title else f"by {author}"


def rule_captions(board: Board) -> list[str]:
    """Return the sentences that state the rules of a `board` for a player, without repeats."""
    captions = [] if board.ruleset.layout.regions else ["There are no boxes."]
    captions += dict.fromkeys(rule.caption() for rule in board.ruleset.rules)
    return captions


def escaped(words: str) -> str:
    """Return the `words` as text for XML or HTML.

    A control character is replaced, since XML can't hold one even as an escape.
    """
    return escape(_NOT_TEXT.sub("\ufffd", words))


def character_width(words: str, type_size: float) -> float:
    """Return a generous estimate of the width of a character of the `words`, in the unit of `type_size`."""
    # Other scripts, such as Chinese, may have characters that are as wide as they are high.
    return 0.6 * type_size if words.replace("×", "x").isascii() else type_size


def _cell_width(size: int, *, has_details: bool) -> int:
    """Return the width of a cell in pixels. Marks and overlays need larger cells than digits alone do."""
    if has_details:
        usual_width = 48
    elif size <= 12:
        usual_width = 40
    else:
        usual_width = 32
    return max(usual_width, _LEAST_BOARD_WIDTH // size)


def _rule_marks(board: Board) -> list[Mark]:
    return [mark for rule in board.ruleset.rules for mark in rule.marks()]


def _weight_labels(board: Board, weights: Sequence[Number]) -> Iterator[Label]:
    """Yield a label for the bottom right corner of each cell. Its patch hides any line behind it."""
    for cell, weight in enumerate(weights):
        row, column = board.geometry.position(cell)
        length = len(str(weight))
        height = min(0.22, 1.3 / length)  # A long weight gets smaller type, to stay inside its cell.
        width = CHARACTER_WIDTH * height * length
        centre = (column + _WEIGHT_RIGHT_END - width / 2, row + _WEIGHT_MIDDLE)
        yield Label(centre, str(weight), height)


def _rim_width(board: Board, layers: LayeredMarks) -> float:
    """Return how much room, in cells, the labels outside the board need on each side of it."""
    overhang = 0.0
    for label in layers.labels:
        for coordinate in label.centre:
            overhang = max(overhang, -coordinate, coordinate - board.size)
    return overhang + _ROOM_FOR_LABEL if overhang > 0 else 0


def _cells_and_marks(
    board: Board, cell_colours: list[str], layers: LayeredMarks, paper: str
) -> Iterator[str]:
    """Yield all that lies under the digits: the cells' colours, the marks, the grid lines and the borders."""
    geometry = board.geometry
    for cell, colour in enumerate(cell_colours):
        if colour != paper:
            yield square(geometry, cell, f'fill="{colour}"')
    yield from layers.below_grid_lines(geometry)
    for cells in geometry.rows + geometry.columns:
        yield border(geometry, cells, f'stroke="{INK}" stroke-opacity="0.25"')
    whole_board = tuple(geometry.cells)
    for cells in board.ruleset.layout.regions or [whole_board]:
        yield border(geometry, cells, f'stroke="{INK}" stroke-width="2.4" stroke-linecap="square"')
    yield from layers.above_grid_lines(geometry, cell_colours, paper)


def _digits(board: Board, grid: Board, filled_colour: str, *, has_discs: bool) -> Iterator[str]:
    """Yield the grid's digits. The board's clues are bold, and stand on dark discs if `has_discs`."""
    height = 0.5 if board.size <= 9 else 0.44  # Numbers of two figures need smaller type.
    for cell, digit in enumerate(grid.cells):
        row, column = board.geometry.position(cell)
        x, y = column + 0.5, row + 0.5
        if not board.cells[cell]:
            style = f'fill="{filled_colour}"'
        elif has_discs:
            radius = _CLUE_DISC_RADIUS * UNIT
            yield f'<circle cx="{x * UNIT:g}" cy="{y * UNIT:g}" r="{radius:g}" fill="{INK}"/>'
            style = f'fill="{_PAPER}" font-weight="bold"'
        else:
            style = f'fill="{INK}" font-weight="bold"'
        if digit:
            yield text((x, y), digit, height, style)
