"""A booklet to print, as one HTML page that needs no other file. Its styles are in `booklet.css`.

Each sheet of paper is a `section`, which has these parts from top to bottom:

    the title and the author
    the rules that all its boards share
    the boards in rows and columns, each with its other rules below it
    the page number

Rules that would crowd out their board go on sheets of their own, which follow the board's sheet. Any
table of values follows the last puzzle.
"""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from math import ceil
from typing import NamedTuple

from cpmodel.writing.booklet_tables import sheets_of_tables
from cpmodel.writing.handout import Entry, default_title, instructions
from cpmodel.writing.pretty import result_summary
from cpmodel.writing.svg import character_width, escaped, heading_of, plain_picture

# These lengths are in millimetres, and follow from `booklet.css`. They are the room for a sheet's boards.
_WIDTH = 180
_HEIGHT = 215
_COLUMN_GAP = 8
_TYPE_SIZE = 2.8  # of the rules
_LINE_HEIGHT = 3.6

# On a sheet of rules, there is room for larger type.
_RULES_SHEET_TYPE_SIZE = 3.5
_RULES_SHEET_LINE_HEIGHT = 5.5
_RULES_HEADING_HEIGHT = 9

_MAX_HEADING_LENGTH = 120  # A board's title is cut short after so many characters, as it is in a picture.
_MAX_SHARED_LINES = 4  # of rules, at the top of a sheet
_ROOM_FOR_RULES = 0.35  # below a board, as a share of the height of its row

_SOLUTIONS_PER_PAGE = 12
_LARGE_SOLUTIONS_PER_PAGE = 6
_LEAST_LARGE_SIZE = 13


class _Figure(NamedTuple):
    """A board on a sheet. The `picture` is SVG, and all else is plain text."""

    number: int
    heading: str
    label: str
    picture: str
    rules: Sequence[str] = ()


class _Arrangement(NamedTuple):
    """The rows and columns in which a sheet's boards stand."""

    rows: int
    columns: int

    @classmethod
    def of(cls, per_page: int) -> "_Arrangement":
        """Return the arrangement of `per_page` boards in which they are largest."""
        choices = [cls(ceil(per_page / columns), columns) for columns in range(1, per_page + 1)]
        return max(choices, key=lambda choice: min(choice.column_width, choice.row_height))

    @property
    def column_width(self) -> int:
        return (_WIDTH + _COLUMN_GAP) // self.columns - _COLUMN_GAP

    @property
    def row_height(self) -> int:
        return _HEIGHT // self.rows

    def has_room_for(self, rules: Sequence[str]) -> bool:
        """Say whether these `rules` fit below a board, and leave it large enough to play."""
        height = _line_count(" ".join(rules), self.column_width) * _LINE_HEIGHT
        return height <= _ROOM_FOR_RULES * self.row_height


def booklet(
    entries: Sequence[tuple[int, Entry]],
    *,
    title: str | None,
    author: str | None,
    per_page: int,
    clues_only: bool,
) -> str:
    """Return the HTML of the sheets of puzzles, and then of the sheets of solutions.

    Args:
        entries: The boards with their numbers, which skip any damaged board of the input.
        title: Text to stand on every sheet.
        author: A name to stand beside the title.
        per_page: How many puzzles a sheet has. If there are fewer in all, they are drawn larger.
        clues_only: Whether to leave the solutions out.
    """
    puzzles = [_puzzle(number, entry) for number, entry in entries]
    shown_title = title or default_title(entry for _, entry in entries)
    puzzles_header = _header(shown_title, author)
    bodies = [*_sheets(puzzles, min(per_page, len(puzzles))), *sheets_of_tables(entries, _WIDTH)]
    sheets = [puzzles_header + body for body in bodies]
    if not clues_only:
        solutions = [_solution(number, entry) for number, entry in entries]
        has_large_board = any(entry.board.size >= _LEAST_LARGE_SIZE for _, entry in entries)
        solutions_per_page = _LARGE_SOLUTIONS_PER_PAGE if has_large_board else _SOLUTIONS_PER_PAGE
        solutions_header = _header(f"{title}: solutions" if title else "Solutions", author)
        sheets += [solutions_header + body for body in _sheets(solutions, max(per_page, solutions_per_page))]

    style_sheet = files("cpmodel.writing").joinpath("booklet.css").read_text(encoding="utf-8")
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        '<meta charset="utf-8">',
        f"<title>{escaped(shown_title)}</title>",
        f"<style>\n{style_sheet}</style>",
    ]
    for page_number, sheet in enumerate(sheets, 1):
        lines.append(f"<section>{sheet}<footer>Page {page_number} of {len(sheets)}</footer></section>")
    return "\n".join([*lines, "</html>"]) + "\n"


