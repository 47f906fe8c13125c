"""Each rule alone, in everything that reads rules, against small Latin squares. Then mixtures of rules."""

import gc
import pickle
from random import Random

import numpy
import pytest
from hypothesis import assume, given, settings

import baseline
from baseline.families import FAMILIES as BASELINE_FAMILIES
from baseline.rules import constraints_of
from cpmodel import Board, InputError, bounds, certify, check, completions, count, solve
from cpmodel.engine.linear_constraints import linear_constraints_of
from cpmodel.engine.model import Model
from cpmodel.engine.runs import list_grids
from cpmodel.game.deadline import Deadline
from cpmodel.game.digit_sets import mask_of
from cpmodel.game.rules.families import FAMILIES
from cpmodel.game.rules.parsing import USAGES
from cpmodel.game.rules.rule import Rule
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.validity import are_valid
from tests.ruled import (
    MEANINGS,
    board_under,
    has_regions,
    latin_squares,
    random_rule,
    ruled_boards,
    rules_of,
    squares_for,
    squares_under,
)
from tests.samples import randoms

each_sample = pytest.mark.parametrize("sample", MEANINGS)


def cells_of(squares):
    """Return the squares in the form of `Board.cells`."""
    return [bytes(square.digits) for square in squares]


def verdicts_of(primitives, squares):
    """Return whether each square keeps the primitives, by the bulk checker."""
    return are_valid(primitives, numpy.array([square.digits for square in squares], "u1")).tolist()


def test_no_rule_lacks_a_sample_or_a_meaning_in_the_baseline():
    sampled_names = {rule.split()[0] for sample in MEANINGS for rule in rules_of(sample)}
    assert sampled_names == set(USAGES)
    assert sampled_names == {*BASELINE_FAMILIES, "boxes", "regions"}


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_the_usage_shows_what_a_family_takes(family):
    name, *arguments = family.usage.split()
    shows_a_number = any(word.isdigit() for word in arguments)
    takes_a_list_of_digits = name in ("digits", "quad")
    assert name == family.name
    assert shows_a_number == (family.takes_number or takes_a_list_of_digits)
    assert family.usage.endswith(("CELLS", "A B")) == family.takes_cells
    assert all(word.startswith("[") for word in arguments) == family.is_switch
    assert "|".join(family.options) in family.usage


@each_sample
def test_cp_sat_and_the_search_find_just_the_squares_that_keep_a_rule(sample):
    board = board_under(sample)
    expected = sorted(cells_of(squares_under(sample)))
    assert 0 < len(expected) < len(squares_for(sample)), "the sample must tell squares apart"
    cp_sat_grids, _ = list_grids(Model(Candidates.of_clues(board)), 2000, Deadline())
    assert sorted(grid.cells for grid in cp_sat_grids) == expected
    assert sorted(grid.cells for grid in completions(board)) == expected
    assert count(board).count == len(expected)


@each_sample
def test_every_checker_passes_just_the_squares_that_keep_a_rule(sample):
    board = board_under(sample)
    baseline_rules = constraints_of(board.size, board.rules)
    squares = squares_for(sample)
    expected = [MEANINGS[sample](square) for square in squares]
    assert [board.ruleset.is_valid(cells) for cells in cells_of(squares)] == expected
    assert [baseline_rules.completes(board.cells, cells) for cells in cells_of(squares)] == expected
    assert verdicts_of(board.ruleset.primitives, squares) == expected
    assert verdicts_of(board.ruleset.tightened, squares) == expected


def test_every_tightened_form_is_reached_by_a_sample():
    with_a_tightened_form = {
        name for name, family in FAMILIES.items() if family.tightened is not Rule.tightened
    }
    sampled_rules = [rule for sample in MEANINGS for rule in board_under(sample).ruleset.rules]
    reached = {rule.name for rule in sampled_rules if list(rule.tightened()) != rule.built_primitives}
    assert reached == with_a_tightened_form
    assert "skyscraper" in reached


@pytest.mark.parametrize(
    ("name", "numbers"),
    [("skyscraper", range(6)), ("numbered-room", range(6)), ("index", range(1, 5)), ("sandwich", range(7))],
)
def test_tightening_keeps_the_grids_of_a_whole_line_for_every_number(name, numbers):
    squares = latin_squares(4)
    for number in numbers:
        ruleset = Board.empty(4, rules=["boxes none", f"{name} {number} r4c3-r1c3"]).ruleset
        [rule] = ruleset.rules
        expected = [rule.is_kept(square.digits) for square in squares]
        assert verdicts_of(ruleset.tightened, squares) == expected, rule.text


def keeps_lp_constraint(cells, constraint):
    total = sum(coefficient for cell, digit, coefficient in constraint.terms if cells[cell] == digit)
    return total == constraint.limit if constraint.is_equality else total <= constraint.limit


