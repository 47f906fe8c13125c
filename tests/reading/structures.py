"""Tables and structured files. Each writer takes the boards' texts, and their solutions'."""

import csv
import io
import json


def table(header, row, delimiter=",", **options):
    def write(boards, solutions):
        text = io.StringIO()
        rows = [row(number, *pair) for number, pair in enumerate(zip(boards, solutions, strict=True), 1)]
        csv.writer(text, delimiter=delimiter, **options).writerows([header, *rows] if header else rows)
        return text.getvalue()

    return write


def records(dump, key="puzzle", other="solution"):
    return lambda boards, solutions: dump(
        [{"id": n, other: s, key: b} for n, (b, s) in enumerate(zip(boards, solutions, strict=True))]
    )


def json_lines(values):
    return "".join(json.dumps(value) + "\n" for value in values)


def rows_of(text):
    return [
        [int(c) if c.isdigit() else c for c in text[start : start + 9]] for start in range(0, len(text), 9)
    ]


def opensudoku(boards, _):
    escaped = [board.replace("&", "&amp;").replace('"', "&quot;").replace("<", "&lt;") for board in boards]
    return "<opensudoku>\n" + "".join(f'<game data="{board}"/>\n' for board in escaped) + "</opensudoku>"


STRUCTURES = {
    "csv": table(["id", "puzzle", "solution"], lambda n, b, s: [n, b, s]),
    "solution first": table(["Solution", "Quiz"], lambda n, b, s: [s, b], ";"),
    "awkward names": table(["name", "Board", "note"], lambda n, b, s: [f'#{n}, "x"', b, "two\nlines"]),
    "all quoted": table(["id", "sudoku"], lambda n, b, s: [n, b], "\t", quoting=csv.QUOTE_ALL),
    "one column": table(["puzzle"], lambda n, b, s: [b]),
    "other names": table(["", "p", "s"], lambda n, b, s: [n, b, s]),
    "no header": table(None, lambda n, b, s: [n, b, s, "easy"]),
    "only a solution beside": table(None, lambda n, b, s: [b, s]),
    "a column a cell": table(["id", *(f"c{cell}" for cell in range(81))], lambda n, b, s: [n, *b]),
    "cells sorted as text": table(
        sorted(f"c{cell}" for cell in range(81)),
        lambda n, b, s: [b[cell] for cell in sorted(range(81), key=str)] if len(b) == 81 else [*b] or ["-"],
    ),
    "bars": table(["id", "puzzle"], lambda n, b, s: [n, b], "|"),
    "records": records(json.dumps),
    "indented records": records(lambda values: json.dumps({"data": {"items": values}}, indent=1)),
    "json lines": records(json_lines, "board"),
    "other keys": records(json.dumps, "p", "s"),
    "python records": records(repr),
    "a list of strings": lambda boards, _: json.dumps(boards, indent=1),
    "a list of lists": lambda boards, _: json.dumps(list(map(rows_of, boards))),
    "columns of pandas": lambda boards, solutions: json.dumps(
        {"solution": dict(enumerate(solutions)), "puzzle": dict(enumerate(boards))}
    ),
    "opensudoku": opensudoku,
}
