"""Hints for a Target puzzle, whose aim is any grid with the best score.

Logic comes first, since what holds in every completion holds in a best one. Where it places no digit, a cell
is solved once for each of its candidates, and the scores are compared.
"""

from dataclasses import replace

from cpmodel.completion.finding import Uniqueness, find_only_completion
from cpmodel.game.board import Board, board_of, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.errors import LimitError
from cpmodel.game.objective import Objective
from cpmodel.game.values import Number
from cpmodel.tasks.hint.answer import Hint, entry_name
from cpmodel.tasks.hint.steps import hint_with_steps, hint_with_wrong_entries, moves_to_next_digit
from cpmodel.tasks.rate import Step
from cpmodel.tasks.solve.best import solve_within
from cpmodel.techniques.catalogue import GRADES, TECHNIQUES, techniques_up_to
from cpmodel.techniques.position import Position, listed
from cpmodel.writing.pretty import board_picture

# These hold however many completions there are. Some of the harder techniques take it that there is only one.
_TECHNIQUES_FOR_ANY_BOARD = techniques_up_to(GRADES["hard"])
_COMPARING_SCORES = "comparing scores"
_RATING_OF_COMPARING = GRADES["expert"]  # It takes a search, as trial and error does.
# Each candidate takes a solve, so only this many cells are tried in the hope of one with a single best digit.
_CELLS_TO_COMPARE = 4

# For each digit, this has the points that it loses, or None if it has no completion.
Losses = dict[int, Number | None]


def hint_toward_best(board: Board, filled: Board, objective: Objective, deadline: Deadline) -> Hint:
    """Give the hint for `filled`, which is the board with its entries. Raise LimitError if time runs out."""
    best_grid = _best_grid(board, objective, deadline)
    if best_grid is None:
        return Hint(board, Uniqueness.NONE.value)
    reachable_grid = _best_grid_with_entries(board, filled, best_grid, objective, deadline)

    if reachable_grid is None or objective.total(reachable_grid) != objective.total(best_grid):
        closest_grid = _closest_best_grid(board, filled, best_grid, objective, deadline)
        found = hint_with_wrong_entries(board, filled, closest_grid)
    elif filled.cells == reachable_grid.cells:
        found = Hint(board, "solved")
    else:
        found = _next_step(board, filled, reachable_grid, objective, deadline)
    reachable = None if reachable_grid is None else objective.score(reachable_grid)
    return replace(found, score=objective.score(best_grid), reachable=reachable)


def _best_grid(board: Board, objective: Objective, deadline: Deadline) -> Board | None:
    """Return a completion that is proved best, or None if there is proved to be none."""
    result = solve_within(board, objective, deadline)
    if not result.finished:
        raise LimitError("the time limit ran out")
    return result.grid


def _best_grid_with_entries(
    board: Board, filled: Board, best_grid: Board, objective: Objective, deadline: Deadline
) -> Board | None:
    """Return the best of the board's completions that keep all the entries, or None if none does."""
    if best_grid.completes(filled):
        return best_grid
    overwrites_a_clue = any(
        clue not in (0, digit) for clue, digit in zip(board.cells, filled.cells, strict=True)
    )
    return None if overwrites_a_clue else _best_grid(filled, objective, deadline)


def _closest_best_grid(
    board: Board, filled: Board, best_grid: Board, objective: Objective, deadline: Deadline
) -> Board:
    """Return the best grid that keeps the most entries, so that the fewest have to be erased."""
    from cpmodel.engine.exact_score import closest_grid_with_total  # This loads CP-SAT.

    entries = {cell: digit for cell, digit in enumerate(filled.cells) if digit and not board.cells[cell]}
    closest_grid = closest_grid_with_total(board, objective, objective.total(best_grid), entries, deadline)
    if closest_grid is None:  # The best grid has that total, so only time can have been lacking.
        raise LimitError("the time limit ran out")
    return closest_grid


def _next_step(
    board: Board, filled: Board, best_grid: Board, objective: Objective, deadline: Deadline
) -> Hint:
    """Return the steps to the next digit of `best_grid`, which keeps all the entries."""
    allowed = objective.without_forbidden(filled)
    allowed_grid = board_of(allowed.ruleset, best_grid.cells)
    is_unique = find_only_completion(allowed, deadline).uniqueness is Uniqueness.UNIQUE
    techniques = TECHNIQUES if is_unique else _TECHNIQUES_FOR_ANY_BOARD
    moves = moves_to_next_digit(allowed, allowed_grid, deadline, techniques)
    if moves:
        return hint_with_steps(board, allowed, allowed_grid, moves, deadline)

    position = Position(allowed, allowed_grid, deadline)
    cell, losses = _cell_to_compare(position, filled, best_grid, objective)
    name = position.cell_name(cell)
    digit = best_grid.cells[cell]
    step = Step(
        technique=_COMPARING_SCORES,
        rating=_RATING_OF_COMPARING,
        place=(entry_name(board, cell, digit),),
        remove=(),
        reason=_losses_in_words(name, digit, losses),
    )
    picture = board_picture(board, filled, marked={cell: digit}, labelled=True)
    nudge = f"think about what each digit would score in {name}"
    return Hint(board, "step", steps=(step,), picture=picture, nudge=nudge)


def _cell_to_compare(
    position: Position, filled: Board, best_grid: Board, objective: Objective
) -> tuple[int, Losses]:
    """Return a blank with few candidates, and their losses. Prefer one that has a single best digit."""
    spreads = objective.reduction.spreads
    blanks = [cell for cell, digit in enumerate(filled.cells) if not digit]
    blanks.sort(key=lambda cell: (position.candidates[cell].bit_count(), -spreads[cell]))
    cells_with_ties = []
    for cell in blanks[:_CELLS_TO_COMPARE]:
        losses = _losses_of_other_digits(position, filled, best_grid, objective, cell)
        if 0 not in losses.values():
            return cell, losses
        cells_with_ties.append((cell, losses))
    return cells_with_ties[0]


def _losses_of_other_digits(
    position: Position, filled: Board, best_grid: Board, objective: Objective, cell: int
) -> Losses:
    """Return the loss of each candidate of a cell, but for its digit in the best grid."""
    best_gain = objective.gain(best_grid)
    losses: Losses = {}
    for digit in digits_in(position.candidates[cell]):
        if digit != best_grid.cells[cell]:
            grid = _best_grid(with_clue(filled, cell, digit), objective, position.deadline)
            losses[digit] = None if grid is None else objective.score_of(best_gain - objective.gain(grid))
    return losses


def _losses_in_words(cell_name: str, best_digit: int, losses: Losses) -> str:
    """Return a sentence such as "In r1c1, 3 or 4 would lose 2 points, so r1c1 is 5."."""
    digits_by_loss: dict[Number | None, list[int]] = {}
    for digit, loss in losses.items():
        digits_by_loss.setdefault(loss, []).append(digit)
    clauses = [
        f"{listed(digits, 'or')} would {_loss_in_words(loss)}" for loss, digits in digits_by_loss.items()
    ]
    verb = "may be" if 0 in digits_by_loss else "is"
    return f"In {cell_name}, {listed(clauses)}, so {cell_name} {verb} {best_digit}."


def _loss_in_words(loss: Number | None) -> str:
    if loss is None:
        return "leave no completion"
    if loss == 0:
        return "do just as well"
    return "lose 1 point" if loss == 1 else f"lose {loss} points"
