"""The propagator of a sum: a linear constraint with a lower and an upper limit.

A sum is divided into *parts*, whose cells differ from each other. So a part holds a set of digits, and we can
ask which sets still *fit* its cells. That prunes far more than bounds do: two cells of a row that sum to 4
can't be 2 and 2. Each set has a *total*, and the part's *term* is its coefficient times that total.

Each term is counted from the lowest that the part can still have, and the limits are shifted to match. A set
of sums is then a row of bits, and adding a term is a shift. Suppose that three parts must sum to 5:

    part   its terms   sums of the parts before it   sums wanted with it   terms that remain
    A      0 1 2       0                             1 2                   1 2
    B      0 3         0 1 2                         4 5                   3
    C      0 1         0 1 2 3 4 5                   5                     0 1

A forward pass fills the third column from the top, and a backward pass fills the last two from the bottom. A
term remains if it leads from a sum before it to a wanted sum. If the upper limit is too large for a word of
bits, a term is only compared with the lowest and the highest sum of the other parts.
"""

from cpmodel.search.bits import WORD_BITS, bit_count, bit_indexes, highest_bit_index, lowest_bit_index
from cpmodel.search.general.network import Constraint, Network, Part
from cpmodel.search.general.state import PartSummary, SearchState, restrict


def propagate_sum(network: Network, state: SearchState, constraint: Constraint) -> bool:
    """Remove the digits with which the sum can't keep its limits. Return False if it never can."""
    lowest_sum = highest_sum = fitting_count = 0
    for index in range(constraint.end_item - constraint.first_item):
        part = network.parts[constraint.first_item + index]
        summary = state.part_summaries[index]
        if not _summarize_part(network, state, part, summary, fitting_count):
            return False
        fitting_count = summary.end_fitting
        lowest_sum += summary.lowest_term
        highest_sum += summary.highest_term

    # From here on, terms and sums are counted from their lowest.
    spread = highest_sum - lowest_sum
    least = max(constraint.least - lowest_sum, 0)
    most = min(constraint.most - lowest_sum, spread)
    if least > most:
        return False

    fits_in_word = most + 1 < WORD_BITS
    wanted_sums = 0
    if fits_in_word:
        below_least = (1 << least) - 1
        wanted_sums = _reachable_sums(network, state, constraint, most) & ~below_least
        if not wanted_sums:
            return False

    # The backward pass keeps the totals of each part that lead to a wanted sum.
    for index in range(constraint.end_item - constraint.first_item - 1, -1, -1):
        part = network.parts[constraint.first_item + index]
        summary = state.part_summaries[index]
        most_from_others = spread - (summary.highest_term - summary.lowest_term)
        supported_totals = wanted_before = 0
        for total in bit_indexes(summary.totals):
            term = part.coefficient * total - summary.lowest_term
            if not least - most_from_others <= term <= most:
                continue
            if not fits_in_word:
                supported_totals |= 1 << total
            elif (wanted_sums >> term) & summary.sums_before:
                supported_totals |= 1 << total
                wanted_before |= wanted_sums >> term
        wanted_sums = wanted_before
        state.counters.work += 4 + 3 * bit_count(summary.totals)
        _restrict_part(network, state, part, summary, supported_totals)
    return True


def _summarize_part(
    network: Network, state: SearchState, part: Part, summary: PartSummary, first_fitting: int
) -> bool:
    """Fill in the part's totals and the range of its term. Return False if it can have no total.

    The sets that fit the part are written to `state.fitting_sets`, from the position `first_fitting` on.
    """
    summary.first_fitting = summary.end_fitting = first_fitting
    if part.is_one_digit:
        summary.totals = state.masks[network.cells[part.first_cell]]
    else:
        _collect_fitting_sets(network, state, part, summary)
    if not summary.totals:
        return False
    summary.lowest_term = part.coefficient * lowest_bit_index(summary.totals)
    summary.highest_term = part.coefficient * highest_bit_index(summary.totals)
    if part.coefficient < 0:
        summary.lowest_term, summary.highest_term = summary.highest_term, summary.lowest_term
    return True


