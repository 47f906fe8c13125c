"""Judging a user's program, and what its author is told when it fails."""

import json
import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from cpmodel import InputError, puzzle, validate
from cpmodel.tasks.validate import against_program, executables
from tests.samples import CLASH, CONTEST, SPARSE, UNSOLVABLE, keeps_clues, lines

AMPLE_TIME = 60
CONTEST_SCORE = 2855


def python_program(code):
    return [sys.executable, "-S", "-c", code]


def judge(boards, code, **options):
    """Return the report on a program that consists of this Python code."""
    return validate(boards, program=python_program(code), time_limit=AMPLE_TIME, **options)


def only_fault(board, code, **options):
    """Return the trial of a program that must fail on this board."""
    [fault] = judge([board], code, **options).faults
    return fault


# Verdicts


@pytest.mark.parametrize(
    ("code", "outcome", "part_of_actual"),
    [
        ("assert len(open(0).read().split()) == 81; print(' -1 ')", "accepted", "-1"),
        ("print(2000)", "wrong answer", "2000"),
        ("print(-1, -1)", "wrong answer", "-1 -1"),
        ("pass", "wrong answer", "nothing"),
        ("print('\\x1b[2J')", "wrong answer", "\\x1b"),
        ("while True: print('y' * 9999)", "wrong answer", "MB of output"),
        ("print(-1); 1 / 0", "run-time error", "ZeroDivisionError"),
    ],
)
def test_a_judge_s_verdicts(code, outcome, part_of_actual):
    only_trial = judge([UNSOLVABLE], code).slowest
    assert only_trial.outcome == outcome
    assert part_of_actual in only_trial.actual


def test_a_run_time_error_shows_the_end_of_standard_error():
    fault = only_fault(CLASH, "import sys; sys.exit('\\n'.join(map(str, range(50))) + '\\x1b')")
    plain_lines = [str(number) for number in range(30, 49)]
    assert fault.stderr == (*plain_lines, repr("49\x1b"))


def test_memory_is_the_program_s_own():
    # The system would count this, which is twice the limit, toward the peak of a child.
    _our_own_memory = b"x" * 200_000_000
    code = "import time; hoard = b'x' * {}; time.sleep(0.3); print(-1)"
    report = judge([CLASH], code.format(30_000_000), memory_limit=100)
    assert report.ok
    assert 28 < report.peak_megabytes < 100
    assert judge([CLASH], code.format(150_000_000), memory_limit=100).counts == {"memory limit": 1}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("last_command", "time_limit", "outcome"),
    [("sleep 100", 1, "time limit"), ("echo -1", AMPLE_TIME, "accepted")],
)
def test_a_program_s_children_are_stopped_with_it(folder, last_command, time_limit, outcome):
    # The child makes a file grow for as long as it lives, and the program waits until it has begun.
    child = "while :; do echo >> heartbeat; sleep 0.01; done"
    script = f"{child} & until [ -s heartbeat ]; do sleep 0.01; done; {last_command}"
    assert validate([CLASH], program=["sh", "-c", script], time_limit=time_limit).counts == {outcome: 1}
    time.sleep(0.1)
    beats = os.path.getsize("heartbeat")
    time.sleep(0.2)
    assert os.path.getsize("heartbeat") == beats > 0


# Starting a program


@pytest.mark.parametrize("name", ["no-such-program", "./garbage"])
def test_a_program_that_can_t_start_stops_the_run_before_any_solve(folder, monkeypatch, name):
    monkeypatch.setattr(against_program, "solve_board", None)  # A solve would now raise a TypeError.
    Path("garbage").write_bytes(b"\0\1")
    Path("garbage").chmod(0o755)
    with pytest.raises(InputError, match="can't start"):
        validate([CONTEST], program=[name])


@pytest.mark.skipif(sys.platform == "win32", reason="needs #!")
@pytest.mark.parametrize(("text", "cause"), [(b"#!/bin/sh\r\n", "CRLF"), (b"#!/no/python\n", "/no/python")])
def test_a_script_that_can_t_start(folder, text, cause):
    Path("mine").write_bytes(text)
    Path("mine").chmod(0o755)
    with pytest.raises(InputError, match=cause):
        validate([CLASH], program=["./mine"])


def test_on_windows_a_path_finds_its_exe(folder, monkeypatch):
    Path("mine.exe").touch(0o755)
    monkeypatch.setenv("PATHEXT", ".com;.exe")
    monkeypatch.setattr(executables, "sys", SimpleNamespace(platform="win32"))
    assert Path(executables.find_program("./mine")).name == "mine.exe"


# Input and output in files


def test_file_io_with_a_script_in_the_working_folder(folder):
    code = "assert open('sudoku.in').read(3) == '5 0'; open('sudoku.out', 'w').write('-1')"
    Path("mine.py").write_text(code)
    assert validate([CLASH], program=[sys.executable, "mine.py"], file_io=True, time_limit=AMPLE_TIME).ok
    assert os.listdir() == ["mine.py"]


def test_with_file_io_a_printed_answer_doesn_t_count():
    fault = only_fault(CLASH, "print(-1)", file_io=True)
    assert fault.actual == "no sudoku.out"
    assert "leave out `file_io=`" in fault.hint


@pytest.mark.parametrize("code", ["open('sudoku.out', 'w').write('-1')", "open('sudoku.in')"])
def test_a_program_that_needs_file_io_is_told_so(folder, code):
    assert "needs `file_io=`" in only_fault(CLASH, code).hint


