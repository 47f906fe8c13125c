import io
from random import Random

import pytest
from hypothesis import given, strategies

from cpmodel import Board, InputError, check
from cpmodel.tasks.check import checker, repeats
from tests import samples
from tests.samples import board_from, shuffled_grid

GRIDS = [shuffled_grid(9, Random(seed)) for seed in range(40)]


def file_of(grids):
    return io.StringIO("\n".join(f"{grid}\n" for grid in grids))


def swapped(grid, one, other):
    cells = list(grid.cells)
    cells[one], cells[other] = cells[other], cells[one]
    return board_from(cells)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (swapped(GRIDS[0], 0, 9), "row 1 holds"),
        (swapped(GRIDS[0], 0, 1), "column 1 holds"),
        (Board([[(r + c) % 9 + 1 for c in range(9)] for r in range(9)]), "box 1 holds"),
        (board_from([0, *GRIDS[0].cells[1:]]), "r1c1 is blank"),
        (GRIDS[3], "repeats grid 4"),
        ("1 2 3 4 5 6 7 8 9\n1 2 3", "3 cells"),
    ],
)
def test_each_fault_is_named_by_grid_and_line(wrong, cause):
    verdict = check(file_of([*GRIDS[:30], wrong, *GRIDS[30:]]))
    [fault] = verdict.faults
    assert (verdict.grids, verdict.ok, fault.grid) == (41, False, 31)
    assert fault.line in (301, 302) and cause in fault.cause


@given(strategies.sampled_from(list(samples.BOXES)), samples.randoms)
def test_faults_against_a_plain_count(size, random):
    pool = [shuffled_grid(size, random) for _ in range(12)]
    pool += [swapped(grid, *random.sample(range(size * size), 2)) for grid in pool[:3]]
    grids = random.choices(pool, k=random.randint(1, 30))
    numbers = [n for n, grid in enumerate(grids, 1) if not samples.keeps_the_rules(list(grid))]
    numbers += [n for n, grid in enumerate(grids, 1) if grid in grids[: n - 1]]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checker, "_CELLS_AT_ONCE", 5 * size * size)
        patch.setattr(repeats, "_BYTES_IN_MEMORY", 100)
        verdict = check(grids)
    assert verdict.fault_count == len(numbers)
    assert [fault.grid for fault in verdict.faults] == sorted(numbers)[:10]


def test_grids_with_one_hash_are_still_told_apart(monkeypatch):
    monkeypatch.setattr(repeats, "_MULTIPLIER", 0)
    assert [fault.cause for fault in check([*GRIDS, GRIDS[7]]).faults] == ["it repeats grid 8"]


def test_what_graders_tolerate():
    text = file_of(GRIDS).read().replace("\n\n", "\n\n\n").replace("\n", " \r\n").rstrip()
    assert check(io.BytesIO(text.encode()), count=40).ok


def test_the_count_and_the_first_digit():
    assert "is 40, not 41" in str(check(GRIDS, count=41).faults[0])
    assert check(GRIDS, first=3).fault_count == sum(grid[0][0] != 3 for grid in GRIDS)


def test_grids_must_complete_their_puzzles():
    puzzles = [board_from([*grid.cells[:30], *[0] * 51]) for grid in GRIDS[:2]]
    assert check([GRIDS[0], GRIDS[0]], puzzles=[puzzles[0]] * 2).ok
    assert "has the clue" in check(GRIDS[1::-1], puzzles=puzzles).faults[0].cause
    assert "of boards 2" in check(GRIDS[:1], puzzles=puzzles).faults[0].cause
    assert "its board is 4x4" in check(GRIDS[:1], puzzles=[Board.empty(4)]).faults[0].cause
    assert check(file_of(["-1", GRIDS[1]]), puzzles=puzzles).fault_count == 1


def test_an_empty_file_is_no_pass():
    with pytest.raises(InputError, match="no board"):
        check(io.StringIO("\n"))
