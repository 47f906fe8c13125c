"""Puzzles with rules of their own, by one method for every family.

Draw as many rules as fit on a grid that keeps them. Choose as few clues as those rules allow, and then remove
the rules that aren't needed. The clues come first so that the rules do most of the work.
"""

from functools import partial
from random import Random

from cpmodel.completion.finding import search
from cpmodel.completion.random_grids import random_image
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.ruleset import RuleSet
from cpmodel.search.query import Query
from cpmodel.tasks.puzzle.families import FAMILIES, draw_rules
from cpmodel.tasks.puzzle.fitting import Fitting
from cpmodel.tasks.puzzle.goals import Fit
from cpmodel.tasks.puzzle.killer import cages_for
from cpmodel.tasks.puzzle.spec import PuzzleSpec

# An easy puzzle gets by with two or three lines, but it would not look like its variant.
_SHARE_OF_RULES_KEPT_BELOW_EXPERT = 0.6
# With more of its cells as clues, hardly any board needs its rules, so it isn't asked to.
_MOST_CLUES_TO_NEED_RULES = 0.75
_FEW_CLUES = 0.1  # If a larger share of the cells are clues, another drawing is likely to do better.
_MAX_DRAWINGS = 4
_LARGEST_SIZE_TO_REDRAW = 9


def variant_board(
    grid: Board, spec: PuzzleSpec, clue_count: int | None, random: Random, deadline: Deadline
) -> Board | None:
    """Draw rules of the spec's families on the grid, and cut a unique board that needs them.

    Return None if a family finds no room, or the board misses the spec's goal. The board may have another
    number of clues than `clue_count`.

    Raises:
        LimitError: If time runs out while a board is solved.
    """
    fitting = _with_fewest_clues(grid, spec, random, deadline)
    if fitting is None:
        return None
    if clue_count is not None and fitting.board.clue_count > clue_count:
        return fitting.board
    if not _has_only_cages(spec):
        fitting.remove_spare_rules(_share_of_rules_to_keep(spec))
    if fitting.fit is not Fit.RIGHT:
        return None

    if clue_count is not None and clue_count > _MOST_CLUES_TO_NEED_RULES * grid.geometry.area:
        fitting.add_clues(clue_count)
        return fitting.board
    needs_rules = partial(needs_its_rules, plain_ruleset=grid.ruleset, deadline=deadline)
    if not needs_rules(fitting.board):
        return None
    if clue_count is not None:
        fitting.add_clues(clue_count, is_allowed=needs_rules)
    return fitting.board


def _has_only_cages(spec: PuzzleSpec) -> bool:
    """Return whether the board is a plain killer, whose cages must cover it."""
    return spec.families == ("killer",)


def _share_of_rules_to_keep(spec: PuzzleSpec) -> float:
    """Return the share of each family's rules that stay though they are spare, once the goal is met."""
    if len(spec.families) == 1 and FAMILIES[spec.families[0]].is_kept_whole:
        return 1
    if spec.goal is not None and not spec.goal.is_expert:
        return _SHARE_OF_RULES_KEPT_BELOW_EXPERT
    return 0


def _with_fewest_clues(grid: Board, spec: PuzzleSpec, random: Random, deadline: Deadline) -> Fitting | None:
    """Draw rules and choose clues, and again if those are many. Return None if a family finds no room."""
    # A goal decides the number of clues more than the drawing does, and a large board takes too long.
    is_worth_redrawing = spec.goal is None and grid.size <= _LARGEST_SIZE_TO_REDRAW
    fittings = []
    for _ in range(_MAX_DRAWINGS if is_worth_redrawing else 1):
        # Some grids suit a family badly, and an image of one has other digits side by side.
        grid = random_image(grid, random)
        if _has_only_cages(spec):
            rules_by_family = [cages_for(grid, spec.symmetry, random, deadline)]
        else:
            rules_by_family = draw_rules(grid, spec.families, random)
        if not all(rules_by_family):
            continue
        fitting = Fitting(grid, rules_by_family, spec.orbits, spec.goal, random, deadline)
        fitting.choose_clues()
        fitting.remove_spare_clues()
        fittings.append(fitting)
        if fitting.board.clue_count <= _FEW_CLUES * grid.geometry.area:
            break
    return min(fittings, key=lambda fitting: fitting.board.clue_count, default=None)


def needs_its_rules(board: Board, plain_ruleset: RuleSet, deadline: Deadline) -> bool:
    """Return whether the board's clues have several completions under the plain rules alone.

    If a short search can't decide that, no person could do without the board's rules either.
    """
    plain_board = board_of(plain_ruleset, board.cells)
    found = search(Query(plain_board, 2), deadline)
    return found.number > 1 or not found.finished
