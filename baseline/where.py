"""Turn the condition of a `where` rule into constraints. `expressions.py` has its language.

The condition is split into conjuncts, which must all be true. A conjunct that is a linear comparison is
stated through its coefficients. Any other becomes a state machine on the cells that it names.

A certificate names its premises by their cells and coefficients. So the split and the cells follow the text
as docs/certificates.md says, and nothing is simplified before they are known.
"""

import re
from collections.abc import Hashable, Iterator
from math import gcd

from baseline.constraints import Constraints
from baseline.formulas import (
    COMPARISONS,
    Formula,
    Node,
    as_weighted_sum,
    cell_node,
    cell_of,
    cells_of,
    formula_of,
    is_true,
    nodes_of,
)
from baseline.machines import Machine
from baseline.residuals import machine_of

# A rule's sentence is for people. It follows a comma, and is in straight or curly quotes.
SENTENCE = r""",\s*+("([^"\\]|\\.)*+"|'([^'\\]|\\.)*+'|“[^“”]*+”|‘[^‘]*’)"""

MAX_TUPLES = 1_000_000  # A conjunct with no more tuples of digits than this is *small*.
MAX_WORK = 1_500_000_000  # This limits the tuples of small conjuncts times their arguments, over a board.
MAX_FACTORS = 6  # This limits a product in a conjunct that is not small.

_MOST_CELLS_TIED = 4  # The cells of a node with no more than this are best read close together.
# These are the least and the most that a comparison lets its left side exceed its right side by.
_EXCESSES = {"==": (0, 0), "!=": (0, 0), "<": (None, -1), "<=": (None, 0), ">": (1, None), ">=": (0, None)}

_Shapes = dict[Hashable, Machine]  # This has a machine for each formula, whichever cells it is about.


def require_condition(constraints: Constraints, text: str) -> None:
    """Add the constraints under which the condition in this text is true.

    Raises:
        ValueError: If the text is not a valid condition on the board's cells, or passes a limit.
    """
    condition = constraints.reader.read(re.sub(SENTENCE + "$", "", text, count=1))
    named_cells = cells_of(condition)
    if not named_cells:
        raise ValueError("it names no cell")

    shapes: _Shapes = {}
    constant_truths = set()
    for conjunct in _conjuncts(condition, visited=set()):
        if isinstance(conjunct, int) or not conjunct.cells:
            constant_truths.add(is_true(conjunct, {}))
            continue
        constraints.reader.count_pieces(sum(1 + len(node.arguments) for node in nodes_of(conjunct)))
        if not _require_if_linear(constraints, conjunct, shapes):
            cells = _reading_order(conjunct, constraints.size)
            constraints.require_machine(_machine(constraints, conjunct, cells, shapes))

    # A diagram needs a cell. So for a conjunct that has none, such as `1 > 2`, a certificate may name any of
    # the rule's cells, and each gets a machine. That of a true conjunct adds no condition.
    for truth in constant_truths:
        for cell in named_cells:
            machine = _machine(constraints, int(truth), [cell], shapes)
            constraints.require_machine(machine, is_implied=truth)


def _conjuncts(formula: Formula, visited: set[Formula]) -> Iterator[Formula]:
    """Yield the parts that must all be true: those of `and`, `all` and `not any`, and a chain's links."""
    if formula in visited:
        return
    visited.add(formula)
    match formula:
        case Node(name="and" | "all", arguments=arguments):
            for argument in arguments:
                yield from _conjuncts(argument, visited)
        case Node(name="not", arguments=(Node(name="any") as inner,)):
            for argument in inner.arguments:
                yield formula_of("not", (argument,))
        case _:
            yield formula


