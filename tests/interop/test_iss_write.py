"""Writing the strings of Interactive Sudoku Solver (ISS).

The strings and the limits that are spelt out here were tried in ISS itself.
"""

import re
from itertools import chain

import pytest
from hypothesis import assume, given, reject, settings

from cpmodel import Board, InputError, completions, export, read_boards
from cpmodel.game.ruleset import MAX_RULES
from tests.ruled import MEANINGS, board_under, ruled_boards, squares_under
from tests.samples import ROOT, UNIQUE

# These samples have a condition on three cells or more, for which ISS has no item.
NOT_IN_ISS = (
    "skyscraper 3",
    "numbered-room 2",
    "where r1c1 *",
    "where r1c1 //",
    "where 9 <=",
    "where r1c1 + r2c2 !=",
)
SAMPLES_NOT_IN_ISS = [sample for sample in MEANINGS if sample.startswith(NOT_IN_ISS)]
SAMPLES_IN_ISS = [sample for sample in MEANINGS if sample not in SAMPLES_NOT_IN_ISS]


def read_back(board):
    return Board.parse(export(board, "iss"))


def grids_of(board):
    return {grid.cells for grid in completions(board)}


def empty_board(size, rules):
    return Board([0] * size**2, rules=rules.split("; "))


@pytest.mark.parametrize("sample", SAMPLES_IN_ISS)
def test_each_rule_keeps_its_meaning(sample):
    expected = {bytes(chain.from_iterable(rows)) for rows in squares_under(sample)}
    assert expected
    assert grids_of(read_back(board_under(sample))) == expected


@pytest.mark.parametrize("sample", SAMPLES_NOT_IN_ISS)
def test_a_rule_that_iss_lacks_is_refused_by_name(sample):
    with pytest.raises(InputError, match=re.escape(f"no form for the rule {sample!r}")):
        export(board_under(sample), "iss")


@settings(max_examples=15)
@given(board=ruled_boards())
def test_mixtures_keep_their_meaning(board):
    expected = grids_of(board)
    assume(expected)  # A board with no completion would hide most faults.
    try:
        text = export(board, "iss")
    except InputError as error:
        assert "ISS's string has no form for the rule" in str(error)
        reject()
    assert grids_of(Board.parse(text)) == expected


def test_the_examples_keep_their_solutions():
    examples = read_boards(ROOT / "examples" / "rules.jsonl")
    boards = [board for board in examples if not any(rule.startswith("where") for rule in board.rules)]
    assert len(boards) > 20
    for board in [UNIQUE, *boards]:
        [solution] = grids_of(board)
        assert grids_of(read_back(board)) == {solution}


