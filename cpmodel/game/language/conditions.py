"""`Condition`: an expression that must be true, as a direct test and as primitives.

It is split into *parts* that must all be true: at each top `and`, `all` and `not any`, and at each link of a
chain of comparisons. docs/certificates.md relies on this split, and on the cells that each primitive gets.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from cpmodel.game.diagrams import Diagram
from cpmodel.game.language.folding import diagram_by_folding
from cpmodel.game.language.operations import Kind
from cpmodel.game.language.sums import LinearComparison, linear_comparison
from cpmodel.game.language.terms import Term, cells_in, evaluate, in_order, operation
from cpmodel.game.language.truth_tables import MAX_TUPLES, diagram_of_table, steps_for_table
from cpmodel.game.language.unrolling import unrolled
from cpmodel.game.language.work import SPLIT_IT, Work
from cpmodel.game.layout import Layout
from cpmodel.game.primitives import Linear, Primitive

# A running product takes too many values to serve as a state. So in a part that is too large for a truth
# table, a product may have only this many factors.
MAX_FACTORS = 6

_STEPS_PER_PART = 20
_STEPS_PER_TERM = 3


class _Part(NamedTuple):
    """A part of a condition.

    Attributes:
        terms: Its tree, in order.
        cells: Its cells, in the order in which they first come.
        shape: A key that is equal for parts that say the same of their cells, and so are built only once.
    """

    terms: list[Term]
    cells: tuple[int, ...]
    shape: Hashable


class Condition:
    """An expression that must be true. Making one raises ValueError if the text is not valid.

    Attributes:
        cells: The cells that it names, in the order in which they first come.
        spans_board: Whether it is a rule for the whole board.
        steps: The work that it takes. Until the primitives are built, this has only what could be foreseen,
            such as the truth tables.
    """

    def __init__(self, text: str, layout: Layout) -> None:
        work = Work()
        self._size = layout.geometry.size
        root, spans_board = unrolled(text, layout, work)
        self._terms = in_order(root)
        self.cells = cells_in(self._terms)
        if not self.cells:
            raise ValueError("it names no cell")
        self.spans_board = spans_board or len(self.cells) == layout.geometry.area

        self._parts = [_part_of(term, work) for term in _roots_of_parts(root) if not _is_always_true(term)]
        # One part of each shape is planned and built. The others get its primitives, on their own cells.
        self._sample_of = {part.shape: part for part in self._parts}
        self._comparison_of: dict[Hashable, LinearComparison] = {}
        for part in self._sample_of.values():
            self._plan(part, work)
        self.steps = work.steps

    def holds(self, digits: Mapping[int, int] | Sequence[int]) -> bool:
        """Return whether it is true, and divides by no zero, with `digits[cell]` in each of its cells."""
        value, is_defined = evaluate(self._terms, digits)
        return bool(value and is_defined)

    def primitives(self, *, for_lp: bool) -> Iterator[Primitive]:
        """Yield the primitives of each part, or raise ValueError once they take too much work.

        The two forms differ only for a linear comparison. With `for_lp` it is in lowest terms, and may have a
        diagram (see `sums`), which is the form in `RuleSet.primitives`. Otherwise it is one `Linear` with the
        user's own numbers, which is the form for the general kernel, the techniques and other programs.
        """
        primitives_of_shape = self._primitives_of_shape
        for part in self._parts:
            if not part.cells:  # The part is false. A diagram needs a cell, so it borrows one.
                yield Diagram(self.cells[:1], ((),))
                continue
            primitives = primitives_of_shape[part.shape]
            comparison = self._comparison_of.get(part.shape)
            if not for_lp and comparison and comparison.as_written:
                primitives = [comparison.as_written]
            cell_in_part = dict(zip(self._sample_of[part.shape].cells, part.cells, strict=True))
            for primitive in primitives:
                yield primitive._replace(cells=tuple(cell_in_part[cell] for cell in primitive.cells))

    @cached_property
    def _primitives_of_shape(self) -> dict[Hashable, list[Linear | Diagram]]:
        """The primitives of each shape, on the cells of its sample."""
        # Rule sets share a rule. So `steps` changes only on success, and a second try fails in the same way.
        work = Work()
        work.add(self.steps)
        built = {shape: self._build(part, work) for shape, part in self._sample_of.items()}
        self.steps = work.steps
        return built

    def _plan(self, part: _Part, work: Work) -> None:
        """Keep a part's linear comparison if it is one, and count the work that it is known to need."""
        if comparison := linear_comparison(part.terms[-1], part.cells, self._size):
            self._comparison_of[part.shape] = comparison
            work.add(comparison.steps)
        elif self._has_table(part):
            work.add(steps_for_table(part.terms, self._size))
        else:
            _refuse_long_products(part.terms)

    def _build(self, part: _Part, work: Work) -> list[Linear | Diagram]:
        if not part.cells:
            return []
        if part.shape in self._comparison_of:
            return self._comparison_of[part.shape].primitives()
        build = diagram_of_table if self._has_table(part) else diagram_by_folding
        return [build(part.terms, self._size, work)]

    def _has_table(self, part: _Part) -> bool:
        tuple_count: int = self._size ** len(part.cells)
        return tuple_count <= MAX_TUPLES


def _part_of(root: Term, work: Work) -> _Part:
    """Return the part whose tree has this root."""
    terms = in_order(root)
    work.add(_STEPS_PER_PART + sum(_STEPS_PER_TERM + len(term.operands) for term in terms))
    # The shape names each operand by its place in `terms`, and so holds no cell. It still tells two cells
    # apart, as each has just one term. For a number, `least` is its value.
    place_of = {term: place for place, term in enumerate(terms)}
    shape = tuple((term.kind, term.least, *map(place_of.get, term.operands)) for term in terms)
    return _Part(terms, cells_in(terms), shape)


def _roots_of_parts(root: Term) -> Iterator[Term]:
    """Yield the root of each part of a condition once, from left to right."""
    seen: set[Hashable] = set()
    waiting = [root]
    while waiting:
        term = waiting.pop()
        if term in seen:
            continue
        seen.add(term)
        if term.kind in (Kind.AND, Kind.ALL):
            waiting += reversed(term.operands)
        elif term.kind is Kind.NOT and term.operands[0].kind is Kind.ANY:
            # The negations are new terms, which `seen` can't know. So it notes the `any` that they come from.
            if term.operands not in seen:
                members = term.operands[0].operands
                waiting += [operation(Kind.NOT, (member,)) for member in reversed(members)]
                seen.add(term.operands)
        else:
            yield term


def _is_always_true(part: Term) -> bool:
    return part.is_constant and part.least != 0


def _refuse_long_products(terms: Sequence[Term]) -> None:
    """Raise ValueError if a tree, given in order, multiplies too many factors that depend on cells."""
    factor_counts = Counter[Term]()
    for term in terms:
        if term.kind is Kind.MULTIPLY:
            factor_counts[term] = sum(factor_counts[operand] for operand in term.operands)
        elif term.cell_mask:
            factor_counts[term] = 1
        if min(factor_counts[term], term.cell_mask.bit_count()) > MAX_FACTORS:
            raise ValueError(f"a product in it has more than the limit of {MAX_FACTORS} cells; {SPLIT_IT}")
