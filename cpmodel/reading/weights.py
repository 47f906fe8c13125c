"""Read the `weights` option: a name, a file that is laid out like a board, or rows of numbers."""

import os
import re
from collections.abc import Iterable

from cpmodel.game.arrays import square_of_numbers
from cpmodel.game.errors import InputError
from cpmodel.game.objective import MAX_WEIGHT, Scoring
from cpmodel.reading.alphabets import WeightAlphabet
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.text import open_text

Weights = str | os.PathLike[str] | Iterable[Iterable[int]] | Iterable[int]

# Every `solve` imports this module, so the pattern is compiled only when it is needed.
_NUMBER_WITH_THOUSANDS_SEPARATOR = r"""(?x)
      "\d+,\d{3}[,"]                    # "2,500", which a spreadsheet puts in quotes
    | [,;\t]\d+[ \xa0\u202f]\d{3}\b     # 2 500 after a delimiter, with a plain or a no-break space
"""


def scoring_of(weights: Weights, minimize: bool = False) -> Scoring:
    """Return the scoring that the options `weights` and `minimize` ask for.

    Args:
        weights: "target", "flat", the path of a file, or a weight for each cell, in rows or in one list.
        minimize: Whether the lowest score is the best.
    """
    if isinstance(weights, str) and weights in ("target", "flat"):
        return Scoring(weights, minimize)
    if isinstance(weights, str | os.PathLike):
        return Scoring(_read_weights(weights), minimize)
    _geometry, numbers = square_of_numbers(weights, "the weights", MAX_WEIGHT)
    return Scoring(tuple(numbers), minimize)


def _read_weights(path: str | os.PathLike[str]) -> tuple[int, ...]:
    """Read a file's one table of weights as a drawn board, whose alphabet is the whole numbers."""
    # These are imported here because a plain `solve` doesn't need them.
    from cpmodel.reading.drawn.gatherer import Gatherer
    from cpmodel.reading.picking import Picker
    from cpmodel.reading.puzzles import puzzles_in

    weights: tuple[int, ...] = ()
    with open_text(path) as text:
        options = ReadOptions(WeightAlphabet(), has_layout=True, file=text.name)  # So any size is allowed.
        gatherer = Gatherer(text, options)
        for record in gatherer:
            is_title = record.title and not record.fields
            if is_title:
                continue
            table, *further_tables = puzzles_in(record, Picker(options), options)
            if table.fault:
                cause = _thousands_separator_fault(gatherer.take_recent_text()) or table.fault
                raise InputError(cause, text.name, record.line)
            if weights or further_tables:
                raise InputError("a second table of weights starts here", text.name, record.line)
            weights = tuple(table.clues)
    return weights


def _thousands_separator_fault(source: str) -> str:
    """Return the refusal of a number such as "2,500", or "". It would otherwise show as a cell too many."""
    match = re.search(_NUMBER_WITH_THOUSANDS_SEPARATOR, source)
    if not match:
        return ""
    example = match[0].strip(',;\t"')
    return f"write weights with no thousands separator, unlike {example}"
