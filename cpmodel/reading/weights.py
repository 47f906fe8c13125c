"""The `weights` option: a name, a file laid out as a grid, or rows of numbers."""

import os
import re
from collections.abc import Iterable

from cpmodel.game.arrays import square_of_numbers
from cpmodel.game.errors import InputError
from cpmodel.game.objective import MAX_WEIGHT, Scoring
from cpmodel.reading.alphabets import WeightNumbers
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.text import open_text

Weights = str | os.PathLike[str] | Iterable[Iterable[int]] | Iterable[int]

_THOUSANDS = r'"\d+,\d{3}[,"]|[,;\t]\d+[ \xa0\u202f]\d{3}\b'


def scoring_of(weights: Weights, minimize: bool = False) -> Scoring:
    if isinstance(weights, str) and weights in ("target", "flat"):
        return Scoring(weights, minimize)
    if isinstance(weights, str | os.PathLike):
        return Scoring(_read_weights(weights), minimize)
    return Scoring(tuple(square_of_numbers(weights, "the weights", MAX_WEIGHT)[1]), minimize)


def _read_weights(path: str | os.PathLike[str]) -> tuple[int, ...]:
    from cpmodel.reading.drawn.gather import Gatherer
    from cpmodel.reading.picking import Picker
    from cpmodel.reading.puzzles import puzzles_in

    weights: tuple[int, ...] = ()
    with open_text(path) as text:
        options = ReadOptions(WeightNumbers(), has_layout=True, file=text.name)
        gatherer = Gatherer(text, options)
        for found in gatherer:
            if found.title and not found.fields:
                continue
            table, *others = puzzles_in(found, Picker(options), options)
            if fault := table.fault:
                if grouped := re.search(_THOUSANDS, "".join(gatherer.source.recent)):
                    example = grouped[0].strip(',;\t"')
                    fault = f"write weights with no thousands separator, unlike {example}"
                raise InputError(fault, text.name, found.line)
            if weights or others:
                raise InputError("a second table of weights starts here", text.name, found.line)
            weights = tuple(table.clues)
    return weights
