import os
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from cpmodel import InputError, LimitError, Status, count, solve, validate, write_cases
from cpmodel.tasks.validate import against_baseline, against_program
from tests.samples import CLASH, CONTEST, EMPTY, SPARSE, UNSOLVABLE

NO_TIME = 1e-9  # for the search, so that certificates take over


def python(code):
    return [sys.executable, "-S", "-c", code]


def test_random_boards_are_drawn_as_the_contest_s():
    seen = []
    report = validate(random=20, seed=1, time_limit=60, on_trial=seen.append)
    assert report.ok and report.counts == {"agreed by search": 20} and report.seed == 1
    boards = [trial.result.board for trial in seen]
    assert all(24 <= board.clue_count <= 30 for board in boards)
    assert [number for number, board in enumerate(boards, 1) if board.clash()] == [5, 15]
    assert [count(board, limit=2).count for board in boards] == [2, 2, 2, 2, 0] * 4


def test_a_longer_run_starts_with_the_same_boards():
    short, long = [], []
    validate(random=2, seed=1, size=6, on_trial=short.append)
    validate(random=12, seed=1, size=6, on_trial=long.append)
    assert [trial.result.board for trial in short] == [trial.result.board for trial in long[:2]]


NEVER_LOOKS_FOR_A_CLASH = """
cells = list(map(int, open(0).read().split()))
def sees(a, b): return a // 4 == b // 4 or a % 4 == b % 4 or (a // 8, a % 4 // 2) == (b // 8, b % 4 // 2)
def best(cells):
    if 0 not in cells:
        return 6 * sum(cells) + cells[5] + cells[6] + cells[9] + cells[10]
    at = cells.index(0)
    free = {1, 2, 3, 4} - {cells[other] for other in range(16) if sees(at, other)}
    return max((best([*cells[:at], digit, *cells[at + 1 :]]) for digit in free), default=-1)
print(best(cells))
"""


def test_a_program_that_never_looks_for_a_clash_is_caught():
    report = validate(random=10, seed=1, size=4, program=python(NEVER_LOOKS_FOR_A_CLASH), time_limit=60)
    [fault] = report.faults
    assert fault.name == "board 5" and "may not check the clues against each other" in fault.hint


@pytest.mark.parametrize(
    ("board", "answer", "hint"),
    [
        (UNSOLVABLE, 0, "no completion. The answer is then -1, not 0"),
        (CLASH, 0, "r1c1 and r1c8. The answer is then -1, not 0"),
        (UNSOLVABLE, 2000, "may score a grid that is not full"),
        (CLASH, "'none'", "the clues clash"),
    ],
)
def test_a_number_in_place_of_minus_one_gets_a_hint(board, answer, hint):
    assert hint in validate([board], program=python(f"print({answer})"), time_limit=60).faults[0].hint


def test_an_unseeded_run_can_be_repeated():
    first = validate(random=1, size=6)
    assert validate(random=1, size=6, seed=first.seed).slowest.result.board == first.slowest.result.board


def test_what_the_search_can_t_finish_is_checked_by_certificate():
    assert validate([EMPTY, SPARSE], time_limit=NO_TIME).counts == {"agreed by certificate": 2}


def too_low(scoring, time_limit, board):
    return replace(solve(board, minimize=True), objective=scoring.on(board.ruleset))


def too_high(scoring, time_limit, board):
    return replace(solve(board), score=solve(board).score + 1)


def gives_up(scoring, time_limit, board):
    return replace(solve(board), status=Status.INFEASIBLE, score=None, bound=None, grid=None)


@pytest.mark.parametrize("engine", [too_low, too_high, gives_up])
@pytest.mark.parametrize("time_limit", [60, NO_TIME])
def test_a_wrong_engine_is_caught(monkeypatch, engine, time_limit):
    monkeypatch.setattr(against_baseline, "solve_board", engine)
    report = validate([CONTEST], time_limit=time_limit)
    assert not report.ok and report.counts == {"disagreed": 1}


def test_a_board_with_no_second_opinion_is_unchecked(monkeypatch):
    def unfinished(result):
        raise LimitError("the proof is too long")

    monkeypatch.setattr(against_baseline, "certify", unfinished)
    report = validate([SPARSE], time_limit=NO_TIME)
    assert not report.ok and report.counts == {"unchecked": 1}


@pytest.mark.parametrize(
    ("code", "outcome", "actual"),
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
def test_a_judge_s_verdicts(code, outcome, actual):
    trial = validate([UNSOLVABLE], program=python(code), time_limit=60).slowest
    assert trial.outcome == outcome and actual in trial.actual


def test_file_io_with_a_script_in_the_working_folder(folder):
    Path("mine.py").write_text(
        "assert open('sudoku.in').read(3) == '5 0'; open('sudoku.out', 'w').write('-1')"
    )
    assert validate([CLASH], program=[sys.executable, "mine.py"], file_io=True, time_limit=60).ok
    assert os.listdir() == ["mine.py"]
    assert (
        validate([CLASH], program=python("print(-1)"), file_io=True, time_limit=60).slowest.actual
        == "no sudoku.out"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize(("ending", "outcome"), [("sleep 100", "time limit"), ("echo -1", "accepted")])
def test_a_program_s_children_are_stopped_with_it(folder, ending, outcome):
    script = f"touch beats; while :; do echo >> beats; sleep 0.01; done & {ending}"
    assert validate([CLASH], program=["sh", "-c", script], time_limit=1).slowest.outcome == outcome
    time.sleep(0.1)
    beats = os.path.getsize("beats")
    time.sleep(0.2)
    assert os.path.getsize("beats") == beats


def test_a_program_that_can_t_start_stops_the_run_before_any_solve(folder, monkeypatch):
    monkeypatch.setattr(against_program, "solve_board", None)
    Path("garbage").write_bytes(b"\0\1")
    Path("garbage").chmod(0o755)
    for name in ("no-such-program", "./garbage"):
        with pytest.raises(InputError, match="can't start"):
            validate([CONTEST], program=[name])


def test_cases_are_added_and_their_answers_checked(folder):
    write_cases([solve(CONTEST), solve(CLASH)], "data")
    Path("data/007.ans").write_text("someone else's")
    unproved = replace(solve(CONTEST), status=Status.FEASIBLE)
    assert write_cases([unproved, solve(UNSOLVABLE)], "data", answer_suffix=".ans") == [Path("data/008.in")]
    assert Path("data/001.in").read_text() == f"{CONTEST}\n" and Path("data/008.ans").read_bytes() == b"-1\n"
    assert validate("data").counts == {"agreed by search": 3}

    Path("data/001.out").write_text("2000\r\n", "utf-16")
    [fault] = validate("data", save="found").faults
    assert (Path(fault.name).name, fault.outcome, fault.actual) == ("001.in", "wrong stored answer", "2000")
    assert Path("found/001.out").read_text() == f"{solve(CONTEST).score}\n"

    Path("data/002.out").unlink()
    with pytest.raises(InputError, match=r"002\.in: it has no \.out"):
        validate("data")
