"""`Record`: the pieces that every format splits a file into, before any board is picked out of them."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

Fields = Mapping[str, Any]
Columns = tuple[Sequence[str], Sequence[object]]  # These are the names and the values of a row, as they came.

_UNNAMED_PREFIX = "column"


class Record(NamedTuple):
    """A piece of a file, such as a row of a table, a JSON object or a drawn board.

    As a rule it has `fields` and stands for one board. It may instead have only a `fault`, or only a `title`.

    Attributes:
        line: The line on which it starts, counted from 1.
        fields: Its values by their names.
        fault: Why it could not be split into fields, if so.
        title: A line of text that stands before a board, or between boards.
        is_object: Whether it is an object of JSON or of code, in which a field may hold further records.
        likely: The names of the columns that hold boards in a table's first rows.
        size: The size of the file's boards, if that is known.
        columns: What CSV output repeats beside this record's answer.
        is_solution: Whether the code that it comes from calls it a solution.
    """

    line: int
    fields: Fields = MappingProxyType({})
    fault: str = ""
    title: str = ""
    is_object: bool = False
    likely: Sequence[str] = ()
    size: int | None = None
    columns: Columns | None = None
    is_solution: bool = False


def columns_of(fields: Fields) -> Columns:
    """Return the fields as the columns of a row."""
    return list(fields), list(fields.values())


def unnamed(place: int) -> str:
    """Return the name that stands in for a field that has none, at this place counted from 0."""
    return f"{_UNNAMED_PREFIX}{place + 1}"


def is_unnamed(name: str) -> bool:
    """Say whether a name is one that `unnamed` makes up."""
    return name.startswith(_UNNAMED_PREFIX) and name.removeprefix(_UNNAMED_PREFIX).isdigit()
