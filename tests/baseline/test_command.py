"""The command `python -m baseline solve`."""

import re

import pytest

from tests.samples import CLASH, CONTEST, EMPTY, lines, run_process

CONTEST_WITHOUT_LAST_ROW = "\n".join(str(CONTEST).splitlines()[:-1])


def run_solve(*arguments, stdin):
    return run_process("solve", *arguments, module="baseline", stdin=stdin)


@pytest.mark.parametrize(
    ("options", "scores"),
    [([], "2855\n-1\n"), (["--minimize"], "2833\n-1\n"), (["--weights", "flat"], "405\n-1\n")],
)
def test_it_prints_what_cpmodel_does(cli, options, scores):
    boards = f"{CONTEST}\n\n{lines(CLASH)}"
    by_baseline = run_solve(*options, stdin=boards)
    by_cpmodel = cli("solve", *options, stdin=boards)
    assert by_baseline.stdout == by_cpmodel.out == scores
    assert by_baseline.returncode == by_cpmodel.status == 0


def test_an_unproved_score_is_never_a_bare_number():
    process = run_solve("--order", "rows", "--time-limit", 0.2, stdin=lines(EMPTY))
    assert process.returncode == 3
    assert re.fullmatch(r"(>=\d+|unknown)\n", process.stdout)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "there is no board in it"),
        ("1 2 3\n", "line 1: the row has 3 cells"),
        (CONTEST_WITHOUT_LAST_ROW, "line 8: the board is cut off after 8 of 9 rows"),
    ],
    ids=["empty", "short row", "cut off"],
)
def test_bad_input_is_refused_with_its_cause(text, cause):
    process = run_solve(stdin=text)
    assert process.returncode == 2
    assert process.stdout == ""
    assert process.stderr == f"baseline: standard input: {cause}\n"
