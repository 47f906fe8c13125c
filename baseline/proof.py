"""Establish, from a proof's steps, that no completion's gain reaches a goal.

A grid's gain is the sum of its choices' gains. The proof is a tree of branch and bound, written depth first.
Each step deals with a part, which is a set of allowed digits for each cell:

- A branch splits the part in two, and loses no grid.
- A list of Lagrangian multipliers gives an upper bound on the gain of every completion in the part. If that
  bound is below the goal, the part is closed.

Once every part is closed, no completion reaches the goal. The bound is valid for any multipliers of the right
signs, so nothing rests on where they came from.
"""

from math import inf
from typing import Any, NamedTuple

from baseline.board import size_of
from baseline.certificate_format import FalseCertificate, as_numbers
from baseline.premises import Diagram, LinearConstraint, Premises

# For each cell, the digits that it may hold.
Part = list[set[int]]
# For each cell, and each digit that a part allows there, what that choice adds to a grid's gain.
ChoiceGains = list[dict[int, int]]
# For each cell of a diagram, a multiplier for each digit.
DiagramMultipliers = dict[int, dict[int, int]]


class Multipliers(NamedTuple):
    """One step's multipliers: a number for each linear constraint, and a table for each diagram."""

    of_constraints: list[int]
    of_diagrams: list[DiagramMultipliers]


def check_none_reaches(
    goal: int, gains: ChoiceGains, root: Part, premises: Premises, steps: list[Any]
) -> None:
    """Establish that every completion gains less than the goal.

    Args:
        goal: The gain that no completion may reach.
        gains: The gain of each choice that the root allows, and perhaps of others.
        root: The part that holds every completion.
        premises: What every completion is known to satisfy.
        steps: The proof, as the certificate gives it.

    Raises:
        FalseCertificate: If the steps do not show it.
        ValueError: If a step is malformed.
    """
    # Throughout, each completion either lies in an open part or has been shown to gain less than the goal.
    # If some cell allows no digit at all, there is no completion, and so there is nothing to show.
    open_parts = [root] if all(root) else []
    for number, step in enumerate(steps, 1):
        name = f"step {number}"
        if not (isinstance(step, dict) and list(step) in (["branch"], ["multipliers"])):
            raise ValueError(f"{name} must hold either a branch or multipliers")
        if not open_parts:
            raise FalseCertificate(f"{name} comes after the proof's end")
        part = open_parts.pop()
        if "branch" in step:
            with_digit, without_digit = _split(part, step["branch"], name)
            open_parts.append(without_digit)
            open_parts.append(with_digit)  # This half is on top, as its steps come next.
        else:
            multipliers = _read_multipliers(step["multipliers"], name, premises, size_of(gains))
            if _upper_bound(part, gains, premises, multipliers) >= goal:
                raise FalseCertificate(f"the multipliers of {name} do not rule out a grid against the claim")
    if open_parts:
        raise FalseCertificate("the proof ends with a branch still open")


def _split(part: Part, branch: Any, step_name: str) -> tuple[Part, Part]:
    """Return the half of the part in which the branch's cell holds its digit, and the half where it doesn't.

    Every grid of the part lies in one of the two. In both, each cell still allows some digit.
    """
    cell, digit = as_numbers(branch, f"the branch of {step_name}", count=2, least=0, most=len(part) - 1)
    if digit not in part[cell] or len(part[cell]) == 1:
        raise FalseCertificate(f"{step_name} branches on a digit that is not open")
    with_digit = part.copy()
    with_digit[cell] = {digit}
    without_digit = part.copy()
    without_digit[cell] = part[cell] - {digit}
    return with_digit, without_digit


def _read_multipliers(stated: Any, step_name: str, premises: Premises, size: int) -> Multipliers:
    """Share a step's flat list of multipliers out among the premises.

    The list has one for each linear constraint, and then one for each digit of each cell of each diagram.
    """
    digits = range(1, size + 1)
    constraint_count = len(premises.linear_constraints)
    count = constraint_count + sum(len(diagram.cells) * size for diagram in premises.diagrams)
    numbers = as_numbers(stated, f"the multipliers of {step_name}", count)

    remaining = iter(numbers[constraint_count:])
    of_diagrams = []
    for diagram in premises.diagrams:
        of_diagrams.append({cell: {digit: next(remaining) for digit in digits} for cell in diagram.cells})
    return Multipliers(numbers[:constraint_count], of_diagrams)


def _upper_bound(part: Part, gains: ChoiceGains, premises: Premises, multipliers: Multipliers) -> float:
    """Return a whole number that no completion in the part gains more than, or -inf if it has none.

    Each premise is relaxed in turn: it takes something off the gains of some choices, and adds to a constant
    at least as much as any completion loses by that. So this stays true of every completion in the part:

        its gain  <=  constant + the sum of `choice_gains` over its choices

    In the end each cell takes its best choice, whatever the others hold, which can only raise the right side.
    """
    choice_gains = [
        {digit: row[digit] for digit in allowed} for row, allowed in zip(gains, part, strict=True)
    ]
    constant = 0
    for linear, multiplier in zip(premises.linear_constraints, multipliers.of_constraints, strict=True):
        if multiplier != 0:  # A multiplier of 0 would change nothing.
            constant += _relax_linear_constraint(linear, multiplier, choice_gains)
    for diagram, diagram_multipliers in zip(premises.diagrams, multipliers.of_diagrams, strict=True):
        greatest_loss = _relax_diagram(diagram, diagram_multipliers, choice_gains)
        if greatest_loss is None:
            return -inf
        constant += greatest_loss
    return constant + sum(max(gain_by_digit.values()) for gain_by_digit in choice_gains)


def _relax_linear_constraint(linear: LinearConstraint, multiplier: int, choice_gains: ChoiceGains) -> int:
    """Take multiplier × coefficient off each term's choice, and return the most that a completion loses.

    A completion loses the multiplier times its sum of the terms. Under an equality, that sum is the limit.
    Under an inequality it is at most the limit, which bounds the loss only if the multiplier is not negative.
    """
    if multiplier < 0 and not linear.is_equality:
        raise FalseCertificate("an inequality has a negative multiplier")
    for cell, digit, coefficient in linear.terms:
        if digit in choice_gains[cell]:
            choice_gains[cell][digit] -= multiplier * coefficient
    return multiplier * linear.limit


def _relax_diagram(
    diagram: Diagram, multipliers: DiagramMultipliers, choice_gains: ChoiceGains
) -> int | None:
    """Take each multiplier off its choice, and return the most that a completion loses.

    A completion's digits are a path through each of the diagram's machines, and it loses the multipliers
    along that path. So it loses no more than any one machine's heaviest path. If a machine has no path among
    the allowed digits, then the part holds no completion, and the result is None.
    """
    losses = {}
    for cell in diagram.cells:
        losses[cell] = {digit: multipliers[cell][digit] for digit in choice_gains[cell]}
        for digit, loss in losses[cell].items():
            choice_gains[cell][digit] -= loss
    heaviest_paths = [machine.heaviest_path(losses) for machine in diagram.machines]
    if None in heaviest_paths:
        return None
    return min(weight for weight in heaviest_paths if weight is not None)
