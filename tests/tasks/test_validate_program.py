"""What a student is told of a failing program, and what a setter's folders get."""

import json
import os
import sys
from pathlib import Path

import pytest

import baseline
from cpmodel import InputError, LimitError, count, puzzle, solve, solve_top, validate, write_cases
from cpmodel.tasks.validate import executables, watching
from tests.samples import CLASH, CONTEST, SPARSE, UNIQUE, UNSOLVABLE, keeps_clues, lines, run_process


def judge(boards, code, **options):
    return validate(boards, program=[sys.executable, "-S", "-c", code], time_limit=60, **options)


@pytest.mark.parametrize(
    ("kind", "low", "high"), [("open", 20_000, 30_000), ("open", 7, 7), ("unique-best", 3, 9)]
)
def test_a_stated_number_of_completions(kind, low, high):
    for board in puzzle(2, kind=kind, clues=30, completions=(low, high), symmetry="mirror", seed=1):
        best, second = solve_top(board, 2)
        assert board.clue_count == 30 and low <= count(board, limit=10**6).count <= high
        assert kind == "open" or best.score > second.score


def test_completions_that_can_t_be_had():
    with pytest.raises(LimitError, match="70 clues and 900 to 999 completions"):
        next(puzzle(1, kind="open", clues=70, completions=(900, 999), seed=1))
    for options in [
        {"completions": 5},
        {"kind": "open", "completions": 1},
        {"kind": "open", "completions": (9, 3)},
    ]:
        with pytest.raises(InputError, match="completions"):
            puzzle(1, **options)


def test_a_clashing_board_s_blanks_can_still_be_filled():
    def can_fill(cells):
        peers = board.ruleset.primitives.peers
        free = {
            at: set(range(1, 10)) - {cells[peer] for peer in peers[at]} for at in range(81) if not cells[at]
        }
        at = min(free, key=lambda at: len(free[at]), default=None)
        return at is None or any(can_fill([*cells[:at], digit, *cells[at + 1 :]]) for digit in free[at])

    for board in puzzle(10, kind="clashing", clues=45, seed=1):
        assert board.clash() and board.clue_count == 45 and can_fill(list(board.cells))
        assert baseline.solve(board.cells).score is None


def test_shrinking_keeps_the_fault_and_the_right_answer():
    code = "cells = open(0).read().split(); print(2855 + (cells[0] == cells[80] == '0'))"
    [fault] = judge([CONTEST], code, shrink=True).faults
    shrunk = fault.shrunk.result
    assert shrunk.board.clue_count == 79 and keeps_clues(shrunk.board, CONTEST) and shrunk.score == 2855
    assert fault.hint is None and fault.shrunk.actual == "2856"


def test_shrinking_a_board_with_no_completion_adds_no_clash():
    shrunk = judge([UNSOLVABLE], "print(0)", shrink=True).faults[0].shrunk.result.board
    assert shrunk.clue_count > UNSOLVABLE.clue_count and not shrunk.clash()


def test_only_the_first_faults_are_printed_in_full(cli):
    wrong = ["--", sys.executable, "-S", "-c", "print(1)"]
    out = cli("validate", "--time-limit", 60, *wrong, stdin=lines(CONTEST) * 5).out
    assert (
        out.count("a best grid") == 3 and "board 5: wrong answer (expected 2855" in out and "--shrink" in out
    )
    out = cli(
        "validate", "--time-limit", 60, "--fail-fast", "--format", "json", *wrong, stdin=lines(CONTEST) * 5
    ).out
    assert json.loads(out)["boards"] == 1


def test_memory_is_the_program_s_own():
    ours = b"x" * 200_000_000
    code = "import time; hoard = b'x' * {}; time.sleep(0.3); print(-1)"
    report = judge([CLASH], code.format(30_000_000), memory_limit=100)
    assert report.ok and 28 < report.peak_megabytes < 100 < len(ours) >> 20
    assert judge([CLASH], code.format(150_000_000), memory_limit=100).counts == {"memory limit": 1}


