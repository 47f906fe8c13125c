"""Expand bases into distinct grids, with no record of those already made.

A *pattern* is a base in one of its row orders, under a random relabelling. A *page* of patterns is put out
again and again, each time relabelled as a whole by one `bytes.translate`.
"""

from collections.abc import Iterator, Sequence
from math import gcd
from random import Random
from typing import NamedTuple

from cpmodel.game.board import Board
from cpmodel.tasks.generate.symmetry import Symmetry

_PAGE_CELLS = 1 << 17  # its text fits a processor's cache


class Page(NamedTuple):
    """`copies` has a relabelling of `free_digits` for each copy, and how many grids of the page it covers."""

    cells: bytes
    free_digits: bytes
    copies: Iterator[tuple[bytes, int]]


def _stride(modulus: int, random: Random) -> int:
    """A step that visits every number below `modulus` before it repeats one."""
    while gcd(stride := random.randrange(modulus), modulus) != 1:
        pass
    return stride


def _copies(symmetry: Symmetry, patterns: int, grids: int, stride: int) -> Iterator[tuple[bytes, int]]:
    for copy, done in enumerate(range(0, grids, patterns)):
        yield symmetry.relabelling(copy * stride % symmetry.relabellings), min(patterns, grids - done)


def pages(bases: Sequence[Board], symmetry: Symmetry, count: int, random: Random) -> Iterator[Page]:
    """`count` grids in all, which must be no more than the bases' families hold."""
    size = symmetry.geometry.size
    page_size = _PAGE_CELLS // symmetry.geometry.area
    first_orders = [random.randrange(symmetry.row_orders) for _ in bases]
    stride = _stride(symmetry.row_orders, random)

    def pattern(number: int) -> bytes:
        turn, base = divmod(number, len(bases))
        cells = bases[base].cells
        order = symmetry.row_order((first_orders[base] + turn * stride) % symmetry.row_orders)
        labels = symmetry.relabelling(random.randrange(symmetry.relabellings))
        rows = b"".join([cells[row * size : (row + 1) * size] for row in order])
        return rows.translate(bytes.maketrans(symmetry.free_digits, labels))

    enough = max(page_size, len(bases), -(-count // symmetry.relabellings))
    patterns = min(enough, count, len(bases) * symmetry.row_orders)
    copies, with_one_more = divmod(count, patterns)
    for start in range(0, patterns, page_size):
        numbers = range(start, min(start + page_size, patterns))
        grids = sum(copies + (number < with_one_more) for number in numbers)
        yield Page(
            b"".join(map(pattern, numbers)),
            symmetry.free_digits,
            _copies(symmetry, len(numbers), grids, _stride(symmetry.relabellings, random)),
        )
