"""Write an integer program as a free-format MPS file, with every digit of every number.

MPS itself only minimises. A file that maximises needs the section OBJSENSE, which HiGHS and most other
solvers know, but CBC and GLPK don't. Minimising the negated score would suit all of them, but then the
optimum would not be the best score, as `export` promises.
"""

from collections import defaultdict
from collections.abc import Iterator

from cpmodel.game.integer_program import IntegerProgram

_OBJECTIVE = "score"
_MAXIMUM_WARNING = (
    "this file maximises by OBJSENSE, which GLPK refuses, and which CBC ignores unless it is run as "
    "'cbc FILE -max -solve'; both read the lp format as it is"
)


def write_mps(program: IntegerProgram) -> str:
    """Return the text of the file that states the `program`."""
    lines = [f"* Note: {note}." for note in mps_notes(program)]
    lines.append("NAME sudoku FREE")  # Without the last word, CBC guesses the format line by line.
    if not program.minimize:
        lines += ["OBJSENSE", "    MAX"]
    lines += ["ROWS", f" N {_OBJECTIVE}"]
    lines += [f" {'E' if row.is_equality else 'L'} {row.name}" for row in program.rows]
    lines += ["COLUMNS", *_column_lines(program)]
    lines += ["RHS", *(f" RHS {row.name} {row.limit}" for row in program.rows if row.limit != 0)]
    lines.append("BOUNDS")
    for variable, bound in program.integer_bounds.items():
        lines.append(f" {'FX' if bound == 0 else 'UP'} BOUND {variable} {bound}")
    return "\n".join([*lines, "ENDATA", ""])


def mps_notes(program: IntegerProgram) -> tuple[str, ...]:
    """Return what a user must know to solve the file of this `program`."""
    return () if program.minimize else (_MAXIMUM_WARNING,)


def _column_lines(program: IntegerProgram) -> Iterator[str]:
    """Yield the coefficients variable by variable, with the integer ones between two markers."""
    lines_of_variable = defaultdict(list)
    for variable, value in program.score.items():
        lines_of_variable[variable].append(f" {variable} {_OBJECTIVE} {value:f}")
    for row in program.rows:
        for variable, coefficient in row.terms.items():
            lines_of_variable[variable].append(f" {variable} {row.name} {coefficient}")

    yield " MARKER 'MARKER' 'INTORG'"
    for variable in program.integer_bounds:
        yield from lines_of_variable.pop(variable)
    yield " MARKER 'MARKER' 'INTEND'"
    for lines in lines_of_variable.values():
        yield from lines
