"""`rate`: how hard a puzzle is for a person, and the steps that solve it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from cpmodel.completion.finding import Uniqueness, find_only_completion
from cpmodel.game.answer import record_of
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.digit_sets import mask_of
from cpmodel.game.errors import LimitError
from cpmodel.game.ruleset import Rules
from cpmodel.propagation.singles import fill_singles
from cpmodel.tasks.arguments import as_board
from cpmodel.techniques.catalogue import (
    GRADES,
    TECHNIQUES,
    Technique,
    easiest_steps,
    grade_of,
    techniques_up_to,
)
from cpmodel.techniques.position import Deduction, Position, listed
from cpmodel.techniques.scene import one_of

_UNIQUENESS_IN_WORDS = {Uniqueness.SEVERAL: "several completions", Uniqueness.NONE: "no completion"}


def why_there_is_no(product: str, status: str) -> str:
    """Say why a board that isn't known to be unique gets no `product`, such as a "rating" or a "hint"."""
    if status == Uniqueness.UNKNOWN:
        return "the time limit ran out"
    return f"{_UNIQUENESS_IN_WORDS[Uniqueness(status)]}, so no {product}"


class Step(NamedTuple):
    """One step of a solution.

    Attributes:
        technique: Its name, such as "naked pair".
        rating: How hard it is.
        place: The digits that it places, such as ("r1c1=5",).
        remove: The pencil marks that it removes, in the same form.
        reason: Why, in words.
    """

    technique: str
    rating: float
    place: tuple[str, ...]
    remove: tuple[str, ...]
    reason: str

    def to_dict(self) -> dict[str, object]:
        """Return the step as it stands in a JSON record."""
        return {**self._asdict(), "place": list(self.place), "remove": list(self.remove)}

    def __str__(self) -> str:
        return f"{self.reason} ({self.technique}, {self.rating})"


@dataclass(frozen=True)
class Rating:
    """How hard a puzzle is for a person.

    Attributes:
        board: The board.
        status: Its completions: "unique", "several" or "none". It is "unknown" if time ran out.
        rating: The rating of the hardest step, or None unless the status is "unique".
        grade: "easy", "medium", "hard" or "expert", or None unless the status is "unique".
        techniques: How many steps each technique took, from the easiest up.
        steps: The whole solution. The first step is a hint.
    """

    board: Board
    status: str
    rating: float | None = None
    grade: str | None = None
    techniques: dict[str, int] = field(default_factory=dict, hash=False)
    steps: tuple[Step, ...] = field(default=(), repr=False)

    KEYS = ("status", "rating", "grade", "techniques")
    STEP_KEYS = ("steps",)

    @property
    def finished(self) -> bool:
        """Whether there was time to rate the board, or to show that it has no rating."""
        return self.status != Uniqueness.UNKNOWN

    def to_dict(self, *, steps: bool = False) -> dict[str, object]:
        """Return the record of `rate --format json`, without its `index`.

        Args:
            steps: Whether it has the steps too.
        """
        return record_of(self, self.KEYS + self.STEP_KEYS if steps else self.KEYS)

    def summary(self) -> str:
        """Return the grade and the rating, or why there is none."""
        if self.status == Uniqueness.UNIQUE:
            return f"{self.grade}, rating {self.rating}"
        return why_there_is_no("rating", self.status)

    def _repr_html_(self) -> str:
        from cpmodel.writing import notebook

        return notebook.section(
            self.summary(), notebook.table([("technique", "steps"), *self.techniques.items()])
        )


def rate(board: Board | str, *, time_limit: float | None = None, rules: Rules = ()) -> Rating:
    """Solve a puzzle as a person does, always with the easiest technique that makes progress.

    Args:
        board: The board, or its text.
        time_limit: Seconds after which to stop. By default there is no limit.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The rating, the grade and the steps. A board with several completions or none gets only a status.

    Raises:
        InputError: If an argument is not valid.
    """
    return rate_within(as_board(board, rules), Deadline(time_limit), with_steps=True)


