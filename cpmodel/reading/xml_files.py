"""An XML file into records: OpenSudoku's games, or elements that are named as boards."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn
from xml.parsers import expat

from cpmodel.game.errors import InputError
from cpmodel.reading.brackets import MAX_DEPTH, TOO_DEEP
from cpmodel.reading.names import is_solution_name, variants_in
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.picking import named
from cpmodel.reading.records import Record, columns_of
from cpmodel.reading.text import MAX_LINE_LENGTH, Text

_START = re.compile(
    r"\s*(?:<!--.{0,999}?-->\s*)?(?:<\w[^<>]{0,999}>\s*){0,3}<"
    r"(?:\?xml|!doctype|(?:opensudoku|sudokus?|puzzles?|games?|boards?|html|svg)(?:\s*>|\s+[\w:]+=))",
    re.IGNORECASE | re.DOTALL,
)


def is_xml(text: Text) -> bool:
    return bool(_START.match(text.buffer, text.position))


class _Element(NamedTuple):
    """`fields` are its attributes, and its children that hold no record."""

    tag: str
    line: int
    fields: dict[str, Any]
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
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text.append
        self.parser.EntityDeclHandler = lambda *_: self.refuse("XML that declares entities is not read")

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(cause, self._options.file, self.parser.CurrentLineNumber)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) == MAX_DEPTH:
            self.refuse(TOO_DEEP)
        self._open.append(_Element(tag.split(":")[-1], self.parser.CurrentLineNumber, attributes, self.count))
        self._text.clear()

    def _end(self, _: str) -> None:
        element = self._open.pop()
        tag, fields = element.tag, element.fields
        column = self._options.column
        text = "".join(self._text).strip()
        self._text.clear()
        if element.records_before < self.count:
            return
        is_record = named((tag, *fields), column) or (tag == "game" and not column)
        if is_record and (column or not any(is_solution_name(outer.tag) for outer in [*self._open, element])):
            if text or not fields:
                fields[tag if named((tag,), column) else "board"] = text
            self.flush()
            self._waiting = [*self._open, element]
            self.count += 1
            self.unparsed = 0
        elif self._open:
            is_flag = bool(variants_in(tag)) and not tag.endswith("s")  # <cages/> is an empty list
            _add(self._open[-1].fields, tag, fields | {"text": text} if fields else text or is_flag)

    def flush(self) -> None:
        """A record has the fields of the elements around it, as of a folder's variant."""
        if not self._waiting:
            return
        *around, (_, line, own, _) = self._waiting
        fields = dict(own)
        for element in around:
            for name, value in element.fields.items():
                if not named((name,), None):
                    fields |= {f"outer {len(fields)}": {name: value}} if name in fields else {name: value}
                if isinstance(value, list):  # or each record would search all that came before it
                    element.fields[name] = value[-1]
        likely = ["data"] if "data" in own and not named(tuple(own), self._options.column) else []
        self.ready.append(Record(line, fields, is_object=True, likely=likely, columns=columns_of(own)))


def _add(fields: dict[str, Any], tag: str, value: Any) -> None:
    """Children with the same tag make a list."""
    if tag not in fields:
        fields[tag] = value
    elif isinstance(fields[tag], list):
        fields[tag].append(value)
    else:
        fields[tag] = [fields[tag], value]


def xml_records(text: Text, options: ReadOptions) -> Iterator[Record]:
    games = _Games(options)
    piece = text.buffer.lstrip()
    try:
        while piece:
            text.position = len(text.buffer)
            games.unparsed += len(piece)
            if games.unparsed > MAX_LINE_LENGTH:
                games.refuse(f"an element is longer than the limit of {MAX_LINE_LENGTH:,} characters")
            games.parser.Parse(piece, False)
            yield from games.ready
            games.ready.clear()
            piece = text.buffer if text.read_more() else ""
        games.parser.Parse("", True)
    except expat.ExpatError as error:
        games.refuse(f"the XML is damaged or cut off: {expat.ErrorString(error.code)}")
    games.flush()
    yield from games.ready
    if not games.count:
        raise InputError("this is XML or HTML with no board that we know of; OpenSudoku's is read", text.name)
