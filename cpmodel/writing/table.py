"""The `csv` format: the input's own columns, and then the keys of the command's JSON record."""

import csv
import io
import json
import logging
import re
from collections.abc import Iterable, Mapping, Sequence

_FORMULA = re.compile(r"\s*[-+=@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"\s*[-+]?(?:[0-9][0-9.,]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?%?\s*")


def _field(value: object) -> str:
    """Text that a spreadsheet would run gets a ' before it."""
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _line(values: Iterable[object]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(map(_field, values))  # with its own line end, so that it quotes both CR and LF
    return text.getvalue().removesuffix("\r\n")


def flattened(record: Mapping[str, object]) -> dict[str, object]:
    """{"upper": {"lp": 1}} becomes {"upper_lp": 1}."""
    fields: dict[str, object] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            fields |= {f"{key}_{inner}": own for inner, own in value.items()}
        else:
            fields[key] = value
    return fields


class CsvTable:
    """The header comes with the first row."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = list(keys)
        self._names: Sequence[str] = ()
        self.has_header = False
        self._noted: set[str] = set()
        self._waiting = ""  # the header, until there is a row

    def set_columns(self, names: Sequence[str], has_rules: bool) -> None:
        self._names = names
        self.has_header = True
        if has_rules or "rules" in names:
            self._keys.insert(self._keys.index("board") + 1, "rules")
        self._waiting = _line(self._header(names)) + "\n"

    def row(self, names: Sequence[str], values: Sequence[object], record: Mapping[str, object]) -> str:
        """`names` and `values` are the input's. The text has no last newline."""
        if names != self._names:
            by_name = dict(zip(names, values, strict=True))
            values = [by_name.pop(name, None) for name in self._names]
            if by_name:
                self._note_once(
                    "columns",
                    f"the first board has no column {next(iter(by_name))!r}, so such columns are left out",
                )
        own = {**record, **flattened(record)}  # an object whose keys vary stays whole, as JSON
        fields = [*values, *map(own.get, self._keys)]
        if own.get("rules") and "rules" not in self._keys:
            fields.append(own["rules"])
            cause = f"board {own['index']} has rules, but came through the pipe after the header was written"
            self._note_once("rules", f"{cause}, so rules stand in a last field that has no name")
        text = self._waiting + _line(fields)
        self._waiting = ""
        if "\ufffd" in text:
            self._note_once(
                "encoding", "some of the input's text is not UTF-8, and is lost; save the table as CSV UTF-8"
            )
        return text

    def _header(self, names: Sequence[str]) -> list[str]:
        header = list(map(str, names))
        for key in self._keys:
            taken = {name.strip().casefold() for name in header}
            name = key
            number = 1
            while name in taken:
                number += 1
                name = f"{key}_{number}"
            header.append(name)
        return header

    def _note_once(self, kind: str, message: str) -> None:
        if kind not in self._noted:
            self._noted.add(kind)
            logging.getLogger("cpmodel").warning("%s", message)
