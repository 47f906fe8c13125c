"""Read the numbers in a text file of weights: take the labels off its rows, and settle its decimal mark."""

import os
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import ALL_SIZES, SIZE_OF_AREA
from cpmodel.reading.alphabets import quoted
from cpmodel.reading.text import open_text
from cpmodel.reading.weight_lines import Row, find_rows, is_numeral

MAX_FILE_LENGTH = 1_000_000  # characters. The largest table takes 400,000 as `numpy.savetxt` writes it.
_MOST_ROWS = 2 * max(SIZE_OF_AREA)  # This leaves room to say how many rows too many a table has.

_CELL_NAME = re.compile(r"r(?P<row>[0-9]{1,2})c(?P<column>[0-9]{1,2})", re.IGNORECASE)


class _Notation(NamedTuple):
    """A way to write numbers, such as 1,234.5 or 1.234,5."""

    decimal_mark: str
    thousands_mark: str

    def parse(self, field: str) -> float | None:
        """Return the field's number, or None if it is none in this notation."""
        if not is_numeral(field):
            return None
        whole_part, _, fraction = field.partition(self.decimal_mark)
        whole_part_in_groups = rf"-?[1-9][0-9]{{0,2}}(\{self.thousands_mark}[0-9]{{3}})+"
        is_grouped = re.fullmatch(whole_part_in_groups, whole_part)
        if self.thousands_mark in (fraction if is_grouped else field):
            return None
        try:
            return float(field.replace(self.thousands_mark, "").replace(self.decimal_mark, "."))
        except ValueError:
            return None


_DECIMAL_POINT = _Notation(decimal_mark=".", thousands_mark=",")
_DECIMAL_COMMA = _Notation(decimal_mark=",", thousands_mark=".")


def read_weight_rows(path: str | os.PathLike[str]) -> tuple[list[list[float]], list[int]]:
    """Return the numbers in each row of the file at `path`, and the line on which each row starts.

    The rows are all of one length. It is left to the caller to check their shape and the numbers' range.
    """
    with open_text(path) as text:
        lines = []
        for line in text.lines():
            if text.consumed > MAX_FILE_LENGTH:
                cause = f"a file of weights has at most {MAX_FILE_LENGTH:,} characters"
                raise InputError(cause, text.name)
            lines.append(line)
    rows = list(islice(find_rows("".join(lines), text.name), _MOST_ROWS + 1))
    if len(rows) > _MOST_ROWS:
        raise InputError(f"a table of weights has at most {max(SIZE_OF_AREA)} rows", text.name)
    rows = _without_count(rows)
    rows = _with_digits_apart(rows)
    rows = _without_labels(rows)
    _check_lengths(rows, text.name)
    return _numbers_in(rows, text.name), [row.line for row in rows]


def _without_count(rows: list[Row]) -> list[Row]:
    """Drop a number on a line of its own above the table, which is its size or the count of tables."""
    first, *others = rows
    if not others or len(first.fields) > 1 or first.starts_empty:
        return rows
    is_first_of_column = len(others[0].fields) == 1 and not _is_compact(others)
    return rows if is_first_of_column else others


def _is_compact(rows: list[Row]) -> bool:
    """Tell whether each weight is one digit, and they are run together as n words of n or one of n²."""
    if not all(row.is_list or len(row.fields) == 1 for row in rows):
        return False
    words = [field for row in rows for field in row.fields]
    length = len(words[0])
    is_square = length in SIZE_OF_AREA if len(words) == 1 else length == len(words) and length in ALL_SIZES
    return is_square and all(word.isdecimal() and len(word) == length for word in words)


def _with_digits_apart(rows: list[Row]) -> list[Row]:
    """If the weights are run together, as in "6666", make a row of each word, with a field for each digit."""
    if not _is_compact(rows):
        return rows
    return [row._replace(fields=list(word)) for row in rows for word in row.fields]


def _without_labels(rows: list[Row]) -> list[Row]:
    """Drop the columns' numbers and the rows' labels, as pandas writes them.

    Numbers are taken for labels only if they count up, and either the header shows it or the rows are a table
    only without them.
    """
    header, *body = rows
    if not body:
        return _without_first_column(rows) if _are_names(header.fields[:1]) else rows
    if _heads_labelled_rows(header, body[0]) and _has_labels(body):
        return _without_first_column(body)
    if not any(map(is_numeral, header.fields)):
        # `find_rows` took these words for a header with an empty corner, but they are an indented title.
        return body
    if _counts_up(header.fields) and len(header.fields) == len(body[0].fields) and _has_shape_of_table(body):
        return body
    unlabelled = _without_first_column(rows)
    return unlabelled if _has_labels(rows) and _has_shape_of_table(unlabelled) else rows


