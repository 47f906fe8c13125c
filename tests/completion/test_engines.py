from cpmodel import Board
from cpmodel.completion.engines import CpSatLimits, PatternRefutation, plan_attempts
from cpmodel.search.depth_first import Budget
from cpmodel.search.kernels import Kernel, kernel_for


def ruleset(*rules, size=9):
    return Board.empty(size, rules=rules).ruleset


def test_the_kernel_is_chosen_by_the_rules_and_the_costs():
    assert kernel_for(ruleset("anti-knight", "digits 13 r1c1")) is Kernel.CLASSIC
    assert kernel_for(ruleset("thermo r1c1 r1c2")) is Kernel.GENERAL
    assert kernel_for(ruleset(), has_costs=True) is Kernel.GENERAL


def test_the_engines_take_two_turns_each_on_a_small_board():
    attempts = plan_attempts(ruleset())
    assert [type(attempt) for attempt in attempts] == [Budget, CpSatLimits, Budget, CpSatLimits]
    assert attempts[-1] == CpSatLimits(conflicts=None, grids=None)


def test_patterns_may_refute_a_board_on_which_cells_only_differ():
    assert PatternRefutation in map(type, plan_attempts(ruleset("anti-knight")))
    assert PatternRefutation not in map(type, plan_attempts(ruleset("thermo r1c1 r1c2")))


def test_cp_sat_gets_all_the_rest_of_a_large_board():
    assert plan_attempts(ruleset(size=16))[1:] == [CpSatLimits()]


def test_a_limit_on_conflicts_ends_the_plan():
    assert plan_attempts(ruleset(), max_conflicts=10)[1:] == [CpSatLimits(conflicts=10)]
