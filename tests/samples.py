"""Boards for the tests, and the rules stated once more, apart from both packages."""

import subprocess
import sys
from functools import cache
from itertools import permutations
from pathlib import Path
from random import Random

from hypothesis import strategies

from cpmodel import Board, read_boards

ROOT = Path(__file__).parents[1]
BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}


def example(name):
    return next(read_boards(ROOT / "examples" / f"{name}.txt"))


CONTEST, SPARSE, UNIQUE, UNSOLVABLE, LP_GAP = map(
    example, ["contest", "sparse", "unique", "unsolvable", "lp-gap"]
)
CLASH = Board.parse("5......5" + "." * 73)
EMPTY = Board.empty()
# The highest and the lowest score, by HiGHS.
KNOWN_SCORES = [
    (CONTEST, 2855, 2833),
    (UNSOLVABLE, None, None),
    (CLASH, None, None),
    (Board.parse("................"), 254, 246),
    (Board.parse("61...........2..6......51......4.2.1"), 823, 818),
    (Board.parse(".8.6..74...3..1...1..28...7.15.362.7....35.1....27....5.51..34.."), 1978, 1967),
    (
        Board.parse("..2.........1..8..58...7.2..68923....9....6.7........2326.1...8149.8.26387...64.."),
        2863,
        2849,
    ),
    (Board.parse("615432234516523164461325152643346251"), 818, 818),
]


def lines(*boards):
    return "".join(f"{board.line}\n" for board in boards)


def command(*words, module="cpmodel"):
    return [sys.executable, "-m", module, *map(str, words)]


def run_process(*words, module="cpmodel", stdin="", **options):
    argv = command(*words, module=module)
    return subprocess.run(argv, input=stdin, capture_output=True, text=True, timeout=100, **options)


def board_from(cells):
    size = round(len(cells) ** 0.5)
    return Board([cells[start : start + size] for start in range(0, len(cells), size)])


def keeps_the_rules(rows):
    height, width = BOXES[len(rows[0])]
    seen = [
        (place, digit)
        for r, row in enumerate(rows)
        for c, digit in enumerate(row)
        for place in (("row", r), ("column", c), ("box", r // height, c // width))
    ]
    return len(set(seen)) == len(seen) and all(all(row) for row in rows)


def keeps_clues(grid, board):
    return all(clue in (0, digit) for clue, digit in zip(board.cells, grid.cells, strict=True))


def score_of(grid, weights=None):
    last = grid.size - 1
    return sum(
        digit * (weights[r][c] if weights else 6 + min(r, c, last - r, last - c))
        for r, row in enumerate(grid)
        for c, digit in enumerate(row)
    )


@cache
def all_small_grids():
    """The 288 grids of size 4, by brute force."""
    tops = [[]]
    for _ in range(4):
        tops = [
            [*top, row] for top in tops for row in permutations(range(1, 5)) if keeps_the_rules([*top, row])
        ]
    return [Board(rows) for rows in tops]


def small_completions(board):
    return [grid for grid in all_small_grids() if keeps_clues(grid, board)]


def shuffled_grid(size, random):
    """A grid made with no solver: a fixed pattern, reordered and relabelled."""
    height, width = BOXES[size]

    def order(group):
        starts = random.sample(range(0, size, group), size // group)
        return [start + step for start in starts for step in random.sample(range(group), group)]

    digits, columns = random.sample(range(1, size + 1), size), order(width)
    return Board(
        [[digits[(r % height * width + r // height + c) % size] for c in columns] for r in order(height)]
    )


def random_board(size, clues, random):
    cells, kept = shuffled_grid(size, random).cells, set(random.sample(range(size * size), clues))
    return board_from([digit * (cell in kept) for cell, digit in enumerate(cells)])


randoms = strategies.integers(0, 2**32).map(Random)


@strategies.composite
def boards(draw, size=9, least=26, most=45):
    """Cut from a grid. One in three then has a cell changed, which often leaves no completion."""
    random = draw(randoms)
    cells = list(random_board(size, random.randint(least, most), random).cells)
    if random.random() < 1 / 3:
        cells[random.randrange(len(cells))] = random.randint(1, size)
    return board_from(cells)


small_boards = boards(4, 0, 8)


@strategies.composite
def weight_tables(draw, size):
    random, most = draw(randoms), draw(strategies.sampled_from([1, 9, 1_000_000]))
    return [[random.choice([0, most, random.randint(0, most)]) for _ in range(size)] for _ in range(size)]
