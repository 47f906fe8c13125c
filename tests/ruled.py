"""Samples of every rule for the tests, each with its meaning stated once more, apart from both packages.

A sample is the text of a rule, or of several with "; " between them. Its meaning is a test of a small Latin
square. There are few enough such squares to try them all, so `squares_under` gives the right answer for a
sample by brute force.
"""

import re
from functools import cache
from itertools import permutations, product

from hypothesis import strategies

from cpmodel import Board
from tests.samples import randoms

BOXES = "AABBAABBCCDDCCDD"
PLACES_IN_BOXES = "ABABCDCDABABCDCD"
JIGSAW = "AAABCABBCCDBCDDD"


class Square(list):
    """A list of rows, whose digits are also attributes with the names of their cells, such as `r1c2`."""

    def __init__(self, rows):
        super().__init__(rows)
        self.digit_in = {
            f"r{row}c{column}": digit
            for row, digits in enumerate(rows, 1)
            for column, digit in enumerate(digits, 1)
        }
        vars(self).update(self.digit_in)
        self.digits = list(self.digit_in.values())

    def row(self, number):
        """Return the digits of a row, counted from 1."""
        return self[number - 1]


def differ(*digits):
    return len(set(digits)) == len(digits)


def regions_hold(square, region_names):
    """Return whether no region has a digit twice, given the name of each cell's region."""
    return differ(*zip(region_names, square.digits, strict=True))


def pairs_that(square, moves, test):
    """Return the names of each two cells that are a move (down, right) apart, and whose digits pass."""
    numbers = range(1, len(square) + 1)
    pairs = set()
    for row, column, (down, right) in product(numbers, numbers, moves):
        first, second = f"r{row}c{column}", f"r{row + down}c{column + right}"
        if second in square.digit_in and test(square.digit_in[first], square.digit_in[second]):
            pairs.add((first, second))
    return pairs


def repeats_at(square, moves):
    return pairs_that(square, moves, lambda a, b: a == b)


def neighbours_that(square, test):
    return pairs_that(square, [(0, 1), (1, 0)], test)


def has_no_consecutive_neighbours(square):
    return not neighbours_that(square, lambda a, b: abs(a - b) == 1)


def down_diagonal(g):
    return g.r1c1, g.r2c2, g.r3c3, g.r4c4


def up_diagonal(g):
    return g.r4c1, g.r3c2, g.r2c3, g.r1c4


def is_low_middle_and_high(*digits):
    """Of the digits up to 4, the low ones are 1 and 2, the middle one is 3, and the high one is 4."""
    return sorted(digits) in ([1, 3, 4], [2, 3, 4])


def count_visible(digits):
    return sum(1 for place, digit in enumerate(digits) if all(digit > other for other in digits[:place]))


