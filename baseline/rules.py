"""The rules of the game, worked out from their text."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import permutations, product
from math import isqrt

from baseline.families import FAMILIES

BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
SIZES = range(4, 26)
MAX_WEIGHT = 1_000_000
MAX_RULES, MAX_CELLS_NAMED = 2_000, 5_000


def size_of(cells: Sequence[int]) -> int:
    size = isqrt(len(cells))
    if size not in SIZES or size * size != len(cells):
        raise ValueError(f"no board has {len(cells)} cells")
    return size


def _regions(size: int, name: str, argument: str) -> list[list[int]]:
    """The cells of each box or region, in reading order."""
    if (name, argument) == ("boxes", "none"):
        return []
    names: Sequence[object] = argument if name == "regions" else ()
    if name == "boxes" and (box := re.fullmatch("([1-9][0-9]?)x([1-9][0-9]?)", argument)):
        names = [(cell // size // int(box[1]), cell % size // int(box[2])) for cell in range(size * size)]
    regions = [[cell for cell, own in enumerate(names) if own == one] for one in dict.fromkeys(names[:625])]
    if list(map(len, regions)) != [size] * size:
        raise ValueError(f"the rule {name!r} must give {size} regions of {size} cells")
    return regions


class Rules:
    """All that a grid must keep.

    Attributes:
        houses: Groups of cells that hold every digit: the rows, the columns, the `regions`, and any others.
        peers: For each cell, those that must have another digit.
        pairs: For each cell, other cells with the pairs of digits, its own first, that the two may hold.
        sums: The coefficient of each of some cells, and the total of coefficient × digit.
        allowed: For each cell, the digits that it may hold.
    """

    def __init__(self, size: int, lines: Sequence[str] = ()) -> None:
        self.size, self.digits, cells = size, range(1, size + 1), range(size * size)
        self.houses: list[list[int]] = []
        self.peers: list[set[int]] = [set() for _ in cells]
        self.pairs: list[list[tuple[int, set[tuple[int, int]]]]] = [[] for _ in cells]
        self.sums: list[tuple[dict[int, int], int]] = []
        self.allowed = [set(self.digits) for _ in cells]

        rules = [
            words
            for line in lines
            if (words := re.findall(r"[^\s,]+", re.sub(r"(^|\s)#.*", "", line.lower())))
        ]
        if len(rules) > MAX_RULES or sum(map(len, rules)) > MAX_CELLS_NAMED + 2 * MAX_RULES:
            raise ValueError(f"the limit is {MAX_RULES:,} rules, which name {MAX_CELLS_NAMED:,} cells")
        layouts = [
            _regions(size, name, "".join(rest)) for name, *rest in rules if name in ("boxes", "regions")
        ]
        if not layouts and size not in BOXES:
            raise ValueError(
                f"a {size}x{size} board has no usual boxes, so it needs the rule boxes or regions"
            )
        self.regions = layouts[0] if layouts else _regions(size, "boxes", "{}x{}".format(*BOXES[size]))
        if any(layout != self.regions for layout in layouts):
            raise ValueError("the rules give more than one layout of boxes or regions")
        rows = [list(cells[start : start + size]) for start in cells[::size]]
        for house in [*rows, *zip(*rows, strict=True), *self.regions]:
            self.differ(house)
        for name, *rest in rules:
            try:
                if name not in ("boxes", "regions"):
                    self._add(name, rest)
            except ValueError as error:
                raise ValueError(f"the rule {' '.join([name, *rest])[:60]!r}: {error}") from None

    def _add(self, name: str, words: list[str]) -> None:
        if name not in FAMILIES:
            raise ValueError(f"it is none of boxes, regions, {', '.join(FAMILIES)}")
        add, argument, count = FAMILIES[name]
        form = re.fullmatch(f"({argument}) ?((?:r[0-9]{{1,9}}c[0-9]{{1,9}} ?){count})", " ".join(words))
        if not form:
            raise ValueError("its argument or its cells are not as that rule needs them")
        places = [(int(row), int(column)) for row, column in re.findall("r([0-9]+)c([0-9]+)", form[2])]
        if len(set(places)) < len(places) or not all(at in self.digits for place in places for at in place):
            raise ValueError("it names a cell twice, or one that is off the board")
        add(self, form[1], [(row - 1) * self.size + column - 1 for row, column in places])

    def differ(self, group: Iterable[int]) -> None:
        cells = list(group)
        for cell, peer in permutations(cells, 2):
            self.peers[cell].add(peer)
        if len(cells) == self.size:
            self.houses.append(cells)

    def relate(self, cells: Iterable[tuple[int, int]], test: Callable[[int, int], bool]) -> None:
        forward = {(a, b) for a, b in product(self.digits, repeat=2) if test(a, b)}
        backward = {(b, a) for a, b in forward}
        for first, second in cells:
            self.pairs[first].append((second, forward))
            self.pairs[second].append((first, backward))

    def clash(self, cell: int, digit: int, other: int, others_digit: int) -> bool:
        """Do the rules, leaving sums aside, forbid these two choices together?"""
        if cell == other:
            return digit != others_digit
        tables = (pairs for partner, pairs in self.pairs[cell] if partner == other)
        is_repeat = digit == others_digit and other in self.peers[cell]
        return is_repeat or any((digit, others_digit) not in pairs for pairs in tables)

    def candidates(self, board: Sequence[int]) -> list[set[int]]:
        return [own & {clue} if clue else own for clue, own in zip(board, self.allowed, strict=True)]

    def completes(self, board: Sequence[int], grid: Sequence[int]) -> bool:
        return (
            len(grid) == len(board)
            and all(digit in own for digit, own in zip(grid, self.candidates(board), strict=True))
            and all(grid[cell] != grid[peer] for cell, peers in enumerate(self.peers) for peer in peers)
            and all((grid[a], grid[b]) in pairs for a, own in enumerate(self.pairs) for b, pairs in own)
            and all(sum(k * grid[cell] for cell, k in terms.items()) == total for terms, total in self.sums)
        )


rules_of = lru_cache(16)(Rules)


def target_weights(size: int) -> list[int]:
    return [
        6 + min(row, column, size - 1 - row, size - 1 - column)
        for row in range(size)
        for column in range(size)
    ]


def score(weights: Sequence[int], grid: Sequence[int]) -> int:
    return sum(weight * digit for weight, digit in zip(weights, grid, strict=True))
