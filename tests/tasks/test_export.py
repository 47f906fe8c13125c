"""Each model is solved by another solver."""

import operator
import re
import shutil
import subprocess
import sys
from decimal import localcontext
from itertools import product

import pytest

from cpmodel import Board, InputError, export, solve
from cpmodel.engine.integer_program import _add_constraint, integer_program_of
from cpmodel.engine.linear_constraints import LinearConstraint
from cpmodel.game.geometry import geometry_of
from cpmodel.game.integer_program import IntegerProgram
from cpmodel.interop.lp import write_lp
from cpmodel.interop.mps import write_mps
from cpmodel.propagation.candidates import Candidates
from tests.ruled import MEANINGS, board_under
from tests.samples import CLASH, CONTEST, lines

# It runs in a process of its own, as highspy and OR-Tools each bring their own HiGHS.
HIGHS = """
import sys, highspy
for path in sys.argv[1:]:
    highs = highspy.Highs()
    highs.silent()
    highs.setOptionValue("mip_rel_gap", 0)
    assert highs.readModel(path) != highspy.HighsStatus.kError
    highs.run()
    is_solved = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
    print(round(highs.getObjectiveValue()) if is_solved else None)
"""
IMPOSSIBLE = Board.empty(4, rules=["skyscraper 9 r1c1-r1c4"])
LARGE_CONDITIONS = [
    "2000001 * r1c1 == 2000002 * r2c3",
    "2000001 * r1c1 == 2000002 * r2c3 - 2",
    "999999 * 999999 * r1c1 + r2c3 <= 2 * 999999 * 999999 + 1",
    "987654321 * r1c1 - 987654313 * r2c3 >= 17",
]


def cases(samples, more_boards=()):
    """Yield boards with their options: uneven weights, and the two directions by turns."""
    for index, board in enumerate([CONTEST, CLASH, IMPOSSIBLE, *map(board_under, samples), *more_boards]):
        weights = [(cell * cell + index) % 11 for cell in range(board.size**2)]
        yield board, {"weights": weights, "minimize": index % 2 == 1}


@pytest.mark.parametrize("form", ["mps", "lp"])
def test_highs_finds_the_same_optimum_under_every_rule(tmp_path, form):
    paths = []
    our_scores = []
    large_boards = [Board.empty(4, rules=f"where {condition}") for condition in LARGE_CONDITIONS]
    for index, (board, options) in enumerate(cases(MEANINGS, large_boards)):
        path = tmp_path / f"{index}.{form}"
        path.write_text(export(board, form, **options))
        paths.append(path)
        our_scores.append(str(solve(board, **options).score))
    highs_scores = subprocess.check_output([sys.executable, "-c", HIGHS, *paths], text=True).split()
    assert highs_scores == our_scores


@pytest.mark.parametrize("form", ["mps", "lp"])
def test_variables_and_constraints_have_readable_names(form):
    model = export(CONTEST, form)
    for name in ("r1c1_is_5", "box9_digit1", "r9c9_filled"):
        assert name in model


def program_of(board, values=None, denominator=1):
    return integer_program_of(
        Candidates.of_clues(board), values or [[0] * 4] * 16, denominator, minimize=False
    )


def test_every_digit_of_a_value_is_written():
    values = [[24_999_975_000_001, -1, 0, 2_500_000]] * 16
    with localcontext(prec=3):  # The caller's own precision has no say.
        program = program_of(Board.empty(4), values, denominator=10**6)
        mps, lp = write_mps(program), write_lp(program)
    for digit, number in enumerate(["+24999975.000001", "-0.000001", "+0.000000", "+2.500000"], 1):
        assert f"{number} r4c4_is_{digit}" in lp
        assert f" r4c4_is_{digit} score {number.lstrip('+')}\n" in mps


