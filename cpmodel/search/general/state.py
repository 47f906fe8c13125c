"""The state of one search, and the two functions through which a cell loses digits.

The search works on one *subproblem* at a time, whose domains are in `masks`. The subproblems that are still
to be tried lie on a stack. Each is a whole copy of the masks, so nothing is ever undone. With it lies the
change that made it from its parent, which tells propagation where to begin. Here the search has branched on
the digit 2 of cell 1, which had 2, 3 and 4:

               stacked_masks          changed_cells   lost_digits
    row 1      1011  0010  0111 ...   1               1100          the top, which is tried first
    row 0      1011  1100  0111 ...   1               0010
                                                                    counters.depth is 2
"""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cpmodel.search.bits import bit_indexes
from cpmodel.search.general.network import Network

Numbers = MutableSequence[int]

ALL_CELLS = -1  # This stands for the changed cell where nothing has been propagated yet.


@dataclass(slots=True, eq=False, repr=False)
class Counters:
    """The single numbers that a search changes."""

    depth: int = 0  # The number of subproblems on the stack.
    work: int = 0  # The units of work since the kernel was last called.
    new_singles: int = 0  # The number of entries in `SearchState.new_singles`.
    stamp: int = 0  # The highest value in `SearchState.node_stamps`.
    dead_ends: int = 0


@dataclass(slots=True, eq=False, repr=False)
class PartSummary:
    """What the propagator of a sum has worked out about one part. `sums` explains the terms."""

    totals: int = 0  # A bit for each total that the part can still have.
    lowest_term: int = 0
    highest_term: int = 0
    sums_before: int = 0  # A bit for each sum that the parts before this one can reach together.
    first_fitting: int = 0  # The part's span of `SearchState.fitting_sets`.
    end_fitting: int = 0


class SearchState(NamedTuple):
    """Everything that belongs to one search. The lists have fixed lengths, as the kernel can't allocate."""

    counters: Counters

    # The stack of subproblems
    stacked_masks: Sequence[Numbers]
    changed_cells: Numbers
    lost_digits: Numbers

    # The current subproblem
    masks: Numbers  # For each cell, the digits that it may still take.
    new_singles: Numbers  # A stack of the cells with one digit left, or none, whose peers don't know it yet.
    queue: Numbers  # The set of the constraints that are waiting to run.

    # Branching
    conflict_weights: Numbers  # For each cell, its dom/wdeg weight: its share in recent dead ends.
    priorities: Numbers  # For each cell, a factor on that weight. A cell with 0 is never branched on.

    # Reduced costs
    costs: MutableSequence[list[int]]  # For each cell, the cost of each digit. It has no rows if none apply.
    cost_budget: int  # The most that the digits of a grid may cost together.

    # Scratch space, which a propagator uses during one run
    per_cell: Numbers
    part_summaries: Sequence[PartSummary]
    fitting_sets: Numbers  # Positions in `Network.digit_sets`.
    node_stamps: Numbers  # For each node of a decision diagram, when it was last reached.
    reached_nodes: Numbers
    open_arcs: Numbers


def schedule_propagation(network: Network, state: SearchState, cell: int, lost_digits: int) -> None:
    """Queue whatever has to react now that the cell has lost these digits."""
    mask = state.masks[cell]
    watched_digits = lost_digits
    if not mask & (mask - 1):  # At most one digit is left.
        counters = state.counters
        state.new_singles[counters.new_singles] = cell
        counters.new_singles += 1
        watched_digits |= mask
    queue = state.queue
    for digit_index in bit_indexes(watched_digits):
        watchers = network.watchers[cell * network.size + digit_index]
        for word in range(len(queue)):
            queue[word] |= watchers[word]


def restrict(network: Network, state: SearchState, cell: int, digits: int) -> None:
    """Remove from the cell every digit that is not among `digits`.

    That may leave it none. The caller need not check: the kernel finds the empty cell among the new singles.
    """
    lost_digits = state.masks[cell] & ~digits
    if lost_digits:
        state.masks[cell] ^= lost_digits
        schedule_propagation(network, state, cell, lost_digits)
