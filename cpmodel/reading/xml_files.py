"""Turn an XML file into records: OpenSudoku's games, or any elements that are named as boards.

A record's fields are its element's attributes and children, and those of the elements around it. So this file
gives one record, with the fields `data`, `level` and `type`:

    <opensudoku type="classic">
        <game data="0390..."><level>easy</level></game>
    </opensudoku>

The file is parsed as it arrives, so it may be of any length.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn
from xml.parsers import expat

from cpmodel.game.errors import InputError
from cpmodel.reading.brackets import MAX_DEPTH, TOO_DEEP
from cpmodel.reading.names import is_only_variants, is_solution_name
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.picking import board_names_among
from cpmodel.reading.records import Record, columns_of
from cpmodel.reading.text import MAX_LINE_LENGTH, TextBuffer

# Not every < starts XML: a title or a link may stand in angle brackets too.
_START_OF_XML = re.compile(
    r"""
    \s*
    (?:<!--.{0,999}?-->\s*)?            # perhaps a comment
    (?:<\w[^<>]{0,999}>\s*){0,3}        # perhaps a few tags that we don't know, such as <book>
    <(?:
        \?xml
      | !doctype
      | (?:opensudoku|sudokus?|puzzles?|games?|boards?|html|svg)    # a tag that we know,
        (?:\s*>|\s+[\w:]+=)                                         # which ends or has an attribute
    )
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


def is_xml(text: TextBuffer) -> bool:
    """Tell from the text that has arrived whether this is XML, or HTML, which gets its refusal here."""
    return bool(_START_OF_XML.match(text.buffer, text.position))


def xml_records(text: TextBuffer, options: ReadOptions) -> Iterator[Record]:
    """Yield the records of a file that `is_xml`. Any fault in the XML itself is raised as an InputError."""
    parser = _RecordParser(options)
    piece = text.buffer.lstrip()  # expat allows nothing before the XML declaration.
    while piece:
        text.position = len(text.buffer)
        yield from parser.feed(piece)
        piece = text.buffer if text.read_more() else ""
    yield from parser.close()
    if not parser.record_count:
        raise InputError("this is XML or HTML with no board that we know of; OpenSudoku's is read", text.name)


class _Element(NamedTuple):
    """An element whose start tag has been read.

    Attributes:
        tag: Its name, without a namespace.
        line: The line of its start tag.
        fields: Its attributes, and those of its children so far that hold no record.
        records_before: How many records had been found when it started.
    """

    tag: str
    line: int
    fields: dict[str, Any]
    records_before: int


