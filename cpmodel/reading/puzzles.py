"""Turn a record of any format into puzzles: pick its board, read the clues, and find the rules."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from cpmodel.interop.translation import credits_in
from cpmodel.reading.alphabets import quoted
from cpmodel.reading.cells import folded_name, read_cells
from cpmodel.reading.containers import is_container, items_of, record_of
from cpmodel.reading.fields import find_rules
from cpmodel.reading.nested import cells_of, is_one_hot
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.other_formats import other_format_fault
from cpmodel.reading.pasted import is_setters_puzzle, read_setters_puzzle
from cpmodel.reading.picking import Picker
from cpmodel.reading.prompts import check_for_puzzle_in_text
from cpmodel.reading.records import Columns, Record, columns_of
from cpmodel.reading.titles import check_title

_PREVIEWED_ITEMS = 3
_ONE_HOT_FAULT = (
    "this may be one board in one-hot form, or several boards whose clues are all 1; "
    "write a digit for each cell, or put each board on a line of its own"
)


class Puzzle(NamedTuple):
    """One board as the file gives it, or the reason why it can't be read.

    Attributes:
        clues: The number in each cell, row by row, with 0 for a blank.
        rules: The lines of its own rules, without those that the user adds to every board.
        fault: What is wrong with it, or "" if it is sound.
        columns: The names and values of its row or object, which CSV output carries over.
        credits: Its title and its author, where it has them.
    """

    clues: Sequence[int] = ()
    rules: tuple[str, ...] = ()
    fault: str = ""
    columns: Columns | None = None
    credits: Mapping[str, str] = MappingProxyType({})


def puzzles_in(record: Record, picker: Picker, options: ReadOptions) -> list[Puzzle]:
    """Return a puzzle for each board that the record stands for, whether it is sound or not."""
    if record.fault:
        return _with_columns([Puzzle(fault=record.fault)], record)
    puzzles = [Puzzle()]  # A fault that shows before the boards are read stands in the place of one board.
    try:
        if record.title:
            check_title(record.title, record.line, options)
        if not record.fields and not record.is_object:
            return []  # It is only a title.
        names = picker.pick(record)
        puzzles = [puzzle for name in names for puzzle in _puzzles_in_field(record, name, picker, options)]
        puzzles = _with_rules_and_credits(puzzles, record, names, options)
    except ValueError as error:
        puzzles = [puzzle._replace(fault=str(error)) for puzzle in puzzles]
    return _with_columns(puzzles, record)


def _puzzles_in_field(record: Record, name: str, picker: Picker, options: ReadOptions) -> list[Puzzle]:
    """Read the field that was picked, which is one board or a container of records."""
    value = record.fields.get(name, "")
    if isinstance(value, tuple):  # These are the numbers of a drawn board, which were checked row by row.
        return [Puzzle(value)]
    if is_one_hot(value):
        return [Puzzle(fault=_ONE_HOT_FAULT)]
    if record.is_object and is_container(value, options):
        return _puzzles_in_container(value, record.line, picker, options)
    try:
        if is_setters_puzzle(value):
            translation = read_setters_puzzle(value, record.line, options)
            return [Puzzle(translation.clues, tuple(translation.rules), credits=translation.credits)]
        return [Puzzle(read_cells(cells_of(value), options.size or record.size, options))]
    except ValueError as error:
        place = f"in column {quoted(name.strip())}: " if record.columns else ""
        cause = other_format_fault(str(value)) or str(error)
        return [Puzzle(fault=place + cause)]


def _puzzles_in_container(container: Any, line: int, picker: Picker, options: ReadOptions) -> list[Puzzle]:
    """Read each item as a record. If one item holds a board each must, so any other gets an error."""
    items = items_of(container, options)
    if len(items) > 1:
        picker.preview([item for item in items[:_PREVIEWED_ITEMS] if isinstance(item, dict)])
    puzzles = []
    for item in items:
        puzzles += puzzles_in(record_of(item, line, options), picker, options)
    return puzzles


def _with_rules_and_credits(
    puzzles: list[Puzzle], record: Record, board_names: list[str], options: ReadOptions
) -> list[Puzzle]:
    """Give every puzzle the rules, the title and the author that the record's other fields hold."""
    for example in puzzles:
        if not example.fault:  # The fields are judged against the first sound puzzle.
            clues = example.clues
            if all(clues) and not options.column and not options.wants_grids:
                check_for_puzzle_in_text(record.fields, board_names[0], clues, options)
            if rules := find_rules(record.fields, board_names, clues, example.rules, record.line, options):
                puzzles = [puzzle._replace(rules=puzzle.rules + rules) for puzzle in puzzles]
            break
    if credits := credits_in({folded_name(name): value for name, value in record.fields.items()}):
        puzzles = [puzzle._replace(credits={**credits, **puzzle.credits}) for puzzle in puzzles]
    return puzzles


def _with_columns(puzzles: list[Puzzle], record: Record) -> list[Puzzle]:
    """Give a record's columns to its puzzle, if it has just one. Several puzzles each keep their own."""
    if len(puzzles) > 1 or not record.columns:
        return puzzles
    [puzzle] = puzzles
    columns = record.columns
    if puzzle.columns:
        # It comes from an inner object, as in {"id": 7, "game": {"board": ...}}, and gets the fields of both.
        inner_names, inner_values = puzzle.columns
        inner = dict(zip(inner_names, inner_values, strict=True))
        outer = {name: value for name, value in record.fields.items() if not isinstance(value, dict | list)}
        columns = columns_of(outer | inner)
    # Every row of a table comes here, and `_replace` is slower than this.
    return [Puzzle(puzzle.clues, puzzle.rules, puzzle.fault, columns, puzzle.credits)]
