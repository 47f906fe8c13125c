"""Groups, generators, sentences, objectives and the limits on work, in both packages."""

import json
import warnings
from functools import cache
from random import Random
from xml.etree import ElementTree

import numpy
import pytest

import baseline
from baseline import expressions as baseline_expressions
from baseline.rules import constraints_of
from cpmodel import Board, InputError, bounds, certify, completions, count, rate, render, solve
from cpmodel.game.language import conditions, work
from cpmodel.game.language.objectives import objective_terms
from cpmodel.game.layout import Layout
from cpmodel.propagation.validity import are_valid
from tests.expressions import random_condition_on_groups, random_expression, value_in_python

SENTENCE_RULE = """WHERE R1C1 > r1c2,  'Cell #1 is "<high>"; see it now or later.'  # It's a comment."""


@cache
def some_grids():
    return Random(0).sample([list(grid.cells) for grid in completions(Board.empty(4))], 24)


def diagrams_accept(constraints, grid):
    """Return whether a grid is a path through each unrolled machine of the baseline."""
    return all(
        machine.heaviest_path({cell: {grid[cell]: 0} for cell in machine.cells}) is not None
        for machine in constraints.machines
    )


def assert_all_agree_with_python(text):
    """Check each package's direct test and diagrams, and return whether the text tells the grids apart."""
    grids = some_grids()
    expected = [bool(value_in_python(text, grid)) for grid in grids]
    board = Board.empty(4, rules=f"where {text}")
    assert [board.ruleset.is_valid(grid) for grid in grids] == expected, text
    assert are_valid(board.ruleset.primitives, numpy.array(grids, "u1")).tolist() == expected, text

    constraints = constraints_of(4, board.rules)
    assert [constraints.completes(board.cells, grid) for grid in grids] == expected, text
    for grid in grids:
        machines_accept = all(m.accepts(grid[cell] for cell in m.cells) for m in constraints.machines)
        assert diagrams_accept(constraints, grid) == machines_accept, text

    # A certificate names each diagram by its cells, so the checker must have a machine on just those.
    cell_sets = [set(machine.cells) for machine in constraints.machines + constraints.implied_machines]
    assert all(set(diagram.cells) in cell_sets for diagram in board.ruleset.primitives.diagrams), text
    return any(expected) and not all(expected)


@pytest.mark.parametrize("uses_tables", [True, False])
def test_generators_mean_what_they_do_in_python(uses_tables, monkeypatch):
    if not uses_tables:
        monkeypatch.setattr(conditions, "MAX_TUPLES", 0)
    random = Random(uses_tables)
    texts = [random_condition_on_groups(random) for _ in range(60)]
    texts += [random_expression(random, depth=3) for _ in range(30)]
    # With this added, even a text on constants alone names a cell.
    assert sum(assert_all_agree_with_python(f"({text}) and r4c4") for text in texts) > 15


@pytest.mark.parametrize(
    "text",
    [
        "sum(x for row in rows for x in row if x > 3) == 4 * r1c1",
        "sum([x % 2 for x in run(r4c1, r1c4)]) == 1",
        "min(x for x in [r1c1, r2c3] if x > 3) == 4",
        "all(sum(row(k)) > 3 * r1c1 for k in [1, 2])",
        "r1c1 == 1or 0x2in[r2c2]",
    ],
)
def test_unusual_spellings(text):
    with warnings.catch_warnings(action="ignore"):  # Python's own parser warns of the last.
        assert assert_all_agree_with_python(text)


def test_a_sum_may_cover_a_large_board():
    """Each row has five odd digits."""
    grid = next(iter(completions(Board.empty())))
    for total in (44, 45):
        ruleset = Board.empty(rules=f"where sum(x % 2 for x in cells) == {total}").ruleset
        assert are_valid(ruleset.primitives, numpy.array([list(grid.cells)], "u1")).tolist() == [total == 45]


def test_the_boxes_of_a_jigsaw_are_its_regions():
    rules = ["regions ABCDABCDABCDABCD", "where all(a == 2 for a, b, c, d in [box(3)])"]
    assert {grid.cells[2] for grid in completions(Board.empty(4, rules=rules))} == {2}
    assert baseline.solve([0] * 16, rules=rules).grid[2] == 2
    with pytest.raises(InputError, match="has no boxes"):
        Board.empty(4, rules=["boxes none", rules[1]])


def test_a_cell_is_the_same_with_a_leading_zero():
    assert baseline.solve([0] * 16, rules=["where r01c1 + r1c1 == 6"]).grid[0] == 3


@pytest.mark.parametrize(
    ("size", "text"),
    [
        (9, "10 * r2c1 + r2c2 == 47"),
        (9, "3 * r4c4 == 10"),
        (9, "4 * r1c1 + 6 * r5c5 - 2 * r9c9 == 31"),
        (9, "2 * r5c5 <= 7"),
        (6, "100 * r1c1 + 10 * r2c4 + r3c3 == 352"),
        (4, "2 < 3 < r3c3 + r1c1"),
        (4, "r3c3 > r1c1 and 3 < 2"),
        (4, "2 * r1c1 + 2 * r2c3 + 2 * r4c4 >= 21"),
        (4, "1000000 * 1000000 * r1c1 + r2c3 == 1000000 * 1000000 + 2"),
        (4, "1000000 * 1000000 * r1c1 == 1000000 * 1000000 + 1"),
        (4, "r1c1 + r2c3 + r4c4 > 1000000 * 1000000"),
        (4, "sum(a < b for a, b in pairwise(column(2))) == 2"),
        (4, "not any(a * b == 12 for a, b in neighbours)"),
    ],
)
def test_a_certificate_is_short_and_passes(size, text):
    certificate = certify(solve(Board.empty(size, rules=f"where {text}")))
    assert len(certificate["proof"]) < 100
    assert baseline.verify(certificate) is None


