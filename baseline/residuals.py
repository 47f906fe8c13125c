"""The state machine of a formula. Its state is the *residual*: the formula with the digits so far put in.

Residuals are simplified, and equal ones are the same object. So the machine for "these digits have an even
sum" has two states at each cell, however many cells there are.
"""

from __future__ import annotations

from baseline.formulas import (
    COMPARISONS,
    ERROR,
    Formula,
    Node,
    cell_node,
    cell_of,
    formula_of,
    is_safe,
    is_true,
    nodes_of,
    range_of,
)
from baseline.machines import Machine

MAX_SUBSTITUTIONS = 800_000  # This limits the work on a formula with too many cells to try every tuple.
MAX_FORESEEN = 3_000_000  # So does this, on the substitutions at one cell times the cells that are left.

_ARGUMENTS_PER_SUBSTITUTION = 8  # A node with so many arguments counts once more.
_MOST_REMEMBERED = 300_000


def machine_of(formula: Formula, cells: list[int], size: int, *, is_limited: bool) -> Machine:
    """Return a machine that accepts the digits for which a formula is true.

    Args:
        formula: The formula.
        cells: The cells in the order in which they are read. They include all that the formula names.
        size: The highest digit.
        is_limited: Whether unrolling the machine raises ValueError past the limits on work.
    """
    residuals = _Residuals(size)
    count_on_reaching: dict[int, int] = {}  # This has the substitutions made before each position.

    def step(residual: Formula, position: int, digit: int) -> Formula | None:
        if position == 0:  # The formula is simplified only if the machine is ever unrolled.
            residual = residuals.start(formula)
        so_far = residuals.substitutions
        at_this_cell = so_far - count_on_reaching.setdefault(position, so_far)
        foreseen = at_this_cell * (len(cells) - position)
        if is_limited and (so_far > MAX_SUBSTITUTIONS or foreseen > MAX_FORESEEN):
            raise ValueError(
                f"a part of a `where` is set to pass the limit of {MAX_SUBSTITUTIONS:,} substitutions; "
                "split it with `and` or `all` into parts that each have fewer cells"
            )
        after = residuals.after(residual, cells[position], digit)
        return None if after == 0 or after is ERROR else after

    def test(digits: list[int]) -> bool:
        return is_true(formula, dict(zip(cells, digits, strict=True)))

    # What is left after the last cell is a number, and `step` has rejected it if it is false.
    return Machine(size, cells, [formula], step, is_final=lambda _: True, direct_test=test)


