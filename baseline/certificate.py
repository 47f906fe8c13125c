"""Check a certificate, in whole numbers. docs/certificates.md says why a passing check is a proof."""

from typing import Any

from baseline.reading import parse_line
from baseline.rules import BOXES, MAX_WEIGHT, completes, places, score, size_of

MAX_STEPS = 16_000
MAX_NUMBER = 10**24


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
    if not (isinstance(text, str) and len(text) <= max(BOXES) ** 2):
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
    if type(certificate.get("version")) is not int or certificate["version"] != 1:
        raise ValueError("its version is unknown; this checker knows version 1")
    for key in ("box", "weights", "direction", "board", "score", "grid", "scale", "proof"):
        if key not in certificate:
            raise ValueError(f"it has no {key}")
    board = _cells(certificate["board"], "the board")
    if certificate["box"] != list(BOXES[size_of(board)]):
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

    if certificate["score"] is None and certificate["grid"] is None:
        _check_none_reaches(0, [0] * len(board), board, proof)  # any completion would reach 0
        return
    if certificate["score"] is None or certificate["grid"] is None:
        raise FalseCertificate("it has only one of a score and a grid")
    [claimed] = _numbers([certificate["score"]], "the score", 1, -MAX_NUMBER, MAX_NUMBER)
    grid = _cells(certificate["grid"], "the grid")
    if not completes(board, grid):
        raise FalseCertificate("the grid does not complete the board")
    if score(weights, grid) != claimed:
        raise FalseCertificate(f"the grid scores {score(weights, grid)}, not {claimed}")
    _check_none_reaches(
        scale * (sign * claimed + 1), [scale * sign * weight for weight in weights], board, proof
    )


def _check_none_reaches(goal: int, gains: list[int], board: list[int], proof: list[Any]) -> None:
    """Every completion lies in one of `parts`, or has been shown to gain less than `goal`."""
    size = size_of(board)
    parts = [[{clue} if clue else set(range(1, size + 1)) for clue in board]]  # each cell's allowed digits
    for number, step in enumerate(proof, 1):
        if not (isinstance(step, dict) and list(step) in (["branch"], ["multipliers"])):
            raise ValueError(f"step {number} must hold either a branch or multipliers")
        if not parts:
            raise FalseCertificate(f"step {number} comes after the proof's end")
        part = parts.pop()
        if "branch" in step:
            cell, digit = _numbers(step["branch"], f"the branch of step {number}", 2, 0, len(board) - 1)
            if not {digit} < part[cell]:
                raise FalseCertificate(f"step {number} branches on a digit that is not open")
            parts += [[*part[:cell], digits, *part[cell + 1 :]] for digits in (part[cell] - {digit}, {digit})]
        else:
            name = f"the multipliers of step {number}"
            if (
                _bound(
                    part, gains, _numbers(step["multipliers"], name, 3 * len(board), -MAX_NUMBER, MAX_NUMBER)
                )
                >= goal
            ):
                raise FalseCertificate(f"{name} do not rule out a grid against the claim")
    if parts:
        raise FalseCertificate("the proof ends with a branch still open")


def _bound(part: list[set[int]], gains: list[int], multipliers: list[int]) -> int:
    """A grid meets each multiplier once, so adding them all and taking them off its cells is no change."""
    size, total = size_of(gains), sum(multipliers)
    for cell, digits in enumerate(part):
        starts = [(kind * size + house) * size for kind, house in enumerate(places(size, cell))]
        total += max(gains[cell] * d - sum(multipliers[start + d - 1] for start in starts) for d in digits)
    return total
