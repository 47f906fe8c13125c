"""The heart of the general kernel: propagation to a fixed point, branching, and the loop of the search.

The search branches by dom/wdeg: on the cell with the fewest digits relative to its weight, which grows with
each dead end that the cell takes part in. So it turns to the hard corner of a board first.
"""

import math
from collections.abc import MutableSequence, Sequence

from cpmodel.search.bits import WORD_BITS, bit_count, copy_masks, lowest_bit_index
from cpmodel.search.general.network import HOUSE, PAIRS, SUM, Network
from cpmodel.search.general.propagators import (
    cheapest_digit_index,
    fix_by_reduced_costs,
    propagate_house,
    propagate_mdd,
    propagate_pairs,
)
from cpmodel.search.general.state import ALL_CELLS, Numbers, SearchState, schedule_propagation
from cpmodel.search.general.sums import propagate_sum

# `propagate` returns the position of a constraint, or one of these.
FIXED_POINT = -1
NO_CONSTRAINT = -2

_NO_CELL = -1

# A dead end adds this weight to the cell that was branched on, and to a cell that was left with no digit. The
# cells of the last constraint that ran share as much again, and each of them also gets the smaller weight.
_CONFLICT_WEIGHT = 16
_WEIGHT_PER_CONSTRAINT_CELL = 2
_WEIGHT_HALF_LIFE = 1024  # After this many dead ends all weights are halved, so that recent ones count most.


def advance(
    network: Network, state: SearchState, grids: Sequence[Numbers], max_grids: int, max_work: int
) -> int:
    """Search on until the stack is empty or a limit is reached, and return the number of grids found.

    As many of them as `grids` has rows are written there. The work is left in `state.counters.work`.
    """
    counters = state.counters
    counters.work = 0
    grid_count = 0
    while counters.depth and grid_count < max_grids and counters.work < max_work:
        counters.depth -= 1
        changed_cell = state.changed_cells[counters.depth]
        copy_masks(state.stacked_masks[counters.depth], state.masks)
        outcome = propagate(network, state, changed_cell, state.lost_digits[counters.depth])
        if outcome != FIXED_POINT:
            _weigh_dead_end(network, state, changed_cell, outcome)
            continue

        cell = _branching_cell(state)
        if cell != _NO_CELL:
            # The cheapest digit goes on top of the stack, so it is tried before the others.
            digit_bit = 1 << cheapest_digit_index(state, cell)
            _push_subproblem(state, cell, state.masks[cell] ^ digit_bit)
            _push_subproblem(state, cell, digit_bit)
            continue

        if grid_count < len(grids):
            _write_grid(state.masks, grids[grid_count])
        grid_count += 1
    return grid_count


def _push_subproblem(state: SearchState, cell: int, digits: int) -> None:
    """Push a copy of the current subproblem in which the cell has only these digits."""
    top = state.counters.depth
    copy_masks(state.masks, state.stacked_masks[top])
    state.stacked_masks[top][cell] = digits
    state.changed_cells[top] = cell
    state.lost_digits[top] = state.masks[cell] ^ digits
    state.counters.depth = top + 1


def _write_grid(masks: Numbers, grid: Numbers) -> None:
    """Write each cell's digit to `grid`. A cell that is never branched on may have several, and gets 0."""
    for cell in range(len(masks)):
        has_several = masks[cell] & (masks[cell] - 1)
        grid[cell] = 0 if has_several else lowest_bit_index(masks[cell]) + 1


# Propagation


def propagate(network: Network, state: SearchState, changed_cell: int, lost_digits: int) -> int:
    """Propagate the loss of some digits from one cell, or from ALL_CELLS, and return the outcome.

    The outcome is FIXED_POINT if nothing more can be removed. At a dead end, it is the position of the last
    constraint that ran, or NO_CONSTRAINT if none did.

    The cheapest work always comes first: new singles, then the first constraint in the queue, and reduced
    costs only when the queue is empty.
    """
    counters, queue = state.counters, state.queue
    _start_propagation(network, state, changed_cell, lost_digits)
    last_run = NO_CONSTRAINT
    while True:
        if counters.new_singles and not _propagate_singles(network, state):
            return last_run

        word = 0
        while word < len(queue) and not queue[word]:
            word += 1
        if word == len(queue):
            if fix_by_reduced_costs(network, state):
                continue
            return FIXED_POINT

        offset = lowest_bit_index(queue[word])
        queue[word] ^= 1 << offset
        last_run = word * WORD_BITS + offset
        constraint = network.constraints[last_run]
        counters.work += 2 + constraint.end_cell - constraint.first_cell
        is_feasible = True
        if constraint.kind == HOUSE:
            is_feasible = propagate_house(network, state, constraint)
        elif constraint.kind == PAIRS:
            propagate_pairs(network, state, constraint)
        elif constraint.kind == SUM:
            is_feasible = propagate_sum(network, state, constraint)
        else:
            is_feasible = propagate_mdd(network, state, constraint)
            queue[word] &= ~(1 << offset)  # It is idempotent: its own changes leave it nothing to do.
        if not is_feasible:
            return last_run


