"""Telling one string of Interactive Sudoku Solver over several lines from a string on each line."""

import io

import pytest

from cpmodel import Board, InputError, read_boards


def on_two_rows(item, first_row):
    """Return an item on each of two whole rows, which names enough cells for a puzzle."""
    rows = (first_row, first_row + 1)
    return "".join(item + "".join(f"~R{row}C{column}" for column in range(1, 10)) for row in rows)


def boards_in(lines):
    return list(read_boards(io.StringIO("\n".join(lines) + "\n")))


@pytest.mark.parametrize(
    "lines",
    [
        ["", "   .Shape~6x6.Arrow~r1c1~r2c2", "   .Arrow~r5c5~r6c6"],
        ["\t.Arrow~r1c1~r2c2.~r3c3_1", "\t.Arrow~r5c5~r6c6.~r4c4_1"],
        [".Arrow~R1C1~R2C2", ".Arrow~R1C1~R2C1", ".Arrow~R1C1~R1C2"],
        [".Shape~4x4.Arrow~R1C1~R2C2.Arrow~R3C3~R4C4", ".Arrow~R1C1~R2C1.Arrow~R3C3~R4C3"],
        [on_two_rows(".Renban", 1), ".AntiKing", "."],
        [".Cage~9~R1C1~R1C2", "  ~R1C3.Thermo", "  ~R5C5~R6C6"],
    ],
)
def test_lines_are_one_puzzle_if_they_cannot_each_stand_alone(lines):
    assert boards_in(lines) == [Board.parse("".join(map(str.strip, lines)))]


@pytest.mark.parametrize(
    "lines",
    [
        [".Shape~4x4", ".Shape~4x4.~R1C1_1", ".Shape~6x6.AntiKing"],
        [".Cage~3~R1C1~R1C2.~R5C5_1", ".Cage~4~R1C1~R1C2.~r5c5_2"],
        [on_two_rows(".Cage~45", 1), on_two_rows(".Cage~45", 1) + ".AntiKing"],
        [".Shape~4x4.~R1C1_1", on_two_rows(".Renban", 1)],
    ],
)
def test_lines_are_a_puzzle_each_if_they_cannot_be_one(lines):
    assert boards_in(lines) == [Board.parse(line) for line in lines]


@pytest.mark.parametrize(
    "lines",
    [
        [on_two_rows(".Renban", 1), on_two_rows(".Renban", 3)],
        [".Shape~9x9.AntiKing", on_two_rows(".Entropic", 3)],
        [".Cage~3~R1C1~R1C2.AntiKing", ".Cage~4~R1C1~R1C2.AntiKing"],
    ],
)
def test_lines_with_two_readings_are_refused_and_both_ways_out_work(lines):
    with pytest.raises(InputError, match="may be one puzzle or a puzzle each"):
        boards_in(lines)
    assert len(boards_in(["".join(lines)])) == 1
    assert len(boards_in(["\n\n".join(lines)])) == 2


def test_puzzles_of_several_lines_need_an_empty_line_between_them():
    with pytest.raises(InputError, match="an empty line between"):
        boards_in([".Shape~4x4", ".~R1C1_1"] * 2)
