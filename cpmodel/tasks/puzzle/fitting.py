"""`Fitting`: a puzzle in the making, whose clues and rules come and go until it meets a goal."""

from collections.abc import Callable, Sequence
from random import Random

from cpmodel.completion.finding import search
from cpmodel.game.board import Board, with_rules
from cpmodel.game.deadline import Deadline
from cpmodel.search.query import Query
from cpmodel.tasks.puzzle.digging import minimal_board
from cpmodel.tasks.puzzle.goals import Fit, Goal
from cpmodel.tasks.puzzle.orbits import Orbit, cell_count, cut_board, orbits_with_clues
from cpmodel.techniques.catalogue import Technique
from cpmodel.techniques.position import Deduction, Position


class Fitting:
    """Some clues of a grid, and some rules that it keeps. With no goal, any unique board fits.

    Under drawn rules, the proof that one more clue or rule can go may take minutes, or even hours.
    So each test is one short search, and whatever it can't prove spare stays.

    Each method raises a `LimitError` if time runs out while a board is solved by the techniques.

    Attributes:
        fit: How the board compares with the goal, once `choose_clues` has been called.
    """

    def __init__(
        self,
        grid: Board,
        rules_by_family: Sequence[Sequence[str]],
        orbits: list[Orbit],
        goal: Goal | None,
        random: Random,
        deadline: Deadline,
    ) -> None:
        self._plain_grid = grid
        self._family_of = {rule: family for family in rules_by_family for rule in family}
        self._rules = tuple(self._family_of)
        self._orbits = orbits
        self._clues: list[Orbit] = []
        self._goal = goal
        self._random = random
        self._deadline = deadline
        self.fit = Fit.TOO_HARD

    @property
    def board(self) -> Board:
        return cut_board(self._grid, self._clues)

    @property
    def _grid(self) -> Board:
        return with_rules(self._plain_grid, self._rules)

    def choose_clues(self) -> None:
        """Choose enough clues for the board to be unique, and no harder than the goal."""
        goal = self._goal
        # Below expert, the techniques prove a board unique as they solve it. But with no drawn rules to get
        # them started, a dig is the quicker way to the first clues.
        if not self._rules or (self._needs_search and not self._is_unique(self.board)):
            dug = minimal_board(self._grid, self._orbits, self._random, self._deadline, is_hurried=True)
            self._clues = orbits_with_clues(dug, self._orbits)

        if goal is None:
            self.fit = Fit.RIGHT
            return
        if self._may_be_too_hard:
            used_techniques = self._add_clues_where_stuck(goal)
            if not goal.is_met_by(used_techniques):
                self.fit = Fit.TOO_EASY
                return
        # The later clues may have opened another way through the earlier steps, so solve it afresh.
        self.fit = goal.fit_of(self.board, self._grid, self._deadline)

    def remove_spare_clues(self) -> None:
        """Remove each orbit of clues in turn, unless the board then fits worse."""
        if not self._may_be_too_hard:  # Then the clues are those of a dig, and none is spare.
            return
        for orbit in self._shuffled(self._clues):
            self._try(self._rules, [other for other in self._clues if other != orbit])

    def remove_spare_rules(self, share_to_keep: float) -> None:
        """Remove each rule in turn, unless the board then fits worse, or it is the last of its family.

        Once the board fits, each family also keeps this share of its rules.
        """
        for rule in self._random.sample(self._rules, len(self._rules)):
            family = self._family_of[rule]
            others = tuple(other for other in self._rules if other != rule)
            left_in_family = len(set(others).intersection(family))
            is_too_few = self.fit is Fit.RIGHT and left_in_family < share_to_keep * len(family)
            if left_in_family > 0 and not is_too_few:
                self._try(others, self._clues)

    def add_clues(self, clue_count: int, is_allowed: Callable[[Board], bool] = lambda board: True) -> None:
        """Add random clues up to `clue_count`, but none after which the board fits worse or isn't allowed."""
        for orbit in self._shuffled(self._orbits):
            more = [*self._clues, orbit]
            if orbit in self._clues or cell_count(more) > clue_count:
                continue
            if is_allowed(cut_board(self._grid, more)):
                self._try(self._rules, more, is_known_unique=True)

    @property
    def _needs_search(self) -> bool:
        """Whether it takes a search to know that a board is unique."""
        return self._goal is None or self._goal.is_expert

    @property
    def _may_be_too_hard(self) -> bool:
        """Whether the goal is such that a unique board can be too hard for it."""
        return self._goal is not None and (self._goal.technique is not None or not self._goal.is_expert)

    def _add_clues_where_stuck(self, goal: Goal) -> set[Technique]:
        """Solve with the goal's techniques, and add a clue whenever they fail. Return those that it used."""
        grid = self._grid
        position = Position(self.board, grid, self._deadline)
        used = goal.advance(position)
        while position.empty_cells:
            # A clue tells the most where the most digits are still possible.
            orbit = max(
                self._shuffled(self._orbits),
                key=lambda cells: max(position.candidates[cell].bit_count() for cell in cells),
            )
            self._clues.append(orbit)
            new_clues = tuple((cell, grid.cells[cell]) for cell in orbit if position.candidates[cell])
            position.apply(Deduction("These are new clues", place=new_clues))
            used |= goal.advance(position)
        return used

    def _try(self, rules: tuple[str, ...], clues: list[Orbit], *, is_known_unique: bool = False) -> None:
        """Change to these rules and clues if the board then meets the goal, or misses it as it does now."""
        if self._deadline.passed:
            return
        grid = with_rules(self._plain_grid, rules)
        board = cut_board(grid, clues)
        if self._needs_search and not is_known_unique and not self._is_unique(board):
            return
        fit = Fit.RIGHT if self._goal is None else self._goal.fit_of(board, grid, self._deadline)
        if fit in (Fit.RIGHT, self.fit):
            self._rules = rules
            self._clues = clues
            self.fit = fit

    def _is_unique(self, board: Board) -> bool:
        found = search(Query(board, 2), self._deadline)
        return found.finished and found.number == 1

    def _shuffled(self, orbits: list[Orbit]) -> list[Orbit]:
        return self._random.sample(orbits, len(orbits))
