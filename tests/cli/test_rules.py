"""Boards with rules, through each command."""

import json
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

import baseline
import cpmodel
from cpmodel import Board
from cpmodel.game.shapes import is_connected
from tests.ruled import MEANINGS, ON_FIVE, board_under, ruled_boards, squares_under
from tests.samples import run_process

BOARD = Board.empty(6, rules=["diagonal", "cage 3 r3c3 r3c4"])
RECORD = json.dumps(BOARD.to_dict())
BEST = baseline.solve(BOARD.cells, rules=BOARD.rules).score


def flags(rules):
    return [word for rule in rules for word in ("--rule", rule)]


def test_a_record_keeps_its_rules_through_a_pipe(cli):
    solved = cli("solve", "--empty", "--size", 6, *flags(BOARD.rules), "--format", "json").out
    assert cli("solve", stdin=solved).out == f"{BEST}\n" != cli("solve", "--empty", "--size", 6).out
    assert run_process("solve", module="baseline", stdin=solved).stdout == f"{BEST}\n"
    table = cli("count", "--limit", 1, "--format", "csv", stdin=solved).out
    assert Board.parse(table) == BOARD


def test_rules_reach_other_processes():
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        assert [result.score for result in cpmodel.solve_many([BOARD], executor=pool)] == [BEST]


def test_top_bounds_and_the_built_model():
    ranked = cpmodel.solve_top(BOARD, 4)
    assert len({result.grid for result in ranked}) == 4 and all(
        result.grid.completes(BOARD) for result in ranked
    )
    assert ranked[0].score == cpmodel.bounds(BOARD).max == cpmodel.build_model(BOARD).solve().score == BEST


@pytest.mark.parametrize(
    "words", [["solve", "--cases", "data"], ["validate", "--", "true"]], ids=["cases", "program"]
)
def test_a_format_that_would_lose_a_board_s_rules_is_refused(cli, folder, words):
    done = cli(*words, stdin=RECORD)
    assert done.status == 2 and "would lose" in done.err and not list(folder.rglob("*.in"))


@pytest.mark.parametrize("rule", [sample for sample in MEANINGS if not sample.startswith(ON_FIVE)])
def test_generate_gives_every_grid_and_no_more(cli, rule):
    squares, options = squares_under(rule), ["--size", 4, "--format", "line", *flags(board_under(rule).rules)]
    assert cli("generate", len(squares) + 1, *options).status == 2
    made = cli("generate", len(squares), *options).out.split()
    assert sorted(made) == sorted(Board(square).line for square in squares)


def test_validate_under_rules(cli):
    done = cli("validate", "--random", 10, "--size", 6, "--seed", 1, "--rule", "anti-king", "--jobs", 1)
    assert done.status == 0 and "10 agreed by search" in done.out


@settings(max_examples=30)
@given(ruled_boards(4, clues=3))
def test_an_explanation_is_minimal(board):
    def solvable(cells, rules):
        return baseline.solve(cells, rules=rules).grid is not None

    core = cpmodel.explain(board).core
    assert (core is None) == solvable(board.cells, board.rules)
    if core:
        assert not solvable(core.cells, core.rules)
        signs = {sign.text for sign in core.ruleset.rules if any(r.exempts(sign) for r in core.ruleset.rules)}
        assert all(solvable(core.cells, set(core.rules) - {rule}) for rule in set(core.rules) - signs)
        for cell in (cell for cell, digit in enumerate(core.cells) if digit):
            assert solvable(core.cells[:cell] + b"\0" + core.cells[cell + 1 :], core.rules)


def test_the_layout_is_never_among_the_conflicting_rules(cli):
    rules = ["boxes none", "thermo r1c1 r1c2", "white-dot r4c3 r4c4", "thermo r1c2 r1c1"]
    record = json.loads(cli("explain", "--empty", "--size", 4, *flags(rules), "--format", "json").out)
    assert (record["conflict"], record["conflicting_rules"]) == ([], rules[1::2])


@pytest.mark.parametrize(("variant", "size"), [("killer", 4), ("killer", 6), ("jigsaw", 5), ("jigsaw", 6)])
def test_a_variant_s_puzzles_are_unique_and_its_shapes_connected(cli, variant, size):
    records = cli("puzzle", 2, "--variant", variant, "--size", size, "--seed", 1).out.splitlines()
    assert len(records) == 2
    for line in records:
        board = Board.parse(line)
        weights = [(size + 1) ** (cell % 7) for cell in range(size * size)]
        ends = [baseline.solve(board.cells, weights=weights, minimize=m, rules=board.rules) for m in (0, 1)]
        assert ends[0].grid == ends[1].grid and cpmodel.count(board).count == 1
        shapes = [rule.cells for rule in board.ruleset.rules] or board.ruleset.layout.regions
        assert sorted(sum(shapes, ())) == list(range(size * size))
        assert all(is_connected(board.geometry, set(shape)) for shape in shapes)


def test_a_variant_needs_json(cli):
    assert "would lose" in cli("puzzle", 1, "--variant", "killer", "--format", "line").err


@pytest.mark.parametrize("rule", [*MEANINGS][1:])
def test_a_picture_shows_every_rule(rule):
    board = board_under(rule)
    layout = [line for line in board.rules if line.startswith("boxes")] or ["boxes 2x2"]
    plain, ruled = cpmodel.render(Board(board.cells, rules=layout)), cpmodel.render(board)
    assert ElementTree.fromstring(ruled).tag.endswith("svg") and ruled != plain


def test_pretty_shows_regions_and_lists_the_rules(cli):
    shown = cli("solve", "--format", "pretty", "--rule", "regions AAABCABBCCDBCDDD", stdin="12343142..13....")
    assert shown.out.splitlines()[1:4] == ["+-----------+---+", "|[1] [2] [3]|[4]|", "+---+   +---+   |"]
    assert shown.out.endswith("  regions AAABCABBCCDBCDDD\n")
