"""Random boards under every family of rules.

A rule is drawn by filling in its family's usage, such as "cage 15 CELLS", so no family is left out. Seeded
tests and published figures rest on these boards, so the order of the draws from `random` must not change.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from math import dist
from random import Random

import cpmodel
from baseline.rules import constraints_of
from cpmodel.game.rules.parsing import USAGES

LAYOUT_RULES = ("boxes", "regions")
FAMILIES = [name for name in USAGES if name not in LAYOUT_RULES]

_EXTRA_RULE_COUNTS = [0, 0, 1, 2, 4]
_TRIES_PER_RULE = 300
_SPOILED_SHARE = 0.15  # These boards get clues and rules that their grid need not keep.
_JIGSAW_SHARE = 0.2
_NO_BOXES_SHARE = 0.1
_SIZES_WITHOUT_BOXES = (5, 7)
_LARGEST_SMALL_SIZE = 6

# These are the pieces of a `where` rule.
_OPERATIONS = [
    "({} + {})",
    "({} - {})",
    "{} * {}",
    "({} // {})",
    "({} % {})",
    "abs({} - {})",
    "max({}, {})",
]
_COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
_CONDITIONS_ON_GROUPS = [
    "sum({test} {clauses}) {comparison} {number}",
    "sum({test} {clauses}) {comparison} {cell}",
    "max({term} {clauses}) {comparison} {number}",
    "{cell} in ({term} {clauses})",
    "all({test} {clauses})",
    "any({test} {clauses})",
    'not any({test} {clauses}), "None of #{number} is so."',
    "all(a != {number} or b != {number} + 2 for a, b in neighbours)",
]
_MAX_CELLS_IN_CONDITION = 4
_GENERATOR_SHARE = 0.4
_FILTERED_SHARE = 0.3

# A place is a cell's row and column, counted from 1.
_Place = tuple[int, int]


def random_board(family: str, sizes: Mapping[int, int], random: Random) -> cpmodel.Board:
    """Return a random board with a rule of this family, if one can be found, and perhaps with others.

    Most boards are cut from a grid that keeps all their rules. The rest are spoiled, and so often have no
    completion.

    Args:
        family: One of `FAMILIES`.
        sizes: The sizes to draw from, each with the fewest clues for a board of that size.
        random: The source of all the draws.
    """
    families = [family, *random.choices(FAMILIES, k=random.choice(_EXTRA_RULE_COUNTS))]
    # Only one rule on the whole board is used, as several seldom leave a grid.
    global_family = next((name for name in families if _is_global(name)), None)
    local_families = [name for name in families if not _is_global(name)]
    grid = _random_grid(global_family, list(sizes), random)
    is_spoiled = random.random() < _SPOILED_SHARE

    rules = list(grid.rules)
    for name in local_families:
        may_be_broken = is_spoiled and random.random() < 0.5
        if rule := _find_rule(name, grid, may_be_broken, random):
            rules.append(rule)

    fewest_clues = sizes[grid.size]
    if global_family and grid.size > _LARGEST_SMALL_SIZE:
        fewest_clues = max(fewest_clues, grid.size**2 // 4)  # With fewer, a proof can take hours.
    cells = _random_clues(grid, fewest_clues, random)
    if is_spoiled:
        for cell in random.sample(range(len(cells)), random.randint(0, 2)):
            cells[cell] = random.randint(1, grid.size)
    return cpmodel.Board(cells, rules=rules)


def _is_global(family: str) -> bool:
    """Return whether a rule of this family names no cells, as it is about the whole board."""
    return not re.search("CELLS|A B|EXPRESSION", USAGES[family])


def _random_grid(global_family: str | None, sizes: list[int], random: Random) -> cpmodel.Board:
    """Return a full grid on boxes, on regions or on neither, under a rule of the global family if any."""
    while True:
        size = random.choice(sizes)
        seed = random.getrandbits(32)
        # Some rules have no grid, or don't suit the size. Then the loop draws again.
        with suppress(cpmodel.InputError, cpmodel.LimitError):
            if global_family is None and random.random() < _JIGSAW_SHARE:
                [grid] = cpmodel.puzzle(1, variant="jigsaw", size=size, clues=size**2, seed=seed, jobs=1)
                return grid
            rules = [_random_rule(global_family, size, random)] if global_family else []
            if size in _SIZES_WITHOUT_BOXES or random.random() < _NO_BOXES_SHARE:
                rules.append("boxes none")
            [grid] = cpmodel.puzzle(1, size=size, clues=size**2, rules=rules, seed=seed, jobs=1)
            return grid


def _random_clues(grid: cpmodel.Board, fewest: int, random: Random) -> list[int]:
    """Return the grid's cells with all but `fewest` or more blanked. Few clues are likelier than many."""
    cell_count = len(grid.cells)
    clue_count = round(random.triangular(low=fewest, high=cell_count, mode=fewest))
    kept = random.sample(range(cell_count), clue_count)
    return [digit if cell in kept else 0 for cell, digit in enumerate(grid.cells)]


