"""An XML file into records: OpenSudoku's games, or elements that are named as boards."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NoReturn
from xml.parsers import expat

from cpmodel.game.errors import InputError
from cpmodel.reading.brackets import MAX_DEPTH, TOO_DEEP
from cpmodel.reading.names import is_solution_name, switches_in
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.picking import named
from cpmodel.reading.records import Record
from cpmodel.reading.text import MAX_LINE_LENGTH, Text

_START = re.compile(
    r"\s*(?:<!--.{0,999}?-->\s*)?<"
    r"(?:\?xml|!doctype|(?:opensudoku|sudokus?|puzzles?|games?|html|svg)(?:\s*>|\s+[\w:]+=))",
    re.IGNORECASE | re.DOTALL,
)


def is_xml(text: Text) -> bool:
    return bool(_START.match(text.buffer, text.position))


@dataclass
class _Element:
    """`fields` are its attributes, and its children that hold no record."""

    line: int
    fields: dict[str, Any]
    is_solution: bool
    records_before: int


class _Games:
    """Handlers for expat. A record waits until the next one, since a field of its may follow it."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._open: list[_Element] = []
        self._text: list[str] = []  # since the last tag
        self._waiting: list[_Element] = []  # the last record, after the elements around it
        self.count = 0
        self.ready: list[Record] = []
        self.unparsed = 0  # characters since the last record
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.parser.CharacterDataHandler = self._text.append
        self.parser.EntityDeclHandler = lambda *_: self.refuse("XML that declares entities is not read")

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(cause, self._options.file, self.parser.CurrentLineNumber)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) == MAX_DEPTH:
            self.refuse(TOO_DEEP)
        is_solution = is_solution_name(tag) and not named((tag,), self._options.column)
        is_solution |= any(outer.is_solution for outer in self._open[-1:])
        self._open.append(_Element(self.parser.CurrentLineNumber, attributes, is_solution, self.count))
        self._text.clear()

    def _end(self, tag: str) -> None:
        element, column = self._open[-1], self._options.column
        fields, text = element.fields, "".join(self._text).strip()
        self._text.clear()
        is_record = named((tag, *fields), column) or (tag == "game" and not column)
        if element.records_before == self.count and is_record and not element.is_solution:
            if text or not fields:
                fields[tag if named((tag,), column) else "board"] = text
            self.flush()
            self._waiting, self.count, self.unparsed = list(self._open), self.count + 1, 0
        elif element.records_before == self.count and len(self._open) > 1:
            value = fields | {"text": text} if fields else text or bool(switches_in(tag))
            outer = self._open[-2].fields
            if tag in outer and not isinstance(outer[tag], list):
                outer[tag] = [outer[tag]]
            if tag in outer:
                outer[tag].append(value)
            else:
                outer[tag] = value
        self._open.pop()

    def flush(self) -> None:
        """A record has the fields of the elements around it, as of a folder's variant."""
        if not self._waiting:
            return
        *around, own = self._waiting
        fields: dict[str, Any] = {}
        for element in around:
            fields |= {name: value for name, value in element.fields.items() if not named((name,), None)}
            # Or each record would search all that came before it.
            element.fields = {k: v[-1] if isinstance(v, list) else v for k, v in element.fields.items()}
        columns = list(own.fields), list(own.fields.values())
        likely = (
            ["data"] if "data" in own.fields and not named(tuple(own.fields), self._options.column) else []
        )
        self.ready.append(
            Record(own.line, fields | own.fields, is_object=True, likely=likely, columns=columns)
        )


def xml_records(text: Text, options: ReadOptions) -> Iterator[Record]:
    games, is_last = _Games(options), False
    piece = text.buffer.lstrip()
    while not is_last:
        is_last, text.position = not piece, len(text.buffer)
        games.unparsed += len(piece)
        if games.unparsed > MAX_LINE_LENGTH:
            games.refuse(f"an element is longer than the limit of {MAX_LINE_LENGTH:,} characters")
        try:
            games.parser.Parse(piece, is_last)
        except expat.ExpatError as error:
            games.refuse(f"the XML is damaged or cut off: {expat.ErrorString(error.code)}")
        if is_last:
            games.flush()
        yield from games.ready
        games.ready = []
        piece = text.buffer if text.read_more() else ""
    if not games.count:
        raise InputError("this is XML or HTML with no board that we know of; OpenSudoku's is read", text.name)
