import csv
from itertools import combinations

import numpy
import pytest
from hypothesis import given, strategies

import baseline
from cpmodel import Board, InputError, LimitError, count, puzzle, rate, read_boards
from cpmodel.tasks.puzzle import attempts, making
from cpmodel.tasks.puzzle.quick_tests import QuickTests
from tests.samples import all_small_grids, score_of, small_completions


def two_best(board, weights=None):
    """By the baseline alone: the best score, and the best of any other grid. None where there is none."""
    best = baseline.solve(board.cells, weights=weights)
    rivals, cells = [], list(board.cells)
    for cell in [at for at, clue in enumerate(board.cells) if best.grid and not clue]:
        for digit in set(board.geometry.digits) - {best.grid[cell]}:
            cells[cell] = digit
            rivals.append(baseline.solve(cells, weights=weights).score)
        cells[cell] = best.grid[cell]
    return best.score, max(filter(None, rivals), default=None)


KINDS = {
    "unique": lambda best, second: best and not second,
    "unique-best": lambda best, second: second and best > second,
    "open": lambda best, second: second,
    "unsolvable": lambda best, second: not best,
}
SYMMETRIES = {
    "none": lambda places: places,
    "rotate180": numpy.flip,
    "mirror": numpy.fliplr,
    "flip": numpy.flipud,
    "rotate90": numpy.rot90,
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("size", "clues", "symmetry"),
    [(9, 28, "none"), (9, 31, "rotate180"), (9, 30, "mirror"), (9, 29, "rotate90"), (6, 12, "flip")],
)
def test_the_baseline_confirms_each_kind(kind, size, clues, symmetry):
    made = set(puzzle(2, kind=kind, size=size, clues=clues, symmetry=symmetry, seed=1))
    assert [board.clue_count for board in made] == [clues] * 2
    for board in made:
        places = numpy.asarray(board) > 0
        assert (places == SYMMETRIES[symmetry](places)).all() and not board.clash()
        assert KINDS[kind](*two_best(board))


def test_without_a_count_no_clue_can_go(either_engine):
    for board in puzzle(8, size=4, seed=1):
        assert len(small_completions(board)) == 1
        for cell in numpy.flatnonzero(board):
            fewer = numpy.asarray(board)
            fewer.flat[cell] = 0
            assert len(small_completions(Board(fewer))) > 1


def test_unique_best_follows_the_objective():
    weights = [[1, 5, 0, 2], [7, 0, 3, 3], [0, 9, 4, 1], [2, 2, 8, 0]]
    for board in puzzle(8, kind="unique-best", size=4, clues=(2, 5), weights=weights, minimize=True, seed=1):
        scores = sorted(score_of(grid, weights) for grid in small_completions(board))
        assert scores[0] < scores[1] and 2 <= board.clue_count <= 5


@pytest.mark.parametrize(
    ("kind", "clues"),
    [("open", 0), ("open", 77), ("unsolvable", 5), ("unsolvable", 79), ("unique", 81), ("unique", 22)],
)
def test_the_ends_of_each_range(kind, clues):
    [board] = puzzle(1, kind=kind, clues=clues, seed=1)
    assert board.clue_count == clues and not board.clash()
    assert (baseline.solve(board.cells, weights=[1] * 81).grid is None) == (kind == "unsolvable")


def test_jobs_change_nothing():
    assert list(puzzle(6, seed=5, jobs=1)) == list(puzzle(6, seed=5, jobs=3))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"clues": 16}, "fewer than 17"),
        ({"clues": 82}, "81 cells"),
        ({"clues": (30, 24)}, "backwards"),
        ({"kind": "open", "clues": 78}, "more than 77"),
        ({"kind": "unique-best", "weights": "flat"}, "same score"),
        ({"size": 6, "clues": 13, "symmetry": "mirror"}, "even number"),
        ({"kind": "hard"}, "unique-best"),
    ],
)
def test_a_request_known_to_be_impossible_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        puzzle(1, **options)