@each_sample
def test_the_lp_s_integer_points_are_just_the_squares_that_keep_a_rule(sample):
    primitives = board_under(sample).ruleset.primitives
    constraints = list(linear_constraints_of(primitives))

    def is_in_the_lp(cells):
        """The LP has these constraints, a flow through each diagram, and no variable for a barred digit."""
        if not all(keeps_lp_constraint(cells, constraint) for constraint in constraints):
            return False
        masks = [mask_of([digit]) for digit in cells]
        are_allowed = all(mask & allowed for mask, allowed in zip(masks, primitives.allowed, strict=True))
        return are_allowed and all(
            any(diagram.restricted_to(masks).layers) for diagram in primitives.diagrams
        )

    integer_points = [cells for cells in cells_of(squares_for(sample)) if is_in_the_lp(cells)]
    assert integer_points == cells_of(squares_under(sample))


@each_sample
@pytest.mark.parametrize("order", ["fewest", "rows"])
def test_both_solvers_the_bounds_and_the_certificate_agree_with_brute_force(sample, order):
    board = board_under(sample)
    weights = Random(sample + order).choices(range(50), k=board.size**2)
    scores = [int(numpy.dot(weights, square.digits)) for square in squares_under(sample)]
    result = solve(board, weights=weights)
    assert result.score == max(scores)
    assert baseline.solve(board.cells, weights=weights, order=order, rules=board.rules).score == max(scores)
    assert baseline.verify(certify(result)) is None
    score_bounds = bounds(board, weights=weights)
    assert score_bounds.lower["lp"] <= min(scores)
    assert score_bounds.upper["lp"] >= max(scores)


@each_sample
def test_check_names_the_rule_that_a_grid_breaks(sample):
    broken = next(square for square in squares_for(sample) if not MEANINGS[sample](square))
    [fault] = check([Board(broken, rules=board_under(sample).rules)]).faults
    names_a_rule = any(rule in fault.cause for rule in rules_of(sample))
    names_a_region = has_regions(sample) and fault.cause.startswith(("box", "region"))
    assert names_a_rule or names_a_region


@given(ruled_boards(4) | ruled_boards(6, clues=8))
def test_the_engines_agree_on_a_mixture(board):
    result = solve(board)
    assert result.score == baseline.solve(board.cells, rules=board.rules).score
    has_a_completion = count(board, limit=1).count > 0
    assert has_a_completion == (result.grid is not None)


@settings(max_examples=30)
@given(ruled_boards(4) | ruled_boards(6), randoms)
def test_one_more_rule_never_raises_the_score(board, random):
    # Under `negative` it may, since a new dot frees its two cells.
    assume(not any(rule.startswith("negative") for rule in board.rules))
    score_before = solve(board).score
    score_after = solve(board, rules=[random_rule(board.size, random)]).score
    if score_before is None:
        assert score_after is None
    else:
        assert score_after is None or score_after <= score_before


def test_a_dot_of_either_colour_frees_its_cells_on_its_own_board_only():
    def pairs_under_negative(*dots):
        negative, *_ = Board.empty(4, rules=["negative black-dot", *dots]).ruleset.rules
        return {diagram.cells for diagram in negative.built_primitives}

    every_side = pairs_under_negative()
    assert len(every_side) == 24
    assert pairs_under_negative("white-dot r1c2 r1c1") == every_side - {(0, 1)}
    assert pairs_under_negative("black-dot r1c1 r2c1") == every_side - {(0, 4)}
    assert pairs_under_negative("sum 5 r1c1 r1c2") == every_side


@given(ruled_boards(6))
def test_rules_are_part_of_a_board_s_value(board):
    assert board != Board(board.cells)
    respelt = Board(board.cells, rules=[rule.upper() for rule in reversed(board.rules)])
    assert board == respelt
    assert hash(board) == hash(respelt)
    assert board == pickle.loads(pickle.dumps(board))
    assert board == eval(repr(board))


def test_no_cache_keeps_every_rule_set():
    solved_count = 20 * CACHED_RULESETS
    for gap in range(solved_count):
        assert solve(Board.empty(4, rules=[f"whisper {gap} r1c1 r1c2"])).status.proved
    gc.collect()
    still_alive = [item for item in gc.get_objects() if type(item) is RuleSet]
    assert len(still_alive) < solved_count / 2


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
        (["thermo r1c1-r1c3-r2c5"], "r1c3-r2c5 does not run along"),
        (["thermo r1c1-r1c3-r1c2"], "r1c2 twice"),
        (["thermo r1c1-r1c3-"], "is not a cell"),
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


def test_a_sandwich_with_too_many_guesses_keeps_its_plain_form():
    [rule] = Board.empty(25, rules="sandwich 20 r1c1-r1c12").ruleset.rules
    assert rule.tightened() == rule.built_primitives
