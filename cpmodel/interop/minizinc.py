"""A board's model in MiniZinc, which has a variable `x[row, column]` for each cell.

Each house, and each primitive of each rule, becomes one constraint. A cage on a 4×4 board becomes:

    % cage 5 r1c1 r1c2
    constraint all_different([x[1,1], x[1,2]]);
    constraint x[1,1] + x[1,2] = 5;
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import assert_never

from cpmodel.game.board import Board
from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.objective import Objective
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitive

# Each global comes from its own file, since globals.mzn fails with some solvers' libraries.
_MODEL = """\
% Target Sudoku: complete the board so that the sum of {terms} is {best}.
include "all_different.mzn";
include "mdd_nondet.mzn";

int: n = {size};
array[1..n, 1..n] of 0..n: clue = {clues};
{data}

array[1..n, 1..n] of var 1..n: x;
var int: score = sum(r, c in 1..n)({term});

constraint forall(r, c in 1..n where clue[r, c] > 0)(x[r, c] = clue[r, c]);
{constraints}
{reduced}
solve :: int_search(x, dom_w_deg, indomain_max) {direction} score;
output ["score = {shown}\\n"] ++ [show(x[r, c]) ++ if c = n then "\\n" else " " endif | r, c in 1..n];
"""
_REDUCED_SCORE = """
% The same score, less the houses' fixed sums, which prunes far sooner. Remove this if you change a weight.
constraint score = {constant} + {sum};
"""


def write_minizinc(board: Board, objective: Objective) -> str:
    """Return a model whose optimum is the best score of the `board` under the `objective`."""
    size = board.size
    lines = [f"constraint {_condition(house, size)};  % {house}" for house in board.ruleset.layout.houses()]
    for rule in objective.without_forbidden(board).ruleset.rules:
        lines += ["", f"% {rule.text}"]
        lines += [f"constraint {_condition(primitive, size)};" for primitive in rule.built_primitives]
    return _MODEL.format(
        best="lowest" if objective.minimize else "highest",
        direction="minimize" if objective.minimize else "maximize",
        size=size,
        clues=_matrix(board.cells, size),
        constraints="\n".join(lines),
        **_parts_for_score(objective),
    )


def _parts_for_score(objective: Objective) -> dict[str, str]:
    """Return the parts of `_MODEL` that state the score. Values with decimals are scaled to whole numbers."""
    geometry = objective.ruleset.geometry
    table, denominator, _ = objective.values
    if objective.cell_weights:
        reduction = objective.reduction
        reduced_sum = _weighted_sum(geometry.cells, reduction.weights, geometry.size)
        weights = _matrix([values[0] for values in table], geometry.size)
        parts = {
            "terms": "digit * weight",
            "data": f"array[1..n, 1..n] of int: weight = {weights};",
            "term": "weight[r, c] * x[r, c]",
            "reduced": _REDUCED_SCORE.format(constant=reduction.constant, sum=reduced_sum),
        }
    else:
        rows = _matrix([value for values in table for value in values], geometry.size)
        parts = {
            "terms": "its digits' values",
            "data": f"array[1..n * n, 1..n] of int: value = {rows};  % by cell and digit",
            "term": "value[(r - 1) * n + c, x[r, c]]",
            "reduced": "",
        }
    if denominator == 1:
        return {**parts, "shown": "\\(score)"}
    parts["data"] = f"% These numbers, and `score`, are {denominator} times the true ones.\n{parts['data']}"
    return {**parts, "shown": f"\\(fix(score) / {denominator})"}


def _condition(primitive: Primitive, size: int) -> str:
    """Return the Boolean expression that states a primitive."""
    match primitive:
        case House(cells=cells) | AllDifferent(cells):
            return f"all_different({_variables(cells, size)})"
        case Linear():
            return _linear_condition(primitive, size)
        case Diagram():
            return _diagram_condition(primitive, size)
        case AllowedDigits(cell, digits):
            return f"{_variable(cell, size)} in {_set(sorted(digits))}"
        case _:
            assert_never(primitive)


def _linear_condition(linear: Linear, size: int) -> str:
    total = _weighted_sum(linear.cells, linear.coefficients, size)
    if linear.total is not None:
        return f"{total} = {linear.total}"
    conditions = []
    if linear.least is not None:
        conditions.append(f"{total} >= {linear.least}")
    if linear.most is not None:
        conditions.append(f"{total} <= {linear.most}")
    return " /\\ ".join(conditions) or "true"


def _diagram_condition(diagram: Diagram, size: int) -> str:
    """Return a decision diagram as a call of `mdd_nondet`.

    We number the nodes from 0 in each layer. Every arc lies on a path, so a layer's sources are all its
    nodes, and the last layer's targets are all 0. MiniZinc numbers them all in one sequence, which starts
    with 1 for the top node, and it calls the bottom node 0.
    """
    if not all(diagram.layers):
        return "false"  # The diagram has no path.
    widths = [1 + max(arc.source for arc in arcs) for arcs in diagram.layers]
    first_nodes = [*accumulate(widths[:-1], initial=1), 0]

    node_levels = []
    sources = []
    labels = []
    targets = []
    for layer, arcs in enumerate(diagram.layers):
        node_levels += [layer + 1] * widths[layer]
        for arc in arcs:
            sources.append(first_nodes[layer] + arc.source)
            labels.append(_set(digits_in(arc.digits)))
            targets.append(first_nodes[layer + 1] + arc.target)

    node_arguments = f"{len(node_levels)}, {_array(node_levels)}"
    arc_arguments = f"{len(sources)}, {_array(sources)}, {_array(labels)}, {_array(targets)}"
    return f"mdd_nondet({_variables(diagram.cells, size)}, {node_arguments}, {arc_arguments})"


def _weighted_sum(cells: Iterable[int], coefficients: Iterable[int], size: int) -> str:
    """Return a sum as a person would write it, such as "x[1,1] - 2 * x[1,2]"."""
    terms = []
    for cell, coefficient in zip(cells, coefficients, strict=True):
        if coefficient == 1:
            terms.append(_variable(cell, size))
        elif coefficient != 0:
            terms.append(f"{coefficient} * {_variable(cell, size)}")
    if not terms:
        return "0"
    return " + ".join(terms).replace("+ -1 * ", "- ").replace("+ -", "- ")


def _variable(cell: int, size: int) -> str:
    row, column = divmod(cell, size)
    return f"x[{row + 1},{column + 1}]"


def _variables(cells: Iterable[int], size: int) -> str:
    return _array(_variable(cell, size) for cell in cells)


def _matrix(numbers: Sequence[int], size: int) -> str:
    """Return the numbers as a two-dimensional array, in rows of this size, with a line for each row."""
    rows = (_with_commas(numbers[first : first + size]) for first in range(0, len(numbers), size))
    return "\n  [| " + "\n   | ".join(rows) + " |]"


def _array(items: Iterable[object]) -> str:
    return "[" + _with_commas(items) + "]"


def _set(items: Iterable[object]) -> str:
    return "{" + _with_commas(items) + "}"


def _with_commas(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))
