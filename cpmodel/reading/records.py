"""`Record`: what every format splits a file into."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

Fields = Mapping[str, Any]
Columns = tuple[Sequence[str], Sequence[object]]  # the names and the values of a table's row, as they came


class Record(NamedTuple):
    """Named fields, or else the `fault` that kept them from being split. With neither, it is only a `title`.

    It stands for one board, unless it `is_object`, where a field may hold more records. `likely` names the
    columns that hold boards in a table's first rows, and `size` is the size of the file's boards.
    """

    line: int
    fields: Fields = MappingProxyType({})
    fault: str = ""
    title: str = ""
    is_object: bool = False
    likely: Sequence[str] = ()
    size: int | None = None
    columns: Columns | None = None
    is_solution: bool = False  # as code names it


def columns_of(fields: Fields) -> Columns:
    return list(fields), list(fields.values())


def unnamed(place: int) -> str:
    """The name of a field that has none, at this place from 0."""
    return f"column{place + 1}"


def is_unnamed(name: str) -> bool:
    return name.startswith("column") and name[6:].isdigit()
