"""The constraint network: a rule set as flat tables of whole numbers, which the general kernel reads.

Numba can't follow references between Python objects, so a row refers to other rows by their positions. Mostly
it has a *span*: `first_x` is the position of the first row that belongs to it, and `end_x` is one past the
last. Every constraint has a span of `cells`. What its span of *items* means depends on its kind:

    constraints             items
    ┌───────┐
    │ HOUSE │               none
    ├───────┤               ┌───────┐
    │ PAIRS │ ── a span ──> │ pairs │ ── a row ───> supports
    ├───────┤               ├───────┤
    │ SUM   │ ── a span ──> │ parts │ ── a span ──> digit_sets, and a span of cells
    ├───────┤               ├───────┤
    │ MDD   │ ── a span ──> │ nodes │ ── a span ──> arcs
    └───────┘               └───────┘

That two cells must differ is no constraint of its own. Such cells are *peers*, and the kernel removes a fixed
cell's digit from its peers before it runs any constraint.

In Python, a table is a list of the dataclasses below. Compiled, it is a NumPy array of records with the same
fields. So `arc.target` means the same in both. The dataclasses have slots, which Python reads faster than the
fields of a named tuple, and no methods that we don't need, since generating those slows the start.

A set of digits is a mask, with bit d - 1 for the digit d. We call d - 1 the digit's *index*.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

# The kinds of constraint, from the cheapest to propagate to the dearest. MDD is a decision diagram.
HOUSE, PAIRS, SUM, MDD = range(4)


@dataclass(slots=True, eq=False, repr=False)
class Span:
    """The rows of another table from `first` up to, but not including, `end`."""

    first: int
    end: int


@dataclass(slots=True, eq=False, repr=False)
class Constraint:
    """A constraint of any kind. One of the kind PAIRS has one cell, and all the pairs that this cell is in.

    Only a sum has `least` and `most`. They limit the sum of coefficient × total over its parts, where each
    total is counted as in `DigitSet`.
    """

    kind: int
    first_cell: int
    end_cell: int
    first_item: int
    end_item: int
    least: int
    most: int


@dataclass(slots=True, eq=False, repr=False)
class Pair:
    """A binary constraint as one of its cells sees it: the other cell, and a row of `Network.supports`."""

    partner: int
    support_row: int


@dataclass(slots=True, eq=False, repr=False)
class Part:
    """Cells of a sum that differ from each other and share a coefficient, and so hold a set of digits.

    The span of `Network.digit_sets` lists the sets that they may hold. A part with the coefficient 0 adds
    nothing to the sum, and only has to hold one of its sets: that is how a killer cage is stated.
    `is_one_digit` marks a part whose total is just the index of its only cell's digit, and needs no sets.
    """

    first_cell: int
    end_cell: int
    first_set: int
    end_set: int
    coefficient: int
    is_one_digit: bool


@dataclass(slots=True, eq=False, repr=False)
class DigitSet:
    """A set of digits that a part may hold, and their total.

    The total is counted from the lowest among the part's sets, so that it can be the index of a bit. For two
    cells, {1, 2} has the total 0 and {2, 5} has 4. In a part with the coefficient 0, every total is 0.
    """

    digits: int
    total: int


@dataclass(slots=True, eq=False, repr=False)
class MddArc:
    """An arc between two nodes of a decision diagram. It is open while `cell` can take one of `digits`."""

    source: int
    cell: int
    digits: int
    target: int


class Network(NamedTuple):
    """The tables of one rule set. A set of cells or of constraints is a row of words of `WORD_BITS` bits."""

    size: int  # The number of digits.
    cells: Sequence[int]  # Every list of cells that a span refers to, one after another.
    peer_spans: Sequence[Span]  # For each cell, its peers as a span of `cells`.
    peer_words: Sequence[Sequence[int]]  # For each cell, its peers as a set.
    constraints: Sequence[Constraint]  # They are sorted by kind and then by length, so the cheapest is first.
    # Row `cell * size + digit index` is the set of the constraints that must run again when the cell loses
    # that digit, or is left with only that digit.
    watchers: Sequence[Sequence[int]]
    pairs: Sequence[Pair]
    supports: Sequence[Sequence[int]]  # For each digit index of a cell, the digits that its partner may take.
    parts: Sequence[Part]
    digit_sets: Sequence[DigitSet]
    max_parts: int  # The most parts that one sum has. A search needs scratch space for them.
    max_sets: int  # The most sets of digits that the parts of one sum have together.
    # For each node, the arcs that leave it. A diagram's root is its first node, and its sink is its last.
    nodes: Sequence[Span]
    arcs: Sequence[MddArc]