def _heads_labelled_rows(header: Row, below: Row) -> bool:
    """Tell whether the header has a corner above the labels, which is a word, an empty cell or a space."""
    if header.starts_empty and not below.starts_empty:
        return _counts_up(header.fields) or not any(map(is_numeral, header.fields))
    if len(header.fields) == len(below.fields) - 1:
        return _counts_up(header.fields)
    corner, *others = header.fields
    return not is_numeral(corner) and _counts_up(others)


def _has_labels(rows: list[Row]) -> bool:
    labels = [row.fields[0] for row in rows]
    return _counts_up(labels) or _are_names(labels)


def _without_first_column(rows: list[Row]) -> list[Row]:
    return [row._replace(fields=row.fields[1:]) for row in rows]


def _counts_up(fields: list[str]) -> bool:
    """Tell whether the fields are 0, 1, 2 and so on, or 1, 2, 3 and so on."""
    return any(fields == [str(start + step) for step in range(len(fields))] for start in (0, 1))


def _are_names(labels: list[str]) -> bool:
    """Tell whether the labels are different words. If they name cells, those must be in reading order."""
    cell_names = filter(None, map(_CELL_NAME.fullmatch, labels))
    cells = [(int(name["row"]), int(name["column"])) for name in cell_names]
    return len(set(labels)) == len(labels) and not any(map(is_numeral, labels)) and cells == sorted(cells)


def _has_shape_of_table(rows: list[Row]) -> bool:
    """Tell whether these are n rows of n fields, n² rows of n, or n² fields in one row or one column."""
    lengths = {len(row.fields) for row in rows}
    if len(lengths) != 1:
        return False
    [length] = lengths
    if 1 in (length, len(rows)):
        return length * len(rows) in SIZE_OF_AREA
    return length in ALL_SIZES and len(rows) in (length, length * length)


def _check_lengths(rows: list[Row], file: str | None) -> None:
    """Raise an InputError at the first row that is longer or shorter than most."""
    [(usual_length, _count)] = Counter(len(row.fields) for row in rows).most_common(1)
    for row in rows:
        if len(row.fields) != usual_length:
            cause = f"the rows of the weights have {usual_length} numbers, but this one has {len(row.fields)}"
            raise InputError(cause, file, row.line)


def _numbers_in(rows: list[Row], file: str | None) -> list[list[float]]:
    """Return the rows' numbers, if just one notation fits all of them or the two agree."""
    is_code = all(row.is_list for row in rows)  # In a list, a comma can only part two numbers.
    notations = [_DECIMAL_POINT] if is_code else [_DECIMAL_POINT, _DECIMAL_COMMA]
    # Each notation stays here, with the numbers that it gives, for as long as it fits every field.
    readings: dict[_Notation, list[float]] = {notation: [] for notation in notations}
    ambiguity = None
    for row in rows:
        for field in row.fields:
            numbers = []
            for notation in list(readings):
                number = notation.parse(field)
                if number is None:
                    del readings[notation]
                else:
                    readings[notation].append(number)
                    numbers.append(number)
            if not numbers:
                raise InputError(_why_no_number(field), file, row.line)
            if not ambiguity and min(numbers) < max(numbers):
                ambiguity = InputError(_two_readings(field, numbers), file, row.line)
    if ambiguity and len(readings) > 1:
        raise ambiguity
    reading, *_ = readings.values()  # If two are left, they agree.
    remaining = iter(reading)
    return [list(islice(remaining, len(row.fields))) for row in rows]


def _why_no_number(field: str) -> str:
    if not field:
        return "an empty cell is not a weight; write 0 in it"
    if _DECIMAL_POINT.parse(field) is not None or _DECIMAL_COMMA.parse(field) is not None:
        return f"{quoted(field)} has another decimal mark than the numbers before it"
    if is_numeral(field) and (" " in field or "'" in field):
        return f"write weights with no thousands separator, unlike {quoted(field)}"
    if _CELL_NAME.fullmatch(field):
        return f"{quoted(field)} is not a weight; if it labels a row, put the cells in reading order"
    return f"{quoted(field)} is not a weight, as it is no number"


def _two_readings(field: str, numbers: list[float]) -> str:
    with_decimals, with_thousands = sorted(numbers, key=abs)
    return (
        f"{quoted(field)} may be {with_decimals:g} or {with_thousands:g}; "
        f"write it as {field}0 if those are decimals, or else with no thousands separator"
    )
