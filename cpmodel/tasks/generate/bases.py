"""Finding distinct base grids with CP-SAT.

CP-SAT's own seed doesn't vary its answer, so a *draw* looks for bases under random clues. When the draws stop
giving new bases, there can't be many, and CP-SAT lists them instead.
"""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from cpmodel.engine.model import Model
from cpmodel.engine.runs import list_grids_quick_first
from cpmodel.game.board import Board, Choice, with_clue
from cpmodel.parallel.ordered import flattened, map_batches
from cpmodel.parallel.workers import Workers
from cpmodel.propagation.singles import fill_singles, random_clues
from cpmodel.tasks.generate.arithmetic import divide_rounding_up
from cpmodel.tasks.generate.symmetries import Symmetries

_MAX_DRAWS_IN_A_ROUND = 32
# So many draws give enough variety. If more bases are needed, and weren't asked for, a draw brings several.
_ENOUGH_DRAWS = 256
_CONFLICT_LIMIT = 2000  # Under rules, random clues can make a board that is very hard to refute.


def find_bases(
    symmetries: Symmetries,
    wanted: int,
    needed: int,
    random: Random,
    on_found: Callable[[int], object] | None = None,
) -> list[Board]:
    """Return `wanted` or `needed` bases, whichever is more, in random order. Return all if there are fewer.

    Args:
        symmetries: Those of the board to complete.
        wanted: How many bases are asked for, for the sake of variety. Each gets a draw of its own.
        needed: How many bases it takes for their families to hold enough grids.
        random: The source of the clues and of the order.
        on_found: Called with the number of bases that each draw brings.
    """
    target = max(wanted, needed)
    bases_per_draw = divide_rounding_up(target, max(wanted, _ENOUGH_DRAWS))
    draw = partial(_draw_bases, symmetries, bases_per_draw)
    bases: dict[Board, None] = {}  # This is a set that keeps its order, so that a seed repeats the run.
    while len(bases) < target:
        count_before = len(bases)
        draw_count = min(_MAX_DRAWS_IN_A_ROUND, divide_rounding_up(target - count_before, bases_per_draw))
        seeds = [random.getrandbits(64) for _ in range(draw_count)]
        for drawn in flattened(map_batches(draw, [seeds], Workers())):
            if len(drawn) < bases_per_draw:  # It fell short even with no random clue, so these are all.
                return random.sample(drawn, len(drawn))
            bases.update(dict.fromkeys(drawn))
            if on_found is not None:
                on_found(len(drawn))

        new_count = len(bases) - count_before
        repeat_count = draw_count * bases_per_draw - new_count
        if repeat_count > new_count:
            bases.update(dict.fromkeys(list_bases(symmetries, target)))
            break
    return random.sample(list(bases), min(target, len(bases)))


def list_bases(symmetries: Symmetries, limit: int, extra_clues: Sequence[Choice] = ()) -> list[Board]:
    """Return `limit` bases that have these extra clues, or all of them if there are fewer.

    With both extra clues and rules, the search may give up before it has found them all.
    """
    board = symmetries.base_clues
    for cell, digit in extra_clues:
        board = with_clue(board, cell, digit)
    candidates = fill_singles(board)
    if candidates is None:
        return []
    model = Model(candidates)
    symmetries.add_symmetry_breaking(model)
    conflict_limit = _CONFLICT_LIMIT if extra_clues and board.rules else None
    return list_grids_quick_first(model, limit, conflict_limit)


def _draw_bases(symmetries: Symmetries, count: int, seed: int) -> list[Board]:
    """Return `count` bases under random clues. While the clues leave too few, half of them are dropped."""
    clues = _random_inner_clues(symmetries.base_clues, Random(seed))
    while True:
        bases = list_bases(symmetries, count, clues)
        if len(bases) == count or not clues:
            return bases
        clues = clues[: len(clues) // 2]


def _random_inner_clues(board: Board, random: Random) -> list[Choice]:
    """Draw clues for an eighth of the cells, outside the row and column that symmetry breaking orders."""
    inner_cells = [cell for row in board.geometry.rows[1:] for cell in row[1:]]
    return random_clues(board, random.sample(inner_cells, board.geometry.area // 8), random)