def _require_if_linear(constraints: Constraints, conjunct: Node, shapes: _Shapes) -> bool:
    """Add a conjunct that compares two linear sums, and return True. For any other, return False."""
    if conjunct.name not in COMPARISONS:
        return False
    left, right = conjunct.arguments
    constant, terms = as_weighted_sum(formula_of("sum", (left, formula_of("*", (-1, right)))))
    if any(node.name != "cell" for node in terms) or not any(terms.values()):
        return False
    coefficients = {cell_of(node): coefficient for node, coefficient in terms.items() if coefficient}
    least, most = (None if excess is None else excess - constant for excess in _EXCESSES[conjunct.name])

    # The sum is a multiple of the coefficients' greatest common divisor, so its limits can be rounded inward.
    divisor = gcd(*coefficients.values())
    reduced = {cell: coefficient // divisor for cell, coefficient in coefficients.items()}
    reduced_least = None if least is None else (least + divisor - 1) // divisor
    reduced_most = None if most is None else most // divisor

    # With the large coefficients first, most running totals settle the comparison early.
    cells = sorted(reduced, key=lambda cell: -abs(reduced[cell]))
    products = [formula_of("*", (reduced[cell], cell_node(cell, constraints.size))) for cell in cells]
    total = formula_of("sum", tuple(products))
    formula = _reduced_comparison(conjunct.name, total, reduced_least, reduced_most)

    if conjunct.name == "!=":  # No limits on a sum can state this.
        constraints.require_machine(_machine(constraints, formula, cells, shapes, is_linear=True))
        return True
    constraints.require_sum(coefficients, least, most)
    if divisor > 1:
        constraints.require_sum(reduced, reduced_least, reduced_most)

    # The sums say it all. But a certificate may use a diagram for a comparison that has coefficients other
    # than 1 and -1, or that no digits meet, and the checker then needs a machine on the same cells.
    is_plain_sum = all(abs(coefficient) == 1 for coefficient in reduced.values())
    may_be_true = isinstance(formula, Node) and formula.high == 1
    if not (is_plain_sum and may_be_true):
        machine = _machine(constraints, formula, cells, shapes, is_linear=True)
        constraints.require_machine(machine, is_implied=True)
    return True


def _reduced_comparison(sign: str, total: Formula, least: int | None, most: int | None) -> Formula:
    """Return the formula that a total keeps to its limits or, if the `sign` is "!=", that it doesn't."""
    if least is not None and most is None:
        return formula_of(">=", (total, least))
    if least is None and most is not None:
        return formula_of("<=", (total, most))
    if most is not None and least == most:
        return formula_of(sign, (total, most))
    return int(sign == "!=")  # The limits were rounded past each other, so the two sides are never equal.


def _machine(
    constraints: Constraints, formula: Formula, cells: list[int], shapes: _Shapes, *, is_linear: bool = False
) -> Machine:
    """Return a machine that accepts the digits for which a formula is true, or raise ValueError at a limit.

    Args:
        constraints: The board's constraints, in which the work is counted.
        formula: The formula.
        cells: Its cells, in the order in which they are read.
        shapes: The machines of this rule so far. Formulas that differ only in their cells share one.
        is_linear: Whether it is a linear comparison. Its states are only running totals, so it is not charged
            for every tuple of digits.
    """
    nodes = nodes_of(formula)
    shape = _shape_of(formula, nodes, cells)
    if shape not in shapes:
        tuple_count = constraints.size ** len(cells)
        is_small = tuple_count <= MAX_TUPLES
        if is_small and not is_linear:
            constraints.work += tuple_count * sum(len(node.arguments) for node in nodes)
        if constraints.work > MAX_WORK:
            raise ValueError(
                f"the tuples of digits of the `where` rules, times their operations, pass the limit of "
                f"{MAX_WORK:,}; give each part fewer cells"
            )
        if not is_small:
            _check_products(nodes)
        shapes[shape] = machine_of(formula, cells, constraints.size, is_limited=not is_small)
    return shapes[shape].on_cells(cells)


def _shape_of(formula: Formula, nodes: list[Node], cells: list[int]) -> Hashable:
    """Describe a formula by its `nodes`, with each cell's position in `cells` in place of the cell."""
    # A number stands for itself, so a node's label is a text, which can't be taken for one.
    label_of: dict[Formula, Hashable] = {node: f"node {number}" for number, node in enumerate(nodes)}
    position_of = {cell: position for position, cell in enumerate(cells)}
    descriptions: list[Hashable] = []
    for node in nodes:
        if node.name == "cell":
            descriptions.append(position_of[cell_of(node)])
        else:
            descriptions.append((node.name, *[label_of.get(part, part) for part in node.arguments]))
    return len(cells), label_of.get(formula, formula), *descriptions


def _check_products(nodes: list[Node]) -> None:
    """Refuse a product of many cells, as its running value would give a machine too many states."""
    factor_count: dict[Formula, int] = {}
    for node in nodes:
        if node.name == "*":
            factor_count[node] = sum(factor_count.get(argument, 0) for argument in node.arguments)
        else:
            factor_count[node] = 1 if node.cells else 0
        if node.name == "*" and -1 in node.arguments:  # This is how -x is written, and it counts as one.
            factor_count[node] = 1
        if factor_count[node] > MAX_FACTORS and node.cells.bit_count() > MAX_FACTORS:
            raise ValueError(f"a product in it passes the limit of {MAX_FACTORS} cells")


def _reading_order(conjunct: Node, size: int) -> list[int]:
    """Return the cells as written, by rows or by columns: whichever keeps cells that are tied closest."""
    cells = cells_of(conjunct)
    if len(cells) <= _MOST_CELLS_TIED:
        return cells
    tied_to = dict.fromkeys(cells, 0)
    for node in nodes_of(conjunct):
        if 1 < node.cells.bit_count() <= _MOST_CELLS_TIED:
            for cell in cells_of(node):
                tied_to[cell] |= node.cells

    def cost(order: list[int]) -> int:
        """Estimate the states, each of which holds the digits of cells that are tied to an unread one."""
        unread = conjunct.cells
        waiting: list[int] = []
        states = 0
        for cell in order:
            unread &= ~(1 << cell)
            waiting = [earlier for earlier in (*waiting, cell) if tied_to[earlier] & unread]
            states += size ** len(waiting)
        return states

    by_rows = sorted(cells)
    by_columns = sorted(cells, key=lambda cell: (cell % size, cell))
    return min(cells, by_rows, by_columns, key=cost)
