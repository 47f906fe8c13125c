"""The search for any rules. It runs as it stands for short work, and Numba compiles it for long.

Each cell has a mask of its digits. When one shrinks, the constraints that read it wait their turn, the
cheapest first, to narrow their other cells. Work is counted in *ticks*, of about one turn of an inner loop.
"""

import math
from collections.abc import MutableSequence, Sequence
from typing import NamedTuple

from cpmodel.search.network import HOUSE, PAIRS, SUM, WORD, Network

Numbers = MutableSequence[int]

DEPTH, TICKS, SINGLES, STAMP, FAILURES, BUDGET = range(6)  # the places in `Walk.counters`
BLAME = 16  # at a dead end: for the cell that was branched on, an emptied one, and those of the constraint
_HALF_LIFE = 1024  # dead ends


class Walk(NamedTuple):
    """All that one search changes."""

    counters: Numbers
    stack: Sequence[Numbers]  # the states still to try: the masks, and then the arguments of `settle`
    costs: MutableSequence[list[int]]  # of each cell's digits, if there is a `BUDGET` for all that a grid has
    urgency: Numbers  # for each cell, a factor on its conflicts. With 0 it is never branched on.
    masks: Numbers
    conflicts: Numbers  # for each cell, how much it has had to do with dead ends of late
    singles: Numbers  # the cells with one digit or none, whose peers don't know yet
    waiting: Numbers  # a bit for each constraint
    kept: Numbers  # scratch, for each cell
    scratch: Sequence[Numbers]  # for each part of a sum
    stamps: Numbers  # for each node
    reached: Numbers  # nodes
    used: Numbers  # arcs, or sets of digits


# Compiled, each of these four is a machine instruction or a plain loop.


def bit_count(bits: int) -> int:
    return bits.bit_count()


def lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def highest_bit(bits: int) -> int:
    return bits.bit_length() - 1


def copy(source: Numbers, target: Numbers, length: int) -> None:
    target[:length] = source[:length]


def _wake(net: Network, walk: Walk, cell: int, lost: int) -> None:
    """The cell has just lost these digits."""
    mask, waiting = walk.masks[cell], walk.waiting
    if not mask & mask - 1:
        walk.singles[walk.counters[SINGLES]] = cell
        walk.counters[SINGLES] += 1
        lost |= mask
    while lost:
        watchers = net.watchers[cell * len(net.supports[0]) + lowest_bit(lost)]
        for word in range(len(waiting)):
            waiting[word] |= watchers[word]
        lost &= lost - 1


def _keep(net: Network, walk: Walk, cell: int, digits: int) -> None:
    lost = walk.masks[cell] & ~digits
    if lost:
        walk.masks[cell] ^= lost
        _wake(net, walk, cell, lost)


def _narrow_house(net: Network, walk: Walk, first: int, end: int) -> bool:
    """Place each digit that has one cell left."""
    masks, cells = walk.masks, net.cells
    once = twice = placed = 0
    for place in range(first, end):
        mask = masks[cells[place]]
        twice |= once & mask
        once |= mask
        if not mask & mask - 1:
            placed |= mask
    if once != (1 << end - first) - 1:
        return False
    alone = once & ~twice & ~placed
    if alone:
        for place in range(first, end):
            own = masks[cells[place]] & alone
            if own:
                _keep(net, walk, cells[place], 0 if own & own - 1 else own)
    return True


def _narrow_pairs(net: Network, walk: Walk, cell: int, first: int, end: int) -> None:
    for pair in range(first, end):
        partner, supports = net.pairs[pair][0], net.supports[net.pairs[pair][1]]
        rest, lost = walk.masks[cell], walk.masks[partner]
        while rest and lost:
            lost &= ~supports[lowest_bit(rest)]
            rest &= rest - 1
        _keep(net, walk, partner, ~lost)
    walk.counters[TICKS] += 4 * (end - first)


