"""`Builder`: a small typed way to write a CP-SAT model. A variable is its number.

It collects the text form of `CpModelProto`, which one call parses. That is faster than `cp_model`, and
spares loading it.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from cpmodel.engine import native

Variable = int
Terms = Iterable[tuple[Variable, int]]  # each variable with its coefficient

_UNBOUNDED = 1 << 56


@lru_cache(maxsize=4096)
def _variable(values: tuple[int, ...]) -> str:
    """A domain is given as the two ends of each run of values."""
    ends = [value for value in values for step in (-1, 1) if value + step not in values]
    return f"variables {{ domain: {ends} }}"


def _expressions(variables: Iterable[Variable]) -> str:
    return "".join([f"exprs {{ vars: {variable} coeffs: 1 }}" for variable in variables])


def _sum(terms: Terms) -> str:
    used = {variable: coefficient for variable, coefficient in terms if coefficient}
    return f"vars: {list(used)} coeffs: {list(used.values())}"


class Builder:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._variable_count = 0
        self._literals: dict[tuple[Variable, int], Variable] = {}

    def _add(self, constraint: str) -> None:
        self._parts.append(f"constraints {{ {constraint} }}")

    def new_variable(self, values: Iterable[int]) -> Variable:
        """It takes one of these ascending values. With none, the model has no solution."""
        if not (domain := tuple(values)):
            self.add_clause([])  # CP-SAT refuses an empty domain
        self._parts.append(_variable(domain or (1,)))
        self._variable_count += 1
        return self._variable_count - 1

    def new_literal(self, variable: Variable, value: int) -> Variable:
        """A 0-1 variable that is 1 just when `variable` has this value."""
        if (variable, value) in self._literals:
            return self._literals[variable, value]
        literal = self._literals[variable, value] = self.new_variable((0, 1))
        term = f"vars: {variable} coeffs: 1"
        others = [-_UNBOUNDED, value - 1, value + 1, _UNBOUNDED]
        self._add(f"enforcement_literal: {literal} linear {{ {term} domain: {[value, value]} }}")
        self._add(f"enforcement_literal: {~literal} linear {{ {term} domain: {others} }}")
        return literal

    def add_all_different(self, variables: Sequence[Variable]) -> None:
        if variables:
            self._add(f"all_diff {{ {_expressions(variables)} }}")

    def add_clause(self, literals: Iterable[Variable]) -> None:
        self._add(f"bool_or {{ literals: {list(literals)} }}")

    def add_exactly_one(self, literals: Iterable[Variable]) -> None:
        self._add(f"exactly_one {{ literals: {list(literals)} }}")

    def add_linear(self, terms: Terms, least: int | None = None, most: int | None = None) -> None:
        least = -_UNBOUNDED if least is None else least
        most = _UNBOUNDED if most is None else most
        self._add(f"linear {{ {_sum(terms)} domain: [{least}, {most}] }}")

    def add_increasing(self, variables: Sequence[Variable]) -> None:
        for lower, higher in pairwise(variables):
            self.add_linear([(higher, 1), (lower, -1)], least=1)

    def add_element(self, index: Variable, variables: Sequence[Variable], value: int) -> None:
        """variables[index] == value"""
        target = f"linear_index {{ vars: {index} coeffs: 1 }} linear_target {{ offset: {value} }}"
        self._add(f"element {{ {target} {_expressions(variables)} }}")

    def add_allowed_assignments(self, variables: Sequence[Variable], rows: Iterable[Sequence[int]]) -> None:
        self._add(f"table {{ {_expressions(variables)} values: {[value for row in rows for value in row]} }}")

    def add_forbidden_assignments(self, variables: Sequence[Variable], rows: Iterable[Sequence[int]]) -> None:
        values = [value for row in rows for value in row]
        self._add(f"table {{ {_expressions(variables)} values: {values} negated: true }}")

    def optimize(self, terms: Terms, constant: int, *, minimize: bool, worst: int | None = None) -> None:
        """None is worse than `worst`. CP-SAT minimises, and reports scaling_factor × (sum + offset)."""
        factor = 1 if minimize else -1
        scaled = _sum((variable, factor * coefficient) for variable, coefficient in terms)
        if worst is not None:
            scaled += f" domain: [{-_UNBOUNDED}, {factor * (worst - constant)}]"
        self._parts.append(f"objective {{ {scaled} offset: {factor * constant} scaling_factor: {factor} }}")

    def add_hint(self, values: Sequence[int]) -> None:
        """The search starts from these values of the first variables."""
        self._parts.append(f"solution_hint {{ vars: {list(range(len(values)))} values: {list(values)} }}")

    def proto(self) -> native.Proto:
        return native.parse_model("\n".join(self._parts))
