import csv
from itertools import combinations

import numpy
import pytest
from hypothesis import given, strategies

import baseline
from cpmodel import Board, InputError, LimitError, count, puzzle, rate, read_boards, solve_top
from cpmodel.tasks.puzzle import attempts, making
from cpmodel.tasks.puzzle.quick_tests import QuickTests
from tests.samples import all_small_grids, score_of, small_completions

# Each symmetry as NumPy applies it to a table.
SYMMETRIES = {
    "rotate180": numpy.flip,
    "mirror": numpy.fliplr,
    "flip": numpy.flipud,
    "rotate90": numpy.rot90,
}


def two_best_scores(board):
    """Return the best score and the best of any other grid, by the baseline alone, or None for no grid."""
    best = baseline.solve(board.cells)
    if best.grid is None:
        return None, None
    # Any other grid differs from the best one in some first blank.
    blanks = [cell for cell, clue in enumerate(board.cells) if clue == 0]
    cells = list(board.cells)
    rival_scores = []
    for cell in blanks:
        for digit in set(board.geometry.digits) - {best.grid[cell]}:
            cells[cell] = digit
            rival_scores.append(baseline.solve(cells).score)
        cells[cell] = best.grid[cell]
    return best.score, max((score for score in rival_scores if score is not None), default=None)


def kinds_by_baseline(board):
    """Return the kinds that describe a board whose clues don't clash."""
    best_score, second_score = two_best_scores(board)
    if best_score is None:
        return {"unsolvable"}
    if second_score is None:
        return {"unique"}
    return {"open", "unique-best"} if best_score > second_score else {"open"}


@pytest.mark.parametrize("kind", ["unique", "unique-best", "open", "unsolvable"])
@pytest.mark.parametrize(
    ("size", "clues", "symmetry"),
    [(9, 28, "none"), (9, 31, "rotate180"), (9, 30, "mirror"), (9, 29, "rotate90"), (6, 12, "flip")],
)
def test_the_baseline_confirms_each_kind(kind, size, clues, symmetry):
    boards = set(puzzle(2, kind=kind, size=size, clues=clues, symmetry=symmetry, seed=1))
    assert [board.clue_count for board in boards] == [clues, clues]
    for board in boards:
        assert not board.clash()
        assert kind in kinds_by_baseline(board)
        if symmetry != "none":
            is_clue = numpy.asarray(board) > 0
            assert numpy.array_equal(is_clue, SYMMETRIES[symmetry](is_clue))


def test_without_a_count_no_clue_can_go(either_engine):
    boards = list(puzzle(8, size=4, seed=1))
    assert len(boards) == 8
    for board in boards:
        assert len(small_completions(board)) == 1
        for cell in numpy.flatnonzero(board):
            with_one_clue_less = numpy.asarray(board)
            with_one_clue_less.flat[cell] = 0
            assert len(small_completions(Board(with_one_clue_less))) > 1


def test_unique_best_follows_the_objective():
    weights = [[1, 5, 0, 2], [7, 0, 3, 3], [0, 9, 4, 1], [2, 2, 8, 0]]
    boards = list(puzzle(8, kind="unique-best", size=4, clues=(2, 5), weights=weights, minimize=True, seed=1))
    assert len(boards) == 8
    for board in boards:
        lowest, second_lowest, *_ = sorted(score_of(grid, weights) for grid in small_completions(board))
        assert lowest < second_lowest
        assert 2 <= board.clue_count <= 5


@pytest.mark.parametrize(
    ("kind", "least", "most"), [("open", 20_000, 30_000), ("open", 7, 7), ("unique-best", 3, 9)]
)
def test_a_stated_number_of_completions(kind, least, most):
    first, second = puzzle(2, kind=kind, clues=30, completions=(least, most), symmetry="mirror", seed=1)
    for board in (first, second):
        assert board.clue_count == 30
        assert least <= count(board, limit=10**6).count <= most
        if kind == "unique-best":
            best, runner_up = solve_top(board, 2)
            assert best.score > runner_up.score


def can_fill_blanks(cells, peers):
    """Return whether each blank can get a digit that none of its peers has, whatever the clues are."""
    candidates = {}
    for cell, clue in enumerate(cells):
        if clue == 0:
            candidates[cell] = set(range(1, 10)) - {cells[peer] for peer in peers[cell]}
    if not candidates:
        return True
    cell = min(candidates, key=lambda blank: len(candidates[blank]))
    return any(
        can_fill_blanks([*cells[:cell], digit, *cells[cell + 1 :]], peers) for digit in candidates[cell]
    )


