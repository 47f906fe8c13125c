"""What a problem setter gets from judging: faults that survive shrinking, hints, and a row for each case."""

import csv
import io
import os
import sys
from pathlib import Path

import pytest

from cpmodel import Board, InputError, solve, validate, write_cases
from cpmodel.tasks.validate import against_program, shrinking
from tests.samples import CLASH, CONTEST, UNIQUE, all_small_grids, lines, score_of

AMPLE_TIME = 60
SMALL = Board.parse("1...............")

needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


def python_program(code):
    return [sys.executable, "-S", "-c", code]


def rows_of(run):
    return list(csv.DictReader(io.StringIO(run.out)))


# Shrinking


@pytest.mark.parametrize("options", [[], ["--format", "json"], ["--format", "csv"], ["-o", "out.txt"]])
def test_a_fault_is_shown_and_saved_before_it_is_shrunk(cli, capfd, monkeypatch, options):
    def press_ctrl_c(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(against_program, "shrink", press_ctrl_c)
    options = [*options, "--shrink", "--save", "found", "--time-limit", AMPLE_TIME]
    with pytest.raises(KeyboardInterrupt):
        cli("validate", *options, "--", *python_program("print(1)"), stdin=lines(CONTEST))
    shown = "".join(capfd.readouterr())
    assert "board 1: wrong answer" in shown
    assert str(CONTEST) in shown or CONTEST.line in shown
    assert Path("found/001.in").read_text() == f"{CONTEST}\n"


def test_a_shrunk_fault_is_printed_once(cli):
    options = ["--shrink", "--time-limit", AMPLE_TIME]
    printed = cli("validate", *options, "--", *python_program("print(1)"), stdin=lines(SMALL) * 4).out
    assert [printed.count(f"board {number}: wrong answer") for number in range(1, 5)] == [1] * 4
    assert printed.count("with 16 clues, it still fails") == 3
    assert printed.count("hint: a full grid fails") == 4


def test_shrinking_stops_when_its_time_is_spent(cli, monkeypatch):
    class TimeForTwoRuns:
        def __init__(self, seconds):
            assert seconds == 5 * AMPLE_TIME
            self._answers = iter([False, False, True])

        @property
        def passed(self):
            return next(self._answers)

    monkeypatch.setattr(shrinking, "Deadline", TimeForTwoRuns)
    # The program fails on the board itself, and on none with more clues.
    code = "open('runs', 'a').write('x'); print(2855 + (open('runs').read() == 'x'))"
    options = ["--shrink", "--time-limit", AMPLE_TIME]
    printed = cli("validate", *options, "--", *python_program(code), stdin=lines(CONTEST)).out
    assert Path("runs").read_text() == "xxx"
    assert "shrinking ran out of time" in printed
    assert "no longer fails" not in printed


# Hints


@needs_a_shell
def test_a_time_limit_gets_a_hint_only_where_clues_clash():
    clashing, sound = validate([CLASH, UNIQUE], program=["sleep", "60"], time_limit=0.05).faults
    assert clashing.outcome == sound.outcome == "time limit"
    assert "r1c1 and r1c8" in clashing.hint
    assert sound.hint is None


@needs_a_shell
@pytest.mark.parametrize(("minimize", "heavy_weight"), [(False, 3), (True, 3), (False, -1.5)])
def test_a_hint_says_when_the_score_is_that_of_a_worse_grid(minimize, heavy_weight):
    weights = [[0, heavy_weight, 0, 0], [0, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 0]]
    scores = {score_of(grid, weights) for grid in all_small_grids() if grid[0][0] == 1}
    best = min(scores) if minimize else max(scores)
    for answer in {score + step for score in scores for step in (-1, 0, 1)} - {best}:
        report = validate([SMALL], program=["echo", str(answer)], weights=weights, minimize=minimize)
        assert ("a valid grid has that score" in (report.faults[0].hint or "")) == (answer in scores)


# Random boards


def test_no_clashes_replaces_only_the_clashing_boards():
    usual, without_clashes = [], []
    validate(random=10, seed=1, size=6, on_trial=usual.append)
    validate(random=10, seed=1, size=6, on_trial=without_clashes.append, no_clashes=True)
    assert not any(trial.result.board.clash() for trial in without_clashes)
    pairs = zip(usual, without_clashes, strict=True)
    assert [old.name for old, new in pairs if old.result.board != new.result.board] == ["board 5"]
    with pytest.raises(InputError, match="needs `random=`"):
        validate([UNIQUE], no_clashes=True)


# A row for each case


def test_each_case_gets_a_row_even_if_it_is_damaged(cli):
    write_cases([solve(CLASH), solve(CONTEST), solve(UNIQUE)], "data")
    Path("data/003.out").unlink()
    options = ["--format", "csv", "--keep-going", "--time-limit", AMPLE_TIME]
    program = python_program("print(-1 if open(0).read(1) == '5' else '=1+1')")
    run = cli("validate", "data", *options, "--", *program)
    rows = rows_of(run)
    assert run.status == 2
    assert [(Path(row["name"]).name, row["outcome"], row["expected"], row["actual"]) for row in rows] == [
        ("001.in", "accepted", "-1", "-1"),
        ("002.in", "wrong answer", "2855", "'=1+1"),
        ("003.in", "error", "", ""),
    ]
    assert "no .out" in rows[2]["error"]


def test_the_rows_are_read_back_with_their_rules(cli):
    run = cli("validate", "--format", "csv", "--rule", "diagonal", "--jobs", 1, stdin=lines(SMALL))
    assert [row["outcome"] for row in rows_of(run)] == ["agreed by search"]
    assert cli("count", stdin=run.out).out == "12\n"


@needs_a_shell
def test_cpu_time_counts_a_child_s_work_and_not_its_sleep():
    code = "import time\nwhile time.process_time() < 0.1: pass\ntime.sleep(0.2)\nprint(-1)"
    program = ["sh", "-c", '"$@"; true', "sh", *python_program(code)]
    trial = validate([CLASH], program=program, time_limit=AMPLE_TIME).slowest
    assert trial.passed
    assert 0.09 < trial.cpu_seconds < trial.seconds - 0.15


def test_a_program_that_is_stopped_has_its_cpu_time_too():
    code = "import time\nwhile time.process_time() < 0.1: pass\nhoard = b'x' * 99_000_000\ntime.sleep(60)"
    trial = validate([CLASH], program=python_program(code), time_limit=AMPLE_TIME, memory_limit=50).slowest
    assert trial.outcome == "memory limit"
    assert trial.cpu_seconds > 0.05


# A folder in place of a file


def test_other_commands_take_a_folder_in_the_order_of_validate(cli):
    grids = all_small_grids()[:4]
    for name, grid in zip(["2", "10", "a/1", "b/c/1"], grids, strict=True):
        path = Path("pack", f"{name}.in")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(str(grid))
        path.with_suffix(".ans").write_text(str(score_of(grid)))
    for command in ("validate", "solve", "count"):
        rows = rows_of(cli(command, "pack", "--format", "csv", "--jobs", 1))
        assert [row["board"] for row in rows] == [grid.line for grid in grids]


def test_a_folder_with_no_case_is_refused(cli):
    os.mkdir("empty")
    run = cli("solve", "empty")
    assert run.status == 2
    assert "empty: this folder holds no .in file" in run.err
