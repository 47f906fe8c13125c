"""Work out from a board's first lines what size it has, and whether it stands on one line or in rows."""

from collections import Counter
from itertools import islice
from typing import NamedTuple, NoReturn

from cpmodel.game.layout import why_no_usual_boxes
from cpmodel.reading.alphabets import BLANKS
from cpmodel.reading.drawn.classifier import Kind, Line
from cpmodel.reading.drawn.lookahead import Lookahead
from cpmodel.reading.drawn.values import BoardError
from cpmodel.reading.options import LONGEST_ROW, ReadOptions
from cpmodel.reading.text import TextBuffer

UNKNOWN_SIZE = 0  # This is the size of a board on one line whose number of cells fits no size.
_VOTING_LINES = 3  # Two sound lines outvote a damaged one.
_SMALLEST_SIZE = 4


class Shape(NamedTuple):
    """How a board is drawn: its size, and whether all its cells are on one line."""

    size: int
    is_one_line: bool


def shape_of_later_board(first: Line, size: int, follows_one_line_board: bool) -> Shape:
    """Return the shape of the board that starts with the line `first`, in a file whose size is known."""
    width = len(first.fields)
    is_nearer_to_board_than_row = width > (size + size * size) / 2
    is_cut_off_line = follows_one_line_board and width != size
    return Shape(size, first.kind is Kind.BOARD or is_nearer_to_board_than_row or is_cut_off_line)


def shape_of_first_board(first: Line, lookahead: Lookahead, text: TextBuffer, options: ReadOptions) -> Shape:
    """Return the shape of the board that starts with the next line, `first`, while no size is known.

    Raises:
        BoardError: If its rows fit no size. They are then skipped.
    """
    width = len(first.fields)
    suggestion = _suggested_shape(first, options)
    if suggestion is None:
        if first.kind is Kind.BOARD or width > LONGEST_ROW:
            return Shape(UNKNOWN_SIZE, is_one_line=True)
    elif suggestion.is_one_line:
        # 81 cells need no second opinion. Nor should someone who types a board wait for two more lines.
        voters_have_not_arrived = text.may_wait and text.unread < 2 * width
        if suggestion.size == 9 or voters_have_not_arrived:
            return suggestion

    # The first line may be the damaged one, so its neighbours vote too.
    suggestions = (_suggested_shape(line, options) for line in islice(lookahead.sure_rows(), _VOTING_LINES))
    votes = Counter(shape for shape in suggestions if shape is not None)
    if votes:
        [(winner, _count)] = votes.most_common(1)
        return winner
    if suggestion is None:
        _refuse_width(first, lookahead, options)
    return suggestion


def _suggested_shape(line: Line, options: ReadOptions) -> Shape | None:
    """Return the shape that one line suggests by its number of cells, or None if that fits no size."""
    width = len(line.fields)
    if _ends_in_spare_comma(line, options):
        width -= 1
    may_be_row = width in options.sizes
    may_be_board = width in options.size_of_area
    if may_be_board:
        size = options.size_of_area[width]
        if not may_be_row or _is_small_board(line, size, options):
            return Shape(size, is_one_line=True)
    return Shape(width, is_one_line=False) if may_be_row else None


def _ends_in_spare_comma(line: Line, options: ReadOptions) -> bool:
    """Tell whether a line's last field is empty only because a delimiter follows its last cell."""
    if not line.fields or line.fields[-1]:
        return False
    cells = line.fields[:-1]
    if len(cells) not in options.sizes and len(cells) not in options.size_of_area:
        return False
    if len(line.fields) not in options.sizes:
        return True
    # Both readings fit a size, as with eight cells and a comma. An empty field is no cell in a row that
    # writes its blanks in another way.
    return "" not in cells and not BLANKS.isdisjoint(cells)


def _is_small_board(line: Line, size: int, options: ReadOptions) -> bool:
    """Tell whether 16 or 25 cells are a whole board of this small size, and not a row of a large one."""
    is_unbroken = line.kind is Kind.BOARD or len(line.text.replace("|", " ").split()) == 1
    has_only_small_digits = set(line.fields) <= options.alphabet.spellings(size).keys()
    return line.is_compact and is_unbroken and has_only_small_digits


def _refuse_width(first: Line, lookahead: Lookahead, options: ReadOptions) -> NoReturn:
    """Skip a board whose rows fit no size, and raise its error."""
    width = len(first.fields)
    rows = list(islice((line for line in lookahead.section() if line.kind is Kind.CELLS), width))
    is_square = len(rows) == width and all(len(row.fields) == width for row in rows)
    if is_square and width > _SMALLEST_SIZE:  # A board such as 10×10 only needs the user to give its boxes.
        lookahead.skip(lookahead.held.index(rows[-1]) + 1)
        raise BoardError(why_no_usual_boxes(width), first.number)

    row_count = min(width, lookahead.paragraph_length())
    lookahead.skip(max(1, row_count))
    sizes = ", ".join(map(str, options.sizes))
    raise BoardError(f"it has {width} cells; a row has {sizes}, and a title may start with #", first.number)