def _start_propagation(network: Network, state: SearchState, changed_cell: int, lost_digits: int) -> None:
    """Drop whatever the last dead end left waiting, and queue the reactions to the change."""
    state.counters.new_singles = 0
    for word in range(len(state.queue)):
        state.queue[word] = 0
    if changed_cell == ALL_CELLS:
        changed_cells = range(len(state.masks))
    else:
        changed_cells = range(changed_cell, changed_cell + 1)
    for cell in changed_cells:
        schedule_propagation(network, state, cell, lost_digits)


def _propagate_singles(network: Network, state: SearchState) -> bool:
    """Remove the digit of each newly fixed cell from its peers. Return False if a cell has no digit left."""
    masks, cells = state.masks, network.cells
    counters = state.counters
    while counters.new_singles:
        counters.new_singles -= 1
        cell = state.new_singles[counters.new_singles]
        digit_bit = masks[cell]
        if not digit_bit:
            state.conflict_weights[cell] += _CONFLICT_WEIGHT
            return False
        peers = network.peer_spans[cell]
        for position in range(peers.first, peers.end):
            peer = cells[position]
            if masks[peer] & digit_bit:
                masks[peer] ^= digit_bit
                schedule_propagation(network, state, peer, digit_bit)
        counters.work += peers.end - peers.first
    return True


# Branching by dom/wdeg


def _branching_cell(state: SearchState) -> int:
    """Return the cell with the most weight for each digit beyond its first, or _NO_CELL if none is open."""
    masks, priorities = state.masks, state.priorities
    best_cell = _NO_CELL
    best_weight, best_spare_digits = 0, 1
    for cell in range(len(masks)):
        spare_digits = bit_count(masks[cell]) - 1
        # One conflict is added, so that a cell with none can be chosen too.
        weight = (state.conflict_weights[cell] + _CONFLICT_WEIGHT) * priorities[cell]
        # This compares the two ratios of weight to spare digits without dividing.
        if spare_digits and weight * best_spare_digits > best_weight * spare_digits:
            best_cell = cell
            best_weight, best_spare_digits = weight, spare_digits
    state.counters.work += len(masks)
    return best_cell


def _weigh_dead_end(network: Network, state: SearchState, changed_cell: int, failed_constraint: int) -> None:
    """Add weight to the cell that was branched on, and to the cells of the last constraint that ran."""
    weights = state.conflict_weights
    if changed_cell != ALL_CELLS:
        weights[changed_cell] += _CONFLICT_WEIGHT
    if failed_constraint != NO_CONSTRAINT:
        constraint = network.constraints[failed_constraint]
        cell_count = constraint.end_cell - constraint.first_cell
        for position in range(constraint.first_cell, constraint.end_cell):
            weights[network.cells[position]] += _WEIGHT_PER_CONSTRAINT_CELL + _CONFLICT_WEIGHT // cell_count

    state.counters.dead_ends += 1
    if state.counters.dead_ends % _WEIGHT_HALF_LIFE == 0:
        for cell in range(len(weights)):
            weights[cell] //= 2


# Random probes, for Knuth's estimate of the number of grids


def probe(
    network: Network,
    state: SearchState,
    draws: Sequence[Sequence[float]],
    log_weights: MutableSequence[float],
) -> None:
    """Make a random probe for each row of `draws`, and write the logarithm of its weight to `log_weights`.

    A probe fills the board of a new search with random digits, and never goes back. Its weight is the product
    of the numbers of digits that it could pick from, or 0 at a dead end. A row of `draws` has a number from 0
    up to 1 for each cell, which picks that cell's digit.
    """
    root_masks = state.stacked_masks[0]
    copy_masks(root_masks, state.masks)
    is_root_feasible = propagate(network, state, state.changed_cells[0], state.lost_digits[0]) == FIXED_POINT
    copy_masks(state.masks, root_masks)

    # The body of this loop is no function of its own, as Numba would compile `propagate` again for that.
    for index in range(len(draws)):
        copy_masks(root_masks, state.masks)
        log_weight = 0.0
        is_feasible = is_root_feasible
        while is_feasible:
            cell = _branching_cell(state)
            if cell == _NO_CELL:
                break
            digits = state.masks[cell]
            digit_count = bit_count(digits)
            log_weight += math.log(digit_count)
            state.masks[cell] = _nth_bit(digits, int(draws[index][cell] * digit_count))
            is_feasible = propagate(network, state, cell, digits) == FIXED_POINT
        log_weights[index] = log_weight if is_feasible else -math.inf


def _nth_bit(bits: int, rank: int) -> int:
    """Return the set bit that has `rank` set bits below it."""
    for _ in range(rank):
        bits &= bits - 1  # This clears the lowest bit.
    return 1 << lowest_bit_index(bits)
