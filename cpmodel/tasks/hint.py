"""`hint`: the next step for someone who is stuck, or the entries that are wrong."""

from dataclasses import dataclass, field
from functools import partial

from cpmodel.completion.finding import only_completion
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.errors import LimitError
from cpmodel.game.ruleset import Rules
from cpmodel.reading.entries import Entries, entered_digits
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.rate import UNRATED, Step, step_of
from cpmodel.techniques.catalogue import GRADES, Technique, easiest_steps
from cpmodel.techniques.position import Deduction, Position
from cpmodel.writing.pretty import board_picture, pencil_picture

Taken = tuple[Technique, Deduction]


@dataclass(frozen=True)
class Hint:
    """What to do next. It shows itself in Jupyter.

    Attributes:
        board: The board, without the entries.
        status: "wrong", "step" or "solved"; or, as for a rating, "several", "none" or "unknown".
        wrong: The entries that differ from the solution, such as "r1c1=5".
        steps: Those that lead to the next digit that is placed.
        picture: Text that shows the board, with the digits that this is about in parentheses.
    """

    board: Board
    status: str
    wrong: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    picture: str = field(default="", repr=False)

    def to_dict(self) -> dict[str, object]:
        """The record of `hint --format json`, without its `index`."""
        steps = [step.to_dict() for step in self.steps]
        return {**self.board.to_dict(), "status": self.status, "wrong": list(self.wrong), "steps": steps}

    def summary(self) -> str:
        """The hint in words, with a line for each step."""
        if self.wrong:
            subject = "these entries are" if len(self.wrong) > 1 else "this entry is"
            return f"{subject} wrong: {' '.join(self.wrong)}"
        if self.steps:
            lines = (f"{number:>4}. {step}" for number, step in enumerate(self.steps, 1))
            return "\n".join([f"next, {self.steps[-1].place[0]}", *lines])
        return UNRATED.get(self.status, self.status).replace("rating", "hint")

    def _repr_html_(self) -> str:
        from cpmodel.writing import notebook

        heading, *lines = self.summary().splitlines()
        return notebook.page(heading, notebook.lines([*lines, *self.picture.splitlines()]))


def hint(
    board: Board | str, *, entries: Entries | None = None, time_limit: float | None = None, rules: Rules = ()
) -> Hint:
    """Find the wrong entries or, if there are none, the steps to the next digit.

    Args:
        board: The puzzle, or its text.
        entries: The digits filled in so far, with or without the clues: a board, its text, or text such as
            "r1c1=5 r2c3=7". By default there are none.
        time_limit: Seconds. By default there is no limit.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The hint. A board with several completions or none gets only a status.

    Raises:
        InputError: If an argument is not valid.
    """
    board, deadline = as_board(board, rules), Deadline(time_limit)
    entered = {} if entries is None else entered_digits(entries, board)
    solution = only_completion(board, deadline)
    if isinstance(solution, str):
        return Hint(board, solution)
    cells = bytes(entered.get(cell, clue) for cell, clue in enumerate(board.cells))
    filled = board_of(board.ruleset, cells)
    if wrong := {cell: digit for cell, digit in sorted(entered.items()) if digit != solution.cells[cell]}:
        names = tuple(f"{board.geometry.cell_name(cell)}={digit}" for cell, digit in wrong.items())
        return Hint(board, "wrong", names, picture=board_picture(board, filled, marked=wrong))
    if 0 not in cells:
        return Hint(board, "solved")
    try:
        return _next_steps(board, filled, solution, deadline)
    except LimitError:
        return Hint(board, "unknown")


def _next_steps(board: Board, filled: Board, solution: Board, deadline: Deadline) -> Hint:
    start = partial(Position, filled, solution, deadline)
    taken: list[Taken] = []
    for technique, found in easiest_steps(start()):
        taken.append((technique, found))
        if found.place:
            break
    if all(technique.rating <= GRADES["hard"] for technique, _ in taken):  # chains are slow to find again
        for at in reversed(range(len(taken) - 1)):
            taken = _taken_again(start(), taken[:at], taken[at + 1 :]) or taken
    position = start()
    steps = [step_of(position, *step) for step in taken]
    if removed := {choice for _, deduction in taken for choice in deduction.remove}:
        shown = [
            {digit: (cell, digit) in removed for digit in digits_in(mask)}
            for cell, mask in enumerate(position.masks())
        ]
        picture = "The pencil marks in parentheses can go.\n" + pencil_picture(filled, shown)
    else:
        picture = board_picture(board, filled, marked=dict(found.place))
    return Hint(board, "step", steps=tuple(steps), picture=picture)


def _taken_again(position: Position, before: list[Taken], after: list[Taken]) -> list[Taken] | None:
    """Without the step between these, unless one after it rests on it. Most steps lead elsewhere."""
    taken = before.copy()
    for _, found in before:
        position.apply(found)
    for technique, old in after:
        same = (own for own in technique.find(position) if (own.reason, own.place) == (old.reason, old.place))
        if (again := next(same, None)) is None:
            return None
        taken.append((technique, again))
        position.apply(again)
    return taken
