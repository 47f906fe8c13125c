"""`rate`: how hard a puzzle is for a person, and the steps that solve it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from cpmodel.completion.finding import only_completion
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import LimitError
from cpmodel.game.ruleset import Rules
from cpmodel.propagation.singles import fill_singles
from cpmodel.tasks.arguments import as_board
from cpmodel.techniques.catalogue import GRADES, TECHNIQUES, Technique, easiest_steps, grade_of
from cpmodel.techniques.position import Deduction, Position, listed

UNRATED = {
    "several": "several completions, so no rating",
    "none": "no completion, so no rating",
    "unknown": "the time limit ran out",
}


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
        """The step as it stands in a JSON record."""
        return {**self._asdict(), "place": list(self.place), "remove": list(self.remove)}

    def __str__(self) -> str:
        return f"{self.reason} ({self.technique}, {self.rating})"


@dataclass(frozen=True)
class Rating:
    """How hard a puzzle is for a person.

    Attributes:
        board: The board.
        status: Its completions: "unique", "several" or "none". It is "unknown" if time ran out.
        rating: That of the hardest step, or None unless the status is "unique".
        grade: "easy", "medium", "hard" or "expert", or None likewise.
        techniques: How many steps each technique took, from the easiest up.
        steps: The whole solution. The first step is a hint.
    """

    board: Board
    status: str
    rating: float | None = None
    grade: str | None = None
    techniques: dict[str, int] = field(default_factory=dict, hash=False)
    steps: tuple[Step, ...] = field(default=(), repr=False)

    def to_dict(self, *, steps: bool = False) -> dict[str, object]:
        """The record of `rate --format json`, without its `index`.

        Args:
            steps: Whether it has the steps too.
        """
        record = {**self.board.to_dict(), "status": self.status, "rating": self.rating, "grade": self.grade}
        record["techniques"] = self.techniques
        if steps:
            record["steps"] = [step.to_dict() for step in self.steps]
        return record

    def summary(self) -> str:
        """The grade and the rating, or why there is none."""
        return UNRATED.get(self.status, f"{self.grade}, rating {self.rating}")

    def _repr_html_(self) -> str:
        from cpmodel.writing import notebook

        return notebook.page(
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
    solution = only_completion(board, deadline)
    if isinstance(solution, str):
        return Rating(board, solution)
    try:
        position = Position(board, solution, deadline)
        taken = list(easiest_steps(position))
    except LimitError:
        return Rating(board, "unknown")
    rating = max((own.rating_of(found) for own, found in taken), default=0.0)
    used = Counter(technique.name for technique, _ in taken)
    layout = board.ruleset.layout
    techniques = {own.name_on(layout): used[own.name] for own in TECHNIQUES if own.name in used}
    steps = tuple(step_of(position, *step) for step in taken) if with_steps else ()
    return Rating(board, "unique", rating, grade_of(rating), techniques, steps)


def grade_number(board: Board, solution: Board, deadline: Deadline, least: int = 0) -> int:
    """The place of a unique board's grade in GRADES. Below `least`, any lower number may stand for it."""
    candidates = fill_singles(board)
    if candidates and 0 in (settled := candidates.settled()).cells:
        board = settled  # a harder step must follow, so those singles don't count
    elif least >= list(GRADES).index("hard"):
        return 0
    position = Position(board, solution, deadline)
    below_expert = [own for own in TECHNIQUES if own.rating <= GRADES["hard"]]  # any chain is "expert"
    rating = max((technique.rating for technique, _ in easiest_steps(position, below_expert)), default=0.0)
    return list(GRADES).index("expert" if position.empty else grade_of(rating))


def step_of(position: Position, technique: Technique, found: Deduction) -> Step:
    name = position.name
    digits_lost = defaultdict[str, list[int]](list)  # by the words for the cells that lose them
    for digit, own in groupby(found.remove, itemgetter(1)):
        digits_lost[listed(name(cell) for cell, _ in own)].append(digit)
    conclusions = [f"{name(cell)} is {digit}" for cell, digit in found.place]
    conclusions += (f"{cells} can't be {listed(digits, 'or')}" for cells, digits in digits_lost.items())
    return Step(
        technique.name_on(position.ruleset.layout),
        technique.rating_of(found),
        tuple(f"{name(cell)}={digit}" for cell, digit in found.place),
        tuple(f"{name(cell)}={digit}" for cell, digit in found.remove),
        f"{found.reason}, so {'; '.join(conclusions)}.",
    )