# In each meaning, `g` is a `Square`. It is 4×4, unless the sample starts with one of `ON_FIVE`.
LAYOUTS = {
    "boxes 2x2": lambda g: regions_hold(g, BOXES),
    f"regions {JIGSAW}": lambda g: regions_hold(g, JIGSAW),
}
RULES = {
    "diagonal": lambda g: differ(*down_diagonal(g)) and differ(*up_diagonal(g)),
    "diagonal down": lambda g: differ(*down_diagonal(g)),
    "diagonal up": lambda g: differ(*up_diagonal(g)),
    "windoku": lambda g: differ(g.r2c2, g.r2c3, g.r3c2, g.r3c3),
    "disjoint": lambda g: regions_hold(g, BOXES) and regions_hold(g, PLACES_IN_BOXES),
    "anti-knight": lambda g: not repeats_at(g, [(1, 2), (1, -2), (2, 1), (2, -1)]),
    "anti-king": lambda g: not repeats_at(g, [(1, 1), (1, -1)]),
    "non-consecutive": has_no_consecutive_neighbours,
    "different r2c2 r3c3 r1c4": lambda g: differ(g.r2c2, g.r3c3, g.r1c4),
    "cage 7 r2c2 r2c3 r3c3": lambda g: sorted([g.r2c2, g.r2c3, g.r3c3]) == [1, 2, 4],
    "sum 6 r1c1 r2c2 r3c3": lambda g: g.r1c1 + g.r2c2 + g.r3c3 == 6,
    "arrow r1c1 r2c2 r3c3": lambda g: g.r1c1 == g.r2c2 + g.r3c3,
    "thermo r2c2 r3c3 r3c4": lambda g: g.r2c2 < g.r3c3 < g.r3c4,
    "whisper 2 r1c1 r2c2 r3c3": lambda g: abs(g.r1c1 - g.r2c2) >= 2 and abs(g.r2c2 - g.r3c3) >= 2,
    "renban r2c2 r2c3 r3c3": lambda g: {g.r2c2, g.r2c3, g.r3c3} in ({1, 2, 3}, {2, 3, 4}),
    "palindrome r1c1 r1c2 r2c3 r3c3 r3c2": lambda g: g.r1c1 == g.r3c2 and g.r1c2 == g.r3c3,
    "white-dot r2c2 r3c3": lambda g: g.r2c2 - g.r3c3 in (1, -1),
    "black-dot r2c2 r3c3": lambda g: {g.r2c2, g.r3c3} in ({1, 2}, {2, 4}),
    "digits 13 r2c2 r3c3": lambda g: g.r2c2 % 2 == g.r3c3 % 2 == 1,
    "sandwich 2 r1c1-r1c4": lambda g: g.row(1) in [(1, 2, 4, 3), (4, 2, 1, 3), (3, 1, 2, 4), (3, 4, 2, 1)],
    "sandwich 0 r1c1 r2c2 r3c3": lambda g: (
        differ(g.r1c1, g.r2c2, g.r3c3) and not (g.r1c1 < g.r2c2 < g.r3c3 or g.r1c1 > g.r2c2 > g.r3c3)
    ),
    "x-sum 6 r2c4-r2c1": lambda g: (g.r2c4, g.r2c3) == (2, 4) or (g.r2c4, g.r2c1) == (3, 4),
    "skyscraper 3 r1c1 r2c2 r3c3": lambda g: g.r1c1 < g.r2c2 < g.r3c3,
    "numbered-room 2 r1c1-r4c4": lambda g: down_diagonal(g)[g.r1c1 - 1] == 2,
    "index 2 r3c1-r3c4": lambda g: g.row(3).index(2) + 1 == g.r3c2,
    "quad 113 r1c1 r2c2 r3c3 r4c4": lambda g: down_diagonal(g).count(1) >= 2 and 3 in down_diagonal(g),
    "between r1c1 r2c2 r3c3": lambda g: (g.r2c2 - g.r1c1) * (g.r3c3 - g.r2c2) > 0,
    "lockout 2 r1c1 r2c2 r3c3": lambda g: ({g.r1c1, g.r3c3}, g.r2c2) in [({1, 3}, 4), ({2, 4}, 1)],
    "zipper r1c1 r2c2 r3c3": lambda g: g.r1c1 + g.r3c3 == g.r2c2,
    "zipper r1c1-r4c4": lambda g: g.r1c1 + g.r4c4 == g.r2c2 + g.r3c3,
    "double-arrow r1c2 r2c2 r2c3 r3c3": lambda g: g.r1c2 + g.r3c3 == g.r2c2 + g.r2c3,
    "pill-arrow 2 r1c1 r1c2 r2c3 r3c2 r3c3 r4c1": lambda g: (
        int(f"{g.r1c1}{g.r1c2}") == g.r2c3 + g.r3c2 + g.r3c3 + g.r4c1
    ),
    "sum-line 4 r1c1 r2c2 r3c3": lambda g: (
        g.r1c1 + g.r2c2 + g.r3c3 == 4
        or g.r1c1 + g.r2c2 == g.r3c3 == 4
        or g.r1c1 == g.r2c2 + g.r3c3 == 4
        or g.r1c1 == g.r2c2 == g.r3c3 == 4
    ),
    "boxes 2x2; region-sum r1c2 r2c2 r2c3": lambda g: regions_hold(g, BOXES) and g.r1c2 + g.r2c2 == g.r2c3,
    "entropic r1c1 r2c2 r3c3 r3c4": lambda g: (
        is_low_middle_and_high(g.r1c1, g.r2c2, g.r3c3) and is_low_middle_and_high(g.r2c2, g.r3c3, g.r3c4)
    ),
    "modular 2 r1c1 r2c2 r3c3": lambda g: (g.r1c1 + g.r2c2) % 2 == (g.r2c2 + g.r3c3) % 2 == 1,
    "nabner r1c1 r2c2": lambda g: {g.r1c1, g.r2c2} in ({1, 3}, {1, 4}, {2, 4}),
    "slow-thermo r1c1 r2c2 r3c3": lambda g: g.r1c1 <= g.r2c2 <= g.r3c3,
    "greater r2c2 r2c3 r3c3": lambda g: g.r2c2 > g.r2c3 and g.r2c2 > g.r3c3,
    "less r2c2 r2c3 r3c3": lambda g: g.r2c2 < g.r2c3 and g.r2c2 < g.r3c3,
    "equal r1c1 r2c3 r4c4": lambda g: g.r1c1 == g.r2c3 == g.r4c4,
    "counting-circles r1c1 r2c2 r3c3": lambda g: sorted([g.r1c1, g.r2c2, g.r3c3]) in ([1, 2, 2], [3, 3, 3]),
    "negative white-dot": has_no_consecutive_neighbours,
    "negative xv; sum 5 r3c3 r4c3": lambda g: (
        neighbours_that(g, lambda a, b: a + b == 5) == {("r3c3", "r4c3")}
    ),
    "where r1c1 * r2c2 == r3c3 + 1": lambda g: g.r1c1 * g.r2c2 == g.r3c3 + 1,
    "where r1c1 // (r2c2 - r3c3) == -1": lambda g: 0 < g.r1c1 <= g.r3c3 - g.r2c2,
    "where 9 <= r1c1 + 2 * r2c2 < r3c3 + 8": lambda g: 9 <= g.r1c1 + 2 * g.r2c2 < g.r3c3 + 8,
    "where r1c1 + r2c2 != r3c3 and r4c4 % 2": lambda g: g.r1c1 + g.r2c2 != g.r3c3 and g.r4c4 in (1, 3),
}
# These families have a tighter form on a whole row or column, which their samples above don't reach.
ON_WHOLE_LINES = {
    "skyscraper 2 r2c1-r2c4": lambda g: count_visible(g.row(2)) == 2,
    "numbered-room 3 r4c2-r1c2": lambda g: (g.r4c2, g.r3c2, g.r2c2, g.r1c2)[g.r4c2 - 1] == 3,
}
MEANINGS = LAYOUTS | RULES | ON_WHOLE_LINES

