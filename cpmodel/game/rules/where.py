"""`where`: the user's own condition."""

from collections.abc import Iterable, Sequence

from cpmodel.game.diagrams import Diagram, unroll
from cpmodel.game.primitives import Linear, Primitive
from cpmodel.game.rules.expressions import COMPARISONS, Term, conjuncts, linear_form, parse, value_of
from cpmodel.game.rules.marks import Mark, Tint
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words

MAX_TUPLES = 1_000_000  # of one part that is not linear
MAX_WORK = 500_000_000  # for one rule: the tuples of each such part, times its operations
_LIMITS = {"Eq": (0, 0), "Lt": (None, -1), "LtE": (None, 0), "Gt": (1, None), "GtE": (0, None)}


class Where(Rule):
    usage = "where EXPRESSION"

    def read(self, words: Words) -> None:
        self.expression = words.whole_text()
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
        work = 0
        for part in conjuncts(self._term):
            if comparison := self._linear_comparison(part):
                yield comparison
                continue
            cells = tuple(dict.fromkeys(part.cells())) or self.cells[:1]
            if self.size ** len(cells) > MAX_TUPLES:
                most = max(count for count in range(12) if self.size**count <= MAX_TUPLES)
                raise ValueError(
                    f"a part that is not linear names {len(cells)} cells, but the limit is {MAX_TUPLES:,} "
                    f"tuples of digits, which is {most} cells at {self.geometry}; split it with `and`"
                )
            work += self.size ** len(cells) * _operations(part)
            if work > MAX_WORK:
                raise ValueError(f"its tuples, times its operations, pass the limit of {MAX_WORK:,}")
            yield self._listed(part, cells)

    def _linear_comparison(self, part: Term) -> Primitive | None:
        if part.kind not in COMPARISONS:
            return None
        form = linear_form(Term("Add", (part.parts[0], Term("USub", part.parts[1:]))))
        if form is None:
            return None
        terms = {cell: k for cell, k in form.items() if cell is not None and k}
        if not terms:
            return None
        constant = form.get(None, 0)
        coefficients = tuple(terms.values())
        if part.kind == "NotEq":  # which is no range, so follow the sum from cell to cell
            return unroll(
                list(terms),
                self.size,
                [constant],
                lambda total, at, digit: total + coefficients[at] * digit,
                lambda total: total != 0,
            )
        least, most = (None if limit is None else limit - constant for limit in _LIMITS[part.kind])
        return Linear(tuple(terms), coefficients, least, most)

    def _listed(self, part: Term, cells: tuple[int, ...]) -> Diagram:
        from cpmodel.game.rules.truth_tables import truth_table  # which loads NumPy

        def step(table: bytes, place: int, digit: int) -> bytes | None:
            """A state is what is left of the table."""
            length = len(table) // self.size
            rest = table[(digit - 1) * length : digit * length]
            return rest if 1 in rest else None

        return unroll(cells, self.size, [truth_table(part, cells, self.size)], step, lambda table: True)

    def caption(self) -> str:
        return f"In the yellow cells, {self.expression}."

    def marks(self) -> Iterable[Mark]:
        yield Tint(self.cells, "#f5e26b")


def _operations(term: Term) -> int:
    return 1 + sum(map(_operations, term.parts))
