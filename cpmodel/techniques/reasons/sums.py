"""Reasons for sums: the combinations of a cage, and the bounds that the other cells set."""

from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

from cpmodel.game.digit_sets import digits_in, mask_of, sets_with_sum
from cpmodel.game.primitives import Linear
from cpmodel.techniques.position import DIGIT_BIT, listed
from cpmodel.techniques.reasons.names import equation_in_words, side_in_words
from cpmodel.techniques.reasons.phrases import MOST_LISTED, Losses, as_sums, cell_count
from cpmodel.techniques.scene import Scene, one_of

_MOST_COMBINATIONS = 200  # Among more, none is looked for. At 9×9 a sum has 12 at most.
_MOST_DIGIT_SETS = 15_000  # So many sets of digits are still quick to go through.
_MOST_CELLS_NAMED = 3  # More than these are just "the other cells".

Terms = dict[int, int]  # For each cell of a sum, its coefficient.


class OpenSum(NamedTuple):
    """What is left of an equation once its known cells are taken out: the `terms` add up to the `total`."""

    terms: Terms
    total: int
    known_cells: list[int]

    @classmethod
    def of(cls, scene: Scene, equation: Linear) -> "OpenSum":
        """Take the known cells out of an equation. If all the others are subtracted, turn its signs."""
        assert equation.total is not None
        terms = dict(zip(equation.cells, equation.coefficients, strict=True))
        known_cells = [cell for cell in terms if scene.is_known(cell)]
        total = equation.total - sum(terms.pop(cell) * scene.lowest(cell) for cell in known_cells)
        if all(factor < 0 for factor in terms.values()):
            return cls({cell: -factor for cell, factor in terms.items()}, -total, known_cells)
        return cls(terms, total, known_cells)

    @property
    def is_plain(self) -> bool:
        """Whether it just adds digits up, as a cage does."""
        return set(self.terms.values()) == {1}

    def in_words(self, scene: Scene) -> str:
        """Return words such as "r1c1 and r1c2 must total 7"."""
        if not self.is_plain:
            return equation_in_words(scene, Linear.equation(self.terms, self.total))
        verb = "must be" if len(self.terms) == 1 else "must total"
        return f"{scene.names(self.terms)} {verb} {self.total}"

    def combinations(self, scene: Scene) -> Sequence[int]:
        """Return the sets of digits that make the total, or none unless the cells form a cage."""
        if not self.is_plain or not scene.all_differ(self.terms):
            return ()
        size = scene.ruleset.geometry.size
        return sets_with_sum(self.total, len(self.terms), size, _MOST_COMBINATIONS) or ()


def sum_clauses(scene: Scene, equation: Linear, losses: Losses, subject: str | None) -> list[str]:
    """Return clauses that say why an equation can't be met with any of the lost candidates.

    Args:
        scene: The candidates before the step.
        equation: The equation.
        losses: The lost candidates.
        subject: The words for the rule, or None if the equation has just been stated.
    """
    rest = OpenSum.of(scene, equation)
    combinations = rest.combinations(scene)
    if subject and not rest.known_cells and len(combinations) == 1:
        digits = listed(digits_in(combinations[0]))
        opening = [f"{subject} has {cell_count(len(rest.terms))}, which must hold {digits}"]
        return opening + _clauses_by_cell(scene, rest, _within(losses, combinations))

    opening = opening_clauses(scene, rest, subject)
    if len(rest.terms) == 1 and rest.is_plain:
        return opening
    fitting = fitting_sets(scene, list(rest.terms), combinations, rest.known_cells)
    if 0 < len(fitting) <= MOST_LISTED and _within(losses, fitting) != losses:
        opening.append(combinations_clause(scene, list(rest.terms), combinations, fitting))
        losses = _within(losses, fitting)
    return opening + _clauses_by_cell(scene, rest, losses)


def opening_clauses(scene: Scene, rest: OpenSum, subject: str | None) -> list[str]:
    """State what a sum asks of its open cells, unless that has been said already."""
    if rest.known_cells:
        known = listed(f"{scene.lowest(cell)} in {scene.name(cell)}" for cell in rest.known_cells)
        if subject is None:
            return [f"with {known}, {rest.in_words(scene)}"]
        return [f"{subject} has {known}, which means that {rest.in_words(scene)}"]
    if subject is None:
        return []
    if rest.is_plain:
        return [f"{subject} has {cell_count(len(rest.terms))} to make {rest.total}"]
    return [f"{subject} says that {rest.in_words(scene)}"]


