"""`write_grids`: distinct random grids straight into a file, with no Python object for each."""

import os
from collections.abc import Callable, Iterable

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.geometry import Geometry
from cpmodel.game.ruleset import Rules
from cpmodel.game.seeds import seeded_random
from cpmodel.tasks.generate.expansion import Page
from cpmodel.tasks.generate.generating import board_of_fixed_cells, generate_pages
from cpmodel.writing.bulk import GridText
from cpmodel.writing.output import Output, open_output


def write_grids(
    count: int,
    path: str | os.PathLike[str],
    *,
    format: str = "grid",
    size: int | None = None,
    first: int | None = None,
    fix: Board | None = None,
    seed: int | None = None,
    bases: int | None = None,
    rules: Rules = (),
) -> None:
    """Write the grids that `generate` would give, as fast as the command does.

    Args:
        count: How many grids.
        path: The file, which is replaced only when the new one is complete.
        format: "grid" or "line".
        size: The cells in a row: 9, unless `fix` or the rules' layout has another size.
        first: The digit that every grid has in r1c1.
        fix: A board whose clues every grid keeps.
        seed: A number, 0 or more, that repeats the run.
        bases: How many of the grids CP-SAT finds. Their symmetries give the rest.
        rules: Lines such as "diagonal", which every grid keeps.

    Raises:
        InputError: If fewer grids exist, or an argument is not valid.
        WriteError: If the file can't be written.
    """
    if format not in ("grid", "line"):
        raise InputError(f"the format is grid or line, not {format!r}")
    board = board_of_fixed_cells(size, first, fix, rules)
    with open_output(os.fspath(path)) as output:
        pages = generate_pages(count, board, bases, seeded_random(seed))
        write_pages(output, pages, board.geometry, format)


def write_pages(
    output: Output,
    pages: Iterable[Page],
    geometry: Geometry,
    output_format: str,
    on_written: Callable[[int], object] | None = None,
) -> None:
    """Write the grids of these pages in the format "grid" or "line".

    After each write, `on_written` is called with how many more grids are out.
    """
    is_start_of_file = True
    for page in pages:
        page_text = GridText(geometry, page.cells, output_format)
        for labels, grid_count in page.copies:
            text = page_text.relabelled(page.free_digits, labels, grid_count)
            if is_start_of_file:
                # The grid format puts an empty line before each grid, but a file doesn't start with one.
                text = text.removeprefix(b"\n")
                is_start_of_file = False
            output.write(text)
            if on_written is not None:
                on_written(grid_count)
