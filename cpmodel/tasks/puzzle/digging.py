"""Boards with one completion, by *digging*: remove clues from a grid while it stays the only completion."""

from random import Random

from cpmodel.completion.finding import is_solvable, search
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.search.query import Query
from cpmodel.tasks.puzzle.orbits import Orbit, cell_count, cut_board
from cpmodel.tasks.puzzle.quick_tests import QuickTests

# Above 16×16 the test of one clue can take hours. So there, a clue stays if its test needs more conflicts
# than this. The board is then still proved unique, though it may have a clue to spare.
_CONFLICT_LIMIT_ABOVE_16 = 1000
_ORBITS_PUT_BACK = 2


def minimal_board(
    grid: Board, orbits: list[Orbit], random: Random, deadline: Deadline, *, is_hurried: bool = False
) -> Board:
    """Dig the grid once, in a random order, until no orbit of clues can go.

    If the dig `is_hurried`, a clue stays unless one short search proves that it can go.
    """
    return cut_board(grid, _dig(grid, _shuffled(orbits, random), 0, deadline, is_hurried=is_hurried))


def unique_board(
    grid: Board, orbits: list[Orbit], clue_count: int, max_digs: int, random: Random, deadline: Deadline
) -> Board:
    """Dig the grid down to `clue_count` clues, or as near to that as `max_digs` digs get.

    Where a dig stops short, a few clues are put back, which may allow others to go in the next dig.
    """
    kept = _dig(grid, _shuffled(orbits, random), clue_count, deadline)
    for _ in range(max_digs - 1):
        if cell_count(kept) == clue_count or deadline.passed:
            break
        blank = sorted(set(orbits).difference(kept))
        put_back = random.sample(blank, min(_ORBITS_PUT_BACK, len(blank)))
        # They are tried last. Otherwise they would just be removed again.
        kept_this_time = _dig(grid, _shuffled(kept, random) + put_back, clue_count, deadline)
        # An equal number of clues is a step sideways, which helps to leave a local minimum.
        if cell_count(kept_this_time) <= cell_count(kept):
            kept = kept_this_time
    return cut_board(grid, kept)


def _shuffled(orbits: list[Orbit], random: Random) -> list[Orbit]:
    return random.sample(orbits, len(orbits))


def _dig(
    grid: Board, orbits: list[Orbit], min_clues: int, deadline: Deadline, *, is_hurried: bool = False
) -> list[Orbit]:
    """Try to remove the clues of each orbit in turn, down to `min_clues`. Return the orbits that stay.

    The grid must be the only completion of the clues in `orbits`, and it remains so.
    """
    quick_tests = QuickTests(grid)
    conflict_limit = _CONFLICT_LIMIT_ABOVE_16 if grid.size > 16 else None
    # The clues are held twice: as digits for the search, and as a mask of cells for the quick tests.
    cells = bytearray(cut_board(grid, orbits).cells)
    clue_mask = sum(1 << cell for orbit in orbits for cell in orbit)

    def is_forced(cell: int) -> bool:
        """Return whether the present clues are proved to force the grid's digit into this blank cell."""
        if quick_tests.is_single(cell, clue_mask):
            return True
        if quick_tests.can_swap(cell, clue_mask) or deadline.passed:
            return False
        board = board_of(grid.ruleset, bytes(cells))
        choice = (cell, grid.cells[cell])
        if is_hurried:
            found = search(Query(board, 1, without=choice), deadline)
            return found.finished and found.number == 0
        can_differ = is_solvable(board, deadline, conflict_limit, without=choice)
        return can_differ is False  # None means that the search didn't finish.

    kept = []
    for orbit in orbits:
        for cell in orbit:
            cells[cell] = 0
            clue_mask ^= 1 << cell
        # A second completion would have to differ from the grid in this orbit, so prove that none does.
        can_go = clue_mask.bit_count() >= min_clues and all(map(is_forced, orbit))
        if not can_go:
            kept.append(orbit)
            for cell in orbit:
                cells[cell] = grid.cells[cell]
                clue_mask |= 1 << cell
    return kept