def _narrow_diagram(net: Network, walk: Walk, row: Sequence[int]) -> bool:
    """Follow the open arcs down from the top. Back up, keep the digits of those that lead to the bottom."""
    masks, stamps, reached, used, kept = walk.masks, walk.stamps, walk.reached, walk.used, walk.kept
    walk.counters[STAMP] += 2
    from_top = walk.counters[STAMP]
    to_bottom = from_top + 1
    reached[0], done, nodes, arcs = row[3], 0, 1, 0
    while done < nodes:
        span = net.nodes[reached[done]]
        for number in range(span[0], span[1]):
            arc = net.arcs[number]
            if masks[arc[1]] & arc[2]:
                used[arcs], arcs = number, arcs + 1
                if stamps[arc[3]] != from_top:
                    stamps[arc[3]], reached[nodes], nodes = from_top, arc[3], nodes + 1
        done += 1
    walk.counters[TICKS] += 3 * arcs + nodes
    if stamps[row[4] - 1] != from_top:
        return False
    stamps[row[4] - 1] = to_bottom
    for place in range(row[1], row[2]):
        kept[net.cells[place]] = 0
    for index in range(arcs - 1, -1, -1):
        arc = net.arcs[used[index]]
        if stamps[arc[3]] == to_bottom:
            stamps[arc[0]] = to_bottom
            kept[arc[1]] |= arc[2]
    for place in range(row[1], row[2]):
        _keep(net, walk, net.cells[place], kept[net.cells[place]])
    return True


# What `scratch` has for a part: the totals that it can have, as bits; its lowest and highest term; the sums
# that the parts before it can reach; and its span of `used`, with the sets of digits that fit it.
_TOTALS, _LOW, _HIGH, _BEFORE, _FIRST, _END = range(6)


def _fit_sets(net: Network, walk: Walk, part: Sequence[int], own: Numbers) -> None:
    masks, cells = walk.masks, net.cells
    own[_END] = own[_FIRST]
    if part[1] - part[0] == 1 and part[4]:
        own[_TOTALS] = masks[cells[part[0]]]
        return
    union = placed = totals = 0
    for place in range(part[0], part[1]):
        mask = masks[cells[place]]
        union |= mask
        if not mask & mask - 1:
            placed |= mask
    for number in range(part[2], part[3]):
        digits = net.sets[number][0]
        if digits & ~union or placed & ~digits:
            continue
        place = part[0]
        while place < part[1] and masks[cells[place]] & digits:
            place += 1
        if place == part[1]:
            totals |= 1 << net.sets[number][1]
            walk.used[own[_END]] = number
            own[_END] += 1
    own[_TOTALS] = totals
    walk.counters[TICKS] += (part[3] - part[2]) // 2 + (own[_END] - own[_FIRST] + 2) * (part[1] - part[0])


def _confine(net: Network, walk: Walk, first: int, end: int, digit: int) -> None:
    """One of these cells must hold the digit, which is a bit. So none that sees all its places can."""
    for word in range(len(net.peer_words[0])):
        seen, places, last = -1, 0, 0
        for place in range(first, end):
            cell = net.cells[place]
            if walk.masks[cell] & digit:
                seen, places, last = seen & net.peer_words[cell][word], places + 1, cell
        if places < 2:
            _keep(net, walk, last, digit if places else 0)
            return
        while seen:
            _keep(net, walk, word * WORD + lowest_bit(seen), ~digit)
            seen &= seen - 1
    walk.counters[TICKS] += 4 * (end - first)


def _keep_totals(net: Network, walk: Walk, part: Sequence[int], own: Numbers, totals: int) -> None:
    if own[_END] == own[_FIRST]:
        _keep(net, walk, net.cells[part[0]], totals)
        return
    may, must = 0, -1
    for index in range(own[_FIRST], own[_END]):
        fitting = net.sets[walk.used[index]]
        if totals >> fitting[1] & 1:
            may, must = may | fitting[0], must & fitting[0]
    for place in range(part[0], part[1]):
        _keep(net, walk, net.cells[place], may)
        mask = walk.masks[net.cells[place]]
        if not mask & mask - 1:
            must &= ~mask
    must &= may
    while must:
        _confine(net, walk, part[0], part[1], must & -must)
        must &= must - 1


