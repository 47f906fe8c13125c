"""The pattern model, against a listing of all completions."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest
from hypothesis import assume, given, settings, strategies

import cpmodel
from cpmodel import Board, Status
from cpmodel.engine import alternation
from cpmodel.engine.incumbent import Incumbent
from cpmodel.engine.pattern_model import pattern_model_of
from cpmodel.engine.pattern_search import PatternSearch, has_no_exact_cover
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.patterns import patterns_within
from cpmodel.propagation.singles import fill_singles
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.solve import certificates
from tests.samples import CONTEST, randoms

RULES = [
    ["anti-knight"],
    ["diagonal", "disjoint"],
    ["diagonal", "anti-king"],
    ["anti-knight", "digits 123 r1c1 r4c4"],
    ["diagonal", "different r1c3 r2c5 r5c3 r6c4"],
]


@strategies.composite
def problems(draw):
    """A 6×6 board under rules, an objective of any kind, and the gain of each completion."""
    random = draw(randoms)
    rules = draw(strategies.sampled_from(RULES))
    grid = next(cpmodel.completions(Board.empty(6, rules=rules)), None)
    assume(grid)
    kept = random.sample(range(36), random.randint(3, 6))
    board = Board([digit if cell in kept else 0 for cell, digit in enumerate(grid.cells)], rules=rules)
    weights, expression = random.choice(
        [
            ("target", None),
            ("target", "score - 3 * (r1c1 == 6)"),
            ([random.randint(-500, 500) / 100 for _ in range(36)], None),
            ([[random.randint(0, 9) for _ in range(6)] for _ in range(36)], None),
        ]
    )
    objective = scoring_of(weights, draw(strategies.booleans()), expression).on(board.ruleset)
    assume(1 < cpmodel.count(board, limit=600).count < 600)
    return board, objective, {grid: objective.gain(grid) for grid in cpmodel.completions(board)}


def test_the_patterns_are_the_permutations_that_keep_the_rules():
    ruleset = Board.empty(6, rules=["diagonal", "anti-king"]).ruleset
    expected = {
        tuple(6 * row + column for row, column in enumerate(columns))
        for columns in permutations(range(6))
        if len({(row // 2, column // 3) for row, column in enumerate(columns)}) == 6
        and sum(row == column for row, column in enumerate(columns)) == 1
        and sum(row + column == 5 for row, column in enumerate(columns)) == 1
        and all(abs(columns[row] - columns[row + 1]) > 1 for row in range(5))
    }
    assert expected and set(patterns_within(ruleset, 2**36 - 1, 1000)) == expected
    assert patterns_within(ruleset, 2**36 - 1, len(expected) - 1) is None


@settings(max_examples=15)
@given(problems())
def test_the_best_grid_the_next_best_and_all_between(problem):
    board, objective, gains = problem
    candidates = fill_singles(board)
    search = PatternSearch(pattern_model_of(candidates, objective), Deadline())
    best, *lower = sorted(set(gains.values()), reverse=True)
    assert search.bound >= best

    for max_gain, expected in [(None, best), (best - 1, lower[0] if lower else None)]:
        incumbent = Incumbent(candidates, objective, Deadline())
        search.optimize(incumbent, max_gain)
        assert incumbent.is_proved and gains.get(incumbent.best_grid) == expected

    least = [best, *lower][:3][-1]
    listed = []
    assert search.list_grids(least, best, lambda grid: listed.append(grid) is None)
    assert Counter(listed) == Counter(grid for grid, gain in gains.items() if gain >= least)


def test_the_best_grids_come_in_order_and_each_once():
    board = Board.parse("12" + "." * 34, rules=["anti-knight"])
    objective = cpmodel.solve(board).objective
    scores = sorted(map(objective.score, cpmodel.completions(board)), reverse=True)
    ranked = cpmodel.solve_top(board, 60)
    assert [result.score for result in ranked] == scores[:60] and len(set(scores[:60])) > 1
    assert len({result.grid for result in ranked}) == 60
    assert all(objective.score(result.grid) == result.score for result in ranked)


def test_counting_near_the_best_where_the_search_gives_up(no_search):
    board = Board.parse("12" + "." * 34, rules=["anti-knight"])
    every_score = cpmodel.count(board, scores=True).scores
    near = {score: count for score, count in every_score.items() if score >= max(every_score) - 2}
    assert cpmodel.count(board, within=2, scores=True).scores == near != every_score
    assert str(cpmodel.count(board, within=2, limit=3)) == ">=3"


def test_an_open_board_is_proved_and_its_pattern_bound_is_tight():
    found = cpmodel.bounds(Board.empty(rules=["diagonal", "windoku"]))
    assert (found.max, found.upper["pattern"], found.upper["lp"]) == (2885, 2885, 2892)


@pytest.mark.parametrize(
    "board", [CONTEST, Board.empty(4, rules="thermo r1c1 r1c2"), Board.empty(rules="boxes none")]
)
def test_other_boards_have_no_pattern_model(board):
    assert pattern_model_of(Candidates.of_clues(board), scoring_of("target").on(board.ruleset)) is None


def test_every_bound_of_a_classic_board_is_a_number_to_compare():
    found = cpmodel.bounds(CONTEST)
    assert list(found.upper) == list(found.lower) == ["cell", "row", "column", "box", "lp"]
    assert max(found.lower.values()) <= found.min <= found.max <= min(found.upper.values())


def test_a_layout_with_no_grid_has_no_exact_cover():
    random = Random(1)
    outcomes = set()
    for _ in range(40):
        board = Board.empty(4, rules="regions " + "".join(random.sample("ABCD" * 4, 16)))
        model = pattern_model_of(Candidates.of_clues(board), scoring_of("flat").on(board.ruleset))
        has_no_grid = cpmodel.count(board, limit=1).count == 0
        assert has_no_exact_cover(model, Deadline(), 1000) == has_no_grid
        outcomes.add(has_no_grid)
    assert outcomes == {False, True}


def test_an_infeasible_board_ends_the_search():
    board = Board.empty(4, rules=["diagonal", "anti-king"])
    objective = scoring_of("target").on(board.ruleset)
    incumbent = Incumbent(Candidates.of_clues(board), objective, Deadline())
    PatternSearch(pattern_model_of(incumbent.candidates, objective), Deadline()).optimize(incumbent)
    assert incumbent.result().status is Status.INFEASIBLE


def test_a_stopped_solve_says_its_bound(cli):
    status, out, err = cli("solve", "--empty", "--rule", "non-consecutive", "--time-limit", 1e-6)
    assert status == 3 and out.startswith((">=", "unknown"))
    assert "the time limit ran out: " in err and ", bound " in err


def test_the_pattern_bounds_are_the_last_columns(cli):
    header = cli("bounds", "--empty", "--size", 4, "--format", "csv", "--keep-going").out.splitlines()[0]
    assert header.endswith("upper_lp,error,lower_pattern,upper_pattern")


def test_the_search_supplies_grids_while_cp_sat_s_turns_are_too_short(monkeypatch):
    monkeypatch.setattr(alternation, "_FIRST_TURN_SECONDS", 1e-7)
    monkeypatch.setattr(alternation, "_SEARCH_WORK_PER_SECOND", 10**10)
    board = Board.empty(6, rules="diagonal")
    random = Random(1)
    weights = [random.randint(0, 100) for _ in range(36)]
    incumbent = Incumbent(fill_singles(board), scoring_of(weights).on(board.ruleset), Deadline())
    warm_starts = []
    offer = incumbent.offer_warm_start
    monkeypatch.setattr(incumbent, "offer_warm_start", lambda grid: warm_starts.append(offer(grid)))
    search = PatternSearch(pattern_model_of(incumbent.candidates, incumbent.objective), Deadline())
    search.optimize(incumbent, turns=alternation.turns_with_search(incumbent))
    assert warm_starts and incumbent.result().status is Status.OPTIMAL
    assert incumbent.cp_sat_gain == cpmodel.build_model(board, weights=weights).solve().score


def test_a_hopeless_certificate_is_given_up_early(monkeypatch):
    monkeypatch.setattr(certificates, "_STEPS_BEFORE_A_FORECAST", 3)
    with pytest.raises(cpmodel.LimitError, match="rests on the pattern model"):
        cpmodel.certify(cpmodel.solve(Board.empty(rules=["diagonal", "windoku"])))
    assert cpmodel.certify(cpmodel.solve(Board.empty(6, rules="diagonal")))["proof"]
