"""Each consumer of the primitives, against a direct test of all 4×4 grids."""

import gc
import pickle
from itertools import product
from typing import NamedTuple

import numpy
from hypothesis import given, strategies

from cpmodel import Board, bounds, completions, count, solve
from cpmodel.game.board import board_of
from cpmodel.game.layout import Layout
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Table
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.propagation.bulk import BulkSingles
from cpmodel.propagation.cover import cover_of
from cpmodel.propagation.validity import are_valid
from tests.samples import all_small_grids, randoms, score_of, small_boards, small_completions


class OnePrimitive(NamedTuple):
    """A rule that is nothing but its primitive."""

    primitive: tuple

    def primitives(self, layout):
        return [self.primitive]

    def is_kept(self, layout, digits):
        match self.primitive:
            case House(cells=cells) | AllDifferent(cells):
                return len({digits[cell] for cell in cells}) == len(cells)
            case Linear(cells, coefficients, total):
                return numpy.dot([digits[cell] for cell in cells], coefficients) == total
            case Table((first, second), pairs):
                return (digits[first], digits[second]) in pairs
            case AllowedDigits(cell, allowed):
                return digits[cell] in allowed


def random_primitive(random):
    cells, pairs = tuple(random.sample(range(16), 4)), list(product(range(1, 5), repeat=2))
    return random.choice(
        [
            House("extra", 1, cells),
            AllDifferent(cells[:3]),
            Linear(cells[:3], (1, 1, random.choice([1, -1])), random.randint(1, 8)),
            Table(cells[:2], frozenset(random.sample(pairs, random.choice([0, 5, 10, 14])))),
            AllowedDigits(cells[0], frozenset(random.sample(range(1, 5), random.randint(0, 3)))),
        ]
    )


def under(board, *primitives):
    return board_of(RuleSet(Layout.usual(board.size), tuple(map(OnePrimitive, primitives))), board.cells)


@strategies.composite
def cases(draw):
    """A board under some primitives, and its completions."""
    board, random = draw(small_boards), draw(randoms)
    ruled = under(board, *(random_primitive(random) for _ in range(random.randint(1, 2))))
    return ruled, [grid for grid in small_completions(board) if ruled.ruleset.is_valid(grid.cells)]


@given(cases())
def test_the_model(case):
    board, grids = case
    assert {grid.cells for grid in completions(board)} == {grid.cells for grid in grids}
    assert (count(board).count, solve(board).score) == (len(grids), max(map(score_of, grids), default=None))


@given(cases())
def test_the_lp(case):
    board, grids = case
    found = bounds(board)
    assert all(found.lower["lp"] <= score_of(grid) <= found.upper["lp"] for grid in grids)


def test_the_lp_sees_each_primitive():
    for primitive in (
        House("extra", 1, (5, 6, 9, 10)),
        AllDifferent((5, 6, 9, 10)),
        Linear((5, 6, 9, 10), (1, 1, 1, 1), 10),
        Table((5, 10), frozenset([(1, 1)])),
        AllowedDigits(5, frozenset([1])),
    ):
        assert bounds(under(Board.empty(4), primitive)).upper["lp"] < bounds(Board.empty(4)).upper["lp"]


@given(cases())
def test_propagation(case):
    board, grids = case
    cover, primitives = cover_of(board.ruleset), board.ruleset.primitives
    answer = cover.has_completion(cover.place_clues(board), 10**6)
    assert answer == bool(grids) or (answer is None and primitives.linear)
    closed, found = BulkSingles(primitives).close(board.cells)
    assert not closed or [bytes(found[0])] == [grid.cells for grid in grids]


@given(cases())
def test_the_bulk_checker(case):
    ruleset, grids = case[0].ruleset, [grid.cells for grid in all_small_grids()]
    found = are_valid(ruleset.primitives, numpy.frombuffer(b"".join(grids), "u1").reshape(-1, 16))
    assert found.tolist() == list(map(ruleset.is_valid, grids))


def test_a_board_s_rules_are_part_of_its_value():
    plain = Board.empty(4)
    ruled, twin = (under(plain, AllDifferent((0, 15))) for _ in range(2))
    assert plain != ruled == twin == pickle.loads(pickle.dumps(ruled))
    assert hash(plain) != hash(ruled) == hash(twin)


def test_no_cache_keeps_every_rule_set():
    for total in range(20 * CACHED_RULESETS):
        board = under(Board.empty(4), Linear((0,), (total,), total))
        assert solve(pickle.loads(pickle.dumps(board))).grid
    gc.collect()
    assert sum(isinstance(thing, RuleSet) for thing in gc.get_objects()) < 10 * CACHED_RULESETS
