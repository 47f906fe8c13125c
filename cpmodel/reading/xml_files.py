"""The boards of an XML file: the `data` of OpenSudoku's games, or elements that are named as boards."""

import re
from collections.abc import Iterator
from typing import NoReturn
from xml.parsers import expat

from cpmodel.game.errors import InputError
from cpmodel.reading.brackets import MAX_DEPTH, TOO_DEEP
from cpmodel.reading.names import BOARD_NAMES, folded, is_rules_name, rules_fault
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import Columns, Record, cells_in, read_cells
from cpmodel.reading.text import MAX_LINE_LENGTH, Text

_START = re.compile(r"\s*<(?:[?!]|(?:opensudoku|sudokus?|puzzles|games?|html|svg)\b)", re.IGNORECASE)


def is_xml(text: Text) -> bool:
    return bool(_START.match(text.buffer, text.position))


class _Games:
    """Handlers for expat, which put what they find in `ready`."""

    def __init__(self, name: str | None, options: ReadOptions) -> None:
        self._name = name
        self._options = options
        self._names = [folded(options.column)] if options.column else BOARD_NAMES
        self._depth = 0
        self._content: list[str] | None = None  # of the innermost element, if it is named as a board
        self.ready: list[Record] = []
        self.unparsed = 0  # characters since the last tag
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.parser.CharacterDataHandler = self._characters
        self.parser.EntityDeclHandler = lambda *_: self.refuse("XML that declares entities is not read")

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(cause, self._name, self.parser.CurrentLineNumber)

    def _add(self, board: str, columns: Columns | None = None) -> None:
        line, options = self.parser.CurrentLineNumber, self._options
        try:
            self.ready.append(Record(line, read_cells(cells_in(board), options.size, options), "", columns))
        except ValueError as error:
            self.ready.append(Record(line, (), str(error), columns))

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth, self._content, self.unparsed = self._depth + 1, None, 0
        if self._depth > MAX_DEPTH:
            self.refuse(TOO_DEEP)
        for name in filter(is_rules_name, [tag, *attributes]):
            self.refuse(rules_fault(name))
        keys = [key for key in attributes if folded(key) in self._names]
        if keys or (tag == "game" and attributes and not self._options.column):
            self._add(
                attributes.get(keys[0] if keys else "data", ""), (list(attributes), list(attributes.values()))
            )
        elif folded(tag) in self._names or tag == "game":
            self._content = []

    def _characters(self, content: str) -> None:
        if self._content is not None:
            self._content.append(content)

    def _end(self, tag: str) -> None:
        if self._content is not None:
            self._add("".join(self._content).strip())
        self._depth, self._content = self._depth - 1, None


def xml_records(text: Text, options: ReadOptions) -> Iterator[Record]:
    games, is_last, count = _Games(text.name, options), False, 0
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
        yield from games.ready
        count, games.ready = count + len(games.ready), []
        piece = text.buffer if text.read_more() else ""
    if not count:
        raise InputError("this is XML or HTML with no board that we know of; OpenSudoku's is read", text.name)
