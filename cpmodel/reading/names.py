"""The names by which a table's column, or a JSON or XML key, tells what it holds."""

import re
from collections.abc import Iterable

from cpmodel.reading.records import plain

BOARD_NAMES = ("puzzle", "board", "quiz", "quizzes", "question", "sudoku")

_SOLUTION = re.compile(r"solution|solved|answer|^saved$|^state$")
_RULES = re.compile(r"rules|constraints|regions?|zones|(killer.?)?cages?|thermo(meter)?s?|arrows?")


def folded(name: object) -> str:
    """Without case, quotes and spaces."""
    return plain(str(name)).strip("\"' \t#").casefold()


def is_solution_name(name: object) -> bool:
    return bool(_SOLUTION.search(folded(name)))


def is_rules_name(name: object) -> bool:
    return bool(_RULES.fullmatch(folded(name)))


def rules_fault(name: object) -> str:
    return f"its {folded(name)} are not read; take them out, and state them with `rules=`"


def unknown_column(column: str, names: Iterable[object]) -> str:
    listed = [repr(str(name)[:40]) for name in names]
    shown = ", ".join(listed[:30]) + ", ..." * (len(listed) > 30)
    return f"there is no column {column!r}; the columns are {shown or 'none'}"
