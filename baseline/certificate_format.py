"""Read the fields of a certificate, and refuse with a ValueError any that is malformed.

Nothing here judges whether a claim is true. But the proof does rely on one thing that is established here:
every number that it uses is a whole one, so that the checker's arithmetic is exact.
"""

from math import isfinite
from typing import Any, NamedTuple

from baseline.board import BOXES, MAX_DENOMINATOR, MAX_WEIGHT, SIZES, size_of
from baseline.constraints import Constraints
from baseline.reading import as_rule_list, parse_line
from baseline.rules import constraints_of

MAX_STEPS = 16_000
MAX_NUMBER = 10**24
MAX_VALUE = 10**15
VERSION_WITH_VALUES = 4

_DENOMINATORS = (1, 10, 100, 1_000, 10_000, 100_000, MAX_DENOMINATOR)
_COMMON_KEYS = ("direction", "board", "score", "grid", "scale", "proof")
_KEYS_BY_VERSION = {
    1: ("weights", *_COMMON_KEYS, "box"),
    2: ("weights", *_COMMON_KEYS, "rules", "constraints"),
    3: ("weights", *_COMMON_KEYS, "rules", "constraints", "diagrams"),
    4: ("values", "denominator", *_COMMON_KEYS, "rules", "constraints", "diagrams"),
}


class FalseCertificate(Exception):
    """The certificate is well formed, but does not prove its claim."""


class UnfinishedCertificate(Exception):
    """The certificate says itself that it has no proof."""


class Problem(NamedTuple):
    """What a certificate's claim is about.

    Attributes:
        board: Each cell's clue, or 0.
        constraints: What the board's rules require, as the checker works it out from their text.
        values: For each cell, the value of each digit that is not forbidden there.
        denominator: What the sum of a grid's values is divided by to give its score.
        minimize: Whether the lowest score is the best.
    """

    board: list[int]
    constraints: Constraints
    values: list[dict[int, int]]
    denominator: int
    minimize: bool


def read_version(certificate: Any) -> int:
    """Return the certificate's version, after checking that it is an object with that version's keys."""
    if not isinstance(certificate, dict):
        raise ValueError("a certificate is a JSON object")
    version = certificate.get("version")
    if type(version) is not int or version not in _KEYS_BY_VERSION:
        raise ValueError("its version is unknown; this checker knows versions 1 to 4")
    for key in _KEYS_BY_VERSION[version]:
        if key not in certificate:
            raise ValueError(f"it has no {key}")
    return version


def read_problem(certificate: dict[str, Any], version: int) -> Problem:
    """Return the board, the rules and the objective that a certificate of this version states."""
    board = as_board(certificate["board"], "the board")
    size = size_of(board)
    if version == 1:
        if "rules" in certificate:
            raise ValueError("it has rules, which version 1 knows nothing of")
        constraints = constraints_of(size)
        if certificate["box"] != list(BOXES[size]):
            raise ValueError("the box does not fit the board")
    else:
        constraints = constraints_of(size, as_rule_list(certificate["rules"]))
    if version == VERSION_WITH_VALUES:
        if "weights" in certificate:
            raise ValueError("it has weights, which version 4 knows nothing of")
        values = _read_values(certificate["values"], size)
        denominator = certificate["denominator"]
        if type(denominator) is not int or denominator not in _DENOMINATORS:
            raise ValueError(f"the denominator must be a power of ten from 1 to {MAX_DENOMINATOR}")
    else:
        weights = as_numbers(certificate["weights"], "the weights", len(board), least=0, most=MAX_WEIGHT)
        values = [{digit: weight * digit for digit in constraints.digits} for weight in weights]
        denominator = 1
    if certificate["direction"] not in ("max", "min"):
        raise ValueError("the direction must be max or min")
    return Problem(board, constraints, values, denominator, minimize=certificate["direction"] == "min")


def _read_values(stated: Any, size: int) -> list[dict[int, int]]:
    """Return for each cell the value of each digit, but for those that a null forbids."""
    has_row_for_each_cell = isinstance(stated, list) and len(stated) == size * size
    if not (has_row_for_each_cell and all(isinstance(row, list) and len(row) == size for row in stated)):
        raise ValueError(f"the values must be {size * size} lists of {size} numbers or nulls")
    values = [{digit: value for digit, value in enumerate(row, 1) if value is not None} for row in stated]
    numbers = [value for row in values for value in row.values()]
    as_numbers(numbers, "the values", count=len(numbers), least=-MAX_VALUE, most=MAX_VALUE)
    return values


def read_score(certificate: dict[str, Any], denominator: int) -> int | float:
    """Return the claimed score, which must be whole if the denominator is 1."""
    score = certificate["score"]
    if denominator == 1 or type(score) is int:
        return as_number(score, "the score")
    if type(score) is not float or not isfinite(score):
        raise ValueError("the score must be a number")
    return score


def read_steps(certificate: dict[str, Any]) -> list[Any]:
    """Return the steps of the certificate's proof. Each is read only when the checker comes to it."""
    steps = certificate["proof"]
    if steps is None:
        raise UnfinishedCertificate("it has no proof")
    if not isinstance(steps, list) or len(steps) > MAX_STEPS:
        raise ValueError(f"the proof must be a list of at most {MAX_STEPS} steps")
    return steps


def as_board(value: Any, name: str) -> list[int]:
    """Return the cells of a value that must be a board in the `line` format. Errors call it `name`."""
    if not (isinstance(value, str) and len(value) <= max(SIZES) ** 2):
        raise ValueError(f"{name} must be a board in the line format")
    return parse_line(value)


def as_numbers(
    value: Any, name: str, count: int, least: int = -MAX_NUMBER, most: int = MAX_NUMBER
) -> list[int]:
    """Return a value that must be `count` whole numbers from `least` to `most`. Errors call it `name`."""
    if not (isinstance(value, list) and len(value) == count):
        raise ValueError(f"{name} must be a list of {count} numbers")
    # `isinstance` would let True and False pass as numbers.
    if not all(type(number) is int and least <= number <= most for number in value):
        raise ValueError(f"{name} must be whole, and from {least} to {most}")
    return value


def as_number(value: Any, name: str, least: int = -MAX_NUMBER) -> int:
    """Return a value that must be one whole number, of at least `least`. Errors call it `name`."""
    [number] = as_numbers([value], name, count=1, least=least)
    return number
