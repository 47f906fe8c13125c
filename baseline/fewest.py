"""Branch and bound on the cell with the fewest candidates. Candidates are bits: bit d - 1 for digit d."""

from collections.abc import Sequence

from baseline.bound import Bound, levelled
from baseline.incumbent import Incumbent
from baseline.rules import Rules, score


def _narrow(candidates: list[int], cell: int, kept: int, decided: list[int]) -> bool:
    if (left := candidates[cell] & kept) != candidates[cell]:
        candidates[cell] = left
        if not left & left - 1:
            decided.append(cell)
    return bool(left)


def _narrow_sums(rules: Rules, candidates: list[int], decided: list[int]) -> bool:
    """Each term must leave the others a rest that they can reach."""
    for terms, lowest, highest in rules.sums:
        ends = {}
        for cell, k in terms.items():
            bits = candidates[cell]
            ends[cell] = sorted([k * (bits & -bits).bit_length(), k * bits.bit_length()])
        least = sum(low for low, _ in ends.values())
        most = sum(high for _, high in ends.values())
        for cell, (low, high) in ends.items():
            floor = low if lowest is None else lowest - (most - high)
            ceiling = high if highest is None else highest - (least - low)
            fitting = (d for d in rules.digits if floor <= terms[cell] * d <= ceiling)
            if not _narrow(candidates, cell, sum(1 << d - 1 for d in fitting), decided):
                return False
    return True


def _settle(rules: Rules, candidates: list[int], decided: list[int]) -> bool:
    """Follow up the newly decided cells until nothing more is forced. False at a contradiction."""
    peers = rules.peers
    every_digit = (1 << rules.size) - 1
    while decided:
        for cell in decided:  # which grows meanwhile
            bit = candidates[cell]
            for peer in peers[cell]:
                if candidates[peer] & bit:
                    left = candidates[peer] = candidates[peer] ^ bit
                    if not left:
                        return False
                    if not left & left - 1:
                        decided.append(peer)
            for other, pairs in rules.pairs[cell]:
                kept = sum(1 << d - 1 for d in rules.digits if (bit.bit_length(), d) in pairs)
                if not _narrow(candidates, other, kept, decided):
                    return False
        decided = []
        if not _narrow_sums(rules, candidates, decided):
            return False
        for machine in rules.machines:
            for cell, kept in zip(machine.cells, machine.supported(candidates), strict=True):
                if not _narrow(candidates, cell, kept, decided):
                    return False
        for house in rules.houses:
            once = twice = 0
            for cell in house:
                twice |= once & candidates[cell]
                once |= candidates[cell]
            if once != every_digit:
                return False
            for cell in house:
                only_here = candidates[cell] & ~twice
                if only_here & only_here - 1:
                    return False
                if only_here and only_here != candidates[cell]:
                    candidates[cell] = only_here
                    decided.append(cell)
    return True


def search(rules: Rules, board: Sequence[int], weights: Sequence[int], best: Incumbent) -> None:
    size = rules.size
    weights = levelled(rules, weights)
    bound = Bound(rules, weights)
    # Once the weighted cells are filled the score is known, and one completion of the rest is enough.
    tiers = [
        [cell for cell, weight in enumerate(weights) if weight],
        [cell for cell, weight in enumerate(weights) if not weight],
    ]

    def visit(candidates: list[int], decided: list[int]) -> None:
        best.check_clock()
        if not _settle(rules, candidates, decided):
            return
        for tier in tiers:
            if open_cells := [cell for cell in tier if candidates[cell] & candidates[cell] - 1]:
                break
        else:
            grid = [bit.bit_length() for bit in candidates]
            best.offer(score(weights, grid), grid)
            return
        cell = min(open_cells, key=lambda cell: (candidates[cell].bit_count(), -abs(weights[cell])))
        bits = [1 << digit for digit in range(size) if candidates[cell] >> digit & 1]
        for bit in reversed(bits) if weights[cell] > 0 else bits:
            if best.gain is not None and not bound.can_beat(best.gain, candidates):
                return
            visit([*candidates[:cell], bit, *candidates[cell + 1 :]], [cell])

    start = rules.candidates(board)
    if all(start):
        bits = [sum(1 << digit - 1 for digit in digits) for digits in start]
        visit(bits, [cell for cell, digits in enumerate(start) if len(digits) == 1])
