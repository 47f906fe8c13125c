"""`hint`: the next step for someone who is stuck, or the entries that are wrong."""

from dataclasses import dataclass, field

from cpmodel.completion.finding import Uniqueness, find_only_completion
from cpmodel.game.answer import record_of
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.errors import LimitError
from cpmodel.game.ruleset import Rules
from cpmodel.reading.entries import Entries, entered_digits
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.rate import Step, step_of, why_there_is_no
from cpmodel.techniques.catalogue import GRADES, Technique, easiest_steps
from cpmodel.techniques.position import Deduction, Position
from cpmodel.writing.pretty import board_picture, pencil_picture

Move = tuple[Technique, Deduction]  # A step of the solution, before it is put into words.


@dataclass(frozen=True)
class Hint:
    """What to do next. It shows itself in Jupyter.

    Attributes:
        board: The board, without the entries.
        status: "wrong", "step" or "solved"; or, as for a rating, "several", "none" or "unknown".
        wrong: The entries that differ from the solution, such as "r1c1=5".
        steps: The steps that lead to the next digit that is placed.
        picture: Text that shows the board, with the digits that this is about in parentheses.
    """

    board: Board
    status: str
    wrong: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    picture: str = field(default="", repr=False)

    KEYS = ("status", "wrong", "steps")

    @property
    def finished(self) -> bool:
        """Whether there was time to find the hint, or to show that there is none."""
        return self.status != Uniqueness.UNKNOWN

    def to_dict(self) -> dict[str, object]:
        """Return the record of `hint --format json`, without its `index`."""
        return record_of(self, self.KEYS)

    def summary(self) -> str:
        """Return the hint in words, with a line for each step."""
        if self.wrong:
            subject = "these entries are" if len(self.wrong) > 1 else "this entry is"
            return f"{subject} wrong: {' '.join(self.wrong)}"
        if self.steps:
            lines = (f"{number:>4}. {step}" for number, step in enumerate(self.steps, 1))
            return "\n".join([f"next, {self.steps[-1].place[0]}", *lines])
        return "solved" if self.status == "solved" else why_there_is_no("hint", self.status)

    def _repr_html_(self) -> str:
        from cpmodel.writing import notebook

        heading, *lines = self.summary().splitlines()
        return notebook.section(heading, notebook.preformatted([*lines, *self.picture.splitlines()]))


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
    board = as_board(board, rules)
    deadline = Deadline(time_limit)
    entered = {} if entries is None else entered_digits(entries, board)
    uniqueness, solution = find_only_completion(board, deadline)
    if solution is None:
        return Hint(board, uniqueness.value)

    filled = board_of(board.ruleset, bytes(entered.get(cell, clue) for cell, clue in enumerate(board.cells)))
    wrong = {cell: digit for cell, digit in sorted(entered.items()) if digit != solution.cells[cell]}
    if wrong:
        names = tuple(f"{board.geometry.cell_name(cell)}={digit}" for cell, digit in wrong.items())
        return Hint(board, "wrong", names, picture=board_picture(board, filled, marked=wrong))
    if 0 not in filled.cells:
        return Hint(board, "solved")
    try:
        return _hint_with_steps(board, filled, solution, deadline)
    except LimitError:
        return Hint(board, Uniqueness.UNKNOWN.value)


def _hint_with_steps(board: Board, filled: Board, solution: Board, deadline: Deadline) -> Hint:
    """Return the steps from `filled`, which is the board with its right entries, to the next digit."""
    moves = _moves_to_next_digit(filled, solution, deadline)
    position = Position(filled, solution, deadline)
    steps = tuple(step_of(position, *move) for move in moves)
    removed = {choice for _, deduction in moves for choice in deduction.remove}
    if removed:
        pencil_marks = [
            {digit: (cell, digit) in removed for digit in digits_in(mask)}
            for cell, mask in enumerate(position.masks())
        ]
        picture = "The pencil marks in parentheses can go.\n" + pencil_picture(filled, pencil_marks)
    else:
        _, placement = moves[-1]
        picture = board_picture(board, filled, marked=dict(placement.place))
    return Hint(board, "step", steps=steps, picture=picture)


def _moves_to_next_digit(filled: Board, solution: Board, deadline: Deadline) -> list[Move]:
    """Take the easiest steps until one places a digit, and then drop those that it doesn't rest on."""
    moves: list[Move] = []
    for technique, deduction in easiest_steps(Position(filled, solution, deadline)):
        moves.append((technique, deduction))
        if deduction.place:
            break
    if any(technique.rating > GRADES["hard"] for technique, _ in moves):
        return moves  # Chains are too slow to find again and again.
    for skipped in reversed(range(len(moves) - 1)):
        shorter = _replay_without(Position(filled, solution, deadline), moves, skipped)
        if shorter is not None:
            moves = shorter
    return moves


def _replay_without(position: Position, moves: list[Move], skipped: int) -> list[Move] | None:
    """Play the moves again without the one at the index `skipped`. Return None if a later move needs it."""
    replayed = moves[:skipped]
    for _, deduction in replayed:
        position.apply(deduction)
    for technique, original in moves[skipped + 1 :]:
        # The same pattern may remove more candidates than it did, so it is known by its reason.
        matches = (
            deduction
            for deduction in technique.find(position)
            if deduction.reason == original.reason and deduction.place == original.place
        )
        found_again = next(matches, None)
        if found_again is None:
            return None
        replayed.append((technique, found_again))
        position.apply(found_again)
    return replayed
