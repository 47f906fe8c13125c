"""A record into puzzles: pick its board, read it, and find its rules."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from cpmodel.interop.pasted import is_setters_puzzle, read_setters_puzzle
from cpmodel.reading.alphabets import quoted
from cpmodel.reading.cells import read_cells
from cpmodel.reading.names import credits_in
from cpmodel.reading.nested import cells_of, is_collection, items_of, value_record
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.other_formats import other_format
from cpmodel.reading.picking import Picker
from cpmodel.reading.records import Columns, Record, columns_of
from cpmodel.reading.signs import check_title, find_rules


class Puzzle(NamedTuple):
    """A board's numbers, row by row, and its own `rules`; or else the `fault` that it has."""

    clues: Sequence[int] = ()
    rules: tuple[str, ...] = ()
    fault: str = ""
    columns: Columns | None = None
    credits: Mapping[str, str] = MappingProxyType({})


def puzzles_in(record: Record, picker: Picker, options: ReadOptions) -> list[Puzzle]:
    """One for each board that the record stands for, sound or not."""
    puzzles: list[Puzzle] = []
    try:
        if record.fault:
            raise ValueError(record.fault)
        if record.title:
            check_title(record.title, record.line, options)
        if not record.fields and not record.is_object:
            return []
        names = picker.pick(record)
        puzzles = [puzzle for name in names for puzzle in _in_field(record, name, picker, options)]
        sound = next((puzzle for puzzle in puzzles if not puzzle.fault), None)
        if sound and (rules := find_rules(record.fields, names, sound.clues, sound.rules, options)):
            puzzles = [puzzle._replace(rules=puzzle.rules + rules) for puzzle in puzzles]
        if credits := credits_in(record.fields):
            puzzles = [puzzle._replace(credits={**credits, **puzzle.credits}) for puzzle in puzzles]
    except ValueError as error:
        puzzles = [puzzle._replace(fault=str(error)) for puzzle in puzzles or [Puzzle()]]
    if len(puzzles) > 1 or not (columns := record.columns):
        return puzzles
    if inner := puzzles[0].columns:  # an object's only board has its plain fields too
        plain = {name: own for name, own in record.fields.items() if not isinstance(own, dict | list)}
        columns = columns_of(plain | dict(zip(*inner, strict=True)))
    return [puzzles[0]._replace(columns=columns)]


def _in_field(record: Record, name: str, picker: Picker, options: ReadOptions) -> list[Puzzle]:
    value = record.fields.get(name, "")
    if isinstance(value, tuple):  # a drawn board, whose rows were checked as they came
        return [Puzzle(value)]
    if record.is_object and is_collection(value, options):  # if one item holds a board, each must
        items = items_of(value, options)
        if len(items) > 1:
            picker.preview([item for item in items[:3] if isinstance(item, dict)])
        records = (value_record(record.line, item, options) for item in items)
        return [puzzle for inner in records for puzzle in puzzles_in(inner, picker, options)]
    try:
        if is_setters_puzzle(value):
            draft = read_setters_puzzle(value, record.line, options)
            return [Puzzle(draft.clues, tuple(draft.rules), credits=draft.credits)]
        return [Puzzle(read_cells(cells_of(value), options.size or record.size, options))]
    except ValueError as error:
        place = f"in column {quoted(name.strip())}: " if record.columns else ""
        return [Puzzle(fault=place + (other_format(str(value)) or str(error)))]
