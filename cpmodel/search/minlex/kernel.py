"""The minlex kernel: branch and bound over the orders of a board's rows and columns.

A *line* is a row or a column, a *group* is a band of rows or a stack of columns, and a *place* is where a
line stands in an image. The search builds an image in reading order. It picks the top row, then a column for
each place, which settles one cell of that row, and then a row for each further place, which settles a whole
row. It backtracks at the first cell that is higher than in the best image so far.

Relabelling needs no search. Under any order of the lines, the lowest image is the one that labels the digits
1, 2, 3 and so on as they first appear. Nothing here assumes that the clues keep the rules.

The functions are plain Python that Numba can compile, so they allocate nothing and don't recurse.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cpmodel.search.bits import bit_indexes, lowest_bit_index

MAX_SIZE = 9  # At 12×12 there are 64 times as many orders of the columns, and at 16×16, 6,144 times.
_ABOVE_EVERY_LABEL = MAX_SIZE + 1

# A *labelling* is an integer with four bits for each digit's label, which is 0 for a blank and for a digit
# that has not appeared yet. Above those bits is the number of labels given.
_BITS_PER_LABEL = 4
_LABEL_MASK = (1 << _BITS_PER_LABEL) - 1
_COUNT_SHIFT = (MAX_SIZE + 1) * _BITS_PER_LABEL
_NO_LABELS = 0
_PRUNED = -1  # This stands in place of a labelling once the image is higher than the best.


class Lines(NamedTuple):
    """The rows of a board, or its columns, with the search's choices among them. Sets of lines are bit masks.

    Attributes:
        size: The number of lines.
        group_size: The number of lines in a group.
        stride: How far apart two neighbouring lines start in the board's cells.
        group_of: For each line, the lines of its group.
        clue_counts: For each line, the number of its clues.
        twins_before: For each line, the lines that must be placed before it. See `_find_twins`.
        order: For each place, the line that stands there.
        untried: For each place, the lines that are still to be tried there.
        placed_before: For each place, the lines at the earlier places.
        labelling_before: For each place, the labelling of the cells that are settled before it is filled.
    """

    size: int
    group_size: int
    stride: int
    group_of: list[int]
    clue_counts: list[int]
    twins_before: list[int]
    order: list[int]
    untried: list[int]
    placed_before: list[int]
    labelling_before: list[int]


def find_minlex(cells: Sequence[int], rows: Lines, columns: Lines, best: list[int]) -> int:
    """Write a board's minlex form into `best`, which needs one spare item, and return the number of steps.

    A step tries one line at one place.
    """
    _find_twins(cells, rows, columns)
    _find_twins(cells, columns, rows)
    _count_clues(cells, rows, columns)
    _count_clues(cells, columns, rows)
    may_transpose = rows.group_size == columns.group_size
    best[0] = _ABOVE_EVERY_LABEL
    steps = 0
    # A top row with few clues is likely to be the best. Found early, it prunes the others within that row.
    for clue_count in range(rows.size + 1):
        steps += search_top_rows(cells, rows, columns, clue_count, best)
        if may_transpose:
            steps += search_top_rows(cells, columns, rows, clue_count, best)
    return steps


def search_top_rows(
    cells: Sequence[int], rows: Lines, columns: Lines, clue_count: int, best: list[int]
) -> int:
    """Try each row that has this many clues as the top row, and return the number of steps."""
    steps = 0
    _open_first_place(rows)
    while rows.untried[0]:
        top_row = _place_next_line(rows, 0)
        if rows.clue_counts[top_row] == clue_count:
            steps += _search_columns(cells, rows, columns, best)
    return steps


def _search_columns(cells: Sequence[int], rows: Lines, columns: Lines, best: list[int]) -> int:
    """Try the orders of the columns under the chosen top row, and return the number of steps."""
    row_start = rows.order[0] * rows.stride
    steps = 0
    place = 0
    _open_first_place(columns)
    while place >= 0:
        if not columns.untried[place]:
            place -= 1
            continue
        steps += 1
        column = _place_next_line(columns, place)
        digit = cells[row_start + column * columns.stride]
        labelling = _settle_cell(place, digit, columns.labelling_before[place], best)
        if labelling == _PRUNED:
            continue
        if place + 1 < columns.size:
            place += 1
            _open_place(columns, place, labelling)
        else:
            _open_place(rows, 1, labelling)
            steps += _search_lower_rows(cells, rows, columns, best)
    return steps


def _search_lower_rows(cells: Sequence[int], rows: Lines, columns: Lines, best: list[int]) -> int:
    """Try the orders of the rows below the top one, under the chosen columns. Return the number of steps."""
    steps = 0
    place = 1
    while place >= 1:
        if not rows.untried[place]:
            place -= 1
            continue
        steps += 1
        row_start = _place_next_line(rows, place) * rows.stride
        labelling = rows.labelling_before[place]
        for column_place in range(columns.size):
            digit = cells[row_start + columns.order[column_place] * columns.stride]
            labelling = _settle_cell(place * columns.size + column_place, digit, labelling, best)
            if labelling == _PRUNED:
                break
        if labelling != _PRUNED and place + 1 < rows.size:
            place += 1
            _open_place(rows, place, labelling)
    return steps


def _settle_cell(position: int, digit: int, labelling: int, best: list[int]) -> int:
    """Make a digit the next cell of the image, and return the labelling after it, or `_PRUNED`.

    The image's earlier cells equal those of `best`. If this one is lower, every way to finish the image beats
    `best`. So it takes that cell's position at once, and the next cell is raised, to be replaced in its turn.
    """
    shift = digit * _BITS_PER_LABEL
    label = (labelling >> shift) & _LABEL_MASK
    if digit and not label:
        labelling += 1 << _COUNT_SHIFT
        label = labelling >> _COUNT_SHIFT
        labelling |= label << shift
    if label > best[position]:
        return _PRUNED
    if label < best[position]:
        best[position] = label
        best[position + 1] = _ABOVE_EVERY_LABEL
    return labelling


# The order of the lines


def _open_first_place(lines: Lines) -> None:
    lines.placed_before[0] = 0
    lines.labelling_before[0] = _NO_LABELS
    lines.untried[0] = _without_later_twins(lines, _all_of(lines), 0)


def _open_place(lines: Lines, place: int, labelling: int) -> None:
    """List the lines that may come next: the rest of the last one's group or, after a whole group, any."""
    last_line = lines.order[place - 1]
    placed = lines.placed_before[place - 1] | (1 << last_line)
    candidates = lines.group_of[last_line] & ~placed
    if not candidates:
        candidates = _all_of(lines) & ~placed
    lines.placed_before[place] = placed
    lines.labelling_before[place] = labelling
    lines.untried[place] = _without_later_twins(lines, candidates, placed)


