"""Turn an objective's expression into a value for each digit in each cell."""

from typing import NamedTuple

from cpmodel.game.language.operations import Kind
from cpmodel.game.language.terms import Term, evaluate, in_order, summands
from cpmodel.game.language.unrolling import unrolled
from cpmodel.game.language.work import Work
from cpmodel.game.layout import Layout

_USE_THE_MODEL = "for any other objective, set it on the model from `build_model`"


class ObjectiveTerms(NamedTuple):
    """An objective whose value is `score_factor * score + sum(table[cell][digit - 1])` for every grid."""

    score_factor: int
    table: tuple[tuple[int, ...], ...]


def objective_terms(text: str, layout: Layout) -> ObjectiveTerms:
    """Read an objective, in which `score` stands for the score under the weights.

    Args:
        text: An expression in the language of `where`. A constant in it is added to the first cell's values.
        layout: The board's layout.

    Raises:
        ValueError: If the text is not valid, may divide by zero, or is no sum of terms on one cell each.
    """
    geometry = layout.geometry
    work = Work()
    # The score counts as a cell past the last, so that it is not taken for a constant.
    score = Term(Kind.SCORE, (), cell_mask=1 << geometry.area, least=-1, most=1)
    score_factor = 0
    table = [[0] * geometry.size for _ in geometry.cells]
    for summand, factor in summands(unrolled(text, layout, work, score).root).items():
        if summand is score:
            score_factor = factor
            continue
        if summand.cell_mask & score.cell_mask:
            raise ValueError(f"score may only be multiplied by a number, and added; {_USE_THE_MODEL}")
        cells = [cell for cell in geometry.cells if summand.cell_mask & (1 << cell)]
        if len(cells) > 1:
            first, second = map(geometry.cell_name, cells[:2])
            raise ValueError(
                f"it must be a sum of terms that each depend on one cell, but a term has both {first} and "
                f"{second}; {_USE_THE_MODEL}"
            )
        cell = cells[0] if cells else 0
        terms = in_order(summand)
        work.add(geometry.size * sum(1 + len(term.operands) for term in terms), "use fewer terms")
        for digit in geometry.digits:
            value, is_defined = evaluate(terms, {cell: digit})
            if not is_defined:
                when = f" when {geometry.cell_name(cell)} is {digit}" if cells else ""
                raise ValueError(f"it divides by zero, or takes the min or max of nothing{when}")
            table[cell][digit - 1] += factor * value
    return ObjectiveTerms(score_factor, tuple(map(tuple, table)))
