"""The names by which a table's column, or a JSON or XML key, tells what it holds."""

import re
from collections.abc import Iterable
from functools import lru_cache

from cpmodel.game.ruleset import rule_lines
from cpmodel.reading.records import REGIONS_HINT, looks_like_regions, plain
from cpmodel.reading.titles import RULE_NAMES, RULE_TEXT

BOARD_NAMES = ("puzzle", "board", "quiz", "quizzes", "question", "sudoku", "puzzles", "boards", "sudokus")

_SOLUTION = re.compile(r"solution|solved|answer|^(?:saved|state|current|progress)$")
_RULES = re.compile(
    rf"rules(?:_[0-9]+)?|constraints|zones|killer.?cages?|thermometers?|(?!digits|sum|boxes|different)(?:{RULE_NAMES})s?"
)
_NO_RULES = re.compile(
    r"|0|false|no|none|null|nan|\[]|{}|(?:classic|standard|normal)(?: sudoku)?(?: rules)?(?: apply)?\.?"
)


def folded(name: object) -> str:
    """Without case, quotes and spaces."""
    return plain(str(name)).strip("\"' \t#").casefold()


def is_solution_name(name: object) -> bool:
    return bool(_SOLUTION.search(folded(name)))


@lru_cache
def is_rules_name(name: object) -> bool:
    return bool(_RULES.fullmatch(folded(name)))


@lru_cache
def is_rules_key(name: object) -> bool:
    """Is it where we write rules, and read them? In a table that had the name already, ours has a suffix."""
    return bool(re.fullmatch(r"rules(?:_[0-9]+)?", folded(name)))


def rules_in(value: object) -> tuple[str, ...]:
    """The rules under such a name: a list, the text of one, or lines. It may raise ValueError."""
    if value is None or (isinstance(value, str | float | bool) and _NO_RULES.fullmatch(folded(value))):
        return ()
    if isinstance(value, str):
        value = re.split(r"""["']\s*,\s*["']|[;\n]""", plain(value).strip().strip("[]()\"', "))
    if not isinstance(value, list):
        raise ValueError('its rules must be a list of texts, such as ["diagonal"]')
    return rule_lines(value)


def rules_fault(name: object, value: object = True) -> str:
    """Why this field can't be ignored beside a board. Empty if it states no rule."""
    if isinstance(value, str) and len(value) > 12 and looks_like_regions(value.strip()):
        return f"in {str(name)!r}, {REGIONS_HINT}"
    is_named = is_rules_name(name) and not _NO_RULES.fullmatch(folded(value))
    if is_named or (isinstance(value, str) and RULE_TEXT.match(value)):
        return f"{str(name)!r} states rules, which are not read there; list them under the name 'rules'"
    return ""


def unknown_column(column: str, names: Iterable[object]) -> str:
    listed = [repr(str(name)[:40]) for name in names]
    shown = ", ".join(listed[:30]) + ", ..." * (len(listed) > 30)
    return f"there is no column {column!r}; the columns are {shown or 'none'}"
