"""`explain`: a minimal set of clues and rules that leaves a board no completion."""

from dataclasses import dataclass, field, replace

from cpmodel.completion.finding import cp_sat_finds_a_completion, is_solvable
from cpmodel.game.answer import record_of
from cpmodel.game.board import Board, empty_board
from cpmodel.game.deadline import Deadline
from cpmodel.game.result import Status
from cpmodel.game.ruleset import Rules, primitives_for_lp
from cpmodel.propagation.implied import CagedArea, caged_areas
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.explain.conflicts import minimal_conflict, named_clues, named_rules, parts_of, without
from cpmodel.tasks.explain.repair import fewest_to_remove
from cpmodel.writing import notebook
from cpmodel.writing.records import count_with_noun
from cpmodel.writing.svg import picture

_CONFLICTS_FOR_SECOND_OPINION = 5000  # The conflict is proved already, so it is not worth a long wait.
_MAX_CAGES_TO_MINIMISE = 12  # With more, solving without each takes long, and the wrong total says enough.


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

    KEYS = ("status", "conflict", "conflicting_rules")
    REPAIR_KEYS = ("repair", "repair_rules", "repair_proved")

    @property
    def finished(self) -> bool:
        """Whether there was time for the conflict, and to prove the repair if one was asked for."""
        return self.status is not Status.UNKNOWN and self.repair_proved is not False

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
        """Return the record of `explain --format json`, without its `index`."""
        keys = list(self.KEYS)
        if self.reason:
            keys.append("reason")
        if self.repair_proved is not None:
            keys += self.REPAIR_KEYS
        return record_of(self, keys)

    def summary(self) -> str:
        """Return the answer in a few words, and on a second line the repair, if one was asked for."""
        if self.core is None:
            return "it has a completion" if self.status is Status.FEASIBLE else "time ran out (unknown)"
        if self.repair_proved is None:
            return self._conflict_in_words()
        return f"{self._conflict_in_words()}\n{self._repair_in_words()}"

    def _conflict_in_words(self) -> str:
        if self.reason:
            return f"no completion, as {self.reason}"
        clues = self.conflict or []
        rules = self.conflicting_rules or []
        clue_list = f": {' '.join(clues)}" if clues else ""
        if len(clues) + len(rules) > 1:
            return f"these {_counted_parts(clues, rules)} leave no completion{clue_list}"
        if clues:
            return f"this clue leaves no completion{clue_list}"
        return f"this {'rule' if rules else 'layout'} leaves no completion"

    def _repair_in_words(self) -> str:
        if self.repair is None or self.repair_rules is None:
            return "No removal mends it." if self.repair_proved else "Time ran out before a repair was found."
        proof = "the fewest" if self.repair_proved else "not proved the fewest"
        parts = "; ".join(filter(None, [" ".join(self.repair), *self.repair_rules]))
        return f"To mend it, remove {_counted_parts(self.repair, self.repair_rules)} ({proof}): {parts}"

    def _repr_html_(self) -> str:
        heading, *rest = self.summary().splitlines()
        return notebook.section(heading, notebook.preformatted(rest), picture(self.core or self.board))


def _counted_parts(clues: list[str], rules: list[str]) -> str:
    """Return words such as "3 clues and 1 rule", without a kind of which there is none."""
    phrases = []
    if clues:
        phrases.append(count_with_noun(len(clues), "clue"))
    if rules:
        phrases.append(count_with_noun(len(rules), "rule"))
    return " and ".join(phrases)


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
    board = as_board(board, rules)
    deadline = Deadline(time_limit)
    explanation = explain_within(board, deadline)
    if not repair:
        return explanation
    parts, is_proved = fewest_to_remove(board, deadline)
    if parts is None:
        return replace(explanation, repair_proved=is_proved)
    return replace(
        explanation,
        repair=named_clues(board, parts),
        repair_rules=named_rules(board, parts),
        repair_proved=is_proved,
        repaired=without(board, parts),
    )


def explain_within(board: Board, deadline: Deadline) -> Explanation:
    """Find a minimal conflict before the deadline. A wrong total of cages is preferred, as the plainest."""
    wrong_areas = [area for area in caged_areas(board.ruleset.primitives) if area.is_contradictory]
    if wrong_areas:
        smallest_area = min(wrong_areas, key=lambda area: len(area.cages))
        return _explain_wrong_total(board, smallest_area, deadline)
    solvable = is_solvable(board, deadline)
    if solvable is None:
        return Explanation(board, Status.UNKNOWN)
    if solvable:
        return Explanation(board, Status.FEASIBLE)
    core = minimal_conflict(board, deadline)
    if core is None:
        return Explanation(board, Status.UNKNOWN)
    if cp_sat_finds_a_completion(core, deadline, _CONFLICTS_FOR_SECOND_OPINION):
        raise RuntimeError(f"{core.line} was taken to have no completion, but CP-SAT finds one")
    return Explanation(board, Status.INFEASIBLE, core)


def _explain_wrong_total(board: Board, area: CagedArea, deadline: Deadline) -> Explanation:
    """Name the cages that fill an area of whole houses, and whose sums don't add up to that area's."""
    # The area may be a house that a rule makes, such as a diagonal. That rule is then part of the conflict.
    houses = [house for house in board.ruleset.primitives.houses if house.name(board.geometry) == area.name]
    primitives_at_fault = [*area.cages, *houses]
    other_rules = {
        rule.text
        for rule in board.ruleset.rules
        if not any(primitive in primitives_at_fault for primitive in primitives_for_lp(rule))
    }
    core = empty_board(without(board, other_rules).ruleset)
    if len(area.cages) <= _MAX_CAGES_TO_MINIMISE:
        core = minimal_conflict(core, deadline) or core
    reason = f"the cages of {area.name} total {area.cage_total} where {area.house_total} is needed"
    return Explanation(board, Status.INFEASIBLE, core, reason)
