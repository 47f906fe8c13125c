"""Rules for the tests, each with its meaning stated once more, apart from both packages."""

import re
from functools import cache
from itertools import permutations, product

from hypothesis import strategies

from cpmodel import Board
from tests.samples import randoms


def differ(*digits):
    return len(set(digits)) == len(digits)


def all_apart(g, moves, test):
    places = product(range(n := len(g)), range(n), moves)
    return all(test(g[r][c], g[r + i][c + j]) for r, c, (i, j) in places if r + i < n and 0 <= c + j < n)


def regions_hold(g, names):
    return differ(*((name, g[cell // 4][cell % 4]) for cell, name in enumerate(names)))


def diagonal(g):
    return tuple(g[i][i] for i in range(4))


def sides_that(g, test):
    """The cells' numbers of each two neighbours that pass it."""
    n, flat = len(g), [digit for row in g for digit in row]
    sides = [(a, a + 1) for a in range(n * n) if (a + 1) % n] + [(a, a + n) for a in range(n * n - n)]
    return {(a, b) for a, b in sides if test(flat[a], flat[b])}


# Rules, parted by semicolons, and a test of a grid's rows. The board is 4×4, but for `ON_FIVE`.
MEANINGS = {
    "boxes 2x2": lambda g: regions_hold(g, "AABBAABBCCDDCCDD"),
    "regions AAABCABBCCDBCDDD": lambda g: regions_hold(g, "AAABCABBCCDBCDDD"),
    "diagonal": lambda g: differ(*(g[i][i] for i in range(4))) and differ(*(g[i][3 - i] for i in range(4))),
    "diagonal down": lambda g: differ(*(g[i][i] for i in range(4))),
    "diagonal up": lambda g: differ(*(g[i][3 - i] for i in range(4))),
    "windoku": lambda g: differ(*g[1][1:3], *g[2][1:3]),
    "disjoint": lambda g: regions_hold(g, "AABBAABBCCDDCCDD") and regions_hold(g, "ABABCDCDABABCDCD"),
    "anti-knight": lambda g: all_apart(g, [(1, 2), (1, -2), (2, 1), (2, -1)], differ),
    "anti-king": lambda g: all_apart(g, [(1, 1), (1, -1)], differ),
    "non-consecutive": lambda g: all_apart(g, [(0, 1), (1, 0)], lambda a, b: abs(a - b) != 1),
    "different r2c2 r3c3 r1c4": lambda g: differ(g[1][1], g[2][2], g[0][3]),
    "cage 7 r2c2 r2c3 r3c3": lambda g: sorted([g[1][1], g[1][2], g[2][2]]) == [1, 2, 4],
    "sum 6 r1c1 r2c2 r3c3": lambda g: g[0][0] + g[1][1] + g[2][2] == 6,
    "arrow r1c1 r2c2 r3c3": lambda g: g[0][0] == g[1][1] + g[2][2],
    "thermo r2c2 r3c3 r3c4": lambda g: g[1][1] < g[2][2] < g[2][3],
    "whisper 2 r1c1 r2c2 r3c3": lambda g: min(abs(g[0][0] - g[1][1]), abs(g[1][1] - g[2][2])) >= 2,
    "renban r2c2 r2c3 r3c3": lambda g: {g[1][1], g[1][2], g[2][2]} in ({1, 2, 3}, {2, 3, 4}),
    "palindrome r1c1 r1c2 r2c3 r3c3 r3c2": lambda g: (g[0][0], g[0][1]) == (g[2][1], g[2][2]),
    "white-dot r2c2 r3c3": lambda g: g[1][1] - g[2][2] in (1, -1),
    "black-dot r2c2 r3c3": lambda g: {g[1][1], g[2][2]} in ({1, 2}, {2, 4}),
    "digits 13 r2c2 r3c3": lambda g: g[1][1] % 2 == g[2][2] % 2 == 1,
    "sandwich 2 r1c1-r1c4": lambda g: any(g[0][i : i + 3] in [(1, 2, 4), (4, 2, 1)] for i in (0, 1)),
    "sandwich 0 r1c1 r2c2 r3c3": lambda g: differ(*(d := diagonal(g)[:3])) and d[1] != sorted(d)[1],
    "x-sum 6 r2c4-r2c1": lambda g: g[1][2:] == (4, 2) or (g[1][3], g[1][0]) == (3, 4),
    "skyscraper 3 r1c1 r2c2 r3c3": lambda g: g[0][0] < g[1][1] < g[2][2],
    "numbered-room 2 r1c1-r4c4": lambda g: diagonal(g)[g[0][0] - 1] == 2,
    "index 2 r3c1-r3c4": lambda g: g[2].index(2) + 1 == g[2][1],
    "quad 113 r1c1 r2c2 r3c3 r4c4": lambda g: diagonal(g).count(1) >= 2 and 3 in diagonal(g),
    "between r1c1 r2c2 r3c3": lambda g: (g[1][1] - g[0][0]) * (g[2][2] - g[1][1]) > 0,
    "lockout 2 r1c1 r2c2 r3c3": lambda g: diagonal(g)[:3] in [(1, 4, 3), (3, 4, 1), (2, 1, 4), (4, 1, 2)],
    "zipper r1c1 r2c2 r3c3": lambda g: g[0][0] + g[2][2] == g[1][1],
    "zipper r1c1-r4c4": lambda g: g[0][0] + g[3][3] == g[1][1] + g[2][2],
    "double-arrow r1c2 r2c2 r2c3 r3c3": lambda g: g[0][1] + g[2][2] == g[1][1] + g[1][2],
    "pill-arrow 2 r1c1 r1c2 r2c3 r3c2 r3c3 r4c1": lambda g: (
        int(f"{g[0][0]}{g[0][1]}") == g[1][2] + g[2][1] + g[2][2] + g[3][0]
    ),
    "sum-line 4 r1c1 r2c2 r3c3": lambda g: (
        sum(d := diagonal(g)[:3]) == 4 or d == (4, 4, 4) or (sum(d) == 8 and 4 in d[::2])
    ),
    "boxes 2x2; region-sum r1c2 r2c2 r2c3": lambda g: (
        regions_hold(g, "AABBAABBCCDDCCDD") and g[0][1] + g[1][1] == g[1][2]
    ),
    "entropic r1c1 r2c2 r3c3 r3c4": lambda g: (
        {3, 4} < (first := {*diagonal(g)[:3]}) and {3, 4} < {g[1][1], *g[2][2:]} and len(first) == 3
    ),
    "modular 2 r1c1 r2c2 r3c3": lambda g: (g[0][0] + g[1][1]) % 2 == (g[1][1] + g[2][2]) % 2 == 1,
    "nabner r1c1 r2c2": lambda g: {g[0][0], g[1][1]} in ({1, 3}, {1, 4}, {2, 4}),
    "slow-thermo r1c1 r2c2 r3c3": lambda g: g[0][0] <= g[1][1] <= g[2][2],
    "greater r2c2 r2c3 r3c3": lambda g: g[1][2] < g[1][1] > g[2][2],
    "less r2c2 r2c3 r3c3": lambda g: g[1][2] > g[1][1] < g[2][2],
    "equal r1c1 r2c3 r4c4": lambda g: g[0][0] == g[1][2] == g[3][3],
    "counting-circles r1c1 r2c2 r3c3": lambda g: sorted(diagonal(g)[:3]) in ([1, 2, 2], [3, 3, 3]),
    "negative white-dot": lambda g: not sides_that(g, lambda a, b: abs(a - b) == 1),
    "negative xv; sum 5 r3c3 r4c3": lambda g: sides_that(g, lambda a, b: a + b == 5) == {(12, 17)},
    "where r1c1 * r2c2 == r3c3 + 1": lambda g: g[0][0] * g[1][1] == g[2][2] + 1,
    "where r1c1 // (r2c2 - r3c3) == -1": lambda g: 0 < g[0][0] <= g[2][2] - g[1][1],
    "where 9 <= r1c1 + 2 * r2c2 < r3c3 + 8": lambda g: 9 <= g[0][0] + 2 * g[1][1] < g[2][2] + 8,
    "where r1c1 + r2c2 != r3c3 and r4c4 % 2": lambda g: g[0][0] + g[1][1] != g[2][2] and g[3][3] in (1, 3),
}
# No 4×4 square keeps these. They are tried on the 5×5 ones with this top row.
ON_FIVE = ("anti-king", "non-consecutive", "negative")
TOP_ROW = (1, 3, 5, 2, 4)


def board_under(sample):
    """With no boxes, unless the sample is about them."""
    rules = sample.split("; ") + (
        [] if sample.startswith(("boxes", "regions", "disjoint")) else ["boxes none"]
    )
    return Board([*TOP_ROW] + [0] * 20 if sample.startswith(ON_FIVE) else [0] * 16, rules=rules)


@cache
def latin_squares(size=4):
    rows = list(permutations(range(1, size + 1)))
    tops = [[row] for row in rows if size == 4 or row == TOP_ROW]
    for _ in range(size - 1):
        tops = [[*top, row] for top in tops for row in rows if all(map(differ, *top, row))]
    return tops


def squares_for(sample):
    return latin_squares(board_under(sample).size)


def squares_under(sample):
    return list(filter(MEANINGS[sample], squares_for(sample)))


def random_rule(size, random):
    """Of any family but the layouts, on any cells."""
    rule = random.choice([*MEANINGS][2:]).removeprefix("boxes 2x2; ").split("; ")[0]
    if rule == "windoku" and size != 4:
        return "disjoint"
    names = [f"r{row}c{column}" for row, column in product(range(1, size + 1), repeat=2)]
    cells = iter(random.sample(names, 8))
    rule = re.sub(r"^(cage|sum) \d+", lambda old: f"{old[1]} {random.randint(6, 2 * size + 1)}", rule)
    return re.sub(r"r\dc\d", lambda _: next(cells), re.sub(r"r\dc\d-r\dc\d", "r1c1 r1c1 r1c1 r1c1", rule))


@strategies.composite
def ruled_boards(draw, size=4, clues=2):
    random = draw(randoms)
    cells = [0] * size**2
    for cell in random.sample(range(size**2), random.randint(0, clues)):
        cells[cell] = random.randint(1, size)
    return Board(cells, rules=[random_rule(size, random) for _ in range(random.randint(1, 3))])