def test_a_clashing_board_s_blanks_can_still_be_filled():
    boards = list(puzzle(10, kind="clashing", clues=45, seed=1))
    assert [board.clue_count for board in boards] == [45] * 10
    for board in boards:
        assert board.clash()
        assert can_fill_blanks(list(board.cells), board.ruleset.primitives.peers)
        assert baseline.solve(board.cells).score is None


@pytest.mark.parametrize(
    ("kind", "clues"),
    [("open", 0), ("open", 77), ("unsolvable", 5), ("unsolvable", 79), ("unique", 81), ("unique", 22)],
)
def test_the_ends_of_each_range(kind, clues):
    [board] = puzzle(1, kind=kind, clues=clues, seed=1)
    assert board.clue_count == clues
    assert not board.clash()
    has_completion = baseline.solve(board.cells, weights=[1] * 81).grid is not None
    assert has_completion == (kind != "unsolvable")
    assert count(board, limit=2).count == {"unsolvable": 0, "unique": 1, "open": 2}[kind]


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
        ({"completions": 5}, "needs `kind='open'`"),
        ({"kind": "open", "completions": 1}, "the number of completions must"),
        ({"kind": "open", "completions": (9, 3)}, "completions 9-3 is backwards"),
    ],
)
def test_a_request_known_to_be_impossible_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        puzzle(1, **options)


def test_too_few_clues_end_with_the_nearest_number(monkeypatch):
    monkeypatch.setitem(attempts._EFFORT_UP_TO_SIZE, 9, attempts.Effort(max_digs=5, max_failures=2))
    with pytest.raises(LimitError, match=r"17 clues; the nearest had 2\d"):
        list(puzzle(1, clues=17, seed=1))


def test_completions_out_of_reach_end():
    with pytest.raises(LimitError, match="70 clues and 900 to 999 completions"):
        list(puzzle(1, kind="open", clues=70, completions=(900, 999), seed=1))


def test_endless_repeats_end(monkeypatch):
    monkeypatch.setattr(making, "_MAX_REPEATS_IN_A_ROW", 20)
    with pytest.raises(LimitError, match="after 1 of 2 boards: only repeats"):
        list(puzzle(2, kind="open", clues=0, seed=1))  # There is only one empty board.


def test_the_time_limit_ends_a_run():
    with pytest.raises(LimitError, match="time limit ran out on board 1"):
        list(puzzle(1, seed=1, time_limit=1e-9))


def mask_of_cells(cells):
    return sum(1 << cell for cell in cells)


@given(
    grid=strategies.sampled_from(all_small_grids()),
    clue_cells=strategies.sets(strategies.integers(0, 15)),
    blank=strategies.integers(0, 15),
)
def test_the_quick_tests_of_a_dig_are_never_wrong(grid, clue_cells, blank):
    clue_cells = clue_cells - {blank}
    board = Board([digit if cell in clue_cells else 0 for cell, digit in enumerate(grid.cells)])
    possible_digits = {completion.cells[blank] for completion in small_completions(board)}
    quick_tests = QuickTests(grid)
    if len(possible_digits) == 1:
        assert not quick_tests.can_swap(blank, mask_of_cells(clue_cells))
    else:
        assert not quick_tests.is_single(blank, mask_of_cells(clue_cells))


