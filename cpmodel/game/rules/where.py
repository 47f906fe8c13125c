"""`where`: the user's own condition.

The expression is split at its top `and`s. A part that compares two linear sums becomes a `Linear`, or a
diagram of the running total if its sign is `!=`. Any other part becomes a diagram of its truth table.
"""

from collections.abc import Iterable, Sequence

from cpmodel.game.diagrams import Diagram, accept_any, unroll
from cpmodel.game.primitives import Linear, Primitive
from cpmodel.game.rules.expressions import COMPARISONS, Term, conjuncts, linear_form, parse, value_of
from cpmodel.game.rules.marks import Mark, Tint
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words

MAX_TUPLES = 1_000_000  # The truth table of one part may have this many tuples of digits.
MAX_WORK = 500_000_000  # This limits the tuples of each table times its operations, summed over one rule.

_YELLOW = "#f5e26b"
# These are the least and the most that each comparison lets its left side minus its right side be.
_LIMITS = {"Eq": (0, 0), "Lt": (None, -1), "LtE": (None, 0), "Gt": (1, None), "GtE": (0, None)}


class Where(Rule):
    """An expression in Python's syntax is true. Its `cells` are those that the expression names."""

    name = "where"
    usage = "where EXPRESSION"
    takes_cells = False

    def read(self, words: Words) -> None:
        self.expression = words.take_whole_text()
        self._term = parse(self.expression, self.geometry)
        self.cells = tuple(dict.fromkeys(self._term.cells()))
        if not self.cells:
            raise ValueError("it names no cell")

    def holds(self, digits: Sequence[int]) -> bool:
        try:
            return bool(value_of(self._term, dict(zip(self.cells, digits, strict=True))))
        except ZeroDivisionError:
            return False

    def primitives(self) -> Iterable[Primitive]:
        """Yield a primitive for each part, or raise ValueError if the truth tables are too large."""
        work = 0
        for part in conjuncts(self._term):
            if comparison := self._linear_comparison(part):
                yield comparison
                continue
            # A diagram needs a cell, so a part that names none borrows one.
            cells = tuple(dict.fromkeys(part.cells())) or self.cells[:1]
            if self.size ** len(cells) > MAX_TUPLES:
                most = max(count for count in range(12) if self.size**count <= MAX_TUPLES)
                raise ValueError(
                    f"a part that is not linear names {len(cells)} cells, but the limit is {MAX_TUPLES:,} "
                    f"tuples of digits, which is {most} cells at {self.geometry}; split it with `and`"
                )
            work += self.size ** len(cells) * _count_operations(part)
            if work > MAX_WORK:
                raise ValueError(f"its tuples, times its operations, pass the limit of {MAX_WORK:,}")
            yield self._diagram_of_table(part, cells)

    def _linear_comparison(self, part: Term) -> Primitive | None:
        """Return the primitive for a part that compares two linear sums, or None for any other part."""
        if part.kind not in COMPARISONS:
            return None
        left, right = part.parts
        difference = Term("Add", (left, Term("USub", (right,))))
        form = linear_form(difference)
        if form is None:
            return None
        terms = {cell: coefficient for cell, coefficient in form.items() if cell is not None and coefficient}
        if not terms:
            return None
        constant = form.get(None, 0)
        coefficients = tuple(terms.values())
        if part.kind == "NotEq":  # The sums that it allows are no range, so it needs a diagram.

            def step(total: int, place: int, digit: int) -> int:
                """The state is the constant plus the terms read so far."""
                return total + coefficients[place] * digit

            return unroll(list(terms), self.size, [constant], step, lambda total: total != 0)
        least, most = (None if limit is None else limit - constant for limit in _LIMITS[part.kind])
        return Linear(tuple(terms), coefficients, least, most)

    def _diagram_of_table(self, part: Term, cells: tuple[int, ...]) -> Diagram:
        """Return the diagram of a part, by working out its truth for every tuple of its cells' digits."""
        # This loads NumPy, which no other rule needs.
        from cpmodel.game.rules.truth_tables import truth_table

        def step(table: bytes, place: int, digit: int) -> bytes | None:
            """The state is the slice of the truth table whose tuples start with the digits read so far."""
            length = len(table) // self.size
            rest = table[(digit - 1) * length : digit * length]
            return rest if 1 in rest else None

        return unroll(cells, self.size, [truth_table(part, cells, self.size)], step, accept_any)

    def caption(self) -> str:
        return f"In the yellow cells, {self.expression}."

    def marks(self) -> Iterable[Mark]:
        yield Tint(self.cells, _YELLOW)


def _count_operations(term: Term) -> int:
    return 1 + sum(map(_count_operations, term.parts))
