"""The boards of an XML file: the `data` of OpenSudoku's games, or elements that are named as boards."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NoReturn
from xml.parsers import expat

from cpmodel.game.errors import InputError
from cpmodel.reading.brackets import MAX_DEPTH, TOO_DEEP
from cpmodel.reading.names import BOARD_NAMES, folded, is_solution_name, rules_fault
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import Columns, Record, cells_in, read_cells
from cpmodel.reading.text import MAX_LINE_LENGTH, Text

_START = re.compile(
    r"\s*(?:<!--.{0,999}?-->\s*)?<"
    r"(?:\?xml|!doctype|(?:opensudoku|sudokus?|puzzles|games?|html|svg)(?:\s*>|\s+[\w:]+=))",
    re.IGNORECASE | re.DOTALL,
)


def is_xml(text: Text) -> bool:
    return bool(_START.match(text.buffer, text.position))


@dataclass
class _Element:
    is_named: bool
    is_ignored: bool  # a solution, or a part of one
    boards_before: int
    longest_text: str = ""


class _Games:
    """Handlers for expat, which put what they find in `ready`."""

    def __init__(self, name: str | None, options: ReadOptions) -> None:
        self._name = name
        self._options = options
        self._names = [folded(options.column)] if options.column else BOARD_NAMES
        self._open: list[_Element] = []
        self._text: list[str] = []  # since the last tag
        self.count = 0
        self.ready: list[Record] = []
        self.unparsed = 0  # characters since the last tag
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.parser.CharacterDataHandler = self._characters
        self.parser.EntityDeclHandler = lambda *_: self.refuse("XML that declares entities is not read")

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(cause, self._name, self.parser.CurrentLineNumber)

    def _add(self, board: str, columns: Columns | None = None) -> None:
        self.count += 1
        line, options = self.parser.CurrentLineNumber, self._options
        try:
            self.ready.append(Record(line, read_cells(cells_in(board), options.size, options), "", columns))
        except ValueError as error:
            self.ready.append(Record(line, (), str(error), columns))

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) == MAX_DEPTH:
            self.refuse(TOO_DEEP)
        for fault in filter(None, [rules_fault(tag), *map(rules_fault, attributes, attributes.values())]):
            self.refuse(fault)
        is_named = folded(tag) in self._names or tag == "game"
        is_ignored = any(outer.is_ignored for outer in self._open[-1:]) or (
            is_solution_name(tag) and not is_named
        )
        self._open.append(_Element(is_named, is_ignored, self.count))
        self._text, self.unparsed = [], 0
        wanted = [*self._names, "data"] if tag == "game" and not self._options.column else self._names
        if (keys := [key for key in attributes if folded(key) in wanted]) and not is_ignored:
            self._add(attributes[keys[0]], (list(attributes), list(attributes.values())))

    def _characters(self, text: str) -> None:
        self._text.append(text)

    def _end(self, tag: str) -> None:
        """An element that is named as a board, with none inside, has it as its longest text."""
        ended, text, self._text = self._open.pop(), "".join(self._text).strip(), []
        if not ended.is_ignored:
            longest = max(ended.longest_text, text, key=len)
            if ended.is_named and ended.boards_before == self.count:
                self._add(longest)
            for outer in self._open[-1:]:
                outer.longest_text = max(outer.longest_text, longest, key=len)


def xml_records(text: Text, options: ReadOptions) -> Iterator[Record]:
    games, is_last = _Games(text.name, options), False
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
        games.ready = []
        piece = text.buffer if text.read_more() else ""
    if not games.count:
        raise InputError("this is XML or HTML with no board that we know of; OpenSudoku's is read", text.name)
