"""The `csv` format: the input's own columns, and then the keys of the command's JSON record."""

import csv
import io
import json
import logging
import re
from collections.abc import Iterable, Mapping, Sequence

# A spreadsheet runs a field that starts like this as a formula, unless the field is a plain number.
_STARTS_LIKE_A_FORMULA = re.compile(r"\s*[-+=@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"\s*[-+]?(?:[0-9][0-9.,]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?%?\s*")
_UNDECODABLE = "\ufffd"  # This character stands for bytes that were not UTF-8.


class CsvTable:
    """Turns records into the rows of a table. The header comes with the first row, so none stands alone.

    Args:
        keys: The keys of the records, as `flattened` names them.
        input_names: The names of the input's own columns, which come first.
        has_rules: Whether any board has rules, which then get a column after the board's.
    """

    def __init__(
        self, keys: Iterable[str], input_names: Sequence[str] = (), *, has_rules: bool = False
    ) -> None:
        self._keys = list(keys)
        if has_rules or "rules" in input_names:
            self._keys.insert(self._keys.index("board") + 1, "rules")
        self._input_names = input_names
        self._unwritten_header = _csv_line(_header(input_names, self._keys)) + "\n"
        self._topics_noted: set[str] = set()

    def row(
        self, record: Mapping[str, object], names: Sequence[str] = (), values: Sequence[object] = ()
    ) -> str:
        """Return a record's row, with no last newline. `names` and `values` are its columns in the input."""
        # An object whose keys vary, such as `scores`, has one column, so it must be found unflattened too.
        value_of = {**record, **flattened(record)}
        fields = [*self._in_order_of_header(names, values), *map(value_of.get, self._keys)]
        if record.get("rules") and "rules" not in self._keys:
            fields.append(record["rules"])
            self._note_once(
                "rules",
                f"board {record['index']} has rules, but came through the pipe after the header was written, "
                "so rules stand in a last field that has no name",
            )
        text = self._unwritten_header + _csv_line(fields)
        self._unwritten_header = ""
        if _UNDECODABLE in text:
            self._note_once(
                "encoding", "some of the input's text is not UTF-8, and is lost; save the table as CSV UTF-8"
            )
        return text

    def _in_order_of_header(self, names: Sequence[str], values: Sequence[object]) -> Sequence[object]:
        """Return a value for each of the header's input columns, though this row may have other columns."""
        if names == self._input_names:
            return values
        unused = dict(zip(names, values, strict=True))
        ordered_values = [unused.pop(name, None) for name in self._input_names]
        if unused:
            message = f"the first board has no column {next(iter(unused))!r}, so such columns are left out"
            self._note_once("columns", message)
        return ordered_values

    def _note_once(self, topic: str, message: str) -> None:
        if topic not in self._topics_noted:
            self._topics_noted.add(topic)
            logging.getLogger("cpmodel").warning("%s", message)


def flattened(record: Mapping[str, object]) -> dict[str, object]:
    """Give each value of a nested object a key of its own: {"upper": {"lp": 1}} becomes {"upper_lp": 1}."""
    fields: dict[str, object] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            fields |= {f"{key}_{inner_key}": inner_value for inner_key, inner_value in value.items()}
        else:
            fields[key] = value
    return fields


def _header(input_names: Sequence[str], keys: Sequence[str]) -> list[str]:
    """Return the input's names and then the keys. A key whose name is taken gets a suffix, as in score_2."""
    header = list(map(str, input_names))
    for key in keys:
        taken = {name.strip().casefold() for name in header}
        name = key
        suffix = 1
        while name in taken:
            suffix += 1
            name = f"{key}_{suffix}"
        header.append(name)
    return header


def _csv_line(values: Iterable[object]) -> str:
    """Return the values as one line of CSV, with no line end."""
    text = io.StringIO()
    # The writer keeps its own line end, CRLF, because that makes it quote a field with either character.
    csv.writer(text).writerow(map(_field_text, values))
    return text.getvalue().removesuffix("\r\n")


def _field_text(value: object) -> str:
    """Return a value as text. Text that a spreadsheet would run gets an apostrophe before it."""
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    if _STARTS_LIKE_A_FORMULA.match(text) and not _NUMBER.fullmatch(text):
        return f"'{text}"
    return text
