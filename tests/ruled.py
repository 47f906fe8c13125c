"""Rules for the tests, each with its meaning stated once more, apart from both packages."""

from functools import cache
from itertools import permutations, product

from hypothesis import strategies

from cpmodel import Board
from tests.samples import randoms


def differ(*digits):
    return len(set(digits)) == len(digits)


def all_apart(g, moves, test):
    places = product(range(4), range(4), moves)
    return all(test(g[r][c], g[r + i][c + j]) for r, c, (i, j) in places if r + i < 4 and 0 <= c + j < 4)


def regions_hold(g, names):
    return differ(*((name, g[cell // 4][cell % 4]) for cell, name in enumerate(names)))


# A rule on a 4×4 board, and a test of a grid's rows.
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
    "palindrome r1c1 r1c2 r2c3 r3c2 r3c3": lambda g: (g[0][0], g[0][1]) == (g[2][2], g[2][1]),
    "white-dot r2c2 r3c3": lambda g: g[1][1] - g[2][2] in (1, -1),
    "black-dot r2c2 r3c3": lambda g: {g[1][1], g[2][2]} in ({1, 2}, {2, 4}),
    "digits 13 r2c2 r3c3": lambda g: g[1][1] % 2 == g[2][2] % 2 == 1,
}


def alone(rule):
    """The rule with no boxes, unless it is about them."""
    return [rule] if rule.startswith(("boxes", "regions", "disjoint")) else ["boxes none", rule]


@cache
def latin_squares():
    tops = [[]]
    for _ in range(4):
        rows = list(permutations(range(1, 5)))
        tops = [[*top, row] for top in tops for row in rows if all(map(differ, *top, row))]
    return tops


def squares_under(rule):
    return list(filter(MEANINGS[rule], latin_squares()))


def random_rule(size, random):
    """Of any family but the layouts, on any cells."""
    name, *words = random.choice([*MEANINGS][2:]).split()
    if name == "windoku" and size != 4:
        return "disjoint"
    names = [f"r{row}c{column}" for row, column in product(range(1, size + 1), repeat=2)]
    cells = random.sample(names, sum(word in names for word in words))
    arguments = [word for word in words if word not in names]
    if name in ("cage", "sum"):
        arguments = [str(random.randint(6, 2 * size + 1))]
    return " ".join([name, *arguments, *cells])


@strategies.composite
def ruled_boards(draw, size=4, clues=2):
    random = draw(randoms)
    cells = [0] * size**2
    for cell in random.sample(range(size**2), random.randint(0, clues)):
        cells[cell] = random.randint(1, size)
    return Board(cells, rules=[random_rule(size, random) for _ in range(random.randint(1, 3))])