def combinations_clause(
    scene: Scene, cells: Sequence[int], combinations: Sequence[int], fitting: Sequence[int]
) -> str:
    """List the combinations that fit the cells, and say why the others don't."""
    if len(fitting) == len(combinations):
        return f"they can only hold {as_sums(fitting)}"
    available = 0
    for cell in cells:
        available |= scene.masks[cell]
    unfit = [digit_set for digit_set in combinations if digit_set not in fitting]
    if all(digit_set & ~available for digit_set in unfit):
        missing = 0
        for digit_set in unfit:
            if not digit_set & missing:
                missing |= DIGIT_BIT[digits_in(digit_set & ~available)[0]]
        return f"none of them can be {one_of(missing)}, which leaves {as_sums(fitting)}"
    for cell in cells:
        if not any(digit_set & scene.masks[cell] for digit_set in unfit):
            return f"{scene.state(cell)}, which leaves {as_sums(fitting)}"
    return f"their candidates allow only {as_sums(fitting)}"


def fitting_sets(
    scene: Scene, cells: Sequence[int], digit_sets: Sequence[int], known_cells: Sequence[int] = ()
) -> list[int]:
    """Return the sets whose digits can be matched to the cells, without repeating a known peer's digit."""
    masks = []
    for cell in cells:
        seen_digits = {scene.lowest(known) for known in known_cells if scene.sees(cell, known)}
        masks.append(scene.masks[cell] & ~mask_of(seen_digits))
    return [digit_set for digit_set in digit_sets if can_match(digit_set, masks)]


def can_match(digit_set: int, masks: Sequence[int]) -> bool:
    """Say whether cells with these candidates can each take a different digit of a set."""
    holder_of: dict[int, int] = {}

    def find_digit(place: int, tried: set[int]) -> bool:
        """Give a cell a digit, moving the digits of earlier cells along an augmenting path."""
        for digit in digits_in(masks[place] & digit_set):
            if digit not in tried:
                tried.add(digit)
                if digit not in holder_of or find_digit(holder_of[digit], tried):
                    holder_of[digit] = place
                    return True
        return False

    return all(find_digit(place, set()) for place in range(len(masks)))


def _within(losses: Losses, digit_sets: Sequence[int]) -> Losses:
    """Return the losses that a list of combinations doesn't explain, as their digits are in it."""
    used = 0
    for digit_set in digit_sets:
        used |= digit_set
    return {cell: mask & used for cell, mask in losses.items() if mask & used}


def _clauses_by_cell(scene: Scene, rest: OpenSum, losses: Losses) -> list[str]:
    """Explain each loss by a bound if one does, or else by what it would ask of the other cells."""
    cells_with_bound: dict[tuple[str, str], list[int]] = {}
    gaps = []
    for cell, lost in losses.items():
        for bound, cause, excluded in _bounds(scene, rest, cell):
            if lost & excluded:
                cells_with_bound.setdefault((bound, cause), []).append(cell)
                lost &= ~excluded
        if lost:
            gaps += _gap_clauses(scene, rest, cell, lost)
    bounds = [
        f"{scene.names(cells)} {'is' if len(cells) == 1 else 'are each'} {bound}, as {cause}"
        for (bound, cause), cells in cells_with_bound.items()
    ]
    return bounds + gaps