def _find_rule(family: str, grid: cpmodel.Board, may_be_broken: bool, random: Random) -> str | None:
    """Return a valid rule that the grid keeps, or any valid one if it may be broken, or else None."""
    layout = [rule for rule in grid.rules if rule.startswith(LAYOUT_RULES)]
    for _ in range(_TRIES_PER_RULE):
        rule = _random_rule(family, grid.size, random)
        try:
            cpmodel.Board(grid.cells, rules=[*layout, rule])
        except cpmodel.InputError:
            continue
        if may_be_broken or constraints_of(grid.size, [*layout, rule]).completes(grid.cells, grid.cells):
            return rule
    return None


def _random_rule(family: str, size: int, random: Random) -> str:
    """Return the family's usage with each word filled in at random. The rule need not be valid."""
    cell_names = [f"r{row}c{column}" for row, column in _random_places(size, random)]
    return " ".join(_fill_in(word, cell_names, size, random) for word in USAGES[family].split())


def _fill_in(word: str, cell_names: list[str], size: int, random: Random) -> str:
    """Return random text to stand for one word of a usage, in a rule on these cells."""
    if word == "EXPRESSION":
        return _random_condition(cell_names[:_MAX_CELLS_IN_CONDITION], random)
    if word == "CELLS":
        return " ".join(cell_names)
    if word == "A":
        return cell_names[0]
    if word == "B":
        return cell_names[1]
    if word.isdigit():
        return _random_argument(word, len(cell_names), size, random)
    # Any other word lists alternatives, as "down|up" does, and the family's name is a list of one.
    alternatives = word.strip("[]").split("|")
    is_optional = word.startswith("[")
    if is_optional:
        alternatives.append("")
    return random.choice(alternatives)


def _random_argument(example: str, cell_count: int, size: int, random: Random) -> str:
    """Return an argument like the usage's example, whose length tells what kind it is."""
    if len(example) == 1:  # It is a small number, as in "whisper 5".
        return str(random.randint(0, 2 * int(example)))
    if len(example) == 2:  # It is a sum, as in "cage 15".
        return str(random.randint(0, size * cell_count))
    # It is a list of digits, as in "quad 1223".
    return "".join(str(random.randint(1, size)) for _ in range(random.randint(1, 4)))


def _random_places(size: int, random: Random) -> list[_Place]:
    """Return a whole row or column one time in five, a king's walk three times, and scattered cells once."""
    places = [(row, column) for row in range(1, size + 1) for column in range(1, size + 1)]
    scattered = random.sample(places, random.randint(2, min(size, 6)))
    start = scattered[0]
    shape_draw = random.random()
    if shape_draw < 0.2:
        axis = random.randrange(2)
        line = [place for place in places if place[axis] == start[axis]]
        direction = random.choice([1, -1])
        return line[::direction]
    if shape_draw < 0.8:
        return _kings_walk(start, len(scattered), places, random)
    return scattered


def _kings_walk(start: _Place, length: int, places: list[_Place], random: Random) -> list[_Place]:
    """Return a walk of king's moves to new places. If it gets stuck, it repeats one, and so is not valid."""
    walk = [start]
    while len(walk) < length:
        neighbours = [place for place in places if dist(place, walk[-1]) < 2 and place not in walk]
        walk.append(random.choice(neighbours or walk))
    return walk


def _random_condition(cell_names: list[str], random: Random) -> str:
    """Return a comparison on these cells, its negation, two that are joined, or a condition on a group."""
    if random.random() < _GENERATOR_SHARE:
        return _random_condition_on_group(cell_names, random)
    first = _random_comparison(cell_names, random)
    second = _random_comparison(cell_names, random)
    return random.choice([first, first, f"{first} and {second}", f"{first} or {second}", f"not {first}"])


def _random_condition_on_group(cell_names: list[str], random: Random) -> str:
    """Return a condition with a generator, which goes through these cells, a house or all neighbours."""
    listed_cells = f"[{', '.join(cell_names)}]"
    house = f"{random.choice(['row', 'column', 'box'])}({random.randint(1, 4)})"
    group = random.choice([listed_cells, house])
    names = random.choice([["x"], ["a", "b"]])
    clauses = f"for x in {group}" if names == ["x"] else f"for a, b in pairwise({group})"
    if random.random() < _FILTERED_SHARE:
        clauses += f" if {random.choice(names)} {random.choice(_COMPARISONS)} {random.randint(1, 4)}"
    return random.choice(_CONDITIONS_ON_GROUPS).format(
        clauses=clauses,
        test=_random_comparison(names, random),
        term=_random_term(1, names, random),
        comparison=random.choice(_COMPARISONS),
        number=random.randint(0, 5),
        cell=cell_names[0],
    )


def _random_comparison(cell_names: list[str], random: Random) -> str:
    left = _random_term(2, cell_names, random)
    comparison = random.choice(_COMPARISONS)
    right = _random_term(1, cell_names, random)
    return f"{left} {comparison} {right}"


def _random_term(depth: int, cell_names: list[str], random: Random) -> str:
    """Return arithmetic that is nested at most so deep. At depth 0 it is a cell or, less often, a number."""
    if depth == 0:
        return random.choice([*cell_names, *cell_names, str(random.randint(0, 9))])
    left = _random_term(random.randrange(depth), cell_names, random)
    right = _random_term(random.randrange(depth), cell_names, random)
    return random.choice(_OPERATIONS).format(left, right)
