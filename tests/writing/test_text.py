"""Grids as text, in bulk for programs and one at a time for a terminal."""

from random import Random

import pytest

from cpmodel import Board, solve
from cpmodel.writing.bulk import GridText
from cpmodel.writing.pretty import board_picture, result_text, wants_colour
from tests.samples import BOXES, CONTEST, shuffled_grid

COLOUR_CODE = "\x1b["


@pytest.mark.parametrize("size", BOXES)
def test_text_in_bulk_is_the_text_of_each_relabelled_grid(size):
    grids = [shuffled_grid(size, Random(seed)) for seed in range(3)]
    geometry = grids[0].geometry
    cells = b"".join(grid.cells for grid in grids)

    # On a large board, this swaps a digit of one figure with a digit of two.
    swap = {1: size, size: 1}
    digits, labels = bytes(swap.keys()), bytes(swap.values())
    first, second, third = [Board([swap.get(digit, digit) for digit in grid.cells]) for grid in grids]

    two_as_grids = GridText(geometry, cells, "grid").relabelled(digits, labels, 2)
    assert two_as_grids.decode() == f"\n{first}\n\n{second}\n"
    three_as_lines = GridText(geometry, cells, "line").relabelled(digits, labels, 3)
    assert three_as_lines.decode() == f"{first.line}\n{second.line}\n{third.line}\n"


def test_borders_follow_the_regions():
    board = Board([1] + [0] * 15, rules=["regions AAABCABBCCDBCDDD"])
    assert board_picture(board, marked={15: 2}).splitlines() == [
        "+-----------+---+",
        "|[1]  .   . | . |",
        "+---+   +---+   |",
        "| . | . | .   . |",
        "|   +---+---+   |",
        "| .   . | . | . |",
        "|   +---+   +---+",
        "| . | .   .  (2)|",
        "+---+-----------+",
        "  regions AAABCABBCCDBCDDD",
    ]


def test_colour_is_for_terminals_that_want_it(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert wants_colour(is_terminal=True)
    assert not wants_colour(is_terminal=False)
    monkeypatch.setenv("NO_COLOR", "1")
    assert not wants_colour(is_terminal=True)


def test_a_result_has_colour_codes_only_on_request(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    result = solve(CONTEST)
    assert COLOUR_CODE in result_text("Board 1", result, colour=True)
    assert COLOUR_CODE not in result_text("Board 1", result, colour=False)
