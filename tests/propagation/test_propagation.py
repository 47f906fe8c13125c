from random import Random

import pytest
from hypothesis import given

from cpmodel.propagation.bulk import BulkSingles
from cpmodel.propagation.singles import fill_singles
from tests.samples import BOXES, board_from, random_board, small_boards, small_completions

BOARDS_IN_BATCH = 30


@given(small_boards)
def test_singles_lose_no_completion(board):
    candidates = fill_singles(board)
    completions = small_completions(board)
    if candidates is None:
        assert completions == []
    for grid in completions:
        assert all(digit in candidates.digits(cell) for cell, digit in enumerate(grid.cells))


def mixed_batch(size):
    """Return boards with ever more clues. In every third, one clue is changed."""
    random = Random(size)
    area = size * size
    batch = []
    for index in range(BOARDS_IN_BATCH):
        clue_count = area // 4 + (area - area // 4) * index // BOARDS_IN_BATCH
        cells = list(random_board(size, clue_count, random).cells)
        if index % 3 == 0:
            changed = random.choice([cell for cell, clue in enumerate(cells) if clue])
            cells[changed] = cells[changed] % size + 1
        batch.append(board_from(cells))
    random.shuffle(batch)
    return batch


def outcome_of_singles(board):
    """Return the cells of the grid that singles fill, or else "stuck" or "no completion"."""
    candidates = fill_singles(board)
    if candidates is None:
        return "no completion"
    cells = candidates.as_board().cells
    return "stuck" if 0 in cells else cells


@pytest.mark.parametrize("size", BOXES)
def test_singles_in_bulk_complete_the_same_boards_as_one_by_one(size):
    batch = mixed_batch(size)
    outcomes = [outcome_of_singles(board) for board in batch]
    expected = {index: outcome for index, outcome in enumerate(outcomes) if isinstance(outcome, bytes)}
    assert expected
    assert "stuck" in outcomes
    assert "no completion" in outcomes

    bulk = BulkSingles(batch[0].ruleset.primitives)
    is_complete, grids = bulk.fill(b"".join(board.cells for board in batch))
    assert {index: bytes(grid) for index, grid in enumerate(grids) if is_complete[index]} == expected