def test_a_request_out_of_reach_ends(monkeypatch):
    monkeypatch.setitem(attempts._EFFORT_UP_TO_SIZE, 9, attempts.Effort(5, 2))
    monkeypatch.setattr(making, "_MAX_REPEATS", 20)
    with pytest.raises(LimitError, match=r"17 clues; the nearest had 2\d"):
        list(puzzle(1, clues=17, seed=1))
    with pytest.raises(LimitError, match="after 1 of 2"):
        list(puzzle(2, kind="open", clues=0, seed=1))
    with pytest.raises(LimitError, match="time limit"):
        list(puzzle(1, seed=1, time_limit=1e-9))


@given(
    strategies.sampled_from(all_small_grids()), strategies.integers(0, 2**16 - 1), strategies.integers(0, 15)
)
def test_the_quick_tests_of_a_dig_are_never_wrong(grid, clues, cell):
    clues &= ~(1 << cell)
    board = Board([digit * (clues >> at & 1) for at, digit in enumerate(grid.cells)])
    digits, tests = {other.cells[cell] for other in small_completions(board)}, QuickTests(grid)
    assert len(digits) == 1 or not tests.is_a_single(cell, clues)
    assert len(digits) > 1 or not tests.can_swap(cell, clues)


def family(grid):
    """For each two rows or columns, the cycles of the map between them. No symmetry of Sudoku changes it."""

    def cycles(row, other):
        step, ends, lengths = dict(zip(row, other, strict=True)), list(row), []
        for _ in row:
            ends = [step[digit] for digit in ends]
            lengths.append(sum(map(int.__eq__, row, ends)))
        return tuple(lengths)

    both = numpy.asarray(grid).tolist(), numpy.asarray(grid).T.tolist()
    return frozenset(tuple(sorted(cycles(*pair) for pair in combinations(own, 2))) for own in both)


def test_a_data_set_has_unrelated_solutions(cli):
    rows = list(
        csv.DictReader(cli("puzzle", 60, "--seed", 1, "--format", "csv", "--jobs", 1).out.splitlines())
    )
    assert list(rows[0]) == ["index", "board", "grid", "score", "clues", "rating", "grade"]
    assert len({family(Board.parse(row["grid"])) for row in rows}) == 60
    for row in rows[:5]:
        board = Board.parse(row["board"])
        best, rated = baseline.solve(board.cells), rate(board)
        assert bytes(best.grid) == Board.parse(row["grid"]).cells
        assert list(row.values())[3:] == list(
            map(str, [best.score, board.clue_count, rated.rating, rated.grade])
        )


def test_a_data_set_keeps_its_rules(cli):
    words = ["puzzle", 2, "--variant", "killer", "--size", 4, "--seed", 1, "--format", "csv", "-o", "a.csv"]
    assert cli(*words).status == 0
    assert list(read_boards("a.csv")) == list(puzzle(2, variant="killer", size=4, seed=1))


@pytest.mark.parametrize("symmetry", list(SYMMETRIES)[1:])
def test_a_killer_s_cages_have_the_symmetry(symmetry):
    [board] = puzzle(1, variant="killer", size=6, symmetry=symmetry, seed=1)
    names = numpy.array([[f"r{row}c{column}" for column in range(1, 7)] for row in range(1, 7)])
    image = dict(zip(names.flat, SYMMETRIES[symmetry](names).flat, strict=True))
    cages = {frozenset(rule.split()[2:]) for rule in board.rules}
    assert cages == {frozenset(map(image.get, cage)) for cage in cages} and 4 < len(cages) < 25
    assert count(board, limit=2).count == 1


def test_a_layout_needs_its_size():
    assert [board.size for board in puzzle(1, size=6, rules="boxes 2x3", seed=1)] == [6]
    with pytest.raises(InputError, match="2x3"):
        puzzle(1, rules="boxes 2x3")
