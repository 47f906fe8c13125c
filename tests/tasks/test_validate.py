"""Validation against the baseline, its random boards, and folders of judge cases."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

import baseline
from cpmodel import InputError, LimitError, Status, count, solve, validate, write_cases
from cpmodel.tasks.validate import against_baseline
from tests.samples import CLASH, CONTEST, EMPTY, SPARSE, UNIQUE, UNSOLVABLE, lines, run_process

AMPLE_TIME = 60
NO_TIME = 1e-9  # The baseline's search then gives up, and a certificate takes over.


def validate_and_list_boards(**options):
    """Return the report of a run, and its boards in order."""
    trials = []
    report = validate(on_trial=trials.append, **options)
    return report, [trial.result.board for trial in trials]


def test_random_boards_are_drawn_as_the_contest_s():
    report, boards = validate_and_list_boards(random=20, seed=1, time_limit=AMPLE_TIME)
    assert report.ok
    assert report.counts == {"agreed by search": 20}
    assert report.seed == 1
    assert all(24 <= board.clue_count <= 30 for board in boards)
    assert [number for number, board in enumerate(boards, 1) if board.clash()] == [5, 15]
    assert [count(board, limit=2).count for board in boards] == [2, 2, 2, 2, 0] * 4


def test_a_longer_run_starts_with_the_same_boards():
    _, short_run = validate_and_list_boards(random=2, seed=1, size=6)
    _, long_run = validate_and_list_boards(random=12, seed=1, size=6)
    assert len(set(long_run)) == 12
    assert short_run == long_run[:2]


def test_an_unseeded_run_can_be_repeated():
    report, [board] = validate_and_list_boards(random=1, size=6)
    _, [repeated_board] = validate_and_list_boards(random=1, size=6, seed=report.seed)
    assert repeated_board == board


def test_what_the_search_can_t_finish_is_checked_by_certificate():
    assert validate([EMPTY, SPARSE], time_limit=NO_TIME).counts == {"agreed by certificate": 2}


def solve_too_low(scoring, time_limit, board):
    """Pass the worst grid off as the best."""
    return replace(solve(board, minimize=True), objective=scoring.on(board.ruleset))


def solve_too_high(scoring, time_limit, board):
    result = solve(board)
    return replace(result, score=result.score + 1)


def solve_as_infeasible(scoring, time_limit, board):
    return replace(solve(board), status=Status.INFEASIBLE, score=None, bound=None, grid=None)


@pytest.mark.parametrize("wrong_engine", [solve_too_low, solve_too_high, solve_as_infeasible])
@pytest.mark.parametrize("time_limit", [AMPLE_TIME, NO_TIME])
def test_a_wrong_engine_is_caught(monkeypatch, wrong_engine, time_limit):
    monkeypatch.setattr(against_baseline, "solve_board", wrong_engine)
    report = validate([CONTEST], time_limit=time_limit)
    assert not report.ok
    assert report.counts == {"disagreed": 1}


def test_a_board_with_no_second_opinion_is_unchecked(monkeypatch):
    def give_up(result):
        raise LimitError("the proof is too long")

    monkeypatch.setattr(against_baseline, "certify", give_up)
    report = validate([SPARSE], time_limit=NO_TIME)
    assert not report.ok
    assert report.counts == {"unchecked": 1}


def test_another_module_named_baseline(folder):
    Path("baseline.py").write_text("print('mine')")
    beside_it = run_process("validate", stdin=lines(UNIQUE))
    assert beside_it.stdout.startswith("1 board: 1 agreed")

    environment = os.environ | {"PYTHONPATH": str(folder)}
    hidden_by_it = run_process("validate", stdin=lines(UNIQUE), env=environment, cwd=folder.parent)
    assert (hidden_by_it.returncode, hidden_by_it.stdout) == (2, "")
    assert "another name" in hidden_by_it.stderr


def test_a_baseline_that_was_overwritten(monkeypatch):
    monkeypatch.delattr(baseline, "verify")
    with pytest.raises(InputError, match="overwritten"):
        validate([UNIQUE])


def test_cases_are_numbered_on_and_their_answers_confirmed(folder):
    write_cases([solve(CONTEST), solve(CLASH)], "data")
    Path("data/007.ans").write_text("someone else's")
    unproved = replace(solve(CONTEST), status=Status.FEASIBLE)
    assert write_cases([unproved, solve(UNSOLVABLE)], "data", answer_suffix=".ans") == [Path("data/008.in")]
    assert Path("data/001.in").read_text() == f"{CONTEST}\n"
    assert Path("data/008.ans").read_bytes() == b"-1\n"
    assert validate("data").counts == {"agreed by search": 3}


def test_a_wrong_stored_answer_is_found_and_saved_with_the_right_one(folder):
    result = solve(CONTEST)
    write_cases([result], "data")
    Path("data/001.out").write_text("2000\r\n", "utf-16")
    [fault] = validate("data", save="found").faults
    assert (Path(fault.name).name, fault.outcome, fault.actual) == ("001.in", "wrong stored answer", "2000")
    assert Path("found/001.out").read_text() == f"{result.score}\n"


def test_a_case_with_no_answer_is_refused(folder):
    write_cases([solve(CLASH)], "data")
    Path("data/001.out").unlink()
    with pytest.raises(InputError, match=r"001\.in: it has no \.out"):
        validate("data")


def test_folders_at_every_depth(cli):
    write_cases([solve(CONTEST)], "pack/sample")
    write_cases([solve(UNIQUE), solve(CLASH)], "pack/secret/one")
    Path("pack/secret/one/002.out").write_text("5")
    Path("pack/secret/loop").symlink_to("..")
    run = cli("validate", "pack", "--jobs", 1, "--time-limit", AMPLE_TIME)
    assert run.status == 1
    assert f"{Path('pack/sample')}: 1 board: 1 agreed by search" in run.out
    assert f"{Path('pack/secret/one')}: 2 boards: 1 agreed by search, 1 wrong stored answer" in run.out
    assert "\n3 boards:" in run.out  # The link has led to no case twice.
