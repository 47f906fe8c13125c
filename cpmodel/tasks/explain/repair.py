"""The fewest clues and rules whose removal leaves a completion.

A repair takes a part of every conflict. So CP-SAT finds the fewest parts that meet all the conflicts known so
far, which is a lower bound. What they leave has a completion, or else more conflicts.
"""

from collections import Counter
from typing import NamedTuple

from cpmodel.completion.finding import is_solvable
from cpmodel.engine import native, parameters
from cpmodel.engine.builder import Builder
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.result import Status
from cpmodel.tasks.explain.conflicts import Part, exempted, minimal_conflict, parts_of, without


class Repair(NamedTuple):
    """`parts` is None if there is none, as for a layout that has no grid, or none was found in time."""

    parts: set[Part] | None
    is_proved: bool


def fewest_to_remove(board: Board, deadline: Deadline) -> Repair:
    signs = exempted(board)
    model = Builder()
    is_removed = {part: model.new_variable((0, 1)) for part in parts_of(board)}
    model.optimize([(own, 1) for own in is_removed.values()], 0, minimize=True)
    in_conflicts = Counter[Part]()
    best = None
    while (response := native.run(model.proto(), parameters.OPTIMIZE, deadline)).status is Status.OPTIMAL:
        removed = {part for part, own in is_removed.items() if response.values[own]}
        least = len(removed)
        # Go on to a repair, which is worth having if time runs out, and meet more conflicts on the way.
        while best is None or least < len(best):
            if solvable := is_solvable(rest := without(board, removed), deadline):
                best = min(removed, best or removed, key=len)
                break
            if solvable is None or not (conflict := minimal_conflict(rest, deadline)):
                return Repair(best, False)
            parts = parts_of(conflict)
            # A conflict may also come of a sign that is gone, and so end when that is put back.
            put_back = [~is_removed[sign] for sign in sorted(removed & signs)]
            model.add_clause([is_removed[part] for part in parts] + put_back)
            if not parts:
                break
            in_conflicts.update(parts)
            removed.add(max(parts, key=in_conflicts.__getitem__))
        if best is not None and len(best) == least:
            return Repair(best, True)
    return Repair(best, response.status is Status.INFEASIBLE)
