"""Random grids favour no digit in any cell, and their images keep the rules."""

from collections import Counter
from random import Random

import pytest

import baseline
from cpmodel import Board, puzzle
from cpmodel.completion.random_grids import random_grid, random_image
from cpmodel.game.deadline import Deadline
from tests.samples import all_small_grids


def test_the_images_of_a_grid_are_the_whole_of_its_class():
    """The 288 grids of 4×4 fall into two classes under the symmetries, of 96 and of 192 grids."""
    random = Random(1)
    first = all_small_grids()[0]
    first_class = {random_image(first, random) for _ in range(2500)}
    second = next(grid for grid in all_small_grids() if grid not in first_class)
    second_class = {random_image(second, random) for _ in range(2500)}
    assert sorted([len(first_class), len(second_class)]) == [96, 192]
    assert first_class | second_class == set(all_small_grids())


@pytest.mark.parametrize(
    ("size", "rules"),
    [
        (6, []),
        (6, ["boxes 3x2"]),
        (5, ["boxes none"]),
        (4, ["regions AAABCABBCCDBCDDD"]),
        (6, ["diagonal"]),
        (6, ["non-consecutive"]),
        (6, ["thermo r1c1 r1c2 r2c3"]),
    ],
    ids=str,
)
def test_an_image_keeps_the_rules(size, rules):
    random = Random(1)
    grid = random_grid(Board.parse("." * size**2, rules=rules).ruleset, random, Deadline(None))
    for _ in range(20):
        image = random_image(grid, random)
        assert image.ruleset == grid.ruleset
        assert baseline.solve(image.cells, rules=rules).grid is not None


def test_the_solutions_of_puzzles_favour_no_digit():
    grids = list(puzzle(3000, size=6, clues=36, seed=1, jobs=1))
    counts = Counter(choice for grid in grids for choice in enumerate(grid.cells))
    expected = len(grids) / 6
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    # With no bias this ratio is about 1, give or take 0.15. Without the random symmetry it is about 2.
    assert chi_squared / (36 * 5) < 1.5


def test_one_seed_with_other_options_gives_another_solution():
    requests = [{}, {"difficulty": "easy"}, {"clues": 20}, {"symmetry": "mirror"}, {"variant": "killer"}]
    boards = [next(puzzle(1, size=6, seed=1, jobs=1, **options)) for options in requests]
    solutions = {tuple(baseline.solve(board.cells, rules=board.rules).grid) for board in boards}
    assert len(solutions) == len(requests)