def test_an_answer_that_vanishes_fails_only_its_own_case(monkeypatch):
    # The file seems to be there, and is gone by the time that it is read.
    real_is_file = Path.is_file
    monkeypatch.setattr(Path, "is_file", lambda path: path.name == "sudoku.out" or real_is_file(path))
    report = judge([CLASH, UNSOLVABLE], "pass", file_io=True)
    assert [fault.actual for fault in report.faults] == ["no sudoku.out", "no sudoku.out"]


# Hints

# This program solves 4×4 boards, but never compares the clues with each other.
NEVER_LOOKS_FOR_A_CLASH = """
def sees(first, second):
    same_box = (first // 8, first % 4 // 2) == (second // 8, second % 4 // 2)
    return first // 4 == second // 4 or first % 4 == second % 4 or same_box

def best_score(cells):
    if 0 not in cells:
        return 6 * sum(cells) + cells[5] + cells[6] + cells[9] + cells[10]
    blank = cells.index(0)
    digits = {1, 2, 3, 4} - {cells[other] for other in range(16) if sees(blank, other)}
    return max((best_score([*cells[:blank], digit, *cells[blank + 1 :]]) for digit in digits), default=-1)

print(best_score([int(word) for word in open(0).read().split()]))
"""


def test_a_program_that_never_looks_for_a_clash_is_caught():
    [fault] = judge([], NEVER_LOOKS_FOR_A_CLASH, random=10, seed=1, size=4).faults
    assert fault.name == "board 5"
    assert "may not check the clues against each other" in fault.hint


@pytest.mark.parametrize(
    ("board", "answer", "hint"),
    [
        (UNSOLVABLE, 0, "no completion. The answer is then -1, not 0"),
        (CLASH, 0, "r1c1 and r1c8. The answer is then -1, not 0"),
        (UNSOLVABLE, 2000, "may score a grid that is not full"),
        (CLASH, "none", "the clues clash"),
    ],
)
def test_another_answer_in_place_of_minus_one_gets_a_hint(board, answer, hint):
    assert hint in only_fault(board, f"print({answer!r})").hint


def test_no_score_on_a_full_grid_is_not_blamed_on_the_scoring():
    assert "expect a blank" in only_fault(CONTEST, "print(0)", shrink=True).hint


# Shrinking


def test_shrinking_keeps_the_fault_and_the_right_answer():
    # The program is wrong for as long as the first and the last cell are both blank.
    code = f"cells = open(0).read().split(); print({CONTEST_SCORE} + (cells[0] == cells[80] == '0'))"
    fault = only_fault(CONTEST, code, shrink=True)
    shrunk_result = fault.shrunk.result
    assert [cell for cell, clue in enumerate(shrunk_result.board.cells) if clue == 0] == [0, 80]
    assert keeps_clues(shrunk_result.board, CONTEST)
    assert shrunk_result.score == CONTEST_SCORE
    assert fault.shrunk.actual == str(CONTEST_SCORE + 1)
    assert fault.hint is None


def test_shrinking_a_board_with_no_completion_adds_no_clash():
    shrunk_board = only_fault(UNSOLVABLE, "print(0)", shrink=True).shrunk.result.board
    assert shrunk_board.clue_count > UNSOLVABLE.clue_count
    assert not shrunk_board.clash()


def test_a_clashing_board_is_shrunk_to_a_full_one_and_its_clash_named():
    [board] = puzzle(1, kind="clashing", seed=1)
    fault = only_fault(board, "print(2850)", shrink=True)
    assert fault.shrunk.result.board.clue_count == 81
    assert "twice" in fault.hint


# Saving the boards that fail


def test_a_case_reaches_the_program_and_is_saved_as_it_is_stored(folder):
    stored_text = CLASH.line.encode() + b"\r\n"
    Path("1.in").write_bytes(stored_text)
    Path("1.out").write_text("-1")
    needs_rows_of_numbers = "print(-1 if len(open(0).read().split()) == 81 else 0)"
    for _ in range(2):  # The second run must neither read the hidden folder nor add to it.
        fault = only_fault(".", needs_rows_of_numbers, save=".saved")
        assert "not as it is stored" in fault.hint
        assert sorted(os.listdir(".saved")) == ["001.in", "001.out"]
        assert Path(".saved/001.in").read_bytes() == stored_text


def test_a_board_is_saved_once(folder):
    assert judge([SPARSE, SPARSE], "print(0)", save="found").counts == {"wrong answer": 2}
    assert sorted(os.listdir("found")) == ["001.in", "001.out"]


# The command's output


def test_only_the_first_faults_are_printed_in_full(cli):
    program = python_program("print(1)")
    printed = cli("validate", "--time-limit", AMPLE_TIME, "--", *program, stdin=lines(CONTEST) * 5).out
    assert printed.count("a best grid") == 3
    assert f"board 5: wrong answer (expected {CONTEST_SCORE}" in printed
    assert "--shrink" in printed


def test_fail_fast_stops_at_the_first_fault(cli):
    options = ["--time-limit", AMPLE_TIME, "--fail-fast", "--format", "json"]
    printed = cli("validate", *options, "--", *python_program("print(1)"), stdin=lines(CONTEST) * 5).out
    assert json.loads(printed)["boards"] == 1


def test_a_fault_that_gets_one_line_keeps_its_hint(cli):
    options = ["--time-limit", AMPLE_TIME, "--random", 5, "--size", 4, "--seed", 1]
    printed = cli("validate", *options, "--", *python_program("print(0)")).out
    assert "(expected -1, actual 0)\n  hint: the clues clash" in printed