def _place_next_line(lines: Lines, place: int) -> int:
    """Put the next untried line at a place, and return it."""
    line = lowest_bit_index(lines.untried[place])
    lines.untried[place] &= ~(1 << line)
    lines.order[place] = line
    return line


def _all_of(lines: Lines) -> int:
    return (1 << lines.size) - 1


def _count_clues(cells: Sequence[int], lines: Lines, crossing: Lines) -> None:
    for line in range(lines.size):
        lines.clue_counts[line] = 0
        for crossing_line in range(crossing.size):
            if cells[line * lines.stride + crossing_line * crossing.stride]:
                lines.clue_counts[line] += 1


# Twins


def _find_twins(cells: Sequence[int], lines: Lines, crossing: Lines) -> None:
    """Fill in `twins_before`. *Twins* are two equal lines of one group, or two equal groups.

    Swapping twins changes no cell, so it is enough to try them in the order that they have on the board.
    Otherwise all 3,359,232 images of the empty 9×9 board would tie, and none could be pruned.
    """
    for line in range(lines.size):
        lines.twins_before[line] = 0
        group_start = lowest_bit_index(lines.group_of[line])
        for earlier_line in range(group_start, line):
            if _are_equal(cells, lines, crossing, earlier_line, line, 1):
                lines.twins_before[line] |= 1 << earlier_line
        for earlier_start in range(0, group_start, lines.group_size):
            if _are_equal(cells, lines, crossing, earlier_start, group_start, lines.group_size):
                lines.twins_before[line] |= lines.group_of[earlier_start]


def _are_equal(
    cells: Sequence[int], lines: Lines, crossing: Lines, first: int, second: int, line_count: int
) -> bool:
    """Say whether `line_count` lines from `first` on hold the same cells as those from `second` on."""
    distance = (second - first) * lines.stride
    for line in range(first, first + line_count):
        for crossing_line in range(crossing.size):
            cell = line * lines.stride + crossing_line * crossing.stride
            if cells[cell] != cells[cell + distance]:
                return False
    return True


def _without_later_twins(lines: Lines, candidates: int, placed: int) -> int:
    """Return the candidates that don't have to wait for a twin."""
    ready = 0
    for line in bit_indexes(candidates):
        if not lines.twins_before[line] & ~placed:
            ready |= 1 << line
    return ready
