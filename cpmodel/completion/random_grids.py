"""Random grids under any rules. Unlike the grids of `generate`, no two are images of one base grid."""

from random import Random

from cpmodel.completion.finding import find_completions
from cpmodel.game.board import Board, board_of, empty_board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError
from cpmodel.game.geometry import Geometry
from cpmodel.game.ruleset import RuleSet
from cpmodel.propagation.candidates import Candidates, Costs
from cpmodel.propagation.singles import random_clues
from cpmodel.search.kernels import Kernel, kernel_for
from cpmodel.search.query import listing_query

_CONFLICTS_WITH_CLUES = 2000  # Under rules, random clues can make a board that is very hard to refute.
_CONFLICTS_FOR_A_LAYOUT = 20_000


def random_grid(ruleset: RuleSet, random: Random, deadline: Deadline) -> Board | None:
    """Draw some random clues and complete them. Return None if time runs out.

    While the clues leave no grid, or none is found soon, half of them are dropped.

    Raises:
        InputError: If the rules have no grid at all.
    """
    geometry = ruleset.geometry
    clue_count = geometry.area // (5 if geometry.size <= 9 else 8)
    clues = random_clues(empty_board(ruleset), random.sample(geometry.cells, clue_count), random)
    # Under the general kernel's rules few of the clues may last, so the search itself must be random too.
    costs = _random_costs(ruleset, random) if kernel_for(ruleset) is Kernel.GENERAL else None
    while not deadline.passed:
        digit_of = dict(clues)
        board = board_of(ruleset, bytes(digit_of.get(cell, 0) for cell in geometry.cells))
        query = listing_query(board, 1)._replace(costs=costs)
        _, finished, grids = find_completions(query, deadline, _CONFLICTS_WITH_CLUES if clues else None)
        if grids:
            grid: Board = next(iter(grids))
            return grid
        if finished and not clues:
            raise InputError("there is no grid under these rules")
        del clues[len(clues) // 2 :]
    return None


def _random_costs(ruleset: RuleSet, random: Random) -> Costs:
    """Return costs that rule out no grid. The search tries cheap digits first, so they shuffle its order."""
    geometry = ruleset.geometry
    table = [random.sample(geometry.digits, geometry.size) for _ in geometry.cells]
    return Costs(table, geometry.area * geometry.size)


def random_grid_by_cp_sat(ruleset: RuleSet, random: Random, deadline: Deadline) -> Board | None:
    """Look briefly for a grid under rules that may well have none, such as random regions.

    Return None if there is no grid, or CP-SAT doesn't find one soon.
    """
    # The solver takes long to load, and most puzzles don't need it.
    from cpmodel.engine.model import Model
    from cpmodel.engine.parameters import SATISFY, with_conflict_limit
    from cpmodel.engine.runs import list_grids

    parameters = {
        **with_conflict_limit(SATISFY, _CONFLICTS_FOR_A_LAYOUT),
        "random_seed": random.getrandbits(30),
        "permute_variable_randomly": True,
    }
    grids, _ = list_grids(Model(Candidates.of_clues(empty_board(ruleset))), 1, deadline, parameters)
    return next(iter(grids), None)


def random_image(grid: Board, random: Random) -> Board:
    """Return the grid under a random symmetry that its rules allow.

    A search favours some digits in some cells. This evens that out, as far as the symmetries reach.
    """
    ruleset = grid.ruleset
    layout = ruleset.layout
    is_jigsaw = layout.regions and not layout.box
    if ruleset.rules or is_jigsaw:
        cells = _random_valid_turn(grid, random)
    else:
        cells = _with_lines_shuffled(grid, layout.box or (1, 1), random)
    if ruleset.primitives.are_digits_interchangeable:
        new_digits = [0, *random.sample(grid.geometry.digits, grid.size)]
        cells = bytes(new_digits[digit] for digit in cells)
    return board_of(ruleset, cells)


def _with_lines_shuffled(grid: Board, box: tuple[int, int], random: Random) -> bytes:
    """Reorder the bands, the stacks, and the lines in each. With square boxes, perhaps transpose too."""
    height, width = box
    rows = _shuffled_in_blocks(grid.size, height, random)
    columns = _shuffled_in_blocks(grid.size, width, random)
    is_transposed = height == width and random.random() < 0.5
    cell_at = grid.geometry.columns if is_transposed else grid.geometry.rows
    digits = grid.cells
    return bytes(digits[cell_at[row][column]] for row in rows for column in columns)


def _shuffled_in_blocks(size: int, block_length: int, random: Random) -> list[int]:
    """Return the numbers below `size` in a random order in which each block stays together."""
    blocks = [range(start, start + block_length) for start in range(0, size, block_length)]
    random.shuffle(blocks)
    return [number for block in blocks for number in random.sample(block, block_length)]


def _random_valid_turn(grid: Board, random: Random) -> bytes:
    """Return one of the grid's rotations and reflections that keep its rules, each with the same chance.

    Each also comes with its digits reversed, from high to low, which such rules as whispers allow.
    """
    turned = [bytes(grid.cells[cell] for cell in order) for order in _turns_of(grid.geometry)]
    images = turned + [bytes(grid.size + 1 - digit for digit in cells) for cells in turned]
    random.shuffle(images)
    return next(filter(grid.ruleset.is_valid, images))  # The grid itself is among them.


def _turns_of(geometry: Geometry) -> list[list[int]]:
    """Return the order of the cells under each of the eight symmetries of a square."""
    return [
        [cell for line in lines[::vertical] for cell in line[::horizontal]]
        for lines in (geometry.rows, geometry.columns)
        for vertical in (1, -1)
        for horizontal in (1, -1)
    ]
