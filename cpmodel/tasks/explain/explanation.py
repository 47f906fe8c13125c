"""`explain`: a minimal set of clues and rules that leaves a board no completion."""

from dataclasses import dataclass, field, replace

from cpmodel.completion.finding import is_solvable
from cpmodel.engine.model import Model
from cpmodel.engine.parameters import SATISFY, limited
from cpmodel.engine.runs import count_grids
from cpmodel.game.board import Board, empty_board
from cpmodel.game.deadline import Deadline
from cpmodel.game.result import Status
from cpmodel.game.ruleset import Rules
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.implied import CagedArea, caged_areas
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.explain.conflicts import minimal_conflict, named_clues, named_rules, parts_of, without
from cpmodel.tasks.explain.repair import fewest_to_remove
from cpmodel.writing import notebook
from cpmodel.writing.records import counted
from cpmodel.writing.svg import picture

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
        repair: If asked for, the clues among the fewest clues and rules whose removal leaves a completion.
            None if no removal does, or none was found in time.
        repair_rules: The rules among them.
        repair_proved: Whether it is proved that no fewer will do. None if no repair was asked for.
        repaired: The board without them.
    """

    board: Board
    status: Status
    core: Board | None = None
    reason: str | None = None
    repair: list[str] | None = field(default=None, hash=False)
    repair_rules: list[str] | None = field(default=None, hash=False)
    repair_proved: bool | None = None
    repaired: Board | None = field(default=None, repr=False)

    @property
    def conflict(self) -> list[str] | None:
        """The clues of `core`, such as "r1c1=5". Empty for a solvable board, and None if time ran out."""
        if self.core is None:
            return [] if self.status is Status.FEASIBLE else None
        return named_clues(self.core, parts_of(self.core))

    @property
    def conflicting_rules(self) -> list[str] | None:
        """The rules of `core`, without its layout. It is empty, or None, where `conflict` is."""
        return self.conflict if self.core is None else [rule.text for rule in self.core.ruleset.rules]

    def to_dict(self) -> dict[str, object]:
        """The record of `explain --format json`, without its `index`."""
        parts: dict[str, object] = {"conflict": self.conflict, "conflicting_rules": self.conflicting_rules}
        if self.reason:
            parts["reason"] = self.reason
        if self.repair_proved is not None:
            parts |= {
                "repair": self.repair,
                "repair_rules": self.repair_rules,
                "repair_proved": self.repair_proved,
            }
        return {**self.board.to_dict(), "status": self.status.value, **parts}

    def summary(self) -> str:
        """The answer in a few words, and on a second line the repair, if one was asked for."""
        if self.core is None:
            return "it has a completion" if self.status is Status.FEASIBLE else "time ran out (unknown)"
        clues, rules = self.conflict or [], self.conflicting_rules or []
        named = f": {' '.join(clues)}" if clues else ""
        if self.reason:
            words = f"no completion, as {self.reason}"
        elif len(clues) + len(rules) > 1:
            words = f"these {_counted(clues, rules)} leave no completion{named}"
        elif clues:
            words = f"this clue leaves no completion{named}"
        else:
            words = f"this {'rule' if rules else 'layout'} leaves no completion"
        return words if self.repair_proved is None else f"{words}\n{self._repair_in_words()}"

    def _repair_in_words(self) -> str:
        if self.repair is None or self.repair_rules is None:
            return "No removal mends it." if self.repair_proved else "Time ran out before a repair was found."
        proof = "the fewest" if self.repair_proved else "not proved the fewest"
        named = "; ".join(filter(None, [" ".join(self.repair), *self.repair_rules]))
        return f"To mend it, remove {_counted(self.repair, self.repair_rules)} ({proof}): {named}"

    def _repr_html_(self) -> str:
        heading, *rest = self.summary().splitlines()
        return notebook.page(heading, notebook.lines(rest), picture(self.core or self.board))


def _counted(clues: list[str], rules: list[str]) -> str:
    return " and ".join(counted(len(own), noun) for own, noun in [(clues, "clue"), (rules, "rule")] if own)


def explain(
    board: Board | str, *, repair: bool = False, time_limit: float | None = None, rules: Rules = ()
) -> Explanation:
    """Find a minimal set of clues and rules that leaves a board no completion. There may be smaller ones.

    Args:
        board: The board, or its text.
        repair: Whether to find the fewest clues and rules whose removal leaves a completion too.
        time_limit: Seconds. By default there is no limit.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        Whether the board has a completion, and if not, those clues and rules.

    Raises:
        InputError: If an argument is not valid.
    """
    board, deadline = as_board(board, rules), Deadline(time_limit)
    found = explain_within(board, deadline)
    if not repair:
        return found
    parts, is_proved = fewest_to_remove(board, deadline)
    if parts is None:
        return replace(found, repair_proved=is_proved)
    clues, lines = named_clues(board, parts), named_rules(board, parts)
    return replace(
        found, repair=clues, repair_rules=lines, repair_proved=is_proved, repaired=without(board, parts)
    )


def explain_within(board: Board, deadline: Deadline) -> Explanation:
    if wrong := [area for area in caged_areas(board.ruleset.primitives) if area.is_wrong]:
        return _by_sums(board, min(wrong, key=lambda area: len(area.cages)), deadline)
    solvable = is_solvable(board, deadline)
    if solvable is not False:
        return Explanation(board, Status.FEASIBLE if solvable else Status.UNKNOWN)
    core = minimal_conflict(board, deadline)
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
    houses = [own for own in board.ruleset.primitives.houses if own.name(board.geometry) == area.name]
    texts |= {rule.text for rule in rules if any(own in houses for own in rule.built)}  # such as a diagonal
    core = empty_board(without(board, {rule.text for rule in rules} - texts).ruleset)
    if len(area.cages) <= _MOST_CAGES_TO_TRY:
        core = minimal_conflict(core, deadline) or core
    reason = f"the cages of {area.name} total {area.total} where {area.needed} is needed"
    return Explanation(board, Status.INFEASIBLE, core, reason)
