"""The last resorts: assume a candidate, show that this leads to a contradiction, and remove it.

The solution's own digit can lead to none, so it is never tried.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.bit_sets import entries_at, highest_member, members, members_descending, union_over
from cpmodel.techniques.links import Links
from cpmodel.techniques.position import Deduction, Position, listed


@dataclass(slots=True)
class _Assumption:
    """What has followed so far from assuming one candidate.

    Attributes:
        left: The set of the candidates that are not yet ruled out.
        just_lost: The set of those that the last round ruled out.
        singles: The candidates that are true, in the order in which they followed, each with the constraint
            of which it was the last. The assumed candidate is first, with a constraint of only itself.
    """

    left: int
    just_lost: int
    singles: dict[int, int]


class _ConstraintTable:
    """The constraints of a position, looked up by the candidates that they hold."""

    def __init__(self, links: Links) -> None:
        self._constraints = list(links.constraints)
        # For each candidate, the set of the indices of the constraints that hold it.
        self._indices_of = dict.fromkeys(members(links.candidates), 0)
        for index, constraint in enumerate(self._constraints):
            for candidate in members_descending(constraint):
                self._indices_of[candidate] |= 1 << index

    def holding_any(self, candidates: int) -> list[int]:
        """Return the constraints that hold a member of a set of candidates."""
        indices = union_over(candidates, self._indices_of)
        return entries_at(indices, self._constraints)


def contradictions(position: Position) -> Iterator[Deduction]:
    """Find the candidate that singles alone refute in the fewest rounds, if there is one.

    Say that row 1 has r1c1 (1 or 9), r1c4 (1 or 2) and r1c7 (1 or 2). If r1c1 is 1, then both the others are
    2, which can't be. So r1c1 is not 1.

    All the assumptions are followed side by side. In each round, each gets all the singles that it then has.
    """
    links = Links(position)
    table = _ConstraintTable(links)
    assumptions = _wrong_assumptions(position, links)
    rounds = 0
    while assumptions:
        position.checkpoint()
        rounds += 1
        for assumption in assumptions:
            emptied = _follow_one_round(assumption, table, links)
            if emptied is not None:
                yield _deduction(links, assumption.singles, emptied, rounds)
                return
        assumptions = [assumption for assumption in assumptions if assumption.just_lost]


def _wrong_assumptions(position: Position, links: Links) -> list[_Assumption]:
    """Start an assumption for each candidate that is not in the solution."""
    assumptions = []
    for candidate in members(links.candidates):
        cell, digit = links.numbering.choice(candidate)
        if digit != position.solution.cells[cell]:
            lost = links.candidates & links.weak[candidate]
            singles = {candidate: 1 << candidate}
            assumptions.append(_Assumption(links.candidates ^ lost, lost, singles))
    return assumptions


def _follow_one_round(assumption: _Assumption, table: _ConstraintTable, links: Links) -> int | None:
    """Add the singles that an assumption's last losses leave, or return a constraint that they empty."""
    left, singles = assumption.left, assumption.singles
    excluded = 0
    for constraint in table.holding_any(assumption.just_lost):
        remaining = constraint & left
        if not remaining:
            return constraint
        if remaining.bit_count() == 1:
            single = highest_member(remaining)
            if single not in singles:
                singles[single] = constraint
                excluded |= links.weak[single]
    assumption.just_lost = left & excluded
    assumption.left = left ^ assumption.just_lost
    return None


def _deduction(links: Links, singles: dict[int, int], emptied: int, rounds: int) -> Deduction:
    """Return the deduction that removes the assumed candidate, which is the first of the singles."""
    assumed = links.numbering.choice(next(iter(singles)))
    explain = partial(_in_words, links, singles, emptied)
    return Deduction(f"{assumed} fails", remove=(assumed,), length=rounds, explain=explain)


def _in_words(links: Links, singles: dict[int, int], emptied: int) -> str:
    """Put a contradiction into words, naming only the singles and the rules that it rests on."""

    def by_rules(pairs: Iterable[tuple[int, int]]) -> str:
        """Return words such as ", by the anti-king rule", if these pairs of candidates clash by a rule."""
        names = links.rules_between(pairs)
        return f", by {listed(names)}" if names else ""

    def by_rules_that_exclude(candidates: int) -> str:
        return by_rules(
            zip(_singles_that_exclude(candidates, links, singles), members(candidates), strict=True)
        )

    clash = next((pair for pair in combinations(singles, 2) if links.excludes(*pair)), None)
    if clash:
        culprits = list(clash)
        ending = f"it can't be that both {listed(map(links.words_for_true, clash))}{by_rules([clash])}"
    else:
        culprits = _singles_that_exclude(emptied, links, singles)
        ending = f"then {links.words_for_emptied(emptied)}{by_rules_that_exclude(emptied)}"

    assumed, *consequences = _with_their_causes(culprits, links, singles)
    steps = []
    for single in consequences:
        rivals = singles[single] & ~(1 << single)
        words = links.words_for_single(single, singles[single])
        steps.append(f"{words.removesuffix(')')}{by_rules_that_exclude(rivals)})")
    opening = f"If {links.words_for_true(assumed)}"
    if not steps:
        return f"{opening}, {ending}"
    if len(steps) == 1:
        return f"{opening}, then {steps[0]}. But {ending}"
    return f"{opening}, these singles follow in turn: {listed(steps)}. But {ending}"


def _singles_that_exclude(candidates: int, links: Links, singles: dict[int, int]) -> list[int]:
    """Return, for each member of a set of candidates, the earliest single that rules it out."""
    return [
        next(single for single in singles if links.excludes(single, candidate))
        for candidate in members(candidates)
    ]


def _with_their_causes(culprits: list[int], links: Links, singles: dict[int, int]) -> list[int]:
    """Return some singles and all those that they rest on, in the order in which they followed."""
    needed = set()
    to_explain = culprits.copy()
    while to_explain:
        single = to_explain.pop()
        if single not in needed:
            needed.add(single)
            rivals = singles[single] & ~(1 << single)
            to_explain += _singles_that_exclude(rivals, links, singles)
    return [single for single in singles if single in needed]


def trials(position: Position) -> Iterator[Deduction]:
    """Remove a wrong candidate from the cell that has the fewest, by trial and error.

    This always applies, since the search that proved the solution unique has refuted every other digit.
    """
    cell = position.empty_cells_by_candidates()[0]
    wrong_digits = set(digits_in(position.candidates[cell])) - {position.solution.cells[cell]}
    for digit in wrong_digits:
        reason = (
            f"If {position.cell_name(cell)} is {digit}, then every way of going on ends in a contradiction, "
            "as only a search with further guesses shows"
        )
        yield Deduction(reason, remove=((cell, digit),))
