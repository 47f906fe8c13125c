"""The sheets of a booklet for a table of values, with a line for each cell and a column for each digit."""

from collections.abc import Iterator, Sequence

from cpmodel.game.geometry import Geometry
from cpmodel.game.values import FORBIDDEN, Number, ValueRows, is_table
from cpmodel.writing.handout import Entry
from cpmodel.writing.svg import character_width

_MAX_LINES = 45  # on a sheet, at the height that `booklet.css` gives them
_MAX_TYPE_SIZE = 3.2  # in millimetres
_FORBIDDEN_SIGN = "×"


def sheets_of_tables(entries: Sequence[tuple[int, Entry]], width: float) -> Iterator[str]:
    """Yield the HTML of the sheets for each table that the numbered `entries` refer to.

    A table is printed once, however many puzzles share it. It is `width` millimetres wide.
    """
    numbers_of_puzzles: dict[tuple[Geometry, ValueRows], list[int]] = {}
    for number, entry in entries:
        values = entry.objective.weights
        if is_table(values) and (entry.is_scored_by_table or entry.objective.values.forbidden):
            numbers_of_puzzles.setdefault((entry.board.geometry, values), []).append(number)
    for (geometry, table), numbers in numbers_of_puzzles.items():
        heading = "Table of values"
        if len(numbers_of_puzzles) > 1:
            heading += f" for no. {', '.join(map(str, numbers))}"
        yield from _sheets_of_table(heading, geometry, table, width)


def _sheets_of_table(heading: str, geometry: Geometry, table: ValueRows, width: float) -> Iterator[str]:
    """Yield as many sheets as the table fills. The cells of one row of the board stay on one sheet."""
    texts_of_cells = [[geometry.cell_name(cell), *map(_value_text, table[cell])] for cell in geometry.cells]
    longest = max((text for texts in texts_of_cells for text in texts), key=len)
    column_width = width / (geometry.size + 1)
    type_size = min(_MAX_TYPE_SIZE, column_width / (len(longest) * character_width(longest, 1)))

    legend = "Each line has what the digits score in one cell: r1c2 is the cell in row 1, column 2."
    if any(FORBIDDEN in values for values in table):
        legend += f" A digit with {_FORBIDDEN_SIGN} is forbidden there."
    header = "".join(f"<th>{text}</th>" for text in ["cell", *geometry.digits])
    rows_per_sheet = _MAX_LINES // geometry.size
    for first in range(0, geometry.size, rows_per_sheet):
        lines = [
            f'<div class="values"><h2>{heading}</h2><p>{legend}</p>',
            f'<table style="font-size: {type_size:.2f}mm"><thead><tr>{header}</tr></thead>',
        ]
        for cells in geometry.rows[first : first + rows_per_sheet]:
            lines += ["<tbody>", *(_line(texts_of_cells[cell]) for cell in cells), "</tbody>"]
        yield "\n".join([*lines, "</table></div>"])


def _line(texts: Sequence[str]) -> str:
    return "<tr>" + "".join(f"<td>{text}</td>" for text in texts) + "</tr>"


def _value_text(value: Number) -> str:
    """Write a value with all its decimals, and never with an exponent."""
    return _FORBIDDEN_SIGN if value == FORBIDDEN else f"{value:f}".rstrip("0").rstrip(".")
