"""Check a certificate, in whole numbers. docs/certificates.md has its format and the mathematics.

A certificate claims either that a board's best score is some number, or that the board has no completion.
The checker trusts nothing in it, and establishes the claim in three steps:

1. The certificate's grid completes the board and has the claimed score, so that score can be reached.
   This file checks that.
2. Every completion satisfies the linear constraints and the diagrams that the proof uses. These are its
   premises, and `premises.py` checks them against the text of the rules.
3. Given those premises, no completion is better than the claim. `proof.py` checks that.

`certificate_format.py` only refuses what is malformed. What the rules mean is in `rules.py`, `families.py`
and the files that they import. The checker uses no part of the search.
"""

from typing import Any

from baseline.certificate_format import (
    FalseCertificate,
    Problem,
    as_board,
    as_number,
    read_problem,
    read_score,
    read_steps,
    read_version,
)
from baseline.premises import checked_premises
from baseline.proof import check_none_reaches


def verify(certificate: Any) -> None:
    """Return if a certificate proves its claim, and raise an exception otherwise.

    Args:
        certificate: One line of a file of certificates, parsed as JSON.

    Raises:
        FalseCertificate: If it does not prove its claim.
        UnfinishedCertificate: If it has no proof.
        ValueError: If it is malformed, or of an unknown version.
    """
    version = read_version(certificate)
    problem = read_problem(certificate, version)
    scale = as_number(certificate["scale"], "the scale", least=1)
    steps = read_steps(certificate)
    # Version 4 differs from version 3 only in its objective, and states its premises in the same way.
    premises = checked_premises(certificate, min(version, 3), problem.constraints)

    # A grid's gain is the sum of its choices' gains. The gains and the goal are chosen so that any completion
    # that refutes the claim would gain at least the goal.
    claims_no_completion = certificate["score"] is None and certificate["grid"] is None
    if claims_no_completion:
        # Any completion at all refutes this claim, and with gains of 0 every completion reaches 0.
        gain_per_value = 0
        goal = 0
    else:
        # Totals are whole, so a better one is better by 1 or more. The proof counts in units of 1 / scale.
        best_total = _checked_total(certificate, problem)
        sign = -1 if problem.minimize else 1
        gain_per_value = scale * sign
        goal = scale * (sign * best_total + 1)
    gains = [{digit: gain_per_value * value for digit, value in row.items()} for row in problem.values]

    candidates = problem.constraints.candidates(problem.board)
    root = [digits & row.keys() for digits, row in zip(candidates, problem.values, strict=True)]
    check_none_reaches(goal, gains, root, premises, steps)


def _checked_total(certificate: dict[str, Any], problem: Problem) -> int:
    """Establish that some completion of the board has the claimed score, and return the sum of its values.

    The proof goes on from that whole number. The claimed score, which may be a float, is only compared.
    """
    if certificate["score"] is None or certificate["grid"] is None:
        raise FalseCertificate("it has only one of a score and a grid")
    claimed_score = read_score(certificate, problem.denominator)
    grid = as_board(certificate["grid"], "the grid")
    if not problem.constraints.completes(problem.board, grid):
        raise FalseCertificate("the grid does not complete the board")
    if any(digit not in row for digit, row in zip(grid, problem.values, strict=True)):
        raise FalseCertificate("the grid makes a choice that the values forbid")
    total = sum(row[digit] for digit, row in zip(grid, problem.values, strict=True))
    actual_score = total if problem.denominator == 1 else total / problem.denominator
    if actual_score != claimed_score:
        raise FalseCertificate(f"the grid scores {actual_score}, not {claimed_score}")
    return total
