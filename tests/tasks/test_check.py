import io
from random import Random

import pytest
from hypothesis import given, strategies

from cpmodel import Board, InputError, check
from cpmodel.tasks.check import checker, repeats
from tests import samples
from tests.samples import board_from, shuffled_grid

GRIDS = [shuffled_grid(9, Random(seed)) for seed in range(40)]
PUZZLES = [board_from([*grid.cells[:30], *[0] * 51]) for grid in GRIDS[:2]]
LATIN_SQUARE = Board([[(row + column) % 9 + 1 for column in range(9)] for row in range(9)])


def file_of(grids):
    """Return a file in which each 9×9 grid takes ten lines, with the empty one after it."""
    return io.StringIO("\n".join(f"{grid}\n" for grid in grids))


def swapped(grid, first_cell, second_cell):
    cells = list(grid.cells)
    cells[first_cell], cells[second_cell] = cells[second_cell], cells[first_cell]
    return board_from(cells)


def only_cause(verdict):
    [fault] = verdict.faults
    return fault.cause


@pytest.mark.parametrize(
    ("faulty_grid", "line", "cause"),
    [
        (swapped(GRIDS[0], 0, 9), 301, "row 1 holds"),
        (swapped(GRIDS[0], 0, 1), 301, "column 1 holds"),
        (LATIN_SQUARE, 301, "box 1 holds"),
        (board_from([0, *GRIDS[0].cells[1:]]), 301, "r1c1 is blank"),
        (GRIDS[3], 301, "repeats grid 4"),
        ("1 2 3 4 5 6 7 8 9\n1 2 3", 302, "3 cells"),
    ],
)
def test_each_fault_is_named_by_grid_and_line(faulty_grid, line, cause):
    verdict = check(file_of([*GRIDS[:30], faulty_grid, *GRIDS[30:]]))
    assert verdict.grids == 41
    assert not verdict.ok
    [fault] = verdict.faults
    assert (fault.grid, fault.line) == (31, line)
    assert cause in fault.cause


@given(strategies.sampled_from(list(samples.BOXES)), samples.randoms)
def test_faults_against_a_plain_count(size, random):
    pool = [shuffled_grid(size, random) for _ in range(12)]
    pool += [swapped(grid, *random.sample(range(size * size), 2)) for grid in pool[:3]]
    grids = random.choices(pool, k=random.randint(1, 30))
    invalid = [number for number, grid in enumerate(grids, 1) if not samples.keeps_the_rules(list(grid))]
    repeated = [number for number, grid in enumerate(grids, 1) if grid in grids[: number - 1]]

    # With these limits, even a few grids take several batches and reach the temporary files.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checker, "_CELLS_AT_ONCE", 5 * size * size)
        patch.setattr(repeats, "_BYTES_IN_MEMORY", 100)
        verdict = check(grids)
    assert verdict.fault_count == len(invalid) + len(repeated)
    assert [fault.grid for fault in verdict.faults] == sorted(invalid + repeated)[:10]


def test_grids_with_one_hash_are_still_told_apart(monkeypatch):
    monkeypatch.setattr(repeats, "_MULTIPLIER", 0)
    assert only_cause(check([*GRIDS, GRIDS[7]])) == "it repeats grid 8"


def test_extra_empty_lines_trailing_spaces_and_crlf_are_no_faults():
    text = file_of(GRIDS).read().replace("\n\n", "\n\n\n").replace("\n", " \r\n").rstrip()
    assert check(io.BytesIO(text.encode()), count=40).ok


def test_a_wrong_count_is_a_fault():
    assert "is 40, not 41" in only_cause(check(GRIDS, count=41))


def test_each_grid_with_another_first_digit_is_a_fault():
    others = [number for number, grid in enumerate(GRIDS, 1) if grid.cells[0] != 3]
    assert 10 < len(others) < len(GRIDS)
    verdict = check(GRIDS, first=3)
    assert verdict.fault_count == len(others)
    assert [fault.grid for fault in verdict.faults] == others[:10]


def test_grids_that_complete_their_puzzles_may_repeat():
    assert check([GRIDS[0], GRIDS[0]], puzzles=[PUZZLES[0], PUZZLES[0]]).ok


@pytest.mark.parametrize(
    ("grid", "puzzles", "cause"),
    [
        (GRIDS[1], [PUZZLES[0]], "has the clue"),
        (GRIDS[0], PUZZLES, "of boards 2"),
        (GRIDS[0], [Board.empty(4)], "its board is 4x4"),
        (GRIDS[0], [Board.empty(rules=["cage 3 r1c1 r9c9"])], "it breaks the rule"),
    ],
)
def test_a_grid_must_complete_its_puzzle(grid, puzzles, cause):
    assert cause in only_cause(check([grid], puzzles=puzzles))


def test_a_puzzle_may_replace_the_layout_of_its_grid():
    assert check([LATIN_SQUARE], puzzles=[Board.empty(rules=["boxes none"])]).ok


def test_a_malformed_grid_uses_up_its_puzzle():
    verdict = check(file_of(["-1", GRIDS[1]]), puzzles=PUZZLES)
    assert [fault.grid for fault in verdict.faults] == [1]


def test_an_empty_file_is_no_pass():
    with pytest.raises(InputError, match="no board"):
        check(io.StringIO("\n"))