def _puzzle(number: int, entry: Entry) -> _Figure:
    picture = plain_picture(entry.board, objective=entry.shown_objective, weights=entry.shown_weights)
    label = " · ".join(filter(None, [entry.variant_name, entry.grade]))
    if entry.score_matters and entry.result and entry.result.grid:
        best = "best score" if entry.result.finished else "best known score"
        label += f" · {best} {entry.result.score}"
    heading = heading_of(entry.board) or ""
    if len(heading) > _MAX_HEADING_LENGTH:
        heading = heading[:_MAX_HEADING_LENGTH] + "..."
    return _Figure(number, heading, label, picture.svg, instructions(entry))


def _solution(number: int, entry: Entry) -> _Figure:
    result = entry.result
    assert result is not None, "a booklet with solutions has every board solved"
    if not result.finished:
        label = result_summary(result)
    elif not result.grid:
        label = "no completion"
    else:
        label = f"score {result.score}" if entry.score_matters else ""
    return _Figure(number, "", label, plain_picture(entry.board, result.grid, entry.shown_objective).svg)


def _header(title: str, author: str | None) -> str:
    byline = f"<p>by {escaped(author)}</p>" if author else ""
    return f"<header><h1>{escaped(title)}</h1>{byline}</header>\n"


def _sheets(figures: Sequence[_Figure], per_page: int) -> Iterator[str]:
    """Yield the HTML between the header and the footer, for as many sheets as the figures fill."""
    arrangement = _Arrangement.of(per_page)
    style = (
        f"--rows: {arrangement.rows}; --columns: {arrangement.columns}; --side: {arrangement.column_width}mm"
    )
    for first in range(0, len(figures), per_page):
        sheet_figures = figures[first : first + per_page]
        shared_rules = _shared_rules(sheet_figures)
        lines = [f"<p>{escaped(' '.join(shared_rules))}</p>", f'<div class="boards" style="{style}">']
        moved_rules: dict[int, list[str]] = {}
        for figure in sheet_figures:
            rules = [rule for rule in figure.rules if rule not in shared_rules]
            if not arrangement.has_room_for(rules):
                moved_rules[figure.number] = rules
                rules = ["More rules follow this page."]
            lines.append(_figure_html(figure._replace(rules=rules)))
        yield "\n".join([*lines, "</div>"])
        yield from _sheets_of_rules(moved_rules)


def _shared_rules(figures: Sequence[_Figure]) -> list[str]:
    """Return the rules that all the figures have, or as many of them as fit at the top of a sheet."""
    shared: list[str] = []
    for rule in figures[0].rules:
        fits = _line_count(" ".join([*shared, rule]), _WIDTH) <= _MAX_SHARED_LINES
        if fits and all(rule in figure.rules for figure in figures):
            shared.append(rule)
    return shared


def _figure_html(figure: _Figure) -> str:
    heading = f"<b>{figure.number}.</b> <cite>{escaped(figure.heading)}</cite>"
    caption = f"<figcaption>{heading} <span>{escaped(figure.label)}</span></figcaption>"
    return f"<figure>{caption}\n{figure.picture}<p>{escaped(' '.join(figure.rules))}</p></figure>"


def _sheets_of_rules(rules_of_puzzles: Mapping[int, Sequence[str]]) -> Iterator[str]:
    """Yield the HTML of as many sheets as the rules fill. On each, a puzzle's rules have a heading."""
    sheets: list[list[str]] = []
    free_height = 0.0  # With no room left, the first rule starts the first sheet.
    for number, rules in rules_of_puzzles.items():
        heading = f"<h2>Rules of puzzle {number}</h2>"
        for rule in rules:
            height = _line_count(rule, _WIDTH, _RULES_SHEET_TYPE_SIZE) * _RULES_SHEET_LINE_HEIGHT
            if height + _RULES_HEADING_HEIGHT > free_height:
                sheets.append([])
                free_height = _HEIGHT
            if heading not in sheets[-1]:
                sheets[-1].append(heading)
                free_height -= _RULES_HEADING_HEIGHT
            sheets[-1].append(f"<p>{escaped(rule)}</p>")
            free_height -= height
    for elements in sheets:
        yield "\n".join(['<div class="rules">', *elements, "</div>"])


def _line_count(words: str, width: float, type_size: float = _TYPE_SIZE) -> int:
    """Estimate how many lines some rules take in a column. Only the browser knows the type's true width."""
    return ceil(len(words) * character_width(words, type_size) / width)
