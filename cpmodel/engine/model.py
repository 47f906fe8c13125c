"""The CP-SAT model: a variable a cell, an AllDifferent a unit, and a weighted sum.

It is written in the text form of `CpModelProto`, which one call parses. Variable i is cell i.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from cpmodel.engine import native
from cpmodel.game.objective import Objective
from cpmodel.propagation.singles import Candidates, digits_in


@lru_cache(maxsize=4096)
def _variable(mask: int) -> str:
    """A domain is given as the two ends of each run of values."""
    ends = [*digits_in(mask & ~(mask << 1)), *digits_in(mask & ~(mask >> 1))]
    return f"variables {{ domain: {sorted(ends)} }}"


def _expressions(variables: Iterable[int]) -> str:
    return "".join([f"exprs {{ vars: {variable} coeffs: 1 }}" for variable in variables])


def _terms(coefficients: Iterable[tuple[int, int]]) -> str:
    used = {variable: coefficient for variable, coefficient in coefficients if coefficient}
    return f"vars: {list(used)} coeffs: {list(used.values())}"


class Model:
    """The completions within some candidates. Each method narrows them down, or says which is best."""

    def __init__(self, candidates: Candidates) -> None:
        self.shape = candidates.shape
        self._masks = candidates.masks
        self._variable_count = len(self._masks)
        self._parts = [_variable(mask) for mask in self._masks]
        for unit in self.shape.units:
            if cells := self._contenders(unit.cells):
                self._constrain(f"all_diff {{ {_expressions(cells)} }}")

    def _contenders(self, cells: tuple[int, ...]) -> list[int]:
        """The cells that share a candidate with another. The others differ from every cell anyway."""
        seen = shared = 0
        for cell in cells:
            shared |= seen & self._masks[cell]
            seen |= self._masks[cell]
        return [cell for cell in cells if self._masks[cell] & shared]

    def open_choices(self, cells: Iterable[int]) -> int:
        """How many candidates these cells have, leaving out the cells that are settled."""
        return sum(count for cell in cells if (count := self._masks[cell].bit_count()) > 1)

    def _constrain(self, constraint: str) -> None:
        self._parts.append(f"constraints {{ {constraint} }}")

    def ascend(self, variables: Sequence[int]) -> None:
        for lower, higher in pairwise(variables):
            difference = _terms([(higher, 1), (lower, -1)])
            self._constrain(f"linear {{ {difference} domain: [1, {self.shape.size}] }}")

    def keep_digits_in_order(self, digits: Sequence[int], unit: Sequence[int]) -> None:
        """Along the unit's cells, these digits come in this order."""
        self.ascend([self._place_of(digit, unit) for digit in digits])

    def _place_of(self, digit: int, unit: Sequence[int]) -> int:
        """A new variable: where along the unit the digit stands."""
        place, self._variable_count = self._variable_count, self._variable_count + 1
        self._parts.append(f"variables {{ domain: [0, {len(unit) - 1}] }}")
        index, target = f"linear_index {{ vars: {place} coeffs: 1 }}", f"linear_target {{ offset: {digit} }}"
        self._constrain(f"element {{ {index} {target} {_expressions(unit)} }}")
        return place

    def rule_out(self, cells: Sequence[int], fillings: Iterable[Sequence[int]]) -> None:
        """These cells hold none of these sequences of digits."""
        values = [digit for filling in fillings for digit in filling]
        self._constrain(f"table {{ {_expressions(cells)} values: {values} negated: true }}")

    def optimize(self, objective: Objective, reduce: bool = True) -> None:
        """CP-SAT minimises, and reports scaling_factor × (sum + offset): here, the true score."""
        constant, weights = objective.reduced() if reduce else (0, objective.weights)
        factor = -objective.sign
        terms = _terms((cell, factor * weight) for cell, weight in enumerate(weights))
        self._parts.append(f"objective {{ {terms} offset: {factor * constant} scaling_factor: {factor} }}")

    def proto(self) -> native.Proto:
        return native.parse_model("\n".join(self._parts))
