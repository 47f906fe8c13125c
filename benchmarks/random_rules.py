"""Random boards under every family of rules. A family is drawn from its usage, so none is left out."""

import re
from collections.abc import Mapping
from contextlib import suppress
from math import dist
from random import Random

import cpmodel
from baseline.rules import Rules
from cpmodel.game.rules.parsing import USAGES

FAMILIES = [name for name in USAGES if name not in ("boxes", "regions")]
_TRIES = 300
_TERMS = ["({} + {})", "({} - {})", "{} * {}", "({} // {})", "({} % {})", "abs({} - {})", "max({}, {})"]
_SPOILED = 0.15  # the share of boards with clues and rules that their grid need not keep


def random_board(family: str, sizes: Mapping[int, int], random: Random) -> cpmodel.Board:
    """It has a rule of this family, and perhaps others. Most are cut from a grid that keeps them all.

    `sizes` has the fewest clues for each.
    """
    families = [family, *random.choices(FAMILIES, k=random.choice([0, 0, 1, 2, 4]))]
    general = [name for name in families if _names_no_cells(name)][:1]  # more seldom leave a grid
    grid, is_spoiled = _grid(general, list(sizes), random), random.random() < _SPOILED
    rules = list(grid.rules)
    for name in families:
        if not _names_no_cells(name):
            rules += _rule(name, grid, rules, is_spoiled and random.random() < 0.5, random)
    size, area = grid.size, grid.size**2
    fewest = max(sizes[size], area // 4 if size > 6 and general else 0)  # or a proof can take hours
    kept = random.sample(range(area), round(random.triangular(fewest, area, fewest)))
    cells = [digit if cell in kept else 0 for cell, digit in enumerate(grid.cells)]
    for cell in random.sample(range(area), random.randint(0, 2) if is_spoiled else 0):
        cells[cell] = random.randint(1, size)
    return cpmodel.Board(cells, rules=rules)


def _names_no_cells(family: str) -> bool:
    return not re.search("CELLS|A B|EXPRESSION", USAGES[family])


def _grid(general: list[str], sizes: list[int], random: Random) -> cpmodel.Board:
    """On boxes, on regions or on neither, under the rules that name no cells."""
    while True:
        size, seed = random.choice(sizes), random.getrandbits(32)
        with suppress(cpmodel.InputError, cpmodel.LimitError):  # some have no grid, or don't suit the size
            if not general and random.random() < 0.2:
                [puzzle] = cpmodel.puzzle(1, variant="jigsaw", size=size, clues=size**2, seed=seed, jobs=1)
                return puzzle
            rules = [_text(name, size, random) for name in general]
            if size in (5, 7) or random.random() < 0.1:
                rules.append("boxes none")
            [grid] = cpmodel.puzzle(1, size=size, clues=size**2, rules=rules, seed=seed, jobs=1)
            return grid


def _rule(name: str, grid: cpmodel.Board, others: list[str], may_fail: bool, random: Random) -> list[str]:
    """None if no valid one is found that the grid keeps."""
    layout = [own for own in others if own.startswith(("boxes", "regions"))]
    for _ in range(_TRIES):
        rule = _text(name, grid.size, random)
        try:
            cpmodel.Board(grid.cells, rules=[*layout, rule])
        except cpmodel.InputError:
            continue
        if may_fail or Rules(grid.size, [*layout, rule]).completes(grid.cells, grid.cells):
            return [rule]
    return []


def _text(name: str, size: int, random: Random) -> str:
    cells, words = _cells(size, random), []
    for word in USAGES[name].split():
        if word == "EXPRESSION":
            word = _condition(cells[:4], random)
        elif word == "CELLS":
            word = " ".join(cells)
        elif word in ("A", "B"):
            word = cells["AB".index(word)]
        elif word.isdigit() and len(word) > 2:  # a list of digits
            word = "".join(str(random.randint(1, size)) for _ in range(random.randint(1, 4)))
        elif word.isdigit():
            word = str(random.randint(0, 2 * int(word) if len(word) == 1 else size * len(cells)))
        else:
            word = random.choice(word.strip("[]").split("|") + ([""] if word.startswith("[") else []))
        words.append(word)
    return " ".join(words)


def _cells(size: int, random: Random) -> list[str]:
    """A whole line, a king's walk, or any few."""
    places = [(row, column) for row in range(1, size + 1) for column in range(1, size + 1)]
    chosen, kind = random.sample(places, random.randint(2, min(size, 6))), random.random()
    if kind < 0.2:
        axis = random.randrange(2)
        chosen = [own for own in places if own[axis] == chosen[0][axis]][:: random.choice([1, -1])]
    elif kind < 0.8:
        length, chosen = len(chosen), chosen[:1]
        for _ in range(length - 1):
            near = [own for own in places if dist(own, chosen[-1]) < 2 and own not in chosen]
            chosen.append(random.choice(near or chosen))
    return [f"r{row}c{column}" for row, column in chosen]


def _condition(cells: list[str], random: Random) -> str:
    def term(depth: int) -> str:
        if not depth:
            return random.choice([*cells, *cells, str(random.randint(0, 9))])
        a, b = term(random.randrange(depth)), term(random.randrange(depth))
        return random.choice(_TERMS).format(a, b)

    a, b = (f"{term(2)} {random.choice(['==', '!=', '<', '<=', '>', '>='])} {term(1)}" for _ in range(2))
    return random.choice([a, a, f"{a} and {b}", f"{a} or {b}", f"not {a}"])
