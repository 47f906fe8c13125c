"""Each model is solved by another solver."""

import re
import shutil
import subprocess
import sys

import pytest

from cpmodel import Board, InputError, export, solve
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


def cases(samples):
    """Yield boards with their options: uneven weights, and the two directions by turns."""
    for index, board in enumerate([CONTEST, CLASH, IMPOSSIBLE, *map(board_under, samples)]):
        weights = [(cell * cell + index) % 11 for cell in range(board.size**2)]
        yield board, {"weights": weights, "minimize": index % 2 == 1}


@pytest.mark.parametrize("form", ["mps", "lp"])
def test_highs_finds_the_same_optimum_under_every_rule(tmp_path, form):
    paths = []
    our_scores = []
    for index, (board, options) in enumerate(cases(MEANINGS)):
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
