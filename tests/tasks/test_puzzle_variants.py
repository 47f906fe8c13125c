"""Puzzles with rules of their own. Most are 6×6, which the baseline can confirm quickly."""

from collections import Counter
from itertools import pairwise
from random import Random

import numpy
import pytest

import baseline
from cpmodel import Board, InputError, LimitError, count, puzzle, rate, read_boards
from cpmodel.completion.random_grids import random_grid
from cpmodel.game.deadline import Deadline
from cpmodel.tasks.puzzle import attempts
from cpmodel.tasks.puzzle.families import FAMILIES, draw_rules

# The first words of the rules that each variant draws.
WORDS_OF_VARIANT = {
    "thermo": {"thermo"},
    "arrow": {"arrow"},
    "whisper": {"whisper"},
    "renban": {"renban"},
    "kropki": {"white-dot", "black-dot"},
    "xv": {"sum"},
    "sandwich": {"sandwich"},
    "killer": {"cage"},
    "thermo,arrow": {"thermo", "arrow"},
    "killer,whisper,xv": {"cage", "whisper", "sum"},
    "jigsaw,renban": {"regions", "renban"},
}
LINES = ("thermo", "arrow", "whisper", "renban")


def small_puzzle(variant, **options):
    [board] = puzzle(1, variant=variant, size=6, seed=1, jobs=1, **options)
    return board


def is_unique_by_baseline(cells, rules=()):
    """Return whether the completion that has least in common with a first one is that same completion."""
    first = baseline.solve(cells, weights=[0] * len(cells), rules=rules).grid
    agreement = [[int(digit == held) for digit in range(1, max(first) + 1)] for held in first]
    return baseline.solve(cells, weights=agreement, minimize=True, rules=rules).score == len(cells)


def first_words(rules):
    return {rule.split()[0] for rule in rules}


def test_every_family_is_among_those_tested():
    assert set(FAMILIES) <= set(WORDS_OF_VARIANT)


@pytest.mark.parametrize("variant", WORDS_OF_VARIANT)
def test_a_puzzle_has_its_variant_s_rules_few_clues_and_one_completion(variant):
    board = small_puzzle(variant)
    assert first_words(board.rules) == WORDS_OF_VARIANT[variant]
    assert board.clue_count < 8  # No classic 6×6 puzzle has so few.
    assert is_unique_by_baseline(board.cells, board.rules)


@pytest.mark.parametrize(
    ("variant", "grade"),
    [("killer", "easy"), ("thermo", "easy"), ("sandwich", "medium"), ("arrow", "hard"), ("kropki", "expert")],
)
def test_a_graded_puzzle_needs_its_rules(variant, grade):
    board = small_puzzle(variant, difficulty=grade)
    assert rate(board).grade == grade
    assert is_unique_by_baseline(board.cells, board.rules)
    assert not is_unique_by_baseline(board.cells)


def test_a_puzzle_with_many_symmetric_clues_still_needs_its_rules():
    board = small_puzzle("thermo", clues=24, symmetry="rotate180")
    is_clue = numpy.asarray(board) > 0
    assert board.clue_count == 24
    assert numpy.array_equal(is_clue, numpy.flip(is_clue))
    assert not is_unique_by_baseline(board.cells)


def test_no_thermometer_is_spare():
    board = small_puzzle("thermo")
    assert len(board.rules) > 1
    for rule in board.rules:
        others = [other for other in board.rules if other != rule]
        assert count(Board.parse(board.line, rules=others), limit=2).count == 2


def test_a_sandwich_shows_every_number_unless_its_grade_needs_fewer():
    assert len(small_puzzle("sandwich").rules) == 12
    expert = small_puzzle("sandwich", difficulty="expert")
    assert rate(expert).grade == "expert"
    assert len(expert.rules) < 12


def places_of(rule):
    """Return the row and the column of each cell that a rule's text names."""
    return [(int(word[1]), int(word[3])) for word in rule.split()[1:] if word.startswith("r")]


