"""A small typed way to write a CP-SAT model.

The builder collects the text form of a `CpModelProto`, which one call then parses. That is faster than
`cp_model`, and spares loading it. For example, a variable that is 1, 2, 3 or 7, and at least 2, becomes

    variables { domain: [1, 3, 7, 7] }
    constraints { linear { vars: [0] coeffs: [1] domain: [2, 72057594037927936] } }

A variable is its index in the model. A literal is a Boolean variable `b` or its negation `~b`: CP-SAT writes
a negation as -b - 1, which is just what Python's `~` gives.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from cpmodel.engine import native

Variable = int
Literal = int
Terms = Iterable[tuple[Variable, int]]  # Each variable comes with its coefficient.

_UNBOUNDED = 1 << 56  # This is beyond any sum of ours, and safely within CP-SAT's 64 bits.


class Builder:
    """A CP-SAT model that is being written. It knows nothing of Sudoku, which `Model` adds."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._variable_count = 0
        self._equality_literals: dict[tuple[Variable, int], Literal] = {}

    def new_variable(self, values: Iterable[int]) -> Variable:
        """Add a variable that takes one of these ascending values. With none, the model is infeasible."""
        domain = tuple(values)
        if not domain:
            # CP-SAT refuses an empty domain, so an empty clause says the same, and any value stands in.
            self.add_clause([])
            domain = (1,)
        self._lines.append(_variable_text(domain))
        variable = self._variable_count
        self._variable_count += 1
        return variable

    def new_boolean(self) -> Literal:
        return self.new_variable((0, 1))

    def equals(self, variable: Variable, value: int) -> Literal:
        """Return the literal for `variable == value`, which is added to the model on its first use."""
        if (variable, value) in self._equality_literals:
            return self._equality_literals[variable, value]
        literal = self.new_boolean()
        self._equality_literals[variable, value] = literal
        term = f"vars: {variable} coeffs: 1"
        only_value = [value, value]
        other_values = [-_UNBOUNDED, value - 1, value + 1, _UNBOUNDED]
        self._add_constraint(f"enforcement_literal: {literal} linear {{ {term} domain: {only_value} }}")
        self._add_constraint(f"enforcement_literal: {~literal} linear {{ {term} domain: {other_values} }}")
        return literal

    def add_all_different(self, variables: Sequence[Variable]) -> None:
        if variables:
            self._add_constraint(f"all_diff {{ {_expressions_text(variables)} }}")

    def add_clause(self, literals: Iterable[Literal]) -> None:
        """Require that at least one of the literals is true."""
        self._add_constraint(f"bool_or {{ literals: {list(literals)} }}")

    def add_exactly_one(self, literals: Iterable[Literal]) -> None:
        self._add_constraint(f"exactly_one {{ literals: {list(literals)} }}")

    def add_linear(self, terms: Terms, least: int | None = None, most: int | None = None) -> None:
        """Require that least ≤ Σ coefficient × variable ≤ most. A limit of None is no limit."""
        lower = -_UNBOUNDED if least is None else least
        upper = _UNBOUNDED if most is None else most
        self._add_constraint(f"linear {{ {_sum_text(terms)} domain: [{lower}, {upper}] }}")

    def add_increasing(self, variables: Sequence[Variable]) -> None:
        """Require that each variable is greater than the one before it."""
        for lower, higher in pairwise(variables):
            self.add_linear([(higher, 1), (lower, -1)], least=1)

    def add_element(self, index: Variable, variables: Sequence[Variable], value: int) -> None:
        """Require that `variables[index] == value`."""
        index_and_target = f"linear_index {{ vars: {index} coeffs: 1 }} linear_target {{ offset: {value} }}"
        self._add_constraint(f"element {{ {index_and_target} {_expressions_text(variables)} }}")

    def add_allowed_assignments(self, variables: Sequence[Variable], rows: Iterable[Sequence[int]]) -> None:
        """Require that the variables have the values of one of the rows."""
        self._add_constraint(f"table {{ {_table_text(variables, rows)} }}")

    def add_forbidden_assignments(self, variables: Sequence[Variable], rows: Iterable[Sequence[int]]) -> None:
        """Require that the variables have the values of none of the rows."""
        self._add_constraint(f"table {{ {_table_text(variables, rows)} negated: true }}")

    def optimize(self, terms: Terms, constant: int, *, minimize: bool, cutoff: int | None = None) -> None:
        """Set the objective to constant + Σ coefficient × variable, and forbid values worse than `cutoff`."""
        # CP-SAT always minimises its sum, and reports scaling_factor × (sum + offset).
        factor = 1 if minimize else -1
        fields = _sum_text((variable, factor * coefficient) for variable, coefficient in terms)
        if cutoff is not None:
            fields += f" domain: [{-_UNBOUNDED}, {factor * (cutoff - constant)}]"
        self._lines.append(f"objective {{ {fields} offset: {factor * constant} scaling_factor: {factor} }}")

    def add_hint(self, values: Sequence[int]) -> None:
        """Have the search start from these values of the model's first variables."""
        variables = list(range(len(values)))
        self._lines.append(f"solution_hint {{ vars: {variables} values: {list(values)} }}")

    def proto(self) -> native.Proto:
        """Return the model so far, in the form that `native.run` takes."""
        return native.parse_model("\n".join(self._lines))

    def _add_constraint(self, text: str) -> None:
        self._lines.append(f"constraints {{ {text} }}")


@lru_cache(maxsize=4096)
def _variable_text(values: tuple[int, ...]) -> str:
    """Declare a variable. Its domain lists the first and the last of each run of consecutive values."""
    ends = []
    for value in values:
        if value - 1 not in values:
            ends.append(value)
        if value + 1 not in values:
            ends.append(value)
    return f"variables {{ domain: {ends} }}"


def _expressions_text(variables: Iterable[Variable]) -> str:
    return "".join([f"exprs {{ vars: {variable} coeffs: 1 }}" for variable in variables])


def _sum_text(terms: Terms) -> str:
    """Write a linear sum without its zero terms. No variable may come twice."""
    coefficient_of = {variable: coefficient for variable, coefficient in terms if coefficient}
    return f"vars: {list(coefficient_of)} coeffs: {list(coefficient_of.values())}"


def _table_text(variables: Sequence[Variable], rows: Iterable[Sequence[int]]) -> str:
    values = [value for row in rows for value in row]
    return f"{_expressions_text(variables)} values: {values}"
