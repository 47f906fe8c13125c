from itertools import islice

from hypothesis import given

from cpmodel import Board, completions, count
from cpmodel.tasks import listing
from tests.samples import CONTEST, EMPTY, all_small_grids, small_boards, small_completions


@given(small_boards)
def test_every_completion_is_counted_and_listed_once(board):
    expected, counted = small_completions(board), count(board)
    assert (counted.count, counted.exact) == (len(expected), True)
    assert sorted(grid.line for grid in completions(board)) == sorted(grid.line for grid in expected)


def test_completions_beyond_one_page(monkeypatch):
    monkeypatch.setattr(listing, "_PAGE", 20)
    found = list(completions(Board.empty(4)))
    assert len(found) == 288 and set(found) == set(all_small_grids())


def test_completions_are_lazy():
    assert len(set(islice(completions(EMPTY), 5))) == 5


def test_a_count_that_stops_early_says_so():
    assert str(count(CONTEST, limit=7)) == ">=7"
    cut_short = count(EMPTY, limit=10**30, time_limit=0.05)
    assert cut_short.timed_out and not cut_short.exact
