"""The grids and the puzzles that `check` is given, from a file or from a collection."""

import math
import os
from collections.abc import Iterable, Iterator
from typing import cast

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.reading.blocks import Block
from cpmodel.reading.boards import Entry, Reader
from cpmodel.reading.text import Source, open_text
from cpmodel.tasks.arguments import as_board, as_boards, require_several
from cpmodel.tasks.check.batch import NO_LINE

Boards = Source | Iterable[Board | str]


def read_grids(reader: Reader, source: Boards) -> Iterator[Entry]:
    """Yield the grids in blocks. A malformed grid's error takes its place."""
    if _is_file(source):
        with open_text(cast(Source, source)) as text:
            yield from (entry for entry in reader.read(text) if entry is not None)
    else:
        for number, item in enumerate(require_several(cast(Iterable[object], source)), 1):
            yield Entry(_block_of_item(number, item, reader.rules))


def read_puzzles(reader: Reader, source: Boards) -> Iterator[Board]:
    """Yield the puzzles one by one. Unlike a malformed grid, a malformed puzzle stops the check."""
    if not _is_file(source):
        yield from as_boards(cast(Iterable[Board | str], source), reader.rules)
        return
    for puzzle in reader.entries(cast(Source, source)):
        if isinstance(puzzle, InputError):
            raise puzzle
        yield puzzle


def is_same_file(first: Boards, second: Boards) -> bool:
    """Say whether both are paths of one file."""
    if not (isinstance(first, str | os.PathLike) and isinstance(second, str | os.PathLike)):
        return False
    return os.path.isfile(first) and os.path.isfile(second) and os.path.samefile(first, second)


def _is_file(source: Boards) -> bool:
    return isinstance(source, str | os.PathLike) or hasattr(source, "read")


def _block_of_item(number: int, item: object, rules: tuple[str, ...]) -> Block | InputError:
    """Return one grid of a collection, or its error if it is missing or its text is malformed.

    Those are faults of the data, as in a file. For any other type of item, the error is raised.
    """
    if _is_missing(item):
        return InputError("it is missing")
    try:
        grid = as_board(item, rules)
    except InputError as error:
        if isinstance(item, str):
            return InputError(error.cause)
        raise InputError(error.cause, f"board {number}") from None
    return Block(grid.ruleset, grid.cells, line=NO_LINE)


def _is_missing(item: object) -> bool:
    """Say whether an item is one of the values that pandas gives an empty field."""
    return item is None or type(item).__name__ == "NAType" or (isinstance(item, float) and math.isnan(item))
