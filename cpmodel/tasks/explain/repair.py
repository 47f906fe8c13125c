"""Find the fewest clues and rules whose removal leaves a completion, by the implicit hitting set method.

A repair must remove a part of every conflict. So CP-SAT finds the fewest parts that hit all the conflicts
known so far, and their number is a lower bound. The board without those parts either has a completion, which
proves the repair minimal, or shows a new conflict for the next round.
"""

from collections import Counter
from typing import NamedTuple

from cpmodel.completion.finding import is_solvable
from cpmodel.engine import native, parameters
from cpmodel.engine.builder import Builder
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.result import Status
from cpmodel.tasks.explain.conflicts import Part, exempted_dots, minimal_conflict, parts_of, without


class Repair(NamedTuple):
    """The parts to remove, and whether it is proved that no fewer will do.

    `parts` is None if no removal helps, as for a layout that has no grid, or if none was found in time.
    """

    parts: set[Part] | None
    is_proved: bool


class _HittingSetModel:
    """A CP-SAT model of the fewest parts that hit every known conflict, with a Boolean for each part."""

    def __init__(self, board: Board) -> None:
        self._exempted_dots = exempted_dots(board)
        self._model = Builder()
        self._is_removed = {part: self._model.new_variable((0, 1)) for part in parts_of(board)}
        self._model.optimize([(variable, 1) for variable in self._is_removed.values()], 0, minimize=True)
        self.conflict_count = Counter[Part]()  # This says how many of the known conflicts hold each part.

    def add_conflict(self, conflict: list[Part], removed: set[Part]) -> None:
        """Require that a conflict is resolved, which was found on the board without the parts `removed`."""
        # Removing an exempted dot tightens the board, so putting one back may resolve the conflict too.
        dots_put_back = [~self._is_removed[dot] for dot in sorted(removed & self._exempted_dots)]
        self._model.add_clause([self._is_removed[part] for part in conflict] + dots_put_back)
        self.conflict_count.update(conflict)

    def solve(self, deadline: Deadline) -> tuple[Status, set[Part]]:
        """Return CP-SAT's status and, if that is OPTIMAL, a smallest hitting set."""
        response = native.run(self._model.proto(), parameters.OPTIMIZE, deadline)
        if response.status is not Status.OPTIMAL:
            return response.status, set()
        return response.status, {
            part for part, variable in self._is_removed.items() if response.values[variable]
        }


def fewest_to_remove(board: Board, deadline: Deadline) -> Repair:
    """Return a smallest repair or, if time runs out, the smallest found so far."""
    model = _HittingSetModel(board)
    best: set[Part] | None = None
    while True:
        status, removed = model.solve(deadline)
        if status is not Status.OPTIMAL:
            return Repair(best, is_proved=status is Status.INFEASIBLE)
        lower_bound = len(removed)
        # Extend the hitting set greedily to a repair. That is worth having if time runs out, and it meets
        # more conflicts on the way, so that fewer rounds are needed.
        while best is None or lower_bound < len(best):
            rest = without(board, removed)
            solvable = is_solvable(rest, deadline)
            if solvable:
                if best is None or len(removed) <= len(best):
                    best = removed
                break
            core = None if solvable is None else minimal_conflict(rest, deadline)
            if core is None:
                return Repair(best, is_proved=False)
            conflict = parts_of(core)
            model.add_conflict(conflict, removed)
            if not conflict:  # The layout itself has no grid.
                break
            removed.add(max(conflict, key=model.conflict_count.__getitem__))
        if best is not None and len(best) == lower_bound:
            return Repair(best, is_proved=True)
