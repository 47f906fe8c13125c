"""A booklet to print, as one HTML page that needs no other file.

Each sheet of paper is a `section`, in which a `div` sets the figures out in rows and columns.
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from cpmodel.writing.svg import escaped

# Lengths are in millimetres. A sheet of this size fits on both A4 and Letter.
_SHEET_WIDTH = 180
_SHEET_HEIGHT = 245
_COLUMN_GAP = 8

_STYLE = """
@page {{ margin: 12mm }}
body {{ margin: 0; font: 10pt sans-serif; color: black; background: white }}
section {{ width: {width}mm; height: {height}mm; margin: auto; display: flex; flex-direction: column }}
section {{ contain: size }} /* or a browser splits a full sheet instead of shrinking its boards */
section + section {{ break-before: page }}
h1 {{ margin: 0 0 5mm; font-size: 15pt; text-align: center; overflow-wrap: anywhere }}
div {{ flex: 1; min-height: 0; display: grid; gap: 5mm {gap}mm;
       grid-template: repeat({rows}, minmax(0, 1fr)) / repeat({columns}, minmax(0, 1fr)) }}
figure {{ margin: 0; display: flex; flex-direction: column; gap: 1.5mm; text-align: center }}
svg {{ flex: 1 1 0; min-height: 0; max-height: {side}mm; width: 100% }}
small {{ font-size: 7.5pt }}
@media screen {{ section {{ padding: 12mm; border-bottom: 1px solid }} }}
"""


class Figure(NamedTuple):
    """One board on a sheet.

    The `number` and the `label` stand above the `picture`, which is SVG, and the `notes` stand below it in
    small print. The label and the notes are plain text.
    """

    number: int
    label: str
    picture: str
    notes: str = ""


def booklet(title: str | None, puzzles: Sequence[Figure], solutions: Sequence[Figure], per_page: int) -> str:
    """Return the HTML of the sheets of `puzzles`, and then of the sheets of `solutions`.

    Each sheet has the `title`, if there is one, and at most `per_page` figures.
    """
    solutions_heading = f"{title}: solutions" if title else "Solutions"
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        '<meta charset="utf-8">',
        f"<title>{escaped(title or 'Sudoku')}</title>",
        f"<style>{_style_sheet(per_page)}</style>",
        *_sheets(title, puzzles, per_page),
        *_sheets(solutions_heading, solutions, per_page),
        "</html>",
    ]
    return "\n".join(lines) + "\n"


def _style_sheet(per_page: int) -> str:
    """Return the CSS for the number of columns that makes the boards largest."""

    def room_for_a_board(columns: int) -> float:
        rows = ceil(per_page / columns)
        return min(_SHEET_WIDTH / columns, _SHEET_HEIGHT / rows)

    columns = max(range(1, per_page + 1), key=room_for_a_board)
    column_width = (_SHEET_WIDTH + _COLUMN_GAP) // columns - _COLUMN_GAP
    return _STYLE.format(
        width=_SHEET_WIDTH,
        height=_SHEET_HEIGHT,
        gap=_COLUMN_GAP,
        columns=columns,
        rows=ceil(per_page / columns),
        side=column_width,
    )


def _sheets(heading: str | None, figures: Sequence[Figure], per_page: int) -> Iterator[str]:
    """Yield the lines of HTML for as many sheets as the figures fill."""
    heading_element = f"<h1>{escaped(heading)}</h1>" if heading else ""
    for first in range(0, len(figures), per_page):
        yield f"<section>{heading_element}<div>"
        for figure in figures[first : first + per_page]:
            small_print = f"<small>{escaped(figure.notes)}</small>" if figure.notes else ""
            yield f"<figure><figcaption><b>{figure.number}.</b> {escaped(figure.label)}</figcaption>"
            yield f"{figure.picture}{small_print}</figure>"
        yield "</div></section>"
