"""Make the diagram of a condition on many cells, by partial evaluation.

The state of the machine is what remains of the condition. A step puts the next cell's digit into it and folds
the constants. So `a % 2 + b % 2 + c % 2 == 2` becomes `b % 2 + c % 2 - 1 == 0` after any odd `a`, and all
those digits lead to one state. For a sum of terms, a state comes to the running total and the digits that
later terms still need.
"""

from collections.abc import Sequence
from itertools import accumulate

from cpmodel.game.diagrams import Diagram, accept_any, unroll
from cpmodel.game.language.operations import COMPARISONS, CONNECTIVES, Kind
from cpmodel.game.language.terms import Term, cells_in, number, operation
from cpmodel.game.language.work import Work, check_steps

_STEPS_PER_NEW_TERM = 6
_MOST_CELLS_OF_SMALL_TERM = 4  # The cells of a term with no more than this are best read close together.


def diagram_by_folding(terms: Sequence[Term], size: int, work: Work) -> Diagram:
    """Return the diagram of a condition, whose tree is given in order, on a board of this size."""
    cells = _reading_order(terms, size)
    folder = _Folder(work)
    false = folder.number(0)
    steps_on_reaching: dict[int, int] = {}  # This has the work so far when each place was first reached.

    def step(remainder: Term, place: int, digit: int) -> Term | None:
        work.add(2)
        steps_at_this_cell = work.steps - steps_on_reaching.setdefault(place, work.steps)
        # A later cell seldom takes under half as much. If even that would pass the limit, refuse at once.
        check_steps(steps_at_this_cell * (len(cells) - place) // 2)
        remainder = folder.with_digit(remainder, cells[place], digit)
        return None if remainder is false or remainder is folder.error else remainder

    # After the last cell only a number remains, and `step` has refused it unless it is true.
    return unroll(cells, size, [folder.condition(terms)], step, accept_any)


def _reading_order(terms: Sequence[Term], size: int) -> Sequence[int]:
    """Return the cells as written, by rows or by columns, whichever has the fewest digits to remember."""
    as_written = cells_in(terms)
    small_terms = [term for term in terms if 1 < term.cell_mask.bit_count() <= _MOST_CELLS_OF_SMALL_TERM]
    # A cell's *partners* are the cells that share a small term with it.
    partner_masks = dict.fromkeys(as_written, 0)
    for mask in {term.cell_mask for term in small_terms}:
        remaining = mask
        while remaining:
            cell = remaining.bit_length() - 1
            partner_masks[cell] |= mask
            remaining ^= 1 << cell

    def estimated_states(cells: Sequence[int]) -> int:
        """Estimate the states of all layers. A digit is remembered until its partners have been read."""
        total = 0
        remembered: list[int] = []
        for cell, read_mask in zip(cells, accumulate(1 << cell for cell in cells), strict=True):
            remembered = [other for other in [*remembered, cell] if partner_masks[other] & ~read_mask]
            total += size ** len(remembered)
        return total

    by_columns = sorted(as_written, key=lambda cell: (cell % size, cell))
    orders: list[Sequence[int]] = [as_written, sorted(as_written), by_columns]
    return min(orders, key=estimated_states)


class _Folder:
    """Makes simplified terms. Those that are written alike are one object, so states compare at once.

    A sum with a constant is kept as `constant + (the rest)`, and a comparison as `difference ? 0`. Remainders
    that differ only in a running total then share the rest, and the work on it is done once.

    Attributes:
        error: The term for whatever is certain to divide by zero.
    """

    def __init__(self, work: Work) -> None:
        self._work = work
        self._numbers: dict[int, Term] = {}
        self._folded: dict[tuple[Kind, tuple[Term, ...]], Term] = {}
        self._with_digit: dict[tuple[Term, int, int], Term] = {}
        self.error = operation(Kind.DIVIDE, (number(1), number(0)))

    def number(self, value: int) -> Term:
        """Return the term for a whole number."""
        if value not in self._numbers:
            self._numbers[value] = number(value)
        return self._numbers[value]

    def condition(self, terms: Sequence[Term]) -> Term:
        """Return the simplified truth of a tree, which is given in order."""
        simplified: dict[Term, Term] = {}
        for term in terms:
            if term.operands:
                simplified[term] = self._fold(term.kind, *[simplified[operand] for operand in term.operands])
            else:
                simplified[term] = term if term.cell_mask else self.number(term.least)
        return self._fold(Kind.ALL, simplified[terms[-1]])

    def with_digit(self, term: Term, cell: int, digit: int) -> Term:
        """Return what remains of a simplified term once a cell holds this digit."""
        if not term.cell_mask & (1 << cell):
            return term
        if not term.operands:
            return self.number(digit)
        remainder = self._with_digit.get((term, cell, digit))
        if remainder is None:
            self._work.add(1 + len(term.operands) // 2)
            operands = [self.with_digit(operand, cell, digit) for operand in term.operands]
            remainder = self._with_digit[term, cell, digit] = self._fold(term.kind, *operands)
        return remainder

    def _fold(self, kind: Kind, *operands: Term) -> Term:
        """Return the simplified term for an operation on simplified terms."""
        term = self._folded.get((kind, operands))
        if term is None:
            self._work.add(_STEPS_PER_NEW_TERM + len(operands) // 2)
            term = self._rewritten(kind, operands) or operation(kind, operands)
            if term.least == term.most and not term.may_fail:
                term = self.number(term.least)
            elif not term.cell_mask:  # It names no cell and yet has no value.
                term = self.error
            self._folded[kind, operands] = term
        return term

    def _rewritten(self, kind: Kind, operands: tuple[Term, ...]) -> Term | None:
        """Return a simpler term with the same outcome as this operation, or None if we know of none."""
        first = operands[0]
        if first is self.error:
            return first
        if kind in CONNECTIVES:
            is_all_or_any = kind in (Kind.ALL, Kind.ANY)
            return self._all_or_any(kind, operands) if is_all_or_any else self._and_or_or(kind, operands)
        if kind is Kind.IF:
            test, if_true, if_false = operands
            if test.kind is not Kind.NUMBER:
                return None
            return if_true if test.least else if_false
        if self.error in operands:  # The remaining operations work out all their operands.
            return self.error
        if kind is Kind.ADD:
            return self._sum(operands)
        if kind in COMPARISONS:
            zero = self.number(0)
            if operands[1] is zero:
                return None
            difference = self._fold(Kind.ADD, first, self._fold(Kind.NEGATE, operands[1]))
            return self._fold(kind, difference, zero)
        if kind in (Kind.MIN, Kind.MAX):
            return self._extreme(kind, operands)
        if kind is Kind.IN and any(member.cell_mask for member in operands[1:]):
            # This is `max` and not `any`, since `in` works out every member of its list.
            return self._fold(Kind.MAX, *[self._fold(Kind.EQUAL, first, member) for member in operands[1:]])
        return self._with_constant_moved(kind, operands)

    def _sum(self, operands: tuple[Term, ...]) -> Term | None:
        """Gather the constants of a sum's operands into one, which comes first unless it is 0."""
        total = 0
        rests = []
        for operand in operands:
            constant, rest = _constant_and_rest(operand)
            total += constant
            if rest:
                rests.append(rest)
        if not rests:
            return self.number(total)
        if total:
            rest = rests[0] if len(rests) == 1 else self._fold(Kind.ADD, *rests)
            return self._unless_same(Kind.ADD, (self.number(total), rest), operands)
        return rests[0] if len(rests) == 1 else self._unless_same(Kind.ADD, tuple(rests), operands)

    def _with_constant_moved(self, kind: Kind, operands: tuple[Term, ...]) -> Term | None:
        """Bring a sum's constant out of a negation or a multiple, or reduce it under a modulus.

        So `2 * (3 + a)` becomes `6 + a * 2`, and `(7 + a) % 3` becomes `(1 + a) % 3`.
        """
        if kind is Kind.MULTIPLY and operands[0].kind is Kind.NUMBER:
            operands = operands[::-1]
        first, *others = operands
        constant, rest = _constant_and_rest(first)
        if not constant or not rest or any(other.kind is not Kind.NUMBER for other in others):
            return None
        if kind in (Kind.NEGATE, Kind.MULTIPLY):
            outside = self._fold(kind, self.number(constant), *others)
            return self._fold(Kind.ADD, outside, self._fold(kind, rest, *others))
        if kind is Kind.MODULO and others[0].least:
            reduced = self._fold(Kind.ADD, self.number(constant % others[0].least), rest)
            return self._unless_same(kind, (reduced, *others), operands)
        return None

    def _extreme(self, kind: Kind, operands: tuple[Term, ...]) -> Term | None:
        """Keep only the least, or the greatest, of the numbers among the operands."""
        numbers = [operand.least for operand in operands if operand.kind is Kind.NUMBER]
        kept = [operand for operand in dict.fromkeys(operands) if operand.kind is not Kind.NUMBER]
        if numbers:
            kept.insert(0, self.number(min(numbers) if kind is Kind.MIN else max(numbers)))
        return kept[0] if len(kept) == 1 else self._unless_same(kind, tuple(kept), operands)

    def _all_or_any(self, kind: Kind, operands: tuple[Term, ...]) -> Term | None:
        """Keep only the operands that can change the truth of `all` or `any`, each once."""
        kept, stopper = _up_to_stopper(operands, stops_at_truth=kind is Kind.ANY)
        if stopper:
            if not any(term.may_fail for term in kept):
                return self.number(int(kind is Kind.ANY))
            kept.append(stopper)
        elif not kept:
            kept.append(operands[-1])  # They are all numbers, and any one of them gives the right truth.
        if len(kept) == 1 and _is_truth(kept[0]):
            return kept[0]
        return self._unless_same(kind, tuple(dict.fromkeys(kept)), operands)

    def _and_or_or(self, kind: Kind, operands: tuple[Term, ...]) -> Term | None:
        """Keep only the operands that can change the value of `and` or `or`, which is one of them."""
        if all(map(_is_truth, operands)):
            return self._fold(Kind.ANY if kind is Kind.OR else Kind.ALL, *operands)
        kept, stopper = _up_to_stopper(operands, stops_at_truth=kind is Kind.OR)
        if stopper:
            # Wherever an `and` stops, its value is 0. That of an `or` depends on where it stops.
            if kind is Kind.AND and not any(term.may_fail for term in kept):
                return self.number(0)
            kept.append(stopper)
        elif operands[-1].kind is Kind.NUMBER:
            kept.append(operands[-1])  # If nothing stops it, this is its value.
        return kept[0] if len(kept) == 1 else self._unless_same(kind, tuple(kept), operands)

    def _unless_same(self, kind: Kind, operands: tuple[Term, ...], before: tuple[Term, ...]) -> Term | None:
        """Fold an operation on its new operands. If they are as `before`, return None to stop rewriting."""
        return None if operands == before else self._fold(kind, *operands)


def _up_to_stopper(operands: tuple[Term, ...], *, stops_at_truth: bool) -> tuple[list[Term], Term | None]:
    """Find a connective's *stopper*: the first number among its operands that makes Python skip the rest.

    Returns:
        The operands before the stopper that are no numbers, and the stopper or None.
    """
    undecided: list[Term] = []
    for operand in operands:
        if operand.kind is not Kind.NUMBER:
            undecided.append(operand)
        elif bool(operand.least) == stops_at_truth:
            return undecided, operand
    return undecided, None


def _constant_and_rest(term: Term) -> tuple[int, Term | None]:
    """Split a simplified term into the constant that it adds, and the rest if there is any."""
    if term.kind is Kind.NUMBER:
        return term.least, None
    if term.kind is Kind.ADD and term.operands[0].kind is Kind.NUMBER:
        return term.operands[0].least, term.operands[1]
    return 0, term


def _is_truth(term: Term) -> bool:
    """Return whether a term's value can only be 0 or 1."""
    return term.least >= 0 and term.most <= 1