def _bounds(scene: Scene, rest: OpenSum, cell: int) -> Iterator[tuple[str, str, int]]:
    """Yield a cell's upper and lower bound in words, each with its cause and the digits that it excludes."""
    sign = 1 if rest.terms[cell] > 0 else -1
    factor = sign * rest.terms[cell]
    # The equation is now: factor × cell + beside = opposite + total.
    total = sign * rest.total
    others = {other: sign * coefficient for other, coefficient in rest.terms.items() if other != cell}
    beside = {other: coefficient for other, coefficient in others.items() if coefficient > 0}
    opposite = {other: -coefficient for other, coefficient in others.items() if coefficient < 0}
    if not others:
        return
    beside_totals, opposite_totals = _totals(scene, beside), _totals(scene, opposite)

    def cause(opposite_limit: str, beside_limit: str) -> str:
        sides = [(opposite, opposite_limit), (beside, beside_limit)]
        return listed(
            _total_is(scene, side, limit, len(side) == len(others)) for side, limit in sides if side
        )

    digits = scene.ruleset.geometry.digits
    most = (max(opposite_totals) + total - min(beside_totals)) // factor
    why = cause(f"at most {max(opposite_totals)}", f"at least {min(beside_totals)}")
    yield f"at most {most}", why, mask_of(digit for digit in digits if digit > most)
    # Negating twice makes the division round up.
    least = -((max(beside_totals) - total - min(opposite_totals)) // factor)
    why = cause(f"at least {min(opposite_totals)}", f"at most {max(beside_totals)}")
    yield f"at least {least}", why, mask_of(digit for digit in digits if digit < least)


def _total_is(scene: Scene, terms: Terms, limit: str, is_all_the_rest: bool) -> str:
    """Return words such as "r1c2 and r1c3 total at least 3"."""
    if len(terms) == 1 or set(terms.values()) != {1}:
        return f"{side_in_words(scene, terms)} is {limit}"
    if is_all_the_rest:
        return f"the other {cell_count(len(terms))} total {limit}"
    if len(terms) > MOST_LISTED:
        return f"the {cell_count(len(terms))} that are added up total {limit}"
    return f"{scene.names(terms)} total {limit}"


def _totals(scene: Scene, terms: Terms) -> set[int]:
    """Return the values that a sum can have, if no digit repeats within a clique of peers."""
    totals = {0}
    for clique in scene.ruleset.primitives.cliques(terms, longest=_longest_clique(scene)):
        states = {(0, 0)}  # Each is the clique's total so far, and the set of the digits that it has used.
        for cell in clique:
            states = {
                (total + terms[cell] * digit, used | DIGIT_BIT[digit])
                for total, used in states
                for digit in digits_in(scene.masks[cell] & ~used)
            }
        totals = {earlier + total for earlier in totals for total in {total for total, _ in states}}
    return totals


def _longest_clique(scene: Scene) -> int:
    """Return the most cells whose sets of digits are quick to list. A large board has too many of them."""
    size = scene.ruleset.geometry.size
    return next(
        count for count in range(1, size + 1) if count == size or comb(size, count + 1) > _MOST_DIGIT_SETS
    )


def _gap_clauses(scene: Scene, rest: OpenSum, cell: int, lost: int) -> list[str]:
    """Say what some digits of a cell would ask of the other cells, which those can't give."""
    name = scene.name(cell)
    clauses = []
    for known in rest.known_cells:
        if scene.sees(cell, known) and lost & scene.masks[known]:
            clauses.append(f"{name} can't repeat the {scene.lowest(known)} of {scene.name(known)}")
            lost &= ~scene.masks[known]
    others = {other: factor for other, factor in rest.terms.items() if other != cell}
    if not lost or not others:
        return clauses

    needs = {digit: rest.total - rest.terms[cell] * digit for digit in digits_in(lost)}
    if all(factor < 0 for factor in others.values()):
        others = {other: -factor for other, factor in others.items()}
        needs = {digit: -need for digit, need in needs.items()}
    totals = _totals(scene, others)
    # If the other cells can make the total, then only with a digit that this cell or a known one has.
    for is_repeat in (False, True):
        digits = [digit for digit, need in needs.items() if (need in totals) == is_repeat]
        if not digits:
            continue
        if set(others.values()) != {1}:
            equations = (equation_in_words(scene, Linear.equation(others, needs[digit])) for digit in digits)
            demand = f"would need {listed(equations, 'or')}"
        else:
            who = scene.names(others) if len(others) <= _MOST_CELLS_NAMED else "the other cells"
            demand = f"would leave {listed([needs[digit] for digit in digits], 'or')} for {who}"
        if is_repeat:
            obstacle = "which would repeat a digit"
        elif len(others) == 1:
            obstacle = "which is ruled out there"
        else:
            obstacle = "which their candidates can't make"
        clauses.append(f"putting {listed(digits, 'or')} in {name} {demand}, {obstacle}")
    return clauses
