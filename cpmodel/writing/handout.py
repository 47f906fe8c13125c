"""What a handout tells a player about a board. A handout is a booklet to print, or a page to play in."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cpmodel.game.board import Board
from cpmodel.game.layout import Layout
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result
from cpmodel.game.values import CellWeights
from cpmodel.writing.svg import WEIGHTS_CAPTION

FORBIDDEN_CAPTION = "The table of values forbids some digits in some cells."
_SHADES_CAPTION = "The darker a cell is, the more its digit matters."
_CELL_NAMES_CAPTION = "A name such as r1c2 means the digit in row 1, column 2."
_CELL_NAME = re.compile(r"\br\d+c\d+\b", re.IGNORECASE)

_MAX_WORDS_FOR_RULES = 3  # A board that needs more is just called a variant.

# A family of rules gives its own name to a variant, unless players know that by another.
_WORD_FOR_FAMILY = {
    "cage": "Killer",
    "white-dot": "Kropki",
    "black-dot": "Kropki",
    "greater": "Greater-Than",
    "less": "Greater-Than",
}
# The names of these families would tell a player nothing.
_FAMILIES_WITHOUT_A_WORD = {"different", "digits", "equal", "negative", "sum", "where"}


class Entry(NamedTuple):
    """All that a handout needs to know about one board.

    Attributes:
        board: The puzzle.
        objective: The weights and the direction of its score.
        shown_objective: The objective whose shades and weights are drawn, or None if the score doesn't
            matter. Under an expression such as `score - r1c1 ** 2`, it is what `score` stands for.
        grade: Its grade or, if it has none, the reason, such as "no completion". It may be empty.
        result: Its best grid. It is None if neither the grid nor its score is wanted.
        finished: Whether the work on it ended within the time limit.
    """

    board: Board
    objective: Objective
    shown_objective: Objective | None
    grade: str
    result: Result | None
    finished: bool

    @property
    def variant_name(self) -> str:
        """The name that players have for this kind of board, such as "Killer Sudoku"."""
        ruleset = self.board.ruleset
        families = [rule.name for rule in ruleset.rules if rule.name not in _FAMILIES_WITHOUT_A_WORD]
        words = list(dict.fromkeys(_WORD_FOR_FAMILY.get(family, family.title()) for family in families))
        if ruleset.rules and not 0 < len(words) <= _MAX_WORDS_FOR_RULES:
            words = ["Variant"]
        if ruleset.layout.regions and not ruleset.layout.box:
            words.append("Jigsaw")
        if self.score_matters:
            words.append("Target")
        return " ".join([*words, "Sudoku" if ruleset.layout.regions else "Latin Square"])

    @property
    def score_matters(self) -> bool:
        """Whether the board may have completions with different scores."""
        return self.shown_objective is not None

    @property
    def shown_weights(self) -> CellWeights:
        """The number to print in the corner of each cell, or none at all."""
        return self.shown_objective.cell_weights if self.shown_objective else ()

    @property
    def is_scored_by_table(self) -> bool:
        """Whether only the table of values can tell a player the score, and no weights or expression."""
        expression_says_all = self.objective.expression and not mentions_score(self.objective)
        return self.score_matters and not self.shown_weights and not expression_says_all


def mentions_score(objective: Objective) -> bool:
    """Say whether an `objective` comes from an expression that builds on the score under the weights."""
    return bool(re.search(r"\bscore\b", objective.expression or "", re.IGNORECASE))


def default_title(entries: Iterable[Entry]) -> str:
    """Return the name of the variant if all the `entries` have the same, and otherwise "Sudoku"."""
    names = {entry.variant_name for entry in entries}
    return names.pop() if len(names) == 1 else "Sudoku"


def basic_rules(layout: Layout) -> str:
    """Return the sentence that says what the houses of a `layout` must hold."""
    if layout.box:
        houses = "row, column and box"
    elif layout.regions:
        houses = "row, column and outlined region"
    else:
        houses = "row and column"
    return f"Fill the grid so that every {houses} holds each of 1 to {layout.geometry.size} once."


def _goal(entry: Entry) -> str:
    """Tell the player what to aim for. Several grids may share the best score."""
    objective = entry.objective
    best = "lowest" if objective.minimize else "highest"
    if objective.cell_weights:
        return f"{WEIGHTS_CAPTION} Find a grid with the {best} sum of digit × weight."
    if entry.is_scored_by_table:
        return f"Find a grid whose digits have the {best} total in the table of values. {_SHADES_CAPTION}"
    aim = f"Find a grid with the {best} value of {objective.expression}."
    if entry.shown_weights:
        return f'{WEIGHTS_CAPTION} {aim} Here "score" is the sum of digit × weight.'
    return f"{aim} {_SHADES_CAPTION}"


def instructions(entry: Entry) -> list[str]:
    """Return the sentences that a player of an `entry` needs: the basic rules, any others, and the goal."""
    ruleset = entry.board.ruleset
    sentences = [basic_rules(ruleset.layout), *(rule.caption() for rule in ruleset.rules)]
    if entry.objective.values.forbidden:
        sentences.append(FORBIDDEN_CAPTION)
    if entry.score_matters:
        sentences.append(_goal(entry))
    if any(map(_CELL_NAME.search, sentences)):
        sentences.append(_CELL_NAMES_CAPTION)
    return list(dict.fromkeys(sentences))