@pytest.mark.parametrize("seed", range(4))
def test_drawn_rules_hold_and_neither_overlap_nor_cross(seed):
    random = Random(seed)
    given_rule = "thermo r5c4 r5c5 r6c6"
    grid = random_grid(Board.parse("." * 81, rules=given_rule).ruleset, random, Deadline(None))
    rules_by_family = draw_rules(grid, [*LINES, "kropki", "xv"], random)
    assert all(rules_by_family)
    rules = [given_rule, *(rule for family in rules_by_family for rule in family)]
    assert baseline.solve(grid.cells, rules=rules).grid is not None

    lines = [places_of(rule) for rule in rules if rule.startswith(LINES)]
    assert max(Counter(place for line in lines for place in line).values()) == 1
    # Two steps cross, or a dot lies on a line or on another dot, just if they have the same midpoint.
    steps = [numpy.array(step) for rule in rules for step in pairwise(places_of(rule))]
    assert all(abs(start - end).max() == 1 for start, end in steps)
    assert len({tuple(start + end) for start, end in steps}) == len(steps)


def test_given_rules_stay_beside_the_drawn_ones():
    board = small_puzzle("arrow", rules="anti-king")
    assert first_words(board.rules) == {"anti-king", "arrow"}
    assert is_unique_by_baseline(board.cells, board.rules)


def test_the_command_makes_the_function_s_puzzles_whatever_the_spelling_and_the_jobs(cli):
    run = cli(
        "puzzle", 2, "--variant", "Arrow, thermo", "--size", 6, "--seed", 1, "--jobs", 2, "-o", "a.jsonl"
    )
    assert (run.status, run.err) == (0, "")
    assert list(read_boards("a.jsonl")) == list(puzzle(2, variant="thermo,arrow", size=6, seed=1, jobs=1))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"variant": "thermo,arow"}, "the variant is one of .* not 'arow'"),
        ({"variant": "thermo,"}, "the variant is one of .* not ''"),
        ({"variant": "thermo", "kind": "open"}, "makes unique boards"),
        ({"variant": "thermo,sandwich", "difficulty": "easy"}, "sandwich, so .* medium at least"),
    ],
)
def test_a_variant_that_can_t_be_made_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        puzzle(1, **options)


def test_a_grade_out_of_reach_ends_and_names_the_variant(monkeypatch):
    monkeypatch.setitem(attempts._EFFORT_UP_TO_SIZE, 9, attempts.Effort(max_digs=1, max_failures=1))
    with pytest.raises(LimitError, match="found no expert 4x4 killer board"):
        list(puzzle(1, variant="killer", size=4, difficulty="expert", seed=1, jobs=1))


def test_the_time_limit_ends_a_variant():
    with pytest.raises(LimitError, match="time limit ran out on board 1"):
        list(puzzle(1, variant="renban", difficulty="hard", seed=1, time_limit=0.001, jobs=1))


def test_a_pretty_puzzle_lists_its_rules_under_its_picture(cli):
    [board] = puzzle(1, variant="kropki", size=4, clues=2, seed=1, jobs=1)
    run = cli(
        "puzzle", 1, "--variant", "kropki", "--size", 4, "--clues", 2, "--seed", 1, "--format", "pretty"
    )
    printed = [line.strip() for line in run.out.splitlines()]
    assert printed[0] == "Board 1: 2 clues"
    assert run.out.count("[") == 2
    assert sorted(printed[-len(board.rules) :]) == sorted(board.rules)


@pytest.mark.parametrize(
    ("words", "has_note"),
    [
        (["--rule", "diagonal"], True),
        (["--rule", "boxes none", "--format", "line"], True),
        (["--rule", "diagonal", "--format", "json"], False),
        (["--rule", "boxes 2x2"], False),
        ([], False),
    ],
)
def test_a_note_says_when_the_format_loses_the_rules(cli, words, has_note):
    run = cli("puzzle", 1, "--size", 4, "--seed", 1, *words)
    assert run.status == 0
    assert ("--format json" in run.err) == has_note
