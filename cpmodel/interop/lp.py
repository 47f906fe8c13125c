"""Write an integer program in CPLEX's LP format, with every digit of every number."""

from collections.abc import Mapping
from decimal import Decimal

from cpmodel.game.integer_program import IntegerProgram

_TERMS_IN_A_LINE = 4  # Some readers limit a line to 255 characters.


def write_lp(program: IntegerProgram) -> str:
    """Return the text of the file that states the `program`."""
    lines = ["Minimize" if program.minimize else "Maximize", f" score: {_sum_text(program.score)}"]
    lines.append("Subject To")
    for row in program.rows:
        lines.append(f" {row.name}: {_sum_text(row.terms)} {'=' if row.is_equality else '<='} {row.limit}")
    lines += ["Bounds", *(f" 0 <= {name} <= {bound}" for name, bound in program.integer_bounds.items())]
    # Under "Binaries", some readers would raise a bound of 0 to 1 again, and so lose the clues.
    lines += ["Generals", *(f" {name}" for name in program.integer_bounds)]
    return "\n".join([*lines, "End", ""])


def _sum_text(coefficients: Mapping[str, Decimal | int]) -> str:
    """Return a sum such as "+2 x -0.5 y", over as many lines as it needs."""
    terms = [f"{Decimal(coefficient):+f} {name}" for name, coefficient in coefficients.items()]
    starts = range(0, len(terms), _TERMS_IN_A_LINE)
    return "\n   ".join(" ".join(terms[start : start + _TERMS_IN_A_LINE]) for start in starts)
