"""The propagators of houses, pairs of cells, decision diagrams and reduced costs.

A propagator removes digits that its constraint rules out. It reports a dead end by returning False, or by
leaving a cell with no digit.
"""

from cpmodel.search.bits import bit_indexes, highest_bit_index
from cpmodel.search.general.network import Constraint, Network
from cpmodel.search.general.state import SearchState, restrict


def propagate_house(network: Network, state: SearchState, house: Constraint) -> bool:
    """Place the hidden singles: the digits that have one cell left. Return False if a digit has none."""
    masks, cells = state.masks, network.cells
    seen_once = seen_twice = placed = 0
    for position in range(house.first_cell, house.end_cell):
        mask = masks[cells[position]]
        seen_twice |= seen_once & mask
        seen_once |= mask
        if not mask & (mask - 1):  # The cell is fixed.
            placed |= mask
    all_digits = (1 << network.size) - 1
    if seen_once != all_digits:
        return False

    hidden_singles = seen_once & ~seen_twice & ~placed
    if hidden_singles:
        for position in range(house.first_cell, house.end_cell):
            needed_here = masks[cells[position]] & hidden_singles
            if needed_here:
                needs_several = needed_here & (needed_here - 1)
                restrict(network, state, cells[position], 0 if needs_several else needed_here)
    return True


def propagate_pairs(network: Network, state: SearchState, constraint: Constraint) -> None:
    """Remove from each partner of one cell the digits that no digit of that cell supports."""
    masks = state.masks
    cell = network.cells[constraint.first_cell]
    for position in range(constraint.first_item, constraint.end_item):
        pair = network.pairs[position]
        supports = network.supports[pair.support_row]
        unsupported = masks[pair.partner]
        for digit_index in bit_indexes(masks[cell]):
            unsupported &= ~supports[digit_index]
            if not unsupported:
                break
        restrict(network, state, pair.partner, ~unsupported)
    state.counters.work += 4 * (constraint.end_item - constraint.first_item)


def propagate_mdd(network: Network, state: SearchState, mdd: Constraint) -> bool:
    """Keep only the digits on a path of open arcs from the root to the sink. Return False if there is none.

    A pass down from the root collects the open arcs that can be reached. A pass back up keeps those that
    also lead to the sink. Each pass marks nodes with a new stamp, so that old marks never need clearing.
    """
    stamps, cells = state.node_stamps, network.cells
    sink = mdd.end_item - 1
    reached_from_root = state.counters.stamp + 1
    leads_to_sink = state.counters.stamp + 2
    state.counters.stamp = leads_to_sink

    open_arc_count = _collect_open_arcs(network, state, mdd.first_item, reached_from_root)
    if stamps[sink] != reached_from_root:
        return False

    supported_digits = state.per_cell
    for position in range(mdd.first_cell, mdd.end_cell):
        supported_digits[cells[position]] = 0
    stamps[sink] = leads_to_sink
    arcs, open_arcs = network.arcs, state.open_arcs
    for index in range(open_arc_count - 1, -1, -1):
        arc = arcs[open_arcs[index]]
        if stamps[arc.target] == leads_to_sink:
            stamps[arc.source] = leads_to_sink
            supported_digits[arc.cell] |= arc.digits

    for position in range(mdd.first_cell, mdd.end_cell):
        restrict(network, state, cells[position], supported_digits[cells[position]])
    return True


def _collect_open_arcs(network: Network, state: SearchState, root: int, stamp: int) -> int:
    """Write the open arcs below the root to `state.open_arcs`, layer by layer, and return their number.

    This is a breadth-first search, which gives the stamp to every node that it reaches.
    """
    masks, stamps = state.masks, state.node_stamps
    arcs, open_arcs = network.arcs, state.open_arcs
    reached_nodes = state.reached_nodes
    reached_nodes[0] = root
    reached_count = 1
    visited_count = open_arc_count = 0
    while visited_count < reached_count:
        outgoing = network.nodes[reached_nodes[visited_count]]
        visited_count += 1
        for position in range(outgoing.first, outgoing.end):
            arc = arcs[position]
            if masks[arc.cell] & arc.digits:
                open_arcs[open_arc_count] = position
                open_arc_count += 1
                if stamps[arc.target] != stamp:
                    stamps[arc.target] = stamp
                    reached_nodes[reached_count] = arc.target
                    reached_count += 1
    state.counters.work += 3 * open_arc_count + reached_count
    return open_arc_count


def fix_by_reduced_costs(network: Network, state: SearchState) -> bool:
    """Remove each digit that would break the budget even if every other cell took its cheapest digit.

    Return whether any digit was removed.
    """
    costs, lowest_costs = state.costs, state.per_cell
    slack = state.cost_budget
    for cell in range(len(costs)):
        lowest_costs[cell] = costs[cell][cheapest_digit_index(state, cell)]
        slack -= lowest_costs[cell]

    has_removed = False
    for cell in range(len(costs)):
        too_dear = 0
        for digit_index in bit_indexes(state.masks[cell]):
            if costs[cell][digit_index] - lowest_costs[cell] > slack:
                too_dear |= 1 << digit_index
        if too_dear:
            restrict(network, state, cell, ~too_dear)
            has_removed = True
    state.counters.work += 4 * len(costs)
    return has_removed


def cheapest_digit_index(state: SearchState, cell: int) -> int:
    """Return the index of the cell's cheapest digit, which is its highest unless another costs less."""
    cheapest = highest_bit_index(state.masks[cell])
    if len(state.costs):
        costs = state.costs[cell]
        for digit_index in bit_indexes(state.masks[cell]):
            if costs[digit_index] < costs[cheapest]:
                cheapest = digit_index
    return cheapest
