"""Decide from a file's first lines whether it is a table, and find its delimiter and its header.

The lines are split by each possible delimiter in turn. Two kinds of evidence are tried, the stronger first:

1. A header names the board's column, as "id,puzzle,rating" does, or has a name for each cell.
2. Boards stand in one column beside other fields, as in the Sudoku Exchange's "00015097c6c3 0830... 7.2".

The rows of a drawn board have delimiters too, and a title such as "Sudoku, week 3" looks like a header, so
much of this module tells those from tables.
"""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from cpmodel.game.errors import InputError
from cpmodel.reading.alphabets import is_number
from cpmodel.reading.cells import MISSING, ROUNDED_NUMBER, folded_name, looks_like_map, split_cells
from cpmodel.reading.drawn.classifier import Kind
from cpmodel.reading.nested import is_board
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.pasted import is_setters_puzzle
from cpmodel.reading.picking import board_names_among, unknown_column_fault
from cpmodel.reading.records import unnamed
from cpmodel.reading.table_rows import is_comment, split_rows, trimmed
from cpmodel.reading.tables import Table, TableLayout
from cpmodel.reading.text import TextBuffer

_DELIMITERS = ",;\t| "
_KINDS_WITH_CELLS = (Kind.CELLS, Kind.BOARD)
_MOST_COLUMNS_SEARCHED = 999
_SMALLEST_MAP = 36  # A shorter field that repeats its characters is more likely an id.

# Two kinds of board have no cells to count. One that a spreadsheet has rounded counts as longer than any
# other, so that its column is kept, and yet shows no size. A setter's puzzle counts as the usual 9×9.
_LENGTH_OF_ROUNDED_BOARD = 999
_LENGTH_OF_SETTERS_PUZZLE = 81

_NUMBER = re.compile(r"\d+")
_SHORT_NUMBER = re.compile(r"\d{1,9}")  # `int` refuses a number with thousands of digits.


def find_table(lines: list[str], kinds: list[Kind], options: ReadOptions) -> Table | None:
    """Return the reader of the table that these lines start, or None if they start none.

    Args:
        lines: The first lines of the file.
        kinds: What each of them would be among drawn boards.
        options: The file's options.

    Raises:
        InputError: If it is a table, but lacks the column that the user has asked for.
    """
    for table in _possible_tables(lines, kinds, options):
        if _has_cells_above(table, lines, kinds):
            continue
        if options.column and not table.board_keys:
            raise InputError(unknown_column_fault(options.column, table.layout.names), options.file)
        return table
    return None


def _possible_tables(lines: list[str], kinds: list[Kind], options: ReadOptions) -> Iterator[Table]:
    samples = [_Sample(lines, kinds, delimiter, options) for delimiter in _DELIMITERS]
    for sample in samples:
        if table := sample.table_by_header():
            yield table
    for sample in samples:
        if table := sample.table_by_boards():
            yield table


def _has_cells_above(table: Table, lines: list[str], kinds: list[Kind]) -> bool:
    """Tell whether a board or a row, which would be lost, stands above the table. A lone number is none."""
    above = zip(lines[: table.layout.lines_above], kinds, strict=False)
    return any(kind in _KINDS_WITH_CELLS and not line.strip().isdigit() for line, kind in above)


