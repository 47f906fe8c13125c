"""Choose a file's format from its start: an array, XML, a table, or anything else, which is read by lines."""

from collections.abc import Iterator

from cpmodel.game.errors import InputError
from cpmodel.reading.blocks import Block
from cpmodel.reading.brackets import find_opening
from cpmodel.reading.cells import normalized
from cpmodel.reading.drawn.classifier import Classifier, Kind
from cpmodel.reading.drawn.repeats import records_and_blocks
from cpmodel.reading.drawn.solutions import has_solution_labels, without_solutions
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.pasted import is_setters_puzzle
from cpmodel.reading.picking import unknown_column_fault
from cpmodel.reading.records import Record
from cpmodel.reading.table_layout import find_table
from cpmodel.reading.table_rows import is_comment
from cpmodel.reading.tables import Table
from cpmodel.reading.text import TextBuffer
from cpmodel.reading.xml_files import is_xml, xml_records

# The sample that shows the format ends at whichever of these it reaches first.
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 200_000
# A line of cells that is as long as this may be a table's header, such as "0,1,2,...,80", and no row.
_SHORTEST_NUMBERED_HEADER = 100


def records_in(text: TextBuffer, options: ReadOptions) -> Iterator[Record | Block]:
    """Split a file into records. Plain boards may come as blocks instead, which need no more reading.

    The start of the file must have arrived in `text`, and be unread.
    """
    if text.is_npy:
        from cpmodel.reading.npy_files import npy_records  # No other format needs NumPy.

        return npy_records(text, options)
    if is_xml(text):
        return xml_records(text, options)

    lines, kinds = _peek_at_first_lines(text, options)
    if Kind.PARSED not in kinds:
        table = _table_in(lines, kinds, options)
        if table:
            # Lines such as "puzzle: 0390..." and "solution: 7395..." are a table too, parted by spaces.
            if has_solution_labels(lines) and not options.wants_grids:
                return without_solutions(table.records(text))
            return table.records(text)
        if options.column:
            raise InputError(_why_no_column(options.column, lines, kinds), text.name)

    records = records_and_blocks(text, options)
    return records if options.wants_grids else without_solutions(records)


def starts_with_table(text: TextBuffer, options: ReadOptions) -> bool:
    """Tell whether `records_in` would read this `text` as a table, under these `options`."""
    lines, kinds = _peek_at_first_lines(text, options)
    return Kind.PARSED not in kinds and _table_in(lines, kinds, options) is not None


def _table_in(lines: list[str], kinds: list[Kind], options: ReadOptions) -> Table | None:
    return find_table([line[:_SAMPLE_CHARACTERS] for line in lines], kinds, options)


def _peek_at_first_lines(text: TextBuffer, options: ReadOptions) -> tuple[list[str], list[Kind]]:
    """Return the first lines, which stay unread, and the kind that each would have among drawn boards.

    From a pipe, this waits only until cells have come, so that a board that is typed gets its answer at once.
    """
    classifier = Classifier(options)
    lines: list[str] = []
    kinds: list[Kind] = []
    has_cells = False
    while len(lines) < _SAMPLE_LINES and sum(map(len, lines)) < _SAMPLE_CHARACTERS:
        if has_cells and text.would_wait:
            break
        line = text.read_line()
        if line is None:
            break
        lines.append(line)
        if not has_cells and (find_opening(line) or is_setters_puzzle(line)):
            kinds.append(Kind.PARSED)  # This is JSON, code or a setter's string, so the file is no table.
            break
        if is_comment(line):
            kinds.append(Kind.GAP)
        else:
            kinds.append(classifier.classify(text.line_number, normalized(line).rstrip("\n")).kind)
        has_cells = Kind.BOARD in kinds or (Kind.CELLS in kinds and len(line) < _SHORTEST_NUMBERED_HEADER)
    text.put_back(lines)
    return lines, kinds


def _why_no_column(column: str, lines: list[str], kinds: list[Kind]) -> str:
    """Return the refusal of a column that was asked for in a file where no table was found."""
    if kinds and kinds[0] is Kind.TITLE:  # It may be the header of a table that lacks this column.
        splittings = [lines[0].rstrip().split(delimiter) for delimiter in ",;\t"]
        names = max(splittings, key=len)
        return unknown_column_fault(column, names)
    return f"there is no column {column!r}, as this is no table"
