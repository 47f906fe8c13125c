"""Establish that every completion satisfies the premises that a certificate's proof uses.

There are two kinds of premise. A linear constraint is on the variables x[cell, digit], which are 1 if the
cell holds the digit and 0 otherwise. A diagram is a list of cells whose digits some rule's machine must
accept. The checker takes a premise only if it can derive it from the rules by itself.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any, NamedTuple

from baseline.certificate_format import FalseCertificate, as_number, as_numbers
from baseline.constraints import Constraints
from baseline.machines import Machine

# A cell, a digit, and the coefficient of x[cell, digit].
Term = tuple[int, int, int]


class LinearConstraint(NamedTuple):
    """The sum of the `terms` equals `limit` if `is_equality`, and is at most `limit` otherwise."""

    terms: list[Term]
    limit: int
    is_equality: bool


class Diagram(NamedTuple):
    """Some cells, in the certificate's order, and the one or more machines that read exactly those cells."""

    cells: list[int]
    machines: list[Machine]


class Premises(NamedTuple):
    """What every completion is known to satisfy, in the order in which a proof gives its multipliers."""

    linear_constraints: list[LinearConstraint]
    diagrams: list[Diagram]


def checked_premises(certificate: dict[str, Any], version: int, constraints: Constraints) -> Premises:
    """Return the premises of a certificate of this version, once each is shown to follow from the rules."""
    if version == 1:
        # This version has no rules and states no premises. It always uses those of the houses.
        return Premises(list(_house_constraints(constraints)), diagrams=[])
    linear_constraints = _checked_linear_constraints(certificate["constraints"], constraints)
    diagrams = _checked_diagrams(certificate["diagrams"], constraints) if version == 3 else []
    return Premises(linear_constraints, diagrams)


def _checked_linear_constraints(stated: Any, constraints: Constraints) -> list[LinearConstraint]:
    """Establish that every completion satisfies each stated linear constraint, and return them.

    A constraint passes in one of two ways: the checker derives the very same one from a house or a sum, or it
    allows at most one of some choices that exclude each other.
    """
    if not isinstance(stated, list) or not all(isinstance(record, dict) for record in stated):
        raise ValueError("the constraints must be a list of objects")
    derived = {_canonical_form(linear) for linear in _derived_constraints(constraints)}
    checked = []
    for number, record in enumerate(stated, 1):
        name = f"constraint {number}"
        linear = _read_linear_constraint(record, name, constraints.size)
        if not (_canonical_form(linear) in derived or _is_clique(linear, constraints)):
            raise FalseCertificate(f"{name} does not follow from the rules")
        checked.append(linear)
    return checked


def _read_linear_constraint(record: dict[str, Any], name: str, size: int) -> LinearConstraint:
    """Return the constraint that a record such as {"terms": [[0, 1, 1]], "at_most": 1} states."""
    stated_terms = record.get("terms")
    variable_count = size**3
    if not isinstance(stated_terms, list) or len(record) != 2 or len(stated_terms) > variable_count:
        raise ValueError(f"{name} must hold terms, and either equals or at_most")
    terms = []
    for stated_term in stated_terms:
        cell, digit, coefficient = as_numbers(stated_term, f"a term of {name}", count=3)
        terms.append((cell, digit, coefficient))
    is_equality = "equals" in record
    limit = as_number(record.get("equals" if is_equality else "at_most"), f"the limit of {name}")
    return LinearConstraint(terms, limit, is_equality)


def _derived_constraints(constraints: Constraints) -> Iterator[LinearConstraint]:
    """Yield the constraints of the houses and the sums. An equality comes with either sign."""
    for linear in [*_house_constraints(constraints), *_sum_constraints(constraints)]:
        yield linear
        if linear.is_equality:
            yield LinearConstraint(_negated(linear.terms), -linear.limit, is_equality=True)


def _house_constraints(constraints: Constraints) -> Iterator[LinearConstraint]:
    """Yield, house by house and digit by digit, that the digit stands exactly once in the house."""
    for house in constraints.houses:
        for digit in constraints.digits:
            terms = [(cell, digit, 1) for cell in house]
            yield LinearConstraint(terms, limit=1, is_equality=True)


def _sum_constraints(constraints: Constraints) -> Iterator[LinearConstraint]:
    """Yield the limits of each sum, with a cell's digit written as the sum of digit × x[cell, digit]."""
    for coefficients, least, most in constraints.sums:
        terms = [
            (cell, digit, coefficient * digit)
            for cell, coefficient in coefficients.items()
            for digit in constraints.digits
        ]
        if most is not None:
            yield LinearConstraint(terms, most, is_equality=least == most)
        if least is not None and least != most:
            # A sum is at least `least` just if its negation is at most `-least`.
            yield LinearConstraint(_negated(terms), -least, is_equality=False)


def _negated(terms: list[Term]) -> list[Term]:
    return [(cell, digit, -coefficient) for cell, digit, coefficient in terms]


def _canonical_form(linear: LinearConstraint) -> Hashable:
    """Return the constraint in a form that can be compared, as the order of its terms means nothing."""
    return tuple(sorted(linear.terms)), linear.limit, linear.is_equality


def _is_clique(linear: LinearConstraint, constraints: Constraints) -> bool:
    """Return whether the constraint allows at most one of some choices, of which any two clash.

    No completion makes two such choices, so every completion satisfies the constraint. A choice doesn't clash
    with itself, so a constraint that lists one twice is refused.
    """
    if linear.is_equality or linear.limit != 1:
        return False
    for cell, digit, coefficient in linear.terms:
        is_choice = 0 <= cell < constraints.size**2 and digit in constraints.digits
        if not is_choice or coefficient != 1:
            return False
    return all(
        constraints.clash(cell, digit, other_cell, other_digit)
        for (cell, digit, _), (other_cell, other_digit, _) in combinations(linear.terms, 2)
    )


def _checked_diagrams(stated: Any, constraints: Constraints) -> list[Diagram]:
    """Establish that some rule has a machine on exactly the cells of each stated diagram, and return them.

    The certificate gives only the cells. The machines are the checker's own, so every completion is accepted
    by them.
    """
    if not isinstance(stated, list) or not all(isinstance(cells, list) for cells in stated):
        raise ValueError("the diagrams must be lists of cells")
    machines_by_cells = defaultdict(list)
    for machine in [*constraints.machines, *constraints.implied_machines]:
        machines_by_cells[tuple(sorted(machine.cells))].append(machine)
    diagrams = []
    for number, stated_cells in enumerate(stated, 1):
        name = f"diagram {number}"
        cells = as_numbers(stated_cells, name, count=len(stated_cells), least=0, most=constraints.size**2)
        machines = machines_by_cells[tuple(sorted(cells))]
        if not machines:
            raise FalseCertificate(f"no rule has just the cells of {name}")
        diagrams.append(Diagram(cells, _those_that_unroll(machines)))
    return diagrams


def _those_that_unroll(machines: list[Machine]) -> list[Machine]:
    """Leave out the machines that pass a limit, as the proof may be about another on the same cells."""
    unrolled = []
    for machine in machines:
        with suppress(ValueError):
            machine.unroll()
            unrolled.append(machine)
    return unrolled or machines
