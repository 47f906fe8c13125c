"""The pattern model: a grid is an exact cover of the board by n patterns, one for each digit.

A *pattern* is a set of cells that one digit could fill. This Dantzig–Wolfe reformulation has a far tighter LP
than the model on cells, since rules such as anti-knight are built into its variables.

Digits that may go in the same cells are interchangeable, and form a *class*. As a rule, the digits that no
clue names form one class, and each other digit is a class of its own, as is a digit with a bonus. Within a
class a pattern scores its digit times its total weight, so the patterns are put into *groups* of equal
weight. With the Booleans

    used[p]       pattern p is in the grid
    given[g, d]   the digit d goes to one of the patterns of group g

the model is

    maximise    Σ gain(g, d) · given[g, d]
    subject to  Σ used[p] over the patterns that hold c  =  1                      for each cell c
                Σ given[g, d] over the groups of d's class  =  1                   for each digit d
                Σ used[p] over the patterns of g  =  Σ given[g, d] over d          for each group g

It doesn't say which pattern of a group gets which of the group's digits, so it has no symmetry among digits.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, permutations, product
from typing import NamedTuple

from cpmodel.engine.builder import Variable
from cpmodel.game.board import Board, board_of
from cpmodel.game.objective import Objective
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.patterns import Pattern, patterns_within

MAX_PATTERNS = 12_000  # With more, as under anti-king alone, the model on cells is the faster.
_MAX_SIZE = 9  # A larger board has few patterns only if it is easy anyway.


class Group(NamedTuple):
    """Patterns of one class that score alike.

    Attributes:
        used: The variable of each pattern.
        given: The variable of each digit of the class.
    """

    used: dict[Pattern, Variable]
    given: dict[int, Variable]


class Equation(NamedTuple):
    """Σ coefficient × variable = total. `terms` has the coefficient of each variable."""

    terms: dict[Variable, int]
    total: int


class PatternModel:
    """The variables and the equations above. Every variable is a Boolean, and is known by its number.

    Attributes:
        board: The board.
        gains: The objective's coefficient of each variable.
        constant: The gain that every grid has, beside that of its variables.
        point: The gain that counts as one point, as `Gains` defines it.
        equations: All the constraints.
    """

    def __init__(
        self, board: Board, patterns_by_class: dict[tuple[int, ...], list[Pattern]], objective: Objective
    ) -> None:
        self.board = board
        self.gains: list[int] = []
        self.constant = objective.sign * objective.reduction.constant
        self.point = objective.gains.point
        self._groups: list[Group] = []
        for digits, patterns in patterns_by_class.items():
            self._add_class(digits, patterns, objective)

        for_cells = [Equation({}, 1) for _ in board.geometry.cells]
        for_digits = [Equation({}, 1) for _ in board.geometry.digits]
        for_groups = []
        for used, given in self._groups:
            for pattern, variable in used.items():
                for cell in pattern:
                    for_cells[cell].terms[variable] = 1
            for digit, variable in given.items():
                for_digits[digit - 1].terms[variable] = 1
            used_less_given = dict.fromkeys(used.values(), 1) | dict.fromkeys(given.values(), -1)
            for_groups.append(Equation(used_less_given, 0))
        self.equations = for_cells + for_digits + for_groups

    def grids_of(self, true_variables: set[Variable]) -> Iterator[Board]:
        """Yield the grids of a solution: one for each way to hand each group's digits to its patterns."""
        patterns: list[Pattern] = []
        orders_by_group = []
        for used, given in self._groups:
            digits = [digit for digit, variable in given.items() if variable in true_variables]
            if digits:
                patterns += [pattern for pattern, variable in used.items() if variable in true_variables]
                orders_by_group.append(permutations(digits))
        for orders in product(*orders_by_group):
            cells = bytearray(self.board.geometry.area)
            for pattern, digit in zip(patterns, chain.from_iterable(orders), strict=True):
                for cell in pattern:
                    cells[cell] = digit
            yield board_of(self.board.ruleset, bytes(cells))

    def _add_class(self, digits: tuple[int, ...], patterns: list[Pattern], objective: Objective) -> None:
        """Add the groups of one class. Patterns that score alike with one digit do so with all the class."""
        table = objective.reduction.table

        def gain_of(pattern: Pattern, digit: int) -> int:
            return objective.sign * sum([table[cell][digit - 1] for cell in pattern])

        patterns_by_gain = defaultdict(list)
        for pattern in patterns:
            patterns_by_gain[gain_of(pattern, digits[0])].append(pattern)
        for alike in patterns_by_gain.values():
            used = {pattern: self._new_variable(gain=0) for pattern in alike}
            given = {digit: self._new_variable(gain_of(alike[0], digit)) for digit in digits}
            self._groups.append(Group(used, given))

    def _new_variable(self, gain: int) -> Variable:
        self.gains.append(gain)
        return len(self.gains) - 1


def pattern_model_of(candidates: Candidates, objective: Objective) -> PatternModel | None:
    """Return the pattern model of a board within its candidates, or None where that model doesn't serve.

    It serves under rules that only say which cells differ, and which digits a cell may hold, if the patterns
    are few. A classic board is left out, since its LP on cells is tight already.
    """
    board = candidates.board
    primitives = board.ruleset.primitives
    ties_digits_together = primitives.linear or primitives.pair_diagrams or primitives.diagrams
    if not board.rules or ties_digits_together or board.size > _MAX_SIZE:
        return None
    patterns_by_class = {}
    for digits, allowed_cells in _classes(candidates, objective):
        patterns = patterns_within(board.ruleset, allowed_cells, MAX_PATTERNS)
        if patterns is None:
            return None
        patterns_by_class[digits] = patterns
        if sum(map(len, patterns_by_class.values())) > MAX_PATTERNS:
            return None
    return PatternModel(board, patterns_by_class, objective)


def _classes(candidates: Candidates, objective: Objective) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yield the digits of each class, with the mask of the cells that they may go in."""
    digits_with_bonus = {digit for _, digit in objective.reduction.bonuses}
    geometry = candidates.board.geometry
    digits_by_cells = defaultdict(list)
    for digit in geometry.digits:
        allowed_cells = sum(1 << cell for cell in geometry.cells if digit in candidates.digits(cell))
        if digit in digits_with_bonus:  # Its patterns don't score as the other digits' do.
            yield (digit,), allowed_cells
        else:
            digits_by_cells[allowed_cells].append(digit)
    for allowed_cells, digits in digits_by_cells.items():
        yield tuple(digits), allowed_cells