class _Residuals:
    """Simplifies formulas as digits are put into them.

    In a simplified sum, any constant is the first of just two arguments. Residuals that differ only in a
    running total then share the second.
    """

    def __init__(self, size: int) -> None:
        self.substitutions = 0
        self._size = size
        self._start: Formula | None = None
        self._simplified: dict[tuple[str, tuple[Formula, ...]], Formula] = {}
        self._substituted: dict[tuple[Node, int, int], Formula] = {}

    def start(self, formula: Formula) -> Formula:
        """Return the simplified truth of the machine's formula, which is worked out on the first call."""
        if self._start is None:
            simplified: dict[Formula, Formula] = {}
            for node in nodes_of(formula):
                if node.name == "cell":
                    simplified[node] = cell_node(cell_of(node), self._size)
                elif node.arguments:
                    arguments = [simplified.get(argument, argument) for argument in node.arguments]
                    simplified[node] = self._simplify(node.name, *arguments)
            self._start = self._simplify("all", simplified.get(formula, formula))
        return self._start

    def after(self, residual: Formula, cell: int, digit: int) -> Formula:
        """Return the residual once a cell holds this digit."""
        if isinstance(residual, Node) and residual.cells == 1 << cell:  # No node is left to make or remember.
            return int(is_true(residual, {cell: digit}))
        if len(self._substituted) > _MOST_REMEMBERED:
            self._substituted.clear()
        return self._substitute(residual, cell, digit)

    def _substitute(self, formula: Formula, cell: int, digit: int) -> Formula:
        """Return a formula with a digit in place of a cell, and simplified."""
        if isinstance(formula, int) or not formula.cells & (1 << cell):
            return formula
        if formula.name == "cell":
            return digit
        key = (formula, cell, digit)
        result = self._substituted.get(key)
        if result is None:
            self.substitutions += 1 + len(formula.arguments) // _ARGUMENTS_PER_SUBSTITUTION
            arguments = tuple([self._substitute(argument, cell, digit) for argument in formula.arguments])
            if formula.cells == 1 << cell:
                result = formula_of(formula.name, arguments)
            else:
                result = self._simplify(formula.name, *arguments)
            self._substituted[key] = result
        return result

    def _simplify(self, name: str, *arguments: Formula) -> Formula:
        """Return an operation on simplified arguments, simplified itself."""
        result = self._simplified.get((name, arguments))
        if result is None:
            result = self._rewrite(name, arguments)
            if isinstance(result, Node) and result.is_safe and result.low == result.high:
                result = result.low
            self._simplified[name, arguments] = result
        return result

    def _rewrite(self, name: str, arguments: tuple[Formula, ...]) -> Formula:
        """Apply one rule of simplification to an operation, and simplify the result further if it changed."""
        if all(isinstance(argument, int) for argument in arguments):
            return formula_of(name, arguments)
        if arguments[0] is ERROR:
            return ERROR
        simpler = arguments
        match name, arguments:
            case "if", (int(test), if_true, if_false):
                return if_true if test else if_false
            case "and" | "or", _ if all(map(_is_truth, arguments)):
                return self._simplify("all" if name == "and" else "any", *arguments)
            case "all" | "any", (only,) if _is_truth(only):
                return only
            case (("sum" | "min" | "max" | "and" | "or"), (only,)):
                return only
            case "and" | "or" | "all" | "any", _:
                simpler = _arguments_that_matter(name, arguments)
            case "sum", _:
                simpler = self._constant_first(arguments)
            case "min" | "max", _:  # Of the numbers, only the least or the greatest matters.
                numbers = [argument for argument in arguments if isinstance(argument, int)]
                nodes = [argument for argument in dict.fromkeys(arguments) if isinstance(argument, Node)]
                simpler = (*sorted(numbers, reverse=name == "max")[:1], *nodes)
            case "in", (value, *listed) if not all(isinstance(member, int) for member in listed):
                # This is `max` and not `any`, since `in` evaluates every member of its list.
                return self._simplify("max", *[self._simplify("==", value, member) for member in listed])

            # The rest move a sum's constant outward, or shrink it, so that more residuals are equal.
            case "*", (Node() as node, int(factor)):
                simpler = (factor, node)
            case "*", (int(factor), Node(name="sum", arguments=(int(constant), rest))):
                return self._simplify("sum", factor * constant, self._simplify("*", factor, rest))
            case "%", (Node(name="sum", arguments=(int(constant), rest)), int(modulus)) if modulus:
                simpler = (self._simplify("sum", constant % modulus, rest), modulus)
            case _, (Node(name="sum", arguments=(int(constant), rest)), int(limit)) if name in COMPARISONS:
                simpler = (rest, limit - constant)
            case _, (left, Node() as right) if name in COMPARISONS:
                simpler = (self._simplify("sum", left, self._simplify("*", -1, right)), 0)
        return formula_of(name, arguments) if simpler == arguments else self._simplify(name, *simpler)

    def _constant_first(self, arguments: tuple[Formula, ...]) -> tuple[Formula, ...]:
        """Return the arguments of a sum as one constant and the sum of the rest, or with no constant if 0."""
        constant = 0
        nodes: list[Formula] = []
        for argument in arguments:
            if isinstance(argument, int):
                constant += argument
            elif argument.name == "sum" and isinstance(argument.arguments[0], int):
                constant += argument.arguments[0]
                nodes.append(argument.arguments[1])
            else:
                nodes.append(argument)
        return (constant, self._simplify("sum", *nodes)) if constant else tuple(nodes)


def _arguments_that_matter(name: str, arguments: tuple[Formula, ...]) -> tuple[Formula, ...]:
    """Return the arguments of `and`, `or`, `all` or `any`, less those that can't affect the result."""
    stops_at_truth = name in ("or", "any")
    kept: list[Formula] = []  # These are the nodes before the last argument that Python can reach.
    last = arguments[-1]
    for argument in arguments[:-1]:
        if isinstance(argument, Node):
            kept.append(argument)
        elif bool(argument) == stops_at_truth:
            last = argument
            break

    if isinstance(last, int):
        stops_at_last = bool(last) == stops_at_truth
        # The result is then the same wherever Python stops, but for an `or`, which gives that very argument.
        if stops_at_last and name != "or" and all(map(is_safe, kept)):
            return (last,)
        # `all` and `any` pass over such a number, while `and` and `or` may give it as their value.
        if not stops_at_last and name in ("all", "any") and kept:
            return tuple(dict.fromkeys(kept))
    return (*dict.fromkeys(kept), last)


def _is_truth(formula: Formula) -> bool:
    low, high = range_of(formula)
    return low >= 0 and high <= 1