@pytest.mark.parametrize(
    ("size", "rules", "items"),
    [
        # An outside clue's row or column is in decimal, unlike a cell's.
        (12, "x-sum 9 r11c12-r11c1; digits 2 r11c10", ".XSum~R11~~9.~RbCa_2"),
        (12, "sandwich 7 r1c10-r12c10", ".Sandwich~7~C10"),
        # ISS keeps only one clue in a place.
        (
            4,
            "sandwich 0 r1c1-r1c4; sandwich 2 r1c4-r1c1",
            ".Lunchbox~0~R1C1~R1C2~R1C3~R1C4.Lunchbox~2~R1C4~R1C3~R1C2~R1C1",
        ),
        # Its entropic lines are for 9×9 alone.
        (9, "entropic r1c1 r2c2", ".Entropic~R1C1~R2C2"),
        (4, "entropic r1c1 r2c2", ".Pair~MvH~_entropic~R1C1~R2C2"),
        # A pill may not step left, jump, or go on in the next row.
        (4, "pill-arrow 2 r1c1 r2c2 r3c3", ".PillArrow~2~R1C1~R2C2~R3C3"),
        (4, "pill-arrow 2 r1c2 r2c1 r3c3", ".Sum~0_=_-1_-10_1~R2C1~R1C2~R3C3"),
        (4, "pill-arrow 2 r1c1 r1c3 r3c3", ".Sum~0_=_-1_-10_1~R1C3~R1C1~R3C3"),
        (4, "pill-arrow 2 r1c4 r2c1 r3c3", ".Sum~0_=_-1_-10_1~R2C1~R1C4~R3C3"),
        # Coefficients go up to 100, and the sum of a line up to 30.
        (4, "where 100 * r1c1 + r2c2 + r3c3 == 205", ".Sum~205_=_100_1_1~R1C1~R2C2~R3C3"),
        (4, "where 200 * r1c1 + 400 * r2c2 == 200 * r3c3", ".Sum~0_=_1_2_-1~R1C1~R2C2~R3C3"),
        (4, "where 200 * r1c1 + r2c3 == 401", ".Pair~Q~_where~R1C1~R2C3"),
        (9, "sum-line 30 r1c1 r2c2 r3c3", ".SumLine~30~R1C1~R2C2~R3C3"),
        # A between line needs a middle, and the ends of a lockout line always differ.
        (4, "between r1c1 r2c3", ".Pair~__P~_between~R1C1~R2C3"),
        (4, "lockout 0 r1c1 r2c3 r1c4", ".Lockout~0~R1C1~R2C3~R1C4"),
        (4, "lockout 0 r1c1 r2c3", ".Pair~__P~_lockout~R1C1~R2C3"),
        # A prime size has no boxes, so rows that serve as boxes must be stated.
        (5, "boxes 1x5", ".NoBoxes.Jigsaw~1111122222333334444455555"),
        # Any condition on one or two cells can be stated.
        (4, "nabner r1c1 r2c3 r3c2", ".PairX~MGD~_nabner~R1C1~R2C3~R3C2"),
        (4, "slow-thermo r1c1 r2c3 r3c2", ".Pair~vzI~_slow-thermo~R1C1~R2C3~R3C2"),
        (4, "where r1c1 < r2c3", ".Pair~Oj~_where~R1C1~R2C3"),
        (
            4,
            "where all(a < b for a, b in [(r1c1, r2c3), (r4c4, r3c2)])",
            ".Pair~Oj~_where~R1C1~R2C3~~R4C4~R3C2",
        ),
        (4, "where r1c1 % 2 and r2c2 < 3", ".~R1C1_1_3.~R2C2_1_2"),
        (4, "where r1c1 + r2c2 + r3c3 == 1000000 * 1000000", ".~R1C1_1.~R1C1_2"),
        (4, "where r1c1 > 4", ".~R1C1_1.~R1C1_2"),
    ],
)
def test_a_rule_is_written_in_a_form_that_iss_takes(size, rules, items):
    assert export(empty_board(size, rules), "iss") == f".Shape~{size}x{size}{items}"


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("where 101 * r1c1 + r2c2 + r3c3 == 206", "coefficients up to 100"),
        ("where r1c1 + 2 * r2c2 == r3c3 and r1c1 * r2c2 < r3c3", "two cells at most"),
        ("sum-line 31 r1c1-r1c9", "sums up to 30"),
        ("lockout 0 r1c1 r2c2 r4c4", "ends always differ"),
        ("x-sum 0 r1c1-r1c9", "no clue of 0"),
        ("skyscraper 0 r1c1-r1c9", "from 1 to 9"),
        ("skyscraper 10 r1c1-r1c9", "from 1 to 9"),
        ("numbered-room 33 r1c1-r1c9", "from 1 to 9"),
        ("sandwich 36 r1c1-r1c5", "no digits can reach"),
        ("x-sum 5 r1c1-r1c9; x-sum 6 r1c1-r1c9", "only one such clue"),
    ],
)
def test_a_rule_that_iss_would_reject_or_misread_is_refused_with_the_cause(rules, cause):
    with pytest.raises(InputError, match=f"no form for the rule .*{cause}"):
        export(empty_board(9, rules), "iss")


def test_a_rule_on_more_pairs_than_a_board_may_have_rules_is_read_back():
    board = Board.parse(".AntiTaxicab")

    def pairs_in(board):
        diagrams = board.ruleset.primitives.pair_diagrams
        return {(diagram.cells, frozenset(diagram.allowed_pairs())) for diagram in diagrams}

    assert len(pairs_in(board)) > MAX_RULES
    assert pairs_in(read_back(board)) == pairs_in(board)


def test_the_command_fails_on_a_rule_that_iss_lacks(cli):
    rule = "where r1c1 * r2c2 % 7 == r3c3"
    run = cli("export", "--empty", "--format", "iss", "--rule", rule)
    assert run.status == 2
    assert rule in run.err


def test_a_string_has_no_place_for_a_title():
    with pytest.raises(InputError, match="no place for"):
        export(UNIQUE, "iss", title="A")
