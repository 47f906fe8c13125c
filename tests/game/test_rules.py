"""Each rule alone against small Latin squares, in everything that reads rules; and mixtures."""

import gc
import pickle
from random import Random

import numpy
import pytest
from hypothesis import given, settings

import baseline
from baseline.families import FAMILIES
from baseline.rules import Rules
from cpmodel import Board, InputError, bounds, certify, check, completions, count, solve
from cpmodel.engine.inequalities import all_constraints
from cpmodel.engine.model import Model
from cpmodel.engine.runs import list_grids
from cpmodel.game.deadline import Deadline
from cpmodel.game.rules.parsing import USAGES
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.validity import are_valid
from tests.ruled import MEANINGS, board_under, random_rule, ruled_boards, squares_for, squares_under
from tests.samples import randoms

each_rule = pytest.mark.parametrize("rule", MEANINGS)


def flat(square):
    return bytes(digit for row in square for digit in row)


def test_no_rule_lacks_a_sample_or_a_meaning_in_the_baseline():
    assert (
        {rule.split()[0] for sample in MEANINGS for rule in sample.split("; ")}
        == set(USAGES)
        == {*FAMILIES, "boxes", "regions"}
    )


@each_rule
def test_cp_sat_finds_just_the_squares_that_keep_a_rule(rule):
    board, squares = board_under(rule), sorted(map(flat, squares_under(rule)))
    grids, _ = list_grids(Model(Candidates.of_clues(board)), 2000, Deadline())
    assert sorted(grid.cells for grid in grids) == squares and 0 < len(squares) < len(squares_for(rule))
    assert sorted(grid.cells for grid in completions(board)) == squares
    assert count(board).count == len(squares)


@each_rule
def test_every_checker_passes_just_those(rule):
    board = board_under(rule)
    ruleset, second = board.ruleset, Rules(board.size, board.rules)
    squares, expected = list(map(flat, squares_for(rule))), list(map(MEANINGS[rule], squares_for(rule)))
    assert list(map(ruleset.is_valid, squares)) == expected
    assert [second.completes(board.cells, square) for square in squares] == expected
    assert are_valid(ruleset.primitives, numpy.array(list(map(list, squares)), "u1")).tolist() == expected


@each_rule
def test_the_lp_s_whole_points_are_just_those(rule):
    primitives = board_under(rule).ruleset.primitives
    constraints = list(all_constraints(primitives))

    def fits(square):
        sums = (sum(k for cell, digit, k in one.terms if square[cell] == digit) for one in constraints)
        return (
            all(mask >> digit - 1 & 1 for mask, digit in zip(primitives.allowed, square, strict=True))
            and all(own.within([1 << digit - 1 for digit in square]).layers[0] for own in primitives.diagrams)
            and all(
                own == one.limit if one.is_equality else own <= one.limit
                for own, one in zip(sums, constraints, strict=True)
            )
        )

    assert list(filter(fits, map(flat, squares_for(rule)))) == list(map(flat, squares_under(rule)))


@each_rule
@pytest.mark.parametrize("order", ["fewest", "rows"])
def test_both_solvers_the_bound_and_the_certificate_give_the_best_of_those(rule, order):
    weights = Random(rule + order).choices(range(50), k=board_under(rule).size ** 2)
    scores = [int(numpy.dot(weights, list(flat(square)))) for square in squares_under(rule)]
    board, best = board_under(rule), max(scores, default=None)
    result, found = solve(board, weights=weights), bounds(board, weights=weights)
    assert result.score == baseline.solve(board.cells, weights=weights, order=order, rules=board.rules).score
    assert result.score == best and all(found.lower["lp"] <= own <= found.upper["lp"] for own in scores)
    assert baseline.verify(certify(result)) is None


