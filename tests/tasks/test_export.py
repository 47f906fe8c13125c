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
    """With uneven weights, and in both directions by turns."""
    for index, board in enumerate([CONTEST, CLASH, IMPOSSIBLE, *map(board_under, samples)]):
        weights = [(cell * cell + index) % 11 for cell in range(board.size**2)]
        yield board, {"weights": weights, "minimize": bool(index % 2)}


@pytest.mark.parametrize("form", ["mps", "lp"])
def test_highs_finds_the_same_optimum_under_every_rule(tmp_path, form):
    paths, scores = [], []
    for board, objective in cases(MEANINGS):
        paths.append(tmp_path / f"{len(paths)}.{form}")
        paths[-1].write_text(export(board, form, **objective))
        scores.append(str(solve(board, **objective).score))
    assert subprocess.check_output([sys.executable, "-c", HIGHS, *paths], text=True).split() == scores
    assert all(name in paths[0].read_text() for name in ("r1c1_is_5", "box9_digit1", "r9c9_filled"))


@pytest.mark.skipif(not shutil.which("minizinc"), reason="MiniZinc, with Gecode, is not installed")
def test_minizinc_finds_the_same_optimum():
    kinds = "regions", "cage", "arrow", "thermo", "digits", "sandwich", "sum-line", "zipper", "where"
    for board, objective in cases(sample for sample in MEANINGS if sample.startswith(kinds)):
        command, model = ["minizinc", "--solver", "gecode", "-"], export(board, "minizinc", **objective)
        said = subprocess.run(command, input=model, text=True, capture_output=True, check=True).stdout
        if (score := solve(board, **objective).score) is None:
            assert "UNSATISFIABLE" in said
        else:
            [(printed, grid)] = re.findall(r"score = (\d+)\n([\d \n]+)", said)
            assert int(printed) == score and Board(list(map(int, grid.split())), rules=board.rules).completes(
                board
            )


def test_the_command_takes_the_first_board_and_says_so(cli):
    status, out, err = cli("export", "--format", "lp", "--minimize", stdin=lines(CONTEST, CLASH))
    assert (status, out) == (0, export(CONTEST, "lp", minimize=True)) and "board 1 of 2" in err
    with pytest.raises(InputError, match="mps, lp, minizinc"):
        export(CONTEST, "xls")
