"""A booklet to print, as one HTML page that needs no other file."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from cpmodel.writing.svg import escaped

_WIDTH, _HEIGHT = 180, 245  # millimetres, which fit on both A4 and Letter
_GAP = 8  # between columns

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
    """`picture` is SVG. The others are plain text."""

    number: int
    label: str
    picture: str
    notes: str = ""


def booklet(title: str | None, puzzles: Sequence[Figure], solutions: Sequence[Figure], per_page: int) -> str:
    columns = max(range(1, per_page + 1), key=lambda n: min(_WIDTH / n, _HEIGHT / ceil(per_page / n)))
    rows = ceil(per_page / columns)
    side = (_WIDTH + _GAP) // columns - _GAP
    style = _STYLE.format(width=_WIDTH, height=_HEIGHT, gap=_GAP, columns=columns, rows=rows, side=side)
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
        f"<title>{escaped(title or 'Sudoku')}</title>",
        f"<style>{style}</style>",
        *_sheets(title, puzzles, per_page),
        *_sheets(f"{title}: solutions" if title else "Solutions", solutions, per_page),
    ]
    return "\n".join([*lines, "</html>\n"])


def _sheets(heading: str | None, figures: Sequence[Figure], per_page: int) -> Iterator[str]:
    for first in range(0, len(figures), per_page):
        yield f"<section><h1>{escaped(heading)}</h1><div>" if heading else "<section><div>"
        for number, label, picture, notes in figures[first : first + per_page]:
            yield f"<figure><figcaption><b>{number}.</b> {escaped(label)}</figcaption>"
            small_print = f"<small>{escaped(notes)}</small>" if notes else ""
            yield f"{picture}{small_print}</figure>"
        yield "</div></section>"