@each_rule
def test_check_names_the_rule_that_a_grid_breaks(rule):
    broken = next(square for square in squares_for(rule) if not MEANINGS[rule](square))
    [fault] = check([Board(broken, rules=board_under(rule).rules)]).faults
    assert any(own in fault.cause for own in rule.split("; ")) or fault.cause.startswith(("box", "region"))


@given(ruled_boards(4) | ruled_boards(6, clues=8))
def test_the_engines_agree_on_a_mixture(board):
    result = solve(board)
    assert result.score == baseline.solve(board.cells, rules=board.rules).score
    assert bool(count(board, limit=1).count) == (result.grid is not None)


@settings(max_examples=40)
@given(ruled_boards(4) | ruled_boards(6), randoms)
def test_one_more_rule_never_raises_the_score(board, random):
    assert (solve(board, rules=[random_rule(board.size, random)]).score or -1) <= (solve(board).score or -1)


@given(ruled_boards(6))
def test_rules_are_part_of_a_board_s_value(board):
    twin = Board(board.cells, rules=[rule.upper() for rule in reversed(board.rules)])
    assert Board(board.cells) != board == twin == pickle.loads(pickle.dumps(board)) == eval(repr(board))
    assert hash(board) == hash(twin)


def test_no_cache_keeps_every_rule_set():
    for gap in range(20 * CACHED_RULESETS):
        assert solve(Board.empty(4, rules=[f"whisper {gap} r1c1 r1c2"])).status.proved
    gc.collect()
    assert sum(type(thing) is RuleSet for thing in gc.get_objects()) < 10 * CACHED_RULESETS


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (["thermos r1c1 r1c2"], "the nearest is 'thermo'"),
        (["killer 3 r1c1 r1c2"], "the nearest is 'cage'"),
        (["cage r1c1 r1c2"], "a whole number must come first"),
        (["cage 9 r1c1 r1c1"], "r1c1 twice"),
        (["thermo r1c1 r10c1"], "off the 9x9 board"),
        (["thermo r1c1"], "2 or more cells"),
        (["white-dot r1c1 r1c2 r1c3"], "2 cells, not 3"),
        (["diagonal sideways"], "does not belong"),
        (["digits 1A r1c1"], "digits from 1 to 9"),
        (["regions " + "A" * 10 + "BCDEFGHI" * 8 + "BCDEFGH"], "region 'A' has 10"),
        (["boxes 2x3"], "for a 6x6 board"),
        (["boxes none", "boxes 3x3"], "only one layout"),
        (["sandwich 10 r1c1-r2c5"], "r1c1-r2c5 does not run along"),
        (["sandwich 10 r1c1-r1c5 r1c3"], "r1c3 twice"),
        (["skyscrapper 3 r1c1-r1c9"], "the nearest is 'skyscraper'"),
        (["zebra r1c1"], "the rules are boxes, regions"),
        (["index 5 r1c1-r1c4"], "no cell number 5"),
        (["modular 0 r1c1 r1c2"], "1 or more"),
        (["pill-arrow 2 r1c1 r1c2"], "some must follow"),
        (["negative"], "xv must come first"),
        (["boxes none", "region-sum r1c1 r1c2"], "needs boxes or regions"),
        (["boxes none", "disjoint"], "needs boxes or regions"),
        ([f"sum {total} r1c1" for total in range(2001)], "limit of 2,000"),
    ],
)
def test_both_packages_refuse_a_bad_rule(rules, cause):
    with pytest.raises(InputError, match=cause):
        Board.empty(9, rules=rules)
    with pytest.raises(ValueError):
        baseline.solve([0] * 81, rules=rules)


def test_a_run_is_its_cells():
    assert Board.empty(rules="thermo r3c1-r1c3 r1c4") == Board.empty(rules="thermo r3c1 r2c2 r1c3 r1c4")


def test_a_dot_between_far_cells_gets_a_note(cli):
    done = cli("count", "--empty", "--size", 4, "--rule", "white-dot r1c1 r3c4")
    assert done.status == 0 and "share no side" in done.err
