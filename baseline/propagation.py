"""Remove the candidates that the constraints rule out, for the search in `fewest.py`.

Each cell's candidates are a bitset, and a cell with just one is fixed. The functions here change the list of
candidates in place, and return False at a contradiction. They add each cell that they fix to `newly_fixed`,
the list of the fixed cells whose consequences are still to be drawn.
"""

from baseline.bitsets import BIT_OF, bitset_of, highest_digit, lowest_digit
from baseline.constraints import Constraints, Sum
from baseline.machines import Machine


def propagate(constraints: Constraints, candidates: list[int], newly_fixed: list[int]) -> bool:
    """Go over all the constraints until a round fixes no further cell. With no new cell, do nothing.

    The last round tests every sum and machine on the final fixed cells. So if it returns True with every cell
    fixed, the grid is valid.
    """
    while newly_fixed:
        if not _propagate_fixed_cells(constraints, candidates, newly_fixed):
            return False
        newly_fixed = []
        for weighted_sum in constraints.sums:
            if not _propagate_sum(weighted_sum, constraints.digits, candidates, newly_fixed):
                return False
        for machine in constraints.machines:
            if not _propagate_machine(machine, candidates, newly_fixed):
                return False
        if not _propagate_houses(constraints, candidates, newly_fixed):
            return False
    return True


def _restrict(cell: int, kept: int, candidates: list[int], newly_fixed: list[int]) -> bool:
    """Remove all the cell's candidates but those in the bitset `kept`."""
    remaining = candidates[cell] & kept
    if remaining != candidates[cell]:
        candidates[cell] = remaining
        if remaining.bit_count() == 1:
            newly_fixed.append(cell)
    return remaining != 0


def _propagate_fixed_cells(constraints: Constraints, candidates: list[int], newly_fixed: list[int]) -> bool:
    """Remove each newly fixed digit from the cell's peers, and restrict the cells that are related to it."""
    for cell in newly_fixed:  # The list is a queue: the loop also reaches the cells that it appends.
        bit = candidates[cell]
        for peer in constraints.peers[cell]:
            if candidates[peer] & bit:
                # This is `_restrict` written out, as the search spends much of its time here.
                remaining = candidates[peer] & ~bit
                if not remaining:
                    return False
                candidates[peer] = remaining
                if remaining.bit_count() == 1:
                    newly_fixed.append(peer)
        for related_cell, relation in constraints.relations[cell]:
            digit = highest_digit(bit)
            if not _restrict(related_cell, bitset_of(relation[digit]), candidates, newly_fixed):
                return False
    return True


def _propagate_sum(weighted_sum: Sum, digits: range, candidates: list[int], newly_fixed: list[int]) -> bool:
    """Keep a digit only if the other terms, at their least or their most, can bring the sum within limits."""
    coefficients, least, most = weighted_sum
    term_ranges = {}
    for cell, coefficient in coefficients.items():
        bitset = candidates[cell]
        # A negative coefficient makes the highest digit the lowest term, so the two are sorted.
        term_ranges[cell] = sorted([coefficient * lowest_digit(bitset), coefficient * highest_digit(bitset)])
    lowest_total = sum(low for low, _ in term_ranges.values())
    highest_total = sum(high for _, high in term_ranges.values())

    for cell, (low, high) in term_ranges.items():
        others_lowest = lowest_total - low
        others_highest = highest_total - high
        floor = low if least is None else least - others_highest
        ceiling = high if most is None else most - others_lowest
        fitting = [digit for digit in digits if floor <= coefficients[cell] * digit <= ceiling]
        if not _restrict(cell, bitset_of(fitting), candidates, newly_fixed):
            return False
    return True


def _propagate_machine(machine: Machine, candidates: list[int], newly_fixed: list[int]) -> bool:
    """Keep a digit only if it lies on a path through the machine's diagram that uses candidates alone."""
    # Going forward, find the arcs that can be reached from a start.
    reachable_layers = []
    reached = {source for source, _, _ in machine.layers[0]}
    for cell, arcs in zip(machine.cells, machine.layers, strict=True):
        bitset = candidates[cell]
        reachable_arcs = [
            (source, digit, target)
            for source, digit, target in arcs
            if source in reached and bitset & BIT_OF[digit]
        ]
        reachable_layers.append(reachable_arcs)
        reached = {target for _, _, target in reachable_arcs}

    # Going back, keep those of them that also lead to the end.
    leads_to_end = reached
    for cell, arcs in zip(reversed(machine.cells), reversed(reachable_layers), strict=True):
        supported = 0
        sources = set()
        for source, digit, target in arcs:
            if target in leads_to_end:
                supported |= BIT_OF[digit]
                sources.add(source)
        if not _restrict(cell, supported, candidates, newly_fixed):
            return False
        leads_to_end = sources
    return True


def _propagate_houses(constraints: Constraints, candidates: list[int], newly_fixed: list[int]) -> bool:
    """Check that every digit has a place in each house, and fix those that have just one: hidden singles."""
    all_digits = bitset_of(constraints.digits)
    for house in constraints.houses:
        seen = 0
        seen_twice = 0
        for cell in house:
            seen_twice |= seen & candidates[cell]
            seen |= candidates[cell]
        if seen != all_digits:
            return False
        seen_once = seen & ~seen_twice
        for cell in house:
            only_here = candidates[cell] & seen_once
            if not only_here:
                continue
            if only_here.bit_count() > 1:  # Two digits both need this cell.
                return False
            if only_here != candidates[cell]:
                candidates[cell] = only_here
                newly_fixed.append(cell)
    return True
