"""Reading the strings that spell out a puzzle cell by cell."""

import pytest

from cpmodel import Board, InputError
from tests.samples import UNIQUE

ROW_CAGES = [f"cage 45 {' '.join(f'r{row}c{column}' for column in range(1, 10))}" for row in range(1, 10)]
ROW_IN_ARROWS = ">>>>j<<<<"  # j is the sum 45.


def test_a_killer_in_arrows():
    assert Board.parse(ROW_IN_ARROWS * 9) == Board.empty(rules=ROW_CAGES)


def test_diagonal_arrows_lead_into_the_row_above():
    text = ROW_IN_ARROWS + "0`'000000" + "0" * 54 + "0<<<<<<<<"
    assert Board.parse(text).rules[0] == ROW_CAGES[0] + " r2c2 r2c3"


def test_a_killer_in_numbers():
    codes = "".join(f"{45 * 256 + row}:" * 9 for row in range(9))
    assert Board.parse(f"3x3:k:{codes}") == Board.empty(rules=ROW_CAGES)
    assert Board.parse(f"3x3:d:k:{codes}") == Board.empty(rules=["diagonal", *ROW_CAGES])


def test_a_jigsaw():
    regions = "000111222" * 3 + "333444555" * 3 + "666777888" * 3
    assert Board.parse(UNIQUE.line + regions) == Board(UNIQUE, rules=f"regions {regions}")


def test_pencil_marks():
    text = "1........" + ".2.4....." + "123456789" * 79
    assert Board.parse(text) == Board([1] + [0] * 80, rules="digits 24 r1c2")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<" * 81, "off the board"),
        ("><" * 4 + "0" * 63 + "<" * 10, "circle"),
        ("3x3:k:1:2:", "2 numbers"),
        ("2" * 729, "out of place"),
    ],
)
def test_the_fault_of_a_damaged_string_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        Board.parse(text)