class _Sample:
    """The first lines of a file, split by one delimiter. A row goes by the index of its first line."""

    def __init__(self, lines: list[str], kinds: list[Kind], delimiter: str, options: ReadOptions) -> None:
        self._lines = lines
        self._kinds = kinds
        self._delimiter = delimiter
        self._options = options

        # The board's column is not known yet, so any quote that is properly closed is believed.
        rows = split_rows(
            TextBuffer(io.StringIO("".join(lines)), None), delimiter, is_one_row=lambda *_: True
        )
        self._untrimmed_rows = {number - 1: fields for number, line, fields in rows if not is_comment(line)}
        self._rows = {index: trimmed(fields) for index, fields in self._untrimmed_rows.items()}

        self._board_rows: list[int] = []  # These are the indexes of the rows that hold a board.
        longest_in_column: dict[int, int] = defaultdict(int)
        self._board_area = 0  # This is the area of the largest whole board, or 0 if there is none.
        for index, row in self._rows.items():
            is_line_of_dashes = kinds[index] is Kind.BLANKS_ONLY
            lengths = {} if is_line_of_dashes else self._board_lengths(row)
            if lengths:
                self._board_rows.append(index)
            for column, length in lengths.items():
                longest_in_column[column] = max(longest_in_column[column], length)
                if length in options.size_of_area:
                    self._board_area = max(self._board_area, length)

        self._first_board_row = min(self._board_rows, default=len(lines))
        self._board_row_widths = [len(self._rows[index]) for index in self._board_rows]
        # A long id or a hash may look like a small board, but is far shorter than the true ones.
        self._board_columns = sorted(
            column for column, length in longest_in_column.items() if length > self._board_area / 2
        )

    def _board_lengths(self, row: list[str]) -> dict[int, int]:
        """Return the number of cells in each field of a row that holds a board or a map, by its column."""
        lengths = {}
        for column, field in enumerate(row[:_MOST_COLUMNS_SEARCHED]):
            if ROUNDED_NUMBER.fullmatch(field.strip()):
                lengths[column] = _LENGTH_OF_ROUNDED_BOARD
            elif is_setters_puzzle(field):
                is_piece_of_iss_string = self._delimiter == " " and field.startswith(".")
                if not is_piece_of_iss_string:
                    lengths[column] = _LENGTH_OF_SETTERS_PUZZLE
            elif is_board(field, self._options) or (len(field) >= _SMALLEST_MAP and looks_like_map(field)):
                lengths[column] = len(split_cells(field))
        return lengths

    def _table(
        self, names: list[str], start: int, *, has_header: bool, cell_columns: Sequence[list[int]] = ()
    ) -> Table:
        """Make the table whose first line, which may be its header, has the index `start`."""
        layout = TableLayout(self._delimiter, names, start, has_header, cell_columns)
        first_row = start + 1 if has_header else start
        rows = [row for index, row in self._untrimmed_rows.items() if index >= first_row]
        return Table(layout, rows, self._options)

    def _rows_below(self, index: int) -> list[list[str]]:
        return [row for other_index, row in self._rows.items() if other_index > index]

    def _is_prose(self, index: int) -> bool:
        """Tell whether a line has a space after its delimiter, as a sentence has, while the rows don't."""
        if not self._board_area:
            return False
        spaced = self._delimiter + " "
        return spaced in self._lines[index] and spaced not in self._lines[self._first_board_row]

    # The first kind of evidence: a header.

    def table_by_header(self) -> Table | None:
        """Return the table whose header names the board's column or a column for each cell, if any does."""
        for index, fields in self._untrimmed_rows.items():
            if index >= self._first_board_row:
                break
            names, board_column = self._read_as_header(fields)
            if board_column is not None and self._heads_the_rows(index, len(trimmed(names)), board_column):
                return self._table(names, index, has_header=True)
            if not self._options.column and (cell_columns := self._cell_columns(index)):
                return self._table(names, index, has_header=True, cell_columns=cell_columns)
        return None

    def _read_as_header(self, fields: list[str]) -> tuple[list[str], int | None]:
        """Return the names that a row would give the columns, and the place of the board's, if it has one."""
        board_names = board_names_among(tuple(fields), self._options.column)
        if not board_names:
            return fields, None
        board_column = fields.index(board_names[0])
        is_one_name_short = set(self._board_row_widths) == {len(fields) + 1}
        if is_one_name_short and board_column not in self._board_columns:
            return ["", *fields], board_column + 1  # R's write.table gives its column of row names no name.
        return fields, board_column

    def _heads_the_rows(self, index: int, width: int, board_column: int) -> bool:
        """Tell a header of `width` names from a title with a word such as "Sudoku" at `board_column`."""
        has_boards_below = board_column in self._board_columns
        if self._is_prose(index) and not has_boards_below:  # An example is "Sudoku, week 3".
            return False
        if self._delimiter == " " and width > 1:  # Any sentence splits at spaces, so the rows must fit well.
            return width in self._board_row_widths and has_boards_below
        if not self._board_area and self._stands_above_drawn_board(index, width):
            return False
        if width == 1:
            return self._heads_single_column(index)
        if self._options.column:
            return True
        # Either every board's row has a delimiter, even if only empty fields follow, or some row has a second
        # field. With no board in sight, the header is believed.
        rows_have_delimiters = all(len(self._untrimmed_rows[row]) > 1 for row in self._board_rows)
        return rows_have_delimiters or max(self._board_row_widths) > 1

    def _stands_above_drawn_board(self, index: int, width: int) -> bool:
        """Tell whether the lines below are more like a drawn board than like `width` columns of a table."""
        drawn_lines = sum(kind in _KINDS_WITH_CELLS for kind in self._kinds[index + 1 :])
        fitting_rows = sum(len(row) == width for row in self._rows_below(index))
        if drawn_lines > fitting_rows:
            return True
        # Every line fits a single column. There it takes the rows of a whole board, which are 4 or more.
        return width == 1 and drawn_lines - len(self._board_row_widths) >= 4

    def _heads_single_column(self, index: int) -> bool:
        """Tell the header "puzzle" from the title "Puzzle", above a list of boards."""
        is_csv_file = ".csv" in str(self._options.file).lower()
        is_meant_as_header = bool(self._options.column) or self._lines[index].islower() or is_csv_file
        return is_meant_as_header and max(self._board_row_widths, default=1) == 1

    def _cell_columns(self, index: int) -> list[list[int]]:
        """Return the columns of each board, if this row has a name for each cell, and otherwise []."""
        options = self._options
        names = self._rows[index]
        boards = _numbered_series(names, options)
        size = options.size_of_area.get(len(boards[0]))
        if not size or len(set(names)) < len(names):
            return []
        if size > 5 or size == options.size:
            return boards
        # 16 or 25 numbered names may instead head one large board in a sheet. Then its digits are too large.
        cells: set[str] = set()
        for row in self._rows_below(index):
            cells.update(row[place].strip() for place in boards[0] if place < len(row))
        return boards if cells <= options.alphabet.spellings(size).keys() else []

    # The second kind of evidence: a column of boards.

    def table_by_boards(self) -> Table | None:
        """Return the table whose boards stand in a column beside other fields, if they do."""
        width = self._usual_width()
        if width is None:
            return None
        rows_above = [i for i in self._rows if i < self._first_board_row and self._may_be_row(i)]
        for index in rows_above:
            if self._is_header(self._rows[index], width):
                return self._table(self._untrimmed_rows[index], index, has_header=True)
        # Between spaces, a wider row only has a name of several words.
        column_count = width if self._delimiter == " " else max(self._board_row_widths)
        names = [unnamed(place) for place in range(column_count)]
        return self._table(names, min(rows_above, default=self._first_board_row), has_header=False)

    def _usual_width(self) -> int | None:
        """Return how many fields most rows with a board have, or None if those rows make no table."""
        if not self._board_area:
            return None
        if any(line.strip().isdigit() for line in self._lines[: self._first_board_row]):
            return None  # A count stands first, which only the line reader can check.
        widths = self._board_row_widths
        [(width, fitting_rows)] = Counter(widths).most_common(1)
        lone_boards = widths.count(1)
        if lone_boards >= fitting_rows:
            return None
        if self._delimiter == " ":
            # Boards with labels, as in "Daily #2 0390...", are no table unless all rows but one are alike.
            odd_rows = len(widths) - fitting_rows
            if lone_boards or fitting_rows < 2 or odd_rows > 1:
                return None
        return width

    def _may_be_row(self, index: int) -> bool:
        """Tell whether a line above the first board may be a header or a damaged row, and not a title."""
        row = self._rows[index]
        line = self._lines[index]
        if self._delimiter == " ":
            starts_with_id = len(row) > 1 and any(map(str.isdigit, row[0]))
            return starts_with_id
        is_hint_for_excel = "sep=" in line
        return bool(row) and self._delimiter in line and not is_hint_for_excel and not self._is_prose(index)

    def _is_header(self, fields: list[str], width: int) -> bool:
        """Tell a header such as "id,p,level" from a first row whose board is missing, such as "1,,easy"."""
        names = list(map(folded_name, fields))
        board_column = self._board_columns[0]
        if len(names) < width or len(names) <= board_column:
            return False
        numbers = [name for name in names if is_number(name)]
        # pandas heads columns that have no names with "0,1,2", or with ",0,1,2" if it writes its index too.
        data_columns = len(names) if names[0] else len(names) - 1
        if numbers == [str(number) for number in range(data_columns)]:
            return True
        board_name = names[board_column]
        return not numbers and board_name not in MISSING and any(map(str.isalpha, board_name))


def _numbered_series(names: list[str], options: ReadOptions) -> list[list[int]]:
    """Return the places of each series of names, such as c0 to c80, that has one name for each cell.

    A series is in the order of its numbers, even where the columns are sorted as text: c0, c1, c10, c11.
    If no series fits a board, all the numbered names are returned as one, which serves for A1 to I9.
    """
    numbered = [place for place, name in enumerate(names) if _NUMBER.search(name)]

    def numbers_in_name(place: int) -> list[int]:
        return [int(number) for number in _SHORT_NUMBER.findall(names[place])]

    places_by_stem: dict[str, list[int]] = defaultdict(list)
    for place in sorted(numbered, key=numbers_in_name):
        stem = _NUMBER.sub("0", names[place].strip())
        places_by_stem[stem].append(place)

    series = []
    for places in places_by_stem.values():
        if len(places) in options.size_of_area:
            series.append(places)
        else:  # A solution's cells may be numbered on from the puzzle's, as in c0 to c161.
            half = len(places) // 2
            series += [places[:half], places[half:]]
    return [places for places in series if len(places) in options.size_of_area] or [numbered]