class _RecordParser:
    """A parser that is fed XML in pieces, and returns the records that each piece completes.

    A record is complete only when the next one has been found, since a field of its may follow it, as in
    <sudoku><puzzle>0390...</puzzle><killer/></sudoku>.
    """

    def __init__(self, options: ReadOptions) -> None:
        self.record_count = 0
        self._options = options
        self._open_elements: list[_Element] = []
        self._text_since_last_tag: list[str] = []
        self._pending_path: list[_Element] = []  # It runs from the root to the latest record's element.
        self._completed: list[Record] = []
        self._characters_since_record = 0
        self._expat = expat.ParserCreate()
        self._expat.StartElementHandler = self._start_element
        self._expat.EndElementHandler = self._end_element
        self._expat.CharacterDataHandler = self._text_since_last_tag.append
        # A few entities that refer to each other can fill all memory.
        self._expat.EntityDeclHandler = lambda *_: self._refuse("XML that declares entities is not read")

    def feed(self, piece: str) -> list[Record]:
        self._characters_since_record += len(piece)
        if self._characters_since_record > MAX_LINE_LENGTH:
            self._refuse(f"an element is longer than the limit of {MAX_LINE_LENGTH:,} characters")
        self._parse(piece, is_last=False)
        records = self._completed
        self._completed = []
        return records

    def close(self) -> list[Record]:
        self._parse("", is_last=True)
        self._complete_pending_record()
        return self._completed

    def _parse(self, piece: str, *, is_last: bool) -> None:
        try:
            self._expat.Parse(piece, is_last)
        except expat.ExpatError as error:
            self._refuse(f"the XML is damaged or cut off: {expat.ErrorString(error.code)}")

    def _refuse(self, cause: str) -> NoReturn:
        raise InputError(cause, self._options.file, self._expat.CurrentLineNumber)

    def _start_element(self, qualified_tag: str, attributes: dict[str, str]) -> None:
        if len(self._open_elements) == MAX_DEPTH:
            self._refuse(TOO_DEEP)
        _namespace, _, tag = qualified_tag.rpartition(":")
        self._open_elements.append(
            _Element(tag, self._expat.CurrentLineNumber, attributes, self.record_count)
        )
        self._text_since_last_tag.clear()

    def _end_element(self, _qualified_tag: str) -> None:
        """Make the element a record, or a field of its parent, or nothing if it has records in it."""
        element = self._open_elements.pop()
        text = "".join(self._text_since_last_tag).strip()
        self._text_since_last_tag.clear()
        if element.records_before < self.record_count:
            return
        if self._is_record(element):
            if text or not element.fields:  # Otherwise the board is in an attribute or a child.
                is_named_as_board = board_names_among((element.tag,), self._options.column)
                element.fields[element.tag if is_named_as_board else "board"] = text
            self._complete_pending_record()
            self._pending_path = [*self._open_elements, element]
            self.record_count += 1
            self._characters_since_record = 0
        elif self._open_elements:
            parent = self._open_elements[-1]
            _add_child(parent.fields, element.tag, _value_as_field(element, text))

    def _is_record(self, element: _Element) -> bool:
        column = self._options.column
        has_board = bool(board_names_among((element.tag, *element.fields), column))
        if column:
            return has_board
        if not has_board and element.tag != "game":
            return False
        is_in_solution = any(is_solution_name(outer.tag) for outer in [*self._open_elements, element])
        return not is_in_solution

    def _complete_pending_record(self) -> None:
        """Make the record of the latest element, with the fields around it, such as a folder's variant."""
        if not self._pending_path:
            return
        *ancestors, element = self._pending_path
        fields = dict(element.fields)
        for ancestor in ancestors:
            _inherit_fields(fields, ancestor)
        has_named_board = board_names_among(tuple(element.fields), self._options.column)
        likely = ["data"] if "data" in element.fields and not has_named_board else []  # This is OpenSudoku's.
        columns = columns_of(element.fields)
        self._completed.append(Record(element.line, fields, is_object=True, likely=likely, columns=columns))


def _value_as_field(element: _Element, text: str) -> Any:
    """Return the value that an element has as a field of its parent."""
    if element.fields:
        return element.fields | {"text": text}
    if text:
        return text
    # An empty <killer/> is a flag that is set, but <cages/> is an empty list.
    return is_only_variants(element.tag) and not element.tag.endswith("s")


def _add_child(fields: dict[str, Any], tag: str, value: Any) -> None:
    """Add a child's value to its parent's fields. Children with the same tag make a list."""
    if tag not in fields:
        fields[tag] = value
    elif isinstance(fields[tag], list):
        fields[tag].append(value)
    else:
        fields[tag] = [fields[tag], value]


def _inherit_fields(fields: dict[str, Any], ancestor: _Element) -> None:
    """Add to a record's fields those of an element around it, but for any that is named as a board."""
    for name, value in ancestor.fields.items():
        if not board_names_among((name,), None):
            if name in fields:  # Both may show a rule, so the outer one is kept too, one level down.
                fields[f"outer {len(fields)}"] = {name: value}
            else:
                fields[name] = value
        if isinstance(value, list):
            # Only the latest is kept, or else each record would search all that came before it.
            ancestor.fields[name] = value[-1]
