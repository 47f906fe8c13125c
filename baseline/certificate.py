"""Check a certificate, in whole numbers. docs/certificates.md says why a passing check is a proof."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from math import inf
from typing import Any

from baseline.machines import Machine
from baseline.reading import parse_line, rule_list
from baseline.rules import BOXES, MAX_WEIGHT, SIZES, Rules, score, size_of

MAX_STEPS = 16_000
MAX_NUMBER = 10**24
_KEYS = ("weights", "direction", "board", "score", "grid", "scale", "proof")
_OWN_KEYS = {1: ("box",), 2: ("rules", "constraints"), 3: ("rules", "constraints", "diagrams")}

# The terms (cell, digit, coefficient), the limit of their sum, and whether it is an equality.
Constraint = tuple[Sequence[tuple[int, ...]], int, bool]
# Some cells, and the machines that read just those.
Diagram = tuple[list[int], list[Machine]]


class FalseCertificate(Exception):
    """It is well formed, but does not prove its claim."""


class UnfinishedCertificate(Exception):
    """It says itself that it has no proof."""


def _numbers(value: Any, name: str, count: int, least: int, most: int) -> list[int]:
    if not (isinstance(value, list) and len(value) == count):
        raise ValueError(f"{name} must be a list of {count} numbers")
    if not all(type(number) is int and least <= number <= most for number in value):
        raise ValueError(f"{name} must be whole, and from {least} to {most}")
    return value


def _cells(text: Any, name: str) -> list[int]:
    if not (isinstance(text, str) and len(text) <= max(SIZES) ** 2):
        raise ValueError(f"{name} must be a board in the line format")
    return parse_line(text)


def verify(certificate: Any) -> None:
    """Return if a certificate proves its claim.

    Args:
        certificate: One line of a file of certificates, parsed as JSON.

    Raises:
        FalseCertificate: If it does not prove its claim.
        UnfinishedCertificate: If it has no proof.
        ValueError: If it is malformed, or of an unknown version.
    """
    if not isinstance(certificate, dict):
        raise ValueError("a certificate is a JSON object")
    if type(version := certificate.get("version")) is not int or version not in _OWN_KEYS:
        raise ValueError("its version is unknown; this checker knows versions 1 to 3")
    for key in _KEYS + _OWN_KEYS[version]:
        if key not in certificate:
            raise ValueError(f"it has no {key}")
    board = _cells(certificate["board"], "the board")
    if version == 1 and "rules" in certificate:
        raise ValueError("it has rules, which version 1 knows nothing of")
    rules = Rules(size_of(board), rule_list(certificate.get("rules", [])))
    if version == 1 and certificate["box"] != list(BOXES[rules.size]):
        raise ValueError("the box does not fit the board")
    weights = _numbers(certificate["weights"], "the weights", len(board), 0, MAX_WEIGHT)
    if certificate["direction"] not in ("max", "min"):
        raise ValueError("the direction must be max or min")
    sign = 1 if certificate["direction"] == "max" else -1
    [scale] = _numbers([certificate["scale"]], "the scale", 1, 1, MAX_NUMBER)
    proof = certificate["proof"]
    if proof is None:
        raise UnfinishedCertificate("it has no proof")
    if not isinstance(proof, list) or len(proof) > MAX_STEPS:
        raise ValueError(f"the proof must be a list of at most {MAX_STEPS} steps")
    constraints = list(_derived(rules)) if version == 1 else _constraints(certificate["constraints"], rules)
    diagrams = _diagrams(certificate["diagrams"], rules) if version == 3 else []
    given = rules.candidates(board), constraints, diagrams, proof

    if certificate["score"] is None and certificate["grid"] is None:
        _check_none_reaches(0, [0] * len(board), *given)  # any completion would reach 0
        return
    if certificate["score"] is None or certificate["grid"] is None:
        raise FalseCertificate("it has only one of a score and a grid")
    [claimed] = _numbers([certificate["score"]], "the score", 1, -MAX_NUMBER, MAX_NUMBER)
    grid = _cells(certificate["grid"], "the grid")
    if not rules.completes(board, grid):
        raise FalseCertificate("the grid does not complete the board")
    if score(weights, grid) != claimed:
        raise FalseCertificate(f"the grid scores {score(weights, grid)}, not {claimed}")
    gains = [scale * sign * weight for weight in weights]
    _check_none_reaches(scale * (sign * claimed + 1), gains, *given)


def _derived(rules: Rules) -> Iterator[Constraint]:
    """Each digit stands once in each house, and each sum keeps to its limits."""
    for house in rules.houses:
        yield from (([(cell, d, 1) for cell in house], 1, True) for d in rules.digits)
    for terms, least, most in rules.sums:
        for sign, limit in ((1, most), (-1, least)):
            if limit is not None:
                own = [(cell, d, sign * k * d) for cell, k in terms.items() for d in rules.digits]
                yield own, sign * limit, least == most


def _constraints(stated: Any, rules: Rules) -> list[Constraint]:
    """Each must be derived from the rules, or allow at most one of some choices of which any two clash."""
    if not isinstance(stated, list) or not all(isinstance(one, dict) for one in stated):
        raise ValueError("the constraints must be a list of objects")
    derived = {
        (*sorted((c, d, sign * k) for c, d, k in terms), sign * limit, is_equality)
        for terms, limit, is_equality in _derived(rules)
        for sign in ((1, -1) if is_equality else (1,))
    }
    found: list[Constraint] = []
    for number, one in enumerate(stated, 1):
        name = f"constraint {number}"
        is_equality = "equals" in one
        if not isinstance(one.get("terms"), list) or len(one) != 2 or len(one["terms"]) > rules.size**3:
            raise ValueError(f"{name} must hold terms, and either equals or at_most")
        terms = [
            tuple(_numbers(term, f"a term of {name}", 3, -MAX_NUMBER, MAX_NUMBER)) for term in one["terms"]
        ]
        stated_limit = one.get("equals", one.get("at_most"))
        [limit] = _numbers([stated_limit], f"the limit of {name}", 1, -MAX_NUMBER, MAX_NUMBER)
        is_derived = (*sorted(terms), limit, is_equality) in derived
        if not (is_derived or (not is_equality and limit == 1 and _all_clash(terms, rules))):
            raise FalseCertificate(f"{name} does not follow from the rules")
        found.append((terms, limit, is_equality))
    return found


def _all_clash(terms: Sequence[tuple[int, ...]], rules: Rules) -> bool:
    """Is each term a choice with the coefficient 1, and do any two of them clash?"""
    if not all(0 <= cell < rules.size**2 and digit in rules.digits and k == 1 for cell, digit, k in terms):
        return False
    return all(rules.clash(*a[:2], *b[:2]) for a, b in combinations(terms, 2))


def _diagrams(stated: Any, rules: Rules) -> list[Diagram]:
    if not isinstance(stated, list) or not all(isinstance(cells, list) for cells in stated):
        raise ValueError("the diagrams must be lists of cells")
    machines: dict[tuple[int, ...], list[Machine]] = {}
    for machine in rules.machines:
        machines.setdefault(tuple(sorted(machine.cells)), []).append(machine)
    for number, cells in enumerate(stated, 1):
        if tuple(sorted(_numbers(cells, f"diagram {number}", len(cells), 0, rules.size**2))) not in machines:
            raise FalseCertificate(f"no rule has just the cells of diagram {number}")
    return [(cells, machines[tuple(sorted(cells))]) for cells in stated]


def _check_none_reaches(
    goal: int,
    gains: list[int],
    start: list[set[int]],
    constraints: list[Constraint],
    diagrams: list[Diagram],
    proof: list[Any],
) -> None:
    """Every completion lies in one of `parts`, or has been shown to gain less than `goal`."""
    parts = [start] if all(start) else []  # a part has the allowed digits of each cell
    count = len(constraints) + size_of(gains) * sum(len(cells) for cells, _ in diagrams)
    for number, step in enumerate(proof, 1):
        if not (isinstance(step, dict) and list(step) in (["branch"], ["multipliers"])):
            raise ValueError(f"step {number} must hold either a branch or multipliers")
        if not parts:
            raise FalseCertificate(f"step {number} comes after the proof's end")
        part = parts.pop()
        if "branch" in step:
            cell, digit = _numbers(step["branch"], f"the branch of step {number}", 2, 0, len(start) - 1)
            if not {digit} < part[cell]:
                raise FalseCertificate(f"step {number} branches on a digit that is not open")
            parts += [[*part[:cell], digits, *part[cell + 1 :]] for digits in (part[cell] - {digit}, {digit})]
        else:
            name = f"the multipliers of step {number}"
            multipliers = _numbers(step["multipliers"], name, count, -MAX_NUMBER, MAX_NUMBER)
            if _bound(part, gains, constraints, diagrams, iter(multipliers)) >= goal:
                raise FalseCertificate(f"{name} do not rule out a grid against the claim")
    if parts:
        raise FalseCertificate("the proof ends with a branch still open")


def _bound(
    part: list[set[int]],
    gains: list[int],
    constraints: list[Constraint],
    diagrams: list[Diagram],
    multipliers: Iterator[int],
) -> float:
    """Adding multiplier × (limit - sum) for each constraint lowers no grid's gain. Then each cell is free."""
    worth = [{digit: gain * digit for digit in digits} for gain, digits in zip(gains, part, strict=True)]
    total = 0
    for (terms, limit, is_equality), multiplier in zip(constraints, multipliers, strict=False):
        if multiplier < 0 and not is_equality:
            raise FalseCertificate("an inequality has a negative multiplier")
        if multiplier == 0:
            continue
        total += multiplier * limit
        for cell, digit, coefficient in terms:
            if digit in worth[cell]:
                worth[cell][digit] -= multiplier * coefficient
    for cells, machines in diagrams:  # what is taken off a grid's choices is no more than its heaviest path
        weights = {}
        for cell in cells:
            own = list(islice(multipliers, size_of(gains)))
            weights[cell] = {digit: own[digit - 1] for digit in part[cell]}
            worth[cell] = {digit: worth[cell][digit] - own[digit - 1] for digit in part[cell]}
        paths = [machine.heaviest(weights) for machine in machines]
        if None in paths:
            return -inf
        total += min(path or 0 for path in paths)
    return total + sum(max(own.values()) for own in worth)
