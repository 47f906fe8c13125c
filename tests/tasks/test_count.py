import json
from collections import Counter
from itertools import islice

import pytest
from hypothesis import given

from cpmodel import Board, InputError, completions, count
from cpmodel.completion import estimating, listing
from cpmodel.engine import native
from tests.ruled import ruled_boards
from tests.samples import (
    CLASH,
    CONTEST,
    EMPTY,
    SPARSE,
    UNIQUE,
    all_small_grids,
    lines,
    score_of,
    small_boards,
    small_completions,
)


@given(small_boards)
def test_every_completion_is_counted_and_listed_once(board):
    expected, counted = small_completions(board), count(board)
    assert (counted.count, counted.exact) == (len(expected), True)
    assert sorted(grid.line for grid in completions(board)) == sorted(grid.line for grid in expected)


def test_completions_beyond_one_page(monkeypatch):
    monkeypatch.setattr(listing, "_GRIDS_PER_PAGE", 20)
    found = list(completions(Board.empty(4)))
    assert len(found) == 288 and set(found) == set(all_small_grids())


def test_completions_are_lazy():
    assert len(set(islice(completions(EMPTY), 5))) == 5


def test_a_count_that_stops_early_says_so():
    assert str(count(CONTEST, limit=7)) == ">=7"
    cut_short = count(EMPTY, limit=10**30, time_limit=0.05)
    assert cut_short.timed_out and not cut_short.exact


@given(ruled_boards())
def test_unnamed_digits_are_counted_in_one_order_only_where_rules_treat_them_alike(board):
    assert count(board).count == count(board, limit=999).count


def test_known_totals():
    assert str(count(Board.empty(6), limit=10**8)) == "28200960"
    assert str(count(Board.empty(5, rules=["boxes none"]), limit=161_281)) == "161280"
    assert str(count(Board.empty(5, rules=["boxes none"]), limit=161_279)) == ">=161279"


@pytest.mark.parametrize("limit", [1, 2, 500])
def test_a_batch_gives_what_single_boards_do(cli, limit):
    batch = [UNIQUE, CLASH, CONTEST, next(completions(CONTEST))]
    expected = [str(count(board, limit=limit)) for board in batch]
    assert cli("count", "--limit", limit, stdin=lines(*batch) * 300).out.split() == expected * 300


@given(small_boards)
def test_scores(board):
    assert count(board, scores=True).scores == Counter(map(score_of, small_completions(board)))


def test_a_chart_of_scores_says_when_it_is_cut_short(cli):
    heading, *bars = cli("count", "--scores", stdin=lines(CONTEST)).out.splitlines()
    assert heading == "Board 1: 120 completions" and sum(int(bar.split()[1]) for bar in bars) == 120
    assert (bars[0].split()[0], bars[-1].split()[0]) == ("2833", "2855")
    heading, *bars = cli("count", "--scores", "--limit", 900, stdin=lines(SPARSE)).out.splitlines()
    assert "only the first 900" in heading and sum(int(bar.split()[1]) for bar in bars) == 900
    row = cli("count", "--scores", "--weights", "flat", "--format", "csv", stdin=lines(CONTEST)).out
    assert row.endswith(',120,true,"{""405"": 120}"\n')


@pytest.mark.parametrize("rules", [[], ["diagonal down"], ["sum 7 r1c1 r3c4"], ["thermo r1c1 r2c2"]])
def test_intervals_hold_the_count_as_often_as_they_claim(rules):
    board = Board.parse("123456" + "45...." + "." * 23 + "2", rules=rules)
    true = count(board, limit=10**9).count
    found = [count(board, limit=1, estimate=True, seed=seed) for seed in range(20)]
    assert sum(answer.low <= true <= answer.high for answer in found) >= 16
    assert (
        all(answer.high < 1.1 * answer.low for answer in found)
        and len({answer.estimate for answer in found}) > 5
    )


def test_an_estimate_as_text(cli):
    assert cli("count", "--empty", "--size", 6, "--estimate", "--seed", 1).out == "~2.8e7\n"
    exact = json.loads(cli("count", "--estimate", "--format", "json", stdin=lines(CONTEST)).out)
    assert [exact[key] for key in ("count", "estimate", "low", "high")] == [120] * 4


def test_a_rough_estimate_is_not_given(cli, monkeypatch):
    monkeypatch.setattr(estimating, "_WORK_PER_ROUND", 9**5)
    monkeypatch.setattr(estimating, "_MAX_ROUNDS", 5)
    status, out, err = cli("count", "--empty", "--estimate", "--seed", 1)
    assert (status, out) == (3, ">=100000\n") and "too few probes" in err


@pytest.mark.parametrize("options", [{"seed": 1}, {"weights": "flat"}])
def test_an_option_that_would_do_nothing_is_refused(options):
    with pytest.raises(InputError, match="goes with"):
        count(CONTEST, **options)


def test_a_wrong_grid_from_cp_sat_is_not_passed_on(monkeypatch, no_search):
    monkeypatch.setattr(native.Listener, "values", lambda listener: [1] * 81)
    with pytest.raises(RuntimeError, match="does not complete"):
        next(completions(CONTEST))
