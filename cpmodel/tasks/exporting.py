"""`export`: a board's model for another solver."""

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective
from cpmodel.game.ruleset import Rules
from cpmodel.propagation.candidates import Candidates
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.arguments import as_board
from cpmodel.writing.minizinc import minizinc

MODEL_FORMATS = ("mps", "lp", "minizinc")


def export(
    board: Board | str, format: str, *, weights: Weights = "target", minimize: bool = False, rules: Rules = ()
) -> str:
    """Write a board's model for another solver. Its optimum is the board's best score.

    Args:
        board: The board, or its text.
        format: "mps" or "lp", with a 0-1 variable for each cell and digit; or "minizinc".
        weights: "target", "flat", the path of a file, or numbers in rows or flat.
        minimize: Whether the lowest score is the best.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The file's text.

    Raises:
        InputError: If an argument is not valid.
    """
    if format not in MODEL_FORMATS:
        raise InputError(f"the format is one of {', '.join(MODEL_FORMATS)}, not {format!r}")
    board = as_board(board, rules)
    return model_text(board, scoring_of(weights, minimize).on(board.ruleset), format)


def model_text(board: Board, objective: Objective, form: str) -> str:
    if form == "minizinc":
        return minizinc(board, objective)
    from cpmodel.engine.inequalities import all_constraints
    from cpmodel.engine.relaxation import Relaxation  # which loads OR-Tools

    primitives = board.ruleset.primitives
    relaxation = Relaxation(
        board.geometry, objective.weights, all_constraints(primitives), primitives.diagrams
    )
    return relaxation.integer_program(Candidates.of_clues(board), form, objective.minimize)
