"""`Goal`: how hard a puzzle should be, and which technique it should need."""

import re
from enum import Enum, auto
from typing import NamedTuple

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError
from cpmodel.techniques.catalogue import (
    GRADES,
    TECHNIQUES,
    Technique,
    easiest_steps,
    grade_of,
    techniques_up_to,
)
from cpmodel.techniques.position import Position

_SPACE_OR_SIGN = re.compile(r"[\W_]")


class Fit(Enum):
    """How a board compares with a goal."""

    TOO_HARD = auto()  # This includes a board with several completions.
    TOO_EASY = auto()  # This includes a board that gets by without the goal's technique.
    RIGHT = auto()


class Goal(NamedTuple):
    """What `rate` should say of a puzzle.

    Attributes:
        grade: Its grade.
        technique: The name of a technique that it should use, or None.
        highest_rating: The rating of the hardest technique that it may use.
    """

    grade: str
    technique: str | None
    highest_rating: float

    @property
    def is_expert(self) -> bool:
        """Whether it allows techniques that are sound only on a board that is known to be unique."""
        return self.grade == "expert"

    @property
    def needs_rules(self) -> bool:
        """Whether its technique is one of those about rules, which a classic puzzle has no use for."""
        return self.technique is not None and _technique_named(self.technique).needs_rules

    def advance(self, position: Position) -> set[Technique]:
        """Solve as far as the goal's techniques go, and return those that were used.

        Under an expert goal, the board must be known to be unique.
        """
        steps = easiest_steps(position, techniques_up_to(self.highest_rating), assume_unique=self.is_expert)
        return {technique for technique, _ in steps}

    def fit_of(self, board: Board, grid: Board, deadline: Deadline) -> Fit:
        """Solve the board as `rate` would, and compare. Under an expert goal it must be known to be unique.

        Raises:
            LimitError: If time runs out.
        """
        position = Position(board, grid, deadline)
        if self.is_expert and self.technique is None:
            # It doesn't matter which of the slow techniques would finish the board.
            for _ in easiest_steps(position, techniques_up_to(GRADES["hard"])):
                pass
            return Fit.RIGHT if position.empty_cells else Fit.TOO_EASY

        used = self.advance(position)
        if position.empty_cells:
            return Fit.TOO_HARD
        return Fit.RIGHT if self.is_met_by(used) else Fit.TOO_EASY

    def is_met_by(self, used: set[Technique]) -> bool:
        """Return whether a solution that uses just these techniques meets the goal."""
        has_grade = grade_of(max((technique.rating for technique in used), default=0)) == self.grade
        return has_grade and self.technique in (None, *(technique.name for technique in used))


def checked_goal(difficulty: str | None, technique_name: str | None) -> Goal | None:
    """Return the goal for a valid grade and a user's name of a technique, or None if there is neither.

    The technique is the hardest that a puzzle may use, unless the grade is above its own.

    Raises:
        InputError: If no technique has that name, or it is too hard for the grade.
    """
    if technique_name is None:
        return None if difficulty is None else Goal(difficulty, None, GRADES[difficulty])
    technique = _technique_named(technique_name)
    own_grade = grade_of(technique.rating)
    if difficulty in (None, own_grade):
        return Goal(own_grade, technique.name, technique.rating)
    if GRADES[difficulty] < technique.rating:
        raise InputError(
            f"a puzzle that needs {technique.name!r} is {own_grade} at least, so it can't be {difficulty}"
        )
    return Goal(difficulty, technique.name, GRADES[difficulty])


def _technique_named(name: object) -> Technique:
    """Return the technique that `rate` calls so, whatever the letter case, the spaces and the hyphens."""
    technique_with_key = {_key_of(technique.name): technique for technique in TECHNIQUES}
    if isinstance(name, str) and _key_of(name) in technique_with_key:
        return technique_with_key[_key_of(name)]
    names = ", ".join(technique.name for technique in technique_with_key.values())
    raise InputError(f"the technique is one of {names}, not {name!r}")


def _key_of(name: str) -> str:
    """Return what all spellings of a name share. On a jigsaw, `rate` says "region" for "box"."""
    return _SPACE_OR_SIGN.sub("", name.lower()).replace("region", "box")
