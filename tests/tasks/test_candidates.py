import json
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings, strategies

from cpmodel import Board, InputError, Status, candidates, solve
from cpmodel.tasks import candidates as candidates_task
from tests.samples import (
    CONTEST,
    EMPTY,
    UNSOLVABLE,
    lines,
    random_board,
    score_of,
    small_boards,
    small_completions,
    weight_tables,
)


@pytest.mark.parametrize("listed", [5000, 2], ids=["by listing", "by solving"])
@settings(max_examples=30)
@given(board=small_boards, weights=weight_tables(4), minimize=strategies.booleans())
def test_each_entry_is_the_best_score_with_that_digit(monkeypatch, listed, board, weights, minimize):
    monkeypatch.setattr(candidates_task, "_COMPLETIONS_WORTH_LISTING", listed)
    grids, best = small_completions(board), min if minimize else max
    found = candidates(board, weights=weights, minimize=minimize)
    assert found.status is (Status.OPTIMAL if grids else Status.INFEASIBLE)
    for cell, scores in enumerate(found.best):
        for digit, score in enumerate(scores, 1):
            fitting = [score_of(grid, weights) for grid in grids if grid.cells[cell] == digit]
            assert score == best(fitting, default=None)


def test_what_if():
    marks = candidates(CONTEST)
    assert [solve(CONTEST.with_clue(0, 2, digit)).score for digit in range(1, 10)] == list(marks.best[2])
    ruled = Board.empty(4, rules=["diagonal"])
    assert ruled.with_clue(3, 1, 4)[3][1] == 4 and ruled.with_clue(3, 1, 4).with_clue(3, 1, 0) == ruled
    for place in [(4, 0, 1), (0, -1, 1), (0, 0, 5), ("r1", 0, 1)]:
        with pytest.raises(InputError, match="0 to"):
            ruled.with_clue(*place)


def test_the_best_grids_digits_are_marked(cli):
    assert "|(4)     (1)     (3)279  |(6)     (2)39   [5] " in cli("candidates", stdin=lines(CONTEST)).out
    marks = candidates(CONTEST)
    texts = ElementTree.fromstring(marks._repr_svg_()).findall("{*}g/{*}text")
    bold = sum(sum(digits.values()) for digits in marks.digits())
    assert (
        len(texts)
        == sum(map(len, marks.digits()))
        > bold
        == sum("font-weight" in text.attrib for text in texts)
    )


def test_no_completion_and_no_time(cli):
    assert cli("candidates", stdin=lines(UNSOLVABLE))[:2] == (0, "Board 1: no completion\n")
    status, out, _ = cli("candidates", "--time-limit", 1e-6, "--format", "json", stdin=lines(EMPTY))
    assert (status, json.loads(out)["status"], json.loads(out)["score"]) == (3, "unknown", None)


def test_what_was_found_in_time_is_given_as_unproved(cli):
    board = random_board(9, 22, Random(1))
    marks = candidates(board, time_limit=1e-6)
    found = [
        (cell, digit, score)
        for cell, scores in enumerate(marks.best)
        for digit, score in enumerate(scores, 1)
        if score
    ]
    assert (marks.status, marks.score) == (Status.UNKNOWN, None) and len(found) >= 81
    for cell, digit, score in found[::20]:
        assert score <= solve(board.with_clue(*divmod(cell, 9), digit)).score
    status, out, _ = cli("candidates", "--time-limit", 1e-6, stdin=lines(board))
    assert status == 3 and "more digits may be possible" in out and "[" in out and "(" not in out


@settings(max_examples=30)
@given(board=small_boards)
def test_counts_are_of_the_completions_with_that_digit(board):
    grids, found = small_completions(board), candidates(board, counts=True)
    assert found.exact and list(map(list, found.counts)) == [
        [sum(grid.cells[cell] == digit for grid in grids) for digit in range(1, 5)] for cell in range(16)
    ]


@pytest.mark.parametrize(("limit", "exact"), [(100, False), (289, True)])
def test_counts_past_the_limit_are_marked(cli, limit, exact):
    words = ["candidates", "--empty", "--size", 4, "--counts", "--limit", limit, "--format", "json"]
    record = json.loads(cli(*words).out)
    assert record["exact"] is exact and {sum(counts) for counts in record["counts"]} == {min(limit, 288)}
