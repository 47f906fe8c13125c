"""A board's model as an integer program, for other solvers.

It is the LP of `relaxation.py`, with each x[cell, digit] either 0 or 1. Flows through decision diagrams may
stay fractions, as whole choices leave them only one path.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain

from cpmodel.engine.linear_constraints import LinearConstraint, linear_constraints_of, one_digit_per_cell
from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.geometry import Geometry
from cpmodel.game.integer_program import IntegerProgram, Row
from cpmodel.propagation.candidates import Candidates

# Solvers take a value for whole if it is within about 0.00001 of that. Times a large coefficient, such an
# error is enough to pass a broken constraint. So one with a larger coefficient than this is split.
_MAX_COEFFICIENT = 10_000
_BASE = 1_000  # Each split takes the last three decimal places off every coefficient.


def integer_program_of(
    candidates: Candidates, values: Sequence[Sequence[int]], denominator: int, minimize: bool
) -> IntegerProgram:
    """Return the program whose solutions are the completions of a board, and whose objective is their score.

    Args:
        candidates: The board, with the digits that each cell may hold.
        values: `values[cell][digit - 1]`, divided by the denominator, is what that choice scores.
        denominator: A power of ten.
        minimize: Whether the lowest score is the best.
    """
    geometry = candidates.board.geometry
    primitives = candidates.board.ruleset.primitives
    program = IntegerProgram(score={}, minimize=minimize, rows=[], integer_bounds={})
    for cell in geometry.cells:
        for digit in geometry.digits:
            choice = _choice_name(cell, digit, geometry)
            program.score[choice] = _exact_quotient(values[cell][digit - 1], denominator)
            program.integer_bounds[choice] = 1 if digit in candidates.digits(cell) else 0
    for constraint in chain(one_digit_per_cell(geometry), linear_constraints_of(primitives)):
        _add_constraint(program, constraint, geometry)
    for number, diagram in enumerate(primitives.diagrams, 1):
        program.rows.extend(_flow_rows(diagram, f"diagram{number}", geometry))
    return program


def _choice_name(cell: int, digit: int, geometry: Geometry) -> str:
    return f"{geometry.cell_name(cell)}_is_{digit}"


def _exact_quotient(value: int, power_of_ten: int) -> Decimal:
    """Shift the decimal point. A division would round to whatever precision the caller's program has set."""
    decimal_places = len(str(power_of_ten)) - 1
    return Decimal(f"{value}e-{decimal_places}")


def _add_constraint(program: IntegerProgram, constraint: LinearConstraint, geometry: Geometry) -> None:
    """Add one row or, if the coefficients are large, a row for each place of a long addition.

    An integer variable carries from each place to the next. So 1000001 x + 2003 y = 1002004 becomes:

           1 x + 3 y - 1000 carry = 4
        1000 x + 2 y      + carry = 1002

    The same holds for an inequality, whose carry is rounded up.
    """
    terms = {_choice_name(cell, digit, geometry): factor for cell, digit, factor in constraint.terms}
    limit = constraint.limit
    carried_in: dict[str, int] = {}
    place = 0
    while max(map(abs, terms.values())) > _MAX_COEFFICIENT:
        place += 1
        carry = f"{constraint.name}_carry{place}"
        # A cell holds one digit, and so adds less than the base to a place, and at most 1 to the carry.
        program.integer_bounds[carry] = len({cell for cell, _, _ in constraint.terms})
        last_places = {choice: factor % _BASE for choice, factor in terms.items()}
        row_terms = last_places | carried_in | {carry: -_BASE}
        program.rows.append(
            Row(f"{constraint.name}_place{place}", row_terms, limit % _BASE, constraint.is_equality)
        )
        terms = {choice: factor // _BASE for choice, factor in terms.items()}
        limit //= _BASE
        carried_in = {carry: 1}
    program.rows.append(Row(constraint.name, terms | carried_in, limit, constraint.is_equality))


def _flow_rows(diagram: Diagram, name: str, geometry: Geometry) -> Iterator[Row]:
    """Yield the rows that send one unit through a decision diagram, with a flow for each digit of each arc.

    A layer has two kinds of row:

        linking   x[c, d] - Σ flows with the digit d in the layer of cell c = 0
        balance   Σ flows into a node - Σ flows out of it = 0, or -1 at the top

    The bottom node's balance follows from all the others.
    """
    terms_of_node: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for layer, (cell, arcs) in enumerate(zip(diagram.cells, diagram.layers, strict=True)):
        prefix = f"{name}_layer{layer}"
        terms_of_digit = {digit: {_choice_name(cell, digit, geometry): 1} for digit in geometry.digits}
        terms_of_node_below: defaultdict[int, dict[str, int]] = defaultdict(dict)
        for source, digit_mask, target in arcs:
            for digit in digits_in(digit_mask):
                flow = f"{prefix}_from{source}_by{digit}_to{target}"
                terms_of_digit[digit][flow] = -1
                terms_of_node[source][flow] = -1
                terms_of_node_below[target][flow] = 1
        for digit, terms in terms_of_digit.items():
            yield Row(f"{prefix}_digit{digit}", terms, limit=0, is_equality=True)
        for node, terms in terms_of_node.items():
            yield Row(f"{prefix}_node{node}", terms, limit=-1 if layer == 0 else 0, is_equality=True)
        terms_of_node = terms_of_node_below