def test_the_quick_tests_of_a_dig_settle_plain_cases():
    quick_tests = QuickTests(Board([[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]))
    r1c1 = 0
    # As a naked single, it sees a 3 in its row, a 2 in its column and a 4 in its box.
    assert quick_tests.is_single(r1c1, mask_of_cells([2, 8, 5]))
    # As a hidden single, it has the only place in its box that the 1s in r2c3 and r3c2 leave.
    assert quick_tests.is_single(r1c1, mask_of_cells([6, 9]))
    # The 1s and 2s in r1c1, r1c2, r3c1 and r3c2 can swap, unless one of them is a clue.
    other_cells = set(range(16)) - {0, 1, 8, 9}
    assert quick_tests.can_swap(r1c1, mask_of_cells(other_cells))
    assert not quick_tests.can_swap(r1c1, mask_of_cells(other_cells | {9}))


def cycle_signature(first_line, second_line):
    """Count the digits that the map from one line to the other restores after 1, 2, 3 ... steps."""
    step = dict(zip(first_line, second_line, strict=True))
    images = first_line
    restored_counts = []
    for _ in first_line:
        images = [step[digit] for digit in images]
        restored_counts.append(sum(digit == image for digit, image in zip(first_line, images, strict=True)))
    return tuple(restored_counts)


def symmetry_invariant(grid):
    """Return a value that no symmetry of Sudoku changes: the cycles between each two rows or columns."""
    rows = numpy.asarray(grid).tolist()
    columns = numpy.asarray(grid).T.tolist()
    signatures = []
    for lines in (rows, columns):
        signatures.append(tuple(sorted(cycle_signature(*pair) for pair in combinations(lines, 2))))
    return frozenset(signatures)


def test_a_data_set_has_unrelated_solutions(cli):
    printed = cli("puzzle", 60, "--seed", 1, "--format", "csv", "--jobs", 1).out
    rows = list(csv.DictReader(printed.splitlines()))
    assert list(rows[0]) == ["index", "board", "grid", "score", "clues", "rating", "grade"]
    assert len({symmetry_invariant(Board.parse(row["grid"])) for row in rows}) == 60
    for row in rows[:5]:
        board = Board.parse(row["board"])
        best = baseline.solve(board.cells)
        rating = rate(board)
        assert Board.parse(row["grid"]).cells == bytes(best.grid)
        assert (row["score"], row["clues"]) == (str(best.score), str(board.clue_count))
        assert (row["rating"], row["grade"]) == (str(rating.rating), rating.grade)


def test_a_data_set_keeps_its_rules(cli):
    words = ["puzzle", 2, "--variant", "killer", "--size", 4, "--seed", 1, "--format", "csv", "-o", "a.csv"]
    assert cli(*words).status == 0
    boards = list(read_boards("a.csv"))
    assert boards == list(puzzle(2, variant="killer", size=4, seed=1))
    assert boards[0].rules[0].startswith("cage")


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_killer_s_cages_have_the_symmetry(symmetry):
    [board] = puzzle(1, variant="killer", size=6, symmetry=symmetry, seed=1)
    cell_names = numpy.array([[f"r{row}c{column}" for column in range(1, 7)] for row in range(1, 7)])
    image_of = dict(zip(cell_names.flat, SYMMETRIES[symmetry](cell_names).flat, strict=True))
    cages = {frozenset(rule.split()[2:]) for rule in board.rules}  # A rule reads "cage 7 r1c1 r1c2".
    assert 4 < len(cages) < 25
    assert cages == {frozenset(image_of[cell] for cell in cage) for cage in cages}
    assert count(board, limit=2).count == 1


def test_a_stated_size_must_fit_the_layout():
    [board] = puzzle(1, size=6, rules="boxes 2x3", seed=1)
    assert board.size == 6
    with pytest.raises(InputError, match="2x3"):
        puzzle(1, size=9, rules="boxes 2x3")


@pytest.mark.parametrize(("layout", "size"), [("boxes 2x3", 6), ("regions AABBAABBCCDDCCDD", 4)])
def test_the_size_comes_from_the_layout_as_in_the_command(cli, layout, size):
    [board] = puzzle(1, rules=layout, seed=1, jobs=1)
    assert board.size == size
    assert cli("puzzle", 1, "--rule", layout, "--seed", 1, "--format", "line").out.split() == [board.line]


@pytest.mark.parametrize("name", ["kind", "symmetry", "variant", "difficulty"])
@pytest.mark.parametrize("value", ["", 0, []], ids=repr)
def test_an_empty_choice_is_refused_with_the_known_ones(name, value):
    with pytest.raises(InputError, match=f"the {name} is one of"):
        puzzle(1, **{name: value})


def test_a_draft_has_the_board_and_then_its_rules(cli):
    [board] = puzzle(1, size=4, variant="killer", seed=1, jobs=1)
    run = cli("puzzle", 1, "--size", 4, "--variant", "killer", "--seed", 1, "--format", "draft")
    rows, rules = run.out.split("\n\n")
    assert Board.parse(rows, rules=rules) == board


def test_a_draft_of_several_boards_is_refused_with_the_way_out(cli):
    run = cli("puzzle", 2, "--size", 4, "--format", "draft")
    assert (run.status, run.out) == (2, "")
    assert "--format json" in run.err


@pytest.mark.parametrize(("size", "words"), [(8, "^an 8.8 board has 64 cells"), (9, "^a 9.9 board has 81")])
def test_a_board_s_size_gets_the_right_article(size, words):
    with pytest.raises(InputError, match=words):
        puzzle(1, size=size, clues=99)