def _narrow_sum(net: Network, walk: Walk, row: Sequence[int]) -> bool:
    """Each term is measured from its lowest. If the limits then fit in a word, sums within reach are bits.

    Otherwise only the lowest and the highest sum of the other parts count.
    """
    first, count, scratch = row[3], row[4] - row[3], walk.scratch
    least, most, spread, fitting = row[5], row[6], 0, 0
    for index in range(count):
        part, own = net.parts[first + index], scratch[index]
        own[_FIRST] = fitting
        _fit_sets(net, walk, part, own)
        if not own[_TOTALS]:
            return False
        ends = part[4] * lowest_bit(own[_TOTALS]), part[4] * highest_bit(own[_TOTALS])
        own[_LOW], own[_HIGH], fitting = min(ends), max(ends), own[_END]
        least, most, spread = least - own[_LOW], most - own[_LOW], spread + own[_HIGH] - own[_LOW]
    least, most = max(least, 0), min(most, spread)
    if least > most:
        return False
    is_exact, wanted = most < WORD - 1, 0
    if is_exact:
        reach, within = 1, (2 << most) - 1
        for index in range(count):
            own, before, reach = scratch[index], reach, 0
            own[_BEFORE], rest = before, own[_TOTALS]
            while rest:
                term = net.parts[first + index][4] * lowest_bit(rest) - own[_LOW]
                if term <= most:
                    reach |= (before & within >> term) << term
                rest &= rest - 1
        wanted = reach >> least << least
        if not wanted:
            return False
    for index in range(count - 1, -1, -1):
        part, own = net.parts[first + index], scratch[index]
        others, rest, totals, earlier = spread - own[_HIGH] + own[_LOW], own[_TOTALS], 0, 0
        while rest:
            term = part[4] * lowest_bit(rest) - own[_LOW]
            if least - others <= term <= most and (not is_exact or wanted >> term & own[_BEFORE]):
                totals |= rest & -rest
                if is_exact:
                    earlier |= wanted >> term
            rest &= rest - 1
        wanted = earlier
        walk.counters[TICKS] += 4 + 3 * bit_count(own[_TOTALS])
        _keep_totals(net, walk, part, own, totals)
    return True


def _cheapest(walk: Walk, cell: int) -> int:
    """The bit of one of its digits."""
    best, rest = highest_bit(walk.masks[cell]), walk.masks[cell]
    while len(walk.costs) and rest:
        if walk.costs[cell][lowest_bit(rest)] < walk.costs[cell][best]:
            best = lowest_bit(rest)
        rest &= rest - 1
    return best


def _narrow_by_costs(net: Network, walk: Walk) -> bool:
    """Drop each digit that is too dear even if all other cells take their cheapest. Say if there was any."""
    costs, spare, has_changed = walk.costs, walk.counters[BUDGET], False
    for cell in range(len(costs)):
        walk.kept[cell] = costs[cell][_cheapest(walk, cell)]
        spare -= walk.kept[cell]
    for cell in range(len(costs)):
        dear, rest = 0, walk.masks[cell]
        while rest:
            if costs[cell][lowest_bit(rest)] - walk.kept[cell] > spare:
                dear, has_changed = dear | rest & -rest, True
            rest &= rest - 1
        _keep(net, walk, cell, ~dear)
    walk.counters[TICKS] += 4 * len(costs)
    return has_changed


def settle(net: Network, walk: Walk, changed: int, lost: int) -> int:
    """Follow up the digits that one cell has lost, or with -1 all cells, until nothing changes. Then give -1.

    At a dead end, give the last constraint that ran, or the number of them all if none has.
    """
    masks, counters, waiting, cells = walk.masks, walk.counters, walk.waiting, net.cells
    number, counters[SINGLES] = len(net.constraints), 0
    for word in range(len(waiting)):
        waiting[word] = 0
    for cell in range(max(changed, 0), changed + 1 or len(masks)):
        _wake(net, walk, cell, lost)
    while True:
        while counters[SINGLES]:
            counters[SINGLES] -= 1
            cell = walk.singles[counters[SINGLES]]
            digit, span = masks[cell], net.peer_spans[cell]
            if not digit:
                walk.conflicts[cell] += BLAME
                return number
            for place in range(span[0], span[1]):
                peer = cells[place]
                if masks[peer] & digit:
                    masks[peer] ^= digit
                    _wake(net, walk, peer, digit)
            counters[TICKS] += span[1] - span[0]
        word = 0
        while word < len(waiting) and not waiting[word]:
            word += 1
        if word == len(waiting):
            if _narrow_by_costs(net, walk):
                continue
            return -1
        bit = waiting[word] & -waiting[word]
        waiting[word] ^= bit
        number = word * WORD + lowest_bit(bit)
        row, holds = net.constraints[number], True
        counters[TICKS] += 2 + row[2] - row[1]
        if row[0] == HOUSE:
            holds = _narrow_house(net, walk, row[1], row[2])
        elif row[0] == PAIRS:
            _narrow_pairs(net, walk, cells[row[1]], row[3], row[4])
        elif row[0] == SUM:
            holds = _narrow_sum(net, walk, row)
        else:
            holds = _narrow_diagram(net, walk, row)
            waiting[word] &= ~bit  # its own changes leave it nothing to do
        if not holds:
            return number