def test_huge_coefficients_leave_the_lp_a_bound():
    board = Board.empty(4, rules="where 1000000 * 1000000 * r1c1 + r2c3 <= 1000000 * 1000000 + 2")
    found = bounds(board).to_dict()
    assert found["upper"]["lp"] >= found["max"]


def test_a_sentence_keeps_its_text():
    board = Board.empty(4, rules=SENTENCE_RULE)
    assert board.rules == (r'where r1c1 > r1c2, "Cell #1 is \"<high>\"; see it now or later."',)
    assert Board.parse(json.dumps({"board": board.line, "rules": board.rules})).rules == board.rules
    assert baseline.verify(json.loads(json.dumps(certify(solve(board))))) is None
    assert baseline.solve([0] * 16, rules=[SENTENCE_RULE]).score == solve(board).score

    words = " ".join(ElementTree.fromstring(render(board)).itertext())
    assert 'Cell #1 is "<high>";' in words and "r1c2" not in words


def test_a_rule_for_the_whole_board_shades_nothing_and_is_named_by_its_sentence():
    rule = 'where all(a + b != 5 for a, b in neighbours if a == 1), "No 4 follows a 1."'
    grid = next(iter(completions(Board.empty(4, rules=rule))))
    [parsed] = grid.ruleset.rules
    assert not list(parsed.marks()) and parsed.caption() == "No 4 follows a 1."

    # The clues alone leave several grids, so a step must rest on the rule. `cells` makes it span the board.
    rule = "where all(a < b for a, b in pairwise(cells) if a < 0) and all(a < b for a, b in pairwise(row(1)))"
    board = Board.parse("....3.1.2..3....", rules=f'{rule}, "The top row rises."')
    reasons = [step.reason for step in rate(board).steps]
    assert any(reason.startswith("The rule 'The top row rises' on r1c") for reason in reasons)
    assert not any("pairwise" in reason for reason in reasons)


@pytest.mark.parametrize("inner", ["r1c1", "sum(x % 2 for x in cells)"])
def test_nested_chains_do_not_double(inner):
    text = inner
    for _ in range(30):
        text = f"(0 < {text} < 9)"
    assert count(Board.empty(4, rules=f"where {text}")).count == 288
    assert baseline.solve([0] * 16, rules=[f"where {text}"]).score == 254


def test_the_tables_of_a_board_are_refused_before_any_is_made(monkeypatch):
    monkeypatch.setattr(conditions, "diagram_of_table", None)
    rules = [f"where r1c1 * r2c2 * r3c3 * r4c4 * r5c5 * r6c6 > {limit}" for limit in range(800)]
    with pytest.raises(InputError, match="rules together need more than the limit"):
        Board.empty(rules=rules)
    with pytest.raises(ValueError, match="pass the limit of 1,500,000,000"):
        constraints_of(9, rules)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("sum(a * b * c for a in cells for b in cells for c in cells) > 0", "fewer `for` clauses"),
        ("sum(a + b == 7 for a, b in neighbours) == 9", "split it with"),
    ],
)
def test_too_much_work_is_refused_with_advice(text, advice, monkeypatch):
    monkeypatch.setattr(work, "MAX_WORK", 50_000)
    monkeypatch.setattr(baseline_expressions, "MAX_PIECES", 50_000)
    monkeypatch.setattr("baseline.residuals.MAX_SUBSTITUTIONS", 10_000)
    with pytest.raises(InputError, match=advice):
        Board.empty(rules=f"where {text}")
    with pytest.raises(ValueError, match=advice):
        baseline.solve([1] + [0] * 80, rules=[f"where {text}"])


def test_parsing_neither_warns_nor_touches_the_filters(monkeypatch, recwarn):
    monkeypatch.setattr(warnings, "catch_warnings", None)
    rules = ["where 1if r1c1 > 2else 0"]
    assert count(Board.empty(4, rules=rules)).count == 144
    assert baseline.solve([0] * 16, rules=rules).grid[0] > 2
    with pytest.raises(InputError, match="backslash"):
        Board.empty(4, rules=r"where r1c1 == '\d'")
    monkeypatch.undo()
    assert not recwarn


@pytest.mark.parametrize(
    "text",
    [
        "7",
        "-score",
        "sum(run(r4c1, r1c4)) - 2 * r1c4 + 5",
        "3 * (score - 10 * (r2c2 == 4)) - score * 2",
        "sum(x * x % 3 for x in cells if x != 2) + 12 // r1c1",
        "sum(a - 2 * b for a, b in neighbours)",
    ],
)
def test_an_objective_has_pythons_value(text):
    layout = Layout.usual(4)
    factor, table = objective_terms(text, layout)
    for score, grid in enumerate(some_grids()):
        value = factor * score + sum(table[cell][digit - 1] for cell, digit in enumerate(grid))
        assert value == value_in_python(text, grid, score=score)
    assert baseline_expressions.objective_terms(text, 4, layout.regions) == (factor, list(map(list, table)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("r1c1 * r2c2", "both r1c1 and r2c2.*build_model"),
        ("score * r1c1", "score may only.*build_model"),
        ("abs(score)", "score may only"),
        ("6 // (r1c2 - 3)", "divides by zero.*when r1c2 is 3"),
        ("r1c1 + 1 // 0", "divides by zero"),
        ("sum(run(score, r1c1))", "run takes two cells"),
    ],
)
def test_a_bad_objective_is_refused(text, cause):
    layout = Layout.usual(4)
    with pytest.raises(ValueError, match=cause):
        objective_terms(text, layout)
    with pytest.raises(ValueError):
        baseline_expressions.objective_terms(text, 4, layout.regions)