@pytest.mark.parametrize("is_equality", [True, False])
@pytest.mark.parametrize(
    ("first_factor", "second_factor", "limit"),
    [(2_000_001, -2_000_002, -2), (999_999**2, 1, 2 * 999_999**2 + 1), (-987_654_321, 987_654_313, -16)],
)
def test_large_coefficients_are_split_into_small_ones_that_allow_the_same_digits(
    first_factor, second_factor, limit, is_equality
):
    digits = range(1, 5)
    factors = [first_factor, second_factor]
    terms = [(cell, digit, factor * digit) for cell, factor in enumerate(factors) for digit in digits]
    program = IntegerProgram(score={}, minimize=False, rows=[], integer_bounds={})
    _add_constraint(program, LinearConstraint(terms, limit, is_equality, "sum1"), geometry_of(4))
    carries = program.integer_bounds
    assert max(abs(coefficient) for row in program.rows for coefficient in row.terms.values()) <= 10_000

    compare = operator.eq if is_equality else operator.le

    def holds(row, values):
        return compare(sum(row.terms.get(name, 0) * value for name, value in values.items()), row.limit)

    for first, second in product(digits, repeat=2):
        choices = {f"r1c1_is_{first}": 1, f"r1c2_is_{second}": 1}
        is_allowed = any(
            all(holds(row, choices | dict(zip(carries, amounts, strict=True))) for row in program.rows)
            for amounts in product(*(range(bound + 1) for bound in carries.values()))
        )
        assert is_allowed == compare(first_factor * first + second_factor * second, limit)


def test_a_long_pill_is_written_with_a_carry():
    assert "sum1_carry1" in export(Board.empty(rules="pill-arrow 5 r1c1-r1c9"), "lp")


def test_only_an_mps_file_that_maximises_has_objsense_and_a_note_on_it(cli):
    highest = cli("export", "--empty", "--size", 4, "--format", "mps")
    first_line = highest.out.splitlines()[0]
    assert "\nOBJSENSE\n" in highest.out
    assert first_line.startswith("*")
    assert all(word in first_line and word in highest.err for word in ["GLPK", "cbc FILE -max"])
    lowest = cli("export", "--empty", "--size", 4, "--format", "mps", "--minimize")
    assert "OBJSENSE" not in lowest.out
    assert lowest.err == ""


def test_an_lp_file_has_short_lines_and_states_clues_as_bounds():
    model = export(CONTEST, "lp", rules="skyscraper 3 r1c1-r1c9")
    assert max(map(len, model.splitlines())) <= 255
    assert "Binar" not in model  # That section would let some solvers forget a bound of 0.
    assert len(re.findall(r"_is_\d <= 0\n(?= 0 <=|Generals)", model)) == 8 * CONTEST.clue_count


def test_a_draft_has_the_credits_the_grid_and_the_rules(cli):
    board = "..3." + "." * 12
    options = ["--title", "Week #1\ndiagonal", "--author", "Class 5B", "--rule", "thermo r1c1-r1c2-r2c2"]
    run = cli("export", "--format", "draft", *options, stdin=f"{board}\n{'.' * 16}\n")
    rows = "0 0 3 0\n" + "0 0 0 0\n" * 3
    assert run.out == f"title: Week #1 diagonal\nauthor: Class 5B\n{rows}\nthermo r1c1-r1c2-r2c2\n"
    assert "board 1 of 2" in run.err
    assert export(board, "draft", title=" ") == rows


@pytest.mark.skipif(not shutil.which("minizinc"), reason="MiniZinc, with Gecode, is not installed")
def test_minizinc_finds_the_same_optimum():
    # These families have every kind of primitive between them.
    families = ("regions", "cage", "arrow", "thermo", "digits", "sandwich", "sum-line", "zipper", "where")
    command = ["minizinc", "--solver", "gecode", "-"]
    for board, options in cases(sample for sample in MEANINGS if sample.startswith(families)):
        model = export(board, "minizinc", **options)
        output = subprocess.run(command, input=model, text=True, capture_output=True, check=True).stdout
        our_score = solve(board, **options).score
        if our_score is None:
            assert "UNSATISFIABLE" in output
        else:
            [(score, digits)] = re.findall(r"score = (\d+)\n([\d \n]+)", output)
            grid = Board([int(digit) for digit in digits.split()], rules=board.rules)
            assert int(score) == our_score
            assert grid.completes(board)


def test_the_command_takes_the_first_board_and_says_so(cli):
    run = cli("export", "--format", "lp", "--minimize", stdin=lines(CONTEST, CLASH))
    assert run.status == 0
    assert run.out == export(CONTEST, "lp", minimize=True)
    assert "board 1 of 2" in run.err


def test_an_unknown_format_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match="mps, lp, minizinc"):
        export(CONTEST, "xls")


def test_a_link_s_own_notes_are_passed_on(cli, caplog):
    export(Board.empty(4), "sudokupad")
    assert "weights" in caplog.text
    assert "weights" in cli("export", "--empty", "--size", 4, "--format", "sudokupad").err