def test_a_run_time_error_shows_the_end_of_standard_error():
    [fault] = judge([CLASH], "import sys; sys.exit('\\n'.join(map(str, range(50))) + '\\x1b')").faults
    assert fault.stderr == (*map(str, range(30, 49)), repr("49\x1b"))


def test_folders_at_every_depth(cli):
    write_cases([solve(CONTEST)], "pack/sample")
    write_cases([solve(UNIQUE), solve(CLASH)], "pack/secret/one")
    Path("pack/secret/one/002.out").write_text("5")
    Path("pack/secret/loop").symlink_to("..")
    status, out, _ = cli("validate", "pack", "--jobs", 1, "--time-limit", 60)
    assert status == 1 and f"{Path('pack/sample')}: 1 board: 1 agreed by search" in out
    assert f"{Path('pack/secret/one')}: 2 boards: 1 agreed by search, 1 wrong stored answer" in out


def test_a_case_reaches_the_program_and_is_saved_as_it_is_stored(folder):
    Path("1.in").write_bytes(CLASH.line.encode() + b"\r\n")
    Path("1.out").write_text("-1")
    code = "print(-1 if len(open(0).read().split()) == 81 else 0)"
    for _ in range(2):
        [fault] = judge(["."], code, save=".saved").faults
    assert (
        "not as it is stored" in fault.hint
        and Path(".saved/001.in").read_bytes() == Path("1.in").read_bytes()
    )
    assert sorted(os.listdir(".saved")) == ["001.in", "001.out"]


def test_a_board_is_saved_once(folder):
    judge([SPARSE, SPARSE], "print(0)", save="found")
    assert len(os.listdir("found")) == 2


@pytest.mark.parametrize(
    ("code", "file_io", "hint"),
    [
        ("open('sudoku.out', 'w').write('-1')", False, "needs `file_io=`"),
        ("open('sudoku.in')", False, "needs `file_io=`"),
        ("print(-1)", True, "leave out `file_io=`"),
    ],
)
def test_the_wrong_kind_of_input_is_named(folder, code, file_io, hint):
    assert hint in judge([CLASH], code, file_io=file_io).faults[0].hint


def test_an_answer_that_vanishes_fails_only_its_own_case(monkeypatch):
    real = Path.is_file
    monkeypatch.setattr(Path, "is_file", lambda path: path.name == "sudoku.out" or real(path))
    assert judge([CLASH], "pass", file_io=True).faults[0].actual == "no sudoku.out"
    assert watching._size(Path("no such file")) == 0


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
    monkeypatch.setattr(executables, "sys", type("Windows", (), {"platform": "win32"}))
    assert Path(executables.find_program("./mine")).name == "mine.exe"


def test_another_module_named_baseline(folder):
    Path("baseline.py").write_text("print('mine')")
    assert run_process("validate", stdin=lines(UNIQUE)).stdout.startswith("1 board: 1 agreed")
    done = run_process(
        "validate", stdin=lines(UNIQUE), env=os.environ | {"PYTHONPATH": str(folder)}, cwd=folder.parent
    )
    assert (done.returncode, done.stdout) == (2, "") and "another name" in done.stderr


def test_a_baseline_that_was_overwritten(monkeypatch):
    monkeypatch.delattr(baseline, "verify")
    with pytest.raises(InputError, match="overwritten"):
        validate([UNIQUE])


def test_a_clashing_board_is_shrunk_to_a_full_one_and_its_clash_named():
    [board] = puzzle(1, kind="clashing", seed=1)
    [fault] = judge([board], "print(2850)", shrink=True).faults
    assert fault.shrunk.result.board.clue_count == 81 and "twice" in fault.hint


def test_no_score_on_a_full_grid_is_not_blamed_on_the_scoring():
    assert "expect a blank" in judge([CONTEST], "print(0)", shrink=True).faults[0].hint


def test_a_fault_that_gets_one_line_keeps_its_hint(cli):
    words = ["--random", 5, "--size", 4, "--seed", 1, "--", sys.executable, "-S", "-c", "print(0)"]
    assert "(expected -1, actual 0)\n  hint: the clues clash" in cli("validate", *words).out
