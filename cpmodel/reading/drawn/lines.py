"""Read a file's lines, strip them of comments and quotes, and have each one classified or parsed."""

import re
from collections import deque
from collections.abc import Iterator
from typing import Any

from cpmodel.game.errors import InputError
from cpmodel.reading.brackets import Opening, find_opening, read_values
from cpmodel.reading.cells import folded_name, normalized
from cpmodel.reading.containers import record_of
from cpmodel.reading.drawn.classifier import Classifier, Kind, Line
from cpmodel.reading.drawn.frames import may_leave_blanks_empty, read_frame, writes_blanks
from cpmodel.reading.iss_lines import iss_records
from cpmodel.reading.names import is_named_for_rules, is_solution_name, unread_rule_error
from cpmodel.reading.nested import LONGEST_BOARD_TEXT, cell_text, is_flat_list
from cpmodel.reading.options import LONGEST_ROW, ReadOptions
from cpmodel.reading.pasted import is_setters_puzzle
from cpmodel.reading.records import Record
from cpmodel.reading.text import TextBuffer

_MOST_RECENT_LINES = 100  # These are enough for the largest board with its frame.

# The sections of an .sdk file that hold a game in progress. Only its [Puzzle] is the board.
_SAVED_GAME_SECTION = re.compile(
    r"\[(?:state|current|pencil ?marks|candidates|colou?rs|notes)]", re.IGNORECASE
)
# A title that ends in a bracket and has no digit, such as "[[Hard puzzles]]". It is no list.
_WORDS_IN_BRACKETS = re.compile(r"[^\d{.]*[a-z][^\d{.]*]\s*")

_COMMENT = re.compile(
    r"""
      (?<![,;])\#(?![,;\t]              # a hash, unless it is a field by itself
        |N/A|[A-Z/0]{3,5}[!?]).*        # or starts a spreadsheet's error, such as #N/A or #REF!
    | ^\s*(?:%|//)                      # the comments of MiniZinc and C, at the start of a line,
      (?=.*[a-z]{2}|\W*$).*             # with a word or with no cell, since % may be a damaged cell
    """,
    re.VERBOSE,
)
# A line whose hash starts no comment. Cutting it there would lose a board, or hide its damage.
_LINE_WITH_HASH_AS_TEXT = re.compile(
    r"""
      \#(?:\ [0-9.]){5,8}                               # the first cell of a row: "# 3 9 0 4 0 0 0 0"
    | .*\t\#                                            # the last cell of a row with tabs
    | (?=.{81}$|(?=.*\.).{9}$)[0-9.]*\#[0-9.]*          # a cell of a 9×9 board or row: ".39.#...."
    | [^\d#]{1,80}\#.*[0-9.]{36}.*                      # a board's name: "Daily #2 0390..."
    """,
    re.VERBOSE,
)
# Cells with one stray mark among them, as in "0 3 ( 0 4".
_CELLS_AND_ONE_MARK = re.compile(r"""[0-9. ]*[#(){}"'][0-9. ]*""")
# A field that is a single mark, as in "0,3,[,0,4".
_MARK_AS_FIELD = re.compile(r"(?:^|[,;\t]) ?[^\w ](?:[,;\t]|$)")
_SHORTEST_ROW_WITH_FIELDS = 5  # A shorter line, such as "],", only closes a list.

# The brackets and quotes that code puts around a row, and Ctrl-Z, which ends a DOS file.
_WRAPPING = re.compile(r"""[][(){}"'`\x1a]""")
_REMOVE_WRAPPING = str.maketrans(dict.fromkeys("[](){}", " ") | dict.fromkeys("\"'`\x1a", ""))
_CODE_AROUND_ROW = re.compile(
    r"""
      ^(?![^=]*solution)                # unless it labels a solution,
      [^,]{0,80}?=\s*+(?=[\[("'])       # the start of an assignment, such as `row1 = `
    | (?<=[])}])\s*+[,;]\s*+$           # a comma or a semicolon after the closing bracket
    """,
    re.VERBOSE,
)


