"""`explain`: a minimal set of clues and rules that leaves a board no completion."""

from collections.abc import Container
from dataclasses import dataclass

from cpmodel.engine.model import Model
from cpmodel.engine.parameters import SATISFY, limited
from cpmodel.engine.runs import count_grids
from cpmodel.game.board import Board, board_of, empty_board, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.game.result import Status
from cpmodel.game.ruleset import Rules, ruleset_of
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.implied import CagedArea, caged_areas
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.finding import is_solvable

_CONFLICTS = 5000  # for the second opinion on what is proved already
_MOST_CAGES_TO_TRY = 12  # with more, solving without each takes long, and the total says enough


@dataclass(frozen=True)
class Explanation:
    """Why a board has no completion.

    Attributes:
        board: The board.
        status: FEASIBLE, INFEASIBLE, or UNKNOWN if time ran out.
        core: If INFEASIBLE, a board of some of the clues and rules. It has no completion, and has one as
            soon as any of them is taken out. Its layout always stays, and so do the dots that a
            `negative` rule exempts. With a `reason` and over 12 cages, some of those may not be needed.
        reason: Where the cages that fill some houses have the wrong total, words that say so. Else None.
    """

    board: Board
    status: Status
    core: Board | None = None
    reason: str | None = None

    @property
    def conflict(self) -> list[str] | None:
        """The clues of `core`, such as "r1c1=5". Empty for a solvable board, and None if time ran out."""
        if self.core is None:
            return [] if self.status is Status.FEASIBLE else None
        name = self.core.geometry.cell_name
        return [f"{name(cell)}={digit}" for cell, digit in enumerate(self.core.cells) if digit]

    @property
    def conflicting_rules(self) -> list[str] | None:
        """The rules of `core`, without its layout. It is empty, or None, where `conflict` is."""
        return self.conflict if self.core is None else [rule.text for rule in self.core.ruleset.rules]

    def to_dict(self) -> dict[str, object]:
        """The record of `explain --format json`, without its `index`."""
        parts: dict[str, object] = {"conflict": self.conflict, "conflicting_rules": self.conflicting_rules}
        if self.reason:
            parts["reason"] = self.reason
        return {**self.board.to_dict(), "status": self.status.value, **parts}


def explain(board: Board | str, *, time_limit: float | None = None, rules: Rules = ()) -> Explanation:
    """Find a minimal set of clues and rules that leaves a board no completion. There may be smaller ones.

    Args:
        board: The board, or its text.
        time_limit: Seconds. By default there is no limit.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        Whether the board has a completion, and if not, those clues and rules.

    Raises:
        InputError: If an argument is not valid.
    """
    board, deadline = as_board(board, rules), Deadline(time_limit)
    if wrong := [area for area in caged_areas(board.ruleset.primitives) if area.is_wrong]:
        return _by_sums(board, min(wrong, key=lambda area: len(area.cages)), deadline)
    solvable = is_solvable(board, deadline)
    if solvable is not False:
        return Explanation(board, Status.FEASIBLE if solvable else Status.UNKNOWN)
    core = _minimal(board, deadline)
    if core is not None:
        # Once more, by CP-SAT alone from the bare clues.
        found, _ = count_grids(Model(Candidates.of_clues(core)), 1, deadline, limited(SATISFY, _CONFLICTS))
        if found:
            raise RuntimeError(f"{core.line} was taken to have no completion, but CP-SAT finds one")
        return Explanation(board, Status.INFEASIBLE, core)
    return Explanation(board, Status.UNKNOWN)


def _by_sums(board: Board, area: CagedArea, deadline: Deadline) -> Explanation:
    rules = board.ruleset.rules
    texts = {rule.text for rule in rules if any(own in area.cages for own in rule.built)}
    texts |= {rule.text for rule in rules if area.name in map(str, rule.built)}  # such as a diagonal
    core = empty_board(_without(board, {rule.text for rule in rules} - texts).ruleset)
    if len(area.cages) <= _MOST_CAGES_TO_TRY:
        core = _minimal(core, deadline) or core
    reason = f"the cages of {area.name} total {area.total} where {area.needed} is needed"
    return Explanation(board, Status.INFEASIBLE, core, reason)


def _without(board: Board, rules: Container[str]) -> Board:
    return board_of(
        ruleset_of(board.size, tuple(own for own in board.rules if own not in rules)), board.cells
    )


def _minimal(board: Board, deadline: Deadline) -> Board | None:
    """Drop each clue, and then each rule, that isn't needed. One that was needed stays so when others go."""
    clash, name = None if board.rules else board.clash(), board.geometry.cell_name
    clues = [cell for cell, digit in enumerate(board.cells) if digit]
    for cell in clues:
        fewer = with_clue(board, cell, 0)
        solvable = name(cell) in (clash.first, clash.second) if clash else is_solvable(fewer, deadline)
        if solvable is None or deadline.passed:
            return None
        board = board if solvable else fewer
    for rule in sorted(board.ruleset.rules, key=lambda rule: rule.name != "negative"):
        if any(other.exempts(rule) for other in board.ruleset.rules):
            continue  # without its dot, a `negative` would say more than the board does
        fewer = _without(board, [rule.text])
        if (solvable := is_solvable(fewer, deadline)) is None or deadline.passed:
            return None
        board = board if solvable else fewer
    return board
