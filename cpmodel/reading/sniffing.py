"""`records_in`: the start of a file picks its format, which splits it."""

from collections.abc import Iterator
from contextlib import suppress

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import SIZE_OF_AREA
from cpmodel.game.ruleset import ruleset_of
from cpmodel.interop.pasted import is_setters_puzzle
from cpmodel.reading.blocks import Block, Template
from cpmodel.reading.brackets import opening
from cpmodel.reading.cells import plain
from cpmodel.reading.drawn.gather import Gatherer
from cpmodel.reading.drawn.rows import Classifier, Kind
from cpmodel.reading.drawn.solutions import has_labels, without_solutions
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.picking import unknown_column
from cpmodel.reading.records import Record
from cpmodel.reading.table_layout import find_table
from cpmodel.reading.tables import is_comment
from cpmodel.reading.text import Text
from cpmodel.reading.xml_files import is_xml, xml_records

_SAMPLE_LINES = 60
_SAMPLE_LENGTH = 200_000


def records_in(text: Text, options: ReadOptions) -> Iterator[Record | Block]:
    """Plain boards may come as blocks, which need no more reading."""
    if is_xml(text):
        return xml_records(text, options)
    lines, kinds = _first_lines(text, options)
    text.put_back(lines)
    if Kind.PARSED not in kinds:
        if table := find_table([line[:_SAMPLE_LENGTH] for line in lines], kinds, options):
            is_mixed = has_labels(lines) and not options.wants_grids
            return without_solutions(table.records(text)) if is_mixed else table.records(text)
        if options.column and kinds[:1] == [Kind.TITLE]:
            names = max((lines[0].rstrip().split(mark) for mark in ",;\t"), key=len)
            raise InputError(unknown_column(options.column, names), text.name)
        if options.column:
            raise InputError(f"there is no column {options.column!r}, as this is no table", text.name)
    return _drawn(text, options) if options.wants_grids else without_solutions(_drawn(text, options))


def _first_lines(text: Text, options: ReadOptions) -> tuple[list[str], list[Kind]]:
    """And what the line reader would call each. From a pipe, wait only for one that is no title."""
    classifier = Classifier(options)
    lines: list[str] = []
    kinds: list[Kind] = []
    while len(lines) < _SAMPLE_LINES and sum(map(len, lines)) < _SAMPLE_LENGTH:
        has_cells = Kind.BOARD in kinds or (Kind.CELLS in kinds and len(lines[-1]) < 100)
        if (has_cells and text.may_wait and not text.unread) or (line := text.read_line()) is None:
            break
        lines.append(line)
        if (opening(line) or is_setters_puzzle(line)) and not has_cells:
            return lines, [*kinds, Kind.PARSED]
        kinds.append(Kind.GAP if is_comment(line) else classifier.classify(0, plain(line).rstrip("\n")).kind)
    return lines, kinds


def _drawn(text: Text, options: ReadOptions) -> Iterator[Record | Block]:
    """After two boards, take at once those that are laid out exactly like the last."""
    gatherer = Gatherer(text, options)
    template = None
    for record in gatherer:
        yield record
        if record.title and not record.fields:
            continue
        example = "".join(gatherer.source.recent)
        gatherer.source.recent.clear()
        if gatherer.boards < 2 or gatherer.lines.held or gatherer.source.is_in_brackets:
            continue
        board = record.fields.get("board")
        if isinstance(board, tuple):
            with suppress(InputError):  # which the board itself was refused with
                ruleset = ruleset_of(SIZE_OF_AREA[len(board)], options.rules)
                latest = Template(ruleset, options.alphabet, example)
                if latest.is_plain:
                    template = latest
        if template and (block := template.take(text)):
            gatherer.boards += block.board_count
            yield block
