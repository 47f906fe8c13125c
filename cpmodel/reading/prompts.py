"""Notice a puzzle inside a longer text, so that the answer beside it is not read in its place."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import isqrt

from cpmodel.reading.alphabets import quoted
from cpmodel.reading.cells import folded_name
from cpmodel.reading.names import is_answer_or_credit
from cpmodel.reading.nested import objects_in
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.pasted import is_setters_puzzle
from cpmodel.reading.records import Fields
from cpmodel.reading.signs import texts_in

# The group is a word of a text, in which the marks of blanks count as letters. A table may hold a line break
# as \n, which is matched outside the group so that its n starts no word.
_WORD = re.compile(r"\\n|([\w.*$?-]+)")
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")


def check_for_puzzle_in_text(fields: Fields, name: str, grid: Sequence[int], options: ReadOptions) -> None:
    """Refuse a full grid that may only be the answer to a puzzle inside a longer text, such as a prompt.

    Args:
        fields: All the record's fields.
        name: The name of the one that was picked.
        grid: Its numbers.
        options: The file's options.
    """
    size = isqrt(len(grid))
    spellings = options.alphabet.spellings(size)
    others = {key: value for key, value in fields.items() if key != name}
    for key, text in _long_texts(others, len(grid), options):
        numbers = _cell_values_in(text, spellings)
        blanks = numbers.count(0)
        if len(numbers) >= len(grid) and 0 < blanks < len(numbers):
            raise ValueError(
                f"{quoted(key)} may hold a puzzle inside a longer text, and {quoted(name)} only its answer; "
                f"give the puzzle a field of its own, or read the grid with `ignore=[{quoted(key)}]`"
            )


def _cell_values_in(text: str, spellings: Mapping[str, int]) -> list[int]:
    """Return the digits and blanks in those words of a text that are a cell, or cells run together."""
    values = []
    for word in filter(None, _WORD.findall(text)):
        if word in spellings:
            values.append(spellings[word])
        elif set(word) <= spellings.keys():
            values += [spellings[cell] for cell in word]
    return values


def _long_texts(fields: Fields, area: int, options: ReadOptions) -> Iterator[tuple[str, str]]:
    """Yield each text, at any depth, that has words and room for a board too, with the name of its field."""
    for name, value in fields.items():
        if folded_name(name) in options.ignored or is_answer_or_credit(name):
            continue
        for text in texts_in(value):
            if len(text) > area and _TWO_LETTERS.search(text) and not is_setters_puzzle(text):
                yield name, text
        for inner in objects_in(value):
            yield from _long_texts(inner, area, options)