# No 4×4 square keeps these rules. They are tried on the 5×5 squares that have this top row.
ON_FIVE = ("anti-king", "non-consecutive", "negative")
TOP_ROW = (1, 3, 5, 2, 4)


def rules_of(sample):
    return sample.split("; ")


def has_regions(sample):
    """Return whether the sample is about boxes or regions. The others are tried with none."""
    return sample.startswith(("boxes", "regions", "disjoint"))


def board_under(sample):
    """Return the board whose completions should be just `squares_under(sample)`."""
    rules = rules_of(sample)
    if not has_regions(sample):
        rules.append("boxes none")
    if sample.startswith(ON_FIVE):
        return Board([*TOP_ROW] + [0] * 20, rules=rules)
    return Board([0] * 16, rules=rules)


@cache
def latin_squares(size=4):
    """Return all the Latin squares of size 4, or those of size 5 that start with `TOP_ROW`."""
    rows = list(permutations(range(1, size + 1)))
    first_rows = rows if size == 4 else [TOP_ROW]
    rectangles = [[row] for row in first_rows]
    for _ in range(size - 1):
        rectangles = [[*above, row] for above in rectangles for row in rows if fits_below(row, above)]
    return [Square(square) for square in rectangles]


def fits_below(row, rows_above):
    return all(map(differ, *rows_above, row))


def squares_for(sample):
    """Return all the squares that the sample is tried on."""
    return latin_squares(5) if sample.startswith(ON_FIVE) else latin_squares(4)


@cache
def _squares_under(sample):
    return [square for square in squares_for(sample) if MEANINGS[sample](square)]


def squares_under(sample):
    """Return the squares that keep the sample, in a list that the caller may change."""
    return list(_squares_under(sample))


def random_rule(size, random):
    """Return the rule of a random sample, moved to random cells. It is never a layout."""
    sample = random.choice(list(RULES))
    rule = next(rule for rule in rules_of(sample) if rule not in LAYOUTS)
    if rule == "windoku" and size != 4:  # Most sizes have no windows.
        return "disjoint"
    all_cells = [f"r{row}c{column}" for row, column in product(range(1, size + 1), repeat=2)]
    new_cells = iter(random.sample(all_cells, 8))  # No sample names more.
    name, *arguments = rule.split()
    if name in ("cage", "sum"):
        total = random.randint(6, 2 * size + 1)
        rule = " ".join([name, str(total), *arguments[1:]])
    # Every run in a sample has four cells. Random cells make no run, so they are named one by one.
    rule = re.sub(r"r\dc\d-r\dc\d", "r1c1 r1c1 r1c1 r1c1", rule)
    return re.sub(r"r\dc\d", lambda _: next(new_cells), rule)


@strategies.composite
def ruled_boards(draw, size=4, clues=2):
    """Draw a board with one to three random rules and up to `clues` clues. It may have no completion."""
    random = draw(randoms)
    cells = [0] * size**2
    for cell in random.sample(range(size**2), random.randint(0, clues)):
        cells[cell] = random.randint(1, size)
    rules = [random_rule(size, random) for _ in range(random.randint(1, 3))]
    return Board(cells, rules=rules)
