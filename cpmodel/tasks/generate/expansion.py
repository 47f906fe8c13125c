"""Expanding bases into distinct grids, with no record of those already made.

Reordering rows takes Python code for each grid, but one `bytes.translate` relabels thousands of grids. So the
work has two steps:

1. A *template* is a base in one of its row orders, under a random relabelling. No two templates share both
   their base and their row order, so no relabelling turns one into another.
2. The templates are joined into *pages*. A page is put out again and again, and each *copy* of it is
   relabelled as a whole, in a different way.

For example, 7 grids come from a page of the templates A, B and C as three copies: A B C, A' B' C' and A''.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from cpmodel.game.board import Board
from cpmodel.tasks.generate.arithmetic import divide_rounding_up, random_stride
from cpmodel.tasks.generate.symmetries import Symmetries

_CELLS_IN_A_PAGE = 128 * 1024  # The text of so many cells fits a processor's cache.


class Page(NamedTuple):
    """Some templates, and the copies to make of them.

    Attributes:
        cells: The cells of the templates, one grid after another.
        free_digits: The digits that a copy relabels.
        copies: For each copy, what `free_digits` become, and how many grids it takes from the page's start.
    """

    cells: bytes
    free_digits: bytes
    copies: Iterator[tuple[bytes, int]]


def expand_bases(
    bases: Sequence[Board], symmetries: Symmetries, grid_count: int, random: Random
) -> Iterator[Page]:
    """Yield pages whose copies have `grid_count` distinct grids. The bases' families must hold so many."""
    templates_in_a_page = _CELLS_IN_A_PAGE // symmetries.geometry.area
    # The templates should fill a page and use every base, and none may need more relabellings than exist.
    needed_templates = divide_rounding_up(grid_count, symmetries.relabelling_count)
    wanted_templates = max(templates_in_a_page, len(bases), needed_templates)
    possible_templates = len(bases) * symmetries.row_order_count
    template_count = min(wanted_templates, possible_templates, grid_count)
    # Every template gives the same number of grids, but the first few give one more.
    grids_per_template, templates_with_one_more = divmod(grid_count, template_count)

    templates = _Templates(bases, symmetries, random)
    for start in range(0, template_count, templates_in_a_page):
        numbers = range(start, min(start + templates_in_a_page, template_count))
        cells = b"".join(map(templates.cells, numbers))
        extra_grids = sum(1 for number in numbers if number < templates_with_one_more)
        grids_of_page = len(numbers) * grids_per_template + extra_grids
        stride = random_stride(symmetries.relabelling_count, random)
        yield Page(cells, symmetries.free_digits, _copies(symmetries, len(numbers), grids_of_page, stride))


class _Templates:
    """The templates of some bases, numbered from 0.

    The bases take turns. Each steps through its row orders from a random start, and so repeats none.
    """

    def __init__(self, bases: Sequence[Board], symmetries: Symmetries, random: Random) -> None:
        self._bases = bases
        self._symmetries = symmetries
        self._random = random
        self._first_order_numbers = [random.randrange(symmetries.row_order_count) for _ in bases]
        self._stride = random_stride(symmetries.row_order_count, random)

    def cells(self, number: int) -> bytes:
        """Return the cells of the template with this number, under a new random relabelling."""
        symmetries = self._symmetries
        size = symmetries.geometry.size
        steps, base_index = divmod(number, len(self._bases))
        base_cells = self._bases[base_index].cells

        first_order_number = self._first_order_numbers[base_index]
        order_number = (first_order_number + steps * self._stride) % symmetries.row_order_count
        rows = [base_cells[row * size : (row + 1) * size] for row in symmetries.row_order(order_number)]
        labels = symmetries.relabelling(self._random.randrange(symmetries.relabelling_count))
        return b"".join(rows).translate(bytes.maketrans(symmetries.free_digits, labels))


def _copies(
    symmetries: Symmetries, template_count: int, grid_count: int, stride: int
) -> Iterator[tuple[bytes, int]]:
    """Yield the `copies` by which a page of `template_count` templates gives `grid_count` grids."""
    for copy_number, grids_so_far in enumerate(range(0, grid_count, template_count)):
        labels = symmetries.relabelling((copy_number * stride) % symmetries.relabelling_count)
        yield labels, min(template_count, grid_count - grids_so_far)
