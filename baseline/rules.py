"""The rules of the game, worked out from their text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import permutations, product
from math import isqrt
from typing import Any

from baseline.families import FAMILIES
from baseline.machines import Machine, Step

BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
SIZES = range(4, 26)
MAX_WEIGHT = 1_000_000
MAX_RULES = 2_000
MAX_CELLS_NAMED = 5_000  # by all the rules
MAX_LENGTH = 10_000  # of one rule

Sum = tuple[dict[int, int], int | None, int | None]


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


@contextmanager
def _naming(*words: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"the rule {' '.join(words).strip()[:60]!r}: {error}") from None


class Rules:
    """All that a grid must keep.

    Attributes:
        houses: Groups of cells that hold every digit: the rows, the columns, the `regions`, and any others.
        peers: For each cell, those that must have another digit.
        pairs: For each cell, other cells with the pairs of digits, its own first, that the two may hold.
        sums: The coefficient of each of some cells, and the least and the most for coefficient × digit in
            all. None is no limit.
        machines: Conditions on other numbers of cells than two.
        stated: The name, the argument and the cells of each rule.
        allowed: For each cell, the digits that it may hold.
    """

    def __init__(self, size: int, lines: Sequence[str] = ()) -> None:
        cells = range(size * size)
        self.size = size
        self.digits = range(1, size + 1)
        self.houses: list[list[int]] = []
        self.peers: list[set[int]] = [set() for _ in cells]
        self.pairs: list[list[tuple[int, set[tuple[int, int]]]]] = [[] for _ in cells]
        self.sums: list[Sum] = []
        self.machines: list[Machine] = []
        self.stated: list[tuple[str, str, list[int]]] = []
        self.allowed = [set(self.digits) for _ in cells]

        texts = [re.sub(r"(^|\s)#.*", "", line.lower()).strip(" \t\r\n,") for line in lines]
        rules = [re.split(r"[\s,]+|(?=\()|$", text, maxsplit=1) for text in texts if text]
        if len(rules) > MAX_RULES or max(map(len, texts), default=0) > MAX_LENGTH:
            raise ValueError(f"the limit is {MAX_RULES:,} rules, each of {MAX_LENGTH:,} characters")
        layouts = [
            _regions(size, name, re.sub(r"[\s,]", "", rest))
            for name, rest in rules
            if name in ("boxes", "regions")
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
        others = [rule for rule in rules if rule[0] not in ("boxes", "regions")]
        for name, rest in others:
            with _naming(name, rest):
                self._read(name, rest)
        for rule, (name, argument, own) in zip(others, self.stated, strict=True):
            with _naming(*rule):
                FAMILIES[name].meaning(self, argument, own)

    def _read(self, name: str, rest: str) -> None:
        if name not in FAMILIES:
            raise ValueError(f"it is none of boxes, regions, {', '.join(FAMILIES)}")
        _, argument, least, most = FAMILIES[name]
        if not (form := re.fullmatch(rf"({argument})((?:(?:^|[\s,]+)r[-0-9rc]+)*)", rest)):
            raise ValueError("its argument or its cells are not as that rule needs them")
        cells = [cell for word in re.findall(r"[^\s,]+", form[2]) for cell in self._run(word)]
        if len(set(cells)) < len(cells) or not least <= len(cells) <= most:
            raise ValueError("it names a cell twice, or too few or too many")
        self.stated.append((name, form[1], cells))
        if sum(len(own) for _, _, own in self.stated) > MAX_CELLS_NAMED:
            raise ValueError(f"the rules pass the limit of {MAX_CELLS_NAMED:,} cells named")

    def cell(self, name: str) -> int:
        place = re.fullmatch("r([0-9]{1,9})c([0-9]{1,9})", name)
        if not place or int(place[1]) not in self.digits or int(place[2]) not in self.digits:
            raise ValueError(f"{name[:20]} is no cell of the board")
        return (int(place[1]) - 1) * self.size + int(place[2]) - 1

    def _run(self, word: str) -> range:
        """A cell, or all from one to another."""
        first, last = map(self.cell, word.split("-", 1) if "-" in word else [word, word])
        rows, columns = abs(first // self.size - last // self.size), abs(first % self.size - last % self.size)
        if rows and columns and rows != columns:
            raise ValueError(f"{word} is not straight")
        step = (last - first) // max(rows, columns, 1) or 1
        return range(first, last + step, step)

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

    def equate(self, terms: dict[int, int], total: int) -> None:
        self.sums.append((terms, total, total))

    def balance(self, some: list[int], others: list[int]) -> None:
        self.equate(dict.fromkeys(some, -1) | dict.fromkeys(others, 1), 0)

    def follow(
        self, cells: list[int], starts: Iterable[Any], step: Step, accepts: Callable[[Any], object]
    ) -> None:
        machine = Machine(self.size, cells, starts, step, accepts)
        if len(cells) == 2:
            self.relate([(cells[0], cells[1])], lambda *digits: machine.passes(digits))
        else:
            self.machines.append(machine)

    def clash(self, cell: int, digit: int, other: int, others_digit: int) -> bool:
        """Do the rules, leaving sums and machines aside, forbid these two choices together?"""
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
            and all(
                _is_within(sum(k * grid[c] for c, k in terms.items()), *ends) for terms, *ends in self.sums
            )
            and all(machine.passes(grid[cell] for cell in machine.cells) for machine in self.machines)
        )


def _is_within(total: int, least: int | None, most: int | None) -> bool:
    return (least is None or least <= total) and (most is None or total <= most)


rules_of = lru_cache(16)(Rules)


def target_weights(size: int) -> list[int]:
    return [
        6 + min(row, column, size - 1 - row, size - 1 - column)
        for row in range(size)
        for column in range(size)
    ]


def score(weights: Sequence[int], grid: Sequence[int]) -> int:
    return sum(weight * digit for weight, digit in zip(weights, grid, strict=True))
