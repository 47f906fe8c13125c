"""Random expressions in the language of `where`, and Python's own value of one on a 4x4 grid."""

import re
from itertools import pairwise

CELLS = ["r1c1", "r2c2", "r3c3"]
SIGNS = ["+", "-", "+", "*", "//", "%", "and", "or", "==", "!=", "<", ">="]
# Each {} of a template stands for a smaller expression.
TEMPLATES = [
    *(f"({{}} {sign} {{}})" for sign in SIGNS),
    "{} - {} + {}", "-{}", "+{}", "(not {})", "abs({})", "min({}, {})", "max({}, {}, {})", "max([{}])",
    "({} if {} else {})", "({} in [{}, 2, 3])", "({} not in ({}, {}))", "({} <= {} < {})", "({} > {} != {})",
]  # fmt: skip
GROUPS = ["row(2)", "column(1 + 2)", "box(4)", "run(r4c1, r1c4)", "[r1c1, 3, r2c3 + 1]", "(1, 2)", "cells"]
# Each has the clauses of a generator, and the names that they bind.
LOOPS = [
    *((f"for x in {group}", ["x"]) for group in GROUPS),
    *((f"for a, b in pairwise({group})", ["a", "b"]) for group in GROUPS),
    ("for house in columns for a, b in pairwise(house)", ["a", "b"]),
    ("for k in [1, 4, 5] if k < 5 for x in row(k)", ["k", "x"]),
    ("for x in [r1c2, r4c4] if x > 1 for y in (z for z in box(3) if z != 2)", ["x", "y"]),
    ("for (a, b), (_, c) in pairwise(pairwise(row(3)))", ["a", "b", "c"]),
    ("for a, b, c, d in boxes", ["a", "d"]),
    ("for a, b, c, d in rows", ["b", "c"]),
]
WIDE_LOOPS = [("for a, b in neighbours", ["a", "b"]), ("for a, b, c, d in squares", ["a", "b", "c", "d"])]


def random_expression(random, depth, names=CELLS):
    """Return an expression with no generator, on these names."""
    if depth == 0 or random.random() < 0.15:
        return random.choice([*names, *names, "0", "1", "2", "5"])
    template = random.choice(TEMPLATES)
    parts = [random_expression(random, depth - 1, names) for _ in range(template.count("{}"))]
    return template.format(*parts)


def random_generator(random, loops=LOOPS):
    clauses, names = random.choice(loops)
    test = f" if {random_expression(random, 1, names)}" if random.random() < 0.4 else ""
    return f"({random_expression(random, random.choice([1, 1, 2]), names)} {clauses}{test})"


def random_aggregate(random):
    """Return a number that comes from a group or a generator."""
    members = random.choice(GROUPS) if random.random() < 0.2 else random_generator(random)
    opening = random.choice(["sum(", "sum(", "all(", "any(", "min(", "max(", "(r1c1 in ", "(2 not in "])
    return f"{opening}{members})"


def random_condition_on_groups(random):
    if random.random() < 0.15:
        return random.choice(["all", "not any"]) + random_generator(random, LOOPS + WIDE_LOOPS)
    return random.choice(
        [
            f"{random_aggregate(random)} {random.choice(['==', '!=', '<', '>='])} {random.randint(0, 6)}",
            f"{random_aggregate(random)} % 3 == r4c4 - 2",
            random_expression(random, 1, [random_aggregate(random), "r2c2"]),
        ]
    )


def value_in_python(text, digits, **other_names):
    """Return the value on a 4x4 grid with the usual boxes, or None if Python raises an error."""
    rows = [digits[start : start + 4] for start in range(0, 16, 4)]
    columns = [digits[start::4] for start in range(4)]
    squares = [[digits[4 * r + c + step] for step in (0, 1, 4, 5)] for r in range(3) for c in range(3)]
    boxes = [squares[place] for place in (0, 2, 6, 8)]
    pairs = [(a, b) for a in range(16) for b in (a + 1, a + 4) if b < 16 and (b == a + 4 or b % 4)]
    names = {f"r{cell // 4 + 1}c{cell % 4 + 1}": digit for cell, digit in enumerate(digits)}
    names |= {"cells": digits, "rows": rows, "columns": columns, "boxes": boxes, "squares": squares}
    names |= {"neighbours": [(digits[a], digits[b]) for a, b in pairs], "pairwise": pairwise}
    names |= {"row": lambda k: rows[k - 1], "column": lambda k: columns[k - 1], "box": lambda k: boxes[k - 1]}
    names |= {"rising_diagonal": digits[12:2:-3]}
    try:
        return eval(re.sub(r"run\(r4c1, r1c4\)", "rising_diagonal", text), names | other_names)
    except (ZeroDivisionError, ValueError):
        return None