def _collect_fitting_sets(network: Network, state: SearchState, part: Part, summary: PartSummary) -> None:
    """Add the sets that fit the part to its span of `state.fitting_sets`, and note their totals.

    A set fits if it has every digit that is placed, each of its digits has a cell, and each cell can take
    one of its digits. That is weaker than a matching of cells to digits, but quick to test.
    """
    masks, cells = state.masks, network.cells
    first_cell, end_cell = part.first_cell, part.end_cell
    available = placed = 0
    for position in range(first_cell, end_cell):
        mask = masks[cells[position]]
        available |= mask
        if not mask & (mask - 1):  # The cell is fixed.
            placed |= mask

    digit_sets = network.digit_sets
    totals = 0
    for set_position in range(part.first_set, part.end_set):
        digits = digit_sets[set_position].digits
        if digits & ~available or placed & ~digits:
            continue
        position = first_cell
        while position < end_cell and masks[cells[position]] & digits:
            position += 1
        if position == end_cell:  # Every cell can take one of the digits.
            totals |= 1 << digit_sets[set_position].total
            state.fitting_sets[summary.end_fitting] = set_position
            summary.end_fitting += 1
    summary.totals = totals

    set_count = part.end_set - part.first_set
    fitting_count = summary.end_fitting - summary.first_fitting
    state.counters.work += set_count // 2 + (fitting_count + 2) * (end_cell - first_cell)


def _reachable_sums(network: Network, state: SearchState, constraint: Constraint, most: int) -> int:
    """Return a bit for each sum up to `most` that the parts can reach, and fill in each one's `sums_before`.

    This is the forward pass.
    """
    up_to_most = (2 << most) - 1
    sums = 1  # With no part yet, the only sum is 0.
    for index in range(constraint.end_item - constraint.first_item):
        coefficient = network.parts[constraint.first_item + index].coefficient
        summary = state.part_summaries[index]
        summary.sums_before = sums_before = sums
        sums = 0
        for total in bit_indexes(summary.totals):
            term = coefficient * total - summary.lowest_term
            if term <= most:
                # Sums that would pass `most` are dropped before the shift, which could overflow a word.
                sums |= (sums_before & (up_to_most >> term)) << term
    return sums


def _restrict_part(
    network: Network, state: SearchState, part: Part, summary: PartSummary, totals: int
) -> None:
    """Restrict the part's cells to the fitting sets that have one of these totals."""
    if part.is_one_digit:
        restrict(network, state, network.cells[part.first_cell], totals)
        return

    in_some_set = 0
    in_every_set = -1  # All bits are set.
    for index in range(summary.first_fitting, summary.end_fitting):
        digit_set = network.digit_sets[state.fitting_sets[index]]
        if (totals >> digit_set.total) & 1:
            in_some_set |= digit_set.digits
            in_every_set &= digit_set.digits

    still_to_place = in_every_set & in_some_set  # This is empty if no set is left.
    for position in range(part.first_cell, part.end_cell):
        cell = network.cells[position]
        restrict(network, state, cell, in_some_set)
        mask = state.masks[cell]
        if not mask & (mask - 1):  # The cell is fixed.
            still_to_place &= ~mask
    for digit_index in bit_indexes(still_to_place):
        _require_digit(network, state, part, 1 << digit_index)


def _require_digit(network: Network, state: SearchState, part: Part, digit_bit: int) -> None:
    """Propagate that one of the part's cells must hold the digit.

    If only one of them can, it gets the digit. Otherwise the digit is removed from every cell that is a peer
    of all those that can. Such peers are found a word of cells at a time.
    """
    for word in range(len(network.peer_words[0])):
        common_peers = -1  # All bits are set.
        holder_count = 0
        last_holder = network.cells[part.first_cell]
        for position in range(part.first_cell, part.end_cell):
            cell = network.cells[position]
            if state.masks[cell] & digit_bit:
                common_peers &= network.peer_words[cell][word]
                holder_count += 1
                last_holder = cell
        if holder_count < 2:
            # With no holder this is a dead end, which we report by emptying the part's first cell.
            restrict(network, state, last_holder, digit_bit if holder_count else 0)
            return
        for offset in bit_indexes(common_peers):
            restrict(network, state, word * WORD_BITS + offset, ~digit_bit)
    state.counters.work += 4 * (part.end_cell - part.first_cell)
