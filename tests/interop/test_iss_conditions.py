"""The items of Interactive Sudoku Solver that are read as `where` rules, against their meanings restated."""

from itertools import combinations, product

import pytest

from cpmodel import Board, completions
from cpmodel.interop.iss.read import read_iss
from tests.ruled import latin_squares


def board_of(text):
    translation = read_iss(text, ignored=())
    return Board(translation.clues, rules=translation.rules)


def diagonal(square):
    return [square.r1c1, square.r2c2, square.r3c3, square.r4c4]


@pytest.mark.parametrize(
    ("size", "item", "meaning"),
    [
        (4, ".ContainExact~2_2~R1C1~R2C2~R3C3~R4C4", lambda g: diagonal(g).count(2) == 2),
        (
            4,
            ".LookAndSay~2301~R1C1~R2C2~R3C3~R4C4",
            lambda g: diagonal(g).count(3) == 2 and 1 not in diagonal(g),
        ),
        (4, ".EqualityCage~R1C1~R2C2", lambda g: {g.r1c1, g.r2c2} in ({1, 4}, {2, 3})),
        (4, ".EqualityCage~R1C1~R2C2~R3C3~R4C4", lambda g: len(set(diagonal(g))) == 4),
        (5, ".EqualityCage~R2C1~R3C2", lambda g: {g.r2c1, g.r3c2} in ({1, 4}, {2, 5})),
    ],
)
def test_an_item_allows_just_the_squares_that_keep_it(size, item, meaning):
    squares = latin_squares(size)
    top_row = (
        "" if size == 4 else "." + "".join(f"~R1C{n}_{digit}" for n, digit in enumerate(squares[0][0], 1))
    )
    board = board_of(f".Shape~{size}x{size}.NoBoxes{item}{top_row}")
    expected = {bytes(square.digits) for square in squares if meaning(square)}
    assert 0 < len(expected) < len(squares)
    assert {grid.cells for grid in completions(board)} == expected


@pytest.mark.parametrize("size", [5, 9])
def test_anti_taxicab_forbids_a_digit_at_its_own_distance(size):
    ruleset = board_of(f".Shape~{size}x{size}.AntiTaxicab").ruleset
    digits = range(1, size + 1)
    every_pair = set(product(digits, repeat=2))
    forbidden = {
        diagram.cells: every_pair - diagram.allowed_pairs() for diagram in ruleset.primitives.pair_diagrams
    }
    expected = {}
    for first, second in combinations(range(size**2), 2):
        rows_apart = abs(first // size - second // size)
        columns_apart = abs(first % size - second % size)
        distance = rows_apart + columns_apart
        if rows_apart and columns_apart and distance in digits:  # Cells in one line differ anyway.
            expected[first, second] = {(distance, distance)}
    assert forbidden == expected
    # However many rules it takes, a picture has one caption for it, and shades no cell.
    assert len({rule.caption() for rule in ruleset.rules}) == 1
    assert not any(rule.marks() for rule in ruleset.rules)


GRID_THAT_KEEPS = {
    ".GlobalEntropy": "415382976298765431763419285381956742954237168627841593576198324139624857842573619",
    ".GlobalMod": "543891627298765431176324985684219573735648192921573864819432756462957318357186249",
    ".DutchFlatmates": "987654321321897654654321897798436215416285739235719486879563142163942578542178963",
}


def blocks_have_three_classes(rows, class_of):
    return all(
        len({class_of(digit) for row in rows[top : top + 2] for digit in row[left : left + 2]}) == 3
        for top, left in product(range(8), repeat=2)
    )


def fives_have_flatmates(rows):
    return all(
        (row > 0 and rows[row - 1][column] == 1) or (row < 8 and rows[row + 1][column] == 9)
        for row, column in product(range(9), repeat=2)
        if rows[row][column] == 5
    )


@pytest.mark.parametrize(
    ("item", "meaning"),
    [
        (".GlobalEntropy", lambda rows: blocks_have_three_classes(rows, lambda digit: (digit - 1) // 3)),
        (".GlobalMod", lambda rows: blocks_have_three_classes(rows, lambda digit: digit % 3)),
        (".DutchFlatmates", fives_have_flatmates),
    ],
)
def test_a_rule_of_9x9_judges_the_relabellings_of_a_grid(item, meaning):
    board = board_of(item)
    [rule] = board.ruleset.rules
    assert rule.caption().startswith("Every ")
    grid = [int(symbol) for symbol in GRID_THAT_KEEPS[item]]
    verdicts = set()
    for first, second in [(1, 1), *combinations(range(1, 10), 2)]:
        digits = [{first: second, second: first}.get(digit, digit) for digit in grid]
        verdict = meaning([digits[start : start + 9] for start in range(0, 81, 9)])
        assert board.ruleset.is_valid(digits) == verdict
        verdicts.add(verdict)
    assert verdicts == {True, False}
