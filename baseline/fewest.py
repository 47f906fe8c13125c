"""Branch and bound on the cell with the fewest candidates. Candidates are bits: bit d - 1 for digit d."""

from collections.abc import Sequence
from functools import cache

from baseline.bound import Bound, levelled
from baseline.incumbent import Incumbent
from baseline.rules import houses, score, size_of


@cache
def _peers(size: int) -> list[list[int]]:
    return [
        sorted({peer for house in houses(size) if cell in house for peer in house} - {cell})
        for cell in range(size * size)
    ]


def _settle(size: int, candidates: list[int], decided: list[int]) -> bool:
    """Follow up the newly decided cells until nothing more is forced. False at a contradiction."""
    peers, every_digit = _peers(size), (1 << size) - 1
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
        decided = []
        for house in houses(size):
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


def search(board: Sequence[int], weights: Sequence[int], best: Incumbent) -> None:
    size = size_of(board)
    weights = levelled(weights)
    bound = Bound(weights)
    # Once the weighted cells are filled the score is known, and one completion of the rest is enough.
    tiers = [
        [cell for cell, weight in enumerate(weights) if bool(weight) == heavy] for heavy in (True, False)
    ]

    def visit(candidates: list[int], decided: list[int]) -> None:
        best.check_clock()
        if not _settle(size, candidates, decided):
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

    start = [1 << digit - 1 if digit else (1 << size) - 1 for digit in board]
    visit(start, [cell for cell, digit in enumerate(board) if digit])