def _branching_cell(walk: Walk) -> int:
    """The one with the most conflicts for each digit that it has to spare, or -1 if none is left."""
    best, best_conflicts, best_spare = -1, 0, 1
    for cell in range(len(walk.masks)):
        spare = bit_count(walk.masks[cell]) - 1
        conflicts = (walk.conflicts[cell] + BLAME) * walk.urgency[cell]
        if spare and conflicts * best_spare > best_conflicts * spare:
            best, best_conflicts, best_spare = cell, conflicts, spare
    walk.counters[TICKS] += len(walk.masks)
    return best


def _blame(net: Network, walk: Walk, changed: int, constraint: int) -> None:
    conflicts = walk.conflicts
    conflicts[changed] += BLAME
    if constraint < len(net.constraints):
        row = net.constraints[constraint]
        for place in range(row[1], row[2]):
            conflicts[net.cells[place]] += 2 + BLAME // (row[2] - row[1])
    walk.counters[FAILURES] += 1
    if walk.counters[FAILURES] % _HALF_LIFE == 0:
        for cell in range(len(conflicts)):
            conflicts[cell] >>= 1


def advance(net: Network, walk: Walk, grids: Sequence[Numbers], max_grids: int, max_ticks: int) -> int:
    """Go on with the search, and give the number of grids found. The first are written to `grids`.

    A step settles the top state. Unless that ends it, it is split: with a digit in a cell, and without.
    """
    counters, masks, area = walk.counters, walk.masks, len(walk.masks)
    found = counters[TICKS] = 0
    while counters[DEPTH] and found < max_grids and counters[TICKS] < max_ticks:
        counters[DEPTH] -= 1
        state = walk.stack[counters[DEPTH]]
        copy(state, masks, area)
        constraint = settle(net, walk, state[area], state[area + 1])
        if constraint >= 0:
            _blame(net, walk, state[area], constraint)
            continue
        cell = _branching_cell(walk)
        if cell >= 0:
            child = walk.stack[counters[DEPTH] + 1]
            copy(masks, state, area)
            copy(masks, child, area)
            child[cell] = 1 << _cheapest(walk, cell)
            state[cell] ^= child[cell]
            state[area] = child[area] = cell
            state[area + 1], child[area + 1] = child[cell], state[cell]
            counters[DEPTH] += 2
            continue
        if found < len(grids):
            for cell in range(area):
                grids[found][cell] = 0 if masks[cell] & masks[cell] - 1 else lowest_bit(masks[cell]) + 1
        found += 1
    return found


def probe(net: Network, walk: Walk, draws: Sequence[Sequence[float]], logs: MutableSequence[float]) -> None:
    """For each row of `draws`, fill the bottom state with the digits that they pick, and never go back.

    `logs` gets the logarithm of the product of the numbers of digits to pick from, or -inf at a dead end.
    """
    masks, start = walk.masks, walk.stack[0]
    copy(start, masks, len(masks))
    is_open = settle(net, walk, -1, start[len(masks) + 1]) < 0
    copy(masks, start, len(masks))
    for index in range(len(draws)):
        copy(start, masks, len(masks))
        logs[index], cell = 0 if is_open else -math.inf, _branching_cell(walk)
        while cell >= 0 and logs[index] >= 0:
            before = masks[cell]
            choices = bit_count(before)
            for _ in range(int(draws[index][cell] * choices)):
                masks[cell] &= masks[cell] - 1
            masks[cell] &= -masks[cell]
            logs[index] += math.log(choices) if settle(net, walk, cell, before) < 0 else -math.inf
            cell = _branching_cell(walk)
