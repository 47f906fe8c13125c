"""Find distinct base grids: by random draws, and by enumeration when those run dry."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from cpmodel.engine.model import Model
from cpmodel.engine.runs import some_grids
from cpmodel.game.board import Board, with_clue
from cpmodel.parallel.ordered import flattened, map_batches
from cpmodel.parallel.workers import Workers
from cpmodel.propagation.singles import fill_singles, random_clues
from cpmodel.tasks.generate.symmetry import Symmetry

_DRAWS_IN_A_ROUND = 32
_CONFLICTS = 2000  # under rules, random clues can make a board that is very hard to refute
_ENOUGH_DRAWS = 256  # where more bases are needed than were asked for, a draw brings several


def list_bases(symmetry: Symmetry, limit: int, clues: Sequence[tuple[int, int]] = ()) -> list[Board]:
    """`limit` bases that keep these further clues, or all that do. A search under clues may give up."""
    board = symmetry.start
    for cell, digit in clues:
        board = with_clue(board, cell, digit)
    candidates = fill_singles(board)
    if candidates is None:
        return []
    model = Model(candidates)
    symmetry.add_symmetry_breaking(model)
    return some_grids(model, limit, _CONFLICTS if clues and board.rules else None)


def _random_clues(board: Board, random: Random) -> list[tuple[int, int]]:
    """Clues for an eighth of the cells, outside the row and column that the symmetries put in order."""
    inner = [cell for row in board.geometry.rows[1:] for cell in row[1:]]
    return random_clues(board, random.sample(inner, board.geometry.area // 8), random)


def _draw(symmetry: Symmetry, count: int, seed: int) -> list[Board]:
    """Bases under random clues. Those are halved for as long as they leave too few."""
    clues = _random_clues(symmetry.start, Random(seed))
    while True:
        bases = list_bases(symmetry, count, clues)
        if len(bases) == count or not clues:
            return bases
        del clues[len(clues) // 2 :]


def find_bases(
    symmetry: Symmetry,
    wanted: int,
    needed: int,
    random: Random,
    on_found: Callable[[int], object] | None = None,
) -> list[Board]:
    """`wanted` bases, or `needed` if that is more. Fewer only if there are no more."""
    target = max(wanted, needed)
    each = -(-target // max(wanted, _ENOUGH_DRAWS))
    found: dict[Board, None] = {}  # a set that keeps its order
    while (before := len(found)) < target:
        draws = min(_DRAWS_IN_A_ROUND, -(-(target - before) // each))
        seeds = [random.getrandbits(64) for _ in range(draws)]
        for bases in flattened(map_batches(partial(_draw, symmetry, each), [seeds], Workers())):
            if len(bases) < each:  # even with no random clue, so these are all
                return random.sample(bases, len(bases))
            found.update(dict.fromkeys(bases))
            if on_found:
                on_found(len(bases))
        if 2 * (len(found) - before) < draws * each:
            found.update(dict.fromkeys(list_bases(symmetry, target)))
            break
    return random.sample(list(found), min(target, len(found)))
