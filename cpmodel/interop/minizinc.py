"""A board's model in MiniZinc."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import assert_never

from cpmodel.game.board import Board
from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.objective import Objective
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitive

# Each global comes from its own file, since globals.mzn fails with some solvers' libraries.
_MODEL = """\
% Target Sudoku: complete the board so that the sum of digit * weight is {best}.
include "all_different.mzn";
include "mdd_nondet.mzn";

int: n = {size};
array[1..n, 1..n] of 0..n: clue = {clues};
array[1..n, 1..n] of int: weight = {weights};

array[1..n, 1..n] of var 1..n: x;
var int: score = sum(r, c in 1..n)(weight[r, c] * x[r, c]);

constraint forall(r, c in 1..n where clue[r, c] > 0)(x[r, c] = clue[r, c]);
{constraints}

% The same score, less the houses' fixed sums, which prunes far sooner. Remove this if you change a weight.
constraint score = {reduced};

solve :: int_search(x, dom_w_deg, indomain_max) {direction} score;
output ["score = \\(score)\\n"] ++ [show(x[r, c]) ++ if c = n then "\\n" else " " endif | r, c in 1..n];
"""


def minizinc(board: Board, objective: Objective) -> str:
    size = board.size
    constant, reduced = objective.reduced()
    lines = [f"constraint {_condition(house, size)};  % {house}" for house in board.ruleset.layout.houses()]
    for rule in board.ruleset.rules:
        lines += ["", f"% {rule.text}", *(f"constraint {_condition(own, size)};" for own in rule.built)]
    return _MODEL.format(
        best="lowest" if objective.minimize else "highest",
        direction="minimize" if objective.minimize else "maximize",
        size=size,
        clues=_square(list(board.cells), size),
        weights=_square(list(objective.weights), size),
        constraints="\n".join(lines),
        reduced=f"{constant} + {_sum(enumerate(reduced), size)}",
    )


def _square(numbers: list[int], size: int) -> str:
    rows = (", ".join(map(str, numbers[first : first + size])) for first in range(0, len(numbers), size))
    return "\n  [| " + "\n   | ".join(rows) + " |]"


def _x(cell: int, size: int) -> str:
    return f"x[{cell // size + 1},{cell % size + 1}]"


def _list(items: Iterable[object], ends: str = "[]") -> str:
    return ends[0] + ", ".join(map(str, items)) + ends[1]


def _sum(terms: Iterable[tuple[int, int]], size: int) -> str:
    text = " + ".join(f"{k} * {_x(cell, size)}".removeprefix("1 * ") for cell, k in terms if k)
    return text.replace("+ -1 * ", "- ").replace("+ -", "- ") or "0"


def _condition(primitive: Primitive, size: int) -> str:
    match primitive:
        case House(cells=cells) | AllDifferent(cells):
            return f"all_different({_list(_x(cell, size) for cell in cells)})"
        case Linear(cells, coefficients, least, most):
            total = _sum(zip(cells, coefficients, strict=True), size)
            limits = [("=", least)] if least == most else [(">=", least), ("<=", most)]
            conditions = [f"{total} {sign} {limit}" for sign, limit in limits if limit is not None]
            return " /\\ ".join(conditions) or "true"
        case Diagram(cells, layers):
            if not all(layers):
                return "false"
            return f"mdd_nondet({_list(_x(cell, size) for cell in cells)}, {', '.join(_graph(primitive))})"
        case AllowedDigits(cell, digits):
            return f"{_x(cell, size)} in {_list(sorted(digits), '{}')}"
        case _:
            assert_never(primitive)


def _graph(diagram: Diagram) -> Iterator[str]:
    """Its nodes with their levels, and its arcs' sources, digits and targets. The top is 1, the bottom 0."""
    widths = [1 + max(arc.source for arc in arcs) for arcs in diagram.layers]
    firsts = [*accumulate(widths[:-1], initial=1), 0]
    arcs = [(layer, arc) for layer, own in enumerate(diagram.layers) for arc in own]
    yield str(sum(widths))
    yield _list(level for level, width in enumerate(widths, 1) for _ in range(width))
    yield str(len(arcs))
    yield _list(firsts[layer] + arc.source for layer, arc in arcs)
    yield _list(_list(digits_in(arc.digits), "{}") for _, arc in arcs)
    yield _list(firsts[layer + 1] + arc.target for layer, arc in arcs)