def rate_within(board: Board, deadline: Deadline, *, with_steps: bool = False) -> Rating:
    """Rate a board before the deadline. Putting the steps into words takes time, so it is optional."""
    uniqueness, solution = find_only_completion(board, deadline)
    if solution is None:
        return Rating(board, uniqueness.value)
    try:
        position = Position(board, solution, deadline)
        moves = list(easiest_steps(position, assume_unique=True))
    except LimitError:
        return Rating(board, Uniqueness.UNKNOWN.value)
    rating = max((technique.rating_of(deduction) for technique, deduction in moves), default=0.0)
    uses = Counter(technique.name for technique, _ in moves)
    layout = board.ruleset.layout
    techniques = {
        technique.name_on(layout): uses[technique.name] for technique in TECHNIQUES if technique.name in uses
    }
    steps = tuple(step_of(position, *move) for move in moves) if with_steps else ()
    return Rating(board, uniqueness.value, rating, grade_of(rating), techniques, steps)


def grade_number(board: Board, solution: Board, deadline: Deadline, least: int = 0) -> int:
    """Return the index in `GRADES` of a unique board's grade, faster than `rate` would.

    A caller who only cares about grades from the index `least` up may get 0 for any grade below that.
    """
    grade_names = list(GRADES)
    candidates = fill_singles(board)
    after_singles = candidates.as_board() if candidates else None
    if after_singles is not None and 0 in after_singles.cells:
        # No single is above "medium", and the step that must follow is at least that. So the grade stays.
        board = after_singles
    elif least >= grade_names.index("hard"):
        return 0  # Singles finish the board, so it is "medium" at most.
    # A board that these techniques can't finish is "expert", whichever chains it needs.
    below_expert = techniques_up_to(GRADES["hard"])
    position = Position(board, solution, deadline)
    rating = max((technique.rating for technique, _ in easiest_steps(position, below_expert)), default=0.0)
    return grade_names.index("expert" if position.empty_cells else grade_of(rating))


def step_of(position: Position, technique: Technique, deduction: Deduction) -> Step:
    """Put a deduction into words, as a `Step`."""
    name = position.cell_name
    conclusions = [f"{name(cell)} is {digit}" for cell, digit in deduction.place]
    losses = _losses_by_digit(position, deduction)
    if technique.needs_rules:
        # A rule may take other digits from each of its cells, which reads better by cell.
        losses = min(_losses_by_cell(position, deduction), losses, key=lambda clauses: len("".join(clauses)))
    conclusions += losses
    return Step(
        technique=technique.name_on(position.ruleset.layout),
        rating=technique.rating_of(deduction),
        place=tuple(f"{name(cell)}={digit}" for cell, digit in deduction.place),
        remove=tuple(f"{name(cell)}={digit}" for cell, digit in deduction.remove),
        reason=f"{deduction.sentence()}, so {'; '.join(conclusions)}.",
    )


def _losses_by_digit(position: Position, deduction: Deduction) -> list[str]:
    """Name together the digits that the same cells lose, as in "r1c1 and r1c2 can't be 4 or 7"."""
    digits_lost_by = defaultdict[str, list[int]](list)
    for digit, choices in groupby(deduction.remove, key=itemgetter(1)):
        digits_lost_by[position.names(cell for cell, _ in choices)].append(digit)
    return [f"{cells} can't be {listed(digits, 'or')}" for cells, digits in digits_lost_by.items()]


def _losses_by_cell(position: Position, deduction: Deduction) -> list[str]:
    """Name together the cells that lose the same digits, as in "r1c1 and r1c2 can't be 1 to 6"."""
    cells_that_lose = defaultdict[str, list[int]](list)
    for cell, choices in groupby(sorted(deduction.remove), key=itemgetter(0)):
        cells_that_lose[one_of(mask_of(digit for _, digit in choices))].append(cell)
    return [f"{position.names(cells)} can't be {digits}" for digits, cells in cells_that_lose.items()]
