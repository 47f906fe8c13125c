"""`Hint`, and how it is put into words."""

from dataclasses import dataclass, field

from cpmodel.completion.finding import Uniqueness
from cpmodel.game.answer import record_of
from cpmodel.game.board import Board
from cpmodel.game.objective import Objective
from cpmodel.game.values import Number
from cpmodel.tasks.rate import Step, why_there_is_no
from cpmodel.writing.pretty import board_picture


@dataclass(frozen=True)
class Hint:
    """What to do next. It shows itself in Jupyter.

    Attributes:
        board: The board, without the entries.
        status: "wrong", "step" or "solved"; or, as for a rating, "several", "none" or "unknown".
        wrong: The entries that differ from the solution, such as "r1c1=5". With `best=True` they are the
            fewest that must be erased before a best grid can be reached.
        steps: The steps that lead to the next digit that is placed.
        picture: Text that shows the board, with the digits that this is about in parentheses.
        nudge: Where to look for the first of the steps, with no digit given away. Without steps it is None.
        score: With `best=True`, the board's best score. It is None if there is none, or time ran out.
        reachable: With `best=True`, the best score that the entries still allow, or likewise None.
        objective: With `best=True`, what the scores are taken under. Otherwise it is None.
        filled: The board with the entries written in.
    """

    board: Board
    status: str
    wrong: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    picture: str = field(default="", repr=False)
    nudge: str | None = None
    score: Number | None = None
    reachable: Number | None = None
    objective: Objective | None = field(default=None, repr=False)
    filled: Board | None = field(default=None, repr=False)

    KEYS = ("status", "wrong", "steps", "nudge")
    BEST_KEYS = ("score", "reachable")

    @property
    def finished(self) -> bool:
        """Whether there was time to find the hint, or to show that there is none."""
        return self.status != Uniqueness.UNKNOWN

    def to_dict(self) -> dict[str, object]:
        """Return the record of `hint --format json`, without its `index`."""
        return record_of(self, self.KEYS if self.objective is None else self.KEYS + self.BEST_KEYS)

    def summary(self) -> str:
        """Return the hint in words. If it has steps, the nudge comes first, and then a line for each."""
        if self.wrong:
            return self._wrong_entries_in_words()
        if self.steps:
            aim = "" if self.score is None else f"{self.score} is still within reach; "
            lines = (f"{number:>4}. {step}" for number, step in enumerate(self.steps, 1))
            return "\n".join([f"{aim}{self.nudge}", *lines])
        if self.status == "solved":
            return "solved" if self.score is None else f"solved, with the best score, {self.score}"
        return why_there_is_no("hint", self.status)

    def _wrong_entries_in_words(self) -> str:
        names = " ".join(self.wrong)
        if self.score is None:
            subject = "these entries are" if len(self.wrong) > 1 else "this entry is"
            return f"{subject} wrong: {names}"
        allowed = "no completion" if self.reachable is None else f"nothing better than {self.reachable}"
        return f"the entries allow {allowed}; to reach {self.score}, erase {names}"

    def _repr_html_(self) -> str:
        from cpmodel.writing import notebook

        heading, *lines = self.summary().splitlines()
        return notebook.section(heading, notebook.preformatted([*lines, *self.picture.splitlines()]))


def entry_name(board: Board, cell: int, digit: int) -> str:
    """Return a digit in a cell as a hint names it, such as "r1c1=5"."""
    return f"{board.geometry.cell_name(cell)}={digit}"


def wrong_entries_picture(hint: Hint, colour: bool = False) -> str:
    """Draw the board of a hint with its entries. The wrong ones are in parentheses, and red if `colour`."""
    assert hint.filled is not None, "a hint with wrong entries has been given entries"
    wrong_digits = {
        cell: digit
        for cell, digit in enumerate(hint.filled.cells)
        if entry_name(hint.board, cell, digit) in hint.wrong
    }
    return board_picture(hint.board, hint.filled, marked=wrong_digits, marked_in_red=colour, labelled=True)