class Lines:
    """The classified lines of a file.

    Attributes:
        recent: The latest lines as they came, which the caller may clear.
        is_within_structure: Whether the latest line came from JSON, code, a setter's string or a frame. More
            of that may already be parsed, so nobody else should read from the file.
    """

    def __init__(self, text: TextBuffer, classifier: Classifier, options: ReadOptions) -> None:
        self._text = text
        self._classifier = classifier
        self._options = options
        self.recent: deque[str] = deque(maxlen=_MOST_RECENT_LINES)
        self.is_within_structure = False

    def __iter__(self) -> Iterator[Line]:
        """Yield each line, but for those of a saved game. A structure gives a line for each value."""
        has_puzzle_section = False
        is_in_saved_game = False
        for line in self._text.lines():
            self.recent.append(line[:LONGEST_BOARD_TEXT])
            stripped = line.strip()
            if stripped.startswith("["):
                is_in_saved_game = _starts_saved_game(stripped, has_puzzle_section)
                if stripped.lower() == "[puzzle]":
                    has_puzzle_section = True
            if is_in_saved_game:
                continue

            if is_setters_puzzle(line):
                self.is_within_structure = True
                yield from map(_line_holding, iss_records(line, self._text, self._options))
            elif (opening := find_opening(line)) and not _WORDS_IN_BRACKETS.fullmatch(line):
                self.is_within_structure = True
                yield from self._read_structure(opening)
            elif may_leave_blanks_empty(line, self._options) and not self._is_below_written_blank():
                self.is_within_structure = True
                yield from self._read_frame(line)
            else:
                yield self._classified(self._text.line_number, line)
            self.is_within_structure = False

    def _is_below_written_blank(self) -> bool:
        """Tell whether an earlier row of this board has a mark for a blank, so that its spaces are none."""
        return any(map(writes_blanks, self.recent))

    def _classified(self, number: int, line: str) -> Line:
        return self._classifier.classify(number, _tidied(line, self._classifier.size))

    def _read_frame(self, first_line: str) -> Iterator[Line]:
        """Yield the lines of a frame whose blanks may be spaces, or one line for its fault."""
        first_number = self._text.line_number
        lines, fault = read_frame(first_line, self._text, self._options)
        if fault:
            yield _line_holding(Record(first_number, fault=fault))
        else:
            yield from (self._classified(number, line) for number, line in enumerate(lines, first_number))

    def _read_structure(self, opening: Opening) -> Iterator[Line]:
        """Yield a line for each value of the JSON or code that opens here, or one for its fault."""
        number = self._text.line_number
        name = opening.name
        is_ignored = folded_name(name) in self._options.ignored
        is_rule = is_named_for_rules(name)
        is_solution = bool(name) and is_solution_name(name)
        try:
            for value in read_values(self._text, opening):
                if is_ignored:
                    continue
                if is_rule:
                    if value:  # An empty list states no rule.
                        raise unread_rule_error(name, f"{name!r} states a rule in a form that is not read")
                elif opening.is_array2d or not self._is_row(value):
                    record = record_of(value, number, self._options)
                    yield _line_holding(record._replace(is_solution=True) if is_solution else record)
                elif not is_solution:
                    yield self._classifier.classify(number, ",".join(map(cell_text, value)))
        except InputError:
            raise  # It is a ValueError too, but a fault of the whole file.
        except ValueError as error:
            yield _line_holding(Record(number, fault=str(error)))

    def _is_row(self, value: Any) -> bool:
        """Tell whether a value is one row of a board, as each list in `[1, 0, 3, 0], [0, 0, 1, 0]` is."""
        if not is_flat_list(value) or len(value) > LONGEST_ROW:
            return False
        size = self._options.size
        is_small_board = size is not None and len(value) == size * size
        return not is_small_board


def _starts_saved_game(heading: str, has_puzzle_section: bool) -> bool:
    if heading.lower() == "[notes]":  # Outside an .sdk file, this may be an ordinary title.
        return has_puzzle_section
    return bool(_SAVED_GAME_SECTION.fullmatch(heading))


def _line_holding(record: Record) -> Line:
    return Line(record.line, "", Kind.PARSED, record=record)


def _tidied(line: str, size: int | None) -> str:
    """Remove a line's comment, and the brackets and quotes around its cells.

    A mark that stands in a cell's place is left, so that the board gets an error that shows it.
    """
    line = normalized(line).removesuffix("\n")
    is_as_long_as_a_row = size in (len(line), len(line.split()))
    if is_as_long_as_a_row and _CELLS_AND_ONE_MARK.fullmatch(line):
        return line
    if not _LINE_WITH_HASH_AS_TEXT.fullmatch(line) and not _has_hash_in_link(line):
        line = _COMMENT.sub("", line)

    wrapping_marks = len(_WRAPPING.findall(line))
    if wrapping_marks == 0:
        return line
    if wrapping_marks == 1 and len(line) >= _SHORTEST_ROW_WITH_FIELDS and _MARK_AS_FIELD.search(line):
        return line
    return _CODE_AROUND_ROW.sub("", line).translate(_REMOVE_WRAPPING).strip(" ")


def _has_hash_in_link(line: str) -> bool:
    """Tell whether the word at the first hash, or the last word if there is no hash, is a link."""
    before_hash, _, _ = line.partition("#")
    _, _, word = before_hash.rpartition(" ")
    return "://" in word
