"""`export`: a board's model for another solver, or the board itself for setters and their tools."""

import logging
from typing import NamedTuple

from cpmodel.completion.finding import Uniqueness, find_only_completion
from cpmodel.engine.integer_program import integer_program_of
from cpmodel.game.answer import record_of
from cpmodel.game.board import Board, with_credits
from cpmodel.game.deadline import Deadline, check_time_limit
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective
from cpmodel.game.ruleset import Rules
from cpmodel.interop.fpuzzles.write import LINK_PREFIXES, write_link
from cpmodel.interop.iss.write import write_iss
from cpmodel.interop.lp import write_lp
from cpmodel.interop.minizinc import write_minizinc
from cpmodel.interop.mps import mps_notes, write_mps
from cpmodel.propagation.candidates import Candidates
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.arguments import as_board
from cpmodel.writing.draft import draft_text

MODEL_FORMATS = ("mps", "lp", "minizinc")
FORMATS = (*LINK_PREFIXES, "iss", "draft", *MODEL_FORMATS)
_FORMATS_WITH_CREDITS = (*LINK_PREFIXES, "draft")

_NO_SOLUTION_NOTES = {
    Uniqueness.SEVERAL: "it has several completions, so the link holds no solution",
    Uniqueness.NONE: "it has no completion, so the link holds no solution",
    Uniqueness.UNKNOWN: "the time limit ran out, so the link holds no solution",
}


class Exported(NamedTuple):
    """A board in another format.

    Attributes:
        board: The board.
        text: The link, the string or the file's text.
        notes: What the user should know about it, such as that it holds no solution.
        finished: Whether there was time to look for its solution.
    """

    board: Board
    text: str
    notes: tuple[str, ...] = ()
    finished: bool = True

    def to_dict(self) -> dict[str, object]:
        """Return the board's fields, and the text."""
        return record_of(self, ["text"])

    def summary(self) -> str:
        """Return the text, which is all that the command prints."""
        return self.text


def export(
    board: Board | str,
    format: str,
    *,
    title: str | None = None,
    author: str | None = None,
    weights: Weights | None = None,
    objective: str | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    rules: Rules = (),
) -> str:
    """Write a board as a link or a draft, or its model for another solver.

    Args:
        board: The board, or its text.
        format: "sudokupad" or "fpuzzles", for a link; "iss", for Interactive Sudoku Solver's string;
            "draft", for a text file with the title, the board and its rules; or "mps", "lp" or "minizinc",
            for a model whose optimum is the best score.
        title: For a link or a draft, in place of the board's own.
        author: Likewise.
        weights: For a model: "target" (the default), "flat", the path of a file, or numbers.
        objective: For a model, the score as an expression, in which `score` is that under the weights.
        minimize: For a model, whether the lowest score is the best.
        time_limit: Seconds to find a link's solution. By default there is no limit.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The link, the string or the file's text. What the format can't hold, or what its reader needs
        to be told, is noted to the logger `cpmodel`.

    Raises:
        InputError: If an argument is not valid, or the format has no form for a rule or for the size.
    """
    check_time_limit(time_limit)
    check_format(format, weights, objective, minimize)
    credits = checked_credits(format, title, author)
    board = as_board(board, rules)
    if format in MODEL_FORMATS:
        scoring = scoring_of("target" if weights is None else weights, minimize, objective)
        exported = export_model(board, scoring.on(board.ruleset), format)
    else:
        exported = export_for_setters(format, credits, time_limit, board)
    for note in exported.notes:
        logging.getLogger("cpmodel").warning("%s", note)
    return exported.text


def check_format(form: str, weights: object, objective: object, minimize: bool) -> None:
    """Raise `InputError` if `form` is no format, or has no place for `weights`, `objective` or `minimize`."""
    if form not in FORMATS:
        raise InputError(f"the format is one of {', '.join(FORMATS)}, not {form!r}")
    if form not in MODEL_FORMATS and (weights is not None or objective is not None or minimize):
        raise InputError(
            f"the {form} format has no score, so give no `weights=`, `objective=` or `minimize=`"
        )


def checked_credits(form: str, title: object, author: object) -> dict[str, str]:
    """Return the `title` and the `author` under those keys, but for any that is None.

    Raises:
        InputError: If one is not text, or the format `form` has no place for it.
    """
    credits = {}
    for key, value in [("title", title), ("author", author)]:
        if value is None:
            continue
        if not isinstance(value, str):
            raise InputError(f"the {key} is text, not {type(value).__name__}")
        if form not in _FORMATS_WITH_CREDITS:
            raise InputError(f"the {form} format has no place for `{key}=`")
        credits[key] = str(value)
    return credits


def export_for_setters(
    form: str, credits: dict[str, str], time_limit: float | None, board: Board
) -> Exported:
    """Write a `board` for a setter, in the `form` "sudokupad", "fpuzzles", "iss" or "draft".

    A link or a draft holds the `credits`. A link also holds the solution, if it is proved unique within the
    `time_limit`.
    """
    if form == "draft":
        return Exported(board, draft_text(with_credits(board, credits)) + "\n")
    if form == "iss":
        return Exported(board, write_iss(board))
    uniqueness, solution = find_only_completion(board, Deadline(time_limit))
    notes = [] if solution else [_NO_SOLUTION_NOTES[uniqueness]]
    link = write_link(with_credits(board, credits), form, solution)
    if link.unenforced_rules:
        names = ", ".join(dict.fromkeys(rule.name for rule in link.unenforced_rules))
        notes.append(f"these rules are drawn and put in words, but only people will enforce them: {names}")
    return Exported(board, link.url, (*notes, *link.notes), finished=uniqueness is not Uniqueness.UNKNOWN)


def export_model(board: Board, objective: Objective, form: str) -> Exported:
    """Write the model of a `board` and its `objective`, in the `form` "mps", "lp" or "minizinc"."""
    if form == "minizinc":
        return Exported(board, write_minizinc(board, objective))
    table, denominator, _ = objective.values
    candidates = Candidates.of_clues(objective.without_forbidden(board))
    program = integer_program_of(candidates, table, denominator, objective.minimize)
    if form == "lp":
        return Exported(board, write_lp(program))
    return Exported(board, write_mps(program), mps_notes(program))
